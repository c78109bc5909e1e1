"""Making characters of a roster's rows. One bad cell refuses the whole roster."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.errors import Refusal
from woundbox.core.fields import Field, fields_of
from woundbox.core.files import disk
from woundbox.core.files.presets import preset_called
from woundbox.core.game import fresh_id
from woundbox.core.records import with_value
from woundbox.core.registry import SYSTEMS
from woundbox.core.roster import cells
from woundbox.core.roster.columns import NAME, NOTES, Column, column_for, means_rules, squeezed
from woundbox.core.roster.writing import EMPTY, unguarded
from woundbox.core.sheet import Sheet
from woundbox.core.text import listed, shortened, tr, translated

_MOST_TITLE_ROWS = 50
_YES = ("yes", "y", "true", "1", "x", "on", tr("yes").casefold())
_NO = ("no", "n", "false", "0", "off", tr("no").casefold())
_NOTHING = ("-", "–", "—", "n/a", "na", "none", "null")
_WHOLE = re.compile(
    r"([-+]?)\s*([0-9]{1,3}(?:[, '’][0-9]{3})+|[0-9]{1,12})(?:[.,]0{1,2}|\.0{4,20})?"
)


_SCIENTIFIC = re.compile(r"[-+]?[0-9]([.,][0-9]{1,15})?[eE][-+]?0?[0-9]")
_TOTALS = ("total", "totals", "sum", "grandtotal", squeezed(tr("Total")))


class Roster(Struct, frozen=True):
    sheets: Sequence[Sheet]
    remarks: Sequence[str]


class _Heading(Struct, frozen=True):
    index: int
    text: str
    columns: dict[str, tuple[Column, int]]
    """By the rule systems that know it."""
    is_rules: bool
    is_name: bool

    @property
    def place(self) -> str:
        letters, number = "", self.index + 1
        while number:
            number, rest = divmod(number - 1, 26)
            letters = chr(65 + rest) + letters
        return f"{letters} ({shortened(self.text)})" if self.text else letters


def read_roster(path: Path) -> Roster:
    try:
        remarks: list[str] = []
        found = _best(cells.readings(disk.read_bytes(path, cells.MOST_BYTES), remarks))
        return replace(found, remarks=[*remarks, *found.remarks])
    except Refusal as cause:
        raise Refusal(
            tr("{file} cannot be imported: {cause}.", file=path.name, cause=cause)
        ) from None


def read_pasted(text: str) -> Roster:
    try:
        return _best(cells.text_readings(text))
    except Refusal as cause:
        raise Refusal(tr("What was pasted cannot be imported: {cause}.", cause=cause)) from None


def _best(readings: Iterable[cells.Rows]) -> Roster:
    """The reading, and the row in it, that has the most headings that we know."""
    best: tuple[int, int, list[Sequence[str]], cells.Rows] | None = None
    trouble, rosters = None, set()
    for number, rows in enumerate(readings):
        try:
            top = list(islice(rows, _MOST_TITLE_ROWS))
        except Refusal as refusal:
            trouble = trouble or refusal
            continue
        for index, row in enumerate(top):
            headings = _headings(row)
            known = sum(bool(heading.columns or heading.is_rules) for heading in headings)
            if any(heading.is_name for heading in headings):
                rosters |= {number} if known > 1 else set()
                best = best if best and known <= best[0] else (known, index, top, rows)
    if best is None:
        raise trouble or Refusal(tr("no row near the top has a heading “Name”"))
    _, index, top, rest = best
    found = _characters(_headings(top[index]), enumerate(chain(top[index + 1 :], rest), index + 2))
    several = (
        [tr("Several of its sheets look like rosters; only one was read.")]
        if len(rosters) > 1
        else []
    )
    return replace(found, remarks=[*several, *found.remarks])


def _headings(row: Sequence[str]) -> list[_Heading]:
    return [_Heading(index, *_meaning(cell[:200])) for index, cell in enumerate(row)]


@lru_cache(maxsize=4096)
def _meaning(cell: str) -> tuple[str, dict[str, tuple[Column, int]], bool, bool]:
    text = " ".join(_cleaned(cell).split())
    columns = {key: found for key in SYSTEMS if text and (found := column_for(text, key))}
    is_name = any(column.key == NAME for column, _ in columns.values())
    return text, columns, means_rules(text), is_name


def _characters(headings: list[_Heading], rows: Iterable[tuple[int, Sequence[str]]]) -> Roster:
    _refuse_doubles(headings)
    sheets, noted = list[Sheet](), dict[str, None]()
    remarks = []
    for number, raw in rows:
        row = [_cleaned(cell) for cell in raw]
        if not any(row) or all(
            squeezed(c) == squeezed(h.text) for c, h in zip(row, headings, strict=False)
        ):
            continue
        if any(row[len(headings) :]):
            raise Refusal(
                tr(
                    "row {n} has more cells than there are headings;"
                    " put quotes round text with commas",
                    n=number,
                )
            )
        if len(sheets) >= cells.MOST_ROWS:
            raise Refusal(tr("it has more than {n:,} characters", n=cells.MOST_ROWS))
        filled = [(heading, cell) for heading, cell in zip(headings, row, strict=False) if cell]
        if _is_total(filled):
            remarks.append(tr("Row {n} is a total, and was left out.", n=number))
        else:
            sheets.append(_character(number, filled, noted))
    if not sheets:
        raise Refusal(tr("there are no rows under its headings"))
    remark = tr(
        "Kept in the notes, having no place on the sheet: {columns}.",
        columns=listed(list(noted), 20),
    )
    return Roster(sheets, [*remarks, remark] if noted else remarks)


def _is_total(filled: Sequence[tuple[_Heading, str]]) -> bool:
    words = {squeezed(cell[:200]) for h, cell in filled if h.is_name or h.is_rules or not h.index}
    return not words.isdisjoint(_TOTALS) and words.isdisjoint(SYSTEMS)


def _refuse_doubles(headings: Sequence[_Heading]) -> None:
    seen: dict[object, _Heading] = {}
    for heading in headings:
        meanings: list[object] = [(key, c.key, n) for key, (c, n) in heading.columns.items()]
        for meaning in [*meanings, *(["rules"] if heading.is_rules else [])]:
            if (first := seen.setdefault(meaning, heading)) is not heading:
                raise Refusal(
                    tr("columns {a} and {b} mean the same", a=first.place, b=heading.place)
                )


def _character(
    number: int, filled: Sequence[tuple[_Heading, str]], noted: dict[str, None]
) -> Sheet:
    if not any(heading.is_name for heading, _ in filled):
        raise Refusal(tr("row {n} has no name", n=number))
    system = SYSTEMS[_rules_of(number, filled)]
    sheet: Sheet = system.sheet_type(id=fresh_id())
    items: dict[tuple[str, int], dict[str, Any]] = {}
    leftovers = []
    for heading, cell in filled:
        column, item = heading.columns.get(system.key, (None, 0))
        with _at(number, heading):
            if cell == cells.NO_VALUE:
                raise Refusal(
                    tr("a formula with no result, or an error; mend it in a spreadsheet and save")
                )
            if heading.is_rules or (
                cell.casefold() in _NOTHING and not (column and column.field.kind is str)
            ):
                continue
            if column is None:
                title = heading.text or tr("Column {place}", place=heading.place)
                leftovers.append(f"{title}: {cell}")
                noted[shortened(title)] = None
            elif column.in_list:
                emptied = cell == EMPTY and column.field.kind in (str, tuple)
                value = column.field.kind() if emptied else _value(column.field, cell)
                items.setdefault((column.in_list, item), {})[column.field.name] = value
            else:
                sheet = with_value(sheet, tuple(column.key.split(".")), _value(column.field, cell))
    for (name, item), values in sorted(items.items()):
        kind = fields_of(sheet)[name].item
        # A weapon or armour that has a preset's name takes from it what the row does not say.
        ready = preset_called(system.key, name, str(values.get("name", "")))
        known = {key: fields_of(kind)[key].accept(value) for key, value in ready.items()}
        record = kind(id=f"{name}-{item}", **(known | values))
        sheet = with_value(sheet, (name,), (*getattr(sheet, name), record))
    notes = "\n".join(filter(None, (sheet.notes, *sorted(leftovers))))
    with _at(number, None):
        sheet = replace(sheet, notes=fields_of(sheet)[NOTES].accept(notes))
    fresh: Sheet = system.unhurt(sheet)
    return fresh


def _rules_of(number: int, filled: Sequence[tuple[_Heading, str]]) -> str:
    titles = listed([system.title for system in SYSTEMS.values()])
    for heading, cell in filled:
        if heading.is_rules:
            with _at(number, heading):
                if squeezed(cell[:200]) not in SYSTEMS:
                    raise Refusal(
                        tr("“{text}” is none of {titles}", text=shortened(cell), titles=titles)
                    )
            return squeezed(cell[:200])
    given = (heading for heading, cell in filled if cell.casefold() not in _NOTHING)
    telling = {key for heading in given if len(heading.columns) == 1 for key in heading.columns}
    if len(filled) == 1:
        raise Refusal(
            tr("row {n} has only a name; give it Rules, or remove it if it is a title", n=number)
        )
    if len(telling) != 1:
        raise Refusal(
            tr("row {n} needs a Rules cell, with one of {titles}", n=number, titles=titles)
        )
    return telling.pop()


@contextmanager
def _at(number: int, heading: _Heading | None) -> Iterator[None]:
    try:
        yield
    except Refusal as cause:
        place = tr("row {n}", n=number)
        if heading:
            place = tr("row {n}, column {column}", n=number, column=heading.place)
        raise Refusal(f"{place}: {str(cause).rstrip('.')}") from None


def _value(field: Field, cell: str) -> Any:
    value: object = cell
    if field.kind is int:
        value = _whole(cell)
    elif field.kind is bool:
        if cell.casefold() not in (*_YES, *_NO):
            raise Refusal(tr("“{text}” is neither yes nor no", text=shortened(cell)))
        value = cell.casefold() in _YES
    elif field.kind is tuple:
        value = [word.strip() for word in re.split("[,;]", cell) if word.strip()]
    elif field.choices:
        keys = {
            text.casefold(): key for key, label in field.choices.items() for text in (label, key)
        }
        value = keys.get(cell.casefold()) or keys.get(translated(cell).casefold(), cell)
    elif field.name == "damage":
        value = re.sub(r"^([0-9]+)[.,]0+$", r"\1", cell)
    elif field.name == NAME and "\n" in cell and re.search("[\t;,]", cell):
        raise Refusal(tr("the name runs over several rows; a quotation mark is out of place"))
    elif field.name != NOTES:
        value = " ".join(cell.split())
    return field.accept(value)


def _whole(cell: str) -> int:
    """1,000 is a thousand. 1.000 could be that or one, and is refused."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-")
    if match := _WHOLE.fullmatch(text):
        return int(match[1] + re.sub("[^0-9]", "", match[2]))
    if _SCIENTIFIC.fullmatch(text) and (value := Decimal(text.replace(",", "."))) % 1 == 0:
        return int(value)
    raise Refusal(tr("“{text}” is not a whole number", text=shortened(cell)))


def _cleaned(cell: str) -> str:
    text = cell.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return unguarded(unicodedata.normalize("NFC", text).strip().strip("\u200b\ufeff").strip())
