"""The table's rows as a Qt view: dragging and dropping, and boxes as items of their own."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from support import accessibility, ui
from support.accessibility import Role, Text
from support.lone import iapheia, mettle
from woundbox.core.actions.seating import AddExtras
from woundbox.core.actions.time import PassTime
from woundbox.core.actions.turns import SetInitiative
from woundbox.core.records import plain
from woundbox.gui.windows.table.model import Column


@pytest.fixture
def table(program):
    window = program.table(*(iapheia(who, max_grit=1, grit=1) for who in ("ada", "bo", "cy", "di")))
    for who, number in (("ada", 20), ("bo", 15), ("cy", 10), ("di", 5)):
        window.handle.run(SetInitiative(who, number))
    ui.settle()
    return window


def order(window):
    return " ".join(member.id for member in window.document.members)


def drag(window, who, onto, edge="on"):
    for index, each in enumerate(who.split()):
        ui.select_row(window, each, add=index > 0)
    view, cell = ui.cell_point(window, onto, Column.NAME)
    y = {"above": cell.top(), "on": cell.center().y(), "below": cell.bottom()}
    ui.drop_selected_rows(view, QPoint(cell.center().x(), y.get(edge, cell.bottom() + 60)))


@pytest.mark.parametrize(
    ("who", "onto", "edge", "expected"),
    [
        ("di", "bo", "on", "ada di bo cy"),
        ("ada", "cy", "on", "bo cy ada di"),
        ("ada", "cy", "above", "bo ada cy di"),
        ("di", "ada", "above", "di ada bo cy"),
        ("di", "bo", "below", "ada bo di cy"),
        ("ada", "di", "in the empty part", "bo cy di ada"),
        ("bo", "bo", "on", "ada bo cy di"),
        ("di bo", "ada", "on", "bo di ada cy"),
    ],
)
def test_a_drop_moves_rows_in_one_step(table, who, onto, edge, expected):
    drag(table, who, onto, edge)
    assert order(table) == expected
    assert {member.id for member in table.members.view.selected()} == set(who.split())
    if expected != "ada bo cy di":
        ui.press(table, "Ctrl+Z")
        assert order(table) == "ada bo cy di"


def test_rows_sorted_by_something_else_cannot_be_dragged(table):
    ui.menu(table, "View", "&Sort by", "sort:NAME")
    drag(table, "di", "ada")
    assert order(table) == "ada bo cy di"
    assert not table.members.model.index(0, 1).flags() & Qt.ItemFlag.ItemIsDragEnabled


def test_rows_from_another_table_are_not_taken(program, table):
    other = program.table(mettle("ed"))
    ui.select_row(other, "ed")
    data = other.members.model.mimeData(other.members.view.selectionModel().selectedIndexes())
    view, cell = ui.cell_point(table, "ada", Column.NAME)
    ui.drop(view.viewport(), data, cell.center(), Qt.DropAction.MoveAction)
    assert (order(table), ui.banner(table).startswith("Not done")) == ("ada bo cy di", False)


def test_pressing_a_row_and_moving_starts_qts_drag_but_not_from_a_box(program, table, monkeypatch):
    view, started = table.members.view, []
    monkeypatch.setattr(table.members.model, "mimeData", lambda rows: started.append(len(rows)))
    on_name = ui.cell_point(table, "bo", Column.NAME)[1].center()
    for point in (ui.table_box(table, "bo", "grazes", 0)[1], on_name):
        QTest.mousePress(view.viewport(), ui.LEFT, ui.NO_MODIFIER, point)
        for down in (5, 30, 60):
            QTest.mouseMove(view.viewport(), point + QPoint(0, down))
        QTest.mouseRelease(view.viewport(), ui.LEFT, ui.NO_MODIFIER, point + QPoint(0, 60))
        assert bool(started) == (point == on_name)
    assert [sheet.grazes for sheet in program.state.sheets.values()] == [0] * 4


def test_a_click_on_a_box_selects_nobody_and_a_double_click_is_one_click(program, table):
    ui.select_row(table, "ada")
    view, point = ui.table_box(table, "bo", "grazes", 0)
    QTest.mouseDClick(table.windowHandle(), ui.LEFT, pos=view.viewport().mapTo(table, point))
    ui.settle()
    assert program.state.sheets["bo"].grazes == 1
    assert ([each.id for each in view.selected()], len(program.manager.windows)) == (["ada"], 1)
    name = view.viewport().mapTo(table, ui.cell_point(table, "cy", Column.NAME)[1].center())
    QTest.mouseDClick(table.windowHandle(), ui.LEFT, pos=name)
    assert "cy" in program.manager.windows


def box_nodes(window):
    return [
        n for n in accessibility.tree(ui.find(window, "row_boxes")) if n.role() == Role.ListItem
    ]


def test_each_box_in_a_row_has_a_name_a_state_and_a_place_on_screen(table, qtbot, qtmodeltester):
    ui.click_table_box(table, "bo", "flesh", 0)
    # By the model, since Qt renews its nodes only while a screen reader runs.
    qtbot.waitUntil(lambda: ui.find(table, "row_boxes").model().rowCount() == 29)
    nodes = {node.text(Text.Name): node for node in box_nodes(table)}
    assert [(name, node.state().checked) for name, node in nodes.items() if "Bo," in name] == [
        *((f"Bo, Graze {n}", False) for n in (1, 2, 3, 4)),
        ("Bo, Flesh Wound, Open · 1 h left", True),
        ("Bo, Next Flesh Wound", False),
        ("Bo, Next Mortal Wound", False),
        ("Bo, Grit 1", True),
    ]
    view, point = ui.table_box(table, "cy", "grazes", 2)
    node = nodes["Cy, Graze 3"]
    assert node.rect().contains(view.viewport().mapToGlobal(point))
    assert node.rect().width() < view.rowHeight(0)
    assert (node.state().invisible, node.text(Text.Description)[:15]) == (False, "Click → Marked:")
    qtmodeltester.check(ui.find(table, "row_boxes").model())


def test_the_keyboard_walks_the_boxes_from_the_current_row_and_clicks_them(program, table):
    ui.select_row(table, "bo")
    for keys in ("Tab", "Space", "Down", "Right", "Right", "Right", "Right", "Space"):
        ui.press(table, keys)
    bo, cy = program.state.sheets["bo"], program.state.sheets["cy"]
    assert (bo.grazes, [wound.kind for wound in cy.wounds]) == (1, ["flesh"])
    assert table.members.view.boxes.focused.box.name == "Flesh Wound"


def test_only_rows_on_screen_are_listed_and_down_scrolls_to_more(program):
    table = program.table(iapheia())
    table.handle.run(AddExtras((plain(mettle(name="Ogre", health=900, max_health=900)),), 200))
    ui.select_row(table, "ada")
    assert 5 < len({node.text(Text.Name).split(",")[0] for node in box_nodes(table)}) < 30
    for keys in ("Tab", *["Down"] * 40, "Space"):
        ui.press(table, keys)
    assert [s.name for s in program.state.sheets.values() if s.log and s.id != "ada"] == ["Ogre 40"]


def test_space_on_a_cell_of_boxes_goes_into_them_and_escape_comes_back(program, table):
    ui.select_row(table, "bo")
    for keys in ("Right", "Right", "Space"):
        ui.press(table, keys)
    assert table.members.view.boxes.focused.box.name == "Graze 1"
    for keys in ("Space", "Escape"):
        ui.press(table, keys)
    assert (program.state.sheets["bo"].grazes, table.members.view.hasFocus()) == (1, True)


def test_moving_to_another_rows_boxes_selects_that_row(table):
    ui.select_row(table, "ada")
    for keys in ("Tab", "Down", "Down", "Ctrl+T"):
        ui.press(table, keys)
    assert table.drawer.panel.accessibleName() == "Hit Cy"


@pytest.mark.parametrize(
    ("modifier", "expected"),
    [
        (Qt.KeyboardModifier.ControlModifier, "ada cy"),
        (Qt.KeyboardModifier.ShiftModifier, "ada bo cy"),
    ],
)
def test_adding_to_the_selection_by_a_box_marks_no_wound(program, table, modifier, expected):
    ui.select_row(table, "ada")
    view, point = ui.table_box(table, "cy", "grazes", 0)
    QTest.mouseClick(view.viewport(), ui.LEFT, modifier, point)
    assert " ".join(each.id for each in view.selected()) == expected
    assert program.state.sheets["cy"].grazes == 0


def test_moving_a_row_by_key_shows_the_turn_order_that_it_changes(table):
    table.members.view.sortByColumn(Column.NAME, Qt.SortOrder.DescendingOrder)
    ui.select_row(table, "bo")
    ui.press(table, "Alt+Up")
    assert ui.column_texts(table, Column.NAME) == ["Bo", "Ada", "Cy", "Di"]


def test_the_last_digit_of_a_long_countdown_is_drawn(table):
    def cell_after(seconds):
        table.handle.run(PassTime(None, seconds))
        ui.settle()
        view, cell = ui.cell_point(table, "bo", Column.NEXT)
        return view.viewport().grab(cell).toImage()

    ui.click_table_box(table, "bo", "flesh", 0)
    assert cell_after(2) != cell_after(4)
    assert ui.column_texts(table, Column.NEXT)[1] == "Worsens in 59 min 54 s"


def test_the_status_line_keeps_a_name_apart_from_its_side(table):
    ui.select_row(table, "ada")
    ui.press(table, "Down")
    assert table.status_line.message == "Bo · Party"


def test_a_new_turn_takes_the_keyboard_out_of_the_last_rows_boxes(table):
    ui.select_row(table, "cy")
    for keys in ("Tab", "Ctrl+Return"):
        ui.press(table, keys)
    view = table.members.view
    assert (view.boxes.focused, view.hasFocus()) == (None, True)


def test_a_death_does_not_leave_the_keyboard_on_someone_elses_box(program, table):
    ui.click_table_box(table, "bo", "mortal", 0)
    ui.select_row(table, "bo")
    for keys in ("Tab", *["Right"] * 6, "Space"):
        ui.press(table, keys)
    assert program.state.sheets["bo"].dead
    assert table.members.view.hasFocus()
