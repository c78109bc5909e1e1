"""The modifier for the next roll, under the tiles."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from woundbox.core.presentation.spans import Span
from woundbox.core.registry import presenter_of
from woundbox.core.text import signed, tr, trn
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.controls import Button, explain
from woundbox.gui.widgets.layouts import row
from woundbox.gui.widgets.span_label import SpanLabel


class NextRoll(QWidget):
    """Makes the next check or attack easier or harder. It goes back to 0 with that roll."""

    def __init__(self, handle: SheetHandle[Any]) -> None:
        super().__init__()
        self._handle, self._label = handle, SpanLabel("next_roll")
        self._counts_dice = presenter_of(handle.sheet).one_off_changes == "dice"
        buttons = []
        for name, sign, by, tip in (
            ("harder", "−", -1, tr("Make the next roll harder")),
            ("easier", "+", 1, tr("Make the next roll easier")),
        ):
            buttons.append(Button(sign, partial(self._change, by), "chip", name=name, tip=tip))
            buttons[-1].setAccessibleName(tip)
        explain(self._label, tr("A modifier for the next check or attack alone."))
        self.setLayout(row(self._label, *buttons, stretch=self._label, spacing=4))
        handle.follow_display(self._refresh)

    def _change(self, by: int) -> None:
        self._handle.set_next_roll(self._handle.next_roll + by)

    def _refresh(self) -> None:
        by = self._handle.next_roll
        amount = signed(by)
        if self._counts_dice:
            amount = trn("{by} die", "{by} dice", abs(by), by=amount)
        value = Span(f"  {amount}" if by else "", "good" if by > 0 else "serious", bold=True)
        self._label.set_spans([Span(tr("Next roll"), "plain" if by else "muted"), value])
