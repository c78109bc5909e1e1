"""Files that were made before their document had a name."""

from collections.abc import Set as AbstractSet
from pathlib import Path

from woundbox.core.files import names
from woundbox.core.files.home import Home
from woundbox.core.files.paths import real
from woundbox.core.table import Table


def is_unnamed_folder(folder: Path, home: Home) -> bool:
    """Whether it is the folder that a new table was given."""
    return _is_unnamed(folder) and not folder.suffix and folder.parent == real(home.sheets)


def is_unnamed_table(path: Path, home: Home) -> bool:
    folder = path.parent
    return _is_unnamed(path) and (is_unnamed_folder(folder, home) or folder == real(home.sheets))


def _is_unnamed(path: Path) -> bool:
    return names.is_made_from(path, Table(id="").called)


class UnnamedFiles:
    """Knows which unnamed files can be moved without breaking a table's link."""

    def __init__(self) -> None:
        self._tables: dict[Path, set[str]] = {}

    def add(self, path: Path) -> None:
        self._tables[path] = set()

    def discard(self, path: Path) -> None:
        self._tables.pop(path, None)

    def move(self, old: Path, new: Path) -> None:
        if old in self._tables:
            self._tables[new] = self._tables.pop(old)

    def link(self, path: Path, table: str) -> None:
        if path in self._tables:
            self._tables[path].add(table)

    def can_move(self, path: Path, open_tables: AbstractSet[str]) -> bool:
        """An open table's link follows the file; a closed one's cannot."""
        return path in self._tables and self._tables[path] <= open_tables
