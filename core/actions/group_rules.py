"""What a rule system adds so that several characters can act at once, and can heal over days."""

from typing import Generic, NamedTuple

from woundbox.core.dice.chance import Chance
from woundbox.core.errors import Refusal
from woundbox.core.play import Action, Play, Rules, S
from woundbox.core.text import tr


class Attempt(NamedTuple):
    """An action that sets `Play.result["success"]`, with its chance."""

    action: Action
    chance: Chance
    label: str
    """The weapon or the stat."""
    points: str = ""
    """The name of the points that the target holds and could spend against it, if any."""


class Mending(NamedTuple):
    """The harm that a character has left."""

    what: str
    days: int | None = None
    """The least number of whole days in which time heals what it can; None if it heals nothing."""


class GroupRules(Generic[S]):
    """A mixin for a `RuleSystem`. The defaults are for a system that does without it."""

    daily_healing_title = ""
    """What the GM chooses to give back each day, where the rules have no healing of their own."""
    points_title = ""
    """The points that the rules refill only by hand."""

    def usual_attack(self, sheet: S, target: S, easier_by: int, spend_points: bool) -> Attempt:
        """An attack with the first weapon. Raises `Refusal` if there is none."""
        raise Refusal(tr("These rules have no attack for a group."))

    def stat_roll(self, sheet: S, stat: str, easier_by: int) -> Attempt:
        """A roll of one of `Sheet.stat_titles`."""
        raise Refusal(tr("These rules have no stat for a group to roll."))

    def mending(self, sheet: S, daily_healing: int) -> Mending:
        """For someone who is hurt."""
        return Mending(tr("still hurt, since these rules have no healing over days"))

    def recuperate(self, play: Play, sheet: S, healing: int, refill_points: bool) -> None:
        """Give what days of rest give, beside what timers and a night's sleep do."""
        return


def group_rules(system: Rules[S]) -> GroupRules[S]:
    return system if isinstance(system, GroupRules) else GroupRules()
