"""The local socket over which a second start hands its files to the running program."""

import contextlib
import json
import os
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from woundbox.core.files import disk

_MOST_BYTES = 1_000_000


def send_paths(address_file: Path, paths: Sequence[Path], patience_seconds: int) -> bool:
    """Whether a running program answered."""
    try:
        address = address_file.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return False
    socket = QLocalSocket()
    socket.connectToServer(address)
    if not socket.waitForConnected(500):
        return False
    socket.write(json.dumps([str(path.absolute()) for path in paths]).encode() + b"\n")
    socket.flush()
    return socket.waitForReadyRead(patience_seconds * 1000)


class PathListener(QLocalServer):
    """Receives the paths, at a random address that it writes to a file."""

    asked_to_open = Signal(object)

    def __init__(self, address_file: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self.newConnection.connect(self._connected)
        # A new name each time, so no socket left behind or made by another user is in the way.
        if self.listen(f"woundbox-{os.urandom(8).hex()}"):
            with contextlib.suppress(OSError):
                disk.write_whole(address_file, self.fullServerName().encode())

    def _connected(self) -> None:
        while socket := self.nextPendingConnection():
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
