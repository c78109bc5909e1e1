"""What is drawn in a page's text rather than written: boxes to mark, and the portrait."""

import html
from typing import Literal

import msgspec
from msgspec import Struct
from PySide6.QtCore import QLineF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QImage, QPainter, QPen, QPyTextObject, QTextDocument, QTextFormat

from woundbox.core.presentation.boxes import Shape

Outline = Literal["square", "dashed", "round"]
"""For harm; for light harm; for points to spend."""

PORTRAIT = '<img src="portrait">'
PORTRAIT_SIDE = 84
_GAP = 2.5
_NUMBER_HEIGHT = 9
_STROKES: dict[Shape, tuple[tuple[float, float, float, float], ...]] = {
    "slash": ((0.2, 0.8, 0.8, 0.2),),
    "spent": ((0.1, 0.9, 0.9, 0.1),),
    "cross": ((0.2, 0.8, 0.8, 0.2), (0.2, 0.2, 0.8, 0.8)),
    "plus": ((0.5, 0.18, 0.5, 0.82), (0.18, 0.5, 0.82, 0.5)),
    "last": ((0.5, 0.2, 0.5, 0.8), (0.33, 0.4, 0.67, 0.4)),
}


class BoxGroup(Struct, frozen=True):
    """A few boxes, which stay on one line."""

    shapes: tuple[Shape, ...]
    outline: Outline
    side: int
    lines: tuple[int, ...] = ()
    """A threshold is drawn before the boxes with these indexes."""
    number: int = 0
    """Written under the last box, unless it is 0."""

    @property
    def html(self) -> str:
        source = html.escape(msgspec.json.encode(self).decode())
        return f'<img style="vertical-align:middle" src="{source}">'

    @property
    def size(self) -> QSizeF:
        width = len(self.shapes) * (self.side + _GAP) + _GAP
        return QSizeF(width, self.side + 4 + (_NUMBER_HEIGHT if self.number else 0))


class Drawings(QPyTextObject):
    """Stands in for a document's pictures, so that boxes are sharp at any size of print."""

    def __init__(self, document: QTextDocument, portrait: QImage | None) -> None:
        super().__init__(document)
        self._portrait = portrait
        document.documentLayout().registerHandler(QTextFormat.ObjectTypes.ImageObject.value, self)

    def intrinsicSize(self, document: QTextDocument, at: int, style: QTextFormat, /) -> QSizeF:
        group = group_of(style)
        return group.size if group else QSizeF(PORTRAIT_SIDE, PORTRAIT_SIDE)

    def drawObject(
        self,
        painter: QPainter,
        room: QRectF | QRect,
        document: QTextDocument,
        at: int,
        style: QTextFormat,
        /,
    ) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if group := group_of(style):
            _draw_group(painter, QRectF(room), group)
        elif self._portrait:
            painter.drawImage(room, self._portrait)
            painter.setPen(_pen(1))
            painter.drawRect(room)
        painter.restore()


def group_of(style: QTextFormat) -> BoxGroup | None:
    source = style.toImageFormat().name()
    return msgspec.json.decode(source, type=BoxGroup) if source.startswith("{") else None


def _draw_group(painter: QPainter, room: QRectF, group: BoxGroup) -> None:
    side, box = group.side, QRectF()
    for index, shape in enumerate(group.shapes):
        box = QRectF(room.left() + _GAP + index * (side + _GAP), room.top() + 2, side, side)
        _draw_box(painter, box, shape, group.outline)
        if index in group.lines:
            painter.setPen(_pen(2.2))
            x = box.left() - _GAP / 2
            painter.drawLine(QLineF(x, box.top() - 2, x, box.bottom() + 3))
    if group.number:
        font = QFont()
        font.setPixelSize(_NUMBER_HEIGHT - 1)
        painter.setFont(font)
        under = QRectF(box.left() - side, box.bottom() + 1, 3 * side, _NUMBER_HEIGHT + 1)
        painter.drawText(under, Qt.AlignmentFlag.AlignCenter, str(group.number))


def _draw_box(painter: QPainter, box: QRectF, shape: Shape, outline: Outline) -> None:
    pen = _pen(1.2 if outline == "square" else 0.9)
    if outline == "dashed":
        pen.setDashPattern([2.2, 1.6])
    painter.setPen(pen)
    if outline == "round":
        painter.drawEllipse(box)
    else:
        corner = box.width() / 5 if outline == "dashed" else 0
        painter.drawRoundedRect(box, corner, corner)
    painter.setPen(_pen(0.7 if shape == "last" else 1.5))
    x, y, side = box.left(), box.top(), box.width()
    for x1, y1, x2, y2 in _STROKES.get(shape, ()):
        painter.drawLine(QLineF(x + x1 * side, y + y1 * side, x + x2 * side, y + y2 * side))


def _pen(width: float) -> QPen:
    pen = QPen(Qt.GlobalColor.black, width)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    return pen
