"""The host's side of the protocol. It has no socket and no clock: it is told what arrives."""

import contextlib
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from typing import Literal, Protocol

import msgspec

from woundbox.core.actions.creation import follows
from woundbox.core.errors import Refusal
from woundbox.core.gateway.requests import Redo, Refused, Request, Response, StepSummary, Undo
from woundbox.core.live import messages
from woundbox.core.live.acting import answer_act, answer_look
from woundbox.core.live.aliases import Aliases
from woundbox.core.live.messages import Act, Answer, Goodbye, Hello, Look, Message, OfferSheet
from woundbox.core.live.receipts import Receipts
from woundbox.core.live.tokens import WATCHER, Tokens
from woundbox.core.live.views import Sent, Views
from woundbox.core.registry import SYSTEMS
from woundbox.core.sheet import Sheet
from woundbox.core.sight import is_players
from woundbox.core.state import State
from woundbox.core.system import sheet_from
from woundbox.core.table import Receipt, present_at
from woundbox.core.text import tr

MOST_DEVICES = 8
"""At one seat. A further one takes the place of the oldest."""
Presence = Literal["online", "asleep", ""]

_DECODER = msgspec.json.Decoder(messages.FromDevice)
_UNKNOWN_LINK = tr("This link is mistyped, or no longer works. Ask the GM for a new one.")
_ONLY_WATCHING = tr("This link is for watching. Ask the GM for the link of your own seat.")


class Connection(Protocol):
    """One device's socket. Neither call may block."""

    def send(self, data: bytes) -> None: ...

    def close(self) -> None: ...


class HostedGame(Protocol):
    """What a host needs of the program around it."""

    @property
    def state(self) -> State: ...

    def answer(self, request: Request) -> Response: ...

    def players_step_for(self, who: str, direction: Undo | Redo) -> StepSummary | None: ...

    def save_receipts(self, receipts: tuple[Receipt, ...], then: Callable[[], None]) -> None:
        """Save them in one batch with all that has changed, and call `then` once that is safe."""

    def guests_changed(self) -> None:
        """Someone has come or gone, or has offered a sheet."""

    def report(self, error: Exception) -> None:
        """A message has met a fault of the program's."""


class Guest:
    """A connection that has shown a good token."""

    def __init__(self, connection: Connection, seat: str, hello: Hello) -> None:
        self.connection, self.seat, self.app = connection, seat, hello.app
        self.device = f"{seat[:200]}:{hello.device}"  # It must fit the id of a receipt.
        self.sent = Sent()
        self.offer: Sheet | None = None
        self.seated_when_offered: Sheet | None = None
        """The table's sheet with that id. What happens to it meanwhile must not be lost."""


class TableHost:
    """Admits devices to their seats, answers them, and keeps their views up to date."""

    def __init__(
        self, game: HostedGame, table_id: str, tokens: Tokens, receipts: tuple[Receipt, ...]
    ) -> None:
        self._game, self._table_id, self._tokens = game, table_id, tokens
        self._aliases = Aliases(tokens.secret)
        self._views = Views(table_id, self._aliases, game.players_step_for)
        self._receipts = Receipts(receipts)
        self.guests: dict[Connection, Guest] = {}
        self.joined: set[str] = set()
        """The seats that have been taken and not left. A phone that sleeps keeps its seat."""

    def presence(self, seat: str) -> Presence:
        if any(guest.seat == seat for guest in self.guests.values()):
            return "online"
        return "asleep" if seat in self.joined else ""

    def receive(self, connection: Connection, data: bytes) -> None:
        guest = self.guests.get(connection)
        try:
            message = self._read(data, guest)
            if guest and not self._is_seat(guest.seat):
                self.publish()
            elif guest:
                self._handle(guest, message)
            elif isinstance(message, Hello):
                self._admit(connection, message)
            else:
                raise Refusal(_UNKNOWN_LINK)
        except Refusal as refusal:
            self._dismiss(connection, str(refusal))
        except Exception as error:  # No message may stop the game for the others.
            self._fail(connection, error)

    def lost(self, connection: Connection) -> None:
        if self.guests.pop(connection, None):
            self._game.guests_changed()

    def publish(self) -> None:
        """Send each device what has changed in its view."""
        for seat in [each for each in self.joined if not self._is_seat(each)]:
            self._empty(seat, self._hand_on(seat), is_final=False)
        for guest in list(self.guests.values()):
            try:
                update = self._views.update(guest.sent, guest.seat, guest.app, self._game.state)
            except Exception as error:  # Nor may one view that cannot be made.
                self._fail(guest.connection, error)
            else:
                if update:
                    guest.connection.send(msgspec.json.encode(update))

    def revoke(self, seat: str) -> None:
        self._tokens.revoke(seat)
        self._empty(seat, _UNKNOWN_LINK, is_final=True)

    def stop(self) -> None:
        for seat in list(self.joined):
            self._empty(seat, tr("The GM has stopped hosting."), is_final=False)

    def answer_offer(self, guest: Guest, seat: str | None) -> None:
        """Tell a device where its sheet now sits or, with no seat, that it was declined."""
        self.publish()  # So that it has what was accepted before it hears so.
        if seat:
            self._send(guest, messages.Verdict(token=self._tokens.of([seat])[seat]))
        else:
            self._send(guest, messages.Verdict(reason=tr("The GM has declined that sheet.")))
        guest.offer = None
        self._game.guests_changed()

    def _read(self, data: bytes, guest: Guest | None) -> Message:
        most = messages.MOST_BYTES if guest and guest.app == "desktop" else messages.MOST_PAGE_BYTES
        if len(data) > most:
            raise Refusal(tr("A message is longer than the {n:,} bytes allowed.", n=most))
        try:
            version = msgspec.json.decode(data, type=messages.Versioned).version
            if version != messages.VERSION:
                raise Refusal(messages.mismatch(host=messages.VERSION, device=version))
            message: Message = _DECODER.decode(self._aliases.restore(data))
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise Refusal(tr("A message cannot be read ({cause}).", cause=error)) from None
        if _is_too_deep(msgspec.structs.astuple(message)):
            raise Refusal(tr("A message cannot be read ({cause}).", cause=tr("nested too deeply")))
        return message

    def _hand_on(self, seat: str) -> str:
        """Give a link to the character who has taken its seat, or back after an Undo of that.

        Returns what to tell its devices, which then connect again.
        """
        state = self._game.state
        table, gone = state.tables.get(self._table_id), state.sheets.get(seat)
        for sheet in present_at(table, state.sheets) if table and gone else ():
            if gone and (follows(sheet, gone) or follows(gone, sheet)) and self._is_seat(sheet.id):
                with contextlib.suppress(Refusal):
                    self._tokens.swap(seat, sheet.id)
                    return tr("Another character has taken this seat.")
        return tr("That character is no longer at the table.")

    def _is_seat(self, seat: str) -> bool:
        state = self._game.state
        table, member = state.table_of(seat), state.seat_of(seat)
        is_here = table is not None and table.id == self._table_id and seat in state.sheets
        return seat == WATCHER or bool(is_here and member and is_players(member))

    def _admit(self, connection: Connection, hello: Hello) -> None:
        seat = self._tokens.seat_with(hello.token)
        if seat is None:
            raise Refusal(_UNKNOWN_LINK)
        if not self._is_seat(seat):
            self._dismiss(connection, tr("That character is no longer at the table."), False)
            return
        guest = Guest(connection, seat, hello)
        others = [each for each in self.guests.values() if each.seat == seat]
        for old in [each for each in others if each.device == guest.device]:
            others.remove(old)  # It is the socket from before the device slept.
            self._close(old.connection)
        for old in others[: 1 - MOST_DEVICES]:
            reason = tr("A seat has room for {n} devices. Another has come.", n=MOST_DEVICES)
            self._dismiss(old.connection, reason)
        self.guests[connection] = guest
        self.joined.add(seat)
        self._game.guests_changed()
        self.publish()

    def _handle(self, guest: Guest, message: Message) -> None:
        if isinstance(message, Act):
            self._act(guest, message)
        elif isinstance(message, Look):
            if guest.seat == WATCHER:
                raise Refusal(_ONLY_WATCHING)
            self._send(guest, answer_look(message, guest.seat, self._game.state))
        elif isinstance(message, OfferSheet):
            self._take_offer(guest, message)
        elif isinstance(message, messages.Leave):
            if all(each is guest or each.seat != guest.seat for each in self.guests.values()):
                self.joined.discard(guest.seat)
            self._close(guest.connection)
        else:  # A Ping, or a Hello that has come twice.
            self._send(guest, messages.Pong(guest.sent.serial))

    def _act(self, guest: Guest, act: Act) -> None:
        if guest.seat == WATCHER:
            self._send(guest, Answer(act.n, Refused(_ONLY_WATCHING)))
            return
        receipts, device = self._receipts, guest.device
        receipts.forget_before(device, min(act.oldest, act.n))
        if (answer := receipts.earlier_answer(device, act.n)) is None:
            if receipts.unsettled(device) >= messages.MOST_UNSETTLED:
                reason = tr("Too many of this device’s requests are still unsaved.")
                self._dismiss(guest.connection, reason, is_final=False)
                return
            answer = answer_act(act, guest.seat, device, self._game.state, self._game.answer)
            receipts.note(device, answer)
            if not answer.settled:
                self._game.save_receipts(receipts.to_save(), partial(self._settle, device, act.n))
                self.publish()
        self._send(guest, answer)

    def _settle(self, device: str, n: int) -> None:
        self._receipts.settle(device, n)
        for guest in self.guests.values():
            if guest.device == device:
                self._send(guest, messages.Settled(n))

    def _take_offer(self, guest: Guest, offer: OfferSheet) -> None:
        try:
            guest.offer = sheet_from(offer.sheet, SYSTEMS)
            guest.seated_when_offered = self._game.state.sheets.get(guest.offer.id)
        except Refusal as refusal:
            reason = tr("The GM’s Woundbox cannot read that sheet: {cause}.", cause=refusal)
            self._send(guest, messages.Verdict(reason=reason))
        else:
            self._game.guests_changed()

    def _send(self, guest: Guest, message: Message) -> None:
        guest.connection.send(self._aliases.encode(message, guest.seat))

    def _empty(self, seat: str, reason: str, is_final: bool) -> None:
        self.joined.discard(seat)
        for guest in [each for each in self.guests.values() if each.seat == seat]:
            self._dismiss(guest.connection, reason, is_final)
        self._game.guests_changed()

    def _fail(self, connection: Connection, error: Exception) -> None:
        self._game.report(error)
        self._dismiss(connection, tr("The GM’s Woundbox could not handle a message."))

    def _dismiss(self, connection: Connection, reason: str, is_final: bool = True) -> None:
        connection.send(msgspec.json.encode(Goodbye(reason, is_final)))
        self._close(connection)

    def _close(self, connection: Connection) -> None:
        connection.close()
        self.lost(connection)


def _is_too_deep(values: Iterable[object]) -> bool:
    """JSON that can only just be read may be too deep to be written again."""
    for _ in range(messages.MOST_DEPTH):
        nested = [each for each in values if isinstance(each, dict | list)]
        if not nested:
            return False
        values = chain.from_iterable(e.values() if isinstance(e, dict) else e for e in nested)
    return True
