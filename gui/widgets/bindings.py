"""Bindings, each of which keeps one control and one field of a document the same."""

from collections.abc import Mapping
from typing import Any, cast

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QCheckBox, QWidget
from shiboken6 import isValid

from woundbox.core.actions.edits import Edit, SetCounter
from woundbox.core.engine import Change, Document
from woundbox.core.errors import Refusal
from woundbox.core.play import Action
from woundbox.core.records import Path, field_at, fresh_id, value_at
from woundbox.gui.session.handles import DocumentHandle
from woundbox.gui.widgets.inputs import ComboBox, LineEdit, SpinBox, TextEdit
from woundbox.gui.widgets.text_change import change_between

_TYPING_PAUSE_MS = 1000


class Binding(QObject):
    """Keeps one control and one field the same."""

    def __init__(self, handle: DocumentHandle, path: Path, widget: QWidget) -> None:
        super().__init__(widget)
        self._handle, self.path, self._widget = handle, path, widget
        self._showing = False
        self._seen: object = None
        self._typing = fresh_id()
        """Names this spell of typing. The session makes one step of all its edits."""
        self._unanswered = 0
        self._is_midway = False
        """Whether more may be typed, so that what waits for the GM must stay in the field."""
        self._watch_widget()
        handle.follow(self._show)

    def _watch_widget(self) -> None:
        widget = self._widget
        if isinstance(widget, QCheckBox):
            widget.toggled.connect(self._submit)
        elif isinstance(widget, ComboBox):
            widget.currentIndexChanged.connect(self._submit)
        else:
            assert isinstance(widget, LineEdit | TextEdit)
            if isinstance(widget, LineEdit):
                widget.is_bound = True
                widget.editingFinished.connect(self._let_go)
            widget.pieces.by_words = self.path != ("name",)
            widget.piece_begins.connect(self._end_typing)
            widget.textChanged.connect(self._submit)
            widget.installEventFilter(self)
            self._changed_at = 0
            self._handle.runner.undone_or_redone.connect(self._go_to_change)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            # Later, since a number field submits its value as it loses the focus.
            QTimer.singleShot(0, self, self._focus_left)
        return False

    def _focus_left(self) -> None:
        self._end_typing()
        if not self._widget.hasFocus():
            self._let_go()

    def _let_go(self) -> None:
        if self._is_midway:
            self._is_midway = False
            self._show()

    def _end_typing(self) -> None:
        self._typing = fresh_id()

    def _submit(self) -> None:
        widget = self._widget
        if isinstance(widget, LineEdit | TextEdit):
            self._is_midway |= not self._showing
            self._send(widget.text())
        else:
            self._end_typing()
            self._send(
                widget.isChecked() if isinstance(widget, QCheckBox) else cast(ComboBox, widget).key
            )

    def _send(self, value: object) -> None:
        if self._showing:
            return
        handle, self._seen = self._handle, value
        action: Action = Edit(handle.who, self.path, value)
        if isinstance(value, int) and field_at(handle.document, self.path).counter:
            action = SetCounter(handle.who, self.path, value)
        self._unanswered += 1
        handle.runner.edit(action, self._typing, self._answered)

    def _answered(self) -> None:
        """Let the sheet update the field again. While an edit waits, the sheet may be behind."""
        self._unanswered -= 1
        if isValid(self):
            self._show()

    def _value_in(self, document: Document) -> Any:
        """None if the field's record has been removed."""
        try:
            return value_at(document, self.path)
        except Refusal:
            return None

    def _show(self) -> None:
        value = self._value_in(self._handle.document)
        if value is None or self._showing or self._unanswered:
            return
        waits = self._is_midway and self._handle.runner.session.awaits_approval(self.path)
        show_as_waiting(self._widget, waits)
        if waits or value is self._seen or value == self._seen:
            return
        self._seen, self._showing = value, True
        self._put(value)
        self._showing = False

    def _put(self, value: Any) -> None:
        widget = self._widget
        if isinstance(widget, QCheckBox):
            widget.setChecked(value)
        elif isinstance(widget, ComboBox):
            widget.choose(value)
        elif isinstance(widget, LineEdit | TextEdit):
            change = change_between(widget.text(), value)
            self._changed_at = change.new_end
            caret = change.moved(_caret(widget))
            if isinstance(widget, TextEdit):
                cursor = widget.textCursor()
                cursor.setPosition(change.start)
                cursor.setPosition(change.end, cursor.MoveMode.KeepAnchor)
                cursor.insertText(change.text)
            else:
                widget.setText(value)
            _set_caret(widget, caret if widget.hasFocus() or isinstance(widget, TextEdit) else 0)

    def _go_to_change(self, changes: Mapping[str, Change]) -> None:
        """After Undo or Redo of this field's text, put the caret where it changed."""
        before, after = changes.get(self._handle.who, (None, None))
        if before and after and self._value_in(before) != self._value_in(after):
            widget = cast(LineEdit | TextEdit, self._widget)
            if widget.hasFocus() or isinstance(widget, TextEdit):
                _set_caret(widget, self._changed_at)


class NumberBinding(Binding):
    """A `Binding` that waits for a number to be typed whole, and refuses what is not one."""

    _widget: SpinBox

    def _watch_widget(self) -> None:
        widget = self._widget
        widget.is_bound = True
        widget.setKeyboardTracking(False)  # Otherwise typing 12 would submit 1 first.
        self._is_typing = self._is_number = self._is_provisional = False
        self._before: int | None = None
        """The sheet's number before a provisional one replaced it."""
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._paused)
        widget.typed.connect(self._typed)
        widget.valueChanged.connect(self._submit)
        widget.entered.connect(self._entered)
        widget.typo_undone.connect(self._finish)
        widget.typo_undone.connect(self._handle.runner.dismiss)
        widget.installEventFilter(self)

    def _typed(self) -> None:
        self._is_typing, self._is_number = True, self._widget.hasAcceptableInput()
        self._pause.start()
        if self._widget.complaint and self._before is not None:
            before, self._before = self._before, None
            self._send(before)  # The 1 of 1/3 was never meant.

    def _paused(self) -> None:
        """Save a number that was left in its field. Typing on replaces that step whole."""
        if self._is_number:
            if self._before is None:
                self._before = value_at(self._handle.document, self.path)
            self._is_provisional = True
            self._widget.interpretText()
            self._submit_if_unsignalled()
            self._is_provisional = False
        else:
            self._complain()

    def _complain(self) -> None:
        if complaint := self._widget.complaint:
            self._handle.runner.refuse(complaint)

    def _entered(self) -> None:
        self._complain()
        if not self._widget.complaint:
            self._finish()

    def _focus_left(self) -> None:
        if not self._widget.hasFocus():
            self._complain()
            self._finish()

    def _finish(self) -> None:
        """Make field and sheet agree again: on the typed number, if it is one."""
        self._submit_if_unsignalled()
        self._end_typing()
        self._seen, self._is_midway = None, False
        self._show()

    def _submit_if_unsignalled(self) -> None:
        """Qt signals nothing for the number that the box had, though the sheet may differ."""
        if self._is_typing and self._is_number:
            self._submit()

    def _end_typing(self) -> None:
        super()._end_typing()
        self._pause.stop()
        self._is_typing, self._before = False, None

    def _submit(self) -> None:
        if not self._showing:
            widget, self._is_typing = self._widget, False
            self._is_midway = self._is_provisional
            self._send(widget.value())
            if not self._is_provisional:
                self._end_typing()

    def _show(self) -> None:
        if not self._is_typing:
            super()._show()

    def _put(self, value: int) -> None:
        self._widget.setValue(value)


def show_as_waiting(field: QWidget, waits: bool) -> None:
    """Italics mark what has been typed, and is not on the sheet until the GM allows it."""
    if waits != bool(field.property("waits")):
        field.setProperty("waits", waits)
        font = field.font()
        font.setItalic(waits)
        field.setFont(font)


def _caret(widget: LineEdit | TextEdit) -> int:
    if isinstance(widget, TextEdit):
        return widget.textCursor().position()
    return widget.cursorPosition()


def _set_caret(widget: LineEdit | TextEdit, position: int) -> None:
    if isinstance(widget, LineEdit):
        widget.setCursorPosition(position)
    elif position != _caret(widget):
        cursor = widget.textCursor()
        cursor.setPosition(min(position, widget.document().characterCount() - 1))
        widget.setTextCursor(cursor)
