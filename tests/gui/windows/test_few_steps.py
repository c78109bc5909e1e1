"""How many clicks and keys the commonest things take, counted as the window receives them."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from support import ui
from support.lone import iapheia, mettle
from woundbox.core.actions.seating import SetSide
from woundbox.core.actions.turns import NextTurn, SetInitiative
from woundbox.core.files.presets import example_sheet
from woundbox.core.iapheia.sheet import Stats, Weapon
from woundbox.core.mettle.sheet import Weapon as MettleWeapon
from woundbox.core.presentation.commands import OpenPanel


class Counter(QObject):
    def __init__(self):
        super().__init__()
        self._seen = set()

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.MouseButtonPress:
            self._seen.add(event.timestamp())  # One press may pass through several widgets.
        return False

    @property
    def clicks(self):
        return len(self._seen)


@pytest.fixture
def counter(qapp):
    qapp.installEventFilter(counting := Counter())
    yield counting
    qapp.removeEventFilter(counting)


def type_blind(window, text):
    """Into whatever has the focus."""
    ui.activate(window)
    for key in text:
        QTest.keyClick(QApplication.focusWidget(), key)
    ui.press(window, "Return")


@pytest.mark.parametrize(("rules", "track"), [("iapheia", "flesh"), ("mettle", "damage")])
def test_a_wound_is_one_click_and_a_check_is_one(program, counter, rules, track):
    window = program.show(example_sheet(rules))
    ui.click_row(window, f"boxes:{track}", 0)
    assert (ui.shapes(window, track)[0], counter.clicks) == ("cross", 1)
    ui.click_row(window, "rolls", 0)
    assert (window.document.log[-1].outcome in ("success", "failure"), counter.clicks) == (True, 2)


@pytest.mark.parametrize("make", [iapheia, mettle])
def test_a_typed_hit_is_the_number_and_enter_from_anywhere_on_the_play_tab(program, make):
    window = program.show(make())
    type_blind(window, "2")
    ui.click_row(window, "rolls", 0)
    type_blind(window, "3")
    window.tabs.tabBar().setFocus()
    type_blind(window, "10")
    hits = [entry.text for entry in window.document.log if "damage" in entry.text]
    assert [text.split()[0] for text in hits] == ["2", "3", "10"]


def test_a_rolled_hit_with_grit_is_three_clicks(program, counter):
    window = program.show(iapheia(grit=2, max_grit=2, base_pt=9))
    ui.click_row(window, "quick_hits", "preset:Rifle")
    ui.click_row(window, "grit_choices", "1")
    ui.click(window, "confirm")
    assert (window.document.grit, counter.clicks) == (1, 3)
    assert "Rifle" in window.document.log[0].text


def test_a_number_typed_after_a_rolled_hit_replaces_the_weapon(program):
    window = program.show(iapheia(base_pt=30))
    ui.click_row(window, "quick_hits", "preset:Knife")
    ui.press(window, "Return")
    type_blind(window, "4")
    assert window.document.log[-1].line == "4 damage: Graze"


def fight(program, attacker, *others):
    table = program.table(attacker, *others)
    table.handle.run(SetSide(tuple(each.id for each in others), "foes"))
    ui.settle()
    return table


def sure_shot(damage="3d6"):
    return iapheia(stats=Stats(attack=30), weapons=(Weapon(id="w", name="Rifle", damage=damage),))


def test_an_iapheia_attack_at_the_table_is_four_clicks(program, counter):
    table = fight(program, sure_shot(), iapheia("bo"), iapheia("cy", grit=0, base_pt=50))
    ui.select_row(table, "ada")
    ui.click(table, "attack")
    ui.select_row(table, "cy")
    ui.click(table, "confirm")
    assert (program.state.sheets["cy"].grazes, counter.clicks, table.drawer.panel) == (1, 4, None)


def test_on_ones_own_turn_four_clicks_also_spend_the_targets_grit(program, counter):
    target = iapheia("cy", grit=2, max_grit=2, base_pt=2)  # Grit lessens every roll of 2d2.
    table = fight(program, sure_shot("2d2"), target, iapheia("bo"))
    table.handle.run(SetInitiative("ada", 20))
    table.handle.run(NextTurn(None))
    ui.settle()
    ui.click(table, "attack")
    ui.click(table, "confirm")
    ui.click_row(table, "grit_choices", "1")
    ui.click(table, "confirm")
    after = program.state.sheets["cy"]
    harm = after.grazes + len(after.wounds)
    assert (harm, after.grit, counter.clicks, table.drawer.panel) == (1, 1, 4, None)


def test_a_double_click_on_an_amount_of_grit_takes_the_hit(program):
    window = program.show(iapheia(grit=2, max_grit=2, base_pt=50))
    ui.click_row(window, "quick_hits", "preset:Rifle")
    choices = ui.find(window, "grit_choices")
    point = ui.row_point(choices, "2")
    QTest.mouseDClick(choices.viewport(), ui.LEFT, pos=point)
    assert window.document.grazes == 0, "the second half of a double click on the weapon"
    ui.click_row(window, "grit_choices", "2")
    QTest.mouseDClick(choices.viewport(), ui.LEFT, pos=point)
    assert (window.document.grazes, window.document.grit) == (1, 0)


def test_a_mettle_attack_at_the_table_is_four_clicks(program, counter):
    attacker = mettle(attack=30, weapons=(MettleWeapon(id="w", name="Axe", damage=3),))
    table = fight(program, attacker, mettle("bo"), mettle("cy", defence=0))
    ui.select_row(table, "ada")
    ui.click(table, "attack")
    ui.select_row(table, "cy")
    ui.click(table, "confirm")
    assert (program.state.sheets["cy"].health, counter.clicks, table.drawer.panel) == (7, 4, None)


def test_after_aiming_enter_attacks_and_the_same_target_is_offered_next_time(program):
    table = fight(program, sure_shot(), iapheia("bo"), iapheia("cy", grit=0, base_pt=50))
    ui.select_row(table, "ada")
    ui.press(table, "Ctrl+Shift+A")
    assert ui.find(table, "target").currentText() == "Bo"
    ui.select_row(table, "cy")
    for keys in ("Return", "Ctrl+Shift+A", "Return"):
        ui.press(table, keys)
    assert (program.state.sheets["cy"].grazes, len(program.manager.windows)) == (2, 1)


@pytest.mark.parametrize("field", ["dice", "target"])
def test_enter_in_a_hazards_numbers_puts_it_on(program, field):
    window = program.show(mettle())
    ui.press(window, "Ctrl+Shift+H")
    ui.type_in(window, "name", "Fog")
    ui.type_in(window, field, 1, enter=True)
    assert [hazard.name for hazard in window.document.hazards] == ["Fog"]


def test_enter_in_the_targets_defence_rolls_the_attack(program):
    window = program.show(iapheia())
    window.handle.run(OpenPanel("attack"))
    ui.type_in(window, "damage", "2d6")
    ui.type_in(window, "faces", "1")
    ui.type_in(window, "defence", 12, enter=True)
    assert window.document.log[0].text == "Ada attacks Someone with 2d6, 1 against 9"
