"""The open windows: making them, finding them again, and remembering them for next time."""

import contextlib
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QObject
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QWidget

from woundbox import resources
from woundbox.core.errors import Refusal
from woundbox.core.files import disk, presets, sheets
from woundbox.core.files.home import Home
from woundbox.core.text import tr
from woundbox.gui import dialogs, theme
from woundbox.gui.document_window import DocumentWindow
from woundbox.gui.settings import Placement, Settings
from woundbox.gui.sheet.window import SheetWindow
from woundbox.gui.welcome import WelcomeWindow
from woundbox.gui.workspace import Workspace


class Desk(QObject):
    def __init__(self, app: QApplication, home: Home) -> None:
        super().__init__()
        self._app = app
        self.workspace = Workspace(home, self)
        self.settings = Settings.read(home.settings)
        self.windows: dict[str, DocumentWindow] = {}
        self.welcome: WelcomeWindow | None = None
        self._unnamed: set[Path] = set()
        self._quitting = False
        app.setWindowIcon(QIcon(str(resources.FOLDER / "icons" / "woundbox.svg")))
        app.styleHints().colorSchemeChanged.connect(self._apply_theme)
        app.focusChanged.connect(self._explain_focus)
        self._apply_theme()

    def start(self, paths: Iterable[Path] = ()) -> None:
        """Open these files, or with none, what was open last time."""
        self.open(list(paths) or [Path(each.path) for each in self.settings.open])

    def open(self, paths: Iterable[Path], asker: QWidget | None = None) -> None:
        refusals = []
        for path in paths:
            try:
                self.show(self.workspace.open(path))
            except Refusal as refusal:
                refusals.append(str(refusal))
        if not self.windows:
            self.show_welcome()
        if refusals:
            parent = asker if asker and asker.isVisible() else self.any_window()
            text = "\n\n".join([*refusals, tr("Nothing on disk was changed.")])
            dialogs.Message(parent, tr("Cannot open"), text).open()

    def any_window(self) -> QWidget | None:
        return next(reversed(self.windows.values()), self.welcome)

    def ask_to_open(self, asker: QWidget) -> None:
        folder = self.workspace.home.sheets
        kinds = f"{tr('Woundbox files')} (*{sheets.SUFFIX});;{tr('All files')} (*)"
        dialogs.choose_files(asker, tr("Open"), folder, kinds, partial(self.open, asker=asker))

    def new_sheet(self, rules: str) -> None:
        place = self.workspace.create(presets.blank_sheet(rules))
        self._unnamed.add(self.workspace.library.files[place].path)
        self.show(place)

    def new_example(self, rules: str) -> None:
        self.show(self.workspace.create(presets.example_sheet(rules)))

    def show(self, place: str) -> DocumentWindow:
        window = self.windows.get(place)
        if window is None:
            window = self.windows[place] = SheetWindow(self, place)
            placement = window.file and self.settings.placement_of(window.file.path)
            if placement and placement.geometry:
                window.restoreGeometry(QByteArray(placement.geometry))
            self._note_recent(window)
            self.remember()
        _bring_forward(window)
        if self.welcome:
            self.welcome.close()
        return window

    def show_welcome(self) -> None:
        if self.welcome is None:
            self.welcome = WelcomeWindow(self)
            self.welcome.installEventFilter(self)
        _bring_forward(self.welcome)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.welcome and event.type() == QEvent.Type.Close:
            self.welcome = None
        return False

    def closed(self, window: DocumentWindow) -> None:
        if self.windows.get(window.place) is not window:
            return
        self._name_file(window)
        self._note_recent(window)
        # Closing the last window is quitting, so that one comes back next time.
        if len(self.windows) == 1 and not self.welcome:
            self.remember()
        del self.windows[window.place]
        if self.windows or self.welcome:
            self.remember()
        self.workspace.close(window.place)

    def quit(self) -> bool:
        if not all(window.can_close() for window in self.windows.values()):
            return False
        for window in self.windows.values():
            self._name_file(window)
        self.remember()
        self._quitting = True
        for each in (*self.windows.values(), self.welcome):
            if each:
                each.close()
        self._write_settings()
        self.workspace.library.flush()
        return True

    def remember(self) -> None:
        if not self._quitting:
            placements = map(_placement, self.windows.values())
            self.settings.open = [placement for placement in placements if placement]
            self._write_settings()

    def set_theme(self, name: str) -> None:
        self.settings.theme = name
        self._apply_theme()
        self._write_settings()

    def _apply_theme(self) -> None:
        theme.apply(self._app, self.settings.theme)

    def _write_settings(self) -> None:
        path, data = self.workspace.home.settings, self.settings.encode()

        def write() -> None:
            path.parent.mkdir(parents=True, exist_ok=True)
            disk.write_whole(path, data)

        self.workspace.library.worker.submit(write)

    def _note_recent(self, window: DocumentWindow) -> None:
        if placement := _placement(window):
            self.settings.note_recent(placement)

    def _name_file(self, window: DocumentWindow) -> None:
        """A file made in this run for a character with no name takes the name given since."""
        file = window.file
        if file and file.path in self._unnamed and window.document.name.strip():
            old, new = file.path, self.workspace.free_path(window.document.name, window.suffix)
            with contextlib.suppress(OSError):
                file.path = old.rename(new)
                self._unnamed.discard(old)
                self.settings.recent = [p for p in self.settings.recent if p.path != str(old)]

    def _explain_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and isinstance(window := new.window(), DocumentWindow):
            explains_old = old and old.statusTip() == window.statusBar().currentMessage()
            if new.statusTip() or explains_old:
                window.say(new.statusTip())


def _placement(window: DocumentWindow) -> Placement | None:
    if window.file is None:
        return None
    geometry = bytes(window.saveGeometry().data())
    return Placement(str(window.file.path), window.document.called, geometry)


def _bring_forward(window: QWidget) -> None:
    if window.isMinimized():
        window.showNormal()
    window.show()
    window.raise_()
    window.activateWindow()
