"""A player's own Woundbox at a hosted table: in memory, or on a real socket."""

import time
from collections import deque
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest

from support import ui
from woundbox.core.live.links import Link
from woundbox.gui.live.remote_session import RemoteSession
from woundbox.gui.live.table_socket import Transport


class _HostsEnd:
    def __init__(self, transport):
        self._transport = transport

    def send(self, data):
        self._transport.later(partial(self._transport.received.emit, data))

    def close(self):
        self._transport.later(partial(self._transport.lost.emit, "The connection was lost."))


class _MemoryTransport(Transport):
    def __init__(self, network, link, parent):
        super().__init__(parent)
        self._network, self.is_closed = network, False
        self._end = _HostsEnd(self)
        self.later(self.opened.emit)

    def later(self, signal):
        self._network.carry(lambda: self.is_closed or signal())

    def send(self, data):
        self._network.sent.append(data)
        self._network.carry(partial(self._network.table.host.receive, self._end, data))

    def close(self):
        self.is_closed = True
        self._network.carry(partial(self._network.table.host.lost, self._end))


class Network:
    """Carries messages to and from a `MemoryTable` in the next pass of the event loop."""

    def __init__(self, table):
        self.table, self.sent, self.is_slow = table, [], False
        self._under_way = deque()

    def carry(self, delivery):
        self._under_way.append(delivery)
        QTimer.singleShot(0, self._deliver_unless_slow)

    def _deliver_unless_slow(self):
        if not self.is_slow:
            self.deliver()

    def deliver(self):
        while self._under_way:
            self._under_way.popleft()()
            self.table.save()

    def session(self, seat, parent=None):
        link = Link("127.0.0.1", 47615, self.table.tokens.of([seat])[seat])
        session = RemoteSession(link, parent, partial(_MemoryTransport, self))
        self.deliver()
        return session

    def window(self, program, seat):
        window = program.manager.joining.show(self.session(seat))
        ui.settle()
        return window


def until(is_done):
    deadline = time.monotonic() + 20
    while not is_done():
        assert time.monotonic() < deadline
        QTest.qWait(1)
        time.sleep(0.002)  # The host's thread needs the interpreter too.
    ui.settle()
