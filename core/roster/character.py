"""Filling in one character's sheet from the cells of its row."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from woundbox.core.actions.foes import morale_dice
from woundbox.core.errors import Refusal
from woundbox.core.fields import LIST_LENGTH, fields_of
from woundbox.core.files.games import system_named
from woundbox.core.records import Path, fresh_id, value_at, with_value
from woundbox.core.roster import morale
from woundbox.core.roster.cells import NO_VALUE
from woundbox.core.roster.columns import (
    NAME,
    NOTES,
    Column,
    column_for,
    columns_of,
    squeezed,
    system_called,
)
from woundbox.core.roster.entries import Entry
from woundbox.core.roster.faults import Fault
from woundbox.core.roster.headings import Heading
from woundbox.core.roster.lists import item_list
from woundbox.core.roster.values import EMPTY, means_nothing, number_before_aside, value_in
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr

_Cell = tuple[Heading, str]


class Character:
    """A row's sheet, and what was doubtful in it. Cells that cannot be read go to its notes."""

    def __init__(self, entry: Entry, rules: str) -> None:
        system = system_named(rules)
        self._entry = entry
        self._kind: Any = system.sheet_type
        self._leftovers: dict[tuple[int, str], str] = {}
        self._faults: dict[tuple[int, str], Fault] = {}
        self.noted: dict[int, Heading] = {}
        self.trimmed: dict[int, Heading] = {}
        self.assumed: list[str] = []
        self.unrated: list[str] = []
        """The row's place, if its Morale could not be made a roll."""
        self.sheet: Sheet = system.unhurt(self._with_notes(self._filled()))

    @property
    def faults(self) -> list[Fault]:
        return [self._faults[key] for key in sorted(self._faults)]

    def _filled(self) -> Sheet:
        sheet: Sheet = self._kind(id=fresh_id())
        lists: dict[str, dict[int, dict[str, _Cell]]] = {}
        morale_dice = ""
        for cell in self._entry.cells:
            heading, text = cell
            column, item = heading.column_in(self._kind) or (None, 0)
            if text == NO_VALUE:
                cause = tr(
                    "a formula with no result, or an error; mend it in a spreadsheet and save"
                )
                self._fault((heading, tr("a formula with no result")), cause)
            elif column and column.in_list:
                lists.setdefault(column.in_list, {}).setdefault(item, {})[column.field.name] = cell
            elif column and column.key == morale.KEY:
                morale_dice = self._morale(column, cell)
            elif column:
                path = tuple(column.key.split("."))
                if (value := self._value(column, text, cell)) is not None:
                    sheet = with_value(sheet, path, value)
                elif column.field.kind is int and (heading.index, text) in self._faults:
                    self.assumed.append(f"{column.title} {value_at(sheet, path)}")
            elif not (heading.is_rules and system_called(text)) and not means_nothing(text):
                self._keep(cell)
                self.noted[heading.index] = heading
        for of, groups in lists.items():
            items: list[Any] = []
            for number in sorted(groups):
                self._add_items(items, sheet, of, groups[number])
            sheet = with_value(sheet, (of,), tuple(items))
        return _with_stat_keys(morale.with_morale(sheet, morale_dice) if morale_dice else sheet)

    def _morale(self, column: Column, cell: _Cell) -> str:
        """Other games rate it in words or per cent. Such a cell is no fault, and is only kept."""
        _, text = cell
        if means_nothing(text):
            return ""
        if morale.is_test(text):
            return text
        try:
            value_in(column.field, number_before_aside(text) or text)
        except Refusal:
            self._keep(cell)
            self.unrated.append(self._entry.place)
            return ""
        return morale_dice(self._value(column, text, cell))

    def _add_items(self, items: list[Any], sheet: Sheet, of: str, cells: dict[str, _Cell]) -> None:
        maker = item_list(self._kind, of)
        given = {key: text for key, (_, text) in cells.items()}
        first = cells.get(NAME) or next(iter(cells.values()))
        try:
            found = maker.itemised(given, cells[NAME][0].text if NAME in cells else "")
        except Refusal as refusal:
            self._fault(first, refusal)
            return
        for texts in found:
            read = {
                key: self._value(maker.columns[key], text, cells.get(key) or first)
                for key, text in texts.items()
            }
            values = {key: value for key, value in read.items() if value is not None}
            if not values or (NAME in read and NAME not in values):
                continue
            if len(items) == LIST_LENGTH:
                cause = tr("a list holds {n:,} items at most", n=LIST_LENGTH)
                self._fault(first, cause)
                return
            item, assumed = maker.built(sheet, len(items) + 1, values, given)
            items.append(item)
            self.assumed += filter(None, [assumed])

    def _value(self, column: Column, text: str, cell: _Cell) -> Any:
        """Read `text`, which is the cell or a part of it. None leaves the field as it is."""
        field = column.field
        if means_nothing(text, column):
            return None
        if column.in_list and text == EMPTY and field.kind in (str, tuple):
            return field.kind()
        number = number_before_aside(text) if field.kind is int else ""
        try:
            value = value_in(field, number or text)
        except Refusal as refusal:
            self._fault(cell, refusal)
            return None
        if number:
            self._keep(cell)
            self.trimmed[cell[0].index] = cell[0]
        return value

    def _keep(self, cell: _Cell) -> None:
        heading, text = cell
        self._leftovers[heading.index, text] = f"{heading.title}: {text}"

    def _fault(self, cell: _Cell, cause: object) -> None:
        heading, text = cell
        fault = Fault(str(self._entry.refusal(heading, cause)), is_of_row=heading.is_name)
        self._faults.setdefault((heading.index, text), fault)
        self._keep(cell)

    def _with_notes(self, sheet: Sheet) -> Sheet:
        notes = "\n".join(filter(None, (sheet.notes, *sorted(self._leftovers.values()))))
        try:
            return replace(sheet, notes=fields_of(sheet)[NOTES].accept(notes))
        except Refusal as refusal:
            self._faults[-1, ""] = Fault(str(self._entry.refusal(None, refusal)), is_of_row=True)
            return sheet


def _with_stat_keys(sheet: Sheet) -> Sheet:
    """Where a cell names a stat as "STR" or "Strength", put the key that the sheet knows it by."""
    for column in _stat_columns(type(sheet)):
        paths: list[Path] = [(column.key,)]
        if of := column.in_list:
            paths = [(of, item.id, column.field.name) for item in getattr(sheet, of)]
        for path in paths:
            if text := value_at(sheet, path):
                sheet = with_value(sheet, path, _stat_key(sheet, text))
    return sheet


@lru_cache(maxsize=32)
def _stat_columns(rules: type[Sheet]) -> list[Column]:
    keys = ("slots_stat", "templates.stat", "abilities.stat")
    return [column for column in columns_of(rules) if column.is_added and column.key in keys]


def _stat_key(sheet: Sheet, text: str) -> str:
    stats = sheet.stat_titles()
    if text in stats:
        return text
    if (found := column_for(text, type(sheet))) and found[0].field.name in stats:
        return found[0].field.name
    return next((key for key, title in stats.items() if squeezed(title) == squeezed(text)), text)
