"""A framed field for a few lines of notes."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.inputs import TextEdit

_MOST_LINES = 7


class NotesField(TextEdit):
    """Grows with its text, up to a few lines."""

    def __init__(self, label: str, example: str, name: str) -> None:
        super().__init__(label, example, name=name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.viewport().setAutoFillBackground(False)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        lines = max(1, min(_MOST_LINES, round(self.document().size().height())))
        return QSize(0, lines * self.fontMetrics().lineSpacing() + 12)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        with QPainter(self.viewport()) as painter:
            edge = colours.accent if self.hasFocus() else colours.edge
            painting.plate(painter, QRectF(self.viewport().rect()), colours.field, edge)
        super().paintEvent(event)
