"""One running program for each user and home. A second start hands its files to the first."""

import contextlib
import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QSysInfo, Signal

from woundbox.core.files.home import Home

if TYPE_CHECKING:
    from woundbox.gui.app.instance_socket import PathListener

_PATIENCE_SECONDS = 4
"""How long a second start waits before it says that it is waiting."""


class Instance(QObject):
    """Holds the lock that makes this the running program. The socket's code loads on first use."""

    asked_to_open = Signal(object)

    def __init__(self, home: Home) -> None:
        super().__init__()
        with contextlib.suppress(OSError):
            home.data.mkdir(parents=True, exist_ok=True)
        self._address = home.data / "running.address"
        self._lock_file = home.data / "running.lock"
        self._lock = QLockFile(f"{_name_for_qt(home.data)}/{self._lock_file.name}")
        self._lock.setStaleLockTime(0)  # Only a lock whose process has gone is stale.
        self._listener: PathListener | None = None

    def hand_over(self, paths: Sequence[Path]) -> bool:
        """True if a running program took the files. If not, this is now the running program."""
        if not self._is_taken():
            return False
        from woundbox.gui.app.busy_notice import BusyNotice
        from woundbox.gui.app.instance_socket import PathSender

        sender, notice = PathSender(self._address, paths), BusyNotice(self._lock_file)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        with contextlib.closing(notice):
            while self._is_taken():
                self._let_holder_come_forward()
                if sender.is_answered():
                    return True
                if time.monotonic() < deadline:
                    continue
                if not sender.is_connected() and self._pass_foreign_lock():
                    break
                notice.keep_showing()
        return False

    def try_lock(self) -> bool:
        """Take the lock if it is free, and wait for nobody."""
        return self._lock.tryLock(0)

    def is_alone(self) -> bool:
        """False if no lock could be written, as on a full disk. A second start then runs too."""
        return self._lock.isLocked()

    def _is_taken(self) -> bool:
        """Take the lock, unless another process has it."""
        failed = QLockFile.LockError.LockFailedError
        return not self._lock.tryLock(0) and self._lock.error() == failed

    def _pass_foreign_lock(self) -> bool:
        """Go past a lock that no program on this computer holds, as one left on a USB stick."""
        if self._lock.removeStaleLockFile():  # Qt refuses while its holder lives.
            return not self._is_taken()
        holder = self._lock.getLockInfo()[1]
        here = (QSysInfo.machineHostName(), os.environ.get("COMPUTERNAME"))
        is_read_only = self._lock_file.exists() and not os.access(self._lock_file, os.W_OK)
        return is_read_only or bool(holder and holder not in here)

    def _let_holder_come_forward(self) -> None:
        """Windows lets only the program that the user has just started raise a window."""
        if sys.platform == "win32":
            import ctypes

            ctypes.windll.user32.AllowSetForegroundWindow(self._lock.getLockInfo()[0])

    def listen(self) -> None:
        """Begin to take files. Until then a second start keeps trying."""
        from woundbox.gui.app import instance_socket

        self._listener = instance_socket.PathListener(self._address, self)
        self._listener.asked_to_open.connect(self.asked_to_open)

    def stop(self) -> None:
        if self._listener:
            self._listener.close()
        self._lock.unlock()


def _name_for_qt(folder: Path) -> str:
    """Qt drops the bytes of a name that are not UTF-8, so such a folder goes by a descriptor."""
    try:
        return str(folder).encode().decode()
    except UnicodeError:
        with contextlib.suppress(OSError):
            return f"/proc/self/fd/{os.open(folder, os.O_RDONLY)}"
        return str(folder)
