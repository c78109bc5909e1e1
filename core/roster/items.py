"""Working out which weapons, armour or other items a row's cells describe, and building them."""

import re
from collections.abc import Mapping
from typing import Any

from woundbox.core.errors import Refusal
from woundbox.core.fields import Field, fields_of
from woundbox.core.files.presets import preset_called, presets
from woundbox.core.roster import item_text
from woundbox.core.roster.columns import (
    NAME,
    Column,
    Rules,
    columns_of,
    sheet_type_of,
)
from woundbox.core.roster.item_text import Figure
from woundbox.core.roster.values import EMPTY, means_no_item, means_nothing, value_in
from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened

Texts = dict[str, str]
"""The text for each field of one item, by the field's name."""

_AGAINST = re.compile(r"(?i)(?:only )?(?:vs\.?|versus|against) (.+)")
_ELEMENTS = ("fire", "cold", "acid", "poison", "lightning")


class ItemList:
    """One of a sheet's lists, such as its weapons, as a roster's cells fill it."""

    def __init__(self, rules: Rules, of: str) -> None:
        self._rules, self._of = str(sheet_type_of(rules).__struct_config__.tag), of
        self.columns = {c.field.name: c for c in columns_of(rules) if c.in_list == of}
        others = [c for c in self.columns.values() if c.field.name != NAME and self._is_basic(c)]
        self._added = {name for name, column in self.columns.items() if column.is_added}
        self._note = next((c.field.name for c in others if c.is_item_note), "")
        self._stated = [c for c in others if not c.is_item_note] or others
        self.main = next(
            (c for c in others if c.field.kind in (int, str) and not c.is_item_note), None
        )
        """The figure that people write beside a name: damage, a bonus or a count."""

    @property
    def beside_name(self) -> list[Column]:
        """What a cell of names can fill as well: the figure, or else the text."""
        return [self.main] if self.main else self._stated

    def needed(self, name: str) -> list[Column]:
        """The columns that an export must fill for an item of this name to come back as it is."""
        return self._stated if self.main or means_no_item(name) else []

    def itemised(self, cells: Texts, heading: str = "") -> list[Texts]:
        """Return the items that one set of columns describes: none, one or several.

        `heading` is that of the column of names.
        """
        cells = self._with_aside_read(cells)
        given = {key: cell for key, cell in cells.items() if key == NAME or not means_nothing(cell)}
        if self._is_full(cells):
            # An export fills every column, so its names come back as they were written.
            return self._paired(given) or [cells]
        name, main = cells.get(NAME, ""), self.main
        if means_no_item(name) or (name == EMPTY and main):
            given.pop(NAME, None)
            return [given] if main and not means_no_item(given.get(main.field.name, "0")) else []
        if not name or not main or main.field.name in given:
            return self._paired(given) or [given]
        found = item_text.parts(name, _figure(main))
        items = [self._read(part, main) for part in found if not means_no_item(part)]
        del given[NAME]
        return [item | given for item in items[:1]] + items[1:]

    def built(
        self, sheet: Sheet, number: int, values: Mapping[str, Any], cells: Texts
    ) -> tuple[Any, str]:
        """Return an item, and words for the figure that a preset or a default gave it, if any."""
        kind = fields_of(sheet)[self._of].item
        ready = preset_called(self._rules, self._of, str(values.get(NAME, "")))
        if not ready and self._of == "weapons" and not self._is_full(cells):
            ready = self._type_by_name(str(values.get(NAME, "")))
        if self._is_full(cells):  # An export leaves out an added column where all have its default.
            ready = {k: v for k, v in ready.items() if k not in self._added}
        known = {key: fields_of(kind)[key].accept(value) for key, value in ready.items()}
        item, main = kind(id=f"{self._of}-{number}", **{**known, **values}), self.main
        if not main or main.field.name in values or _figure(main) == "count":
            return item, ""
        name = shortened(getattr(item, NAME, ""), 30)
        return item, f"{name} ({main.title} {getattr(item, main.field.name)})"

    def _type_by_name(self, name: str) -> dict[str, Any]:
        """A Whisperlock rifle is a Rifle, as far as armour goes."""
        found = (preset_called(self._rules, self._of, word) for word in name.split()[-3:])
        return next(({"type": each["type"]} for each in found if "type" in each), {})

    def _with_aside_read(self, cells: Texts) -> Texts:
        """Take the word out of a figure's cell such as "6 stun", "2d6 bullet" or "Axe 1d6"."""
        if not (main := self.main) or _fits(main.field, cell := cells.get(main.field.name, "")):
            return cells
        figure, _, word = cell.strip().rpartition(" ")
        if (said := self._said_by(word.strip("()"))) and _fits(main.field, figure):
            return cells | said | {main.field.name: figure}
        named = item_text.mention(cell, _figure(main))
        if NAME not in cells and named.name and named.figure and _fits(main.field, named.figure):
            return {k: text for k, text in cells.items() if k != main.field.name} | {NAME: cell}
        return cells

    def _is_basic(self, column: Column) -> bool:
        """Whether the column is part of every full description of an item."""
        return not column.is_added

    def _is_full(self, cells: Texts) -> bool:
        """Whether every field has a cell. Beside a figure, a type of "none" counts as one."""
        return bool(self._stated) and not any(
            c.field.name not in cells
            or means_nothing(cells[c.field.name], c if self.main not in (None, c) else None)
            for c in self._stated
        )

    def _paired(self, given: Texts) -> list[Texts]:
        """Match "Pistol, Knife" in one column with "2d6, 1d6" in another."""
        if not (main := self.main) or _fits(main.field, given.get(main.field.name, "")):
            return []
        names = item_text.figures(given.get(NAME, ""))
        lists = {key: item_text.figures(cell) for key, cell in given.items()}
        if len(names) < 2 or len(lists.get(main.field.name, ())) != len(names):
            return []
        each = {key: texts for key, texts in lists.items() if len(texts) == len(names)}
        items = [{key: t[at] for key, t in each.items() if t[at]} for at in range(len(names))]
        return [given | items[0], *items[1:]]

    def _read(self, part: str, main: Column) -> Texts:
        found = item_text.mention(part, _figure(main))
        if found.figure and not _fits(main.field, found.figure):
            return {NAME: part}  # Such as dice where damage is a number. Nothing is lost.
        texts, notes = {NAME: found.name, main.field.name: found.figure}, []
        for aside in found.asides:
            if said := self._said_by(aside):
                texts |= said
            else:
                notes.append(aside)
        if notes and not self._note:
            return texts | {NAME: part}
        return {key: text for key, text in (texts | {self._note: ", ".join(notes)}).items() if text}

    def _said_by(self, aside: str) -> Texts:
        """Recognise "stun", "bullet" or "vs melee" as the value of a field."""
        word, ready = aside.casefold(), presets(self._rules).get(self._of, ())
        for field in (column.field for column in self._stated):
            if field.kind is bool and word in (field.name, field.title.casefold()):
                return {field.name: "yes"}
            if field.kind is tuple and (against := _AGAINST.fullmatch(word)):
                types = re.split(r" and | or |/", against[1])
                if all(any(t in each.get(field.name, ()) for each in ready) for t in types):
                    return {field.name: ",".join(types)}
            is_other_text = field.kind is str and self.main and field is not self.main.field
            is_element = field.name == "type" and word in _ELEMENTS
            if is_element or (is_other_text and any(e.get(field.name) == word for e in ready)):
                return {field.name: word}
        return {}


def _figure(main: Column) -> Figure:
    if main.field.kind is str:
        return "dice"
    if main.field.name == "count":
        return "count"
    return "amount" if main.field.name == "damage" else "bonus"


def _fits(field: Field, text: str) -> bool:
    try:
        value_in(field, text)
    except Refusal:
        return False
    return True
