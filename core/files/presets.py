"""Weapons, armour and example characters that ship with the program."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from woundbox import resources
from woundbox.core.files import disk, tables
from woundbox.core.files.sheets import SUFFIX, read_sheet
from woundbox.core.game import fresh_id
from woundbox.core.registry import SYSTEMS
from woundbox.core.sheet import Sheet

Preset = dict[str, Any]


@cache
def presets(rules: str) -> dict[str, list[Preset]]:
    """Ready-made items, by the name of the list that they go in."""
    found: dict[str, list[Preset]] = {}
    for name in ("shared", rules):
        path = resources.FOLDER / "presets" / f"{name}.json"
        if path.exists():
            found |= msgspec.json.decode(path.read_bytes())
    return found


def blank_sheet(rules: str) -> Sheet:
    sheet: Sheet = SYSTEMS[rules].sheet_type(id=fresh_id())
    return sheet


def has_example(rules: str) -> bool:
    return _example_path(rules).exists()


def example_sheet(rules: str) -> Sheet:
    return replace(read_sheet(_example_path(rules)).sheet, id=fresh_id())


def copy_example_table(folder: Path) -> Path:
    """Copy the example campaign into a new folder. Returns the table's file."""
    sources = (resources.FOLDER / "examples" / "table").iterdir()
    disk.write_new({folder / source.name: source.read_bytes() for source in sources})
    return next(folder.glob(f"*{tables.SUFFIX}"))


def _example_path(rules: str) -> Path:
    return resources.FOLDER / "examples" / f"{rules}{SUFFIX}"
