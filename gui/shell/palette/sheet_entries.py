"""What the palette offers of one character: all that a click on their sheet would do."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from woundbox.core import status
from woundbox.core.actions.rolls import RollDice
from woundbox.core.dice import notation
from woundbox.core.display import character
from woundbox.core.display.sheet import box_marks
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.presentation.boxes import Box
from woundbox.core.presentation.commands import EditRecord
from woundbox.core.presentation.rows import Row
from woundbox.core.registry import presenter_of
from woundbox.core.sheet import redeclared
from woundbox.core.text import shortened, tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.shell.palette.entries import command_entries
from woundbox.gui.widgets.command_table import ListedCommand
from woundbox.gui.widgets.rows_view import RowsView

_ADDS = {
    "abilities": tr("Add an ability"),
    "templates": tr("Add a class template"),
    "skills": tr("Add a skill"),
    "spells": tr("Add a spell"),
    "scars": tr("Add a scar"),
    "inventory": tr("Add an item"),
    "coins": tr("Add a kind of money"),
    "tracks": tr("Add a track of boxes"),
}


def on_sheet(handle: SheetHandle[Any], focus: QWidget | None) -> list[ListedCommand]:
    marks = command_entries(handle, tr("Wounds"), box_marks(handle.display.tracks))
    return [*_of_focus(handle, focus), *_clicks(handle), *marks]


def typed_roll(handle: SheetHandle[Any], text: str) -> list[ListedCommand]:
    try:
        has_dice = bool(notation.parse(text, handle.sheet.named_numbers()).terms)
    except Refusal:
        return []
    roll = partial(handle.run, RollDice(handle.who, text))
    return [ListedCommand(tr("Roll {dice}", dice=text), tr("Dice"), roll)] if has_dice else []


def _of_focus(handle: SheetHandle[Any], focus: QWidget | None) -> list[ListedCommand]:
    """What a right click would offer: not every keyboard has a Menu key."""
    row: Row | None = focus.current_row() if isinstance(focus, RowsView) else None
    if not focus or not row:
        return []
    commands = row.menu
    if isinstance(row, Box):
        track = focus.objectName().removeprefix("boxes:")
        commands = tuple(presenter_of(handle.sheet).box_commands(handle.sheet, track, row))
    return command_entries(handle, row.text, commands)


def _clicks(handle: SheetHandle[Any]) -> Iterator[ListedCommand]:
    sheet, display = handle.sheet, handle.display
    for tile in display.tiles:
        if tile.run:
            label = tr("Roll {dice}", dice=tile.text)
            yield ListedCommand(
                label, presenter_of(sheet).rolls_title, partial(handle.run, tile.run)
            )
    for name, lines in display.gear.items():
        for line in lines:
            verb = line.button or (tr("Take off") if line.checked else tr("Put on"))
            if line.run:
                location = fields_of(sheet)[name].title
                yield ListedCommand(f"{line.text}: {verb}", location, partial(handle.run, line.run))
    for location, things in (
        (tr("Abilities"), character.ability_lines(sheet)),
        (tr("Magic"), character.magic_lines(sheet)),
        (tr("Pack and money"), character.pack_lines(sheet)),
    ):
        for thing in things:
            chips = {chip.key: chip for chip in thing.chips}
            # Whoever asks for an ability that rolls wants the roll, not just to lose a use.
            for chip in [chips["roll"]] if "roll" in chips else chips.values():
                label = f"{shortened(thing.spans[0].text)}: {chip.label}"
                yield ListedCommand(label, location, partial(handle.run, chip))
    for of, label in _ADDS.items():
        if of not in redeclared(sheet):
            add = partial(handle.run, EditRecord(of, ""))
            yield ListedCommand(label, fields_of(sheet)[of].title, add)
    for named in sheet.named_rolls:
        roll = partial(handle.run, RollDice(handle.who, named.dice, named.name))
        yield ListedCommand(tr("Roll {dice}", dice=named.name), named.dice, roll)
    for each in status.conditions(sheet):
        if each.remove:
            label = f"{each.name}: {tr('Take off')}"
            yield ListedCommand(label, tr("Hazards"), partial(handle.run, each.remove))
