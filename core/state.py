"""Everything that is open, to be read and never changed."""

from collections.abc import Mapping, Sequence

from woundbox.core import engine
from woundbox.core.dice.source import Answer
from woundbox.core.engine import Change, Document, Outcome
from woundbox.core.errors import Refusal
from woundbox.core.masking import SOMEONE, stand_ins
from woundbox.core.play import Action, World
from woundbox.core.sheet import Sheet
from woundbox.core.sight import Sight, is_players, sight_now
from woundbox.core.table import Member, Table


class State:
    """The open sheets and tables. A `document_id` is the id of a sheet or of a table."""

    def __init__(
        self,
        sheets: Mapping[str, Sheet],
        tables: Mapping[str, Table],
        seats: Mapping[str, tuple[str, Member]],
        remote: frozenset[str] = frozenset(),
    ) -> None:
        """`seats` has the table's id and the seat of each character who is at a table."""
        self.sheets, self.tables, self._seats = sheets, tables, seats
        self.remote = remote
        """The characters whose players have joined a hosted table."""

    def find(self, document_id: str) -> Document | None:
        return self.sheets.get(document_id) or self.tables.get(document_id)

    def table_of(self, document_id: str) -> Table | None:
        return self.tables.get(
            self._seats[document_id][0] if document_id in self._seats else document_id
        )

    def seat_of(self, who: str) -> Member | None:
        return self._seats[who][1] if who in self._seats else None

    def is_extra(self, who: str) -> bool:
        seat = self.seat_of(who)
        return seat is not None and seat.path is None

    def sight(self, who: str, viewer: str) -> Sight:
        """What the window of the sheet or table `viewer` may show of that character."""
        own, seat = self.seat_of(viewer), self.seat_of(who)
        return sight_now(seat) if own and seat and who != viewer and is_players(own) else "all"

    def name_for(self, who: str, viewer: str) -> str:
        return SOMEONE if self.sight(who, viewer) == "nothing" else self.sheets[who].called

    def stand_ins_for(self, changes: Mapping[str, Change], viewer: str) -> dict[str, str]:
        """For `masked`: how that window writes the hidden who took part in a step."""
        own, now = self.seat_of(viewer), self.table_of(viewer)
        if not (own and now and is_players(own)):
            return {}
        then = [each for pair in changes.values() for each in pair if each]
        tables = (*(each for each in then if isinstance(each, Table)), now)
        seats = {member.id: member for table in tables for member in table.members}
        hidden = {who for who, seat in seats.items() if sight_now(seat) == "nothing"} - {viewer}
        sheets = {each.id: each for each in then if isinstance(each, Sheet)}
        if viewer in sheets and any(SOMEONE in entry.text for entry in sheets[viewer].log[-1:]):
            # The step may have named someone whom it did not change.
            sheets |= {who: self.sheets[who] for who in hidden if who in self.sheets}
        shown = (sheet for who, sheet in sheets.items() if who not in hidden)
        return stand_ins((sheets[who] for who in hidden if who in sheets), shown)

    def world(self, document_id: str) -> World:
        return World(self.sheets, self.table_of(document_id), document_id, self.remote)

    def preview(self, document_id: str, action: Action, faces: Sequence[Answer] = ()) -> Outcome:
        return engine.preview(self.world(document_id), action, faces)

    def may_roll_own_dice(self, who: str) -> bool:
        """Extras may not: the program always rolls for them."""
        return who in self.sheets and not self.is_extra(who)

    def round_seconds(self, document_id: str) -> int:
        return (self.table_of(document_id) or self.sheets[document_id].options).round_seconds

    def refusal_of(self, document_id: str, action: Action) -> str:
        """Why the action would be refused; empty if it would not."""
        try:
            self.preview(document_id, action)
        except Refusal as refusal:
            return str(refusal)
        return ""
