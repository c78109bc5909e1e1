"""Many windows in one process."""

import gc
import subprocess
import sys
import weakref

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPoint, QRect, QSize, Qt, QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QScrollArea

from support import ui
from support.lone import iapheia, mettle
from woundbox.core.files.presets import example_sheet
from woundbox.gui.app import tiling
from woundbox.gui.app.application import FinderEvents
from woundbox.gui.app.instance import Instance

START = [sys.executable, "-c", "import sys, woundbox.gui.launch as l; sys.exit(l.main())"]


def drop(window, *paths, at=(150, 50)):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    ui.drop(window.windowHandle(), data, QPoint(*at), Qt.DropAction.CopyAction)


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges")
def test_a_file_has_one_window_by_whatever_path(program, tmp_path):
    path = program.write(iapheia())
    (tmp_path / "soft.wbsheet").symlink_to(path)
    (tmp_path / "hard.wbsheet").hardlink_to(path)
    window = program.open(path)
    program.show(mettle("bo"))
    for other in (
        tmp_path / "soft.wbsheet",
        tmp_path / "hard.wbsheet",
        path.parent / ".." / "sheets" / path.name,
    ):
        assert program.open(other) is window
    assert window.isActiveWindow()


def test_a_second_start_hands_over_its_files_and_exits_0(program, qtbot):
    running = Instance(program.home)
    assert not running.hand_over([])
    running.listen()
    running.asked_to_open.connect(program.manager.take_over)
    path = program.write(iapheia())
    with subprocess.Popen([*START, path.name], cwd=path.parent) as second:
        try:
            qtbot.waitUntil(lambda: second.poll() is not None, timeout=60_000)
        finally:
            second.kill()
            running.stop()
    assert (second.returncode, program.only_window().own_path) == (0, path)


def test_what_a_killed_program_left_never_blocks_a_start(program, qtbot):
    address = program.home.data / "running.address"
    with subprocess.Popen(START) as first:
        try:
            qtbot.waitUntil(address.exists, timeout=60_000)
        finally:
            first.kill()
    stale, fresh = address.read_text(), Instance(program.home)
    assert not fresh.hand_over([])
    fresh.listen()
    assert address.read_text() != stale
    fresh.stop()


def test_files_dropped_on_any_window_open_and_on_a_table_are_seated(program):
    program.start()
    drop(program.manager.welcome, program.write(iapheia()))
    drop(program.only_window(), program.write(mettle("bo")))
    assert list(program.manager.windows) == ["ada", "bo"]
    table = program.table()
    drop(table, program.write(iapheia("cy")))
    assert ui.column_texts(table, 1) == ["Cy"]
    view, cell = ui.cell_point(table, "cy", 1)
    on_a_row = view.viewport().mapTo(table, cell.center())
    drop(table, program.write(iapheia("di")), at=on_a_row.toTuple())
    assert ui.column_texts(table, 1) == ["Cy", "Di"]


def test_a_file_named_twice_at_once_opens_once(program):
    path = program.write(iapheia())
    program.manager.open([path, path])
    program.manager.open([path])
    assert program.only_window().own_path == path


def test_a_file_opened_during_the_start_does_not_lose_last_times_windows(program):
    program.show(iapheia())
    assert program.manager.quit()
    program.stop()
    program.manager = program._new_manager()
    program.manager.start()
    program.manager.open([program.write(mettle("bo"))])
    ui.settle()
    assert sorted(program.manager.windows) == ["ada", "bo"]


def test_the_window_menu_lists_and_raises(program):
    first, second = program.show(iapheia(name="R&D")), program.show(mettle("bo"))
    ui.menu(second, "Window", "R&&D")
    assert first.isActiveWindow()


def test_eight_tiles_fit_a_laptop_screen_without_overlap():
    screen = QRect(0, 0, 1366, 728)
    cells = tiling.cells(screen, 8, QSize(280, 280))
    assert {cell.size().toTuple() for cell in cells} == {(341, 364)}
    assert all(screen.contains(cell) for cell in cells)
    assert not any(a.intersects(b) for a in cells for b in cells if a is not b)


@pytest.mark.parametrize("rules", ["iapheia", "mettle"])
def test_a_compact_sheet_shows_its_wounds_whole_in_an_eighth_of_a_laptop_screen(program, rules):
    window = program.show(example_sheet(rules))
    ui.click_row(window, "boxes:flesh" if rules == "iapheia" else "boxes:stun", 0)
    ui.press(window, "Ctrl+M")
    window.resize(341, 335)
    ui.settle()
    assert window.size() == QSize(341, 335)
    assert not ui.visible(window, "tabs")
    (area,) = (each for each in window.findChildren(QScrollArea) if each.isVisible())
    assert area.verticalScrollBar().maximum() == 0


def test_tiling_keeps_sheets_on_screen_and_makes_them_compact(program):
    windows = [program.show(iapheia(f"p{n}")) for n in range(4)]
    ui.menu(windows[0], "Window", "tile")
    screen = windows[0].screen().availableGeometry()
    assert all(screen.contains(each.geometry()) and each.placement().compact for each in windows)
    assert len({each.pos().toTuple() for each in windows}) == 4


def test_position_compact_and_on_top_come_back_but_never_off_screen(program):
    near, far = program.show(iapheia()), program.show(iapheia("bo"))
    ui.press(near, "Ctrl+M")
    ui.menu(near, "Window", "on_top")
    near.move(120, 90)
    far.move(9000, 9000)
    ui.settle()
    was = near.geometry()
    program.restart()
    near, far = program.manager.windows.values()
    assert (near.geometry(), near.placement().compact) == (was, True)
    assert near.windowHandle().flags() & Qt.WindowType.WindowStaysOnTopHint
    assert far.screen().availableGeometry().contains(far.geometry().topLeft())


def test_a_dialog_blocks_no_other_sheet_and_a_change_steals_no_focus(program):
    table = program.table(iapheia(), iapheia("bo"))
    first, second = program.manager.show("ada"), program.manager.show("bo")
    ui.menu(first, "File", "save_as")
    assert ui.dialog(QFileDialog).windowModality() == Qt.WindowModality.WindowModal
    ui.activate(second)
    typing = QApplication.focusWidget()
    ui.click_table_box(table, "bo", "mortal", 0)
    assert QApplication.focusWidget() is typing


def test_closed_windows_are_freed(program):
    program.show(iapheia("stays"))
    counts = []
    for _ in range(2):
        table = program.table(replace(example_sheet("iapheia"), id="ada"))
        sheet = program.manager.show("ada")
        ui.click(sheet, "first_aid")
        ui.row_menu(table, "ada", "take_hit")
        table.show_players()
        gone = [weakref.ref(each) for each in (table, sheet, sheet.handle, table.members.model)]
        table.close()
        sheet.close()
        del table, sheet
        ui.settle()
        gc.collect()
        assert [ref() for ref in gone] == [None] * 4
        counts.append(len(QApplication.allWidgets()))
    assert counts[0] == counts[1]
    assert list(program.state.sheets) == ["stays"]


def test_finders_open_event_opens_the_file(program):
    event = QFileOpenEvent(str(program.write(iapheia())))
    assert FinderEvents(program.manager).eventFilter(QApplication.instance(), event)
    ui.settle()
    assert list(program.manager.windows) == ["ada"]
