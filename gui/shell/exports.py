"""Printing what a window shows, or exporting it as a roster."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from woundbox.core.errors import Refusal
from woundbox.core.files import names
from woundbox.core.roster.writing import as_csv
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr
from woundbox.gui.session.handles import DocumentHandle
from woundbox.gui.shell.printing.saving import save_export
from woundbox.gui.widgets import dialogs


def ask_to_print(window: QWidget, handle: DocumentHandle, folder: Path) -> None:
    from woundbox.gui.shell.printing.dialog import PrintDialog

    if suggestion := _suggested(handle, folder, ".pdf"):
        PrintDialog(window, *_characters(handle), suggestion).open()


def ask_for_roster(window: QWidget, handle: DocumentHandle, folder: Path) -> None:
    if suggestion := _suggested(handle, folder, ".csv"):
        dialogs.choose_target(window, tr("Export"), suggestion, "CSV", partial(_export, handle))


def _characters(handle: DocumentHandle) -> tuple[list[Sheet], list[Sheet]]:
    """The characters with files of their own, and the extras."""
    if isinstance(shown := handle.document, Sheet):
        return [shown], []
    sheets = handle.state.sheets
    seated = [(seat, sheets[seat.id]) for seat in shown.members if seat.id in sheets]
    return [s for seat, s in seated if seat.path], [s for seat, s in seated if not seat.path]


def _suggested(handle: DocumentHandle, folder: Path, suffix: str) -> Path | None:
    """Where an export would go. With nobody to export, the banner says so and this is None."""
    if any(_characters(handle)):
        return folder / (names.safe_stem(handle.document.called) + suffix)
    handle.runner.refuse(tr("Nobody is at the table."))
    return None


def _export(handle: DocumentHandle, path: Path) -> None:
    try:
        save_export(path, as_csv([sheet for group in _characters(handle) for sheet in group]))
    except Refusal as refusal:
        handle.runner.refuse(refusal)
    else:
        handle.runner.said.emit(tr("Exported to {file}", file=path))
