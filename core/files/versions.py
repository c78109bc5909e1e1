"""Earlier versions of each file. Older ones are thinned out, and their total size is limited."""

import contextlib
import os
import re
import zlib
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from woundbox.core.clock import DAY, HOUR, MINUTE
from woundbox.core.errors import Refusal
from woundbox.core.files import contents, disk
from woundbox.core.files.contents import Contents
from woundbox.core.files.recovery import digest
from woundbox.core.text import tr

MOST_BYTES = 200 * 1024 * 1024
SPACING = ((HOUR, MINUTE), (DAY, 15 * MINUTE), (30 * DAY, DAY))
"""(age, span) pairs: under that age, one version is kept per span. Older: one per 30 days."""
_GZIP = 31
_WHERE, _MOVED_TO = "where", "moved"
_MOST_MOVES_FOLLOWED = 10
_NAME = re.compile(r"([0-9]{1,15})(-kept)?\.gz")
_WRITES_BETWEEN_COUNTS = 100


class Version(Struct, frozen=True):
    """One earlier version of a file, stored compressed at `path`."""

    path: Path
    time: float
    kept: bool
    """True if it was set aside, as in a merge conflict. It then escapes thinning for 30 days."""


class Versions:
    """The store of earlier versions.

    They are filed by document id and path, so they follow a moved file but not a copied one.
    """

    def __init__(self, folder: Path, most_bytes: int = MOST_BYTES) -> None:
        self._folder, self._most_bytes = folder, most_bytes
        self._writes = 0

    def keep(self, key: str, path: Path, data: bytes, time: float, *, kept: bool = False) -> bool:
        """Store a version, and say whether that worked. A disk error must not block the save."""
        folder, packed = self._folder_of(key, path), zlib.compress(data, 1, _GZIP)
        try:
            found = _listed(folder)
            if not found:
                folder.mkdir(parents=True, exist_ok=True)
                _write(folder / _WHERE, os.fsencode(path))
            elif not kept and found[0].path.read_bytes() == packed:
                return True
            stamp = max(round(time * 1000), round(found[0].time * 1000) + 1 if found else 0)
            _write(folder / f"{stamp}{'-kept' if kept else ''}.gz", packed)
        except OSError:
            return False
        with contextlib.suppress(OSError):
            for version in surplus(_listed(folder), time):
                version.path.unlink()
            if self._writes % _WRITES_BETWEEN_COUNTS == 0 or len(packed) > self._most_bytes / 1000:
                self._bound()
            self._writes += 1
        return True

    def newest(self, key: str, path: Path) -> Version | None:
        """The last version that was kept under this very path."""
        return next(iter(_listed(self._folder_of(key, path))), None)

    def set_aside_newest(self, key: str, path: Path) -> bool:
        """Protect the newest version from thinning, before one not based on it takes over."""
        with contextlib.suppress(OSError):
            if version := self.newest(key, path):
                version.path.rename(version.path.with_name(f"{round(version.time * 1000)}-kept.gz"))
                return True
        return False

    def refile(self, key: str, path: Path, new_key: str, new_path: Path) -> None:
        """Have a file's versions follow it to a new id or path."""
        folder = self._folder_of(new_key, new_path)
        with contextlib.suppress(OSError):
            for version in _listed(self._folder_of(key, path)):
                if not folder.exists():
                    folder.mkdir(parents=True)
                    _write(folder / _WHERE, os.fsencode(new_path))
                version.path.rename(folder / version.path.name)

    def note_move(self, key: str, old: Path, new: Path) -> None:
        """Call this before moving a file, so that any table that links `old` can still find it."""
        folder = self._folder_of(key, old)
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            _write(folder / _WHERE, os.fsencode(old))
            disk.write_whole(folder / _MOVED_TO, os.fsencode(new))

    def moved_to(self, key: str, path: Path) -> Path | None:
        """Where the file is now, if Woundbox has moved it from that path."""
        with contextlib.suppress(OSError):
            for _ in range(_MOST_MOVES_FOLLOWED):
                path = Path(os.fsdecode((self._folder_of(key, path) / _MOVED_TO).read_bytes()))
                if contents.id_in(path) == key:
                    return path
        return None

    def of(self, key: str, path: Path) -> list[Version]:
        """List a file's versions, newest first, including those from before it was moved."""
        own = self._folder_of(key, path)
        found = _listed(own)
        for folder in own.parent.glob("*"):
            with contextlib.suppress(OSError):
                if folder != own and _has_left(key, _place_of(folder)):
                    found += _listed(folder)
        return sorted(found, key=lambda version: -version.time)

    def places_left(self, key: str) -> list[Path]:
        """The paths that a document was open from and is no longer at, the latest first."""
        return [place for place in self.places(key) if _has_left(key, place)]

    def places(self, key: str) -> list[Path]:
        """Every path that a document has been open from, the latest first."""
        found = []
        for folder in (self._folder / _tag(key.encode())).glob("*"):
            with contextlib.suppress(OSError):
                if versions := _listed(folder):
                    found.append((versions[0].time, _place_of(folder)))
        return [place for _, place in sorted(found, reverse=True)]

    def read(self, version: Version, path: Path) -> Contents:
        """Decode a stored version of the file at `path`."""
        try:
            data = zlib.decompressobj(_GZIP).decompress(
                disk.read_bytes(version.path), disk.MOST_BYTES
            )
        except zlib.error:
            raise Refusal(tr("it is damaged")) from None
        return contents.decode(data, path)

    def last_good(self, path: Path) -> tuple[Version, Contents] | None:
        """Find the newest readable version by path alone, since a damaged file gives no id."""
        folders = self._folder.glob(f"*/{_tag(os.fsencode(path))}")
        for version in sorted(
            (v for each in folders for v in _listed(each)), key=lambda v: -v.time
        ):
            with contextlib.suppress(Refusal):
                return version, self.read(version, path)
        return None

    def _folder_of(self, key: str, path: Path) -> Path:
        return self._folder / _tag(key.encode()) / _tag(os.fsencode(path))

    def _bound(self) -> None:
        """Delete versions to fit the size limit: the oldest first, and each file's newest last."""
        folders = [_listed(each) for each in self._folder.glob("*/*")]
        ranked = sorted((n == 0, v.time, v.path) for found in folders for n, v in enumerate(found))
        sizes = {path: path.stat().st_size for _, _, path in ranked}
        total = sum(sizes.values())
        for _, _, path in ranked:
            if total <= self._most_bytes:
                break
            path.unlink()
            total -= sizes[path]


def surplus(newest_first: Sequence[Version], now: float) -> list[Version]:
    taken, unwanted = set(), []
    for version in newest_first:
        age = now - version.time
        if version.kept and age < 30 * DAY:
            continue
        span = next((span for limit, span in SPACING if age < limit), 30 * DAY)
        if (slot := (span, version.time // span)) in taken:
            unwanted.append(version)
        taken.add(slot)
    return unwanted


def _place_of(folder: Path) -> Path:
    return Path(os.fsdecode((folder / _WHERE).read_bytes()))


def _has_left(key: str, path: Path) -> bool:
    """Whether the file at that path has gone, or holds someone else."""
    try:
        return not path.exists() or contents.id_in(path) not in (key, None)
    except (OSError, ValueError):
        return False


def _write(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError:
        path.unlink(missing_ok=True)  # Half a version must not be listed as one.
        raise


def _tag(name: bytes) -> str:
    return digest(name).replace(":", "-")


def _listed(folder: Path) -> list[Version]:
    try:
        matches = [(path, _NAME.fullmatch(path.name)) for path in folder.iterdir()]
    except (OSError, ValueError):
        return []
    found = [
        Version(path, int(match[1]) / 1000, bool(match[2])) for path, match in matches if match
    ]
    return sorted(found, key=lambda version: -version.time)
