"""Writes the JSON Schemas from the engine's types: uv run tools/make_schema.py"""

import json
from pathlib import Path

from woundbox.core.files.schema import json_schema, rule_file_schema

for name, schema in (("woundbox", json_schema()), ("wbrules", rule_file_schema())):
    text = json.dumps(schema, indent=1, ensure_ascii=False) + "\n"
    (Path(__file__).parents[1] / "docs" / f"{name}.schema.json").write_text(text, encoding="utf-8")
