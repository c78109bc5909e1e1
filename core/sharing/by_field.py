"""Three-way merging by field and by record id, for all that is not played again."""

import heapq
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.clock import date_text
from woundbox.core.events import LOG_LENGTH, Entry
from woundbox.core.fields import fields_of
from woundbox.core.records import Path, Record, holds_records
from woundbox.core.sharing.conflicts import Conflict
from woundbox.core.sharing.text_merge import from_difference, merged_text
from woundbox.core.sharing.words import title_of, word_for
from woundbox.core.sheet import NOTES_LENGTH, JournalEntry
from woundbox.core.text import shortened, tr

_FOLLOW_THE_CLOCK = ("clock", "due", "scene", "round", "last_round", "turn", "settled", "applied")
"""Fields in which the copy with the later clock wins, without asking the user."""


class _Place(NamedTuple):
    """Where a value is: for the program, and in words for the user."""

    path: Path = ()
    titles: tuple[str, ...] = ()

    def inner(self, key: str, title: str) -> "_Place":
        return _Place((*self.path, key), (*self.titles, title))


class FieldMerger:
    """Merges two copies field by field, and collects the conflicts."""

    def __init__(self, ours_later: bool, ours_win: bool) -> None:
        self._ours_later, self._ours_win = ours_later, ours_win
        self.conflicts: list[Conflict] = []

    def merged(self, base: Any, ours: Any, theirs: Any) -> Any:
        return self._value(base, ours, theirs, _Place())

    def _value(self, base: Any, ours: Any, theirs: Any, place: _Place) -> Any:
        if ours in (base, theirs):
            return theirs
        if theirs == base:
            return ours
        if isinstance(ours, Struct) and type(base) is type(ours) is type(theirs):
            return replace(
                ours,
                **{key: self._field(base, ours, theirs, place, key) for key in fields_of(ours)},
            )
        if place.path and place.path[-1] in _FOLLOW_THE_CLOCK:
            return ours if self._ours_later else theirs
        if _is_long_text(place.path):
            both = merged_text(base, ours, theirs)
            if both is not None and len(both) <= NOTES_LENGTH:
                return both
        are_texts = isinstance(ours, str) and isinstance(theirs, str)
        mine, other = map(_shown, from_difference(ours, theirs) if are_texts else (ours, theirs))
        what = ", ".join(place.titles) or _label(ours or theirs)
        self.conflicts.append(Conflict(what, mine, other, place.path))
        return ours if self._ours_win else theirs

    def _field(self, base: Struct, ours: Struct, theirs: Struct, outer: _Place, name: str) -> Any:
        field = fields_of(ours)[name]
        place = outer.inner(name, title_of(field))
        values = [getattr(each, name) for each in (base, ours, theirs)]
        if not holds_records(field) or values[0] in values[1:]:
            return self._value(values[0], values[1], values[2], place)
        if name == "log":
            return self._log(*values)
        return self._list(place, *values)[: field.meta.max_length]

    def _list(self, place: _Place, *lists: Sequence[Record]) -> tuple[Record, ...]:
        base, ours, theirs = ({record.id: record for record in each} for each in lists)
        first, second = (ours, theirs) if self._ours_later else (theirs, ours)
        if [key for key in first if key in base] == [key for key in base if key in first]:
            first, second = second, first  # Use the order of the list that was reordered.
        found = (
            self._value(base.get(key), ours.get(key), theirs.get(key), place.inner(key, _label(r)))
            for key, r in (first | second).items()
        )
        return tuple(filter(None, found))

    def _log(self, *logs: Sequence[Entry]) -> tuple[Entry, ...]:
        base, ours, theirs = ({entry.id: entry for entry in each} for each in logs)
        twins = _twins(base, ours, theirs)
        later, earlier = (
            {key: entry for key, entry in each.items() if key not in twins}
            for each in ((ours, theirs) if self._ours_later else (theirs, ours))
        )
        # Use the order of a log that was rewritten when its steps were played again.
        old_order = [key for key in base if key in earlier]
        was_rewritten = list(earlier)[: len(old_order)] != old_order
        first, second = (earlier, later) if was_rewritten else (later, earlier)
        kept = [
            _entry(base.get(key), entry, second.get(key, entry))
            for key, entry in first.items()
            if key in second or key not in base
        ]
        added = [entry for key, entry in second.items() if key not in base and key not in first]
        shared = max((at + 1 for at, entry in enumerate(kept) if entry.id in second), default=0)
        tail = heapq.merge(added, kept[shared:], key=lambda entry: entry.at)
        return (*kept[:shared], *tail)[-LOG_LENGTH:]


def _is_long_text(path: Path) -> bool:
    return path == ("notes",) or path[::2] == ("journal", "text")


def _twins(*logs: Mapping[str, Entry]) -> set[str]:
    """The entries to drop so that what happened in both copies, such as a new round, is told once.

    The lower id stays. If the clock chose, two merges that cross could each drop the other's.
    """
    base, ours, theirs = logs
    told: list[dict[tuple[int, str], list[str]]] = [{}, {}]
    for found, own, other in ((told[0], ours, theirs), (told[1], theirs, ours)):
        for key, entry in own.items():
            if not (key in base or key in other or entry.reversible or entry.dice):
                found.setdefault((entry.at, entry.line), []).append(key)
    both = told[0].keys() & told[1].keys()
    return {key for said in both for key in max(told[0][said], told[1][said])}


def _entry(base: Entry | None, first: Entry, second: Entry) -> Entry:
    """One entry as two copies have it. Either may have taken it back, or undone that."""
    if first == second:
        return first
    was_struck = bool(base and base.taken_back)
    struck = second.taken_back if first.taken_back == was_struck else first.taken_back
    return replace(second if first == base else first, taken_back=struck)


def _label(record: object) -> str:
    if isinstance(record, JournalEntry) and not record.name:
        return date_text(record.at)
    name = getattr(record, "name", "") or word_for(getattr(record, "kind", ""))
    return shortened(name or tr("an item"))


def _shown(value: object) -> str:
    if value is None:
        return tr("removed")
    if isinstance(value, bool):
        return tr("on") if value else tr("off")
    if isinstance(value, str):
        return f"“{shortened(value)}”"
    return str(value) if isinstance(value, int) else tr("changed")
