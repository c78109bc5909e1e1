"""The Characters card: the rows, their filter, and what can be done with those selected."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt

from woundbox.core.actions import turns
from woundbox.core.actions.extras import removable_dead
from woundbox.core.actions.foes import AddFoes
from woundbox.core.actions.rest import AllSleep
from woundbox.core.display.players_see import PLAYERS_SEE, players_see, players_see_commands
from woundbox.core.display.sheet import box_marks
from woundbox.core.display.table import (
    GROUP_ATTACK,
    GROUP_COMMANDS,
    REMOVE_DEAD,
    seat_commands,
    selection_commands,
    side_commands,
)
from woundbox.core.play import Action
from woundbox.core.presentation.commands import ATTACK_KEYS, HIT_KEYS, Command, OpenPanel
from woundbox.core.records import plain
from woundbox.core.registry import PRESENTERS, presenter_of
from woundbox.core.sheet import Sheet
from woundbox.core.table import SIDES, Member
from woundbox.core.table_report import is_fight_won, rules_differ
from woundbox.core.text import tr
from woundbox.gui.session.handles import SheetHandle, TableHandle
from woundbox.gui.shell.context import WindowContext
from woundbox.gui.widgets.command_table import CommandTable
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.inputs import ComboBox, FilterEdit
from woundbox.gui.widgets.layouts import Card, Flow, row
from woundbox.gui.widgets.menus import Menu, MenuCommand, MenuRow, pop_up, row_for, rows_for
from woundbox.gui.windows.table.campaign_menu import SheetButton
from woundbox.gui.windows.table.delegates import Spot
from woundbox.gui.windows.table.model import Column, MembersModel
from woundbox.gui.windows.table.row_boxes import MembersPane
from woundbox.gui.windows.table.seats import Seats


def _with_buttons() -> list[Command]:
    """The commands under the rows: attacks and hits, then what every system has, then care."""
    own = {
        each.key: each
        for presenter in PRESENTERS.values()
        for each in presenter.table_commands()
        if each.section
    }
    harming = [each for each in own.values() if each.keys in (ATTACK_KEYS, HIT_KEYS)]
    return [*harming, *GROUP_COMMANDS, *(each for each in own.values() if each not in harming)]


class MembersCard(Card):
    """The rows of a table, with their filter and the buttons that act on the selected ones."""

    def __init__(
        self,
        handle: TableHandle,
        context: WindowContext,
        commands: CommandTable,
        save_as: Callable[[str], None],
    ) -> None:
        super().__init__(tr("Characters"))
        self._handle, self._show_sheet, self._save_as = handle, context.navigator.show, save_as
        self.seats = Seats(handle.runner, context.files, self)
        self.model = MembersModel(handle.runner, context.files.absent, self)
        pane = MembersPane(self.model, handle.explain_box)
        self.view = pane.view
        self._filter = FilterEdit(tr("Filter the characters"), tr("Name or hazard"), name="filter")
        self._side = ComboBox(tr("Side"), {"": tr("All sides"), **SIDES}, name="side_filter")
        self._rules = commands.button("rules", tr("House rules differ"), "quiet")
        self._rules.setObjectName("rules_differ")
        self.heading.setStretch(0, 0)
        self.title.setWordWrap(False)
        tools = Flow(
            self._filter,
            self._side,
            self._rules,
            SheetButton(commands, context.navigator, handle.who),
            commands.button("add_extras", tr("+ Foes"), "quiet"),
            spacing=4,
            right=True,
        )
        self.heading.addLayout(tools, 1)
        self._buttons = {
            each.key: Button(
                each.short or each.label, partial(self._run_command, each.key), name=each.key
            )
            for each in _with_buttons()
        }
        self._end_fight = commands.button("end_fight", tr("End fight"))
        buttons = Flow(*self._buttons.values())
        self.add(pane, row(buttons, self._end_fight, stretch=buttons), stretch=pane)
        self._side.setSizeAdjustPolicy(ComboBox.SizeAdjustPolicy.AdjustToContents)
        self._filter.returnPressed.connect(self._go_to_rows)
        self._filter.textChanged.connect(self._filter_changed)
        self._side.currentIndexChanged.connect(self._filter_changed)
        self.view.boxes.clicked.connect(self._box_clicked)
        self.view.member_opened.connect(self.open_member)
        self.view.menu_wanted.connect(self._offer_menu)
        handle.selection = self.selected_sheets
        handle.selection_wanted.connect(self.view.select_several)
        handle.follow_late(self._refresh)

    def selected_sheets(self) -> list[Sheet]:
        return [
            s for member in self.view.selected() if (s := self._handle.state.sheets.get(member.id))
        ]

    def table_commands(self) -> list[Command]:
        """What the systems at the table offer. Where two share a key, the selection decides."""
        return selection_commands(self.selected_sheets(), self._handle.table, self._handle.state)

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
            self.open_member(member)

    def move_selected(self, by: int) -> None:
        for member in self.view.selected()[:1]:
            # In any other order, the move would not show.
            self.view.sortByColumn(Column.TURN, Qt.SortOrder.AscendingOrder)
            position = self._handle.table.members.index(member) + by
            self._handle.run(turns.MoveMember(member.id, position))

    def selection_rows(self) -> Iterator[MenuRow]:
        """What can be done with the selected members."""
        handle, members, sheets = self._handle, self.view.selected(), self.selected_sheets()
        if len(members) == 1 and sheets:
            yield from self._character_rows(handle.of(sheets[0].id))
        elif len(members) == 1:
            yield MenuCommand("locate", tr("Locate…"), partial(self.seats.locate, members[0]))
            recover = partial(self.seats.recover, members[0])
            yield MenuCommand("recover", tr("Use the last good version"), recover)
        elif sheets:
            own = (c for c in self.table_commands() if _is_for_several(c))
            yield from rows_for(handle, (*own, *GROUP_COMMANDS))
        if members:
            yield None
            if len(members) == 1 and sheets:
                rename = partial(self.view.rename, members[0].id)
                yield MenuCommand("rename", tr("Rename"), rename, "F2")
            yield Menu(tr("Side"), live=partial(rows_for, handle, side_commands(members)))
            yield Menu(PLAYERS_SEE, live=partial(self._players_see_rows, members))
            yield from rows_for(handle, seat_commands(members, handle.state))
        if removable_dead(handle.table, handle.state.sheets):
            yield row_for(handle, REMOVE_DEAD)

    def _players_see_rows(self, members: list[Member]) -> Iterator[MenuRow]:
        in_force = {players_see(member) for member in members}
        for each in players_see_commands(members):
            yield replace(row_for(self._handle, each), checked=in_force == {each.key})

    def _character_rows(self, handle: SheetHandle[Any]) -> Iterator[MenuRow]:
        yield MenuCommand("open_sheet", tr("Open sheet"), self.open_selected)
        hit = Command("take_hit", tr("Take a hit…"), OpenPanel("hit"))
        own = (replace(each, keys="") for each in handle.display.commands)
        yield from rows_for(handle, (hit, *box_marks(handle.display.tracks), *own))
        if handle.state.is_extra(handle.who):
            yield MenuCommand("keep", tr("Save as a sheet…"), partial(self._save_as, handle.who))
            keep = AddFoes((plain(handle.sheet),))
            yield row_for(handle, Command("keep_as_foe", tr("Keep in the bestiary"), keep))

    def _refresh(self) -> None:
        sheets = self._handle.present()
        self._rules.setVisible(rules_differ(self._handle.table, sheets))
        keys = {
            command.key
            for command in selection_commands((), self._handle.table, self._handle.state)
        }
        for key, button in self._buttons.items():
            button.setVisible(key in keys)
        self._end_fight.setVisible(bool(self._handle.table.round))
        is_won = is_fight_won(self._handle.table, self._handle.state.sheets)
        self._end_fight.setText(tr("No foe stands: end fight") if is_won else tr("End fight"))
        self.view.empty_text = tr("Nobody matches the filter.")
        if not self._handle.table.members:
            self.view.empty_text = tr(
                "Nobody is here yet. + Sheet makes characters or seats the players’ files,"
                " which you can also drop on this window."
                " + Foes adds guards and other extras from the bestiary."
            )

    def _filter_changed(self) -> None:
        self.model.set_filter(self._filter.text(), self._side.key)

    def _run_command(self, key: str) -> None:
        if command := next((each for each in self.table_commands() if each.key == key), None):
            self._handle.run(command)
        else:
            self._handle.runner.refuse(tr("Select a character first."))

    def _box_clicked(self, spot: Spot) -> None:
        if isinstance(spot.box.run, Action):
            self._handle.run(spot.box.run)
        elif spot.box.run:
            self._handle.of(spot.who).run(spot.box.run)

    def open_member(self, member: Member) -> None:
        if member.id in self._handle.state.sheets:
            self._show_sheet(member.id)
        else:
            self.seats.locate(member)

    def _offer_menu(self, spot: Spot | None, point: QPoint) -> None:
        if spot:
            handle = self._handle.of(spot.who)
            commands = presenter_of(handle.sheet).box_commands(handle.sheet, spot.track, spot.box)
            pop_up(self, rows_for(handle, commands), point)
        else:
            pop_up(self, self.selection_rows(), point)


def _is_for_several(command: Command) -> bool:
    """A rule file's procedures are grouped under their game."""
    return (
        command.keys == HIT_KEYS or command.run in (GROUP_ATTACK, AllSleep()) or bool(command.group)
    )
