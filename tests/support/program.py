"""A whole running program, which can be quit and started again."""

from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from support import ui
from woundbox.core.files.home import Home
from woundbox.core.files.sheets import SheetFile, encode_sheet
from woundbox.gui.desk import Desk


class Program:
    def __init__(self, home):
        self.home = Home.under(home)
        self.desk = self._new_desk()

    def _new_desk(self):
        desk = Desk(QApplication.instance(), self.home)
        desk.workspace.random.seed(1)
        return desk

    @property
    def game(self):
        return self.desk.workspace.game

    def write(self, sheet):
        self.home.sheets.mkdir(parents=True, exist_ok=True)
        path = self.home.sheets / f"{sheet.id}.wbsheet"
        path.write_bytes(encode_sheet(SheetFile(sheet)))
        return path

    def open(self, path):
        self.desk.open([path])
        ui.settle()
        return self.desk.windows[self.desk.workspace.library.place_of(path)]

    def show(self, sheet):
        return self.open(self.write(sheet))

    def table(self, *sheets):
        self.desk.new_table()
        window = self.desk.any_window()
        window.resize(1250, 700)
        if sheets:
            window.members.seats.seat([self.write(sheet) for sheet in sheets])
        ui.settle()
        return window

    def only_window(self):
        ui.settle()
        (window,) = self.desk.windows.values()
        return window

    def flush(self):
        self.desk.workspace.library.saver.flush()

    def restart(self):
        assert self.desk.quit()
        self.start_again()

    def start_again(self):
        self.stop()
        self.desk = self._new_desk()
        self.desk.start()
        ui.settle()

    def stop(self):
        self.desk.workspace.library.saver.stop()
        for widget in QApplication.topLevelWidgets():
            if isValid(widget) and widget.parent() is None:
                widget.hide()
                widget.deleteLater()
        self.desk.deleteLater()
        ui.settle()
