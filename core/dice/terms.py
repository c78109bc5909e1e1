"""One term of dice, such as 4d6r1kh3, and how it is rolled and scored."""

import operator
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, repeat
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from woundbox.core.dice.source import (
    Die,
    Faces,
    Mark,
    Need,
    Randomness,
    die_name,
    exploding_totals,
    faces_of,
)
from woundbox.core.text import listed, number, tr, trn

MOST_DICE = 200
_LONGEST_CHAIN = 1000
"""The most explosions that a called total is taken to stand for."""
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


class Condition(NamedTuple):
    """A comparison that a face may meet, such as >=4."""

    sign: str
    value: int

    def met_by(self, face: int) -> bool:
        return COMPARISONS[self.sign](face, self.value)


class Pick(NamedTuple):
    """A modifier that keeps or drops a number of the highest or lowest dice, such as kh3."""

    keeps: bool
    highest: bool
    dice: int


def kept_places(picks: Sequence[Pick], among: int) -> range:
    """Return the positions that the picks keep, among that many values sorted highest first."""
    places = range(among)
    for keeps, highest, n in picks:
        cut = n if highest else max(0, len(places) - n)
        places = places[:cut] if keeps == highest else places[cut:]
    return places


class Term(Struct, frozen=True):
    """A group of equal dice with its modifiers, such as 4d6r1kh3."""

    count: int
    sides: int
    rerolls: tuple[Condition, ...] = ()
    rerolls_once: bool = False
    explodes: Condition | None = None
    manner: Literal["again", "once", "compound"] = "again"
    cap: int | None = None
    """The most dice that explosions add, in all."""
    least: int | None = None
    most: int | None = None
    picks: tuple[Pick, ...] = ()
    counts: Condition | None = None
    """The condition that makes a die a success. If it is None, the faces are added up."""

    @property
    def faces(self) -> range:
        return faces_of(self.sides)

    @property
    def name(self) -> str:
        return f"{self.count}{die_name(self.sides)}"

    @property
    def most_added(self) -> int | None:
        """The most dice that explosions can add; None if there is no limit."""
        if not self.explodes:
            return 0
        return self.count if self.manner == "once" else self.cap

    def is_rerolled(self, face: int) -> bool:
        return any(condition.met_by(face) for condition in self.rerolls)

    def clamped(self, value: int) -> int:
        value = value if self.least is None else max(self.least, value)
        return value if self.most is None else min(self.most, value)

    def score(self, value: int) -> int:
        return int(self.counts.met_by(value)) if self.counts else value

    def kept(self, dice: int) -> range:
        return kept_places(self.picks, dice)


class _Fallen:
    """One die while its term is being rolled."""

    def __init__(self, face: int, *marks: Mark) -> None:
        self.value = face
        self.faces = [face]
        self.marks = list(marks)


def _fall(term: Term, draw: Callable[[], int]) -> list[_Fallen]:
    """Roll a term with `draw`: the starting dice, then their rerolls, then the explosions."""
    dice = [_Fallen(draw()) for _ in range(term.count)]
    waiting = deque(dice if term.rerolls else ())
    while waiting:
        if term.is_rerolled((die := waiting.popleft()).value):
            die.marks.append("rerolled")
            dice.append(_Fallen(draw()))
            waiting.extend(() if term.rerolls_once else dice[-1:])
    waiting = deque(die for die in dice if not die.marks)
    added = 0
    while term.explodes and added != term.cap and waiting:
        if not term.explodes.met_by((die := waiting.popleft()).faces[-1]):
            continue
        die.marks += [] if "exploded" in die.marks else ["exploded"]
        added += 1
        if term.manner == "compound":
            die.faces.append(draw())
            die.value += die.faces[-1]
            waiting.append(die)
        else:
            dice.append(_Fallen(draw(), "added"))
            waiting.extend(() if term.manner == "once" else dice[-1:])
    return dice


def scored(term: Term, faces: Faces) -> tuple[int, list[Die]]:
    """Return the term's total for these faces, and the dice with their marks."""
    if _in_any_order(term):
        assert term.explodes
        dice = [_Fallen(face) for face in faces[: term.count]]
        dice += [_Fallen(face, "added") for face in faces[term.count :]]
        for die in [d for d in dice if term.explodes.met_by(d.value)][: len(faces) - term.count]:
            die.marks.append("exploded")
    else:
        dice = _fall(term, iter(faces).__next__)
    standing = [die for die in dice if "rerolled" not in die.marks]
    for die in standing:
        if (value := term.clamped(die.value)) != die.value:
            die.value = value
            die.marks.append("clamped")
    total, kept = 0, term.kept(len(standing))
    for place, die in enumerate(sorted(standing, key=lambda die: -die.value)):
        if place not in kept:
            die.marks.append("dropped")
        elif score := term.score(die.value):
            total += score
            die.marks += ["success"] if term.counts else []
    return total, [Die(term.sides, die.value, tuple(die.marks)) for die in dice]


def _in_any_order(term: Term) -> bool:
    """Whether the faces may come in any order, because it doesn't matter which die added which."""
    return term.explodes is not None and term.manner == "again" and not term.rerolls


def totals_of(term: Term) -> Iterable[range] | None:
    """What a term can come to, in stretches; None for the few that only their faces can prove."""
    if not term.explodes:
        faces = (face for face in term.faces if term.rerolls_once or not term.is_rerolled(face))
        scores, kept = _scores(term, faces), len(term.kept(term.count))
        return [range(kept * scores[0], kept * scores[-1] + 1)] if scores else None
    is_summed = not term.counts and term.least is None and term.most is None
    chains = term.manner == "again" or (term.manner == "compound" and is_summed)
    quiet = _scores(term, (face for face in term.faces if not term.explodes.met_by(face)))
    loud = _scores(term, filter(term.explodes.met_by, term.faces))
    if term.picks or term.rerolls or not (chains and quiet and loud):
        return None
    most = _LONGEST_CHAIN if term.cap is None else term.cap
    return exploding_totals(term.count, most, quiet, loud)


def _scores(term: Term, faces: Iterable[int]) -> range | None:
    """What one die can score with these faces; None if there is a gap."""
    found = {term.score(term.clamped(face)) for face in faces}
    stretch = range(min(found, default=0), max(found, default=0) + 1)
    return stretch if len(stretch) == len(found) else None


class TermNeed(Need, frozen=True):
    """A request for all the faces of one term, including its rerolls and explosions."""

    term: Term = Term(0, 1)

    @property
    def dice_text(self) -> str:
        term = self.term
        if not term.rerolls and not term.explodes:
            return term.name

        return f"{term.name} ({', '.join(further_dice(term))})"

    def explodes(self, face: int) -> bool:
        return bool(self.term.explodes and self.term.explodes.met_by(face))

    @property
    def counts_successes(self) -> bool:
        return self.term.counts is not None

    def totals(self) -> Iterator[range]:
        return iter(totals_of(self.term) or ())

    def count_due(self, faces: Sequence[int]) -> int:
        """Return how many faces the roll needs; given too few, the fewest that could finish it."""
        term = self.term
        if term.explodes and _in_any_order(term):
            added = sum(map(term.explodes.met_by, faces))
            return term.count + (added if term.cap is None else min(term.cap, added))
        quiet = (f for f in term.faces if not (term.explodes and term.explodes.met_by(f)))
        filler = min(quiet, key=term.is_rerolled, default=term.faces[0])
        drawn, supply = 0, chain(faces, repeat(filler, 2 * term.count))

        def draw() -> int:
            nonlocal drawn
            drawn += 1
            return next(supply)

        with suppress(StopIteration):
            _fall(term, draw)
        return drawn

    def throw(self, random: Randomness) -> Faces:
        faces: list[int] = []
        lowest, highest = self.term.faces[0], self.term.faces[-1]

        def draw() -> int:
            typed = self.so_far[len(faces) : len(faces) + 1]
            faces.append(typed[0] if typed else random.randint(lowest, highest))
            return faces[-1]

        _fall(self.term, draw)
        return tuple(faces)


def further_dice(term: Term) -> list[str]:
    """Describe the term's rerolls and explosions, which call for extra faces."""
    rules = []
    if term.rerolls:
        faces = listed([condition_text(each) for each in term.rerolls], 20)
        if term.rerolls_once:
            rules.append(tr("rerolling {faces} once", faces=faces))
        else:
            rules.append(tr("rerolling {faces} every time", faces=faces))
    if term.explodes:
        faces = condition_text(term.explodes)
        manners = {
            "again": tr("exploding on {faces}", faces=faces),
            "once": tr("exploding once on {faces}", faces=faces),
            "compound": tr("exploding into the same die on {faces}", faces=faces),
        }
        rules.append(manners[term.manner])
        if term.cap is not None:
            rules.append(trn("{n} added die at most", "{n} added dice at most", term.cap))
    return rules


def condition_text(condition: Condition) -> str:
    return comparison_text(condition.sign, number(condition.value))


def comparison_text(sign: str, n: str) -> str:
    return {
        ">=": tr("{n} or more", n=n),
        "<=": tr("{n} or less", n=n),
        ">": tr("over {n}", n=n),
        "<": tr("under {n}", n=n),
        "=": n,
    }[sign]
