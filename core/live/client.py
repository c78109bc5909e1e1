"""A device's side of the protocol. It has no socket and no clock: it is told what arrives."""

import os
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from woundbox.core.live import messages
from woundbox.core.live.messages import Act, Answer, App, Goodbye, Message, Reply, Update
from woundbox.core.text import tr

_DECODER = msgspec.json.Decoder(messages.FromHost)


class MissedUpdate(Exception):
    """The view is out of date. Connecting again brings a whole one."""


class _Unsettled:
    """A request that must be sent again after a break, until the host says that it is saved."""

    def __init__(self, act: Act, respond: Callable[[Reply], object] | None) -> None:
        self.act, self.respond = act, respond
        self.pings = 0


class Client:
    """Keeps the parts of one seat's view, and its requests until they are settled."""

    def __init__(self, token: str, app: App, send: Callable[[bytes], object]) -> None:
        self.token, self._app, self._send = token, app, send
        self._device = os.urandom(8).hex()
        self.parts: dict[str, bytes] = {}
        self._serial = self._last_number = 0
        self.unsettled: dict[int, _Unsettled] = {}

    @property
    def is_live(self) -> bool:
        """Whether a whole view has come on this connection."""
        return self._serial > 0

    def connected(self) -> None:
        self.disconnected()
        self.send(messages.Hello(self.token, self._device, self._app))

    def disconnected(self) -> None:
        self._serial = 0

    def send(self, message: Message) -> None:
        self._send(msgspec.json.encode(message))

    def request(self, act: Act, respond: Callable[[Reply], object] | None = None) -> int:
        """Send a request now, or after the next connection. `respond` is called once."""
        self._last_number = n = self._last_number + 1
        self.unsettled[n] = _Unsettled(replace(act, n=n), respond)
        if self.is_live:
            self._send_request(n)
        return n

    def ping(self) -> None:
        """Call it every `PING_SECONDS`. A request that has waited that long is sent again."""
        if not self.is_live:
            return
        self.send(messages.Ping())
        for n, waiting in list(self.unsettled.items()):
            waiting.pings += 1
            if waiting.pings > 1:
                self._send_request(n)

    def receive(self, data: bytes, updated: Callable[[Update], object] = id) -> Message:
        """Take in a message, and return it. `updated` is called once an update is in the view."""
        message = _read(data)
        if isinstance(message, Update):
            self._update(message, updated)
        elif isinstance(message, messages.Pong) and message.serial > self._serial:
            raise MissedUpdate
        elif isinstance(message, Answer) and (waiting := self.unsettled.get(message.n)):
            respond, waiting.respond = waiting.respond, None
            if message.settled:
                del self.unsettled[message.n]
            if respond:
                respond(message.reply)
        elif isinstance(message, messages.Settled):
            waiting = self.unsettled.get(message.n)
            if waiting and not waiting.respond:  # Otherwise its answer is still to be fetched.
                del self.unsettled[message.n]
        return message

    def _update(self, update: Update, updated: Callable[[Update], object]) -> None:
        if update.serial <= self._serial:
            return
        if update.serial > self._serial + 1:
            raise MissedUpdate
        if is_whole := update.serial == 1:
            self.parts = {}
        self._serial = update.serial
        changed = {name: bytes(data) for name, data in update.parts.items()}
        self.parts = {k: data for k, data in (self.parts | changed).items() if data != b"null"}
        for n in list(self.unsettled) if is_whole else ():
            self._send_request(n)
        updated(update)

    def _send_request(self, n: int) -> None:
        if waiting := self.unsettled.get(n):
            waiting.pings = 0
            self.send(replace(waiting.act, oldest=min(self.unsettled)))


def _read(data: bytes) -> Message:
    try:
        version = msgspec.json.decode(data, type=messages.Versioned).version
        if version != messages.VERSION:
            return Goodbye(messages.mismatch(host=version, device=messages.VERSION), True)
        message: Message = _DECODER.decode(data)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        return Goodbye(tr("A message cannot be read ({cause}).", cause=error), True)
    return message
