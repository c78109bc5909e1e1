"""Playing a timeline by the rules. The result depends on nothing else, so all copies agree."""

import contextlib
import itertools
import zlib
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

import msgspec
from msgspec.structs import replace

from woundbox.core import engine
from woundbox.core.actions.kinds import shared_actions
from woundbox.core.actions.time import MOST_TIMERS, TimeAction, fire, next_timer, waited
from woundbox.core.changes import applied, changes_between
from woundbox.core.clock import LAST_MOMENT
from woundbox.core.dice.source import Dice
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.play import Action, Play, Timer, World
from woundbox.core.records import holds_records
from woundbox.core.registry import system_of
from woundbox.core.replay.own_dice import OwnDice
from woundbox.core.replay.retelling import Told, retold
from woundbox.core.replay.rewind import Timed
from woundbox.core.sheet import Sheet
from woundbox.core.steps import MOST_KEPT_STEPS, KeptStep, next_order


def played(start: Sheet, steps: Iterable[Timed]) -> Sheet:
    """Play the steps in the order given. The log of `start` must hold their old entries."""
    steps = list(steps)
    timers = [each for each in steps if each.step.timer is not None]
    player = _Player(start, timers)
    for after, step in steps:
        if step.passed is not None:
            player.pass_time(step, after)
        elif step.timer is None:
            player.play(step)
    return replace(
        _without_twins(player.sheet),
        steps=tuple(player.steps.values())[-MOST_KEPT_STEPS:],
        log=retold(start.log, player.told, {step.id for _, step in timers}),
    )


def _without_twins(sheet: Sheet) -> Sheet:
    """A step whose changes were damaged by hand cannot be reversed, and adds its record twice."""
    lists = (name for name, field in fields_of(sheet).items() if holds_records(field))
    unique = {name: {each.id: each for each in getattr(sheet, name)} for name in lists}
    return replace(sheet, **{name: tuple(found.values()) for name, found in unique.items()})


class _Again(Action, frozen=True):
    """Runs a kept action as the part that it was, so that what it makes has the same ids."""

    who: str
    name: str
    action: Action

    def run(self, play: Play) -> str:
        with play.part(self.who, self.action, self.name):
            return self.action.run(play)


class _Fire(Action, frozen=True):
    """Fires one timer that is due."""

    reversible: ClassVar[bool] = False
    who: str
    name: str
    timer: Timer

    def run(self, play: Play) -> str:
        fire(play, self.who, self.timer, self.name)
        return ""


class _Player:
    """Carries one sheet along a timeline. Its log and steps are gathered apart, for speed."""

    def __init__(self, start: Sheet, timers: Iterable[Timed]) -> None:
        self.sheet = replace(start, log=(), steps=())
        self.steps = {step.id: step for step in start.steps}
        self.told: list[Told] = []
        self._system = system_of(start)
        self._elapsed = 0
        self._timers_left = MOST_TIMERS + MOST_KEPT_STEPS
        """Any beyond these are left overdue, and run out when time next passes."""
        self._kinds: Mapping[Any, type[Action]] = {
            kind.__struct_config__.tag: kind
            for kind in (*shared_actions(), *self._system.actions)
            if not issubclass(kind, TimeAction)
        }
        # A timer that fired in two copies fires once, with the dice of one of them.
        self._fired: dict[tuple[str | None, int], KeptStep] = {}
        for after, step in sorted(timers, key=lambda each: (each.after, each.step.id)):
            self._fired.setdefault((step.timer, after), step)
        self._timer_dice = OwnDice(roll for step in self._fired.values() for roll in step.rolls)

    def pass_time(self, step: KeptStep, until: int) -> None:
        """Time passes once: only as far as no earlier step has taken it."""
        passed = min(until - self._elapsed, LAST_MOMENT - self.sheet.clock)
        if passed > 0:
            self._run_timers(passed)
        self.steps[step.id] = replace(step, at=self.sheet.clock, passed=passed)

    def _run_timers(self, left: int) -> None:
        while timer := next_timer(self._system, self.sheet):
            wait = max(0, timer.due - self.sheet.clock)
            if wait > left or self._timers_left <= 0:
                break
            self._timers_left -= 1
            self._wait(wait)
            self._fire(timer)
            left -= wait
        self._wait(left)

    def play(self, step: KeptStep) -> None:
        before, action = self.sheet, self._action_of(step)
        first = step.changes if step.first_changes is None else step.first_changes
        told = Told(step.id)
        if step.taken_back_by:
            told = Told(step.id, taken_back=True)
        elif action:
            told = self._judge(step, action)
        else:
            for change in first:
                with contextlib.suppress(Refusal):  # What it changed is gone.
                    self.sheet = applied(self.sheet, change)
            self.sheet = self._system.tidied(self.sheet)
        changes = changes_between(before, self.sheet)
        kept = None if action or changes == first else first
        self.steps[step.id] = replace(step, at=before.clock, changes=changes, first_changes=kept)
        self.told.append(told)

    def _action_of(self, step: KeptStep) -> Action | None:
        """None if there is none, or this program does not know it."""
        fields = step.action or {}
        kind = self._kinds.get(str(fields.get("do")))
        try:
            return msgspec.convert(fields, kind) if kind else None
        except msgspec.ValidationError:
            return None

    def _judge(self, step: KeptStep, action: Action) -> Told:
        who, dice = step.who or self.sheet.id, OwnDice(step.rolls)
        dice.seed = step.id
        try:
            after = self._run(_Again(who, step.id, action), who, dice)
        except Refusal as refusal:
            return Told(step.id, refused=str(refusal))
        entries = [replace(e, reversible=e.reversible and action.reversible) for e in after.log]
        return Told(step.id, entries)

    def _fire(self, timer: Timer) -> None:
        last = next(reversed(self.steps.values()), None)
        at = self.sheet.clock
        old = self._fired.pop((timer.key, self._elapsed), None)
        name = old.id if old and old.id not in self.steps else self._new_name(timer)
        self._timer_dice.seed = f"{timer.key} {timer.due}"
        after = self._run(_Fire(self.sheet.id, name, timer), self.sheet.id, self._timer_dice)
        self.steps[name] = replace(after.steps[0], order=next_order(last, at))
        self.told.append(Told(name, after.log, is_timer=True))

    def _new_name(self, timer: Timer) -> str:
        """Alike in every copy, whichever other steps it has seen so far."""
        seeds = (f"{timer.key} {self.sheet.clock} {count}" for count in itertools.count())
        names = (f"timer{zlib.crc32(seed.encode()):08x}" for seed in seeds)
        return next(name for name in names if name not in self.steps)

    def _run(self, action: Action, who: str, dice: OwnDice) -> Sheet:
        before = replace(self.sheet, id=who)
        outcome = engine.apply(World({who: before}), action, Dice((), dice), "again")
        after = outcome.sheet_after(before)
        self.sheet = replace(after, id=self.sheet.id, log=(), steps=())
        return after

    def _wait(self, seconds: int) -> None:
        self._elapsed += seconds
        self.sheet = waited(self._system, self.sheet, seconds)
