"""An Iapheia character in the forecast. Each state and each blow is worked out only once."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from itertools import accumulate
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.dice.counting import TooMuchWork, Work
from woundbox.core.dice.exploding import Pool, highest_and_rest
from woundbox.core.dice.source import Need
from woundbox.core.fighter import Fighter, Memo
from woundbox.core.iapheia import derived
from woundbox.core.iapheia.advice import advise
from woundbox.core.iapheia.damage import damage_after, parse_damage
from woundbox.core.iapheia.harm import Blow, Body, Harm, struck
from woundbox.core.iapheia.sheet import Armour, IapheiaSheet, Weapon, Wound
from woundbox.core.records import swapped
from woundbox.core.text import tr

Roll = tuple[int, ...]
"""A roll's damage with no Grit spent, with one point, and so on."""
_TABLE_WORK = 2500
"""Dice that take more work than this to tabulate are rolled one by one."""


def _roll_of(faces: tuple[int, ...], modifier: int, grit: int) -> Roll:
    return tuple(damage_after(faces, modifier, n) for n in range(min(grit, len(faces)) + 1))


@lru_cache(maxsize=128)
def _table(pool: Pool, modifier: int, grit: int) -> tuple[list[Roll], list[float]] | None:
    """Every roll, and the share of all rolls that come up to and including it."""
    ways: Counter[Roll] = Counter()
    work = Work(_TABLE_WORK)
    try:
        for highest, rests in highest_and_rest(pool, grit, work).items():
            work.spend(len(rests) * (grit + 1))
            for rest, count in rests.items():
                ways[_roll_of(highest, rest + modifier, grit)] += count
    except TooMuchWork:
        return None
    every = pool.of
    return list(ways), [count / every for count in accumulate(ways.values())]


@lru_cache(maxsize=256)
def _best_buy(results: tuple[Harm, ...]) -> int:
    return advise(results).best


class _Weapon:
    """A weapon's attack type, and what rolls its damage for a victim with so much Grit."""

    def __init__(self, weapon: Weapon, wielder: IapheiaSheet, random: Random) -> None:
        damage, options = parse_damage(weapon.damage), wielder.options
        added = options.most_added(damage.count)
        self.type = weapon.type
        self.rollers = Memo(self._roller)
        self._pool = Pool(damage.count, damage.sides, options.explode_on, added)
        self._modifier, self._random = damage.modifier, random

    def _roller(self, grit: int) -> Callable[[], Roll]:
        pool, modifier, random = self._pool, self._modifier, self._random
        if not pool.dice:
            return lambda: (modifier,)
        if table := _table(pool, modifier, min(grit, pool.most_dice)):
            (rolls, shares), draw = table, random.random
            return lambda: rolls[bisect(shares, draw())]
        need = Need("", "", (pool.sides,) * pool.dice, pool.explode_on, pool.cap)
        return lambda: _roll_of(need.throw(random), modifier, grit)


class _State(Struct, gc=False):
    """A sheet as some hits have left it."""

    number: int
    sheet: IapheiaSheet
    chances: Memo[int, float]
    """To hit, by the target's Defence."""


class _States(dict[tuple[int, str, Roll], _State]):
    """The state that one sheet comes to next, by its state's number, an attack type and a roll."""

    def __init__(self) -> None:
        self._all: list[_State] = []
        self._known: dict[Hashable, _State] = {}
        self._chances: dict[int, Memo[int, float]] = {}
        self._bodies: dict[tuple[int, str], Body] = {}
        self._results: dict[Hashable, _State] = {}

    def of(self, sheet: IapheiaSheet) -> _State:
        key = sheet.dead or (sheet.grazes, sheet.grit, sheet.wounds, sheet.armour)
        if key not in self._known:
            # In a fight, only a new wound changes the roll to hit.
            chances = self._chances.setdefault(len(sheet.wounds), Memo(partial(_to_hit, sheet)))
            self._known[key] = _State(len(self._all), sheet, chances)
            self._all.append(self._known[key])
        return self._known[key]

    def __missing__(self, hit: tuple[int, str, Roll]) -> _State:
        number, attack_type, roll = hit
        sheet = self._all[number].sheet
        if (body := self._bodies.get((number, attack_type))) is None:
            body = self._bodies[number, attack_type] = derived.body_of(sheet, attack_type)
        grit = _best_buy(tuple([struck(body, each).harm for each in roll])) if roll[1:] else 0
        blow = struck(body, roll[grit])
        breaks = blow.body.armour != body.armour
        if (result := (number, attack_type, blow.harm, grit, breaks)) not in self._results:
            piece = derived.armour_that_counts(sheet, attack_type) if breaks else None
            self._results[result] = self.of(_harmed(sheet, blow, grit, piece))
        state = self[hit] = self._results[result]
        return state


def _harmed(sheet: IapheiaSheet, blow: Blow, grit: int, broken: Armour | None) -> IapheiaSheet:
    sheet = replace(sheet, grazes=blow.body.grazes, grit=sheet.grit - grit, dead=blow.body.dead)
    if blow.harm == "flesh" or blow.harm == "mortal":
        wound = Wound(id=blow.harm, kind=blow.harm, open=True, due=None)
        sheet = replace(sheet, wounds=(*sheet.wounds, wound))
    if broken:
        sheet = replace(sheet, armour=swapped(sheet.armour, replace(broken, broken=True)))
    return sheet


def _to_hit(sheet: IapheiaSheet, defence: int) -> float:
    return derived.chance_to_hit(sheet, None, defence).share


class IapheiaFighter(Fighter[IapheiaSheet, _Weapon]):
    """Rolls to hit as `rolls.Attack` does, and is harmed as `hits.Land` harms."""

    __slots__ = ("_after", "_defence", "_first", "_state")

    tactics = (
        tr("Grit goes to the best buy."),
        tr("All who live are standing, and fight on with their penalty dice."),
        tr("A grave wound is a Mortal Wound."),
    )
    unused_fields = ("task", "aid", "max_grit")

    def __init__(self, sheet: IapheiaSheet, random: Random) -> None:
        weapons = ((_Weapon(each, sheet, random), each.ammunition) for each in sheet.weapons)
        super().__init__(sheet, random, weapons)
        self._defence = derived.target_number(sheet, "defence").value
        self._after = _States()
        self._state = self._first = self._after.of(sheet)

    def begin(self) -> None:
        super().begin()
        self._state, self.standing = self._first, True

    def take_turn(self, target: "IapheiaFighter") -> None:
        if (weapon := self.weapon) is None:
            return
        if self.shots:
            self.spend_shot()
        if self.random() < self._state.chances[target._defence]:
            state = target._state
            roll = weapon.rollers[state.sheet.grit]()
            state = target._state = target._after[state.number, weapon.type, roll]
            target.standing = not state.sheet.dead

    @property
    def is_dead(self) -> bool:
        return self._state.sheet.dead

    @property
    def is_gravely_wounded(self) -> bool:
        return self._state.sheet.has("mortal")
