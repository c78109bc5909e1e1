"""Hosting one open table: its server, its seats' links, and its place in the program."""

import errno
from collections.abc import Callable
from ipaddress import ip_address

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from woundbox.core.errors import Refusal
from woundbox.core.gateway.requests import Redo, Request, Response, StepSummary, Undo
from woundbox.core.live.host import Guest, Presence, TableHost
from woundbox.core.live.links import Link
from woundbox.core.live.tokens import WATCHER, Tokens
from woundbox.core.sight import is_players
from woundbox.core.state import State
from woundbox.core.table import Receipt, Table
from woundbox.core.text import tr
from woundbox.gui.live import addresses
from woundbox.gui.live.collector import Collector
from woundbox.gui.live.server import Peer, Server
from woundbox.gui.session.local import LocalSession


class PortTaken(Refusal):
    """Another program, or another table, listens on that port."""


class Hosting(QObject):
    """Nothing listens until `start`."""

    changed = Signal()
    """Hosting has begun or ended, or someone has come, gone or offered a sheet."""

    def __init__(
        self,
        session: LocalSession,
        table_id: str,
        report: Callable[[Exception], object],
        parent: QObject,
    ) -> None:
        """Raises `Refusal` if the table's tokens cannot be read."""
        files = session.files
        self._tokens = Tokens(files.home, files.files[table_id].stored_id)
        super().__init__(parent)
        self._session, self._table_id, self._report = session, table_id, report
        self._server: Server | None = None
        self._host: TableHost | None = None
        self._remote: frozenset[str] = frozenset()
        self.address, self.port = self.usual_place()
        self.has_been_reached = False
        self._collector = Collector(self)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._publish)
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.stop)

    @property
    def is_on(self) -> bool:
        return self._server is not None

    def usual_place(self) -> tuple[str, int]:
        """As last time, so that bookmarks work, if this computer still has that address."""
        (address, port), own = self._tokens.last_place, addresses.own_addresses()
        return (address if any(each.ip == address for each in own) else own[0].ip), port

    def start(self, address: str, port: int) -> None:
        """Port 0 is any free one. Raises `Refusal`, and is then not hosting."""
        self.stop()
        self.address, self.port = address, port
        self._tokens.of(self.seats())
        self._collector.begin()
        try:
            server = Server(address, port, self)
        except OSError as error:
            self._collector.end()
            raise _cannot_listen(error, address, port) from None
        table = self._session.files.held_in(self._table_id)[self._table_id]
        assert isinstance(table, Table)
        self._server, self.port, self.has_been_reached = server, server.port, False
        self._host = TableHost(self, self._table_id, self._tokens, table.receipts)
        if ip_address(address).is_unspecified:
            self.address = addresses.own_addresses()[0].ip
        server.received.connect(self._received)
        server.lost.connect(self._lost)
        server.reached.connect(self._reached)
        self._session.changed.connect(self._game_changed)
        self.changed.emit()

    def remember_place(self, address_was_chosen: bool) -> None:
        address = self.address if address_was_chosen else self._tokens.last_place[0]
        self._tokens.note_place(address, self.port)

    def stop(self) -> None:
        if not (self._server and self._host):
            return
        self._session.changed.disconnect(self._game_changed)
        self._session.files.saver.flush()  # So that every device hears that it was saved.
        self._host.stop()
        self._server.stop()
        self._collector.end()
        self._server.deleteLater()
        self._server = self._host = None
        self.changed.emit()

    def seats(self) -> list[str]:
        """The party, any player whose character has changed sides, and the watching screen."""
        state = self.state
        members = (m for m in state.tables[self._table_id].members if m.id in state.sheets)
        players = (m for m in members if m.side == "party" or self._tokens.has(m.id))
        return [*(member.id for member in players if is_players(member)), WATCHER]

    def link(self, seat: str) -> str:
        """Raises `Refusal` if a new token cannot be saved."""
        return Link(self.address, self.port, self._tokens.of([seat])[seat]).url

    def presence(self, seat: str) -> Presence:
        return self._host.presence(seat) if self._host else ""

    def devices_at(self, seat: str) -> int:
        return sum(each.seat == seat for each in self._host.guests.values()) if self._host else 0

    def revoke(self, seat: str) -> None:
        if self._host:
            self._host.revoke(seat)
        else:
            self._tokens.revoke(seat)

    def offers(self) -> list[Guest]:
        return [each for each in self._host.guests.values() if each.offer] if self._host else []

    def answer_offer(self, guest: Guest, seat: str | None) -> None:
        if self._host:
            self._host.answer_offer(guest, seat)

    # What `TableHost` asks of the program.

    @property
    def state(self) -> State:
        return self._session.state

    def answer(self, request: Request) -> Response:
        responses: list[Response] = []
        self._session.submit(request, responses.append)
        return responses[0]

    def players_step_for(self, who: str, direction: Undo | Redo) -> StepSummary | None:
        return self._session.players_step_for(who, direction)

    def save_receipts(self, receipts: tuple[Receipt, ...], then: Callable[[], None]) -> None:
        files = self._session.files
        files.receipts[self._table_id] = receipts
        files.saver.touch([self._table_id])
        files.saver.when_safe(then)

    def guests_changed(self) -> None:
        old, self._remote = self._remote, frozenset(self._host.joined if self._host else ())
        self._session.set_remote((self.state.remote - old | self._remote) - {WATCHER})
        self.changed.emit()

    def report(self, error: Exception) -> None:
        self._report(error)

    def _received(self, peer: Peer, data: bytes) -> None:
        if self._host:
            self._host.receive(peer, data)

    def _lost(self, peer: Peer) -> None:
        if self._host:
            self._host.lost(peer)

    def _reached(self) -> None:
        if not self.has_been_reached:
            self.has_been_reached = True
            self.changed.emit()

    def _game_changed(self) -> None:
        if self._table_id in self.state.tables:
            self._soon.start()
        else:
            self.stop()

    def _publish(self) -> None:
        if self._host:
            self._host.publish()


def _cannot_listen(error: OSError, address: str, port: int) -> Refusal:
    if error.errno in (errno.EADDRINUSE, errno.EACCES):  # Windows reserves ranges of ports.
        return PortTaken(
            tr(
                "Port {port} is taken or reserved. Stop the program or the table that uses it,"
                " or choose another port.",
                port=port,
            )
        )
    if error.errno == errno.EADDRNOTAVAIL:
        return Refusal(tr("This computer does not have the address {address}.", address=address))
    cause = error.strerror or error
    return Refusal(tr("Hosting at {address} failed: {cause}.", address=address, cause=cause))
