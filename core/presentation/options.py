"""The answers that a waiting question offers, as plain data."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from woundbox.core.dice.source import Die
from woundbox.core.events import Event
from woundbox.core.play import Action
from woundbox.core.presentation.rows import Tile
from woundbox.core.presentation.spans import Spans

Trial = Callable[[Action], tuple[Sequence[Event], Mapping[str, int | bool]]]
"""Runs an action without keeping it, and gives its events and its result. It may refuse."""


class Option(Struct, frozen=True):
    """One answer, with what would come of it."""

    choice: int
    tile: Tile
    button: str
    dice: tuple[Die, ...] = ()


class Options(Struct, frozen=True):
    """All the answers to one question."""

    text: Spans
    options: tuple[Option, ...]
    best: int = 0
    """The `choice` that is advised."""
    subject: str = ""
    """What is being chosen, such as Grit."""
