"""How two copies of one sheet differ, in a few words each."""

from collections.abc import Iterator

from msgspec import Struct

from woundbox.core.fields import fields_of
from woundbox.core.sharing.words import title_of
from woundbox.core.text import number


def differences(old: Struct, new: Struct) -> Iterator[str]:
    """Numbers with both their values, and other fields by their title. The past is left out."""
    for name, field in fields_of(old).items():
        before, after, title = getattr(old, name), getattr(new, name), title_of(field)
        if before == after or name in ("clock", "scene") or title == name:
            continue
        if isinstance(before, Struct) and isinstance(after, Struct) and name != "options":
            yield from differences(before, after)
        elif type(before) is type(after) is int:
            yield f"{title} {number(before)} → {number(after)}"
        else:
            yield title
