"""Live tables for tests: one in memory, the real `woundbox host`, and devices for both."""

import json
import os
import random
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import msgspec
from websockets.sync.client import connect

from woundbox.core.files import contents
from woundbox.core.files.contents import Contents
from woundbox.core.files.home import Home
from woundbox.core.game import Game
from woundbox.core.gateway.referee import Referee
from woundbox.core.gateway.requests import Applied, Request
from woundbox.core.live.client import Client
from woundbox.core.live.host import TableHost
from woundbox.core.live.links import read_link
from woundbox.core.live.messages import Act, Look, Shown
from woundbox.core.live.tokens import WATCHER, Tokens
from woundbox.core.records import plain
from woundbox.core.table import Member, Table

PATIENCE_SECONDS = 20


def table_of(party, foes=(), hidden=(), **fields):
    """The party has sheets of their own. The others are extras."""
    members = (
        *(Member(id=each.id, path=f"{each.id}.wbsheet") for each in party),
        *(Member(id=each.id, side="foes", hidden=each in hidden) for each in (*foes, *hidden)),
    )
    return Table(id="the-table", name="The Customs House", members=members, **fields)


def write_table(folder, party, foes=(), hidden=(), **fields):
    """Returns the path of the table's file."""
    folder.mkdir(parents=True, exist_ok=True)
    table = table_of(party, foes, hidden, **fields)
    for sheet in party:
        path = folder / f"{sheet.id}.wbsheet"
        path.write_bytes(contents.encode(Contents({sheet.id: sheet}), path))
    members = tuple(
        msgspec.structs.replace(each, path=each.path and str(folder / each.path))
        for each in table.members
    )
    table, path = msgspec.structs.replace(table, members=members), folder / "Table.wbtable"
    documents = {each.id: each for each in (table, *foes, *hidden)}
    path.write_bytes(contents.encode(Contents(documents), path))
    return path


class Device:
    """A seat's device. A subclass carries its messages."""

    def __init__(self, token, app):
        self.client = Client(token, app, self.transmit)
        self.bytes_received = []
        self.messages = []
        self.lists = {}

    def transmit(self, data):
        raise NotImplementedError

    def wait_until(self, is_done):
        assert is_done()

    def take(self, data):
        self.bytes_received.append(data)
        self.messages.append(self.client.receive(data, self._splice))

    def _splice(self, update):
        if update.serial == 1:
            self.lists = {}
        for name, splice in update.lists.items():
            kept = self.lists.get(name, [])[splice.drop : splice.drop + splice.keep]
            self.lists[name] = kept + msgspec.json.decode(splice.add)

    def part(self, name):
        return json.loads(self.client.parts[name])

    def act(self, action=None, **more):
        """Send an action, or its JSON, and return the reply."""
        replies = []
        self.client.request(Act(0, 0, plain(action), **more), replies.append)
        self.wait_until(lambda: replies)
        return replies[0]

    def submit(self, form, **values):
        return self.act(form=plain(form), values=values)

    def look(self, form, **values):
        n = len(self.messages)
        self.client.send(Look(n, plain(form), values))

        def shown():
            return next((each for each in self.messages[n:] if isinstance(each, Shown)), None)

        self.wait_until(shown)
        return shown()


class MemoryDevice(Device):
    """It is its own connection to a `MemoryTable`, which answers at once."""

    def __init__(self, table, token, app):
        super().__init__(token, app)
        self._table, self.is_closed = table, False
        self.client.connected()

    def transmit(self, data):
        if not self.is_closed:
            self._table.host.receive(self, data)

    def send(self, data):
        self.take(data)

    def close(self):
        self.is_closed = True


class MemoryTable:
    """A `TableHost` on a real game, with no Qt and no socket. Nothing settles until `save`."""

    def __init__(self, folder, party, foes=(), hidden=(), seed=1, **fields):
        self.game = Game()
        table = table_of(party, foes, hidden, **fields)
        self.id = table.id
        self.game.add([*party, *foes, *hidden, table])
        self.referee = Referee(self.game, random.Random(seed))
        self.tokens = Tokens(Home.under(folder), table.id)
        self.host = TableHost(self, table.id, self.tokens, ())
        self._unsaved, self.receipts = [], ()

    @property
    def state(self):
        return self.game.snapshot()

    @property
    def table(self):
        return self.game.tables[self.id]

    def join(self, seat, app="page"):
        return MemoryDevice(self, self.tokens.of([seat])[seat], app)

    def gm(self, action, *dice, choices=("pass anyway",)):
        """The GM acts at the table, and the devices follow."""
        response = self.referee.answer(Request(self.id, action, dice, choices))
        assert isinstance(response, Applied), response
        self.host.publish()
        return response.outcome

    def save(self):
        while self._unsaved:
            self._unsaved.pop(0)()

    def reopened(self):
        """The documents, as they come back from their files."""
        linked = {each.id for each in self.table.members if each.path}
        extras = {m.id: self.game.sheets[m.id] for m in self.table.members if not m.path}
        table = msgspec.structs.replace(self.table, receipts=self.receipts)
        files = {Path("table.wbtable"): {self.id: table, **extras}}
        files |= {Path(f"{who}.wbsheet"): {who: self.game.sheets[who]} for who in linked}
        found = {}
        for path, documents in files.items():
            found |= contents.decode(contents.encode(Contents(documents), path), path).documents
        return found

    def restart(self, documents):
        """A new host on these documents, as after a crash."""
        for connection in list(self.host.guests):
            connection.close()
        self.game = Game()
        self.game.add(documents.values())
        self.referee = Referee(self.game, random.Random(len(self.table.log)))
        self._unsaved, self.receipts = [], self.table.receipts
        self.host = TableHost(self, self.id, self.tokens, self.receipts)

    def answer(self, request):
        return self.referee.answer(request)

    def players_step_for(self, who, direction):
        return self.referee.step_for(who, direction, by_player=True)

    def save_receipts(self, receipts, then):
        self.receipts = receipts
        self._unsaved.append(then)

    def guests_changed(self):
        self.game.set_remote(frozenset(self.host.joined - {WATCHER}))

    def report(self, error):
        raise error


class SocketDevice(Device):
    """A device on a real socket. `idle` runs while it waits, as for Qt's events."""

    def __init__(self, link, app="page", idle=None):
        self.link, self._idle = read_link(link), idle
        super().__init__(self.link.token, app)
        self.socket = connect(
            self.link.socket_url, legacy=True, proxy=None, max_size=None, close_timeout=0
        )
        self.client.connected()

    def transmit(self, data):
        self.socket.send(data, text=True)

    def wait_until(self, is_done):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_done():
            assert time.monotonic() < deadline, self.messages[-3:]
            if self._idle:
                self._idle()
            try:
                self.take(self.socket.recv(timeout=0.002, decode=False))
            except TimeoutError:
                continue

    def wait_for_view(self):
        self.wait_until(lambda: self.client.is_live)
        return self


@contextmanager
def host_process(table, home, port=0):
    """Runs `woundbox host` on loopback. Gives the process, and the JSON that it printed."""
    program = "import sys; from woundbox.gui.launch import main; sys.exit(main())"
    arguments = ["host", str(table), "--bind", "127.0.0.1", "--port", str(port), "--json"]
    with subprocess.Popen(
        [sys.executable, "-c", program, *arguments],
        env=os.environ | {"WOUNDBOX_HOME": str(home)},
        stdout=subprocess.PIPE,
    ) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.terminate()
