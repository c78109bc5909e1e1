"""Finding a roster's heading row, on any worksheet or with any separator, below any title."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice

from msgspec import Struct

from woundbox.core.errors import Refusal
from woundbox.core.registry import SYSTEMS
from woundbox.core.roster.cells import Rows
from woundbox.core.roster.columns import NAME, Column, column_for, means_name, means_rules
from woundbox.core.roster.values import cleaned
from woundbox.core.text import shortened, tr

_MOST_TITLE_ROWS = 50


class Heading(Struct, frozen=True):
    """One cell of the heading row, and what it means to each rule system."""

    index: int
    text: str
    columns: dict[str, tuple[Column, int]]
    """The column and item number, by the key of each rule system that knows this heading."""
    is_rules: bool
    is_name: bool

    @property
    def title(self) -> str:
        return self.text or tr("Column {place}", place=self.place)

    @property
    def place(self) -> str:
        letters, number = "", self.index + 1
        while number:
            number, rest = divmod(number - 1, 26)
            letters = chr(65 + rest) + letters
        return f"{letters} ({shortened(self.text)})" if self.text else letters


class Found(Struct, frozen=True):
    """The heading row that was chosen, and the rows below it."""

    headings: Sequence[Heading]
    rows: Iterator[tuple[int, Sequence[str]]]
    """The rows below the headings, each with its row number."""
    has_rivals: bool
    """True if another worksheet or separator also gives something like a roster."""


def find_headings(readings: Iterable[Rows]) -> Found:
    """Find the row with the most known headings, across all the readings of a file."""
    best: tuple[list[Heading], Iterator[tuple[int, Sequence[str]]]] | None = None
    most, trouble, rosters = 0, None, set()
    for number, rows in enumerate(readings):
        try:
            top = list(islice(rows, _MOST_TITLE_ROWS))
        except Refusal as refusal:
            trouble = trouble or refusal
            continue
        for index, row in enumerate(top):
            if not any(map(means_name, filter(None, set(row)))):
                continue
            headings = [_heading(*pair) for pair in enumerate(row)]
            if not any(heading.is_name for heading in headings):
                continue
            known = sum(bool(heading.columns or heading.is_rules) for heading in headings)
            rosters |= {number} if known > 1 else set()
            if known > most:
                most, best = known, (headings, enumerate(chain(top[index + 1 :], rows), index + 2))
    if best is None:
        raise trouble or Refusal(tr("no row near the top has a heading “Name”"))
    refuse_doubles(best[0], SYSTEMS)
    return Found(*best, has_rivals=len(rosters) > 1)


def _heading(index: int, cell: str) -> Heading:
    text = " ".join(cleaned(cell[:200]).split())
    columns = {key: found for key in SYSTEMS if text and (found := column_for(text, key))}
    is_name = any(column.key == NAME for column, _ in columns.values())
    return Heading(index, text, columns, bool(text) and means_rules(text), is_name)


def refuse_doubles(headings: Iterable[Heading], systems: Collection[str]) -> None:
    """Refuse two headings that mean the same, unless one of `systems` tells them apart."""
    seen: dict[object, Heading] = {}
    for heading in headings:
        meaning = tuple(
            (key, c.key, n) for key, (c, n) in heading.columns.items() if key in systems
        )
        if meaning or heading.is_rules:
            first = seen.setdefault(meaning, heading)
            if first is not heading:
                raise Refusal(
                    tr("columns {a} and {b} mean the same", a=first.place, b=heading.place)
                )
