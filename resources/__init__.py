"""Icons, presets and examples that ship with the program."""

import json
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


def shared_and_own(folder: str, rules: str) -> dict[str, Any]:
    """shared.json, and over it the rule system's own file if it has one."""
    found: dict[str, Any] = {}
    for name in ("shared", rules):
        if (path := FOLDER / folder / f"{name}.json").exists():
            found |= json.loads(path.read_bytes())
    return found
