"""What the palette offers at a table: the GM's dice, and the encounters."""

from functools import partial

from woundbox.core.actions.rolls import RollAtTable
from woundbox.core.dice import notation
from woundbox.core.display.encounters import encounter_lines
from woundbox.core.errors import Refusal
from woundbox.core.text import tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.widgets.command_table import ListedCommand


def typed_rolls(handle: TableHandle, text: str) -> list[ListedCommand]:
    try:
        has_dice = bool(notation.parse(text).terms)
    except Refusal:
        return []
    labels = {False: tr("Roll {dice}", dice=text), True: tr("Roll {dice} in secret", dice=text)}
    return [
        ListedCommand(label, tr("Dice"), partial(handle.run, RollAtTable(text, secret)))
        for secret, label in labels.items()
        if has_dice
    ]


def encounter_entries(handle: TableHandle) -> list[ListedCommand]:
    return [
        ListedCommand(
            f"{line.spans[0].text}: {chip.label}", tr("Encounters"), partial(handle.run, chip)
        )
        for line in encounter_lines(handle.table, handle.table.encounters, {})
        for chip in line.chips
    ]
