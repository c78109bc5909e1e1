"""Odds for dice that explode on high faces up to a cap, with the highest few dice removed.

A "high" die, which explodes, always beats a "low" one, so the two kinds are counted separately.
That is far quicker than the general method in `odds`.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import comb
from typing import NamedTuple

from woundbox.core.dice.counting import Tally, Work, explosions


class Pool(NamedTuple):
    """A pool of equal dice that explode on `explode_on` or more, adding at most `cap` dice."""

    dice: int
    sides: int
    explode_on: int
    cap: int

    @property
    def low_faces(self) -> int:
        return min(self.sides, self.explode_on - 1)

    @property
    def most_dice(self) -> int:
        return self.dice + (self.cap if self.explode_on <= self.sides else 0)

    @property
    def of(self) -> int:
        return int(self.sides**self.most_dice)

    def handfuls(self) -> Iterator[tuple[int, int, int]]:
        """Yield (high dice, low dice, ways) for each kind of roll, with ways out of `of`."""
        most = self.most_dice
        for high, low, ways in explosions(self.dice, most - self.dice):
            if not high or self.explode_on <= self.sides:
                yield high, low, ways * self.sides ** (most - high - low)


def without_highest(pool: Pool, cut: int, work: Work) -> dict[int, int]:
    """Count the ways to each total, out of `pool.of`, with the `cut` highest dice removed."""
    tally = Tally(pool.of, pool.most_dice * pool.sides, work)
    low_faces, high_faces = pool.low_faces, pool.sides - pool.low_faces
    low_die, packed = tally.run_of(low_faces), 0
    for high, low, ways in pool.handfuls():
        if cut >= high:
            kept = _lowest(low, cut - high, low_faces, tally) * (ways * high_faces**high)
            packed += kept << (max(0, low + high - cut) * tally.bits)
        else:
            kept = _lowest(high, cut, high_faces, tally)
            kept = work.times(kept, ways * tally.power(low_die, low))
            packed += kept << (((high - cut) * pool.explode_on + low) * tally.bits)
    return tally.unpack(packed)


def _lowest(dice: int, cut: int, faces: int, tally: Tally) -> int:
    """Return the packed totals of dice that show 0 to `faces` - 1, less the `cut` highest."""
    kept = dice - cut
    if kept <= 0:
        return int(faces**dice)
    if not cut:
        return tally.power(tally.run_of(faces), dice)
    tally.work.spend(faces * (kept + 1) * (2 * tally.step + cut / 2))
    packed = 0
    # `edge` is the lowest face that is cut. Fewer than `cut` dice are over it.
    for edge in range(faces):
        die, above = tally.run_of(edge), faces - 1 - edge
        for under in range(kept + 1 if edge else 1):
            ways = 0
            for over in range(cut):
                ways += comb(dice - under, over) * above**over
            lower = comb(dice, under) * ways * tally.power(die, under)
            packed += lower << ((kept - under) * edge * tally.bits)
    return packed


def highest_and_rest(pool: Pool, top: int, work: Work) -> dict[tuple[int, ...], dict[int, int]]:
    """Map each run (the `top` highest faces of a roll) to the ways to each total of the rest.

    A roll of fewer than `top` dice has a shorter run.
    """
    if not top:
        return {(): without_highest(pool, 0, work)}
    tally = Tally(pool.of, pool.most_dice * pool.sides, work)
    low_die = tally.run_of(pool.low_faces) << tally.bits

    @cache
    def rest(face: int, wanted: int, high: int, low: int) -> int:
        """Count the totals left over when `wanted` dice showing `face` complete the run.

        No die shows more than `face`, and at least `wanted` dice show it.
        """
        dice, floor = (high, pool.explode_on) if high else (low, 1)
        die = tally.run_of(face - floor) << (floor * tally.bits)
        work.spend((dice + 1) * 2 * tally.step)
        packed = sum(
            (comb(dice, n) * tally.power(die, dice - n)) << ((n - wanted) * face * tally.bits)
            for n in range(wanted, dice + 1)
        )
        return work.times(packed, tally.power(low_die, low)) if high else packed

    found: dict[tuple[int, ...], int] = defaultdict(int)
    states: dict[tuple[tuple[int, ...], int, int], int] = defaultdict(int)
    for high, low, ways in pool.handfuls():
        states[(), high, low] += ways
    for face in range(pool.sides, 0, -1):
        is_high = face >= pool.explode_on
        before, states = states, defaultdict(int)
        for (run, high, low), ways in before.items():
            if high and not is_high:
                continue
            dice, wanted = high if is_high else low, top - len(run)
            work.spend(min(dice + 1, wanted) + 2 * tally.step)
            if dice >= wanted:
                found[run + (face,) * wanted] += ways * rest(face, wanted, high, low)
            for n in range(min(dice + 1, wanted)):
                left = (high - n, low) if is_high else (0, low - n)
                states[run + (face,) * n, *left] += ways * comb(dice, n)
    for (run, high, low), ways in states.items():
        if not high and not low:
            found[run] += ways
    work.spend(sum(packed.bit_length() for packed in found.values()) / tally.bits / 3)
    return {run: tally.unpack(packed) for run, packed in found.items() if packed}
