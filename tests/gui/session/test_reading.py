"""No window waits while a file is read."""

import threading
from pathlib import Path

import pytest
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from support import ui
from support.lone import iapheia, mettle
from woundbox.core.files import disk
from woundbox.core.files.sheets import SheetFile, encode_sheet, read_sheet


@pytest.fixture
def reads(program, tmp_path, monkeypatch):
    """The threads on which each of the user's files and folders has been read."""
    found = {}

    def watch(name):
        real = getattr(Path, name)

        def watched(path, *arguments, **keywords):
            if tmp_path in path.parents:
                found.setdefault(path.suffix or path.name, set()).add(threading.current_thread())
            return real(path, *arguments, **keywords)

        monkeypatch.setattr(Path, name, watched)

    for name in ("read_bytes", "read_text", "iterdir", "glob"):
        watch(name)
    return found


def test_every_file_of_the_users_is_read_off_the_interfaces_thread(program, tmp_path, reads):
    program.start(path := program.write(iapheia()))
    window = program.only_window()
    ui.menu(window, "File", "save_template")
    ui.menu(window, "File", "versions")
    ui.click(ui.dialog(QDialog), "restore")
    program.flush()
    # A save from elsewhere, whose common version must be looked for among those kept.
    path.write_bytes(encode_sheet(SheetFile(iapheia(xp=1), 1, seen={"gm": 1})))
    ui.click(window, "next_round")
    program.flush()
    ui.press(window, "Ctrl+K")
    ui.press(window, "Esc")
    QImage(8, 8, QImage.Format.Format_RGB32).save(str(tmp_path / "face.png"))
    ui.click(window, "portrait")
    ui.give_path(tmp_path / "face.png")
    (tmp_path / "party.csv").write_text("Name,PT\nCy,6")
    ui.menu(window, "File", "import")
    ui.click(dialog := ui.dialog(QDialog), "choose")
    ui.give_path(tmp_path / "party.csv")
    dialog.reject()
    table = program.table(mettle("bo"))
    ui.click(table, "add_extras")
    table_path, seated = table.own_path, program.manager.files.files["bo"].path
    table.close()
    seated.write_bytes(b"{torn")
    ui.row_menu(table := program.open(table_path), "bo", "recover")
    program.manager.open([seated])
    assert "cannot be opened" in ui.dismiss_dialog()

    assert ui.column_texts(table, 2) == ["10"]
    assert {".wbsheet", ".wbtable", ".gz", ".png", ".csv", "sheets", "templates"} <= set(reads)
    assert [kind for kind, threads in reads.items() if threading.main_thread() in threads] == []


def test_play_and_saving_go_on_while_a_read_hangs(program, monkeypatch):
    window, slow = program.show(iapheia()), program.write(mettle("bo"))
    drive_is_back, read = threading.Event(), disk.read_bytes

    def hanging(path, *more):
        if path == slow:
            drive_is_back.wait(30)
        return read(path, *more)

    monkeypatch.setattr(disk, "read_bytes", hanging)
    program.manager.open([slow])
    boxes = ui.find(window, "boxes:grazes")
    QTest.mouseClick(boxes.viewport(), ui.LEFT, pos=ui.row_point(boxes, 0))
    program.flush()
    assert (read_sheet(window.file.path).sheet.grazes, list(program.manager.windows)) == (
        1,
        ["ada"],
    )
    drive_is_back.set()
    ui.settle()
    assert list(program.manager.windows) == ["ada", "bo"]


def test_a_change_between_the_reading_and_the_window_is_picked_up(program, qtbot):
    files, path = program.manager.files, program.write(iapheia())
    loaded = files.loader().load(path)
    program.write(iapheia(xp=77))
    window = program.manager.show(files.adopt(loaded))
    qtbot.waitUntil(lambda: window.document.xp == 77)
