"""The Gear tab: a table for each list of what a character owns."""

from typing import Any

from PySide6.QtWidgets import QWidget

from woundbox.core.pack import slots_held, slots_over, slots_used
from woundbox.core.presentation.spans import Span
from woundbox.core.sheet import redeclared
from woundbox.core.text import tr, trn
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.editors import DerivedLabel, editor_row
from woundbox.gui.widgets.layouts import GAP, Columns, Flow, column
from woundbox.gui.widgets.records import RecordsCard
from woundbox.gui.widgets.span_label import SpanLabel
from woundbox.gui.windows.sheet.cards import EMPTY_GEAR

_EMPTY = {
    "inventory": tr("What is carried goes here, with its slots."),
    "coins": tr("Money goes here, in coins of your own naming."),
    "tracks": tr("Your own rows of boxes, such as rations or stress, go here."),
    "named_rolls": tr("Rolls to keep as buttons under Dice go here."),
}


class _SlotFields(QWidget):
    """How many slots there are: a number, or a stat and some more."""

    def __init__(self, handle: SheetHandle[Any]) -> None:
        super().__init__()
        self._handle = handle
        self._stat, self._fixed, self._bonus = rows = [
            editor_row(handle, name) for name in ("slots_stat", "slots", "slots_bonus")
        ]
        used = DerivedLabel(handle, "slots_used", tr("Slots used"), slots_used)
        self._held = DerivedLabel(handle, "slots_held", tr("Slots"), slots_held)
        self._over = SpanLabel("slots_over")
        self.setLayout(column(used, self._held, self._over, Flow(*rows, spacing=2 * GAP)))
        handle.follow(self._refresh)

    def _refresh(self) -> None:
        sheet = self._handle.sheet
        follows = sheet.slots_stat in sheet.stat_titles()
        self._stat.setVisible(bool(sheet.stat_titles()))
        self._fixed.setHidden(follows)
        self._bonus.setVisible(follows)
        self._held.setVisible(follows)
        over = slots_over(sheet)
        text = trn("Encumbered: {n} slot too many.", "Encumbered: {n} slots too many.", over)
        self._over.set_spans([Span(text, "serious", bold=True)])
        self._over.setVisible(over > 0)


def gear_page(handle: SheetHandle[Any]) -> QWidget:
    empty = {name: EMPTY_GEAR[name] for name in handle.display.gear} | _EMPTY
    taken = redeclared(handle.sheet)
    cards = {name: RecordsCard(handle, name, empty[name]) for name in empty if name not in taken}
    cards["inventory"].add(_SlotFields(handle))
    narrow = [cards.pop(name) for name in ("coins", "tracks", "named_rolls") if name in cards]
    columns = [column(*each, None, spacing=GAP) for each in (cards.values(), narrow)]
    return Columns(columns, (44, 31))
