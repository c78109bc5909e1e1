"""A weapon's damage: dice of one size that explode, or a bare number; and Grit against it."""

from collections.abc import Sequence

from msgspec import Struct

from woundbox.core.dice import notation
from woundbox.core.dice.source import Die
from woundbox.core.errors import Refusal
from woundbox.core.text import tr

MOST_WEAPON_DICE = 20


class Damage(Struct, frozen=True):
    count: int
    sides: int
    modifier: int
    """With no dice, the bare number."""


def parse_damage(text: str) -> Damage:
    expression = notation.parse(text)
    if not expression.terms:
        if expression.constant < 1:
            raise Refusal(tr("Damage is 1 or more."))
        return Damage(0, 0, expression.constant)
    term, *others = expression.terms
    if others or term.sign < 0 or term.most_added or term.counts:
        raise Refusal(tr("Damage is dice of one size, such as 2d6+1; they explode by themselves."))
    if not 1 <= term.count <= MOST_WEAPON_DICE:
        raise Refusal(tr("A weapon has 1 to {n} dice.", n=MOST_WEAPON_DICE))
    return Damage(term.count, term.sides, expression.constant)


def damage_after(faces: Sequence[int], modifier: int, grit: int) -> int:
    """Each point of Grit removes the highest remaining die."""
    return max(1, sum(sorted(faces, reverse=True)[grit:]) + modifier)


def with_cuts(dice: Sequence[Die], grit: int) -> list[Die]:
    cut = sorted(range(len(dice)), key=lambda index: -dice[index].face)[:grit]
    return [
        Die(die.sides, die.face, (*die.marks, "cut")) if index in cut else die
        for index, die in enumerate(dice)
    ]
