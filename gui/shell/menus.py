"""The menus that every window has."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QAction, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QMenu

from woundbox.core.registry import SYSTEMS
from woundbox.core.text import shortened, tr
from woundbox.gui import spans
from woundbox.gui.shell.base_window import FileTakingWindow
from woundbox.gui.style.appearance import THEME_NAMES, ZOOMS
from woundbox.gui.style.settings import MOST_RECENT
from woundbox.gui.widgets.commands import add_choice, add_item

Key = QKeySequence.StandardKey


def standard(key: QKeySequence.StandardKey, *also: str) -> list[QKeySequence]:
    """The usual keys first, then whatever else this platform has for it."""
    usual = [QKeySequence(each) for each in also]
    return usual + [each for each in QKeySequence.keyBindings(key) if each not in usual]


class Menus(QObject):
    def __init__(self, window: FileTakingWindow) -> None:
        super().__init__(window)
        self._window, self._desk = window, (desk := window.desk)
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
        add_item(self.file, tr("&Close"), window.close, standard(Key.Close, "Ctrl+W"), name="close")
        quit_item = add_item(self.file, tr("&Quit"), desk.quit, "Ctrl+Q", name="quit")
        quit_item.setMenuRole(QAction.MenuRole.QuitRole)

        self.view = bar.addMenu(tr("&View"))
        self._fill_view(self.view)
        self.window = bar.addMenu(tr("&Window"))
        add_item(self.window, tr("&Tile sheets"), partial(desk.tile, window), name="tile")
        self._listed: list[QAction] = []
        self.window.aboutToShow.connect(self._list_windows)
        self.help = bar.addMenu(tr("&Help"))
        keys = standard(Key.HelpContents, "F1")
        add_item(self.help, tr("The &rules"), self._rules, keys, name="rules_reference")
        add_item(self.help, tr("&Shortcuts"), self._shortcuts, "Ctrl+/", name="shortcuts")
        about = add_item(self.help, tr("&About Woundbox"), self._about, name="about")
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _fill_view(self, menu: QMenu) -> None:
        looks = self._desk.appearance
        add_item(menu, tr("&Find a command…"), self._palette, "Ctrl+K", name="palette")
        add_item(menu, tr("&Next card"), partial(self._to_card, True), "F6", name="next_card")
        back = partial(self._to_card, False)
        add_item(menu, tr("P&revious card"), back, "Shift+F6", name="previous_card")
        menu.addSeparator()
        self._themes = menu.addMenu(tr("&Theme"))
        self._themes.aboutToShow.connect(self._list_themes)
        self._zooms = menu.addMenu(tr("&Zoom"))
        self._zooms.aboutToShow.connect(self._list_zooms)
        larger, smaller = standard(Key.ZoomIn, "Ctrl++", "Ctrl+="), standard(Key.ZoomOut, "Ctrl+-")
        add_item(menu, tr("Zoom &in"), partial(looks.zoom_by, 1), larger, name="zoom_in")
        add_item(menu, tr("Zoom &out"), partial(looks.zoom_by, -1), smaller, name="zoom_out")
        add_item(menu, tr("&Usual size"), partial(looks.set_zoom, 100), "Ctrl+0", name="zoom_reset")
        self._animations = add_choice(
            menu, tr("&Animations"), looks.toggle_animations, "animations"
        )
        menu.aboutToShow.connect(self._tick_animations)
        menu.addSeparator()

    def insert_before_view(self, title: str) -> QMenu:
        menu = QMenu(title, self._window.menuBar(), toolTipsVisible=True)
        self._window.menuBar().insertMenu(self.view.menuAction(), menu)
        return menu

    def _import(self) -> None:
        from woundbox.gui.shell.import_dialog import ImportDialog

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
        for key, label in THEME_NAMES.items():
            choose = partial(self._desk.appearance.set_theme, key)
            add_choice(self._themes, label, choose, key, self._desk.settings.theme == key)

    def _list_zooms(self) -> None:
        self._zooms.clear()
        for zoom in ZOOMS:
            label, choose = tr("{n}%", n=zoom), partial(self._desk.appearance.set_zoom, zoom)
            add_choice(self._zooms, label, choose, f"zoom:{zoom}", self._desk.settings.zoom == zoom)

    def _tick_animations(self) -> None:
        self._animations.setChecked(self._desk.settings.animations)

    def _list_windows(self) -> None:
        for item in self._listed:
            self.window.removeAction(item)
            item.deleteLater()
        self._listed = [self.window.addSeparator()]
        for document_id, window in self._desk.windows.items():
            label = spans.no_mnemonic(shortened(window.document.called))
            show = partial(self._desk.show, document_id)
            self._listed.append(add_choice(self.window, label, show, "", window is self._window))

    def _to_card(self, forward: bool) -> None:
        self._window.move_focus(forward, by_card=True)

    # These are imported when asked for, so that a sheet opens sooner.

    def _palette(self) -> None:
        from woundbox.gui.shell.palette.overlay import Palette

        if not any(each.isVisible() for each in self._window.findChildren(Palette)):
            Palette(self._window)

    def _rules(self) -> None:
        from woundbox.gui.shell.help.rules_dialog import open_rules

        open_rules(self._window)

    def _shortcuts(self) -> None:
        from woundbox.gui.shell.help.shortcuts import ShortcutsDialog

        ShortcutsDialog(self._window).open()

    def _about(self) -> None:
        from woundbox.gui.shell.help.about import AboutDialog

        AboutDialog(self._window).open()


def show_in_folder(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(path.parent))
