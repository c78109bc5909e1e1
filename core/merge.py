"""Applying a change to a state that has changed since. Undo and Take back use this."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.fields import Field, fields_of
from woundbox.core.records import Record, holds_records


def carried(old: Any, new: Any, current: Any) -> Any:
    """Return `current` with the change from `old` to `new` applied, by field and by record id.

    Where `current` has changed the same field in another way, its value is kept.
    """
    if old is new or old == new:
        return current
    if current is old or current == old:
        return new
    if isinstance(current, Struct) and type(old) is type(new) is type(current):
        return replace(
            current,
            **{
                name: carried_field(field, *(getattr(each, name) for each in (old, new, current)))
                for name, field in fields_of(current).items()
            },
        )
    return current


def carried_field(field: Field, old: Any, new: Any, current: Any) -> Any:
    if field.counter:
        least, most = field.range
        return max(least, min(most, current + new - old))
    if holds_records(field) and old is not new:
        return _carried_list(old, new, current)[-(field.meta.max_length or 0) :]
    return carried(old, new, current)


def _carried_list(*lists: tuple[Record, ...]) -> tuple[Record, ...]:
    old, new, current = ({record.id: record for record in records} for records in lists)
    kept = {
        key: carried(old[key], new[key], record) if key in old else record
        for key, record in current.items()
        if key in new or key not in old
    }
    order = list(kept)
    shared = kept.keys() & old.keys()
    if [key for key in order if key in shared] == [key for key in old if key in shared]:
        reordered = (key for key in new if key in shared)
        order = [next(reordered) if key in shared else key for key in order]

    # Insert each added record after its predecessor in `new`, or first if it has none.
    returning: dict[str | None, list[Record]] = {}
    previous = None
    for key, record in new.items():
        if key in kept:
            previous = key
        elif key not in old:
            returning.setdefault(previous, []).append(record)
    result = returning.get(None, [])
    for key in order:
        result += [kept[key], *returning.get(key, ())]
    return tuple(result)
