"""The standard hit panel, for a rule system whose hits are just an amount."""

from typing import Any

from woundbox.core.fields import whole_number
from woundbox.core.play import Action
from woundbox.core.presentation.spans import Span
from woundbox.core.registry import presenter_of
from woundbox.core.text import tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.inputs import LineEdit
from woundbox.gui.widgets.layouts import row
from woundbox.gui.widgets.panel import Panel, hit_title


class AmountPanel(Panel[Any]):
    """Takes a whole number, and applies the presenter's `hit` that many times over."""

    def __init__(self, handle: SheetHandle[Any]) -> None:
        super().__init__(handle, hit_title(handle), "hit_panel")
        self._amount = self.first_field = LineEdit(tr("Damage"), name="damage")
        self._amount.textEdited.connect(self.refresh)
        self._amount.returnPressed.connect(self.confirm)
        take = Button(tr("Take the hit"), self.confirm, "primary", name="confirm")
        self.add(self._amount, self.forecast, row(None, self.cancel_button, take), None)
        self.refresh()

    def action(self) -> Action:
        sheet = self.handle.sheet
        return presenter_of(sheet).hit(sheet).times(whole_number(self._amount.text()))

    def refresh(self) -> None:
        is_pending = bool(self._amount.text().strip())
        self.keep_confirm_in_view(is_pending)
        if is_pending:
            self.foretell()
        else:
            self.show_lethal(False)
            self.forecast.set_spans([Span(tr("Type the damage and press Enter."), "muted")])

    def _clear_fields(self) -> None:
        self._amount.clear()
        self.refresh()
