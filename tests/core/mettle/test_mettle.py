"""What the rule cases do not reach: edits by hand, strangers, verdicts and AP costs."""

from support.lone import Party, mettle
from woundbox.core import status
from woundbox.core.actions.edits import Edit, SetCounter
from woundbox.core.actions.hazards import EndScene, PutHazard
from woundbox.core.actions.second_thoughts import Revive
from woundbox.core.actions.turns import NextRound
from woundbox.core.mettle import contests, effort, harm, pools
from woundbox.core.mettle.sheet import Armour, MettleOptions
from woundbox.core.sheet import Other

ADA, BO, THUG = Other(id="ada"), Other(id="bo"), Other.named("Thug 2")


def test_a_roll_can_be_answered_with_a_verdict():
    party = Party(mettle(options=MettleOptions(at_zero="maimed")))
    party.do(harm.Hit("ada", "10"), True)
    assert party.state()["hazards"] == ["maimed"]
    party.do(harm.Hit("ada", "1"), False)
    assert party.state()["hazards"] == ["helpless", "maimed"]


def test_a_verdict_settles_an_opposed_roll():
    party = Party(mettle(), mettle("bo"))
    assert party.do(contests.Attack(ADA, BO, damage=2), True).result["success"]
    assert not party.do(contests.Attack(ADA, BO, damage=2), [6, 6, 6], True).result["success"]


def test_someone_woken_by_hand_stays_awake_until_the_next_harm():
    party = Party(mettle())
    party.do(harm.Hit("ada", "10"), [6, 6])
    party.do(effort.Lift("ada", "unconscious"))
    party.do(effort.Spend("ada", 1))
    assert "Woken by hand" in status.oddities(party.sheet)[0]
    party.do(harm.Hit("ada", "1"), [6, 6])
    assert "unconscious" in party.state()["hazards"]


def test_a_hazard_put_on_by_hand_has_its_effect_and_outlasts_the_rules():
    party = Party(mettle())
    party.do(PutHazard("ada", kind="stunned", lasts="rounds", amount=2))
    party.do(effort.Recover("ada"))
    party.do(EndScene("ada"))
    assert (party.state()["hazards"], party.sheet.ap) == (["stunned"], 0)
    party.do(NextRound("ada"))
    assert status.conditions(party.sheet)[0].ends == "1 round left"
    party.do(NextRound("ada"))
    party.do(effort.Recover("ada"))
    assert (party.state()["hazards"], party.sheet.ap) == ([], 6)


def test_maimed_twice_over_costs_one_die():
    party = Party(mettle(maimed=True))
    party.do(PutHazard("ada", kind="maimed"))
    assert party.do(pools.Roll("ada", "Wits", 3), [4, 4]).result["success"]


def test_the_users_own_hazard_changes_dice_and_successes():
    party = Party(mettle(), mettle("bo"))
    party.do(PutHazard("ada", "Drunk", dice=-1, target=1, lasts="scene"))
    assert not party.do(pools.Roll("ada", "Wits", 3), [6, 6]).result["success"]
    assert not party.do(contests.Attack(ADA, BO, damage=1), [6, 6], [6, 1, 1]).result["success"]
    party.do(EndScene(None))
    assert party.sheet.hazards == ()


def test_a_holder_made_helpless_by_hand_lets_go():
    party = Party(mettle(), mettle("bo"))
    party.do(contests.Grapple(ADA, BO), [6, 6, 6], [1, 1, 1])
    party.do(PutHazard("ada", kind="helpless"))
    assert (party["ada"].holding, party["bo"].held_by) == ((), ())


def test_two_may_hold_each_other_and_several_one():
    party = Party(mettle(), mettle("bo"))
    for holder, held in ((ADA, BO), (BO, ADA), (ADA, BO)):
        party.do(contests.Grapple(holder, held), True)
    party.do(contests.Grapple(THUG, BO, successes=2), [1, 1, 6])
    party.do(contests.Release(ADA, BO))
    assert [other.name for other in party["bo"].held_by] == ["Thug 2"]
    assert party.state("ada")["hazards"] == ["grabbed"]


def test_a_lone_player_is_grabbed_by_a_name_and_escapes():
    party = Party(mettle(hands=1))
    party.refuses(contests.Escape(ADA, THUG), saying="Thug 2 is not holding Ada")
    party.do(contests.Grapple(THUG, ADA, successes=2), [4, 1, 1])
    assert status.conditions(party.sheet)[0].name == "Grabbed by Thug 2"
    party.do(contests.Escape(ADA, Other.named("thug  2"), successes=1), [5, 5])
    assert party.state()["hazards"] == []


def test_hands_can_hinder_everyone():
    party = Party(mettle(hands=2, options=MettleOptions(hands_hinder="everyone")))
    assert party.do(contests.Grapple(ADA, THUG), [4]).result["success"]


def test_a_weapons_cost_is_paid_hit_or_miss():
    party = Party(mettle(), mettle("bo"))
    party.do(contests.Attack(ADA, BO, damage=3, cost=4), False)
    assert party.sheet.ap == 2
    party.refuses(contests.Swing("ada", "Maul", 5, cost=4), saying="takes 4 AP, and Ada has 2")


def test_editing_never_kills_or_rolls():
    party = Party(mettle())
    party.do(SetCounter("ada", ("health",), -7))
    assert not party.sheet.dead
    assert status.oddities(party.sheet) == ["By the rules, Health of −3 or less kills."]
    party.refuses(Edit("ada", ("mettle",), 0), saying="Mettle must be a whole number from 1 to 99")


def test_editing_keeps_values_within_their_maximums():
    party = Party(mettle(armour=(Armour(id="a"),)))
    party.do(Edit("ada", ("max_health",), 4))
    party.do(Edit("ada", ("armour", "a", "weight"), 9))
    assert (party.sheet.health, party.sheet.ap) == (4, 0)


def test_revive_sets_health_to_one():
    party = Party(mettle())
    party.refuses(Revive("ada"), saying="not dead")
    party.do(harm.Hit("ada", "999999"))
    party.do(Revive("ada"))
    assert (party.sheet.dead, party.sheet.health) == (False, 1)
