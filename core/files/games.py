"""The installed rule files: those that ship with Woundbox, and the user's own.

Nothing is read, and the reader is not imported, until one of them is asked for.
"""

import contextlib
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from woundbox import resources
from woundbox.core.decoding import guessed_text
from woundbox.core.errors import Refusal
from woundbox.core.files import disk
from woundbox.core.files.home import Home
from woundbox.core.registry import SYSTEMS
from woundbox.core.system import RuleSystem
from woundbox.core.text import name_order, shortened, tr

if TYPE_CHECKING:
    from woundbox.core.rulefile.system import RuleFileSystem

SUFFIX = ".wbrules"
SHIPPED = resources.FOLDER / "games"
_MOST_BYTES = 2**20


class Game(NamedTuple):
    """An installed rule file."""

    system: "RuleFileSystem"
    path: Path

    @property
    def is_shipped(self) -> bool:
        return self.path.parent == SHIPPED


class Shelf(NamedTuple):
    """What the folders of rule files hold."""

    games: dict[str, Game]
    """By their keys, in order of name."""
    keys: dict[Path, str]
    """The key in each usable file, whether or not a later version hides it."""
    faults: dict[Path, str]
    """Why each other file cannot be used."""


def is_rule_file(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def read_text(path: Path) -> str:
    """Raises `Refusal`, with a cause that is no whole sentence."""
    from woundbox.core.rulefile.reading import tidied_text

    if (found := guessed_text(disk.read_bytes(path, _MOST_BYTES))) is None:
        raise Refusal(tr("it is not text"))
    return tidied_text(found[0])


def files_in(folder: Path) -> list[Path]:
    names = sorted(name for name in disk.names_in(folder) if not name.startswith("."))
    return list(filter(is_rule_file, map(folder.joinpath, names)))


def shelf() -> Shelf:
    """Of two files with one key the later version counts, and the user's own if they tie."""
    stamps = []
    for path in (*files_in(SHIPPED), *files_in(Home.find().rules)):
        with contextlib.suppress(OSError):
            found = path.stat()
            stamps.append((path, found.st_mtime_ns, found.st_size, found.st_ino))
    return _read_shelf(tuple(stamps))


@lru_cache(maxsize=1)
def _read_shelf(stamps: tuple[tuple[Path, int, int, int], ...]) -> Shelf:
    games: dict[str, Game] = {}
    keys: dict[Path, str] = {}
    faults: dict[Path, str] = {}
    for path, *_ in stamps:
        try:
            system = SYSTEMS.from_text(read_text(path))
        except Refusal as refusal:
            faults[path] = str(refusal)
            continue
        keys[path] = system.key
        if system.key not in games or games[system.key].system.version <= system.version:
            games[system.key] = Game(system, path)
    ordered = sorted(games.items(), key=lambda each: name_order(each[1].system.title))
    return Shelf(dict(ordered), keys, faults)


def all_systems() -> dict[str, RuleSystem[Any]]:
    """The built-in rule systems, and then the installed games."""
    return {**SYSTEMS, **{key: game.system for key, game in shelf().games.items()}}


def system_named(key: str) -> RuleSystem[Any]:
    if found := SYSTEMS.get(key) or all_systems().get(key):
        return found
    raise Refusal(tr("No rules called “{name}” are installed.", name=shortened(key)))
