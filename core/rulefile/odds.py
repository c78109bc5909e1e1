"""Exact odds: a procedure is run once for each way that its dice can fall, within a budget."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import TypeVar

from woundbox.core.dice import notation
from woundbox.core.dice.chance import Chance
from woundbox.core.dice.odds import totals
from woundbox.core.dice.terms import Term, scored
from woundbox.core.errors import Refusal
from woundbox.core.presentation.bars import Bar, Share
from woundbox.core.presentation.spans import Ink
from woundbox.core.rulefile.body import Body
from woundbox.core.rulefile.frame import Rolled, Stopped
from woundbox.core.rulefile.report import TONES, Change, changes_since, worst_tone
from woundbox.core.rulefile.rulebook import Procedure, Roll, key_of
from woundbox.core.rulefile.running import Run
from woundbox.core.text import listed, tr

MOST_RUNS = 1500
_WORK_FOR_EACH_RUN = 120
_THROWS_FOR_EACH_RUN = 3
_WORK_FOR_EACH_THROW = 20
_WORK_FOR_EACH_TERM = 20_000
_MOST_SHARES = 7

T = TypeVar("T")
Result = tuple[str, Ink]
Questions = frozenset[tuple[str, int | None]]
Ways = Sequence[tuple[Rolled, Fraction]]


class Declined(Refusal):
    """There are too many ways to count."""

    def __init__(self) -> None:
        super().__init__(tr("There are too many ways for these dice to fall to give exact odds."))


class Unscripted(Exception):
    """A trial has come to dice, or to a choice if there are none, that it has no answer for."""

    def __init__(self, dice: str = "", needs_faces: bool = False) -> None:
        super().__init__(dice)
        self.dice, self.needs_faces = dice, needs_faces


class Script:
    """A roller for trials, which gives set results in order."""

    def __init__(self, results: Sequence[Rolled] = ()) -> None:
        self._results = iter(results)

    def roll(self, dice: str, procedure: Procedure, needs_faces: bool) -> Rolled:
        if (result := next(self._results, None)) is None:
            raise Unscripted(dice, needs_faces)
        return result

    def choose(self, question: str, options: tuple[str, ...], procedure: Procedure) -> int:
        raise Unscripted


def chances(
    body: Body,
    play: Callable[[Run], object],
    result_of: Callable[[Run, Exception | None], T],
    most_runs: int = MOST_RUNS,
) -> dict[T, Fraction]:
    """`result_of` also gets what stopped a run: a refusal or a choice. Raises `Declined`."""
    found: dict[T, Fraction] = {}
    waiting: list[tuple[tuple[Rolled, ...], Fraction]] = [((), Fraction(1))]
    runs, work, terms = 1, 0, set[str]()
    while waiting:
        script, chance = waiting.pop()
        run, stop = Run(body.copy(), Script(script)), None
        try:
            play(run)
        except (Stopped, Unscripted) as error:
            stop = error
        work += run.body.work + len(body.book.hazards) + len(body.numbers)
        if isinstance(stop, Unscripted) and stop.dice:
            about = frozenset(body.book.names.seen.about_faces if stop.needs_faces else ())
            ways, cost = _ways(stop.dice, about, most_runs * _THROWS_FOR_EACH_RUN)
            work += cost * (stop.dice not in terms)
            waiting += (((*script, rolled), chance * share) for rolled, share in ways)
            runs += len(ways)
            terms.add(stop.dice)
            if not ways or runs > most_runs or len(terms) * 50 > most_runs:
                raise Declined
        else:
            result = result_of(run, stop)
            found[result] = found.get(result, Fraction(0)) + chance
        if work > most_runs * _WORK_FOR_EACH_RUN:
            raise Declined
    return found


def as_chance(share: Fraction) -> Chance:
    return Chance(share.numerator, share.denominator)


def chance_to_pass(body: Body, roll: Roll) -> Chance:
    """With its inputs at their starts. A sheet shows all its rolls, so they share one budget."""
    procedure = body.book.procedures[key_of("roll", roll.name)]
    found = chances(
        body,
        lambda run: run.start(procedure, {}),
        lambda run, _: bool(run.verdict and run.verdict.rolled.passed),
        max(50, MOST_RUNS // len(body.book.rolls)),
    )
    return as_chance(found.get(True, Fraction(0)))


def outcome_bar(body: Body, play: Callable[[Run], object]) -> Bar | None:
    """What may come of a procedure. None if only one thing can. Raises `Declined`."""
    before = body.standing()

    def result_of(run: Run, stop: Exception | None) -> tuple[Result, Result]:
        changes = list(changes_since(before, run.body))
        in_full = listed([each.words for each in changes], 3) or tr("No change")
        return _in_brief(run, stop, changes), (in_full, worst_tone(changes))

    ways = chances(body, play, result_of)
    # Where all ways come to the same in brief, the numbers may still be worth knowing.
    is_brief = len({brief for brief, _ in ways}) > 1 or len(ways) > _MOST_SHARES
    found: dict[Result, Fraction] = {}
    for (brief, in_full), share in ways.items():
        key = brief if is_brief else in_full
        found[key] = found.get(key, Fraction(0)) + share
    if len(found) < 2:
        return None
    order = ("good", "muted", "accent", "plain", *TONES[2:])
    shown = sorted(found, key=lambda key: (key[1] != "fatal", -found[key]))[:_MOST_SHARES]
    shown.sort(key=lambda key: (order.index(key[1]), key[0]))
    shares = [Share(name, as_chance(found[name, ink]), ink) for name, ink in shown]
    if others := sum(share for key, share in found.items() if key not in shown):
        shares.append(Share(tr("Other"), as_chance(Fraction(others)), "muted"))
    return Bar("", shares)


def _in_brief(run: Run, stop: Exception | None, changes: Sequence[Change]) -> Result:
    tone = worst_tone(changes)
    if isinstance(stop, Stopped):
        return tr("Refused"), "muted"
    if run.body.dead:
        return tr("Dead"), "fatal"
    if stop:
        return tr("Your choice"), "accent"
    if states := [each.words for each in changes if each.is_state]:
        return listed(states, 3), tone
    if harmed := [run.body.title(each.wound) for each in changes if each.wound]:
        return tr("Harm to {numbers}", numbers=listed(harmed, 3)), tone
    if run.verdict and (outcome := run.verdict.outcome):
        return outcome[:1].upper() + outcome[1:], "good" if run.verdict.rolled.passed else "muted"
    return (tr("Better"), "good") if tone == "good" else (tr("Unharmed"), "muted")


@lru_cache(maxsize=64)
def _ways(dice: str, about: Questions, most_throws: int) -> tuple[Ways, int]:
    """With the work that it took. Throws that no question `about` faces tells apart are one way.

    There are none if there are too many. Chains of explosions are cut off, as in all odds.
    """
    try:
        root = notation.parse_amount(dice).root
        if not (about and isinstance(root, Term)):
            spread = totals(root, _WORK_FOR_EACH_TERM)
            return [(Rolled(t), Fraction(n, spread.of)) for t, n in spread.ways.items() if n], 0
    except Refusal:
        return (), 0
    sides = len(root.faces)
    throws = math.comb(root.count + sides - 1, root.count)
    if root.explodes or root.rerolls or throws > most_throws:
        return (), 0
    samples: dict[object, Rolled] = {}
    orders = Counter[object]()
    for faces in combinations_with_replacement(root.faces, root.count):
        rolled = Rolled(*scored(root, faces))
        key = (rolled.total, *(faces if n is None else rolled.answer(q, n) for q, n in about))
        repeats = math.prod(map(math.factorial, Counter(faces).values()))
        orders[key] += math.factorial(root.count) // repeats
        samples.setdefault(key, rolled)
    ways = [(samples[key], Fraction(n, sides**root.count)) for key, n in orders.items()]
    return ways, throws * _WORK_FOR_EACH_THROW
