"""Keeping Python's garbage collector on the interface's thread while a server runs.

It would run on whichever thread happens to allocate, and Qt hangs or crashes if one of its
objects is freed on another thread than its own.
"""

import gc
from typing import ClassVar

from PySide6.QtCore import QObject, QTimer

_EVERY_MS = 500


class Collector(QTimer):
    """Collects by a timer, from `begin` until `end`."""

    _running: ClassVar[int] = 0
    _was_automatic: ClassVar[bool] = True

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._ticks = 0
        self.timeout.connect(self._collect)

    def begin(self) -> None:
        if not Collector._running:
            Collector._was_automatic = gc.isenabled()
        Collector._running += 1
        gc.disable()
        self.start(_EVERY_MS)

    def end(self) -> None:
        if self.isActive():
            self.stop()
            Collector._running -= 1
            if not Collector._running and Collector._was_automatic:
                gc.enable()

    def _collect(self) -> None:
        """The oldest objects only every five minutes, since that can be felt."""
        self._ticks += 1
        gc.collect(0 if self._ticks % 10 else 1 if self._ticks % 600 else 2)
