"""Lets the editors of a sheet work on an entry of the bestiary."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QObject

from woundbox.core import engine
from woundbox.core.actions.foes import PutFoe
from woundbox.core.bestiary import sheet_of
from woundbox.core.dice.source import Dice
from woundbox.core.errors import Refusal
from woundbox.core.gateway.requests import Refused, Request, Response
from woundbox.core.play import Action
from woundbox.core.records import fresh_id, plain
from woundbox.core.sheet import Sheet
from woundbox.core.state import State
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.session.session import Session


class FoeSession(Session):
    """A session whose one sheet is a foe. Each edit becomes a step at the foe's table.

    A new foe, or one from a template, joins the campaign's bestiary with its first edit.
    """

    def __init__(self, table: TableHandle, sheet: Sheet, is_kept: bool, parent: QObject) -> None:
        super().__init__(parent)
        self._table = table
        self._start = sheet if is_kept else replace(sheet, id=fresh_id())
        self.foe_id = self._start.id
        self._state = State({self.foe_id: self._start}, {}, {})
        self.is_kept = is_kept
        table.changed.connect(self._follow_table)

    @property
    def state(self) -> State:
        return self._state

    def submit(self, request: Request, respond: Callable[[Response], object]) -> None:
        action, sheet = request.action, self._state.sheets[self.foe_id]
        assert isinstance(action, Action)  # Undo and Redo are the table's.
        try:
            outcome = engine.apply(self._state.world(self.foe_id), action, Dice(()), fresh_id())
        except Refusal as refusal:
            respond(Refused(str(refusal)))
            return
        put = PutFoe(self.foe_id, plain(outcome.sheet_after(sheet)), str(action.merge_key or ""))
        self._table.runner.session.submit(
            replace(request, who=self._table.who, action=put), respond
        )

    def _follow_table(self) -> None:
        foe = next((each for each in self._table.table.bestiary if each.id == self.foe_id), None)
        sheet, was_kept = sheet_of(foe) if foe else self._start, self.is_kept
        self.is_kept = foe is not None
        if sheet != self._state.sheets[self.foe_id] or was_kept != self.is_kept:
            self._state = State({self.foe_id: sheet}, {}, {})
            self.changed.emit(frozenset({self.foe_id}))
