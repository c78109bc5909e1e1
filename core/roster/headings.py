"""What each column of a roster means: by its heading, or as the user maps it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.errors import Refusal
from woundbox.core.registry import SYSTEMS
from woundbox.core.roster.cells import column_letters
from woundbox.core.roster.columns import (
    NAME,
    RULES_TITLE,
    Column,
    Rules,
    column_for,
    columns_of,
    means_rules,
    name_rank,
    sheet_type_of,
)
from woundbox.core.text import shortened, tr

# A column's target is the English heading of a field, such as "PT" or "Damage 2", or one of these.
IN_NOTES = ""
LEFT_OUT = "-"
RULES = "Rules"

_Field = tuple[str, str, int]
"""A rule system's key, a column's key and an item's number."""


class Heading(Struct, frozen=True):
    """One column's heading, and what the column means to each rule system."""

    index: int
    text: str
    is_turned: bool
    """True if the column is a row of the file, since each character is a column."""
    columns: Mapping[str, tuple[Column, int]] = {}
    """The column and item number, by the key of each rule system that knows this heading."""
    is_rules: bool = False
    is_left_out: bool = False
    meant: str = ""
    """Its own text, or the target that it has been mapped to. Empty if it means nothing."""

    def column_in(self, rules: Rules) -> tuple[Column, int] | None:
        """Games from files are not among `columns`, so that they never make a roster ambiguous."""
        kind = sheet_type_of(rules)
        if not kind.carried_system:
            return self.columns.get(str(kind.__struct_config__.tag))
        if not (found := self.meant and column_for(self.meant, kind)):
            return None
        numbered = (item for column, item in self.columns.values() if column.key == found[0].key)
        return found[0], next(numbered, found[1])

    @property
    def is_name(self) -> bool:
        return any(column.key == NAME for column, _ in self.columns.values())

    @property
    def label(self) -> str:
        """Its letters or number in the spreadsheet."""
        return str(self.index + 1) if self.is_turned else column_letters(self.index)

    @property
    def title(self) -> str:
        if self.is_turned:
            return self.text or tr("Row {n}", n=self.label)
        return self.text or tr("Column {place}", place=self.label)

    @property
    def place(self) -> str:
        return f"{self.label} ({shortened(self.text)})" if self.text else self.label

    def target(self, systems: Iterable[str]) -> tuple[str, str]:
        """Return its target under the first of these rule systems that has one, and the title."""
        for column, item in filter(None, map(self.column_in, systems)):
            suffix = f" {item}" if item > 1 else ""
            return column.spellings[0] + suffix, column.title + suffix
        target = RULES if self.is_rules else LEFT_OUT if self.is_left_out else IN_NOTES
        return target, _other_targets()[target]


def _other_targets() -> dict[str, str]:
    return {IN_NOTES: tr("Keep in the notes"), LEFT_OUT: tr("Leave out"), RULES: RULES_TITLE}


def targets(systems: Iterable[str]) -> dict[str, str]:
    """Return the title of every target that a column can have under these rule systems."""
    columns = [column for key in systems for column in columns_of(key)]
    columns.sort(key=lambda column: (column.key != NAME, column.is_house_rule, column.title))
    return _other_targets() | {column.spellings[0]: column.title for column in columns}


def is_repeatable(target: str) -> bool:
    """Whether several columns can be mapped to it. For an item's field, each makes another item."""
    return target in (IN_NOTES, LEFT_OUT) or _is_in_list(_meaning(Heading(0, "", False), target))


def headings_of(texts: Sequence[str], mapped: Mapping[int, str], is_turned: bool) -> list[Heading]:
    """Give each column its meaning. A mapped column takes its field from any that is not."""
    blank = [Heading(index, text, is_turned) for index, text in enumerate(texts)]
    headings = [_meaning(each, mapped.get(each.index, each.text)) for each in blank]
    chosen = [each for each in headings if each.index in mapped]
    taken = {field for each in chosen if not _is_in_list(each) for field in _fields(each)}
    # Of "Name" and "NPC", the first is the name, and the second says yes or no.
    best_name = min((name_rank(each.text) for each in headings if each.is_name), default=0)
    for each in headings:
        is_lesser_name = each.is_name and name_rank(each.text) > best_name
        if each.index in mapped:
            headings[each.index] = replace(each, is_left_out=mapped[each.index] == LEFT_OUT)
        elif is_lesser_name or not taken.isdisjoint(_fields(each)):
            headings[each.index] = blank[each.index]
    repeating = [each for each in headings if each.index not in mapped and _repeats(each)]
    for each in _numbered(repeating, Counter()):
        headings[each.index] = each
    used = Counter(field for each in headings for field in _fields(each))
    for each in filter(_is_in_list, chosen):
        used.subtract(_fields(each))
    for each in _numbered(filter(_is_in_list, chosen), used):
        headings[each.index] = each
    return headings


def _numbered(headings: Iterable[Heading], used: Counter[_Field]) -> Iterator[Heading]:
    """Move each heading on to the first item whose field no other column fills."""
    for each in headings:
        while any(used[field] for field in _fields(each)):
            each = replace(each, columns={k: (c, n + 1) for k, (c, n) in each.columns.items()})
        used.update(_fields(each))
        yield each


def _repeats(heading: Heading) -> bool:
    return bool(heading.columns) and all(c.is_repeatable for c, _ in heading.columns.values())


def moves(before: Sequence[str], after: Sequence[str]) -> dict[int, int]:
    """Return where each column now is, by its old index, given the headings then and now."""
    places: dict[str, list[int]] = {}
    for index, text in enumerate(after):
        places.setdefault(text, []).append(index)
    found = {at: places[text].pop(0) for at, text in enumerate(before) if places.get(text)}
    # A heading that is gone, with a new one in its place, was renamed.
    new = {index for rest in places.values() for index in rest}
    return found | {at: at for at in range(len(before)) if at not in found and at in new}


def _meaning(heading: Heading, text: str) -> Heading:
    columns = {key: found for key in SYSTEMS if text and (found := column_for(text, key))}
    return replace(heading, columns=columns, is_rules=bool(text) and means_rules(text), meant=text)


def _is_in_list(heading: Heading) -> bool:
    return any(column.in_list for column, _ in heading.columns.values())


def _fields(heading: Heading) -> tuple[_Field, ...]:
    if heading.is_rules:
        return tuple((key, RULES, 1) for key in SYSTEMS)
    return tuple((key, column.key, item) for key, (column, item) in heading.columns.items())


def refuse_doubles(headings: Iterable[Heading], systems: Collection[str]) -> None:
    """Refuse two headings that mean the same, unless one of `systems` tells them apart."""
    seen: dict[object, Heading] = {}
    for heading in headings:
        meaning = tuple(field for field in _fields(heading) if field[0] in systems)
        if meaning and (first := seen.setdefault(meaning, heading)) is not heading:
            if heading.is_turned:
                raise Refusal(tr("rows {a} and {b} mean the same", a=first.place, b=heading.place))
            raise Refusal(tr("columns {a} and {b} mean the same", a=first.place, b=heading.place))
