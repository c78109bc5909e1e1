"""A progress clock, drawn beside the boxes that fill it."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from woundbox.core.presentation.boxes import BoxTrack
from woundbox.gui.style import painting, theme

_WHOLE_TURN = 360 * 16
_MOST_SEGMENTS = 24


class Dial(QWidget):
    """A circle in segments, filled clockwise from the top."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("dial")
        self.filled, self.segments = 0, 1

    def show_track(self, track: BoxTrack, size: float) -> None:
        """`size` is in lines of text."""
        side = round(theme.line(self) * size * 1.2)
        self.setFixedSize(side, side)
        self.filled, self.segments = track.marked, max(1, track.length)
        self.setAccessibleName(f"{track.label} {track.note}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area = theme.current(), painting.inset(QRectF(self.rect()), 1.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(painting.pen(colours.card, 2))
            count = min(self.segments, _MOST_SEGMENTS)
            for index in range(count):
                is_filled = index * self.segments < self.filled * count
                painter.setBrush(
                    colours.ink("accent") if is_filled else colours.wash("accent", 0.25)
                )
                start = _WHOLE_TURN // 4 - index * _WHOLE_TURN // count
                painter.drawPie(area, start, -_WHOLE_TURN // count)
