"""The tiles of the Players' view: the largest type at which all fit, and how one is painted."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QKeyEvent, QPainter, QPicture, QWheelEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from woundbox.core.display.players_view import SeenRow
from woundbox.core.text import number, tr
from woundbox.gui import spans
from woundbox.gui.models.rows import Index, RowsModel
from woundbox.gui.style import painting, theme

SMALLEST_TYPE = 11
"""In pixels. Those who do not fit even then are counted in a last tile."""
SECTION_GAP = 0.6
"""This and the sizes below are in units of the type's size."""
_PLAIN, _DETAILED = (17.0, 2.0), (25.0, 3.5)
_MOST_STRETCH = 1.2
_ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)


class Grid(NamedTuple):
    """How one group of tiles is laid out."""

    columns: int
    lines: int
    tile_height: int


def fitted(
    groups: Sequence[Sequence[SeenRow]], room: QSize, largest: int
) -> tuple[int, list[Grid]]:
    """The size of type, and a grid for each group. They stand one under the other."""
    shapes = [_DETAILED if any(row.headline for row in rows) else _PLAIN for rows in groups]
    gaps = SECTION_GAP * max(0, sum(map(bool, groups)) - 1)
    for size in range(max(largest, SMALLEST_TYPE), SMALLEST_TYPE - 1, -1):
        across = [int(room.width() / (width * size)) for width, _ in shapes]
        lines = [math.ceil(len(rows) / max(1, n)) for rows, n in zip(groups, across, strict=True)]
        needed = sum(n * height for n, (_, height) in zip(lines, shapes, strict=True))
        stretch = (room.height() / size - gaps) / (needed or 1)
        if stretch >= 1 and all(n or not rows for n, rows in zip(across, groups, strict=True)):
            break
    grids, left = [], room.height() - gaps * size
    for rows, count, most, (_, height) in zip(groups, lines, across, shapes, strict=True):
        tile_height = int(height * size * max(1, min(stretch, _MOST_STRETCH)))
        columns = min(max(1, most), math.ceil(len(rows) / count)) if rows else 1
        count = min(count, max(1, int(left / tile_height)))
        left -= count * tile_height
        grids.append(Grid(columns, count, tile_height))
    return size, grids


class Tiles(QListView):
    """One group of members, in a grid that never scrolls."""

    def __init__(self, label: str, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName(name)
        self.setAccessibleName(label)
        self.rows_model: RowsModel[SeenRow] = RowsModel(self)
        self.type_size = SMALLEST_TYPE
        self.setModel(self.rows_model)
        self.setItemDelegate(_TileDelegate(self))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setFrameShape(QListView.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoScroll(False)
        self.viewport().setAutoFillBackground(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.shows_focus = False

    def show_rows(
        self, rows: Sequence[SeenRow], grid: Grid, size: int, top: int, width: int
    ) -> None:
        if len(rows) > (room := grid.columns * grid.lines):
            more = SeenRow(key="", name=tr("and {n} more", n=len(rows) - room + 1), side="neutral")
            rows = (*rows[: room - 1], more)
        self.rows_model.set_rows(rows)
        self.setVisible(bool(rows))
        # Qt wraps a tile that would touch the last pixel.
        tile = QSize((width - 2) // grid.columns, grid.tile_height)
        self.setGeometry(0, top, width, grid.lines * grid.tile_height)
        if (tile, size) != (self.gridSize(), self.type_size):
            self.type_size = size
            self.setGridSize(tile)
            self.doItemsLayout()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.shows_focus = self.shows_focus or event.key() in _ARROWS
        super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class _TileDelegate(QStyledItemDelegate):
    """Paints each row as a tile of the grid."""

    def __init__(self, view: Tiles) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        rect = painting.inset(QRectF(option.rect), max(1.5, view.type_size * 0.12))
        painter.save()
        _paint_tile(painter, rect, view.rows_model.rows[index.row()], view.type_size)
        if view.shows_focus and QStyle.StateFlag.State_HasFocus in option.state:
            painting.focus_ring(painter, rect)
        painter.restore()


def sized_font(pixels: float, *, bold: bool = False, serif: bool = False) -> QFont:
    font = theme.font(bold=bold, serif=serif)
    font.setPixelSize(max(1, round(pixels)))
    return font


def _paint_tile(painter: QPainter, rect: QRectF, row: SeenRow, em: int) -> None:
    colours = theme.current()
    fill = colours.selected if row.has_turn else None if row.is_dead else colours.card
    edge, width = (colours.accent, max(2, em / 9)) if row.has_turn else (colours.line, 1)
    painting.plate(painter, rect, fill, edge, width, em * 0.35)
    first = rect.adjusted(em * 0.5, 0, -em * 0.55, 0)
    if row.headline:
        first.setHeight(em * 1.5)
        first.moveTop(rect.center().y() - em * 1.45)
    if row.turn_number is not None:
        place = QRectF(rect.left(), first.top(), em * 1.45, first.height())
        font = sized_font(em * (0.7 if -9 <= row.turn_number <= 99 else 0.5))
        _write(painter, place, number(row.turn_number), font, colours.ink("muted"), right=True)
        first.setLeft(first.left() + em * 1.25)
    if row.key:
        _paint_marker(painter, first, row, em)
    first.setLeft(first.left() + em * 1.1)
    if row.headline:
        line = first.translated(0, em * 1.4)
        _paint_details(painter, line, row, _size_to_fit(row, line.width(), em))
    if row.wounds:
        is_quiet = row.is_dead or row.wounds.ink == "plain"
        ink = colours.ink("muted" if is_quiet else row.wounds.ink)
        font = sized_font(em * 0.85, bold=not is_quiet)
        first.setRight(first.right() - _write(painter, first, row.wounds.text, font, ink, True))
        first.setRight(first.right() - em * 0.4)
    font = sized_font(em, bold=not row.is_dead)
    font.setStrikeOut(row.is_dead)
    if (long := QFontMetricsF(font).horizontalAdvance(row.name) / max(1, first.width())) > 1:
        font.setPixelSize(max(int(em / long), round(em * 0.75)))
    ink = colours.ink("muted" if row.is_dead else "plain")
    _write(painter, first, row.name, font, ink)


def _paint_marker(painter: QPainter, line: QRectF, row: SeenRow, em: int) -> None:
    """A pointer for the turn. Otherwise the side, as in the GM's rows."""
    colours, size = theme.current(), em * 0.3
    if row.has_turn:
        painting.pointer(painter, line, em * 0.75, colours.ink("accent"))
        return
    middle = QPointF(line.left() + em * 0.35, line.center().y())
    ink = colours.ink("muted" if row.is_dead else "grave" if row.side == "foes" else "accent")
    painter.setPen(painting.pen(ink, em / 12))
    painter.setBrush(Qt.BrushStyle.NoBrush if row.side == "neutral" else ink)
    if row.side == "foes":
        corners = ((size, 0), (0, size), (-size, 0), (0, -size))
        painter.drawPolygon([middle + QPointF(*corner) for corner in corners])
    else:
        painter.drawEllipse(middle, size * 0.85, size * 0.85)


def _size_to_fit(row: SeenRow, width: float, em: int) -> int:
    """Details get smaller before any is cut off, since the last may be Dying."""
    endless, nowhere = QRectF(0, 0, 10**6, em), QPicture()
    with QPainter(nowhere) as painter:
        _paint_details(painter, endless, row, em)
    return max(round(em * 0.65), min(em, int(em * 0.97 * width / max(1, endless.left()))))


def _paint_details(painter: QPainter, line: QRectF, row: SeenRow, em: int) -> None:
    """It moves the left edge of `line` past what it paints."""
    colours, small, side = theme.current(), sized_font(em * 0.68), round(em * 0.78)

    def advance(by: float) -> None:
        line.setLeft(min(line.right(), line.left() + by))

    bold = sized_font(em * 0.68, bold=True)
    advance(_write(painter, line, row.headline, bold, colours.ink("plain")) + em * 0.4)
    for track in row.tracks:
        for shape, ink in track.boxes:
            if line.width() >= side:
                square = QRectF(round(line.left()), round(line.center().y() - side / 2), side, side)
                painting.stamp(painter, square, painting.draw_box, shape, ink)
                advance(side * (0.85 if shape in ("pip", "spent") else 1.12))
        if track.marked and not track.boxes:
            text = f"{track.label} {track.count}"
            advance(_write(painter, line, text, small, colours.ink("muted")) + em * 0.2)
        advance(em * 0.18 if track.boxes or track.marked else 0)
    for note in row.notes:
        if line.width() > em * 2:
            advance(em * 0.2)
            font = bold if note.bold else small
            advance(_write(painter, line, note.text, font, colours.ink(note.ink)) + em * 0.2)


def _write(
    painter: QPainter, line: QRectF, text: str, font: QFont, ink: QColor, right: bool = False
) -> float:
    """Draw as much as fits, and return its width."""
    metrics = QFontMetricsF(font)
    text = metrics.elidedText(spans.as_drawn(text), Qt.TextElideMode.ElideRight, line.width() + 1)
    side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(line, side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)
    return metrics.horizontalAdvance(text)
