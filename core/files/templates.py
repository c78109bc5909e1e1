"""Templates, from which extras are made: the bundled ones and the user's own."""

import contextlib
from pathlib import Path

from msgspec.structs import replace

from woundbox import resources
from woundbox.core.errors import Refusal
from woundbox.core.files import disk, names
from woundbox.core.files.home import Home
from woundbox.core.files.sheets import SUFFIX, SheetFile, encode_sheet, read_sheet
from woundbox.core.records import fresh_id
from woundbox.core.refills import BY_NIGHT, refilled
from woundbox.core.registry import system_of
from woundbox.core.sheet import Sheet
from woundbox.core.text import name_order


def templates(home: Home) -> dict[Path, Sheet]:
    """Load all templates, the user's first. Unreadable files are skipped."""
    found = {}
    for folder in (home.templates, resources.FOLDER / "templates"):
        for path in sorted(folder.glob(f"*{SUFFIX}"), key=lambda path: name_order(path.stem)):
            with contextlib.suppress(Refusal):
                found[path] = read_sheet(path).sheet
    return found


def save_template(home: Home, sheet: Sheet) -> Path:
    """Save a copy of the character as a template: unhurt and rested, with no hazards and no log."""
    rested = refilled(system_of(sheet).unhurt(sheet), BY_NIGHT)
    fresh = replace(rested, id=fresh_id(), dead=False, hazards=(), log=(), steps=())
    fresh = replace(fresh, named_wounds=(), last_cast=None, refill_due=None)
    path = names.free_path(home.templates, sheet.called, SUFFIX)
    disk.write_new({path: encode_sheet(SheetFile(fresh))})
    return path
