"""The engine, linked to Qt: every change goes in here, and comes out as one signal."""

import contextlib
import os
import random
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from woundbox.core.dice.source import Dice, Faces, Need, thrown
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.files import names, sheets
from woundbox.core.files.home import Home
from woundbox.core.game import Game, fresh_id
from woundbox.core.history import Step
from woundbox.core.play import Action
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr
from woundbox.gui.library import Library, OpenFile


class Workspace(QObject):
    changed = Signal(object)
    """A frozenset of the ids of the sheets and tables that changed."""

    def __init__(self, home: Home, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.home = home
        self.game = Game()
        self.library = Library(self.game, self)
        self.random = random.Random()

    def roll(self, need: Need) -> Faces | None:
        """The program's dice, except for those who roll their own."""
        sheet = self.game.sheets.get(need.who)
        if sheet and sheet.own_dice and need.who in self.library.files:
            return None
        return thrown(need, self.random)

    def perform(self, place: str, action: Action, dice: Dice) -> Outcome:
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

    def create(self, sheet: Sheet) -> str:
        """Keep a new sheet in the user's folder."""
        # If the folder cannot be made, the sheet's own banner will say so.
        with contextlib.suppress(OSError):
            self.home.sheets.mkdir(parents=True, exist_ok=True)
        self.game.add([sheet])
        self.library.files[sheet.id] = OpenFile(self.free_path(sheet.called, sheets.SUFFIX))
        self.library.touch(sheet.id)
        return sheet.id

    def free_path(self, name: str, suffix: str) -> Path:
        taken = {file.path for file in self.library.files.values()}
        return names.free_path(self.home.sheets, name, suffix, taken)

    def open(self, path: Path) -> str:
        path = Path(os.path.realpath(path))
        if place := self.library.place_of(path):
            return place
        file = sheets.read_sheet(path)
        sheet = file.sheet
        if self.game.find(sheet.id):  # A copy of a file that is open is a character of its own.
            sheet = replace(sheet, id=fresh_id())
        self.game.add([sheet])
        self.library.files[sheet.id] = OpenFile(path, file.revision, file.unknown)
        return sheet.id

    def save_as(self, place: str, path: Path) -> None:
        path = Path(os.path.realpath(path))
        if self.library.place_of(path) not in (None, place):
            raise Refusal(tr("{file} is open; close it before saving over it.", file=path.name))
        self.library.flush()
        file = self.library.files[place]
        was, file.path = file.path, path
        self.library.touch(place)
        self.library.flush()
        if cause := file.trouble:
            file.path = was
            self.library.flush()
            raise Refusal(tr("{file} cannot be saved: {cause}.", file=path.name, cause=cause))

    def close(self, place: str) -> None:
        self.game.close({place})
        del self.library.files[place]
        self.changed.emit(frozenset({place}))

    def _announce(self, changed: Iterable[str]) -> None:
        ids = frozenset(changed)
        for place in ids & self.library.files.keys():
            self.library.touch(place)
        self.changed.emit(ids)
