"""A campaign's bestiary and encounters, read as sheets."""

from woundbox.core.records import by_id
from woundbox.core.registry import SYSTEMS
from woundbox.core.sheet import Sheet
from woundbox.core.system import sheet_from
from woundbox.core.table import Encounter, Foe, Group, Table, Wave


def sheet_of(foe: Foe) -> Sheet:
    return sheet_from(foe.sheet | {"id": foe.id}, SYSTEMS)


def groups_in(table: Table, wave: Wave) -> list[tuple[Group, Sheet]]:
    """A merge can leave a group whose foe the other copy deleted. It is passed over."""
    known = {foe.id for foe in table.bestiary}
    return [
        (group, sheet_of(by_id(table.bestiary, group.id)))
        for group in wave.groups
        if group.id in known
    ]


def all_groups(table: Table, encounter: Encounter) -> list[tuple[Group, Sheet]]:
    return [each for wave in encounter.waves for each in groups_in(table, wave)]
