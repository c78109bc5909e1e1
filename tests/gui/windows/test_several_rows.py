"""Several rows at once, the rows in little room, Treat first and Downtime, as a GM uses them."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from support import ui
from support.hit_points import HitPoints, HitPointsView, PlainSheet
from support.lone import iapheia, mettle
from woundbox.core.registry import SYSTEMS
from woundbox.gui.registry import VIEWS
from woundbox.gui.style import theme
from woundbox.gui.windows.table.model import Column

ILSE, OREN, PIA = "example-ilse", "example-oren", "example-pia"
GUARDS = [f"example-guard-{n}" for n in (1, 2, 3)]


@pytest.fixture
def table(program):
    program.stop_painting()
    return program.example_table()


def select(table, ids):
    for at, who in enumerate(ids):
        ui.select_row(table, who, add=at > 0)


def words(table):
    return ui.find(table.drawer.panel, "forecast").words


def test_guards_attack_roll_and_take_a_hazard_together(program, table):
    before = dict(program.state.sheets)
    select(table, GUARDS)
    ui.click(table, "attack")
    assert all(text in words(table) for text in ("1 → Ilse", "2 → Oren", "Guard 3 is dead"))
    ui.select_row(table, PIA)
    ui.type_in(table, "easier_by", 20)
    assert (words(table).count("→ Pia Dunmore"), ui.find(table, "chance").text()) == (2, "100%")
    ui.click(table, "confirm")
    assert "hits\nPia Dunmore: " in words(table)
    ui.press(table, "Ctrl+Z")
    assert (program.state.sheets, table.drawer.panel) == (before, None)

    select(table, GUARDS)
    ui.click(table, "group_roll")
    ui.choose(table, "stat", "Save")
    ui.type_in(table, "easier_by", -20, enter=True)
    assert (
        words(table)
        == "Save roll: 0 of 2 passed\nFailed: Guard 1 and Guard 2.\nPassed over: Guard 3 is dead."
    )
    ui.press(table, "Return")
    assert table.drawer.panel is None

    ui.click(table, "group_hazard")
    ui.type_in(table.drawer.panel, "name", "Cover", enter=True)
    assert ui.column_texts(table, Column.HAZARDS)[3:] == ["Cover", "Cover", "Dead"]
    ui.click(table, "group_hazard")
    select(table, GUARDS[1:])
    ui.choose(table, "present", "Cover")
    ui.click(table, "take_off")
    assert ui.column_texts(table, Column.HAZARDS)[3:] == ["Cover", "", "Dead"]


def test_rows_are_renamed_copied_cleared_and_ordered_by_side(program, table, qtmodeltester):
    ui.select_row(table, GUARDS[0])
    QTest.keyClicks(table.members.view, "x")
    assert QApplication.focusWidget() is table.members.view
    ui.press(table, "F2")
    ui.type_in(QApplication.focusWidget(), None, " ", enter=True)
    assert "Type a name" in ui.banner(table)
    ui.type_in(QApplication.focusWidget(), None, "Sergeant", enter=True)
    ui.row_menu(table, GUARDS[0], "duplicate")
    ui.row_menu(table, GUARDS[1], "rename")
    ui.type_in(QApplication.focusWidget(), None, "Lookout", enter=True)
    ui.row_menu(table, OREN, "mark_dead")
    ui.row_menu(table, PIA, "remove_dead")
    names = set(ui.column_texts(table, Column.NAME))
    assert names - {"Ilse Marrow", "Pia Dunmore"} == {
        *("Oren Vask", "Sergeant", "Sergeant 2", "Lookout")
    }
    for option in ("by_side", "skip_unable"):
        ui.menu(table, "Play", "Turn &order", option)
    seats = [m for m in table.document.members if m.id != OREN]
    assert (len({(m.side, m.initiative) for m in seats}), table.document.skip_unable) == (2, True)
    qtmodeltester.check(table.members.model)
    ui.click(table, "end_fight")
    ui.click_text(table.banner, "Keep the extras")
    assert not ui.visible(table, "end_fight")


def test_downtime_offers_treat_first_whose_plan_can_be_changed(program, table):
    ui.menu(table, "Play", "downtime")
    assert "Oren Vask dies in 22 min" in words(table)
    ui.click(table, "confirm")
    assert ui.banner(table).startswith("Oren Vask dies in 22 min")
    ui.click(table, "remedy")
    assert "2. Pia Dunmore treats Ilse Marrow\nIn 10 min" in words(table)
    ui.click(table, f"earlier:{ILSE}")
    assert "2. Pia Dunmore treats Oren Vask\nIn 10 min" in words(table)
    ui.click(table, f"treat:{OREN}")
    assert "Oren Vask is left out" in words(table)
    ui.click(table, "replan")
    ui.choose(table, f"medic:{ILSE}", "Guard 1")
    assert "2. Guard 1 treats Ilse Marrow\nNow" in words(table)
    ui.click_text(table.drawer.panel, "Treat, and pass 10 min")

    ui.menu(table, "Play", "downtime")
    assert not ui.visible(table, "daily_healing")
    ui.click(table, "until_well")
    ui.click(table, "confirm")
    assert words(table).count("well on day") == 3
    assert not any(program.state.sheets[who].wounds for who in (ILSE, OREN, PIA))


def test_rows_fit_a_narrow_card_and_wounds_move_no_box(program):
    table = program.table(iapheia(max_grit=2, grit=2), mettle("bo", stun=2))
    view = table.members.view
    for lines in (41, 31):
        table.members.setFixedWidth(lines * theme.line(view))
        ui.settle()
        box = ui.table_box(table, "ada", "flesh", 0)[1]
        ui.click_table_box(table, "ada", "mortal", 0)
        assert ui.table_box(table, "ada", "flesh", 0)[1] == box
        assert view.horizontalScrollBar().maximum() == 0
        assert view.columnWidth(Column.NAME) > 5 * theme.line(view)
    assert view.isColumnHidden(Column.HAZARDS)
    grazes, damage = (
        view.boxes.strips(cell, QRectF(view.visualRect(cell)))[0]
        for cell in (view.model().index(row, Column.WOUNDS) for row in (0, 1))
    )
    assert grazes.more.left() == grazes.area.right()
    assert damage.label.right() == damage.area.left()


def test_players_roll_their_own_dice_and_a_third_system_says_what_it_lacks(program, monkeypatch):
    monkeypatch.setitem(SYSTEMS, "plain", HitPoints())
    monkeypatch.setitem(VIEWS, "plain", HitPointsView())
    program.stop_painting()
    table = program.table(PlainSheet(id="zed", name="Zed", hp=3), mettle(own_dice=True, health=4))
    select(table, ["zed"])
    ui.click(table, "group_roll")
    assert words(table) == "They have no stat to roll, and no named roll."
    ui.select_row(table, "ada", add=True)
    ui.click(table, "confirm")
    ui.answer(table, "6 5 1")
    assert words(table).endswith("Passed: Ada.\nPassed over: Zed has no such roll.")
    ui.menu(table, "Play", "downtime")
    ui.type_in(table, "daily_healing", 3, enter=True)
    assert words(table).endswith("these rules have no healing over days\nAda: well on day 3")
