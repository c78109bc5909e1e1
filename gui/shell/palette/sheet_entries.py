"""What the palette offers of one character: all that a click on their sheet would do."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from woundbox.core import status
from woundbox.core.actions.rolls import RollDice
from woundbox.core.dice import notation
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.text import tr
from woundbox.gui.models.boxes import Box
from woundbox.gui.models.rows import Row
from woundbox.gui.registry import view_of
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.shell.palette.entries import Entry, command_entries
from woundbox.gui.widgets.rows_view import RowsView
from woundbox.gui.windows.sheet.commands import box_marks


def on_sheet(handle: SheetHandle[Any], focus: QWidget | None) -> list[Entry]:
    marks = command_entries(handle, tr("Wounds"), box_marks(handle.sheet))
    return [*_of_focus(handle, focus), *_clicks(handle), *marks]


def typed_roll(handle: SheetHandle[Any], text: str) -> list[Entry]:
    try:
        has_dice = bool(notation.parse(text, handle.sheet.named_numbers()).terms)
    except Refusal:
        return []
    roll = partial(handle.run, RollDice(handle.who, text))
    return [Entry(tr("Roll {dice}", dice=text), tr("Dice"), roll)] if has_dice else []


def _of_focus(handle: SheetHandle[Any], focus: QWidget | None) -> list[Entry]:
    """What a right click would offer: not every keyboard has a Menu key."""
    row: Row | None = focus.current_row() if isinstance(focus, RowsView) else None
    if not focus or not row:
        return []
    commands = row.menu
    if isinstance(row, Box):
        track = focus.objectName().removeprefix("boxes:")
        commands = tuple(view_of(handle.sheet).box_commands(handle.sheet, track, row))
    return command_entries(handle, row.text, commands)


def _clicks(handle: SheetHandle[Any]) -> Iterator[Entry]:
    sheet, view = handle.sheet, view_of(handle.sheet)
    for tile in view.roll_tiles(sheet):
        if tile.run:
            label = tr("Roll {dice}", dice=tile.text)
            yield Entry(label, view.rolls_title, partial(handle.run, tile.run))
    for name in view.gear_lists():
        for line in view.gear_lines(sheet, name):
            verb = line.button or (tr("Take off") if line.checked else tr("Put on"))
            if line.run:
                place = fields_of(sheet)[name].title
                yield Entry(f"{line.text}: {verb}", place, partial(handle.run, line.run))
    for named in sheet.named_rolls:
        roll = partial(handle.run, RollDice(handle.who, named.dice, named.name))
        yield Entry(tr("Roll {dice}", dice=named.name), named.dice, roll)
    for each in status.conditions(sheet):
        if each.remove:
            label = f"{each.name}: {tr('Take off')}"
            yield Entry(label, tr("Hazards"), partial(handle.run, each.remove))
