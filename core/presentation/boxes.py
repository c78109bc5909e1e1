"""Wound boxes and their tracks: how each box looks, and what a click on it does."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.play import Action
from woundbox.core.presentation.commands import Intent
from woundbox.core.presentation.rows import Row
from woundbox.core.presentation.spans import Ink, Spans, text_of
from woundbox.core.text import number, tr

Shape = Literal["empty", "last", "slash", "cross", "plus", "pip", "spent"]
"""Empty; empty and deadly; light harm; open; stable; a point held; a point spent."""

MOST_BOXES = 60
"""A longer track is drawn as a bar."""
MOST_UNNUMBERED = 10
"""A longer track of counted boxes is numbered, and grouped in fives."""


class Box(Row, frozen=True, kw_only=True):
    """One box or point of a track."""

    name: str
    shape: Shape
    ink: Ink
    caption: Spans = ()
    after_line: bool = False
    """A threshold lies just before it."""
    subject: str = ""
    """The id of the wound in it."""
    is_round: bool = False
    caption_run: Intent | None = None
    """What a click on its caption does."""

    @property
    def marked(self) -> bool:
        return self.shape not in ("empty", "last", "spent")

    @property
    def text(self) -> str:
        return ", ".join(filter(None, (self.name, text_of(self.caption))))

    @property
    def ticked(self) -> bool:
        return self.marked


class Scaled(Struct, frozen=True):
    """An action for one box or point, and the field that is multiplied for several."""

    action: Action
    field: str = ""
    """With none, a click counts as one box however many it covers."""

    def times(self, count: int) -> Action:
        if not self.field:
            return self.action
        unit = getattr(self.action, self.field)
        return replace(self.action, **{self.field: type(unit)(int(unit) * count)})


class CountedBoxes(Struct, frozen=True, kw_only=True, tag=True):
    """Boxes that are marked from the left. The data is as small for 9,999 as for 6.

    A click on an empty box marks all up to it. A click on a marked one clears it and all after it.
    """

    name: str
    marked: int
    mark: Scaled
    clear: Scaled
    ink: Ink
    marked_shape: Shape
    empty_shape: Shape = "empty"
    grave_from: int | None = None
    """The index of the first box that is drawn in the grave ink."""
    deadly_from: int | None = None
    """The index of the first box that kills when it is marked."""
    is_round: bool = False
    """Sets these boxes apart from those of another long track."""

    def __call__(self, index: int) -> Box:
        is_grave = self.grave_from is not None and index >= self.grave_from
        if index < self.marked:
            shape, run = self.marked_shape, self.clear.times(self.marked - index)
        else:
            is_deadly = self.deadly_from is not None and index >= self.deadly_from
            shape = "last" if is_deadly else self.empty_shape
            run = self.mark.times(index + 1 - self.marked)
        ink = "grave" if is_grave else self.ink
        name = box_name(self.name, index)
        return Box(key=str(index), name=name, shape=shape, ink=ink, run=run, is_round=self.is_round)


class ListedBoxes(Struct, frozen=True, tag=True):
    """Boxes that are given one by one."""

    boxes: tuple[Box, ...]

    def __call__(self, index: int) -> Box:
        return self.boxes[index]


class BoxTrack(Struct, frozen=True):
    """A labelled row of boxes."""

    key: str
    label: str
    length: int
    marked: int
    box: Callable[[int], Box]
    """Gives the box at an index. `CountedBoxes` and `ListedBoxes` do so as data."""
    lines: tuple[int, ...] = ()
    """Thresholds: a line is drawn before the boxes with these indexes."""
    row_slots: int = 0
    """The room for it in a table's row, in boxes; with none it has a line of its own there."""
    is_resource: bool = False
    """Whether it holds points to spend, such as Grit or AP, rather than harm."""

    note: str = ""
    """A few words under its label, such as how many are left."""

    on_screen: int = 0
    """How many boxes a sheet's window shows, if fewer than paper has."""
    is_clock: bool = False
    """Whether a sheet's window also draws it as the segments of a dial."""

    full: int | None = None
    """If harm wears a score down, its value with no box marked."""

    @property
    def count(self) -> str:
        """The figure beside its label: the boxes marked, or what is left of a score."""
        if self.full is None:
            return str(self.marked)
        return f"{number(self.full - self.marked)}/{self.full}"

    @property
    def is_numbered(self) -> bool:
        return self.length > MOST_UNNUMBERED and isinstance(self.box, CountedBoxes)

    def boxes(self) -> list[Box]:
        found = [self.box(index) for index in range(self.length)]
        for index in self.lines:
            if 0 < index < self.length:
                found[index] = replace(found[index], after_line=True)
        return found

    def as_data(self) -> "BoxTrack":
        """The same track, with its boxes listed if they came from a function."""
        if isinstance(self.box, CountedBoxes | ListedBoxes):
            return self
        return replace(self, box=ListedBoxes(tuple(map(self.box, range(self.length)))))


def box_name(label: str, index: int) -> str:
    return tr("{track} {n}", track=label, n=index + 1)


def counted_track(
    key: str,
    label: str,
    length: int,
    marked: int,
    mark: Scaled,
    clear: Scaled,
    *,
    ink: Ink = "serious",
    shape: Shape = "cross",
) -> BoxTrack:
    """A track of boxes that are all alike."""
    boxes = CountedBoxes(
        name=label, marked=marked, mark=mark, clear=clear, ink=ink, marked_shape=shape
    )
    return BoxTrack(key, label, length, marked, boxes)


def points_track(
    key: str, label: str, held: int, most: int, spend: Scaled, regain: Scaled
) -> BoxTrack:
    """A track of points to spend. A point that is held counts as marked."""
    boxes = CountedBoxes(
        name=label,
        marked=held,
        mark=regain,
        clear=spend,
        ink="accent",
        marked_shape="pip",
        empty_shape="spent",
    )
    return BoxTrack(key, label, most, held, boxes, is_resource=True)
