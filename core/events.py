"""Events, which an action reports, and the log entries that are saved from them."""

from typing import Any, Literal

from msgspec import Struct

from woundbox.core.clock import span_text
from woundbox.core.dice.source import Die
from woundbox.core.records import Record
from woundbox.core.text import shortened, tr

Tone = Literal["plain", "good", "minor", "serious", "grave", "fatal"]
LOG_LENGTH = 2000
NEWS = "outside"
"""Starts the id of an entry that reports a change made in another copy of the file."""
UNDO_NOTE = "undo"
"""Starts the id of an entry that reports a player's Undo or Redo. Its outcome is the GM's alone."""


class Event(Struct, frozen=True):
    """One thing that happened during an action, with the reason and the dice."""

    who: tuple[str, ...]
    """Ids of the characters involved; empty for an event of the table itself."""
    elapsed: int
    """Seconds of game time since the action began."""
    text: str
    outcome: str = ""
    tone: Tone = "plain"
    why: str = ""
    dice: tuple[Die, ...] = ()
    danger: bool = False
    """True for harm caused by time passing, which the player is warned of beforehand."""
    has_names: bool = False
    """True if the text names those involved, so a table's log need not add a name."""
    secret: bool = False
    """True if only the GM may know of it."""

    @property
    def line(self) -> str:
        return _line(self.text, self.outcome)


class Entry(Record, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """One entry in the log of a sheet or a table."""

    at: int
    text: str
    outcome: str = ""
    tone: Tone = "plain"
    why: str = ""
    dice: tuple[Die, ...] = ()
    name: str = ""
    """In a table's log: the name of the character that the entry is about."""
    who: tuple[str, ...] = ()
    """In a table's log: the ids of the characters involved."""
    changes: dict[str, tuple[Any, Any]] | None = None
    """Only in entries from format 1, which have no kept step: each field before and after."""
    secret: bool = False
    """In a table's log: only the GM may know of it."""
    standing: str = ""
    """In a table's log: "party", or what players then saw of the first in `who`."""
    actor: str = ""
    """In a table's log: the name of the first in `who`, if the text has it and `name` has not."""
    by: str = ""
    """In a table's log: the player who did it on their own device."""
    reversible: bool = False
    taken_back: bool = False
    refused: str = ""
    """Why the step has no effect, if the rules refused it when it was played again."""

    @property
    def is_news(self) -> bool:
        return self.id.startswith(NEWS)

    @property
    def counts(self) -> bool:
        return not (self.taken_back or self.refused)

    @property
    def step(self) -> str:
        return self.id.partition("-")[0]

    @property
    def part(self) -> str:
        """The part of the step that wrote it, such as one victim's share of a blast."""
        return self.id.rpartition("-")[0]

    @property
    def line(self) -> str:
        return _line(self.text, self.outcome)


def _line(text: str, outcome: str) -> str:
    return f"{text}: {outcome}" if outcome else text


def danger_text(event: Event, name: str) -> str:
    """What a timer's event will do to that character, and how soon."""
    name, time = shortened(name), span_text(event.elapsed)
    if event.tone == "fatal":
        return tr("{name} dies in {time}", name=name, time=time)
    return tr("{name} worsens in {time} (then: {to})", name=name, time=time, to=event.outcome)
