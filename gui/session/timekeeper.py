"""The ways to move the clock, for buttons and for menus."""

from collections.abc import Callable

from woundbox.core.actions.time import NextEvent, PassTime, SetDate
from woundbox.core.actions.turns import NextRound
from woundbox.core.clock import DAY, HOUR, MINUTE, date_text, parse_date, parse_span
from woundbox.core.text import tr
from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.session.notice import Question

TimeCommand = tuple[str, str, str, Callable[[], object]]
"""Object name, button label, menu label, and what it runs."""


class Timekeeper:
    def __init__(self, runner: ActionRunner, who: str | None) -> None:
        self._runner, self._who = runner, who

    def commands(self) -> list[TimeCommand]:
        def passing(seconds: int) -> Callable[[], None]:
            return lambda: self._runner.perform(PassTime(self._who, seconds))

        return [
            ("next_round", tr("+Round"), tr("Next round"), self._next_round),
            ("ten_minutes", tr("+10 min"), tr("Pass 10 minutes"), passing(10 * MINUTE)),
            ("one_hour", tr("+1 hour"), tr("Pass an hour"), passing(HOUR)),
            ("one_day", tr("+1 day"), tr("Pass a day"), passing(DAY)),
            ("any_time", tr("+Time…"), tr("Pass any time…"), self._ask_span),
            ("next_event", tr("Next event"), tr("Pass time to the next event"), self._next_event),
        ]

    def ask_date(self) -> None:
        def submit(text: str) -> None:
            self._runner.perform(SetDate(self._who, parse_date(text)))

        shown = self._runner.game.find(self._runner.document_id)
        question = Question("", submit, tr("Set"), date_text(shown.clock) if shown else "")
        why = tr("No time passes: every countdown keeps what it has left.")
        self._runner.ask(tr("Set the date."), question, why)

    def _next_round(self) -> None:
        self._runner.perform(NextRound(self._who))

    def _next_event(self) -> None:
        self._runner.perform(NextEvent(self._who))

    def _ask_span(self) -> None:
        def submit(text: str) -> None:
            seconds = parse_span(text, self._runner.round_seconds())
            self._runner.perform(PassTime(self._who, seconds))

        question = Question(tr("45 min"), submit, tr("Pass"))
        self._runner.ask(tr("How long?"), question, tr("Such as 45, 1h 30m, 2 days or 3 rounds."))
