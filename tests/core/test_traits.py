"""Traits in both rule systems: what they do, how they are explained, and playing them again."""

from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from support.lone import Party, iapheia, mettle, seeded
from support.two_copies import sync, two_copies
from woundbox.core.actions.edits import AddRecord
from woundbox.core.display.traits import trait_lines, trait_text
from woundbox.core.files.home import Home
from woundbox.core.files.templates import templates
from woundbox.core.iapheia import care, derived, hits, odds, rolls
from woundbox.core.iapheia.damage import parse_damage
from woundbox.core.iapheia.derived import body_of
from woundbox.core.iapheia.harm import struck
from woundbox.core.iapheia.hit_display import last_type
from woundbox.core.iapheia.sheet import Armour as Plate
from woundbox.core.iapheia.sheet import IapheiaOptions
from woundbox.core.mettle import contests, harm
from woundbox.core.mettle import odds as mettle_odds
from woundbox.core.mettle.sheet import Armour
from woundbox.core.mettle.tracks import tracks
from woundbox.core.records import plain
from woundbox.core.registry import system_of
from woundbox.core.replay.correction import CorrectHit
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.sheet import Other, Trait
from woundbox.core.traits import guard_against

SWARM = Trait(id="s", name="Swarm", effect="cap", most=1, against=("Bullet ",))
HIDE = Trait(id="h", name="Hide", effect="half")
STONE = Trait(id="c", name="Stone", effect="cap", most=3)
GHOST = Trait(id="g", name="Ghost", effect="immune", against=("melee", "stun"))
FLIES = Trait(id="f", name="Flies", note="Not in rain.", against=("fire",))


def fraction(chance):
    return Fraction(chance.ways, chance.of)


@pytest.mark.parametrize(
    ("traits", "kind", "amount", "left", "words"),
    [
        ([SWARM], "bullet", 9, 1, "Swarm: 9 capped at 1"),
        ([HIDE], "", 9, 4, "Hide: 9 halved to 4"),
        ([HIDE], "", 1, 1, ""),
        ([HIDE, HIDE], "", 8, 4, "Hide: 8 halved to 4"),
        ([STONE, HIDE], "", 9, 3, "Hide: 9 halved to 4; Stone: 4 capped at 3"),
        ([STONE, SWARM], "bullet", 9, 1, "Swarm: 9 capped at 1"),
        ([STONE, GHOST], "MELEE", 9, 0, "Ghost: immune, or it would be 9"),
    ],
)
def test_several_traits_come_to_one_amount(traits, kind, amount, left, words):
    guard = guard_against(traits, kind)
    assert (guard.lessened(amount), guard.explained(amount)) == (left, words)


@pytest.mark.parametrize("kind", ["", "fire"])
def test_a_trait_for_another_type_or_with_no_effect_does_nothing(kind):
    assert guard_against([SWARM, GHOST, FLIES], kind) is None


def test_traits_are_put_in_words():
    assert [line.text for line in trait_lines(mettle(traits=(SWARM, HIDE, GHOST, FLIES)))] == [
        "Swarm  takes at most 1 from bullet",
        "Hide  takes half from every hit",
        "Ghost  immune to melee and stun",
        "Flies  Not in rain.",
    ]


def test_grit_comes_before_a_trait_and_the_threshold_after():
    party = Party(iapheia(traits=(HIDE,), grit=1, max_grit=1))
    party.do(hits.Hit("ada", "6 6 5 2", grit=1))
    assert party.sheet.log[-1].line == "6 damage after 1 Grit (Hide: 13 halved to 6): Flesh Wound"


def test_the_immune_take_no_graze_spend_no_grit_and_rest_on():
    party = Party(iapheia(traits=(GHOST,), grit=1, max_grit=1, grazes=1))
    party.do(care.Rest("ada"))
    party.do(hits.Hit("ada", "5 4", "melee", grit=1))
    assert (party.sheet.grazes, party.sheet.grit, bool(party.sheet.task)) == (1, 1, True)
    assert party.sheet.log[-1].line == "0 damage (Ghost: immune, or it would be 9): no effect"


def test_protection_comes_before_a_trait_and_an_attack_carries_its_type():
    party = Party(mettle(traits=(SWARM,), armour=(Armour(id="a", protection=2),)), mettle("bo"))
    shot = contests.Attack(Other(id="bo"), Other(id="ada"), damage=9, type="bullet")
    party.do(shot, [6, 6, 6], [1, 1, 1])
    assert party.sheet.log[-1].line == "1 damage (Swarm: 7 capped at 1)"
    party.do(harm.Hit("ada", "5", ignore_armour=True, type="bullet"))
    party.do(harm.Hit("ada", "5"))
    assert party.sheet.health == 10 - 1 - 1 - 3


def test_stun_is_a_type_beside_the_hits_own():
    sheet = mettle(traits=(GHOST, SWARM))
    assert harm.struck(sheet, 5, True, type="bullet").sheet == sheet
    assert harm.struck(mettle(traits=(SWARM,)), 5, True, type="bullet").sheet.stun == 1


def test_marking_a_box_is_not_a_hit():
    immune = (Trait(id="i", effect="immune"),)
    party = Party(mettle(traits=immune), iapheia("bo", traits=immune))
    for track in tracks(party.sheet)[:2]:
        party.do(track.box(2).run)
    party.do(hits.MarkWound("bo", "flesh"))
    assert (party.sheet.health, party.sheet.stun, party["bo"].has("flesh")) == (7, 3, True)


@pytest.mark.parametrize(
    ("make", "hit", "field", "values"),
    [
        (iapheia, lambda kind: hits.Hit("ada", "7", kind), "grazes", (2, 1, 0)),
        (mettle, lambda kind: harm.Hit("ada", "7", type=kind), "health", (8, 9, 3)),
    ],
)
def test_take_back_and_correction_judge_traits_again(make, hit, field, values):
    party = Party(make(traits=(SWARM,)))
    party.do(hit("bullet"))
    party.do(hit("bullet"))
    seen, (first, second) = [getattr(party.sheet, field)], party.sheet.log
    party.do(TakeBack("ada", first.id))
    seen.append(getattr(party.sheet, field))
    assert party.sheet.log[1].text == second.text == "1 damage (Swarm: 7 capped at 1)"
    party.do(CorrectHit("ada", second.part, plain(hit("fire"))))
    assert (*seen, getattr(party.sheet, field)) == values


@pytest.mark.parametrize(("trait_at", "health"), [(1, 9), (3, 3)])
def test_a_merge_lets_a_trait_count_for_the_hits_after_it(trait_at, health):
    gm, player = two_copies(mettle())
    gm.now, player.now = trait_at, 2
    gm.do(AddRecord("ada", "traits", {"name": "Swarm", "effect": "cap"}))
    player.do(harm.Hit("ada", "7"))
    sync(gm, player)
    assert (gm.sheet.health, player.sheet.health) == (health, health)


@pytest.mark.parametrize("traits", [(HIDE,), (STONE,), (STONE, HIDE), (SWARM,), (GHOST,)])
def test_iapheias_odds_agree_with_every_run_of_three_hits(traits):
    kind = "melee" if GHOST in traits else "bullet"
    start, damage = body_of(iapheia(base_pt=2, traits=traits), kind), parse_damage("1d8")
    options, alive = IapheiaOptions(dice_cap=1), 0
    for run in product(range(1, 9), repeat=3):
        body = start
        for amount in run:
            body = body if body.dead else struck(body, amount).body
        alive += not body.dead
    assert fraction(odds.survival(start, 0, damage, options).alive[2]) == Fraction(alive, 8**3)
    harms = [struck(start, amount).harm for amount in range(1, 9)]
    found = odds.hit_odds(start, damage, options)
    assert {h: fraction(c) for h, c in found.items() if c.ways} == {
        h: Fraction(harms.count(h), 8) for h in harms
    }


def test_mettles_odds_count_the_type():
    sheet = mettle(traits=(SWARM,), health=3)
    assert fraction(mettle_odds.hit_odds(sheet, "1d6", False, "bullet")["hurt"]) == 1
    assert fraction(mettle_odds.hit_odds(sheet, "1d6", False)["hurt"]) == Fraction(1, 3)
    curve = mettle_odds.survival(sheet, "1d6", False, type="bullet")
    assert [fraction(each) for each in curve.alive[4:6]] == [1, 0]
    assert "Swarm" in curve.note


def test_every_built_in_foe_opens_whole_and_can_attack(tmp_path):
    found = templates(Home.under(tmp_path))
    assert set(found) == set(next(iter(found)).parent.iterdir())
    assert len({foe.name for foe in found.values()}) == len(found) == 24
    for path, foe in found.items():
        assert (foe.name, foe.named_rolls[0].name) == (path.stem, "Morale")
        assert system_of(foe).unhurt(foe) == foe
        party = Party(foe, type(foe)(id="bo"))
        for weapon in foe.weapons:
            if foe.rules == "iapheia":
                attack = rolls.Attack(foe.id, weapon.damage, weapon.type, weapon.name)
            else:
                attack = contests.Swing(foe.id, weapon.name, weapon.damage, weapon.stun)
            party.do(attack, roller=seeded(1))
        assert len(party.sheet.log) == len(foe.weapons) > 0


def test_a_type_is_the_same_in_the_plural_for_traits_and_for_armour():
    swarm = Trait(id="t", effect="cap", against=("Bullets",))
    assert guard_against([swarm], "bullet").most == 1
    assert guard_against([swarm], "") is guard_against([swarm], "s") is None
    vest = iapheia(armour=(Plate(id="a", bonus=2, against=("bullets",)),))
    assert derived.armour_that_counts(vest, "bullet") == vest.armour[0]


def test_a_trait_can_work_against_all_but_some_types():
    ooze = Trait(id="t", effect="half", against=("not fire", "acid"))
    halves = {kind: bool(guard_against([ooze], kind)) for kind in ("", "melee", "Fire", "acid")}
    assert halves == {"": True, "melee": True, "Fire": False, "acid": False}
    assert trait_text(ooze) == "takes half from every hit but fire and acid"


def test_the_type_that_gets_past_a_trait_is_not_assumed_for_the_next_hit():
    party = Party(iapheia(traits=(Trait(id="t", effect="immune", against=("not fire",)),)))
    party.do(hits.Hit("ada", "2", type="fire"))
    assert (last_type(party.sheet), last_type(replace(party.sheet, traits=()))) == ("", "fire")
