"""The difference between two states of a sheet, and applying it in either direction."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.merge import carried, carried_field
from woundbox.core.records import (
    Path,
    Record,
    field_at,
    holds_records,
    plain,
    value_at,
    with_value,
    without,
)
from woundbox.core.steps import FieldChange
from woundbox.core.text import tr

T = TypeVar("T", bound=Struct)
NOT_PLAYED = frozenset(
    (
        *("id", "name", "player", "concept", "notes", "journal"),
        *("portrait", "portrait_frame", "own_dice", "log", "steps"),
    )
)
"""The fields of a sheet that no rule reads. Steps leave them out, and they merge by field."""


def changes_between(before: T, after: T) -> tuple[FieldChange, ...]:
    return tuple(_in_struct(before, after, ()))


def _in_struct(before: Struct, after: Struct, path: Path) -> Iterator[FieldChange]:
    for name, old, new in zip(
        after.__struct_fields__, astuple(before), astuple(after), strict=True
    ):
        if old is new or (not path and name in NOT_PLAYED) or old == new:
            continue
        if holds_records(field := fields_of(after)[name]):
            yield from _in_list(old, new, (*path, name))
        elif isinstance(new, Struct) and field.annotation is type(new):
            yield from _in_struct(old, new, (*path, name))
        else:
            yield FieldChange((*path, name), plain(old), plain(new))


def _in_list(
    before: Sequence[Record], after: Sequence[Record], path: Path
) -> Iterator[FieldChange]:
    old, new = ({record.id: record for record in each} for each in (before, after))
    for position, record in reversed(list(enumerate(before))):
        if record.id not in new:
            yield FieldChange((*path, record.id), plain(record), None, position)
    old_order, new_order = [key for key in old if key in new], [key for key in new if key in old]
    if old_order != new_order:
        yield FieldChange(path, old_order, new_order)
    for position, record in enumerate(after):
        if record.id not in old:
            yield FieldChange((*path, record.id), None, plain(record), position)
        elif record is not old[record.id]:
            yield from _in_struct(old[record.id], record, (*path, record.id))


def reverted(root: T, change: FieldChange) -> T:
    """Return `root` with the value from before the change, whatever it holds now."""
    return with_typed(root, change.path, _typed(root, change.path, change.before), change.position)


def changed_since(root: Struct, change: FieldChange) -> FieldChange | None:
    """The further change that `root` shows at the same path, if any."""
    now = typed_at(root, change.path)
    if now == _typed(root, change.path, change.after):
        return None
    is_order = not _is_record(root, change.path) and holds_records(field_at(root, change.path))
    after = [record.id for record in now] if is_order else plain(now)
    return FieldChange(change.path, change.after, after, change.position)


def applied(root: T, change: FieldChange) -> T:
    """Make the change again: a counter moves by as much, and a value changed otherwise stays."""
    path = change.path
    old, new = _typed(root, path, change.before), _typed(root, path, change.after)
    if not _is_record(root, path):
        if holds_records(field := field_at(root, path)):
            return with_typed(root, path, new)
        return with_value(root, path, carried_field(field, old, new, value_at(root, path)))
    current = typed_at(root, path)
    value = new if new is None else carried(old, new, current)
    return with_typed(root, path, value, change.position)


def typed_at(root: Struct, path: Path) -> Any:
    """The value at a path, or None for a record that is not in its list."""
    if _is_record(root, path):
        return next((each for each in value_at(root, path[:-1]) if each.id == path[-1]), None)
    return value_at(root, path)


def with_typed(root: T, path: Path, value: Any, position: int = 0) -> T:
    """Set the value at a path. A record is added, replaced or, by None, removed."""
    if not _is_record(root, path):
        return with_value(root, path, value)
    records = value_at(root, path[:-1])
    position = next((at for at, each in enumerate(records) if each.id == path[-1]), position)
    others = without(records, path[-1])
    records = others if value is None else (*others[:position], value, *others[position:])
    if len(records) > (field_at(root, path[:-1]).meta.max_length or len(records)):
        raise Refusal(tr("A list holds {n:,} things at most.", n=len(others)))
    return with_value(root, path[:-1], records)


def _is_record(root: Struct, path: Path) -> bool:
    return isinstance(value_at(root, path[:-1]), tuple)


def _typed(root: Struct, path: Path, raw: Any) -> Any:
    """Convert a change's JSON to the type at its path. Refuses what does not fit the sheet."""
    misfit = Refusal(tr("That is no longer there."))
    if not path or path[0] in NOT_PLAYED:
        raise misfit
    try:
        if not _is_record(root, path):
            field = field_at(root, path)
            if not holds_records(field):
                return msgspec.convert(raw, field.annotation)
            rank = {key: at for at, key in enumerate(msgspec.convert(raw, list[str]))}
            return tuple(sorted(value_at(root, path), key=lambda r: rank.get(r.id, len(rank))))
        if not holds_records(field := field_at(root, path[:-1])):
            raise misfit
        record = None if raw is None else msgspec.convert(raw, field.item)
    except msgspec.ValidationError:
        raise misfit from None
    if record and record.id != path[-1]:
        raise misfit
    return record
