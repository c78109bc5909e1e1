"""Fights to forecast, and the same fights played through the engine by the stated tactics."""

import random
from collections import Counter

from msgspec.structs import replace

from support.lone import iapheia, mettle
from woundbox.core import engine
from woundbox.core.actions.turns import RollTurnOrder
from woundbox.core.dice.source import Dice
from woundbox.core.errors import Refusal
from woundbox.core.forecast.lineup import lineup_at
from woundbox.core.forecast.sampler import Forecast
from woundbox.core.iapheia import rolls
from woundbox.core.iapheia import sheet as iapheia_sheet
from woundbox.core.iapheia.advice import advise
from woundbox.core.iapheia.harm import ROWS
from woundbox.core.mettle import contests, derived, effort
from woundbox.core.mettle import sheet as mettle_sheet
from woundbox.core.play import World
from woundbox.core.registry import system_of
from woundbox.core.sheet import Item, Trait
from woundbox.core.table import Member, Table


def shooter(who, *damages, type="melee", grit=0, **fields):
    """An Iapheia character with a weapon for each damage."""
    weapons = tuple(
        iapheia_sheet.Weapon(id=f"w{n}", name=f"Weapon {n}", damage=damage, type=type)
        for n, damage in enumerate(damages)
    )
    return iapheia(who, **{"weapons": weapons, "grit": grit, "max_grit": grit, **fields})


def brawler(who, *damages, health=10, stuns=False, cost=0, type="", **fields):
    """A Mettle character with a weapon for each damage."""
    weapons = tuple(
        mettle_sheet.Weapon(
            id=f"w{n}", name=f"Weapon {n}", damage=damage, stun=stuns, cost=cost, type=type
        )
        for n, damage in enumerate(damages)
    )
    return mettle(who, **{"weapons": weapons, "health": health, "max_health": health, **fields})


def loaded(sheet, shots):
    """The sheet, with that many shots for its first weapon."""
    first, *others = sheet.weapons
    weapons = (replace(first, ammunition="Shot"), *others)
    return replace(sheet, weapons=weapons, inventory=(Item(id="s", name="Shot", count=shots),))


def trait(effect, *against, most=1):
    return (Trait(id="t", name="Odd", effect=effect, against=against, most=most),)


def seated(party, foes, **fields):
    members = [Member(id=each.id) for each in party]
    members += [Member(id=each.id, side="foes") for each in foes]
    table = Table(id="table", members=tuple(members), **fields)
    return World({each.id: each for each in (*party, *foes)}, table)


def lineup_of(world):
    return lineup_at(world.table, world.sheets)


def shares(found, party_size):
    """Every figure of a forecast that is a chance, by name."""
    counts = {
        name: getattr(found, name)
        for name in ("party_wins", "foes_win", "undecided", "anyone_dies")
    }
    for place in range(party_size):
        counts[f"death {place}"] = found.deaths[place]
        counts[f"grave wound {place}"] = found.grave_wounds[place]
    for n in (1, 2, 3, 5, 8):
        counts[f"over by round {n}"] = sum(found.lengths[each] for each in range(n + 1))
    return {name: count / found.fights for name, count in counts.items()}


def played(world, fights, seed=0):
    """What comes of fighting with real actions. None of the forecast's own code decides it."""
    chance, found = random.Random(seed), Forecast()
    party = [seat.id for seat in world.table.members if seat.side == "party"]
    for _ in range(fights):
        fight = _EngineFight(world, chance)
        found.lengths[fight.run()] += 1
        left = {fight.sides[who] for who in fight.standing()}
        ours = [fight.sheets[who] for who in party]
        found.fights += 1
        found.party_wins += left == {"party"}
        found.foes_win += left == {"foes"}
        found.anyone_dies += any(each.dead for each in ours)
        found.deaths += Counter(n for n, each in enumerate(ours) if each.dead)
        found.grave_wounds += Counter(n for n, each in enumerate(ours) if _is_grave(each))
    return found


def _is_grave(sheet):
    return not sheet.dead and (
        sheet.has("mortal") if sheet.rules == "iapheia" else sheet.health < 1
    )


class _EngineFight:
    def __init__(self, world, chance):
        self.sheets, self.chance = dict(world.sheets), chance
        self.sides = {seat.id: seat.side for seat in world.table.members}
        rolled = engine.apply(world, RollTurnOrder(), self._dice(), "order")
        self.order = [seat.id for seat in rolled.changes["table"][1].members]
        self.steps = 0

    def standing(self):
        alive = (each for each in self.sheets.values() if not each.dead)
        return [each.id for each in alive if not system_of(each).why_unable(each)]

    def run(self):
        for number in range(1, 51):
            for who in self.order:
                standing = self.standing()
                opponents = [each for each in standing if self.sides[each] != self.sides[who]]
                if who in standing and opponents:
                    self._turn(self.sheets[who], self.sheets[self.chance.choice(opponents)])
            if len({self.sides[who] for who in self.standing()}) < 2:
                return number
        return 50

    def _dice(self, typed=()):
        return Dice(typed, lambda need: need.throw(self.chance))

    def _apply(self, action, dice):
        self.steps += 1
        return engine.apply(World(self.sheets), action, dice, f"step{self.steps}")

    def _turn(self, sheet, target):
        attack = self._iapheia if sheet.rules == "iapheia" else self._mettle
        for weapon in sheet.weapons:
            try:
                outcome = attack(sheet, weapon, target)
            except Refusal as refusal:
                assert "has no Shot left" in str(refusal) or " AP, " in str(refusal)
                continue
            self.sheets |= {who: after for who, (_, after) in outcome.changes.items()}
            return

    def _iapheia(self, sheet, weapon, target):
        attack = rolls.Attack(sheet.id, weapon.damage, weapon.type, weapon.name, target.as_other)
        outcomes = [self._apply(attack, dice := self._dice())]
        if len(dice.answers) < 2 or outcomes[0].result["severity"] < 0:
            return outcomes[0]
        for grit in range(1, min(target.grit, len(dice.answers[1])) + 1):
            outcomes.append(self._apply(replace(attack, grit=grit), self._dice(dice.answers)))
        return outcomes[advise([ROWS[each.result["severity"]] for each in outcomes]).best]

    def _mettle(self, sheet, weapon, target):
        attack = contests.Attack(
            sheet.as_other,
            target.as_other,
            damage=weapon.damage,
            stun=weapon.stun,
            weapon=weapon.name,
            cost=weapon.cost,
            type=weapon.type,
        )
        try:
            return self._apply(attack, self._dice())
        except Refusal as refusal:
            cost = effort.cost_of(sheet, weapon.cost)
            if " AP, " not in str(refusal) or cost > derived.max_ap(sheet).value:
                raise
            return self._apply(effort.Recover(sheet.id), self._dice())


def five_against_ten():
    """Fights in which no two are alike, by name. Some run long, and some the whole 50 rounds."""
    usual = ("1d6", "1d8", "1d10", "2d6", "3d6", "2d8", "1d6+1")

    def iapheian(who, n, pt=6, dice=usual, **fields):
        coat = iapheia_sheet.Armour(id="a", bonus=1 + n % 2, breakable=n % 3 == 0)
        fields |= {"base_pt": pt + n % 3, "armour": (coat,), "grit": n % 4}
        stats = iapheia_sheet.Stats(attack=9 + n % 5, defence=9 + n % 4)
        return shooter(
            who, dice[n % len(dice)], type=("melee", "bullet")[n % 2], stats=stats, **fields
        )

    def mettler(who, n, health=10, **fields):
        coat = mettle_sheet.Armour(id="a", protection=n % 2, weight=n % 3)
        fields |= {"armour": (coat,), "attack": 3 + n % 3, "defence": 2 + n % 2, "ap": 4}
        return brawler(who, 2 + n % 6, health=health + n, stuns=n % 5 == 4, cost=n % 3, **fields)

    def world(make, **fields):
        everyone = [make(f"c{n}", n, **fields) for n in range(15)]
        return seated(everyone[:5], everyone[5:])

    return {
        "Iapheia": world(iapheian),
        "Iapheia, PT 30": world(iapheian, pt=30),
        "Iapheia, PT 30, huge dice": world(iapheian, pt=30, dice=("3d10", "4d8", "6d6", "2d20")),
        "Iapheia, all immune": world(iapheian, traits=trait("immune")),
        "Mettle": world(mettler),
        "Mettle, Health 60": world(mettler, health=60),
        "Mettle, all immune": world(mettler, traits=trait("immune")),
    }
