"""Describing a file as text or JSON, for `woundbox show` and the Versions dialog."""

import json
from pathlib import Path

from woundbox.core import status
from woundbox.core.clock import date_text
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.files.contents import Documents, is_table
from woundbox.core.files.sheets import read_sheet
from woundbox.core.records import holds_records
from woundbox.core.registry import system_of
from woundbox.core.sheet import Sheet
from woundbox.core.text import listed, shortened, tr


def show(path: Path, as_json: bool) -> str:
    if is_table(path):
        raise Refusal(tr("{file} is a table; show takes a sheet.", file=path.name))
    sheet = read_sheet(path).sheet
    if as_json:
        return json.dumps(
            {"name": sheet.name, "rules": sheet.rules, **system_of(sheet).state(sheet)}
        )
    return "\n".join(map(one_line, _lines(sheet, aligned=True)))


def describe(documents: Documents) -> str:
    """Summarise a sheet or a table in several lines, ending with its latest log entries."""
    main = next(iter(documents.values()))
    if isinstance(main, Sheet):
        lines = _lines(main, aligned=False)
        for name, field in fields_of(main).items():
            items = getattr(main, name) if field.meta.title and holds_records(field) else ()
            lines += (
                [f"{field.title}: {listed([each.name for each in items], 12)}"] if items else []
            )
        lines += [f"{tr('Notes')}: {shortened(main.notes, 300)}"] if main.notes else []
    else:
        names = [
            documents[m.id].called if m.path is None else Path(m.path).stem for m in main.members
        ]
        lines = [f"{main.called}, {date_text(main.clock)}", listed(names, 40)]
    if main.log:
        lines += ["", tr("Last in the log:"), *(entry.line for entry in main.log[-5:])]
    return "\n".join(lines)


def _lines(sheet: Sheet, aligned: bool) -> list[str]:
    system = system_of(sheet)
    rows = [*system.summary(sheet)]
    rows += [(tr("Hazard"), f"{c.name} ({c.ends})") for c in status.conditions(sheet)]
    if outlook := status.outlook(sheet):
        rows.append((tr("Now"), f"{outlook.title} {outlook.text}"))
    rows += [(tr("Note"), text) for text in status.oddities(sheet)]
    width = max(len(label) for label, _ in rows)
    lines = [f"{sheet.called} ({system.title}), {date_text(sheet.clock)}"]
    return lines + [
        f"  {label:{width}}  {text}" if aligned else f"{label}: {text}" for label, text in rows
    ]


def one_line(text: str) -> str:
    """Blank out control characters, so that a name cannot send escape codes to a terminal."""
    return "".join(" " if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)
