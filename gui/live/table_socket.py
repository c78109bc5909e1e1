"""A player's WebSocket to a host. It runs on Qt's own socket, and needs no thread."""

import logging
import time
from collections import deque

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtNetwork import QAbstractSocket, QNetworkProxy, QTcpSocket
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from woundbox.core.live.links import Link
from woundbox.core.live.messages import rate_cost
from woundbox.core.text import tr

_MESSAGES_A_SECOND, _BURST = 20, 40
"""Under the host's limits, since a network can deliver together what was sent apart."""
_MOST_BYTES = 64 * 2**20
_QUIET = logging.Logger("woundbox.live", logging.CRITICAL)


class Transport(QObject):
    """Carries the messages of one connection. It signals nothing after `lost` or `close`."""

    opened = Signal()
    received = Signal(object)
    lost = Signal(str)
    """Why, in a sentence."""

    def send(self, data: bytes) -> None:
        raise NotImplementedError

    def close(self) -> None:
        """What has been sent still goes out."""
        raise NotImplementedError


class TableSocket(Transport):
    """Connects from its making, and sends no faster than a host allows."""

    def __init__(self, link: Link, parent: QObject) -> None:
        super().__init__(parent)
        self._link = link
        uri = parse_uri(link.socket_url)
        self._protocol = ClientProtocol(uri, max_size=_MOST_BYTES, logger=_QUIET)
        self._is_open = self._is_over = False
        self._pieces: list[bytes] = []
        self._waiting: deque[bytes] = deque()
        self._allowance, self._counted_at = float(_BURST), time.monotonic()
        self._pace = QTimer(self, singleShot=True, interval=1000 // _MESSAGES_A_SECOND)
        self._pace.timeout.connect(self._send_waiting)
        self._socket = QTcpSocket(self)
        self._socket.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
        self._socket.connected.connect(self._shake_hands)
        self._socket.readyRead.connect(self._read)
        self._socket.errorOccurred.connect(self._failed)
        QTimer.singleShot(0, self, self._connect)  # It can fail at once, before anyone listens.

    def send(self, data: bytes) -> None:
        self._waiting.append(data)
        self._send_waiting()

    def close(self) -> None:
        if self._is_over:
            return
        self._is_over = True
        if self._protocol.state is State.OPEN:
            while self._waiting:
                self._protocol.send_text(self._waiting.popleft())
            self._protocol.send_close()
            self._write()
        self._socket.disconnectFromHost()

    def _connect(self) -> None:
        if not self._is_over:
            self._socket.connectToHost(self._link.address, self._link.port)

    def _shake_hands(self) -> None:
        self._socket.setSocketOption(QAbstractSocket.SocketOption.LowDelayOption, 1)
        self._protocol.send_request(self._protocol.connect())
        self._write()

    def _send_waiting(self) -> None:
        now = time.monotonic()
        earned = (now - self._counted_at) * _MESSAGES_A_SECOND
        self._allowance, self._counted_at = min(_BURST, self._allowance + earned), now
        while self._waiting and self._protocol.state is State.OPEN:
            cost = rate_cost(self._waiting[0])
            if self._allowance < min(cost, _BURST):
                self._pace.start()
                break
            self._allowance -= cost
            self._protocol.send_text(self._waiting.popleft())
        self._write()

    def _write(self) -> None:
        for data in self._protocol.data_to_send():
            self._socket.write(data)
        self._socket.flush()

    def _read(self) -> None:
        data, protocol = bytes(self._socket.readAll().data()), self._protocol
        if self._is_over or not data:
            return
        protocol.receive_data(data)
        if protocol.handshake_exc:
            self._end(self._not_a_table())
        for event in protocol.events_received():
            if self._is_over:
                return
            if isinstance(event, Frame):
                self._take(event)
            else:
                self._is_open = True
                self.opened.emit()
        if protocol.parser_exc or protocol.close_rcvd:
            self._end(tr("The connection was lost."))
        elif not self._is_over:
            self._write()

    def _take(self, frame: Frame) -> None:
        if frame.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
            self._pieces.append(bytes(frame.data))
            if frame.fin:
                message, self._pieces = b"".join(self._pieces), []
                self.received.emit(message)

    def _failed(self, error: QAbstractSocket.SocketError) -> None:
        where = self._link.authority
        if self._is_open:
            self._end(tr("The connection was lost."))
        elif error == QAbstractSocket.SocketError.ConnectionRefusedError:
            self._end(tr("No table is hosted at {address} just now.", address=where))
        elif error == QAbstractSocket.SocketError.RemoteHostClosedError:
            self._end(self._not_a_table())
        else:
            self._end(tr("{address} cannot be reached.", address=where))

    def _not_a_table(self) -> str:
        return tr("{address} did not answer as a table does.", address=self._link.authority)

    def _end(self, reason: str) -> None:
        if not self._is_over:
            self._is_over = True
            self._socket.abort()
            self.lost.emit(reason)
