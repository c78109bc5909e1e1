"""The timers of a rule file's hazards: running them out, and warning of what they will do."""

from collections.abc import Iterator
from functools import partial

from woundbox.core.clock import LAST_MOMENT
from woundbox.core.dice.source import DiceNeeded
from woundbox.core.play import Play, Timer
from woundbox.core.rulefile.body import Body
from woundbox.core.rulefile.frame import Stopped
from woundbox.core.rulefile.odds import Declined, chances
from woundbox.core.rulefile.playing import perform
from woundbox.core.rulefile.rulebook import key_of
from woundbox.core.rulefile.running import Run, keep_timers
from woundbox.core.rulefile.sheet import RuleSheet
from woundbox.core.text import tr

_UNSTARTED = Timer(0, 1, "")
"""Starts the repeating timers of a sheet that has not been played since they came to hold."""


def timers_of(sheet: RuleSheet) -> Iterator[Timer]:
    hazards = sheet.book.hazards
    running = {mark.id: mark.due for mark in sheet.marks if mark.id in hazards}
    yield from (Timer(due, 0, name) for name, due in running.items() if due is not None)
    waiting = [name for name, each in hazards.items() if each.repeats and running.get(name) is None]
    if waiting and any(map(sheet.body().value, waiting)):
        yield _UNSTARTED


def start_timers(play: Play, sheet: RuleSheet) -> None:
    if sheet.marks or any(each.repeats for each in sheet.book.hazards.values()):
        keep_timers(body := sheet.body(), play.now(sheet))
        play.put(sheet.with_body(body))


def fire(play: Play, sheet: RuleSheet, timer: Timer) -> None:
    """Time must be able to pass, so steps that refuse or do too much are passed over."""
    if timer == _UNSTARTED:
        start_timers(play, sheet)
        return
    name, title = timer.key, sheet.book.hazards[timer.key].title
    try:
        perform(play, sheet, title, partial(_run_out, name), by_itself=True)
    except Stopped as refusal:
        play.tell(sheet, title, tr("its steps were not run"), why=str(refusal))
        _set_due(play, sheet, name, None)
    except DiceNeeded:
        if not play.dice.is_preview:
            raise
        _warn_of_roll(play, sheet, name)


def _run_out(name: str, run: Run) -> None:
    run.finish(partial(run.run_out, name))


def _warn_of_roll(play: Play, sheet: RuleSheet, name: str) -> None:
    """A preview cannot know the dice. It warns if they can kill, or if a second roll follows."""
    title, due = sheet.book.hazards[name].title, tr("a roll")
    is_second = any((e.who, e.text, e.outcome) == ((sheet.id,), title, due) for e in play.events)
    is_deadly = key_of("on_timer", name) in sheet.book.deadly
    if is_deadly and (is_second or chance_of_death(sheet.body(), name) != 0):
        unforeseen = tr("more rolls for {hazard}, which cannot be foreseen", hazard=title)
        outcome = unforeseen if is_second else tr("a roll that may kill")
        play.tell(sheet, title, outcome, "grave", danger=True)
        _set_due(play, sheet, name, LAST_MOMENT)
    else:
        play.tell(sheet, title, due)
        _set_due(play, sheet, name, LAST_MOMENT if is_second else None)


def _set_due(play: Play, sheet: RuleSheet, name: str, due: int | None) -> None:
    body = sheet.body()
    del body.dues[name]
    body.dues |= {name: due} if due else {}
    play.put(sheet.with_body(body))


def chance_of_death(body: Body, name: str) -> float | None:
    """When that hazard's timer next runs out. None if there are too many ways to count."""
    if not {key_of("on_timer", name), key_of("on_clear", name)} & body.book.deadly:
        return 0
    try:
        found = chances(body, partial(_run_out, name), lambda run, _: run.body.dead, most_runs=100)
    except Declined:
        return None
    return float(found.get(True, 0))
