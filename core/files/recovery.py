"""Saving several files as one transaction, and keeping copies of what could not be saved.

Before a save of several files, and after any failed save, the new contents are copied to a batch
folder. A list of their destinations is written last, and marks the batch as complete. The folder is
removed once every file is saved. The next start finishes any batch that remains.
"""

import contextlib
import os
import shutil
import zlib
from collections.abc import Callable, Iterable, Sequence
from collections.abc import Set as AbstractSet
from pathlib import Path

import msgspec
from msgspec import Struct

from woundbox.core.errors import Refusal
from woundbox.core.files import contents, disk, names

_LIST = "belongs.json"


class Pending(Struct, frozen=True):
    """One file that is waiting to be written."""

    path: Path
    data: bytes
    replaces: str
    """The digest of the contents that this save expects to replace; empty for no file."""


class _Line(Struct):
    """One file of a transaction: its copy, its target, and the digest that it replaces."""

    copy: str
    path: bytes
    replaces: str

    @property
    def target(self) -> Path:
        return Path(os.fsdecode(self.path))


class Failed(Struct, frozen=True):
    """A failed save: its cause, and its recovery copy."""

    cause: str
    copy: Path | None
    """Where the recovery copy is, if one could be made."""


def digest(data: bytes | None) -> str:
    return "" if data is None else f"{len(data)}:{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


def on_disk(path: Path) -> bytes | None:
    """Return the file's bytes, or None if there is no such file."""
    return disk.read_bytes(path) if os.path.exists(path) else None  # noqa: PTH110 (it never raises)


class Journal:
    """The writer of saves, which keeps recovery copies until the files are safely written."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.current: Path | None = None

    def save(
        self,
        ready: Sequence[Pending],
        blocked: Sequence[tuple[Pending, str]] = (),
        pause: Callable[[], object] = tuple,
    ) -> dict[Path, Failed]:
        """Write the `ready` files, and return the failures by path.

        The `blocked` files, each given with its cause, only get a recovery copy. `pause` is called
        between files.
        """
        everything = [*ready, *(pending for pending, _ in blocked)]
        causes = {pending.path: cause for pending, cause in blocked}
        copies = self._keep(everything) if len(everything) > 1 else {}
        for pending in ready:
            pause()
            try:
                disk.write_whole(pending.path, pending.data)
            except OSError as error:
                causes[pending.path] = disk.cause_of(error)
        pause()
        # If the disk has no room for a second batch, the first one stays.
        copies = self._keep([each for each in everything if each.path in causes]) or copies
        return {path: Failed(cause, copies.get(path)) for path, cause in causes.items()}

    def leave(self) -> None:
        """Leave the current recovery copies for the next start; later saves won't delete them."""
        self.current = None

    def _keep(self, files: Sequence[Pending]) -> dict[Path, Path]:
        previous, copies = self.current, dict[Path, Path]()
        if files:
            try:
                batch = self._new_batch()
                copies = _write_batch(batch, files)
            except OSError:
                return {}
        self.current = batch if files else None
        if previous:
            _remove(previous)
        return copies

    def _new_batch(self) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        last = max((int(each.name) for each in _batches(self._folder)), default=0)
        batch = self._folder / f"{last + 1:09}"
        batch.mkdir()
        return batch


def finish_earlier_saves(
    folder: Path, sheets_folder: Path, in_use: Path | None = None
) -> list[tuple[Path, Path]]:
    """Write leftover recovery copies to their files.

    A copy that cannot go back becomes a new file in `sheets_folder`. Return (original path, new
    path) for each of those.
    """
    batches = [batch for batch in _batches(folder) if batch != in_use]
    elsewhere: dict[Path, Path] = {}
    latest = _latest_copies(batches)
    unsafe: set[Path] = set()
    for path in sorted(latest, key=contents.is_table):  # Tables last, to link their sheets' copies.
        copy, replaces = latest[path]
        try:
            data = disk.read_bytes(copy)
            if not _put_back(path, data, replaces):
                found = contents.decode(data, path).relinked(lambda old: elsewhere.get(old, old))
                elsewhere[path] = contents.write_copy(found, sheets_folder, names.recovered(path))
        except Refusal:
            unsafe.add(path)
    for batch in batches:
        _keep_only(batch, unsafe)
    return list(elsewhere.items())


def _keep_only(batch: Path, paths: AbstractSet[Path]) -> None:
    """Forget the other files' copies, or each start would recover them once more."""
    if lines := [line for line in _lines_of(batch) if line.target in paths]:
        with contextlib.suppress(OSError):
            disk.write_whole(batch / _LIST, msgspec.json.encode(lines))
    else:
        _remove(batch)


def _lines_of(batch: Path) -> list[_Line]:
    try:
        return msgspec.json.decode((batch / _LIST).read_bytes(), type=list[_Line])
    except (OSError, ValueError, msgspec.MsgspecError):
        return []


def waiting(folder: Path, in_use: Path | None = None) -> dict[Path, Path]:
    """The recovery copies that differ from their files, by file."""
    found = {}
    for path, (copy, _) in _latest_copies(b for b in _batches(folder) if b != in_use).items():
        with contextlib.suppress(Refusal):
            if disk.read_bytes(copy) != on_disk(path):
                found[path] = copy
    return found


def _latest_copies(batches: Iterable[Path]) -> dict[Path, tuple[Path, set[str]]]:
    """For each file, its newest copy and the digests that the copy may replace."""
    latest: dict[Path, tuple[Path, set[str]]] = {}
    for batch in batches:
        for line in _lines_of(batch):
            older = latest[line.target][1] if line.target in latest else set()
            latest[line.target] = (batch / line.copy, older | {line.replaces})
    return latest


def _put_back(path: Path, data: bytes, replaces: set[str]) -> bool:
    try:
        found = on_disk(path)
        # A file that has gone was renamed or deleted on purpose, so it is not made again.
        if found != data and digest(found) in replaces:
            disk.write_whole(path, data)
            return True
    except (OSError, Refusal):
        return False
    return found == data


def _write_batch(batch: Path, files: Sequence[Pending]) -> dict[Path, Path]:
    try:
        copies = {}
        for pending in files:
            copies[pending.path] = names.free_path(batch, pending.path.stem, pending.path.suffix)
            disk.write_whole(copies[pending.path], pending.data)
        lines = [
            _Line(copies[each.path].name, os.fsencode(each.path), each.replaces) for each in files
        ]
        disk.write_whole(batch / _LIST, msgspec.json.encode(lines))
    except OSError:
        _remove(batch)
        raise
    disk.sync_folder(batch.parent)
    return copies


def _batches(folder: Path) -> list[Path]:
    try:
        return sorted(
            each for each in folder.iterdir() if each.name.isascii() and each.name.isdigit()
        )
    except OSError:
        return []


def _remove(batch: Path) -> None:
    # Delete the list first, so that a half-removed batch is ignored.
    with contextlib.suppress(OSError):
        (batch / _LIST).unlink(missing_ok=True)
    shutil.rmtree(batch, ignore_errors=True)
