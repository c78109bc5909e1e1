"""The steps that a sheet keeps, so that Take back and merging can play them again.

They are many and hold no cycles, so the garbage collector is told to pass over them.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct

from woundbox.core.clock import LAST_MOMENT
from woundbox.core.dice.source import Answer
from woundbox.core.records import Id, Path, Record

MOST_KEPT_STEPS = 2000
OUTSIDE_EDIT = "typed"
"""Starts the id of a step that stands for a change made in a text editor."""
IMPLIED_TIME = "until"
"""Starts the id of a step that stands for time which passed with no step kept, as for an extra."""
Order = Annotated[tuple[Annotated[int, Meta(ge=0, le=2**53)], ...], Meta(min_length=2)]


class FieldChange(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One value before and after a step, as JSON.

    A path that ends at a list holds its ids in order. One that ends at a record holds the record,
    or None where it is not in the list.
    """

    path: Path
    before: Any
    after: Any
    position: int = 0
    """Where in its list an added or removed record stands."""


class KeptRoll(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """The faces of one roll, or the verdict or total given for it."""

    sides: int
    answer: Answer
    key: str = ""


class KeptStep(Record, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """What one action, or one part of it, did to one sheet.

    With an `action`, it is judged again by the rules. With `passed`, the clock reached `at`. With
    a `timer`, it follows from the other steps. With `takes_back`, it strikes out others. With none
    of these, it came from someone else's sheet, and its changes are made again as they were.
    """

    order: Order
    """Game time, then a count (see `next_order`).

    It never changes, so every copy sorts the same steps alike.
    """
    at: Annotated[int, Meta(ge=0, le=LAST_MOMENT)]
    """The sheet's clock when the step was last played."""
    action: dict[str, Any] | None = None
    who: Id | None = None
    """The id by which `action` knows the sheet. A copy of the file may have another."""
    passed: Annotated[int, Meta(ge=-LAST_MOMENT, le=LAST_MOMENT)] | None = None
    """The seconds by which it moved the clock; negative if the clock was that far beyond it."""
    timer: str | None = None
    rolls: tuple[KeptRoll, ...] = ()
    changes: tuple[FieldChange, ...] = ()
    """What it did when it was last played. Reversing these gives the sheet before it."""
    first_changes: tuple[FieldChange, ...] | None = None
    """For a step with no action, what it did at first, if that was something else."""
    taken_back_by: tuple[str, ...] = ()
    """The steps that took it back. Two copies may each have, and one of them may undo that."""
    takes_back: str = ""
    """The step or part that it took back. It outlasts an Undo and a Redo of that one elsewhere."""
    corrections: int = 0
    """How often its action has been replaced by a corrected one."""

    @property
    def is_outside_edit(self) -> bool:
        return self.id.startswith(OUTSIDE_EDIT)

    @property
    def ends_at(self) -> int:
        """The clock after the step. Only setting the date moves it."""
        dates = (change.after for change in self.changes if change.path == ("clock",))
        date = next(dates, None)
        return date if type(date) is int and 0 <= date <= LAST_MOMENT else self.at


def next_order(last: KeptStep | None, at: int, now: float = 0) -> tuple[int, int]:
    """Where a step taken at that game time sorts. Setting the date does not change the order.

    The count jumps ahead to the real time, `now`, so that what two copies did at one game time
    sorts as it happened. It never falls, so a wrong clock cannot put a step before its causes.
    """
    count = max(last.order[1] + 1 if last else 1, int(now * 1000))
    return (last.order[0] + max(0, at - last.ends_at) if last else at), count


def belongs_to(key: str, name: str) -> bool:
    """Whether the id of a log entry or a kept step comes from the step, or part, of that name."""
    return key == name or key.startswith(f"{name}-")
