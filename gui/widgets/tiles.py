"""A grid of tiles that are clicked: stats to roll, and amounts of Grit to choose from."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QListView

from woundbox.gui import theme
from woundbox.gui.models.rows import Tile
from woundbox.gui.widgets import painting
from woundbox.gui.widgets.rows_view import RowsView

_GAP = 5


class TileView(RowsView[Tile]):
    def __init__(
        self, label: str, name: str, value_scale: float = 1.4, most_across: int = 3
    ) -> None:
        self._most_across = most_across
        self._value_scale = value_scale
        super().__init__(label, name)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)

    def row_size(self, row: Tile) -> QSize:
        width = self.viewport().width() - 1
        across = max(3, min(self._most_across, len(self.rows), width // (self.em * 5)))
        return QSize(width // across, round(self.em * (1.5 + self._value_scale)) + _GAP)

    def paint_row(
        self, painter: QPainter, rect: QRect, row: Tile, hovered: bool, focused: bool
    ) -> None:
        colours = theme.current()
        tile = painting.inset(QRectF(rect), _GAP / 2)
        fill = colours.selected if row.chosen else colours.hover if hovered else None
        edge = colours.accent if row.chosen or hovered else colours.edge
        painting.plate(painter, tile, fill, edge, 2 if row.chosen else 1, 7)
        if focused:
            painting.focus_ring(painter, QRectF(rect))
        top = QRectF(tile.left() + 3, tile.top() + self.em * 0.25, tile.width() - 6, self.em)
        rest = QRectF(top.left(), top.bottom(), top.width(), self.em * self._value_scale)
        for area, text, font, ink in (
            (top, row.label, self.font(), colours.ink("muted")),
            (rest, row.value, theme.font(self._value_scale, bold=True), colours.ink(row.ink)),
        ):
            painter.setFont(font)
            painter.setPen(ink)
            shown = QFontMetrics(font).elidedText(
                text, Qt.TextElideMode.ElideRight, int(area.width())
            )
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, shown)
