"""How death looks, and the character who comes next."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor

from support import ui
from support.lone import iapheia, mettle
from woundbox.core.actions.seating import AddExtras, SetSide
from woundbox.core.actions.second_thoughts import MarkDead, Revive
from woundbox.core.actions.turns import SetInitiative
from woundbox.core.display.table import turn_command
from woundbox.core.files.sheets import SheetFile, encode_sheet, read_sheet
from woundbox.core.mettle.sheet import MettleOptions
from woundbox.core.records import plain
from woundbox.gui.style import theme


def new_page(program):
    window = program.manager.any_window()
    assert ui.visible(window, "new_character")
    return window


def test_a_dead_sheet_is_marked_full_and_compact_until_it_is_revived(program):
    window = program.show(iapheia())
    window.handle.run(MarkDead("ada"))
    ui.settle()
    assert window.windowTitle() == "† Ada (dead) – Woundbox"
    assert window.name_field.font().strikeOut()
    for _ in ("full", "compact"):
        edge = window.grab().toImage().pixelColor(1, window.height() // 2)
        assert (edge, len(ui.visible(window, "dead"))) == (QColor(theme.current().fatal), 1)
        ui.press(window, "Ctrl+M")
    window.handle.run(Revive("ada"))
    assert ui.visible(window, "dead") == ui.visible(window, "mourning_border") == []
    assert (window.windowTitle(), window.name_field.font().strikeOut()) == ("Ada – Woundbox", False)


def test_recent_marks_someone_who_died_at_a_table_also_after_a_restart(program):
    table, sheet = program.table(iapheia()), program.manager.show("ada")
    sheet.close()
    table.handle.run(MarkDead("ada"))
    program.restart()
    program.manager.show_welcome()
    welcome = program.manager.welcome
    assert "Ada  † dead\nada.wbsheet" in ui.row_texts(welcome, "recent")
    ui.menu(welcome, "File", "Open &recent", "† Ada (dead)")
    program.manager.windows["ada"].handle.run(Revive("ada"))
    assert not any(each.dead for each in program.manager.settings.current.recent)


def test_the_next_character_is_kept_beside_the_dead_one_and_takes_the_seat_later(program, tmp_path):
    same = {"clock": 99_000, "scene": 4, "player": "Sam", "own_dice": True}
    dead = mettle(dead=True, max_health=20, options=MettleOptions(at_zero="dying"), **same)
    (path := tmp_path / "Ada.wbsheet").write_bytes(encode_sheet(SheetFile(dead)))
    ui.click_text(program.open(path).banner, "Next character…")
    window = new_page(program)
    assert ui.find(window, "at_zero:dying").isChecked()
    assert "Seat sheets…" in ui.banner(window)
    ui.type_in(window, "title", "Bo")
    program.flush()
    ui.press(window, "Ctrl+W")
    new = read_sheet(tmp_path / "Bo.wbsheet").sheet
    assert replace(new, log=()) == mettle(new.id, name="Bo", options=dead.options, **same)
    assert read_sheet(path).sheet == dead

    table = program.table()
    table.members.seats.seat([path])
    ui.settle()
    table.handle.run(SetSide(("ada",), "neutral"))
    table.members.seats.seat([tmp_path / "Bo.wbsheet"])
    ui.settle()
    assert [(seat.id, seat.side) for seat in table.document.members] == [(new.id, "neutral")]


@pytest.mark.parametrize("asked_at", ["table", "sheet"])
def test_the_next_character_takes_the_seat_at_an_open_table(program, asked_at):
    table = program.table(iapheia(), iapheia("bo"), iapheia("cy"))
    for who, place in (("ada", 15), ("bo", 10), ("cy", 5)):
        table.handle.run(SetInitiative(who, place))
    for action in (SetSide(("bo",), "foes"), turn_command(table.document), MarkDead("bo")):
        table.handle.run(action)
    before = table.document.members
    if asked_at == "table":
        ui.row_menu(table, "bo", "next_character")
    else:
        ui.menu(program.manager.show("bo"), "Play", "next_character")
    window = new_page(program)
    assert "the seat of Bo" in ui.banner(window)
    seat = table.document.members[1]
    assert (seat.id, seat.side, seat.initiative) == (window.document_id, "foes", 10)
    window.close()
    table.handle.run(turn_command(table.document))
    assert table.document.turn == seat.id
    for _ in range(2):
        ui.press(table, "Ctrl+Z")
    assert (table.document.members, program.state.sheets["bo"].dead) == (before, True)


def test_a_dead_extra_stays_at_the_table_beside_the_next_character(program):
    table = program.table()
    table.handle.run(AddExtras((plain(iapheia(dead=True)),)))
    (extra,) = table.document.members
    ui.settle()
    ui.row_menu(table, extra.id, "next_character")
    window = new_page(program)
    assert [seat.id for seat in table.document.members] == [extra.id, window.document_id]


def test_asking_again_shows_the_next_character_that_was_made(program):
    dead = program.show(mettle(dead=True))
    ui.click_text(dead.banner, "Next character…")
    made = new_page(program)
    ui.click_text(dead.banner, "Next character…")
    assert set(program.manager.windows.values()) == {dead, made}
    assert made.isActiveWindow()
