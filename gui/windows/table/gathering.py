"""Gather: moving a table's sheets into its folder after saying which, and putting them back."""

import contextlib
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from shiboken6 import isValid

from woundbox.core.files import campaign
from woundbox.core.files.campaign import Move
from woundbox.core.presentation.spans import Ink
from woundbox.core.text import listed, shortened, tr, trn
from woundbox.gui.session.files.moving import MoveReport, move_files
from woundbox.gui.session.notice import Notice, Reply
from woundbox.gui.shell.document_window import DocumentWindow
from woundbox.gui.windows.table.campaign_files import file_names, save_and_name

_MOST_CAUSES = 3


class Gatherer(QObject):
    """Asks and reports in a table's banner. It remembers its moves while the window is open."""

    def __init__(self, window: DocumentWindow) -> None:
        super().__init__(window)
        self._window, self._runner, self._files = window, window.runner, window.context.files
        self._table = window.document_id
        self._ways_back: dict[str, Move] = {}

    def propose(self) -> None:
        save_and_name(self._window)
        files, table = self._files.files, self._runner.state.tables[self._table]
        own, seated = files[self._table], [m.id for m in table.members if m.id in files]
        documents = {files[key].path: key for key in (self._table, *seated)}
        linked = {files[key].path: files[key].stored_id for key in seated}
        plan = partial(campaign.gathering, own.stored_id, own.path, table.called, linked)

        def look() -> tuple[dict[str, Move], list[Path]]:
            moves = plan(self._files.home)
            synced = [move.old for move in moves if campaign.looks_synced(move.old)]
            return {documents[move.old]: move for move in moves}, synced

        self._files.reader.fetch(look, lambda found: self._ask(*found), self)

    def _ask(self, moves: dict[str, Move], synced: list[Path]) -> None:
        if not moves:
            text = tr("No sheet is outside {folder}.", folder=self._folder)
            self._tell(tr("Nothing to gather."), [text, self._about_missing()])
            return
        folder = _in_brief(next(iter(moves.values())).new.parent)
        sheets = [move for key, move in moves.items() if key != self._table]
        text = tr("{files} will move to {folder}.", files=_listed(moves), folder=folder)
        sentences = [text, _about_renamed(sheets), self._about_missing()]
        if self._table in moves:
            sentences.insert(0, tr("The table has no folder of its own yet."))
        if synced:
            text = tr(
                "A synced folder holds {files}: whoever shares it will lose what moves, and will"
                " no longer see your changes.",
                files=file_names(synced),
            )
            sentences.append(text)
        elif any(not move.old.is_relative_to(self._files.home.sheets) for move in sheets):
            sentences.append(tr("A sheet that leaves a synced folder is no longer shared."))
        replies = [Reply(tr("Gather"), partial(self._gather, moves), primary=not synced)]
        private = {key: move for key, move in moves.items() if move.old not in synced}
        if synced and private and self._table not in moves.keys() - private.keys():
            replies.insert(0, Reply(tr("Gather the others"), partial(self._gather, private), True))
        title = trn("Move {n} file?", "Move {n} files?", len(moves))
        text = " ".join(filter(None, sentences))
        ink: Ink = "serious" if synced else "accent"
        self._runner.show(Notice(title, text, ink, tuple(replies), None, tr("Cancel"), True))

    def _gather(self, moves: Mapping[str, Move]) -> None:
        self._move(moves, is_back=False)

    def _put_back(self) -> None:
        self._move(dict(self._ways_back), is_back=True)

    def _move(self, moves: Mapping[str, Move], is_back: bool) -> None:
        self._files.saver.flush()
        if not self._files.files[self._table].saved:
            self._runner.refuse(tr("The table cannot be saved, so its sheets stay where they are."))
            return
        self._runner.show(Notice(tr("Moving the files…"), ink="accent"))
        move_files(self._files, moves, partial(self._report, is_back))

    def _report(self, is_back: bool, report: MoveReport) -> None:
        if not isValid(self):
            return
        if is_back:
            for key in report.done:
                del self._ways_back[key]
            if move := report.done.get(self._table):
                with contextlib.suppress(OSError):  # Gather made it. It goes only if it is empty.
                    move.old.parent.rmdir()
            title = tr("Put back.")
            text = tr("Moved {files} out of the campaign’s folder.", files=_listed(report.done))
        else:
            self._ways_back |= {key: move.reversed() for key, move in report.done.items()}
            title = tr("Gathered.")
            text = tr("Moved {files} to {folder}.", files=_listed(report.done), folder=self._folder)
        causes = [
            tr("{file} stays where it is: {cause}.", file=shortened(path.name), cause=cause)
            for path, cause in list(report.failed.items())[:_MOST_CAUSES]
        ]
        if more := list(report.failed)[_MOST_CAUSES:]:
            causes.append(tr("Also not moved: {files}.", files=file_names(more)))
        if report.done:
            self._tell(title, [text, *causes], is_trouble=bool(causes))
        else:
            self._tell(tr("Not done."), causes, is_trouble=True)

    def _tell(self, title: str, sentences: list[str], is_trouble: bool = False) -> None:
        replies = (Reply(tr("Put back"), self._put_back),) if self._ways_back else ()
        text = " ".join(filter(None, sentences))
        ink: Ink = "serious" if is_trouble else "accent"
        self._runner.show(Notice(title, text, ink, replies, cancel=tr("OK")))

    @property
    def _folder(self) -> Path:
        return self._files.files[self._table].path.parent

    def _about_missing(self) -> str:
        members = self._runner.state.tables[self._table].members
        missing = [Path(m.path) for m in members if m.path and m.id not in self._files.files]
        return tr("Missing, and so left out: {files}.", files=file_names(missing)) * bool(missing)


def _in_brief(folder: Path) -> str:
    return text if len(text := str(folder)) <= 70 else f"{text[:30]}…{text[-30:]}"


def _listed(moves: Mapping[str, Move]) -> str:
    return file_names(move.old for move in moves.values())


def _about_renamed(moves: list[Move]) -> str:
    renamed = [
        tr("{old} becomes {new}", old=shortened(move.old.name), new=shortened(move.new.name))
        for move in moves
        if move.old.name != move.new.name
    ]
    return tr("So that nothing is overwritten, {changes}.", changes=listed(renamed)) * bool(renamed)
