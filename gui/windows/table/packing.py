"""Pack the campaign: saying what would go into the zip, and writing it."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QLocale

from woundbox.core.files import archive, names
from woundbox.core.files.contents import PACKED_SUFFIX
from woundbox.core.files.packing import Packing, pack, survey
from woundbox.core.text import tr, trn
from woundbox.gui.session.notice import Notice, Reply
from woundbox.gui.shell.document_window import DocumentWindow
from woundbox.gui.shell.task_dialog import TaskDialog
from woundbox.gui.widgets import dialogs
from woundbox.gui.windows.table.campaign_files import file_names, save_and_name


def propose_packing(window: DocumentWindow) -> None:
    if table := _saved_table(window):
        files = window.context.files
        look = partial(survey, table, files.home)
        files.reader.fetch(look, partial(_ask, window), window, window.runner.refuse)


def _saved_table(window: DocumentWindow) -> Path | None:
    """The zip is made from the files, so they must hold all that the windows show."""
    save_and_name(window)
    if unsaved := [f.path for f in window.file_controller.files().values() if not f.saved]:
        text = tr("The zip would lack the unsaved changes to {files}.", files=file_names(unsaved))
        window.runner.refuse(text)
        return None
    return window.own_path


def _ask(window: DocumentWindow, packing: Packing) -> None:
    replies = [Reply(tr("Pack…"), partial(_ask_where, window, packing), primary=True)]
    if packing.others:
        bare = replace(packing, others=())
        replies.append(Reply(tr("Without the other files…"), partial(_ask_where, window, bare)))
    title, text = tr("Pack the campaign?"), _contents(packing)
    if packing.is_in_general_folder:
        text += " " + tr("The table has no folder of its own, so no other file goes in.")
    window.runner.show(Notice(title, text, "accent", tuple(replies), None, tr("Cancel"), True))


def _contents(packing: Packing) -> str:
    sentences = [tr("In the zip: the table, with its extras, bestiary and encounters.")]
    if sheets := packing.sheets:
        sentences.append(
            trn(
                "{n} sheet: {files}.", "{n} sheets: {files}.", len(sheets), files=file_names(sheets)
            )
        )
    if len(packing.others) > archive.MOST_FILES:
        sentences.append(tr("Its folder has over {n:,} other files.", n=archive.MOST_FILES))
    elif others := packing.others:
        sentences.append(
            trn(
                "{n} other file ({size}): {files}.",
                "{n} other files ({size}): {files}.",
                len(others),
                size=QLocale().formattedDataSize(packing.other_bytes, 1),
                files=file_names(others),
            )
        )
    if packing.missing:
        sentences.append(
            tr("Missing, and so left out: {files}.", files=file_names(packing.missing))
        )
    if packing.left_out:
        files = file_names(packing.left_out)
        sentences.append(tr("Other tables and links are left out: {files}.", files=files))
    return " ".join(sentences)


def _ask_where(window: DocumentWindow, packing: Packing) -> None:
    folder = window.file_controller.export_folder()
    if folder == packing.table.parent and not packing.is_in_general_folder:
        folder = folder.parent
    suggestion = folder / (names.safe_stem(packing.name) + PACKED_SUFFIX)
    write = partial(_write, window, packing)
    dialogs.choose_target(window, tr("Pack the campaign"), suggestion, tr("Zip files"), write)


def _write(window: DocumentWindow, packing: Packing, target: Path) -> None:
    runner = window.runner

    def packed(_: None) -> None:
        where = tr("Saved as {file}, in {folder}.", file=target.name, folder=target.parent)
        text = f"{where} {_contents(packing)}"
        runner.show(Notice(tr("Packed."), text, "accent", cancel=tr("OK")))

    if _saved_table(window):
        runner.dismiss()
        cancelled = partial(runner.said.emit, tr("Cancelled. Nothing was saved."))
        dialog = TaskDialog(window, tr("Pack the campaign"), cancelled)
        dialog.run(tr("Packing…"), partial(pack, packing, target), packed, runner.refuse)
