"""The file in which a player keeps their own copy of a sheet that is played at a hosted table."""

import contextlib
import hashlib
import os
import time
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from woundbox.core.errors import Refusal
from woundbox.core.files import contents, disk, names, paths, sheets
from woundbox.core.files.contents import Contents
from woundbox.core.files.home import Home
from woundbox.core.files.versions import Versions
from woundbox.core.records import plain, with_ids
from woundbox.core.registry import SYSTEMS
from woundbox.core.sharing.differences import differences
from woundbox.core.sharing.reconcile import reconcile
from woundbox.core.sharing.whereabouts import Search
from woundbox.core.sheet import Sheet
from woundbox.core.system import sheet_from
from woundbox.gui.live.last_link import joined_folder


class _Note(Struct, frozen=True):
    """What is remembered from one evening to the next."""

    path: str
    writer: str
    base: dict[str, Any]


class OwnCopy:
    """Brings one seat's file up to date, and keeps what its player has changed in it meanwhile."""

    def __init__(self, home: Home, versions: Versions, table_id: str, who: str) -> None:
        self._home, self._versions = home, versions
        name = hashlib.blake2s(ascii((table_id, who)).encode(), digest_size=8).hexdigest()
        self._note = joined_folder(home) / f"{name}.json"
        self.path: Path | None = None
        self.had_conflicts = False
        """Whether a field was changed both in the file and at the table."""
        self.own_changes: list[str] = []
        """What the file has and the table has not, in words."""
        self._base: Sheet | None = None
        """The last sheet that the table and the file had in common, under the file's id."""
        self._writer = os.urandom(4).hex()
        """Its saves have a name of their own, so that a window on the file merges them."""
        with contextlib.suppress(Refusal, msgspec.DecodeError):
            note = msgspec.json.decode(disk.read_bytes(self._note), type=_Note)
            self._base = sheet_from(note.base, SYSTEMS)
            self.path, self._writer = paths.from_text(note.path), note.writer

    def use(self, path: Path, offered: Sheet) -> None:
        """Keep the copy in the file from which that sheet went to the GM."""
        self.path, self._base = path, offered

    def keep(self, at_table: Sheet, as_typed: Sheet) -> Path:
        """`as_typed` adds what never reached the table. Raises `Refusal` if nothing was written."""
        path = None
        if self.path and self._base:
            with contextlib.suppress(Refusal):  # A new file is better than none.
                path = self._update(self._found(self.path, self._base.id), self._base, as_typed)
                at_table = _with_id(at_table, self._base.id)
        if path is None:
            path = self._create(as_typed)
        self.path, self._base = path, at_table
        note = _Note(paths.as_text(path), self._writer, plain(at_table))
        with contextlib.suppress(OSError):  # Next time there would only be a second file.
            self._note.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            disk.write_whole(self._note, msgspec.json.encode(note))
        return path

    def _found(self, path: Path, key: str) -> Path:
        if os.path.exists(path):  # noqa: PTH110 (Path's can raise)
            return path
        moved = self._versions.moved_to(key, path) or Search(self._versions).renamed(path, key)
        return moved or path

    def _update(self, path: Path, base: Sheet, theirs: Sheet) -> Path:
        key, old = base.id, disk.read_bytes(path)
        found = contents.decode(old, path)
        if found.main.id != key or getattr(found.main, "rules", "") != theirs.rules:
            raise Refusal("")
        merged = reconcile({key: base}, found.documents, {key: _with_id(theirs, key)})
        self.own_changes = list(differences(_with_id(theirs, key), merged.documents[key]))
        if merged.documents == found.documents:
            return path
        revision = found.revision + 1
        seen = {**found.seen, self._writer: revision}
        data = contents.encode(Contents(merged.documents, revision, seen, found.unknown), path)
        is_kept = self._versions.keep(key, path, old, time.time(), kept=bool(merged.conflicts))
        if merged.conflicts and not is_kept:
            raise Refusal("")
        with disk.writing(path):
            disk.write_whole(path, data)
        self._versions.keep(key, path, data, time.time())
        self.had_conflicts |= bool(merged.conflicts)
        return path

    def _create(self, sheet: Sheet) -> Path:
        with disk.writing(self._home.sheets):
            self._home.sheets.mkdir(parents=True, exist_ok=True)
        path = names.free_path(paths.real(self._home.sheets), sheet.called, sheets.SUFFIX)
        data = contents.encode(Contents({sheet.id: sheet}, 1, {self._writer: 1}), path)
        with disk.writing(path):
            disk.write_new({path: data})
        self._versions.keep(sheet.id, path, data, time.time())
        return path


def _with_id(sheet: Sheet, key: str) -> Sheet:
    """The GM may have seated the sheet under another id than its file has."""
    return sheet if sheet.id == key else with_ids(sheet, {sheet.id: key})
