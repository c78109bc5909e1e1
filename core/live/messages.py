"""The messages between a host and a device, as JSON. docs/protocol.md says how they are used."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Raw, Struct, field

from woundbox.core.dice.source import Answer as Roll
from woundbox.core.events import Event
from woundbox.core.gateway.requests import Choice, Deferred, NeedsChoice, NeedsDice, Refused
from woundbox.core.presentation.page_form import Input
from woundbox.core.presentation.spans import Ink, Spans
from woundbox.core.text import tr

VERSION = 1
MOST_BYTES = 4_000_000
"""For a message from a Woundbox, which may hold a portrait or a whole sheet."""
MOST_PAGE_BYTES = 100_000
MOST_DEPTH = 32
MOST_UNSETTLED = 256
"""Requests of one device that may wait for their answer, or for the host's save."""
PING_SECONDS = 2.0
SILENT_SECONDS = 6.0
"""After this long with no message, either side takes the connection for dead."""

Number = Annotated[int, Meta(ge=0, lt=2**53)]
App = Literal["page", "desktop"]


class Versioned(Struct, frozen=True, kw_only=True):
    """What a message of any version has."""

    version: int


class Message(Struct, frozen=True, kw_only=True, tag_field="is", tag=True):
    """The base of this version's messages."""

    version: int = VERSION


class Hello(Message, frozen=True):
    """A device's first message. The host answers with a whole view."""

    token: Annotated[str, Meta(max_length=100)]
    device: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
    """Chosen at random by the device, and kept for as long as it keeps its requests."""
    app: App


class Act(Message, frozen=True):
    """A request. It holds an action or, from a page, a form and its values."""

    n: Number
    oldest: Number
    """The lowest number that the device may still send again."""
    action: dict[str, Any] | None = None
    form: dict[str, Any] | None = None
    values: dict[str, str] = field(default_factory=dict)
    dice: tuple[Roll, ...] = ()
    typed: str = ""
    """Real dice as the player typed them, for the rolls after `dice`."""
    choices: tuple[Choice, ...] = ()
    dry_run: bool = False
    typing: Annotated[str, Meta(max_length=200)] = ""


class Look(Message, frozen=True):
    """Asks what a form holds with these values. It changes nothing."""

    n: Number
    form: dict[str, Any]
    values: dict[str, str] = field(default_factory=dict)


class OfferSheet(Message, frozen=True):
    """A character whom the GM is asked to seat."""

    sheet: dict[str, Any]


class Ping(Message, frozen=True):
    """Shows that the device is awake."""


class Leave(Message, frozen=True):
    """The player has gone, and is not just asleep."""


FromDevice = Hello | Act | Look | OfferSheet | Ping | Leave


class Splice(Struct, frozen=True):
    """A change to a long list: drop some from its start, keep some, and add these after them."""

    drop: int
    keep: int
    add: Raw


class Update(Message, frozen=True):
    """The parts of the view that have changed; null for one that has gone."""

    serial: int
    """Counts from 1 on each connection. The first is a whole view."""
    parts: dict[str, Raw]
    lists: dict[str, Splice]


class Done(Struct, frozen=True, tag=True):
    """A request has been applied. This is all that its player is told of the outcome."""

    name: str = ""
    events: tuple[Event, ...] = ()
    result: dict[str, int | bool] = field(default_factory=dict)
    dice: tuple[Roll, ...] = ()


Reply = Done | Deferred | Refused | NeedsDice | NeedsChoice


class Answer(Message, frozen=True):
    """How a request went."""

    n: int
    reply: Reply
    settled: bool = True
    """False until what it changed is on disk. Until then the device must keep the request."""
    hint: str = ""
    """With `NeedsDice`: what to roll and to type."""


class Settled(Message, frozen=True):
    """What this request changed is on disk."""

    n: int


class ShownShare(Struct, frozen=True):
    """One result's part of a bar of odds."""

    name: str
    percent: str
    share: float
    ink: Ink


class Shown(Message, frozen=True):
    """A form, with what submitting it would do."""

    n: int
    title: str
    button: str
    inputs: tuple[Input, ...]
    bars: tuple[tuple[str, tuple[ShownShare, ...]], ...]
    forecast: Spans
    is_ready: bool
    is_lethal: bool = False


class Pong(Message, frozen=True):
    """The host's heartbeat. By the last serial, a device sees whether it has missed anything."""

    serial: int


class Verdict(Message, frozen=True):
    """The answer to `OfferSheet`: the token of its seat, or why there is none."""

    token: str = ""
    reason: str = ""


class Goodbye(Message, frozen=True):
    """The host closes the connection."""

    reason: str
    is_final: bool
    """Whether trying again with the same link is of no use."""


FromHost = Update | Answer | Settled | Shown | Pong | Verdict | Goodbye


def rate_cost(data: bytes) -> int:
    """A long message counts as several towards a host's limit on their rate."""
    return 1 + len(data) // 100_000


def mismatch(host: int, device: int) -> str:
    """Which side to update, for two versions of the protocol."""
    if host < device:
        return tr("The GM’s Woundbox is older than this one. The GM needs to update it.")
    return tr("The GM’s Woundbox is newer than this one. Update yours, or reload the page.")
