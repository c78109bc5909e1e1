"""What macOS and Wayland do differently."""

import sys

import pytest
from PySide6.QtGui import QFileOpenEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QMessageBox

from support import ui
from support.lone import iapheia
from woundbox.gui.app.application import FinderEvents


@pytest.fixture
def wayland(monkeypatch):
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: "wayland")


def test_macos_sending_the_launcher_as_a_file_is_ignored(program, tmp_path, monkeypatch):
    (launcher := tmp_path / "woundbox").write_text("#!python")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["./woundbox"])
    program.start()
    events = FinderEvents(program.manager)
    assert events.eventFilter(QApplication.instance(), QFileOpenEvent(str(launcher)))
    ui.settle()
    assert not [each for each in QApplication.topLevelWidgets() if isinstance(each, QMessageBox)]


@pytest.mark.parametrize("command", ["tile", "on_top"])
def test_on_wayland_the_window_menu_says_what_it_cannot_do(program, wayland, command):
    with pytest.raises(ui.Disabled, match="On Wayland"):
        ui.menu(program.show(iapheia()), "Window", command)


def test_on_wayland_tiling_from_a_table_says_so_and_changes_no_sheet(program, wayland):
    table = program.table(iapheia())
    sheet = program.manager.show("ada")
    before = sheet.placement()
    with pytest.raises(ui.Disabled, match="On Wayland"):
        ui.menu(table, "Window", "tile")
    assert sheet.placement() == before


def test_tiling_with_no_sheet_open_says_so(program):
    program.start()
    with pytest.raises(ui.Disabled, match="No sheet is open"):
        ui.menu(program.manager.welcome, "Window", "tile")
