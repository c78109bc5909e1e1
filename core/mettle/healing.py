"""The command that heals a Mettle character."""

from woundbox.core.mettle import harm
from woundbox.core.mettle.sheet import MettleSheet
from woundbox.core.presentation.commands import CARE_KEYS, Ask, Command
from woundbox.core.text import tr


def heal_command(sheet: MettleSheet, typed: str = "") -> Command:
    ask = Ask(
        title=tr("Heal."),
        text=tr("How much Health comes back? Type a number or dice."),
        button=tr("Heal"),
        action=harm.Heal(sheet.id, 0),
        field="amount",
        reads="text",
        example=tr("5 or 1d6+1"),
        initial=typed,
    )
    return Command("heal", tr("Heal…"), ask, keys=CARE_KEYS)
