"""Editors made from the declaration of a field. Each shows the sheet, and submits an Edit."""

import contextlib
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from woundbox.core.errors import Refusal
from woundbox.core.reckoning import Reckoning
from woundbox.core.records import Path, field_at, value_at
from woundbox.core.text import number
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.spans import Span
from woundbox.gui.widgets.bindings import Binding as Binding
from woundbox.gui.widgets.bindings import NumberBinding
from woundbox.gui.widgets.controls import CheckBox, explain
from woundbox.gui.widgets.inputs import ComboBox, LineEdit, SpinBox, TextEdit
from woundbox.gui.widgets.labels import Caption
from woundbox.gui.widgets.layouts import Card, holding, labelled, row
from woundbox.gui.widgets.span_label import SpanLabel

_LONG_TEXT = 10_000


class _OffersBox(ComboBox):
    """A choice among parts of the sheet, such as its stats, which follows them as they change."""

    def __init__(self, handle: SheetHandle[Any], path: Path) -> None:
        self._field = field_at(handle.sheet, path)
        super().__init__(self._field.title, name=".".join(path))
        self._handle, self._path = handle, path
        handle.follow(self._offer)

    def _offer(self) -> None:
        sheet = self._handle.sheet
        with contextlib.suppress(Refusal):  # Its record has gone, and the box is about to.
            self.set_choices(self._field.choices_in(sheet, value_at(sheet, self._path)))


def editor(handle: SheetHandle[Any], *path: str) -> QWidget:
    field, name = field_at(handle.sheet, path), ".".join(path)
    widget: QWidget
    if field.kind is bool:
        widget = CheckBox(field.title, name=name)
    elif field.kind is int:
        widget = SpinBox(field.title, *field.range, name=name)
    elif field.choices:
        widget = ComboBox(field.title, field.choices, name=name)
    elif field.has_choices:
        widget = _OffersBox(handle, path)
    elif (field.meta.max_length or 0) > _LONG_TEXT:
        widget = TextEdit(field.title, name=name)
    else:
        widget = LineEdit(field.title, name=name)
    explain(widget, field.tip)
    (NumberBinding if field.kind is int else Binding)(handle, path, widget)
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
