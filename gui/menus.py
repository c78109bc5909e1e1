"""The menus that every window has."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QUrl
from PySide6.QtGui import QAction, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu

from woundbox.core.registry import SYSTEMS
from woundbox.core.text import shortened, tr
from woundbox.gui import spans, theme
from woundbox.gui.launch import version
from woundbox.gui.settings import MOST_RECENT
from woundbox.gui.widgets.commands import add_item
from woundbox.gui.widgets.controls import Button, Label, TextEdit
from woundbox.gui.widgets.layouts import MARGIN, column, row

if TYPE_CHECKING:
    from woundbox.gui.desk import Desk

Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, window: QMainWindow, desk: "Desk") -> None:
        super().__init__(window)
        self._window, self._desk = window, desk
        bar = window.menuBar()
        self.file = bar.addMenu(tr("&File"))
        new = self.file.addMenu(tr("&New"))
        for key, system in SYSTEMS.items():
            label = tr("{rules} character", rules=system.title)
            add_item(new, label, partial(desk.new_sheet, key), name=f"new:{key}")
        add_item(new, tr("Table"), desk.new_table, name="new:table")
        add_item(self.file, tr("&Welcome window"), desk.show_welcome, Key.New, name="welcome")
        add_item(self.file, tr("&Open…"), partial(desk.ask_to_open, window), Key.Open, name="open")
        self._recent = self.file.addMenu(tr("Open &recent"))
        self._recent.aboutToShow.connect(self._list_recent)
        add_item(self.file, tr("&Import a roster…"), self._import, name="import")
        self.file.addSeparator()
        self.end_of_file = self.file.addSeparator()
        add_item(self.file, tr("&Close"), window.close, [QKeySequence("Ctrl+W")], name="close")
        quit_item = add_item(self.file, tr("&Quit"), desk.quit, "Ctrl+Q", name="quit")
        quit_item.setMenuRole(QAction.MenuRole.QuitRole)

        self.view = bar.addMenu(tr("&View"))
        self._themes = self.view.addMenu(tr("&Theme"))
        self._themes.aboutToShow.connect(self._list_themes)
        self.window = bar.addMenu(tr("&Window"))
        add_item(self.window, tr("&Tile sheets"), partial(desk.tile, window), name="tile")
        self._listed: list[QAction] = []
        self.window.aboutToShow.connect(self._list_windows)
        self.help = bar.addMenu(tr("&Help"))
        add_item(self.help, tr("&About Woundbox"), self._about, name="about")

    def insert_before_view(self, title: str) -> QMenu:
        menu = QMenu(title, self._window.menuBar(), toolTipsVisible=True)
        self._window.menuBar().insertMenu(self.view.menuAction(), menu)
        return menu

    def _import(self) -> None:
        from woundbox.gui.import_dialog import ImportDialog

        ImportDialog(self._desk, self._window).open()

    def _list_recent(self) -> None:
        self._recent.clear()
        for placement in self._desk.settings.recent[:MOST_RECENT]:
            path = Path(placement.path)
            label = spans.no_mnemonic(shortened(placement.name or path.stem))
            add_item(
                self._recent, label, partial(self._desk.open, [path], self._window), tip=str(path)
            )
        if self._recent.isEmpty():
            self._recent.addAction(tr("Nothing yet")).setEnabled(False)

    def _list_themes(self) -> None:
        self._themes.clear()
        names = {"system": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}
        for key, label in names.items():
            item = add_item(self._themes, label, partial(self._desk.set_theme, key), name=key)
            item.setCheckable(True)
            item.setChecked(self._desk.settings.theme == key)

    def _list_windows(self) -> None:
        for item in self._listed:
            self.window.removeAction(item)
            item.deleteLater()
        self._listed = [self.window.addSeparator()]
        for place, window in self._desk.windows.items():
            label = spans.no_mnemonic(shortened(window.document.called))
            item = add_item(self.window, label, partial(self._desk.show, place))
            item.setCheckable(True)
            item.setChecked(window is self._window)
            self._listed.append(item)

    def _about(self) -> None:
        text = tr(
            "Woundbox {version}\n\nCharacter sheets for games in which injuries are more than a"
            " number. An unofficial tool: the games’ authors have no part in it.\n\nFree software"
            " under the MIT licence. It uses Qt, through PySide6, under the LGPL.",
            version=version(),
        )
        from woundbox.gui import notices

        about = QDialog(self._window)
        about.setWindowTitle(tr("About Woundbox"))
        about.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        licences = TextEdit(tr("Licences"), name="licences")
        licences.setReadOnly(True)
        licences.setPlainText(notices.text())
        close = row(None, Button(tr("Close"), about.accept, "primary"))
        about.setLayout(layout := column(Label(text, wrap=True), licences, close, stretch=licences))
        layout.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        about.resize(theme.line(about) * 42, theme.line(about) * 30)
        about.open()


def show_in_folder(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(path.parent))
