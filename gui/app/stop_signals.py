"""The system's requests to stop, such as Ctrl+C, as a Qt signal."""

import os
import signal
import sys

from PySide6.QtCore import QObject, QSocketNotifier, Signal


class StopSignals(QObject):
    """From its making on, such a request no longer ends the process."""

    caught = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # Python runs a signal's handler only once it has control, so Qt must be woken.
        if sys.platform == "win32":  # Only Windows needs `socket`, which is slow to import.
            import socket

            self._sockets = socket.socketpair()
            self._sockets[1].setblocking(False)
            woken, wake = (each.fileno() for each in self._sockets)
        else:
            woken, wake = os.pipe()
            os.set_blocking(wake, False)
        signal.set_wakeup_fd(wake)
        self._notifier = QSocketNotifier(woken, QSocketNotifier.Type.Read, self)
        self._notifier.activated.connect(self._woken)
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: None)

    def _woken(self) -> None:
        self._notifier.setEnabled(False)
        self.caught.emit()
