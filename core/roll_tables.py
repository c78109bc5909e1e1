"""Reading the rows of a user's own roll table."""

import re
from typing import Literal, NamedTuple

from woundbox.core.clock import parse_span
from woundbox.core.errors import Refusal
from woundbox.core.fields import NAME_LENGTH
from woundbox.core.ranges import RANGE, number_range
from woundbox.core.text import folded, shortened, tr

MOST_ROWS = 200
MOST_PENALTY = 20


class TableRow(NamedTuple):
    """One line, such as "5-6 hazard: Limp; -1; 3 days"."""

    least: int
    most: int
    words: str
    leaves: Literal["", "scar", "hazard"] = ""
    easier_by: int = 0
    dice_better: int = 0
    seconds: int = 0
    """How long a hazard lasts; 0 for until it is taken off."""


def rows_in(text: str, round_seconds: int) -> list[TableRow]:
    """A line with no range takes the number after the last. Raises `Refusal`, naming the line."""
    rows: list[TableRow] = []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            if words := " ".join(line.split()):
                rows.append(_row(words, rows[-1].most + 1 if rows else 1, round_seconds))
            if len(rows) > MOST_ROWS:
                raise Refusal(tr("A table has {n} rows at most.", n=MOST_ROWS))
        except Refusal as cause:
            raise Refusal(tr("Line {n}: {cause}", n=number, cause=cause)) from None
    return rows


def _row(line: str, following: int, round_seconds: int) -> TableRow:
    least = most = following
    if found := re.match(rf"(?P<range>{RANGE})(?:[.:)|,]| [-–—|:]|(?= )|$) ?", line):
        (least, most), line = number_range(found["range"]), line[found.end() :]
    label, _, rest = line.partition(":")
    if not line:
        raise Refusal(tr("Put some words after the numbers."))
    if folded(label.strip()) in ("scar", folded(tr("Scar"))) and rest.strip():
        return TableRow(least, most, rest.strip()[:NAME_LENGTH], "scar")
    if folded(label.strip()) not in ("hazard", folded(tr("Hazard"))) or not rest.strip("; "):
        return TableRow(least, most, shortened(line, NAME_LENGTH))
    name, *details = filter(None, map(str.strip, rest.split(";")))
    row = TableRow(least, most, name[:NAME_LENGTH], "hazard")
    for detail in details:
        found = re.fullmatch("([-−–+])([0-9]{1,2}) ?(d|die|dice)?", detail.lower())
        if found and int(found[2]) <= MOST_PENALTY:
            by = int(found[2]) * (1 if found[1] == "+" else -1)
            row = row._replace(dice_better=by) if found[3] else row._replace(easier_by=by)
            continue
        try:
            row = row._replace(seconds=parse_span(detail, round_seconds))
        except Refusal:
            message = tr(
                "“{text}” is neither a penalty, such as −1 or −1 die, nor a time, such as 3 days.",
                text=shortened(detail),
            )
            raise Refusal(message) from None
    return row
