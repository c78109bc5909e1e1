"""Shapes that the delegates and the printed sheet share. State shows by shape as well as colour."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap

from woundbox.core.presentation.boxes import Box, BoxTrack, Shape
from woundbox.core.presentation.spans import Ink
from woundbox.gui.style import theme
from woundbox.gui.style.theme import Theme


def pen(colour: QColor | str, width: float = 1) -> QPen:
    made = QPen(QColor(colour), width)
    made.setCapStyle(Qt.PenCapStyle.RoundCap)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return made


def inset(rect: QRectF, by: float) -> QRectF:
    return rect.adjusted(by, by, -by, -by)


def plate(
    painter: QPainter,
    rect: QRectF,
    fill: QColor | str | None,
    edge: QColor | str | None,
    width: float = 1,
    radius: float = 6,
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen(edge, width) if edge else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(inset(rect, width / 2), radius, radius)


def fill(painter: QPainter, rect: QRect | QRectF, colour: str) -> None:
    """As `fillRect`, for which PySide would first set up all of QGradient's presets."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRect(rect)


def focus_ring(painter: QPainter, rect: QRectF) -> None:
    plate(painter, rect, None, theme.current().accent, 2, 7)


def paint_box(painter: QPainter, rect: QRectF, box: Box, hovered: bool = False) -> None:
    stamp(painter, rect, draw_box, box.shape, box.ink, hovered, box.is_round)


def stamp(painter: QPainter, square: QRectF, draw: Callable[..., None], *how: Hashable) -> None:
    """`draw(painter, square, *how)`, from a cache: a window has hundreds of a few shapes."""
    side, ratio = round(square.width()), painter.device().devicePixelRatioF()
    painter.drawPixmap(square.topLeft(), _picture(draw, how, side, ratio, theme.current()))


@lru_cache(maxsize=256)
def _picture(
    draw: Callable[..., None], how: tuple[Hashable, ...], side: int, ratio: float, _: Theme
) -> QPixmap:
    picture = QPixmap(math.ceil(side * ratio), math.ceil(side * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw(painter, QRectF(0, 0, side, side), *how)
    return picture


def draw_sign(painter: QPainter, square: QRectF, sign: str, hovered: bool) -> None:
    """The small button at the end of a line: × or ↶."""
    colours, mark = theme.current(), inset(square, square.width() * 0.3)
    plate(painter, square, colours.hover if hovered else None, None)
    (cross if sign == "×" else _return_arrow)(
        painter, mark, colours.text if hovered else colours.muted, 1.3
    )


def bar(painter: QPainter, area: QRectF, track: BoxTrack) -> None:
    """Draw a track that is too long for boxes."""
    colours, ink, step = theme.current(), track.box(0).ink, area.width() / track.length
    filled = QRectF(area.left(), area.top(), step * track.marked, area.height())
    plate(painter, filled, colours.wash(ink, 0.35), None, radius=4)
    plate(painter, area, None, colours.ink(ink), 1.5, 4)
    painter.setPen(pen(colours.muted))
    for line in track.lines:
        x = area.left() + step * line
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()))


def pointer(painter: QPainter, area: QRectF, size: float, colour: QColor) -> None:
    """A triangle at the left of the area."""
    box = QRectF(area.left(), area.center().y() - size / 2, size, size)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon([box.topLeft(), _at(box, 0.95, 0.5), box.bottomLeft()])


def draw_box(
    painter: QPainter,
    rect: QRectF,
    shape: Shape,
    name: Ink,
    hovered: bool = False,
    is_round: bool = False,
) -> None:
    colours = theme.current()
    ink, size = colours.ink(name), rect.width()
    stroke = max(1.5 if size > 13 else 1.1, size / 14)
    if shape in ("pip", "spent"):
        fill = ink if shape == "pip" else colours.wash(name, 0.3) if hovered else None
        pip = inset(rect, size * (0.14 if hovered else 0.18))
        plate(painter, pip, fill, ink, stroke, pip.width() / 2)
        return
    if shape == "cross":
        plate(painter, rect, ink, ink, stroke, size / 5)
        cross(painter, inset(rect, size * 0.32), colours.card, stroke * 1.2)
        return
    edge = ink if shape in ("slash", "plus") or hovered else colours.wash(name, colours.outline)
    plate(
        painter,
        rect,
        colours.wash(name, 0.16) if hovered else None,
        edge,
        stroke,
        size / (2 if is_round else 5),
    )
    mark = inset(rect, size * 0.29)
    middle = mark.center()
    painter.setPen(pen(edge, stroke * (1.5 if shape == "plus" else 1.1)))
    if shape == "slash":
        painter.drawLine(QLineF(mark.bottomLeft(), mark.topRight()))
    elif shape == "plus":
        painter.drawLine(QLineF(middle.x(), mark.top(), middle.x(), mark.bottom()))
        painter.drawLine(QLineF(mark.left(), middle.y(), mark.right(), middle.y()))
    elif shape == "last":
        _skull(painter, inset(rect, size * 0.25), edge)


def cross(painter: QPainter, rect: QRectF, colour: QColor | str, width: float) -> None:
    painter.setPen(pen(colour, width))
    painter.drawLine(QLineF(rect.topLeft(), rect.bottomRight()))
    painter.drawLine(QLineF(rect.bottomLeft(), rect.topRight()))


def chevron(painter: QPainter, middle: QPointF, size: float, colour: str) -> None:
    """Draw a chevron that points down, or with a negative size, up."""
    painter.setPen(pen(colour, 1.5))
    ends = [middle + QPointF(side * size, -size / 2) for side in (-1, 1)]
    painter.drawPolyline([ends[0], middle + QPointF(0, size / 2), ends[1]])


def check_box(painter: QPainter, rect: QRectF, checked: bool) -> None:
    colours = theme.current()
    if not checked:
        plate(painter, rect, colours.field, colours.muted, radius=3)
        return
    plate(painter, rect, colours.accent, colours.accent, radius=3)
    painter.setPen(pen(colours.on_accent, rect.width() / 7))
    painter.drawPolyline([_at(rect, 0.24, 0.53), _at(rect, 0.42, 0.71), _at(rect, 0.77, 0.3)])


def _return_arrow(painter: QPainter, rect: QRectF, colour: QColor | str, width: float) -> None:
    path = QPainterPath(_at(rect, 0, 0.3))
    path.lineTo(_at(rect, 0.6, 0.3))
    path.cubicTo(_at(rect, 1.15, 0.3), _at(rect, 1.15, 1), _at(rect, 0.6, 1))
    path.lineTo(_at(rect, 0.3, 1))
    path.moveTo(_at(rect, 0.3, 0))
    path.lineTo(_at(rect, 0, 0.3))
    path.lineTo(_at(rect, 0.3, 0.6))
    painter.strokePath(path, pen(colour, width))


def warning_sign(painter: QPainter, rect: QRectF, colour: QColor) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(pen(colour, rect.width() / 9))
    painter.drawPolygon([_at(rect, 0.5, 0.05), _at(rect, 1, 0.92), _at(rect, 0, 0.92)])
    painter.drawLine(QLineF(_at(rect, 0.5, 0.38), _at(rect, 0.5, 0.58)))
    painter.drawPoint(_at(rect, 0.5, 0.75))


def _skull(painter: QPainter, rect: QRectF, colour: QColor) -> None:
    size = rect.width()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawEllipse(_at(rect, 0.5, 0.4), size * 0.5, size * 0.43)
    painter.drawRect(QRectF(_at(rect, 0.25, 0.6), _at(rect, 0.75, 1.02)))
    painter.setBrush(QColor(theme.current().card))
    for x in (0.3, 0.7):
        painter.drawEllipse(_at(rect, x, 0.46), size * 0.13, size * 0.13)


def _at(rect: QRectF, x: float, y: float) -> QPointF:
    return QPointF(rect.left() + rect.width() * x, rect.top() + rect.height() * y)
