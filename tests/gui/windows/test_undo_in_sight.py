"""Undo and Redo show the tab that they change."""

import pytest

from support import ui
from support.lone import iapheia, mettle
from woundbox.core.actions.edits import AddRecord, Edit, SetCounter
from woundbox.core.actions.rolls import RollDice
from woundbox.core.mettle.harm import Hit


def shown(window):
    return window.tabs.tabText(window.tabs.currentIndex())


@pytest.mark.parametrize(
    ("action", "start", "expected"),
    [
        (Hit("ada", "2"), "Journal", "Play"),
        (RollDice("ada", "d6"), "Character", "Play"),
        (Edit("ada", ("notes",), "x"), "Play", "Journal"),
        (Edit("ada", ("max_health",), 5), "Gear", "Character"),
        (Edit("ada", ("options", "die"), 8), "Play", "House rules"),
        (Edit("ada", ("name",), "Bo"), "Gear", "Gear"),
        (Edit("ada", ("own_dice",), True), "Gear", "Play"),
        (Edit("ada", ("hands",), 1), "Play", "Play"),
        (SetCounter("ada", ("health",), 5), "Character", "Character"),
        (AddRecord("ada", "inventory"), "Play", "Play"),
        (Edit("ada", ("slots",), 3), "Play", "Gear"),
        (AddRecord("ada", "weapons"), "Play", "Play"),
        (AddRecord("ada", "weapons"), "Journal", "Gear"),
    ],
)
def test_the_tab_of_the_change_is_shown(program, action, start, expected):
    window = program.show(mettle())
    window.handle.run(action)
    for keys in ("Ctrl+Z", "Ctrl+Y"):
        ui.tab(window, start)
        ui.press(window, keys)
        assert shown(window) == expected


def test_undoing_past_the_notes_shows_the_wound_go(program):
    window = program.show(iapheia())
    ui.click_row(window, "boxes:grazes", 0)
    ui.tab(window, "Journal")
    ui.type_in(window, "notes", "Hi")
    ui.press(window, "Ctrl+Z")
    assert (shown(window), window.document.grazes) == ("Journal", 1)
    ui.press(window, "Ctrl+Z")
    assert (shown(window), window.document.grazes) == ("Play", 0)


def test_a_compact_window_opens_out_only_for_what_it_cannot_show(program):
    window = program.show(mettle())
    window.handle.run(Edit("ada", ("notes",), "x"))
    window.handle.run(Hit("ada", "2"))
    window.set_compact(True)
    ui.press(window, "Ctrl+Z")
    assert not window.tabs.isVisible()
    ui.press(window, "Ctrl+Z")
    assert ui.visible(window, "notes")
