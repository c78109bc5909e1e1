"""A panel that draws a presenter's `Form`, as a phone does."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from woundbox.core.dice.source import Answer
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.play import Action
from woundbox.core.presentation.bars import Odds
from woundbox.core.presentation.commands import OpenPanel
from woundbox.core.presentation.page_form import Form, Input
from woundbox.core.presentation.spans import Span, on_lines
from woundbox.core.registry import presenter_of
from woundbox.core.text import shortened, tr
from woundbox.gui import spans
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.style import theme
from woundbox.gui.widgets.controls import ENTER_KEYS, Button, CheckBox, holds_focus
from woundbox.gui.widgets.inputs import LineEdit
from woundbox.gui.widgets.labels import Caption
from woundbox.gui.widgets.layouts import GAP, Flow, column, holding, row
from woundbox.gui.widgets.panel import Panel

Entered = Callable[[str], object]
_LONGEST_LABEL = 26
_ROOM_IN_A_BAR = 80
"""In characters. Beyond it a bar may drop its names, so they are written out."""
_NOT_FILLED_IN = tr("Fill it in, and press Enter.")


class _Chip(Button):
    """One option. Enter chooses it and, if it is chosen already, is left for the panel."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.isChecked():
            event.ignore()
        else:
            super().keyPressEvent(event)


class _Chips(QWidget):
    """A choice, with a button for each option."""

    def __init__(self, field: Input, entered: Entered) -> None:
        super().__init__()
        self.setObjectName(field.key)
        self._entered = entered
        self._chips: dict[str, Button] = {}
        self._flow = Flow(Caption(shortened(field.label, _LONGEST_LABEL)), spacing=4)
        self.setLayout(self._flow)

    def show_field(self, field: Input) -> None:
        if [key for key, _ in field.choices] != list(self._chips):
            for chip in self._chips.values():
                self._flow.discard(chip)
            self._chips = {key: self._chip(field, key, label) for key, label in field.choices}
        for key, chip in self._chips.items():
            chip.setChecked(key == field.value)
        self.setFocusProxy(self._chips[field.value])

    def _chip(self, field: Input, key: str, label: str) -> Button:
        chip = _Chip(
            shortened(label, 40), partial(self._entered, key), "choice", name=f"option:{key}"
        )
        chip.setCheckable(True)
        chip.setAccessibleName(f"{field.label}: {label}")
        self._flow.append(chip)
        chip.show()
        return chip


class FormPanel(Panel[Any]):
    """Has a control for each field that the form declares, and fills it anew at each change."""

    def __init__(self, handle: SheetHandle[Any], wanted: OpenPanel) -> None:
        super().__init__(handle, "", "hit_panel" if wanted.name == "hit" else "form_panel")
        self._wanted, self._values = wanted, dict[str, str]()
        self._form = Form(handle.sheet, {})
        self._controls: dict[str, tuple[QWidget, QWidget]] = {}
        """Each field's control, and what holds it with its label."""
        self._first_line, self._choices = column(), column(spacing=4)
        self._others = Flow(spacing=GAP)
        self._confirm = Button("", self.confirm, "primary", name="confirm")
        self._odds = self.odds_slot()
        self.make_snug()
        self.add(self._first_line, self._choices, self._others, self._odds, self.forecast)
        self.add(row(None, self.cancel_button, self._confirm), None)
        self.refresh()
        self.first_field = next((each for each, _ in self._controls.values()), self._confirm)

    def keep_open(self) -> None:
        super().keep_open()
        self.refresh()

    def title_for(self, form: Form[Any]) -> str:
        if self.handle.who == self.runner.document_id:
            return shortened(form.title, _LONGEST_LABEL)
        return f"{shortened(self.handle.sheet.called, 18)} · {form.title}"

    def action(self) -> Action:
        self._form = form = Form(self.handle.sheet, self._values)
        try:
            action = presenter_of(form.sheet).fill_form(form, self._wanted)
        except Refusal as refusal:
            raise Refusal(form.complaint or str(refusal) or _NOT_FILLED_IN) from None
        if form.complaint:
            raise Refusal(form.complaint)
        return action

    def typed_faces(self) -> Sequence[Answer]:
        return self._form.dice

    def preview(self, action: Action, faces: Sequence[Answer]) -> Outcome:
        return super().preview(self.as_submitted(action), faces)

    def forecast_for(self, outcome: Outcome) -> Sequence[Span]:
        crowded = (
            [Span(f"{bar.in_words()}.", "muted")]
            for bar in self._form.bars
            if len(bar.in_words()) > _ROOM_IN_A_BAR
        )
        return on_lines(filter(None, (super().forecast_for(outcome), self._form.notes, *crowded)))

    def refresh(self) -> None:
        outcome = self.foretell()
        form, is_pending = self._form, any(value.strip() for value in self._values.values())
        if self.forecast.words == _NOT_FILLED_IN:
            self.forecast.set_spans([Span(_NOT_FILLED_IN, "muted")])
        self.set_title(self.title_for(form))
        self._confirm.setText(spans.no_mnemonic(shortened(form.button or tr("OK"), 30)))
        self.cancel_button.setHidden(self.stays_open and not is_pending)
        self._show_fields({each.key: each for each in form.inputs})
        bars = tuple(form.bars) if outcome else ()
        self._odds.offer(Odds(repr(bars), partial(tuple, bars)) if bars else None)
        if self.stays_open:
            self.keep_confirm_in_view(is_pending, self.first_field if holds_focus(self) else None)

    def _show_fields(self, fields: Mapping[str, Input]) -> None:
        """A field that the form leaves out for now keeps its control, and what was typed in it."""
        for key, (control, holder) in list(self._controls.items()):
            holder.setVisible(key in fields)
            if key not in fields and isinstance(control, _Chips):  # Their keys may never return.
                del self._controls[key]
                self._choices.removeWidget(control)
                control.deleteLater()
        for key, field in fields.items():
            if key not in self._controls:
                self._controls[key] = self._control(field)
                self._controls[key][1].show()
            control = self._controls[key][0]
            if isinstance(control, _Chips):
                control.show_field(field)
            elif isinstance(control, CheckBox):
                control.setChecked(field.value == "on")
            elif isinstance(control, LineEdit) and control.text() != field.value:
                control.setText(field.value)

    def _control(self, field: Input) -> tuple[QWidget, QWidget]:
        entered = partial(self._enter, field.key)
        if field.kind == "choice":
            self._choices.addWidget(chips := _Chips(field, entered))
            return chips, chips
        if field.kind == "switch":
            self._others.append(
                box := CheckBox(shortened(field.label, _LONGEST_LABEL), name=field.key)
            )
            box.clicked.connect(self._ticked)
            return box, box
        line = LineEdit(field.label, field.example, name=field.key)
        line.textEdited.connect(self._typed)
        line.returnPressed.connect(self.confirm)
        holder = holding(row(Caption(shortened(field.label, _LONGEST_LABEL)), line, stretch=line))
        if self._controls:
            line.setFixedWidth(theme.line(self) * (9 if field.example else 3))
            self._others.append(holder)
        else:
            self._first_line.addWidget(holder)
        return line, holder

    def _typed(self, text: str) -> None:
        self._enter(self.sender().objectName(), text)

    def _ticked(self) -> None:
        box = self.sender()
        assert isinstance(box, CheckBox)
        self._enter(box.objectName(), "on" * box.isChecked())

    def _enter(self, key: str, value: str) -> None:
        self._values[key] = value
        self.refresh()

    def _clear_fields(self) -> None:
        if self.stays_open:
            if holds_focus(self):
                self.first_field.setFocus()
            self._values.clear()
            self.refresh()
