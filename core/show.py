"""Describing a file as text or JSON, for `woundbox show` and the Versions dialog."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from woundbox.core import status
from woundbox.core.clock import date_text
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.files.contents import Documents, is_table
from woundbox.core.files.sheets import read_sheet
from woundbox.core.records import holds_records
from woundbox.core.registry import system_of
from woundbox.core.sheet import Sheet, redeclared, shared_part
from woundbox.core.text import listed, shortened, tr, trn

_SHOWN_LISTS = {
    "templates": tr("Class"),
    "abilities": tr("Abilities"),
    "skills": tr("Skills"),
    "spells": tr("Spells"),
    "scars": tr("Scars"),
}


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
            is_said = name in (*_SHOWN_LISTS, "coins", "journal") and name not in redeclared(main)
            if field.meta.title and holds_records(field) and not is_said:
                items = getattr(main, name)
                lines += [f"{field.title}: {_names(items)}"] if items else []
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
    rows = [*system.summary(sheet), *_gains(shared_part(sheet))]
    rows += [(tr("Hazard"), f"{c.name} ({c.ends})") for c in status.conditions(sheet)]
    if outlook := status.outlook(sheet):
        rows.append((tr("Now"), f"{outlook.title} {outlook.text}"))
    rows += [(tr("Note"), text) for text in status.oddities(sheet)]
    width = max(len(label) for label, _ in rows)
    lines = [f"{sheet.called} ({system.title}), {date_text(sheet.clock)}"]
    return lines + [
        f"  {label:{width}}  {text}" if aligned else f"{label}: {text}" for label, text in rows
    ]


def _gains(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """Yield a label and a text for each of level, money, magic and the like that a sheet has."""
    if sheet.level != 1 or sheet.xp:
        yield tr("Level"), tr("{level}, with {xp:,} XP", level=sheet.level, xp=sheet.xp)
    if sheet.coins:
        yield tr("Money"), listed([f"{c.amount:,} {shortened(c.name)}" for c in sheet.coins], 12)
    if sheet.magic_dice:
        left = max(0, sheet.magic_dice - sheet.magic_spent)
        yield tr("Magic Dice"), tr("{n} of {most}", n=left, most=sheet.magic_dice)
    for name, label in _SHOWN_LISTS.items():
        if items := getattr(sheet, name):
            yield label, _names(items)
    if sheet.journal:
        last = date_text(max(entry.at for entry in sheet.journal))
        count = len(sheet.journal)
        yield (
            tr("Journal"),
            trn("{n} entry, of {date}", "{n} entries, the latest of {date}", count, date=last),
        )


def _names(records: Iterable[object]) -> str:
    return listed([shortened(getattr(each, "name", "")) or tr("Unnamed") for each in records], 12)


def one_line(text: str) -> str:
    """Blank out control characters, so that a name cannot send escape codes to a terminal."""
    return "".join(" " if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)
