"""Templates, from which extras are made: the bundled ones and the user's own."""

import contextlib
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from woundbox import resources
from woundbox.core.actions.foes import as_template, kind_of
from woundbox.core.errors import Refusal
from woundbox.core.files import disk, names
from woundbox.core.files.home import Home
from woundbox.core.files.sheets import SUFFIX, SheetFile, encode_sheet, read_sheet
from woundbox.core.records import fresh_id
from woundbox.core.registry import system_of
from woundbox.core.sheet import Sheet
from woundbox.core.text import name_order


def templates(home: Home) -> dict[Path, Sheet]:
    """Load all templates, the user's first. Unreadable files are skipped."""
    return _read_folder(home.templates) | _built_in()


def save_template(home: Home, sheet: Sheet, replacing: Path | None = None) -> Path:
    """Save an unhurt copy of the character as a template.

    It replaces the one of the same name and rules, and the one at `replacing`.
    """
    fresh = replace(as_template(system_of(sheet), sheet), id=fresh_id())
    own = _read_folder(home.templates)
    for path, older in own.items():
        if path == replacing or kind_of(older) == kind_of(sheet):
            retire_template(path)
    path = names.free_path(home.templates, sheet.called, SUFFIX)
    disk.write_new({path: encode_sheet(SheetFile(fresh))})
    return path


def retire_template(path: Path) -> None:
    """Move a template to a folder beside it, where it is kept but not offered."""
    names.move_to_earlier(path, path.parent)


@cache
def _built_in() -> dict[Path, Sheet]:
    return _read_folder(resources.FOLDER / "templates")


def _read_folder(folder: Path) -> dict[Path, Sheet]:
    found = {}
    for path in sorted(folder.glob(f"*{SUFFIX}"), key=lambda path: name_order(path.stem)):
        with contextlib.suppress(Refusal):
            found[path] = read_sheet(path).sheet
    return found
