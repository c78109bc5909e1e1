"""What a player's own Woundbox is given of the others, so that its panels can show odds."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.fields import fields_of
from woundbox.core.live.seen_table import SeenTable
from woundbox.core.masking import SOMEONE, others_in, renamed
from woundbox.core.sheet import Sheet, redeclared
from woundbox.core.sight import Sight, sight_now
from woundbox.core.table import Member, Table

_SHARED_AND_SEEN = (
    *("id", "name", "player", "clock", "scene", "dead", "options", "hazards", "level"),
    *("templates", "abilities", "traits", "slots", "slots_stat", "slots_bonus", "inventory"),
)
"""Of the fields that all sheets have, those that a roll or a wound can depend on."""


def seen_sheet(sheet: Sheet, sight: Sight, hidden: Collection[str]) -> Sheet:
    """A sheet that has only what players see of that character, and none of their notes."""
    blank = type(sheet)(id=sheet.id, name=sheet.name, clock=sheet.clock)
    if sight != "all":
        return replace(blank, dead=sheet.dead and sight == "words")
    private = fields_of(Sheet).keys() - {*_SHARED_AND_SEEN, *redeclared(sheet)}
    seen: Sheet = _without_notes(replace(sheet, **{name: getattr(blank, name) for name in private}))
    seen = replace(seen, inventory=tuple(replace(item, name="") for item in seen.inventory))
    return renamed(seen, {each.id: SOMEONE for each in others_in(seen) if each.id in hidden})


def seen_seats(table: Table, shown: SeenTable, viewer: str) -> Table:
    """A table with only the seats that this player sees, and no campaign in it."""
    turn = next((row.key for row in shown.rows if row.has_turn), None)
    return Table(
        id=table.id,
        name=table.name,
        clock=table.clock,
        round_seconds=table.round_seconds,
        round=table.round,
        turn=turn,
        gm_approves=table.gm_approves,
        members=tuple(_seen_members(table, {row.key for row in shown.rows}, viewer)),
    )


def _seen_members(table: Table, in_rows: Collection[str], viewer: str) -> Iterator[Member]:
    for each in table.members:
        is_away_friend = each.side == "party" and sight_now(each) == "all"
        if each.id == viewer or each.id in in_rows or is_away_friend:
            yield Member(
                id=each.id,
                path="" if each.id == viewer else None,
                side=each.side,
                away=each.away,
                reveals=each.reveals,
                initiative=each.initiative,
            )


def _without_notes(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_without_notes, value))
    if not isinstance(value, Struct):
        return value
    fields = {name: _without_notes(getattr(value, name)) for name in value.__struct_fields__}
    notes = {name: "" for name in ("note", "notes") if isinstance(fields.get(name), str)}
    return replace(value, **fields | notes)
