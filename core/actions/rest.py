"""Resting, in every rule system."""

from typing import ClassVar

from woundbox.core import refills
from woundbox.core.actions.refilling import refill
from woundbox.core.actions.time import pass_time
from woundbox.core.clock import HOUR, MINUTE
from woundbox.core.errors import Refusal
from woundbox.core.play import Action, Play, Rules, S
from woundbox.core.sheet import Sheet
from woundbox.core.steps import KeptStep, next_order
from woundbox.core.text import tr

_MOST_STEPS_SEARCHED = 200


class TakeRest(Action, frozen=True):
    """Pass the time of a short rest or of a night's, and then refill what it refills."""

    reversible: ClassVar[bool] = False
    who: str
    night: bool = False

    def run(self, play: Play) -> str:
        sheet = play.living(self.who, Sheet)
        pass_time(play, self.who, play.lead(sheet) + rest_takes(sheet, self.night))
        if play.sheet(self.who).dead:
            return _name(self.night)
        return Rested(self.who, self.night).run(play)

    def sharing_time(self) -> tuple[Action | None, Action | None]:
        return None, Rested(self.who, self.night)

    @property
    def passes_time(self) -> bool:
        return True


class Rested(Action, frozen=True):
    """Count time that has passed already as a short rest, or as a night's."""

    reversible: ClassVar[bool] = False
    who: str
    night: bool = False

    def run(self, play: Play) -> str:
        sheet = play.living(self.who, Sheet)
        own = play.system(sheet).at_night(sheet) if self.night else None
        with play.part(self.who, self):
            play.tell(
                sheet,
                tr("Sleeps the night") if self.night else tr("Rests"),
                why="" if own else tr("Rest heals no wound by itself."),
            )
            play.system(sheet).rested(play, sheet)
            refill(play, self.who, refills.BY_NIGHT if self.night else refills.BY_REST)
            if own:
                own.run(play)
        return _name(self.night)


class AllRested(Action, frozen=True):
    """Count time that has passed as rest for several at a table."""

    reversible: ClassVar[bool] = False
    rests: tuple[Rested, ...]

    def run(self, play: Play) -> str:
        if not self.rests:
            raise Refusal(tr("Nobody has anything that a rest refills."))
        for rest in self.rests:
            rest.run(play)
        return tr("Count it as rest")


class AllSleep(Action, frozen=True):
    """Pass a night at a table, as long as the longest that anyone there needs."""

    reversible: ClassVar[bool] = False

    def run(self, play: Play) -> str:
        company = play.company(None)
        if not company:
            raise Refusal(tr("Nobody is at the table."))
        pass_time(play, None, max(rest_takes(play.sheet(who), night=True) for who in company))
        play.tell([play.sheet(who) for who in company], tr("The night passes"))
        for sheet in map(play.sheet, company):
            system = play.system(sheet)
            if not sheet.dead and (system.at_night(sheet) or rest_gives(system, sheet, night=True)):
                Rested(sheet.id, night=True).run(play)
        return _name(night=True)

    @property
    def passes_time(self) -> bool:
        return True


def rest_takes(sheet: Sheet, night: bool) -> int:
    return sheet.options.night_hours * HOUR if night else sheet.options.rest_minutes * MINUTE


def rest_gives(system: Rules[S], sheet: S, night: bool) -> list[str]:
    """The names of what a rest would give back now."""
    spent = refills.spent(sheet, refills.BY_NIGHT if night else refills.BY_REST)
    return [*system.mended_by_rest(sheet).values(), *spent.values()]


def rest_on_offer(system: Rules[S], sheet: S) -> Rested | None:
    """The rest that the time since anything was spent could count as, if that gives anything."""
    if sheet.dead or not (sheet.steps and rest_gives(system, sheet, night=True)):
        return None
    mended, steps = system.mended_by_rest(sheet), sheet.steps[-_MOST_STEPS_SEARCHED:]

    def spends(step: KeptStep) -> bool:
        names = (change.path[-1] for change in step.changes if change.path and not step.timer)
        return any(name in mended or name in ("used", "marked", "magic_spent") for name in names)

    last = next(filter(spends, reversed(steps)), steps[0])
    # A step's order counts only time that has passed, whatever the date was set to.
    idle = next_order(steps[-1], sheet.clock)[0] - last.order[0] + max(0, last.passed or 0)
    night = idle >= rest_takes(sheet, night=True)
    if idle < max(HOUR, rest_takes(sheet, night=False)) or not rest_gives(system, sheet, night):
        return None
    return Rested(sheet.id, night)


def _name(night: bool) -> str:
    return tr("A night’s rest") if night else tr("Rest")
