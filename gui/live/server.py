"""The page and the socket on one port, served from a thread of their own."""

import asyncio
import contextlib
import logging
import socket
import threading
from collections import Counter
from http import HTTPStatus
from ipaddress import ip_address
from typing import cast
from urllib.parse import urlsplit

import msgspec
from PySide6.QtCore import QObject, Qt, Signal
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from woundbox.core.live import messages
from woundbox.core.live.links import SOCKET_PATH
from woundbox.core.text import tr
from woundbox.gui.live.page_files import page_files, page_headers

MOST_CONNECTIONS = 256
MOST_FROM_ONE_ADDRESS = 48
MESSAGES_A_SECOND, BURST = 30, 60
MOST_UNREAD_BYTES = 8_000_000
"""A device that is further behind is cut off. It gets a whole view when it comes back."""
_CLOSING_SECONDS = 0.5

# It would print a traceback for each browser that goes away in the middle of a handshake.
_QUIET = logging.Logger("woundbox.live", logging.CRITICAL)


class Peer:
    """One device's socket, for the interface's thread. No call waits for the network."""

    def __init__(self, connection: ServerConnection) -> None:
        self._connection, self._loop = connection, connection.loop
        self.is_closed = False
        self.handled = asyncio.Event()
        self._closing: asyncio.Task[None] | None = None

    def send(self, data: bytes) -> None:
        with contextlib.suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._write, data)

    def close(self) -> None:
        self.is_closed = True
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self.hang_up)

    def read_on(self) -> None:
        """The last message has been dealt with."""
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self.handled.set)

    def _write(self, data: bytes) -> None:
        transport = self._connection.transport
        if transport.get_write_buffer_size() > MOST_UNREAD_BYTES:
            transport.abort()
        else:
            broadcast([self._connection], data, text=True)

    def hang_up(self) -> None:
        """On the server's own thread."""
        if self._closing is None:
            self._closing = self._loop.create_task(self._connection.close())
            # Closing waits for all that was sent to be read, which may be never.
            self._loop.call_later(2 * _CLOSING_SECONDS, self._connection.transport.abort)


class Server(QObject):
    """Listens from its making until `stop`. Its signals come on the interface's thread."""

    received = Signal(object, object)
    """A `Peer` and its message."""
    lost = Signal(object)
    reached = Signal()
    """Another computer has asked for something, so the network lets it through."""
    _arrived = Signal(object, object)

    def __init__(self, address: str, port: int, parent: QObject) -> None:
        """Raises `OSError` if it cannot listen there."""
        self._files = page_files()
        family = socket.AF_INET6 if ip_address(address).version == 6 else socket.AF_INET
        self._socket = socket.create_server((address, port), family=family)
        super().__init__(parent)
        self.port: int = self._socket.getsockname()[1]
        self._peers: set[Peer] = set()
        self._arrived.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._loop = asyncio.SelectorEventLoop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="hosting", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """What has been sent still goes out, if the devices take it at once."""
        with contextlib.suppress(RuntimeError):  # It has stopped already.
            self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _deliver(self, peer: Peer, data: bytes | None) -> None:
        if data is None:
            self.lost.emit(peer)
        elif not peer.is_closed and self._thread.is_alive():
            self.received.emit(peer, data)
        peer.read_on()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        counted = _counted_connections()
        server = await serve(
            self._converse,
            sock=self._socket,
            process_request=self._answer_http,
            create_connection=counted,
            compression=None,
            server_header=None,
            open_timeout=messages.SILENT_SECONDS,
            ping_interval=None,
            close_timeout=_CLOSING_SECONDS,
            max_size=messages.MOST_BYTES,
            max_queue=4,
            logger=_QUIET,
        )
        await self._stopping.wait()
        for peer in self._peers:
            peer.is_closed = True
            peer.handled.set()
        server.close()
        closed = asyncio.ensure_future(server.wait_closed())
        await asyncio.wait([closed], timeout=_CLOSING_SECONDS)
        # Browsers open spare connections, on which they send nothing.
        for connection in list(counted.open):
            connection.transport.abort()
        await closed

    def _answer_http(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets the socket open."""
        hosts, origins = (request.headers.get_all(name) for name in ("Host", "Origin"))
        if len(hosts) != 1 or not _is_own(hosts[0], connection.local_address):
            return connection.respond(HTTPStatus.FORBIDDEN, tr("Use the link as the GM gave it."))
        if origins not in ([], [f"http://{hosts[0]}"]):
            return connection.respond(HTTPStatus.FORBIDDEN, tr("Use the link as the GM gave it."))
        if connection.remote_address[0] != connection.local_address[0]:
            self.reached.emit()
        path = request.path.partition("?")[0]
        if path == SOCKET_PATH:
            return None
        if path not in self._files or request.method != "GET":
            return connection.respond(HTTPStatus.NOT_FOUND, tr("There is no such page."))
        kind, body = self._files[path]
        headers = Headers({**page_headers(kind, hosts[0]), "Content-Length": str(len(body))})
        return Response(HTTPStatus.OK, HTTPStatus.OK.phrase, headers, body)

    async def _converse(self, connection: ServerConnection) -> None:
        """One message at a time goes to the interface, so no device can fill its queue."""
        peer, allowance, then = Peer(connection), float(BURST), self._loop.time()
        self._peers.add(peer)
        try:
            while not peer.is_closed:
                async with asyncio.timeout(messages.SILENT_SECONDS):
                    data = await connection.recv(decode=False)
                if self._stopping.is_set():  # The interface waits for this thread to end.
                    break
                now = self._loop.time()
                allowance, then = min(BURST, allowance + (now - then) * MESSAGES_A_SECOND), now
                if (allowance := allowance - messages.rate_cost(data)) < 0:
                    reason = tr("Too many requests at once.")
                    broadcast(
                        [connection],
                        msgspec.json.encode(messages.Goodbye(reason, False)),
                        text=True,
                    )
                    break
                peer.handled.clear()
                self._arrived.emit(peer, data)
                await peer.handled.wait()
        except (ConnectionClosed, TimeoutError):
            pass
        finally:
            peer.hang_up()
            self._peers.discard(peer)
            self._arrived.emit(peer, None)


def _is_own(host: str, local: tuple[str, int]) -> bool:
    """A name would let a page from elsewhere reach this port, by pointing that name here."""
    try:
        parts, here = urlsplit(f"//{host}"), ip_address(local[0])
        if parts.netloc != host or "@" in host or (parts.port or 80) != local[1]:
            return False
        return (
            here.is_loopback
            if parts.hostname == "localhost"
            else ip_address(parts.hostname or "") == here
        )
    except ValueError:
        return False


class _CountedConnection(ServerConnection):
    """Counts from the moment of connecting, since a device may never send a request."""

    open: dict[ServerConnection, str]
    """The address of each of one server's connections."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        address = (transport.get_extra_info("peername") or ("",))[0]
        from_there = Counter(self.open.values())[address]
        if len(self.open) >= MOST_CONNECTIONS or from_there >= MOST_FROM_ONE_ADDRESS:
            cast(asyncio.Transport, transport).abort()
        else:
            self.open[self] = address
            # asyncio leaves this off for a socket that it is given, and an answer would wait 40 ms.
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def connection_lost(self, exc: Exception | None) -> None:
        self.open.pop(self, None)
        super().connection_lost(exc)


def _counted_connections() -> type[_CountedConnection]:
    return type("Connection", (_CountedConnection,), {"open": {}})
