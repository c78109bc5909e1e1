"""Where the boxes of a table's row lie within their cell."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from woundbox.core.display.row_summary import boxes_in_row
from woundbox.core.presentation.boxes import BoxTrack

PAD = 6
SMALLEST_BOX = 7
"""In pixels. A track whose boxes would be smaller is drawn as a bar."""
_LABEL_WIDTH = 4.2
_MORE_WIDTH = 0.6
"""In lines of text, as is the width of a label."""


class Strip(NamedTuple):
    """The area that one track's boxes take up."""

    track: BoxTrack
    area: QRectF
    label: QRectF | None = None
    """Where its name and count go, for harm that has a line of its own."""
    more: QRectF | None = None
    """Where to show that the track goes on beyond these boxes, if it does."""

    @property
    def pitch(self) -> float:
        return self.area.width() / self.track.length

    def box_rect(self, index: int) -> QRectF:
        return QRectF(
            self.area.left() + index * self.pitch, self.area.top(), self.pitch, self.area.height()
        )


def strips(tracks: Sequence[BoxTrack], cell: QRectF, em: int) -> list[Strip]:
    """A line for each track, except that those with `row_slots` share one, side by side."""
    area = cell.adjusted(PAD, 2, -PAD, -2)
    lined = [track for track in tracks if not track.row_slots]
    sharing = [track for track in tracks if track.row_slots]
    if not lined:
        return _side_by_side(sharing, area, em, em * 1.45)
    count = len(lined) + bool(sharing)
    height = min(area.height() / count, em * 1.1)
    top = area.center().y() - height * count / 2
    lines = [
        QRectF(area.left(), round(top + n * height), area.width(), height) for n in range(count)
    ]
    found = [_on_its_line(track, line, em) for track, line in zip(lined, lines, strict=False)]
    if sharing:
        found += _side_by_side(
            sharing, lines[-1].adjusted(round(em * _LABEL_WIDTH), 0, 0, 0), em, height
        )
    by_key = {strip.track.key: strip for strip in found}
    return [by_key[track.key] for track in tracks]


def _side_by_side(tracks: Sequence[BoxTrack], area: QRectF, em: int, most: float) -> list[Strip]:
    """Each in the room that it asks for, with boxes no larger than `most`."""
    if not (slots := sum(track.row_slots for track in tracks)):
        return []
    # The first track has room for the sign that it goes on, so that all rows line up.
    gaps, found = [em * (0.4 + _MORE_WIDTH), *[em * 0.4] * len(tracks)], []
    usual = max(1, int(min(most, (area.width() - sum(gaps[: len(tracks) - 1])) / slots)))
    left, top = area.left(), float(round(area.center().y() - usual / 2))
    for track, after in zip(tracks, gaps, strict=False):
        shown = replace(track, length=boxes_in_row(track))
        width = usual * min(shown.length, track.row_slots)
        boxes, more = QRectF(round(left), top, width, usual), None
        if shown.length < track.length:
            more = QRectF(boxes.right(), top, min(after, em * _MORE_WIDTH), usual)
        found.append(Strip(shown, boxes, more=more))
        left += usual * track.row_slots + after
    return found


def _on_its_line(track: BoxTrack, line: QRectF, em: int) -> Strip:
    line, label = QRectF(line), None
    if not track.is_resource:
        label = QRectF(line.left(), line.top(), round(em * _LABEL_WIDTH), line.height())
        line.setLeft(label.right())
    pitch = min(line.height(), line.width() / track.length)
    line.setWidth((int(pitch) if pitch >= SMALLEST_BOX else pitch) * track.length)
    return Strip(track, line, label)
