"""Who takes part in a fight that is forecast."""

from collections.abc import Hashable, Mapping
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.bestiary import groups_in
from woundbox.core.errors import Refusal
from woundbox.core.fighter import Fighter
from woundbox.core.registry import system_of
from woundbox.core.sheet import Sheet
from woundbox.core.table import Encounter, Member, Side, Table
from woundbox.core.text import listed, name_order, tr

MOST_FIGHTERS = 200
_UNUSED_FIELDS = (
    *("id", "name", "player", "concept", "notes", "journal", "portrait", "portrait_frame"),
    *("clock", "scene", "refill_due", "log", "steps", "own_dice", "xp", "coins", "skills"),
    *("magic_dice", "magic_spent", "spells", "last_cast", "named_wounds", "scars", "named_rolls"),
    "roll_tables",
)


class Entrant(Struct, frozen=True):
    """Someone in the fight. Their sheet is without what makes no difference to one."""

    name: str
    in_party: bool
    sheet: Sheet


class Lineup(Struct, frozen=True):
    """Both sides of a fight, in the order that settles ties in the turn order."""

    entrants: tuple[Entrant, ...]
    by_side: bool = False
    in_waves: bool = False

    @property
    def key(self) -> Hashable:
        """Lineups with equal keys have the same forecast."""
        return self.by_side, tuple((each.in_party, each.sheet) for each in self.entrants)

    @property
    def party(self) -> list[Entrant]:
        return [each for each in self.entrants if each.in_party]

    @property
    def fighter_type(self) -> Any:
        return _fighter_type(self.entrants[0].sheet)


def seats_taking_part(table: Table, encounter: Encounter | None) -> list[Member]:
    """An encounter that is in play goes on with the foes who are seated, as they now are."""
    sides = ("party",) if encounter and not encounter.is_in_play else ("party", "foes")
    return [seat for seat in table.members if seat.side in sides and not seat.away]


def lineup_at(
    table: Table, sheets: Mapping[str, Sheet], encounter: Encounter | None = None
) -> Lineup:
    """The party against an encounter, or with none, against the foes seated. Raises `Refusal`."""
    groups: list[tuple[Sheet, Side, int]] = [
        (sheets[seat.id], seat.side, 1)
        for seat in seats_taking_part(table, encounter)
        if seat.id in sheets
    ]
    # So that the order of the rows, which each fight changes, does not change the sample.
    groups.sort(key=lambda each: (each[1] != "party", name_order(each[0].called)))
    waves = [wave for wave in encounter.waves if wave.groups and not wave.sent] if encounter else []
    groups += [
        (sheet, group.side, group.count)
        for wave in waves
        for group, sheet in groups_in(table, wave)
        if group.side != "neutral"
    ]
    groups = [each for each in groups if not each[0].dead]
    _check(groups, encounter)
    entrants = []
    for sheet, side, count in groups:
        bare = _stripped(sheet)
        for number in range(1, count + 1):
            name = f"{sheet.called} {number}" if count > 1 else sheet.called
            entrants.append(Entrant(name, side == "party", bare))
    in_waves = len(waves) + bool(encounter and encounter.is_in_play) > 1
    return Lineup(tuple(entrants), table.by_side, in_waves)


def _check(groups: list[tuple[Sheet, Side, int]], encounter: Encounter | None) -> None:
    sides = {side for _, side, _ in groups}
    if "party" not in sides:
        raise Refusal(tr("A forecast needs a party: seat someone on the party’s side."))
    if "foes" not in sides and encounter and not encounter.is_in_play:
        raise Refusal(tr("A forecast needs foes: add some to the encounter."))
    if "foes" not in sides:
        raise Refusal(tr("A forecast needs foes: no living foe is at the table."))
    if (fighters := sum(count for _, _, count in groups)) > MOST_FIGHTERS:
        raise Refusal(
            tr(
                "A forecast takes {most} fighters at most, and this fight has {n:,}.",
                most=MOST_FIGHTERS,
                n=fighters,
            )
        )
    if len(rules := {sheet.rules: system_of(sheet).title for sheet, _, _ in groups}) > 1:
        titles = listed([rules[key] for key in sorted(rules)])
        raise Refusal(
            tr("A forecast needs one rule system, and this fight mixes {rules}.", rules=titles)
        )


def _fighter_type(sheet: Sheet) -> type[Fighter[Any, Any]]:
    system = system_of(sheet)
    if (found := system.fighter_type()) is None:
        raise Refusal(tr("There is no forecast for {rules} rules.", rules=system.title))
    return found


def _stripped(sheet: Sheet) -> Sheet:
    kind: Any = type(sheet)
    return replace(sheet, **_blanks(kind, _fighter_type(sheet)))


@cache
def _blanks(kind: type[Sheet], fighter: type[Fighter[Any, Any]]) -> dict[str, Any]:
    blank = kind(id="")
    return {name: getattr(blank, name) for name in (*_UNUSED_FIELDS, *fighter.unused_fields)}
