"""The Characters card: the rows, their filter, and what can be done with those selected."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from woundbox.core.actions import seating, turns
from woundbox.core.sheet import Sheet
from woundbox.core.table import SIDES, Member
from woundbox.core.table_report import rules_differ
from woundbox.core.text import tr
from woundbox.gui.models.boxes import Box
from woundbox.gui.registry import VIEWS, view_of
from woundbox.gui.session.handles import Command, Opens, SheetHandle, TableHandle
from woundbox.gui.system_view import HIT_KEYS
from woundbox.gui.widgets.commands import add_commands, add_item, passing_menu, pop_up_commands
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.inputs import ComboBox, FilterEdit
from woundbox.gui.widgets.layouts import Card, Flow
from woundbox.gui.windows.sheet.commands import box_marks, character_commands
from woundbox.gui.windows.sheet.wounds import explain_box
from woundbox.gui.windows.table.model import MembersModel
from woundbox.gui.windows.table.panels import ExtrasPanel, RulesPanel
from woundbox.gui.windows.table.seats import Seats
from woundbox.gui.windows.table.view import MembersView, Spot


class MembersCard(Card):
    def __init__(
        self,
        handle: TableHandle,
        show_sheet: Callable[[str], object],
        tile: Callable[[], None],
        save_as: Callable[[str], None],
    ) -> None:
        super().__init__(tr("Characters"))
        self._handle, self._show_sheet = handle, show_sheet
        self._save_as = save_as
        self.seats = Seats(handle.runner, self)
        self.model = MembersModel(handle.runner, self)
        self.view = MembersView(self.model, partial(explain_box, handle.runner))
        self._filter = FilterEdit(tr("Filter the characters"), tr("Name or hazard"), name="filter")
        self._side = ComboBox(tr("Side"), {"": tr("All sides"), **SIDES}, name="side_filter")
        self._rules = Button(
            tr("House rules differ"),
            partial(handle.open_panel, RulesPanel),
            "quiet",
            name="rules_differ",
        )
        self._open = Button(tr("Open sheet"), self.open_selected, name="open_sheet")
        self.heading.setStretch(0, 0)
        self.title.setWordWrap(False)
        tools = Flow(
            self._filter,
            self._side,
            self._rules,
            Button(tr("+ Sheet"), self.seats.ask_for_sheets, "quiet", name="add_sheet"),
            Button(
                tr("+ From template"),
                partial(handle.open_panel, ExtrasPanel),
                "quiet",
                name="add_extras",
            ),
            spacing=4,
            right=True,
        )
        self.heading.addLayout(tools, 1)
        self._buttons = {
            command.key: Button(
                command.label, partial(self._run_shortcut, command.key), name=command.key
            )
            for view in VIEWS.values()
            for command in view.table_commands()
            if command.place
        }
        self.add(
            self.view,
            Flow(*self._buttons.values(), self._open, Button(tr("Tile sheets"), tile, name="tile")),
            stretch=self.view,
        )
        self._side.setSizeAdjustPolicy(ComboBox.SizeAdjustPolicy.AdjustToContents)
        self._filter.returnPressed.connect(self._go_to_rows)
        self._filter.textChanged.connect(self._filter_changed)
        self._side.currentIndexChanged.connect(self._filter_changed)
        self.view.box_clicked.connect(self._box_clicked)
        self.view.member_opened.connect(self._open_member)
        self.view.dragged.connect(self._dragged)
        self.view.menu_wanted.connect(self._offer_menu)
        handle.selection = self.selected_sheets
        handle.trail(self._refresh)

    def selected_sheets(self) -> list[Sheet]:
        return [
            s for member in self.view.selected() if (s := self._handle.game.sheets.get(member.id))
        ]

    def table_commands(self) -> list[Command]:
        """Those of the systems at the table. Where two share a key, the selection decides."""
        rules = dict.fromkeys(
            sheet.rules for sheet in (*self.selected_sheets(), *self._handle.present())
        )
        found: dict[str, Command] = {}
        for command in (command for key in rules for command in VIEWS[key].table_commands()):
            found.setdefault(command.key, command)
        return list(found.values())

    def go_to_filter(self) -> None:
        self._filter.setFocus()
        self._filter.selectAll()

    def _go_to_rows(self) -> None:
        self.view.setFocus()
        for member in self.model.members[:1]:
            self.view.select(member.id)

    def open_selected(self) -> None:
        if not (members := self.view.selected()):
            self._handle.runner.refuse(tr("Select a character first."))
        for member in members[:12]:
            self._open_member(member)

    def move_selected(self, by: int) -> None:
        for member in self.view.selected()[:1]:
            position = self._handle.table.members.index(member) + by
            self._handle.run(turns.MoveMember(member.id, position))

    def fill_menu(self, menu: QMenu) -> None:
        members, sheets = self.view.selected(), self.selected_sheets()
        if len(members) == 1 and sheets:
            self._add_character_items(menu, self._handle.of(sheets[0].id))
        elif len(members) == 1:
            add_item(menu, tr("Locate…"), partial(self.seats.locate, members[0].id), name="locate")
            recover = partial(self.seats.recover, members[0])
            add_item(menu, tr("Use the last good version"), recover, name="recover")
        elif sheets:
            hits = [each for each in self.table_commands() if each.keys == HIT_KEYS]
            add_commands(menu, self._handle, hits)
        if members:
            menu.addSeparator()
            self._add_seat_items(menu, members, sheets)

    def _add_character_items(self, menu: QMenu, handle: SheetHandle[Any]) -> None:
        sheet, view = handle.sheet, view_of(handle.sheet)
        add_item(menu, tr("Open sheet"), self.open_selected, name="open_sheet")
        hit = Command("take_hit", tr("Take a hit…"), Opens(view.hit_panel))
        own = (replace(each, keys="") for each in character_commands(sheet))
        add_commands(menu, handle, [hit, *box_marks(sheet), *own])
        if handle.game.is_extra(sheet.id):
            add_item(menu, tr("Save as a sheet…"), partial(self._save_as, sheet.id), name="keep")

    def _add_seat_items(
        self, menu: QMenu, members: Sequence[Member], sheets: Sequence[Sheet]
    ) -> None:
        who = tuple(member.id for member in members)
        sides = [
            Command(f"side:{key}", name, seating.SetSide(who, key)) for key, name in SIDES.items()
        ]
        add_commands(menu.addMenu(tr("Side")), self._handle, sides)
        hidden, away = all(m.hidden for m in members), all(m.away for m in members)
        label = tr("Show to players") if hidden else tr("Hide from players")
        commands = [Command("hide", label, seating.SetHidden(who, not hidden))]
        if sheets:
            set_away = seating.SetAway(tuple(sheet.id for sheet in sheets), not away)
            commands.append(
                Command("away", tr("Back at the table") if away else tr("Away"), set_away)
            )
        commands.append(Command("unseat", tr("Remove from the table"), seating.Unseat(who)))
        add_commands(menu, self._handle, commands)

    def _refresh(self) -> None:
        sheets = self._handle.present()
        self._rules.setVisible(rules_differ(self._handle.table, sheets))
        keys = {
            c.key
            for rules in {sheet.rules for sheet in sheets}
            for c in VIEWS[rules].table_commands()
        }
        for key, button in self._buttons.items():
            button.setVisible(key in keys)
        self.view.empty_text = tr("Nobody matches the filter.")
        if not self._handle.table.members:
            self.view.empty_text = tr(
                "Nobody is here yet. + Sheet seats the players’ files, which you can also drop on"
                " this window. + From template adds guards and other extras."
            )

    def _filter_changed(self) -> None:
        self.model.set_filter(self._filter.text(), self._side.key)

    def _run_shortcut(self, key: str) -> None:
        self._handle.run(next(command for command in self.table_commands() if command.key == key))

    def _box_clicked(self, member: Member, box: Box) -> None:
        if box.run:
            self._handle.run(box.run)

    def _open_member(self, member: Member) -> None:
        if member.id in self._handle.game.sheets:
            self._show_sheet(member.id)
        else:
            self.seats.locate(member.id)

    def _dragged(self, member: Member, onto: Member) -> None:
        position = [each.id for each in self._handle.table.members].index(onto.id)
        self._handle.run(turns.MoveMember(member.id, position))

    def _offer_menu(self, spot: Spot | None, point: QPoint) -> None:
        if spot:
            handle = self._handle.of(spot[0].id)
            pop_up_commands(
                self, handle, view_of(handle.sheet).box_commands(handle.sheet, *spot[1:]), point
            )
        elif self.view.selected():
            menu = passing_menu(self)
            self.fill_menu(menu)
            menu.popup(point)
