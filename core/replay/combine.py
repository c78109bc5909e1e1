"""Combining two copies of a sheet: back to where they parted, then all their steps in one order."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from itertools import takewhile
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from woundbox.core.changes import changes_between
from woundbox.core.registry import system_of
from woundbox.core.replay.forward import played
from woundbox.core.replay.rewind import Timed, Timeline, rewound
from woundbox.core.sheet import Sheet
from woundbox.core.steps import IMPLIED_TIME, MOST_KEPT_STEPS, KeptRoll, KeptStep, belongs_to

T = TypeVar("T")
MergeFields = Callable[[Sheet, Sheet, Sheet], Sheet]
"""Merges by field: the common version, then the two copies."""


def parted_steps(copies: Sequence[Sheet]) -> Iterator[KeptStep]:
    """The steps that are not alike in all the copies."""
    for sheet, shared in zip(copies, _shared_counts(copies), strict=True):
        yield from sheet.steps[shared:]


def combined(base: Sheet, ours: Sheet, theirs: Sheet, merge_fields: MergeFields) -> Sheet:
    """Merge two copies. To undo a step, `base` is the sheet after it and `ours` the one before."""
    copies = base, ours, theirs = on_same_rules(base, ours, theirs)
    for still, moved in ((ours, theirs), (theirs, ours)):
        if still.steps == base.steps and not changes_between(base, still):
            merged = merge_fields(*(replace(each, steps=()) for each in copies))
            return replace(merged, steps=moved.steps)

    lines = [rewound(*pair) for pair in zip(copies, _shared_counts(copies), strict=True)]
    earliest = min(line.start.clock for line in lines)
    lines = [line.from_clock(earliest) for line in lines]
    start = merge_fields(*(replace(line.start, steps=()) for line in lines))
    shared = min((line.start.steps for line in lines), key=len)
    start = replace(system_of(start).tidied(start), steps=shared)
    return played(start, _steps(*lines))


def on_same_rules(base: Sheet, ours: Sheet, theirs: Sheet) -> tuple[Sheet, Sheet, Sheet]:
    """If a copy has moved to another version of the rules that it carries, all three do."""
    moved = [each.carried_system for each in (ours, theirs) if type(each) is not type(base)]
    if not (moved and all(each.carried_system for each in (base, ours, theirs))):
        return base, ours, theirs
    system = max(moved, key=lambda each: (each.version, each.book.text))
    return system.adopted(base), system.adopted(ours), system.adopted(theirs)


def _shared_counts(copies: Sequence[Sheet]) -> list[int]:
    """For each copy, how many of its first steps need not be played again."""
    # A long list has dropped its oldest steps. They were not undone, and stand in every copy.
    long = [each.steps[0].order for each in copies if len(each.steps) > MOST_KEPT_STEPS // 2]
    horizon = max(long, default=())
    skipped = [_count(step.order < horizon for step in each.steps) for each in copies]
    rest = (each.steps[count:] for each, count in zip(copies, skipped, strict=True))
    alike = _count(row.count(row[0]) == len(row) for row in zip(*rest, strict=False))
    # Timers belong with the step that passed their time, which may be among those that differ.
    while alike and copies[0].steps[skipped[0] + alike - 1].timer is not None:
        alike -= 1
    return [count + alike for count in skipped]


def _count(flags: Iterator[bool]) -> int:
    """How many are true before the first that is not."""
    return len(list(takewhile(bool, flags)))


def _steps(*lines: Timeline) -> list[Timed]:
    """The steps that neither copy has undone, in their order."""
    common, first, second = ({each.step.id: each for each in line.to_play()} for line in lines)
    found = []
    for key, timed in (first | second).items():
        other = lines[2] if key in first else lines[1]
        if key in first and key in second:
            found.append(_joined(common.get(key), first[key], second[key]))
        # Time with no step of its own has not been undone in a copy whose clock is past it.
        elif key not in common or (key.startswith(IMPLIED_TIME) and timed.after <= other.seconds):
            found.append(timed)
    known = {key for key, timed in (common | first | second).items() if timed.step.takes_back}
    standing = {step.id: step.takes_back for _, step in found if step.takes_back}
    found = [Timed(after, _struck_by(standing, known, step)) for after, step in found]
    return sorted(found, key=lambda timed: (timed.step.order, timed.step.id))


def _struck_by(standing: Mapping[str, str], known: AbstractSet[str], step: KeptStep) -> KeptStep:
    """Of the `known` take-backs, a step is struck out by exactly those that still stand."""
    own = {key for key, name in standing.items() if belongs_to(step.id, name)}
    by = tuple(sorted(own.union(key for key in step.taken_back_by if key not in known)))
    return step if by == step.taken_back_by else replace(step, taken_back_by=by)


def _joined(base: Timed | None, ours: Timed, theirs: Timed) -> Timed:
    """One step as two copies have it. Either may have taken it back, corrected or replayed it."""
    old = base.step if base else None
    first, second = sorted((ours.step, theirs.step), key=msgspec.json.encode)
    had, one, other = (set(each.taken_back_by if each else ()) for each in (old, first, second))
    corrections, action, rolls = _three_way(
        old and _deed(old), _deed(first), _deed(second), lambda a, b: b if b[0] > a[0] else a
    )
    step = replace(
        second if first == old else first,
        action=action,
        rolls=rolls,
        corrections=corrections,
        taken_back_by=tuple(sorted((one & other) | ((one | other) - had))),
    )
    return Timed(_three_way(base and base.after, ours.after, theirs.after, min), step)


def _deed(step: KeptStep) -> tuple[int, dict[str, Any] | None, tuple[KeptRoll, ...]]:
    """The parts of a step that a correction replaces together."""
    return step.corrections, step.action, step.rolls


def _three_way(base: object, ours: T, theirs: T, if_both: Callable[[T, T], T]) -> T:
    if ours == base:
        return theirs
    return ours if theirs == base else if_both(ours, theirs)
