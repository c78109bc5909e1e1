"""The table as every device is shown it: the turn order and the log."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.dice.source import Die
from woundbox.core.display.log import log_line
from woundbox.core.display.players_view import PlayersViews, SeenRow
from woundbox.core.events import Entry
from woundbox.core.presentation.spans import Spans
from woundbox.core.sheet import Sheet
from woundbox.core.sight import sight_now, standing_of
from woundbox.core.table import Table

MOST_ROWS = 300
MOST_LINES = 30
_ENTRIES_SEARCHED = 300


class SeenTable(Struct, frozen=True):
    """Those whom players see, in turn order."""

    name: str
    clock: str
    turn: str
    rows: tuple[SeenRow, ...]


class SeenLine(Struct, frozen=True, omit_defaults=True):
    """One line of a log."""

    key: str
    spans: Spans
    why: str = ""
    dice: tuple[Die, ...] = ()


def seen_table(views: PlayersViews, table: Table, sheets: Mapping[str, Sheet]) -> SeenTable:
    """Of a crowd, the party is always among those shown."""
    view = views.of(table, sheets)
    rows = {row.key: row for row in (*view.party, *view.others)[:MOST_ROWS]}
    in_order = tuple(rows[member.id] for member in table.members if member.id in rows)
    return SeenTable(view.name, view.clock, view.turn, in_order)


def seen_lines(entries: Sequence[Entry], today: int) -> tuple[SeenLine, ...]:
    return tuple(
        SeenLine(each.id, log_line(each, None, today).spans, each.why, each.dice[:20])
        for each in entries
    )


def seen_entries(table: Table, sheets: Mapping[str, Sheet]) -> list[Entry]:
    """The newest first. The table's log has the whole truth, so the words are the party's own."""
    return list(islice(_seen_entries(table, sheets), MOST_LINES))


def _seen_entries(table: Table, sheets: Mapping[str, Sheet]) -> Iterator[Entry]:
    party = {m.id for m in table.members if standing_of(m) == "party" and m.id in sheets}
    open_foes = {m.id for m in table.members if m.side != "party" and sight_now(m) == "all"}
    for entry in reversed(table.log[-_ENTRIES_SEARCHED:]):
        if entry.secret:
            continue
        if not entry.who:
            if entry.dice and entry.name:  # The GM's open roll.
                yield entry
        elif entry.standing != "nothing" or len(entry.who) > 1:
            # A foe who has joined the party since brings a log that was never veiled.
            tellers = entry.who if entry.standing in ("party", "") else entry.who[1:]
            teller = next((who for who in tellers if who in party), None)
            own = _own_copy(entry, sheets[teller]) if teller else None
            if own and not _betrays_the_first(own, entry):
                yield replace(own, name=entry.name if teller == entry.who[0] else "")
            elif entry.standing == "all" and entry.who[0] in open_foes and _is_a_result(entry):
                # Its text and its reasons may name a hidden attacker's weapon.
                yield replace(entry, text=entry.name, name="", why="", dice=(), by="", refused="")


def _is_a_result(entry: Entry) -> bool:
    """Of a hit, a roll or a timer. The outcome of Take back quotes another entry's text."""
    return bool(
        entry.name and entry.outcome and (entry.reversible or entry.dice or entry.tone != "plain")
    )


def _betrays_the_first(own: Entry, entry: Entry) -> bool:
    """Whether a copy says more of the first in `who` than players then saw."""
    if entry.standing in ("party", "", "all"):
        return False
    is_named = own.text == entry.text and entry.actor in own.text
    return bool(own.why) or (is_named and entry.standing == "nothing")


def _own_copy(entry: Entry, sheet: Sheet) -> Entry | None:
    recent = islice(reversed(sheet.log), _ENTRIES_SEARCHED)
    return next((each for each in recent if each.id == entry.id), None)
