"""Reading and changing frozen records by path. A path holds field names, and ids inside lists."""

import os
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from woundbox.core.errors import Refusal
from woundbox.core.fields import Field, fields_of
from woundbox.core.mismatch import explained
from woundbox.core.text import tr

MOST_RECORDS = 10_000

Path = tuple[str, ...]
Id = Annotated[str, Meta(min_length=1, max_length=250)]


class Record(Struct, frozen=True, kw_only=True):
    """Anything with an id, by which undo and merging find it even if it moves in its list."""

    id: Id

    @property
    def idle_fields(self) -> set[str]:
        """Those that have no effect while the others are as they are. An editor hides them."""
        return set()


R = TypeVar("R", bound=Record)
T = TypeVar("T", bound=Struct)


def by_id(records: Iterable[R], record_id: str) -> R:
    for record in records:
        if record.id == record_id:
            return record
    raise Refusal(tr("That is no longer there."))


def without(records: Iterable[R], record_id: str) -> tuple[R, ...]:
    return tuple(record for record in records if record.id != record_id)


def swapped(records: Iterable[R], new: R) -> tuple[R, ...]:
    return tuple(new if record.id == new.id else record for record in records)


def value_at(root: Any, path: Path) -> Any:
    for key in path:
        root = (
            by_id(root, key) if isinstance(root, tuple) else getattr(root, _field(root, key).name)
        )
    return root


def field_at(root: Struct, path: Path) -> Field:
    return _field(value_at(root, path[:-1]), path[-1] if path else "")


def with_value(root: T, path: Path, value: object) -> T:
    changed: T = _with_value(root, path, value)
    return changed


def plain(value: object) -> Any:
    """The value exactly as it would come back from a JSON file."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _with_value(node: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    inner = _with_value(value_at(node, path[:1]), path[1:], value)
    return swapped(node, inner) if isinstance(node, tuple) else replace(node, **{path[0]: inner})


def _field(node: object, name: str) -> Field:
    if isinstance(node, Struct) and (field := fields_of(node).get(name)):
        return field
    raise Refusal(tr("There is no field called “{name}”.", name=name))


def with_ids(value: Any, ids: Mapping[str, str]) -> Any:
    """Return the value with its record ids replaced as `ids` maps them. The past is left alone."""
    if isinstance(value, tuple):
        return tuple(with_ids(item, ids) for item in value)
    if not isinstance(value, Struct):
        return value
    names = (name for name in value.__struct_fields__ if name not in ("log", "steps"))
    fields = {name: with_ids(getattr(value, name), ids) for name in names}
    if isinstance(value, Record):
        fields["id"] = ids.get(value.id, value.id)
    return replace(value, **fields)


def holds_records(field: Field) -> bool:
    return isinstance(field.item, type) and issubclass(field.item, Record)


def converted(raw: object, kind: type[T], where: str = "") -> T:
    """Convert `raw` to `kind`, or refuse. 7.0 and "7" count as 7, since editors write them."""
    try:
        record = msgspec.convert(raw, kind, strict=False)
    except msgspec.ValidationError as error:
        cause, path = explained(error)
        where = (where + path).lstrip(".")
        raise Refusal(
            tr("at {place}, {cause}", place=where, cause=cause) if where else cause
        ) from None
    for name, field in fields_of(kind).items():
        items = getattr(record, name) if holds_records(field) else ()
        if len(items) > MOST_RECORDS:
            raise Refusal(tr("{place} has more than {n:,} items", place=name, n=MOST_RECORDS))
        if len({item.id for item in items}) < len(items):
            raise Refusal(tr("two items in {place} have the same id", place=name))
    return record


def fresh_id() -> str:
    return os.urandom(6).hex()
