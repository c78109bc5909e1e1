"""A track that is too long for boxes, drawn as a bar."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QStatusTipEvent
from PySide6.QtWidgets import QAbstractSlider, QApplication, QToolTip

from woundbox.core.presentation.boxes import Box, BoxTrack
from woundbox.core.presentation.spans import one_line
from woundbox.gui import spans
from woundbox.gui.style import painting, speech, theme
from woundbox.gui.widgets.controls import ENTER_KEYS


class BoxBar(QAbstractSlider):
    """A long track as a slider, whose value is the box that the pointer or the keys are on."""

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
            painter.drawText(area.adjusted(8, 0, 0, 0), left, track.count)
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
