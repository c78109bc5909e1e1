"""The layout of a table's window: a middle, between two panes that fold to a strip."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from woundbox.core.text import tr
from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.controls import Button, holds_focus
from woundbox.gui.widgets.layouts import GAP, Page, column, reveal

_MIDDLE = 28
"""The least width of the middle, in lines of text."""
_HEIGHT_BELOW = 26


class _Strip(Button):
    """What is left of a folded pane: its title, on its side."""

    def __init__(self, title: str, slot: Callable[[], object], name: str) -> None:
        super().__init__(title, slot, name=name, tip=tr("Show {pane}", pane=title))
        self._title = title
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(theme.line(self) + 10, theme.line(self) + 10)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area = theme.current(), QRectF(self.rect())
        with QPainter(self) as painter:
            fill = colours.hover if self.underMouse() else colours.card
            painting.plate(painter, area, fill, colours.line, radius=8)
            if self.hasFocus():
                painting.focus_ring(painter, area)
            if area.height() > area.width():
                painter.translate(QPointF(area.width(), 0))
                painter.rotate(90)
                area = area.transposed()
            painter.setPen(colours.ink("plain"))
            flags = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
            painter.drawText(area.adjusted(GAP, 0, 0, 0), flags, self._title)


class SidePane(QWidget):
    """A pane that is made when it is first unfolded."""

    toggled = Signal()

    def __init__(self, title: str, name: str, width: float, make: Callable[[], QWidget]) -> None:
        """`width` is in lines of text."""
        super().__init__()
        self.title, self.lines, self._make, self.key = title, width, make, name
        self._content: QWidget | None = None
        self.is_open = False
        self.is_needed: Callable[[], bool] = bool
        """Whether it must stay open, even if the other pane wants the room."""
        self._strip = _Strip(title, self.toggle, f"unfold:{name}")
        self._layout = column(self._strip)
        self.setLayout(self._layout)

    def fold_button(self, sign: str) -> Button:
        tip = tr("Fold this pane away")
        button = Button(sign, self.toggle, "quiet", name=f"fold:{self.key}", tip=tip)
        button.setAccessibleName(tip)
        return button

    def hasHeightForWidth(self) -> bool:
        return False

    def sizeHint(self) -> QSize:
        """What it holds scrolls by itself, so the page need not."""
        return self.minimumSizeHint()

    def toggle(self) -> None:
        self.set_open(not self.is_open)

    def set_open(self, is_open: bool) -> None:
        if is_open == self.is_open:
            return
        self.is_open, had_focus = is_open, holds_focus(self)
        if self._content is None:
            self._content = self._make()
            self._layout.addWidget(self._content)
        self._content.setVisible(is_open)
        self._strip.setHidden(is_open)
        if had_focus and not is_open:
            self._strip.setFocus()
        self.toggled.emit()


class PanedPage(Page):
    """As the window narrows, the left pane goes under the others, and then the right one does."""

    def __init__(self, left: SidePane, middle: QWidget, right: SidePane) -> None:
        self._grid = QGridLayout()
        self._grid.setSpacing(GAP)
        self._left, self._middle, self._right = left, middle, right
        self._arranged: object = None
        super().__init__(self._grid)
        middle.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for pane in (left, right):
            pane.toggled.connect(self.fit)
        left.toggled.connect(self._make_room_at_left)
        self._arrange([left, right])

    def _make_room_at_left(self) -> None:
        left, right = self._left, self._right
        if left.is_open and self.room < left.lines + _MIDDLE + right.lines:
            right.set_open(right.is_open and right.is_needed())
            reveal(left)

    def fit(self) -> None:
        beside, room = [], self.room - _MIDDLE
        for pane in (self._right, self._left):
            if (needed := pane.lines if pane.is_open else 2) <= room:
                beside.append(pane)
                room -= needed
        self._arrange(beside)

    def _arrange(self, beside: list[SidePane]) -> None:
        em, panes = theme.line(self), (self._left, self._right)
        roomy = 1 + max(0.0, min(0.3, (self.room - 80) / 80))
        widths = [round(p.lines * em * roomy) if p.is_open else em + 10 for p in panes]
        if self._arranged == (arranged := ([pane in beside for pane in panes], widths)):
            return
        self._arranged = arranged
        grid = self._grid
        for widget in (*panes, self._middle):
            grid.removeWidget(widget)
        middle = int(self._left in beside)
        grid.addWidget(self._middle, 0, middle)
        for index in range(3):
            grid.setColumnStretch(index, int(index == middle))
        grid.setRowStretch(0, 1)
        places = zip(panes, widths, (0, middle + 1), (2, 1), strict=True)
        for pane, width, across, down in places:
            if pane in beside:
                pane.setFixedWidth(width)
                pane.setMinimumHeight(0)
                grid.addWidget(pane, 0, across)
            else:
                pane.setMinimumSize(1, _HEIGHT_BELOW * em if pane.is_open else 0)
                pane.setMaximumWidth(self.maximumWidth())
                grid.addWidget(pane, down, 0, 1, 1 + len(beside))
