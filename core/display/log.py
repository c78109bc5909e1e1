"""A log entry as a line of presentation data."""

from msgspec.structs import replace

from woundbox.core.clock import DAY, date_text, time_of_day
from woundbox.core.events import Entry
from woundbox.core.presentation.commands import Command
from woundbox.core.presentation.rows import Line
from woundbox.core.presentation.spans import Span, told
from woundbox.core.replay.take_back import TakeBack, why_final
from woundbox.core.text import shortened, tr


def log_line(entry: Entry, who: str | None, today: int) -> Line:
    """`who` is the id of the sheet whose log it is, or None for a table's."""
    when = date_text(entry.at)
    if entry.at // DAY == today:
        when = time_of_day(entry.at, seconds=False)
    words = told(entry)
    if entry.name:
        words = (Span(f"{shortened(entry.name)} · ", bold=True), *words)
    if entry.by:
        words = (*words, Span(f" · {shortened(entry.by, 24)}", "muted"))
    if not entry.counts:
        words = tuple(replace(span, ink="muted", struck=True) for span in words)
    if entry.refused and not entry.taken_back:
        words = (*words, Span(f" {entry.refused}", "muted"))
    take_back = Command("take_back", tr("Take back"), TakeBack(who, entry.id))
    can = not why_final(entry)
    return Line(
        key=entry.id,
        spans=(Span(f"{when}  ", "muted"), *words),
        tip="\n".join(filter(None, (date_text(entry.at), entry.why))),
        button="↶" if can else "",
        run=take_back.run if can else None,
        menu=(take_back,),
    )
