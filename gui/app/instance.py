"""One running program for each user and home. A second start hands its files to the first."""

import contextlib
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, Signal

from woundbox.core.files.home import Home

if TYPE_CHECKING:
    from woundbox.gui.app.instance_socket import PathListener

_PATIENCE_SECONDS = 4


class Instance(QObject):
    """Holds the lock that makes this the running program. The socket's code loads on first use."""

    asked_to_open = Signal(object)

    def __init__(self, home: Home) -> None:
        super().__init__()
        with contextlib.suppress(OSError):
            home.data.mkdir(parents=True, exist_ok=True)
        self._address = home.data / "running.address"
        self._lock = QLockFile(str(home.data / "running.lock"))
        self._lock.setStaleLockTime(0)  # Only a lock whose process has gone is stale.
        self._listener: PathListener | None = None

    def hand_over(self, paths: Sequence[Path]) -> bool:
        """True if a running program took the files. If not, this is now the running program."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while (
            not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError
        ):
            from woundbox.gui.app.instance_socket import send_paths

            if send_paths(self._address, paths, _PATIENCE_SECONDS):
                return True
            if time.monotonic() > deadline:
                # The lock may be another computer's, as on a USB stick. Qt keeps one in use.
                self._lock.removeStaleLockFile()
                self._lock.tryLock(0)
                break
            time.sleep(0.05)
        return False

    def listen(self) -> None:
        """Begin to take files. Until then a second start keeps trying."""
        from woundbox.gui.app import instance_socket

        self._listener = instance_socket.PathListener(self._address, self)
        self._listener.asked_to_open.connect(self.asked_to_open)

    def stop(self) -> None:
        if self._listener:
            self._listener.close()
        self._lock.unlock()
