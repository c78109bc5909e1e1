"""A label of coloured words."""

import math
from collections.abc import Iterable

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QTextLayout
from PySide6.QtWidgets import QLabel, QSizePolicy

from woundbox.core.presentation.spans import Spans, text_of
from woundbox.gui import spans
from woundbox.gui.spans import Span
from woundbox.gui.style import painting, theme

_UNLIMITED = 100_000
_STEP = 8


class SpanLabel(QLabel):
    """A label that paints spans. A rich-text QLabel would lay its window out at every change."""

    def __init__(self, name: str = "", *, wrap: bool = True, focusable: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setObjectName(name)
        self.spans: Spans = ()
        self._wrap = wrap
        self._is_unannounced = False
        """The words changed and took the same room, so the layout was not told."""
        self._layouts: dict[int, QTextLayout] = {}
        self._heights: dict[int, int] = {}
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(wrap)
        self.setSizePolicy(policy)
        if focusable:
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    @property
    def words(self) -> str:
        return text_of(self.spans)

    def text(self) -> str:
        return self.words

    def set_spans(self, new: Iterable[Span]) -> None:
        if (new := tuple(new)) == self.spans:
            return
        before = self._room() if self.isVisible() else None
        self.spans, self._layouts, self._heights = new, {}, {}
        self.setAccessibleName(self.words)
        self._is_unannounced = before is not None and self._room() == before
        if not self._is_unannounced:
            self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        if not self._wrap:
            return -1
        if width not in self._heights:
            if len(self._heights) > 20:
                self._heights.clear()
            self._heights[width] = math.ceil(self._layout(width).boundingRect().height())
        return self._heights[width]

    def sizeHint(self) -> QSize:
        if self._wrap:
            em = self.fontMetrics().height()
            return QSize(10 * em, em)
        layout = self._layout(_UNLIMITED)
        # In steps, so that one digit turning into another seldom changes it.
        width = math.ceil((layout.maximumWidth() + 1) / _STEP) * _STEP
        return QSize(width, math.ceil(layout.boundingRect().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(40, self.fontMetrics().height()) if self._wrap else self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_unannounced:  # The layout may have the old words' height for this width.
            self._is_unannounced = False
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        layout = self._layout(self.width())
        with QPainter(self) as painter:
            if self.hasFocus():
                colours = theme.current()
                painting.plate(painter, QRectF(self.rect()), colours.selected, colours.accent, 1, 4)
            top = max(0.0, (self.height() - layout.boundingRect().height()) / 2)
            layout.draw(painter, QPointF(0, top))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._layouts, self._heights = {}, {}
        super().changeEvent(event)

    def _room(self) -> int | QSize:
        if self._wrap:
            return max(self.minimumHeight(), self.heightForWidth(self.width()))
        return self.sizeHint()

    def _layout(self, width: int) -> QTextLayout:
        if width not in self._layouts:
            if len(self._layouts) > 2:
                self._layouts.clear()
            align = self.alignment() if width < _UNLIMITED else Qt.AlignmentFlag.AlignLeft
            self._layouts[width] = spans.laid_out(self.spans, self.font(), width, align)
        return self._layouts[width]
