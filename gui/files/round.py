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


class Errand(Struct, frozen=True):
    place: str
    path: Path
    kind: type
    ids: frozenset[str]
    """What the document in the file may be called."""
    digest: str
    stamp: object
    snapshot: Contents | None
    """None just to look."""
    overwrite: bool = False


class Report(Struct):
    errand: Errand
    digest: str
    """Of what is in the file now, if that was written or could be read."""
    outside: Contents | None = None
    unreadable: str = ""
    failed: Failed | None = None
    stamp: object = None
    """Of the file when it last matched the digest, to spare reading it at every stir."""


def run_round(
    errands: Sequence[Errand], journal: Journal, versions: Versions, give_way: Callable[[], None]
) -> list[Report]:
    def paced(steps: Iterable[T]) -> Iterator[T]:
        for step in steps:
            give_way()
            yield step

    reports = [_look(errand, versions) for errand in paced(errands)]
    ready, blocked = [], []
    for report in paced(reports):
        errand = report.errand
        if errand.snapshot is None:
            continue
        try:
            pending = Pending(
                errand.path, contents.encode(errand.snapshot, errand.path), report.digest
            )
        except Refusal as cause:
            report.failed = Failed(str(cause), None)
            continue
        if report.outside or report.unreadable:
            # Kept against what we last knew, so that a later start never writes it over theirs.
            stale = Pending(pending.path, pending.data, errand.digest)
            blocked.append((stale, report.unreadable or tr("it has just been changed elsewhere")))
        else:
            ready.append(pending)
    failures = journal.save(ready, blocked, give_way) if ready or blocked else {}
    written = {pending.path: pending.data for pending in ready if pending.path not in failures}
    for report in paced(reports):
        path = report.errand.path
        report.failed = report.failed or failures.get(path)
        if path in written:
            report.digest = digest(written[path])
            versions.keep(report.errand.place, path, written[path], time.time())
    return reports


def _look(errand: Errand, versions: Versions) -> Report:
    stamp = _stamp(errand.path)
    if stamp and stamp == errand.stamp and errand.snapshot is None:
        return Report(errand, errand.digest, stamp=stamp)
    try:
        data = on_disk(errand.path)
        if data is None and errand.digest and errand.path.parent.is_dir() and not errand.overwrite:
            raise Refusal(tr("it has been moved or deleted"))
        if data is None:
            return Report(errand, errand.digest)
        if digest(data) == errand.digest:
            return Report(errand, errand.digest, stamp=stamp)
        if errand.overwrite:
            versions.keep(errand.place, errand.path, data, time.time(), kept=True)
            return Report(errand, digest(data))
        found = contents.decode(data, errand.path)
        if found.main.id not in errand.ids:
            raise Refusal(tr("it now holds {name}", name=shortened(found.main.called)))
        if not isinstance(found.main, errand.kind):
            raise Refusal(tr("it now plays by other rules"))
    except Refusal as cause:
        return Report(errand, errand.digest, unreadable="" if errand.overwrite else str(cause))
    versions.keep(errand.place, errand.path, data, time.time())
    return Report(errand, digest(data), outside=found)


def _stamp(path: Path) -> object:
    try:
        found = path.stat()
    except OSError:
        return None
    return (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)
