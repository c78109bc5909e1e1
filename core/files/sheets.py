"""Reading and writing `.wbsheet` files."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from woundbox.core.files import disk, envelope
from woundbox.core.files.unknown import Unknown, fields_with, set_aside
from woundbox.core.registry import SYSTEMS
from woundbox.core.sheet import Sheet
from woundbox.core.system import RULES_TEXT, sheet_from

FORMAT = "woundbox-sheet"
SUFFIX = ".wbsheet"
_LONG_FIELDS = ("notes", "journal", RULES_TEXT, "log", "steps", "portrait")


class SheetFile(Struct, frozen=True):
    """The contents of a `.wbsheet` file: the sheet, its save history and any unknown fields."""

    sheet: Sheet
    revision: int = 0
    unknown: Unknown = msgspec.field(default_factory=dict)
    seen: envelope.Seen = msgspec.field(default_factory=dict)


def read_sheet(path: Path) -> SheetFile:
    with envelope.reading(path):
        return decode_sheet(disk.read_bytes(path))


def decode_sheet(data: bytes) -> SheetFile:
    raw, header = envelope.unwrap(data, FORMAT)
    sheet = sheet_from(raw, SYSTEMS)
    return SheetFile(sheet, header.revision, set_aside(raw, sheet), header.seen)


def encode_sheet(file: SheetFile) -> bytes:
    return envelope.wrap(FORMAT, file.revision, file.seen, sheet_fields(file.sheet, file.unknown))


def sheet_fields(sheet: Sheet, kept: Unknown) -> dict[str, Any]:
    fields = fields_with(sheet, kept)
    # Long fields go last, so that the name and stats are at the top of the file.
    for name in filter(fields.__contains__, _LONG_FIELDS):
        fields[name] = fields.pop(name)
    return fields
