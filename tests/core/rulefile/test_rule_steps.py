"""What the steps, formulas and timers of a rule file do."""

import pytest

from support.lone import Party, iapheia, seeded
from support.rule_files import alone, character, lantern, lines, rules, run
from woundbox.core import engine, status
from woundbox.core.actions.rest import AllSleep, TakeRest
from woundbox.core.actions.second_thoughts import Revive
from woundbox.core.actions.time import PassTime
from woundbox.core.actions.turns import NextRound, NextTurn, SetInitiative
from woundbox.core.clock import DAY, HOUR, MINUTE
from woundbox.core.dice.source import DiceNeeded
from woundbox.core.iapheia.system import Iapheia
from woundbox.core.play import Timer, World
from woundbox.core.registry import presenter_of
from woundbox.core.rulefile.actions import ClickBoxes, RunOnAll

PLACES = """
[numbers.head]
most = 3
show = "boxes"
[numbers.arm]
most = 4
show = "boxes"
[numbers.head_armour]
start = 2
[numbers.arm_armour]
start = 1
[procedures.strike]
title = "Strike"
inputs.place = { choices = ["head", "arm"], optional = true }
steps = '''
add 5 - armour of place to place
take 1 from armour of place
if place == most(place): table scars
'''
[tables.scars]
dice = "d6 + place"
inputs.place = { choices = ["head", "arm"] }
rows."1+" = { words = "A scar on the {place}", leaves = "scar", steps = "take 1 from place" }
"""


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("1 + 2 * 3 - 4", 3),
        ("-7 / 2", -4),
        ("7 % 4 + 7 / 0 + 7 % 0", 3),
        ("divide_up(7, 2) + abs(-2) + min(3, 1, 2) + max(hp, 4)", 17),
        ("1 < hp <= 10 and not hp = 9", 1),
        ("2 if hp > 10 or false else 3", 3),
        ("MAX_HP − 2 × 3", 4),
        ("999999 * 999999 * 999999 / 999999", 1000),
    ],
)
def test_a_formula(formula, value):
    assert alone(rules(more=f'[numbers.a]\nformula = "{formula}"')).state()["a"] == value


def test_a_hit_says_what_it_did_and_why():
    party = alone("mausritter", hp=3, str=9, armour=1)
    first, save = party.do(run("hit", damage=6), [8]).events
    assert (first.line, first.why) == (
        "Damage 6: HP 3 → 0, STR 9 → 7",
        "From 6 Damage − 1 Armour = 5.",
    )
    assert save.line == "STR save, 8 against 7: failure, Injured, Incapacitated"


def test_a_click_on_a_box_carries_its_consequences():
    party = alone("mausritter", str=9)
    party.do(ClickBoxes("ada", "str", 2), [20])
    assert (party.state()["str"], party.state()["hazards"]) == (7, ["incapacitated", "injured"])


def test_a_choice_names_numbers_and_is_passed_to_a_table():
    party = alone(rules(more=PLACES))
    party.do(run("strike", place="head"), [2])
    state = party.state()
    assert [state[n] for n in ("head", "head_armour", "arm", "arm_armour")] == [2, 1, 0, 1]
    assert [scar.name for scar in party.sheet.scars] == ["A scar on the Head"]
    party.refuses(run("strike"), saying="Place is missing")


def test_a_refusal_undoes_the_steps_before_it():
    party = alone(rules('take damage from hp\nif hp < 5: refuse "Only {hp} left."'))
    party.refuses(run("hit", damage=7), saying="Only 3 left")


def test_a_choice_comes_after_the_roll_and_offers_only_what_is_possible():
    party = alone(lantern()[-1], guard=0)
    with pytest.raises(DiceNeeded) as asked:
        party.do(run("hit", damage=3), [1, 1])
    assert asked.value.need.options == ("Burn 1 Oil", "Bleed")
    party.do(run("hit", damage=3), [1, 1], [1], [6])
    assert (party.state()["oil"], party.sheet.scars[0].name) == (1, "A burn like a handprint")
    party = alone(lantern()[-1], guard=0, oil=0)
    party.do(run("hit", damage=3), [1, 1])
    assert party.state()["hazards"] == ["bleeding"]


def test_hazards_stack_change_numbers_block_gains_and_run_steps_when_cleared():
    more = """
[hazards.rot]
most = 3
effect = "{rot} off the maximum"
changes.max_hp = "max_hp - rot"
blocks = ["hp"]
on_clear = 'scar "Pitted skin"'
[procedures.heal]
title = "Heal"
steps = "take 1 from rot\\nadd 5 to hp"
"""
    party = alone(rules("add damage to rot\ntake 5 from hp", more))
    party.do(run("hit", damage=2))
    ((name, effect, ends),) = ((c.name, c.effect, c.ends) for c in status.conditions(party.sheet))
    assert (name, effect, ends) == ("Rot ×2", "2 off the maximum", "")
    assert (party.state()["hp"], party.state()["max_hp"]) == (5, 8)
    assert "Rot keeps Hp from rising" in lines(party.do(run("heal")))[0]
    party.do(run("heal"))
    assert (party.state()["hp"], party.sheet.scars[0].name) == (10, "Pitted skin")


def test_a_cumulative_table_counts_every_row_up_to_the_result():
    more = '[tables.t]\ncumulative = true\nrows."1" = "One"\nrows."2-3" = "Two"\nrows."4+" = "Four"'
    assert lines(alone(rules("table t at damage", more)).do(run("hit", damage=3))) == [
        "Damage 3; T, 3: One, Two"
    ]


def test_a_roll_is_logged_under_its_words_and_counts_successes():
    party = alone(rules('roll 3d6cs>=5 as soak for "Soak"\ntake damage - soak from hp'))
    assert lines(party.do(run("hit", damage=3), [5, 1, 2])) == [
        "Damage 3; Soak, 1 success: Hp 10 → 8"
    ]


def down():
    party = alone("mausritter", hp=0, str=9)
    party.do(run("hit", damage=1), [20])
    return party


def test_a_timer_warns_before_it_kills():
    party = down()
    assert status.outlook(party.sheet).short == "Dies in 1 h"
    world = World({"ada": party.sheet})
    assert not any(e.danger for e in engine.preview(world, PassTime("ada", 59 * MINUTE)).events)
    assert any(e.danger for e in engine.preview(world, PassTime("ada", HOUR)).events)
    party.do(PassTime("ada", DAY))
    assert party.sheet.dead
    party.do(Revive("ada"))
    assert (party.sheet.dead, party.state()["hazards"]) == (False, [])


def test_a_timer_that_rolls_warns_that_it_may_kill():
    party = alone(rules("mark h", '[hazards.h]\nevery = "1 hour"\non_timer = "if d6 == 1: die"'))
    party.do(run("hit", damage=1))
    assert status.outlook(party.sheet).short == "May die in 1 h"
    events = engine.preview(World({"ada": party.sheet}), PassTime("ada", DAY)).events
    assert [e.outcome for e in events if e.danger] == ["a roll that may kill"]


def test_only_those_who_may_die_count_as_dying():
    party, fighter = down(), alone("5e", hp=5)
    fighter.do(run("hit", damage=5))
    assert status.outlook(party.sheet).tone == status.outlook(fighter.sheet).tone == "grave"
    party.do(run("tend"))
    assert status.outlook(party.sheet).tone == "minor"


@pytest.mark.parametrize("steps", ["mark h for 0 seconds", "run p0"])
def test_timers_without_end_are_refused(steps):
    doubling = (
        f'[procedures.p{n}]\nsteps = "run p{n + 1}\\nrun p{n + 1}\\nrun p{n + 1}"'
        for n in range(10)
    )
    more = f'[hazards.h]\nwhen = "hp < 10"\nevery = "1 second"\non_timer = "{steps}"\n'
    if "mark" in steps:
        more = f'[hazards.h]\nlasts = "1 second"\non_timer = "{steps}"\n'
    more += "\n".join((*doubling, '[procedures.p10]\nsteps = "done"'))
    party = alone(rules("take 1 from hp" + "\nmark h" * ("mark" in steps), more))
    party.do(run("hit", damage=1))
    party.refuses(PassTime("ada", DAY), saying="[Pp]ass less")


def test_a_python_systems_timer_that_never_clears_is_refused(monkeypatch):
    monkeypatch.setattr(Iapheia, "timers", lambda self, sheet: [Timer(0, 0, "stuck")])
    monkeypatch.setattr(Iapheia, "fire", lambda *_: None)
    Party(iapheia()).refuses(PassTime("ada", MINUTE), saying="timers would run out. Take off")


def test_steps_start_with_a_turn_and_with_a_round_outside_a_fight():
    game = rules(more='[procedures.ache]\nstarts = "turn start"\nsteps = "take 1 from hp"')
    party = alone(game)
    party.do(NextRound("ada"))
    assert party.state()["hp"] == 9
    party = Party(character(game), character(game, "bo"))
    party.do(SetInitiative("ada", 9))
    party.do(SetInitiative("bo", 3))
    party.do(NextTurn(None))
    assert (party.state("ada")["hp"], party.state("bo")["hp"]) == (9, 10)


def test_a_night_is_the_games_long_rest():
    party = alone("5e", hp=9)
    party.do(run("hit", damage=4))
    party.do(TakeRest("ada", night=True))
    assert party.state()["hp"] == 9
    party = Party(character("mausritter", hp=4), character("mausritter", "bo"), iapheia("cy"))
    party.do(run("hit", damage=2))
    party.do(AllSleep())  # The unhurt mouse is asked nothing.
    assert party.state()["hp"] == 4


def test_one_roll_of_damage_hits_all_who_play_that_game():
    party = Party(character("5e", hp=9), character("5e", "bo", hp=20), iapheia("cy"))
    outcome = party.do(RunOnAll(("ada", "bo", "cy"), run("hit", damage="2d4")), roller=seeded(1))
    assert 9 - party.state("ada")["hp"] == 20 - party.state("bo")["hp"] > 0
    assert "Cy plays by other rules" in outcome.events[-1].why


def test_a_die_that_shrinks_is_shown_by_its_label_and_its_maximum_is_capped():
    more = """
[numbers.brawn]
full = 3
most = 4
labels = ["out", "d4", "d6", "d8", "d10"]
[numbers.size]
formula = "2 + 2 * brawn"
[rolls.brawn]
dice = "d(size)"
at_least = 4
"""
    party = alone(rules("take damage from brawn", more), brawn=10)
    assert lines(party.do(run("hit", damage=1))) == ["Damage 1: Brawn d10 → d8"]
    (tile,) = presenter_of(party.sheet).roll_tiles(party.sheet)
    assert (tile.value, tile.notes) == ("d8", ("63%",))


def test_harm_that_eases_is_good_news_though_a_lighter_hazard_begins():
    party = alone("blades")
    party.do(run("harm", level=2))
    (event,) = party.do(run("recover", pool=2), [6, 6]).events
    assert ("Less effect" in event.outcome, event.tone) == (True, "good")


def test_a_night_clears_stress_in_fate():
    party = Party(character("fate", physical=2), iapheia("bo"))
    party.do(AllSleep())
    assert party.state()["physical"] == 0
