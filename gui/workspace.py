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
from woundbox.gui.files.library import Library


class Relay(QObject):
    """Tells of one document only, so that a click does not wake every window."""

    changed = Signal()


class Workspace(QObject):
    changed = Signal(object)
    """A frozenset of the ids of the sheets and tables that changed."""

    def __init__(self, home: Home, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.home = home
        self.game = Game()
        self.library = Library(self.game, home, self)
        self.library.changed.connect(self.changed)
        self.changed.connect(self._relay)
        self._relays: WeakValueDictionary[str, Relay] = WeakValueDictionary()
        self.random = random.Random()

    def relay_for(self, place: str) -> Relay:
        """It lasts as long as the caller keeps it."""
        return self._relays.get(place) or self._relays.setdefault(place, Relay())

    def roll(self, need: Need) -> Faces | None:
        """The program's dice, except for those who roll their own. Extras never do."""
        sheet = self.game.sheets.get(need.who)
        if sheet and sheet.own_dice and not self.game.is_extra(need.who):
            return None
        return need.throw(self.random)

    def perform(self, place: str, action: Action, dice: Dice) -> Outcome:
        self.library.saver.worker.hold_back()
        outcome = self.game.perform(place, action, dice)
        self._announce(outcome.changes)
        return outcome

    def undo(self, place: str) -> Step:
        step = self.game.undo(place)
        self._announce(step.changes)
        return step

    def redo(self, place: str) -> Step:
        step = self.game.redo(place)
        self._announce(step.changes)
        return step

    def _announce(self, changed: Iterable[str]) -> None:
        ids = frozenset(changed)
        self.library.saver.touch({self.library.holder_of(place) for place in ids})
        self.changed.emit(ids)

    def _relay(self, ids: frozenset[str]) -> None:
        """A change to anyone at a table is a change to the table."""
        tables = {table.id for table in map(self.game.table_of, ids) if table}
        for place in (*ids.intersection(self._relays).difference(tables), *tables):
            if relay := self._relays.get(place):
                relay.changed.emit()
