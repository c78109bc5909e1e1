"""Fields to type in and choose from, with Qt's traps taken out."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
)

from woundbox.core.text import tr
from woundbox.gui import spans
from woundbox.gui.widgets.controls import ENTER_KEYS, REDO_KEYS
from woundbox.gui.widgets.labels import Label

_WINDOW_KEYS = [QKeySequence(f"Ctrl+{key}") for key in ("D", "E", "K", "Shift+A")]
"""On X11 a text field would take these for editing, as a terminal does."""


def _is_undo_key(event: QKeyEvent) -> bool:
    return (
        event.matches(QKeySequence.StandardKey.Undo)
        or event.matches(QKeySequence.StandardKey.Redo)
        or QKeySequence(event.keyCombination()) in REDO_KEYS
    )


class _LeavesKeysToWindow:
    """Makes a text field pass the window's shortcuts on, apart from Ctrl+Z in a draft."""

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
    """Makes a control ignore the wheel unless it has the focus, so that scrolling is safe."""

    def wheelEvent(self: Any, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)  # type: ignore[misc]
        else:
            event.ignore()


class LineEdit(_LeavesKeysToWindow, QLineEdit):
    """A one-line field with a name for screen readers."""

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
    """The field for a document's name. A long one ends in … until it is edited."""

    def paintEvent(self, event: QPaintEvent) -> None:
        area, metrics = self.rect().adjusted(7, 0, -7, 0), self.fontMetrics()
        if self.hasFocus() or metrics.horizontalAdvance(self.text()) <= area.width():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            text = metrics.elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)


class FilterEdit(LineEdit):
    """A field that filters a list. Escape clears it."""

    def __init__(self, label: str, example: str, *, name: str) -> None:
        super().__init__(label, example, name=name)
        self.setClearButtonEnabled(True)
        for button in self.findChildren(QAbstractButton):
            button.setAccessibleName(tr("Clear the filter"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        else:
            super().keyPressEvent(event)


class TextEdit(_LeavesKeysToWindow, QPlainTextEdit):
    """A field of several lines, whose Undo is the window's."""

    def __init__(self, label: str, example: str = "", *, name: str = "") -> None:
        QPlainTextEdit.__init__(self, placeholderText=example)
        self.setObjectName(name)
        self.setAccessibleName(label)
        self.setUndoRedoEnabled(False)
        self.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.setAcceptDrops(False)
        self.setTabChangesFocus(True)


class SpinBox(_LeavesKeysToWindow, _IgnoresIdleWheel, QSpinBox):
    """A field for a whole number within a range."""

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


class ComboBox(_LeavesKeysToWindow, _IgnoresIdleWheel, QComboBox):
    """A choice among labels, each known by a key."""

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
    """A combo box that also takes typed text."""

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
