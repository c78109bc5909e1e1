"""The table's dice and its log, with the log's filter and export."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from woundbox.core import table_report
from woundbox.core.actions.rolls import RollAtTable
from woundbox.core.errors import Refusal
from woundbox.core.files import disk, names
from woundbox.core.gateway.requests import Undo
from woundbox.core.presentation.rows import Line
from woundbox.core.text import tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.widgets import dialogs
from woundbox.gui.widgets.command_table import CommandTable
from woundbox.gui.widgets.controls import Button, CheckBox, explain
from woundbox.gui.widgets.inputs import FilterEdit
from woundbox.gui.widgets.layouts import Card, Flow, holding, row
from woundbox.gui.widgets.log_view import LogView
from woundbox.gui.widgets.menus import MenuCommand, pop_up, rows_for
from woundbox.gui.windows.sheet.dice_card import RollField

_USUAL_ROLL = "2d6"


class TableLogCard(Card):
    """The GM's dice over the table's log, newest first."""

    def __init__(self, handle: TableHandle, commands: CommandTable) -> None:
        super().__init__(tr("Dice and log"), name="log_card")
        self._handle = handle
        self._filter = FilterEdit(tr("Filter the log"), tr("Filter the log"), name="log_filter")
        self._filter.textChanged.connect(self._refresh)
        empty = tr("What happens at the table is written here.")
        self._log = rows = LogView(None, empty, self)
        rows.triggered.connect(self._run)
        rows.menu_wanted.connect(self._offer_menu)
        self._dice = RollField(tr("Dice, such as 2d6"))
        self._dice.returnPressed.connect(self._roll)
        self._secret = CheckBox(tr("Secret"), name="secret")
        explain(self._secret, tr("The players’ view does not show a secret roll."))
        roll = Button(tr("Roll"), self._roll, name="roll")
        self.title.setWordWrap(False)
        export = commands.button("export_log", tr("Export…"), "quiet")
        self.fold_button = Button(tr("Fold"), role="quiet", name="fold:log")
        explain(self.fold_button, tr("Fold the dice and the log away, to make room for more rows."))
        self.fold_button.setCheckable(True)
        self.fold_button.toggled.connect(self._fold)
        self.heading.setStretch(0, 0)
        tools = Flow(self._filter, export, self.fold_button, spacing=4, right=True)
        self.heading.addLayout(tools, 1)
        self._dice_row = holding(row(self._dice, self._secret, roll, stretch=self._dice))
        self.add(self._dice_row, rows, stretch=rows)
        handle.follow_late(self._refresh)

    def put_over_log(self, widget: QWidget) -> None:
        """It takes its room from the log, so that the rows and their buttons do not move."""
        self.body.insertWidget(self.body.indexOf(self._log), widget)
        self._log.setMinimumHeight(self.fontMetrics().height())

    def _fold(self, is_folded: bool) -> None:
        self.fold_button.setText(tr("Unfold") if is_folded else tr("Fold"))
        for part in (self._filter, self._dice_row, self._log):
            part.setHidden(is_folded)

    def go_to_dice(self) -> None:
        self.fold_button.setChecked(False)
        self._dice.setFocus()
        self._dice.selectAll()

    def _roll(self) -> None:
        text = self._dice.text().strip() or _USUAL_ROLL
        self._dice.remember(text)
        self._handle.run(RollAtTable(text, self._secret.isChecked()))
        self._dice.setModified(False)
        self._dice.selectAll()

    def ask_to_export(self, folder: Path) -> None:
        stem = tr("{table}, GM’s log", table=self._handle.table.called)
        suggestion = folder / f"{names.safe_stem(stem)}.md"
        title = tr("Export the log, with secrets")
        dialogs.choose_target(self, title, suggestion, "Markdown", self._export)

    def _export(self, path: Path) -> None:
        table, runner = self._handle.table, self._handle.runner
        entries = table_report.matching(table.log, self._filter.text())
        try:
            with disk.writing(path):
                disk.write_whole(path, table_report.log_as_markdown(table.called, entries).encode())
        except Refusal as refusal:
            runner.refuse(refusal)
        else:
            runner.said.emit(tr("Exported to {file}, with what players may not see.", file=path))

    def _refresh(self) -> None:
        table = self._handle.table
        self._log.show_entries(table_report.matching(table.log, self._filter.text()), table.clock)

    def _run(self, line: Line) -> None:
        if line.run:
            self._handle.run(line.run)

    def _offer_menu(self, line: Line, point: QPoint) -> None:
        rows, runner = list(rows_for(self._handle, line.menu)), self._handle.runner
        entry = next((each for each in self._handle.table.log if each.id == line.key), None)
        if entry and entry.by and runner.session.step_for(runner.document_id, Undo(entry.step)):
            undo = partial(runner.undo, entry.step)
            rows.append(MenuCommand("undo_step", tr("Undo this step"), undo))
        pop_up(self, rows, point)
