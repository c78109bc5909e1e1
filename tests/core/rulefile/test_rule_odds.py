"""The odds that come from running a file's own procedure."""

from fractions import Fraction
from itertools import product

import pytest

from support.lone import Party
from support.rule_files import character, rules, run
from woundbox.core.errors import Refusal
from woundbox.core.presentation.commands import OpenPanel
from woundbox.core.presentation.page_form import Form
from woundbox.core.registry import presenter_of


def filled(sheet, **values):
    presenter_of(sheet).fill_form(form := Form(sheet, values), OpenPanel("hit"))
    return form


def shares(form):
    (bar,) = form.bars
    return {each.name: Fraction(each.chance.ways, each.chance.of) for each in bar.shares}


def test_the_odds_of_a_hit_are_those_of_playing_every_throw():
    mouse, dead, down = character("mausritter", hp=2, str=5, armour=1), 0, 0
    for damage, save in product(range(1, 9), range(1, 21)):
        party = Party(mouse)
        party.do(run("hit", damage=damage), roller=lambda need, save=save: (save,))
        dead, down = dead + party.sheet.dead, down + bool(party.state()["hazards"])
    found = shares(filled(mouse, damage="d8"))
    assert (found["Dead"], sum(found.values())) == (Fraction(dead, 160), 1)
    assert found["Injured and Incapacitated"] == Fraction(down, 160)


def test_a_pool_whose_faces_matter_is_counted_after_another_roll():
    steps = "roll d10 as spot\nroll 8d6cs>=5 as soak\nif spot == 1 and showing(soak, 1) == 0: die"
    found = shares(filled(character(rules(steps)), damage="1"))
    assert found["Dead"] == Fraction(1, 10) * Fraction(5, 6) ** 8


def test_odds_past_the_budget_are_declined_and_the_hit_still_works():
    sheet = character(rules("roll d100 as a\nroll d100 as b\nif a == b: die"))
    form = filled(sheet, damage="1")
    assert not form.bars and "too many ways" in form.notes[0].text
    (party := Party(sheet)).do(run("hit", damage=1), [7], [7])
    assert party.sheet.dead


def test_a_tile_has_its_chance_with_hazards_counted():
    party = Party(character("mausritter", hp=0, str=11))
    party.do(run("hit", damage=1), [20])
    tiles = {tile.key: tile.notes for tile in presenter_of(party.sheet).roll_tiles(party.sheet)}
    assert (tiles["str"], tiles["wil"]) == (("25%",), ("45%",))


def test_a_hit_offers_the_ways_to_soak_it_that_waste_nothing():
    (ways,) = filled(character("fate"), shifts="4").inputs[2:3]
    assert [label for _, label in ways.choices] == [
        *("2 Stress + Mild", "Moderate", "Severe", "None", "Other…")
    ]


def test_words_after_the_damage_choose_and_an_unknown_one_is_refused():
    inputs = 'inputs.kind.choices = ["cut", "venom"]\ninputs.deep.start = false'
    sheet = character(rules(more=inputs))
    assert [each.value for each in filled(sheet, damage="14 Venom deep").inputs[1:]] == [
        "venom",
        "on",
    ]
    with pytest.raises(Refusal, match="Did you mean “venom”"):
        filled(sheet, damage="14 venmo")
