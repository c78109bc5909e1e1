"""Converting between a field's value and the text of a cell."""

import re
import unicodedata
from decimal import Decimal
from typing import Any

from woundbox.core.clock import DAY, LAST_MOMENT, parse_date, time_of_day
from woundbox.core.errors import Refusal
from woundbox.core.fields import Field
from woundbox.core.roster.columns import NAME, Column
from woundbox.core.sheet import TEXT_LENGTH
from woundbox.core.text import shortened, tr, translated

EMPTY = "(none)"
"""Marks an item's field as deliberately empty, since a blank cell means the default."""
# Text that needs an apostrophe before it: a spreadsheet would run it as a formula (full-width signs
# included), or importing would strip its leading space.
_FRAGILE = re.compile(r"'*[\s=+\-@\uff1d\uff0b\uff0d\uff20]")
_YES = ("yes", "y", "true", "1", "x", "on", tr("yes").casefold())
_NO = ("no", "n", "false", "0", "off", tr("no").casefold())
_WHOLE = re.compile(
    r"([-+]?)\s*([0-9]{1,3}(?:[, '’][0-9]{3})+|[0-9]{1,12})(?:[.,]0{1,2}|\.0{4,20})?"
)
_SCIENTIFIC = re.compile(r"[-+]?[0-9]([.,][0-9]{1,15})?[eE][-+]?0?[0-9]")
_NOTHING = re.compile(r"(?i)[-–—−]{1,3}|(?:n[/.]?a|none|null|nil|nothing)\.?")
_NO_ITEM = re.compile(
    r"(?i)\+?0|false|empty|unarmou?red|no(?: (?:armou?r|weapons?|items?|gear|equipment))?\.?"
)
UNITS = r"ft|feet|foot|m|met(?:re|er)s?|sq|squares?|hp|xp|ap|pts?|points?|slots?|dice"
_WITH_ASIDE = re.compile(
    rf"(?i)([-+−]?(?:[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]+))\s*(?:[(\[]|['’\u2032](?![0-9])|(?:{UNITS})\b)"
)


def as_cell(field: Field, value: object) -> str:
    if isinstance(value, int) and _is_date(field):
        return f"Day {value // DAY + 1}, {time_of_day(value)}"  # In English, like the headings.
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, tuple) else str(value)


def guarded(text: str) -> str:
    text = text.replace("\0", "").rstrip()
    return f"'{text}" if _FRAGILE.match(text) else text


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FRAGILE.match(text) else text


def cleaned(cell: str) -> str:
    text = cell.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return _unguarded(unicodedata.normalize("NFC", text).strip().strip("\u200b\ufeff").strip())


def means_nothing(cell: str, column: Column | None = None) -> bool:
    """Whether a cell such as "n/a" stands for an empty one. In free text it stands for itself."""
    is_free_text = column and column.field.kind is str and column.field.name != "damage"
    return not is_free_text and bool(_NOTHING.fullmatch(cell))


def means_no_item(cell: str) -> bool:
    """Whether a cell for an item's name, such as "none" or "no", says that there is no item."""
    return means_nothing(cell) or bool(_NO_ITEM.fullmatch(cell)) or cell.casefold() == tr("no")


def number_before_aside(cell: str) -> str:
    """Return the 30 of "30 ft", or the 11 of "11 (2d8+2)"; empty for any other kind of text."""
    found = _WITH_ASIDE.match(cell)
    return found[1] if found else ""


def value_in(field: Field, cell: str) -> Any:
    value: object = cell
    if _is_date(field):
        value = parse_date(cell)
    elif field.kind is int:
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
    elif (field.meta.max_length or 0) < TEXT_LENGTH:  # Long texts keep their lines.
        value = " ".join(cell.split())
    return field.accept(value)


def _is_date(field: Field) -> bool:
    return field.meta.le == LAST_MOMENT


def _whole(cell: str) -> int:
    """Read a whole number. "1,000" is a thousand; "1.000" is ambiguous, and is refused."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-")
    if match := _WHOLE.fullmatch(text):
        return int(match[1] + re.sub("[^0-9]", "", match[2]))
    if _SCIENTIFIC.fullmatch(text) and (value := Decimal(text.replace(",", "."))) % 1 == 0:
        return int(value)
    raise Refusal(tr("“{text}” is not a whole number", text=shortened(cell)))
