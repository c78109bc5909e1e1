"""Printing what a window shows, or exporting it as a roster."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from woundbox.core.errors import Refusal
from woundbox.core.files import names
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr
from woundbox.gui.widgets import dialogs

if TYPE_CHECKING:
    from woundbox.gui.shell.document_window import DocumentWindow


def ask_to_print(window: "DocumentWindow") -> None:
    from woundbox.gui.shell.printing.dialog import PrintDialog

    if suggestion := _suggested(window, ".pdf"):
        PrintDialog(window, *_cast(window), suggestion).open()


def ask_for_roster(window: "DocumentWindow") -> None:
    if suggestion := _suggested(window, ".csv"):
        dialogs.choose_target(window, tr("Export"), suggestion, "CSV", partial(_export, window))


def _cast(window: "DocumentWindow") -> tuple[list[Sheet], list[Sheet]]:
    """Those with sheets of their own, and extras."""
    if isinstance(shown := window.document, Sheet):
        return [shown], []
    sheets = window.session.game.sheets
    seated = [(seat, sheets[seat.id]) for seat in shown.members if seat.id in sheets]
    return [s for seat, s in seated if seat.path], [s for seat, s in seated if not seat.path]


def _suggested(window: "DocumentWindow", suffix: str) -> Path | None:
    """Where an export would go; None, with a word why, if there is nobody to export."""
    window.finish_typing()
    if window.file and any(_cast(window)):
        return window.file.path.with_name(names.safe_stem(window.document.called) + suffix)
    window.runner.refuse(tr("Nobody is at the table."))
    return None


def _export(window: "DocumentWindow", path: Path) -> None:
    from woundbox.core.roster.writing import as_csv
    from woundbox.gui.shell.printing.export import save

    try:
        save(path, as_csv([sheet for group in _cast(window) for sheet in group]))
    except Refusal as refusal:
        window.runner.refuse(refusal)
    else:
        window.say(tr("Exported to {file}", file=path))
