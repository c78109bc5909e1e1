"""Imports and exports leave the interface free, show progress, and leave nothing when cancelled."""

import threading

import pytest
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar

from support import ui
from support.lone import iapheia
from woundbox.core.files import disk
from woundbox.core.roster import items, writing
from woundbox.gui.shell import tasks
from woundbox.gui.shell.printing import renderer


@pytest.fixture
def hold(monkeypatch, running_tasks, qtbot):
    """Stops a task in its second call of a function, and gives its bar once that is shown."""

    class Hold:
        reached, go_on = threading.Event(), threading.Event()

        def at(self, module, name):
            real, calls = getattr(module, name), []

            def held(*arguments, **keywords):
                if threading.current_thread() is not threading.main_thread():
                    calls.append(name)
                    if len(calls) == 2:
                        self.reached.set()
                        self.go_on.wait(60)
                return real(*arguments, **keywords)

            monkeypatch.setattr(module, name, held)
            ui.workers.remove(running_tasks)

        def bar(self):
            assert self.reached.wait(30), "the work is not on a thread of its own"
            qtbot.waitUntil(lambda: [bar.value() for bar in shown_bars()] == [1], timeout=30_000)
            return shown_bars()[0]

        def release(self):
            self.go_on.set()
            ui.workers.append(running_tasks)
            ui.settle()

    yield Hold()
    Hold.go_on.set()


def shown_bars():
    return [w for w in QApplication.allWidgets() if isinstance(w, QProgressBar) and w.isVisible()]


def table_of_three(program):
    return program.table(*map(iapheia, ("ada", "bo", "cy")))


def pasted(window):
    ui.menu(window, "File", "import")
    QApplication.clipboard().setText("Name,PT,Weapon\nDi,6,Axe\nEd,6,Axe\nFay,6,Axe")
    ui.click(dialog := ui.dialog(QDialog), "paste")
    return dialog


@pytest.fixture
def endless_printing(program, monkeypatch, running_tasks):
    """A print dialog with far more pages than a test could wait for."""
    ui.press(program.show(iapheia()), "Ctrl+P")
    dialog = ui.dialog(QDialog)
    jobs = [renderer.Job("sheet", [iapheia()] * 1_000_000)]
    monkeypatch.setattr(renderer, "jobs_for", lambda *_: jobs)
    ui.workers.remove(running_tasks)
    yield dialog
    for task in list(tasks.running):
        task.stop()


@pytest.mark.parametrize("stop", ["cancel_task", "Escape"])
def test_a_long_pdf_shows_progress_and_cancelled_leaves_no_file(
    endless_printing, qtbot, tmp_path, stop
):
    (folder := tmp_path / "out").mkdir()
    ui.click(dialog := endless_printing, "pdf")
    ui.give_path(folder / "party")
    qtbot.waitUntil(lambda: any(bar.value() > 0 for bar in shown_bars()), timeout=30_000)
    assert not ui.find(dialog, "pdf").isEnabled()
    (ui.press if stop == "Escape" else ui.click)(dialog, stop)
    qtbot.waitUntil(lambda: not tasks.running, timeout=30_000)
    assert list(folder.iterdir()) == []
    assert stop == "Escape" or ui.find(dialog, "pdf").isEnabled()


def test_cancelled_printing_is_called_off_at_the_printer(program, tmp_path):
    class Printer(QPrinter):
        aborted_while_active = False

        def abort(self):
            self.aborted_while_active = self.paintingActive()

    (printer := Printer()).setOutputFileName(str(tmp_path / "spool.pdf"))
    steps = renderer.printing(printer, [renderer.Job("sheet", [iapheia()] * 3)])
    assert [next(steps), next(steps)] == [(0, 3), (1, 3)]
    steps.close()
    assert (printer.aborted_while_active, printer.paintingActive()) == (True, False)


@pytest.mark.parametrize("cancel", [True, False])
def test_a_slow_roster_export_shows_progress_and_can_be_cancelled(program, hold, tmp_path, cancel):
    (folder := tmp_path / "out").mkdir()
    ui.menu(table_of_three(program), "File", "export_csv")
    hold.at(writing, "system_of")
    ui.give_path(folder / "party")
    bar = hold.bar()
    assert bar.maximum() == 3
    if cancel:
        ui.click(bar.window(), "cancel_task")
    hold.release()
    assert [path.name for path in folder.iterdir()] == ([] if cancel else ["party.csv"])
    assert shown_bars() == []


def test_reading_can_be_cancelled(program, hold):
    window = program.show(iapheia())
    hold.at(items.ItemList, "built")
    dialog = pasted(window)
    ui.click(hold.bar().window(), "cancel_task")
    hold.release()
    assert "Cancelled" in ui.find(dialog, "said").words
    assert not ui.find(dialog, "import").isEnabled()


def test_a_cancelled_import_leaves_no_sheet_and_can_be_tried_again(program, hold):
    program.start()
    dialog = pasted(program.manager.welcome)
    hold.at(disk, "write_new")
    ui.click(dialog, "import")
    hold.bar()
    assert [path.name for path in program.home.sheets.iterdir()] == ["Di.wbsheet"]
    ui.click(dialog, "cancel_task")
    hold.release()
    assert list(program.home.sheets.iterdir()) == []
    ui.click(dialog, "import")
    assert len(program.manager.windows) == 3


def test_quitting_waits_for_an_import_to_remove_what_it_wrote(program, hold):
    program.start()
    dialog = pasted(program.manager.welcome)
    hold.at(disk, "write_new")
    ui.click(dialog, "import")
    hold.bar()
    (task,) = tasks.running
    real = task.cancel
    task.cancel = lambda: (real(), hold.go_on.set())
    task.stop()  # The slot of `aboutToQuit`, which only a real exit sends.
    assert list(program.home.sheets.iterdir()) == []
    hold.release()
