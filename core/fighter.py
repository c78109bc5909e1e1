"""A character in the forecast's fights. Each rule system that has a forecast subclasses it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import ClassVar, Generic, Self, TypeVar

from woundbox.core.pack import amount_left, supply_name
from woundbox.core.play import S
from woundbox.core.sheet import Item, Sheet, Track
from woundbox.core.text import folded

K = TypeVar("K")
V = TypeVar("V")
W = TypeVar("W")


class Memo(dict[K, V]):
    """A table that works out each entry when it is first asked for."""

    __slots__ = ("_work_out",)

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


class Fighter(ABC, Generic[S, W]):
    """One character, who fights many times over with weapons of the type W.

    Those who are alike are shallow copies of one fighter, so that they share its memos. Large
    memos should hold no cycles, and little that the garbage collector tracks: a collection
    cannot be paused, and would hold the window.
    """

    __slots__ = ("_arms", "_drawn", "random", "shots", "standing", "weapon")

    tactics: ClassVar[Sequence[str]]
    """Sentences that say how these rules are played, what standing is, and what a grave wound."""
    unused_fields: ClassVar[Sequence[str]] = ()
    """Those of the system's own fields that make no difference to a fight."""

    def __init__(self, sheet: S, random: Random, weapons: Iterable[tuple[W, str]]) -> None:
        """`weapons` are in the sheet's order, each with the name of its ammunition, if any."""
        self.random = random.random
        self._arms = _in_order_of_use(sheet, weapons)
        self.standing = True
        self.weapon: W | None = None
        self.shots = 0
        """What is left for the weapon in hand; 0 if it needs no ammunition."""
        self._drawn = 0

    @property
    def is_armed(self) -> bool:
        return bool(self._arms)

    def begin(self) -> None:
        """Be as on the sheet again. A subclass extends this, and sets `standing`."""
        self._draw(0)

    @abstractmethod
    def take_turn(self, target: Self) -> None:
        """Attack if able, and update the target's `standing`."""

    @property
    @abstractmethod
    def is_dead(self) -> bool: ...

    @property
    @abstractmethod
    def is_gravely_wounded(self) -> bool: ...

    def spend_shot(self) -> None:
        self.shots -= 1
        if not self.shots:
            self._draw(self._drawn + 1)

    def _draw(self, index: int) -> None:
        self._drawn = index
        self.weapon, self.shots = self._arms[index] if index < len(self._arms) else (None, 0)


def _in_order_of_use(sheet: Sheet, weapons: Iterable[tuple[W, str]]) -> list[tuple[W, int]]:
    """The weapons that get used, each with its shots. The first to shoot a supply empties it."""
    supplies: list[Item | Track] = [*sheet.inventory, *sheet.tracks]
    arms: list[tuple[W, int]] = []
    for weapon, ammunition in weapons:
        if not ammunition:
            return [*arms, (weapon, 0)]
        own = [each for each in supplies if folded(supply_name(each)) == folded(ammunition)]
        supplies = [each for each in supplies if each not in own]
        if shots := sum(map(amount_left, own)):
            arms.append((weapon, shots))
    return arms
