"""The open windows: making them, finding them again, and remembering them for next time."""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from woundbox.core.files import presets
from woundbox.core.files.home import Home
from woundbox.core.play import Action
from woundbox.core.records import fresh_id
from woundbox.core.table import Table
from woundbox.core.text import tr
from woundbox.gui.app import memory
from woundbox.gui.app.logout import LogoutWatch
from woundbox.gui.app.opening import FileOpener
from woundbox.gui.session.local import LocalSession
from woundbox.gui.shell.arranging import tiling_refusal
from woundbox.gui.shell.base_window import BaseWindow
from woundbox.gui.shell.context import NEW_TABLE, WindowContext
from woundbox.gui.shell.document_window import DocumentWindow
from woundbox.gui.shell.file_closing import Waived
from woundbox.gui.style import theme
from woundbox.gui.style.appearance import Appearance
from woundbox.gui.style.settings import Placement, SettingsStore, distinctions_of
from woundbox.gui.windows.sheet.window import SheetWindow

if TYPE_CHECKING:
    from woundbox.gui.app.joining import Joining
    from woundbox.gui.app.rule_files import RuleEditors
    from woundbox.gui.live.hosting import Hosting
    from woundbox.gui.windows.rules.window import RulesWindow


class WindowManager(QObject):
    """Owns the session and every window. It is the windows' `Navigator`."""

    started = Signal()
    """The first windows have been shown."""

    def __init__(self, app: QApplication, home: Home) -> None:
        super().__init__()
        self.session = LocalSession(home, self)
        self.files = self.session.files
        self.settings = SettingsStore(home.settings, self.files.saver.worker.submit, self)
        self.appearance = Appearance(app, self.settings, self)
        self.context = WindowContext(self.session, self.files, self.settings, self.appearance, self)
        self.windows: dict[str, DocumentWindow] = {}
        self.welcome: BaseWindow | None = None
        self._joining: Joining | None = None
        self._rule_editors: RuleEditors | None = None
        self._opener = FileOpener(self.context, self._opened, self._window_for_message, self)
        self._starting = self._quitting = False
        self._logout: LogoutWatch | None = None
        self._closing: list[BaseWindow] = []
        """Closed windows, until Qt deletes them. Python must not free one in its own event."""
        self._after_closing = QTimer(self, singleShot=True, interval=400)
        self._after_closing.timeout.connect(memory.give_back)
        # A network drive may report no changes, so look when the user comes back.
        app.applicationStateChanged.connect(self._look_outside)
        app.focusChanged.connect(self._explain_focus)
        self.session.changed.connect(self._close_orphans)
        self.session.changed.connect(self._keep_recent_current)
        self.session.changed.connect(self._note_deaths)
        self.files.followed.connect(self._followed)
        self.files.relocated.connect(self._relocated)

    def start(self, paths: Sequence[Path] = ()) -> None:
        """Open these files, or with none, what was open last time."""
        last_time = [] if paths else self.settings.current.open
        self._starting = True

        def choose(recovered: Mapping[Path, Path]) -> list[Path]:
            before = (Path(each.path) for each in last_time if not each.extra)
            return [*paths, *(path for path in before if path not in recovered or path.exists())]

        self._opener.recover_then_open(choose, partial(self._finish_starting, last_time))

    def open(self, paths: Iterable[Path], asker: QWidget | None = None) -> None:
        """Open these files. Their windows appear once the files have been read."""
        self._opener.open(list(paths), asker)

    def take_over(self, paths: list[Path]) -> None:
        """Answer a second start of the program, which may have named files."""
        if paths:
            self.open(paths)
        elif window := self.any_window():
            _bring_forward(window)

    def new(self, kind: str, example: bool = False, table: str = "") -> None:
        if kind != NEW_TABLE and example:
            self.show(self.files.create(presets.example_sheet(kind)))
        elif kind != NEW_TABLE and table:
            from woundbox.gui.app.next_character import create_newcomer

            who, seating = create_newcomer(self.files, self.session.state, table, kind)
            self._show_new(who)
            self._seat(table, seating)
        elif kind != NEW_TABLE:
            self._show_new(self.files.create(presets.blank_sheet(kind)))
        elif example:
            folder = self.files.free_path(tr("Example table"), "")
            self._opener.make_and_open(partial(presets.copy_example_table, folder))
        else:
            self.show(self.files.create(Table(id=fresh_id())))

    def next_character(self, dead: str) -> None:
        from woundbox.gui.app.next_character import create_successor

        state = self.session.state
        sheet, table = state.sheets[dead], state.table_of(dead)
        who, seating = create_successor(self.files, state, sheet)
        if who in state.sheets:  # It was open already.
            self.show(who)
        else:
            self._show_new(who, sheet.called)
        if table and seating:
            self._seat(table.id, seating)

    def _seat(self, table: str, seating: Action) -> None:
        runner = self.windows[table].runner
        runner.perform(seating)
        if runner.notice:  # It asks for a die for the turn order, or says why not.
            self.show(table)

    def _show_new(self, who: str, follows: str = "") -> None:
        window = self.show(who)
        assert isinstance(window, SheetWindow)
        window.made.connect(self._name_new_file)
        window.open_new_character(follows)

    def _name_new_file(self, window: SheetWindow) -> None:
        """So that the GM finds the sheet under its name while it is still open."""
        self.files.saver.flush()
        self._name_file(window)
        self.files.saver.file_changed.emit(window.document_id)
        self._note_recent(window)
        self.remember()

    def show(self, document_id: str) -> DocumentWindow:
        window = self.windows.get(document_id)
        if window is None:
            window = self.windows[document_id] = self._window_for(document_id)
            window.closed.connect(self._closed)
            window.file_controller.moved.connect(self.remember)
            window.file_controller.moved.connect(self._list_open_files)
            window.file_controller.moved.connect(self._tell_windows_apart)
            window.windowTitleChanged.connect(self._tell_windows_apart)
            window.file_controller.trashed.connect(self._close_trashed)
            extra = "" if window.own_path else document_id
            if placement := window.file and self.settings.current.placement_of(
                window.file.path, extra
            ):
                window.restore(placement)
            self._note_recent(window)
            self._tell_windows_apart()
            self.remember()
        self._present(window)
        return window

    def _present(self, window: QWidget) -> None:
        _bring_forward(window)
        if self.welcome and not _shows_a_message(self.welcome):
            self.welcome.close()

    @property
    def joining(self) -> "Joining":
        if self._joining is None:
            from woundbox.gui.app.joining import Joining

            self._joining = Joining(self.context, self)
            self._joining.opened.connect(self._present)
            self._joining.copy_in_play.connect(self._close_file, Qt.ConnectionType.QueuedConnection)
            self._joining.closed.connect(self._keep_until_deleted)
        return self._joining

    def join(self, asker: QWidget) -> None:
        self.joining.ask(asker)

    @property
    def editors(self) -> "Sequence[RulesWindow]":
        return self._rule_editors.windows if self._rule_editors else ()

    def edit_rules(self, text: str, stem: str, asker: QWidget) -> None:
        if self._rule_editors is None:
            from woundbox.gui.app.rule_files import RuleEditors

            self._rule_editors = RuleEditors(self.context, self)
            self._rule_editors.opened.connect(_bring_forward)
            self._rule_editors.closed.connect(self._keep_until_deleted)
        self._rule_editors.edit(text, stem, asker)

    def rules_installed(self) -> None:
        for window in self.windows.values():
            window.look_for_newer_rules()

    def show_welcome(self) -> None:
        if self.welcome is None:
            from woundbox.gui.windows.welcome import WelcomeWindow

            for window in self.windows.values():
                self._note_recent(window)
            self.welcome = WelcomeWindow(self.context)
            self.welcome.closed.connect(self._welcome_closed)
        _bring_forward(self.welcome)

    def shown(self) -> Sequence[str]:
        return list(self.windows)

    def distinction(self, document_id: str) -> str:
        return self.windows[document_id].distinction

    def any_window(self) -> QWidget | None:
        joined = self._joining.windows if self._joining else ()
        return next(reversed((*self.editors, *joined, *self.windows.values())), self.welcome)

    def hosting(self, table: str, parent: QObject) -> "Hosting":
        from woundbox.gui.app.error_log import write_error_log
        from woundbox.gui.live.hosting import Hosting

        return Hosting(self.session, table, partial(write_error_log, self.files.home), parent)

    def tile(self, asker: QWidget) -> None:
        """Share the asker's screen among the sheets. If that is tight, they turn compact."""
        from woundbox.gui.app import tiling

        if refusal := tiling_refusal(self.context):
            if isinstance(asker, DocumentWindow):  # A table has a button, which is never disabled.
                asker.runner.refuse(refusal)
            return
        windows = [window for window in self.windows.values() if isinstance(window, SheetWindow)]
        em = theme.line(asker)
        cells = tiling.cells(
            asker.screen().availableGeometry(), len(windows), QSize(17 * em, 17 * em)
        )
        for window, cell in zip(windows, cells, strict=True):
            window.showNormal()
            if cell.width() < 26 * em or cell.height() < 30 * em:
                window.set_compact(True)
            window.fill(cell)
            window.raise_()
        windows[0].activateWindow()

    def save_everything(self) -> bool:
        for window in self.windows.values():
            window.finish_typing()
        are_copies_kept = not self._joining or self._joining.keep_copies()
        drafts_saved = [editor.save() for editor in self.editors]
        self.files.saver.flush()
        return (
            are_copies_kept
            and all(drafts_saved)
            and all(file.saved for file in self.files.files.values())
        )

    def remember(self) -> None:
        """Note which windows are open, for the next start."""
        if not (self._starting or self._quitting):
            self._remember(self._placements())

    def expect_logout(self) -> None:
        """If the system goes on to close every window, they all come back next time."""
        self._logout = LogoutWatch()
        self.remember()

    def remember_for_good(self) -> None:
        """Note the open windows for the last time, so that those closed by quitting come back."""
        self.remember()
        self.files.saver.flush()
        self._quitting = True

    def quit(self, waived: Waived = frozenset()) -> bool:
        """If a window has a question, this returns False, and its answer goes on quitting."""
        windows = list(self.windows.values())
        with contextlib.ExitStack() as excuses:
            for window in windows:
                excuses.enter_context(window.file_controller.excused())
            if self._joining and not self._joining.can_close():
                return False
            # Files come last, since only their questions hand on what has been answered.
            if not all(editor.can_close() for editor in self.editors):
                return False
            if not all(window.can_close() for window in windows):
                return False
            if not all(window.file_controller.ready_to(self.quit, waived) for window in windows):
                return False
            for window in self.windows.values():
                self._name_file(window)
            self.remember_for_good()
            if self._joining:
                self._joining.close_all()
            for each in (*self.windows.values(), *self.editors, self.welcome):
                if each:
                    each.close()
        self.settings.save()
        self.files.saver.flush()
        return True

    def _window_for(self, document_id: str) -> DocumentWindow:
        if document_id in self.session.state.sheets:
            return SheetWindow(self.context, document_id)
        from woundbox.gui.windows.table.window import TableWindow

        return TableWindow(self.context, document_id)

    def _opened(self) -> None:
        self.files.close_all_but(self.windows)
        if not (self.windows or self.editors or (self._joining and self._joining.windows)):
            self.show_welcome()

    def _window_for_message(self, asker: QWidget | None) -> QWidget | None:
        """A message with no window under it can end up behind them all."""
        window = asker if asker and isValid(asker) and asker.isVisible() else self.any_window()
        if window:
            _bring_forward(window)
        return window

    def _finish_starting(self, last_time: Sequence[Placement]) -> None:
        for placement in last_time:
            if self.session.state.is_extra(placement.extra):
                self.show(placement.extra)
        self._starting = False
        self.remember()
        self.started.emit()

    def _closed(self, window: DocumentWindow) -> None:
        self._keep_until_deleted(window)
        if self.windows.get(window.document_id) is not window:
            return
        self._name_file(window)
        self._note_recent(window)
        closed_together = self._logout.window_closing(self._placements) if self._logout else []
        if len(self.windows) == 1 and not self.welcome:
            self.remember()  # Closing the last window is quitting, so it comes back next time.
        del self.windows[window.document_id]
        self.files.close_all_but(self.windows)
        self._tell_windows_apart()
        self._after_closing.start()
        if closed_together and not (self.windows or self._quitting):
            self._remember(closed_together)
        elif self.windows or self.welcome:
            self.remember()

    def _placements(self) -> list[Placement]:
        return list(filter(None, (window.placement() for window in self.windows.values())))

    def _remember(self, placements: list[Placement]) -> None:
        self.settings.current.open = placements
        self.settings.save()

    def _welcome_closed(self, window: BaseWindow) -> None:
        self._keep_until_deleted(window)
        self.welcome = None

    def _keep_until_deleted(self, window: BaseWindow) -> None:
        self._closing.append(window)
        window.destroyed.connect(self._forget_deleted)

    def _forget_deleted(self) -> None:
        self._closing = list(filter(isValid, self._closing))

    def _close_trashed(self, window: DocumentWindow, path: Path) -> None:
        if len([each for each in self.windows.values() if each.own_path]) == 1:
            self.show_welcome()
        window.close()
        self.settings.forget_recent(path)
        self.settings.save()

    def _close_file(self, path: Path | None) -> None:
        for window in [each for each in self.windows.values() if path and each.own_path == path]:
            window.close()

    def _close_orphans(self) -> None:
        """Close the window of an extra who has left, or whose table has closed."""
        state = self.session.state
        for document_id in [each for each in self.windows if not state.find(each)]:
            self.windows.pop(document_id).close()

    def _look_outside(self) -> None:
        self.files.saver.look()

    def _note_recent(self, window: DocumentWindow) -> None:
        if window.own_path and (placement := window.placement()):
            self.settings.note_recent(placement)

    def _list_open_files(self) -> None:
        """Bring the recent files up to date with the open windows' names and paths."""
        listed = {(each.path, each.name) for each in self.settings.current.recent}
        for key, window in self.windows.items():
            document = self.session.state.find(key)
            if document and (str(window.own_path), document.called) not in listed:
                self._note_recent(window)

    def _keep_recent_current(self) -> None:
        if self.welcome:
            self._list_open_files()

    def _note_deaths(self, changed: Iterable[str]) -> None:
        """Also of those who die at a table, with no window of their own."""
        files, sheets = self.files.files, self.session.state.sheets
        self.settings.note_deaths(
            {str(files[k].path): sheets[k].dead for k in changed if k in files and k in sheets}
        )

    def _relocated(self, moves: Mapping[Path, Path]) -> None:
        self.settings.repoint_recent(moves)
        self._tell_windows_apart()
        self.remember()

    def _tell_windows_apart(self) -> None:
        windows = [window for window in self.windows.values() if window.file]
        names = {window.document.called.casefold() for window in windows}
        found = [""] * len(windows)
        if len(names) < len(windows):
            found = distinctions_of(self._placements())
        for window, distinction in zip(windows, found, strict=True):
            if window.distinction != distinction:
                window.distinction = distinction
                window.refresh_title()

    def _followed(self, document_id: str, old: Path) -> None:
        new = self.files.files[document_id].path
        self.settings.repoint_recent({old: new})
        self.remember()
        text = tr(
            "{old} is now {new}.", old=old.name, new=new.name if new.name != old.name else new
        )
        for window in self.windows.values():
            if window.file_controller.is_about(document_id):
                window.say(text)

    def _name_file(self, window: DocumentWindow) -> None:
        from woundbox.gui.session.files.naming import name_after_document

        if old := name_after_document(self.files, self.session.state, window.document_id):
            self.settings.forget_recent(old)

    def _explain_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and isinstance(window := new.window(), DocumentWindow):
            window.explain_focus(old, new)


def _shows_a_message(window: QWidget) -> bool:
    from PySide6.QtWidgets import QMessageBox

    return any(each.isVisible() for each in window.findChildren(QMessageBox))


def _bring_forward(window: QWidget) -> None:
    if window.isMinimized():
        window.showNormal()
    window.show()
    window.raise_()
    window.activateWindow()
