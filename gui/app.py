"""The running program."""

import signal
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication

from woundbox.core.files.home import Home
from woundbox.core.text import tr
from woundbox.gui import dialogs
from woundbox.gui.desk import Desk


def run(app: QApplication, paths: Sequence[Path]) -> int:
    desk = Desk(app, Home.find())

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """An error in a slot never reaches the caller, so it is shown from here."""
        traceback.print_exception(kind, error, trace)
        desk.workspace.library.flush()
        text = tr("Something went wrong inside Woundbox: {error}", error=repr(error))
        dialogs.Message(desk.any_window(), tr("Unexpected error"), text).open()

    sys.excepthook = report
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    desk.start(paths)
    status = app.exec()
    desk.workspace.library.flush()
    desk.workspace.library.stop()
    return status
