"""Installing and removing a user's rule files, and the drafts that they are made in."""

import contextlib
import json
import re
from pathlib import Path

from woundbox.core.errors import Refusal
from woundbox.core.files import disk, games, names
from woundbox.core.files.home import Home
from woundbox.core.registry import SYSTEMS
from woundbox.core.rulefile.mistakes import Lines
from woundbox.core.rulefile.system import RuleFileSystem
from woundbox.core.text import folded, tr


def install(system: RuleFileSystem) -> Path:
    """Make this the installed version of its game. Any other is kept in the folder `earlier`."""
    installed = games.shelf().games.get(system.key)
    if installed and installed.is_shipped and installed.system.version > system.version:
        raise Refusal(
            tr(
                "Woundbox has version {n} of {game}. For rules of your own, change their key.",
                n=installed.system.version,
                game=installed.system.title,
            )
        )
    earlier = _own_files(system.key)
    path = names.free_path(Home.find().rules, f"{system.key}-{system.version}", games.SUFFIX)
    disk.write_new({path: system.book.text.encode()})
    for old in earlier:
        retire(old)
    return path


def uninstall(key: str) -> None:
    for path in _own_files(key):
        retire(path)


def retire(path: Path) -> None:
    names.move_to_earlier(path, Home.find().rules)


def _own_files(key: str) -> list[Path]:
    keys = games.shelf().keys
    return [path for path in keys if keys[path] == key and path.parent != games.SHIPPED]


def as_next_version(system: RuleFileSystem) -> RuleFileSystem:
    """With its version raised past the installed one, if it differs from that."""
    installed = games.shelf().games.get(system.key)
    if not installed or installed.system is system or installed.system.version < system.version:
        return system
    return SYSTEMS.from_text(_with_keys(system.book.text, version=installed.system.version + 1))


def starting_points() -> dict[str, RuleFileSystem]:
    """What a new game can be a copy of: a blank one, under no key, and all that are installed."""
    blank = games.read_text(games.SHIPPED.with_name("reference") / f"blank{games.SUFFIX}")
    return {"": SYSTEMS.from_text(blank)} | {k: g.system for k, g in games.shelf().games.items()}


def copy_called(system: RuleFileSystem, name: str) -> tuple[str, str]:
    """The key and the text of a new game that starts out as that one."""
    name = " ".join(name.split())[:60]
    if not name:
        raise Refusal(tr("Give your game a name."))
    stem = re.sub("[^a-z0-9]+", "-", folded(name)).strip("-")[:30] or "game"
    taken = {*games.all_systems(), *SYSTEMS.reserved_keys, *(path.stem for path in drafts())}
    keys = (stem, *(f"{stem}-{count}" for count in range(2, len(taken) + 3)))
    key = next(each for each in keys if each not in taken)
    return key, _with_keys(system.book.text, key=key, name=name, version=1)


def _with_keys(text: str, **values: str | int) -> str:
    """Set keys at the top of a file. A string in JSON is one in TOML too."""
    for key, value in values.items():
        rows, setting = text.split("\n"), f"{key} = {json.dumps(value, ensure_ascii=False)}"
        at = Lines(text).of((key,)) - 1
        is_there = re.match(rf"""\s*["']?{key}["']?\s*=""", rows[at]) is not None
        rows[at : at + is_there] = [setting]
        text = "\n".join(rows)
    return text


def drafts_folder() -> Path:
    return Home.find().rules / "drafts"


def drafts() -> dict[Path, str]:
    """The text of each that can be read."""
    found = {}
    for path in games.files_in(drafts_folder()):
        with contextlib.suppress(Refusal):
            found[path] = games.read_text(path)
    return found


def unfinished_drafts() -> list[Path]:
    return [path for path, text in drafts().items() if not _is_installed(text)]


def draft_for(text: str, stem: str) -> Path:
    """A draft with that text: one that has it already, or else a new file."""
    if found := next((path for path, own in drafts().items() if own == text), None):
        return found
    path = names.free_path(drafts_folder(), stem, games.SUFFIX)
    disk.write_new({path: text.encode()})
    return path


def drop_draft_if_installed(draft: Path, text: str) -> None:
    if _is_installed(text):
        with contextlib.suppress(OSError):
            draft.unlink()


def _is_installed(text: str) -> bool:
    return any(game.system.book.text == text for game in games.shelf().games.values())
