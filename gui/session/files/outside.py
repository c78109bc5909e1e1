"""Taking in a change that was made to an open file from outside."""

import contextlib
import time
from functools import partial

from msgspec.structs import replace

from woundbox.core.errors import Refusal
from woundbox.core.files import contents
from woundbox.core.files.contents import Contents, Documents
from woundbox.core.game import fresh_id
from woundbox.core.sharing.lineage import joined
from woundbox.core.sharing.news import says_the_same, with_news
from woundbox.core.sharing.open_file import Disagreement, OpenFile
from woundbox.core.sharing.reconcile import Conflict, Merged, reconcile
from woundbox.core.text import tr
from woundbox.gui.session.files.saver import Saver

_MOST_RECALLED = 60


def take_in(
    saver: Saver, document_id: str, file: OpenFile, ours: Documents, incoming: Contents
) -> Documents:
    """What is open, merged with what came. The file is saved again only if that adds to it."""
    theirs = incoming.documents
    if not file.lineage.has_ancestor(file.seen, incoming.seen):
        _recall_versions(saver, document_id, file)
        saver.worker.submit(partial(_keep, saver, document_id, file, incoming))
    if file.lineage.has_ancestor(file.seen, incoming.seen):
        base = file.lineage.common(file.seen, incoming.seen)
        merged = reconcile(base, ours, theirs)
        sides = (reconcile(base, ours, theirs, ours_win).documents for ours_win in (True, False))
    else:  # With nothing in common there is no telling who changed what.
        whole = Conflict(tr("The whole file"), tr("as shown"), tr("an older or unrelated copy"))
        merged = Merged(ours, [] if says_the_same(ours, theirs) else [whole])
        sides = (side for side in (ours, theirs))
    if merged.conflicts:
        file.disagreements.append(Disagreement(merged.conflicts, *sides))
        for side in (replace(incoming, documents=ours, unknown=file.unknown), incoming):
            saver.worker.submit(partial(_keep, saver, document_id, file, side))

    file.lineage.remember(incoming.seen, theirs)
    file.seen, file.revision = (
        joined(file.seen, incoming.seen),
        max(file.revision, incoming.revision),
    )
    file.unknown = {**file.unknown, **incoming.unknown}
    file.dirty = file.dirty or not says_the_same(merged.documents, theirs)
    return with_news(ours, merged.documents, fresh_id())


def _recall_versions(saver: Saver, document_id: str, file: OpenFile) -> None:
    for version in saver.versions.of(document_id, file.path)[:_MOST_RECALLED]:
        with contextlib.suppress(Refusal):
            found = saver.versions.read(version, file.path).renamed(file.ids)
            if found.main.id == document_id and isinstance(found.main, file.kind):
                file.lineage.recall(found.seen, found.documents)


def _keep(saver: Saver, document_id: str, file: OpenFile, side: Contents) -> None:
    saver.versions.keep(
        document_id, file.path, contents.encode(side, file.path), time.time(), kept=True
    )
