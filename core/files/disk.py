"""Low-level file access: reads with a size limit, and atomic writes."""

import contextlib
import errno
import os
import stat
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import BinaryIO

from woundbox.core.errors import Refusal
from woundbox.core.files.paths import real
from woundbox.core.text import tr

MOST_BYTES = 64 * 1024 * 1024
_SCRATCH = ".woundbox-*.tmp"
_LOCK_PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5)
"""Seconds between tries at replacing a file that another program has open."""


def check_size(size: int, most: int = MOST_BYTES) -> None:
    if size > most:
        raise Refusal(tr("it is larger than the limit of {n} MiB", n=most // 2**20))


def check_file(path: Path, most: int = MOST_BYTES) -> None:
    """Refuse anything but an ordinary file of at most that size."""
    with _causes():
        found = path.stat()
    if not stat.S_ISREG(found.st_mode):
        raise Refusal(tr("it is a folder or a device, not a file"))
    check_size(found.st_size, most)


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    check_file(path, most)
    with _causes():
        return path.read_bytes()


@contextlib.contextmanager
def _causes() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise Refusal(tr("there is no such file")) from None
    except OSError as error:
        raise Refusal(cause_of(error)) from None
    except ValueError:
        raise Refusal(tr("no file can have that name")) from None


def names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208 (a table's folder may hold thousands)
    except (OSError, ValueError):
        return []


def of_the_same_kind(path: Path) -> list[Path]:
    """The files in that path's folder that have its ending."""
    ending = path.suffix.lower()
    return [path.parent / name for name in names_in(path.parent) if name.lower().endswith(ending)]


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a temporary file and rename it over `path`, keeping permissions and symlinks."""
    target = real(path)
    mode = None
    with contextlib.suppress(FileNotFoundError):
        mode = stat.S_IMODE(target.stat().st_mode)
    if mode is not None and not mode & 0o222:  # A rename would ignore the read-only mode.
        raise PermissionError(errno.EACCES, tr("The file is read-only"))
    scratch = target.with_name(_SCRATCH.replace("*", os.urandom(6).hex()))
    try:
        with scratch.open("xb") as file:
            if mode is not None:
                with contextlib.suppress(OSError):  # FAT sticks and gvfs have no permissions.
                    scratch.chmod(mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(scratch, target)
    except BaseException:
        with contextlib.suppress(OSError):
            scratch.unlink()
        raise
    sync_folder(target.parent)


def _replace(scratch: Path, target: Path) -> None:
    """Windows refuses while a virus scanner, an indexer or a sync client has either file open."""
    for seconds in _LOCK_PAUSES:
        with contextlib.suppress(PermissionError):
            scratch.replace(target)
            return
        threading.Event().wait(seconds)
    scratch.replace(target)


def sync_folder(folder: Path) -> None:
    """Flush a folder so a rename survives a crash. Windows and some network drives can't."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def sweep(folder: Path, before: float) -> None:
    """Delete the temporary files that interrupted saves left in the folder before that time."""
    with contextlib.suppress(OSError):
        for scratch in folder.glob(_SCRATCH):
            if scratch.stat().st_mtime < before:
                scratch.unlink()


def write_new(files: Mapping[Path, bytes]) -> None:
    """Create all the files or none of them, and never overwrite an existing file."""
    made = []
    try:
        for path, data in files.items():
            with writing(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(exist_ok=False)
                made.append(path)
                write_whole(path, data)
    except BaseException:
        for path in made:
            path.unlink(missing_ok=True)
        raise


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn an `OSError` into a `Refusal` that names the file."""
    try:
        yield
    except OSError as error:
        raise Refusal(
            tr("{file} cannot be saved: {cause}.", file=path.name, cause=cause_of(error))
        ) from None


@contextlib.contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn an `OSError` into a `Refusal` that names the file."""
    try:
        yield
    except OSError as error:
        raise Refusal(
            tr("{file} cannot be read: {cause}.", file=path.name, cause=cause_of(error))
        ) from None


def cause_of(error: OSError) -> str:
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]
