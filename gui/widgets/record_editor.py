"""The form for one record of a list, which opens where the record is shown."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QSizePolicy, QWidget
from shiboken6 import isValid

from woundbox.core.actions.edits import Edit, MoveRecord, RemoveRecord
from woundbox.core.fields import Field, fields_of
from woundbox.core.presentation.commands import EditRecord
from woundbox.core.records import Path, Record, field_at, value_at
from woundbox.core.registry import presenter_of, system_of
from woundbox.core.sheet import Ability
from woundbox.core.text import tr
from woundbox.gui.models.records import read_text, text_of_value
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.bindings import show_as_waiting
from woundbox.gui.widgets.controls import ENTER_KEYS, Button, explain
from woundbox.gui.widgets.editors import editor
from woundbox.gui.widgets.inputs import LineEdit, SpinBox, TextEdit
from woundbox.gui.widgets.layouts import Flow, column, holding, labelled, reveal

_TEXT_LINES = 6


class CheckedField(LineEdit):
    """Text that is not valid at every key, such as dice. It is submitted whenever it is."""

    def __init__(self, handle: SheetHandle[Any], path: Path) -> None:
        self._field = field_at(handle.sheet, path)
        super().__init__(self._field.title, name=".".join(path))
        self._handle, self._path, self.complaint = handle, path, ""
        explain(self, self._field.tip)
        self._unanswered = 0
        self._held: object = None
        """The sheet's value."""
        self.textEdited.connect(self._submit)

    def draft(self) -> LineEdit | None:
        """Only what has not been submitted is the field's own to undo."""
        return self if self.complaint else None

    def show_value(self, value: object) -> None:
        self._held = value
        if self.complaint or self._unanswered:
            return
        waits = self.hasFocus() and self._handle.runner.session.awaits_approval(self._path)
        show_as_waiting(self, waits)
        if not waits and read_text(self._field, self.text()) != _as_read(value):
            self.setText(text_of_value(value))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.show_value(self._held)

    def _answered(self) -> None:
        self._unanswered -= 1
        if isValid(self):
            self.show_value(self._held)

    def _submit(self) -> None:
        edit = Edit(self._handle.who, self._path, read_text(self._field, self.text()))
        self.complaint = self._handle.state.refusal_of(self._handle.runner.document_id, edit)
        if not self.complaint:
            self._unanswered += 1
            self._handle.runner.edit(edit, self.objectName(), self._answered)


class RecordEditor(QWidget):
    """An editor for each of a record's fields. Every change goes to the sheet at once."""

    finished = Signal()

    def __init__(self, handle: SheetHandle[Any], wanted: EditRecord) -> None:
        super().__init__()
        self.setObjectName("record_editor")
        self._handle, self.wanted = handle, wanted
        self._path = (wanted.of, wanted.record)
        self._cells: dict[str, QWidget] = {}
        self._checked: dict[str, CheckedField] = {}
        self._grid = QGridLayout()
        self._grid.setSpacing(5)
        self._arranged: list[str] = []
        self._fields = [f for f in fields_of(self._record).values() if f.meta.title]
        self._fields.sort(key=lambda field: field.name != "name")
        if not system_of(handle.sheet).healing(handle.sheet, ""):
            self._fields = [field for field in self._fields if field.name != "heals"]
        self._opened_with = self._record
        controls = [self._control(field) for field in self._fields]
        self.first_field = controls[0]
        for field, control in zip(self._fields, controls, strict=True):
            cell = column(control) if field.kind is bool else labelled(self._title(field), control)
            cell.insertStretch(0)
            self._cells[field.name] = holding(cell)
        self._up = Button(tr("Move up"), self._move_up, "quiet", name="move_up")
        remove = Button(tr("Remove"), self._remove, "quiet", name="remove")
        done = self.done_button = Button(tr("Done"), self.finish, "primary", name="done")
        layout = column(self._grid, Flow(remove, self._up, done, right=True, spacing=2))
        layout.setContentsMargins(7, 5, 7, 7)
        self.setLayout(layout)
        handle.follow(self._refresh)

    @property
    def exists(self) -> bool:
        return self.wanted.record in self._ids

    @property
    def _ids(self) -> list[str]:
        return [record.id for record in getattr(self._handle.sheet, self.wanted.of)]

    @property
    def _record(self) -> Record:
        record: Record = value_at(self._handle.sheet, self._path)
        return record

    def finish(self) -> None:
        """Close, unless a field holds what the sheet cannot take."""
        checked: list[SpinBox | CheckedField] = [
            *self.findChildren(SpinBox),
            *self._checked.values(),
        ]
        if wrong := next((each for each in checked if each.complaint), None):
            self._handle.runner.refuse(wrong.complaint)
            wrong.setFocus()
        else:
            self._close()

    def _close(self) -> None:
        """A record that was added and left blank goes again."""
        record = self._record
        is_blank = record == type(record)(id=record.id) and not getattr(record, "name", "")
        if is_blank and not self._handle.runner.session.awaits_approval(self._path):
            self._remove()
            return
        self.finished.emit()
        if record != self._opened_with:
            self._handle.runner.said.emit(tr("Your changes are kept. Undo takes them back."))

    def _title(self, field: Field) -> str:
        if isinstance(self._record, Ability) and field.name in ("dice", "target"):
            presenter = presenter_of(self._handle.sheet)
            what = presenter.hazard_labels[field.name == "target"]
            if field.name != presenter.one_off_changes:
                return tr("{what} ±", what=what)
            return tr("Bonus dice") if field.name == "dice" else tr("Bonus to rolls")
        return field.title

    def _control(self, field: Field) -> QWidget:
        path = (*self._path, field.name)
        if field.kind is tuple or field.check:
            control: QWidget = self._checked.setdefault(
                field.name, CheckedField(self._handle, path)
            )
        else:
            control = editor(self._handle, *path)
        control.setAccessibleName(self._title(field))
        if isinstance(control, TextEdit):
            control.viewport().setAutoFillBackground(False)
            control.setPlaceholderText(field.tip)
            control.setFixedHeight(_TEXT_LINES * theme.line(self))
        elif isinstance(control, LineEdit):
            control.setPlaceholderText(field.tip)
            control.returnPressed.connect(self.finish)
        elif isinstance(control, SpinBox):
            control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            control.entered.connect(self.finish)
        return control

    def _refresh(self) -> None:
        if not self.exists:
            self.finished.emit()
            return
        record = self._record
        for name, control in self._checked.items():
            control.show_value(getattr(record, name))
        self._up.setHidden(len(self._ids) < 2)
        self._up.setEnabled(self._ids[0] != record.id)  # If it hid, Remove would take its place.
        shown = [field for field in self._fields if field.name not in record.idle_fields]
        if [field.name for field in shown] != self._arranged:
            self._arranged = [field.name for field in shown]
            self._arrange(shown)
            reveal(self)

    def _arrange(self, shown: list[Field]) -> None:
        """Text gets a line of its own. Numbers and switches go in pairs."""
        for cell in self._cells.values():
            self._grid.removeWidget(cell)
        place = 0
        for field in shown:
            span = 1 if field.kind in (int, bool) and field.name != "heals" else 2
            place += place % span
            self._grid.addWidget(self._cells[field.name], *divmod(place, 2), 1, span)
            place += span
        for index in (0, 1):
            self._grid.setColumnStretch(index, 1)
        for name, cell in self._cells.items():
            if cell.parentWidget():
                cell.setVisible(name in self._arranged)

    def _move_up(self) -> None:
        position = self._ids.index(self.wanted.record) - 1
        self._handle.run(MoveRecord(self._handle.who, *self._path, position))

    def _remove(self) -> None:
        self._handle.run(RemoveRecord(self._handle.who, *self._path))

    def focusNextPrevChild(self, forward: bool) -> bool:
        """A number that is typed may bring further fields, which Tab must not pass over."""
        if isinstance(typing := self.focusWidget(), SpinBox):
            typing.interpretText()
        return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        elif event.key() in ENTER_KEYS:
            self.finish()
        elif event.text().isalpha() and self.done_button.hasFocus():
            # A letter begins a new name. A number is a hit, and is left to the window.
            self.first_field.setFocus(Qt.FocusReason.TabFocusReason)
            QApplication.sendEvent(self.first_field, event)
        else:
            event.ignore()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        with QPainter(self) as painter:
            painting.plate(painter, QRectF(self.rect()), None, colours.accent, radius=8)
            for text in self.findChildren(TextEdit):  # So that it looks like the other fields.
                area = QRectF(text.mapTo(self, QPointF()), text.size())
                painting.plate(painter, area, colours.field, colours.edge)


def _as_read(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value
