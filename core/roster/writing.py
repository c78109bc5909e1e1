"""Writing characters as a roster, or as new sheet files."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import fields

from woundbox.core.files import disk, names
from woundbox.core.files.sheets import SUFFIX, SheetFile, encode_sheet
from woundbox.core.progress import Progress, counted, unwatched
from woundbox.core.records import value_at
from woundbox.core.registry import system_of
from woundbox.core.roster import morale
from woundbox.core.roster.columns import HEADING, NAME, RULES_TITLE, Column, columns_of
from woundbox.core.roster.lists import item_list
from woundbox.core.roster.values import EMPTY, as_cell, guarded
from woundbox.core.sheet import Sheet
from woundbox.core.text import translated


def described(sheet: Sheet) -> dict[str, Any]:
    """Return a character's roster fields as a dict for JSON, with no ids."""
    found: dict[str, Any] = {"name": sheet.name, "rules": sheet.rules}
    for column, number, value, _ in _values(sheet):
        group, _, name = column.key.rpartition(".")
        if column.in_list:
            items = found.setdefault(group, [])
            items += [{} for _ in range(number - len(items))]
            items[number - 1][name] = value
        else:
            (found.setdefault(group, {}) if group else found)[name] = value
    return found


def as_rows(sheets: Iterable[Sheet], in_english: bool = False) -> list[list[str]]:
    """Return the heading row, then a row for each sheet. Unused columns are left out."""
    rows, used = [], {"Name": translated("Name", HEADING), "Rules": RULES_TITLE}
    for sheet in sheets:
        row = {"Name": sheet.called, "Rules": system_of(sheet).title}
        for column, number, value, is_wanted in _cells(sheet):
            suffix = f" {number}" if number > 1 else ""
            heading = column.spellings[0] + suffix
            empty = EMPTY if is_wanted and column.in_list else ""
            if row.setdefault(heading, as_cell(column.field, value) or empty) and is_wanted:
                used[heading] = column.title + suffix
        rows.append(row)
    order = sorted(used, key=lambda heading: heading == "Notes")
    headings = order if in_english else [used[heading] for heading in order]
    return [headings, *([row.get(heading, "") for heading in order] for row in rows)]


def as_csv(sheets: Sequence[Sheet], progress: Progress = unwatched) -> bytes:
    """Write CSV with English headings, which import in any language, and a UTF-8 BOM for Excel."""
    text = io.StringIO()
    # Quote every cell, so a spreadsheet using another separator cannot split a formula out of one.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(
        map(guarded, row) for row in as_rows(counted(sheets, progress), in_english=True)
    )
    return text.getvalue().encode("utf-8-sig")


def write_sheets(
    sheets: Sequence[Sheet], folder: Path, progress: Progress = unwatched
) -> list[Path]:
    """Write each sheet to a file with an unused name. A failure or Cancel leaves none of them."""
    paths, made = names.free_paths(folder, (each.called for each in sheets), SUFFIX), []
    with ExitStack() as undo:
        for sheet, path in zip(counted(sheets, progress), paths, strict=True):
            disk.write_new({path: encode_sheet(SheetFile(sheet))})
            undo.callback(path.unlink, missing_ok=True)
            made.append(path)
        undo.pop_all()
    return made


def _cells(sheet: Sheet) -> Iterator[tuple[Column, int, Any, bool]]:
    """As `_values`, but with Morale in its own column and not among the named rolls."""
    columns = (each for each in columns_of(type(sheet)) if each.key == morale.KEY)
    column = next((each for each in columns if each.spellings != (morale.KEY,)), None)
    score, rest = morale.taken_out(sheet) if column else ("", sheet)
    yield from _values(rest)
    if column and score:
        yield column, 1, score, True


def _values(sheet: Sheet) -> Iterator[tuple[Column, int, Any, bool]]:
    """Yield each column with its item's number, its value, and whether an export needs it."""
    columns = columns_of(type(sheet))
    for column in columns:
        if not column.in_list and column.key != morale.KEY:
            value = value_at(sheet, tuple(column.key.split(".")))
            owner = sheet.options if column.is_house_rule else sheet
            is_optional = column.is_house_rule or column.is_added
            yield column, 1, value, not (is_optional and _is_default(owner, column, value))
    for name in dict.fromkeys(column.in_list for column in columns if column.in_list):
        maker = item_list(type(sheet), name)
        for number, item in enumerate(getattr(sheet, name), 1):
            needed = maker.needed(getattr(item, NAME, ""))
            for part, column in maker.columns.items():
                value = getattr(item, part)
                if column in needed:
                    is_wanted = True
                elif column.is_added and not column.is_repeatable:
                    is_wanted = not _is_default(item, column, value)
                else:
                    is_wanted = bool(value) or not column.is_item_note
                yield column, number, value, is_wanted


def _is_default(owner: object, column: Column, value: object) -> bool:
    kind: Any = type(owner)
    return value == _defaults(kind).get(column.field.name)


@cache
def _defaults(kind: type) -> dict[str, object]:
    return {field.name: field.default for field in fields(kind)}
