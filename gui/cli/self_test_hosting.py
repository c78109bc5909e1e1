"""The self-test's live table: host it on loopback, load its page, join it and mark a wound."""

import json
import re
from collections.abc import Callable, Iterator
from http import HTTPStatus
from typing import Any
from urllib.parse import urljoin

import segno
from PySide6.QtCore import QDeadlineTimer, QEventLoop, QObject, QTimer
from PySide6.QtNetwork import QNetworkProxy, QTcpSocket
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Response
from websockets.uri import parse_uri

from woundbox.core.errors import Refusal
from woundbox.core.files import contents, presets
from woundbox.core.live import messages
from woundbox.core.live.client import Client
from woundbox.core.live.links import Link, read_link
from woundbox.core.text import tr
from woundbox.gui.app.window_manager import WindowManager
from woundbox.gui.live.addresses import LOOPBACK
from woundbox.gui.live.hosting import Hosting
from woundbox.gui.live.page_files import page_files

MOST_WAIT_MS = 20_000
_LOOK_EVERY_MS = 5
_NAMED_FILE = re.compile(
    r"""(?:\b(?:src|href)=|\b(?:from|import)\s*\(?)["']([-\w./]+\.(?:js|css|svg))["']"""
)
_QR_EDGE = (1, 1, 1, 1, 1, 1, 1, 0)
"""Every QR code starts with the top of a square, and the gap beside it."""


def host_a_table(manager: WindowManager, report: Callable[[Exception], object]) -> None:
    """Raises `Refusal` at the first step that does not work."""
    files = manager.files
    path = presets.copy_example_table(files.home.sheets / "table")
    table = files.adopt(files.loader().load(path))
    hosting = Hosting(manager.session, table, report, manager)
    hosting.start(LOOPBACK, 0)
    try:
        seat = hosting.seats()[0]
        link = read_link(hosting.link(seat))
        _load_page(link, manager)
        if tuple(segno.make(link.url).matrix[0][: len(_QR_EDGE)]) != _QR_EDGE:
            raise Refusal(tr("the link did not become a QR code"))
        device = _Device(link, manager)
        device.wait_until(lambda: device.client.is_live, tr("a device could not join"))
        before = contents.read(files.files[seat].path).main
        _mark_a_wound(device)
        if contents.read(files.files[seat].path).main == before:
            raise Refusal(tr("the wound is not in the sheet’s file"))
    finally:
        hosting.stop()
    _wait_until(device.socket.is_closed, tr("hosting did not stop"))


def _load_page(link: Link, owner: QObject) -> None:
    """Also asks for what each file names, since a build that lacks a file does not list it."""
    served = {path: body for path, (_, body) in page_files().items()}
    named = {
        urljoin(path, name)
        for path, body in served.items()
        for name in _NAMED_FILE.findall(body.decode())
    }
    for path in sorted({*served, *named}):
        problem = tr("the page’s file {path} was not served", path=path)
        socket = _Socket(link, owner)
        socket.write(f"GET {path} HTTP/1.1\r\nHost: {link.authority}\r\n\r\n".encode())
        _wait_until(socket.is_closed, problem)
        head, _, body = socket.take().partition(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 %d " % HTTPStatus.OK) or body != served.get(path):
            raise Refusal(problem)


def _mark_a_wound(device: "_Device") -> None:
    """As a tap does: it sends back the action that the host gave with the first empty box."""
    track = device.first_track()
    replies: list[messages.Reply] = []
    device.client.request(
        messages.Act(0, 0, track["boxes"][track["marked"]]["run"]), replies.append
    )
    device.wait_until(lambda: replies, tr("the wound got no answer"))
    if not isinstance(replies[0], messages.Done):
        raise Refusal(tr("the wound was not applied: {reply}", reply=replies[0]))
    device.wait_until(
        lambda: device.first_track()["marked"] == track["marked"] + 1,
        tr("the device was not shown the wound"),
    )
    device.wait_until(lambda: not device.client.unsettled, tr("the wound was not saved"))


def _wait_until(is_done: Callable[[], object], problem: str) -> None:
    deadline, pause = QDeadlineTimer(MOST_WAIT_MS), QEventLoop()
    while not is_done():
        if deadline.hasExpired():
            raise Refusal(problem)
        QTimer.singleShot(_LOOK_EVERY_MS, pause, pause.quit)
        pause.exec()


class _Socket(QTcpSocket):
    """A connection to the host, which no proxy may take elsewhere."""

    def __init__(self, link: Link, owner: QObject) -> None:
        super().__init__(owner)
        self._received = b""
        self.setProxy(QNetworkProxy.ProxyType.NoProxy)
        self.readyRead.connect(self._keep)
        self.connectToHost(link.address, link.port)

    def is_closed(self) -> bool:
        return self.state() == QTcpSocket.SocketState.UnconnectedState

    def take(self) -> bytes:
        data, self._received = self._received, b""
        return data

    def _keep(self) -> None:
        self._received += bytes(self.readAll().data())


class _Device:
    """A seat's device. It reads only while it waits, so that a fault reaches its caller."""

    def __init__(self, link: Link, owner: QObject) -> None:
        self.socket = _Socket(link, owner)
        self.client = Client(link.token, "page", self._send)
        self._protocol = ClientProtocol(parse_uri(link.socket_url), max_size=None)
        self._protocol.send_request(self._protocol.connect())
        self._next_ping = QDeadlineTimer(0)

    def first_track(self) -> dict[str, Any]:
        tabs = json.loads(self.client.parts["sheet"])["tabs"]
        track: dict[str, Any] = tabs[0]["cards"][0]["tracks"][0]
        return track

    def wait_until(self, is_done: Callable[[], object], problem: str) -> None:
        def look() -> object:
            for message in self._arrived():
                if isinstance(message, messages.Goodbye):
                    raise Refusal(f"{problem}: {message.reason}")
            if self.socket.is_closed():
                cause = self._protocol.handshake_exc or self.socket.errorString()
                raise Refusal(f"{problem}: {cause}")
            # The host drops a silent device, and a disk may be slow.
            if self._next_ping.hasExpired():
                self._next_ping.setRemainingTime(int(messages.PING_SECONDS * 1000))
                self.client.ping()
            self.socket.write(b"".join(self._protocol.data_to_send()))
            return is_done()

        _wait_until(look, problem)

    def _arrived(self) -> Iterator[messages.Message]:
        if data := self.socket.take():
            self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Response) and not self._protocol.handshake_exc:
                self.client.connected()
            elif isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                yield self.client.receive(bytes(event.data))

    def _send(self, data: bytes) -> None:
        self._protocol.send_text(data)
