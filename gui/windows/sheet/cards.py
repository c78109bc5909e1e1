"""The Play tab's lists: rolls, weapons, armour, hazards and the log."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QPoint, QSize

from woundbox.core import status
from woundbox.core.fields import fields_of
from woundbox.core.system import Condition
from woundbox.core.text import shortened, tr
from woundbox.gui.models.log import LogModel
from woundbox.gui.models.rows import Line, Row
from woundbox.gui.registry import view_of
from woundbox.gui.session.handles import Command, Opens, SheetHandle
from woundbox.gui.spans import Span
from woundbox.gui.widgets.commands import CommandButtons, pop_up_commands
from woundbox.gui.widgets.controls import Button, explain
from woundbox.gui.widgets.layouts import Card, Flow
from woundbox.gui.widgets.lines import LineView
from woundbox.gui.widgets.records import AddButton
from woundbox.gui.widgets.rows_view import RowsView
from woundbox.gui.widgets.span_label import SpanLabel
from woundbox.gui.widgets.tiles import TileView
from woundbox.gui.windows.sheet.hazard_panel import HazardPanel

EMPTY_GEAR = {
    "weapons": tr("Weapons go here, each a click from an attack."),
    "armour": tr("Armour goes here. What is worn counts by itself."),
}
_MOST_DESCRIBED = 2
"""With more hazards than this, their effects are left to the tips, or the log would go."""


class ListCard(Card):
    """A card whose rows run a command when clicked, and offer more in a menu."""

    def __init__(self, handle: SheetHandle[Any], title: str, rows: RowsView[Any]) -> None:
        super().__init__(title, name=f"{rows.objectName()}_card")
        self.handle, self.rows, self.view = handle, rows, view_of(handle.sheet)
        rows.triggered.connect(self._run)
        rows.menu_wanted.connect(self._offer_menu)

    def add_buttons(self, place: str) -> None:
        """For commands that open a panel, and so are never refused."""
        if buttons := CommandButtons(self.handle).make(
            self.view.commands(self.handle.sheet), place
        ):
            self.add(Flow(*buttons, right=True))

    def _run(self, row: Row) -> None:
        if row.run:
            self.handle.run(row.run)

    def _offer_menu(self, row: Row, point: QPoint) -> None:
        pop_up_commands(self, self.handle, row.menu, point)


class RollsCard(ListCard):
    def __init__(self, handle: SheetHandle[Any]) -> None:
        title = view_of(handle.sheet).rolls_title
        super().__init__(handle, title, TileView(title, "rolls"))
        self._note = SpanLabel("rolls_note", wrap=False, focusable=True)
        self.heading.addWidget(self._note)
        self.add(self.rows)
        if extra := self.view.rolls_extra(handle):
            self.add(extra)
        handle.follow_state(self._refresh)

    def _refresh(self) -> None:
        self.rows.set_rows(list(self.view.roll_tiles(self.handle.sheet)))
        note, why = self.view.rolls_note(self.handle.sheet)
        self._note.set_spans(note)
        self._note.setVisible(bool(note))
        explain(self._note, why)


class GearCard(ListCard):
    def __init__(
        self, handle: SheetHandle[Any], name: str, edit_last: Callable[[str], None]
    ) -> None:
        title = fields_of(handle.sheet)[name].title
        super().__init__(handle, title, LineView(title, name, EMPTY_GEAR[name]))
        self._name = name
        self.heading.addWidget(AddButton(handle, name, lambda: edit_last(name)))
        self.add(self.rows)
        self.add_buttons(name)
        self.add(None)
        handle.follow_state(self._refresh)

    def _refresh(self) -> None:
        self.rows.set_rows(list(self.view.gear_lines(self.handle.sheet, self._name)))


class HazardsCard(ListCard):
    def __init__(self, handle: SheetHandle[Any], compact: bool = False) -> None:
        self._compact = compact
        empty = tr("None. What wounds bring shows here; add your own too.")
        empty = tr("No hazards.") if compact else empty
        super().__init__(handle, tr("Hazards"), LineView(tr("Hazards"), "hazards", empty))
        add = Button(tr("+ Add"), self._add, "quiet", name="add:hazards")
        add.setAccessibleName(tr("Add a hazard"))
        self.heading.addWidget(add)
        if compact:
            add.hide()
            self.tighten()
        self.add(self.rows)
        handle.follow_state(self._refresh)

    def _add(self) -> None:
        self.handle.open_panel(HazardPanel)

    def _refresh(self) -> None:
        found = status.conditions(self.handle.sheet)
        brief = self._compact or len(found) > _MOST_DESCRIBED
        self.rows.set_rows([self._line(each, brief) for each in found])

    def _line(self, condition: Condition, brief: bool) -> Line:
        menu = []
        if any(hazard.id == condition.key for hazard in self.handle.sheet.hazards):
            menu.append(Command("edit", tr("Change…"), Opens(HazardPanel, (condition.key,))))
        if condition.remove:
            menu.append(Command("remove", tr("Take off"), condition.remove))
        details = ". ".join(filter(None, (shortened(condition.effect, 200), condition.ends)))
        details = f"  {condition.ends}" if brief else f"\n{details}"
        return Line(
            key=condition.key,
            spans=(Span(condition.name, condition.tone, bold=True), Span(details, "muted")),
            tip="\n".join(filter(None, (condition.effect, condition.ends))),
            button="×" if condition.remove else "",
            run=condition.remove,
            menu=tuple(menu),
        )


class _LogView(LineView):
    """It takes the height that is left, and gives way to the odds above it."""

    def sizeHint(self) -> QSize:
        return QSize(self.em * 6, self.em * 3)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.em * 2, self.em * 3)


class LogCard(ListCard):
    def __init__(self, handle: SheetHandle[Any]) -> None:
        self._model = LogModel(handle.who, handle)
        empty = tr("What happens is written here, in game time.")
        super().__init__(
            handle, tr("Log"), _LogView(tr("Log"), "log", empty, self._model, fitted=False)
        )
        self.add(self.rows, stretch=self.rows)
        handle.trail(self._refresh)

    def _refresh(self) -> None:
        self._model.set_entries(self.handle.sheet.log, self.handle.sheet.clock)
