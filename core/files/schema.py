"""A JSON Schema for sheets and tables, made from the types that read them."""

from typing import Any

import msgspec

from woundbox.core.files import envelope, sheets, tables
from woundbox.core.registry import SYSTEMS
from woundbox.core.table import Table


def json_schema() -> dict[str, Any]:
    kinds = [envelope.Header, Table, *(system.sheet_type for system in SYSTEMS.values())]
    (header, table, *characters), definitions = msgspec.json.schema_components(kinds)
    for definition in definitions.values():
        definition.pop("description", None)  # Docstrings are for those who read the code.

    def named(name: str) -> dict[str, Any]:
        return {"properties": {"format": {"const": name}, "version": {"maximum": envelope.VERSION}}}

    character = {"oneOf": characters}
    extras = {"properties": {"extras": {"type": "array", "items": character}}}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Woundbox sheet or table",
        "oneOf": [
            {"allOf": [header, named(sheets.FORMAT), character]},
            {"allOf": [header, named(tables.FORMAT), table, extras]},
        ],
        "$defs": definitions,
    }
