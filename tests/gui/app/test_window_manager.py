"""Starting, saving, closing and coming back."""

import errno
import sys
import threading

import pytest
from PySide6.QtWidgets import QDialog

from support import ui
from support.lone import iapheia
from woundbox.core.files import disk
from woundbox.core.files.sheets import read_sheet


def test_a_first_start_welcomes_and_a_later_one_reopens(program, home):
    program.start()
    ui.click(program.manager.welcome, "new:iapheia")
    window = program.only_window()
    assert program.manager.welcome is None
    ui.type_in(window, "title", "Oren Vask")
    ui.click(window, "start_playing")
    ui.click_row(window, "boxes:flesh", 0)
    played = window.document
    ui.press(window, "Ctrl+W")
    assert [path.name for path in (home / "sheets").iterdir()] == ["Oren Vask.wbsheet"]
    program.flush()
    program.start_again()
    assert program.only_window().document == played


def test_the_welcome_window_offers_examples_and_recent_sheets(program):
    program.start()
    ui.click(program.manager.welcome, "example:mettle")
    window = program.only_window()
    ui.press(window, "Ctrl+N")
    ui.press(window, "Ctrl+W")
    assert ui.row_texts(program.manager.welcome, "recent") == ["Tomas Krell\nTomas Krell.wbsheet"]
    ui.click_row(program.manager.welcome, "recent", 0)
    assert program.only_window().document.name == "Tomas Krell"


def test_a_change_is_saved_by_itself_off_the_interface_thread(program, qtbot, monkeypatch):
    threads, write = set(), disk.write_whole

    def watched(*arguments, **keywords):
        threads.add(threading.current_thread())
        write(*arguments, **keywords)

    monkeypatch.setattr(disk, "write_whole", watched)
    window = program.show(iapheia())
    ui.click_row(window, "boxes:grazes", 0)
    qtbot.waitUntil(lambda: ui.find(window, "saved").text() == "Saved")
    assert read_sheet(window.file.path).sheet.grazes == 1
    assert threading.main_thread() not in threads


@pytest.mark.parametrize("tab", ["Character", "Gear"])
def test_closing_keeps_what_is_still_being_typed(program, tab):
    window = program.show(iapheia())
    path = window.file.path
    ui.tab(window, tab)
    if tab == "Gear":
        ui.click(window, "add:inventory")
    else:
        ui.find(window, "xp").setFocus()
        ui.press(window, "Ctrl+A")
    ui.press(window, "7")
    window.close()
    sheet = read_sheet(path).sheet
    assert (sheet.inventory[0].name if tab == "Gear" else str(sheet.xp)) == "7"


def test_save_as_and_open_work_anywhere(program, tmp_path):
    window = program.show(iapheia())
    original, copy = window.file.path, tmp_path / "Zoë’s copy.wbsheet"
    ui.menu(window, "File", "save_as")
    ui.give_path(copy.with_suffix(""))
    ui.click_row(window, "boxes:grazes", 0)
    ui.menu(window, "File", "open")
    ui.give_path(original)
    program.flush()
    assert [each.document.grazes for each in program.manager.windows.values()] == [1, 0]
    assert (read_sheet(copy).sheet.grazes, read_sheet(original).sheet.grazes) == (1, 0)


def test_an_unreadable_file_gives_a_message_and_the_program_starts(program, tmp_path):
    path = tmp_path / ("torn.wbsheet" if sys.platform == "win32" else "<i>torn.wbsheet")
    path.write_text('{"format": "woundbox-sheet", "ver')
    program.manager.start([path])
    assert ui.dismiss_dialog().startswith(f"{path.name} cannot be opened: it stops short")
    assert program.manager.welcome.isVisible()
    assert path.read_text() == '{"format": "woundbox-sheet", "ver'


def test_a_failed_save_shows_until_one_succeeds(program, monkeypatch):
    window = program.show(iapheia())
    write = disk.write_whole

    def full(path, *arguments, **keywords):
        if path == window.file.path:
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, *arguments, **keywords)

    with monkeypatch.context() as patch:
        patch.setattr(disk, "write_whole", full)
        ui.click_row(window, "boxes:grazes", 0)
        assert not window.close()
        assert "no space left on device" in ui.dismiss_dialog()
        assert "no space left on device" in ui.find(window, "trouble_text").words
    program.flush()
    assert not ui.visible(window, "trouble")
    assert read_sheet(window.file.path).sheet.grazes == 1


@pytest.mark.parametrize("junk", ["", "[", '{"open": 5, "theme": [], "recent": [{}]}', "null"])
def test_bad_settings_never_stop_a_start(program, home, junk):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(junk)
    program.start_again()
    assert program.manager.welcome.isVisible()


def test_the_theme_switches_live_and_is_remembered(program):
    window = program.show(iapheia())
    ui.menu(window, "View", "&Theme", "dark")
    assert window.grab().toImage().pixelColor(3, 60).lightness() < 60
    program.restart()
    assert program.only_window().grab().toImage().pixelColor(3, 60).lightness() < 60


def test_about_shows_the_licences(program):
    program.start()
    ui.menu(program.manager.welcome, "Help", "about")
    text = ui.find(ui.dialog(QDialog), "licences").toPlainText()
    for words in (
        "The Woundbox contributors",
        "Lesser General Public License",
        "msgspec",
        "openpyxl",
    ):
        assert words in text
    assert text.count("Permission is hereby granted") >= 3
