"""JSON Schemas for sheets, tables and rule files, made from the types that read them."""

from typing import Any

import msgspec

from woundbox.core.files import envelope, sheets, tables
from woundbox.core.registry import SYSTEMS
from woundbox.core.rulefile.format import RuleFile
from woundbox.core.rulefile.sheet import RuleSheet
from woundbox.core.system import RULES_TEXT
from woundbox.core.table import Table

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def json_schema() -> dict[str, Any]:
    kinds = [envelope.Header, Table, *(system.sheet_type for system in SYSTEMS.values()), RuleSheet]
    (header, table, *characters), definitions = msgspec.json.schema_components(kinds)
    for definition in definitions.values():
        definition.pop("description", None)  # Docstrings are for those who read the code.

    def named(name: str) -> dict[str, Any]:
        return {"properties": {"format": {"const": name}, "version": {"maximum": envelope.VERSION}}}

    # Each version of a rule file has numbers and house rules of its own, and any key.
    of_a_file = definitions[RuleSheet.__name__]
    of_a_file["properties"]["rules"] = {"type": "string", "not": {"enum": list(SYSTEMS)}}
    of_a_file["required"] = ["rules", "id", RULES_TEXT]
    character = {"oneOf": characters}
    extras = {"properties": {"extras": {"type": "array", "items": character}}}
    return {
        "$schema": _DIALECT,
        "title": "A Woundbox sheet or table",
        "oneOf": [
            {"allOf": [header, named(sheets.FORMAT), character]},
            {"allOf": [header, named(tables.FORMAT), table, extras]},
        ],
        "$defs": definitions,
    }


def rule_file_schema() -> dict[str, Any]:
    """For editors of TOML. It checks the keys; `woundbox rules check` checks formulas too."""
    schema = msgspec.json.schema(RuleFile)
    return {"$schema": _DIALECT, "title": "A Woundbox rule file", **schema}
