"""Dice notation: NdS, sums, capped explosion and counting."""

import operator
import re
from collections.abc import Callable

from msgspec import Struct

from woundbox.core.dice.source import Dice, Die, Need
from woundbox.core.errors import Refusal
from woundbox.core.text import shortened, tr

MOST_DICE = 200
MOST_SIDES = 1000
MOST_CHARACTERS = 1000

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_SPELLINGS = str.maketrans({"−": "-", "–": "-", "≥": ">=", "≤": "<="})
_TERM = re.compile(
    r"""(?P<signs>[-+\s]*)
    (?: (?P<count>[0-9]+)? \s* [dw] \s* (?P<sides>[0-9]+|%)
        (?: \s* x (?P<added>[0-9]+) \s* (?P<beyond>>=?) \s* (?P<explode>[0-9]+) )?
        (?: \s* (?P<cs>cs)? \s* (?P<compare>[<>]=?|=) \s* (?P<against>[0-9]+) )?
      | (?P<number>[0-9]+)
    ) \s*""",
    re.VERBOSE,
)


class Term(Struct, frozen=True):
    sign: int
    count: int
    sides: int
    explode_on: int = 0
    most_added: int = 0
    counts: tuple[str, int] | None = None
    """The comparison that makes a die a success; without one the faces are added."""


class Expression(Struct, frozen=True):
    terms: tuple[Term, ...]
    constant: int

    def roll(self, dice: Dice, who: str, purpose: str) -> tuple[int, list[Die]]:
        total = self.constant
        shown: list[Die] = []
        for term in self.terms:
            need = Need(who, purpose, (term.sides,) * term.count, term.explode_on, term.most_added)
            for die in need.shown(dice.roll(need)):
                if term.counts is None:
                    total += term.sign * die.face
                elif _COMPARISONS[term.counts[0]](die.face, term.counts[1]):
                    total += term.sign
                    die = Die(die.sides, die.face, (*die.marks, "success"))
                shown.append(die)
        return total, shown


def parse(text: str) -> Expression:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(tr("A roll is {n:,} characters at most.", n=MOST_CHARACTERS))
    cleaned = text.translate(_SPELLINGS).lower().strip()
    if not cleaned:
        raise Refusal(tr("Type a number or dice, such as 7 or 2d6+1."))
    terms, constant, position = [], 0, 0
    while position < len(cleaned):
        match = _TERM.match(cleaned, position)
        if not match or (position and not match["signs"].strip()):
            template = "“{text}” cannot be read as dice: try 2d6+1, 2d6x2>=6 or 5d6cs>=4."
            raise Refusal(tr(template, text=shortened(cleaned[position:])))
        sign = -1 if match["signs"].count("-") % 2 else 1
        if match["number"] is None:
            terms.append(_term(match, sign, alone=match[0] == cleaned))
        elif len(match["number"]) > 6:
            raise Refusal(tr("A number in a roll is 999,999 at most."))
        else:
            constant += sign * int(match["number"])
        position = match.end()
    return Expression(tuple(terms), constant)


def _term(match: re.Match[str], sign: int, alone: bool) -> Term:
    count, added = int(match["count"] or 1), int(match["added"] or 0)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    if max(count, added) > MOST_DICE:
        raise Refusal(tr("Roll {n} dice at most in one term.", n=MOST_DICE))
    if not 1 <= sides <= MOST_SIDES:
        raise Refusal(tr("A die has 1 to {n:,} sides.", n=MOST_SIDES))
    counts = (match["compare"], int(match["against"])) if match["compare"] else None
    # Without "cs", 3d6<=12 and 1d20+1d6<=12 could as well be tests of the total.
    if counts and not match["cs"] and not (alone and (count == 1 or counts[1] <= sides)):
        template = "A total cannot be tested here; to count successes, write {dice}cs{test}."
        raise Refusal(tr(template, dice=f"{count}d{sides}", test=f"{counts[0]}{counts[1]}"))
    explode_on = int(match["explode"] or 0) + (match["beyond"] == ">")
    return Term(sign, count, sides, explode_on, added, counts)
