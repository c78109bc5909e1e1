"""The table as every device is shown it: the turn order and the log."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.dice.source import Die
from woundbox.core.display.log import log_line
from woundbox.core.display.players_view import PlayersViews, SeenRow
from woundbox.core.events import UNDO_NOTE, Entry
from woundbox.core.presentation.presenter import DEAD
from woundbox.core.presentation.spans import Span, Spans
from woundbox.core.sheet import Sheet
from woundbox.core.sight import Sight, sight_now, standing_of
from woundbox.core.table import Table
from woundbox.core.text import tr

MOST_ROWS = 300
MOST_LINES = 30
_ENTRIES_SEARCHED = 300
_TO_ROLL = Span(tr("Asked to roll…"), "accent", bold=True)
_CHOOSING = Span(tr("Asked to choose…"), "accent", bold=True)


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
    for prompt in reversed(table.prompts):
        if (row := rows.get(prompt.who)) and row.side == "party" and prompt.asks != "approval":
            waited_for = _TO_ROLL if prompt.asks == "roll" else _CHOOSING
            notes = (each for each in row.notes if each not in (_TO_ROLL, _CHOOSING))
            rows[row.key] = replace(row, notes=(waited_for, *notes))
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
    entries, seated = table.log[-_ENTRIES_SEARCHED:], {member.id for member in table.members}
    party = {member.id for member in table.members if standing_of(member) == "party"}
    # The dead have given up their seats, and not their part in the story.
    party |= {each.who[0] for each in entries if each.who and each.standing == "party"} - seated
    party &= sheets.keys()
    foes = {m.id: sight_now(m) for m in table.members if m.side != "party"}
    for entry in reversed(entries):
        if entry.secret or _is_private(entry):
            continue
        if not entry.who:
            if entry.dice and entry.name:  # The GM's open roll.
                yield entry
        elif entry.id.startswith(UNDO_NOTE):
            if entry.who[0] in party:
                yield replace(entry, outcome="", by="")
        elif entry.standing != "nothing" or len(entry.who) > 1:
            # A foe who has joined the party since brings a log that was never veiled.
            tellers = entry.who if entry.standing in ("party", "") else entry.who[1:]
            teller = next((who for who in tellers if who in party), None)
            own = _own_copy(entry, sheets[teller]) if teller else None
            if own and not _betrays_the_first(own, entry):
                yield replace(own, name=entry.name if teller == entry.who[0] else "")
            elif _is_seen_result(entry, foes.get(entry.who[0], "nothing")):
                # Its text and its reasons may name a hidden attacker's weapon.
                yield replace(entry, text=entry.name, name="", why="", dice=(), by="", refused="")


def _is_private(entry: Entry) -> bool:
    """One character's bookkeeping, such as money, which a television should not show."""
    is_plain = entry.tone == "plain" and not (entry.dice or entry.outcome)
    return is_plain and len(entry.who) == 1 and not entry.id.startswith(UNDO_NOTE)


def _is_seen_result(entry: Entry, now: Sight) -> bool:
    """Of a foe's hit, roll or timer. The outcome of Take back quotes another entry's text."""
    if not (entry.name and entry.outcome):
        return False
    if {entry.standing, now} == {"all"}:
        return bool(entry.reversible or entry.dice or entry.tone != "plain")
    return {entry.standing, now} <= {"all", "words"} and entry.outcome == DEAD.text


def _betrays_the_first(own: Entry, entry: Entry) -> bool:
    """Whether a copy says more of the first in `who` than players then saw."""
    if entry.standing in ("party", "", "all"):
        return False
    is_named = own.text == entry.text and entry.actor in own.text
    return bool(own.why) or (is_named and entry.standing == "nothing")


def _own_copy(entry: Entry, sheet: Sheet) -> Entry | None:
    recent = islice(reversed(sheet.log), _ENTRIES_SEARCHED)
    return next((each for each in recent if each.id == entry.id), None)
