"""The stretch of a table's log that a recap covers."""

from msgspec import Struct

from woundbox.core.clock import DAY
from woundbox.core.events import Entry
from woundbox.core.table import Table
from woundbox.core.text import tr

_MOST_DAYS = 30


class Evening(Struct, frozen=True):
    """The lines that still count, from the game time `start` until now."""

    label: str
    start: int
    entries: tuple[Entry, ...]


def evenings(table: Table, opened: Table, last_recap: Table | None = None) -> dict[str, Evening]:
    """The choices, by key, with the likeliest first. The others are the table as it was then."""
    found = {}
    if last_recap:
        found["recap"] = _since(tr("Since the last recap"), table, last_recap)
    found["opened"] = _since(tr("Since the table was opened"), table, opened)
    log = tuple(entry for entry in table.log if entry.counts)
    first_of_day = {entry.at // DAY: at for at, entry in reversed(list(enumerate(log)))}
    for day, at in sorted(first_of_day.items(), key=lambda pair: -pair[1])[:_MOST_DAYS]:
        if at:
            found[f"day:{day}"] = Evening(tr("From day {n}", n=day + 1), log[at].at, log[at:])
    found["all"] = Evening(tr("The whole log"), log[0].at if log else table.clock, log)
    return dict(sorted(found.items(), key=lambda pair: _rank(*pair)))


def _rank(key: str, evening: Evening) -> int:
    """A day on which nothing was rolled, such as the end of downtime, was no evening's play."""
    if not evening.entries:
        return 2
    return int(key.startswith("day:") and not any(entry.dice for entry in evening.entries))


def _since(label: str, table: Table, then: Table) -> Evening:
    old = {entry.id for entry in then.log}
    entries = tuple(entry for entry in table.log if entry.counts and entry.id not in old)
    # Seating the first sheet, or setting the date, moves the clock with no time passing.
    is_new = not then.log or then.clock > table.clock
    return Evening(label, entries[0].at if entries and is_new else then.clock, entries)
