"""Staying connected to a host: the heartbeat, and trying again after a break."""

import time
from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QObject, QTimer, Signal

from woundbox.core.live import messages
from woundbox.core.live.client import Client, MissedUpdate
from woundbox.core.live.links import Link
from woundbox.core.text import tr
from woundbox.gui.live.table_socket import TableSocket, Transport

Status = Literal["connecting", "live", "reconnecting", "ended"]
Dial = Callable[[Link, QObject], Transport]
_RETRY_MS = (100, 500, 1000, 2000)


class TableConnection(QObject):
    """One link's connection, through as many sockets as it takes. It starts at `connect_now`."""

    status_changed = Signal()
    updated = Signal(object)
    """An `Update`, which is in the client's view by now."""
    heard = Signal(object)
    """Any message, once the client has dealt with it."""

    def __init__(self, link: Link, parent: QObject, dial: Dial = TableSocket) -> None:
        super().__init__(parent)
        self.link, self._dial = link, dial
        self.client = Client(link.token, "desktop", self._send)
        self.status: Status = "connecting"
        self.reason = ""
        """Why it is not live."""
        self._transport: Transport | None = None
        self._failures, self._heard_at, self.was_told_why = 0, 0.0, False
        self._retry = QTimer(self, singleShot=True)
        self._retry.timeout.connect(self.connect_now)
        self._silence = QTimer(self, singleShot=True, interval=int(messages.SILENT_SECONDS * 1000))
        self._silence.timeout.connect(self._fell_silent)
        self._heartbeat = QTimer(self, interval=int(messages.PING_SECONDS * 1000))
        self._heartbeat.timeout.connect(self._ping)

    @property
    def is_live(self) -> bool:
        return self.status == "live"

    def connect_now(self) -> None:
        """Begin again on a new socket."""
        self._hang_up()
        self._transport = transport = self._dial(self.link, self)
        transport.opened.connect(self.client.connected)
        transport.received.connect(self._received)
        transport.lost.connect(self._lost)
        self._heard_at = time.time()
        self._silence.start()
        self._heartbeat.start()
        if self.status in ("live", "ended"):
            self._set_status("reconnecting", "")

    def leave(self) -> None:
        if self.is_live:
            self.client.send(messages.Leave())
        self.end(tr("You have left the table."))

    def end(self, reason: str) -> None:
        """Stop for good."""
        self._hang_up()
        self._set_status("ended", reason)

    def _send(self, data: bytes) -> None:
        if self._transport:
            self._transport.send(data)

    def _received(self, data: bytes) -> None:
        self._heard_at = time.time()
        self._silence.start()
        try:
            message = self.client.receive(data, self._updated)
        except MissedUpdate:
            self._lost(tr("The connection was lost."))
            return
        if isinstance(message, messages.Goodbye):
            self.was_told_why = True
            (self.end if message.is_final else self._try_again)(message.reason)
        self.heard.emit(message)

    def _updated(self, update: messages.Update) -> None:
        self.updated.emit(update)
        if self.client.is_live:  # Whoever read the update may have ended it.
            self._failures, self.was_told_why = 0, False
            self._set_status("live", "")

    def _ping(self) -> None:
        # Timers stand still while a laptop sleeps, and its socket then only looks open.
        if time.time() - self._heard_at > messages.SILENT_SECONDS:
            self._fell_silent()
        else:
            self.client.ping()

    def _fell_silent(self) -> None:
        self._lost(tr("{address} does not answer.", address=self.link.authority))

    def _lost(self, reason: str) -> None:
        """What the host said on going tells more than each failure after it."""
        self._try_again(self.reason if self.was_told_why else reason)

    def _try_again(self, reason: str) -> None:
        self._hang_up()
        self._retry.start(_RETRY_MS[min(self._failures, len(_RETRY_MS) - 1)])
        self._failures += 1
        self._set_status("reconnecting", reason)

    def _hang_up(self) -> None:
        for timer in (self._retry, self._silence, self._heartbeat):
            timer.stop()
        self.client.disconnected()
        if transport := self._transport:
            self._transport = None
            transport.close()
            transport.deleteLater()

    def _set_status(self, status: Status, reason: str) -> None:
        if (status, reason) != (self.status, self.reason):
            self.status, self.reason = status, reason
            self.status_changed.emit()
