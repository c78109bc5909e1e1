"""A campaign's folder: whether a table has one of its own, and moving its sheets into it."""

import contextlib
import os
import re
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

import platformdirs
from msgspec import Struct

from woundbox.core.errors import Refusal
from woundbox.core.files import contents, disk, names, sheets
from woundbox.core.files.home import Home
from woundbox.core.files.paths import real
from woundbox.core.files.recovery import digest
from woundbox.core.files.versions import Versions
from woundbox.core.text import tr

_SYNC_FOLDER = re.compile(
    r"(?i)(dropbox|onedrive|nextcloud|owncloud|google ?drive)( ?[-(].*)?"
    r"|my drive|icloud ?drive|com~apple~clouddocs|sync"
)
_GENERAL_NAMES = ("desktop", "documents", "downloads", "my documents")
"""Also on another drive, or inside a sync service's folder."""


class Move(Struct, frozen=True):
    """One file to move."""

    key: str
    """The id that is stored in the file."""
    old: Path
    new: Path

    def reversed(self) -> "Move":
        return Move(self.key, self.new, self.old)


class Moved(Struct, frozen=True):
    """A move that was made, with the digests of the file before and after it."""

    move: Move
    before: str
    after: str


def is_general(folder: Path, home: Home) -> bool:
    """Whether it holds all kinds of things, as Documents does, and so is no campaign's own."""
    folder, user = real(folder), platformdirs.PlatformDirs()
    known = (
        home.sheets,
        Path.home(),
        Path(tempfile.gettempdir()),
        user.user_desktop_path,
        user.user_documents_path,
        user.user_downloads_path,
        user.user_music_path,
        user.user_pictures_path,
        user.user_videos_path,
    )
    return (
        any(real(each).is_relative_to(folder) for each in known)
        or folder.name.casefold() in _GENERAL_NAMES
        or bool(_SYNC_FOLDER.fullmatch(folder.name))
        or os.path.ismount(folder)
    )


def looks_synced(path: Path) -> bool:
    """Whether a folder around it is named as a sync service's, or has Syncthing's mark."""
    return any(
        _SYNC_FOLDER.fullmatch(folder.name) or os.path.lexists(folder / ".stfolder")
        for folder in path.parents
    )


def gathering(
    key: str, table: Path, name: str, linked: Mapping[Path, str], home: Home
) -> list[Move]:
    """The moves that put the `linked` sheets, given with their ids, in the table's own folder.

    A table that has no folder of its own moves first, into a new one.
    """
    folder, moves = table.parent, []
    if is_general(folder, home):
        folder = names.free_path(folder, name, "")
        moves.append(Move(key, table, folder / table.name))
    outside = [path for path in linked if not path.is_relative_to(folder)]
    places = names.free_paths(folder, (path.stem for path in outside), sheets.SUFFIX)
    return moves + [Move(linked[old], old, new) for old, new in zip(outside, places, strict=False)]


def carry_out(move: Move, versions: Versions) -> Moved:
    """Copy the file, then delete the original, so that it works between drives. Or refuse.

    Nothing is overwritten: if the new name has been taken meanwhile, the file gets a free one.
    """
    old, new = move.old, move.new
    if os.path.lexists(new):
        new = names.free_path(new.parent, new.stem, new.suffix)
    data = copy = disk.read_bytes(old)
    if contents.is_table(old):  # Its links are relative.
        copy = contents.encode(contents.decode(data, old), new)
    versions.note_move(move.key, old, new)
    disk.write_new({new: copy})
    try:
        with contextlib.suppress(OSError):  # FAT sticks have no permissions.
            shutil.copymode(old, new)
        if disk.read_bytes(old) != data:
            raise Refusal(tr("it has just been changed elsewhere"))
        old.unlink()
    except (OSError, Refusal) as error:
        with contextlib.suppress(OSError):
            new.unlink()
        raise Refusal(disk.cause_of(error) if isinstance(error, OSError) else str(error)) from None
    return Moved(Move(move.key, old, new), digest(data), digest(copy))
