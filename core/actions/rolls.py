"""The actions behind the dice rollers."""

from typing import TYPE_CHECKING, ClassVar

from woundbox.core.dice.source import noting_called
from woundbox.core.errors import Refusal
from woundbox.core.events import Tone
from woundbox.core.play import Action, Play
from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr

if TYPE_CHECKING:
    from woundbox.core.dice.expression import Expression

MOST_DICE_KEPT = 400


class RollDice(Action, frozen=True):
    """Roll the dice notation in `text` for a character, and log the result."""

    who: str
    text: str
    name: str = ""
    """The roll's name, if it is one of the sheet's named rolls."""

    def run(self, play: Play) -> str:
        return _roll(play, play.sheet(self.who), self.text, self.name)


class RollAtTable(Action, frozen=True):
    """Roll the dice notation in `text` for the GM, and write the result in the table's log."""

    reversible: ClassVar[bool] = False
    text: str
    secret: bool = False

    def run(self, play: Play) -> str:
        play.the_table()
        name = tr("Secret roll") if self.secret else ""
        return _roll(play, None, self.text, name, self.secret)


def dice_to_roll(typed: str, sheet: Sheet | None) -> "Expression":
    """Read notation with that character's numbers. It must have dice in it."""
    from woundbox.core.dice import notation

    expression = notation.parse(typed, sheet.named_numbers() if sheet else {})
    if not expression.terms:
        raise Refusal(tr("There are no dice in that: try 2d6+1."))
    return expression


def _roll(play: Play, sheet: Sheet | None, typed: str, name: str, secret: bool = False) -> str:
    from woundbox.core.dice.reading import faces_text, reading

    expression = dice_to_roll(typed, sheet)
    text = " ".join(typed.split())
    if name:
        text = f"{shortened(name, 60)}, {text}"
    total, dice = expression.roll(play.dice, sheet.id if sheet else "", text)
    play.result["total"] = total
    why = tr("{reading} Faces: {faces}.", reading=reading(expression), faces=faces_text(dice))
    tone: Tone = "plain" if not expression.is_test else "good" if total else "grave"
    line, outcome = noting_called(text, dice), expression.outcome(total)
    play.tell(sheet or [], line, outcome, tone, why=why, dice=dice[:MOST_DICE_KEPT], secret=secret)
    return tr("Roll {dice}", dice=shortened(text))
