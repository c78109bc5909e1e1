"""Days of rest for everyone at a table, as one step."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from woundbox.core import refills
from woundbox.core.actions.group_rules import Mending, group_rules
from woundbox.core.actions.hazards import LeaveScene
from woundbox.core.actions.refilling import refill
from woundbox.core.actions.time import TimeAction, pass_time
from woundbox.core.actions.turns import EndFight
from woundbox.core.clock import DAY, LONGEST_SPAN, date_text
from woundbox.core.errors import Refusal
from woundbox.core.events import Tone
from woundbox.core.play import Action, Play
from woundbox.core.sheet import Sheet
from woundbox.core.system import RuleSystem
from woundbox.core.text import tr, trn

MOST_DAYS = LONGEST_SPAN // DAY
MOST_DAILY_HEALING = 999


class Recovery(NamedTuple):
    """How downtime ended for one character."""

    sheet: Sheet
    at: int | None = None
    """When they died or became well, by the table's clock; None if neither happened."""
    left: Mending | None = None

    @property
    def text(self) -> str:
        if self.sheet.dead:
            return tr("died on {date}", date=date_text(self.at or 0))
        if self.left:
            return self.left.what
        return tr("unhurt") if self.at is None else tr("well on day {n}", n=self.at // DAY + 1)

    @property
    def tone(self) -> Tone:
        return "fatal" if self.sheet.dead else "minor" if self.left else "good"


class Downtime(TimeAction, frozen=True):
    """End any fight, and pass days in which everyone present rests, heals and refills.

    The last events report on those whom the table watches, one event for each.
    """

    days: int | None
    """None for as many as it takes those who are watched to heal all that time can heal."""
    daily_healing: int = 1
    refill_points: bool = True

    def run(self, play: Play) -> str:
        recoveries = self.pass_days(play)
        name = trn("{n} day of downtime", "{n} days of downtime", play.elapsed // DAY)
        play.tell([], name)
        for each in recoveries:
            play.tell(each.sheet, tr("After downtime"), each.text, each.tone)
        play.result = {"days": play.elapsed // DAY, "reports": len(recoveries)}
        return name

    def pass_days(self, play: Play) -> list[Recovery]:
        """Time passes in a few long stretches, so a year costs little more than a day."""
        table = play.the_table()
        if self.days is not None and not 1 <= self.days <= MOST_DAYS:
            raise Refusal(tr("Downtime is 1 to {n:,} days.", n=MOST_DAYS))
        if not 0 <= self.daily_healing <= MOST_DAILY_HEALING:
            raise Refusal(tr("Healing is 0 to {n} a day.", n=MOST_DAILY_HEALING))
        if not (company := [who for who in play.company(None) if not play.sheet(who).dead]):
            raise Refusal(tr("Nobody is at the table."))
        ids = table.watched()
        watched = [who for who in company if who in ids]
        if self.days is None and not self._days_to_heal(play, watched):
            raise Refusal(tr("Nobody in the party has harm that time would heal."))
        if table.round:
            EndFight().run(play)
        moments: dict[str, int] = {}
        days = 1
        while days:
            self._pass_stretch(play, company, days, moments)
            passed = play.elapsed // DAY
            wanted = self.days - passed if self.days else self._days_to_heal(play, watched)
            days = min(wanted, MOST_DAYS - passed)
        sheets = map(play.sheet, watched)
        return [Recovery(each, moments.get(each.id), self._left(play, each)) for each in sheets]

    def _pass_stretch(
        self, play: Play, company: Sequence[str], days: int, moments: dict[str, int]
    ) -> None:
        """Pass some days, and note in `moments` when anyone died or became well."""
        start, is_first, shared = play.the_table().clock, not play.elapsed, len(play.shares)
        before = {who: play.sheet(who) for who in company}
        waits = {who: play.lead(sheet) for who, sheet in before.items()}
        pass_time(play, None, days * DAY)
        for share in play.shares[shared:]:
            who = share.after.id
            if who in before and _is_hurt(play, share.before) and not _is_hurt(play, share.after):
                moments[who] = start + waits[who] + share.at - before[who].clock
        for sheet in map(play.sheet, company):
            # Someone whose clock is ahead has had those days already.
            waited = min(days, waits[sheet.id] // DAY)
            left = self._left(play, sheet)
            heals_daily = left and group_rules(play.system(sheet)).daily_healing_title
            if sheet.dead or not (is_first or heals_daily):
                continue
            healing = self.daily_healing * (days - waited)
            Recuperate(sheet.id, healing, self.refill_points, is_first).run(play)
            if left and not _is_hurt(play, play.sheet(sheet.id)):
                moments[sheet.id] = start + min(days, waited + (left.days or 1)) * DAY

    def _left(self, play: Play, sheet: Sheet) -> Mending | None:
        if not _is_hurt(play, sheet):
            return None
        return group_rules(play.system(sheet)).mending(sheet, self.daily_healing)

    def _days_to_heal(self, play: Play, watched: Sequence[str]) -> int:
        found = ((sheet, self._left(play, sheet)) for sheet in map(play.sheet, watched))
        days = (left.days + play.lead(sheet) // DAY for sheet, left in found if left and left.days)
        return max(days, default=0)


class Recuperate(Action, frozen=True):
    """What days of downtime do to one character, beside their timers."""

    reversible: ClassVar[bool] = False
    who: str
    healing: int
    refill_points: bool
    rests: bool
    """Whether it brings the end of the Scene and a night's rest, which are needed only once."""

    def run(self, play: Play) -> str:
        sheet = play.living(self.who, Sheet)
        system = play.system(sheet)
        with play.part(self.who, self):
            group_rules(system).recuperate(play, sheet, self.healing, self.refill_points)
            if self.rests:
                system.rested(play, play.sheet(self.who))
                LeaveScene(self.who).run(play)
                refill(play, self.who, refills.BY_NIGHT)
        return tr("Downtime")


def _is_hurt(play: Play, sheet: Sheet) -> bool:
    system = play.system(sheet)
    return not sheet.dead and isinstance(system, RuleSystem) and system.is_hurt(sheet)
