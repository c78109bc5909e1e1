from types import SimpleNamespace

import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QPushButton

from support import accessibility, scenes, ui
from support.accessibility import Role, Text
from support.lone import iapheia, mettle


@pytest.fixture
def heard(monkeypatch):
    """A screen reader is listening."""
    said = []
    reader = SimpleNamespace(
        isActive=lambda: True,
        updateAccessibility=lambda e: hasattr(e, "message") and said.append(e.message()),
        Event=QAccessible.Event,
        AnnouncementPoliteness=QAccessible.AnnouncementPoliteness,
    )
    monkeypatch.setattr("PySide6.QtGui.QAccessible", reader)
    return said


def test_every_control_of_every_window_has_a_name_and_a_role(program):
    found = {
        title: accessibility.unnamed(window) for title, window in scenes.everywhere(program, "Ada")
    }
    assert len(found) > 50
    assert {title: each for title, each in found.items() if each} == {}


def test_the_walk_finds_a_control_with_no_name(program):
    window = program.show(iapheia())
    QPushButton(ui.find(window, "wounds")).show()
    assert accessibility.unnamed(window) == ["Button QPushButton "]


def items(window, name):
    nodes = list(accessibility.tree(ui.find(window, name)))[1:]
    return [(n.role(), n.text(Text.Name), n.state().checkable, n.state().checked) for n in nodes]


def test_each_box_has_a_name_a_role_and_a_state(program):
    window = program.show(iapheia(base_pt=3))
    ui.click_row(window, "boxes:grazes", 0)
    ui.click_row(window, "boxes:flesh", 0)
    assert items(window, "boxes:grazes") == [
        (Role.ListItem, "Graze 1", True, True),
        (Role.ListItem, "Graze 2", True, False),
    ]
    assert [each[1:] for each in items(window, "boxes:flesh")] == [
        ("Flesh Wound, Open · 1 h left", True, True),
        ("Next Flesh Wound", True, False),
    ]


def test_results_new_hazards_and_refusals_are_announced(program, heard):
    ui.activate(window := program.show(mettle(health=2)))
    ui.type_in(window, "damage", 2, enter=True)
    said = " ".join(heard)
    assert "2 damage" in said
    assert "New for Ada: Unconscious, Dying" in said
    heard.clear()
    ui.type_in(window, "damage", "lots", enter=True)
    assert heard[0].startswith("Not done.")


def test_a_roll_is_announced_before_it_is_confirmed_and_time_when_it_passes(program, heard):
    window = program.show(iapheia(grit=1, max_grit=1))
    ui.type_in(window, "damage", "2d6 5 3", enter=True)
    assert heard[-1].startswith("8 damage: Flesh Wound")
    ui.click(window, "ten_minutes")
    assert "10 min" in heard[-1]
    assert window.status_line.message == heard[-1]


def test_a_table_says_whose_turn_it_is(program, heard):
    table = program.table(iapheia(), iapheia("bo"))
    for _ in range(2):
        ui.click(table, "next_turn")
        assert heard[-1] == f"{table.document.turn.title()}’s turn."
        assert table.status_line.message.startswith(heard[-1])


def test_plots_have_their_figures_in_words(program, heard):
    window = program.show(iapheia())

    def words(name):
        node = QAccessible.queryAccessibleInterface(ui.find(window, name))
        assert node.role() == Role.StaticText
        return f"{node.text(Text.Name)} {node.text(Text.Description)}"

    ui.type_in(window, "notation", "2d6")
    assert "From 2 to 12, mean 7." in words("histogram")
    ui.find(window, "histogram").setFocus()
    ui.press(window, "Right")
    assert heard[-1].startswith("8: 13.9% (5/36)")
    ui.type_in(window, "damage", "1d4")
    assert "Graze 100%" in words("odds_bars")
    ui.click(window, "next_hits")
    assert "Alive after each hit: 100%, " in words("survival")
