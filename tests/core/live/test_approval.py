"""What waits for the GM: time that passes and, if the GM wants, healing and edits."""

import re

import pytest

from support.characters import brawler, wizard
from support.live import MemoryTable
from support.lone import iapheia
from woundbox.core.actions import edits
from woundbox.core.actions.abilities import UseAbility
from woundbox.core.actions.hazards import PutHazard
from woundbox.core.actions.pack import ChangeMoney
from woundbox.core.actions.rest import Rested, TakeRest
from woundbox.core.actions.rolls import RollDice
from woundbox.core.actions.second_thoughts import MarkDead, Revive
from woundbox.core.actions.story import GainXP
from woundbox.core.display.prompts import prompt_display
from woundbox.core.gateway.requests import Deferred, Refused, Undo
from woundbox.core.iapheia import care, hits
from woundbox.core.iapheia.sheet import Wound
from woundbox.core.live.messages import Done
from woundbox.core.live.offers import NOT_OFFERED
from woundbox.core.mettle import effort, harm
from woundbox.core.prompts import MOST_APPROVALS, AnswerPrompt, DropPrompt
from woundbox.core.records import plain
from woundbox.core.replay.correction import CorrectHit
from woundbox.core.sheet import Ability, Other

CUT = Wound(id="cut", kind="flesh", open=True, due=10**6)
WIZARD = wizard(grazes=1, grit=1, wounds=(CUT,))
SALVE = Ability(id="salve", name="Salve", roll="2d6", heals=True)
BRAWLER = brawler(health=5, abilities=(SALVE,))


def seated(folder, sheet, approves=True):
    table = MemoryTable(folder, [sheet, iapheia("bo", wounds=(CUT,))], gm_approves=approves)
    return table, table.join("ada")


def press(table, key):
    commands = prompt_display(table.table.prompts[0], table.state, for_gm=True).commands
    table.gm(next(each.run for each in commands if each.key == key))


@pytest.mark.parametrize(
    ("sheet", "action", "waits"),
    [
        (WIZARD, hits.MarkWound("ada", "graze"), False),
        (WIZARD, RollDice("ada", "d6"), False),
        (WIZARD, edits.Edit("ada", ("notes",), "Owes Bo"), False),
        (WIZARD, edits.AdjustCounter("ada", ("grit",), -1), False),
        (WIZARD, edits.AdjustCounter("ada", ("inventory", "shot", "count"), -1), False),
        (WIZARD, edits.AdjustCounter("ada", ("inventory", "shot", "count"), 1), True),
        (WIZARD, ChangeMoney("ada", "silver", "+300"), True),
        (WIZARD, ChangeMoney("ada", "silver", "-5"), False),
        (WIZARD, PutHazard("ada", "Smoke", target=-2), False),
        (WIZARD, care.Rest("ada"), False),
        (WIZARD, PutHazard("ada", "Blessed", target=2), True),
        (WIZARD, hits.ClearWound("ada", "cut"), True),
        (WIZARD, edits.AdjustCounter("ada", ("grazes",), -1), True),
        (WIZARD, edits.AdjustCounter("ada", ("grit",), 1), True),
        (WIZARD, edits.Edit("ada", ("stats", "dex"), 18), True),
        (WIZARD, edits.AddRecord("ada", "weapons"), True),
        (WIZARD, edits.AddRecord("ada", "abilities"), False),
        (WIZARD, edits.ChangeRecord("ada", "weapons", "pistol", {"damage": "9d6"}), True),
        (WIZARD, GainXP("ada", "100"), True),
        (WIZARD, Rested("ada"), True),
        (BRAWLER, harm.Hit("ada", "1"), False),
        (BRAWLER, effort.Spend("ada", 1), False),
        (BRAWLER, harm.Heal("ada", 3), True),
        (BRAWLER, edits.SetCounter("ada", ("health",), 20), True),
    ],
    ids=lambda value: type(value).__name__,
)
def test_healing_and_edits_wait_if_the_gm_wants(tmp_path, sheet, action, waits):
    table, ada = seated(tmp_path, sheet)
    assert type(ada.act(action)) is (Deferred if waits else Done)
    assert (table.state.sheets["ada"] == sheet) == waits
    if waits:
        press(table, "allow")
        assert table.state.sheets["ada"] != sheet
        assert type(seated(tmp_path, sheet, approves=False)[1].act(action)) is Done


def test_what_is_allowed_keeps_the_dice_that_were_rolled(tmp_path):
    table, ada = seated(tmp_path, BRAWLER)
    ada.act(UseAbility("ada", "abilities", "salve", rolls=True), typed="6 5")
    press(table, "allow")
    assert table.state.sheets["ada"].health == 16


def test_a_request_that_has_been_rolled_for_cannot_be_taken_away_to_roll_again(tmp_path):
    table, ada = seated(tmp_path, BRAWLER)
    ada.act(UseAbility("ada", "abilities", "salve", rolls=True), typed="1 1")
    assert not ada.part("prompts")[0].get("commands")
    for way_out in (DropPrompt(table.table.prompts[0].id), Undo()):
        assert "a roll stands" in ada.act(way_out).reason


def test_death_ends_the_requests_that_wait_and_the_dead_may_ask_to_come_back(tmp_path):
    table, ada = seated(tmp_path, BRAWLER)
    ada.act(harm.Heal("ada", 1))
    table.gm(MarkDead("ada"))
    assert table.table.prompts == ()
    (card,) = ada.part("sheet")["tabs"][0]["cards"]
    assert "next character" in card["lines"][0]["spans"][0]["text"]
    ada.act(Revive("ada"))
    press(table, "allow")
    assert not table.state.sheets["ada"].dead


def test_the_gm_is_shown_both_sides_of_a_corrected_hit(tmp_path):
    table, ada = seated(tmp_path, BRAWLER)
    ada.act(harm.Hit("ada", "3"))
    step = table.state.sheets["ada"].steps[-1].id
    ada.act(CorrectHit("ada", step, plain(harm.Hit("ada", "1"))))
    assert re.search("3.*corrected to.*1", table.table.prompts[0].title)


def test_a_request_is_declined_or_withdrawn_and_never_allowed_by_its_player(tmp_path):
    table, ada = seated(tmp_path, BRAWLER)
    for amount in (1, 2):
        ada.act(harm.Heal("ada", amount))
    assert ada.act(AnswerPrompt(table.table.prompts[0].id)) == Refused(NOT_OFFERED)
    press(table, "decline")
    ada.act(ada.part("prompts")[0]["commands"][0]["run"])
    sheet = table.state.sheets["ada"]
    assert [each.text for each in sheet.log] == ["Heal 1: declined by the GM", "Heal 2: withdrawn"]
    assert (sheet.health, ada.part("prompts")) == (5, [])


@pytest.mark.parametrize(
    "action",
    [TakeRest("ada"), care.Rest("ada", True), care.FirstAid(Other(id="bo"), Other(id="ada"), True)],
    ids=lambda action: type(action).__name__,
)
def test_only_the_gm_passes_time(tmp_path, action):
    table, ada = seated(tmp_path, WIZARD, approves=False)
    start = table.table.clock
    assert ada.act(action, dry_run=True) == Done()
    assert isinstance(ada.act(action, choices=("pass anyway",)), Deferred)
    assert (table.table.clock, len(table.table.prompts)) == (start, 1)
    assert "passing 10 min" in table.table.prompts[0].title
    press(table, "allow")
    assert table.table.clock == start + 600


def test_a_request_for_time_is_named_alike_whatever_falls_due_meanwhile(tmp_path):
    """The end of a hidden foe's first aid calls for a roll."""
    lurker = iapheia("lurker", wounds=(CUT,))
    table = MemoryTable(tmp_path, [WIZARD], hidden=[lurker])
    table.gm(care.FirstAid(lurker.as_other, Other.named("A friend")))
    table.join("ada").act(TakeRest("ada", night=True))
    assert table.table.prompts[0].title == "A night’s rest, passing 8 h"


def test_a_later_edit_of_a_field_replaces_the_one_that_waits_and_few_may_wait(tmp_path):
    table, ada = seated(tmp_path, WIZARD)
    for value in (1, 18):
        ada.act(edits.Edit("ada", ("stats", "dex"), value), typing="dex")
    assert [each.action["value"] for each in table.table.prompts] == [18]
    replies = [ada.act(GainXP("ada", str(n + 1))) for n in range(MOST_APPROVALS)]
    assert [type(each) for each in replies[-2:]] == [Deferred, Refused]


def test_typing_on_in_a_request_that_waits_undoes_nobodys_step(tmp_path):
    table, ada = seated(tmp_path, WIZARD)
    table.gm(hits.MarkWound("ada", "graze"))
    for name in ("Sw", "Sword"):
        ada.act(edits.AddRecord("ada", "weapons", {"name": name}), typing="a field")
    assert table.state.sheets["ada"].grazes == 2


@pytest.mark.parametrize(
    ("action", "title"),
    [
        (
            edits.AddRecord("ada", "coins", {"name": "Gold", "amount": 5000}),
            "Add Gold: Amount 5000",
        ),
        (PutHazard("ada", "Tired", target=2), "Add Tired: target +2 on every roll"),
        (ChangeMoney("ada", "silver", "+300 loot"), "+300 silver loot"),
        (
            care.FirstAid(Other(id="bo", name="Bo"), Other(id="ada"), wait=True),
            "First aid (Bo), passing 10 min",
        ),
    ],
)
def test_the_gm_is_shown_what_they_would_allow_and_it_is_logged(tmp_path, action, title):
    table, ada = seated(tmp_path, WIZARD)
    ada.act(action)
    assert table.table.prompts[0].title.startswith(title)
    assert ada.act(action) == Refused("The GM has been asked that already.")
    press(table, "allow")
    assert table.state.sheets["ada"].log


@pytest.mark.parametrize(
    ("rest", "minutes"),
    [(lambda who: TakeRest(who, night=True), 8 * 60), (lambda who: care.Rest(who, True), 10)],
)
def test_time_passes_once_for_all_who_ask_for_the_same_rest(tmp_path, rest, minutes):
    table = MemoryTable(tmp_path, [iapheia(who, grazes=2) for who in ("ada", "bo", "cy")])
    start = table.table.clock
    for who in ("ada", "bo"):
        table.join(who).act(rest(who))
    shown = prompt_display(table.table.prompts[0], table.state, for_gm=True)
    assert shown.commands[0].label == "Allow for all 2"
    press(table, "allow")
    assert (table.table.clock - start, table.table.prompts) == (minutes * 60, ())
    assert [sheet.grazes for sheet in table.state.sheets.values()] == [0, 0, 2]


def test_under_approval_a_slip_can_be_undone_and_a_roll_cannot(tmp_path):
    _, ada = seated(tmp_path, WIZARD)
    ada.act(hits.MarkWound("ada", "graze"))
    assert isinstance(ada.act(Undo()), Done)
    ada.act(RollDice("ada", "d20"))
    assert "a roll stands" in ada.act(Undo()).reason


def test_two_taps_on_a_counter_ask_for_one_more_each(tmp_path):
    table, ada = seated(tmp_path, WIZARD)
    for _ in range(2):
        ada.act(edits.AdjustCounter("ada", ("grit",), 1))
    assert [each.title for each in table.table.prompts] == ["Grit +1", "Grit +1"]
