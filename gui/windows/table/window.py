"""The GM's window."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from woundbox.core.actions import turns
from woundbox.core.actions.edits import Edit
from woundbox.core.actions.foes import AddFoes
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
from woundbox.core.presentation.commands import NEXT_CHARACTER, Command, OpenPanel
from woundbox.core.records import plain
from woundbox.core.registry import PRESENTERS
from woundbox.core.sheet import Sheet
from woundbox.core.table import Member
from woundbox.core.text import shortened, tr, trn
from woundbox.gui import spans
from woundbox.gui.registry import VIEWS, view_of
from woundbox.gui.session.handles import DocumentHandle, SheetHandle, TableHandle
from woundbox.gui.session.notice import Notice, Reply
from woundbox.gui.shell.context import WindowContext
from woundbox.gui.shell.document_window import DocumentWindow
from woundbox.gui.style import speech, theme
from woundbox.gui.style.settings import Placement
from woundbox.gui.widgets.banner import Banner
from woundbox.gui.widgets.blast import ActsOnSelection
from woundbox.gui.widgets.command_table import ListedCommand
from woundbox.gui.widgets.controls import explain
from woundbox.gui.widgets.drawer import Drawer
from woundbox.gui.widgets.editors import Binding
from woundbox.gui.widgets.header import Header
from woundbox.gui.widgets.inputs import TitleEdit
from woundbox.gui.widgets.layouts import GAP, Scroller, column, holding
from woundbox.gui.widgets.menus import Key, Menu, MenuCommand, MenuRow, row_for, rows_for
from woundbox.gui.widgets.panel import BasePanel
from woundbox.gui.widgets.panel_fields import OtherPicker
from woundbox.gui.widgets.portrait import Badge
from woundbox.gui.widgets.roll_then_confirm import RollThenConfirmPanel
from woundbox.gui.windows.panels import character_panel
from woundbox.gui.windows.table.campaign_menu import CAMPAIGN_DIALOGS, campaign_rows
from woundbox.gui.windows.table.group_panels import GROUP_PANELS, group_panel
from woundbox.gui.windows.table.live_play import LIVE_PANELS, LivePlay
from woundbox.gui.windows.table.log_card import TableLogCard
from woundbox.gui.windows.table.members_card import MembersCard
from woundbox.gui.windows.table.model import Column
from woundbox.gui.windows.table.panels import RulesPanel
from woundbox.gui.windows.table.players_window import PlayersWindow
from woundbox.gui.windows.table.preparing import Preparing
from woundbox.gui.windows.table.recap import RECAP, recap_panel
from woundbox.gui.windows.table.selected_card import SelectedCard
from woundbox.gui.windows.table.side_panes import PanedPage, SidePane
from woundbox.gui.windows.table.turn_menu import turn_option_rows


class TableWindow(DocumentWindow):
    """The GM's window: every member's row, one clock, the log, and a drawer for panels."""

    handle: TableHandle

    def __init__(self, context: WindowContext, document_id: str) -> None:
        super().__init__(context, document_id)
        self.handle = handle = TableHandle(self.runner, self)
        self.runner.remedies = self._remedies
        self.add_to_bestiary = lambda sheets: handle.run(AddFoes(tuple(map(plain, sheets))))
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
        downtime = self.commands.button(DOWNTIME.key, DOWNTIME.label)
        host = self.commands.button(
            "host", tr("Host"), tip=tr("Let players join from their phones.")
        )
        self.header = Header(
            badge, name, self.commands, [downtime, host], self._next, ("ten_minutes", "one_hour")
        )
        self.step_banner = Banner("out_of_step")
        self.members = MembersCard(handle, context, self.commands, self.file_controller.ask_save_as)
        self.members.view.member_clicked.connect(self._aim_at)
        self.members.view.selection_chosen.connect(self._selection_chosen)
        self.members.view.enter_pressed.connect(self._enter_pressed)
        self._log = TableLogCard(handle, self.commands)
        self._log.fold_button.toggled.connect(self._share_height)
        middle = self._middle = column(self.members, self._log, spacing=GAP)
        self._share_height(is_log_folded=False)
        self.preparing = Preparing(handle, context.files, self._show_panel)
        self.selected_pane = SidePane(tr("Selected"), "selected", 17.5, self._make_right_pane)
        self._selected = SelectedCard(handle, self.members)
        self._selected.heading.addWidget(self.selected_pane.fold_button("»"))
        self._selected.attack_wanted.connect(self._attack_at_once)
        self.drawer = Drawer(self._selected, self.members.view)
        self.drawer.emptied.connect(self._fold_again)
        self._opened_for_panel = False
        self.selected_pane.is_needed = lambda: self.drawer.panel is not None
        self.selected_pane.set_open(True)
        page = PanedPage(self.preparing.side, holding(middle), self.selected_pane)
        self.live = LivePlay(self, handle, host, self.members.model, self._log)
        self.lay_out(page, self.step_banner)
        self.bind_keys(c for presenter in PRESENTERS.values() for c in presenter.table_commands())
        handle.view_wanted.connect(self._open_panel)
        name.returnPressed.connect(self.members.view.setFocus)
        theme.fit(self, 80, 43)
        handle.follow_late(self._refresh)
        (self.members.view if handle.table.name else name).setFocus()

    def file_rows(self) -> Iterator[MenuRow]:
        yield from super().file_rows()
        export = partial(self._log.ask_to_export, self.file_controller.export_folder())
        yield MenuCommand("export_log", tr("&Export the log…"), export)
        yield row_for(self.handle, RECAP)
        yield from campaign_rows(self)

    def edit_rows(self) -> Iterator[MenuRow]:
        yield from super().edit_rows()
        yield MenuCommand("find", tr("&Find a character"), self.members.go_to_filter, Key.Find)

    def view_rows(self) -> Iterator[MenuRow]:
        yield MenuCommand("players", tr("&Players’ view"), self.show_players)
        for pane, keys in zip(self._panes, ("F7", "F8"), strict=True):
            yield MenuCommand(
                f"{pane.key}_pane", pane.title, pane.toggle, keys, checked=pane.is_open
            )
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
        yield MenuCommand("dice", tr("Roll &dice"), self._log.go_to_dice, "Ctrl+D")
        yield None
        yield MenuCommand("host", tr("&Host for players’ devices…"), self.live.host)
        yield Menu(tr("&Prepare"), self.preparing.menu_rows)
        yield MenuCommand("add_sheet", tr("Seat sheets…"), self.members.seats.ask_for_sheets)
        yield from (row_for(handle, ADD_EXTRAS), row_for(handle, COMPARE_RULES))

    def live_play_rows(self) -> Iterator[MenuRow]:
        widened = self.handle.table.warn_for_all
        toggle = partial(self.handle.run, Edit(self.document_id, ("warn_for_all",), not widened))
        yield None
        if self.live.is_hosting:
            yield MenuCommand("stop_hosting", tr("Stop hosting"), self.live.stop)
        yield MenuCommand("warn_for_all", tr("Warn for every side"), toggle, checked=widened)
        own = [each for each in self.system_commands() if each.run != EndScene(None)]
        yield from rows_for(self.handle, (each for each in own if not each.group))
        for group in dict.fromkeys(each.group for each in own if each.group):
            rows = partial(rows_for, self.handle, [each for each in own if each.group == group])
            yield Menu(spans.no_mnemonic(shortened(group)), live=rows)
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
            elif wanted == RECAP.run:
                self._show_panel(recap_panel(self.handle, self.file_controller.export_folder()))
            elif wanted == COMPARE_RULES.run:
                self._show_panel(RulesPanel(self.runner))
            elif wanted.name in LIVE_PANELS:
                if panel := self.live.open(wanted):
                    self._show_panel(panel)
            elif wanted.name in CAMPAIGN_DIALOGS:
                CAMPAIGN_DIALOGS[wanted.name](self, *wanted.arguments)
            else:
                self.preparing.open(wanted)
        except Refusal as refusal:
            self.runner.refuse(refusal)

    def _show_system_panel(self, wanted: OpenPanel) -> None:
        """An open blast is returned to, since a new one would lose its dice."""
        if isinstance(self._blast, RollThenConfirmPanel) and wanted == self._system_panel:
            self.drawer.focus_panel()
        else:
            alike = (
                each for each in self.runner.state.sheets.values() if each.rules == wanted.rules
            )
            view = VIEWS.get(wanted.rules) or view_of(next(alike))
            self._show_panel(view.table_panel(self.handle, wanted.name))
            self._system_panel = wanted

    def _show_panel(self, panel: BasePanel) -> None:
        self.runner.dismiss()
        self._opened_for_panel |= not self.selected_pane.is_open
        self.selected_pane.set_open(True)
        self.drawer.open(panel)

    def _share_height(self, is_log_folded: bool) -> None:
        self._middle.setStretch(0, 5)
        self._middle.setStretch(1, 0 if is_log_folded else 2)

    def _fold_again(self) -> None:
        """A pane that was unfolded only for a panel folds when the panel has gone."""
        if self._opened_for_panel:
            self._opened_for_panel = False
            self.selected_pane.set_open(False)

    def _make_right_pane(self) -> QWidget:
        return Scroller(column(self.drawer))

    def _attack_at_once(self, handle: SheetHandle[Any], wanted: OpenPanel) -> None:
        """The panel stays only if there is something to decide, such as Grit."""
        self._show_panel(panel := character_panel(handle, wanted))
        panel.go()

    def typed_entries(self, text: str) -> Sequence[ListedCommand]:
        from woundbox.gui.shell.palette.table_entries import typed_rolls

        return typed_rolls(self.handle, text)

    def palette_entries(self) -> Sequence[ListedCommand]:
        from woundbox.gui.shell.palette.table_entries import encounter_entries

        return encounter_entries(self.handle)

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
        if found is None:
            return None
        if players and isValid(players) and players.isVisible():
            found = replace(found, players_view=bytes(players.saveGeometry().data()))
        return replace(found, open_panes=tuple(each.key for each in self._panes if each.is_open))

    @property
    def _panes(self) -> tuple[SidePane, SidePane]:
        return self.preparing.side, self.selected_pane

    def restore(self, placement: Placement) -> None:
        super().restore(placement)
        if placement.open_panes is not None:
            for pane in self._panes:
                pane.set_open(pane.key in placement.open_panes)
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
                if self.drawer.panel and self.drawer.panel.holds_dice:
                    turn += " " + tr("A roll still waits for you to confirm it.")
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
