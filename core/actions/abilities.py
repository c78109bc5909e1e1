"""Using abilities and casting spells."""

from typing import Literal

from woundbox.core import magic
from woundbox.core.actions.rolls import RollDice
from woundbox.core.dice.source import Die, Need
from woundbox.core.errors import Refusal
from woundbox.core.play import Action, Play
from woundbox.core.records import by_id, with_value
from woundbox.core.sheet import Ability, LastCast, Sheet
from woundbox.core.text import shortened, tr, trn

_MOST_LOGGED = 400
"""Characters of a spell's text."""


class UseAbility(Action, frozen=True):
    """Spend one of an ability's uses, if it has a limit, and with `rolls` make its roll."""

    who: str
    of: Literal["templates", "abilities"]
    ability: str
    rolls: bool = False

    def run(self, play: Play) -> str:
        sheet = play.living(self.who, Sheet)
        ability: Ability = by_id(getattr(sheet, self.of), self.ability)
        name, left = shortened(ability.name) or tr("Ability"), ability.uses - ability.used
        if reason := play.system(sheet).why_unable(sheet):
            raise Refusal(reason)
        if ability.uses and left < 1:
            raise Refusal(tr("{ability} has no use left.", ability=name))
        healing = play.system(sheet).healing(sheet, ability.roll) if ability.heals else None
        with play.part(self.who, self):
            if ability.uses:
                play.put(with_value(sheet, (self.of, ability.id, "used"), ability.used + 1))
                play.tell(sheet, tr("{ability} used", ability=name), tr("{n} left", n=left - 1))
            if self.rolls:
                (healing or RollDice(self.who, ability.roll, name)).run(play)
        return tr("Use {ability}", ability=name)


class Cast(Action, frozen=True):
    """Invest Magic Dice in a spell. Those that roll low return."""

    who: str
    spell: str
    dice: int

    def run(self, play: Play) -> str:
        sheet = play.living(self.who, Sheet)
        spell, options = by_id(sheet.spells, self.spell), sheet.options
        name = shortened(spell.name) or tr("Spell")
        if reason := play.system(sheet).why_unable(sheet) or _why_not_dice(sheet, self.dice):
            raise Refusal(reason)
        faces = play.dice.roll(Need(sheet.id, name, (options.magic_die,) * self.dice, key="magic"))
        lost = sum(face > options.magic_returns_on for face in faces)
        cast = LastCast(spell.id, faces)
        sheet = play.update(sheet, magic_spent=sheet.magic_spent + lost, last_cast=cast)
        text = trn(
            "{spell} with {n} Magic Die, sum {sum}",
            "{spell} with {n} Magic Dice, sum {sum}",
            self.dice,
            spell=name,
            sum=sum(faces),
        )
        reasons = (
            shortened(magic.filled_in(spell.note, faces), _MOST_LOGGED),
            tr(
                "Dice of {face} or less return: {spent} spent, {left} left.",
                face=options.magic_returns_on,
                spent=lost,
                left=magic.magic_left(sheet),
            ),
        )
        dice = [Die(options.magic_die, face) for face in faces]
        why = " ".join(filter(None, reasons))
        play.tell(sheet, text, *magic.backlash(faces, options), why=why, dice=dice)
        return tr("Cast {spell}", spell=name)


def _why_not_dice(sheet: Sheet, dice: int) -> str:
    if dice < 1:
        return tr("A spell takes at least one Magic Die.")
    if dice > (left := magic.magic_left(sheet)):
        return trn(
            "{name} has {n} Magic Die left.",
            "{name} has {n} Magic Dice left.",
            left,
            name=sheet.called,
        )
    return ""
