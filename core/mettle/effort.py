"""Spending and recovering Action Points, and removing the rules' hazards by hand."""

from typing import ClassVar

from woundbox.core.errors import Refusal
from woundbox.core.mettle import derived
from woundbox.core.mettle.sheet import MettleSheet
from woundbox.core.play import Action, Play
from woundbox.core.text import tr

_LIFTED = {
    "stunned": {"stunned": False},
    "maimed": {"maimed": False},
    "helpless": {"helpless": False},
    "unconscious": {"woken": True},
    "dying": {"steadied": True},
}


class Spend(Action, frozen=True, tag="mettle.Spend"):
    """Spend some of a character's Action Points."""

    who: str
    ap: int

    def run(self, play: Play) -> str:
        sheet = pay(play, able(play.living(self.who, MettleSheet)), self.ap)
        play.tell(sheet, tr("{n} AP spent, {left} left", n=self.ap, left=sheet.ap))
        return tr("Spend {n} AP", n=self.ap)


class Recover(Action, frozen=True, tag="mettle.Recover"):
    """Take a Recovery Action, which refills AP or, for a Stunned character, only ends Stunned."""

    who: str

    def run(self, play: Play) -> str:
        sheet = able(play.living(self.who, MettleSheet))
        name = tr("Recovery Action")
        if "stunned" in derived.hazards(sheet):
            after = play.update(sheet, stunned=False)
            still = "stunned" in derived.hazards(after)
            outcome = tr("no AP") if still else tr("no AP, but no longer Stunned")
            play.tell(sheet, name, outcome, "minor", why=tr("The Stunned recover no AP."))
        else:
            full = derived.max_ap(sheet)
            play.update(sheet, ap=full.value)
            play.tell(sheet, name, tr("{n} AP", n=full.value), "good", why=full.why)
        return name


class Lift(Action, frozen=True, tag="mettle.Lift"):
    """Remove, by hand, a hazard that the rules gave."""

    is_edit: ClassVar[bool] = True
    who: str
    kind: str

    def run(self, play: Play) -> str:
        sheet = play.get(self.who, MettleSheet)
        name = derived.HAZARD_NAMES.get(self.kind, self.kind)
        if self.kind not in _LIFTED or self.kind not in derived.given_by_rules(sheet):
            raise Refusal(tr("{name} is not {hazard}.", name=sheet.called, hazard=name))
        play.update(sheet, **_LIFTED[self.kind])
        play.tell(sheet, name, tr("taken off"), "good")
        return tr("Take off {hazard}", hazard=name)


def why_unable(sheet: MettleSheet) -> str:
    hazard = derived.incapacity(sheet)
    return hazard and tr("{name} is {hazard} and cannot act.", name=sheet.called, hazard=hazard)


def able(sheet: MettleSheet) -> MettleSheet:
    if reason := why_unable(sheet):
        raise Refusal(reason)
    return sheet


def pay(play: Play, sheet: MettleSheet, cost: int) -> MettleSheet:
    if cost < 0:
        raise Refusal(tr("AP spent are 0 or more."))
    if cost > sheet.ap:
        raise Refusal(
            tr(
                "That takes {cost} AP, and {name} has {n}.",
                cost=cost,
                name=sheet.called,
                n=sheet.ap,
            )
        )
    return play.update(sheet, ap=sheet.ap - cost)


def cost_of(sheet: MettleSheet, own_cost: int = 0) -> int:
    """The AP for an attack, a grapple or an escape. `own_cost` is a weapon's."""
    return own_cost or sheet.options.action_cost


def stunned_warning(sheet: MettleSheet, own_cost: int = 0) -> str:
    """What to say before the Stunned take an action that costs no AP; empty for any other."""
    if cost_of(sheet, own_cost) or "stunned" not in derived.hazards(sheet):
        return ""
    return tr("{name} is Stunned, but this action costs no AP.", name=sheet.called)
