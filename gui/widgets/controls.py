"""Ordinary controls, with Qt's traps taken out."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QFont,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPalette,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from woundbox.core.text import tr
from woundbox.gui import spans, theme
from woundbox.gui.widgets import painting

ButtonRole = Literal["", "primary", "quiet", "bare", "chip"]
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
TAB_REASONS = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
REDO_KEYS = [QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")]
_WINDOW_KEYS = [QKeySequence(f"Ctrl+{key}") for key in ("D", "E", "K", "Shift+A")]
"""On X11 a text field would take these for editing, as a terminal does."""


def explain(widget: QWidget, text: str) -> None:
    """On hover, on focus (in the status line), and to a screen reader."""
    if text == widget.accessibleDescription():
        return
    widget.setToolTip(spans.tooltip(text))
    widget.setStatusTip(spans.one_line(text))
    widget.setAccessibleDescription(text)


def _is_undo_key(event: QKeyEvent) -> bool:
    return (
        event.matches(QKeySequence.StandardKey.Undo)
        or event.matches(QKeySequence.StandardKey.Redo)
        or QKeySequence(event.keyCombination()) in REDO_KEYS
    )


class _LeavesUndoToWindow:
    """A text field would keep Ctrl+Z for itself. It may, for typing that is no step yet."""

    def has_draft(self) -> bool:
        return False

    def event(self: Any, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and (
            QKeySequence(event.keyCombination()) in _WINDOW_KEYS
            or (_is_undo_key(event) and not self.has_draft())
        ):
            event.ignore()
            return False
        return bool(super().event(event))  # type: ignore[misc]


class _IgnoresIdleWheel:
    """Scrolling the page past a control must not change it."""

    def wheelEvent(self: Any, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)  # type: ignore[misc]
        else:
            event.ignore()


class Button(QPushButton):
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
        self.clicked.connect(self._fire)
        if tip:
            explain(self, tip)

    def _fire(self) -> None:
        # A number that is typed but not yet entered counts.
        if isinstance(typing := self.window().focusWidget(), QSpinBox):
            typing.interpretText()
        if self._slot:
            self._slot()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)


class Label(QLabel):
    def __init__(
        self,
        text: str = "",
        role: Literal["", "muted", "heading"] = "",
        *,
        name: str = "",
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        QLabel.setText(self, text)
        self.setObjectName(name)
        if role:
            self.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        if role == "heading":
            font = theme.font(0.85, bold=True)
            font.setCapitalization(QFont.Capitalization.AllUppercase)
            font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 106)
            self.setFont(font)
        if wrap:
            self.setWordWrap(True)
            self.setMinimumWidth(40)


class Caption(Label):
    """On one line if it can be. Qt would wrap a label just to give it a pleasing shape."""

    def __init__(self, text: str, role: Literal["", "muted"] = "muted") -> None:
        super().__init__(text, role)
        self.setWordWrap(True)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.text()) + 2, metrics.height())

    def minimumSizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        longest = max(map(metrics.horizontalAdvance, self.text().split()), default=0)
        return QSize(longest + 2, metrics.height())


class ElidedLabel(Label):
    """One line, which ends in … where there is no room."""

    def __init__(self, name: str, role: Literal["", "muted"] = "muted") -> None:
        super().__init__(role=role, name=name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._words = ""

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def text(self) -> str:
        return self._words

    def setText(self, text: str) -> None:
        """Its size does not depend on its text, so nothing need be laid out again."""
        if text != self._words:
            self._words = text
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.rect().adjusted(max(0, self.indent()), 0, 0, 0)
        text = spans.as_drawn(self.text())
        text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)


class CheckBox(QCheckBox):
    """It paints for itself, since a style's box does not grow with the font."""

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


class LineEdit(_LeavesUndoToWindow, QLineEdit):
    is_bound = False

    def __init__(self, label: str, example: str = "", *, name: str = "") -> None:
        QLineEdit.__init__(self, placeholderText=example)
        self.setObjectName(name)
        self.setAccessibleName(label)
        self.setMinimumWidth(48)
        self.setTextMargins(4, 0, 4, 0)
        self.setAcceptDrops(False)  # A dropped file is for the window.

    def has_draft(self) -> bool:
        return not self.is_bound and self.isModified() and bool(self.text())


class TitleEdit(LineEdit):
    """A name that is too long ends in … until it is edited."""

    def paintEvent(self, event: QPaintEvent) -> None:
        area, metrics = self.rect().adjusted(7, 0, -7, 0), self.fontMetrics()
        if self.hasFocus() or metrics.horizontalAdvance(self.text()) <= area.width():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            text = metrics.elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)


class FilterEdit(LineEdit):
    def __init__(self, label: str, example: str, *, name: str) -> None:
        super().__init__(label, example, name=name)
        self.setClearButtonEnabled(True)
        for button in self.findChildren(QAbstractButton):
            button.setAccessibleName(tr("Clear the filter"))


class TextEdit(_LeavesUndoToWindow, QPlainTextEdit):
    def __init__(self, label: str, example: str = "", *, name: str = "") -> None:
        QPlainTextEdit.__init__(self, placeholderText=example)
        self.setObjectName(name)
        self.setAccessibleName(label)
        self.setUndoRedoEnabled(False)
        self.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.setAcceptDrops(False)
        self.setTabChangesFocus(True)


class SpinBox(_LeavesUndoToWindow, _IgnoresIdleWheel, QSpinBox):
    entered = Signal()
    typed = Signal()

    def __init__(
        self, label: str, least: int, most: int, value: int = 0, *, name: str = ""
    ) -> None:
        QSpinBox.__init__(self)
        self.setObjectName(name)
        self.setAccessibleName(label)
        self.setRange(least, most)
        self.lineEdit().setAcceptDrops(False)
        self.lineEdit().setTextMargins(3, 0, 0, 0)
        self.lineEdit().textEdited.connect(self.typed)
        self.setValue(value)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in ENTER_KEYS:
            event.accept()
            self.entered.emit()


class ComboBox(_LeavesUndoToWindow, _IgnoresIdleWheel, QComboBox):
    def __init__(
        self, label: str, choices: Mapping[Any, str] | None = None, *, name: str = ""
    ) -> None:
        QComboBox.__init__(self)
        self.setObjectName(name)
        self.setAccessibleName(label)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(16)
        self._choices: list[tuple[str, str]] = []
        self._buddy: Label | None = None
        self.set_choices(choices or {})

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:  # Qt would keep the old font's least size.
            super().changeEvent(QEvent(QEvent.Type.StyleChange))
        super().changeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        # On Linux and macOS Qt ignores its accessible name, and looks for a label beside it.
        if self._buddy is None:
            self._buddy = Label(spans.no_mnemonic(self.accessibleName()))
            self._buddy.setParent(self.parentWidget())
            self._buddy.setBuddy(self)
            self._buddy.hide()
        super().showEvent(event)

    @property
    def key(self) -> str:
        return self._choices[self.currentIndex()][0] if self.currentIndex() >= 0 else ""

    def choose(self, key: str) -> None:
        keys = [each for each, _ in self._choices]
        self.setCurrentIndex(keys.index(key) if key in keys else min(0, len(keys) - 1))

    def set_choices(self, choices: Mapping[str, str]) -> None:
        """Labels by key. What was chosen, or typed, stays."""
        if list(choices.items()) == self._choices:
            return
        key, typed = self.key, self.currentText()
        self.blockSignals(True)
        self.clear()
        self._choices = list(choices.items())
        self.addItems(list(choices.values()))
        if self.isEditable():
            self.setCurrentIndex(self.findText(typed))
            self.setEditText(typed)
        else:
            self.choose(key)
        self.blockSignals(False)


class TypingBox(ComboBox):
    """Choose from the list, or type something else."""

    entered = Signal()

    def __init__(self, label: str, example: str, *, name: str = "") -> None:
        super().__init__(label, name=name)
        self.field = LineEdit(label, example)
        self.field.setTextMargins(2, 0, 0, 0)
        self.setLineEdit(self.field)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setCompleter(None)  # type: ignore[arg-type]

    def has_draft(self) -> bool:
        return self.field.has_draft()

    @property
    def picked(self) -> str | None:
        """The key of the choice that the text names; None for free text."""
        text = self.currentText().strip().casefold()
        if text and text == self.itemText(self.currentIndex()).casefold():
            return self.key
        return next((key for key, label in self._choices if label.casefold() == text), None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.entered.emit()
        else:
            super().keyPressEvent(event)
