"""The turn order and the log that every device is shown."""

from msgspec.structs import replace

from support.characters import wizard
from support.live import MemoryTable
from support.lone import iapheia
from woundbox.core.actions.attempts import GroupRoll
from woundbox.core.actions.blast import Save
from woundbox.core.actions.creation import successor
from woundbox.core.actions.edits import AddRecord
from woundbox.core.actions.pack import ChangeMoney
from woundbox.core.actions.seating import Succeed
from woundbox.core.actions.turns import NextTurn, SetInitiative
from woundbox.core.gateway.requests import Request, Undo
from woundbox.core.iapheia import hits, rolls
from woundbox.core.iapheia.group import Blast
from woundbox.core.live.tokens import WATCHER
from woundbox.core.presentation.commands import OpenPanel
from woundbox.core.prompts import AnswerPrompt, DropPrompt


def log_on(device):
    lines = ("".join(span["text"] for span in line["spans"]) for line in device.part("log"))
    return [line.partition("  ")[2] for line in lines]


def test_money_and_edits_are_in_the_gms_log_and_not_on_the_television(tmp_path):
    table = MemoryTable(tmp_path, [wizard()])
    screen, ada = table.join(WATCHER), table.join("ada")
    ada.act(ChangeMoney("ada", "silver", "-5 for a bribe"))
    ada.act(AddRecord("ada", "inventory", {"name": "Poison"}))
    assert [each.text for each in table.table.log] == ["−5 silver for a bribe", "Add Poison"]
    assert log_on(screen) == []


def test_everyone_sees_that_a_roll_was_undone_and_the_gm_sees_what_it_was(tmp_path):
    table = MemoryTable(tmp_path, [iapheia()])
    screen, ada = table.join(WATCHER), table.join("ada")
    ada.act(rolls.Check("ada", "dex"), typed="20")
    ada.act(Undo())
    assert log_on(screen) == ["Ada · Undone: DEX check"]
    assert table.table.log[-1].outcome == "DEX check, 20 against 10: failure"


def test_everyone_sees_who_is_waited_for(tmp_path):
    table = MemoryTable(tmp_path, [iapheia(), iapheia("bo")])
    screen, _ = table.join(WATCHER), table.join("ada")
    table.gm(GroupRoll(("ada", "bo"), "save"))
    notes = [[note["text"] for note in row["notes"]] for row in screen.part("table")["rows"]]
    assert notes == [["Asked to roll…"], []]


def test_the_choice_of_grit_says_how_the_save_went(tmp_path):
    table = MemoryTable(tmp_path, [wizard()])
    ada = table.join("ada")
    table.gm(Blast({"ada": 0}, "5 3", save=Save("save")))
    ada.act(ada.part("prompts")[0]["commands"][0]["run"], typed="1")
    assert "8 halved to 4" in ada.part("prompts")[0]["text"][0]["text"]


def test_a_form_names_the_penalty_die_that_is_due(tmp_path):
    table = MemoryTable(tmp_path, [wizard()])
    table.gm(hits.MarkWound("ada", "flesh"))
    shown = table.join("ada").look(OpenPanel("attack"))
    assert "1d20 + 1d6 / 2d6" in shown.inputs[-1].label


def test_the_turn_stays_with_someone_who_dies_in_it_and_a_foes_death_is_told(tmp_path):
    table = MemoryTable(tmp_path, [iapheia()], [iapheia("orc")])
    screen = table.join(WATCHER)
    for action in (SetInitiative("ada", 9), SetInitiative("orc", 5), *[NextTurn(None)] * 2):
        table.gm(action)
    table.gm(hits.Hit("orc", "99"))
    assert (screen.part("table")["turn"], log_on(screen)) == ("Orc’s turn", ["Orc: dead"])


def test_the_next_character_has_the_dead_ones_link_and_their_story_stays(tmp_path):
    table = MemoryTable(tmp_path, [iapheia()])
    screen, token = table.join(WATCHER), table.join("ada").client.token
    table.gm(hits.Hit("ada", "99"))
    heir = successor(table.state.sheets["ada"], "cy", table.table.clock)
    table.game.add([replace(heir, name="Cy")])
    table.gm(Succeed("ada", "cy", "cy.wbsheet"))
    assert table.tokens.seat_with(token) == "cy"
    assert "Ada · 99 damage: dead" in log_on(screen)
    table.join("cy")
    table.answer(Request(table.id, Undo()))
    table.host.publish()
    assert table.tokens.seat_with(token) == "ada"


def test_on_a_hidden_turn_the_mark_does_not_jump_back_when_the_last_to_act_dies(tmp_path):
    table = MemoryTable(tmp_path, [iapheia()], [iapheia("orc")], [iapheia("spy")])
    screen = table.join(WATCHER)
    for who, number in (("ada", 9), ("orc", 5), ("spy", 1)):
        table.gm(SetInitiative(who, number))
    for action in (*[NextTurn(None)] * 3, hits.Hit("orc", "99")):
        table.gm(action)
    assert (table.table.turn, screen.part("table")["turn"]) == ("spy", "Orc’s turn")


def test_what_a_player_asked_of_the_gm_stays_between_them(tmp_path):
    table = MemoryTable(tmp_path, [iapheia()], gm_approves=True)
    screen, ada = table.join(WATCHER), table.join("ada")
    for answer in (AnswerPrompt, DropPrompt):
        ada.act(AddRecord("ada", "inventory", {"name": "Poison"}))
        table.gm(answer(table.table.prompts[0].id))
    assert (len(table.table.log), log_on(screen)) == (2, [])
