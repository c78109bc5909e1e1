"""The rows of a list: lines of text, and tiles."""

from msgspec import Struct

from woundbox.core.presentation.commands import Command, Intent
from woundbox.core.presentation.spans import Ink, Spans, one_line, text_of
from woundbox.core.reckoning import Reckoning
from woundbox.core.text import tr

SIGNS = {"×": tr("Take off"), "↶": tr("Take back")}
"""Buttons that are drawn as a sign, and what a screen reader calls them."""
HELD, SPENT = POINTS = ("●", "○")
LESS, MORE = STEPS = ("−", "+")


class Row(Struct, frozen=True, kw_only=True):
    """One item of a list that the user can point at and click."""

    key: str
    tip: str = ""
    run: Intent | None = None
    """What a click does."""
    menu: tuple[Command, ...] = ()

    @property
    def text(self) -> str:
        raise NotImplementedError

    @property
    def spoken(self) -> str:
        return self.text

    @property
    def ticked(self) -> bool | None:
        return None


class Line(Row, frozen=True, kw_only=True):
    """A row of wrapped text. It may have a check box before it, and a note or a button after."""

    spans: Spans
    note: str = ""
    checked: bool | None = None
    button: str = ""
    """A label, or one of the `SIGNS`. With one, only the button is clicked."""

    @property
    def spoken(self) -> str:
        button = SIGNS.get(self.button, self.button)
        return ", ".join(filter(None, (one_line(self.text), button)))

    @property
    def text(self) -> str:
        return " ".join(filter(None, (text_of(self.spans), self.note)))

    @property
    def ticked(self) -> bool | None:
        return self.checked


class RecordLine(Row, frozen=True, kw_only=True):
    """One of a character's things: a title with small buttons beside it, and text under both."""

    spans: Spans
    body: Spans = ()
    note: str = ""
    chips: tuple[Command, ...] = ()
    """Each shows its `short` label, or draws it if that is one of the `POINTS` or `STEPS`."""
    ruled: bool = False
    """Whether a line sets it off from the row before."""

    @property
    def text(self) -> str:
        return " ".join(filter(None, (text_of(self.spans), self.note, text_of(self.body))))

    @property
    def spoken(self) -> str:
        return ", ".join((one_line(self.text), *dict.fromkeys(chip.label for chip in self.chips)))


class Tile(Row, frozen=True, kw_only=True):
    """A row drawn as a small label over a large value."""

    label: str
    value: str
    ink: Ink = "plain"
    notes: tuple[str, ...] = ()
    """Small words after the value: the first of these for which there is room."""
    chosen: bool | None = None
    """None where it is no choice among several."""

    @property
    def spoken(self) -> str:
        return ", ".join((self.text, *self.notes[:1]))

    @property
    def ticked(self) -> bool | None:
        return self.chosen

    @property
    def text(self) -> str:
        return f"{self.label} {self.value}"


def change_ink(number: Reckoning) -> Ink:
    """The ink for a number that hazards may have changed, where higher is better."""
    change = sum(amount for amount, _ in number.parts[1:])
    return "good" if change > 0 else "serious" if change < 0 else "plain"
