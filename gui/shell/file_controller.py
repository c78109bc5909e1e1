"""A window's dealings with its file: the banner about it, Save As, versions and the trash."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QFile, QObject

from woundbox.core.actions.restoring import Restore
from woundbox.core.errors import Refusal
from woundbox.core.files import names
from woundbox.core.files.contents import Documents, suffix_of
from woundbox.core.records import plain
from woundbox.core.sharing.open_file import OpenFile
from woundbox.core.sharing.reconcile import reconcile
from woundbox.core.text import listed, tr
from woundbox.gui.session.notice import Notice, Reply
from woundbox.gui.widgets import dialogs

if TYPE_CHECKING:
    from woundbox.gui.shell.document_window import DocumentWindow


class FileController(QObject):
    def __init__(self, window: "DocumentWindow") -> None:
        super().__init__(window)
        self._window, self._document_id = window, window.document_id
        self._library, self._runner = window.session.library, window.runner
        self._giving_up = False

    def files(self) -> dict[str, OpenFile]:
        """The window's own, and for a table those of its sheets."""
        places = (
            self._library.holder_of(self._document_id),
            *self._library.needed_by(self._document_id),
        )
        return {
            document_id: self._library.files[document_id]
            for document_id in places
            if document_id in self._library.files
        }

    def notice(self) -> Notice | None:
        for document_id, file in self.files().items():
            if file.trouble:
                return self._trouble(document_id, file)
            if file.disagreements:
                title = tr("{file} was changed here and elsewhere.", file=file.path.name)
                return Notice(
                    title, _differences(file), "serious", self._ways_to_settle(document_id)
                )
        return None

    def ask_save_as(self, document_id: str = "") -> None:
        document_id = document_id or self._document_id
        document, file = (
            self._runner.game.find(document_id),
            self._library.files.get(self._library.holder_of(document_id)),
        )
        if document and file:
            folder = file.path.parent if file.path.parent.is_dir() else Path.home()
            suggestion = folder / (names.safe_stem(document.called) + suffix_of(document))
            save = partial(self._save_as, document_id)
            dialogs.choose_target(
                self._window, tr("Save As"), suggestion, tr("Woundbox files"), save
            )

    def restore(self, documents: Documents, name: str) -> None:
        self._runner.perform(Restore(tuple(map(plain, documents.values())), name))

    def ask_to_trash(self) -> None:
        table = self._runner.game.table_of(self._document_id)
        if self._document_id not in self._library.files or (
            table and table.id != self._document_id
        ):
            self._runner.refuse(tr("This character is at an open table; remove them there first."))
            return
        text = tr(
            "{file} can be taken out of the trash again.",
            file=self._library.files[self._document_id].path.name,
        )
        replies = (Reply(tr("Move to the trash"), self._trash),)
        self._runner.show(
            Notice(tr("Delete this?"), text, "serious", replies, None, tr("Cancel"), True)
        )

    def all_saved(self) -> bool:
        """Save, and if that fails, ask what to do."""
        self._library.saver.flush()
        own = self._library.needed_by(self._document_id)
        for each in () if self._giving_up else own:
            if (file := self._library.files[each]).disagreements:
                title = tr("{file} was changed here and elsewhere.", file=file.path.name)
                replies = (*self._ways_to_settle(each), Reply(tr("Close anyway"), self._give_up))
                dialogs.Message(
                    self._window, tr("Not settled"), f"{title} {_differences(file)}", replies
                ).open()
                return False
        document_id = next((each for each in own if not self._library.files[each].saved), None)
        if document_id is None or self._giving_up:
            return True
        file = self._library.files[document_id]
        cause = file.trouble.cause if file.trouble else tr("something else is writing it")
        text = tr("{file} cannot be saved: {cause}.", file=file.path.name, cause=cause)
        if file.trouble and not file.trouble.copy:
            text += " " + tr("No recovery copy could be made either: closing loses the changes.")
        else:
            text += " " + tr(
                "If you close, Woundbox keeps a recovery copy and tries again when it next starts."
            )
        replies = (
            Reply(tr("Save As…"), partial(self.ask_save_as, document_id)),
            Reply(tr("Close anyway"), self._give_up),
        )
        dialogs.Message(self._window, tr("Not saved"), text, replies).open()
        return False

    def _trouble(self, document_id: str, file: OpenFile) -> Notice:
        assert file.trouble
        text = tr(
            "{file}: {cause}. Woundbox keeps trying.", file=file.path.name, cause=file.trouble.cause
        )
        if file.trouble.copy:
            text += " " + tr(
                "A recovery copy is kept in {folder}.", folder=file.trouble.copy.parents[1]
            )
        replies = [Reply(tr("Save As…"), partial(self.ask_save_as, document_id), primary=True)]
        if file.unreadable_since:
            replies.append(
                Reply(tr("Save mine over it"), partial(self._library.saver.overwrite, document_id))
            )
        return Notice(tr("Not saved."), text, "grave", tuple(replies))

    def _ways_to_settle(self, document_id: str) -> tuple[Reply, ...]:
        return (
            Reply(tr("Keep mine"), partial(self._settle, document_id, True)),
            Reply(tr("Take theirs"), partial(self._settle, document_id, False)),
        )

    def _settle(self, document_id: str, ours: bool) -> None:
        """Onto the present, since play may have gone on while the question stood."""
        file = self._library.files[document_id]
        found, file.disagreements = file.disagreements, []
        now = documents = self._library.held_in(document_id)
        for each in found:
            sides = (
                (each.with_theirs, each.with_ours) if ours else (each.with_ours, each.with_theirs)
            )
            documents = reconcile(*sides, documents, ours_win=True).documents
        if documents != now:
            self.restore(documents, tr("Keep my version") if ours else tr("Take their version"))
        self._library.saver.file_changed.emit(document_id)

    def _save_as(self, document_id: str, path: Path) -> None:
        try:
            if self._runner.game.find(document_id):
                self._library.save_as(document_id, path)
        except Refusal as refusal:
            self._runner.refuse(refusal)
        else:
            self._window.desk.remember()

    def _give_up(self) -> None:
        self._giving_up = True
        self._window.close()

    def _trash(self) -> None:
        self._window.finish_typing()
        if not self.all_saved():
            return
        path = self._library.files[self._document_id].path
        doomed = QFile(str(path))
        if doomed.moveToTrash():
            self._window.desk.close_deleted(self._window, path)
        else:
            self._runner.refuse(
                tr(
                    "{file} cannot be moved to the trash ({cause}), so it stays.",
                    file=path.name,
                    cause=doomed.errorString(),
                )
            )


def _differences(file: OpenFile) -> str:
    conflicts = (conflict for each in file.disagreements for conflict in each.conflicts)
    lines = [
        tr("{what}: yours {ours}, theirs {theirs}", what=c.what, ours=c.ours, theirs=c.theirs)
        for c in conflicts
    ]
    return f"{listed(lines, 4)}. " + tr("Both versions are kept, under File → Versions.")
