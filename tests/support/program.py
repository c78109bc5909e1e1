"""A whole running program, which can be quit and started again."""

from pathlib import Path

from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from support import ui
from woundbox.core.files.home import Home
from woundbox.core.files.paths import same_file_among
from woundbox.core.files.sheets import SheetFile, encode_sheet
from woundbox.gui.app.window_manager import WindowManager
from woundbox.gui.shell.context import NEW_TABLE


class _Manager(WindowManager):
    paints = True

    def _window_for(self, document_id):
        window = super()._window_for(document_id)
        window.setUpdatesEnabled(self.paints)
        return window


class Program:
    def __init__(self, home):
        self._paints = True
        self.home = Home.under(home)
        self.manager = self._new_manager()

    def _new_manager(self):
        manager = _Manager(QApplication.instance(), self.home)
        manager.paints = self._paints
        manager.session.random.seed(1)
        self._workers = [manager.files.saver.worker, manager.files.reader]
        ui.workers += self._workers
        return manager

    @property
    def state(self):
        return self.manager.session.state

    def stop_painting(self):
        """For windows opened from now on. Painting is a third of the time of a long test."""
        self._paints = self.manager.paints = False

    def paint_once(self):
        for window in self.manager.windows.values():
            window.setUpdatesEnabled(True)
        ui.settle()

    def example_table(self):
        self.start()
        ui.click(self.manager.welcome, "example:table")
        window = self.only_window()
        window.resize(1250, 700)
        ui.settle()
        return window

    def write(self, sheet):
        self.home.sheets.mkdir(parents=True, exist_ok=True)
        path = self.home.sheets / f"{sheet.id}.wbsheet"
        path.write_bytes(encode_sheet(SheetFile(sheet)))
        return path

    def open(self, path):
        self.manager.open([path])
        ui.settle()
        files = self.manager.files
        known = same_file_among(Path(path), (each.path for each in files.files.values()))
        return self.manager.windows[files.id_of(known)]

    def show(self, sheet):
        return self.open(self.write(sheet))

    def table(self, *sheets):
        self.manager.new(NEW_TABLE)
        window = self.manager.any_window()
        window.resize(1250, 700)
        if sheets:
            window.members.seats.seat([self.write(sheet) for sheet in sheets])
        ui.settle()
        return window

    def only_window(self):
        ui.settle()
        (window,) = self.manager.windows.values()
        return window

    def forget_history(self):
        self.manager.session._game.history.forget(lambda step: True)

    def flush(self):
        self.manager.files.saver.flush()

    def start(self, *paths):
        self.manager.start(paths)
        ui.settle()

    def restart(self):
        assert self.manager.quit()
        self.start_again()

    def start_again(self):
        self.stop()
        self.manager = self._new_manager()
        self.manager.start()
        ui.settle()

    def stop(self):
        ui.workers[:] = [each for each in ui.workers if each not in self._workers]
        self.manager.files.stop()
        for widget in QApplication.topLevelWidgets():
            if isValid(widget) and widget.parent() is None:
                widget.hide()
                widget.deleteLater()
        self.manager.deleteLater()
        ui.settle()
