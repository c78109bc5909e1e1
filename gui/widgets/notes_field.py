"""A framed field for a few lines of notes."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.inputs import TextEdit

_MOST_LINES = 7
_PADDING = 12


class NotesField(TextEdit):
    """Grows with its text, up to a few lines."""

    def __init__(self, label: str, example: str, name: str) -> None:
        super().__init__(label, example, name=name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.viewport().setAutoFillBackground(False)
        self.textChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        metrics, room = self.fontMetrics(), QRect(0, 0, self.width() - _PADDING, 0)
        text = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self.toPlainText()[:1000] + " ")
        lines = max(1, min(_MOST_LINES, round(text.height() / metrics.lineSpacing())))
        return QSize(0, lines * (metrics.lineSpacing() + 1) + _PADDING)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        with QPainter(self.viewport()) as painter:
            edge = colours.accent if self.hasFocus() else colours.edge
            painting.plate(painter, QRectF(self.viewport().rect()), colours.field, edge)
        super().paintEvent(event)
