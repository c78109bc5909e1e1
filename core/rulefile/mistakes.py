"""A mistake in a rule file, and finding the line that it is on."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from woundbox.core.errors import Refusal
from woundbox.core.text import listed, shortened, tr

Keys = tuple[str | int, ...]
"""The way from the top of a file to one value."""

_KEY = r"""[\w-]+|"[^"\n]*"|'[^'\n]*'"""
_DOTTED = rf"(?:{_KEY})(?:\s*\.\s*(?:{_KEY}))*"


class Mistake(Refusal):
    """Something wrong in a rule file, on a line that is counted from 1."""

    def __init__(self, line: int, cause: object) -> None:
        super().__init__(tr("Line {n}: {cause}", n=line, cause=cause))
        self.line, self.cause = line, str(cause)


@contextmanager
def on_line(line: int) -> Iterator[None]:
    """Make a mistake on that line of any refusal that has no line yet."""
    try:
        yield
    except Mistake:
        raise
    except Refusal as refusal:
        raise Mistake(line, refusal) from None


def unknown(message: str, name: str, known: Iterable[str]) -> Refusal:
    """`message` says that there is no such name. This adds the likeliest one that there is."""
    from difflib import get_close_matches

    names = list(known)
    if close := get_close_matches(name[:60].lower(), names, 1):
        return Refusal(f"{message} {tr('Did you mean “{name}”?', name=close[0])}")
    if 0 < len(names) <= 16:
        return Refusal(f"{message} {tr('There are: {names}.', names=listed(names, 16))}")
    return Refusal(message)


def quoted(text: str) -> str:
    return f"“{shortened(text)}”"


class Lines:
    """Where each key of a valid TOML text is. The standard parser does not say."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")

    def of(self, keys: Keys) -> int:
        """The line of that key, or of the nearest one that holds it."""
        known = (self._places.get(keys[:length]) for length in range(len(keys), 0, -1))
        return next(filter(None, known), 1)

    def of_text(self, keys: Keys) -> int:
        """Where that key's text begins. A line break straight after the quotes is no part of it."""
        line = self.of(keys)
        return line + self._lines[line - 1].endswith(('"""', "'''"))

    @cached_property
    def _places(self) -> dict[Keys, int]:
        places: dict[Keys, int] = {}
        counts: dict[Keys, int] = {}
        table: Keys = ()
        last: Keys = ()
        open_quotes = ""
        for number, line in enumerate(self._lines, 1):
            keys: Keys = ()
            if open_quotes:
                open_quotes = "" if open_quotes in line else open_quotes
                continue
            if found := re.match(rf"\s*(\[\[?)\s*({_DOTTED})\s*\]", line):
                keys = table = _split(found[2])
                if found[1] == "[[":
                    counts[table] = index = counts.get(table, -1) + 1
                    keys = table = (*table, index)
            elif found := re.match(rf"\s*({_DOTTED})\s*=", line):
                keys = last = (*table, *_split(found[1]))
            elif line.lstrip().startswith("{"):  # An item of a list.
                counts[last] = index = counts.get(last, -1) + 1
                keys = (*last, index)
            for length in range(1, len(keys) + 1):
                places.setdefault(keys[:length], number)
            if keys:
                open_quotes = next((q for q in ('"""', "'''") if line.count(q) % 2), "")
        return places


def _split(dotted: str) -> Keys:
    return tuple(key.strip("\"'") for key in re.findall(_KEY, dotted))
