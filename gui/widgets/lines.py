"""Lists of wrapped text: hazards, weapons, armour, the log."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QTextLayout

from woundbox.core.presentation.rows import SIGNS, Line
from woundbox.core.presentation.spans import Span, Spans
from woundbox.gui import spans
from woundbox.gui.models.rows import RowsModel
from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.rows_view import RowsView

_PAD = 3


class LineView(RowsView[Line]):
    """A list view of `Line` rows: wrapped text, each perhaps with a check box or a button."""

    def __init__(
        self,
        label: str,
        name: str,
        empty: str,
        model: RowsModel[Line] | None = None,
        *,
        fitted: bool = True,
        inset: int = 0,
    ) -> None:
        """`empty` says what goes here."""
        self._layouts: dict[tuple[Spans, int], QTextLayout] = {}
        self._empty = (Span(empty, "muted"),)
        self._inset = inset
        super().__init__(label, name, model, fitted=fitted)
        self.rows_model.refilled.connect(self._describe)
        self._describe()

    def _describe(self) -> None:
        if (words := "" if self.rows else self._empty[0].text) != self.accessibleDescription():
            self.setAccessibleDescription(words)

    def restyle(self) -> None:
        self._layouts.clear()
        super().restyle()

    def content_height(self) -> int:
        if self.rows:
            return super().content_height()
        return round(self._layout(self._empty, self.viewport().width()).boundingRect().height())

    def row_size(self, row: Line) -> QSize:
        height = self._text(row).boundingRect().height()
        if row.button and row.button not in SIGNS:
            height = max(height, self.em + 9)
        return QSize(self.viewport().width(), round(height) + 2 * _PAD)

    def target(self, rect: QRect, row: Line) -> QRect:
        if not row.button:
            return rect
        height = self.em + (4 if row.button in SIGNS else 9)
        top = rect.top() + 1 if row.button in SIGNS else rect.center().y() - height // 2 + 1
        width = self._button_width(row)
        return QRect(rect.right() + 1 - width, top, width, height)

    def paint_row(
        self, painter: QPainter, rect: QRect, row: Line, hovered: bool, focused: bool
    ) -> None:
        colours, area = theme.current(), QRectF(rect)
        if hovered and row.run and not row.button:
            painting.plate(painter, area, colours.hover, None)
        area.adjust(self._inset, 0, -self._inset, 0)
        if row.checked is not None:
            size = self.em * 0.85
            box = QRectF(area.left() + 2, area.center().y() - size / 2, size, size)
            painting.check_box(painter, box, row.checked)
        text = self._text(row)
        top = area.center().y() - text.boundingRect().height() / 2
        text.draw(painter, QPointF(area.left() + self._indent(row), top))
        if row.note:
            painter.setPen(colours.ink("muted"))
            width = self._note_width(row)
            note = self.fontMetrics().elidedText(row.note, Qt.TextElideMode.ElideRight, width)
            painter.drawText(
                area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, note
            )
        if row.button:
            self._paint_button(painter, QRectF(self.target(rect, row)), row.button, hovered)
        if focused:
            painting.focus_ring(painter, QRectF(self.target(rect, row)))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                self._layout(self._empty, self.viewport().width()).draw(painter, QPointF())

    def _paint_button(self, painter: QPainter, rect: QRectF, label: str, hovered: bool) -> None:
        if label in SIGNS:
            painting.stamp(painter, rect, painting.draw_sign, label, hovered)
            return
        colours = theme.current()
        painting.plate(painter, rect, colours.hover if hovered else None, colours.edge)
        painter.setPen(colours.ink("plain"))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, label)

    def _indent(self, row: Line) -> int:
        return 0 if row.checked is None else round(self.em * 1.35)

    def _button_width(self, row: Line) -> int:
        if row.button in SIGNS:
            return self.em + 4
        return self.fontMetrics().horizontalAdvance(row.button) + 20 if row.button else 0

    def _note_width(self, row: Line) -> int:
        wanted = self.fontMetrics().horizontalAdvance(row.note) + 2 if row.note else 0
        return min(wanted, self.viewport().width() // 2)

    def _text(self, row: Line) -> QTextLayout:
        taken = self._indent(row) + self._button_width(row) + self._note_width(row)
        return self._layout(row.spans, self.viewport().width() - taken - 4 - 2 * self._inset)

    def _layout(self, words: Spans, width: int) -> QTextLayout:
        if (found := self._layouts.get((words, width))) is None:
            if len(self._layouts) > 2 * len(self.rows) + 10:
                self._layouts.clear()
            found = self._layouts[words, width] = spans.laid_out(words, self.font(), width)
        return found
