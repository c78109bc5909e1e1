"""Who takes part in a forecast, what it refuses, and what it says."""

from collections import Counter

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from support.fights import brawler, lineup_of, loaded, seated, shooter, trait
from support.hit_points import HitPoints, PlainSheet
from woundbox.core.errors import Refusal
from woundbox.core.forecast.lineup import lineup_at
from woundbox.core.forecast.report import Report, tactics
from woundbox.core.forecast.sampler import Forecast, forecast
from woundbox.core.iapheia.sheet import Stats
from woundbox.core.registry import SYSTEMS
from woundbox.core.sheet import Hazard
from woundbox.core.table import Encounter, Foe, Group, Member, Table, Wave

ADA, BO, GUARD = shooter("ada", "2d6"), shooter("bo", "1d8"), shooter("guard", "1d8")


def lineup(party, foes, **fields):
    return lineup_of(seated(party, foes, **fields))


def sides(found):
    return [(each.name, each.in_party) for each in found.entrants]


def test_the_away_dead_missing_and_neutral_take_no_part():
    members = (
        Member(id="guard", side="foes", hidden=True),
        Member(id="ada"),
        Member(id="away", away=True),
        Member(id="dead"),
        Member(id="missing", path="gone.wbsheet"),
        Member(id="clerk", side="neutral"),
    )
    everyone = [ADA, GUARD, shooter("away"), shooter("dead", dead=True), brawler("clerk")]
    found = lineup_at(Table(id="t", members=members), {each.id: each for each in everyone})
    assert sides(found) == [("Ada", True), ("Guard", False)]


def test_an_encounter_comes_at_once_with_its_allies_and_without_the_foes_seated():
    bestiary = tuple(Foe(id=each.id, sheet=to_builtins(each)) for each in (GUARD, BO))
    world = seated([ADA], [shooter("rat")], bestiary=bestiary)
    ally = Group(id="bo", side="party")
    waves = (
        Wave(id="1", groups=(Group(id="guard", count=2), ally)),
        Wave(id="2", groups=(Group(id="guard", side="neutral"), ally)),
    )
    found = lineup_at(world.table, world.sheets, Encounter(id="e", waves=waves))
    assert sides(found) == [
        ("Ada", True),
        ("Guard 1", False),
        ("Guard 2", False),
        *[("Bo", True)] * 2,
    ]
    assert "All waves come at once." in tactics(found)
    with pytest.raises(Refusal, match="add some to the encounter"):
        lineup_at(world.table, world.sheets, Encounter(id="e"))

    in_play = Encounter(id="e", waves=(replace(waves[0], sent=True), waves[1]))
    found = lineup_at(world.table, world.sheets, in_play)
    assert sides(found) == [("Ada", True), ("Rat", False), ("Bo", True)]


@pytest.mark.parametrize(
    ("party", "foes", "fights", "words"),
    [
        ([], [GUARD], 1, "needs a party"),
        ([ADA], [replace(GUARD, dead=True)], 1, "no living foe"),
        ([ADA], [brawler("thug")], 1, "mixes Iapheia and Mettle"),
        ([PlainSheet(id="a")], [PlainSheet(id="b")], 1, "no forecast for"),
        ([ADA], [shooter(f"g{n}") for n in range(200)], 1, "200 fighters at most.* has 201"),
        ([ADA], [GUARD], 0, "1 to 1,000,000 fights"),
        ([ADA], [GUARD], 1_000_001, "1 to 1,000,000 fights"),
        ([ADA], [shooter("guard", "1d6+1d4")], 1, "Guard cannot fight. Damage is dice of one size"),
    ],
)
def test_refusals_name_the_cause(monkeypatch, party, foes, fights, words):
    monkeypatch.setitem(SYSTEMS, "plain", HitPoints())
    with pytest.raises(Refusal, match=words):
        forecast(lineup(party, foes), fights)


def test_only_what_matters_to_a_fight_changes_the_key():
    key = lineup([ADA], [GUARD]).key
    assert lineup([replace(ADA, name="Eve", notes="Hm", clock=9, xp=5)], [GUARD]).key == key
    for change in ({"grazes": 1}, {"hazards": (Hazard(id="h", dice=1),)}, {"traits": trait("cap")}):
        assert lineup([replace(ADA, **change)], [GUARD]).key != key


def test_a_seed_gives_one_result():
    fight = lineup([ADA, BO], [GUARD])
    assert forecast(fight, 100, 7) == forecast(fight, 100, 7) != forecast(fight, 100, 8)


def test_by_side_one_whole_side_strikes_first():
    sure = [shooter(f"c{n}", "99", stats=Stats(attack=99)) for n in range(4)]
    found = forecast(lineup(sure[:2], sure[2:], by_side=True), 1000)
    assert found.anyone_dies == found.foes_win == pytest.approx(475, abs=31)
    mixed = forecast(lineup(sure[:2], sure[2:]), 200)
    assert mixed.anyone_dies > mixed.foes_win


def test_a_fight_that_nobody_can_win_is_undecided_and_names_the_unarmed():
    ghost = shooter("ghost", traits=trait("immune", "melee"))
    fight = lineup([ADA, loaded(BO, 0)], [ghost])
    found = forecast(fight, 10)
    assert (found.undecided, found.lengths) == (10, {50: 10})
    assert Report(fight, found).summary() == (
        "Each fights with their first weapon, and none of the party’s can hurt Ghost."
        " Nobody in the party died. Usually undecided after 50 rounds."
        " From 10 sampled fights, ±31%. Bo and Ghost have no weapon to use."
    )


def test_a_weapon_that_costs_more_than_full_ap_is_passed_over():
    fight = lineup([brawler("ada", 99, cost=7)], [brawler("thug", 99, cost=6)])
    found = forecast(fight, 20)
    assert (found.unarmed, found.foes_win) == ([0], 20)


def test_a_side_that_is_down_has_lost_already():
    fight = lineup([brawler("ada", 3)], [brawler("thug", 3, stun=21)])
    report = Report(fight, forecast(fight, 5))
    assert report.endings().in_words() == "Party wins 100%"
    assert report.summary() == "The fight is over: one side has nobody standing."


@pytest.mark.parametrize(("deaths", "words"), [(900, ", most often Bo."), (710, ".")])
def test_the_summary_names_who_dies_most_only_if_that_is_clear(deaths, words):
    found = Forecast(2000, 1240, 700, 1420, Counter({0: 700, 1: deaths}))
    found.lengths.update({3: 900, 4: 200, 9: 840, 50: 60})
    report = Report(lineup([ADA, BO], [GUARD]), found)
    assert report.endings().in_words() == "Party wins 62%, Undecided 3%, Foes win 35%"
    assert report.summary() == (
        f"Someone dies in 71%{words} Usually 4 rounds. Undecided in 3%."
        " From 2,000 sampled fights, ±2%."
    )


def test_it_says_when_no_first_weapon_can_hurt_a_foe():
    def said(*party):
        found = lineup(party, [shooter("tar", "1d4", traits=trait("immune", "not fire"))])
        return Report(found, forecast(found, 5)).summary()

    assert "none of the party’s can hurt Tar." in said(ADA)
    assert "can hurt" not in said(ADA, shooter("bo", "1d8", type="fire"))
