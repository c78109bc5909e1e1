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
    """Lay tracks out side by side, each in the room that it asks for; or a line for each."""
    if not tracks:
        return []
    area, gap = cell.adjusted(PAD, 2, -PAD, -2), em * 0.4
    found = []
    if slots := [track.row_slots for track in tracks if track.row_slots]:
        # The first track has room for the sign that it goes on, so that all rows line up.
        gaps = [gap + em * _MORE_WIDTH, *[gap] * len(tracks)]
        usual = int(min(em * 1.45, (area.width() - sum(gaps[: len(slots) - 1])) / sum(slots)))
        left, top = area.left(), float(round(area.center().y() - usual / 2))
        for track, after in zip(tracks, gaps, strict=False):
            shown = replace(track, length=boxes_in_row(track))
            width: float = usual * min(shown.length, track.row_slots)
            boxes, more = QRectF(round(left), top, width, usual), None
            if shown.length < track.length:
                more = QRectF(boxes.right(), top, min(after, em * _MORE_WIDTH), usual)
            found.append(Strip(shown, boxes, more=more))
            left += usual * track.row_slots + after
        return found
    height = min(area.height() / len(tracks), em * 1.1)
    top = area.center().y() - height * len(tracks) / 2
    for index, track in enumerate(tracks):
        line = QRectF(area.left(), round(top + index * height), area.width(), height)
        label = None
        if not track.is_resource:
            label = QRectF(line.left(), line.top(), round(em * _LABEL_WIDTH), height)
            line.setLeft(label.right())
        pitch = min(height, line.width() / track.length)
        line.setWidth((int(pitch) if pitch >= SMALLEST_BOX else pitch) * track.length)
        found.append(Strip(track, line, label))
    return found
