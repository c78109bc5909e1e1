"""The sampler beside exact odds, and beside fights played through the engine."""

import random
from math import hypot

import pytest
from msgspec.structs import replace

from support.duels import Iapheian, Mettler, exact_odds
from support.fights import brawler, lineup_of, loaded, played, seated, shares, shooter, trait
from woundbox.core.forecast.sampler import forecast
from woundbox.core.iapheia import fighter
from woundbox.core.iapheia.sheet import Armour, IapheiaOptions, Stats, Wound
from woundbox.core.mettle.sheet import Armour as Padding
from woundbox.core.mettle.sheet import MettleOptions
from woundbox.core.sheet import Hazard

FLESH = Wound(id="f", kind="flesh", open=True, due=99_999)
DUELS = {
    "knives": (Iapheian(1, 6, pt=3), Iapheian(1, 6, pt=3, attack=9)),
    "Grit": (Iapheian(1, 6, pt=3, grit=2), Iapheian(2, 6, pt=2, defence=8)),
    "armour, a wound": (Iapheian(1, 8, pt=2, plate=2, flesh=True), Iapheian(1, 6, pt=3)),
    "traits": (Iapheian(1, 10, pt=2, trait="half"), Iapheian(1, 10, pt=2, trait="cap")),
    "one blow": (Mettler(20, 5, attack=9, defence=1), Mettler(20, 5, attack=9, defence=1)),
    "padding": (Mettler(4, 8, protection=2), Mettler(7, 10, defence=2, trait="half")),
    "fists": (Mettler(5, 7, stuns=True, attack=5), Mettler(9, 6, trait="cap")),
    "Mettle rolls": (Mettler(3, 3, mettle=6, stays_up=True), Mettler(3, 4, stays_up=True)),
}


def sheet_for(who, it):
    traits = trait(it.trait, most=4) if it.trait else ()
    if isinstance(it, Iapheian):
        return shooter(
            who,
            f"{it.dice}d{it.sides}",
            base_pt=it.pt,
            grit=it.grit,
            stats=Stats(attack=it.attack, defence=it.defence),
            armour=(Armour(id="a", bonus=it.plate, breakable=True),) if it.plate else (),
            wounds=(FLESH,) * it.flesh,
            traits=traits,
        )
    same = ("health", "attack", "defence", "mettle", "stuns")
    return brawler(
        who,
        it.damage,
        **{name: getattr(it, name) for name in same},
        armour=(Padding(id="a", protection=it.protection),),
        options=MettleOptions(at_zero="maimed" if it.stays_up else "all"),
        traits=traits,
    )


def duel(hero, foe):
    return lineup_of(seated([sheet_for("hero", hero)], [sheet_for("foe", foe)]))


def misses(found, exact):
    counts = found.party_wins, found.deaths[0], found.grave_wounds[0]
    return [abs(n / found.fights - chance) for n, chance in zip(counts, exact, strict=True)]


@pytest.mark.parametrize("name", DUELS)
def test_a_duel_is_within_the_margin_of_its_exact_odds(name):
    found = forecast(duel(*DUELS[name]), 4000)
    assert max(misses(found, exact_odds(*DUELS[name]))) <= found.margin


def test_dice_too_large_to_tabulate_give_the_same_odds(monkeypatch):
    monkeypatch.setattr(fighter, "_table", lambda *dice: None)
    found = forecast(duel(*DUELS["Grit"]), 4000)
    assert max(misses(found, exact_odds(*DUELS["Grit"]))) <= found.margin


def test_the_margin_holds_about_19_times_in_20():
    lineup, exact = duel(*DUELS["one blow"]), exact_odds(*DUELS["one blow"])
    samples = [forecast(lineup, 40, seed) for seed in range(200)]
    assert 180 <= sum(misses(each, exact)[0] <= each.margin for each in samples) <= 198


def _iapheia_skirmish():
    coat = Armour(id="a", bonus=2, against=("bullet",), breakable=True)
    ada = loaded(shooter("ada", "2d6", "1d6", type="bullet", grit=2, armour=(coat,), base_pt=3), 1)
    bo = shooter("bo", "1d10", wounds=(FLESH,), grazes=2, options=IapheiaOptions(explode_on=4))
    cover = Hazard(id="h", target=2, scope="defence")
    foes = [
        shooter("ghoul", "2d6", base_pt=2, traits=trait("half", "bullet"), hazards=(cover,)),
        shooter("guard", "3d6", type="bullet", base_pt=2, grit=1, stats=Stats(attack=9)),
    ]
    return seated([ada, bo], foes)


def _mettle_skirmish():
    tough = MettleOptions(at_zero="maimed")
    ada = brawler("ada", 6, type="fire", cost=4, health=4, mettle=5, attack=5, options=tough)
    bo = brawler("bo", 5, stuns=True, health=5, attack=5, armour=(Padding(id="a"),), maimed=True)
    foes = [
        brawler("troll", 5, cost=2, health=3, attack=5, defence=2, traits=trait("half", "fire")),
        loaded(brawler("thug", 9, 3, health=4, attack=4, defence=1), 1),
    ]
    return seated([ada, bo], foes)


SKIRMISHES = {"iapheia": _iapheia_skirmish(), "mettle": _mettle_skirmish()}


@pytest.mark.parametrize("rules", SKIRMISHES)
def test_a_skirmish_goes_as_it_does_in_the_engine(rules):
    sampled, real = forecast(lineup_of(SKIRMISHES[rules])), played(SKIRMISHES[rules], 120)
    assert shares(sampled, 2) == pytest.approx(
        shares(real, 2), abs=hypot(sampled.margin, real.margin)
    )


def _sure_iapheian(who, pick):
    armour = tuple(
        Armour(id=f"a{n}", bonus=pick([1, 3]), breakable=pick([True, True, False]), against=against)
        for n, against in enumerate([(), ("fire",)])
    )
    damages = (pick(["3", "5", "8", "12", "20"]) for _ in range(2))
    fields = {"armour": armour, "base_pt": pick([3, 6]), "wounds": pick([(), (FLESH,)])}
    return shooter(who, *damages, type=pick(["", "fire"]), stats=Stats(attack=99), **fields)


def _sure_mettler(who, pick):
    rules = {"at_zero": pick(["all", "dying", "maimed"]), "action_cost": pick([0, 3])}
    return brawler(
        who,
        *(pick([2, 4, 7]) for _ in range(2)),
        type=pick(["", "fire"]),
        stuns=pick([True, False]),
        cost=pick([0, 2, 4]),
        ap=pick([0, 4]),
        stun=pick([0, 7]),
        mettle=pick([2, 6]),
        defence=0,
        armour=(Padding(id="a", protection=pick([0, 1]), weight=2),),
        options=MettleOptions(success_on=1, **rules),
    )


def sure_duel(make, seed):
    """One in which only the turn order is left to chance."""
    pick = random.Random(seed).choice
    hero, foe = (
        replace(
            pick([sheet := make(who, pick), loaded(sheet, 2)]),
            traits=pick([(), (), trait("half"), trait("cap", "fire", most=3)]),
        )
        for who in ("hero", "foe")
    )
    return seated([hero], [foe])


def endings(fight):
    """Of one fight for each of these seeds, which give both turn orders on either path."""
    return {(*shares(found, 1).values(), found.rounds()) for found in map(fight, (4, 5))}


@pytest.mark.parametrize("make", [_sure_iapheian, _sure_mettler])
def test_with_no_luck_in_it_a_duel_ends_exactly_as_in_the_engine(make):
    for seed in range(25):
        world = sure_duel(make, seed)
        sampled = endings(lambda n, world=world: forecast(lineup_of(world), 1, n))
        assert sampled == endings(lambda n, world=world: played(world, 1, n)), seed
