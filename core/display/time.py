"""The commands that move the clock. `who` is a sheet's id, or None for a table."""

from woundbox.core.actions.time import NextEvent, PassTime, SetDate
from woundbox.core.actions.turns import NextRound
from woundbox.core.clock import DAY, HOUR, MINUTE, date_text
from woundbox.core.presentation.commands import Ask, Command
from woundbox.core.text import tr


def time_commands(who: str | None) -> list[Command]:
    any_span = Ask(
        title=tr("How long?"),
        text=tr("Such as 45, 1h 30m, 2 weeks, 3 rounds or until 8:00."),
        button=tr("Pass"),
        action=PassTime(who, 0),
        field="seconds",
        reads="span",
        example=tr("45 min"),
    )
    next_event = tr("Pass time to the next event")
    return [
        Command("next_round", tr("Next round"), NextRound(who), keys="Ctrl+R", short=tr("+Round")),
        Command(
            "ten_minutes", tr("Pass 10 minutes"), PassTime(who, 10 * MINUTE), short=tr("+10 min")
        ),
        Command("one_hour", tr("Pass an hour"), PassTime(who, HOUR), short=tr("+1 hour")),
        Command("one_day", tr("Pass a day"), PassTime(who, DAY), short=tr("+1 day")),
        Command(
            "any_time", tr("Pass any time…"), any_span, keys="Ctrl+Shift+R", short=tr("+Time…")
        ),
        Command("next_event", next_event, NextEvent(who), keys="Ctrl+E", short=tr("Next event")),
    ]


def date_command(who: str | None, clock: int) -> Command:
    ask = Ask(
        title=tr("Set the date."),
        text=tr("No time passes: every countdown keeps what it has left."),
        button=tr("Set"),
        action=SetDate(who, clock),
        field="clock",
        reads="date",
        initial=date_text(clock),
    )
    return Command("set_date", tr("Set the date…"), ask)
