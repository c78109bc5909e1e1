"""The log entry that reports a change made in another copy of the file."""

from msgspec.structs import replace

from woundbox.core.engine import Document
from woundbox.core.events import LOG_LENGTH, Entry
from woundbox.core.fields import fields_of
from woundbox.core.files.contents import Documents
from woundbox.core.sharing.words import title_of
from woundbox.core.text import listed, shortened, tr

_PREFIX = "outside"


def with_news(before: Documents, after: Documents, step: str) -> Documents:
    """Return `after` with a log entry naming what changed. A repeat replaces the last entry."""
    old, new = next(iter(before.values())), next(iter(after.values()))
    changed = [
        title_of(field)
        for name, field in fields_of(new).items()
        if name != "log" and getattr(old, name, None) != getattr(new, name)
    ]
    changed += [
        shortened(e.called) for key, e in after.items() if e is not new and before.get(key) != e
    ]
    if not changed:
        return after
    text, what = tr("Changed in another copy"), listed(changed)
    entry = Entry(id=f"{_PREFIX}{step}-1", at=new.clock, text=text, outcome=what)
    log = new.log[:-1] if new.log and new.log[-1].line == entry.line else new.log
    return {**after, new.id: replace(new, log=(*log, entry)[-LOG_LENGTH:])}


def says_the_same(first: Documents, second: Documents) -> bool:
    """Whether two copies match, ignoring log order and the entries that `with_news` adds.

    Copies that match need no further save.
    """
    return first.keys() == second.keys() and all(
        _gist(first[key]) == _gist(second[key]) for key in first
    )


def _gist(document: Document) -> object:
    entries = {(e.id, e.taken_back) for e in document.log if not e.id.startswith(_PREFIX)}
    # Ignore nearly full logs: two copies may never agree on which old entries they dropped.
    return replace(document, log=()), entries if len(document.log) < LOG_LENGTH * 0.9 else None
