"""How two copies of one sheet differ, in a few words each."""

from collections.abc import Iterator

from msgspec import Struct

from woundbox.core.fields import fields_of
from woundbox.core.sharing.words import title_of
from woundbox.core.text import listed, number, shortened, tr


def differences(old: Struct, new: Struct) -> Iterator[str]:
    """Each field's title, with its numbers or changed records. The past is left out."""
    if type(old) is not type(new):
        yield tr("the version of the rules")
        return
    for name, field in fields_of(old).items():
        before, after, title = getattr(old, name), getattr(new, name), title_of(field)
        if before == after or name in ("clock", "scene") or title == name:
            continue
        if isinstance(before, Struct) and isinstance(after, Struct) and name != "options":
            yield from differences(before, after)
        elif type(before) is type(after) is int:
            yield f"{title} {number(before)} → {number(after)}"
        elif isinstance(after, bool):
            yield f"{title}: {tr('on') if after else tr('off')}"
        elif isinstance(after, tuple) and (names := _changed_records(before, after)):
            yield f"{title} ({listed(names, 3)})"
        else:
            yield title


def _changed_records(before: tuple[object, ...], after: tuple[object, ...]) -> list[str]:
    changed = (each for each in (*after, *before) if not (each in before and each in after))
    return list(dict.fromkeys(filter(None, (shortened(getattr(r, "name", "")) for r in changed))))
