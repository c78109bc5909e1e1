"""An Iapheia character in the forecast. Each state and each blow is worked out only once."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from itertools import accumulate
from random import Random

from msgspec.structs import replace

from woundbox.core.dice.counting import TooMuchWork, Work
from woundbox.core.dice.exploding import Pool, highest_and_rest
from woundbox.core.dice.source import Need
from woundbox.core.fighter import Fighter, Memo
from woundbox.core.iapheia import derived
from woundbox.core.iapheia.advice import advise
from woundbox.core.iapheia.damage import damage_after, parse_damage
from woundbox.core.iapheia.harm import Blow, Harm, struck
from woundbox.core.iapheia.sheet import IapheiaSheet, Weapon, Wound, WoundKind
from woundbox.core.records import swapped
from woundbox.core.text import tr

Roll = tuple[int, ...]
"""A roll's damage with no Grit spent, with one point, and so on."""
_TABLE_WORK = 2500
"""Dice that take more work than this to tabulate are rolled one by one."""
_WOUND_KINDS: tuple[WoundKind, ...] = ("flesh", "mortal")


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
            rolls, shares = table
            return lambda: rolls[bisect(shares, random.random())]
        need = Need("", "", (pool.sides,) * pool.dice, pool.explode_on, pool.cap)
        return lambda: _roll_of(need.throw(random), modifier, grit)


class _State:
    """A sheet as some hits have left it."""

    __slots__ = ("after", "chances", "sheet")

    def __init__(self, sheet: IapheiaSheet, states: "_States") -> None:
        self.sheet = sheet
        self.chances = states.chances_to_hit(sheet)
        """By the target's Defence."""
        self.after = Memo(partial(states.outcomes, sheet))
        """The next state, by attack type and then by roll."""


class _States:
    """All the states that one sheet has come to."""

    def __init__(self) -> None:
        self._known: dict[Hashable, _State] = {}
        self._chances: dict[Hashable, Memo[int, float]] = {}

    def chances_to_hit(self, sheet: IapheiaSheet) -> Memo[int, float]:
        def chance(defence: int) -> float:
            dice = derived.check_dice(sheet, "attack")
            return derived.chance_of(dice, derived.to_hit(sheet, None, defence)).share

        return self._chances.setdefault(len(sheet.wounds), Memo(chance))

    def outcomes(self, sheet: IapheiaSheet, attack_type: str) -> Memo[Roll, _State]:
        body = derived.body_of(sheet, attack_type)
        blows = Memo(partial(struck, body))

        def landed(result: tuple[Blow, int]) -> _State:
            blow, grit = result
            after = replace(sheet, grazes=blow.body.grazes, grit=sheet.grit - grit)
            if blow.harm in _WOUND_KINDS:
                wound = Wound(id=blow.harm, kind=blow.harm, open=True, due=None)
                after = replace(after, wounds=(*sheet.wounds, wound))
            if blow.body.armour != body.armour:
                piece = derived.armour_that_counts(sheet, attack_type)
                assert piece
                after = replace(after, armour=swapped(sheet.armour, replace(piece, broken=True)))
            return self.of(replace(after, dead=blow.body.dead))

        states = Memo(landed)

        def outcome(roll: Roll) -> _State:
            grit = _best_buy(tuple([blows[damage].harm for damage in roll]))
            return states[blows[roll[grit]], grit]

        return Memo(outcome)

    def of(self, sheet: IapheiaSheet) -> _State:
        key = sheet.dead or (sheet.grazes, sheet.grit, sheet.wounds, sheet.armour)
        if (state := self._known.get(key)) is None:
            state = self._known[key] = _State(sheet, self)
        return state


class IapheiaFighter(Fighter[IapheiaSheet, _Weapon]):
    """Rolls to hit as `rolls.Attack` does, and is harmed as `hits.Land` harms."""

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
        self._state = self._first = _States().of(sheet)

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
            state = target._state = state.after[weapon.type][weapon.rollers[state.sheet.grit]()]
            target.standing = not state.sheet.dead

    @property
    def is_dead(self) -> bool:
        return self._state.sheet.dead

    @property
    def is_gravely_wounded(self) -> bool:
        return self._state.sheet.has("mortal")
