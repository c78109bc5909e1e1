"""Wound boxes, as data: what each looks like, and what a click on it does."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from woundbox.core.actions.edits import SetCounter
from woundbox.core.play import Action
from woundbox.core.records import Path
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr
from woundbox.gui.models.rows import Row
from woundbox.gui.spans import Spans, plain
from woundbox.gui.style.theme import Ink

Shape = Literal["empty", "last", "slash", "cross", "plus", "pip", "spent"]
"""Empty; empty and deadly; light harm; open; stable; a point held; a point spent."""
MOST_BOXES = 60
"""A longer track is drawn as a bar."""


class Box(Row, frozen=True, kw_only=True):
    name: str
    shape: Shape
    ink: Ink
    caption: Spans = ()
    after_line: bool = False
    """A threshold lies just before it."""
    subject: str = ""
    """The id of the wound in it."""

    @property
    def marked(self) -> bool:
        return self.shape not in ("empty", "last", "spent")

    @property
    def text(self) -> str:
        return ", ".join(filter(None, (self.name, plain(self.caption))))

    @property
    def ticked(self) -> bool:
        return self.marked


class BoxTrack(Struct, frozen=True):
    key: str
    label: str
    length: int
    marked: int
    box: Callable[[int], Box]
    lines: tuple[int, ...] = ()
    """Where thresholds lie: before the boxes with these indexes."""
    row_slots: int = 0
    """The room for it in a table's row, in boxes; with none it has a line of its own there."""
    is_resource: bool = False
    """Points to spend, such as Grit or AP, and not harm."""

    def boxes(self) -> list[Box]:
        return [self.box(index) for index in range(self.length)]


def box_name(label: str, index: int) -> str:
    return tr("{track} {n}", track=label, n=index + 1)


def pips(key: str, label: str, held: int, most: int, to: Callable[[int], Action]) -> BoxTrack:
    """A click spends that point and those after it, or gives back all up to it."""

    def box(index: int) -> Box:
        return Box(
            key=str(index),
            name=box_name(label, index),
            shape="pip" if index < held else "spent",
            ink="accent",
            run=to(index if index < held else index + 1),
        )

    return BoxTrack(key, label, most, held, box, is_resource=True)


def own_tracks(sheet: Sheet) -> list[BoxTrack]:
    return [
        _own_track(sheet.id, ("tracks", track.id, "marked"), track.name, track.size, track.marked)
        for track in sheet.tracks
    ]


def _own_track(who: str, path: Path, label: str, size: int, marked: int) -> BoxTrack:
    def box(index: int) -> Box:
        return Box(
            key=str(index),
            name=box_name(label, index),
            shape="slash" if index < marked else "empty",
            ink="accent",
            run=SetCounter(who, path, index if index < marked else index + 1),
        )

    return BoxTrack(f"own:{path[1]}", label, size, marked, box)
