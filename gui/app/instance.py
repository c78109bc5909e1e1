"""One running program for each user and home. A second start hands its files to the first."""

import contextlib
import json
import os
import time
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from woundbox.core.files import disk
from woundbox.core.files.home import Home

_PATIENCE_SECONDS = 4
_MOST_BYTES = 1_000_000


class Instance(QObject):
    asked_to_open = Signal(object)

    def __init__(self, home: Home) -> None:
        super().__init__()
        with contextlib.suppress(OSError):
            home.data.mkdir(parents=True, exist_ok=True)
        self._address = home.data / "running.address"
        self._lock = QLockFile(str(home.data / "running.lock"))
        self._lock.setStaleLockTime(0)  # Stale when its process has gone, however young.
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._connected)

    def hand_over(self, paths: Sequence[Path]) -> bool:
        """True if a running program took the files. If not, this is now the running program."""
        message = json.dumps([str(path.absolute()) for path in paths]).encode() + b"\n"
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while (
            not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError
        ):
            if self._send(message):
                return True
            if time.monotonic() > deadline:
                # Left by another computer, as on a USB stick. Qt keeps one that is really held.
                self._lock.removeStaleLockFile()
                self._lock.tryLock(0)
                break
            time.sleep(0.05)
        self._listen()
        return False

    def stop(self) -> None:
        self._server.close()
        self._lock.unlock()

    def _listen(self) -> None:
        # A new name each time, so no socket left behind or made by another user is in the way.
        if self._server.listen(f"woundbox-{os.urandom(8).hex()}"):
            with contextlib.suppress(OSError):
                disk.write_whole(self._address, self._server.fullServerName().encode())

    def _send(self, message: bytes) -> bool:
        try:
            address = self._address.read_text(encoding="utf-8", errors="replace")
        except OSError:
            return False
        socket = QLocalSocket()
        socket.connectToServer(address)
        if not socket.waitForConnected(500):
            return False
        socket.write(message)
        socket.flush()
        return socket.waitForReadyRead(_PATIENCE_SECONDS * 1000)

    def _connected(self) -> None:
        while socket := self._server.nextPendingConnection():
            socket.setReadBufferSize(_MOST_BYTES)
            socket.readyRead.connect(self._heard)
            socket.disconnected.connect(socket.deleteLater)
            self._read(socket)

    def _heard(self) -> None:
        if isinstance(socket := self.sender(), QLocalSocket):
            self._read(socket)

    def _read(self, socket: QLocalSocket) -> None:
        if not socket.canReadLine():
            return
        try:
            paths = [Path(name) for name in json.loads(bytes(socket.readLine().data()))]
        except (ValueError, TypeError):
            socket.abort()
            return
        socket.write(b"ok\n")
        socket.flush()
        self.asked_to_open.emit(paths)
