"""Turning a roster's rows into characters. One bad cell refuses the whole roster."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.files import disk
from woundbox.core.files.presets import preset_called
from woundbox.core.records import fresh_id, with_value
from woundbox.core.registry import SYSTEMS
from woundbox.core.roster import cells
from woundbox.core.roster.columns import NOTES, squeezed
from woundbox.core.roster.headings import Heading, find_headings, refuse_doubles
from woundbox.core.roster.values import EMPTY, cleaned, value_in
from woundbox.core.sheet import Sheet
from woundbox.core.text import listed, shortened, tr

_MOST_NOTED = 200
_NOTHING = ("-", "–", "—", "n/a", "na", "none", "null")
_TOTALS = ("total", "totals", "sum", "grandtotal", squeezed(tr("Total")))


class Roster(Struct, frozen=True):
    """The characters read from a roster, with remarks for the user about the import."""

    sheets: Sequence[Sheet]
    remarks: Sequence[str]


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
    found = find_headings(readings)
    roster = _characters(found.headings, found.rows)
    if found.has_rivals:
        remark = tr("Several of its sheets look like rosters; only one was read.")
        return replace(roster, remarks=[remark, *roster.remarks])
    return roster


def _characters(headings: Sequence[Heading], rows: Iterable[tuple[int, Sequence[str]]]) -> Roster:
    sheets, noted = list[Sheet](), dict[int, Heading]()
    remarks = []
    for number, raw in rows:
        row = [cell and cleaned(cell) for cell in raw] if any(raw) else []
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
        if len(noted) > _MOST_NOTED:
            raise Refusal(
                tr("more than {n} of its columns have no place on a sheet", n=_MOST_NOTED)
            )
    if not sheets:
        raise Refusal(tr("there are no rows under its headings"))
    remark = tr(
        "Kept in the notes, having no place on the sheet: {columns}.",
        columns=listed(list(dict.fromkeys(shortened(each.title) for each in noted.values())), 20),
    )
    return Roster(sheets, [*remarks, remark] if noted else remarks)


def _is_total(filled: Sequence[tuple[Heading, str]]) -> bool:
    words = {squeezed(cell[:200]) for h, cell in filled if h.is_name or h.is_rules or not h.index}
    return not words.isdisjoint(_TOTALS) and words.isdisjoint(_systems_by_name())


def _character(
    number: int, filled: Sequence[tuple[Heading, str]], noted: dict[int, Heading]
) -> Sheet:
    if not any(heading.is_name for heading, _ in filled):
        raise Refusal(tr("row {n} has no name", n=number))
    system = SYSTEMS[_rules_of(number, filled)]
    refuse_doubles((heading for heading, _ in filled), [system.key])
    sheet: Sheet = system.sheet_type(id=fresh_id())
    lists: dict[str, dict[int, dict[str, Any]]] = {}
    leftovers = []
    for heading, cell in filled:
        column, item = heading.columns.get(system.key, (None, 0))
        if cell == cells.NO_VALUE:
            cause = tr("a formula with no result, or an error; mend it in a spreadsheet and save")
            raise _at(number, heading, cause)
        is_text = column and column.field.kind is str
        if heading.is_rules or (not is_text and cell.casefold() in _NOTHING):
            continue
        if column is None:
            leftovers.append(f"{heading.title}: {cell}")
            noted[heading.index] = heading
            continue
        emptied = column.in_list and cell == EMPTY and column.field.kind in (str, tuple)
        try:
            value = column.field.kind() if emptied else value_in(column.field, cell)
        except Refusal as refusal:
            raise _at(number, heading, refusal) from None
        if column.in_list:
            lists.setdefault(column.in_list, {}).setdefault(item, {})[column.field.name] = value
        else:
            sheet = with_value(sheet, tuple(column.key.split(".")), value)
    for name, items in lists.items():
        records = (_item(sheet, name, *each) for each in sorted(items.items()))
        sheet = with_value(sheet, (name,), tuple(records))
    notes = "\n".join(filter(None, (sheet.notes, *sorted(leftovers))))
    try:
        sheet = replace(sheet, notes=fields_of(sheet)[NOTES].accept(notes))
    except Refusal as refusal:
        raise _at(number, None, refusal) from None
    fresh: Sheet = system.unhurt(sheet)
    return fresh


def _item(sheet: Sheet, of: str, number: int, values: dict[str, Any]) -> Any:
    """Build a list item. If it is named like a preset, the preset fills in what the row omits."""
    kind = fields_of(sheet)[of].item
    ready = preset_called(sheet.rules, of, str(values.get("name", "")))
    known = {key: fields_of(kind)[key].accept(value) for key, value in ready.items()}
    return kind(id=f"{of}-{number}", **(known | values))


def _systems_by_name() -> dict[str, str]:
    return {squeezed(name): key for key, each in SYSTEMS.items() for name in (each.title, key)}


def _rules_of(number: int, filled: Sequence[tuple[Heading, str]]) -> str:
    titles = listed([system.title for system in SYSTEMS.values()])
    for heading, cell in filled:
        if heading.is_rules:
            if key := _systems_by_name().get(squeezed(cell[:200])):
                return key
            cause = tr("“{text}” is none of {titles}", text=shortened(cell), titles=titles)
            raise _at(number, heading, cause)
    if len(filled) == 1:
        raise Refusal(
            tr("row {n} has only a name; give it Rules, or remove it if it is a title", n=number)
        )
    given = (h.columns for h, cell in filled if h.columns and cell.casefold() not in _NOTHING)
    fitting = set(SYSTEMS).intersection(*given)
    if len(fitting) != 1:
        raise Refusal(
            tr("row {n} needs a Rules cell, with one of {titles}", n=number, titles=titles)
        )
    return fitting.pop()


def _at(number: int, heading: Heading | None, cause: object) -> Refusal:
    place = tr("row {n}", n=number)
    if heading:
        place = tr("row {n}, column {column}", n=number, column=heading.place)
    return Refusal(f"{place}: {str(cause).rstrip('.')}")
