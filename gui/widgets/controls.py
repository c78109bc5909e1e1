"""Buttons and check boxes, and how any control explains itself."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QPoint, QRectF, QSize, Qt, Slot
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QStatusTipEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QCheckBox,
    QPushButton,
    QSpinBox,
    QWidget,
)

from woundbox.core.presentation.spans import one_line
from woundbox.gui import spans
from woundbox.gui.style import painting, theme

ButtonRole = Literal["", "primary", "quiet", "bare", "chip", "choice", "lethal"]
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
TAB_REASONS = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
REDO_KEYS = [QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")]


def explain(widget: QWidget, text: str) -> None:
    """Give a widget its tip: shown on hover and in the status line, and read aloud."""
    if text == widget.accessibleDescription():
        return
    widget.setToolTip(spans.tooltip(text))
    widget.setStatusTip(one_line(text))
    widget.setAccessibleDescription(text)


def explain_current(view: QAbstractItemView) -> None:
    """Show the tip of a view's current row or cell in the status line."""
    text = view.currentIndex().data(Qt.ItemDataRole.StatusTipRole) or ""
    QApplication.sendEvent(view, QStatusTipEvent(text))


def holds_focus(widget: QWidget) -> bool:
    """Whether its window's focus is within it, even while another window is in front."""
    focus = widget.window().focusWidget()
    return focus is not None and widget.isAncestorOf(focus)


def is_digit(event: QKeyEvent) -> bool:
    keys = Qt.KeyboardModifier
    command = keys.ControlModifier | keys.AltModifier | keys.MetaModifier
    return event.text().isdecimal() and not event.modifiers() & command


class Button(QPushButton):
    """A push button that shows its label as plain text, and takes Enter as a click."""

    def __init__(
        self,
        text: str,
        slot: Callable[[], object] | None = None,
        role: ButtonRole = "",
        *,
        name: str = "",
        tip: str = "",
    ) -> None:
        super().__init__(spans.no_mnemonic(text))
        self.setObjectName(name)
        if role:
            self.setProperty("role", role)
        if role == "primary":
            self.setFont(theme.font(bold=True))
        # A click leaves the focus where the player is typing.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._slot = slot
        self._last_press = (0, "")
        self.clicked.connect(self._fire)
        if tip:
            explain(self, tip)

    @Slot()  # A declared slot connects in half the time, and a window has dozens.
    def _fire(self) -> None:
        # A number that is typed but not yet entered counts.
        if isinstance(typing := self.window().focusWidget(), QSpinBox):
            typing.interpretText()
        if self._slot:
            self._slot()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last_press = (event.timestamp(), self.text())
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A second click, but only if the first was on this button, under the same label."""
        when, label = self._last_press
        if label == self.text() and event.timestamp() - when <= QApplication.doubleClickInterval():
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)


class CheckBox(QCheckBox):
    """A check box that paints itself, since a style's box does not grow with the font."""

    def __init__(self, label: str, *, name: str = "") -> None:
        super().__init__(spans.no_mnemonic(label))
        self.setObjectName(name)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        words = metrics.horizontalAdvance(self.text()) + 6 if self.text() else 0
        return QSize(metrics.height() + 6 + words, metrics.height() + 6)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)

    def paintEvent(self, event: QPaintEvent) -> None:
        area, em = QRectF(self.rect()), self.fontMetrics().height()
        box, side = QRectF(0, area.center().y() - em / 2 - 3, em + 6, em + 6), round(em * 0.85)
        with QPainter(self) as painter:
            flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextHideMnemonic
            painter.drawText(area.adjusted(box.right() + 2, 0, 0, 0), flags, self.text())
            inner = painting.inset(box, (box.width() - side) / 2)
            painting.check_box(painter, inner, self.isChecked())
            if self.hasFocus():
                painting.focus_ring(painter, box)
