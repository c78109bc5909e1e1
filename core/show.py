"""`woundbox show`: a sheet's state, for people or for programs."""

import json
from pathlib import Path

from woundbox.core import status
from woundbox.core.clock import date_text
from woundbox.core.files.sheets import read_sheet
from woundbox.core.registry import system_of
from woundbox.core.text import tr


def show(path: Path, as_json: bool) -> str:
    sheet = read_sheet(path).sheet
    system = system_of(sheet)
    if as_json:
        return json.dumps({"name": sheet.name, "rules": sheet.rules, **system.state(sheet)})
    rows = [*system.summary(sheet)]
    rows += [(tr("Hazard"), f"{c.name} ({c.ends})") for c in status.conditions(sheet)]
    if outlook := status.outlook(sheet):
        rows.append((tr("Now"), f"{outlook.title} {outlook.text}"))
    rows += [(tr("Note"), text) for text in status.oddities(sheet)]
    width = max(len(label) for label, _ in rows)
    lines = [f"{sheet.called} ({system.title}), {date_text(sheet.clock)}"]
    lines += [f"  {label:{width}}  {text}" for label, text in rows]
    return "\n".join(map(one_line, lines))


def one_line(text: str) -> str:
    """A name must not be able to move the cursor, or recolour a terminal."""
    return "".join(" " if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)
