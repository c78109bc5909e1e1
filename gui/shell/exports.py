"""Printing what a window shows, or exporting it as a roster."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from woundbox.core.files import names
from woundbox.core.progress import Progress
from woundbox.core.roster.writing import as_csv
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr
from woundbox.gui.session.handles import DocumentHandle, TableHandle
from woundbox.gui.shell.printing.saving import save_export
from woundbox.gui.shell.task_dialog import TaskDialog
from woundbox.gui.widgets import dialogs

_OTHER_ENDING = re.compile(r"\.[A-Za-z]{2,7}( [0-9]+)?$")
"""What is left in a file's stem of a typed name such as out.xlsx, numbered if that was taken."""


def ask_to_print(window: QWidget, handle: DocumentHandle, folder: Path, first: str = "") -> None:
    from woundbox.gui.shell.printing.dialog import PrintDialog
    from woundbox.gui.shell.printing.offers import SELECTED_CARDS, table_offers

    more = {}
    if isinstance(handle, TableHandle):
        selected = handle.selection()
        more = table_offers(handle.table, selected, first)
        first = first or SELECTED_CARDS * (len(selected) > 1)  # One is selected in every fight.
    if suggestion := _suggested(handle, folder, ".pdf", has_more=bool(more)):
        PrintDialog(window, *_characters(handle), suggestion, more, first).open()


def ask_for_roster(window: QWidget, handle: DocumentHandle, folder: Path) -> None:
    if suggestion := _suggested(handle, folder, ".csv"):
        export = partial(_export_roster, window, handle)
        dialogs.choose_target(
            window, tr("Export a roster, without wounds"), suggestion, "CSV", export
        )


def _characters(handle: DocumentHandle) -> tuple[list[Sheet], list[Sheet]]:
    """The characters with files of their own, and the extras."""
    if isinstance(shown := handle.document, Sheet):
        return [shown], []
    sheets = handle.state.sheets
    seated = [(seat, sheets[seat.id]) for seat in shown.members if seat.id in sheets]
    return [s for seat, s in seated if seat.path], [s for seat, s in seated if not seat.path]


def _suggested(
    handle: DocumentHandle, folder: Path, suffix: str, has_more: bool = False
) -> Path | None:
    """Where an export would go. With nobody to export, the banner says so and this is None."""
    if has_more or any(_characters(handle)):
        return folder / (names.safe_stem(handle.document.called) + suffix)
    handle.runner.refuse(tr("Nobody is at the table."))
    return None


def _write_roster(path: Path, sheets: Sequence[Sheet], progress: Progress) -> None:
    save_export(path, as_csv(sheets, progress), progress)


def _export_roster(window: QWidget, handle: DocumentHandle, path: Path) -> None:
    runner = handle.runner

    def exported(_: None) -> None:
        runner.said.emit(
            tr("Exported, without wounds, hazards, portraits or logs, to {file}", file=path)
        )
        if _OTHER_ENDING.search(path.stem):
            words = tr(
                "A roster is always a CSV file, so it was saved as {file}."
                " Any spreadsheet program can open it, and save it in another format.",
                file=path.name,
            )
            dialogs.tell(tr("Exported as CSV"), words, asker=window)

    sheets = [sheet for group in _characters(handle) for sheet in group]
    cancelled = partial(runner.said.emit, tr("Cancelled. Nothing was saved."))
    job = partial(_write_roster, path, sheets)
    TaskDialog(window, tr("Export"), cancelled).run(tr("Exporting…"), job, exported, runner.refuse)
