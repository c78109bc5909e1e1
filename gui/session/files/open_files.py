"""Which file each open document came from. A file has one document, whatever path opens it."""

import contextlib
import time
from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from woundbox.core.engine import Document
from woundbox.core.errors import Refusal
from woundbox.core.files import names, recovery
from woundbox.core.files.contents import Contents, Documents, suffix_of
from woundbox.core.files.home import Home
from woundbox.core.files.paths import as_text, from_text, real, same_file_among
from woundbox.core.files.recovery import digest
from woundbox.core.game import Game
from woundbox.core.records import fresh_id
from woundbox.core.sharing.lineage import includes
from woundbox.core.sharing.loading import Linked, Loaded, Loader, Unreadable, stamp_of
from woundbox.core.sharing.open_file import OlderCopy, OpenFile, Stray
from woundbox.core.sharing.save_batch import OutsideChange, earlier_versions
from woundbox.core.table import Member, Receipt, Table
from woundbox.core.text import listed, tr
from woundbox.gui.session.files.saver import Saver
from woundbox.gui.session.files.unnamed import UnnamedFiles, is_unnamed_folder, is_unnamed_table
from woundbox.gui.session.files.worker import Worker

if TYPE_CHECKING:
    from woundbox.core.sharing.first_look import FirstLook

_WINDOW_SHOWN_AFTER_MS = 200


class OpenFiles(QObject):
    """Opens, creates, renames and closes the files behind a game. Its `saver` writes them."""

    changed = Signal(object)
    """Ids of the documents that changed with no action behind it."""
    arrived = Signal(str, object)
    """The id of a sheet, and the `Arrival` of play from another copy of it."""
    moved_away = Signal(object)
    """The path that an unnamed file had before it was given a name."""
    followed = Signal(str, object)
    """A document whose file someone renamed or moved, and the path that it had."""
    relocated = Signal(object)
    """The new path of each file and folder that Woundbox has moved, by its old one."""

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
        self.saver.renamed_outside.connect(self.follow)
        self.reader = Worker("reading", self)
        """Apart from the saver's, so that a slow read never holds up a save."""
        self.unnamed = UnnamedFiles()
        self._kept_for: dict[str, set[str]] = {}
        """The sheets that each table has seated. Undo may need one that has left."""
        self.receipts: dict[str, tuple[Receipt, ...]] = {}
        """Those of each table that has been hosted. They are kept apart from Undo."""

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
            replace(m, path=as_text(self.files[m.id].path)) if m.id in self.files else m
            for m in table.members
        )
        extras = {m.id: sheets[m.id] for m in members if m.path is None}
        receipts = self.receipts.get(document_id, table.receipts)
        return {document_id: replace(table, members=members, receipts=receipts), **extras}

    def id_of(self, path: Path) -> str | None:
        """The document that is open from exactly this path, as a `Loader` gives it."""
        return next((key for key, file in self.files.items() if file.path == path), None)

    def loader(self) -> Loader:
        """A loader of files, which is safe to use on a worker's thread."""
        return Loader([file.path for file in self.files.values()], self.saver.versions)

    def free_path(self, name: str, suffix: str, folder: Path | None = None) -> Path:
        taken = {file.path for file in self.files.values()}
        return names.free_path(folder or self.home.sheets, name, suffix, taken)

    def create(self, document: Document, folder: Path | None = None, table: str = "") -> str:
        """Keep a new document in that folder or the user's own, and open for a table to seat.

        A table gets a folder of its own there.
        """
        # If the folder cannot be made, the window's banner will say so.
        with contextlib.suppress(OSError):
            self.home.sheets.mkdir(parents=True, exist_ok=True)
            if isinstance(document, Table) and not folder:
                (own := names.free_path(real(self.home.sheets), document.called, "")).mkdir()
                folder = own
        self._game.add([document])
        file = self.files[document.id] = OpenFile(
            self.free_path(document.called, suffix_of(document), folder),
            type(document),
            stored_id=document.id,
        )
        if not document.name:
            self.unnamed.add(file.path)
        if table:
            self._keep_for(table, document.id)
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
        # Of two sheets with one id, the one whose seat has that id comes first, and so keeps it.
        for member in sorted(table.members, key=lambda m: _id_in(linked, m) != m.id):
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
            paths = {key: as_text(self.files[key].path) for key in promoted}
            members = tuple(replace(m, path=paths.get(m.id, m.path)) for m in table.members)
            documents[document_id] = replace(table, members=members)
        return replace(found, documents=documents)

    def save_as(self, document_id: str, path: Path) -> None:
        """Move the document to a new file. An extra becomes a sheet of their own."""
        path, table = real(path), self._game.table_of(document_id)
        if same_file_among(path, (f.path for key, f in self.files.items() if key != document_id)):
            raise Refusal(tr("{file} is open; close it before saving over it.", file=path.name))
        self.saver.flush()
        old = self.files.get(document_id)
        if old and same_file_among(path, [old.path]):
            self.saver.save_in_place(document_id)
            return
        kind = type(self.held_in(document_id)[document_id])
        start = old or OpenFile(path, kind, stored_id=document_id)
        self.files[document_id] = self.saver.save_elsewhere(document_id, start, path)
        if table and not old:
            self._game.link_extra(document_id, as_text(path))
            self._keep_for(table.id, document_id)
        self.saver.touch([document_id, *([table.id] if table else [])])
        if old and self.unnamed.can_move(old.path, self._game.tables.keys()):
            with contextlib.suppress(OSError):  # Nobody chose that file, so it is not left behind.
                old.path.unlink()
                self.left_unnamed(old.path, self.files[document_id])
                if is_unnamed_folder(old.path.parent, self.home):
                    old.path.parent.rmdir()  # Only if it is empty.
        if old and old.path.exists():  # A table's old file goes on linking its sheets.
            for who in self._kept_for.get(document_id, ()):
                self.unnamed.discard(self.files[who].path)
        self.changed.emit(frozenset({document_id, *([table.id] if table else [])}))

    def follow(self, document_id: str, path: Path) -> None:
        """Go on at the path where the file is now. Whatever it holds there is merged."""
        if (file := self.files.get(document_id)) is None or self.id_of(path):
            return
        old = file.path
        self.unnamed.discard(old)
        self._go_on_at(document_id, path)
        self.followed.emit(document_id, old)

    def _go_on_at(self, document_id: str, path: Path) -> None:
        file = self.files[document_id]
        old, file.path = file.path, path
        file.trouble = file.unreadable_since = None
        file.has_gone = file.overwrite = False
        self._refile(file.stored_id, old, file)
        if table := self._game.table_of(document_id):
            self.saver.touch([table.id])
        elif file.kind is Table and path.parent != old.parent:  # Its links are relative.
            self.saver.touch([document_id])
        self.saver.look(str(path))
        self.saver.file_changed.emit(document_id)

    def moved_here(self, places: Mapping[str, Path], folders: Mapping[Path, Path] = {}) -> None:
        """Go on at the paths to which Woundbox has moved these documents' files and folders."""
        moves = {self.files[key].path: new for key, new in places.items()}
        for key, new in places.items():
            self.unnamed.move(self.files[key].path, new)
            self._go_on_at(key, new)
        self.saver.watch()
        self.relocated.emit({**folders, **moves})

    def left_unnamed(self, old: Path, file: OpenFile) -> None:
        self.unnamed.discard(old)
        self._refile(file.stored_id, old, file)
        self.moved_away.emit(old)

    def merge_stray(self, document_id: str, stray: Stray) -> None:
        """Merge saves that the file lacks, as if they had just come from outside."""
        file, loader, versions = self.files[document_id], self.loader(), self.saver.versions

        def read() -> OutsideChange:
            versions.set_aside_newest(file.stored_id, file.path)  # Undo does not reverse a merge.
            earlier = earlier_versions(versions, file.stored_id, file.path)
            return OutsideChange(stray.contents, loader.load_linked(stray.contents), earlier)

        def merge(change: OutsideChange) -> None:
            if self.files.get(document_id) is file:
                self._changed_outside(document_id, change)
                self.saver.touch([document_id])

        self.saver.after_saving(read, merge, self)

    def unsaved_report(self) -> str:
        """What becomes of the unsaved changes if the program ends now. Flush the saver first."""
        unsaved = [file for file in self.files.values() if not file.saved]
        sentences = []
        if lost := [file.path.name for file in unsaved if not file.in_recovery]:
            sentences.append(
                tr("Changes to {files} are lost: no copy could be written.", files=listed(lost))
            )
        if kept := [file.path.name for file in unsaved if file.in_recovery]:
            sentences.append(
                tr("Changes to {files} are kept for the next start.", files=listed(kept))
            )
        return " ".join(sentences)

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
            self.receipts.pop(document_id, None)
            for member in table.members if (table := self._game.tables.get(document_id)) else ():
                self.absent.pop(member.id, None)
                if member.path is None:
                    closing.add(member.id)
        if closing:
            self._game.close(closing)
            self.saver.watch()
            self.changed.emit(frozenset(closing | needed))

    def _keep_for(self, table: str, who: str) -> None:
        file, kept = self.files[who], self._kept_for.setdefault(table, set())
        self.unnamed.link(file.path, table)
        if any(self.files[each].stored_id == file.stored_id for each in kept - {who}):
            # A copy who sits beside the original is another character, with an id of their own.
            old, file.stored_id = file.stored_id, fresh_id() if who == file.stored_id else who
            file.ids |= {old: who, file.stored_id: who}
            self._refile(old, file.path, file)
            self.saver.touch([who])
        kept.add(who)

    def _refile(self, old_id: str, old_path: Path, file: OpenFile) -> None:
        refile = self.saver.versions.refile
        self.saver.worker.submit(partial(refile, old_id, old_path, file.stored_id, file.path))

    def _free_id(self, wanted: str) -> str:
        """A new id if that one is in use, as when a copy of an open file is opened."""
        return fresh_id() if self._game.find(wanted) else wanted

    def _add(self, loaded: Loaded) -> str:
        path, data, found = loaded.path, loaded.data, loaded.contents
        self.saver.worker.hold_back(_WINDOW_SHOWN_AFTER_MS)
        main = found.main
        document_id = self._free_id(main.id)
        file = self.files[document_id] = OpenFile(
            path, type(main), digest(data), found.revision, found.seen, stored_id=main.id
        )
        self.saver.worker.fetch(
            partial(self._look_around, loaded, file),
            partial(self._note_missing, document_id, file),
            self,
        )
        file.stamp = loaded.stamp
        if isinstance(main, Table):
            self._game.add([replace(main, id=document_id, members=())])
            # A sheet from an earlier run may be linked by any table; nothing links a table.
            if is_unnamed_table(path, self.home):
                self.unnamed.add(path)
        file.ids[main.id] = document_id
        found = self.fitted(document_id, found, loaded.linked)
        file.unknown = found.unknown
        file.lineage.remember(found.seen, found.documents)
        self._game.add(found.documents.values())
        if not isinstance(main, Table) and (table := self._game.table_of(document_id)):
            self._keep_for(table.id, document_id)  # The table had this sheet as missing.
            self.saver.touch([table.id])
        self.saver.watch()
        self.saver.worker.fetch(partial(stamp_of, path), partial(self._look_if_stale, loaded), self)
        seated = (m.id for m in found.main.members) if isinstance(found.main, Table) else ()
        self.changed.emit(frozenset((document_id, *seated)))
        return document_id

    def _look_if_stale(self, loaded: Loaded, stamp: object) -> None:
        """Check a file that may have changed after it was read and before it was watched."""
        if stamp != loaded.stamp:
            self.saver.look(str(loaded.path))

    def _look_around(self, loaded: Loaded, file: OpenFile) -> "FirstLook":
        from woundbox.core.sharing.first_look import first_look

        waiting = recovery.waiting(self.home.recovery, self.saver.journal.current).get(loaded.path)
        return first_look(loaded, self.saver.versions, file.copies_read, waiting, time.time())

    def _note_missing(self, document_id: str, file: OpenFile, found: "FirstLook") -> None:
        file.strays, file.newer_copy, file.waiting_copy = found
        if any(found) and self.files.get(document_id) is file:
            self.saver.file_changed.emit(document_id)

    def _open_member(self, table: str, member: Member, linked: Linked, taken: set[str]) -> str:
        seat, path = member.id, member.path or ""
        unread = Unreadable(
            from_text(path), tr("That sheet left the table while this was being read.")
        )
        found = linked.get(path, unread)
        has_moved = isinstance(found, Loaded) and found.has_moved
        is_free = seat in self.files and not (self._game.table_of(seat) or seat in taken)
        if isinstance(found, Unreadable) and found.is_missing and is_free:
            # It is open from its new place, and takes its seat as it would if opened later.
            found, has_moved = replace(found, path=self.files[seat].path), True
        try:
            who = self.adopt_for_table(table, found)
            if who in taken:
                raise Refusal(tr("That sheet is at this table twice."))
            if has_moved:
                self.saver.touch([table])
        except Refusal as refusal:
            who = fresh_id() if self._game.table_of(seat) or seat in taken else self._free_id(seat)
            self.absent[who] = str(refusal)
        return who

    def _changed_outside(self, document_id: str, change: OutsideChange) -> None:
        from woundbox.core.sharing.arrival import arrival_of
        from woundbox.core.sharing.news import says_the_same
        from woundbox.core.sharing.outside import take_in

        file, ours = self.files[document_id], self.held_in(document_id)
        incoming = self.fitted(document_id, change.contents, change.linked)
        asked = len(file.disagreements)
        merged, versions = take_in(file, ours, incoming, change.earlier)
        if len(file.disagreements) > asked and not (asked and file.both_kept is False):
            file.both_kept = None
        file.strays = [each for each in file.strays if not includes(file.seen, each.contents.seen)]
        if change.is_older and len(file.disagreements) == asked:
            if not says_the_same(merged, incoming.documents):
                file.older = OlderCopy(incoming, change.set_aside)
            versions = [] if change.set_aside else versions
        if versions:
            self.saver.set_aside(document_id, versions)
        tables = self._game.add_merged(merged.values())
        self.saver.touch(tables - {document_id})
        if gone := ours.keys() - merged.keys():
            self._game.close(gone)
        self.changed.emit(frozenset((*ours, *merged, *tables)))
        if arrival := arrival_of(ours[document_id], incoming.main, merged[document_id]):
            file.surprise = arrival if arrival.warning else file.surprise
            self.arrived.emit(document_id, arrival)
        self.saver.file_changed.emit(document_id)


def _id_in(linked: Linked, member: Member) -> str | None:
    found = linked.get(member.path or "")
    return found.contents.main.id if isinstance(found, Loaded) else None
