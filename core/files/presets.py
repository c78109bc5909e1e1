"""Weapons, armour and example characters that ship with the program."""

from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from woundbox import resources
from woundbox.core.files import disk, tables
from woundbox.core.files.games import system_named
from woundbox.core.files.sheets import SUFFIX, read_sheet
from woundbox.core.records import fresh_id
from woundbox.core.sheet import Sheet
from woundbox.core.text import translated

Preset = dict[str, Any]
WORDED = ("name", "note", "catch")
"""The preset fields to translate. The rules compare the others, such as an attack's type."""


@cache
def presets(rules: str) -> dict[str, list[Preset]]:
    """Return the ready-made items, keyed by the sheet's list that they go in."""
    return {name: list(map(_translated, items)) for name, items in _in_english(rules).items()}


def preset_called(rules: str, of: str, name: str) -> Preset:
    """Find a preset by its English or translated name. Return {} if there is none."""
    for english, own in zip(
        _in_english(rules).get(of, ()), presets(rules).get(of, ()), strict=True
    ):
        if name.casefold() in (english["name"].casefold(), own["name"].casefold()):
            return own
    return {}


@cache
def _in_english(rules: str) -> dict[str, list[Preset]]:
    return resources.shared_and_own("presets", rules)


def _translated(preset: Preset) -> Preset:
    return preset | {key: translated(preset[key]) for key in WORDED if key in preset}


def blank_sheet(rules: str) -> Sheet:
    sheet: Sheet = system_named(rules).sheet_type(id=fresh_id())
    return sheet


def has_example(rules: str) -> bool:
    return _example_path(rules).exists()


def example_sheet(rules: str) -> Sheet:
    """Return the rule system's example character, or a blank sheet if it has none."""
    if not has_example(rules):
        own: Sheet | None = system_named(rules).example(fresh_id())
        return own or blank_sheet(rules)
    return replace(read_sheet(_example_path(rules)).sheet, id=fresh_id())


def copy_example_table(folder: Path) -> Path:
    """Copy the example campaign into a new folder. Returns the table's file."""
    sources = (resources.FOLDER / "examples" / "table").iterdir()
    disk.write_new({folder / source.name: source.read_bytes() for source in sources})
    return next(folder.glob(f"*{tables.SUFFIX}"))


def _example_path(rules: str) -> Path:
    return resources.FOLDER / "examples" / f"{rules}{SUFFIX}"
