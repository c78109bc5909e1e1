"""Editors made from the declaration of a field. Each shows the sheet, and submits an Edit."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget
from shiboken6 import isValid

from woundbox.core.actions.edits import Edit, SetCounter
from woundbox.core.play import Action
from woundbox.core.reckoning import Reckoning
from woundbox.core.records import Path, field_at, fresh_id, value_at
from woundbox.core.text import number
from woundbox.gui.session.handles import DocumentHandle, SheetHandle
from woundbox.gui.spans import Span
from woundbox.gui.widgets.controls import CheckBox, explain
from woundbox.gui.widgets.inputs import ComboBox, LineEdit, SpinBox, TextEdit
from woundbox.gui.widgets.labels import Caption
from woundbox.gui.widgets.layouts import Card, holding, labelled, row
from woundbox.gui.widgets.span_label import SpanLabel

_LONG_TEXT = 10_000
_TYPING_PAUSE_MS = 1000


class Binding(QObject):
    """Keeps one control and one field the same."""

    def __init__(self, handle: DocumentHandle, path: Path, widget: QWidget) -> None:
        super().__init__(widget)
        self._handle, self._path, self._widget = handle, path, widget
        self._showing = False
        self._seen: object = None
        self._typing = fresh_id()
        """Names this spell of typing. The session makes one step of all its edits."""
        self._is_provisional = False
        self._unanswered = 0
        if isinstance(widget, LineEdit):
            widget.is_bound = True
        if isinstance(widget, SpinBox):
            widget.setKeyboardTracking(False)  # Otherwise typing 12 would submit 1 first.
            self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
            self._pause.timeout.connect(self._submit_so_far)
            widget.typed.connect(self._pause.start)
            widget.valueChanged.connect(self._submit)
            widget.installEventFilter(self)
        elif isinstance(widget, QCheckBox):
            widget.toggled.connect(self._submit)
        elif isinstance(widget, ComboBox):
            widget.currentIndexChanged.connect(self._submit)
        elif isinstance(widget, QLineEdit | TextEdit):
            widget.textChanged.connect(self._submit)
            widget.installEventFilter(self)
        handle.follow(self._show)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            # Later, since a number field submits its value as it loses the focus.
            QTimer.singleShot(0, self, self._end_typing)
        return False

    def _end_typing(self) -> None:
        self._typing = fresh_id()

    def _submit_so_far(self) -> None:
        """Save a number that was left in its field. Typing on replaces that step whole."""
        if isinstance(self._widget, SpinBox) and self._widget.hasAcceptableInput():
            self._is_provisional = True
            self._widget.interpretText()
            self._is_provisional = False

    def _shown(self) -> object:
        widget = self._widget
        if isinstance(widget, SpinBox):
            return widget.value()
        if isinstance(widget, QCheckBox):
            return widget.isChecked()
        if isinstance(widget, ComboBox):
            return widget.key
        if isinstance(widget, TextEdit):
            # toPlainText would turn no-break spaces into plain ones.
            return widget.document().toRawText().replace("\u2029", "\n")
        assert isinstance(widget, QLineEdit)
        return widget.text()

    def _submit(self) -> None:
        if self._showing:
            return
        handle, value, typing = self._handle, self._shown(), self._typing
        if not (isinstance(value, str) or self._is_provisional):
            self._end_typing()
        self._seen = value
        action: Action = Edit(handle.who, self._path, value)
        if isinstance(value, int) and field_at(handle.document, self._path).counter:
            action = SetCounter(handle.who, self._path, value)
        self._unanswered += 1
        handle.runner.edit(action, typing, self._answered)

    def _answered(self) -> None:
        """Let the sheet update the field again. While an edit waits, the sheet may be behind."""
        self._unanswered -= 1
        if isValid(self):
            self._show()

    def _show(self) -> None:
        widget, value = self._widget, value_at(self._handle.document, self._path)
        if self._showing or self._unanswered or value is self._seen or value == self._seen:
            return
        self._seen, self._showing = value, True
        if isinstance(widget, SpinBox):
            widget.setValue(value)
        elif isinstance(widget, QCheckBox):
            widget.setChecked(value)
        elif isinstance(widget, ComboBox):
            widget.choose(value)
        elif isinstance(widget, TextEdit):
            position = widget.textCursor().position()
            widget.setPlainText(value)
            cursor = widget.textCursor()
            cursor.setPosition(min(position, widget.document().characterCount() - 1))
            widget.setTextCursor(cursor)
        elif isinstance(widget, QLineEdit):
            widget.setText(value)
            if not widget.hasFocus():
                widget.setCursorPosition(0)
        self._showing = False


def editor(handle: SheetHandle[Any], *path: str) -> QWidget:
    field, name = field_at(handle.sheet, path), ".".join(path)
    widget: QWidget
    if field.kind is bool:
        widget = CheckBox(field.title, name=name)
    elif field.kind is int:
        widget = SpinBox(field.title, *field.range, name=name)
    elif field.choices:
        widget = ComboBox(field.title, field.choices, name=name)
    elif (field.meta.max_length or 0) > _LONG_TEXT:
        widget = TextEdit(field.title, name=name)
    else:
        widget = LineEdit(field.title, name=name)
    explain(widget, field.tip)
    Binding(handle, path, widget)
    return widget


def editor_row(handle: SheetHandle[Any], *path: str) -> QWidget:
    """A label at the left, and its editor at the right."""
    label = Caption(field_at(handle.sheet, path).title, "")
    return holding(row(label, editor(handle, *path), stretch=label))


class DerivedLabel(SpanLabel):
    """A number that follows from others, and says how."""

    def __init__(
        self, handle: SheetHandle[Any], name: str, title: str, find: Callable[[Any], Reckoning]
    ) -> None:
        super().__init__(name, focusable=True)
        self._handle, self._title, self._find = handle, title, find
        handle.follow(self._refresh)

    def _refresh(self) -> None:
        found = self._find(self._handle.sheet)
        why = f"  ({found.why})" if len(found.parts) > 1 else ""
        value = Span(number(found.value), bold=True)
        self.set_spans([Span(f"{self._title} "), value, Span(why, "muted")])
        explain(self, f"{self._title} {value.text}: {found.why}")


class FormCard(Card):
    """A card with a labelled editor for each of the named fields."""

    def __init__(
        self, link: SheetHandle[Any], title: str, paths: Sequence[str], across: int = 3
    ) -> None:
        """Each path has dots between its names."""
        super().__init__(title, name="form")
        grid = QGridLayout()
        grid.setSpacing(8)
        for index, dotted in enumerate(paths):
            path = tuple(dotted.split("."))
            cell = labelled(field_at(link.sheet, path).title, editor(link, *path))
            cell.insertStretch(0)
            grid.addLayout(cell, *divmod(index, across))
            grid.setColumnStretch(index % across, 1)
        self.add(grid)
