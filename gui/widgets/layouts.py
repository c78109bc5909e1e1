"""Cards, and ways of arranging things that follow the width of the window."""

from collections.abc import Sequence

from PySide6.QtCore import QCoreApplication, QEvent, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.labels import Caption, Label

GAP = 10
MARGIN = 12
_UNLIMITED = 100_000
Cell = QWidget | QLayout | None
"""None is a gap that stretches."""


def row(*cells: Cell, stretch: QWidget | QLayout | None = None, spacing: int = 6) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, cells, stretch, spacing)
    return layout


def column(*cells: Cell, stretch: QWidget | QLayout | None = None, spacing: int = 6) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, cells, stretch, spacing)
    return layout


def stack(layout: QBoxLayout, stacked: bool) -> None:
    """Turn a row into a column, or back."""
    direction = QBoxLayout.Direction
    layout.setDirection(direction.TopToBottom if stacked else direction.LeftToRight)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def labelled(label: str, widget: QWidget) -> QVBoxLayout:
    return column(Caption(label), widget, spacing=1)


def finish_layouts() -> None:
    """Run all pending layouts now. Qt would do one parent at a time, and paint after each."""
    for _ in range(6):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def reveal(widget: QWidget, part: QRect | None = None) -> None:
    """Scroll to a widget, once the layouts have made room for it."""
    QTimer.singleShot(30, widget, lambda: _scroll_to(widget, part))


def _scroll_to(widget: QWidget, part: QRect | None) -> None:
    area = widget.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if isinstance(area, QScrollArea) and (page := area.widget()):
        part = part or widget.rect()
        bar, top = area.verticalScrollBar(), widget.mapTo(page, part.topLeft()).y()
        below = top + part.height() + GAP - area.viewport().height()
        # If it is too tall to be seen whole, show its top.
        bar.setValue(min(max(bar.value(), below), top - GAP))


def _fill(layout: QBoxLayout, cells: Sequence[Cell], stretch: Cell, spacing: int) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for cell in cells:
        if cell is None:
            layout.addStretch(1)
        elif isinstance(cell, QLayout):
            layout.addLayout(cell, int(cell is stretch))
        else:
            layout.addWidget(cell, int(cell is stretch))


class Card(QFrame):
    """A rounded plate with a title, which holds a column of widgets."""

    def __init__(self, title: str, *, name: str = "") -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(title)
        self.title = Label(title, "heading", wrap=True)
        self.heading = row(self.title, stretch=self.title, spacing=2)
        self.body = column(self.heading)
        self.body.setContentsMargins(MARGIN, 9, MARGIN, 10)
        self.setLayout(self.body)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        with QPainter(self) as painter:
            if self.rect().adjusted(4, 4, -4, -4).contains(event.rect()):
                painting.fill(painter, event.rect(), colours.card)
            else:
                painting.plate(painter, QRectF(self.rect()), colours.card, colours.line, radius=10)

    def set_title(self, title: str) -> None:
        self.title.setText(title)
        self.setAccessibleName(title)

    def tighten(self) -> None:
        """Hide the title, and narrow the margins."""
        self.title.hide()
        self.body.removeItem(self.heading)
        self.body.setContentsMargins(8, 4, 8, 4)
        self.body.setSpacing(2)

    def add(self, *cells: Cell, stretch: QWidget | None = None) -> None:
        margins = self.body.contentsMargins()
        _fill(self.body, cells, stretch, self.body.spacing())
        self.body.setContentsMargins(margins)


class Flow(QHBoxLayout):
    """A row that wraps. The box layout only keeps the items: a layout in Python would leak them."""

    def __init__(self, *widgets: QWidget, spacing: int = 6, right: bool = False) -> None:
        super().__init__()
        self._widgets: list[QWidget] = []
        self._right = right
        self._measured: list[tuple[QWidget, QSize]] | None = None
        self._heights: dict[int, int] = {}
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(spacing)
        for widget in widgets:
            self.append(widget)

    def append(self, widget: QWidget) -> None:
        self._widgets.append(widget)
        self.addWidget(widget)

    def discard(self, widget: QWidget) -> None:
        self._widgets.remove(widget)
        self.removeWidget(widget)
        widget.hide()
        widget.deleteLater()

    def invalidate(self) -> None:
        self._measured, self._heights = None, {}
        super().invalidate()

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            heights = [max(size.height() for _, size in line) for line in self._lines(width)]
            self._heights[width] = sum(heights) + self.spacing() * max(0, len(heights) - 1)
        return self._heights[width]

    def minimumHeightForWidth(self, width: int) -> int:
        return self.heightForWidth(width)

    def sizeHint(self) -> QSize:
        width = sum(size.width() + self.spacing() for _, size in self._sizes()) - self.spacing()
        return QSize(max(0, width), self.minimumSize().height())

    def minimumSize(self) -> QSize:
        least = QSize(0, 0)
        for _, size in self._sizes():
            least = least.expandedTo(size)
        return least

    def maximumSize(self) -> QSize:
        return QSize(_UNLIMITED, _UNLIMITED)

    def setGeometry(self, rect: QRect) -> None:
        QLayout.setGeometry(self, rect)
        top = rect.top() + max(0, rect.height() - self.heightForWidth(rect.width())) // 2
        for line in self._lines(rect.width()):
            height = max(size.height() for _, size in line)
            width = sum(size.width() + self.spacing() for _, size in line) - self.spacing()
            left = rect.left() + (max(0, rect.width() - width) if self._right else 0)
            for widget, size in line:
                y = top + (height - size.height()) // 2
                widget.setGeometry(left, y, min(size.width(), rect.width()), size.height())
                left += size.width() + self.spacing()
            top += height + self.spacing()

    def _sizes(self) -> list[tuple[QWidget, QSize]]:
        if self._measured is None:
            self._measured = [
                (each, each.sizeHint()) for each in self._widgets if not each.isHidden()
            ]
        return self._measured

    def _lines(self, width: int) -> list[list[tuple[QWidget, QSize]]]:
        lines: list[list[tuple[QWidget, QSize]]] = []
        used = 0
        for widget, size in self._sizes():
            if not lines or used + size.width() > width:
                lines.append([])
                used = 0
            lines[-1].append((widget, size))
            used += size.width() + self.spacing()
        return lines


class Scroller(QScrollArea):
    """The part of a card that scrolls when the window is too short for it."""

    def __init__(self, layout: QLayout, *, follows_content: bool = False) -> None:
        """With `follows_content`, it asks for the height of what it holds."""
        super().__init__(widgetResizable=True)
        self._follows_content = follows_content
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._content = holding(layout)
        self._content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setWidget(self._content)
        for part in (self._content, self.viewport()):
            part.setAutoFillBackground(False)

    def sizeHint(self) -> QSize:
        least = self.minimumSizeHint()
        if not self._follows_content:
            return least
        needed = self._content.heightForWidth(self.viewport().width())
        return QSize(least.width(), max(needed, self._content.minimumSizeHint().height()) + 2)

    def minimumSizeHint(self) -> QSize:
        em = theme.line(self)
        return QSize(4 * em, (2 if self._follows_content else 6) * em)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self._follows_content:
            self.updateGeometry()
        return super().event(event)


class Page(QScrollArea):
    """A scrolling page, which a subclass lays out again as its width changes."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFrameShape(QFrame.Shape.NoFrame)
        layout.setContentsMargins(MARGIN, GAP, MARGIN, 2)
        self.setWidget(holding(layout))

    @property
    def room(self) -> float:
        """Its width, in lines of text."""
        return (self.width() - 2 * MARGIN) / theme.line(self)

    def fit(self) -> None:
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.fit()
        super().changeEvent(event)


class Columns(Page):
    """Columns of cards that stack as the window narrows, the `main` one first."""

    def __init__(
        self, columns: Sequence[QVBoxLayout], widths: Sequence[int], main: int = 0
    ) -> None:
        """`widths` are the least that each column can do with, in lines of text."""
        self._grid = QGridLayout()
        self._grid.setSpacing(GAP)
        super().__init__(self._grid)
        self._columns = [holding(layout) for layout in columns]
        for widget in self._columns:
            policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            widget.setSizePolicy(policy)
        self._widths, self._main = widths, main
        self._across = 0
        self._arrange(len(columns))

    def tighten(self) -> None:
        self._grid.setContentsMargins(MARGIN, 2, MARGIN, 6)

    def fit(self) -> None:
        if self.room >= sum(self._widths):
            self._arrange(len(self._columns))
        else:
            self._arrange(2 if self.room >= sum(sorted(self._widths)[-2:]) else 1)

    def _arrange(self, across: int) -> None:
        if across == self._across:
            return
        self._across = across
        count = len(self._columns)
        for index, widget in enumerate(self._columns):
            self._grid.removeWidget(widget)
            self._grid.setColumnStretch(index, 0)
            self._grid.setRowStretch(index, 0)
        main = self._columns[self._main]
        others = [widget for widget in self._columns if widget is not main]
        if across == count:
            for index, widget in enumerate(self._columns):
                self._grid.addWidget(widget, 0, index)
                self._grid.setColumnStretch(index, self._widths[index])
        elif across == 2:
            self._grid.addWidget(main, 0, 0)
            self._grid.addWidget(others[0], 0, 1)
            for index, widget in enumerate(others[1:], 1):
                self._grid.addWidget(widget, index, 0, 1, 2)
            self._grid.setColumnStretch(0, self._widths[self._main])
            self._grid.setColumnStretch(1, self._widths[self._columns.index(others[0])])
        else:
            for index, widget in enumerate((main, *others)):
                self._grid.addWidget(widget, index, 0)
            self._grid.setRowStretch(count - 1, 1)
