"""The odds of a hit beside icepool's, with cold caches, and the survival curve."""

import gc
import time
from fractions import Fraction
from math import comb
from statistics import geometric_mean

import icepool
from figures import finish, report

from woundbox.core.iapheia import odds
from woundbox.core.iapheia.damage import Damage
from woundbox.core.iapheia.harm import ROWS, Body
from woundbox.core.iapheia.sheet import IapheiaOptions

PT, OPTIONS = 6, IapheiaOptions()
# The rule book's six lines, and two far beyond them.
WEAPONS = [(1, 6), (1, 8), (1, 10), (2, 6), (3, 6), (2, 8), (6, 10), (10, 12)]
CACHES = []


def ours(dice, sides, grit):
    found = odds.hit_odds(Body(PT), Damage(dice, sides, 0), OPTIONS, grit)
    return [(found[row].ways, found[row].of) for row in ROWS]


def _mixed(dice, sides, total):
    """icepool has no cap on a whole roll, so it is handed the count of high and low dice."""
    share, cap = sides - 5, dice
    ends = [(n, dice, comb(dice + n - 1, n)) for n in range(cap + 1)]
    ends += [(dice + cap - n, n, comb(dice + cap, n)) for n in range(dice)]
    weights = [ways * share**h * 5**n * sides ** (dice + cap - h - n) for h, n, ways in ends]
    high, low = icepool.Die(range(6, sides + 1)), icepool.d(5)
    mixed = icepool.Die([total(high, h, low, n) for h, n, _ in ends], times=weights)
    rows = mixed.map(lambda damage: min(3, max(1, damage) // PT))
    return [(rows.quantity(row), rows.denominator()) for row in range(4)]


def icepool_by_pools(dice, sides, grit):
    def total(high, highs, low, lows):
        if highs + lows <= grit:
            return 0
        return icepool.Pool({high: highs, low: lows}).highest(drop=grit).sum()

    return _mixed(dice, sides, total)


def icepool_by_sums(dice, sides, grit):
    """With our own insight, that the high dice are cut first."""

    def lowest(die, count, cut):
        return 0 if cut >= count else die.lowest(count, count - cut) if cut else count @ die

    def total(high, highs, low, lows):
        return lowest(high, highs, grit) + lowest(low, lows, max(0, grit - highs))

    return _mixed(dice, sides, total)


def chill():
    """Empty every cache on both sides: those of functions, and those of icepool's evaluators."""
    if not CACHES:
        for each in gc.get_objects():
            kind = type(each)
            cached = kind.__name__ == "_lru_cache_wrapper"
            module = str(getattr(each, "__module__", "") if cached else kind.__module__)
            if module.startswith(("icepool", "woundbox")):
                CACHES.append(each)
    for each in CACHES:
        if type(each).__name__ == "_lru_cache_wrapper":
            each.cache_clear()
        elif isinstance(each, icepool.MultisetEvaluator):
            for name, value in vars(each).items():
                if "cache" in name:
                    value.clear()


def timed(work, *arguments, runs=5):
    times = []
    while len(times) < runs and sum(times) < 1500:
        chill()
        start = time.perf_counter()
        result = work(*arguments)
        times.append((time.perf_counter() - start) * 1000)
    return min(times), result


def main():
    icepool_by_pools(2, 7, 1), icepool_by_sums(2, 7, 1)  # Whatever it imports late.
    ratios = []
    for dice, sides in WEAPONS:
        for grit in range(4):
            ways = (ours, icepool_by_pools, icepool_by_sums)
            (mine, *theirs), results = zip(
                *(timed(w, dice, sides, grit) for w in ways), strict=True
            )
            assert len({tuple(Fraction(*pair) for pair in each) for each in results}) == 1
            ratios.append(min(theirs) / mine)
            what = f"{dice}d{sides}, {grit} Grit: {mine:.3f} ms, icepool {min(theirs):.3f} ms"
            report(what, ratios[-1], "×")
    report("faster than icepool: geometric mean", geometric_mean(ratios), "×", at_least=10)
    report("faster than icepool: at worst", min(ratios), "×", at_least=1)
    rifle, _ = timed(odds.survival, Body(PT), 3, Damage(3, 6, 0), OPTIONS)
    report("a rifle's survival curve with 3 Grit", rifle, "ms", at_most=50)
    finish()


main()
