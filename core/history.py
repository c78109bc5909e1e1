"""Undo history, shared by all windows. Each undoes the last step that touched its documents."""

from collections.abc import Callable, Mapping
from collections.abc import Set as AbstractSet

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.engine import Change

MOST_STEPS = 1000


class Step(Struct, frozen=True, eq=False):
    """One undoable step: its name, and each changed document before and after."""

    name: str
    changes: Mapping[str, Change]
    id: str = ""
    """The ids of its log entries start with this."""
    by: str = ""
    """The character whose player took it on their own device, if one did."""
    has_dice: bool = False

    def touches(self, scope: AbstractSet[str]) -> bool:
        return not self.changes.keys().isdisjoint(scope)


class History:
    """The lists of steps that can be undone and redone."""

    def __init__(self) -> None:
        self._done: list[Step] = []
        self._undone: list[Step] = []
        self._open_key: object = None

    def record(self, step: Step, merge_key: object = None) -> None:
        self._drop_redo(set(step.changes))
        last = self._done[-1] if self._done else None
        merging = merge_key is not None and merge_key == self._open_key
        if merging and last and last.changes.keys() == step.changes.keys():
            self._done.pop()
            changes = {key: (last.changes[key][0], new) for key, (_, new) in step.changes.items()}
            step = replace(step, changes=changes)
            if all(before == after for before, after in changes.values()):
                self.seal()
                return
        self._done.append(step)
        del self._done[:-MOST_STEPS]
        self._open_key = merge_key

    def seal(self) -> None:
        """Let the next edit be a step of its own, even if it is to the same field."""
        self._open_key = None

    def to_undo(self, scope: AbstractSet[str]) -> Step | None:
        return self.last_done(lambda step: step.touches(scope))

    def to_redo(self, scope: AbstractSet[str]) -> Step | None:
        return self.last_undone(lambda step: step.touches(scope))

    def last_done(self, wanted: Callable[[Step], bool]) -> Step | None:
        return next(filter(wanted, reversed(self._done)), None)

    def last_undone(self, wanted: Callable[[Step], bool]) -> Step | None:
        return next(filter(wanted, reversed(self._undone)), None)

    def after(self, step: Step) -> list[Step]:
        return self._done[self._done.index(step) + 1 :]

    def mark_undone(self, step: Step) -> None:
        self._done.remove(step)
        self._undone.append(step)
        self.seal()

    def mark_redone(self, step: Step) -> None:
        self._undone.remove(step)
        self._done.append(step)
        self.seal()

    def forget(self, unwanted: Callable[[Step], bool]) -> None:
        self._done = [step for step in self._done if not unwanted(step)]
        self._undone = [step for step in self._undone if not unwanted(step)]
        self.seal()

    def _drop_redo(self, touched: set[str]) -> None:
        """Drop the redo steps that touch these documents, and later steps that depend on them."""
        kept = []
        for step in reversed(self._undone):
            if step.touches(touched):
                touched.update(step.changes)
            else:
                kept.append(step)
        self._undone = kept[::-1]
