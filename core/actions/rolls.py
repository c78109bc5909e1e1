"""A roll from the dice roller."""

from woundbox.core.dice import notation
from woundbox.core.errors import Refusal
from woundbox.core.play import Action, Play
from woundbox.core.text import number, shortened, tr


class RollDice(Action, frozen=True):
    who: str
    text: str

    def run(self, play: Play) -> str:
        sheet = play.sheet(self.who)
        expression = notation.parse(self.text)
        if not expression.terms:
            raise Refusal(tr("There are no dice in that: try 2d6+1."))
        text = " ".join(self.text.split())
        total, dice = expression.roll(play.dice, sheet.id, text)
        play.result["total"] = total
        why = tr("Faces: {faces}", faces=" ".join(str(die.face) for die in dice))
        play.tell(sheet, text, number(total), why=why, dice=dice)
        return tr("Roll {dice}", dice=shortened(text))
