"""The exact odds of a hit, and of several in a row."""

from collections import defaultdict
from functools import lru_cache

from woundbox.core.dice import exploding
from woundbox.core.dice.chance import Chance
from woundbox.core.dice.counting import USUAL_WORK, Work
from woundbox.core.dice.exploding import Pool
from woundbox.core.dice.survival import HITS, SURVIVAL_WORK, Survival
from woundbox.core.iapheia.damage import Damage, damage_after
from woundbox.core.iapheia.harm import ROWS, Body, Harm, struck
from woundbox.core.iapheia.sheet import IapheiaOptions
from woundbox.core.text import tr

Standing = tuple[Body, int]
"""A character's state between hits: their body, and the Grit that they have left."""


def _pool(damage: Damage, options: IapheiaOptions) -> Pool:
    added = options.most_added(damage.count)
    return Pool(damage.count, damage.sides or 1, options.explode_on, added)


@lru_cache(maxsize=32)
def _totals(pool: Pool, grit: int, steps: int) -> dict[int, int]:
    return exploding.without_highest(pool, grit, Work(steps))


def hit_odds(
    body: Body, damage: Damage, options: IapheiaOptions, grit: int = 0, steps: int = USUAL_WORK
) -> dict[Harm, Chance]:
    """Return the chance of each result of one hit, if up to `grit` Grit is spent to lessen it.

    `options` are the wielder's house rules. Raises `TooMuchWork`.
    """
    pool = _pool(damage, options)
    ways, of = dict.fromkeys(ROWS, 0), pool.of
    if body.guard and body.guard.immune:
        return {"none": Chance(of, of), **{harm: Chance(0, of) for harm in ROWS}}
    for total, count in _totals(pool, grit, steps).items():
        harm = struck(body, damage_after((total,), damage.modifier, 0)).harm
        if harm == "death":
            # Totals come in rising order, so all the remaining ones kill too.
            ways[harm] = of - sum(ways.values())
            break
        ways[harm] += count
    return {harm: Chance(count, of) for harm, count in ways.items()}


@lru_cache(maxsize=16)
def survival(
    body: Body, grit: int, damage: Damage, options: IapheiaOptions, hits: int = HITS
) -> Survival:
    """Return the survival curve. Raises `TooMuchWork`.

    For each number of hits, Grit is spent for the best chance of surviving that many. Among equal
    chances the least Grit is spent.
    """
    pool, work = _pool(damage, options), Work(SURVIVAL_WORK)
    moves = _Moves(body, pool, damage.modifier, min(grit, pool.most_dice), work)
    moves.number((body, grit))
    table: list[list[tuple[int, tuple[int, ...]]]] = []
    reached = [1]
    for _ in range(hits):
        table += [moves.choices(standing) for standing in moves.standings[len(table) :]]
        reached.append(len(moves.standings))

    # Work backwards: each pass gives every standing's chances against one more hit than the last.
    alive = [int(not each.dead) for each, _ in moves.standings]
    whole = [int(not (each.dead or each.flesh or each.mortal)) for each, _ in moves.standings]
    curve: list[tuple[Chance, Chance]] = []
    for hit in range(1, hits + 1):
        rows = table[: reached[hits - hit]]
        work.spend(sum(map(len, rows)) * (1 + hit * pool.of.bit_length() / 500))
        next_alive, next_whole = [], []
        for row in rows:
            lives = unwounded = 0
            for ways, options_open in row:
                best = max(options_open, key=alive.__getitem__)
                lives += ways * alive[best]
                unwounded += ways * whole[best]
            next_alive.append(lives)
            next_whole.append(unwounded)
        alive, whole = next_alive, next_whole
        curve.append((Chance(alive[0], pool.of**hit), Chance(whole[0], pool.of**hit)))
    note = tr("Unwounded: no Flesh or Mortal Wound.")
    if grit and damage.count:
        note += " " + tr("{n} Grit is spent for the best chance of outliving them.", n=grit)
    if body.guard:
        note += " " + tr("Counted: {traits}.", traits=body.guard.names)
    return Survival(tuple(a for a, _ in curve), tuple(w for _, w in curve), note)


class _Moves:
    """The transitions that one hit can cause between standings, which are numbered as found."""

    def __init__(self, body: Body, pool: Pool, modifier: int, grit: int, work: Work) -> None:
        self.work = work
        self.standings: list[Standing] = []
        self._numbers: dict[Standing, int] = {}
        self._after: dict[Body, tuple[list[Body], dict[tuple[int, ...], int]]] = {}
        self._sorted: dict[tuple[int, ...], dict[tuple[int, ...], int]] = {}
        # Hits only weaken a character, so damage that kills now always will. Cap all damage there.
        # A trait may keep any one hit from killing; then cap it where more makes no difference.
        deadly, level = 1, body.guard.levels_off_at if body.guard else None
        while deadly != level and not struck(body, deadly).body.dead:
            deadly += 1
        self._rolls: dict[tuple[int, ...], int] = defaultdict(int)
        """The ways to each roll, where a roll is its damage with 0 Grit, 1 Grit and so on."""
        for run, rests in exploding.highest_and_rest(pool, grit, work).items():
            by_rest: dict[int, int] = defaultdict(int)
            for rest, ways in rests.items():
                by_rest[min(rest + modifier, deadly)] += ways
            work.spend(len(rests) / 3 + len(by_rest) * (len(run) + 1) * 1.5)
            for rest, ways in by_rest.items():
                amounts = (damage_after(run, rest, spent) for spent in range(len(run) + 1))
                self._rolls[tuple(min(deadly, amount) for amount in amounts)] += ways
        self._amounts = sorted({amount for roll in self._rolls for amount in roll})

    def number(self, standing: Standing) -> int:
        if standing not in self._numbers:
            self._numbers[standing] = len(self.standings)
            self.standings.append(standing)
        return self._numbers[standing]

    def choices(self, standing: Standing) -> list[tuple[int, tuple[int, ...]]]:
        """List (ways, the living standings that Grit can choose among), cheapest first."""
        body, grit = standing
        found: dict[tuple[int, ...], int] = defaultdict(int)
        bodies, rolls = ([], {}) if body.dead else self._results(body)
        self.work.spend(5 + len(rolls) * (2 + min(grit, 8)))
        for roll, ways in rolls.items():
            # More Grit for the same result is never better.
            options_open = tuple(
                self.number((bodies[result], grit - spent))
                for spent, result in enumerate(roll[: grit + 1])
                if not bodies[result].dead and (not spent or result != roll[spent - 1])
            )
            if options_open:
                found[options_open] += ways
        return [(ways, options_open) for options_open, ways in found.items()]

    def _results(self, body: Body) -> tuple[list[Body], dict[tuple[int, ...], int]]:
        """Return the bodies that a hit can leave, and the rolls as indexes into that list."""
        if body not in self._after:
            self.work.spend(3 * len(self._amounts))
            places: dict[Body, int] = {}
            afters = (struck(body, amount).body for amount in self._amounts)
            key = tuple(places.setdefault(after, len(places)) for after in afters)
            if key not in self._sorted:
                self.work.spend(len(self._rolls))
                place_of = dict(zip(self._amounts, key, strict=True)).__getitem__
                rolls = self._sorted[key] = defaultdict(int)
                for roll, ways in self._rolls.items():
                    rolls[tuple(map(place_of, roll))] += ways
            self._after[body] = (list(places), self._sorted[key])
        return self._after[body]
