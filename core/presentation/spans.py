"""Text with colour and weight. Colours are named by meaning; a theme gives their values."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.events import Entry, Event, Tone
from woundbox.core.text import tr

Ink = Tone | Literal["muted", "accent"]


class Span(Struct, frozen=True):
    """A run of text in one colour and weight. It is never read as markup."""

    text: str
    ink: Ink = "plain"
    bold: bool = False
    struck: bool = False


Spans = tuple[Span, ...]


def text_of(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def told(event: Event | Entry) -> Spans:
    """What happened, with its outcome in bold."""
    if not event.outcome:
        return (Span(event.text),)
    return (Span(f"{event.text}: "), Span(event.outcome, event.tone, bold=True))


def one_line(text: str) -> str:
    return " ".join(text.split())


def on_one_line(spans: Iterable[Span]) -> Spans:
    """With a dot in place of each line break, and no break within a bold span."""
    whole = (replace(s, text=s.text.replace(" ", "\u00a0")) if s.bold else s for s in spans)
    return tuple(replace(span, text=span.text.replace("\n", " · ")) for span in whole)


def on_lines(lines: Iterable[Sequence[Span]]) -> list[Span]:
    """Each run of spans on a line of its own."""
    return [span for line in lines for span in (Span("\n"), *line)][1:]


def first_lines(lines: Sequence[Sequence[Span]], most: int) -> list[Sequence[Span]]:
    """At most so many, and then a line that counts the rest."""
    if (more := len(lines) - most) <= 0:
        return list(lines)
    return [*lines[:most], [Span(tr("and {n} more", n=more), "muted")]]
