"""Everything that is open, to be read and never changed."""

from collections.abc import Mapping, Sequence

from woundbox.core import engine
from woundbox.core.dice.source import Answer
from woundbox.core.engine import Document, Outcome
from woundbox.core.errors import Refusal
from woundbox.core.play import Action, World
from woundbox.core.sheet import Sheet
from woundbox.core.table import Member, Table


class State:
    """The open sheets and tables. A `document_id` is the id of a sheet or of a table."""

    def __init__(
        self,
        sheets: Mapping[str, Sheet],
        tables: Mapping[str, Table],
        seats: Mapping[str, tuple[str, Member]],
    ) -> None:
        """`seats` has the table's id and the seat of each character who is at a table."""
        self.sheets, self.tables, self._seats = sheets, tables, seats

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

    def world(self, document_id: str) -> World:
        return World(self.sheets, self.table_of(document_id))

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
