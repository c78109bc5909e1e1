"""All the foes that a table can use, kept up to date."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from woundbox.core.bestiary import sheet_of
from woundbox.core.display.bestiary import Listing, in_order
from woundbox.core.files.templates import templates
from woundbox.core.sheet import Sheet
from woundbox.core.table import Foe
from woundbox.gui.session.files.open_files import OpenFiles
from woundbox.gui.session.handles import TableHandle


class Library(QObject):
    """The campaign's bestiary with the user's and the built-in templates, read on a thread."""

    changed = Signal()

    def __init__(self, handle: TableHandle, files: OpenFiles) -> None:
        super().__init__(handle)
        self._handle, self.files = handle, files
        self._foes: tuple[Foe, ...] = ()
        self._read: dict[str, tuple[Foe, Listing]] = {}
        self._templates: list[Listing] = []
        self.listings: list[Listing] = []
        handle.follow(self._follow_table)

    def find(self, key: str) -> Listing | None:
        return next((each for each in self.listings if each.key == key), None)

    def sheets(self) -> list[Sheet]:
        """The characters present, or else the campaign's foes."""
        return self._handle.present() or [listing.sheet for _, listing in self._read.values()]

    def rules_in_use(self) -> list[str]:
        return list(dict.fromkeys(sheet.rules for sheet in self.sheets()))

    def reload(self, then: Callable[[], object] = tuple) -> None:
        read = partial(templates, self.files.home)
        self.files.reader.fetch(read, partial(self._take_templates, then), self)

    def _take_templates(self, then: Callable[[], object], found: Mapping[Path, Sheet]) -> None:
        own = self.files.home.templates
        listings = [
            Listing(str(path), "own" if path.parent == own else "built in", sheet)
            for path, sheet in found.items()
        ]
        if listings != self._templates:
            self._templates = listings
            self._list()
        then()

    def _follow_table(self) -> None:
        if (foes := self._handle.table.bestiary) is not self._foes:
            self._foes, known = foes, self._read
            self._read = {
                foe.id: known[foe.id]
                if foe.id in known and known[foe.id][0] is foe
                else (foe, Listing(foe.id, "campaign", sheet_of(foe)))
                for foe in foes
            }
            self._list()

    def _list(self) -> None:
        self.listings = in_order([*(each for _, each in self._read.values()), *self._templates])
        self.changed.emit()
