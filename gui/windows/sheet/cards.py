"""The Play tab's lists: rolls, weapons, armour, hazards and the log."""

from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from woundbox.core.display.sheet import hazard_lines
from woundbox.core.fields import fields_of
from woundbox.core.presentation.commands import EditRecord, OpenPanel
from woundbox.core.presentation.rows import Row
from woundbox.core.registry import presenter_of
from woundbox.core.text import tr
from woundbox.gui.registry import view_of
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.style import theme
from woundbox.gui.widgets.command_buttons import CommandButtons
from woundbox.gui.widgets.controls import Button, explain
from woundbox.gui.widgets.layouts import Flow
from woundbox.gui.widgets.lines import LineView
from woundbox.gui.widgets.log_view import LogView
from woundbox.gui.widgets.rows_view import RowsView
from woundbox.gui.widgets.span_label import SpanLabel
from woundbox.gui.widgets.tiles import TileView
from woundbox.gui.windows.sheet.editing_card import EditingCard
from woundbox.gui.windows.sheet.next_roll import NextRoll

EMPTY_GEAR = {
    "weapons": tr("Weapons go here, each a click from an attack."),
    "armour": tr("Armour goes here. What is worn counts by itself."),
}


class ListCard(EditingCard):
    """A card of one list, whose rows run a command when clicked, and offer more in a menu."""

    def __init__(
        self, handle: SheetHandle[Any], title: str, rows: RowsView[Any], adds: str = ""
    ) -> None:
        super().__init__(handle, title, f"{rows.objectName()}_card", {adds: ""} if adds else {})
        self.rows = rows
        rows.triggered.connect(self.run_row)
        rows.menu_wanted.connect(self.offer_menu)

    def resume_at(self, record: str) -> QWidget:
        self.rows.go_to(record)
        return self.rows


class RollsCard(ListCard):
    """The tiles that roll a stat or a check, and a modifier for the next roll."""

    def __init__(self, handle: SheetHandle[Any]) -> None:
        presenter = presenter_of(handle.sheet)
        tiles = TileView(presenter.rolls_title, "rolls")
        super().__init__(handle, presenter.rolls_title, tiles)
        self._tiles = tiles
        self._note = SpanLabel("rolls_note", wrap=False, focusable=True)
        self.heading.addWidget(self._note)
        self.add(self.rows)
        if presenter.one_off_changes:
            self.add(NextRoll(handle))
        if extra := view_of(handle.sheet).rolls_extra(handle):
            self.add(extra)
        handle.follow_display(self.refresh)

    def refresh(self) -> None:
        display = self.handle.display
        self.rows.set_rows(list(display.tiles))
        self._note.set_spans(display.rolls_note)
        self._note.setVisible(bool(display.rolls_note))
        explain(self._note, display.rolls_why)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Tiles grow in a card that is wide because the screen is, not because it is alone."""
        em = theme.line(self)
        is_roomy = self.width() > 20 * em and self.window().width() > 90 * em
        self._tiles.set_value_scale(2.2 if is_roomy else 1.4)


class GearCard(ListCard):
    """One list of gear: weapons or armour."""

    def __init__(self, handle: SheetHandle[Any], name: str) -> None:
        title = fields_of(handle.sheet)[name].title
        super().__init__(handle, title, LineView(title, name, EMPTY_GEAR[name]), name)
        self._name = name
        self.rows.beside_triggered.connect(self._edit_row)
        self.add(self.rows, self.editor_slot)
        # These commands open a panel, and so are never refused.
        if buttons := CommandButtons(handle).make(handle.display.commands, name):
            self.add(Flow(*buttons, right=True))
        self.add(None)
        handle.follow_display(self.refresh)

    def refresh(self) -> None:
        self.rows.set_rows(list(self.handle.display.gear[self._name]))

    def _edit_row(self, row: Row) -> None:
        self.edit(EditRecord(self._name, row.key))


class HazardsCard(ListCard):
    """The character's hazards, and the button that adds one."""

    def __init__(self, handle: SheetHandle[Any], compact: bool = False) -> None:
        self._compact = compact
        empty = tr("None. Hazards from wounds appear here, and any that you add.")
        empty = tr("No hazards.") if compact else empty
        super().__init__(handle, tr("Hazards"), LineView(tr("Hazards"), "hazards", empty))
        add = Button(tr("+ Add"), self._add, "quiet", name="add:hazards")
        add.setAccessibleName(tr("Add a hazard"))
        self.heading.addWidget(add)
        self.rows.beside_triggered.connect(self._change)
        if compact:
            add.hide()
            self.tighten()
        self.add(self.rows)
        handle.follow_display(self._refresh)

    def _change(self, row: Row) -> None:
        for command in row.menu:
            if command.key == "edit":
                self.run_command(command)

    def _add(self) -> None:
        self.handle.run(OpenPanel("hazard"))

    def _refresh(self) -> None:
        handle = self.handle
        lines = hazard_lines(handle.sheet, brief=True) if self._compact else handle.display.hazards
        self.rows.set_rows(list(lines))


class _LogView(LogView):
    """A log that takes the height that is left, and gives way to the odds above it."""

    def sizeHint(self) -> QSize:
        return QSize(self.em * 6, self.em * 3)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.em * 2, self.em * 3)


class LogCard(ListCard):
    """The sheet's log, newest first."""

    def __init__(self, handle: SheetHandle[Any]) -> None:
        log = _LogView(handle.who, tr("What happens is written here, in game time."), handle)
        super().__init__(handle, tr("Log"), log)
        self._log = log
        self.add(log, stretch=log)
        handle.follow_late(self._refresh)

    def _refresh(self) -> None:
        self._log.show_entries(self.handle.sheet.log, self.handle.sheet.clock)
