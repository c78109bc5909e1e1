"""Exact counting of dice totals with big integers.

A distribution is packed into one long integer, whose digits are the number of ways to make each
total. Adding two dice is then one multiplication, and adding a constant is a shift.
"""

from collections.abc import Iterator, Mapping
from math import comb

from woundbox.core.errors import Refusal
from woundbox.core.text import tr

USUAL_WORK = 80_000


class TooMuchWork(Refusal):
    """The refusal raised when counting odds would exceed its `Work` budget."""

    def __init__(self) -> None:
        super().__init__(tr("These odds are too much to count exactly. The roll still works."))


class Work:
    """A budget for a calculation, in steps of about a microsecond, charged in advance."""

    def __init__(self, steps: float = USUAL_WORK) -> None:
        self.left = steps

    def spend(self, steps: float) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooMuchWork

    def times(self, a: int, b: int) -> int:
        first, second = a.bit_length() + 30, b.bit_length() + 30
        self.spend(1 + first * second / (first if first < second else second) ** 0.415 / 22_000)
        return a * b


class Tally:
    """A codec that packs a distribution into one integer, and unpacks it.

    It holds counts of at most `of`, for totals from 0 to `highest`.
    """

    def __init__(self, of: int, highest: int, work: Work) -> None:
        self.work = work
        self.width = of.bit_length() // 8 + 1
        self.bits = 8 * self.width
        self.step = 1 + (highest + 1) * self.width / 2000
        """The cost in `Work` steps of one addition or shift."""
        work.spend((highest + 1) * (0.5 + self.width / 100))
        self._powers: dict[tuple[int, int], int] = {}

    def pack(self, ways: Mapping[int, int], lowest: int = 0) -> int:
        totals = range(lowest, max(ways, default=lowest) + 1)
        self.work.spend(len(totals) / 2)
        raw = b"".join(ways.get(total, 0).to_bytes(self.width, "little") for total in totals)
        return int.from_bytes(raw, "little")

    def run_of(self, faces: int) -> int:
        """Return the packed distribution of one die that shows 0 to `faces` - 1."""
        return ((1 << (faces * self.bits)) - 1) // ((1 << self.bits) - 1)

    def power(self, die: int, dice: int) -> int:
        if dice < 2:
            return die if dice else 1
        if (die, dice) not in self._powers:
            half = dice - 1 if (die, dice - 1) in self._powers else dice // 2
            both = self.power(die, half), self.power(die, dice - half)
            self._powers[die, dice] = self.work.times(*both)
        return self._powers[die, dice]

    def unpack(self, packed: int, lowest: int = 0) -> dict[int, int]:
        width, read = self.width, int.from_bytes
        raw = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
        counts = [read(raw[at : at + width], "little") for at in range(0, len(raw), width)]
        return {total: count for total, count in enumerate(counts, lowest) if count}


def explosions(dice: int, cap: int, cut_off: bool = False) -> Iterator[tuple[int, int, int]]:
    """Yield each way an exploding roll can end, as (high dice, low dice, number of orderings).

    High dice meet the condition to explode, and low dice do not. With `cut_off`, rolls that would
    go on past the cap are left out instead of stopped.
    """
    if not dice:
        yield 0, 0, 1
        return
    for high in range(cap + 1):
        yield high, dice, comb(dice + high - 1, high)
    for low in () if cut_off else range(dice):
        yield dice + cap - low, low, comb(dice + cap, low)
