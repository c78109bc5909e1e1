"""A table as players see it. It is plain data, with no action in it and nothing unseen."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.clock import HOUR
from woundbox.core.display.row_summary import RowSummary, boxes_in_row
from woundbox.core.display.table import clock_text
from woundbox.core.presentation.boxes import BoxTrack, Shape
from woundbox.core.presentation.rows import Row
from woundbox.core.presentation.spans import Ink, Span, Spans, told
from woundbox.core.registry import presenter_of
from woundbox.core.sheet import Sheet
from woundbox.core.sight import sight_now
from woundbox.core.table import Member, Side, Table
from woundbox.core.text import number, shortened, tr

MOST_ROLLS = 3
_MOST_BOXES = 8
"""A longer track is given by its count."""


class SeenTrack(Struct, frozen=True):
    """A track of harm or of points."""

    label: str
    marked: int
    count: str
    boxes: tuple[tuple[Shape, Ink], ...]
    """Empty if there are too many."""


class SeenRow(Row, frozen=True, kw_only=True):
    """One member. The fields after `has_turn` are empty unless players see that much."""

    name: str
    side: Side = "foes"
    turn_number: int | None = None
    has_turn: bool = False
    wounds: Span | None = None
    is_dead: bool = False
    headline: str = ""
    tracks: tuple[SeenTrack, ...] = ()
    notes: Spans = ()
    """What is due, then the hazards."""

    @property
    def text(self) -> str:
        return ", ".join((self.name, self.wounds.text)) if self.wounds else self.name

    @property
    def spoken(self) -> str:
        turn = tr("has the turn") if self.has_turn else ""
        tracks = (f"{track.label} {track.count}" for track in self.tracks)
        parts = (self.text, turn, self.headline, *tracks, *(note.text for note in self.notes))
        return ", ".join(filter(None, parts))


class PlayersView(Struct, frozen=True):
    """All that players see of a table."""

    name: str
    clock: str
    turn: str
    """Whose turn it is, in words; empty outside a fight."""
    party: tuple[SeenRow, ...]
    others: tuple[SeenRow, ...]
    """The foes, then those on neither side."""
    rolls: tuple[Spans, ...]
    """The GM's open rolls of the last hour of game time, the newest first."""


class PlayersViews:
    """Makes views of one table. A row is worked out again only when it has changed."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[Member, Sheet, SeenRow]] = {}

    def of(self, table: Table, sheets: Mapping[str, Sheet]) -> PlayersView:
        seen = [m for m in table.members if m.id in sheets and _is_seen(m)]
        self._known = {m.id: self._row(m, sheets[m.id]) for m in seen}
        # Whoever has acted in this round counts even when dead, or the mark would jump back.
        standing = [
            m for m in seen if m.last_round == table.round or not self._known[m.id][2].is_dead
        ]
        turn = _turn_shown(table, standing)
        rows = [
            replace(row, has_turn=True) if who == turn else row
            for who, (_, _, row) in self._known.items()
        ]
        party, foes, neutral = (
            tuple(row for row in rows if row.side == side) for side in ("party", "foes", "neutral")
        )
        whose = tr("{name}’s turn", name=self._known[turn][2].name) if turn else ""
        return PlayersView(
            table.called, clock_text(table), whose, party, (*foes, *neutral), _open_rolls(table)
        )

    def _row(self, member: Member, sheet: Sheet) -> tuple[Member, Sheet, SeenRow]:
        known = self._known.get(member.id)
        if known and known[0] is member and known[1] is sheet:
            return known
        return member, sheet, _seen_row(member, sheet)


def players_view(table: Table, sheets: Mapping[str, Sheet]) -> PlayersView:
    return PlayersViews().of(table, sheets)


def _is_seen(member: Member) -> bool:
    return not member.away and sight_now(member) != "nothing"


def _turn_shown(table: Table, standing: list[Member]) -> str:
    """During a hidden turn the mark stays where it was, since a gap would give that one away.

    If nobody who is seen has acted in this round yet, it is on the first who will.
    """
    acting = next((at for at, m in enumerate(table.members) if m.id == table.turn), None)
    if acting is None or (table.members[acting].away and not table.members[acting].hidden):
        return ""
    in_order = [m for m in standing if m.initiative is not None or m.id == table.turn]
    so_far = {member.id for member in table.members[: acting + 1]}
    before = [m for m in in_order if m.id in so_far]
    if all(m.id != table.turn for m in in_order):
        # Someone who joins late in a round acts out of order.
        before = [m for m in in_order if m.last_round == table.round] or before
    return before[-1].id if before else in_order[0].id if in_order else ""


def _seen_row(member: Member, sheet: Sheet) -> SeenRow:
    name, sight = shortened(sheet.called, 60), sight_now(member)
    row = SeenRow(key=member.id, name=name, side=member.side, turn_number=member.initiative)
    if sight == "name":
        return row
    presenter = presenter_of(sheet)
    words = presenter.wounds_in_words(sheet)
    row = replace(row, wounds=Span(words.text, words.tone), is_dead=sheet.dead)
    if sight == "words" or sheet.dead:
        return row
    summary = RowSummary(sheet)
    due = summary.outlook
    notes = [Span(due.short, due.tone, bold=True)] if due and due.short else []
    notes += [
        Span(chip.text, chip.ink) for chip in summary.chips if not due or chip.text != due.short
    ]
    return replace(
        row,
        headline=f"{presenter.headline_name} {number(summary.headline.value)}".strip(),
        tracks=tuple(map(_seen_track, (*summary.tracks(False), *summary.tracks(True)))),
        notes=tuple(notes),
    )


def _seen_track(track: BoxTrack) -> SeenTrack:
    """A track with a line of its own at the table has no room here."""
    length = boxes_in_row(track)
    if length > _MOST_BOXES or (track.lines and not track.row_slots):
        return SeenTrack(track.label, track.marked, track.count, ())
    boxes = map(track.box, range(length))
    return SeenTrack(
        track.label, track.marked, track.count, tuple((box.shape, box.ink) for box in boxes)
    )


def _open_rolls(table: Table) -> tuple[Spans, ...]:
    found: list[Spans] = []
    for entry in reversed(table.log):
        if len(found) == MOST_ROLLS or entry.at < table.clock - HOUR:
            break
        if entry.dice and entry.name and entry.counts and not (entry.who or entry.secret):
            found.append(told(entry))
    return tuple(found)
