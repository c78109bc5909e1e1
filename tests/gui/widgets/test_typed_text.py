"""Text that is being typed survives other changes, and is undone in pieces."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QTextOption
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from support import ui
from support.lone import iapheia
from woundbox.core.actions.edits import AddRecord, Edit, RemoveRecord
from woundbox.core.sheet import Item
from woundbox.gui.widgets.text_change import change_between


def keys(text):
    QTest.keyClicks(QApplication.focusWidget(), text)
    ui.settle()


def after_each(window, key, times, read):
    return [ui.press(window, key) or read() for _ in range(times)]


@pytest.fixture
def window(program):
    window = program.show(iapheia(inventory=(Item(id="i", name="Bag"),)))
    ui.activate(window)
    return window


def open_cell(window, column):
    ui.tab(window, "Gear")
    view = ui.find(window, "records:inventory")
    view.setCurrentIndex(view.model().index(0, column))
    view.edit(view.currentIndex())
    return QApplication.focusWidget()


@pytest.mark.parametrize(("column", "field", "value"), [(0, "name", "42"), (1, "count", 42)])
def test_an_outside_change_to_an_item_leaves_the_cell_being_typed(window, column, field, value):
    open_cell(window, column)
    keys("4")
    window.handle.run(Edit("ada", ("inventory", "i", "note"), "Damp"))
    window.handle.run(AddRecord("ada", "inventory"))
    keys("2")
    ui.press(window, "Return")
    item = window.document.inventory[0]
    assert (getattr(item, field), item.note) == (value, "Damp")


def test_a_cell_that_is_open_but_untouched_follows_an_outside_change(window):
    editor = open_cell(window, 0)
    window.handle.run(Edit("ada", ("inventory", "i", "name"), "Sack"))
    assert editor.text() == "Sack"
    ui.press(window, "Return")
    assert window.document.inventory[0].name == "Sack"


def test_what_was_typed_in_a_row_that_is_removed_is_shown(program):
    table = program.table(iapheia(inventory=(Item(id="i"),)))
    window = program.manager.show("ada")
    ui.activate(window)
    open_cell(window, 5)
    keys("From the baron")
    table.handle.run(RemoveRecord("ada", "inventory", "i"))
    assert "You had typed “From the baron”." in ui.banner(window)


@pytest.mark.parametrize(("title", "name"), [("Journal", "notes"), ("Character", "concept")])
def test_an_outside_change_leaves_the_caret_where_the_typing_is(window, title, name):
    ui.tab(window, title)
    ui.type_in(window, name, "ac")
    ui.press(window, "Left")
    window.handle.run(Edit("ada", (name,), "🎲 ac"))
    keys("b")
    assert getattr(window.document, name) == "🎲 abc"


@pytest.mark.parametrize(("title", "name"), [("Journal", "notes"), ("Character", "concept")])
def test_text_on_the_sheet_is_undone_a_word_at_a_time(window, title, name):
    def read():
        return getattr(window.document, name)

    ui.tab(window, title)
    ui.type_in(window, name, "Owes Bo ten")
    assert after_each(window, "Ctrl+Z", 3, read) == ["Owes Bo ", "Owes ", ""]
    assert after_each(window, "Ctrl+Y", 2, read) == ["Owes ", "Owes Bo "]
    keys("six")
    assert read() == "Owes Bo six"


def test_erasing_pasting_and_moving_each_begin_a_piece(window):
    ui.tab(window, "Journal")
    ui.type_in(window, "notes", "abc")
    QApplication.clipboard().setText("XY")
    for key in ("Backspace", "Backspace", "Ctrl+V", "1", "Home", "2"):
        ui.press(window, key)
    undone = after_each(window, "Ctrl+Z", 5, lambda: window.document.notes)
    assert undone == ["aXY1", "aXY", "a", "abc", ""]


def test_text_with_no_spaces_is_undone_in_pieces_too(window):
    ui.tab(window, "Journal")
    ui.type_in(window, "notes", "x" * 70)
    ui.press(window, "Ctrl+Z")
    assert 40 <= len(window.document.notes) < 70


def test_a_draft_is_undone_in_pieces_and_never_takes_a_wound_with_it(window):
    ui.click_row(window, "boxes:grazes", 0)
    editor = open_cell(window, 5)
    keys("Wet and torn")
    assert after_each(window, "Ctrl+Z", 2, editor.text) == ["Wet and ", "Wet "]
    assert after_each(window, "Ctrl+Shift+Z", 1, editor.text) == ["Wet and "]
    for key in ("Ctrl+A", "Backspace", "Ctrl+Z"):
        ui.press(window, key)
    assert (editor.text(), window.document.grazes) == ("Wet and ", 1)


def test_undo_in_a_panels_number_is_about_that_number(window):
    ui.click_row(window, "boxes:grazes", 0)
    ui.click(window, "add:hazards")
    field = ui.find(window.tabs.drawer.panel, "dice")
    field.setFocus()
    for key in ("End", "/", "Ctrl+Z"):
        ui.press(window, key)
    assert (field.text(), field.complaint, window.document.grazes) == ("0", "", 1)


def test_a_huge_word_is_wrapped_without_looking_for_its_end(window):
    """Looking costs Qt seconds for each key."""
    ui.tab(window, "Journal")
    notes = ui.find(window, "notes")
    ui.type_in(notes, None, "é" * 200_000)
    assert len(window.document.notes) == 200_000
    assert notes.wordWrapMode() == QTextOption.WrapMode.WrapAnywhere
    ui.press(window, "Ctrl+Z")
    assert notes.wordWrapMode() == QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere


@given(st.text("ab🎲", max_size=8), st.text("ab🎲", max_size=8))
def test_a_change_turns_the_old_text_into_the_new(old, new):
    change, units = change_between(old, new), old.encode("utf-16-le")
    head, tail = (
        part.decode("utf-16-le") for part in (units[: change.start * 2], units[change.end * 2 :])
    )
    assert head + change.text + tail == new
