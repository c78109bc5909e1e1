"""Making a character: first choices, and following one who has died."""

from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec.structs import replace

from woundbox.core.actions.edits import AddRecord, RemoveRecord
from woundbox.core.events import Entry
from woundbox.core.play import Action, Play, S
from woundbox.core.sheet import Sheet, shared_part
from woundbox.core.text import shortened, tr


class Overwrite(Action, frozen=True, kw_only=True):
    """Base class for actions that replace part of a character, and so may ask first."""

    reversible: ClassVar[bool] = False
    is_edit: ClassVar[bool] = True
    is_new: bool = False
    """The character is still being made, so there is nothing to lose."""

    def question(self, sheets: Mapping[str, Sheet]) -> tuple[str, str, str] | None:
        """The title, the text and the button of what to ask first, if anything."""
        raise NotImplementedError


class PickGear(Action, frozen=True):
    """Put a weapon or a piece of armour in place of the record `old`. Either may be empty."""

    is_edit: ClassVar[bool] = True
    reversible: ClassVar[bool] = False
    who: str
    of: str
    old: str
    values: dict[str, Any]

    def run(self, play: Play) -> str:
        name = RemoveRecord(self.who, self.of, self.old).run(play) if self.old else ""
        return AddRecord(self.who, self.of, self.values).run(play) if self.values else name


def successor(dead: S, new_id: str, clock: int) -> S:
    """A new character for the same player in the same game."""
    text = tr("Follows {name}", name=shortened(dead.called))
    new = type(dead)(
        id=new_id,
        player=dead.player,
        clock=clock,
        scene=dead.scene,
        own_dice=dead.own_dice,
        options=dead.options,
        slots=dead.slots,
        slots_stat=dead.slots_stat,
        slots_bonus=dead.slots_bonus,
        log=(Entry(id=_first_entry_id(dead), at=clock, text=text),),
    )
    coins = tuple(replace(coin, amount=0) for coin in shared_part(dead).coins)
    handed_down = {"coins": coins, "roll_tables": shared_part(dead).roll_tables}
    return replace(new, **{name: value for name, value in handed_down.items() if value})


def follows(sheet: Sheet, dead: Sheet) -> bool:
    """Whether the sheet was made as that character's `successor`, as its log says."""
    return dead.dead and any(entry.id == _first_entry_id(dead) for entry in sheet.log)


def _first_entry_id(dead: Sheet) -> str:
    return f"follows:{dead.id[:200]}"
