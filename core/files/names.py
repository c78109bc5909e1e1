"""Making safe, unused file names from characters' names."""

import os
import re
from collections.abc import Callable, Container, Iterable, Iterator
from itertools import count
from pathlib import Path

from woundbox.core.files import disk
from woundbox.core.text import tr

_UNSAFE = r'[\x00-\x1f\x7f<>:"/\\|?*\u202a-\u202e\u2066-\u2069]+'
_RESERVED = r"(?i)(con|prn|aux|nul|(com|lpt)[0-9¹²³]|conin\$|conout\$) *(\.|$)"
_MOST_BYTES = 120
_CONFLICT_MARK = r" \(.*[0-9]{4}-[0-9]{2}-[0-9]{2}.*\)| \(.*conflict.*\)|\.sync-conflict-.*"
"""What Dropbox and Nextcloud (a date, amid words in the user's language) and Syncthing add."""


def safe_stem(name: str) -> str:
    """Turn a name into a file stem that is valid on Linux, macOS and Windows."""
    stem = " ".join(re.sub(_UNSAFE, " ", name).split())
    stem = stem.encode(errors="ignore")[:_MOST_BYTES].decode(errors="ignore").strip(". ")
    stem = stem.lstrip("-. ") or re.sub(_UNSAFE, " ", tr("Unnamed"))
    return f"_{stem}" if is_reserved(stem) else stem


def is_reserved(name: str) -> bool:
    """Whether Windows takes it for a device, such as NUL."""
    return bool(re.match(_RESERVED, name))


def is_made_from(path: Path, name: str) -> bool:
    """Whether `free_path` could have given that path for that name."""
    return bool(re.fullmatch(f"{re.escape(safe_stem(name))}(?: [0-9]+)?", path.stem))


def is_marked_as_conflict(copy: Path, original: Path) -> bool:
    return bool(re.fullmatch(f"{re.escape(original.stem)}(?:{_CONFLICT_MARK})", copy.stem))


def recovered(path: Path) -> str:
    return _marked_once(path.stem, lambda name: tr("{name} (recovered)", name=name))


def earlier(path: Path) -> str:
    return _marked_once(path.stem, lambda name: tr("{name} (earlier)", name=name))


def _marked_once(stem: str, mark: Callable[[str], str]) -> str:
    """A copy of such a copy is told from it by a number, and not by a second mark."""
    before, _, after = map(re.escape, mark("/").partition("/"))
    found = re.fullmatch(f"{before}(.+){after}(?: [0-9]+)?", stem)
    return _marked_once(found[1], mark) if found and (before or after) else mark(stem)


def free_path(folder: Path, name: str, suffix: str, taken: Container[Path] = ()) -> Path:
    return next(path for path in _candidates(folder, safe_stem(name), suffix) if path not in taken)


def free_paths(folder: Path, names: Iterable[str], suffix: str) -> Iterator[Path]:
    """Yield an unused path for each name. They all differ, even on a disk that ignores case."""
    series: dict[str, Iterator[Path]] = {}
    given = set()
    for stem in map(safe_stem, names):
        paths = series.setdefault(stem, _candidates(folder, stem, suffix))
        path = next(path for path in paths if path.name.casefold() not in given)
        given.add(path.name.casefold())
        yield path


def _candidates(folder: Path, stem: str, suffix: str) -> Iterator[Path]:
    paths = (folder / (f"{stem} {n}{suffix}" if n > 1 else stem + suffix) for n in count(1))
    return (path for path in paths if not os.path.lexists(path))


def move_to_earlier(path: Path, folder: Path) -> None:
    """Move a file into that folder's "earlier", under a name that is free there."""
    with disk.writing(path):
        (earlier := folder / "earlier").mkdir(exist_ok=True)
        path.rename(free_path(earlier, path.stem, path.suffix))
