"""What is open, and from which file. A file has one document, by whatever path it is opened."""

import contextlib
import os
from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from woundbox.core.engine import Document
from woundbox.core.errors import Refusal
from woundbox.core.files import names, sheets, tables
from woundbox.core.files.home import Home
from woundbox.core.game import Game, fresh_id
from woundbox.core.sheet import Sheet
from woundbox.core.table import Member
from woundbox.core.text import tr
from woundbox.gui.files.open_file import OpenFile
from woundbox.gui.files.saver import Saver


def suffix_of(document: Document) -> str:
    return sheets.SUFFIX if isinstance(document, Sheet) else tables.SUFFIX


def is_table(path: Path) -> bool:
    return path.suffix.lower() == tables.SUFFIX


class Library(QObject):
    changed = Signal(object)
    """Ids of the documents that changed with no action behind it."""

    def __init__(self, game: Game, home: Home, parent: QObject) -> None:
        super().__init__(parent)
        self._game, self._home = game, home
        self.files: dict[str, OpenFile] = {}
        self.absent: dict[str, str] = {}
        """Why a table's member could not be opened, by the id of the seat."""
        self.saver = Saver(game, self.files, self)
        self._kept_for: dict[str, set[str]] = {}
        """The sheets that each table has seated. Undo may need one that has left."""
        self._ever_linked: set[Path] = set()

    def holder_of(self, place: str) -> str:
        """The document in whose file this one is saved."""
        table = None if place in self.files else self._game.table_of(place)
        return table.id if table else place

    def place_of(self, path: Path) -> str | None:
        for place, file in self.files.items():
            with contextlib.suppress(OSError, ValueError):
                if file.path == path or file.path.samefile(path):
                    return place
        return None

    def free_path(self, name: str, suffix: str) -> Path:
        taken = {file.path for file in self.files.values()}
        return names.free_path(self._home.sheets, name, suffix, taken)

    def create(self, document: Document, path: Path | None = None) -> str:
        """Keep a new document at `path`, or in the user's own folder."""
        if path is None:
            # If the folder cannot be made, the window's banner will say so.
            with contextlib.suppress(OSError):
                self._home.sheets.mkdir(parents=True, exist_ok=True)
            path = self.free_path(document.called, suffix_of(document))
        path = self._writable(path, None)
        self._game.add([document])
        self.files[document.id] = OpenFile(path)
        self.saver.touch([document.id])
        return document.id

    def open(self, path: Path) -> str:
        path = _real(path)
        return self.place_of(path) or (self._open_table if is_table(path) else self._open_sheet)(
            path
        )

    def open_for_table(self, table: str, path: Path) -> str:
        """Open a sheet that is to sit at that table."""
        path = _real(path)
        who = "" if is_table(path) else self.place_of(path) or self._open_sheet(path)
        if who not in self._game.sheets:
            raise Refusal(tr("{file} is a table, not a sheet.", file=path.name))
        self._game.refuse_if_seated(who, table)
        self._kept_for.setdefault(table, set()).add(who)
        self._ever_linked.add(path)
        return who

    def save_as(self, place: str, path: Path) -> None:
        path = self._writable(path, place)
        self.saver.flush()
        file = self.files[place]
        was, file.path = file.path, path
        self.saver.touch([place])
        self.saver.flush()
        if cause := file.trouble:
            file.path = was
            self.saver.flush()
            raise Refusal(tr("{file} cannot be saved: {cause}.", file=path.name, cause=cause))
        if table := self._game.table_of(place):
            self.saver.touch([table.id])

    def was_linked(self, path: Path) -> bool:
        return path in self._ever_linked

    def needed_by(self, place: str) -> list[str]:
        """The documents with files that stay open for this one: itself, and a table's sheets."""
        return [each for each in (place, *self._kept_for.get(place, ())) if each in self.files]

    def close_all_but(self, shown: Collection[str]) -> None:
        """Close whatever neither has a window nor belongs to a table that has."""
        needed = {each for place in shown for each in self.needed_by(place)}
        closing = self.files.keys() - needed
        for place in list(closing):
            del self.files[place]
            self._kept_for.pop(place, None)
            for member in table.members if (table := self._game.tables.get(place)) else ():
                self.absent.pop(member.id, None)
                if member.path is None:
                    closing.add(member.id)
        if closing:
            self._game.close(closing)
            self.changed.emit(frozenset(closing | needed))

    def _writable(self, path: Path, place: str | None) -> Path:
        path = _real(path)
        if self.place_of(path) not in (None, place):
            raise Refusal(tr("{file} is open; close it before saving over it.", file=path.name))
        return path

    def _free_id(self, wanted: str) -> str:
        """A copy of a file that is open is a document of its own."""
        return fresh_id() if self._game.find(wanted) or self._game.table_of(wanted) else wanted

    def _open_sheet(self, path: Path) -> str:
        file = sheets.read_sheet(path)
        sheet = replace(file.sheet, id=self._free_id(file.sheet.id))
        self._game.add([sheet])
        self.files[sheet.id] = OpenFile(path, file.revision, {sheet.id: file.unknown})
        return sheet.id

    def _open_table(self, path: Path) -> str:
        file = tables.read_table(path)
        ids = {key: self._free_id(key) for key in (file.table.id, *file.extras)}
        place = ids[file.table.id]
        self._game.add([replace(file.table, id=place, members=())])
        self._game.add(replace(extra, id=ids[key]) for key, extra in file.extras.items())
        for member in file.table.members:
            if member.path is not None:
                ids[member.id] = self._open_member(place, member)
        members = tuple(replace(member, id=ids[member.id]) for member in file.table.members)
        turn = ids.get(file.table.turn or "")
        self._game.add([replace(file.table, id=place, members=members, turn=turn)])
        unknown = {ids[key]: fields for key, fields in file.unknown.items()}
        self.files[place] = OpenFile(path, file.revision, unknown)
        self.changed.emit(frozenset(ids.values()))
        return place

    def _open_member(self, table: str, member: Member) -> str:
        seated = set(self._kept_for.get(table, ()))
        try:
            who = self.open_for_table(table, Path(member.path or ""))
            if who in seated:
                raise Refusal(tr("That sheet is at this table twice."))
        except Refusal as refusal:
            who = self._free_id(member.id)
            self.absent[who] = str(refusal)
        return who


def _real(path: Path) -> Path:
    try:
        return Path(os.path.realpath(path))
    except ValueError:  # A name that no file can have; reading it will say so.
        return path
