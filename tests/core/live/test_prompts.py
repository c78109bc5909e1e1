"""A hit or a Save that waits for its player."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from support.live import MemoryTable
from support.lone import iapheia, mettle
from support.two_copies import sync, two_copies
from woundbox.core.actions.attempts import GroupAttack, GroupRoll
from woundbox.core.actions.blast import Save
from woundbox.core.actions.seating import Unseat
from woundbox.core.actions.second_thoughts import MarkDead
from woundbox.core.actions.time import PassTime
from woundbox.core.display.prompts import prompt_display
from woundbox.core.files import contents
from woundbox.core.gateway.requests import Applied, Redo, Refused, Request, Undo
from woundbox.core.iapheia import group, hits, rolls
from woundbox.core.iapheia.sheet import Weapon
from woundbox.core.live.messages import Act, Done, Hello, Leave
from woundbox.core.live.offers import NOT_OFFERED
from woundbox.core.mettle import harm
from woundbox.core.prompts import AnswerPrompt, DropPrompt
from woundbox.core.records import plain
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.sheet import Other

FIXTURE = Path(__file__).parents[2] / "formats" / "2" / "live.wbtable"
ATTACK = rolls.Attack("orc", "2d6", weapon="Axe", target=Other(id="ada"))
FACES = (1,), (5, 3)
"""It hits for 8: a Flesh Wound, or a Graze for 1 Grit."""


@pytest.fixture
def table(tmp_path):
    party = [iapheia(who, grit=2, max_grit=2) for who in ("ada", "bo")]
    orc = iapheia("orc", weapons=(Weapon(id="axe", name="Axe", damage="2d6"),))
    return MemoryTable(tmp_path, party, [orc])


@pytest.fixture
def ada(table):
    return table.join("ada")


def harm_of(table, who="ada"):
    sheet = table.state.sheets[who]
    return sheet.grit, sheet.grazes, len(sheet.wounds)


def waiting(table):
    return [(each.who, each.asks) for each in table.table.prompts]


def answer(table, choice=0):
    return AnswerPrompt(table.table.prompts[0].id, choice)


def at_table(table, action):
    response = table.answer(Request(table.id, action, choices=("for everyone",)))
    table.host.publish()
    return response


@pytest.mark.parametrize(
    ("action", "faces"),
    [
        (ATTACK, FACES),
        (group.Blast({"ada": 0}, "2d6", source="Axe"), FACES[1:]),
        (GroupAttack((("orc", "ada"),)), FACES),
    ],
    ids=["attack", "blast", "group attack"],
)
def test_a_hit_asks_a_joined_player_for_grit(table, ada, action, faces):
    table.gm(action, *faces)
    assert harm_of(table) == (2, 0, 0)
    (prompt,) = ada.part("prompts")
    assert [each["button"] for each in prompt["options"]][1] == "Spend 1 Grit and take a Graze"
    assert isinstance(ada.act(prompt["options"][1]["tile"]["run"]), Done)
    assert (harm_of(table), ada.part("prompts")) == ((1, 1, 0), [])


def test_a_phone_that_sleeps_is_asked_and_a_player_who_has_left_is_not(table, ada):
    table.host.lost(ada)
    table.gm(ATTACK, *FACES)
    assert waiting(table) == [("ada", "choice")]
    table.join("ada").client.send(Leave())
    table.gm(ATTACK, *FACES)
    assert (len(waiting(table)), harm_of(table)) == (1, (2, 0, 1))


def test_a_hit_that_grit_cannot_cut_does_not_wait(table, ada):
    table.gm(replace(ATTACK, damage="4"), (1,))
    assert (waiting(table), harm_of(table)) == ([], (2, 1, 0))


def test_a_blast_leaves_its_save_and_then_grit_to_each_joined_player(table, ada):
    blast = group.Blast({"ada": 0, "bo": 0}, "2d6", save=Save("dex"))
    table.gm(blast, (5, 3), (20,))
    assert (waiting(table), harm_of(table, "bo")) == ([("ada", "roll")], (2, 0, 1))
    ada.act(ada.part("prompts")[0]["commands"][0]["run"], typed="1")
    assert waiting(table) == [("ada", "choice")]
    ada.act(answer(table))
    assert harm_of(table) == (2, 1, 0)
    assert "8 halved to 4" in table.state.sheets["ada"].log[-1].text


def test_a_mettle_blast_leaves_its_save_to_each_joined_player(tmp_path):
    table = MemoryTable(tmp_path, [mettle(), mettle("bo")])
    ada, bo = table.join("ada"), table.join("bo")
    table.gm(harm.Blast(("ada", "bo"), "4", save=Save("defence")))
    assert waiting(table) == [("ada", "roll"), ("bo", "roll")]
    ada.act(answer(table), typed="6 6 6")
    bo.act(answer(table), typed="1 1 1")
    assert [table.state.sheets[who].health for who in ("ada", "bo")] == [8, 6]


@pytest.mark.parametrize(
    ("make", "stat", "faces"), [(iapheia, "dex", "1"), (mettle, "mettle", "6 6 6")]
)
def test_a_group_roll_leaves_their_own_to_each_joined_player(tmp_path, make, stat, faces):
    table = MemoryTable(tmp_path, [make(), make("bo")])
    ada = table.join("ada")
    outcome = table.gm(GroupRoll(("ada", "bo"), stat))
    assert "Asked to roll their own: Ada." in outcome.events[-1].why
    assert [len(table.state.sheets[who].log) for who in ("ada", "bo")] == [0, 1]
    assert ada.act(answer(table), typed=faces).result["success"]


def test_the_gm_plays_on_and_can_answer_or_call_off(table, ada):
    table.gm(ATTACK, *FACES)
    table.gm(ATTACK, *FACES)
    table.gm(PassTime(None, 60))
    late = answer(table, 2)
    table.gm(answer(table, 1))
    assert ada.act(late) == Refused("That has been answered already.")
    table.gm(DropPrompt(table.table.prompts[0].id))
    assert (harm_of(table), ada.part("prompts")) == ((1, 1, 0), [])
    assert table.table.log[-1].line == "Orc hits Ada with Axe: called off"


def test_only_its_own_player_answers_and_they_cannot_call_it_off(table, ada):
    table.gm(ATTACK, *FACES)
    bo = table.join("bo")
    assert bo.part("prompts") == []
    assert bo.act(answer(table)) == Refused(NOT_OFFERED)
    assert ada.act(DropPrompt(table.table.prompts[0].id)) == Refused(NOT_OFFERED)


def test_a_prompt_follows_undo_and_redo(table, ada):
    table.gm(ATTACK, *FACES)
    asked = ada.part("prompts")
    ada.act(answer(table, 1))
    seen = []
    for direction in (Undo(), Undo(), Redo(), Redo()):
        at_table(table, direction)
        seen.append((ada.part("prompts"), harm_of(table)))
    unhurt = (2, 0, 0)
    assert seen == [(asked, unhurt), ([], unhurt), (asked, unhurt), ([], (1, 1, 0))]


def test_a_prompt_outlasts_the_undo_of_an_earlier_step(table, ada):
    bo = table.join("bo")
    bo.act(hits.MarkWound("bo", "graze"))
    table.gm(ATTACK, *FACES)
    bo.act(Undo())
    assert (waiting(table), harm_of(table, "bo")) == ([("ada", "choice")], (2, 0, 0))


def test_an_attack_is_not_undone_from_under_its_answer(table, ada):
    """Redo would ask again, and the one hit would land twice."""
    bo = table.join("bo")
    bo.act(replace(ATTACK, who="bo"), dice=FACES)
    step = table.table.log[0].step
    ada.act(answer(table, 1))
    assert "Ask the GM to undo it" in bo.act(Undo()).reason
    assert "depends on it" in at_table(table, Undo(step)).reason
    ada.act(Undo())
    assert isinstance(bo.act(Undo()), Done)
    assert (waiting(table), harm_of(table)) == ([], (2, 0, 0))


def test_a_prompt_is_saved_with_the_table(table, ada):
    table.gm(ATTACK, *FACES)
    table.restart(table.reopened())
    again = table.join("ada")
    assert again.part("prompts") == ada.part("prompts")
    again.act(answer(table, 1))
    assert harm_of(table) == (1, 1, 0)


def test_a_released_table_with_prompts_and_receipts_opens_and_plays_on(table):
    found = contents.read(FIXTURE)
    table.restart(found.documents)
    assert waiting(table) == [("ada", "choice"), ("ada", "roll"), ("ada", "approval")]
    ada = table.join("ada")
    table.host.lost(ada)
    ada.client.send(Hello(ada.client.token, found.main.receipts[0].id.partition(":")[2], "page"))
    ada.client.send(Act(2, 2, plain(hits.MarkWound("ada", "mortal"))))
    assert (ada.messages[-1].reply, harm_of(table)) == (Done(), (2, 1, 0))
    table.gm(answer(table, 1))
    table.gm(answer(table), (1,))
    table.gm(answer(table))
    assert table.table.clock == found.main.clock + 600


def test_the_prompts_of_a_copy_are_for_the_copys_characters(table):
    original = contents.read(FIXTURE)
    copy = original.renamed({"ada": "her copy", "orc": "its copy"})
    table.restart(original.documents | copy.documents)
    table.gm(answer(table, 1))
    assert (harm_of(table), harm_of(table, "her copy")) == ((2, 1, 0), (1, 2, 0))


@pytest.mark.parametrize("action", [MarkDead("ada"), Unseat(("ada",))])
def test_a_prompt_goes_when_its_character_dies_or_leaves(table, ada, action):
    table.gm(ATTACK, *FACES)
    table.gm(action)
    assert waiting(table) == []
    at_table(table, Undo())
    assert waiting(table) == [("ada", "choice")]


def test_a_prompt_whose_sheet_is_missing_is_shown_and_can_be_called_off(table, ada):
    table.gm(ATTACK, *FACES)
    table.restart({key: each for key, each in table.reopened().items() if key != "ada"})
    (prompt,) = table.table.prompts
    assert "cannot answer" in prompt_display(prompt, table.state, for_gm=True).waiting
    assert isinstance(at_table(table, DropPrompt(prompt.id)), Applied)
    assert waiting(table) == []


def test_an_answered_hit_can_be_taken_back(table, ada):
    table.gm(ATTACK, *FACES)
    ada.act(answer(table, 1))
    table.gm(TakeBack(None, table.table.log[-1].id))
    assert (waiting(table), harm_of(table)) == ([], (2, 0, 0))


def test_an_answered_hit_merges_like_any_other(table, ada):
    here, at_home = two_copies(table.state.sheets["ada"])
    table.gm(ATTACK, *FACES)
    ada.act(answer(table, 1))
    here.game.add([table.state.sheets["ada"]])
    at_home.do(hits.Hit("ada", "4"))
    sync(here, at_home)
    assert here.sheet == at_home.sheet
    assert (here.sheet.grit, here.sheet.grazes, here.questions) == (1, 2, [])
