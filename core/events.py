"""What happened and why: as an action reports it, and as a log keeps it."""

from typing import Any, Literal

from msgspec import Struct

from woundbox.core.dice.source import Die
from woundbox.core.records import Record

Tone = Literal["plain", "good", "minor", "serious", "grave", "fatal"]
LOG_LENGTH = 2000


class Event(Struct, frozen=True):
    who: tuple[str, ...]
    """Ids of the characters involved; none for what happens to a table."""
    elapsed: int
    """Seconds of game time since the action began."""
    text: str
    outcome: str = ""
    tone: Tone = "plain"
    why: str = ""
    dice: tuple[Die, ...] = ()
    danger: bool = False
    """Harm that came by waiting, which a player is warned of first."""
    has_names: bool = False
    """The text says who was involved, so a table's log need not."""

    @property
    def line(self) -> str:
        return _line(self.text, self.outcome)


class Entry(Record, frozen=True, kw_only=True, omit_defaults=True):
    at: int
    text: str
    outcome: str = ""
    tone: Tone = "plain"
    why: str = ""
    dice: tuple[Die, ...] = ()
    name: str = ""
    """In a table's log: whom it happened to."""
    who: tuple[str, ...] = ()
    """In a table's log: their ids."""
    changes: dict[str, tuple[Any, Any]] | None = None
    """Before and after of each field that the step changed; lists hold the changed items only."""
    reversible: bool = False
    taken_back: bool = False

    @property
    def step(self) -> str:
        return self.id.partition("-")[0]

    @property
    def line(self) -> str:
        return _line(self.text, self.outcome)


def _line(text: str, outcome: str) -> str:
    return f"{text}: {outcome}" if outcome else text
