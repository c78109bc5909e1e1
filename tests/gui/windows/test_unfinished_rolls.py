"""Dice that were rolled, or asked for, stay until they are used or the user discards them."""

import sys

import pytest
from PySide6.QtTest import QTest
from shiboken6 import isValid

from support import ui
from support.lone import iapheia, mettle
from woundbox.core.actions.seating import AddExtras, Unseat
from woundbox.core.actions.turns import SetInitiative
from woundbox.core.records import plain


def fight(program, make=iapheia, **fields):
    table = program.table(make(**fields), make("bo", **fields), make("cy"))
    for who, number in (("ada", 20), ("bo", 10), ("cy", 5)):
        table.handle.run(SetInitiative(who, number))
    ui.press(table, "Ctrl+Return")
    return table


def rolled(window):
    """Roll an attack that hits, and leave the choice of Grit open."""
    ui.press(window, "Ctrl+Shift+A")
    ui.type_in(window, "target", "Bo")
    ui.type_in(window, "damage", "2d6")
    ui.type_in(window, "faces", "1 / 4 3", enter=True)
    return ui.find(window, "attack_panel")


@pytest.mark.parametrize("make", [iapheia, mettle])
def test_a_hit_that_waits_for_real_dice_outlasts_next_turn(program, make):
    table = fight(program, make, own_dice=True)
    ui.press(table, "Ctrl+T")
    ui.type_in(table, "damage", "2d6", enter=True)
    QTest.keyClicks(table.banner.field, "2 ")
    ui.press(table, "Ctrl+Return")
    assert table.document.turn == "bo"
    for key in ("3", "Return"):
        ui.press(table, key)
    ui.click(table, "confirm")
    assert "5 damage" in program.state.sheets["ada"].log[-1].line


def test_a_rolled_hit_waits_behind_the_next_characters_panel(program):
    table = fight(program, grit=1, max_grit=1)
    first = rolled(table)
    ui.press(table, "Ctrl+Return")
    ui.select_row(table, "cy")
    ui.press(table, "Ctrl+Shift+F")
    assert ui.find(table, "waiting").text() == "Waiting behind this: Ada attacks."
    ui.press(table, "Esc")
    assert (first.isVisible(), ui.visible(table, "waiting")) == (True, [])
    ui.press(table, "Return")
    assert (program.state.sheets["bo"].has("flesh"), table.drawer.panel) == (True, None)


def test_going_to_another_field_leaves_a_rolled_attack(program):
    fight(program, grit=1, max_grit=1)
    window = program.manager.show("ada")
    rolled(window)
    for keys in ("Ctrl+D", "Ctrl+T", "Return"):
        ui.press(window, keys)
    assert program.state.sheets["bo"].has("flesh")


def test_a_second_roll_is_asked_first_and_the_first_comes_back_as_it_was_left(program):
    window = program.show(iapheia(own_dice=True))
    ui.type_in(window, "notation", "2d8", enter=True)
    QTest.keyClicks(window.banner.field, "7 ")
    for _ in range(2):
        ui.click(window, "d20")
    ui.answer(window, "19")
    assert ("2d8" in ui.banner(window), window.banner.field.text()) == (True, "7 ")
    for key in ("1", "Return"):
        ui.press(window, key)
    assert [[die.face for die in entry.dice] for entry in window.document.log] == [[19], [7, 1]]
    assert not ui.is_asking(window)


def test_a_refusal_only_covers_the_question_and_cancel_ends_it(program):
    window = program.show(iapheia(own_dice=True))
    ui.click(window, "d20")
    ui.press(window, "Ctrl+Z")
    ui.click_text(window.banner, "OK")
    assert ui.is_asking(window)
    ui.press(window, "Esc")
    assert (ui.is_asking(window), window.close()) == (False, True)


@pytest.mark.parametrize("how", ["cancel", "retype"])
def test_a_panel_takes_its_question_with_it(program, how):
    window = program.show(iapheia(own_dice=True))
    ui.type_in(window, "damage", "2d6", enter=True)
    if how == "cancel":
        ui.click(window.tabs.hit_panel, "cancel")
    else:
        ui.type_in(window, "damage", "3d6")
    assert not ui.is_asking(window)


def test_escape_clears_the_banner_first_and_then_says_which_dice_it_discards(program):
    table = fight(program, grit=1, max_grit=1)
    panel = rolled(table)
    table.runner.refuse("No.")
    ui.press(table, "Esc")
    assert (panel.holds_dice, table.runner.notice) == (True, None)
    ui.press(table, "Esc")
    assert (table.drawer.panel, table.status_line.message) == (None, "Roll discarded: 1 / 4 3.")


def test_a_waiting_panel_whose_character_leaves_does_not_close_the_one_in_front(program):
    table = fight(program, grit=1, max_grit=1)
    table.handle.run(AddExtras((plain(iapheia(name="Rat")),), 1))
    (rat,) = (each.id for each in table.document.members if each.path is None)
    ui.select_row(table, rat)
    rolled(table)
    ui.click(table, "add_extras")
    assert ui.visible(table, "waiting")
    table.handle.run(Unseat((rat,)))
    ui.settle()
    assert (table.drawer.panel.objectName(), ui.visible(table, "waiting")) == ("extras_panel", [])


@pytest.mark.parametrize("own_dice", [False, True])
@pytest.mark.parametrize("quitting", [False, True])
def test_closing_asks_first(program, own_dice, quitting):
    other, window = program.show(iapheia("bo")), program.show(iapheia(own_dice=own_dice))
    close = program.manager.quit if quitting else window.close
    ui.type_in(window, "damage", "2d6", enter=True)
    assert not close()
    assert "A roll is not finished" in ui.dismiss_dialog()
    assert window.tabs.hit_panel.has_dice_in_play
    close()
    ui.click_text(ui.dialog(), "Discard the roll")
    assert (isValid(window), isValid(other)) == (False, not quitting)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the real trash would be used")
def test_a_sheet_that_was_moved_to_the_trash_closes_without_asking(program, tmp_path, monkeypatch):
    for variable in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    window = program.show(iapheia())
    ui.type_in(window, "damage", "2d6", enter=True)
    ui.menu(window, "File", "trash")
    ui.click_text(window.banner, "Move to the trash")
    assert not isValid(window)


def test_a_refused_answer_stays_in_its_field(program):
    window = program.show(mettle())
    ui.click(window, "heal")
    ui.answer(window, "-3")
    assert (window.banner.field.text(), ui.is_asking(window)) == ("-3", True)
    assert "Healing is 0 or more" in ui.banner(window)
