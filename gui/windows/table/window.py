"""The GM's window."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QByteArray, QEvent, QObject, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from woundbox.core.actions import turns
from woundbox.core.actions.edits import Edit
from woundbox.core.actions.hazards import EndScene
from woundbox.core.display.table import (
    ADD_EXTRAS,
    COMPARE_RULES,
    DOWNTIME,
    REMOVE_DEAD,
    clock_text,
    out_of_step_banner,
    table_banner,
    table_remedies,
    turn_command,
)
from woundbox.core.errors import Refusal
from woundbox.core.files.contents import is_table
from woundbox.core.files.templates import templates
from woundbox.core.presentation.commands import NEXT_CHARACTER, Command, OpenPanel
from woundbox.core.registry import PRESENTERS
from woundbox.core.sheet import Sheet
from woundbox.core.table import Member
from woundbox.core.text import shortened, tr, trn
from woundbox.gui import spans
from woundbox.gui.registry import VIEWS
from woundbox.gui.session.handles import DocumentHandle, SheetHandle, TableHandle
from woundbox.gui.session.notice import Notice, Reply
from woundbox.gui.shell.context import WindowContext
from woundbox.gui.shell.document_window import DocumentWindow
from woundbox.gui.style import speech, theme
from woundbox.gui.style.settings import Placement
from woundbox.gui.widgets.banner import Banner
from woundbox.gui.widgets.blast import ActsOnSelection
from woundbox.gui.widgets.controls import explain
from woundbox.gui.widgets.drawer import Drawer
from woundbox.gui.widgets.editors import Binding
from woundbox.gui.widgets.header import Header
from woundbox.gui.widgets.inputs import TitleEdit
from woundbox.gui.widgets.layouts import GAP, Columns, column
from woundbox.gui.widgets.menus import Key, Menu, MenuCommand, MenuRow, row_for, rows_for
from woundbox.gui.widgets.panel import BasePanel
from woundbox.gui.widgets.panel_fields import OtherPicker
from woundbox.gui.widgets.portrait import Badge
from woundbox.gui.widgets.roll_then_confirm import RollThenConfirmPanel
from woundbox.gui.windows.panels import character_panel
from woundbox.gui.windows.table.group_panels import GROUP_PANELS, group_panel
from woundbox.gui.windows.table.log_card import TableLogCard
from woundbox.gui.windows.table.members_card import MembersCard
from woundbox.gui.windows.table.model import Column
from woundbox.gui.windows.table.panels import ExtrasPanel, RulesPanel
from woundbox.gui.windows.table.players_window import PlayersWindow
from woundbox.gui.windows.table.turn_menu import turn_option_rows

_ROOM_CHANGES = (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.HideToParent)


class TableWindow(DocumentWindow):
    """The GM's window: every member's row, one clock, the log, and a drawer for panels."""

    handle: TableHandle

    def __init__(self, context: WindowContext, document_id: str) -> None:
        super().__init__(context, document_id)
        self.handle = handle = TableHandle(self.runner, self)
        self.runner.remedies = self._remedies
        self.players_window: PlayersWindow | None = None
        self._turn: str | None = None
        self._system_panel: OpenPanel | None = None
        name = TitleEdit(tr("Name"), tr("Name the table"), name="title")
        Binding(handle, ("name",), name)
        badge = Badge(3)
        badge.show_name(tr("Game Master"))
        badge.setAccessibleName(tr("Players’ view"))
        badge.clicked.connect(self.show_players)
        explain(badge, tr("Open the players’ view."))
        self._next = self.commands.button("next_turn", "", "primary")
        self.header = Header(badge, name, self.commands, first=self._next)
        self.step_banner = Banner("out_of_step")
        self.members = MembersCard(handle, context, self.commands, self.file_controller.ask_save_as)
        self.members.view.member_clicked.connect(self._aim_at)
        self.members.view.selection_chosen.connect(self._selection_chosen)
        self.members.view.enter_pressed.connect(self._enter_pressed)
        self.drawer = Drawer(None, self.members.view)
        self._log = TableLogCard(handle, self.commands)
        side = column(self.drawer, self._log, stretch=self._log, spacing=GAP)
        self._columns = Columns([column(self.members), side], (46, 17))
        self.lay_out(self._columns, self.step_banner)
        self.bind_keys(c for presenter in PRESENTERS.values() for c in presenter.table_commands())
        handle.view_wanted.connect(self._open_panel)
        for watched in (self.drawer, self._columns):
            watched.installEventFilter(self)
        name.returnPressed.connect(self.members.view.setFocus)
        theme.fit(self, 76, 41)
        handle.follow_late(self._refresh)
        (self.members.view if handle.table.name else name).setFocus()

    def file_rows(self) -> Iterator[MenuRow]:
        yield from super().file_rows()
        export = partial(self._log.ask_to_export, self.file_controller.export_folder())
        yield MenuCommand("export_log", tr("&Export the log…"), export)

    def edit_rows(self) -> Iterator[MenuRow]:
        yield from super().edit_rows()
        yield MenuCommand("find", tr("&Find a character"), self.members.go_to_filter, Key.Find)

    def view_rows(self) -> Iterator[MenuRow]:
        yield MenuCommand("players", tr("&Players’ view"), self.show_players)
        yield Menu(tr("&Sort by"), live=self._sort_rows)

    def play_rows(self) -> Iterator[MenuRow]:
        handle = self.handle
        next_turn = partial(handle.run, turn_command(handle.table))
        yield MenuCommand("next_turn", tr("&Next turn"), next_turn, "Ctrl+Return")
        yield from self.time_rows(None)
        yield row_for(handle, DOWNTIME)
        yield MenuCommand("end_fight", tr("End &fight…"), self._ask_to_end_fight)
        yield row_for(handle, REMOVE_DEAD)
        yield Menu(tr("Turn &order"), self._order_rows)
        yield None
        yield MenuCommand("add_sheet", tr("Seat sheets…"), self.members.seats.ask_for_sheets)
        yield from (row_for(handle, ADD_EXTRAS), row_for(handle, COMPARE_RULES))

    def live_play_rows(self) -> Iterator[MenuRow]:
        widened = self.handle.table.warn_for_all
        toggle = partial(self.handle.run, Edit(self.document_id, ("warn_for_all",), not widened))
        yield None
        yield MenuCommand("warn_for_all", tr("Warn for every side"), toggle, checked=widened)
        yield from rows_for(
            self.handle, (c for c in self.system_commands() if c.run != EndScene(None))
        )
        if selected := self.members.view.selected():
            title = trn("{n} selected", "{n} selected", len(selected))
            if len(selected) == 1:
                title = spans.no_mnemonic(shortened(self.members.model.name_of(selected[0])))
            yield Menu(title, live=self.members.selection_rows)

    def _order_rows(self) -> Iterator[MenuRow]:
        run, move = self.handle.run, self.members.move_selected
        yield MenuCommand(
            "roll_rest", tr("Roll for those with no number"), partial(run, turns.RollTurnOrder())
        )
        yield MenuCommand(
            "roll_all", tr("Roll afresh for all"), partial(run, turns.RollTurnOrder(True))
        )
        yield MenuCommand("move_up", tr("Move up"), partial(move, -1), "Alt+Up")
        yield MenuCommand("move_down", tr("Move down"), partial(move, 1), "Alt+Down")
        yield from turn_option_rows(self.handle)

    def _sort_rows(self) -> Iterator[MenuRow]:
        view = self.members.view
        for each, title in zip(Column, self.members.model.titles, strict=True):
            sort = partial(view.sortByColumn, each, Qt.SortOrder.AscendingOrder)
            chosen = view.horizontalHeader().sortIndicatorSection() == each
            if title:
                yield MenuCommand(f"sort:{each.name}", title, sort, checked=chosen)

    def _open_panel(self, handle: DocumentHandle, wanted: OpenPanel) -> None:
        try:
            if wanted == NEXT_CHARACTER:
                self.context.navigator.next_character(handle.who)
            elif isinstance(handle, SheetHandle):
                self._show_panel(character_panel(handle, wanted))
            elif wanted in GROUP_PANELS:
                self._show_panel(group_panel(self.handle, wanted))
            elif wanted.rules:
                self._show_system_panel(wanted)
            elif wanted == ADD_EXTRAS.run:
                files = self.context.files
                files.reader.fetch(partial(templates, files.home), self._show_extras_panel, self)
            else:
                self._show_panel(RulesPanel(self.runner))
        except Refusal as refusal:
            self.runner.refuse(refusal)

    def _show_system_panel(self, wanted: OpenPanel) -> None:
        """An open blast is returned to, since a new one would lose its dice."""
        if isinstance(self._blast, RollThenConfirmPanel) and wanted == self._system_panel:
            self.drawer.focus_panel()
        else:
            self._show_panel(VIEWS[wanted.rules].table_panel(self.handle, wanted.name))
            self._system_panel = wanted

    def _show_extras_panel(self, found: Mapping[Path, Sheet]) -> None:
        if self.isVisible():
            self._show_panel(ExtrasPanel(self.runner, found))

    def _show_panel(self, panel: BasePanel) -> None:
        self.runner.dismiss()
        self.drawer.open(panel)

    def _remedies(self) -> Sequence[Reply]:
        return self.handle.replies(table_remedies(self.handle.table, self.handle.state))

    def system_commands(self) -> Sequence[Command]:
        return self.members.table_commands()

    def help_subject(self) -> Sheet | None:
        return next(iter((*self.members.selected_sheets(), *self.handle.present())), None)

    def other_keys(self) -> Sequence[tuple[str, str]]:
        return [
            (tr("Open the sheet of a row"), tr("Enter")),
            (tr("Rename a row"), "F2"),
            (tr("Type a row’s place in the turn order"), tr("Any digit")),
            (tr("Go from the rows to their wound boxes"), tr("Tab")),
            (tr("Select several"), tr("Shift+Arrow keys")),
        ]

    def standing_notice(self) -> Notice:
        handle = self.handle
        if handle.table.members:
            return handle.notice(
                table_banner(handle.table, handle.state, self.members.model.summaries)
            )
        replies = (
            Reply(tr("Seat sheets…"), self.members.seats.ask_for_sheets, primary=True),
            *handle.replies([ADD_EXTRAS]),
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

    def take_files(self, paths: list[Path]) -> None:
        if tables := [path for path in paths if is_table(path)]:
            super().take_files(tables)
        if sheets := [path for path in paths if not is_table(path)]:
            self.members.seats.seat(sheets)

    def show_players(self) -> None:
        window = self._players_window()
        window.show()
        window.raise_()

    def _players_window(self) -> PlayersWindow:
        if self.players_window is None or not isValid(self.players_window):
            self.players_window = PlayersWindow(self.context, self.handle)
            others = [screen for screen in QApplication.screens() if screen is not self.screen()]
            if others:
                self.players_window.setGeometry(others[0].availableGeometry())
        return self.players_window

    def placement(self) -> Placement | None:
        found, players = super().placement(), self.players_window
        if found and players and isValid(players) and players.isVisible():
            return replace(found, players_view=bytes(players.saveGeometry().data()))
        return found

    def restore(self, placement: Placement) -> None:
        super().restore(placement)
        if placement.players_view:
            self._players_window().restoreGeometry(QByteArray(placement.players_view))
            self.show_players()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        if event.isAccepted() and self.players_window and isValid(self.players_window):
            self.players_window.close()

    def _refresh(self) -> None:
        table = self.handle.table
        count = len(table.members)
        self.header.subtitle.setText(trn("Table · {n} character", "Table · {n} characters", count))
        self.header.clock.setText(clock_text(table))
        self._next.setText(turn_command(table).label)
        out_of_step = out_of_step_banner(table, self.handle.state)
        self.step_banner.setVisible(out_of_step is not None)
        if out_of_step:
            self.step_banner.show_notice(self.handle.notice(out_of_step))
        if table.turn != self._turn:
            self._turn = table.turn
            if not self._blast:  # Its targets stay selected.
                self.members.view.select(table.turn or "")
            if self.isVisible() and (sheet := self.handle.state.sheets.get(table.turn or "")):
                turn = tr("{name}’s turn.", name=shortened(sheet.called))
                self.status_line.show_message(f"{turn} {self.status_line.message}")
                speech.announce(self, turn)
        self.refresh_frame()

    def _ask_to_end_fight(self) -> None:
        replies = (
            Reply(tr("Keep the extras"), partial(self.handle.run, turns.EndFight()), primary=True),
            Reply(tr("Remove the extras"), partial(self.handle.run, turns.EndFight(True))),
        )
        text = tr("The turn order is cleared. Extras who are Away or in the party stay either way.")
        self.runner.show(
            Notice(tr("End the fight?"), text, "accent", replies, None, tr("Cancel"), True)
        )

    @property
    def _blast(self) -> ActsOnSelection | None:
        """The open panel, if it acts on the selected rows."""
        panel = self.drawer.panel
        return panel if isinstance(panel, ActsOnSelection) else None

    def _selection_chosen(self) -> None:
        if self._blast:
            self._blast.follow_selection(self.handle)

    def _enter_pressed(self, member: Member) -> None:
        if self._blast:
            self._blast.go()
        else:
            self.members.open_member(member)

    def _aim_at(self, member: Member) -> None:
        """With a panel open that wants someone, a click on a row names them."""
        if self.drawer.panel and (picker := self.drawer.panel.findChild(OtherPicker)):
            picker.aim_at(member.id)
            # So that Enter goes on with the panel, and the next command has the same actor.
            self.members.view.select(picker.actor)
            picker.setFocus()
