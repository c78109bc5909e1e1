"""When a supply or a stat is renamed, whatever refers to it follows."""

from typing import TypeVar

from woundbox.core.pack import supply_called, supply_name
from woundbox.core.records import Path, value_at, with_value
from woundbox.core.sheet import Sheet, shared_part

S = TypeVar("S", bound=Sheet)


def following_rename(before: Sheet, after: S, path: Path) -> S:
    """The sheet after an edit at that path, with its references brought up to date."""
    if len(path) < 2 or path[-1] != "name":
        return after
    if path[0] in ("inventory", "tracks"):
        return _supply_renamed(before, after, path[:-1])
    old, new = (sheet.stat_keys().get(str(path[-2])) for sheet in (before, after))
    return _stat_renamed(after, old, new) if old and new else after


def _supply_renamed(before: Sheet, after: S, path: Path) -> S:
    old, new = (value_at(sheet, path) for sheet in (before, after))
    for weapon in getattr(before, "weapons", ()):
        if (name := getattr(weapon, "ammunition", "")) and supply_called(before, name) == old:
            after = with_value(after, ("weapons", weapon.id, "ammunition"), supply_name(new))
    return after


def _stat_renamed(sheet: S, old: str, new: str) -> S:
    shared = shared_part(sheet)
    paths: list[Path] = [("slots_stat",)] if shared.slots_stat == old else []
    for name in ("hazards", "templates", "abilities"):
        paths += [(name, each.id, "stat") for each in getattr(shared, name) if each.stat == old]
    for path in paths:
        sheet = with_value(sheet, path, new)
    return sheet
