"""A grid of tiles that are clicked: stats to roll, and amounts of Grit to choose from."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QListView

from woundbox.core.presentation.rows import Tile
from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.rows_view import RowsView

_GAP = 5


class TileView(RowsView[Tile]):
    """A list view that lays `Tile` rows out as a grid."""

    def __init__(
        self, label: str, name: str, value_scale: float = 1.4, most_across: int = 3
    ) -> None:
        """With no `most_across`, each tile is as wide as its label."""
        self._most_across = most_across
        self._value_scale = value_scale
        super().__init__(label, name)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)

    def set_rows(self, rows: list[Tile]) -> None:
        if [row.label for row in rows] != [row.label for row in self.rows]:
            self.restyle()  # Each tile's width depends on the others.
        super().set_rows(rows)

    def set_value_scale(self, scale: float) -> None:
        if scale != self._value_scale:
            self._value_scale = scale
            self.restyle()

    def row_size(self, row: Tile) -> QSize:
        width, advance = self.viewport().width() - 1, self.fontMetrics().horizontalAdvance
        height = round(self.em * (1.5 + self._value_scale)) + _GAP
        if not self._most_across:
            return QSize(min(width, max(self.em * 3, advance(row.label)) + 3 * _GAP), height)
        # A user's long label is cut short, rather than given a line to itself.
        widest = min(self.em * 6, max(advance(each.label) for each in self.rows[:12]))
        across = min(self._most_across, max(3, len(self.rows)), width // (widest + 2 * _GAP))
        return QSize(width // max(1, across), height)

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
        top = QRectF(tile.left() + 2, tile.top() + self.em * 0.25, tile.width() - 4, self.em)
        rest = QRectF(top.left(), top.bottom(), top.width(), self.em * self._value_scale)
        if row.notes:
            rest = self._paint_note(painter, rest, row)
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

    def _paint_note(self, painter: QPainter, area: QRectF, row: Tile) -> QRectF:
        """Returns the room that is left for the value."""
        large, small = QFontMetrics(theme.font(self._value_scale, bold=True)), theme.font(0.85)
        value = large.horizontalAdvance(row.value) + 2
        for note in row.notes:
            spare = area.width() - value - QFontMetrics(small).horizontalAdvance(note) - 3
            if spare >= 0:
                left = area.left() + spare / 2
                base = area.center().y() + (large.ascent() - large.descent()) / 2
                painter.setFont(small)
                painter.setPen(theme.current().ink("muted"))
                painter.drawText(QPointF(left + value + 3, base), note)
                return QRectF(left, area.top(), value, area.height())
        return area
