"""Requests and their responses, with no window."""

import random

import pytest
from msgspec.structs import replace

from support.lone import Party, iapheia
from woundbox.core.actions.edits import Edit
from woundbox.core.actions.seating import SetSide
from woundbox.core.actions.time import PassTime
from woundbox.core.events import Entry
from woundbox.core.gateway.referee import Referee
from woundbox.core.gateway.requests import Applied, Redo, Refused, Request, Undo
from woundbox.core.iapheia.creation import RollAbilities
from woundbox.core.iapheia.hits import Hit, MarkWound
from woundbox.core.iapheia.rolls import Attack, Check
from woundbox.core.iapheia.sheet import Stats
from woundbox.core.sheet import Other


def ask(party, who, action, **more):
    if not hasattr(party, "referee"):
        party.referee = Referee(party.game, random.Random(1))
    return party.referee.answer(Request(who, action, **more))


def test_a_request_is_applied_or_refused_with_its_reason():
    party = Party(iapheia())
    before = party.game.snapshot()
    assert ask(party, "ada", MarkWound("ada", "graze")).changed == {"ada"}
    assert ask(party, "ada", Hit("ada", "0")) == Refused("Damage is 1 or more.")
    assert ask(party, "nobody", Undo()) == Refused("That character is not here.")
    assert (before.sheets["ada"].grazes, party.game.snapshot().sheets["ada"].grazes) == (0, 1)
    with pytest.raises(TypeError):
        before.sheets["ada"] = party.sheet


def test_a_dry_run_rolls_and_changes_nothing_until_its_dice_are_sent_again():
    party = Party(iapheia(base_pt=50))
    rolled = ask(party, "ada", Hit("ada", "2d6"), dry_run=True)
    assert (rolled.changed, party.sheet.log) == (frozenset(), ())
    assert (
        ask(party, "ada", Hit("ada", "2d6"), dice=rolled.dice).outcome.result
        == rolled.outcome.result
    )


def test_own_dice_are_asked_for_and_roll_for_me_covers_one_roll():
    party = Party(iapheia(own_dice=True))
    attack = Attack("ada", "1d4", target=Other.named("Rat"), defence=0)
    assert ask(party, "ada", attack).need.sides == (20,)
    second = ask(party, "ada", attack, choices=("roll for me",))
    assert (second.need.sides, len(second.dice)) == ((4,), 1)
    assert ask(party, "ada", attack, dice=(*second.dice, (3,))).outcome.result["damage"] == 3


def test_the_program_rolls_for_an_extra():
    party = Party(iapheia(own_dice=True), iapheia("bo"))
    assert isinstance(ask(party, "table", Check("ada", "dex")), Applied)


def test_who_asks_decides_who_is_warned():
    party = Party(iapheia(), iapheia("bo"))
    party.do(MarkWound("bo", "mortal"))
    party.do(SetSide(("bo",), "foes"))
    question = ask(party, "bo", PassTime("bo", 3600))
    assert (question.title, question.dangerous, party["bo"].dead) == (
        "Bo dies in 1 h.",
        True,
        False,
    )
    assert isinstance(ask(party, "table", PassTime(None, 3600), dry_run=True), Applied)
    ask(party, "bo", PassTime("bo", 3600), choices=(question.choice,))
    assert party["bo"].dead


def test_a_sheet_must_confirm_undoing_a_shared_step_and_the_table_need_not():
    party = Party(iapheia(), iapheia("bo"))
    ask(party, "table", PassTime(None, 60))
    question = ask(party, "ada", Undo())
    assert question.text == "That step also involves Bo."
    assert ask(party, "ada", Undo(), choices=(question.choice,)).changed == {"ada", "bo", "table"}
    assert ask(party, "table", Redo()).outcome.name == "Pass 1 min"


@pytest.mark.parametrize(
    ("field", "values"), [("name", ("Z", "Zo", "Zoe")), ("max_grit", (1, 12, 13))]
)
def test_one_spell_of_typing_is_one_step(field, values):
    party = Party(sheet := iapheia(max_grit=5, grit=3))
    for value, typing in zip(values, "aab", strict=True):
        ask(party, "ada", Edit("ada", (field,), value), typing=typing)
    ask(party, "ada", Undo())
    grit = 3 + 12 - 5 if field == "max_grit" else 3
    assert replace(party.sheet, steps=()) == replace(sheet, grit=grit, **{field: values[1]})
    ask(party, "ada", Undo())
    assert party.sheet == sheet


def test_a_refused_number_leaves_the_one_typed_before_it():
    party = Party(iapheia())
    ask(party, "ada", Edit("ada", ("level",), 10), typing="a")
    assert isinstance(ask(party, "ada", Edit("ada", ("level",), 100), typing="a"), Refused)
    assert party.sheet.level == 10


@pytest.mark.parametrize(
    "played",
    [{"grazes": 1}, {"xp": 5}, {"stats": Stats(dex=14)}, {"log": (Entry(id="e", at=0, text="x"),)}],
)
def test_rolling_stats_over_a_played_character_asks_first(played):
    party, roll = Party(sheet := iapheia(**played)), RollAbilities("ada")
    question = ask(party, "ada", roll)
    assert (question.title, party.sheet) == ("Roll new stats for Ada?", sheet)
    assert isinstance(ask(party, "ada", roll, choices=(question.choice,)), Applied)
    assert isinstance(ask(party, "ada", replace(roll, is_new=True)), Applied)
    assert isinstance(ask(Party(iapheia()), "ada", roll), Applied)
