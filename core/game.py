"""Everything that is open, with its history. This is the only state that changes."""

from collections.abc import Callable, Iterable, Mapping
from collections.abc import Set as AbstractSet
from types import MappingProxyType

from msgspec.structs import replace

from woundbox.core import engine
from woundbox.core.dice.source import Dice
from woundbox.core.engine import Change, Document, Outcome
from woundbox.core.errors import Refusal
from woundbox.core.history import History, Step
from woundbox.core.merge import carried
from woundbox.core.play import Action
from woundbox.core.records import fresh_id, swapped
from woundbox.core.sheet import Sheet
from woundbox.core.state import State
from woundbox.core.table import Member, Table
from woundbox.core.text import tr


class Game(State):
    """The one mutable `State`, with its history. Only a session and its open files hold it."""

    sheets: dict[str, Sheet]
    tables: dict[str, Table]
    _seats: dict[str, tuple[str, Member]]

    def __init__(self, now: Callable[[], float] = float) -> None:
        """`now` gives the real time in seconds, which orders steps taken at one game time."""
        super().__init__({}, {}, {})
        self._now = now
        self.history = History()
        self._snapshot: State | None = None

    def snapshot(self) -> State:
        """The state as it is now. Later changes to the game leave it as it was."""
        if self._snapshot is None:
            sheets, tables = (
                MappingProxyType(self.sheets.copy()),
                MappingProxyType(self.tables.copy()),
            )
            self._snapshot = State(sheets, tables, self._seats.copy(), self.remote)
        return self._snapshot

    def add(self, documents: Iterable[Document]) -> None:
        for document in documents:
            self._put(document.id, document)

    def add_merged(self, documents: Iterable[Document]) -> set[str]:
        """Add what was played elsewhere. Returns the ids of the tables whose logs followed it."""
        documents = list(documents)
        before = [self.sheets.get(each.id) for each in documents]
        self.add(documents)
        return self._follow_at_tables(filter(None, before))

    def _follow_at_tables(self, sheets_before: Iterable[Sheet]) -> set[str]:
        changed = set()
        for before in sheets_before:
            table, after = self.table_of(before.id), self.sheets.get(before.id)
            if table and after and after.log != before.log:
                from woundbox.core.replay.retelling import caught_up

                if (followed := caught_up(table, before, after)) is not table:
                    self._put(table.id, followed)
                    changed.add(table.id)
        return changed

    def close(self, ids: AbstractSet[str]) -> None:
        for key in ids:
            self._put(key, None)
        self.history.forget(lambda step: step.touches(ids))

    def set_remote(self, ids: frozenset[str]) -> None:
        self.remote, self._snapshot = ids, None

    def dry_run(
        self, document_id: str, action: Action, dice: Dice, by_player: bool = False
    ) -> Outcome:
        """Roll an action's dice and work it out, without keeping it."""
        return self._apply(document_id, action, dice, fresh_id(), by_player)

    def perform(
        self, document_id: str, action: Action, dice: Dice, by_player: bool = False
    ) -> Outcome:
        outcome = self._apply(document_id, action, dice, step := fresh_id(), by_player)
        if outcome.changes:
            for key, (_, after) in outcome.changes.items():
                self._put(key, after)
            by = document_id if by_player else ""
            taken = Step(outcome.name, outcome.changes, step, by, bool(dice.answers))
            self.history.record(taken, action.merge_key)
        return outcome

    def _apply(self, who: str, action: Action, dice: Dice, step: str, by_player: bool) -> Outcome:
        world = self.world(who)
        if by_player:
            world = replace(world, by=self.sheets[who].played_by)
        return engine.apply(world, action, dice, step, self._now())

    def refuse_if_seated(self, who: str, joining: str) -> None:
        """A sheet sits at one open table at most, and Undo must not seat it at another."""
        table = self.table_of(who)
        if table and table.id != joining:
            raise Refusal(
                tr(
                    "{name} is at another open table, {table}.",
                    name=self.sheets[who].called,
                    table=table.called,
                )
            )
        others = self.tables.keys() - {joining}
        self.history.forget(lambda step: who in step.changes and step.touches(others))

    def link_extra(self, who: str, path: str) -> None:
        """Record that an extra now has a file of their own. Like all saving, Undo skips this."""
        table = self.tables[self._seats[who][0]]
        members = swapped(table.members, replace(self._seats[who][1], path=path))
        self.add([replace(table, members=members)])
        self.history.forget(lambda step: None in step.changes.get(who, ()))

    def to_undo(self, document_id: str) -> Step | None:
        return self.history.to_undo(self._scope(document_id))

    def to_redo(self, document_id: str) -> Step | None:
        return self.history.to_redo(self._scope(document_id))

    def undo(self, document_id: str) -> Step:
        return self.undo_step(self.to_undo(document_id))

    def redo(self, document_id: str) -> Step:
        return self.redo_step(self.to_redo(document_id))

    def built_on(self, step: Step) -> Step | None:
        """A later step that must be undone before this one can be."""
        return next((each for each in self.history.after(step) if _builds_on(each, step)), None)

    def undo_step(self, step: Step | None) -> Step:
        if step is None:
            raise Refusal(tr("There is nothing to undo."))
        if later := self.built_on(step):
            raise Refusal(
                tr(
                    "“{later}” came after “{step}” and depends on it; undo at the table instead.",
                    later=later.name,
                    step=step.name,
                )
            )
        self._move({key: (after, before) for key, (before, after) in step.changes.items()})
        self.history.mark_undone(step)
        return step

    def redo_step(self, step: Step | None) -> Step:
        if step is None:
            raise Refusal(tr("There is nothing to redo."))
        self._move(step.changes)
        self.history.mark_redone(step)
        return step

    def _move(self, changes: Mapping[str, Change]) -> None:
        played_on = [
            sheet
            for key, (old, _) in changes.items()
            if (sheet := self.sheets.get(key)) and sheet is not old
        ]
        for key, (old, new) in changes.items():
            self._put(key, _moved(old, new, self.find(key)))
        if changes.keys() & self.tables.keys():
            self._follow_at_tables(played_on)

    def _scope(self, document_id: str) -> set[str]:
        table = self.tables.get(document_id)
        return {document_id, *(member.id for member in table.members)} if table else {document_id}

    def _put(self, key: str, document: Document | None) -> None:
        self._snapshot = None
        if isinstance(document, Sheet):
            self.sheets[key] = document
            return
        self.sheets.pop(key, None)
        old = self.tables.pop(key, None)
        if document:
            self.tables[key] = document
        if old and document and old.members is document.members:
            return
        for member in old.members if old else ():
            if self._seats.get(member.id, ("",))[0] == key:
                del self._seats[member.id]
        for member in document.members if document else ():
            self._seats.setdefault(member.id, (key, member))


def _builds_on(later: Step, step: Step) -> bool:
    """Undoing `step` alone would delete an extra who has played since, or strand a newcomer.

    Or it would leave an answer without its question, which Redo would then ask again.
    """
    asked = _prompts(step, 1) - _prompts(step, 0)
    if asked and asked & (_prompts(later, 0) - _prompts(later, 1)):
        return True
    tables = [(old, new) for old, new in step.changes.values() if isinstance(old, Table) and new]
    added = {key for key, (old, _) in step.changes.items() if old is None}
    if added and later.touches(added | {old.id for old, _ in tables}):
        return True
    moved = {old.id for old, new in tables if old.clock != new.clock}
    return any(
        isinstance(old, Table) and isinstance(new, Table) and len(new.members) > len(old.members)
        for key, (old, new) in later.changes.items()
        if key in moved
    )


def _prompts(step: Step, side: int) -> set[str]:
    """The ids of those that waited before the step (0), or after it (1)."""
    tables = (change[side] for change in step.changes.values())
    return {each.id for table in tables if isinstance(table, Table) for each in table.prompts}


def _moved(old: Document | None, new: Document | None, current: Document | None) -> Document | None:
    """Make a step's change, or its reverse, and keep whatever else has happened since."""
    if current is old or old is None or new is None:
        return new
    if isinstance(current, Sheet) and isinstance(old, Sheet) and isinstance(new, Sheet):
        from woundbox.core.replay.combine import combined

        return combined(old, new, current, carried)
    merged: Document | None = carried(old, new, current)
    return merged
