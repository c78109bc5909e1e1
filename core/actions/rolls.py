"""The action behind the dice roller."""

from woundbox.core.dice.source import noting_called
from woundbox.core.errors import Refusal
from woundbox.core.events import Tone
from woundbox.core.play import Action, Play
from woundbox.core.text import shortened, tr

_MOST_DICE_KEPT = 400


class RollDice(Action, frozen=True):
    """Roll the dice notation in `text` for a character, and log the result."""

    who: str
    text: str
    name: str = ""
    """The roll's name, if it is one of the sheet's named rolls."""

    def run(self, play: Play) -> str:
        from woundbox.core.dice import notation
        from woundbox.core.dice.reading import faces_text, reading

        sheet = play.sheet(self.who)
        expression = notation.parse(self.text, sheet.named_numbers())
        if not expression.terms:
            raise Refusal(tr("There are no dice in that: try 2d6+1."))
        text = " ".join(self.text.split())
        if self.name:
            text = f"{shortened(self.name, 60)}, {text}"
        total, dice = expression.roll(play.dice, sheet.id, text)
        play.result["total"] = total
        why = tr("{reading} Faces: {faces}.", reading=reading(expression), faces=faces_text(dice))
        tone: Tone = "plain" if not expression.is_test else "good" if total else "grave"
        outcome = expression.outcome(total)
        play.tell(
            sheet, noting_called(text, dice), outcome, tone, why=why, dice=dice[:_MOST_DICE_KEPT]
        )
        return tr("Roll {dice}", dice=shortened(text))
