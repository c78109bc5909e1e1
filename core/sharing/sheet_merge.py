"""Merging two copies of one sheet. Play is never a conflict; two edits of one field are."""

import contextlib
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from woundbox.core.actions.edits import Edit, RemoveRecord
from woundbox.core.changes import typed_at, with_typed
from woundbox.core.errors import Refusal
from woundbox.core.fields import LIST_LENGTH
from woundbox.core.records import Path
from woundbox.core.registry import system_of
from woundbox.core.replay.combine import combined, on_same_rules, parted_steps
from woundbox.core.replay.forward import played
from woundbox.core.replay.rewind import Timeline
from woundbox.core.sharing.by_field import FieldMerger
from woundbox.core.sharing.conflicts import Conflict
from woundbox.core.sheet import Sheet
from woundbox.core.steps import KeptStep

Copies = tuple[Sheet, Sheet, Sheet]
"""The common version, ours and theirs."""


def merged_sheet(
    copies: Copies, new_merger: Callable[[], FieldMerger], ours_win: bool | None
) -> tuple[Sheet, Sequence[Conflict]]:
    """`ours_win` says whose edits the user chose. With None, the later edit stands."""
    by_field, copies = new_merger(), on_same_rules(*copies)
    if _was_played_in_format_1(copies):
        sheet: Sheet = by_field.merged(*_at_one_time(copies))
        return system_of(sheet).tidied(sheet), by_field.conflicts
    by_field.merged(*(replace(each, log=(), steps=()) for each in copies))
    in_play = set(_paths_played(parted_steps(copies))) if by_field.conflicts else set()
    conflicts = [c for c in by_field.conflicts if not any(_overlap(c.path, p) for p in in_play)]
    if ours_win is None or not conflicts:
        return combined(*copies, new_merger().merged), conflicts
    base, ours, theirs = copies
    paths = [conflict.path for conflict in conflicts]
    if ours_win:
        theirs = _overruled(theirs, ours, paths)
    else:
        ours = _overruled(ours, theirs, paths)
    sheet = combined(base, ours, theirs, new_merger().merged)
    for path in paths:  # For edits that have no step of their own.
        with contextlib.suppress(Refusal):
            value = typed_at(ours if ours_win else theirs, path)
            sheet = with_typed(sheet, path, value, position=LIST_LENGTH)
    return system_of(sheet).tidied(sheet), conflicts


def _paths_played(steps: Iterable[KeptStep]) -> Iterable[Path]:
    """What the rules changed, as against what someone typed in or removed by hand."""
    for step in steps:
        action = step.action or {}
        if action.get("do") == RemoveRecord.__struct_config__.tag or step.is_outside_edit:
            continue
        typed = action.get("path") if action.get("do") == Edit.__struct_config__.tag else None
        yield from (change.path for change in step.changes if list(change.path) != typed)


def _overlap(first: Path, second: Path) -> bool:
    return all(a == b for a, b in zip(first, second, strict=False))


def _overruled(loser: Sheet, winner: Sheet, paths: Sequence[Path]) -> Sheet:
    """The loser's copy, with its own edits of those fields taken back."""
    shared = {step.id for step in winner.steps}

    def loses(step: KeptStep) -> bool:
        touched = (_overlap(change.path, path) for change in step.changes for path in paths)
        return step.id not in shared and any(touched)

    steps = (replace(s, taken_back_by=("overruled",)) if loses(s) else s for s in loser.steps)
    return replace(loser, steps=tuple(steps))


def _was_played_in_format_1(copies: Copies) -> bool:
    """Whether a copy has new entries with no steps, which cannot be played again."""
    base, *sides = copies
    known = {entry.id for entry in base.log}
    return any(entry.changes and entry.id not in known for side in sides for entry in side.log)


def _at_one_time(copies: Copies) -> Iterable[Sheet]:
    """Bring all three to one clock, so that only the users' changes differ."""
    base, ours, theirs = copies
    if (clock := max(ours.clock, theirs.clock)) > base.clock:
        base, ours, theirs = (
            played(each, Timeline(each, (), clock - each.clock).to_play()) for each in copies
        )
        return replace(base, log=copies[0].log), ours, theirs
    if (clock := min(ours.clock, theirs.clock)) < base.clock == max(ours.clock, theirs.clock):
        # One side moved the clock back. A wound marked meanwhile keeps its remaining time.
        return (
            replace(system_of(each).postponed(each, clock - each.clock), clock=clock)
            for each in copies
        )
    return copies
