"""Copying members of a table, and clearing away the dead."""

from collections.abc import Mapping

from msgspec.structs import replace

from woundbox.core.actions.foes import as_template
from woundbox.core.actions.seating import (
    TableAction,
    check_room,
    numbered_names,
    seat_extras,
    unseat,
)
from woundbox.core.errors import Refusal
from woundbox.core.play import Play
from woundbox.core.sheet import Sheet
from woundbox.core.table import Table
from woundbox.core.text import tr, without_number


class Duplicate(TableAction, frozen=True):
    """Add an unhurt extra like each of these members, numbered on, with their side and secrecy."""

    who: tuple[str, ...]

    def run(self, play: Play) -> str:
        chosen = set(self.who)
        seats = {member.id: member for member in play.the_table().members if member.id in chosen}
        if not seats:
            raise Refusal(tr("Select a character first."))
        check_room(play, len(seats))
        by_stem: dict[str, list[Sheet]] = {}
        for sheet in map(play.sheet, seats):
            by_stem.setdefault(without_number(sheet.called), []).append(sheet)
        new_seats = []
        for stem, alike in by_stem.items():
            # The original of a name with no number counts as the first.
            start = f"{stem} 2" if alike[-1].called == stem else alike[-1].called
            for sheet, name in zip(alike, numbered_names(play, start, len(alike)), strict=True):
                copy = play.put(replace(_fresh(play, sheet), name=name))
                seat = replace(seats[sheet.id], id=copy.id, path=None, away=False)
                new_seats.append(replace(seat, initiative=None, last_round=0))
        return seat_extras(play, new_seats)


class RemoveDead(TableAction, frozen=True):
    """Remove the dead from the table, except the party's."""

    def run(self, play: Play) -> str:
        if not (dead := removable_dead(play.the_table(), play.world.sheets)):
            raise Refusal(tr("Nobody outside the party is dead."))
        unseat(play, dead)
        return tr("Remove the dead")

    @property
    def passes_time(self) -> bool:
        """Removing the last to act in a round begins the next."""
        return True


def removable_dead(table: Table, sheets: Mapping[str, Sheet]) -> set[str]:
    outsiders = (sheets.get(member.id) for member in table.members if member.side != "party")
    return {sheet.id for sheet in outsiders if sheet and sheet.dead}


def _fresh(play: Play, sheet: Sheet) -> Sheet:
    unhurt = as_template(play.system(sheet), sheet)
    return replace(unhurt, id=play.new_id(), clock=play.the_table().clock, own_dice=False)
