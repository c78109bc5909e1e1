"""A key or a click that was meant for one thing must not do another."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from support import ui
from support.lone import iapheia, mettle
from woundbox.core.actions.turns import SetInitiative
from woundbox.core.files.presets import example_sheet
from woundbox.core.iapheia.sheet import IapheiaOptions
from woundbox.core.sheet import Item


def press_all(window, *keys):
    for each in keys:
        ui.press(window, each)


def double_click(widget):
    point = widget.mapTo(window := widget.window(), widget.rect().center())
    QTest.mouseDClick(window.windowHandle(), ui.LEFT, pos=point)
    ui.settle()


def test_digits_typed_over_a_cell_stay_in_that_cell(program):
    window = program.show(iapheia(inventory=(Item(id="i", name="Bag"),)))
    ui.tab(window, "Gear")
    view = ui.find(window, "records:inventory")
    ui.activate(window)
    QTest.mouseClick(
        view.viewport(), ui.LEFT, pos=view.visualRect(view.model().index(0, 1)).center()
    )
    press_all(window, "1", "2", "Return")
    assert (window.document.inventory[0].count, window.document.wounds) == (12, ())


@pytest.mark.parametrize("first", ["Ctrl+2", "Ctrl+3", "Ctrl+5", "Ctrl+9", "Alt+8"])
def test_keys_after_a_change_of_tab_change_nothing(program, first):
    window = program.show(sheet := iapheia(options=IapheiaOptions(healing_die=10)))
    ui.find(window, "headline").setFocus()
    press_all(window, first, *(["7"] if first[-1] in "235" else []), "Return")
    assert window.document == sheet


def test_in_compact_mode_no_key_reaches_a_hidden_field(program):
    window = program.show(iapheia())
    ui.find(window, "title").setFocus()
    press_all(window, "Ctrl+M", "X")
    assert (window.focusWidget().isVisible(), window.document.name) == (True, "Ada")
    press_all(window, "3")
    assert ui.find(window, "damage").currentText() == "3"


def test_the_second_half_of_a_double_click_never_presses_a_button_that_has_just_come(program):
    window = program.show(iapheia(grit=0, base_pt=50))
    window.resize(1200, 800)
    ui.type_in(window, "damage", "2d6")
    ui.settle()
    double_click(ui.find(window, "confirm"))
    assert (window.document.grazes, ui.find(window, "confirm").text()) == (0, "Take a Graze")
    for name in ("confirm", "cancel"):  # As if the first half had been on a weapon's tile.
        QTest.mouseDClick(ui.find(window, name), ui.LEFT)
        QTest.mouseRelease(ui.find(window, name), ui.LEFT)
    assert (window.document.grazes, ui.find(window, "confirm").text()) == (0, "Take a Graze")
    double_click(ui.find(window, "d6"))
    assert len(window.document.log) == 2


@pytest.mark.parametrize("grit", [0, 2])
def test_after_a_roll_a_digit_chooses_grit_and_never_replaces_the_dice(program, grit):
    window = program.show(iapheia(grit=grit, max_grit=2, base_pt=50))
    ui.type_in(window, "damage", "3d6", enter=True)
    ui.find(window, "confirm").setFocus()
    press_all(window, "2", "Return")
    assert (window.document.grit, len(window.document.log[0].dice) >= 3) == (0, True)


def test_nobody_acts_in_the_turn_of_someone_who_is_filtered_out(program):
    table = program.table(iapheia(), iapheia("bo"))
    table.handle.run(SetInitiative("ada", 20))
    ui.type_in(table, "filter", "bo", enter=True)
    press_all(table, "Ctrl+Return", "Ctrl+Shift+A")
    assert "Select a character first." in ui.banner(table)
    press_all(table, "Ctrl+F", "Esc")
    assert ui.column_texts(table, 1) == ["Ada", "Bo"]


def test_the_focus_stays_near_when_its_control_goes(program):
    window = program.show(example_sheet("mettle"))
    ui.type_in(window, "damage", 3)
    ui.find(window, "cancel").setFocus()
    press_all(window, "Return")
    assert window.focusWidget().objectName() == "damage"
    ui.tab(window, "Gear")
    ui.find(window, "records:armour").setFocus(Qt.FocusReason.TabFocusReason)
    press_all(window, "Del")
    assert window.focusWidget().objectName() == "add:inventory"


def test_coming_back_to_an_open_panel_gives_it_the_focus(program):
    window = program.show(iapheia())
    press_all(window, "Ctrl+Shift+A", "Ctrl+2", "Ctrl+1", "Esc")
    assert window.tabs.drawer.panel is None


def test_a_hit_is_never_typed_out_of_sight(program, qtbot):
    window = program.show(iapheia())
    window.resize(500, 300)
    ui.settle()
    field = ui.find(window, "damage")
    assert field.visibleRegion().isEmpty()
    press_all(window, "9")
    qtbot.waitUntil(lambda: not ui.find(window, "forecast").visibleRegion().isEmpty())


def test_an_extra_is_not_offered_dice_of_their_own(program):
    table = program.table(mettle())
    ui.click(table, "add_extras")
    ui.click(table, "confirm")
    shown = [program.manager.show(member.id) for member in table.document.members[:2]]
    assert [bool(ui.visible(window, "own_dice")) for window in shown] == [True, False]


def test_backing_out_of_a_second_roll_keeps_the_first(program):
    window = program.show(iapheia(own_dice=True, base_pt=50))
    ui.type_in(window, "damage", "2d6", enter=True)
    ui.answer(window, "4 3")
    ui.click(ui.find(window, "hit_panel"), "roll")
    ui.click_text(window.banner, "Cancel")
    ui.click(window, "confirm")
    assert [entry.line for entry in window.document.log] == ["7 damage: Graze"]
