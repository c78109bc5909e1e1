import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from support.formats import cut_to
from support.lone import Party, iapheia, mettle
from woundbox.core import status, table_report
from woundbox.core.actions import seating, turns
from woundbox.core.actions.hazards import PutHazard
from woundbox.core.actions.second_thoughts import MarkDead
from woundbox.core.actions.time import PassTime
from woundbox.core.clock import DAY, HOUR, MINUTE
from woundbox.core.errors import Refusal
from woundbox.core.events import Entry
from woundbox.core.files import envelope
from woundbox.core.files.tables import TableFile, decode_table, encode_table
from woundbox.core.iapheia import care, group, hits, triage
from woundbox.core.iapheia.sheet import IapheiaOptions, Wound
from woundbox.core.mettle import contests, harm
from woundbox.core.mettle.sheet import Armour
from woundbox.core.records import plain
from woundbox.core.sheet import FIRST_MORNING, Other, TurnMark

FORMATS = Path(__file__).parents[1] / "formats"
ADA, BO = Other(id="ada"), Other(id="bo")


def three():
    return Party(iapheia(), iapheia("bo"), iapheia("cy"))


def order(party):
    return [member.id for member in party.table.members]


def bleeding(who, minutes, kind="mortal", **fields):
    wound = Wound(id="w", kind=kind, open=True, due=FIRST_MORNING + minutes * MINUTE)
    return iapheia(who, wounds=(wound,), **fields)


def test_extras_are_numbered_on_from_those_there_in_one_step():
    party, guard = three(), (plain(iapheia(name="Guard", clock=0, own_dice=True)),)
    party.do(seating.AddExtras(guard, 2))
    party.do(seating.AddExtras(guard, 6))
    added = [party[who] for who in order(party)[3:]]
    assert [extra.name for extra in added] == [f"Guard {n}" for n in range(1, 9)]
    assert {(extra.clock, extra.own_dice) for extra in added} == {(FIRST_MORNING, False)}
    party.game.undo("table")
    assert len(party.game.sheets) == len(order(party)) == 5
    party.refuses(seating.AddExtras(guard, 10**9), saying="10,000 at most")


def test_the_away_are_frozen_and_take_no_part():
    party = Party(bleeding("ada", 30), iapheia("bo"))
    party.do(care.FirstAid(ADA, BO))
    party.do(seating.SetAway(("ada",), True))
    party.do(PassTime("bo", DAY))
    assert (party["ada"].clock, party["ada"].aid, party["bo"].task) == (FIRST_MORNING, None, None)
    party.refuses(PassTime("ada", 60), saying="Ada is Away")
    party.refuses(care.FirstAid(ADA, BO), saying="Ada is Away")


@pytest.mark.parametrize(("action", "dead"), [(seating.CatchUp, True), (seating.AdoptDate, False)])
def test_a_late_sheet_catches_up_or_only_takes_the_date(action, dead):
    party = Party(bleeding("ada", 30), iapheia("bo"))
    party.game.add([replace(party.table, clock=2 * DAY)])
    party.do(action("ada"))
    assert (party["ada"].clock, party["ada"].dead, party.table.clock) == (2 * DAY, dead, 2 * DAY)
    assert dead or status.outlook(party["ada"]).left == 30 * MINUTE
    assert dead or party["ada"].log[-1].why.startswith("Day 3")


def test_turn_order_is_highest_first_with_ties_stable_and_the_dead_skipped():
    party = three()
    party.do(turns.RollTurnOrder(), [9], [17], [9])
    assert (order(party), party.table.turn, party.table.round) == (["bo", "ada", "cy"], "bo", 1)
    party.do(MarkDead("ada"))
    party.do(turns.NextTurn(None))
    assert (party.table.turn, party.table.clock) == ("cy", FIRST_MORNING)
    party.do(turns.NextTurn(None))
    assert (party.table.turn, party.table.round, party["cy"].clock) == ("bo", 2, FIRST_MORNING + 6)


def test_a_dragged_order_survives_a_typed_number():
    party = three()
    party.do(turns.RollTurnOrder(), [15], [10], [5])
    party.do(turns.MoveMember("cy", 0))
    party.do(turns.SetInitiative("bo", 11))
    assert order(party) == ["cy", "ada", "bo"]


def test_a_hazard_lasts_until_the_start_or_end_of_a_turn_and_undo_brings_it_back():
    party = three()
    party.do(turns.RollTurnOrder(), [3], [2], [1])
    for edge in ("start", "end"):
        party.do(PutHazard("cy", edge, lasts="turn", turn=TurnMark(BO, edge)))
    left = []
    for _ in range(2):
        party.do(turns.NextTurn(None))
        left.append([hazard.name for hazard in party["cy"].hazards])
    assert left == [["end"], []]
    party.game.undo("table")
    assert (party.table.turn, len(party["cy"].hazards)) == ("bo", 1)


def test_a_hazard_does_not_wait_for_the_turn_of_the_dead_or_the_gone():
    party = three()
    party.do(turns.RollTurnOrder(), [3], [2], [1])
    party.do(PutHazard("ada", "x", lasts="turn", turn=TurnMark(BO, "end")))
    party.do(PutHazard("ada", "y", lasts="turn", turn=TurnMark(Other(id="cy"), "end")))
    party.do(MarkDead("bo"))
    party.do(turns.NextTurn(None))
    party.do(seating.Unseat(("cy",)))
    assert party["ada"].hazards == ()
    assert (party.table.turn, party.table.round) == ("ada", 2)


def test_ending_a_fight_can_clear_the_extras_and_their_holds():
    party = Party(mettle(), mettle("bo"))
    members = (
        replace(party.table.members[0], path="/ada"),
        replace(party.table.members[1], side="foes"),
    )
    party.game.add([replace(party.table, members=members)])
    party.do(turns.RollTurnOrder(), [3], [2])
    party.do(contests.Grapple(BO, ADA), True)
    before = party.snapshot()
    party.do(turns.EndFight(remove_extras=True))
    assert (list(party.game.sheets), party["ada"].held_by, party.table.round) == (["ada"], (), 0)
    party.game.undo("table")
    assert party.snapshot() == before


def test_a_blast_is_one_roll_that_each_meets_in_their_own_way():
    party = Party(iapheia(max_grit=1, grit=1), iapheia("bo"), mettle("cy"))
    party.do(group.Blast({"ada": 1, "bo": 0}, "2d6"), [5, 4])
    assert (party.state("ada")["grazes"], party.state("bo")["flesh"]) == (1, ["open"])
    party.refuses(group.Blast({"ada": 0, "cy": 0}, "3"), saying="Cy plays by Mettle rules")
    party = Party(mettle(armour=(Armour(id="a", protection=2),)), mettle("bo"))
    party.do(harm.Blast(("ada", "bo"), "5"))
    assert (party["ada"].health, party["bo"].health) == (7, 5)


def test_everyone_rests_but_the_medic_and_grit_is_refilled():
    slow = IapheiaOptions(rest_minutes=20)
    party = Party(bleeding("ada", 60, grazes=1, options=slow), iapheia("bo", grazes=1, max_grit=2))
    party.do(care.FirstAid(ADA, BO))
    party.do(group.RestAll(), [3])
    party.do(group.RefillGrit())
    assert (party["ada"].grazes, party["bo"].grazes, party["bo"].grit) == (0, 1, 2)


def test_differing_house_rules_are_found_and_one_set_applied():
    party = Party(iapheia(options=IapheiaOptions(dice_cap=3)), iapheia("bo"), mettle("cy"))
    (found,) = table_report.differences(party.table, list(party.game.sheets.values()))
    assert (found.option, found.holders) == ("Dice cap", {"3": ["Ada"], "2": ["Bo"]})
    party.do(seating.ShareOptions("ada"))
    assert party["bo"].options.dice_cap == 3
    assert not table_report.rules_differ(party.table, party.game.sheets.values())


def pairs(plan):
    return [(each.medic.id, each.patient.sheet.id, each.start) for each in plan.treatments]


def test_triage_is_most_urgent_first_and_names_the_lost():
    plan = triage.plan([bleeding("ada", 40), bleeding("bo", 12), bleeding("cy", 9), iapheia("di")])
    assert pairs(plan) == [("di", "bo", 0), ("di", "ada", 10 * MINUTE)]
    assert [patient.sheet.id for patient in plan.lost] == ["cy"]


def test_three_who_all_bleed_treat_each_other_in_a_ring():
    plan = triage.plan([bleeding(who, 10) for who in ("ada", "bo", "cy")])
    assert (plan.lost, {start for _, _, start in pairs(plan)}) == ([], {0})


def test_someone_alone_cannot_be_saved():
    assert len(triage.plan([bleeding("ada", 50), mettle("bo")]).lost) == 1


@given(
    st.lists(
        st.tuples(st.integers(1, 45), st.booleans(), st.sampled_from([5, 10, 20])),
        min_size=2,
        max_size=5,
    ),
    st.booleans(),
)
def test_whoever_a_plan_treats_is_saved_by_the_real_engine(wounds, one_is_busy):
    sheets = [
        bleeding(
            f"p{n}",
            minutes,
            "mortal" if mortal else "flesh",
            options=IapheiaOptions(aid_minutes=aid),
        )
        for n, (minutes, mortal, aid) in enumerate(wounds)
    ]
    party = Party(*sheets)
    if one_is_busy:
        party.do(care.FirstAid(Other.named("A stranger"), Other(id="p0")))
    plan = triage.plan(party.game.sheets.values())
    assert len(plan.treatments) + len(plan.lost) == len(sheets)
    if plan.treatments:
        steps = tuple((start, medic, patient) for medic, patient, start in pairs(plan))
        party.do(group.Treat(steps), roller=lambda need: (3,))
    for treatment in plan.treatments:
        (before,), (after,) = (
            treatment.patient.sheet.wounds,
            party[treatment.patient.sheet.id].wounds,
        )
        assert (after.kind, after.open) == (before.kind, False)


def test_the_log_exports_as_markdown_with_names_kept_as_text():
    log = [
        Entry(id="a-1", at=HOUR, name="<b>*Oren*", text="7 damage", outcome="Flesh Wound"),
        Entry(id="b-1", at=DAY, text="Oops", taken_back=True),
    ]
    assert table_report.log_as_markdown("R&D", log) == (
        "# R\\&D\n\n## Day 1\n\n- 01:00 \\<b\\>\\*Oren\\* · 7 damage: **Flesh Wound**\n"
        "\n## Day 2\n\n- 00:00 ~~Oops~~\n"
    )


def test_a_table_file_keeps_relative_paths_and_unknown_fields(tmp_path):
    party = three()
    party.do(hits.Hit("bo", "7"))
    linked = replace(party.table.members[0], path=str(tmp_path / "party" / "ada.wbsheet"))
    table = replace(party.table, members=(linked, *party.table.members[1:]))
    file = TableFile(table, {who: party[who] for who in ("bo", "cy")}, 3)
    raw = json.loads(encode_table(file, tmp_path))
    assert raw["members"][0]["path"] == "party/ada.wbsheet"
    assert decode_table(json.dumps(raw).encode(), tmp_path) == file
    raw["weather"] = raw["extras"][1]["mood"] = raw["members"][2]["colour"] = "grey"
    assert (
        json.loads(encode_table(decode_table(json.dumps(raw).encode(), tmp_path), tmp_path)) == raw
    )
    del raw["extras"][0]
    with pytest.raises(Refusal, match="extras do not match"):
        decode_table(json.dumps(raw).encode(), tmp_path)


@pytest.mark.parametrize("version", range(1, envelope.VERSION + 1))
def test_a_table_of_every_version_opens_whole(version):
    path = FORMATS / str(version) / "table.wbtable"
    file = decode_table(path.read_bytes(), path.parent)
    assert [extra.name for extra in file.extras.values()] == ["Guard 1", "Guard 2"]
    assert all(Path(member.path).exists() for member in file.table.members if member.path)
    old, new = json.loads(path.read_bytes()), json.loads(encode_table(file, path.parent))
    assert cut_to(old, new) == old | {"version": envelope.VERSION}


def test_an_undo_that_would_delete_later_work_or_strand_newcomers_is_refused():
    party = three()
    party.do(PassTime(None, 600))
    party.do(seating.AddExtras((plain(iapheia(name="Guard")),), 2))
    first, second = order(party)[3:]
    party.do(hits.Hit(second, "1"))
    for place in (first, "ada"):
        with pytest.raises(Refusal, match="undo at the table instead"):
            party.game.undo(place)
    for _ in range(3):
        party.game.undo("table")
    assert party.table.clock == FIRST_MORNING


def test_the_first_sheet_sets_date_and_round_even_after_extras():
    party = three()
    party.game.add([iapheia("di", clock=10 * DAY, options=IapheiaOptions(round_seconds=10))])
    party.do(seating.Seat({"di": "/di"}))
    assert (party.table.clock, party["ada"].clock, party.table.round_seconds) == (
        10 * DAY,
        10 * DAY,
        10,
    )


def test_extras_who_come_during_a_fight_roll_for_their_turn():
    party = three()
    party.do(turns.RollTurnOrder(), [15], [10], [5])
    party.do(seating.AddExtras((plain(iapheia(name="Guard")),), 1), [12])
    assert party[order(party)[1]].name == "Guard 1"
