"""What a rule system gives the windows. The shell draws it without knowing which system it is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from woundbox.core.play import S
from woundbox.core.sheet import Sheet
from woundbox.gui.models.boxes import Box, BoxTrack
from woundbox.gui.models.rows import Line, Tile
from woundbox.gui.session.handles import Command, SheetHandle
from woundbox.gui.spans import Spans
from woundbox.gui.widgets.panel import Panel

HIT_KEYS, ATTACK_KEYS, CARE_KEYS = "Ctrl+T", "Ctrl+Shift+A", "Ctrl+Shift+F"
"""So that like commands have the same shortcut in every system."""


class Headline(Struct, frozen=True):
    """The one number that matters most, with its reasons and the thresholds that follow."""

    value: int
    title: Spans
    why: str
    thresholds: Spans = ()


class SystemView(ABC, Generic[S]):
    blurb: ClassVar[str]
    """A sentence for the welcome window."""
    headline_name: ClassVar[str]
    points_name: ClassVar[str] = ""
    """The titles of this system's columns at a table."""
    rolls_title: ClassVar[str] = ""
    hazard_labels: ClassVar[tuple[str, str]]
    """What the dice and target modifiers of the user's own hazards are called."""
    example_roll: ClassVar[str] = "2d6+1"
    box_size: ClassVar[float] = 1.7
    """In lines of text."""
    counts_scenes: ClassVar[bool] = False
    help_topics: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For each heading in the reference, the names of the widgets from which F1 leads there."""

    @abstractmethod
    def headline(self, sheet: S) -> Headline: ...

    @abstractmethod
    def tracks(self, sheet: S) -> Sequence[BoxTrack]: ...

    @abstractmethod
    def hit_panel(self, handle: SheetHandle[S]) -> Panel[S]: ...

    def box_commands(self, sheet: S, track: str, box: Box) -> Sequence[Command]:
        return ()

    def commands(self, sheet: S) -> Sequence[Command]:
        """The same keys, in the same order, whatever the state."""
        return ()

    def remedy(self, sheet: S) -> Command | None:
        """The button on the banner."""
        return None

    def table_commands(self) -> Sequence[Command]:
        """What a table offers when someone there plays by these rules. Run on a `TableHandle`."""
        return ()

    def table_remedy(self, watched: Sequence[Sheet]) -> Command | None:
        return None

    def advice(self, sheet: S) -> str:
        """What a new sheet points out."""
        return ""

    def calling(self, sheet: S) -> str:
        """What follows the system's name, under the character's."""
        return sheet.concept

    def roll_tiles(self, sheet: S) -> Sequence[Tile]:
        return ()

    def rolls_note(self, sheet: S) -> tuple[Spans, str]:
        """What applies to every roll now, and why."""
        return (), ""

    def rolls_extra(self, handle: SheetHandle[S]) -> QWidget | None:
        return None

    def gear_lists(self) -> Sequence[str]:
        """Those of "weapons" and "armour" that these sheets have."""
        return ()

    def gear_lines(self, sheet: S, name: str) -> Sequence[Line]:
        return ()

    def character_cards(self, handle: SheetHandle[S]) -> Sequence[Sequence[QWidget]]:
        """Further columns of cards for the Character tab."""
        return ()
