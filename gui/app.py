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
from woundbox.gui.instance import Instance
from woundbox.gui.memory import prepare_interpreter


def run(app: QApplication, paths: Sequence[Path]) -> int:
    home = Home.find()
    instance = Instance(home)
    if instance.hand_over(paths):
        return 0
    desk = Desk(app, home)
    instance.asked_to_open.connect(desk.take_over)

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """An error in a slot never reaches the caller, so it is shown from here."""
        traceback.print_exception(kind, error, trace)
        desk.workspace.library.saver.flush()
        text = tr("Something went wrong inside Woundbox: {error}", error=repr(error))
        dialogs.Message(desk.any_window(), tr("Unexpected error"), text).open()

    sys.excepthook = report
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    prepare_interpreter()
    desk.start(paths)
    status = app.exec()
    desk.workspace.library.saver.flush()
    desk.workspace.library.saver.stop()
    instance.stop()
    return status
