"""Writes the JSON Schema from the engine's types: uv run tools/make_schema.py"""

import json
from pathlib import Path

from woundbox.core.files.schema import json_schema

text = json.dumps(json_schema(), indent=1, ensure_ascii=False) + "\n"
(Path(__file__).parents[1] / "docs" / "woundbox.schema.json").write_text(text, encoding="utf-8")
