"""The pane for the selected row, from which a character is played with no sheet open."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QTimer, Signal
from PySide6.QtGui import QShowEvent

from woundbox.core.actions.foes import is_morale
from woundbox.core.actions.rolls import RollDice
from woundbox.core.actions.seating import Unseat
from woundbox.core.display import selected
from woundbox.core.display.players_see import players_see, players_see_commands
from woundbox.core.engine import Outcome
from woundbox.core.presentation.rows import Row, Tile
from woundbox.core.presentation.spans import Span
from woundbox.core.registry import presenter_of
from woundbox.core.table import Member
from woundbox.core.text import listed, shortened, tr, trn
from woundbox.gui.session.handles import SheetHandle, TableHandle
from woundbox.gui.session.notice import Notice, Reply
from woundbox.gui.style import theme
from woundbox.gui.widgets.controls import Button, explain
from woundbox.gui.widgets.inputs import ComboBox
from woundbox.gui.widgets.labels import ElidedLabel, Label
from woundbox.gui.widgets.layouts import Card, Scroller, column, holding, row
from woundbox.gui.widgets.lines import LineView
from woundbox.gui.widgets.menus import pop_up, rows_for
from woundbox.gui.widgets.rows_view import RowsView
from woundbox.gui.widgets.span_label import SpanLabel
from woundbox.gui.widgets.tiles import TileView
from woundbox.gui.windows.sheet.next_roll import NextRoll
from woundbox.gui.windows.table.members_card import MembersCard


class SelectedCard(Card):
    """Thresholds, attacks, rolls, hazards, traits and notes of one row; and what players see."""

    attack_wanted = Signal(object, object)
    """The attacker's handle, and the panel to open and roll at once."""

    def __init__(self, handle: TableHandle, members: MembersCard) -> None:
        super().__init__(tr("Selected"), name="selected_card")
        self._table, self._members = handle, members
        self._handle: SheetHandle[Any] | None = None
        self._next_roll: NextRoll | None = None
        # After painting: a click on a wound box must not wait for this pane.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.refresh)
        self._open = Button(tr("Open sheet"), members.open_selected, "quiet", name="open_selected")
        self.heading.addWidget(self._open)
        self._name = ElidedLabel("selected_name", "")
        self._name.setFont(theme.font(1.3, bold=True, serif=True))
        self._summary = SpanLabel("thresholds")
        self._weapons = LineView(tr("Weapons"), "selected_weapons", "", inset=2)
        self._attacks = SpanLabel("attacks_title")
        self._targets = TileView(tr("Whom to attack"), "targets", 1.75)
        self._remarks = SpanLabel("target_remarks")
        self._modifier_slot = column()
        self._rolls = TileView(tr("Rolls"), "selected_rolls", 1.1)
        self._lines = LineView(tr("Hazards, traits and notes"), "selected_notes", "")
        self._one = holding(
            column(
                *(self._weapons, self._attacks, self._targets, self._remarks),
                *(self._modifier_slot, self._rolls, self._lines),
                spacing=3,
            )
        )
        self._seen = ComboBox(tr("Players see"), name="players_see")
        self._seen.activated.connect(self._set_seen)
        self._seen_row = holding(
            row(Label(tr("Players see"), "muted"), self._seen, stretch=self._seen)
        )
        scroller = Scroller(column(self._name, self._summary, self._one, None, spacing=3))
        self.add(scroller, self._seen_row, stretch=scroller)

        self._weapons.triggered.connect(self._choose_weapon)
        self._targets.triggered.connect(self._attack)
        views: list[RowsView[Any]] = [self._weapons, self._targets, self._rolls, self._lines]
        for view in views:
            view.menu_wanted.connect(self._offer_menu)
        for view in views[2:]:
            view.triggered.connect(self._run)
        members.view.selectionModel().selectionChanged.connect(self.refresh)
        handle.changed_late.connect(self._soon.start)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        self._soon.stop()
        if not self.isVisible():
            return
        members, sheets = self._members.view.selected(), self._table.state.sheets
        only = members[0].id if len(members) == 1 and members[0].id in sheets else ""
        self._follow(self._table.of(only) if only else None)
        self._open.setVisible(bool(members))
        self._one.setVisible(bool(only))
        self._name.setVisible(bool(members))
        self._show_seen(members)
        if self._handle:
            self._show_one(self._handle)
        else:
            self._show_several(members)

    def _follow(self, handle: SheetHandle[Any] | None) -> None:
        if handle is self._handle:
            return
        if self._handle:
            self._handle.display_changed.disconnect(self._soon.start)
        if self._next_roll:
            self._next_roll.hide()
            self._next_roll.deleteLater()
        self._handle, self._next_roll = handle, None
        if handle:
            handle.display_changed.connect(self._soon.start)
            if presenter_of(handle.sheet).one_off_changes:
                self._next_roll = NextRoll(handle)
                self._modifier_slot.addWidget(self._next_roll)

    def _show_several(self, members: Sequence[Member]) -> None:
        self._name.setText(trn("{n} selected", "{n} selected", len(members)))
        names = [shortened(self._members.model.name_of(each)) for each in members[:13]]
        hint = tr("Select a row to act and roll for them. With Ctrl or Shift, select several.")
        if members:
            hint = tr("The buttons under the rows act on all of them.")
            hint = f"{listed(names[:12])}.\n{hint}" if len(members) <= 12 else hint
        self._summary.set_spans([Span(hint, "muted")])
        explain(self._summary, "")

    def _show_one(self, handle: SheetHandle[Any]) -> None:
        sheet, table = handle.sheet, self._table
        shown = selected.selected_display(
            sheet,
            table.table,
            table.state.sheets,
            handle.weapon,
            handle.next_roll,
        )
        self._name.setText(shortened(sheet.called, 60))
        self._summary.set_spans(shown.summary)
        explain(self._summary, shown.why)
        self._attacks.set_spans(shown.attack_title)
        self._attacks.setVisible(bool(shown.attack_title))
        self._remarks.set_spans([Span(shown.remarks, "muted")])
        self._remarks.setVisible(bool(shown.remarks))
        if self._next_roll:
            self._next_roll.setHidden(sheet.dead)
        _fill(self._weapons, shown.weapons)
        _fill(self._targets, shown.targets)
        _fill(self._rolls, shown.rolls)
        _fill(self._lines, shown.lines)

    def _show_seen(self, members: Sequence[Member]) -> None:
        self._seen_row.setVisible(bool(members))
        if members:
            in_force = set(map(players_see, members))
            labels = {each.key: each.short or each.label for each in players_see_commands(members)}
            self._seen.set_choices(labels if len(in_force) == 1 else {"": tr("varies"), **labels})
            self._seen.choose(in_force.pop() if len(in_force) == 1 else "")

    def _set_seen(self) -> None:
        for command in players_see_commands(self._members.view.selected()):
            if command.key == self._seen.key:
                self._table.run(command)

    def _choose_weapon(self, line: Row) -> None:
        if self._handle:
            self._handle.weapon = line.key
            self.refresh()

    def _attack(self, tile: Tile) -> None:
        handle = self._handle
        if handle and tile.key in self._table.state.sheets:
            handle.suggested = tile.key
            self.attack_wanted.emit(handle, tile.run)
        else:
            self._run(tile)

    def _run(self, line: Row) -> None:
        if isinstance(roll := line.run, RollDice) and is_morale(roll.name):
            self._table.runner.perform(roll, then=partial(self._offer_flight, roll.who))
        elif self._handle and line.run:
            self._handle.run(line.run)

    def _offer_flight(self, who: str, outcome: Outcome, *_: object) -> None:
        table = self._table
        if table.state.is_extra(who) and not outcome.result["total"]:
            title = tr("{name} fails Morale.", name=shortened(table.state.sheets[who].called))
            flee = Reply(tr("Flee the table"), partial(table.run, Unseat((who,))), primary=True)
            table.runner.show(Notice(title, "", "accent", (flee,), cancel=tr("Stay")))

    def _offer_menu(self, line: Row, point: QPoint) -> None:
        if self._handle:
            is_target = line.key in self._table.state.sheets
            self._handle.suggested = line.key if is_target else ""
            pop_up(self, rows_for(self._handle, line.menu), point)


def _fill(view: RowsView[Any], rows: Sequence[Row]) -> None:
    view.set_rows(list(rows))
    view.setVisible(bool(rows))
