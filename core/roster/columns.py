"""The columns of a roster: one for each field that describes a character, and their spellings."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache

from msgspec import Struct

from woundbox import resources
from woundbox.core.fields import Field, fields_of
from woundbox.core.records import holds_records
from woundbox.core.registry import SYSTEMS
from woundbox.core.text import translated, trc

NAME, NOTES = "name", "notes"
HEADING = "roster heading"
"""The context under which headings are translated."""
RULES_TITLE = trc("roster heading", "Rules")
_UNSPOKEN = re.compile(r"[\W_]+")
_ASIDE = re.compile(r"[(\[].*?[)\]]")
_RULES_SPELLINGS = ("rules", "rule", "system", "rulesystem", "ruleset", "game", "gamesystem")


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

    @property
    def is_house_rule(self) -> bool:
        return self.key.startswith("options.")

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
    return next((k for k, each in SYSTEMS.items() if name in map(squeezed, (k, each.title))), "")


def means_rules(heading: str) -> bool:
    return squeezed(heading) in (*_RULES_SPELLINGS, squeezed(RULES_TITLE))


@cache
def columns_of(rules: str) -> tuple[Column, ...]:
    spellings = resources.shared_and_own("rosters", rules)
    found = []
    for key, title, field, in_list in _described(SYSTEMS[rules].sheet_type):
        english = spellings.get(key, ())
        own = translated(english[0], HEADING) if english else title
        found.append(Column(key, (*english, key), own, field, in_list))
    order = {key: index for index, key in enumerate(spellings)}
    found.sort(key=lambda column: order.get(column.key, len(order)))
    return tuple(sorted(found, key=lambda column: column.is_house_rule))


def column_for(heading: str, rules: str) -> tuple[Column, int] | None:
    """Return a heading's column and item number: "Damage 2" is the damage of weapon 2."""
    known, text = _by_spelling(rules), heading[:200]
    for candidate in (text, _ASIDE.sub("", text)):
        if column := known.get(squeezed(candidate)):
            return column, 1
    numbered = re.fullmatch(r"(\D+)([1-9][0-9]{0,2})(\D*)", squeezed(text))
    column = known.get(numbered[1] + numbered[3]) if numbered else None
    return (column, int(numbered[2])) if numbered and column and column.in_list else None


@cache
def _by_spelling(rules: str) -> Mapping[str, Column]:
    columns = columns_of(rules)[::-1]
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
            or name in ("hazards", "own_dice", "portrait_frame")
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
