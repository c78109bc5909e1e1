"""The list of the actions that every rule system shares."""

from collections.abc import Iterator

from woundbox.core.actions import (
    abilities,
    attempts,
    blast,
    creation,
    downtime,
    edits,
    encounters,
    extras,
    foes,
    group_hazards,
    hazards,
    journal_entries,
    pack,
    portraits,
    rest,
    restoring,
    revealing,
    roll_tables,
    rolls,
    seating,
    second_thoughts,
    story,
    time,
    turns,
)
from woundbox.core.play import Action

_MODULES = (
    *(abilities, attempts, blast, creation, downtime, edits, encounters, extras, foes),
    *(group_hazards, hazards, journal_entries, pack, portraits, rest, restoring, revealing),
    *(roll_tables, rolls, seating, second_thoughts, story, time, turns),
)


def shared_actions() -> Iterator[type[Action]]:
    for module in _MODULES:
        for found in vars(module).values():
            is_action = isinstance(found, type) and issubclass(found, Action)
            if is_action and found.__module__ == module.__name__ and found.run is not Action.run:
                yield found
