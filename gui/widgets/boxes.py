"""A track of wound boxes: wrapping while there are few, and a bar when there are many."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QStatusTipEvent
from PySide6.QtWidgets import QAbstractSlider, QApplication, QListView, QToolTip, QWidget

from woundbox.core.presentation.boxes import MOST_BOXES, Box, BoxTrack
from woundbox.core.presentation.spans import one_line
from woundbox.gui import spans
from woundbox.gui.style import painting, speech, theme
from woundbox.gui.style.motion import Motion
from woundbox.gui.widgets.controls import ENTER_KEYS
from woundbox.gui.widgets.layouts import column
from woundbox.gui.widgets.rows_view import RowsView

_LINE_GAP = 9


class BoxView(RowsView[Box]):
    def __init__(self, name: str, size: float) -> None:
        self._size = size
        super().__init__("", name)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.flash = Motion(self.viewport())
        self._fresh: set[str] = set()

    def set_rows(self, rows: list[Box]) -> None:
        marked = {box.key for box in self.rows if box.marked}
        fresh = [at for at, box in enumerate(rows) if box.marked and box.key not in marked]
        super().set_rows(rows)
        if fresh:
            self._fresh = {rows[at].key for at in fresh}
            area = QRect()
            for at in fresh:
                area |= self.target(self.visualRect(self.rows_model.index(at)), rows[at])
            self.flash.start(area)

    @property
    def _pitch(self) -> int:
        return round(self.em * self._size * 1.2)

    def row_size(self, row: Box) -> QSize:
        width = self._pitch + _LINE_GAP * row.after_line
        if row.caption:
            width += round(spans.laid_out(row.caption, self.font(), 1000).maximumWidth()) + 12
        return QSize(max(self._pitch, min(width, self.viewport().width() - 1)), self._pitch)

    def target(self, rect: QRect, row: Box) -> QRect:
        return QRect(rect.left() + _LINE_GAP * row.after_line, rect.top(), self._pitch, self._pitch)

    def paint_row(
        self, painter: QPainter, rect: QRect, row: Box, hovered: bool, focused: bool
    ) -> None:
        cell = QRectF(self.target(rect, row))
        if row.after_line:
            x = rect.left() + _LINE_GAP / 2
            painter.setPen(painting.pen(theme.current().muted))
            painter.drawLine(QLineF(x, cell.top() + 3, x, cell.bottom() - 3))
        if row.marked and row.key in self._fresh and (left := self.flash.left):
            glow = theme.current().wash(row.ink, left * 0.6)
            painting.plate(painter, cell, glow, None, radius=self._pitch / 4)
        painting.paint_box(painter, painting.inset(cell, round(self._pitch / 12)), row, hovered)
        if focused:
            painting.plate(painter, cell, None, theme.current().text, 2, 7)
        if row.caption:
            text = spans.laid_out(row.caption, self.font(), rect.right() - cell.right() - 4)
            top = cell.center().y() - text.boundingRect().height() / 2
            text.draw(painter, QPointF(cell.right() + 4, top))


class BoxBar(QAbstractSlider):
    """Its value is the box that the pointer or the arrow keys are on."""

    triggered = Signal(object)

    def __init__(self, name: str, track: BoxTrack, explain: Callable[[Box], str]) -> None:
        super().__init__(orientation=Qt.Orientation.Horizontal)
        self.setObjectName(name)
        self.track = track
        self._explain = explain
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.valueChanged.connect(self._moved)

    def set_track(self, track: BoxTrack) -> None:
        self.track = track
        self.blockSignals(True)
        self.setRange(0, track.length - 1)
        self.setValue(track.marked)
        self.blockSignals(False)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(120, round(self.fontMetrics().height() * 1.5))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, track = theme.current(), self.track
        area = painting.inset(QRectF(self.rect()), 2)
        step = area.width() / track.length
        with QPainter(self) as painter:
            painting.bar(painter, area, track)
            painter.setPen(painting.pen(colours.text, 2))
            left = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(area.adjusted(8, 0, 0, 0), left, str(track.marked))
            if self.hasFocus() or self.underMouse():
                x = area.left() + step * (self.value() + 0.5)
                painter.drawLine(QLineF(x, 1, x, self.height() - 1))
            if self.hasFocus():
                painting.focus_ring(painter, QRectF(self.rect()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(event)
        tip = spans.tooltip(self._explain(self.track.box(self.value())))
        QToolTip.showText(event.globalPosition().toPoint(), tip, self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._point_at(event)
            self.triggered.emit(self.track.box(self.value()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A double click is one click."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            self.triggered.emit(self.track.box(self.value()))
        else:
            super().keyPressEvent(event)

    def _point_at(self, event: QMouseEvent) -> None:
        self.setValue(int((event.position().x() - 2) / (self.width() - 4) * self.track.length))

    def _moved(self) -> None:
        text = one_line(self._explain(self.track.box(self.value())))
        QApplication.sendEvent(self, QStatusTipEvent(text))
        if self.hasFocus():
            speech.announce(self, text)


class TrackWidget(QWidget):
    triggered = Signal(object)
    menu_wanted = Signal(str, object, QPoint)

    def __init__(self, track: BoxTrack, size: float, explain: Callable[[Box], str]) -> None:
        super().__init__()
        self._key, self._explain = track.key, explain
        self._bar: BoxBar | None = None
        self._view = BoxView(f"boxes:{track.key}", size)
        self._view.rows_model.explain = explain
        self._view.triggered.connect(self.triggered)
        self._view.menu_wanted.connect(self._want_menu)
        self._layout = column(self._view)
        self.setLayout(self._layout)

    def set_track(self, track: BoxTrack) -> None:
        as_bar = track.length > MOST_BOXES
        if as_bar and self._bar is None:
            self._bar = BoxBar(f"bar:{track.key}", track, self._explain)
            self._bar.triggered.connect(self.triggered)
            self._layout.addWidget(self._bar)
        if self._bar:
            self._bar.setAccessibleName(track.label)
            self._bar.setVisible(as_bar)
            self._view.setVisible(not as_bar)
            if as_bar:
                self._bar.set_track(track)
        self._view.setAccessibleName(track.label)
        self._view.set_rows([] if as_bar else track.boxes())

    def _want_menu(self, box: Box, point: QPoint) -> None:
        self.menu_wanted.emit(self._key, box, point)
