"""The `.wbtable` file. Linked sheets are named by relative path, so a campaign folder can move."""

import os
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.errors import Refusal
from woundbox.core.files import envelope
from woundbox.core.files.sheets import sheet_fields
from woundbox.core.files.unknown import Unknown, fields_with, set_aside
from woundbox.core.records import converted
from woundbox.core.registry import SYSTEMS
from woundbox.core.sheet import Sheet
from woundbox.core.system import RULES_TEXT, sheet_from
from woundbox.core.table import MOST_MEMBERS, Table
from woundbox.core.text import tr

FORMAT = "woundbox-table"
SUFFIX = ".wbtable"


class TableFile(Struct, frozen=True):
    """The contents of a `.wbtable` file: the table, its extras and its save history."""

    table: Table
    """The table, with its members' paths made absolute."""
    extras: Mapping[str, Sheet]
    revision: int = 0
    unknown: Mapping[str, Unknown] = msgspec.field(default_factory=dict)
    """The unknown fields, by the id of the table or of an extra."""
    seen: envelope.Seen = msgspec.field(default_factory=dict)


def decode_table(data: bytes, folder: Path) -> TableFile:
    raw, header = envelope.unwrap(data, FORMAT)
    raw_extras = raw.pop("extras", [])
    if not isinstance(raw_extras, list) or not all(isinstance(each, dict) for each in raw_extras):
        raise Refusal(tr("at extras, expected a list of characters"))
    if len(raw_extras) > MOST_MEMBERS:
        raise Refusal(tr("it has more than {n:,} extras", n=MOST_MEMBERS))
    table = converted(raw, Table)
    unknown = {table.id: set_aside(raw, table)}
    extras, texts = {}, dict[str, object]()
    for index, fields in enumerate(raw_extras):
        if RULES_TEXT in fields:
            key = str(fields.get("rules"))
            fields[RULES_TEXT] = texts[key] = fields[RULES_TEXT] or texts.get(key)
        extra = sheet_from(fields, SYSTEMS, f"extras[{index}]")
        extras[extra.id], unknown[extra.id] = extra, set_aside(fields, extra)
    for index, foe in enumerate(table.bestiary):
        sheet_from(foe.sheet | {"id": foe.id}, SYSTEMS, f"bestiary[{index}].sheet")
    seats = {member.id for member in table.members if member.path is None}
    if seats != extras.keys() or len(extras) < len(raw_extras) or table.id in extras:
        raise Refusal(tr("its extras do not match the members that have no path"))
    members = tuple(
        member if member.path is None else replace(member, path=_absolute(member.path, folder))
        for member in table.members
    )
    kept = {key: fields for key, fields in unknown.items() if fields}
    return TableFile(replace(table, members=members), extras, header.revision, kept, header.seen)


def encode_table(file: TableFile, folder: Path) -> bytes:
    members = tuple(
        member if member.path is None else replace(member, path=_relative(member.path, folder))
        for member in file.table.members
    )
    fields = fields_with(replace(file.table, members=members), file.unknown.get(file.table.id, {}))
    extras: list[Any] = [
        sheet_fields(extra, file.unknown[key]) if key in file.unknown else extra
        for key, extra in _with_rules_once(file.extras)
    ]
    log = fields.pop("log")
    return envelope.wrap(FORMAT, file.revision, file.seen, fields | {"extras": extras, "log": log})


def _with_rules_once(extras: Mapping[str, Sheet]) -> Iterator[tuple[str, Sheet]]:
    """An extra who carries the same rules as the last of that game has an empty text for them."""
    last: dict[str, type[Sheet]] = {}
    for key, extra in extras.items():
        is_repeated = extra.carried_system and last.get(extra.rules) is type(extra)
        last[extra.rules] = type(extra)
        yield key, replace(extra, **{RULES_TEXT: ""}) if is_repeated else extra


def _absolute(path: str, folder: Path) -> str:
    return os.path.normpath(folder / path.replace("\\", "/"))


@lru_cache(maxsize=1000)  # Every save asks again for each seat, and relpath is slow.
def _relative(path: str, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # On Windows, there is no relative path to another drive.
        return Path(path).as_posix()
