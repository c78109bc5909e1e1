"""Random characters and actions, good and bad."""

from hypothesis import strategies as st

from woundbox.core.actions import edits, hazards, rolls, second_thoughts, time, turns
from woundbox.core.iapheia import care, hits
from woundbox.core.iapheia import rolls as checks
from woundbox.core.iapheia import sheet as iapheia
from woundbox.core.mettle import contests, effort, harm, pools
from woundbox.core.mettle import sheet as mettle
from woundbox.core.sheet import Other

NAMES = ("ada", "bo", "cy")
small = st.integers(0, 4)
flag = st.booleans()
attack_types = st.sampled_from(["", "melee", "bullet"])
iapheia_damage = st.sampled_from(["0", "1", "3", "6", "9", "13", "1d6", "1d10+1", "2d6-2", "3d6"])
waits = st.sampled_from([6, 300, 600, 3000, 3600, 86_400, 400_000])


def iapheia_sheets(who):
    piece = st.builds(
        iapheia.Armour,
        id=st.just("piece"),
        bonus=st.integers(1, 2),
        against=st.sampled_from([(), ("melee",)]),
        breakable=flag,
    )
    options = st.builds(
        iapheia.IapheiaOptions,
        aid_window_minutes=st.sampled_from([60, 5, 3000]),
        dice_cap=st.integers(1, 3),
        penalties_stack=flag,
    )
    return st.builds(
        iapheia.IapheiaSheet,
        id=st.just(who),
        name=st.just(who),
        options=options,
        base_pt=st.integers(4, 10),
        max_grit=st.just(4),
        grit=small,
        armour=st.tuples(piece),
    )


def mettle_sheets(who):
    piece = st.builds(mettle.Armour, id=st.just("piece"), protection=small, weight=small)
    options = st.builds(
        mettle.MettleOptions,
        at_zero=st.sampled_from(["all", "dying", "maimed"]),
        stun_forces_roll=flag,
        armour_stops_stun=flag,
    )
    return st.builds(
        mettle.MettleSheet,
        id=st.just(who),
        name=st.just(who),
        options=options,
        mettle=st.integers(1, 6),
        ap=st.just(2),
        hands=st.integers(0, 2),
        armour=st.tuples(piece),
    )


def shared_actions(who):
    lasts = st.sampled_from(["by hand", "rounds", "minutes", "days", "scene"])
    return [
        st.builds(time.PassTime, who, waits),
        st.builds(turns.NextRound, who),
        st.builds(time.NextEvent, who),
        st.builds(time.SetDate, who, waits),
        st.builds(hazards.EndScene, who),
        st.builds(hazards.PutHazard, who, st.just("Smoke"), dice=st.integers(-1, 1), lasts=lasts),
        st.builds(edits.Wear, who, st.just("piece"), flag),
        st.builds(edits.Edit, who, st.just(("notes",)), st.text(max_size=8)),
        st.builds(edits.AddRecord, who, st.sampled_from(["inventory", "tracks", "weapons"])),
        st.builds(rolls.RollDice, who, st.sampled_from(["2d6x2>=6", "4d6cs>=4", "2d"])),
        st.builds(second_thoughts.Revive, who),
    ]


def iapheia_actions(names=NAMES):
    who = st.sampled_from(names)
    other = st.builds(Other, id=st.sampled_from([*names, "name:a stranger"]))
    hit = st.builds(hits.Hit, who, iapheia_damage, attack_types, st.integers(0, 2))
    mark = st.builds(hits.MarkWound, who, st.sampled_from(["graze", "flesh", "mortal"]))
    own = [
        hit,
        mark,
        st.builds(hits.AddWound, who, st.sampled_from(["flesh", "mortal"]), flag),
        st.builds(care.Rest, who, flag),
        st.builds(care.FirstAid, other, other, flag),
        st.builds(checks.Attack, who, iapheia_damage, attack_types, target=other),
        st.builds(checks.Check, who, st.sampled_from(["dex", "save"])),
        st.builds(edits.SetCounter, who, st.just(("grit",)), st.integers(-1, 6)),
    ]
    return st.one_of(st.one_of(own), st.one_of(shared_actions(who)), hit, mark)


def mettle_actions(names=NAMES):
    who = st.sampled_from(names)
    other = st.builds(Other, id=st.sampled_from([*names, "name:a stranger"]))
    kinds = st.sampled_from(["stunned", "maimed", "helpless", "unconscious", "dying"])
    hit = st.builds(harm.Hit, who, st.sampled_from(["0", "2", "5", "9", "1d6"]), flag, flag)
    own = [
        hit,
        st.builds(harm.Heal, who, st.integers(-1, 9)),
        st.builds(effort.Spend, who, small),
        st.builds(effort.Recover, who),
        st.builds(effort.Lift, who, kinds),
        st.builds(hazards.PutHazard, who, kind=kinds, lasts=st.just("rounds")),
        st.builds(pools.Roll, who, st.just("Wits"), small),
        st.builds(contests.Attack, other, other, damage=st.integers(0, 8), stun=flag),
        st.builds(contests.Grapple, other, other),
        st.builds(contests.Escape, other, other),
        st.builds(contests.Release, other, other),
        st.builds(edits.SetCounter, who, st.just(("health",)), st.integers(-9, 14)),
    ]
    return st.one_of(st.one_of(own), st.one_of(shared_actions(who)), hit)


def fights(sheets, actions):
    """Three characters, what they try, and a seed for the dice."""
    party = st.tuples(*map(sheets, NAMES))
    return st.tuples(party, st.lists(actions, min_size=6, max_size=25), st.integers(0, 999))


iapheia_fights = fights(iapheia_sheets, iapheia_actions())
mettle_fights = fights(mettle_sheets, mettle_actions())
any_fights = iapheia_fights | mettle_fights
