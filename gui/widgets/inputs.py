"""Fields to type in and choose from, with Qt's traps taken out."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import SIGNAL, QEvent, Qt, Signal
from PySide6.QtGui import (
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QShowEvent,
    QTextOption,
    QValidator,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
)

from woundbox.core.errors import Refusal
from woundbox.core.fields import not_in_range, whole_number
from woundbox.core.text import tr
from woundbox.gui import spans
from woundbox.gui.widgets.controls import ENTER_KEYS, REDO_KEYS
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.undo_pieces import Stroke, UndoPieces, stroke_of

_WINDOW_KEYS = [QKeySequence(f"Ctrl+{key}") for key in ("D", "E", "K", "Shift+A")]
"""On X11 a text field would take these for editing, as a terminal does."""
_LONG_WORD = 2000
"""Qt's time to wrap a word at its boundaries grows with the square of its length."""


class _LeavesKeysToWindow:
    """Makes a text field pass the window's shortcuts on, apart from Undo and Redo in a draft."""

    def draft(self) -> QLineEdit | None:
        """The field, if it has text that is not on the sheet, and so an Undo of its own."""
        return None

    def event(self: Any, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and self._is_for_window(event):
            event.ignore()
            return False
        return bool(super().event(event))  # type: ignore[misc]

    def _is_for_window(self, event: QKeyEvent) -> bool:
        keys, draft = QKeySequence(event.keyCombination()), self.draft()
        if event.matches(QKeySequence.StandardKey.Undo):
            return not (draft and draft.isModified() and draft.isUndoAvailable())
        if event.matches(QKeySequence.StandardKey.Redo) or keys in REDO_KEYS:
            return not (draft and draft.isRedoAvailable())
        return keys in _WINDOW_KEYS


class _TypedInPieces:
    """Makes a text field emit `piece_begins` before each piece of typing that Undo takes back."""

    pieces: UndoPieces

    def keyPressEvent(self: Any, event: QKeyEvent) -> None:
        self._note(stroke_of(event))
        super().keyPressEvent(event)  # type: ignore[misc]

    def inputMethodEvent(self: Any, event: QInputMethodEvent) -> None:
        self._note(stroke_of(event))
        super().inputMethodEvent(event)  # type: ignore[misc]

    def mousePressEvent(self: Any, event: QMouseEvent) -> None:
        self._note("other")
        super().mousePressEvent(event)  # type: ignore[misc]

    def _note(self: Any, stroke: Stroke | None) -> None:
        if stroke and self.pieces.begins_with(stroke):
            self.piece_begins.emit()


class _IgnoresIdleWheel:
    """Makes a control ignore the wheel unless it has the focus, so that scrolling is safe."""

    def wheelEvent(self: Any, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)  # type: ignore[misc]
        else:
            event.ignore()


class LineEdit(_LeavesKeysToWindow, _TypedInPieces, QLineEdit):
    """A one-line field with a name for screen readers."""

    piece_begins = Signal()
    is_bound = False

    def __init__(self, label: str, example: str = "", *, name: str = "") -> None:
        QLineEdit.__init__(self, placeholderText=example)
        self.pieces = UndoPieces()
        self.piece_begins.connect(self._end_undo_step)
        self.setObjectName(name)
        self.setAccessibleName(label)
        self.setMinimumWidth(48)
        self.setTextMargins(4, 0, 4, 0)
        self.setAcceptDrops(False)  # A dropped file is for the window.

    def draft(self) -> QLineEdit | None:
        return None if self.is_bound else self

    def clear(self) -> None:
        """Unlike Qt's, this leaves nothing for Ctrl+Z to bring back."""
        self.setText("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in ENTER_KEYS and self.receivers(SIGNAL("returnPressed()")):
            event.accept()  # Qt would pass it on, and a panel would be confirmed twice.

    def _end_undo_step(self) -> None:
        """Qt ends a step of its own Undo when the caret moves, and has no other way to."""
        if not (self.is_bound or self.hasSelectedText()):
            position = self.cursorPosition()
            self.setCursorPosition(max(0, position - 1))
            self.setCursorPosition(position)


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


class TextEdit(_LeavesKeysToWindow, _TypedInPieces, QPlainTextEdit):
    """A field of several lines, whose Undo is the window's."""

    piece_begins = Signal()

    def __init__(self, label: str, example: str = "", *, name: str = "") -> None:
        QPlainTextEdit.__init__(self, placeholderText=example)
        self.pieces = UndoPieces()
        self.setObjectName(name)
        self.setAccessibleName(label)
        self.setUndoRedoEnabled(False)
        self.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.setAcceptDrops(False)
        self.setTabChangesFocus(True)
        # Qt emits this before it lays the change out.
        self.document().contentsChange.connect(self._choose_wrapping)

    def text(self) -> str:
        # toPlainText would turn no-break spaces into plain ones.
        return self.document().toRawText().replace("\u2029", "\n")

    def _choose_wrapping(self) -> None:
        self.setWordWrapMode(wrap_mode(self.text()))


def wrap_mode(text: str) -> QTextOption.WrapMode:
    longest = max(map(len, text.replace("\n", " ").split(" ")))
    modes = QTextOption.WrapMode
    return modes.WrapAnywhere if longest > _LONG_WORD else modes.WrapAtWordBoundaryOrAnywhere


class SpinBox(_LeavesKeysToWindow, _IgnoresIdleWheel, QSpinBox):
    """A field for a whole number within a range.

    Qt drops each key that does not fit, which turns 1/3 into 13. Here any text stays as it was
    typed, and `complaint` says what is wrong with it.
    """

    entered = Signal()
    typed = Signal()
    typo_undone = Signal()
    complaint_changed = Signal()
    is_bound = False
    _mistyped = ""

    def __init__(
        self, label: str, least: int, most: int, value: int = 0, *, name: str = ""
    ) -> None:
        QSpinBox.__init__(self)
        self.setObjectName(name)
        self.setAccessibleName(label)
        self.setRange(least, most)
        self.lineEdit().setAcceptDrops(False)
        self.lineEdit().setTextMargins(3, 0, 0, 0)
        self.lineEdit().textEdited.connect(self._edited)
        self.setValue(value)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def complaint(self) -> str:
        """Why the text is not a number that the field takes; empty if it is."""
        if not self._mistyped:
            return ""
        return not_in_range(self.accessibleName(), self._mistyped, self.minimum(), self.maximum())

    def draft(self) -> QLineEdit | None:
        return self.lineEdit() if self._mistyped or not self.is_bound else None

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        states = QValidator.State
        return (
            states.Intermediate if self._read(text) is None else states.Acceptable,
            text,
            position,
        )

    def valueFromText(self, text: str) -> int:
        return self.value() if (value := self._read(text)) is None else value

    def textFromValue(self, value: int) -> str:
        return self._mistyped if self._mistyped and value == self.value() else str(value)

    def fixup(self, text: str) -> str:
        """Qt would take the commas out of 1,5."""
        return text

    def setValue(self, value: int) -> None:
        self._set_mistyped("")
        super().setValue(value)

    def stepBy(self, steps: int) -> None:
        self._set_mistyped("")
        super().stepBy(steps)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._undoes_typo(event):
            self.setValue(self.value())
            self.selectAll()
            self.typo_undone.emit()
            return
        super().keyPressEvent(event)
        if event.key() in ENTER_KEYS:
            event.accept()
            self.entered.emit()

    def _is_for_window(self, event: QKeyEvent) -> bool:
        return not self._undoes_typo(event) and super()._is_for_window(event)

    def _undoes_typo(self, event: QKeyEvent) -> bool:
        """After Enter Qt has nothing to undo, and the key would undo a step of the game."""
        return bool(self._mistyped) and event.matches(QKeySequence.StandardKey.Undo)

    def _read(self, text: str) -> int | None:
        try:
            value = whole_number(text)
        except Refusal:
            return None
        return value if self.minimum() <= value <= self.maximum() else None

    def _edited(self, text: str) -> None:
        self._set_mistyped(text if text.strip() and self._read(text) is None else "")
        self.typed.emit()

    def _set_mistyped(self, text: str) -> None:
        if text != self._mistyped:
            self._mistyped = text
            self.setProperty("role", "mistyped" if text else "")
            self.update()
            self.complaint_changed.emit()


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

    def draft(self) -> QLineEdit | None:
        return self.field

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
