"""The open windows: making them, finding them again, and remembering them for next time."""

import contextlib
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from woundbox import resources
from woundbox.core.engine import Document
from woundbox.core.errors import Refusal
from woundbox.core.files import disk, presets, sheets, tables
from woundbox.core.files.contents import suffix_of
from woundbox.core.files.home import Home
from woundbox.core.game import fresh_id
from woundbox.core.table import Table
from woundbox.core.text import tr
from woundbox.gui.app import memory, tiling
from woundbox.gui.session.files import rescue
from woundbox.gui.session.notice import Reply
from woundbox.gui.session.session import Session
from woundbox.gui.shell.document_window import DocumentWindow
from woundbox.gui.style import theme
from woundbox.gui.style.appearance import Appearance
from woundbox.gui.style.settings import Settings
from woundbox.gui.widgets import dialogs
from woundbox.gui.windows.sheet.window import SheetWindow
from woundbox.gui.windows.welcome import WelcomeWindow


class WindowManager(QObject):
    def __init__(self, app: QApplication, home: Home) -> None:
        super().__init__()
        self._app = app
        self.session = Session(home, self)
        self.library = self.session.library
        self.settings = Settings.read(home.settings)
        self.windows: dict[str, DocumentWindow] = {}
        self.welcome: WelcomeWindow | None = None
        self._unnamed: set[Path] = set()
        self._quitting = self._starting = False
        self._messages: list[QWidget] = []
        self._after_closing = QTimer(self, singleShot=True, interval=400)
        self._after_closing.timeout.connect(memory.give_back)
        app.setWindowIcon(QIcon(str(resources.FOLDER / "icons" / "woundbox.svg")))
        self.appearance = Appearance(app, self.settings, self)
        self.appearance.chosen.connect(self._write_settings)
        # A network drive may report no changes, so look when the user comes back.
        app.applicationStateChanged.connect(self._look_outside)
        app.focusChanged.connect(self._explain_focus)
        self.session.changed.connect(self._close_orphans)

    def start(self, paths: Iterable[Path] = ()) -> None:
        """Open these files, or with none, what was open last time."""
        recovered, news = rescue.finish_earlier_saves(self.library, self.session.home)
        paths = list(paths)
        gone = {str(path) for path in recovered if not path.exists()}
        last_time = [] if paths else [each for each in self.settings.open if each.path not in gone]
        self._starting = True
        self.open(
            [
                *paths,
                *(Path(each.path) for each in last_time if not each.extra),
                *recovered.values(),
            ]
        )
        for placement in last_time:
            if self.session.game.is_extra(placement.extra):
                self.show(placement.extra)
        self._starting = False
        self.remember()
        if news:
            self.tell(tr("Recovered"), news)

    def open(self, paths: Iterable[Path], asker: QWidget | None = None) -> None:
        if self.library.left_unsaved:
            recovered, news = rescue.finish_earlier_saves(self.library, self.session.home)
            paths = [*paths, *recovered.values()]
            if news:
                self.tell(tr("Recovered"), news)
        refusals, replies = [], []
        for path in paths:
            try:
                self.show(self.library.open(path))
            except Refusal as refusal:
                refusals.append(str(refusal))
                replies.append(rescue.offer_last_good(self, path))
            except Exception as error:  # No file may stop the program, even by a fault of ours.
                where = rescue.write_error_log(self.session.home, error)
                refusals.append(tr("{file} cannot be shown. {where}", file=path.name, where=where))
        self.library.close_all_but(self.windows)
        if not self.windows:
            self.show_welcome()
        if refusals:
            text = "\n\n".join([*refusals[:10], tr("Nothing on disk was changed.")])
            self.tell(tr("Cannot open"), text, [reply for reply in replies if reply][:3], asker)

    def tell(
        self, title: str, text: str, replies: Sequence[Reply] = (), asker: QWidget | None = None
    ) -> None:
        """With no window that asked, the message blocks none."""
        if asker and asker.isVisible():
            dialogs.Message(asker, title, text, replies).open()
            return
        self._messages = [each for each in self._messages if isValid(each)]
        self._messages.append(message := dialogs.Message(None, title, text, replies))
        message.setWindowModality(Qt.WindowModality.NonModal)
        message.show()

    def save_everything(self) -> bool:
        for window in self.windows.values():
            window.finish_typing()
        self.library.saver.flush()
        return all(file.saved for file in self.library.files.values())

    def keep_session(self) -> None:
        """The program is about to end: windows that close from now on come back next time."""
        self.remember()
        self.library.saver.flush()
        self._quitting = True

    def close_deleted(self, window: DocumentWindow, path: Path) -> None:
        self._unnamed.discard(path)
        if len([each for each in self.windows.values() if each.own_path]) == 1:
            self.show_welcome()
        window.close()
        self.settings.recent = [each for each in self.settings.recent if each.path != str(path)]
        self._write_settings()
        if self.welcome:
            self.welcome.list_recent()

    def take_over(self, paths: list[Path]) -> None:
        """The program was started again, perhaps with files."""
        self.open(paths)
        if not paths and (window := self.any_window()):
            _bring_forward(window)

    def any_window(self) -> QWidget | None:
        return next(reversed(self.windows.values()), self.welcome)

    def ask_to_open(self, asker: QWidget) -> None:
        folder = self.session.home.sheets
        kinds = f"{tr('Woundbox files')} (*{sheets.SUFFIX} *{tables.SUFFIX});;{tr('All files')} (*)"
        dialogs.choose_files(asker, tr("Open"), folder, kinds, partial(self.open, asker=asker))

    def new_sheet(self, rules: str) -> None:
        self._new(presets.blank_sheet(rules))

    def new_table(self) -> None:
        self._new(Table(id=fresh_id()))

    def new_example(self, rules: str) -> None:
        self.show(self.library.create(presets.example_sheet(rules)))

    def new_example_table(self) -> None:
        try:
            self.open([presets.copy_example_table(self.library.free_path(tr("Example table"), ""))])
        except Refusal as refusal:
            self.tell(tr("Cannot open"), str(refusal))

    def show(self, document_id: str) -> DocumentWindow:
        window = self.windows.get(document_id)
        if window is None:
            window = self.windows[document_id] = self._window_for(document_id)
            if placement := window.file and self.settings.placement_of(
                window.file.path, "" if window.own_path else document_id
            ):
                window.restore(placement)
            self._note_recent(window)
            self.remember()
        _bring_forward(window)
        if self.welcome:
            self.welcome.close()
        return window

    def show_welcome(self) -> None:
        if self.welcome is None:
            for window in self.windows.values():
                self._note_recent(window)
            self.welcome = WelcomeWindow(self)
            self.welcome.installEventFilter(self)
        _bring_forward(self.welcome)

    def tile(self, asker: QWidget) -> None:
        """Share the asker's screen among the sheets. If that is tight, they turn compact."""
        windows = [window for window in self.windows.values() if isinstance(window, SheetWindow)]
        if not windows:
            if isinstance(asker, DocumentWindow):
                asker.runner.refuse(tr("No sheet is open in a window."))
            return
        em = theme.line(asker)
        places = tiling.cells(
            asker.screen().availableGeometry(), len(windows), QSize(17 * em, 17 * em)
        )
        for window, cell in zip(windows, places, strict=True):
            window.showNormal()
            if cell.width() < 26 * em or cell.height() < 30 * em:
                window.set_compact(True)
            window.fill(cell)
            window.raise_()
        windows[0].activateWindow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.welcome and event.type() == QEvent.Type.Close:
            self.welcome = None
        return False

    def closed(self, window: DocumentWindow) -> None:
        if self.windows.get(window.document_id) is not window:
            return
        self._name_file(window)
        self._note_recent(window)
        # Closing the last window is quitting, so that one comes back next time.
        self.remember()
        del self.windows[window.document_id]
        self.library.close_all_but(self.windows)
        self._after_closing.start()
        if self.windows or self.welcome:
            self.remember()

    def quit(self) -> bool:
        if not all(window.can_close() for window in self.windows.values()):
            return False
        for window in self.windows.values():
            self._name_file(window)
        self.keep_session()
        for each in (*self.windows.values(), self.welcome):
            if each:
                each.close()
        self._write_settings()
        self.library.saver.flush()
        return True

    def remember(self) -> None:
        placements = [each for window in self.windows.values() if (each := window.placement())]
        if not (self._quitting or self._starting):
            self.settings.open = placements
            self._write_settings()

    def _new(self, document: Document) -> None:
        document_id = self.library.create(document)
        self._unnamed.add(self.library.files[document_id].path)
        self.show(document_id)

    def _window_for(self, document_id: str) -> DocumentWindow:
        if document_id in self.session.game.sheets:
            return SheetWindow(self, document_id)
        from woundbox.gui.windows.table.window import (
            TableWindow,  # A player never waits for it to load.
        )

        return TableWindow(self, document_id)

    def _close_orphans(self) -> None:
        """The window of an extra who has left, or whose table has closed."""
        for document_id in [
            document_id for document_id in self.windows if not self.session.game.find(document_id)
        ]:
            self.windows.pop(document_id).close()

    def _look_outside(self) -> None:
        self.library.saver.look()

    def _write_settings(self) -> None:
        path, data = self.session.home.settings, self.settings.encode()

        def write() -> None:
            path.parent.mkdir(parents=True, exist_ok=True)
            disk.write_whole(path, data)

        self.library.saver.worker.submit(write)

    def _note_recent(self, window: DocumentWindow) -> None:
        if window.own_path and (placement := window.placement()):
            self.settings.note_recent(placement)

    def _name_file(self, window: DocumentWindow) -> None:
        """A file made with no name takes the name given since, unless a table links it."""
        file, document = self.library.files.get(window.document_id), window.document
        if not file or file.path not in self._unnamed or not document.name.strip():
            return
        old, new = file.path, self.library.free_path(document.name, suffix_of(document))
        if not self.library.was_linked(old):
            with contextlib.suppress(OSError):
                file.path = old.rename(new)
                self._unnamed.discard(old)
                self.settings.recent = [p for p in self.settings.recent if p.path != str(old)]

    def _explain_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and isinstance(window := new.window(), DocumentWindow):
            explains_old = old and old.statusTip() == window.status_line.message
            if new.statusTip() or explains_old:
                window.status_line.show_message(new.statusTip())


def _bring_forward(window: QWidget) -> None:
    if window.isMinimized():
        window.showNormal()
    window.show()
    window.raise_()
    window.activateWindow()
