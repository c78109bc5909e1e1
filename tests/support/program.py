"""A whole running program, which can be quit and started again."""

from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from support import ui
from woundbox.core.files.home import Home
from woundbox.core.files.sheets import SheetFile, encode_sheet
from woundbox.gui.app.window_manager import WindowManager


class Program:
    def __init__(self, home):
        self.home = Home.under(home)
        self.manager = self._new_manager()

    def _new_manager(self):
        manager = WindowManager(QApplication.instance(), self.home)
        manager.session.random.seed(1)
        return manager

    @property
    def game(self):
        return self.manager.session.game

    def write(self, sheet):
        self.home.sheets.mkdir(parents=True, exist_ok=True)
        path = self.home.sheets / f"{sheet.id}.wbsheet"
        path.write_bytes(encode_sheet(SheetFile(sheet)))
        return path

    def open(self, path):
        self.manager.open([path])
        ui.settle()
        return self.manager.windows[self.manager.session.library.id_of(path)]

    def show(self, sheet):
        return self.open(self.write(sheet))

    def table(self, *sheets):
        self.manager.new_table()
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

    def flush(self):
        self.manager.session.library.saver.flush()

    def restart(self):
        assert self.manager.quit()
        self.start_again()

    def start_again(self):
        self.stop()
        self.manager = self._new_manager()
        self.manager.start()
        ui.settle()

    def stop(self):
        self.manager.session.library.saver.stop()
        for widget in QApplication.topLevelWidgets():
            if isValid(widget) and widget.parent() is None:
                widget.hide()
                widget.deleteLater()
        self.manager.deleteLater()
        ui.settle()
