"""The engine, linked to Qt: every change goes in here, and comes out as one signal."""

import random
from collections.abc import Iterable
from weakref import WeakValueDictionary

from PySide6.QtCore import QObject, Signal

from woundbox.core.dice.source import Dice, Faces, Need
from woundbox.core.engine import Outcome
from woundbox.core.files.home import Home
from woundbox.core.game import Game
from woundbox.core.history import Step
from woundbox.core.play import Action
from woundbox.gui.session.files.open_files import OpenFiles


class DocumentSignal(QObject):
    """Tells of one document only, so that a click does not wake every window."""

    changed = Signal()


class Session(QObject):
    changed = Signal(object)
    """A frozenset of the ids of the sheets and tables that changed."""

    def __init__(self, home: Home, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.home = home
        self.game = Game()
        self.library = OpenFiles(self.game, home, self)
        self.library.changed.connect(self.changed)
        self.changed.connect(self._relay)
        self._relays: WeakValueDictionary[str, DocumentSignal] = WeakValueDictionary()
        self.random = random.Random()

    def signal_for(self, document_id: str) -> DocumentSignal:
        """It lasts as long as the caller keeps it."""
        return self._relays.get(document_id) or self._relays.setdefault(
            document_id, DocumentSignal()
        )

    def roll(self, need: Need) -> Faces | None:
        """The program's dice, except for those who roll their own. Extras never do."""
        sheet = self.game.sheets.get(need.who)
        if sheet and sheet.own_dice and not self.game.is_extra(need.who):
            return None
        return need.throw(self.random)

    def perform(self, document_id: str, action: Action, dice: Dice) -> Outcome:
        self.library.saver.worker.hold_back()
        outcome = self.game.perform(document_id, action, dice)
        self._announce(outcome.changes)
        return outcome

    def undo(self, document_id: str) -> Step:
        step = self.game.undo(document_id)
        self._announce(step.changes)
        return step

    def redo(self, document_id: str) -> Step:
        step = self.game.redo(document_id)
        self._announce(step.changes)
        return step

    def _announce(self, changed: Iterable[str]) -> None:
        ids = frozenset(changed)
        self.library.saver.touch({self.library.holder_of(document_id) for document_id in ids})
        self.changed.emit(ids)

    def _relay(self, ids: frozenset[str]) -> None:
        """A change to anyone at a table is a change to the table."""
        tables = {table.id for table in map(self.game.table_of, ids) if table}
        for document_id in (*ids.intersection(self._relays).difference(tables), *tables):
            if relay := self._relays.get(document_id):
                relay.changed.emit()
