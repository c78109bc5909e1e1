"""A player's taps: whose they are, what two at once do, and who can undo them."""

import pytest

from support.live import MemoryTable
from support.lone import iapheia
from woundbox.core.actions.edits import Edit
from woundbox.core.actions.rolls import RollDice
from woundbox.core.gateway.requests import Applied, NeedsDice, Redo, Refused, Request, Undo
from woundbox.core.iapheia.hits import ClearWound, MarkWound
from woundbox.core.live.messages import Done

GRAZE = MarkWound("ada", "graze")


@pytest.fixture
def table(tmp_path):
    return MemoryTable(tmp_path, [iapheia(player="Sam"), iapheia("bo")])


def sheet(table, who="ada"):
    return table.state.sheets[who]


def test_the_tables_log_says_which_player_did_it(table):
    table.join("ada").act(GRAZE)
    table.join("bo").act(RollDice("bo", "d6"))
    table.gm(GRAZE)
    assert [each.by for each in table.table.log] == ["Sam", "player", ""]


def test_two_taps_on_the_same_box_both_count(table):
    phones = [table.join("ada"), table.join("ada")]
    taps = [each.part("sheet")["tabs"][0]["cards"][0]["tracks"][0]["boxes"][0] for each in phones]
    for phone, tap in zip(phones, taps, strict=True):
        phone.act(tap["run"])
    assert sheet(table).grazes == 2


def test_a_stale_tap_is_refused_with_the_reason(table):
    table.gm(MarkWound("ada", "flesh"))
    ada, clear = table.join("ada"), ClearWound("ada", sheet(table).wounds[0].id)
    table.gm(clear)
    assert ada.act(clear) == Refused("That is no longer there.")


def test_a_players_undo_reaches_only_their_own_steps(table):
    ada, bo = table.join("ada"), table.join("bo")
    ada.act(GRAZE)
    table.gm(MarkWound("ada", "flesh"))
    bo.act(MarkWound("bo", "graze"))
    assert "Graze" in ada.part("seat")["undo"]["name"]
    assert isinstance(ada.act(Undo(table.table.log[-1].step)), Done)
    assert ada.act(Undo()) == Refused("There is nothing to undo.")
    assert (sheet(table).grazes, len(sheet(table).wounds), sheet(table, "bo").grazes) == (0, 1, 1)
    assert (table.table.log[-1].text[:7], table.table.log[-1].by) == ("Undone:", "Sam")
    assert bo.act(Redo()) == Refused("There is nothing to redo.")
    ada.act(Redo())
    assert sheet(table).grazes == 1


def test_the_gm_undoes_any_players_step_and_the_player_cannot_redo_it(table):
    ada = table.join("ada")
    ada.act(GRAZE)
    table.join("bo").act(MarkWound("bo", "graze"))
    assert isinstance(table.answer(Request(table.id, Undo(table.table.log[0].step))), Applied)
    assert (sheet(table).grazes, sheet(table, "bo").grazes) == (0, 1)
    assert ada.act(Redo()) == Refused("There is nothing to redo.")


def test_what_the_gm_has_redone_and_undone_is_not_the_players_to_redo(table):
    ada = table.join("ada")
    ada.act(GRAZE)
    ada.act(Undo())
    for direction in (Redo(), Undo()):
        assert isinstance(
            table.answer(Request(table.id, direction, choices=("for everyone",))), Applied
        )
    assert ada.act(Redo()) == Refused("There is nothing to redo.")


def test_with_approval_an_old_wound_is_not_the_players_to_undo(tmp_path):
    table = MemoryTable(tmp_path, [iapheia()], gm_approves=True)
    ada = table.join("ada")
    ada.act(GRAZE)
    assert isinstance(ada.act(Undo()), Done)
    ada.act(GRAZE)
    table.gm(RollDice("ada", "d6"))
    assert "Ask the GM to undo it" in ada.act(Undo()).reason


def test_a_number_that_is_typed_on_is_one_step_but_a_roll_cannot_be_replaced_so(table):
    ada = table.join("ada", "desktop")
    for value in (1, 12):
        ada.act(Edit("ada", ("stats", "dex"), value), typing="dex")
    ada.act(Undo())
    assert sheet(table).stats == iapheia().stats
    for _ in range(2):
        ada.act(RollDice("ada", "d20"), typing="again")
    assert len(sheet(table).log) == 2


def test_a_player_with_real_dice_is_asked_for_the_faces(table):
    ada = table.join("ada")
    ada.act(Edit("ada", ("own_dice",), True))
    assert isinstance(ada.act(RollDice("ada", "2d6")), NeedsDice)
    assert ada.messages[-1].hint.startswith("Roll 2d6 and type the faces")
    assert ada.act(RollDice("ada", "2d6"), typed="4 5").result["total"] == 9
