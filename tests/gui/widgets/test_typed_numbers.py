"""No character that is typed into a number is dropped in silence."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QApplication

from support import ui
from support.lone import iapheia, mettle
from woundbox.core.actions.edits import Edit
from woundbox.core.sheet import Item
from woundbox.gui.widgets import bindings

NOT_WHOLE = ["1/3", "0.5", "1,5", "0,005", "1 2", "2d6", "1234567", "1½"]


def keys(text):
    QTest.keyClicks(QApplication.focusWidget(), text)
    ui.settle()


@pytest.fixture
def window(program):
    window = program.show(mettle(health=7, max_health=10))
    ui.tab(window, "Character")
    return window


@pytest.mark.parametrize("text", NOT_WHOLE)
def test_a_field_of_the_sheet_keeps_the_text_and_says_what_is_wrong(window, text):
    before, field = window.document, ui.find(window, "max_health")
    ui.type_in(field, None, text, enter=True)
    assert (field.text(), window.document) == (text, before)
    assert "must be a whole number from 1 to" in ui.banner(window)
    ui.press(window, "Tab")
    assert (field.text(), window.document) == ("10", before)
    assert f"not “{text}”" in ui.banner(window)


@pytest.mark.parametrize("enter", [True, False])
def test_undo_takes_back_a_typo_before_any_step_of_the_game(window, enter):
    window.handle.run(Edit("ada", ("player",), "Kim"))
    field = ui.find(window, "max_health")
    field.setFocus()
    ui.press(window, "Ctrl+A")
    keys("1/3\r" if enter else "1/3")
    ui.press(window, "Ctrl+Z")
    assert (field.text(), window.document.player) == ("10", "Kim")
    assert "1/3" not in ui.banner(window)
    ui.press(window, "Ctrl+Z")
    assert window.document.player == ""


def test_thousands_may_be_grouped(program):
    window = program.show(iapheia())
    ui.tab(window, "Character")
    ui.type_in(window, "xp", "4,500", enter=True)
    assert window.document.xp == 4500


def test_every_number_of_a_sheet_refuses_a_fraction(window):
    before, tried = window.document, 0
    for title in ("Character", "Gear", "House rules"):
        ui.tab(window, title)
        for field in window.findChildren(QAbstractSpinBox):
            if field.isVisible():
                window.runner.dismiss()
                ui.type_in(field, None, "1/3")
                assert f"{field.accessibleName()} must be" in ui.banner(window)
                tried += 1
    assert (window.document, tried > 10) == (before, True)


def test_a_pause_before_the_slash_leaves_no_trace(program, qtbot, monkeypatch):
    monkeypatch.setattr(bindings, "_TYPING_PAUSE_MS", 0)
    window = program.show(sheet := mettle(health=7, max_health=10))
    ui.tab(window, "Character")
    ui.find(window, "max_health").setFocus()
    ui.press(window, "Ctrl+A")
    keys("1")
    qtbot.waitUntil(lambda: window.document.max_health == 1)
    keys("/3")
    assert (window.document, ui.find(window, "max_health").text()) == (sheet, "1/3")
    for key in ("Backspace", "Backspace"):
        ui.press(window, key)
    qtbot.waitUntil(lambda: window.document.max_health == 1)


@pytest.mark.parametrize("text", ["12", "10"])
def test_an_outside_change_leaves_a_number_that_is_being_typed(window, text):
    field = ui.find(window, "max_health")
    field.setFocus()
    ui.press(window, "Ctrl+A")
    keys(text[0])
    window.handle.run(Edit("ada", ("max_health",), 30))
    keys(text[1])
    ui.press(window, "Return")
    assert (field.text(), window.document.max_health) == (text, int(text))


@pytest.mark.parametrize("text", ["1/3", "0.5", "21", "1½"])
def test_a_panel_is_not_confirmed_until_its_number_is_corrected(program, text):
    window = program.show(iapheia())
    ui.click(window, "add:hazards")
    panel = window.tabs.drawer.panel
    ui.type_in(panel, "name", "Fog")
    ui.type_in(panel, "dice", text)
    assert ui.find(panel, "dice").text() == text
    assert f"from −20 to 20, not “{text}”" in panel.forecast.words
    ui.click(panel, "confirm")
    assert (window.document.hazards, text in ui.banner(window)) == ((), True)
    ui.type_in(panel, "dice", "-2", enter=True)
    assert window.document.hazards[0].dice == -2


def test_half_an_extra_is_not_five(program):
    table = program.table(mettle())
    ui.click(table, "add_extras")
    ui.type_in(table, "count", "0.5", enter=True)
    assert (len(table.document.members), "0.5" in table.drawer.panel.forecast.words) == (1, True)


@pytest.mark.parametrize("text", NOT_WHOLE)
def test_a_cell_keeps_the_text_to_be_corrected(program, text):
    window = program.show(iapheia(inventory=(Item(id="i", name="Bag"),)))
    ui.tab(window, "Gear")
    view = ui.find(window, "records:inventory")
    ui.activate(window)
    view.edit(view.model().index(0, 2))
    editor = QApplication.focusWidget()
    ui.type_in(editor, None, text, enter=True)
    assert f"Slots must be a whole number from 0 to 99, not “{text}”." in ui.banner(window)
    assert (editor.hasFocus(), editor.text(), window.document.inventory[0].slots) == (True, text, 1)
    ui.type_in(editor, None, "3", enter=True)
    assert (window.document.inventory[0].slots, "Not done" in ui.banner(window)) == (3, False)


def test_a_name_too_long_to_keep_is_refused_and_not_cut(program):
    window = program.show(iapheia())
    ui.press(window, "Ctrl+Shift+F")
    ui.type_in(window, "other", "é" * 201, enter=True)
    assert (window.document.log, "200 characters at most" in ui.banner(window)) == ((), True)
