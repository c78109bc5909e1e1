"""The GM's window."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QMenu
from shiboken6 import isValid

from woundbox.core.actions import turns
from woundbox.core.actions.edits import Edit
from woundbox.core.actions.hazards import EndScene
from woundbox.core.files.contents import is_table
from woundbox.core.sheet import Sheet
from woundbox.core.table import Member
from woundbox.core.text import shortened, tr, trn
from woundbox.gui import spans
from woundbox.gui.registry import VIEWS
from woundbox.gui.session.handles import Command, TableHandle
from woundbox.gui.session.notice import Notice, Reply
from woundbox.gui.shell.document_window import DocumentWindow
from woundbox.gui.shell.menus import Key
from woundbox.gui.style import speech, theme
from woundbox.gui.widgets.banner import Banner
from woundbox.gui.widgets.commands import MenuItem, add_choice, add_commands, add_item
from woundbox.gui.widgets.controls import Button, explain
from woundbox.gui.widgets.drawer import Drawer
from woundbox.gui.widgets.editors import Binding
from woundbox.gui.widgets.header import Header
from woundbox.gui.widgets.inputs import TitleEdit
from woundbox.gui.widgets.layouts import GAP, Columns, column
from woundbox.gui.widgets.panel_fields import OtherPicker
from woundbox.gui.widgets.portrait import Badge
from woundbox.gui.windows.table import notices
from woundbox.gui.windows.table.log_card import TableLogCard
from woundbox.gui.windows.table.members_card import MembersCard
from woundbox.gui.windows.table.model import Column
from woundbox.gui.windows.table.panels import ExtrasPanel, RulesPanel
from woundbox.gui.windows.table.players_window import PlayersWindow, clock_text

if TYPE_CHECKING:
    from woundbox.gui.app.window_manager import WindowManager


_ROOM_CHANGES = (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.HideToParent)


class TableWindow(DocumentWindow):
    handle: TableHandle

    def __init__(self, desk: "WindowManager", document_id: str) -> None:
        super().__init__(desk, document_id, who=None)
        self.handle = handle = TableHandle(self.runner, self)
        self.runner.remedies = partial(notices.remedies, handle)
        self.players_window: PlayersWindow | None = None
        self._turn: str | None = None
        name = TitleEdit(tr("Name"), tr("Name the table"), name="title")
        Binding(handle, ("name",), name)
        badge = Badge(3)
        badge.show_face(tr("Game Master"))
        badge.setAccessibleName(tr("Players’ view"))
        badge.clicked.connect(self.show_players)
        explain(badge, tr("Open the players’ view."))
        self._next = Button("", self._next_turn, "primary", name="next_turn")
        self.header = Header(badge, name, self.timekeeper, first=self._next)
        self.step_banner = Banner("out_of_step")
        self.members = MembersCard(
            handle, desk.show, partial(desk.tile, self), self.file_controller.ask_save_as
        )
        self.members.view.member_clicked.connect(self._aim_at)
        self.drawer, self._log = Drawer(None, self.members.view), TableLogCard(handle)
        handle.panel_wanted.connect(self.drawer.open)
        side = column(self.drawer, self._log, stretch=self._log, spacing=GAP)
        self._columns = Columns([column(self.members), side], (46, 17))
        self.lay_out(self._columns, self.step_banner)
        export = MenuItem(self, tr("&Export the log…"), self._log.ask_to_export, name="export_log")
        self.menus.file.insertAction(self.menus.end_of_file, export)
        add_item(self.menus.view, tr("&Players’ view"), self.show_players, name="players")
        add_item(
            self.edit_menu,
            tr("&Find a character"),
            self.members.go_to_filter,
            Key.Find,
            name="find",
        )
        self._sorts = self.menus.view.addMenu(tr("&Sort by"))
        self._sorts.aboutToShow.connect(self._list_sorts)
        self.bind_keys(each for view in VIEWS.values() for each in view.table_commands())
        for watched in (self.drawer, self._columns):
            watched.installEventFilter(self)
        name.returnPressed.connect(self.members.view.setFocus)
        theme.fit(self, 76, 41)
        handle.trail(self._refresh)
        (self.members.view if handle.table.name else name).setFocus()

    def fill_play_menu(self, menu: QMenu) -> None:
        run, members = self.handle.run, self.members
        add_item(menu, tr("&Next turn"), self._next_turn, "Ctrl+Return", name="next_turn")
        self.add_time_items(menu)
        add_item(menu, tr("End &Scene"), partial(run, EndScene(None)), name="end_scene")
        add_item(menu, tr("End &fight…"), self._ask_to_end_fight, name="end_fight")
        order = menu.addMenu(tr("Turn &order"))
        add_item(
            order,
            tr("Roll for those with no number"),
            partial(run, turns.RollTurnOrder()),
            name="roll_rest",
        )
        add_item(
            order,
            tr("Roll afresh for all"),
            partial(run, turns.RollTurnOrder(True)),
            name="roll_all",
        )
        add_item(order, tr("Move up"), partial(members.move_selected, -1), "Alt+Up", name="move_up")
        add_item(
            order, tr("Move down"), partial(members.move_selected, 1), "Alt+Down", name="move_down"
        )
        menu.addSeparator()
        add_item(menu, tr("Seat sheets…"), members.seats.ask_for_sheets, name="add_sheet")
        add_item(
            menu, tr("Add extras…"), partial(self.handle.open_panel, ExtrasPanel), name="add_extras"
        )
        add_item(
            menu,
            tr("Compare house rules…"),
            partial(self.handle.open_panel, RulesPanel),
            name="rules",
        )

    def fill_play_menu_now(self, menu: QMenu) -> None:
        widened = self.handle.table.warn_for_all
        toggle = partial(self.handle.run, Edit(self.document_id, ("warn_for_all",), not widened))
        add_choice(menu, tr("Warn for every side"), toggle, "warn_for_all", widened)
        add_commands(
            menu, self.handle, [each for each in self.commands() if each.run != EndScene(None)]
        )
        if selected := self.members.view.selected():
            title = trn("{n} selected", "{n} selected", len(selected))
            if len(selected) == 1:
                title = spans.no_mnemonic(shortened(self.members.model.name_of(selected[0])))
            self.members.fill_menu(menu.addMenu(title))

    def commands(self) -> Sequence[Command]:
        return self.members.table_commands()

    def help_subject(self) -> Sheet | None:
        return next(iter((*self.members.selected_sheets(), *self.handle.present())), None)

    def other_keys(self) -> Sequence[tuple[str, str]]:
        return [
            (tr("Open the sheet of a row"), tr("Enter")),
            (tr("Type a row’s place in the turn order"), tr("Any digit")),
            (tr("Select several"), tr("Shift+Arrow keys")),
        ]

    def standing_notice(self) -> Notice:
        if self.handle.table.members:
            return notices.standing(self.handle, self.members.model.summaries)
        replies = (
            Reply(tr("Seat sheets…"), self.members.seats.ask_for_sheets, primary=True),
            Reply(tr("Add extras…"), partial(self.handle.open_panel, ExtrasPanel)),
        )
        text = tr("Seat the players’ sheets, or add extras.")
        return Notice(tr("An empty table."), text, replies=replies)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _ROOM_CHANGES:
            self._share_side()
        return False

    def _share_side(self) -> None:
        """The log gives way to a panel that would otherwise push the buttons out of sight."""
        panel, room = self.drawer.panel, self._columns.height() - 3 * GAP
        needed = self._log.minimumSizeHint().height()
        self._log.setHidden(bool(panel and panel.heightForWidth(self._log.width()) + needed > room))

    def _list_sorts(self) -> None:
        self._sorts.clear()
        view = self.members.view
        for each, title in zip(Column, self.members.model.titles, strict=True):
            sort = partial(view.sortByColumn, each, Qt.SortOrder.AscendingOrder)
            chosen = view.horizontalHeader().sortIndicatorSection() == each
            if title:
                add_choice(self._sorts, title, sort, f"sort:{each.name}", chosen)

    def take_files(self, paths: list[Path]) -> None:
        super().take_files([path for path in paths if is_table(path)])
        if sheets := [path for path in paths if not is_table(path)]:
            self.members.seats.seat(sheets)

    def show_players(self) -> None:
        if self.players_window is None or not isValid(self.players_window):
            self.players_window = PlayersWindow(self.desk, self.handle)
            others = [screen for screen in QApplication.screens() if screen is not self.screen()]
            if others:
                self.players_window.setGeometry(others[0].availableGeometry())
        self.players_window.show()
        self.players_window.raise_()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        if event.isAccepted() and self.players_window and isValid(self.players_window):
            self.players_window.close()

    def _refresh(self) -> None:
        table = self.handle.table
        count = len(table.members)
        self.header.subtitle.setText(trn("Table · {n} character", "Table · {n} characters", count))
        self.header.clock.setText(clock_text(table))
        self._next.setText(tr("Next turn") if self._has_order() else tr("Roll turn order"))
        notice = notices.out_of_step(self.handle)
        self.step_banner.setVisible(notice is not None)
        if notice:
            self.step_banner.show_notice(notice)
        if table.turn != self._turn:
            self._turn = table.turn
            self.members.view.select(table.turn or "")
            if self.isVisible() and (sheet := self.handle.game.sheets.get(table.turn or "")):
                turn = tr("{name}’s turn.", name=shortened(sheet.called))
                self.status_line.show_message(f"{turn} {self.status_line.message}")
                speech.announce(self, turn)
        self.refresh_frame()

    def _has_order(self) -> bool:
        return any(member.initiative is not None for member in self.handle.table.members)

    def _next_turn(self) -> None:
        self.handle.run(turns.NextTurn(None) if self._has_order() else turns.RollTurnOrder())

    def _ask_to_end_fight(self) -> None:
        replies = (
            Reply(tr("Keep the extras"), partial(self.handle.run, turns.EndFight()), primary=True),
            Reply(tr("Remove the extras"), partial(self.handle.run, turns.EndFight(True))),
        )
        text = tr("The turn order is cleared. Extras on the party’s side stay either way.")
        self.runner.show(
            Notice(tr("End the fight?"), text, "accent", replies, None, tr("Cancel"), True)
        )

    def _aim_at(self, member: Member) -> None:
        """With a panel open that wants someone, a click on a row names them."""
        if self.drawer.panel and (picker := self.drawer.panel.findChild(OtherPicker)):
            picker.aim_at(member.id)
            # So that Enter goes on with the panel, and the next command has the same actor.
            self.members.view.select(picker.actor)
            picker.setFocus()
