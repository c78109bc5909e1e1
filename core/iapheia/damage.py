"""A weapon's damage: dice of one size that explode, or a bare number; and Grit against it."""

import math
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from woundbox.core.dice import notation
from woundbox.core.dice.expression import Call, Chain, Node, terms_in, value_of
from woundbox.core.dice.source import FUDGE, Die
from woundbox.core.dice.terms import Term
from woundbox.core.errors import Refusal
from woundbox.core.text import tr

MOST_WEAPON_DICE = 20


class Damage(Struct, frozen=True):
    """A weapon's parsed damage: `count` dice of `sides` sides, plus a modifier."""

    count: int
    sides: int
    modifier: int
    """The number added to the dice; with no dice, the whole damage."""


@lru_cache(maxsize=64)
def parse_damage(text: str) -> Damage:
    expression = notation.parse_amount(text)
    if not expression.terms:
        if (amount := math.floor(value_of(expression.root))) < 1:
            raise Refusal(tr("Damage is 1 or more."))
        return Damage(0, 0, amount)
    term, *others = expression.terms
    is_plain = term == Term(term.count, term.sides) and term.sides != FUDGE
    if others or not is_plain or not _only_added(expression.root):
        raise Refusal(tr("Damage is dice of one size, such as 2d6+1; they explode by themselves."))
    if not 1 <= term.count <= MOST_WEAPON_DICE:
        raise Refusal(tr("A weapon has 1 to {n} dice.", n=MOST_WEAPON_DICE))
    return Damage(term.count, term.sides, math.floor(value_of(expression.root)))


def _only_added(node: Node) -> bool:
    """Whether the node's dice are only added, and never subtracted, multiplied or compared."""
    if isinstance(node, Term) or not terms_in(node):
        return True
    if isinstance(node, Call):
        return node.name == "()" and _only_added(node.inner)
    return isinstance(node, Chain) and all(
        _only_added(each) if sign == "+" else sign == "-" and not terms_in(each)
        for sign, each in (("+", node.first), *node.steps)
    )


def damage_after(faces: Sequence[int], modifier: int, grit: int) -> int:
    """Return the damage, at least 1, after each point of Grit removes the highest die left."""
    return max(1, sum(sorted(faces, reverse=True)[grit:]) + modifier)


def with_cuts(dice: Sequence[Die], grit: int) -> list[Die]:
    cut = sorted(range(len(dice)), key=lambda index: -dice[index].face)[:grit]
    return [
        Die(die.sides, die.face, (*die.marks, "cut")) if index in cut else die
        for index, die in enumerate(dice)
    ]
