"""Three-way merge of two copies of a file, against their last common version.

Both machines may merge the same two copies at the same moment, so the result must not depend on
which of them is "ours": dice are seeded, and ties are broken by content.
"""

import random
import zlib
from collections.abc import Sequence
from typing import Any, ClassVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from woundbox.core import engine
from woundbox.core.actions.time import advance
from woundbox.core.clock import DAY
from woundbox.core.dice.source import Dice, Faces, Need
from woundbox.core.engine import Document
from woundbox.core.events import LOG_LENGTH, Entry
from woundbox.core.fields import fields_of
from woundbox.core.files.contents import Documents
from woundbox.core.play import Action, Play, World
from woundbox.core.records import Record, holds_records
from woundbox.core.registry import system_of
from woundbox.core.sharing.conflicts import Conflict
from woundbox.core.sharing.words import title_of, word_for
from woundbox.core.sheet import Sheet
from woundbox.core.table import Table
from woundbox.core.text import shortened, tr

_FOLLOW_THE_CLOCK = ("clock", "due", "scene", "round", "turn")
"""Fields in which the copy with the later clock wins, without asking the user."""


class Merged(Struct, frozen=True):
    """The result of a merge: the merged documents, and any conflicts."""

    documents: Documents
    conflicts: Sequence[Conflict]


class _Elapse(Action, frozen=True):
    """Lets time pass for the copy whose clock is behind."""

    reversible: ClassVar[bool] = False
    who: str
    seconds: int

    def run(self, play: Play) -> str:
        advance(play, [self.who], self.seconds)
        return ""


def reconcile(
    base: Documents, ours: Documents, theirs: Documents, ours_win: bool | None = None
) -> Merged:
    """Merge two copies. `ours_win` decides conflicts; with None, the later clock wins them."""
    ours_later = _rank(ours) > _rank(theirs)
    merger = _Merger(ours_later, ours_later if ours_win is None else ours_win)
    found = {
        key: merger.document(base.get(key), ours.get(key), theirs.get(key))
        for key in (*ours, *(key for key in theirs if key not in ours))
    }
    documents = {key: each for key, each in found.items() if each}
    main = next(iter(documents.values()))
    if isinstance(main, Table):
        # Keep an extra if the merge kept either their sheet or their seat, and restore the other.
        tables = [each[main.id] for each in (base, theirs, ours)]
        seats = {m.id: m for table in tables if isinstance(table, Table) for m in table.members}
        seated = {member.id for member in main.members}
        back = [
            seats[key]
            for key in documents
            if key in seats and key not in seated and seats[key].path is None
        ]
        main = replace(main, members=(*main.members, *back))
        everyone = {**base, **ours, **theirs, **documents}
        documents = {
            main.id: main,
            **{m.id: everyone[m.id] for m in main.members if m.path is None},
        }
    return Merged(documents, merger.conflicts)


def _rank(documents: Documents) -> tuple[int, bytes]:
    bare = [replace(documents[key], log=()) for key in sorted(documents)]
    return next(iter(documents.values())).clock, msgspec.json.encode(bare)


class _Merger:
    """Merges two copies field by field, and collects the conflicts."""

    def __init__(self, ours_later: bool, ours_win: bool) -> None:
        self._ours_later, self._ours_win = ours_later, ours_win
        self.conflicts: list[Conflict] = []

    def document(
        self, base: Document | None, ours: Document | None, theirs: Document | None
    ) -> Document | None:
        all_sheets = (
            isinstance(base, Sheet) and isinstance(ours, Sheet) and isinstance(theirs, Sheet)
        )
        if not all_sheets or base in (ours, theirs):
            merged: Document | None = self.value(base, ours, theirs, ())
            return merged
        assert isinstance(base, Sheet) and isinstance(ours, Sheet) and isinstance(theirs, Sheet)
        # Advance all three to the later clock first, so that only the users' changes differ.
        if (clock := max(ours.clock, theirs.clock)) > base.clock:
            log = base.log
            base, ours, theirs = (_at(each, clock) for each in (base, ours, theirs))
            base = replace(base, log=log)
        elif (clock := min(ours.clock, theirs.clock)) < base.clock == max(ours.clock, theirs.clock):
            # One side moved the clock back. A wound marked meanwhile keeps its remaining time.
            base, ours, theirs = (_dated(each, clock) for each in (base, ours, theirs))
        sheet: Sheet = self.value(base, ours, theirs, ())
        return system_of(sheet).tidied(sheet)

    def value(
        self, base: Any, ours: Any, theirs: Any, titles: tuple[str, ...], name: str = ""
    ) -> Any:
        if ours in (base, theirs):
            return theirs
        if theirs == base:
            return ours
        if isinstance(ours, Struct) and type(base) is type(ours) is type(theirs):
            return replace(
                ours,
                **{key: self._field(base, ours, theirs, titles, key) for key in fields_of(ours)},
            )
        if name in _FOLLOW_THE_CLOCK:
            return ours if self._ours_later else theirs
        what = ", ".join(titles) or _label(ours or theirs)
        self.conflicts.append(Conflict(what, _shown(ours), _shown(theirs)))
        return ours if self._ours_win else theirs

    def _field(
        self, base: Struct, ours: Struct, theirs: Struct, titles: tuple[str, ...], name: str
    ) -> Any:
        field = fields_of(ours)[name]
        values = [getattr(each, name) for each in (base, ours, theirs)]
        if not holds_records(field) or values[0] in values[1:]:
            return self.value(values[0], values[1], values[2], (*titles, title_of(field)), name)
        if name == "log":
            return self._log(*values)
        return self._list((*titles, title_of(field)), *values)[: field.meta.max_length]

    def _list(self, titles: tuple[str, ...], *lists: Sequence[Record]) -> tuple[Record, ...]:
        base, ours, theirs = ({record.id: record for record in each} for each in lists)
        first, second = (ours, theirs) if self._ours_later else (theirs, ours)
        if [key for key in first if key in base] == [key for key in base if key in first]:
            first, second = second, first  # Use the order of the list that was reordered.
        found = (
            self.value(base.get(key), ours.get(key), theirs.get(key), (*titles, _label(record)))
            for key, record in (first | second).items()
        )
        return tuple(filter(None, found))

    def _log(self, *logs: Sequence[Entry]) -> tuple[Entry, ...]:
        base, ours, theirs = ({entry.id: entry for entry in each} for each in logs)
        later, earlier = (ours, theirs) if self._ours_later else (theirs, ours)
        shared = [e if e.taken_back else earlier[key] for key, e in later.items() if key in earlier]
        new_later = [e for key, e in later.items() if key not in base and key not in earlier]
        # A timer that fired in both copies is logged only once.
        told = {(e.at, e.line) for e in new_later if not e.reversible and not e.dice}
        new_earlier = [
            entry
            for key, entry in earlier.items()
            if key not in base and key not in later and (entry.at, entry.line) not in told
        ]
        return (*shared, *sorted((*new_earlier, *new_later), key=lambda entry: entry.at))[
            -LOG_LENGTH:
        ]


def _at(sheet: Sheet, clock: int) -> Sheet:
    if sheet.clock >= clock:
        return sheet

    def roll(need: Need) -> Faces:
        return need.throw(random.Random(f"{sheet.id} {need.key} {clock // DAY}"))

    step = f"{zlib.crc32(msgspec.json.encode(replace(sheet, log=()))):08x}{clock:x}"
    action = _Elapse(sheet.id, clock - sheet.clock)
    return engine.apply(World({sheet.id: sheet}), action, Dice((), roll), step).sheet_after(sheet)


def _dated(sheet: Sheet, clock: int) -> Sheet:
    return replace(system_of(sheet).postponed(sheet, clock - sheet.clock), clock=clock)


def _label(record: object) -> str:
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
