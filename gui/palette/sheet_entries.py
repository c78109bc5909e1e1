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
from woundbox.gui.link import Link
from woundbox.gui.models.boxes import Box
from woundbox.gui.models.rows import Row
from woundbox.gui.palette.entries import Entry, command_entries
from woundbox.gui.registry import view_of
from woundbox.gui.sheet.commands import box_marks
from woundbox.gui.widgets.rows_view import RowsView


def on_sheet(link: Link[Any], focus: QWidget | None) -> list[Entry]:
    marks = command_entries(link, tr("Wounds"), box_marks(link.sheet))
    return [*_of_focus(link, focus), *_clicks(link), *marks]


def typed_roll(link: Link[Any], text: str) -> list[Entry]:
    try:
        has_dice = bool(notation.parse(text, link.sheet.named_numbers()).terms)
    except Refusal:
        return []
    roll = partial(link.run, RollDice(link.who, text))
    return [Entry(tr("Roll {dice}", dice=text), tr("Dice"), roll)] if has_dice else []


def _of_focus(link: Link[Any], focus: QWidget | None) -> list[Entry]:
    """What a right click would offer: not every keyboard has a Menu key."""
    row: Row | None = focus.current_row() if isinstance(focus, RowsView) else None
    if not focus or not row:
        return []
    commands = row.menu
    if isinstance(row, Box):
        track = focus.objectName().removeprefix("boxes:")
        commands = tuple(view_of(link.sheet).box_commands(link.sheet, track, row))
    return command_entries(link, row.text, commands)


def _clicks(link: Link[Any]) -> Iterator[Entry]:
    sheet, view = link.sheet, view_of(link.sheet)
    for tile in view.roll_tiles(sheet):
        if tile.run:
            label = tr("Roll {dice}", dice=tile.text)
            yield Entry(label, view.rolls_title, partial(link.run, tile.run))
    for name in view.gear_lists():
        for line in view.gear_lines(sheet, name):
            verb = line.button or (tr("Take off") if line.checked else tr("Put on"))
            if line.run:
                place = fields_of(sheet)[name].title
                yield Entry(f"{line.text}: {verb}", place, partial(link.run, line.run))
    for named in sheet.named_rolls:
        roll = partial(link.run, RollDice(link.who, named.dice, named.name))
        yield Entry(tr("Roll {dice}", dice=named.name), named.dice, roll)
    for each in status.conditions(sheet):
        if each.remove:
            label = f"{each.name}: {tr('Take off')}"
            yield Entry(label, tr("Hazards"), partial(link.run, each.remove))
