"""The columns of a roster: one for each field that describes a character, and their spellings."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from woundbox import resources
from woundbox.core.fields import Field, fields_of
from woundbox.core.files.games import all_systems, system_named
from woundbox.core.records import holds_records
from woundbox.core.registry import SYSTEMS, system_of
from woundbox.core.roster import morale
from woundbox.core.sheet import Ammunition, AttackType, Sheet, Slots, redeclared
from woundbox.core.text import translated, trc

Rules = str | type[Sheet]
"""The key of an installed rule system, or a sheet's own class."""

NAME, NOTES = "name", "notes"
MONEY, JOURNAL, TRAITS = "coins", "journal", "traits"
PROSE = ("abilities", "spells", "scars")
"""The lists whose cells hold names, or names with their text."""
HEADING = "roster heading"
"""The context under which headings are translated."""
RULES_TITLE = trc("roster heading", "Rules")
_UNSPOKEN = re.compile(r"[\W_]+")
_ASIDE = re.compile(r"[(\[].*?[)\]]")
_RULES_SPELLINGS = ("rules", "rule", "system", "rulesystem", "ruleset", "game", "gamesystem")
_ADDED_FIELDS = (*PROSE, MONEY, JOURNAL, TRAITS, "magic_dice", "slots_stat", "slots_bonus")
_ADDED_PARTS = {
    "templates": ("roll", "heals", "dice", "target", "scope", "stat", "uses", "refills"),
    "inventory": ("each", "small"),
    "tracks": ("counts", "refills"),
}


class Column(Struct, frozen=True):
    """A roster column: the sheet field that it fills, and the headings that name it."""

    key: str
    """The field's dotted path. For a list item it is "list.field", such as "weapons.damage"."""
    spellings: tuple[str, ...]
    """The headings accepted in every language. An export writes the first."""
    title: str
    """The heading in the user's language."""
    field: Field
    in_list: str = ""
    is_added: bool = False
    """True if the first release had no such column, so that a complete roster may lack it."""
    is_native: bool = False
    """True if every system has it, but this one's own file of headings lists it as well."""

    @property
    def is_house_rule(self) -> bool:
        return self.key.startswith("options.")

    @property
    def is_repeatable(self) -> bool:
        """Whether headings such as Gold and Silver, which both mean it, each give further items."""
        return self.is_added and self.in_list in (*PROSE, MONEY, TRAITS) and self.field.name == NAME

    @property
    def is_item_note(self) -> bool:
        return bool(self.in_list) and self.field.name in ("note", "catch")


def squeezed(text: str) -> str:
    """Normalise a heading by removing case, accents, spaces and punctuation."""
    return _UNSPOKEN.sub("", unicodedata.normalize("NFKD", text.casefold()))


def name_rank(heading: str) -> int:
    """Return how far down the spellings of Name a heading is. The lowest is the surest."""
    spellings = [squeezed(each) for each in resources.shared_and_own("rosters", "shared")[NAME]]
    text = squeezed(_ASIDE.sub("", heading))
    return spellings.index(text) if text in spellings else 0


def system_called(text: str) -> str:
    """Return the key of the rule system with that key or title; empty if there is none."""
    name = squeezed(text[:200])
    for systems in (lambda: SYSTEMS, all_systems):  # Most rosters need no rule file to be read.
        for key, system in systems().items():
            if name and name in (squeezed(key), squeezed(system.title)):
                return key
    return ""


def means_rules(heading: str) -> bool:
    return squeezed(heading) in (*_RULES_SPELLINGS, squeezed(RULES_TITLE))


def sheet_type_of(rules: Rules) -> type[Sheet]:
    return system_named(rules).sheet_type if isinstance(rules, str) else rules


def columns_of(rules: Rules) -> tuple[Column, ...]:
    return _columns_of(sheet_type_of(rules))


@lru_cache(maxsize=32)
def _columns_of(kind: type[Sheet]) -> tuple[Column, ...]:
    blank, found = kind(id=""), []
    spellings, own_keys = resources.shared_and_own("rosters", blank.rules), _own_keys(blank.rules)
    spellings = {**system_of(blank).roster_headings(), **spellings}
    for key, title, field, in_list in _described(kind):
        english = spellings.get(key, ())
        own = translated(english[0], HEADING) if english else title
        is_native = key in own_keys and key in _own_keys("shared")
        is_added = _is_added(kind, key, field)
        found.append(Column(key, (*english, key), own, field, in_list, is_added, is_native))
    if is_inherited(kind, "named_rolls"):
        english = spellings[morale.KEY]
        title = translated(english[0], HEADING)
        found.append(Column(morale.KEY, tuple(english), title, morale.FIELD, is_added=True))
    order = {key: index for index, key in enumerate(spellings)}
    found.sort(key=lambda column: (column.is_house_rule, order.get(column.key, len(order))))
    # A rule system with a field of its own called "gold" or "spells" keeps that heading.
    taken = {squeezed(text) for c in found if not c.is_added for text in (*c.spellings, c.title)}
    return tuple(_without(column, taken) if column.is_added else column for column in found)


@cache
def _own_keys(name: str) -> frozenset[str]:
    path = resources.FOLDER / "rosters" / f"{name}.json"
    return frozenset(json.loads(path.read_bytes()) if path.exists() else ())


def is_inherited(kind: type[Sheet], name: str) -> bool:
    """Whether a field is one that all sheets have, and not the rule system's own."""
    return name in fields_of(Sheet) and name not in redeclared(kind(id=""))


def _is_added(kind: type[Sheet], key: str, field: Field) -> bool:
    name, _, part = key.partition(".")
    if part and field.annotation in (Slots, Ammunition, AttackType):
        return True
    is_listed = name in _ADDED_FIELDS or part in _ADDED_PARTS.get(name, ())
    return is_listed and is_inherited(kind, name)


def _without(column: Column, taken: set[str]) -> Column:
    free = [text for text in column.spellings if squeezed(text) not in taken] or [column.key]
    title = free[0] if squeezed(column.title) in taken else column.title
    return replace(column, spellings=tuple(free), title=title)


def column_for(heading: str, rules: Rules) -> tuple[Column, int] | None:
    """Return a heading's column and item number: "Damage 2" is the damage of weapon 2."""
    known, text = _by_spelling(sheet_type_of(rules)), heading[:200]
    for candidate in (text, _ASIDE.sub("", text)):
        if column := known.get(squeezed(candidate)):
            return column, 1
    numbered = re.fullmatch(r"(\D+)([1-9][0-9]{0,2})(\D*)", squeezed(text))
    column = known.get(numbered[1] + numbered[3]) if numbered else None
    return (column, int(numbered[2])) if numbered and column and column.in_list else None


@lru_cache(maxsize=32)
def _by_spelling(kind: type[Sheet]) -> Mapping[str, Column]:
    columns = columns_of(kind)[::-1]
    titles = {squeezed(column.title): column for column in columns}
    return titles | {squeezed(text): column for column in columns for text in column.spellings}


def _described(kind: type[Struct], prefix: str = "") -> Iterator[tuple[str, str, Field, str]]:
    """Yield the fields that a roster covers, leaving out wounds, spent points and hazards."""
    for name, field in fields_of(kind).items():
        if isinstance(field.kind, type) and issubclass(field.kind, Struct):
            yield from _described(field.kind, f"{prefix}{name}.")
        elif (
            not field.meta.title
            or _is_spent(field)
            or field.kind is bytes
            or name in ("hazards", "own_dice", "portrait_frame", "roll_tables")
        ):
            continue
        elif holds_records(field):
            for part, inner in fields_of(field.item).items():
                if inner.meta.title and not _is_spent(inner) and part != "broken":
                    title = field.title if part == "name" else f"{field.title} {inner.title}"
                    yield f"{name}.{part}", title, inner, name
        else:
            yield prefix + name, field.title, field, ""


def _is_spent(field: Field) -> bool:
    """Whether it counts harm or spent points, as against what a character has gained."""
    return field.counter and field.name not in ("level", "xp", "count", "amount")
