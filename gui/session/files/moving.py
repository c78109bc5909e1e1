"""Moving open files: to other folders, or to the trash."""

import contextlib
from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QFile

from woundbox.core.errors import Refusal
from woundbox.core.files import contents
from woundbox.core.files.campaign import Move, Moved, carry_out
from woundbox.core.files.paths import is_unicode
from woundbox.core.text import tr
from woundbox.gui.session.files.open_files import OpenFiles


class MoveReport(Struct, frozen=True):
    """The moves that were made, by document, and why each other file stayed."""

    done: dict[str, Move]
    failed: dict[Path, str]


def move_files(
    files: OpenFiles, wanted: Mapping[str, Move], then: Callable[[MoveReport], object]
) -> None:
    """Move these documents' files in order. If a table cannot move, none after it does."""
    files.saver.flush()
    open_now = {key: files.files[key] for key in wanted if key in files.files}
    moves = {key: Move(f.stored_id, f.path, wanted[key].new) for key, f in open_now.items()}
    unsaved = {key for key, file in open_now.items() if not file.saved}
    done: dict[str, Moved] = {}
    failed: dict[Path, str] = {}

    def work() -> None:
        for key, move in moves.items():
            try:
                if key in unsaved:
                    raise Refusal(tr("its last changes are not saved"))
                done[key] = carry_out(move, files.saver.versions)
            except Refusal as cause:
                failed[move.old] = str(cause).removesuffix(".")
                if contents.is_table(move.old):
                    with contextlib.suppress(OSError):  # If it was made for this, it is empty.
                        move.new.parent.rmdir()
                    return

    def follow() -> None:
        for key, moved in done.items():
            if open_now[key].digest == moved.before:  # Otherwise there is a change to merge.
                open_now[key].digest = moved.after
        files.moved_here({key: moved.move.new for key, moved in done.items()})
        files.saver.save_soon()
        then(MoveReport({key: moved.move for key, moved in done.items()}, failed))

    files.saver.instead_of_saving(work, follow)


def move_to_trash(files: OpenFiles, document_id: str) -> Path:
    path = files.files[document_id].path
    if not is_unicode(path):
        raise Refusal(
            tr("The path of {file} is not Unicode; delete it in your file manager.", file=path.name)
        )
    doomed = QFile(str(path))
    if not doomed.moveToTrash():
        raise Refusal(
            tr(
                "{file} cannot be moved to the trash ({cause}), so it stays.",
                file=path.name,
                cause=doomed.errorString(),
            )
        )
    files.unnamed.discard(path)
    return path
