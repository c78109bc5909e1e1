"""Days of rest at a table, and plans of first aid that the GM has changed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from support.characters import wizard
from support.lone import Party, iapheia, mettle
from woundbox.core.actions import seating, turns
from woundbox.core.actions.downtime import Downtime
from woundbox.core.clock import DAY, MINUTE
from woundbox.core.display.downtime import downtime_forecast, time_would_heal
from woundbox.core.iapheia import group, triage
from woundbox.core.iapheia.sheet import Wound
from woundbox.core.mettle import harm
from woundbox.core.presentation.spans import text_of
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.sheet import FIRST_MORNING, Hazard


def wounded(who, kind, seconds, is_open=False, **fields):
    wound = Wound(id="w", kind=kind, open=is_open, due=FIRST_MORNING + seconds)
    return iapheia(who, wounds=(wound,), **fields)


def bleeding(who, minutes):
    return wounded(who, "mortal", minutes * MINUTE, is_open=True)


def reports(outcome):
    return [event.outcome for event in outcome.events[-outcome.result["reports"] :]]


def test_downtime_ends_the_fight_heals_refills_and_reports_in_one_step():
    spent = wizard(grazes=2, grit=0, magic_spent=2)
    spent = replace(spent, abilities=tuple(replace(a, used=a.uses) for a in spent.abilities))
    party = Party(
        spent,
        wounded("bo", "flesh", 2 * DAY),
        wounded("cy", "mortal", DAY),
        mettle("di", health=3, stun=5, stunned=True, ap=0),
        mettle("ed", health=-1, maimed=True),
        bleeding("fay", 30),
        mettle("gil"),
    )
    party.do(turns.RollTurnOrder(), roller=lambda need: (5,))
    before = party.snapshot()
    assert reports(party.do(Downtime(None, 5, daily_healing=2), [6])) == [
        "well on day 2",
        "well on day 3",
        "Stable Flesh Wound, which heals on Day 8, 08:00",
        "well on day 5",
        "Health 9 of 10, full in 1 more day and Maimed until it is taken off",
        "died on Day 1, 08:30",
        "unhurt",
    ]
    ada, di = party["ada"], party["di"]
    assert (ada.grit, ada.magic_spent, [each.used for each in ada.abilities]) == (2, 0, [0, 0, 0])
    assert (di.stun, di.stunned, di.ap, di.scene) == (0, False, 6, 2)
    assert (party.table.round, party.table.clock) == (0, FIRST_MORNING + 5 * DAY)
    party.game.undo("table")
    assert party.snapshot() == before


def test_until_everyone_is_well_waits_for_the_party_and_falls_within_the_forecast():
    party = Party(wounded("ada", "mortal", 2 * DAY, max_grit=2), mettle("ogre", max_health=99))
    party.do(seating.SetSide(("ogre",), "foes"))
    downtime = Downtime(None, None, refill_points=False)
    words, is_dangerous = downtime_forecast(party.table, party.game, downtime)
    assert text_of(words) == "3 to 8 days pass.\nAda: well between day 4 and day 9"
    assert reports(party.do(downtime, [4])) == ["well on day 7"]
    assert (is_dangerous, party["ada"].grit, party["ogre"].health) == (False, 0, 16)
    party.refuses(downtime, saying="Nobody in the party has harm")
    party.refuses(Downtime(None, 3651), saying="1 to 3,650 days")
    assert not time_would_heal([mettle(maimed=True), party["ogre"]], daily_healing=0)


@settings(max_examples=20)
@given(st.integers(1, 9), st.integers(1, 9), st.integers(0, 3))
def test_one_downtime_heals_as_much_as_two_shorter_ones(first, second, rate):
    def after(*spans):
        party = Party(wounded("ada", "mortal", DAY), mettle("bo", max_health=30, health=-1))
        for days in spans:
            party.do(Downtime(None, days, rate), roller=lambda need: (5,))
        return party["ada"].wounds, party["bo"].health

    assert after(first, second) == after(first + second)
    assert after(first)[1] == -1 + first * rate


def test_downtime_heals_a_later_hit_once_an_earlier_is_taken_back():
    party = Party(mettle(), mettle("bo"))
    for damage in ("5", "3"):
        party.do(harm.Hit("ada", damage))
    party.do(Downtime(None, 4))
    assert party.sheet.health == 6
    party.do(TakeBack("ada", party.sheet.log[0].id))
    assert party.sheet.health == 10


def test_a_year_leaves_no_more_steps_on_a_sheet_than_two_days_do():
    def steps(days):
        party = Party(mettle(health=1, max_health=900), iapheia("bo", grazes=1))
        party.do(Downtime(None, days))
        return [len(party[who].steps) for who in ("ada", "bo")]

    assert steps(365) == steps(2)


def medics(*sheets):
    return [(each.medic.id, each.start // MINUTE) for each in triage.plan(sheets).treatments]


def test_the_dying_treat_others_only_if_the_well_would_be_too_late():
    assert medics(bleeding("ada", 12), bleeding("bo", 20), iapheia("cy")) == [("cy", 0), ("cy", 10)]
    assert medics(bleeding("ada", 12), bleeding("bo", 19), iapheia("cy")) == [("cy", 0), ("ada", 0)]
    assert medics(bleeding("ada", 12), wounded("bo", "mortal", DAY), iapheia("cy")) == [("cy", 0)]


@pytest.mark.parametrize(("minutes", "medic_dies"), [(15, True), (20, None)])
def test_a_medic_who_is_left_out_may_die_before_a_second_patient(minutes, medic_dies):
    patients = (triage.as_patient(bleeding(who, 40)) for who in ("bo", "cy"))
    last = triage.timed([(each, bleeding("ada", minutes)) for each in patients])[-1]
    assert getattr(last, "medic_dies", None) == medic_dies


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(st.integers(10, 35), st.integers(1, 3), st.booleans()), min_size=4, max_size=4
    )
)
def test_the_engine_saves_exactly_those_whom_a_changed_plan_says(choices):
    sheets = [bleeding(f"p{n}", minutes) for n, (minutes, _, _) in enumerate(choices)]
    pairs = [
        (triage.as_patient(sheets[n]), sheets[(n + medic) % 4])
        for n, (_, medic, is_treated) in enumerate(choices)
        if is_treated
    ]
    saved = [each for each in triage.timed(pairs) if isinstance(each, triage.Treatment)]
    party = Party(*sheets)
    if saved:
        plan = tuple((each.start, each.medic.id, each.patient.sheet.id) for each in saved)
        party.do(group.Treat(plan), roller=lambda need: (6,))
    party.do(Downtime(None, 1))
    alive = {sheet.id for sheet in sheets if not party[sheet.id].dead}
    assert alive == {each.patient.sheet.id for each in saved}


def test_downtime_names_the_hazards_that_outlast_it():
    party = Party(iapheia(hazards=(Hazard(id="h", name="Smoke"),)), iapheia("bo"))
    words, _ = downtime_forecast(party.table, party.game, Downtime(None, 2))
    assert text_of(words).splitlines()[1:] == ["Ada: unhurt; still has Smoke", "Bo: unhurt"]
