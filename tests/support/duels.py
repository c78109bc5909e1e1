"""The exact odds of a duel, in fractions, from the rules as written. It imports no engine."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple

FIRST = Fraction(210, 400)
"""The chance that one d20 is at least another: whoever is seated first wins a tie."""


def _lessened(damage, trait):
    return {"": damage, "half": min(damage, max(1, damage // 2)), "cap": min(damage, 4)}[trait]


@cache
def _exploding(dice, sides, spare):
    """The chance of each sorted handful, when a 6 or more adds a die and `spare` may be added."""
    if not dice:
        return {(): Fraction(1)}
    found = Counter()
    for face in range(1, sides + 1):
        adds = face >= 6 and spare > 0
        for rest, chance in _exploding(dice - 1 + adds, sides, spare - adds).items():
            found[tuple(sorted((face, *rest)))] += chance / sides
    return found


class Iapheian(NamedTuple):
    dice: int
    sides: int
    pt: int
    attack: int = 11
    defence: int = 10
    grit: int = 0
    plate: int = 0
    """The bonus of armour that can break."""
    trait: str = ""
    grazes: int = 0
    flesh: bool = False
    mortal: bool = False
    dead: bool = False

    @property
    def standing(self):
        return not self.dead

    @property
    def grave(self):
        return self.mortal

    def to_hit(self, other):
        rolls = list(product(range(1, 21), *[range(1, 7)] * (self.flesh + self.mortal)))
        return Fraction(sum(sum(r) <= self.attack + 10 - other.defence for r in rolls), len(rolls))

    def hit_by(self, other):
        for faces, chance in _exploding(other.dice, other.sides, other.dice).items():
            spends = range(min(self.grit, len(faces)) + 1)
            rows = [self._row(faces[: len(faces) - n]) for n in spends]
            harms = [self._harm(row) for row in rows]
            gains = [harms[0] - harm for harm in harms]
            spent = max(spends, key=lambda n: (Fraction(gains[n], n or 1), gains[n], -n))
            harm = harms[spent]
            after = self._replace(
                grit=self.grit - spent,
                plate=0 if rows[spent] else self.plate,
                grazes=self.grazes + (harm == 0),
                flesh=self.flesh or harm == 1,
                mortal=self.mortal or harm == 2,
                dead=harm == 3,
            )
            yield after, chance

    def _row(self, faces):
        damage = _lessened(max(1, sum(faces)), self.trait)
        return min(3, damage // max(1, self.pt + self.plate - self.grazes))

    def _harm(self, row):
        row += row == 1 and self.flesh
        return row + (row == 2 and self.mortal)


def _successes(dice):
    return [Fraction(comb(dice, n), 2**dice) for n in range(dice + 1)]


class Mettler(NamedTuple):
    damage: int
    health: int
    attack: int = 3
    defence: int = 3
    mettle: int = 3
    protection: int = 0
    stuns: bool = False
    trait: str = ""
    stays_up: bool = False
    """Whether 0 Health gives only Maimed and the roll."""
    stun: int = 0
    maimed: bool = False
    standing: bool = True

    @property
    def dead(self):
        return self.health <= -self.mettle

    @property
    def grave(self):
        return self.health <= 0

    def to_hit(self, other):
        own, their = (
            _successes(self.attack - self.maimed),
            _successes(other.defence - other.maimed),
        )
        return sum(chance * sum(their[:n]) for n, chance in enumerate(own))

    def hit_by(self, other):
        taken = _lessened(max(0, other.damage - self.protection), self.trait)
        if other.stuns:
            after = self._replace(stun=self.stun + taken)
        else:
            after = self._replace(health=self.health - taken, maimed=self.health <= taken)
        stays = Fraction(not after.dead and after.stun <= max(0, 2 * after.health))
        if after.health <= 0:
            stays *= self.stays_up * sum(_successes(self.mettle - after.maimed)[2:])
        yield after, stays
        yield after._replace(standing=False), 1 - stays


@cache
def exact_odds(hero, foe):
    """The chances that the hero wins, dies, and lives gravely wounded. Every hit must tell."""

    @cache
    def to_hit(attacker, target):
        return attacker.to_hit(target)

    @cache
    def results(target, attacker):
        found = Counter()
        for after, chance in target.hit_by(attacker):
            found[after] += chance
        return [(after, chance) for after, chance in found.items() if chance]

    @cache
    def value(hero, foe):
        """For each of the three chances: (with the hero to act, with the foe to act)."""
        if not (hero.standing and foe.standing):
            return [(n, n) for n in (hero.standing, hero.dead, hero.grave and not hero.dead)]
        p, q, found = to_hit(hero, foe), to_hit(foe, hero), []
        for n in range(3):
            struck = p * sum(c * value(hero, after)[n][1] for after, c in results(foe, hero))
            suffered = q * sum(c * value(after, foe)[n][0] for after, c in results(hero, foe))
            # If both miss, the duel is where it was.
            first = (struck + (1 - p) * suffered) / (1 - (1 - p) * (1 - q))
            found.append((first, suffered + (1 - q) * first))
        return found

    return [FIRST * first + (1 - FIRST) * second for first, second in value(hero, foe)]
