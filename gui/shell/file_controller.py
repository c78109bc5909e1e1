"""One window's dealings with its file: the banner about it, Save As, restoring and the trash."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from woundbox.core.errors import Refusal
from woundbox.core.files import names
from woundbox.core.files.contents import Documents, suffix_of
from woundbox.core.records import plain
from woundbox.core.sharing.loading import stamp_of
from woundbox.core.sharing.open_file import OpenFile
from woundbox.core.text import tr
from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.session.files.open_files import OpenFiles
from woundbox.gui.session.notice import Notice, Reply
from woundbox.gui.shell.base_window import BaseWindow
from woundbox.gui.shell.file_closing import Waived, nothing_to_ask


class FileController(QObject):
    """Tells the user how a window's files stand, and carries out what they decide."""

    moved = Signal()
    """A document was saved under a new path."""
    trashed = Signal(object, object)
    """The window, and the path of its file, which is now in the trash."""

    def __init__(
        self,
        window: BaseWindow,
        runner: ActionRunner,
        files: OpenFiles,
        finish_typing: Callable[[], None],
    ) -> None:
        super().__init__(window)
        self._window, self._runner, self._files = window, runner, files
        self._document_id, self._finish_typing = runner.document_id, finish_typing
        self._is_excused = False
        files.moved_away.connect(self._forget_path)

    def export_folder(self) -> Path:
        """Where to suggest that an export goes."""
        file = self._files.files.get(self._files.holder_of(self._document_id))
        return self._files.home.exports_beside(file.path) if file else Path.home()

    def is_about(self, document_id: str) -> bool:
        own = self._document_id
        return document_id == self._files.holder_of(own) or document_id in self._files.needed_by(
            own
        )

    def files(self) -> dict[str, OpenFile]:
        """The window's own file and, for a table, those of its sheets."""
        document_ids = (
            self._files.holder_of(self._document_id),
            *self._files.needed_by(self._document_id),
        )
        return {
            document_id: self._files.files[document_id]
            for document_id in document_ids
            if document_id in self._files.files
        }

    def notice(self) -> Notice | None:
        for document_id, file in self.files().items():
            if file.trouble:
                return self._trouble(document_id, file)
            if file.disagreements:
                return self.disagreement(document_id, file)
        for document_id, file in self.files().items():
            if file.has_news:
                from woundbox.gui.shell.file_news import FileNews

                parts = self._window, self._runner, self._files, self._finish_typing, self.restore
                if notice := FileNews(document_id, *parts).notice():
                    return notice
        return None

    def ask_save_as(self, document_id: str = "", then: Callable[[], object] = tuple) -> None:
        """`then` is called if the document has been saved."""
        from woundbox.gui.widgets import dialogs

        document_id = document_id or self._document_id
        document, file = (
            self._runner.state.find(document_id),
            self._files.files.get(self._files.holder_of(document_id)),
        )
        if document and file:
            folder = file.path.parent if file.path.parent.is_dir() else Path.home()
            suggestion = folder / (names.safe_stem(document.called) + suffix_of(document))
            save = partial(self._save_as, document_id, then)
            dialogs.choose_target(
                self._window, tr("Save As"), suggestion, tr("Woundbox files"), save
            )

    def restore(self, documents: Documents, name: str) -> None:

        from woundbox.core.actions.restoring import Restore

        self._runner.perform(Restore(tuple(map(plain, documents.values())), name))

    def ask_to_trash(self) -> None:
        table = self._runner.state.table_of(self._document_id)
        if self._document_id not in self._files.files or (table and table.id != self._document_id):
            self._runner.refuse(tr("This character is at an open table; remove them there first."))
            return
        text = tr(
            "{file} can be taken out of the trash again.",
            file=self._files.files[self._document_id].path.name,
        )
        replies = (Reply(tr("Move to the trash"), self._trash),)
        self._runner.show(
            Notice(tr("Delete this?"), text, "serious", replies, None, tr("Cancel"), True)
        )

    def all_saved(self) -> bool:
        """Save, and if that fails, ask what to do."""
        return self._is_excused or self.ready_to(self._close, frozenset())

    def ready_to(self, go_on: Callable[[Waived], object], waived: Waived) -> bool:
        """Save, and ask about what is left. An answer leads to `go_on`, which should ask again."""
        self._files.saver.flush()
        own = {each: self._files.files[each] for each in self._files.needed_by(self._document_id)}
        return nothing_to_ask(self._window, own, self, waived, go_on)

    @contextlib.contextmanager
    def excused(self) -> Iterator[None]:
        """For a caller who asks with `ready_to`: meanwhile the window closes without asking."""
        self._is_excused = True
        try:
            yield
        finally:
            self._is_excused = False

    def _trouble(self, document_id: str, file: OpenFile) -> Notice:
        assert file.trouble
        text = tr(
            "{file}: {cause}. Woundbox keeps trying.", file=file.path.name, cause=file.trouble.cause
        )
        if file.trouble.copy:
            text += " " + tr(
                "A recovery copy is kept in {folder}.", folder=file.trouble.copy.parents[1]
            )
        save_as = partial(self.ask_save_as, document_id)
        replies = [Reply(tr("Save As…"), save_as, primary=not file.has_gone)]
        if file.has_gone:
            replies.insert(
                0, Reply(tr("Locate…"), partial(self._locate, document_id), primary=True)
            )
        if file.unreadable_since:
            label = tr("Save mine over it") if stamp_of(file.path) else tr("Save it there again")
            replies.append(Reply(label, partial(self._files.saver.overwrite, document_id)))
        return Notice(tr("Not saved."), text, "grave", tuple(replies))

    def _locate(self, document_id: str) -> None:
        from woundbox.gui.shell.file_locating import ask_where

        ask_where(self._window, self._files, document_id, self._runner.refuse)

    def disagreement(self, document_id: str, file: OpenFile) -> Notice:
        from woundbox.gui.shell.file_notices import differences

        title = tr("{file} was changed here and elsewhere.", file=file.path.name)
        replies = (
            Reply(tr("Keep mine"), partial(self._resolve, document_id, True)),
            Reply(tr("Take theirs"), partial(self._resolve, document_id, False)),
        )
        return Notice(title, differences(file), "serious", replies)

    def _resolve(self, document_id: str, keep_ours: bool) -> None:
        from woundbox.core.sharing.outside import resolve

        now = self._files.held_in(document_id)
        if (documents := resolve(self._files.files[document_id], now, keep_ours)) != now:
            self.restore(
                documents, tr("Keep my version") if keep_ours else tr("Take their version")
            )
        self._files.saver.file_changed.emit(document_id)

    def _save_as(self, document_id: str, then: Callable[[], object], path: Path) -> None:
        old = self._files.files.get(document_id)
        try:
            if self._runner.state.find(document_id):
                self._files.save_as(document_id, path)
        except Refusal as refusal:
            self._runner.refuse(refusal)
            return
        if old and self._files.files.get(document_id, old) is not old and old.path.exists():
            left = old.path if old.path.name == path.name else old.path.name
            self._runner.said.emit(
                tr("Changes now go to {new}, and no longer to {old}.", new=path.name, old=left)
            )
        self.moved.emit()
        then()

    def _forget_path(self, path: Path) -> None:
        self._window.context.settings.forget_recent(path)
        self.moved.emit()

    def _close(self, waived: Waived) -> None:
        if self.ready_to(self._close, waived):
            with self.excused():
                self._window.close()

    def _trash(self) -> None:
        from woundbox.gui.session.files.moving import move_to_trash

        self._finish_typing()
        try:
            if self.all_saved():
                self.trashed.emit(self._window, move_to_trash(self._files, self._document_id))
        except Refusal as refusal:
            self._runner.refuse(refusal)
