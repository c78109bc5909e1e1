"""Taking in a change that was made to an open file from outside."""

import time
from functools import partial

from msgspec.structs import replace

from woundbox.core.files import contents
from woundbox.core.files.contents import Contents, Documents
from woundbox.core.game import fresh_id
from woundbox.core.sharing.lineage import joined
from woundbox.core.sharing.news import says_the_same, with_news
from woundbox.core.sharing.reconcile import reconcile
from woundbox.gui.files.open_file import Disagreement, OpenFile
from woundbox.gui.files.saver import Saver


def take_in(
    saver: Saver, place: str, file: OpenFile, ours: Documents, incoming: Contents
) -> Documents:
    """What is open, merged with what came. The file is saved again only if that adds to it."""
    theirs = incoming.documents
    base = file.lineage.common(file.seen, incoming.seen)
    merged = reconcile(base, ours, theirs)
    if merged.conflicts:
        sides = (reconcile(base, ours, theirs, ours_win).documents for ours_win in (True, False))
        file.disagreement = Disagreement(merged.conflicts, merged.documents, *sides)
        for side in (replace(incoming, documents=ours, unknown=file.unknown), incoming):
            saver.worker.submit(partial(_keep, saver, place, file, side))

    file.lineage.remember(incoming.seen, theirs)
    file.seen, file.revision = (
        joined(file.seen, incoming.seen),
        max(file.revision, incoming.revision),
    )
    file.unknown = {**file.unknown, **incoming.unknown}
    file.dirty = file.dirty or not says_the_same(merged.documents, theirs)
    return with_news(ours, merged.documents, fresh_id())


def _keep(saver: Saver, place: str, file: OpenFile, side: Contents) -> None:
    saver.versions.keep(place, file.path, contents.encode(side, file.path), time.time(), kept=True)
