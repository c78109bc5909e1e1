"""What every panel does, and that each says what is so."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QWidget

from support import ui
from support.lone import iapheia, mettle
from woundbox.core.actions.seating import AddExtras
from woundbox.core.iapheia.hits import Hit
from woundbox.core.presentation.commands import OpenPanel
from woundbox.core.records import plain
from woundbox.gui.widgets.plots import OddsBars


def open_panel(window, name, *arguments):
    window.handle.run(OpenPanel(name, arguments))
    ui.settle()
    return window.tabs.drawer.panel


def stops(panel):
    """The controls that take the keyboard, but for buttons, which Enter clicks."""
    return [
        each
        for each in panel.findChildren(QWidget)
        if each.isVisible()
        and each.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not each.focusProxy()
        and (isinstance(each, QCheckBox) or not isinstance(each, QAbstractButton))
    ]


@pytest.mark.parametrize(
    ("make", "name", "arguments", "typed"),
    [
        (mettle, "hit", (), {"damage": 3}),
        (mettle, "contest", ("attack",), {"target": "Rat", "damage": 3}),
        (mettle, "roll", (), {}),
        (mettle, "hazard", (), {"name": "Fog"}),
        (iapheia, "hit", (), {"damage": "2 1"}),
        (iapheia, "attack", (), {"target": "Rat", "damage": 3}),
        (iapheia, "first_aid", (), {"other": "Rat"}),
    ],
)
def test_enter_confirms_once_from_every_control(program, make, name, arguments, typed):
    window, at, count = program.show(make()), 0, 1
    while at < count:
        panel = open_panel(window, name, *arguments)
        for field, text in typed.items():
            ui.type_in(panel, field, text)
        ui.activate(window)
        control, count = stops(panel)[at], len(stops(panel))
        label = control.accessibleName()
        control.setFocus()
        ui.press(window, "Return")
        assert window.document.log, label
        ui.press(window, "Ctrl+Z")
        assert window.document.log == (), label
        at += 1
    assert count > 1


def test_ticking_stun_keeps_the_dice_and_enter_takes_the_hit(program):
    window = program.show(mettle())
    ui.type_in(window, "damage", "1d6", enter=True)
    ((face,),) = window.tabs.hit_panel.rolled
    ui.click(window, "stun")
    ui.find(window, "hit_dice").setFocus()
    ui.press(window, "Return")
    assert window.document.stun == face


def test_the_hazard_form_says_what_it_will_do_and_a_bonus_is_no_harm(program):
    window = program.show(mettle())
    panel = open_panel(window, "hazard")
    ui.type_in(panel, "name", "Blessed")
    ui.type_in(panel, "dice", 2)
    assert panel.forecast.words.startswith("Will put on: Blessed. +2 dice")
    assert panel.forecast.spans[2].ink == "good"
    ui.type_in(panel, "dice", -2)
    assert panel.forecast.spans[2].ink == "serious"
    ui.click(panel, "confirm")
    (entry,) = window.document.log
    assert (entry.line, entry.tone) == ("Hazard put on: Blessed", "plain")
    panel = open_panel(window, "hazard", window.document.hazards[0].id)
    assert panel.forecast.words.startswith("Will change: Blessed")


def test_defend_starts_with_a_threat_and_being_hit_is_not_green(program):
    window = program.show(mettle(defence=2))
    panel = open_panel(window, "contest", "attack:by")
    ui.type_in(panel, "damage", 3)
    assert ui.find(panel, "successes").value() == 2
    (bar,) = panel.findChild(OddsBars).bars
    assert [(share.name, share.ink) for share in bar.shares] == [("Hit", "grave"), ("Miss", "good")]
    ui.type_in(panel, "faces", "1 1")
    assert "hit" in panel.forecast.words
    assert "good" not in {span.ink for span in panel.forecast.spans}


@pytest.fixture
def aid(program):
    names = {"ada": "Ada", "bo": "Bö Vance", "cy": "Cy Vance"}
    table = program.table(*(iapheia(who, name=name) for who, name in names.items()))
    table.handle.run(Hit("ada", "6"))
    ui.select_row(table, "ada")
    ui.press(table, "Ctrl+Shift+F")
    return table


def test_a_first_name_means_the_one_at_the_table(program, aid):
    ui.type_in(aid, "other", "bo")
    ui.click(aid, "start")
    assert program.state.sheets["ada"].aid.medic.id == "bo"


def test_a_name_that_fits_two_is_asked_about(program, aid):
    ui.type_in(aid, "other", "Vance", enter=True)
    assert "“Vance” fits Bö Vance and Cy Vance" in ui.banner(aid)
    assert program.state.sheets["ada"].wounds[0].open


def test_first_aid_shows_who_is_treated_in_full(program):
    table = program.table(iapheia(name="Ilse Marrow-Quist"))
    table.handle.run(Hit("ada", "6"))
    ui.select_row(table, "ada")
    ui.press(table, "Ctrl+Shift+F")
    way = ui.find(table, "way")
    assert way.width() > way.fontMetrics().horizontalAdvance(way.currentText()) + 30


@pytest.mark.parametrize("damage", ["4", "1d6 4"])
def test_a_mettle_blast_foretells_every_target(program, damage):
    table = program.table(mettle(health=4), mettle("bo", health=3), mettle("cy"))
    for who in ("ada", "bo", "cy"):
        ui.select_row(table, who, add=who != "ada")
    ui.press(table, "Ctrl+T")
    ui.type_in(table, "damage", damage)
    words = table.drawer.panel.forecast.words
    assert [f"{name} · 4 damage" in words for name in ("Ada", "Bo", "Cy")] == [True] * 3
    assert words.count("Mettle roll") == 2


@pytest.mark.parametrize("make", [iapheia, mettle])
def test_hit_selected_before_the_buttons_have_caught_up_with_undo(program, make):
    table = program.table()
    table.handle.run(AddExtras((plain(make()),), 2))
    ui.settle()
    ui.select_row(table, table.document.members[0].id)
    button = ui.find(table, "blast")
    table.runner.undo()
    button.click()
    assert (table.drawer.panel, "Select a character first" in ui.banner(table)) == (None, True)
