"""Saving before the program ends, whether it is told to stop or meets an error."""

import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QObject
from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QApplication

from woundbox.core.text import tr
from woundbox.gui.app.stop_signals import StopSignals
from woundbox.gui.app.window_manager import WindowManager


class ShutdownHandler(QObject):
    """Saves what is open when the program is told to stop, or meets an error of its own."""

    def __init__(self, app: QApplication, manager: WindowManager) -> None:
        super().__init__(manager)
        self._app, self._manager = app, manager
        self._reported: set[str] = set()
        app.commitDataRequest.connect(self.logging_out)

    def catch_signals(self) -> None:
        StopSignals(self).caught.connect(self._told_to_stop)

    def logging_out(self, manager: QSessionManager) -> None:
        """The system asks before it logs out. Another program may yet cancel that."""
        self._manager.expect_logout()
        if not self._manager.save_everything() and manager.allowsInteraction():
            manager.cancel()
            self._manager.quit()  # This says what cannot be saved, and offers Save As.

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """Save, log and show an uncaught error. One in a slot never reaches any caller."""
        from woundbox.gui.widgets import dialogs

        traceback.print_exception(kind, error, trace)
        if repr(error) in self._reported:  # An error in a paint would recur with each message.
            return
        self._reported.add(repr(error))
        from woundbox.gui.app.error_log import write_error_log

        where = write_error_log(self._manager.files.home, error)
        saved = tr("Everything that is open has been saved.")
        if not self._manager.save_everything():
            saved = tr("Some changes could not be saved; see the banner on their window.")
        text = tr("Something went wrong inside Woundbox: {error}", error=repr(error))
        dialogs.tell(tr("Unexpected error"), f"{text}\n\n{saved} {where}")

    def _told_to_stop(self) -> None:
        if not self._manager.save_everything():
            print("woundbox:", self._manager.files.unsaved_report(), file=sys.stderr)
        self._manager.remember_for_good()
        self._app.exit(0)
