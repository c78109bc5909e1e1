"""`woundbox export`. For a PDF, Qt must have been started."""

from collections.abc import Sequence
from pathlib import Path

from woundbox.core.errors import Refusal
from woundbox.core.files import contents
from woundbox.core.files.sheets import read_sheet
from woundbox.core.roster.writing import as_csv
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr
from woundbox.gui.shell.printing.saving import save_export

Cast = tuple[list[Sheet], list[Sheet]]
"""The characters with files of their own, and the extras."""


def cast_of(paths: Sequence[Path]) -> Cast:
    sheets, extras = [], []
    for found in map(contents.read, paths):
        if isinstance(main := found.main, Sheet):
            sheets.append(main)
            continue
        sheets += [
            read_sheet(Path(seat.path)).sheet for seat in main.members if seat.path is not None
        ]
        extras += [each for each in found.documents.values() if isinstance(each, Sheet)]
    if not sheets and not extras:
        raise Refusal(tr("There is nobody in that to export."))
    return sheets, extras


def export(
    paths: Sequence[Path], pdf: Path | None, csv: Path | None, pages: str, paper: str | None
) -> None:
    sheets, extras = cast_of(paths)
    if csv:
        save_export(csv, as_csv([*sheets, *extras]))
    if pdf:
        from woundbox.gui.shell.printing import renderer

        save_export(
            pdf,
            renderer.pdf_of(
                renderer.jobs_for(pages, sheets, extras), paper or renderer.usual_paper()
            ),
        )
