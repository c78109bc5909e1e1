"""Several characters at once: attacks, rolls, hazards, copies, and the options of turn order."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from support.lone import Party, iapheia, mettle, seeded
from woundbox.core.actions import seating, turns
from woundbox.core.actions.attempts import GroupAttack, GroupRoll
from woundbox.core.actions.edits import Edit
from woundbox.core.actions.extras import Duplicate, RemoveDead
from woundbox.core.actions.group_hazards import PutHazardOnAll, TakeHazardOffAll
from woundbox.core.actions.hazards import PutHazard
from woundbox.core.display import group
from woundbox.core.files.sheets import SheetFile, decode_sheet, encode_sheet
from woundbox.core.iapheia import hits
from woundbox.core.iapheia.sheet import Weapon
from woundbox.core.mettle import sheet as mettle_sheet
from woundbox.core.records import plain
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.sharing.reconcile import reconcile
from woundbox.core.sheet import Item, NamedRoll, Other, TurnMark
from woundbox.core.wire import decode_action, encode_action

PISTOL = (Weapon(id="p", name="Pistol", damage="2d6", ammunition="Shot"),)
AXE = (mettle_sheet.Weapon(id="a", name="Axe", damage=4, cost=2, ammunition="Shot", type="fire"),)


def gunman(who, shot=3, **fields):
    return iapheia(
        who, weapons=PISTOL, inventory=(Item(id="s", name="Shot", count=shot),), **fields
    )


def axeman(who, **fields):
    return mettle(who, weapons=AXE, inventory=(Item(id="s", name="Shot", count=3),), **fields)


def at(target, *attackers):
    return tuple((who, target) for who in attackers)


def test_a_group_attack_is_one_step_and_names_those_passed_over():
    party = Party(iapheia(), gunman("bo", 0), iapheia("cy"), *map(gunman, ("di", "ed", "fay")))
    before = party.snapshot()
    attack = GroupAttack(at("ada", "bo", "cy", "di", "ed", "fay"))
    summary = party.do(attack, [20], [1], [6, 6, 5, 5]).events[-1]
    assert (summary.who, summary.line) == ((), "2 attacks: 1 hit")
    assert summary.why == (
        "Ada: dead.\nPassed over: Bo has no Shot left. Cy has no weapon."
        " Fay’s target, Ada, is dead."
    )
    assert [party[who].inventory[0].count for who in ("di", "ed", "fay")] == [2, 2, 3]
    assert decode_action(encode_action(attack)) == attack
    party.game.undo("table")
    assert party.snapshot() == before


@pytest.mark.parametrize(("spends", "after"), [(True, (2, 1, 0)), (False, (3, 0, 1))])
def test_a_target_spends_the_grit_that_is_the_best_buy_or_none(spends, after):
    party = Party(iapheia(grit=3, max_grit=3), gunman("bo"))
    party.do(GroupAttack(at("ada", "bo"), spend_points=spends), [1], [5, 4])
    assert (party.sheet.grit, party.sheet.grazes, len(party.sheet.wounds)) == after


def test_a_mettle_attacker_who_cannot_pay_spends_nothing():
    party = Party(mettle(), axeman("bo", ap=1), axeman("cy", health=0), axeman("di"))
    attack = GroupAttack(at("ada", "bo", "cy", "di"), easier_by=1)
    why = party.do(attack, [6, 6, 6, 6], [1, 1, 1]).events[-1].why
    assert "Bo has 1. Cy is Unconscious and cannot act." in why
    assert (party["ada"].health, party["di"].ap, party["bo"].inventory[0].count) == (6, 4, 3)
    party.refuses(GroupAttack(at("ada", "bo")), saying="takes 2 AP")
    party.refuses(GroupAttack(at("ada", "di")), [9, 9, 9], saying="cannot show 9")


@pytest.mark.parametrize(
    ("line", "after"), [("Bo attacks", (1, 3, 2)), ("Pistol", (1, 2, 2)), ("2 attacks", (0, 3, 3))]
)
def test_one_attack_of_a_group_is_taken_back_alone_and_all_from_the_summary(line, after):
    party = Party(iapheia(), gunman("bo"), gunman("cy"))
    party.do(GroupAttack(at("ada", "bo", "cy")), [1], [1, 1], [1], [2, 3])
    assert len(party.sheet.wounds) == 1  # The 5 reaches the threshold that a Graze has lowered.
    party.do(TakeBack(None, next(e.id for e in party.table.log if e.line.startswith(line))))
    shot = (party[who].inventory[0].count for who in ("bo", "cy"))
    assert ((party.sheet.grazes, *shot), party.sheet.wounds) == (after, ())


def test_a_group_attack_merges_with_a_hit_in_the_players_own_copy():
    base = iapheia()
    own, party = Party(base), Party(base, gunman("bo"))
    own.do(hits.Hit("ada", "1"))
    party.now = 10
    party.do(GroupAttack(at("ada", "bo")), [1], [2, 3])
    saved = decode_sheet(encode_sheet(SheetFile(party.sheet))).sheet
    both = reconcile(*({"ada": each} for each in (base, own.sheet, saved))).documents["ada"]
    assert (party.sheet.wounds, both.grazes, [w.kind for w in both.wounds]) == ((), 1, ["flesh"])


def test_spreading_leaves_out_the_fallen_and_wastes_no_target_on_the_unable():
    foes = (axeman("e1"), axeman("e2", health=0), axeman("e3"), axeman("e4", attack=0))
    party = Party(mettle(), mettle("bo", health=0), mettle("cy"), mettle("di"), *foes)
    party.do(seating.SetSide(tuple(each.id for each in foes), "foes"))
    party.do(seating.SetSide(("di",), "neutral"))
    pairs = group.spread(foes, group.likely_targets(foes[0], party.table, party.game))
    assert [target for who, target in pairs if who != "e2"] == ["ada", "cy", "ada"]
    assert group.attack_forecast(GroupAttack(pairs), party.game).chance == "0%–34%"


def test_a_stat_is_rolled_by_each_ones_rules_with_the_modifier():
    party = Party(iapheia(), iapheia("bo"), mettle("cy"), mettle("di", health=0))
    roll = GroupRoll(("ada", "bo", "cy", "di"), "defence", easier_by=1)
    summary = party.do(roll, [11], [12], [4, 1, 1, 4]).events[-1]
    assert summary.line == "Defence roll: 2 of 3 passed"
    assert summary.why.startswith("Passed: Ada and Cy.\nFailed: Bo.\nPassed over: Di is Uncon")
    party.refuses(GroupRoll(("cy",), "str"), saying="Cy has no such roll")
    party.refuses(replace(roll, easier_by=21), saying="20")


@pytest.mark.parametrize(
    ("dice", "by", "told"),
    [
        ("(2d6)<=7", 0, "Failed: Ada."),
        ("(2d6)<=7 # flees", 1, "Passed: Ada."),
        ("(2d6)>=9", 1, "Passed: Ada."),
        ("((2d6)>=8)", -1, "Failed: Ada."),
        ("2d6", 2, "Rolled: Ada 10."),
    ],
)
def test_a_modifier_makes_a_named_roll_easier_whichever_way_it_is_read(dice, by, told):
    party = Party(iapheia(named_rolls=(NamedRoll(id="m", name="Morale", dice=dice),)), mettle("bo"))
    assert next(iter(group.roll_choices([party.sheet]).items())) == ("named:morale", "Morale")
    roll = group.group_roll([party["ada"], party["bo"]], "named:morale", by)
    assert party.do(roll, [4, 4]).events[-1].why == f"{told}\nPassed over: Bo has no such roll."


def test_a_hazard_goes_on_several_once_and_is_taken_back_for_one():
    party = Party(iapheia(), iapheia("bo"), mettle("cy", stunned=True))
    smoke, everyone = PutHazard("ada", "Smoke", dice=1), ("ada", "bo", "cy")
    party.do(smoke)
    assert "Cy plays by other rules" in party.do(PutHazardOnAll(everyone, smoke)).events[-1].why
    assert [len(party[who].hazards) for who in everyone] == [1, 1, 0]
    party.do(TakeBack("bo", party["bo"].log[-1].id))
    assert [len(party[who].hazards) for who in everyone] == [1, 0, 0]
    assert group.hazards_among(party.game.sheets.values()) == ["Smoke", "Stunned"]
    for name in ("smoke", "Stunned"):
        party.do(TakeHazardOffAll(everyone, name))
    assert (party["ada"].hazards, party["cy"].stunned) == ((), False)
    party.refuses(TakeHazardOffAll(everyone, "Smoke"), saying="None of them")


def test_copies_are_unhurt_extras_numbered_on_who_keep_side_and_secrecy():
    party = Party(iapheia(grazes=2), iapheia("g1", name="Guard 1"), iapheia("g2", name="Guard 2"))
    linked = replace(party.table.members[0], path="ada.wbsheet", hidden=True, side="foes")
    party.game.add([replace(party.table, members=(linked, *party.table.members[1:]))])
    party.do(Duplicate(("ada", "g1", "g2")))
    copies = [(party[m.id].name, party[m.id].grazes, m.path, m.hidden) for m in party.table.members]
    assert copies[3:] == [
        ("Ada 2", 0, None, True),
        ("Guard 3", 0, None, False),
        ("Guard 4", 0, None, False),
    ]


def test_removing_the_dead_spares_the_partys():
    party = Party(iapheia(dead=True), iapheia("bo", dead=True), iapheia("cy"))
    party.do(seating.SetSide(("bo", "cy"), "foes"))
    party.do(RemoveDead())
    assert [member.id for member in party.table.members] == ["ada", "cy"]
    party.refuses(RemoveDead(), saying="Nobody outside the party is dead")


def two_sides():
    party = Party(*map(mettle, ("ada", "e1", "bo", "e2")))
    party.do(seating.SetSide(("e1", "e2"), "foes"))
    return party


def places(party):
    return " ".join(f"{party[m.id].name}:{m.initiative}" for m in party.table.members)


def test_each_side_rolls_once_and_whoever_joins_takes_its_place():
    party = two_sides()
    party.do(turns.OrderBySide(True))
    party.do(turns.RollTurnOrder(), [9], [9])
    party.do(seating.AddExtras((plain(mettle(name="Dog")),), side="party"))
    assert places(party) == "Ada:9 Bo:9 Dog:9 E1:9 E2:9"
    party.do(turns.SetInitiative("e2", 15))
    party.do(seating.SetSide(("bo",), "foes"))
    party.do(seating.SetSide(("e1",), "neutral"), [12])
    assert places(party) == "E2:15 Bo:15 E1:12 Ada:9 Dog:9"


@settings(max_examples=25)
@given(st.lists(st.none() | st.booleans(), max_size=16), st.integers(0, 99))
def test_switching_order_by_side_in_a_fight_gives_everyone_one_turn_a_round(steps, seed):
    party, roller = two_sides(), seeded(seed)
    party.do(turns.RollTurnOrder(), roller=roller)
    taken = [(party.table.turn, 1)]
    for step in steps:
        party.do(turns.NextTurn(None) if step is None else turns.OrderBySide(step), roller=roller)
        if step is None:
            taken.append((party.table.turn, party.table.round))
        if party.table.by_side:
            assert len({(m.side, m.initiative) for m in party.table.members}) == 2
    assert len(set(taken)) == len(taken)
    assert [number for _, number in taken] == [n // 4 + 1 for n in range(len(taken))]


@pytest.mark.parametrize(
    ("edge", "expected"),
    [("start", "bo cy ada bo"), ("end", "cy ada bo cy"), ("", "cy ada cy ada")],
)
def test_the_helpless_are_skipped_and_the_stunned_are_not(edge, expected):
    party = Party(mettle(), mettle("bo"), mettle("cy", stunned=True))
    party.do(Edit("table", ("skip_unable",), True))
    party.do(turns.RollTurnOrder(), [15], [10], [5])
    until = {"lasts": "turn", "turn": TurnMark(Other(id="bo"), edge)} if edge else {}
    party.do(PutHazard("bo", kind="helpless", **until))
    taken = [party.do(turns.NextTurn(None)) and party.table.turn for _ in range(4)]
    assert " ".join(taken) == expected
    party.do(PutHazardOnAll(("ada", "bo", "cy"), PutHazard("ada", kind="helpless")))
    party.refuses(turns.NextTurn(None), saying="Nobody can act")
