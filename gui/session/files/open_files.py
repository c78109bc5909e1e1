"""Which file each open document came from. A file has one document, whatever path opens it."""

import contextlib
import time
from collections.abc import Collection
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from woundbox.core.clock import HOUR
from woundbox.core.engine import Document
from woundbox.core.errors import Refusal
from woundbox.core.files import contents, disk, names
from woundbox.core.files.contents import Contents, Documents, suffix_of
from woundbox.core.files.envelope import Seen
from woundbox.core.files.home import Home
from woundbox.core.files.recovery import digest
from woundbox.core.game import Game
from woundbox.core.records import fresh_id
from woundbox.core.sharing.lineage import includes
from woundbox.core.sharing.loading import (
    Linked,
    Loaded,
    Loader,
    Unreadable,
    real,
    same_file_among,
    stamp_of,
)
from woundbox.core.sharing.open_file import OpenFile
from woundbox.core.sharing.save_batch import OutsideChange
from woundbox.core.table import Member, Table
from woundbox.core.text import tr
from woundbox.gui.session.files.saver import Saver
from woundbox.gui.session.files.worker import Worker

_WINDOW_SHOWN_AFTER_MS = 200


class OpenFiles(QObject):
    """Opens, creates, renames and closes the files behind a game. Its `saver` writes them."""

    changed = Signal(object)
    """Ids of the documents that changed with no action behind it."""

    def __init__(self, game: Game, home: Home, parent: QObject) -> None:
        super().__init__(parent)
        self._game, self.home = game, home
        self.files: dict[str, OpenFile] = {}
        self.absent: dict[str, str] = {}
        """Why a table's member could not be opened, by the id of the seat."""
        self.left_unsaved: set[Path] = set()
        """Closed in this run with changes that are only in a recovery copy."""
        self.saver = Saver(home, self.files, self.held_in, self)
        self.saver.changed_outside.connect(self._changed_outside)
        self.reader = Worker("reading", self)
        """Apart from the saver's, so that a slow read never holds up a save."""
        self._unnamed: set[Path] = set()
        """Files that were made before their document had a name."""
        self._kept_for: dict[str, set[str]] = {}
        """The sheets that each table has seated. Undo may need one that has left."""
        self._ever_linked: set[Path] = set()

    def holder_of(self, document_id: str) -> str:
        """The id of the document in whose file this one is saved: for an extra, the table's."""
        table = None if document_id in self.files else self._game.table_of(document_id)
        return table.id if table else document_id

    def held_in(self, document_id: str) -> Documents:
        """What that document's file would hold now."""
        sheets = self._game.sheets
        if document_id in sheets:
            return {document_id: sheets[document_id]}
        table = self._game.tables[document_id]
        # A sheet may have been saved elsewhere since it was seated.
        members = tuple(
            replace(m, path=str(self.files[m.id].path)) if m.id in self.files else m
            for m in table.members
        )
        extras = {m.id: sheets[m.id] for m in members if m.path is None}
        return {document_id: replace(table, members=members), **extras}

    def id_of(self, path: Path) -> str | None:
        """The document that is open from exactly this path, as a `Loader` gives it."""
        return next((key for key, file in self.files.items() if file.path == path), None)

    def loader(self) -> Loader:
        """A loader of files, which is safe to use on a worker's thread."""
        return Loader([file.path for file in self.files.values()])

    def free_path(self, name: str, suffix: str) -> Path:
        taken = {file.path for file in self.files.values()}
        return names.free_path(self.home.sheets, name, suffix, taken)

    def create(self, document: Document) -> str:
        """Keep a new document in the user's own folder."""
        # If the folder cannot be made, the window's banner will say so.
        with contextlib.suppress(OSError):
            self.home.sheets.mkdir(parents=True, exist_ok=True)
        self._game.add([document])
        file = self.files[document.id] = OpenFile(
            self.free_path(document.called, suffix_of(document)), type(document)
        )
        if not document.name:
            self._unnamed.add(file.path)
        file.lineage.remember({}, {document.id: document})
        self.saver.touch([document.id])
        return document.id

    def adopt(self, loaded: Loaded | Unreadable) -> str:
        """Make a file that has been read part of the game, and return its document's id."""
        if document_id := self.id_of(loaded.path):
            return document_id
        if isinstance(loaded, Unreadable):
            raise Refusal(loaded.reason)
        return self._add(loaded)

    def adopt_for_table(self, table: str, loaded: Loaded | Unreadable) -> str:
        """Adopt a sheet's file so that it can be seated at that table."""
        who = self.adopt(loaded)
        if who not in self._game.sheets:
            raise Refusal(tr("{file} is a table, not a sheet.", file=loaded.path.name))
        self._game.refuse_if_seated(who, table)
        self._keep_for(table, who)
        return who

    def fitted(self, document_id: str, found: Contents, linked: Linked) -> Contents:
        """Give a version of an open file the ids in use here, and open the sheets that it links."""
        file = self.files[document_id]
        found = found.renamed({**file.ids, found.main.id: document_id})
        if not isinstance(table := found.main, Table):
            return found
        ours = {m.id for m in self._game.tables[document_id].members}
        ids: dict[str, str] = {}
        for member in table.members:
            if member.id in ours:
                ids[member.id] = member.id
            elif member.path is None:
                ids[member.id] = self._free_id(member.id)
            else:
                ids[member.id] = self._open_member(document_id, member, linked, set(ids.values()))
        file.ids |= {old: new for old, new in ids.items() if old != new}
        found = found.renamed(ids)
        # An extra who has become a sheet since has versions of their own.
        promoted = (found.documents.keys() - {document_id}) & self.files.keys()
        documents = {key: each for key, each in found.documents.items() if key not in promoted}
        if promoted and isinstance(table := found.main, Table):
            paths = {key: str(self.files[key].path) for key in promoted}
            members = tuple(replace(m, path=paths.get(m.id, m.path)) for m in table.members)
            documents[document_id] = replace(table, members=members)
        return replace(found, documents=documents)

    def save_as(self, document_id: str, path: Path) -> None:
        """Move the document to a new file. An extra becomes a sheet of their own."""
        path, table = real(path), self._game.table_of(document_id)
        if same_file_among(path, (f.path for key, f in self.files.items() if key != document_id)):
            raise Refusal(tr("{file} is open; close it before saving over it.", file=path.name))
        self.saver.flush()
        old, held = self.files.get(document_id), self.held_in(document_id)
        new = OpenFile(path, type(held[document_id]), unknown=old.unknown if old else {})
        with disk.writing(path):
            data = contents.encode(Contents(held, unknown=new.unknown), path)
            disk.write_whole(path, data)
        new.digest = digest(data)
        new.lineage.remember({}, held)
        self.files[document_id] = new
        if table and not old:
            self._game.link_extra(document_id, str(path))
            self._keep_for(table.id, document_id)
        self.saver.touch([document_id, *([table.id] if table else [])])
        self.changed.emit(frozenset({document_id, *([table.id] if table else [])}))

    def name_after_document(self, document_id: str) -> Path | None:
        """Rename a file made with no name, unless a table links it. Returns its old path."""
        file, document = self.files.get(document_id), self._game.find(document_id)
        if not (file and document and document.name.strip()):
            return None
        if (old := file.path) not in self._unnamed or old in self._ever_linked:
            return None
        try:
            file.path = old.rename(self.free_path(document.name, suffix_of(document)))
        except OSError:
            return None
        self._unnamed.discard(old)
        return old

    def move_to_trash(self, document_id: str) -> Path:
        from PySide6.QtCore import QFile

        path = self.files[document_id].path
        doomed = QFile(str(path))
        if not doomed.moveToTrash():
            raise Refusal(
                tr(
                    "{file} cannot be moved to the trash ({cause}), so it stays.",
                    file=path.name,
                    cause=doomed.errorString(),
                )
            )
        self._unnamed.discard(path)
        return path

    def stop(self) -> None:
        self.reader.abandon()
        self.saver.stop()

    def needed_by(self, document_id: str) -> list[str]:
        """The documents with files that stay open for this one: itself, and a table's sheets."""
        return [
            each
            for each in (document_id, *self._kept_for.get(document_id, ()))
            if each in self.files
        ]

    def close_all_but(self, shown: Collection[str]) -> None:
        """Close whatever neither has a window nor belongs to a table that has."""
        needed = {each for document_id in shown for each in self.needed_by(document_id)}
        closing = self.files.keys() - needed
        for document_id in list(closing):
            if not (file := self.files.pop(document_id)).saved:
                self.left_unsaved.add(file.path)
                self.saver.worker.submit(self.saver.journal.leave)
            self._kept_for.pop(document_id, None)
            for member in table.members if (table := self._game.tables.get(document_id)) else ():
                self.absent.pop(member.id, None)
                if member.path is None:
                    closing.add(member.id)
        if closing:
            self._game.close(closing)
            self.saver.watch()
            self.changed.emit(frozenset(closing | needed))

    def _keep_for(self, table: str, who: str) -> None:
        self._kept_for.setdefault(table, set()).add(who)
        self._ever_linked.add(self.files[who].path)

    def _free_id(self, wanted: str) -> str:
        """A new id if that one is in use, as when a copy of an open file is opened."""
        return fresh_id() if self._game.find(wanted) else wanted

    def _add(self, loaded: Loaded) -> str:
        path, data, found = loaded.path, loaded.data, loaded.contents
        self.saver.worker.hold_back(_WINDOW_SHOWN_AFTER_MS)
        main = found.main
        document_id = self._free_id(main.id)
        file = self.files[document_id] = OpenFile(
            path, type(main), digest(data), found.revision, found.seen
        )
        if isinstance(main, Table):
            self._game.add([replace(main, id=document_id, members=())])
        file.ids[main.id] = document_id
        found = self.fitted(document_id, found, loaded.linked)
        file.unknown = found.unknown
        file.lineage.remember(found.seen, found.documents)
        self._game.add(found.documents.values())
        if not isinstance(main, Table) and (table := self._game.table_of(document_id)):
            self._keep_for(table.id, document_id)  # The table had this sheet as missing.
            self.saver.touch([table.id])
        self.saver.worker.submit(
            partial(self._keep_first_version, document_id, path, data, found.seen)
        )
        self.saver.watch()
        self.saver.worker.fetch(partial(stamp_of, path), partial(self._look_if_stale, loaded), self)
        seated = (m.id for m in found.main.members) if isinstance(found.main, Table) else ()
        self.changed.emit(frozenset((document_id, *seated)))
        return document_id

    def _look_if_stale(self, loaded: Loaded, stamp: object) -> None:
        """Check a file that may have changed after it was read and before it was watched."""
        if stamp != loaded.stamp:
            self.saver.look(str(loaded.path))

    def _keep_first_version(self, document_id: str, path: Path, data: bytes, seen: Seen) -> None:
        """Keep the file as it was opened among its versions. This runs on the saving thread."""
        versions = self.saver.versions
        for newest in versions.of(document_id, path)[:1]:
            with contextlib.suppress(Refusal):
                if not includes(
                    seen, versions.read(newest, path).seen
                ):  # The file was replaced while closed.
                    versions.set_aside_newest(document_id, path)
        # Dated before now, so that the first save does not thin it out.
        versions.keep(document_id, path, data, min(time.time() - 60, path.stat().st_mtime))
        disk.sweep(path.parent, time.time() - HOUR)

    def _open_member(self, table: str, member: Member, linked: Linked, taken: set[str]) -> str:
        seat, path = member.id, member.path or ""
        unread = Unreadable(Path(path), tr("That sheet left the table while this was being read."))
        try:
            who = self.adopt_for_table(table, linked.get(path, unread))
            if who in taken:
                raise Refusal(tr("That sheet is at this table twice."))
        except Refusal as refusal:
            who = fresh_id() if self._game.table_of(seat) or seat in taken else self._free_id(seat)
            self.absent[who] = str(refusal)
        return who

    def _changed_outside(self, document_id: str, change: OutsideChange) -> None:
        from woundbox.core.sharing.outside import take_in

        file, ours = self.files[document_id], self.held_in(document_id)
        incoming = self.fitted(document_id, change.contents, change.linked)
        merged, versions = take_in(file, ours, incoming, change.earlier)
        for version in versions:
            self.saver.worker.submit(partial(self._set_aside, document_id, file.path, version))
        self._game.add(merged.values())
        if gone := ours.keys() - merged.keys():
            self._game.close(gone)
        self.changed.emit(frozenset((*ours, *merged)))
        self.saver.file_changed.emit(document_id)

    def _set_aside(self, document_id: str, path: Path, version: Contents) -> None:
        data = contents.encode(version, path)
        self.saver.versions.keep(document_id, path, data, time.time(), kept=True)
