"""Taking names and numbers out of text, and out of the references that a sheet holds."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.sheet import Other, Sheet
from woundbox.core.text import shortened, tr, without_number

T = TypeVar("T")
SOMEONE = tr("Someone")
_WEAPON = tr("a weapon")
_LETTER = r"[^\W\u2e80-\uffff]"
"""Part of a word, in the scripts that put spaces between words."""
_NUMBER = r"(?<!\w)[0-9]+(?!\w)"
_CLAUSE_END = r"(?:[,.;] |[\uff0c\u3002\uff1b])"


def stand_ins(hidden: Iterable[Sheet], shown: Iterable[Sheet]) -> dict[str, str]:
    """What to write for each phrase that would give away one of the `hidden`.

    The names of those `shown` stand for themselves, so that hiding Guard leaves Guard 2 alone.
    """
    found: dict[str, str] = {}
    for sheet in hidden:
        found |= dict.fromkeys((*forms_of(sheet.called), without_number(sheet.called)), SOMEONE)
        for _, gear in sheet.gear_slots():
            found |= {form: _WEAPON for form in forms_of(gear) if form and form not in found}
    for sheet in shown if found else ():
        found |= {form: form for form in forms_of(sheet.called)}
        for form in (form for _, gear in sheet.gear_slots() for form in forms_of(gear) if form):
            if found.get(form) != SOMEONE:
                found[form] = form
    return found


def forms_of(name: str) -> tuple[str, ...]:
    """The ways in which a log writes a name."""
    return name, shortened(name), shortened(name, 60)


def masked(text: str, phrases: Mapping[str, str]) -> str:
    """Replace whole phrases only, and the longest where they overlap."""
    found = _replaced(text, phrases, phrases.__getitem__)
    return found[0].upper() + found[1:] if found != text and found.startswith(_WEAPON) else found


def _replaced(text: str, phrases: Collection[str], by: Callable[[str], str]) -> str:
    present = sorted((each for each in phrases if each in text), key=len, reverse=True)
    if not present:
        return text
    pattern = f"(?<!{_LETTER})(?:{'|'.join(map(re.escape, present))})(?!{_LETTER})"
    return re.sub(pattern, lambda match: by(match[0]), text)


def without_numbers(text: str, names: Collection[str]) -> str:
    """Leave out each clause with a number, such as “7 against 11”. Those in `names` do not count.

    If every clause has one, the first stays, with a question mark for each.
    """
    blanked = _replaced(text, names, lambda name: "x" * len(name))
    starts = [0, *(match.start() for match in re.finditer(_CLAUSE_END, blanked))]
    clauses = list(zip(starts, [*starts[1:], len(text)], strict=True))
    if kept := [text[a:b] for a, b in clauses if not re.search(_NUMBER, blanked[a:b])]:
        return re.sub(f"^{_CLAUSE_END}", "", "".join(kept))
    text = text[: clauses[0][1]]
    for match in reversed(list(re.finditer(_NUMBER, blanked[: len(text)]))):
        text = f"{text[: match.start()]}?{text[match.end() :]}"
    return text


def others_in(value: object) -> Iterator[Other]:
    """Every reference to a character in a sheet or an action."""
    if isinstance(value, Other):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from others_in(item)
    elif isinstance(value, Struct):
        for name in _present_fields(value):
            yield from others_in(getattr(value, name))


def renamed(value: T, names: Mapping[str, str]) -> T:
    """A sheet or an action in which the references with these ids have these names."""
    changed: T = _renamed(value, names)
    return changed


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, Other):
        name = names.get(value.id, value.name)
        return value if name == value.name else replace(value, name=name)
    if type(value) is tuple:
        items = tuple(_renamed(item, names) for item in value)
        return value if items == value else items
    if not isinstance(value, Struct):
        return value
    fields = ((name, _renamed(getattr(value, name), names)) for name in _present_fields(value))
    changes = {name: new for name, new in fields if new is not getattr(value, name)}
    return replace(value, **changes) if changes else value


def _present_fields(value: Struct) -> Iterator[str]:
    return (name for name in value.__struct_fields__ if name not in ("log", "steps"))
