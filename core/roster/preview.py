"""The rows that the import dialog shows, with the file's own columns first."""

from collections.abc import Iterator, Sequence

from woundbox.core.roster.columns import HEADING, NAME
from woundbox.core.roster.headings import Heading
from woundbox.core.roster.lists import item_list
from woundbox.core.roster.writing import as_rows
from woundbox.core.sheet import Sheet
from woundbox.core.text import translated


def as_preview(sheets: Sequence[Sheet], headings: Sequence[Heading]) -> list[list[str]]:
    """Return the titles, then a row for each sheet: name, the file's columns, notes, defaults."""
    titles, *rows = as_rows(sheets)
    systems = dict.fromkeys(sheet.rules for sheet in sheets)
    had = {heading.target([key])[1] for heading in headings for key in systems}
    first = [translated("Name", HEADING)]
    for heading in headings:
        for key in systems:
            first.append(heading.target([key])[1])
            first += _read_from(heading, key, sheets, had)
    places = {title: at for at, title in enumerate(dict.fromkeys(first))}
    places.setdefault(translated("Notes", HEADING), len(places))
    order = sorted(range(len(titles)), key=lambda at: places.get(titles[at], len(places)))
    return [[row[at] for at in order] for row in (titles, *rows)]


def _read_from(
    heading: Heading, rules: str, sheets: Sequence[Sheet], had: set[str]
) -> Iterator[str]:
    """Yield the titles of what a column of items also fills: Damage, Weapon 2, Damage 2."""
    column, first = heading.columns.get(rules, (None, 0))
    if not column or not column.in_list or column.field.name != NAME:
        return
    filled = [column, *item_list(rules, column.in_list).beside_name]
    most = max(len(getattr(each, column.in_list)) for each in sheets if each.rules == rules)
    for number in range(first, most + 1):
        suffix = f" {number}" if number > 1 else ""
        if number > first and column.title + suffix in had:
            return
        yield from (each.title + suffix for each in filled if each.title + suffix not in had)
