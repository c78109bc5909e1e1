"""Finding a file that is no longer at its path. A backup or a conflicted copy is never taken."""

import contextlib
import os
from collections.abc import Container, Iterator
from pathlib import Path

from woundbox.core.errors import Refusal
from woundbox.core.files import contents, disk, names
from woundbox.core.files.paths import from_text
from woundbox.core.files.versions import Versions
from woundbox.core.sharing.lineage import includes
from woundbox.core.table import Member


class Search:
    """One search for closed files. It reads each folder once, however many are missing from it."""

    def __init__(self, versions: Versions) -> None:
        self._versions = versions
        self._folders: dict[tuple[Path, str], dict[str, list[Path]]] = {}
        self._places: dict[str, list[Path]] = {}

    def renamed(self, old: Path, key: str, taken: Container[Path] = ()) -> Path | None:
        """Where Woundbox moved it; or the one file beside `old` with its id and all its saves."""
        if (moved := self._versions.moved_to(key, old)) and moved not in taken:
            return moved
        seen, found = {}, []
        with contextlib.suppress(Refusal):
            if last := self._versions.newest(key, old):
                seen = dict(self._versions.read(last, old).seen)
        for path in self._by_id(old).get(key, ()):
            with contextlib.suppress(Refusal):
                is_free = path not in taken and not names.is_marked_as_conflict(path, old)
                if is_free and includes(contents.read(path).seen, seen):
                    found.append(path)
        return found[0] if len(found) == 1 else None

    def sheet_of(
        self, member: Member, table_id: str, table_path: Path, taken: Container[Path]
    ) -> Path | None:
        """Where a member's sheet is, if it was renamed, or stayed behind when the table moved."""
        linked = from_text(member.path or "")
        for path in (linked, *self._left_behind(linked, table_id, table_path)):
            if path not in taken and contents.id_in(path) == member.id:
                return path
            if renamed := self.renamed(path, member.id, taken):
                return renamed
        return None

    def _left_behind(self, linked: Path, table_id: str, table_path: Path) -> Iterator[Path]:
        if table_id not in self._places:
            self._places[table_id] = self._versions.places_left(table_id)
        with contextlib.suppress(ValueError):  # On Windows, a link to another drive is absolute.
            link = os.path.relpath(linked, table_path.parent)
            for place in self._places[table_id]:
                yield Path(os.path.normpath(place.parent / link))

    def _by_id(self, old: Path) -> dict[str, list[Path]]:
        if (place := (old.parent, old.suffix)) not in self._folders:
            found = self._folders[place] = {}
            for path in disk.of_the_same_kind(old):
                found.setdefault(contents.id_in(path) or "", []).append(path)
        return self._folders[place]
