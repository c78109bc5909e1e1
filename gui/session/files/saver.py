"""Automatic saving, and noticing changes from outside."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QFileSystemWatcher, QObject, QSysInfo, QTimer, Signal

from woundbox.core.errors import Refusal
from woundbox.core.files import contents, disk, writers
from woundbox.core.files.contents import Contents, Documents
from woundbox.core.files.home import Home
from woundbox.core.files.paths import is_unicode
from woundbox.core.files.recovery import Failed, Journal, digest
from woundbox.core.files.versions import Versions
from woundbox.core.sharing.open_file import OpenFile
from woundbox.core.sharing.save_batch import SaveJob, SaveResult, save_batch
from woundbox.core.sharing.stand_ins import stand_ins_of, stored_ids
from woundbox.core.table import Table
from woundbox.core.text import tr
from woundbox.gui.session.files.worker import Worker

T = TypeVar("T")
SAVE_AFTER_MS = 400
LOOK_AFTER_MS = 150
RETRY_AFTER_MS = 3000
HALF_WRITTEN_SECONDS = 5.0
"""A file that stays unreadable for longer than this is damaged, not just half synced."""


class Saver(QObject):
    """Decides which open files to save or check, and gives its worker one batch at a time."""

    file_changed = Signal(str)
    """A document's path, saved state or disagreement has changed."""
    changed_outside = Signal(str, object)
    renamed_outside = Signal(str, object)

    def __init__(
        self,
        home: Home,
        files: dict[str, OpenFile],
        held: Callable[[str], Documents],
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self._files, self._held = files, held
        self._me = home.identity(QSysInfo.machineHostName())
        self.journal, self.versions = Journal(home.recovery), Versions(home.versions)
        self.worker = Worker("saving", self)
        self._busy = False
        self._changed_paths: set[str] = set()
        self._waiting: list[Callable[[], None]] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._begin_batch)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self.look)
        self._watcher.fileChanged.connect(self.look)

    def touch(self, document_ids: Iterable[str]) -> None:
        for document_id in document_ids:
            file = self._files.get(document_id)
            if file and not file.dirty:
                file.dirty = True
                self.file_changed.emit(document_id)
        self._batch_within(SAVE_AFTER_MS)

    def look(self, where: str = "") -> None:
        """Check the files in that folder for outside changes; with no folder, all of them."""
        self._changed_paths.add(where)
        self._batch_within(LOOK_AFTER_MS)

    def watch(self) -> None:
        """Watch folders, since the watcher loses a replaced file; and files, for edits in place."""
        paths = {
            str(each)
            for file in self._files.values()
            for each in (file.path, file.path.parent)
            if is_unicode(each)
        }
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if stale := watched - paths:
            self._watcher.removePaths(list(stale))
        if fresh := [path for path in paths - watched if os.path.exists(path)]:  # noqa: PTH110
            self._watcher.addPaths(fresh)

    def save_soon(self) -> None:
        self._batch_within(0)

    def when_safe(self, then: Callable[[], None]) -> None:
        """Call this once all that is touched by now is in its file, or in a recovery copy."""
        self._waiting.append(then)

    def overwrite(self, document_id: str) -> None:
        self._files[document_id].overwrite = True
        self.touch([document_id])
        self.save_soon()

    def save_in_place(self, document_id: str) -> None:
        """Save now, merging what can be merged and replacing what cannot; or refuse."""
        file = self._files[document_id]
        self.touch([document_id])
        self.flush()
        if not file.saved:
            self.overwrite(document_id)
            self.flush()
            file.overwrite = False
        if file.trouble:
            name, cause = file.path.name, file.trouble.cause
            raise Refusal(tr("{file} cannot be saved: {cause}.", file=name, cause=cause))

    def save_elsewhere(self, document_id: str, old: OpenFile, path: Path) -> OpenFile:
        """Write the document at that path now, or refuse. What was there is set aside."""
        from woundbox.core.sharing.save_as import continued_at

        file, replaced = continued_at(path, old)
        saved = self._next_save(file, self._held(document_id))
        ids = stored_ids(file, saved.documents, stand_ins_of(self._files))
        with disk.writing(path):
            data = contents.encode(saved.renamed(ids), path)
            disk.write_whole(path, data)
        if replaced:
            keep = partial(self.versions.keep, file.stored_id, path, replaced, kept=True)
            self.worker.submit(partial(keep, time.time()))
        file.digest, file.revision, file.seen = digest(data), saved.revision, saved.seen
        file.lineage.remember(saved.seen, saved.documents)
        return file

    def set_aside(self, document_id: str, versions: Sequence[Contents]) -> None:
        """Keep the two sides of a merge, and note on the file whether that worked."""
        file, stand_ins = self._files[document_id], stand_ins_of(self._files)
        key, path = file.stored_id, file.path
        stored = [(each, stored_ids(file, each.documents, stand_ins)) for each in versions]

        def keep() -> bool:
            packed = [contents.encode(each.renamed(ids), path) for each, ids in stored]
            kept = [self.versions.keep(key, path, data, time.time(), kept=True) for data in packed]
            return all(kept)

        def note(kept: bool | None, error: Exception | None) -> None:
            file.both_kept = bool(kept) and file.both_kept is not False
            self.file_changed.emit(document_id)

        self.worker.submit(keep, note)

    def after_saving(
        self, job: Callable[[], T], then: Callable[[T], object], owner: QObject
    ) -> None:
        """Save what has changed, then run a job that reads the versions. Nothing waits."""

        def begin(_: None) -> None:
            self._begin_batch()
            self.worker.fetch(job, then, owner)

        self.worker.fetch(lambda: None, begin, owner)  # So that any batch under way has ended.

    def instead_of_saving(self, job: Callable[[], None], then: Callable[[], None]) -> None:
        """Run a job that moves open files. Nothing is saved until `then` has their new paths."""

        def done(_: None, error: Exception | None) -> None:
            self._busy = False
            then()
            if error:
                raise error

        self.worker.wait()
        self._busy = True
        self.worker.submit(job, done)

    def flush(self) -> None:
        """Save now, and wait. A merge with an outside change takes one more batch."""
        self.worker.wait()
        for attempt in range(3):
            if any(file.dirty and not (attempt and file.trouble) for file in self._files.values()):
                self._begin_batch()
                self.worker.wait()

    def stop(self) -> None:
        self.worker.stop()
        self._timer.stop()
        self._watcher.blockSignals(True)

    def _batch_within(self, milliseconds: int) -> None:
        # Not put off by further changes, so that steady typing is saved too.
        if not self._timer.isActive() or self._timer.remainingTime() > milliseconds:
            self._timer.start(milliseconds)

    def _begin_batch(self) -> None:
        if self._busy:
            return
        open_paths = [file.path for file in self._files.values()]
        changed, self._changed_paths = self._changed_paths, set()
        for file in self._files.values():
            file.suspect |= not changed.isdisjoint(("", str(file.path), str(file.path.parent)))
        stand_ins = stand_ins_of(self._files)
        jobs = [
            self._job_for(document_id, f, open_paths, stand_ins)
            for document_id, f in self._files.items()
            if f.dirty or f.suspect
        ]
        if jobs:
            self._busy = True
            job = partial(
                save_batch, jobs, self.journal, self.versions, self.worker.give_way, time.time
            )
            waiting, self._waiting = self._waiting, []
            self.worker.submit(job, partial(self._batch_done, jobs, waiting))

    def _next_save(self, file: OpenFile, held: Documents) -> Contents:
        """What saving these documents in that file would write."""
        revision = writers.next_revision(file.revision, file.seen)
        return Contents(held, revision, {**file.seen, self._me: revision}, file.unknown)

    def _job_for(
        self, document_id: str, file: OpenFile, open_paths: list[Path], stand_ins: dict[str, str]
    ) -> SaveJob:
        held = self._held(document_id)
        snapshot = self._next_save(file, held) if file.dirty else None
        ids = frozenset(
            (
                document_id,
                file.stored_id,
                *(old for old, new in file.ids.items() if new == document_id),
            )
        )
        copies_read = file.copies_read if file.suspect else None
        file.writing, file.dirty, file.suspect = file.dirty, False, False
        main = held[document_id]
        return SaveJob(
            document_id=document_id,
            stored_id=file.stored_id,
            stored_ids=stored_ids(file, held, stand_ins),
            path=file.path,
            kind=file.kind,
            ids=ids,
            digest=file.digest,
            stamp=file.stamp,
            snapshot=snapshot,
            overwrite=file.overwrite,
            seen=file.seen,
            lineage=file.lineage.copy(),
            seated=frozenset(m.id for m in main.members)
            if isinstance(main, Table)
            else frozenset(),
            open_paths=open_paths,
            has_waited=_has_waited(file),
            held=held,
            copies_read=copies_read,
        )

    def _batch_done(
        self,
        jobs: list[SaveJob],
        waiting: list[Callable[[], None]],
        results: list[SaveResult] | None,
        error: Exception | None,
    ) -> None:
        self._busy = False
        if results and all(not each.failed or each.failed.copy for each in results):
            for then in waiting:
                then()
        else:
            self._waiting[:0] = waiting
        for result in results or [
            SaveResult(e, e.digest, failed=Failed(repr(error), None)) for e in jobs
        ]:
            file = self._files.get(result.job.document_id)
            if file and file.path == result.job.path:
                self._record_result(result.job.document_id, file, result)
        self.watch()
        files = self._files.values()
        if self._changed_paths or any(file.suspect and not file.trouble for file in files):
            self._batch_within(LOOK_AFTER_MS)
        if any(file.dirty or file.suspect for file in files):
            stuck = all(file.trouble for file in files if file.dirty or file.suspect)
            self._batch_within(RETRY_AFTER_MS if stuck else SAVE_AFTER_MS)

    def _record_result(self, document_id: str, file: OpenFile, result: SaveResult) -> None:
        snapshot, before = result.job.snapshot, (file.trouble, file.writing, file.has_gone)
        file.writing, file.digest, file.trouble = False, result.digest, result.failed
        file.stamp, file.has_gone = result.stamp, result.has_gone
        file.dirty |= bool(snapshot and result.failed)
        if snapshot:
            file.in_recovery = bool(result.failed and result.failed.copy)
        if result.unreadable:
            file.suspect = True
            file.unreadable_since = file.unreadable_since or time.monotonic()
            cause = result.unreadable
            if not result.has_gone:
                cause = tr("another program has changed it, and {cause}", cause=cause)
            copy = result.failed.copy if result.failed else None
            file.trouble = Failed(cause, copy) if result.job.has_waited else None
        else:
            file.unreadable_since = None
        if result.stale_copies:
            from woundbox.core.sharing.strays import without_copies

            file.strays = [*without_copies(file.strays, result.stale_copies), *result.strays]
        if result.renamed_to:
            self.renamed_outside.emit(document_id, result.renamed_to)
        elif result.outside:
            file.trouble = None
            self.changed_outside.emit(document_id, result.outside)
        elif snapshot and not result.failed:
            file.revision, file.seen, file.overwrite = snapshot.revision, snapshot.seen, False
            file.lineage.remember(snapshot.seen, snapshot.documents)
        if result.stale_copies or before != (file.trouble, file.writing, file.has_gone):
            self.file_changed.emit(document_id)


def _has_waited(file: OpenFile) -> bool:
    since = file.unreadable_since
    return since is not None and time.monotonic() - since > HALF_WRITTEN_SECONDS
