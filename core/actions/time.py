"""Moving the clock. Events happen in time order, so one long wait equals many short ones."""

import heapq
from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from woundbox.core.actions.hazards import expire
from woundbox.core.actions.refilling import refill
from woundbox.core.clock import LAST_MOMENT, LONGEST_SPAN, checked_span, date_text, span_text
from woundbox.core.errors import Refusal
from woundbox.core.play import Action, Play, Rules, S, Timer
from woundbox.core.refills import BY_DAY
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr

_HAZARD_ORDER, _REFILL_ORDER = 100, 101
MOST_TIMERS = 2000
"""Of the rule systems' own, in one passing of time. Each character adds `_TIMERS_FOR_EACH`."""
_TIMERS_FOR_EACH = 10


class TimeAction(Action, frozen=True):
    """Base class for actions that pass time, for a lone sheet or for everyone at its table.

    `who` is the id of the sheet that asked, or None if the table did.
    """

    reversible: ClassVar[bool] = False
    who: str | None

    @property
    def passes_time(self) -> bool:
        return True


class PassTime(TimeAction, frozen=True):
    """Pass a given number of seconds of game time."""

    seconds: int

    def run(self, play: Play) -> str:
        pass_time(play, self.who, self.seconds)
        return tr("Pass {time}", time=span_text(self.seconds))


class NextEvent(TimeAction, frozen=True):
    """Pass time until the next timer is due."""

    def run(self, play: Play) -> str:
        waits = [entry[0] for who in play.company(self.who) if (entry := _queued(play, who, 0))]
        if not waits:
            raise Refusal(tr("Nothing is due."))
        seconds = min(max(1, min(waits)), LONGEST_SPAN)
        pass_time(play, self.who, seconds)
        return tr("Pass {time}", time=span_text(seconds))


class SetDate(Action, frozen=True):
    """Change the date and nothing else: every countdown keeps the time that it has left."""

    reversible: ClassVar[bool] = False
    who: str | None
    clock: int

    def run(self, play: Play) -> str:
        _check_clock(self.clock)
        for who in play.company(self.who):
            set_date(play, play.sheet(who), self.clock)
        if play.table:
            play.update_table(clock=self.clock)
        return tr("Set the date to {date}", date=date_text(self.clock))


def set_date(play: Play, sheet: Sheet, clock: int) -> None:
    if clock != sheet.clock:
        with play.part(sheet.id, SetDate(sheet.id, clock)):
            play.put(replace(play.system(sheet).postponed(sheet, clock - sheet.clock), clock=clock))


def waited(system: Rules[S], sheet: S, seconds: int) -> S:
    """The sheet after a time in which nothing is due. The timers of the dead stand still."""
    if sheet.dead:
        sheet = system.postponed(sheet, seconds)
    return replace(sheet, clock=_check_clock(sheet.clock + seconds))


def next_timer(system: Rules[S], sheet: S) -> Timer | None:
    if sheet.dead:
        return None
    timers = [Timer(h.due, _HAZARD_ORDER, h.id) for h in sheet.hazards if h.due is not None]
    timers += system.timers(sheet)
    if sheet.refill_due is not None:
        timers.append(Timer(sheet.refill_due, _REFILL_ORDER, "midnight"))
    return min(timers, key=lambda timer: timer[:2], default=None)


def pass_time(play: Play, who: str | None, seconds: int) -> None:
    advance(play, play.company(who), checked_span(seconds))
    if play.table:
        play.update_table(clock=_check_clock(play.table.clock + seconds))


def advance(play: Play, company: Sequence[str], seconds: int) -> None:
    """Run these characters' timers, all on one time line, and then move their clocks.

    Game time passes once, so someone who is ahead of the table waits until it has caught up.
    """
    start = play.elapsed
    queue = [entry for seat, who in enumerate(company) if (entry := _queued(play, who, seat))]
    heapq.heapify(queue)
    died_after: dict[str, int] = {}
    queued_from = {who: play.sheet(who) for who in company}
    most = left = MOST_TIMERS + _TIMERS_FOR_EACH * len(company)
    while queue and queue[0][0] <= seconds:
        entry = heapq.heappop(queue)
        wait, _, seat, timer = entry
        who = company[seat]
        # Another character's event may have ended this timer since it was queued.
        if play.sheet(who) is queued_from[who] or _queued(play, who, seat) == entry:
            if (left := left - (timer.order != _HAZARD_ORDER)) < 0:
                raise _too_many_timers(most, wait)
            play.unwritten, play.elapsed = wait, start + wait
            fire(play, who, timer)
            if play.sheet(who).dead:
                died_after[who] = wait
        if following := _queued(play, who, seat):
            heapq.heappush(queue, following)
            queued_from[who] = play.sheet(who)

    play.unwritten, play.elapsed = 0, start + seconds
    for who in company:
        sheet = play.sheet(who)
        lead = play.lead(sheet)
        alive_for = died_after.get(who, lead) - lead
        if alive_for:
            sheet = replace(sheet, clock=sheet.clock + alive_for)
        sheet = waited(play.system(sheet), sheet, max(0, seconds - lead - alive_for))
        play.put_later(sheet, seconds - lead)


def _too_many_timers(most: int, reached: int) -> Refusal:
    if not reached:
        text = tr(
            "More than {n:,} timers would run out. Take off the hazard that keeps coming due.",
            n=most,
        )
        return Refusal(text)
    text = tr(
        "More than {n:,} timers would run out. Pass less than {time} at once,"
        " or take off the hazard that keeps coming due.",
        n=most,
        time=span_text(reached),
    )
    return Refusal(text)


def _queued(play: Play, who: str, seat: int) -> tuple[int, int, int, Timer] | None:
    sheet = play.sheet(who)
    timer = next_timer(play.system(sheet), sheet)
    return timer and (play.lead(sheet) + max(0, timer.due - sheet.clock), timer.order, seat, timer)


def fire(play: Play, who: str, timer: Timer, name: str = "") -> None:
    sheet = play.sheet(who)
    with play.part(who, timer, name):
        if timer.order == _HAZARD_ORDER:
            expire(play, sheet, lambda hazard: hazard.id == timer.key)
        elif timer.order == _REFILL_ORDER:
            refill(play, who, BY_DAY)
        else:
            play.system(sheet).fire(play, sheet, timer)


def _check_clock(clock: int) -> int:
    if not 0 <= clock <= LAST_MOMENT:
        raise Refusal(tr("The calendar runs from day 1 to day 999,999."))
    return clock
