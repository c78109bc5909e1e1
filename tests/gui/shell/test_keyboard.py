"""Playing without a mouse."""

from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QDialog, QWidget

from support import scenes, ui
from support.lone import iapheia, mettle
from support.platforms import keys_as_shown
from woundbox.core.files.presets import example_sheet
from woundbox.gui.widgets.layouts import Card
from woundbox.gui.windows.table.model import Column


def tab_round(window, key=Qt.Key.Key_Tab):
    """Each widget that the key reaches, as it does."""
    ui.activate(window)
    reached = []
    while True:
        here = QApplication.focusWidget() or window
        QTest.keyClick(here, Qt.Key.Key_F6 if here.objectName() == "code" else key)  # Tab indents.
        if (focus := window.focusWidget()) in reached:
            return
        reached.append(focus)
        yield focus


def controls(window):
    for widget in window.findChildren(QWidget):
        takes_focus = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        is_ours = isinstance(widget, QAbstractButton) and widget.metaObject().className() != (
            "QLineEditIconButton"
        )
        is_empty = isinstance(widget, QAbstractItemView) and not widget.model().rowCount()
        usable = widget.isVisible() and widget.isEnabled() and widget.window() is window
        is_twin = widget.objectName() == "confirm_in_view"  # Tab goes to the button itself.
        if usable and not is_twin and (takes_focus or is_ours) and not is_empty:
            yield widget


def test_tab_reaches_every_control_everywhere(program):
    missed = {}
    program.stop_painting()
    for title, window in scenes.everywhere(program, "Ada"):
        if "palette" not in title and title != "players’ view":
            start = window.focusWidget()
            if left := set(controls(window)) - set(tab_round(window)):
                missed[title] = [(type(each).__name__, each.objectName()) for each in left]
            if start:
                start.setFocus()
    assert missed == {}


@pytest.mark.parametrize("rules", ["iapheia", "mettle", "table"])
def test_the_focus_can_always_be_seen(program, rules):
    program.manager.appearance.toggle_animations()
    if rules == "table":
        window = program.table(iapheia(), mettle("bo"))
    else:
        window = program.show(example_sheet(rules))
        ui.type_in(window, "damage", 9, enter=True)
        ui.click_row(window, "rolls", 0)
        ui.type_in(window, "notation", "3d6")
        ui.type_in(window, "damage", "2d6")
    unseen = []
    for widget in tab_round(window):
        # The list of a table's boxes is never painted: the view under it draws the ring.
        canvas = widget if widget.updatesEnabled() else widget.parentWidget()
        lit = canvas.grab().toImage()
        widget.clearFocus()
        if canvas.grab().toImage() == lit:
            unseen.append(widget.objectName())
        widget.setFocus()
    assert unseen == []


def card_of(widget):
    while widget and not isinstance(widget, Card):
        widget = widget.parentWidget()
    return widget.accessibleName() if widget else None


def test_tab_goes_card_by_card_in_reading_order_and_f6_skips_ahead(program):
    window = program.show(example_sheet("iapheia"))
    window.resize(1200, 700)
    ui.click_row(window, "boxes:flesh", 0)
    ui.type_in(window, "notation", "3d6")
    ui.find(window, "title").setFocus()
    forward = list(tab_round(window))
    cards = [card for card in dict.fromkeys(map(card_of, forward)) if card]
    assert cards == [
        "Checks",
        "Weapons",
        "Armour",
        "Wounds",
        "Take a hit",
        "Pack",
        "Abilities",
        "Hazards",
        "Dice",
        "Log",
    ]
    assert list(tab_round(window, Qt.Key.Key_Backtab))[::-1] == forward
    ui.find(window, "rolls").setFocus()
    for keys, card in (("F6", "Weapons"), ("F6", "Armour"), ("Shift+F6", "Weapons")):
        ui.press(window, keys)
        assert card_of(window.focusWidget()) == card


def test_no_two_commands_of_a_window_share_a_key(program):
    for window in (program.show(iapheia()), program.show(mettle("bo")), program.table()):
        keys = Counter(k.toString() for a in window.findChildren(QAction) for k in a.shortcuts())
        assert len(keys) > 20
        assert [key for key, count in keys.items() if count > 1] == []


def test_shortcuts_work_while_typing_and_after_their_menu_has_been_open(program):
    window = program.show(example_sheet("iapheia"))
    ui.menu_text(window, "Play", "attack")
    for keys, panel in (("A", "attack_panel"), ("F", "aid_panel"), ("H", "hazard_panel")):
        ui.press(window, f"Ctrl+Shift+{keys}")
        assert ui.find(window, panel).isAncestorOf(window.focusWidget())
    ui.press(window, "Ctrl+D")
    assert window.focusWidget().objectName() == "notation"
    ui.press(window, "Ctrl+3")
    assert window.tabs.isAncestorOf(window.focusWidget())
    assert ui.visible(window, "card:inventory")


def test_a_new_character_is_named_and_then_played_from_the_keyboard(program):
    program.manager.new("iapheia")
    ui.activate(window := program.only_window())
    for text, key in (("Ada", "Esc"), ("3", "Return")):
        QTest.keyClicks(window.focusWidget(), text)
        ui.press(window, key)
    assert (window.document.name, window.document.grazes) == ("Ada", 1)


def find_command(window, text):
    ui.press(window, "Ctrl+K")
    ui.type_in(window, "palette_field", text)
    return ui.row_texts(window, "matches")


def run_command(window, text):
    find_command(window, text)
    ui.press(window, "Return")


def test_the_palette_marks_rolls_passes_time_and_undoes(program):
    window = program.show(example_sheet("iapheia"))
    for text in ("mark flesh", "roll dex", "pass 10", "2d6+1", "undo", "take off mail"):
        run_command(window, text)
    sheet = window.document
    assert [entry.text.split()[0] for entry in sheet.log][:2] == ["Marked", "DEX"]
    assert (len(sheet.wounds), ui.find(window, "clock").text()) == (1, "Day 3, 14:05")
    assert not any("2d6+1" in entry.text for entry in sheet.log)
    assert not sheet.armour[0].worn
    assert window.focusWidget().objectName() == "damage"


def fill_menus(menu):
    """As opening each of them would."""
    for inner in filter(None, (action.menu() for action in menu.actions())):
        inner.aboutToShow.emit()
        fill_menus(inner)
        inner.aboutToHide.emit()


def test_the_palette_finds_every_menu_item_of_every_window(program):
    program.manager.show_welcome()
    for make in (lambda: program.manager.welcome, lambda: program.show(mettle()), program.table):
        ui.activate(window := make())
        fill_menus(window.menuBar())
        ui.press(window, "Ctrl+K")
        items = [each for each in window.menuBar().findChildren(QAction) if each.objectName()]
        labels = {item.text().replace("&", "").split("\t")[0] for item in items if item.text()}
        assert len(labels) > 25
        for label in labels:
            ui.find(window, "palette_field").setText(label)
            assert any(row.startswith(label) for row in ui.row_texts(window, "matches")), label
        ui.press(window, "Esc")


def test_the_palette_finds_characters_open_seated_or_only_on_disk(program):
    program.write(iapheia("Zoë", name="Zoë <b>Finch</b>"))
    table = program.table(iapheia("bo", name="Bodil"))
    for text, place in (("zoe", "Zoë"), ("bodil", "bo")):
        run_command(table, text)
        assert place in program.manager.windows
    assert find_command(table, "finch")[0].startswith("Zoë <b>Finch</b>")


def test_the_palette_says_why_not_and_offers_the_menu_of_the_box_in_focus(program):
    window = program.show(iapheia())
    assert "Graze" in find_command(window, "rest")[0]
    ui.press(window, "Return")
    assert ui.visible(window, "palette_field")
    ui.type_in(window, "palette_field", "qqq", enter=True)
    ui.press(window, "Esc")
    ui.find(window, "boxes:flesh").setFocus()
    run_command(window, "write stable")
    assert ui.shapes(window, "flesh")[0] == "plus"


def test_a_table_is_filtered_sorted_and_wounded_from_the_keyboard(program):
    table = program.table(iapheia("cy"), iapheia("bo"), iapheia("ada"))
    ui.press(table, "Ctrl+F")
    ui.type_in(table.focusWidget(), None, "bo", enter=True)
    run_command(table, "mark graze")
    assert program.state.sheets["bo"].grazes == 1
    ui.type_in(table, "filter", "")
    run_command(table, "sort name")
    assert ui.column_texts(table, Column.NAME) == ["Ada", "Bo", "Cy"]


def test_the_list_of_shortcuts_has_those_of_the_menus_and_the_others(program):
    ui.press(program.show(iapheia()), "Ctrl+/")
    listed = " ".join(ui.dialog(QDialog).page.toPlainText().split())
    undo, first_aid = keys_as_shown("Ctrl+Z"), keys_as_shown("Ctrl+Shift+F")
    for line in (f"Undo {undo}", f"First aid… {first_aid}", "on the Play tab Any digit"):
        assert line in listed


@pytest.mark.parametrize(("make", "listed"), [(iapheia, True), (mettle, False)])
def test_only_a_system_with_grit_lists_its_key(program, make, listed):
    ui.press(program.show(make()), "Ctrl+/")
    assert ("Grit," in ui.dialog(QDialog).page.toPlainText()) == listed


def test_a_button_its_menu_item_and_the_palette_run_the_same_command(program, monkeypatch):
    window, ran = program.table(iapheia()), []
    monkeypatch.setattr(window.members.seats, "ask_for_sheets", lambda: ran.append(True))
    ui.click(window, "add_sheet")
    ui.pick("add_sheet")
    ui.menu(window, "Play", "add_sheet")
    run_command(window, "seat sheets")
    assert len(ran) == 3


def test_a_shortcut_uses_the_state_of_now_and_not_of_when_its_menu_was_made(program):
    window = program.show(iapheia())
    ui.click(window, "one_day")
    ui.click(window, "clock")
    assert window.banner.field.text() == "Day 2, 08:00"


def test_next_event_works_from_a_text_field(program):
    window = program.show(iapheia())
    ui.click_row(window, "boxes:grazes", 0)
    ui.menu(window, "Play", "rest")
    ui.find(window, "notation").setFocus()
    ui.press(window, "Ctrl+E")
    assert window.document.grazes == 0


def test_the_menu_of_several_rows_can_hit_them(program):
    table = program.table(iapheia(), iapheia("bo"))
    ui.select_row(table, "ada")
    ui.press(table, "Shift+Down")
    ui.menu(table, "Play", "2 selected", "blast")
    ui.type_in(table, "damage", 2, enter=True)
    assert ui.column_texts(table, Column.HEADLINE) == ["5", "5"]
