"""Putting another hit in the place of one that has landed."""

import pytest

from support.lone import Party, iapheia, mettle
from support.two_copies import sync, two_copies
from woundbox.core.iapheia import group, hits
from woundbox.core.mettle import harm
from woundbox.core.records import plain
from woundbox.core.replay.correction import CorrectHit
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.wire import decode_action, encode_action


def gritty(who="ada"):
    return iapheia(who, grit=2, max_grit=2)


def instead(party, hit, at=0):
    step = [step for step in party[hit.who].steps if step.action][at]
    return decode_action(encode_action(CorrectHit(hit.who, step.id, plain(hit))))


def harm_of(sheet):
    return sheet.dead, sheet.grazes, [wound.kind for wound in sheet.wounds], sheet.grit


def test_grit_afterwards_undoes_a_death_in_one_step():
    party = Party(gritty())
    party.do(hits.Hit("ada", "18"))
    dead = party.sheet
    party.do(instead(party, hits.Hit("ada", "8 6 4", grit=2)))
    assert harm_of(party.sheet) == (False, 1, [], 0)
    assert [entry.line for entry in party.sheet.log] == [
        "4 damage after 2 Grit: Graze",
        "“18 damage: dead” corrected to 4 damage after 2 Grit: Graze",
    ]
    party.game.undo("ada")
    assert party.sheet == dead


def test_later_hits_are_judged_again_and_the_corrected_one_can_be_taken_back():
    party = Party(gritty())
    party.do(hits.Hit("ada", "9"))
    party.do(hits.Hit("ada", "7"))
    party.do(instead(party, hits.Hit("ada", "5 4", grit=1)))
    assert harm_of(party.sheet) == (False, 1, ["flesh"], 1)
    assert "is judged again" in party.sheet.log[-1].text
    party.do(TakeBack("ada", party.sheet.log[0].id))
    assert harm_of(party.sheet) == (False, 0, ["flesh"], 2)
    party.refuses(instead(party, hits.Hit("ada", "3")), saying="taken back")


def test_the_rules_judge_it_as_the_sheet_then_was():
    party = Party(gritty())
    party.do(hits.Hit("ada", "9"))
    party.refuses(instead(party, hits.Hit("ada", "3 3 3", grit=3)), saying="has 2 Grit")
    party.refuses(instead(party, hits.MarkWound("ada", "graze")), saying="Only a hit")


def test_of_a_blast_only_one_victims_share_changes():
    party = Party(gritty(), gritty("bo"))
    party.do(group.Blast({"ada": 0, "bo": 0}, "9"))
    party.do(instead(party, hits.Hit("bo", "5 4", grit=1)))
    assert [entry.outcome for entry in party.table.log[:2]] == ["Flesh Wound", "Graze"]


@pytest.mark.parametrize("other", ["nothing", "hits", "corrects", "never saw it"])
def test_two_copies_count_the_hit_once(other):
    gm, player = two_copies(gritty())
    player.do(hits.Hit("ada", "9"))
    if other != "never saw it":
        sync(gm, player)
    player.do(instead(player, hits.Hit("ada", "5 4", grit=1)))
    gm.now = 9
    if other == "corrects":
        gm.do(instead(gm, hits.Hit("ada", "6 3", grit=1)))
    elif other != "nothing":
        gm.do(hits.Hit("ada", "1"))
    sync(gm, player)
    grazes = 1 if other in ("nothing", "corrects") else 2
    assert harm_of(gm.sheet) == harm_of(player.sheet) == (False, grazes, [], 1)


def test_undo_after_a_merge_brings_the_first_hit_back():
    gm, player = two_copies(gritty())
    player.do(hits.Hit("ada", "9"))
    player.do(instead(player, hits.Hit("ada", "5 4", grit=1)))
    sync(gm, player)
    gm.do(hits.Hit("ada", "1"))
    sync(gm, player)
    player.game.undo("ada")
    sync(gm, player)
    assert harm_of(gm.sheet) == harm_of(player.sheet) == (False, 1, ["flesh"], 2)


def test_a_mettle_roll_that_was_made_stands():
    party = Party(mettle())
    party.do(harm.Hit("ada", "11"), [1, 1])
    party.do(instead(party, harm.Hit("ada", "10")))
    assert (party.sheet.health, party.sheet.helpless) == (0, True)
