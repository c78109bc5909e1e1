"""Characters as a roster, and as new files."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from woundbox.core.files import disk, names
from woundbox.core.files.sheets import SUFFIX, SheetFile, encode_sheet
from woundbox.core.records import value_at
from woundbox.core.registry import system_of
from woundbox.core.roster.columns import Column, columns_of
from woundbox.core.sheet import Sheet

# What a spreadsheet takes for a formula, in its full-width forms too.
_FORMULA = re.compile(r"'*\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
EMPTY = "(none)"
"""For a field of an item that is empty on purpose, where an empty cell would mean the usual."""
_ALWAYS_WRITTEN = ("Name", "Rules")


def guarded(text: str) -> str:
    text = text.replace("\0", "")
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def described(sheet: Sheet) -> dict[str, Any]:
    """What a roster says of a character, with no ids or dates."""
    found: dict[str, Any] = {"name": sheet.name, "rules": sheet.rules}
    for column, number, value in _values(sheet):
        group, _, name = column.key.rpartition(".")
        if column.in_list:
            items = found.setdefault(group, [])
            items += [{} for _ in range(number - len(items))]
            items[number - 1][name] = value
        else:
            (found.setdefault(group, {}) if group else found)[name] = value
    return found


def as_rows(sheets: Sequence[Sheet]) -> list[list[str]]:
    """The headings, then a row for each. Columns that nobody uses are left out."""
    rows, used = [], dict.fromkeys(_ALWAYS_WRITTEN)
    for sheet in sheets:
        row = {"Name": sheet.called, "Rules": system_of(sheet).title}
        for column, number, value in _values(sheet):
            heading = column.heading(number)
            matters = column.in_list and column.field.name not in ("note", "catch")
            if row.setdefault(
                heading, _cell(value) or (EMPTY if matters else "")
            ) and not _is_usual_rule(sheet, column, value):
                used[heading] = None
        rows.append(row)
    order = sorted(used, key=lambda heading: heading == "Notes")
    return [order, *([row.get(heading, "") for heading in order] for row in rows)]


def as_csv(sheets: Sequence[Sheet]) -> bytes:
    """With a byte order mark, by which Excel knows UTF-8."""
    text = io.StringIO()
    # All in quotes: a spreadsheet that splits at another separator must not find a formula inside.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(guarded, row) for row in as_rows(sheets))
    return text.getvalue().encode("utf-8-sig")


def write_sheets(sheets: Sequence[Sheet], folder: Path) -> list[Path]:
    """All of them or none, each under a name that is free."""
    files: dict[Path, bytes] = {}
    for sheet, path in zip(
        sheets, names.free_paths(folder, [s.called for s in sheets], SUFFIX), strict=True
    ):
        files[path] = encode_sheet(SheetFile(sheet))
    disk.write_new(files)
    return list(files)


def _values(sheet: Sheet) -> Iterator[tuple[Column, int, Any]]:
    columns = columns_of(sheet.rules)
    for column in columns:
        if not column.in_list:
            yield column, 1, value_at(sheet, tuple(column.key.split(".")))
    for name in dict.fromkeys(column.in_list for column in columns if column.in_list):
        for number, item in enumerate(getattr(sheet, name), 1):
            yield from (
                (c, number, getattr(item, c.field.name)) for c in columns if c.in_list == name
            )


def _is_usual_rule(sheet: Sheet, column: Column, value: object) -> bool:
    is_rule = column.key.startswith("options.")
    return is_rule and value == getattr(type(sheet.options)(), column.field.name)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, tuple) else str(value)
