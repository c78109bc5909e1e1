"""Reports on a table: its status, the house rules that differ, and its log as Markdown."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct

from woundbox.core import status
from woundbox.core.clock import DAY, time_of_day
from woundbox.core.events import Entry
from woundbox.core.fields import fields_of
from woundbox.core.registry import system_of
from woundbox.core.sheet import Sheet
from woundbox.core.system import Outlook
from woundbox.core.table import Table
from woundbox.core.text import listed, shortened, tr

_ALARMING = ("serious", "grave")
_MARKDOWN = re.compile(r"([\\`*_\[\]<>&#|~$!])")


class Difference(Struct, frozen=True):
    """A house rule whose value is not the same for everyone at a table."""

    option: str
    holders: Mapping[str, Sequence[str]]
    """For each value of the rule, the names of those who use it."""


def watched_sheets(table: Table, sheets: Mapping[str, Sheet]) -> list[Sheet]:
    watched = table.watched()
    return [sheets[m.id] for m in table.members if m.id in watched and m.id in sheets]


def standing(
    watched: Sequence[Sheet], outlook_of: Callable[[Sheet], Outlook | None] = status.outlook
) -> Outlook:
    """Summarise these characters: the most urgent outlook among them, and who is hurt or dead."""
    living = [sheet for sheet in watched if not sheet.dead]
    hurt = [shortened(sheet.called) for sheet in living if system_of(sheet).is_hurt(sheet)]
    dead = [shortened(sheet.called) for sheet in watched if sheet.dead]
    text = tr("Hurt: {names}.", names=listed(hurt)) if hurt else tr("Nobody is hurt.")
    if dead:
        text += " " + tr("Dead: {names}.", names=listed(dead))
    due = [(found, sheet) for sheet in living if (found := outlook_of(sheet)) and found.short]
    if not due:
        return Outlook(tr("Nothing is due."), text)
    first, sheet = min(due, key=lambda pair: urgency(pair[0]))
    tone = "grave" if first.tone in _ALARMING else first.tone
    return Outlook(f"{shortened(sheet.called)}: {first.short}.", text, tone)


def urgency(outlook: Outlook | None) -> tuple[int, int]:
    """Return a sort key that puts dangers first and, within each rank, the soonest first."""
    if outlook is None or not outlook.short:
        return (3, 0)
    rank = 0 if outlook.tone in _ALARMING else 2 if outlook.left is None else 1
    return (rank, outlook.left or 0)


def rules_differ(table: Table, sheets: Iterable[Sheet]) -> bool:
    distinct = {sheet.options for sheet in sheets}
    if any(options.round_seconds != table.round_seconds for options in distinct):
        return True
    return len(distinct) > len({type(options) for options in distinct})


def differences(table: Table, sheets: Sequence[Sheet]) -> list[Difference]:
    found = []
    for rules in dict.fromkeys(sheet.rules for sheet in sheets):
        group = [sheet for sheet in sheets if sheet.rules == rules]
        for name, field in fields_of(group[0].options).items():
            holders: dict[str, list[str]] = {}
            if name == "round_seconds":
                holders[str(table.round_seconds)] = [tr("the table")]
            for sheet in group:
                holders.setdefault(field.shown(getattr(sheet.options, name)), []).append(
                    sheet.called
                )
            if len(holders) > 1:
                found.append(Difference(field.title, holders))
    return found


def matching(log: Sequence[Entry], text: str) -> Sequence[Entry]:
    words = text.casefold().split()
    if not words:
        return log
    return [e for e in log if all(word in f"{e.name} {e.line}".casefold() for word in words)]


def log_as_markdown(title: str, log: Iterable[Entry]) -> str:
    lines, day = [f"# {_escaped(title)}"], None
    for entry in log:
        if entry.at // DAY != day:
            day = entry.at // DAY
            lines += ["", "## " + tr("Day {n}", n=day + 1), ""]
        text = " · ".join(filter(None, map(_escaped, (entry.name, entry.text))))
        if entry.outcome.strip():
            text += f": **{_escaped(entry.outcome)}**"
        lines.append(f"- {time_of_day(entry.at)} " + (f"~~{text}~~" if entry.taken_back else text))
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\1", " ".join(text.split()))
