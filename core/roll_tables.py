"""Reading the rows of a user's own roll table."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from woundbox.core.clock import parse_span
from woundbox.core.errors import Refusal
from woundbox.core.fields import NAME_LENGTH
from woundbox.core.ranges import RANGE, number_range
from woundbox.core.text import folded, shortened, tr

MOST_ROWS = 200
MOST_PENALTY = 20
_LONGEST_HAZARD = 400
_BEFORE_DETAIL = re.compile(r"(, ?| for | \(| (?=[-−–+][0-9]))")


class TableRow(NamedTuple):
    """One line, such as "5-6 hazard: Limp; -1; 3 days"."""

    least: int
    most: int
    words: str
    leaves: Literal["", "scar", "hazard"] = ""
    easier_by: int = 0
    dice_better: int = 0
    stat: str = ""
    seconds: int = 0
    """How long a hazard lasts; 0 for until it is taken off."""
    time_dice: str = ""
    """If there are any, it lasts that long for each point that they roll."""


class Terms(NamedTuple):
    """What a row's words depend on: a character's stats, by key, and the length of their round."""

    stat_titles: Mapping[str, str]
    round_seconds: int


def rows_in(text: str, terms: Terms) -> list[TableRow]:
    """A line with no range takes the number after the last. Raises `Refusal`, naming the line."""
    rows: list[TableRow] = []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            if words := " ".join(line.split()):
                rows.append(_row(words, rows[-1].most + 1 if rows else 1, terms))
            if len(rows) > MOST_ROWS:
                raise Refusal(tr("A table has {n} rows at most.", n=MOST_ROWS))
        except Refusal as cause:
            raise Refusal(tr("Line {n}: {cause}", n=number, cause=cause)) from None
    return rows


def _row(line: str, following: int, terms: Terms) -> TableRow:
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
    name, *details = filter(None, map(str.strip, rest[:_LONGEST_HAZARD].split(";")))
    # People also write "Limp, -1 for 3 days". What does not read as a detail stays in the name.
    row, (name, *pieces) = TableRow(least, most, "", "hazard"), _BEFORE_DETAIL.split(name)
    while pieces and (read := _with_detail(row, pieces[-1], terms)):
        row, pieces = read, pieces[:-2]
    for piece in (piece for each in details for piece in _BEFORE_DETAIL.split(each)[::2]):
        if not (read := _with_detail(row, piece, terms)):
            message = tr(
                "“{text}” is neither a penalty (−1, −1 die, −1 DEX) nor a time (3 days).",
                text=shortened(piece),
            )
            raise Refusal(message)
        row = read
    return row._replace(words="".join((name, *pieces))[:NAME_LENGTH])


def _with_detail(row: TableRow, detail: str, terms: Terms) -> TableRow | None:
    """None if it is neither a penalty nor a time."""
    detail = detail.lower().strip(" .()").removeprefix("for ")
    if found := re.fullmatch(r"([-−–+])([0-9]{1,2}) ?(d|die|dice)?\b ?(?:to |on )?(.*)", detail):
        titles = terms.stat_titles
        stats = {"": ""} | {folded(name): key for key in titles for name in (titles[key], key)}
        by, stat = int(found[2]) * (1 if found[1] == "+" else -1), stats.get(folded(found[4]))
        if abs(by) > MOST_PENALTY or stat is None:
            return None
        row = row._replace(stat=stat or row.stat)
        return row._replace(dice_better=by) if found[3] else row._replace(easier_by=by)
    found = re.fullmatch(r"((?:[1-9][0-9]?)?d[1-9][0-9]{0,2}(?: ?\+ ?[0-9]{1,2})?) (\D+)", detail)
    if not (found or re.match(r"[0-9]|an? ", detail)):
        return None
    try:
        seconds = parse_span(f"1 {found[2]}" if found else detail, terms.round_seconds)
    except Refusal:
        return None
    return row._replace(seconds=seconds, time_dice=found[1] if found else "")
