"""The ordinary windows work on a session that is elsewhere, and answers late."""

import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest

from support import ui
from support.distant import DistantSession
from support.lone import iapheia, mettle
from woundbox.core.table import Member, Table
from woundbox.gui.windows.sheet.window import SheetWindow
from woundbox.gui.windows.table.window import TableWindow


@pytest.fixture
def distant(program):
    def show(kind, first, *others):
        session = DistantSession(first, *others)
        window = kind(replace(program.manager.context, session=session), first.id)
        window.resize(1250, 750)
        window.show()
        ui.settle()
        return window

    return show


def deliver(window, most=100):
    window.context.session.deliver(most)
    ui.settle()


def test_clicks_made_before_any_answer_all_count(distant):
    window = distant(SheetWindow, iapheia(max_grit=3, grit=3))
    for _ in range(2):
        ui.click_row(window, "boxes:grazes", 0)
        ui.click_row(window, "boxes:grit", 2)
    assert ui.find(window, "headline").text() == "6"
    deliver(window)
    assert (ui.find(window, "headline").text(), ui.shapes(window, "grit")) == (
        "4",
        ["pip", "spent", "spent"],
    )


def test_a_late_answer_never_overwrites_what_is_being_typed(distant):
    window = distant(SheetWindow, iapheia(name=""))
    ui.activate(window)
    QTest.keyClicks(window.name_field, "Oren")
    deliver(window, 2)
    assert (window.name_field.text(), window.document.name) == ("Oren", "Or")
    deliver(window)
    ui.press(window, "Ctrl+Z")
    deliver(window)
    assert window.name_field.text() == ""


def test_a_hit_is_asked_for_rolled_and_confirmed(distant):
    window = distant(SheetWindow, iapheia(own_dice=True, max_grit=1, grit=1))
    ui.type_in(window, "damage", "2d6", enter=True)
    deliver(window)
    ui.answer(window, "5 4")
    deliver(window)
    ui.click_row(window, "grit_choices", 1)
    ui.click(window, "confirm")
    assert window.document.log == ()
    deliver(window)
    assert window.status_line.message.startswith("4 damage after 1 Grit: Graze")


def test_a_refusal_leaves_the_panel_open_and_a_warning_waits_for_its_choice(distant):
    window = distant(SheetWindow, iapheia())
    ui.click(window, "first_aid")
    ui.choose(window, "way", "Ada is treated by")
    ui.click(window, "start")
    deliver(window)
    assert (ui.banner(window), len(ui.visible(window, "aid_panel"))) == (
        "Not done.  Ada has no open wound.",
        1,
    )
    ui.click_row(window, "boxes:mortal", 0)
    ui.click(window, "one_day")
    deliver(window)
    ui.click_text(window.banner, "Pass anyway")
    deliver(window)
    assert ui.banner(window).startswith("Dead.")


def test_a_table_plays_too_and_an_answer_may_outlive_its_window(distant):
    table = Table(id="t", members=(Member(id="ada"), Member(id="bo")))
    window = distant(TableWindow, table, iapheia(), mettle("bo"))
    session = window.context.session
    ui.click_table_box(window, "bo", "damage", 2)
    deliver(window)
    assert ui.column_texts(window, 2) == ["6", "7"]
    ui.click_table_box(window, "ada", "grazes", 0)
    window.close()
    ui.settle()
    session.deliver()
    assert session.state.sheets["ada"].grazes == 1
