"""Where the boxes of a table's row lie within their cell."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from woundbox.core.presentation.boxes import BoxTrack

PAD = 6
SMALLEST_BOX = 7
"""In pixels. A track whose boxes would be smaller is drawn as a bar."""


class Strip(NamedTuple):
    """The area that one track's boxes take up."""

    track: BoxTrack
    area: QRectF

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
        usual = int(min(em * 1.45, (area.width() - gap * (len(slots) - 1)) / sum(slots)))
        left, top = area.left(), float(round(area.center().y() - usual / 2))
        for track in tracks:
            shown = replace(track, length=min(track.length, max(track.row_slots, track.marked + 1)))
            width: float = usual * min(shown.length, track.row_slots)
            found.append(Strip(shown, QRectF(round(left), top, width, usual)))
            left += usual * track.row_slots + gap
        return found
    height = min(area.height() / len(tracks), em * 1.1)
    top = area.center().y() - height * len(tracks) / 2
    for index, track in enumerate(tracks):
        pitch = min(height, area.width() / track.length)
        width = (int(pitch) if pitch >= SMALLEST_BOX else pitch) * track.length
        found.append(Strip(track, QRectF(area.left(), round(top + index * height), width, height)))
    return found
