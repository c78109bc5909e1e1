"""File → Import: a roster from a file or the clipboard, previewed before anything is made."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtGui import QKeyEvent, QKeySequence, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QApplication, QTableView

from woundbox.core.actions.seating import AddExtras
from woundbox.core.errors import Refusal
from woundbox.core.progress import Progress, counted
from woundbox.core.records import plain
from woundbox.core.roster import reading
from woundbox.core.roster.grid import Grid, NoSuchWorksheet
from woundbox.core.roster.preview import as_preview
from woundbox.core.roster.reading import Arranged, Choices, Roster, Source
from woundbox.core.roster.writing import write_sheets
from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr, trn
from woundbox.gui.shell.base_window import BaseWindow
from woundbox.gui.shell.import_choices import ImportChoices
from woundbox.gui.shell.tasks import TaskBar
from woundbox.gui.spans import Span
from woundbox.gui.widgets import dialogs
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.inputs import ComboBox
from woundbox.gui.widgets.labels import ElidedLabel
from woundbox.gui.widgets.layouts import GAP, row
from woundbox.gui.widgets.span_label import SpanLabel

_MOST_PREVIEWED = 200
_MOST_OPENED = 8
_MOST_SEATED = 100
_SEATED, _BESTIARY = ":seated", ":bestiary"
"""Destinations, beside the ids of tables for extras and "" for the user's own folder."""


class _Attempt(NamedTuple):
    """How far reading got. Even after a refusal, the columns are there to be mapped."""

    choices: Choices
    table: Arranged | None
    outcome: Roster | Refusal


def _attempt(source: Source, grid: Grid | None, choices: Choices, progress: Progress) -> _Attempt:
    table = None
    try:
        with reading.naming(source):
            grid = grid or reading.read_grid(source, choices, progress)
            table = reading.arranged(grid, choices)
            return _Attempt(choices, table, reading.roster_of(table, choices, progress))
    except NoSuchWorksheet:  # It was renamed or removed since it was chosen.
        return _attempt(source, None, replace(choices, worksheet=""), progress)
    except Refusal as refusal:
        return _Attempt(choices, table, refusal)


def _is_same(source: Source, earlier: Source) -> bool:
    """Whether it is the same file, or pasted cells that start with the same row."""
    if isinstance(source, str) and isinstance(earlier, str):
        return source.partition("\n")[0] == earlier.partition("\n")[0] != ""
    return source == earlier


class ImportDialog(dialogs.Dialog):
    """Previews a roster, then makes sheets of it, seats it as extras or puts it in a bestiary."""

    def __init__(self, parent: BaseWindow, document_id: str, for_bestiary: bool = False) -> None:
        super().__init__(parent, tr("Import a roster"), 60, 32)
        self._context, self._document_id = parent.context, document_id
        self._add_to_bestiary = parent.add_to_bestiary
        self._source: Source = ""
        self._last: _Attempt | None = None
        self._roster: Roster | None = None
        self._file = ElidedLabel("file")
        self._choices = ImportChoices()
        self._choices.changed.connect(self._read)
        self._task = TaskBar()
        self._task.cancelled.connect(self._cancelled)
        self._said = SpanLabel("said")
        self._model = QStandardItemModel(self)
        preview = QTableView()
        preview.setObjectName("preview")
        preview.setAccessibleName(tr("Preview"))
        preview.setModel(self._model)
        preview.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        preview.setTabKeyNavigation(False)
        preview.verticalHeader().hide()
        self._preview = preview
        self._where = ComboBox(tr("Import as"), self._destinations(), name="where")
        self._where.choose(_BESTIARY if for_bestiary else _SEATED)
        self._import = Button(tr("Import"), self._make, "primary", name="import")
        choose = Button(tr("Choose a file…"), self._choose, name="choose")
        paste = Button(tr("Paste cells"), self._paste, name="paste")
        self._again = Button(tr("Read it again"), self._read_again, name="again")
        faults = self._choices.faults
        self._inputs = (
            choose,
            paste,
            self._again,
            self._choices,
            self._choices.columns,
            faults,
            self._where,
        )
        body = row(self._choices.columns, preview, spacing=GAP)
        body.setStretch(0, 4)
        body.setStretch(1, 5)
        self.lay_out(
            row(choose, paste, self._file, self._again, stretch=self._file),
            self._choices,
            body,
            self._said,
            faults,
            self._task,
            row(self._where, Button(tr("Close"), self.reject), self._import, stretch=self._where),
            stretch=body,
        )
        self._choices.hide()
        self._choices.columns.hide()
        self._again.hide()
        hint = tr(
            "CSV, TSV, .xlsx or copied cells, with headings such as Name, Rules, PT or Health."
        )
        self._show(None, Span(hint, "muted"))

    def _destinations(self) -> dict[str, str]:
        tables, found = self._context.session.state.tables, {}
        if own := tables.get(self._document_id):
            found[_SEATED] = tr("As sheets beside {table}, and seated", table=shortened(own.called))
        if self._add_to_bestiary:
            found[_BESTIARY] = tr("Into the campaign’s bestiary")
        found[""] = tr("As sheets, in your own folder")
        for key, table in tables.items():
            found[key] = tr("As extras at {table}", table=shortened(table.called))
        return found

    def reject(self) -> None:
        self._task.cancel()
        super().reject()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste) and self._where.isEnabled():
            self._paste()
        else:
            super().keyPressEvent(event)

    def _choose(self) -> None:
        kinds = f"{tr('Spreadsheets')} (*.csv *.tsv *.txt *.xlsx);;{tr('All files')} (*)"
        dialogs.choose_files(self, tr("Import"), Path.home(), kinds, self._chosen)

    def _chosen(self, paths: list[Path]) -> None:
        self._take(paths[0], paths[0].name)

    def _paste(self) -> None:
        self._take(QApplication.clipboard().text(), "")

    def _take(self, source: Source, name: str) -> None:
        if not _is_same(source, self._source):
            self._choices.start_again()
            self._choices.show_table(None, has_encoding=isinstance(source, Path))
            self._again.hide()
        self._source = source
        self._file.setText(name)
        self._read_again()

    def _read_again(self) -> None:
        self._last = None
        self._show(None)
        self._read()

    def _read(self) -> None:
        choices, last = self._choices.choices, self._last
        is_same_text = last and (last.choices.encoding, last.choices.worksheet) == (
            choices.encoding,
            choices.worksheet,
        )
        grid = last.table.grid if last and last.table and is_same_text else None
        self._import.setEnabled(False)
        job = partial(_attempt, self._source, grid, choices)
        self._task.run(tr("Reading…"), job, self._was_read, self._refused)

    def _was_read(self, attempt: _Attempt) -> None:
        self._last, table, outcome = attempt, attempt.table, attempt.outcome
        if table and self._choices.columns.follow(table):
            self._read()
            return
        is_workbook = table.grid.is_workbook if table else bool(attempt.choices.worksheet)
        self._choices.show_table(table, isinstance(self._source, Path) and not is_workbook)
        self._choices.show()
        self._choices.columns.setVisible(table is not None)
        if isinstance(self._source, Path) and (isinstance(outcome, Refusal) or outcome.faults):
            self._again.show()  # It then stays, so as not to vanish with the focus on it.
        if isinstance(outcome, Refusal):
            self._show(None, Span(str(outcome), "grave"))
        else:
            self._show(outcome, *self._summary(outcome))

    def _summary(self, outcome: Roster) -> list[Span]:
        if outcome.faults and not self._choices.faults.remedy:
            words = trn(
                "{n} cell or row cannot be read. Mend it in the file, or choose below.",
                "{n} cells or rows cannot be read. Mend them in the file, or choose below.",
                len(outcome.faults),
            )
            return [Span(words, "grave")]
        count = trn("{n} character.", "{n} characters.", len(outcome.sheets))
        remarks = Span(" " + " ".join(outcome.remarks), "serious")
        return [Span(count, bold=True), remarks]

    def _refused(self, refusal: Refusal) -> None:
        self._set_making(False)
        self._said.set_spans([Span(str(refusal), "grave")])

    def _cancelled(self) -> None:
        words = Span(tr("Cancelled. Nothing was imported."), "muted")
        if self._where.isEnabled():  # It was reading, so the preview is of earlier choices.
            self._show(None, words)
        else:
            self._said.set_spans([words])
            self._set_making(False)

    def _set_making(self, making: bool) -> None:
        for control in (*self._inputs, self._import):
            control.setEnabled(not making)

    def _show(self, roster: Roster | None, *words: Span) -> None:
        self._roster = roster
        self._said.set_spans(words)
        faults = self._choices.faults
        faults.show_faults(roster.faults if roster else ())
        self._import.setEnabled(
            bool(roster and roster.sheets and (faults.remedy or not roster.faults))
        )
        self._model.clear()
        if roster and self._last and (table := self._last.table):
            headings, *rows = as_preview(roster.sheets[:_MOST_PREVIEWED], table.headings)
            self._model.setHorizontalHeaderLabels(headings)
            for cells in rows:
                self._model.appendRow([QStandardItem(shortened(cell)) for cell in cells])
            self._preview.resizeColumnsToContents()

    def _make(self) -> None:
        sheets = self._roster.sheets if self._roster else ()
        words = tr("Importing…")
        self._set_making(True)
        if self._where.key == _BESTIARY and self._add_to_bestiary:
            self.accept()
            self._add_to_bestiary(sheets)
        elif self._where.key == _SEATED:
            self._make_beside_table(sheets)
        elif self._where.key:
            self._task.run(
                words,
                lambda progress: tuple(map(plain, counted(sheets, progress))),
                self._seat,
                self._refused,
            )
        else:
            job = partial(write_sheets, sheets, self._context.files.home.sheets)
            self._task.run(words, job, self._open, self._refused)

    def _make_beside_table(self, sheets: Sequence[Sheet]) -> None:
        if len(sheets) > _MOST_SEATED:
            text = tr(
                "At most {n} are seated as sheets at once. Import them as extras.", n=_MOST_SEATED
            )
            self._refused(Refusal(text))
            return
        clock = self._context.session.state.tables[self._document_id].clock
        folder = self._context.files.files[self._document_id].path.parent
        job = partial(write_sheets, [replace(each, clock=clock) for each in sheets], folder)
        self._task.run(tr("Importing…"), job, self._seat_files, self._refused)

    def _seat_files(self, paths: list[Path]) -> None:
        self.accept()
        self._context.navigator.show(self._document_id).take_files(paths)

    def _seat(self, sheets: tuple[dict[str, Any], ...]) -> None:
        if self._where.key not in self._context.session.state.tables:
            self._refused(Refusal(tr("That table has been closed.")))
            return
        self.accept()
        self._context.navigator.show(self._where.key).runner.perform(AddExtras(sheets))

    def _open(self, paths: list[Path]) -> None:
        self.accept()
        self._context.navigator.open(paths[:_MOST_OPENED])
        if len(paths) > _MOST_OPENED:
            text = tr(
                "{n} sheets were made in {folder}. The first {opened} are open.",
                n=len(paths),
                folder=paths[0].parent,
                opened=_MOST_OPENED,
            )
            dialogs.tell(tr("Imported"), text)
