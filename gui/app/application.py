"""The running program."""

import gc
import signal
import socket
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QSocketNotifier
from PySide6.QtGui import QFileOpenEvent, QSessionManager
from PySide6.QtWidgets import QApplication

from woundbox.core.files.home import Home
from woundbox.core.text import tr
from woundbox.gui.app.instance import Instance
from woundbox.gui.app.memory import prepare_interpreter
from woundbox.gui.app.window_manager import WindowManager
from woundbox.gui.session.files.rescue import write_error_log


class ShutdownHandler(QObject):
    """Saves what is open when the program is told to stop, or meets an error of its own."""

    def __init__(self, app: QApplication, manager: WindowManager) -> None:
        super().__init__(manager)
        self._app, self._manager = app, manager
        self._reported: set[str] = set()
        app.commitDataRequest.connect(self.logging_out)

    def catch_signals(self) -> None:
        # Python runs a signal's handler only once it has control, so Qt must be woken.
        self._wake, self._woken = socket.socketpair()
        self._wake.setblocking(False)
        signal.set_wakeup_fd(self._wake.fileno())
        notifier = QSocketNotifier(self._woken.fileno(), QSocketNotifier.Type.Read, self)
        notifier.activated.connect(self._told_to_stop)
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: None)

    def logging_out(self, manager: QSessionManager) -> None:
        if self._manager.save_everything():
            self._manager.keep_session()
        elif manager.allowsInteraction():
            manager.cancel()
            self._manager.quit()  # Which says what cannot be saved, and offers Save As.

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """An error in a slot never reaches the caller, so it is shown from here."""
        traceback.print_exception(kind, error, trace)
        if repr(error) in self._reported:  # As from a paint, which the message would cause again.
            return
        self._reported.add(repr(error))
        where = write_error_log(self._manager.session.home, error)
        saved = tr("Everything that is open has been saved.")
        if not self._manager.save_everything():
            saved = tr("Some changes could not be saved; see the banner on their window.")
        text = tr("Something went wrong inside Woundbox: {error}", error=repr(error))
        self._manager.tell(tr("Unexpected error"), f"{text}\n\n{saved} {where}")

    def _told_to_stop(self) -> None:
        self._woken.recv(64)
        if not self._manager.save_everything():
            print("woundbox:", tr("Some changes are kept for the next start."), file=sys.stderr)
        self._manager.keep_session()
        self._app.exit(0)


class FinderEvents(QObject):
    """macOS sends a file that is double-clicked as an event, not as an argument."""

    def __init__(self, manager: WindowManager) -> None:
        super().__init__(manager)
        self._manager = manager

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._manager.open([Path(event.file())])
            return True
        return False


def run(app: QApplication, home: Home, instance: Instance, paths: Sequence[Path]) -> int:
    manager = WindowManager(app, home)
    instance.asked_to_open.connect(manager.take_over)
    guardian = ShutdownHandler(app, manager)
    sys.excepthook = guardian.report
    guardian.catch_signals()
    if sys.platform == "darwin":  # A filter on the application costs a call for every event.
        app.installEventFilter(FinderEvents(manager))
    prepare_interpreter()
    manager.start(paths)
    gc.enable()
    status = app.exec()
    manager.library.saver.flush()
    manager.library.saver.stop()
    instance.stop()
    return status
