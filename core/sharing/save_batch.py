"""One round of the disk's work, on the worker's thread: look for outside changes, then save."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from woundbox.core.errors import Refusal
from woundbox.core.files import contents
from woundbox.core.files.contents import Contents
from woundbox.core.files.recovery import Failed, Journal, Pending, digest, on_disk
from woundbox.core.files.versions import Versions
from woundbox.core.text import shortened, tr

T = TypeVar("T")


class SaveJob(Struct, frozen=True):
    document_id: str
    path: Path
    kind: type
    ids: frozenset[str]
    """What the document in the file may be called."""
    digest: str
    stamp: object
    snapshot: Contents | None
    """None just to look."""
    overwrite: bool = False


class SaveResult(Struct):
    job: SaveJob
    digest: str
    """Of what is in the file now, if that was written or could be read."""
    outside: Contents | None = None
    unreadable: str = ""
    failed: Failed | None = None
    stamp: object = None
    """Of the file when it last matched the digest, to spare reading it at every stir."""


def save_batch(
    jobs: Sequence[SaveJob], journal: Journal, versions: Versions, give_way: Callable[[], None]
) -> list[SaveResult]:
    def paced(steps: Iterable[T]) -> Iterator[T]:
        for step in steps:
            give_way()
            yield step

    reports = [_look(job, versions) for job in paced(jobs)]
    ready, blocked = [], []
    for report in paced(reports):
        job = report.job
        if job.snapshot is None:
            continue
        try:
            pending = Pending(job.path, contents.encode(job.snapshot, job.path), report.digest)
        except Refusal as cause:
            report.failed = Failed(str(cause), None)
            continue
        if report.outside or report.unreadable:
            # Kept against what we last knew, so that a later start never writes it over theirs.
            stale = Pending(pending.path, pending.data, job.digest)
            blocked.append((stale, report.unreadable or tr("it has just been changed elsewhere")))
        else:
            ready.append(pending)
    failures = journal.save(ready, blocked, give_way) if ready or blocked else {}
    written = {pending.path: pending.data for pending in ready if pending.path not in failures}
    for report in paced(reports):
        path = report.job.path
        report.failed = report.failed or failures.get(path)
        if path in written:
            report.digest = digest(written[path])
            versions.keep(report.job.document_id, path, written[path], time.time())
    return reports


def _look(job: SaveJob, versions: Versions) -> SaveResult:
    stamp = _stamp(job.path)
    if stamp and stamp == job.stamp and job.snapshot is None:
        return SaveResult(job, job.digest, stamp=stamp)
    try:
        data = on_disk(job.path)
        if data is None and job.digest and job.path.parent.is_dir() and not job.overwrite:
            raise Refusal(tr("it has been moved or deleted"))
        if data is None:
            return SaveResult(job, job.digest)
        if digest(data) == job.digest:
            return SaveResult(job, job.digest, stamp=stamp)
        if job.overwrite:
            versions.keep(job.document_id, job.path, data, time.time(), kept=True)
            return SaveResult(job, digest(data))
        found = contents.decode(data, job.path)
        if found.main.id not in job.ids:
            raise Refusal(tr("it now holds {name}", name=shortened(found.main.called)))
        if not isinstance(found.main, job.kind):
            raise Refusal(tr("it now plays by other rules"))
    except Refusal as cause:
        return SaveResult(job, job.digest, unreadable="" if job.overwrite else str(cause))
    versions.keep(job.document_id, job.path, data, time.time())
    return SaveResult(job, digest(data), outside=found)


def _stamp(path: Path) -> object:
    try:
        found = path.stat()
    except OSError:
        return None
    return (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)
