"""Exact probabilities, and two formulas for them. Unlike `odds`, this is cheap to import."""

from functools import lru_cache
from math import comb, gcd

from msgspec import Struct

from woundbox.core.text import tr


class Chance(Struct, frozen=True):
    """An exact probability: `ways` out of `of` equally likely outcomes."""

    ways: int
    of: int

    @property
    def share(self) -> float:
        """The chance as a float. It is inexact, so use it only for drawing."""
        return self.ways / self.of

    @property
    def fraction(self) -> str:
        common = gcd(self.ways, self.of)
        ways, of = self.ways // common, self.of // common
        return _digits(ways) if of == 1 else f"{_digits(ways)}/{_digits(of)}"

    def opposite(self) -> "Chance":
        return Chance(self.of - self.ways, self.of)

    def percent(self, places: int = 0) -> str:
        """Format as a percentage. Only an impossible result is 0%, and only a certain one 100%."""
        scale = 10**places
        if self.ways in (0, self.of):
            return tr("{n}%", n=100 * self.ways // self.of)
        steps = (200 * scale * self.ways + self.of) // (2 * self.of)
        shown = min(100 * scale - 1, max(1, steps))
        sign = "<" if steps < shown else ">" if steps > shown else ""
        return sign + tr("{n}%", n=f"{shown / scale:.{places}f}")

    @property
    def in_full(self) -> str:
        """The percentage, followed by the fraction if that is short enough to read."""
        if self.ways in (0, self.of) or self.of // gcd(self.ways, self.of) >= 10**7:
            return self.percent(1)
        return f"{self.percent(1)} ({self.fraction})"


def _digits(n: int) -> str:
    """Write out an integer of any length, since `str` refuses more than 4,300 digits."""
    high, low = divmod(n, 10**1000) if n.bit_length() > 10_000 else (0, n)
    return f"{_digits(high)}{low:01000}" if high else str(low)


@lru_cache(maxsize=512)
def at_or_under(target: int, first: int, further: int, sides: int) -> Chance:
    """Return the chance that several dice total `target` or less.

    One die has `first` sides, and `further` more dice have `sides` sides each.
    """
    # Inclusion-exclusion: count as if dice had no top face, then correct for those that exceed it.
    ways = 0
    for over in range(further + 1):
        for sign, room in ((1, target - over * sides), (-1, target - over * sides - first)):
            if room > further:
                ways += sign * (-1) ** over * comb(further, over) * comb(room, further + 1)
    return Chance(ways, first * sides**further)


@lru_cache(maxsize=64)
def successes(dice: int, sides: int, success_on: int) -> tuple[int, ...]:
    """Return the number of ways to roll 0 successes, 1 success and so on."""
    good = max(0, sides - success_on + 1)
    return tuple(comb(dice, n) * good**n * (sides - good) ** (dice - n) for n in range(dice + 1))
