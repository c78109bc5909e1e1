"""Reports on a table: its status, the house rules that differ, and its log as Markdown."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core import status
from woundbox.core.clock import DAY, span_text, time_of_day
from woundbox.core.events import Entry, Tone
from woundbox.core.fields import fields_of
from woundbox.core.registry import system_of
from woundbox.core.sheet import Sheet
from woundbox.core.system import Outlook
from woundbox.core.table import Table
from woundbox.core.text import folded, listed, shortened, tr

_RANKS = {"grave": 0, "serious": 1, "minor": 2}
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
    table: Table,
    sheets: Mapping[str, Sheet],
    outlook_of: Callable[[Sheet], Outlook | None] = status.outlook,
) -> Outlook:
    """Summarise a table: the most urgent outlook among those watched, and how each of them is.

    Of the others who are present, only the dying are named.
    """

    def at_table(sheet: Sheet) -> Outlook | None:
        return _after_waiting(outlook_of(sheet), sheet.clock - table.clock)

    watched, ids = watched_sheets(table, sheets), table.watched()
    others = (sheets[m.id] for m in table.members if m.id in sheets and m.id not in ids)
    harmed = [sheet for sheet in others if sheet.dead or sheet.hazards or _is_hurt(sheet)]
    away = {member.id: member.side for member in table.members if member.away}
    present = _by_urgency((sheet for sheet in harmed if sheet.id not in away), at_table)
    dying = [(sheet, found) for sheet, found in present if found.tone == "grave"]
    due = _by_urgency(watched, at_table)
    absent = [s for s in harmed if s.id in away and (table.warn_for_all or away[s.id] == "party")]
    sentences = _states(watched, due, absent)
    if watched and not sentences:
        sentences = [tr("Nobody in the party is hurt.") if harmed else tr("Nobody is hurt.")]
    if dying:
        names = _names(sheet for sheet, _ in dying)
        sentences.append(tr("Dying, outside the party: {names}.", names=names))
    title = tr("Nothing is due for the party.") if harmed else tr("Nothing is due.")
    tone: Tone = "plain"
    if due or dying:
        sheet, first = (due or dying)[0]
        title = f"{shortened(sheet.called)}: {first.short}."
        tone = "minor" if not due else "grave" if first.tone == "serious" else first.tone
    # Only someone who can still be saved matters more than a death.
    if tone != "grave" and (dead := [sheet for sheet in watched if sheet.dead]):
        rest = [title, *(each for each in sentences if each != _state(tr("Dead"), dead))]
        return Outlook(tr("{names}: Dead.", names=_names(dead)), " ".join(rest), "fatal")
    return Outlook(title, " ".join(sentences), tone)


def _after_waiting(outlook: Outlook | None, lead: int) -> Outlook | None:
    """The countdowns of someone who is ahead start only when the table has caught up."""
    if outlook is None or outlook.left is None or lead <= 0:
        return outlook
    short = tr(
        "{event}, after waiting {time} for the table", event=outlook.short, time=span_text(lead)
    )
    return replace(outlook, short=short, left=outlook.left + lead)


def urgency(outlook: Outlook | None) -> tuple[int, ...]:
    """Return a sort key that puts the gravest first and, within each rank, the soonest.

    A death that time brings leads the dying. In lower ranks, what has happened leads what is due.
    """
    if outlook is None or not outlook.short:
        return (len(_RANKS) + 1,)
    is_timed = outlook.left is not None
    is_later = is_timed if outlook.tone in ("serious", "minor") else not is_timed
    return (_RANKS.get(outlook.tone, len(_RANKS)), is_later, outlook.left or 0)


def _by_urgency(
    sheets: Iterable[Sheet], outlook_of: Callable[[Sheet], Outlook | None]
) -> list[tuple[Sheet, Outlook]]:
    due = [(s, found) for s in sheets if not s.dead and (found := outlook_of(s)) and found.short]
    return sorted(due, key=lambda pair: urgency(pair[1]))


def _states(
    watched: Sequence[Sheet], due: Sequence[tuple[Sheet, Outlook]], away: Sequence[Sheet]
) -> list[str]:
    """A sentence for each state that someone is in. Each is named once, under the worst."""
    dying, in_danger = (
        [sheet for sheet, found in due if found.tone == tone] for tone in ("grave", "serious")
    )
    named = {sheet.id for sheet in (*dying, *in_danger)}
    hurt = [sheet for sheet in watched if sheet.id not in named and _is_hurt(sheet)]
    groups = (
        (tr("Dying"), dying),
        (tr("In danger"), in_danger),
        (tr("Hurt"), hurt),
        (tr("Away and hurt"), list(filter(_is_hurt, away))),
        (tr("Dead"), [sheet for sheet in watched if sheet.dead]),
    )
    return [_state(state, group) for state, group in groups if group]


def _state(state: str, sheets: Iterable[Sheet]) -> str:
    return tr("{state}: {names}.", state=state, names=_names(sheets))


def _is_hurt(sheet: Sheet) -> bool:
    return not sheet.dead and system_of(sheet).is_hurt(sheet)


def _names(sheets: Iterable[Sheet]) -> str:
    return listed([shortened(sheet.called) for sheet in sheets])


def rules_differ(table: Table, sheets: Iterable[Sheet]) -> bool:
    distinct = {sheet.options for sheet in sheets}
    if any(options.round_seconds != table.round_seconds for options in distinct):
        return True
    return len(distinct) > len({type(options) for options in distinct})


def differences(table: Table, sheets: Sequence[Sheet]) -> list[Difference]:
    found = []
    for kind in dict.fromkeys(map(type, sheets)):
        group = [sheet for sheet in sheets if type(sheet) is kind]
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
    words = folded(text).split()
    if not words:
        return log
    lines = ((entry, folded(f"{entry.name} {entry.line}")) for entry in log)
    return [entry for entry, line in lines if all(word in line for word in words)]


def log_as_markdown(title: str, log: Iterable[Entry]) -> str:
    lines, day = [f"# {escaped(title)}"], None
    for entry in log:
        if entry.at // DAY != day:
            day = entry.at // DAY
            lines += ["", "## " + tr("Day {n}", n=day + 1), ""]
        text = " · ".join(filter(None, map(escaped, (entry.name, entry.text))))
        if entry.outcome.strip():
            text += f": **{escaped(entry.outcome)}**"
        lines.append(f"- {time_of_day(entry.at)} " + (f"~~{text}~~" if entry.taken_back else text))
    return "\n".join(lines) + "\n"


def escaped(text: str) -> str:
    """As one line of Markdown that shows just this text."""
    return _MARKDOWN.sub(r"\\\1", " ".join(text.split()))


def is_fight_won(table: Table, sheets: Mapping[str, Sheet]) -> bool:
    """Whether a fight is on, and every foe in it is dead, Away or unable to act."""
    if not table.round:
        return False
    foes = [member for member in table.members if member.side == "foes" and member.id in sheets]
    present = (sheets[member.id] for member in foes if not member.away)
    is_over = all(sheet.dead or system_of(sheet).why_unable(sheet) for sheet in present)
    return bool(foes) and is_over
