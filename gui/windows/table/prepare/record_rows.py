"""One of a sheet's lists as rows of fields, for typing a foe in quickly."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from woundbox.core.actions.edits import RemoveRecord
from woundbox.core.fields import Field, fields_of
from woundbox.core.records import Record
from woundbox.core.text import tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.add_button import AddButton
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.editors import editor
from woundbox.gui.widgets.inputs import LineEdit, SpinBox
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import column, reveal, row
from woundbox.gui.widgets.record_editor import CheckedField


class _RecordRow(QWidget):
    """The fields of one record, in one or more lines, and a button that removes it."""

    def __init__(
        self, handle: SheetHandle[Any], of: str, record: Record, lines: Sequence[Sequence[str]]
    ) -> None:
        super().__init__()
        self.controls: dict[str, QWidget] = {}
        self._captions: dict[str, Label] = {}
        rows = [row(spacing=3) for _ in lines]
        for line, names in zip(rows, lines, strict=True):
            for field in (fields_of(record)[name] for name in names):
                control = self.controls[field.name] = _control(handle, (of, record.id), field)
                if line is not rows[0] and len(names) > 1:  # Their values do not say what they are.
                    line.addWidget(caption := Label(field.title, "muted"))
                    self._captions[field.name] = caption
                line.addWidget(
                    control, 0 if field.kind is bool else 5 if field.name == "name" else 3
                )
        remove = partial(handle.run, RemoveRecord(handle.who, of, record.id))
        button = Button("×", remove, "quiet", name=f"remove:{of}", tip=tr("Remove"))
        button.setAccessibleName(tr("Remove"))
        rows[0].addWidget(button)
        self.setLayout(column(*rows, spacing=3))

    def show_record(self, record: Record) -> None:
        for name, caption in self._captions.items():
            caption.setHidden(name in record.idle_fields)
        for name, control in self.controls.items():
            control.setHidden(name in record.idle_fields)
            if isinstance(control, CheckedField):
                control.show_value(getattr(record, name))


class RecordRows(QWidget):
    """A heading with + Add, and a row for each record. `lines` names the fields of a row."""

    def __init__(self, handle: SheetHandle[Any], of: str, lines: Sequence[Sequence[str]]) -> None:
        super().__init__()
        self._handle, self._of, self._lines = handle, of, lines
        self._rows: dict[str, _RecordRow] = {}
        title = Label(fields_of(handle.sheet)[of].title, "muted")
        add = AddButton(handle, {of: ""}, self._go_to_last)
        self._layout = column(row(title, add, stretch=title), spacing=3)
        self.setLayout(self._layout)
        handle.follow(self._refresh)

    def _go_to_last(self, _: str) -> None:
        field = self._rows[getattr(self._handle.sheet, self._of)[-1].id].controls["name"]
        field.setFocus(Qt.FocusReason.TabFocusReason)
        reveal(field)

    def _refresh(self) -> None:
        records = {record.id: record for record in getattr(self._handle.sheet, self._of)}
        for key in self._rows.keys() - records.keys():
            gone = self._rows.pop(key)
            self._layout.removeWidget(gone)
            gone.hide()
            gone.deleteLater()
        for place, (key, record) in enumerate(records.items(), 1):
            if key not in self._rows:
                self._rows[key] = _RecordRow(self._handle, self._of, record, self._lines)
                self._layout.insertWidget(place, self._rows[key])
                self._rows[key].show()
            self._rows[key].show_record(record)


def _control(handle: SheetHandle[Any], record: tuple[str, str], field: Field) -> QWidget:
    path = (*record, field.name)
    is_checked = field.kind is tuple or field.check
    control = CheckedField(handle, path) if is_checked else editor(handle, *path)
    if isinstance(control, LineEdit):
        control.setPlaceholderText(field.title)
    elif isinstance(control, SpinBox):
        control.setToolTip(control.toolTip() or field.title)
    if field.kind is not bool:
        control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return control
