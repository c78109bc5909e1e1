"""The host's own server, over real sockets on loopback."""

import asyncio
import contextlib
import http.client
import socket
import threading

import pytest
import shiboken6
from PySide6.QtCore import QCoreApplication
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from support.live import PATIENCE_SECONDS, SocketDevice, write_table
from support.lone import iapheia
from woundbox.core.actions.rolls import RollDice
from woundbox.core.files.home import Home
from woundbox.core.live import messages
from woundbox.core.live.messages import Done, Goodbye, Pong
from woundbox.gui.live import server
from woundbox.gui.live.addresses import LOOPBACK, Address, ranked
from woundbox.gui.live.hosting import Hosting
from woundbox.gui.session.local import LocalSession

PATIENCE_MS = PATIENCE_SECONDS * 1000


class Room:
    """A table that is open, and the sockets that a test has made to its host."""

    def __init__(self, folder, home):
        self.session, self.faults = LocalSession(Home.under(home)), []
        files = self.session.files
        table = files.adopt(files.loader().load(write_table(folder, [iapheia(), iapheia("bo")])))
        self.hosting = Hosting(self.session, table, self.faults.append, self.session)
        self.sockets = contextlib.ExitStack()

    def join(self, seat, app="page"):
        device = SocketDevice(self.hosting.link(seat), app, QCoreApplication.processEvents)
        self.sockets.callback(device.socket.close)
        return device.wait_for_view()

    def connect(self):
        place = (LOOPBACK, self.hosting.port)
        return self.sockets.enter_context(socket.create_connection(place, PATIENCE_SECONDS))

    def get(self, path, **headers):
        browser = http.client.HTTPConnection(LOOPBACK, self.hosting.port, timeout=PATIENCE_SECONDS)
        with contextlib.closing(browser):
            filled = {name: text.format(port=self.hosting.port) for name, text in headers.items()}
            browser.request("GET", path, headers=filled)
            response = browser.getresponse()
            return response.status, response.headers, response.read()


@pytest.fixture
def closed_room(qapp, tmp_path, home, monkeypatch):
    monkeypatch.setattr(messages, "SILENT_SECONDS", 10**6)  # These devices send no pings.
    room = Room(tmp_path / "campaign", home)
    yield room
    room.sockets.close()
    room.hosting.stop()
    room.session.files.stop()
    shiboken6.delete(room.session)  # Or a collection on a later test's thread would do it.
    assert room.faults == []


@pytest.fixture
def room(closed_room):
    closed_room.hosting.start(LOOPBACK, 0)
    return closed_room


def plays(device):
    return isinstance(device.act(RollDice(device.part("seat")["who"], "d6")), Done)


def until_closed(device):
    with pytest.raises(ConnectionClosed) as closed:
        device.wait_until(lambda: False)
    return closed.value


def is_cut_off(connection):
    with contextlib.suppress(ConnectionError):
        connection.sendall(b"GET / HTTP/1.1\r\n\r\n")
        return connection.recv(1) == b""
    return True


def test_the_page_comes_with_a_strict_policy(room):
    status, headers, body = room.get("/?from=bookmark")
    assert (status, body[:15].lower()) == (200, b"<!doctype html>")
    policy = dict(each.split(" ", 1) for each in headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert policy["script-src"] == policy["style-src"] == "'self'"
    assert policy["connect-src"] == f"ws://127.0.0.1:{room.hosting.port}"
    assert (headers["X-Content-Type-Options"], headers["Server"]) == ("nosniff", None)
    assert room.get("/woundbox.svg")[1]["Content-Type"].startswith("image/svg+xml")


def test_only_the_listed_files_are_served(room):
    paths = ["/index.html", "/../__init__.py", "/%2e%2e/icons/woundbox.svg", "/Table.wbtable", "//"]
    assert [room.get(path)[0] for path in paths] == [404] * len(paths)


def test_a_request_for_another_host_or_from_another_origin_is_refused(room):
    """Only the headers name other places. Every socket goes to this test's own server."""
    hosts = ["table.example:{port}", "127.0.0.1", "127.0.0.2:{port}", "x@127.0.0.1:{port}", "", "["]
    hosts += ["127.0.0.1:{port}/x", "127.0.0.1:{port}; script-src *"]
    assert [room.get("/", Host=each)[0] for each in hosts] == [403] * len(hosts)
    assert room.get("/", Host="localhost:{port}")[0] == 200
    own = f"127.0.0.1:{room.hosting.port}"
    for origin in ("http://table.example", "null", "http://127.0.0.1:1", f"https://{own}"):
        with (
            pytest.raises(InvalidStatus, match="403"),
            connect(f"ws://{own}/play", origin=origin, proxy=None),
        ):
            pass
    with connect(f"ws://{own}/play", origin=f"http://{own}", proxy=None) as page:
        assert page.response.status_code == 101


def test_a_revoked_link_is_told_so_and_closed(room):
    ada, bo = room.join("ada"), room.join("bo")
    room.hosting.revoke("ada")
    until_closed(ada)
    assert ada.messages[-1].is_final
    assert plays(bo)


def test_another_version_is_told_which_side_to_update(room):
    ada = room.join("ada", "desktop")
    ada.transmit(b'{"version": 99}')
    until_closed(ada)
    assert "The GM needs to update" in ada.messages[-1].reason


def test_an_oversized_message_ends_its_connection(room):
    ada, bo = room.join("ada", "desktop"), room.join("bo")
    with contextlib.suppress(ConnectionClosed):
        ada.transmit(b" " * (messages.MOST_BYTES + 1))
    until_closed(ada)
    assert not any(isinstance(each, Goodbye) for each in ada.messages)  # It was never taken in.
    assert plays(bo)


def test_too_many_messages_end_a_connection_and_it_may_come_back(room, monkeypatch):
    monkeypatch.setattr(server, "MESSAGES_A_SECOND", 0)
    ada, bo = room.join("ada"), room.join("bo")
    for _ in range(server.BURST):
        ada.client.send(messages.Ping())
    until_closed(ada)
    assert sum(isinstance(each, Pong) for each in ada.messages) == server.BURST - 1
    assert ada.messages[-1] == Goodbye("Too many requests at once.", False)
    assert plays(bo)
    assert plays(room.join("ada"))


@pytest.mark.parametrize("limit", ["MOST_CONNECTIONS", "MOST_FROM_ONE_ADDRESS"])
def test_connections_are_counted_even_if_they_say_nothing(room, monkeypatch, limit):
    monkeypatch.setattr(server, limit, 3)
    ada = room.join("ada")
    first, _, one_too_many = (room.connect() for _ in range(3))
    assert is_cut_off(one_too_many)
    assert plays(ada)
    assert not is_cut_off(first)


def test_a_silent_connection_is_closed(closed_room, monkeypatch):
    monkeypatch.setattr(messages, "SILENT_SECONDS", 0.05)
    closed_room.hosting.start(LOOPBACK, 0)
    with contextlib.suppress(ConnectionError):
        assert closed_room.connect().recv(1) == b""


def deaf_peer(room):
    """The host's end of a device that has stopped reading, with more sent than sockets hold."""
    ada = room.join("ada")
    ada.socket.recv_flow_control.acquire()
    room.sockets.callback(ada.socket.recv_flow_control.release)
    (peer,) = (each for each, guest in room.hosting._host.guests.items() if guest.seat == "ada")
    peer._connection.transport.get_extra_info("socket").setsockopt(
        socket.SOL_SOCKET, socket.SO_SNDBUF, 4096
    )
    for _ in range(4):
        peer.send(b" " * 1_000_000)
    return peer


def test_a_device_that_never_reads_delays_nobody_and_is_cut_off(room, qtbot):
    bo, peer = room.join("bo"), deaf_peer(room)
    assert plays(bo)
    assert room.hosting.presence("ada") == "online"
    for _ in range(8):
        peer.send(b" " * 1_000_000)
    assert plays(bo)
    qtbot.waitUntil(lambda: room.hosting.presence("ada") == "asleep", timeout=PATIENCE_MS)


def test_a_device_that_never_reads_cannot_keep_its_socket_once_dismissed(room, qtbot, monkeypatch):
    monkeypatch.setattr(server, "_CLOSING_SECONDS", 0.02)
    transport = deaf_peer(room)._connection.transport
    room.hosting.revoke("ada")
    qtbot.waitUntil(transport.is_closing, timeout=PATIENCE_MS)


def test_nothing_listens_before_the_start_or_after_the_stop(closed_room, monkeypatch):
    def threads():
        return [each for each in threading.enumerate() if each.name == "hosting"]

    room = closed_room
    assert not threads()
    room.hosting.start(LOOPBACK, 0)
    bo = room.join("bo")
    bo.act(RollDice("bo", "d6"))
    room.hosting.stop()
    assert not threads()
    until_closed(bo)
    assert not bo.client.unsettled
    assert bo.messages[-1] == Goodbye("The GM has stopped hosting.", False)
    with pytest.raises(ConnectionRefusedError):
        room.connect()
    room.hosting.start(LOOPBACK, room.hosting.port)
    assert plays(room.join("bo"))


def test_stopping_waits_for_no_device(closed_room, monkeypatch):
    """Nothing else times these out here, so a stop that waited for them would never end."""
    monkeypatch.setattr(server, "_CLOSING_SECONDS", 0.02)
    room = closed_room
    room.hosting.start(LOOPBACK, 0)
    spare = room.connect()
    deaf_peer(room)
    stopping = threading.Thread(target=room.hosting._server.stop, daemon=True)
    stopping.start()
    stopping.join(PATIENCE_SECONDS)
    assert not stopping.is_alive()
    assert is_cut_off(spare)


def test_a_message_that_arrives_during_the_stop_does_not_hold_it_up(room, monkeypatch):
    bo, hosts_server = room.join("bo"), room.hosting._server
    close = ServerConnection.close

    async def close_after_a_tap(connection, *reasons):
        if not tapped:
            tapped.append(bo.socket.send("{}"))
            await asyncio.sleep(0.05)
        await close(connection, *reasons)

    tapped = []
    monkeypatch.setattr(ServerConnection, "close", close_after_a_tap)
    stopping = threading.Thread(target=hosts_server.stop, daemon=True)
    stopping.start()
    stopping.join(PATIENCE_SECONDS)
    is_held_up = stopping.is_alive()
    QCoreApplication.processEvents()
    assert tapped
    assert not is_held_up


def test_the_rooms_network_is_ranked_above_tunnels_and_virtual_ones():
    best_first = [
        Address("192.168.1.20", "wlan0", is_wireless=True),
        Address("192.168.1.21", "eth0"),
        Address("10.0.0.5", "eth1"),
        Address("172.20.1.5", "eth2"),
        Address("100.64.0.9", "eth3"),
        Address("192.168.56.1", "VirtualBox Host-Only Network"),
        Address("10.8.0.2", "Work", is_tunnel=True),
        Address("169.254.3.4", "eth4"),
        Address("127.0.1.1", "lo"),
    ]
    assert ranked(reversed(best_first)) == best_first
