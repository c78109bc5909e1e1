"""A list of a character's things, each with small buttons: abilities, spells, the pack."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QStatusTipEvent,
    QTextLayout,
)
from PySide6.QtWidgets import QApplication, QToolTip

from woundbox.core.presentation.commands import Command
from woundbox.core.presentation.rows import HELD, POINTS, STEPS, RecordLine
from woundbox.core.presentation.spans import Spans
from woundbox.gui import spans
from woundbox.gui.style import painting, speech, theme
from woundbox.gui.widgets.controls import ENTER_KEYS
from woundbox.gui.widgets.rows_view import RowsView

_PAD, _RULE, _GAP = 2, 5, 4
_LEAST_TITLE = 5
"""In lines of text. With less room than this beside the buttons, they go under the title."""
_SIDEWAYS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class RecordLinesView(RowsView[RecordLine]):
    """Paints `RecordLine` rows. Left and Right choose among the current row's buttons."""

    chip_triggered = Signal(object)

    def __init__(self, label: str, name: str) -> None:
        self._layouts: dict[tuple[Spans, int], QTextLayout] = {}
        self._pointed: tuple[int, int] | None = None
        self._held: tuple[int, int] | None = None
        self._chosen = ("", -1)
        """The key of a row, and which of its buttons the arrow keys are on."""
        super().__init__(label, name)

    def restyle(self) -> None:
        self._layouts.clear()
        super().restyle()

    def row_size(self, row: RecordLine) -> QSize:
        width = self.viewport().width()
        bottom = self._title_area(QRect(0, 0, width, 0), row).bottom()
        bottom = max(
            [bottom, *(each.bottom() for each in self.chip_rects(QRect(0, 0, width, 0), row))]
        )
        body = self._layout(row.body, width).boundingRect().height() + _PAD if row.body else 0
        return QSize(width, round(bottom + body) + _PAD)

    def chip_rects(self, rect: QRect, row: RecordLine) -> list[QRectF]:
        top = rect.top() + self._lead(row)
        if self._is_stacked(rect, row):
            top = round(self._title_area(rect, row).bottom())
        left, found = rect.right() + 1 - self._chips_width(row), []
        for chip in row.chips:
            width, gap = self._chip_width(chip)
            found.append(QRectF(left + gap, top, width, self._chip_height(row)))
            left += gap + width
        return found

    def paint_row(
        self, painter: QPainter, rect: QRect, row: RecordLine, hovered: bool, focused: bool
    ) -> None:
        colours, index = theme.current(), self.rows.index(row)
        if row.ruled and index:
            painting.fill(
                painter, QRectF(rect.left(), rect.top() + 2, rect.width(), 1), colours.line
            )
        area = QRectF(rect.adjusted(0, self._lead(row) - 1, 0, 0))
        chosen = self._chosen_in(row)
        if focused and chosen < 0:  # A ring would run through the first letters.
            painting.plate(painter, area, colours.selected, colours.accent, 1, 2)
        elif hovered and row.run and not self._pointed:
            painting.plate(painter, area, colours.hover, None)
        title, chips = self._title_area(rect, row), self.chip_rects(rect, row)
        text = self._layout(row.spans, round(title.width()))
        text.draw(
            painter, QPointF(title.left(), title.center().y() - text.boundingRect().height() / 2)
        )
        if row.note and chips:
            painter.setPen(colours.ink("plain"))
            note = QRectF(
                rect.left(), chips[0].top(), chips[0].left() - rect.left() - _GAP, chips[0].height()
            )
            painter.drawText(
                note, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, row.note
            )
        for at, (chip, where) in enumerate(zip(row.chips, chips, strict=True)):
            self._paint_chip(painter, where, chip, hovered and self._pointed == (index, at))
        if row.body:
            body = self._layout(row.body, rect.width())
            top = rect.bottom() - _PAD - body.boundingRect().height()
            body.draw(painter, QPointF(rect.left(), top))
        if focused and chosen >= 0:
            painting.focus_ring(painter, chips[chosen])

    def _paint_chip(self, painter: QPainter, rect: QRectF, chip: Command, hovered: bool) -> None:
        colours = theme.current()
        if chip.short in POINTS:
            square = QRectF(0, 0, rect.width(), rect.width())
            square.moveCenter(rect.center())
            shape = "pip" if chip.short == HELD else "spent"
            painting.stamp(painter, square, painting.draw_box, shape, "accent", hovered)
            return
        painting.plate(
            painter,
            rect,
            colours.hover if hovered and not chip.is_dim else None,
            colours.line if chip.is_dim else colours.edge,
        )
        painter.setPen(QColor(colours.faint) if chip.is_dim else colours.ink("plain"))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, chip.short or chip.label)

    def _lead(self, row: RecordLine) -> int:
        return _PAD + _RULE * row.ruled

    def _chip_height(self, row: RecordLine) -> int:
        return self.em + (4 if row.chips[-1].short in STEPS else 7)

    def _chip_width(self, chip: Command) -> tuple[int, int]:
        """Its width, and the gap before it."""
        if chip.short in POINTS:
            return self.em + 5, 0
        words = self.fontMetrics().horizontalAdvance(chip.short or chip.label)
        return max(self.em + 7, words + 14), _GAP

    def _chips_width(self, row: RecordLine) -> int:
        return sum(sum(self._chip_width(chip)) for chip in row.chips)

    def _room_beside(self, rect: QRect, row: RecordLine) -> int:
        note = self.fontMetrics().horizontalAdvance(row.note) + 2 * _GAP if row.note else 0
        return rect.width() - self._chips_width(row) - note

    def _is_stacked(self, rect: QRect, row: RecordLine) -> bool:
        return bool(row.chips) and self._room_beside(rect, row) < _LEAST_TITLE * self.em

    def _title_area(self, rect: QRect, row: RecordLine) -> QRectF:
        is_beside = row.chips and not self._is_stacked(rect, row)
        width = self._room_beside(rect, row) if is_beside else rect.width()
        height = self._layout(row.spans, width).boundingRect().height()
        least = self._chip_height(row) if is_beside else 0
        return QRectF(rect.left(), rect.top() + self._lead(row), width, max(height, least))

    def _layout(self, words: Spans, width: int) -> QTextLayout:
        if (found := self._layouts.get((words, width))) is None:
            if len(self._layouts) > 4 * len(self.rows) + 10:
                self._layouts.clear()
            found = self._layouts[words, width] = spans.laid_out(words, self.font(), width)
        return found

    def _chip_at(self, point: QPoint) -> tuple[int, int] | None:
        """The row and the number of the button at that point."""
        if not (index := self.indexAt(point)).isValid():
            return None
        rects = self.chip_rects(self.visualRect(index), self.rows[index.row()])
        found = (at for at, rect in enumerate(rects) if rect.contains(QPointF(point)))
        return next(((index.row(), at) for at in found), None)

    def _chosen_in(self, row: RecordLine) -> int:
        key, at = self._chosen
        return min(at, len(row.chips) - 1) if key == row.key else -1

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if (pointed := self._chip_at(event.position().toPoint())) != self._pointed:
            self._pointed = pointed
            self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_left = event.button() == Qt.MouseButton.LeftButton
        self._held = self._chip_at(event.position().toPoint()) if is_left else None
        if self._held:
            self._by_keyboard = False
            self.setCurrentIndex(self.rows_model.index(self._held[0]))
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Two quick clicks on − or + count twice. On anything else they count once."""
        super().mouseDoubleClickEvent(event)
        found = self._chip_at(event.position().toPoint())
        if found and self.rows[found[0]].chips[found[1]].short in STEPS:
            self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, self._held = self._held, None
        if not held:
            super().mouseReleaseEvent(event)
        elif held == self._chip_at(event.position().toPoint()):
            self.chip_triggered.emit(self.rows[held[0]].chips[held[1]])

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (found := self._chip_at(event.pos())):
            tip = spans.tooltip(_tip(self.rows[found[0]].chips[found[1]]))
            QToolTip.showText(event.globalPos(), tip, self)
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, key = self.current_row(), Qt.Key(event.key())
        if row and key in _SIDEWAYS:
            at = max(-1, min(len(row.chips) - 1, self._chosen_in(row) + _SIDEWAYS[key]))
            self._chosen, self._by_keyboard = (row.key, at), True
            tip = row.tip if at < 0 else _tip(row.chips[at])
            QApplication.sendEvent(self, QStatusTipEvent(tip))
            speech.announce(self, tip)
            self.viewport().update()
        elif row and key in (*ENTER_KEYS, Qt.Key.Key_Space) and self._chosen_in(row) >= 0:
            if not event.isAutoRepeat():
                self.chip_triggered.emit(row.chips[self._chosen_in(row)])
        else:
            super().keyPressEvent(event)


def _tip(chip: Command) -> str:
    return f"{chip.label} ({chip.tip})" if chip.tip else chip.label
