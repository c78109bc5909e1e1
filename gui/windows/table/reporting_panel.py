"""A table's panel that stays open to say what came of its action."""

from collections.abc import Sequence

from woundbox.core.dice.source import Answer
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.presentation.spans import Span
from woundbox.core.table import Table
from woundbox.core.text import tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.layouts import Cell, Flow, column, holding
from woundbox.gui.widgets.panel import TablePanel


class ReportingPanel(TablePanel):
    """Once confirmed, its report takes the place of its fields, until anything else happens."""

    def __init__(self, handle: TableHandle, title: str, name: str, label: str) -> None:
        super().__init__(handle.runner, title, name)
        self.handle = handle
        self.confirm_button = Button(label, self.go, "primary", name="confirm")
        self._reported_at: Table | None = None

    def lay_out(self, *fields: Cell, buttons: Sequence[Button] = ()) -> None:
        self._fields = holding(column(*fields))
        self._other_buttons = (*buttons, self.cancel_button)
        last = Flow(*self._other_buttons, self.confirm_button, right=True)
        self.add(self._fields, self.forecast, last, None)
        self.refresh()

    @property
    def has_reported(self) -> bool:
        return self._reported_at is not None

    def look_ahead(self) -> Sequence[Span]:
        """Bring the fields up to date, and say what confirming would do. It may raise `Refusal`."""
        raise NotImplementedError

    def report(self, outcome: Outcome) -> Sequence[Span]:
        raise NotImplementedError

    def refresh(self) -> None:
        if not self.has_reported:
            try:
                words = self.look_ahead()
                self.check_fields()
            except Refusal as refusal:
                words = [Span(str(refusal), "grave")]
            self.forecast.set_spans(words)
        elif self.table != self._reported_at:
            self.finished.emit()

    def go(self) -> None:
        if self.has_reported:
            self.finished.emit()
        else:
            self.confirm()

    def done(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        self._reported_at = self.table
        self.first_field = self.confirm_button
        self.confirm_button.setText(tr("Close"))
        self.confirm_button.setFocus()
        for widget in (self._fields, *self._other_buttons):
            widget.hide()
        self.show_lethal(False)
        self.forecast.set_spans(self.report(outcome))
