"""What downtime would bring, and what it brought, in words."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from woundbox.core.actions.downtime import Downtime, Recovery
from woundbox.core.actions.group_rules import group_rules
from woundbox.core.clock import DAY, date_text
from woundbox.core.dice.source import Dice, Faces, Need
from woundbox.core.engine import Outcome
from woundbox.core.events import danger_text
from woundbox.core.play import Play, World
from woundbox.core.presentation.spans import Span, first_lines, on_lines
from woundbox.core.registry import SYSTEMS, system_of
from woundbox.core.sheet import Sheet
from woundbox.core.state import State
from woundbox.core.table import Table
from woundbox.core.text import listed, shortened, tr, trn

_MOST_LINES = 20


def time_would_heal(sheets: Iterable[Sheet], daily_healing: int) -> bool:
    """Whether any of them has harm for which "until everyone is well" could wait."""
    hurt = (sheet for sheet in sheets if not sheet.dead and system_of(sheet).is_hurt(sheet))
    return any(group_rules(system_of(each)).mending(each, daily_healing).days for each in hurt)


def downtime_forecast(table: Table, state: State, downtime: Downtime) -> tuple[list[Span], bool]:
    """The words, and whether anyone would worsen or die. Raises `Refusal`.

    It is played with the lowest dice and with the highest, for those whom the table watches.
    """
    watched = table.watched()
    seats = tuple(m for m in table.members if m.id in watched and m.id in state.sheets)
    world = World(state.sheets, replace(table, members=seats or table.members))

    def played(faces: Callable[[Need], Faces]) -> tuple[Play, list[Recovery]]:
        play = Play(world, SYSTEMS, Dice((), faces), "preview")
        return play, downtime.pass_days(play)

    quick, soonest = played(lambda need: (1,) * len(need.sides))
    slow, latest = played(lambda need: need.sides) if quick.dice.answers else (quick, soonest)
    least, most = quick.elapsed // DAY, slow.elapsed // DAY
    length = tr("{least} to {most} days pass.", least=least, most=most)
    if least == most:
        until = date_text(table.clock + quick.elapsed)
        length = trn("{n} day passes, to {date}.", "{n} days pass, to {date}.", most, date=until)
    lines = [[Span(f"{tr('The fight ends.')} {length}" if table.round else length)]]
    dangers = {e.who[0]: e for e in quick.events if e.danger and e.who[0] in watched}
    for who, event in list(dangers.items())[:_MOST_LINES]:
        fate = danger_text(event, state.sheets[who].called)
        lines.append([Span(f"{fate}.", "grave", bold=True)])
    for first, last in zip(soonest, latest, strict=True):
        if not first.sheet.dead:
            lines.append(_line(first.sheet, Span(_between(first, last), last.tone)))
    return _joined(lines), bool(dangers)


def downtime_report(outcome: Outcome, state: State) -> list[Span]:
    events = outcome.events[len(outcome.events) - outcome.result["reports"] :]
    lines = [_line(state.sheets[e.who[0]], Span(e.outcome, e.tone)) for e in events]
    return _joined([[Span(f"{outcome.name}.")], *lines])


def _between(first: Recovery, last: Recovery) -> str:
    if first.text == last.text:
        return first.text
    if first.left or first.at is None:
        return tr("still healing")
    if last.left or last.at is None:
        return tr("well on day {n} at the soonest, or still healing", n=first.at // DAY + 1)
    return tr("well between day {n} and day {last}", n=first.at // DAY + 1, last=last.at // DAY + 1)


def _line(sheet: Sheet, fate: Span) -> list[Span]:
    """`sheet` is as downtime leaves it. A hazard that lasts until taken off is easily forgotten."""
    line = [Span(f"{shortened(sheet.called)}: ", bold=True), fate]
    if sheet.hazards and not sheet.dead:
        names = listed([shortened(each.name) for each in sheet.hazards], 3)
        line.append(Span("; " + tr("still has {hazards}", hazards=names), "serious"))
    return line


def _joined(lines: Sequence[Sequence[Span]]) -> list[Span]:
    return on_lines(first_lines(lines, _MOST_LINES))
