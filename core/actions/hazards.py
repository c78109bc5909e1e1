"""Actions that add and remove hazards by hand, and end a Scene."""

from collections.abc import Callable
from typing import ClassVar, Literal

from msgspec.structs import replace

from woundbox.core.actions.edits import appended
from woundbox.core.actions.refilling import refill
from woundbox.core.clock import DAY, HOUR, MINUTE, checked_span, span_text
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.play import Action, Play
from woundbox.core.records import by_id, swapped, without
from woundbox.core.refills import BY_SCENE
from woundbox.core.sheet import Hazard, Scope, Sheet, TurnMark
from woundbox.core.text import shortened, tr, trc, trn

Lasts = Literal["by hand", "rounds", "minutes", "hours", "days", "scene", "turn", "as before"]
COUNTED_SPANS = {
    "rounds": tr("Rounds"),
    "minutes": tr("Minutes"),
    "hours": tr("Hours"),
    "days": tr("Days"),
}


class PutHazard(Action, frozen=True):
    """Add a hazard to a character, or change the hazard whose id is `replaces`."""

    who: str
    name: str = ""
    kind: str = ""
    note: str = ""
    dice: int = 0
    target: int = 0
    scope: Scope = "all"
    lasts: Lasts = "by hand"
    amount: int = 1
    turn: TurnMark | None = None
    replaces: str | None = None
    stat: str = ""

    def run(self, play: Play) -> str:
        sheet = play.sheet(self.who)
        kinds = play.system(sheet).hazard_kinds
        if self.kind and self.kind not in kinds:
            raise Refusal(tr("These rules have no hazard called “{name}”.", name=self.kind))
        name = self.name.strip() or kinds.get(self.kind, "")
        if not name:
            raise Refusal(tr("Give the hazard a name."))
        is_bare = self == PutHazard(
            self.who, self.name, self.kind, scope=self.scope, amount=self.amount
        )
        if self.kind and is_bare and (own := play.system(sheet).marking(sheet, self.kind)):
            return own.run(play)
        fields = fields_of(Hazard)
        values = {
            key: fields[key].accept(getattr(self, key))
            for key in ("note", "dice", "target", "stat")
        }
        old = by_id(sheet.hazards, self.replaces) if self.replaces else Hazard(id=play.new_id())
        hazard = replace(
            self._timed(sheet, old),
            name=fields["name"].accept(name),
            kind=self.kind,
            scope=fields["scope"].accept(self.scope),
            **values,
        )
        put = swapped if self.replaces else appended
        sheet = play.update(sheet, hazards=put(sheet.hazards, hazard))
        effect = play.system(sheet).hazard_effect(sheet, hazard)
        why = ". ".join(filter(None, (effect, hazard_end_text(sheet, hazard))))
        text = tr("Hazard changed") if self.replaces else tr("Hazard put on")
        # The user's own hazard may as well be a bonus.
        play.tell(sheet, text, hazard.name, "serious" if hazard.kind else "plain", why=why)
        if self.replaces:
            return tr("Change {hazard}", hazard=shortened(hazard.name))
        return tr("Add {hazard}", hazard=shortened(hazard.name))

    def _timed(self, sheet: Sheet, hazard: Hazard) -> Hazard:
        if self.lasts == "as before":
            return hazard
        if self.lasts == "turn" and self.turn is None:
            raise Refusal(tr("Say whose turn ends the hazard."))
        units = {"rounds": sheet.options.round_seconds, "minutes": MINUTE, "hours": HOUR}
        unit = (units | {"days": DAY}).get(self.lasts)
        return replace(
            hazard,
            due=sheet.clock + checked_span(self.amount * unit) if unit else None,
            in_rounds=self.lasts == "rounds",
            for_scene=self.lasts == "scene",
            until_turn=self.turn if self.lasts == "turn" else None,
        )


class RemoveHazard(Action, frozen=True):
    """Remove a hazard that was added by hand."""

    is_edit: ClassVar[bool] = True
    who: str
    hazard: str

    def run(self, play: Play) -> str:
        sheet = play.sheet(self.who)
        name = by_id(sheet.hazards, self.hazard).name
        play.update(sheet, hazards=without(sheet.hazards, self.hazard))
        play.tell(sheet, name, tr("taken off"), "good")
        return tr("Take off {hazard}", hazard=shortened(name))


class EndScene(Action, frozen=True):
    """End the Scene for a lone sheet, or for everyone present at the table."""

    reversible: ClassVar[bool] = False
    who: str | None

    def run(self, play: Play) -> str:
        company = [play.sheet(who) for who in play.company(self.who)]
        play.tell(company, tr("The Scene ends"))
        for sheet in company:
            LeaveScene(sheet.id).run(play)
        return tr("End Scene")


class LeaveScene(Action, frozen=True):
    """What the end of a Scene does to one character."""

    reversible: ClassVar[bool] = False
    who: str

    def run(self, play: Play) -> str:
        with play.part(self.who, self):
            sheet = play.sheet(self.who)
            sheet = play.update(sheet, scene=sheet.scene + 1)
            if not sheet.dead:
                expire(play, sheet, lambda hazard: hazard.for_scene)
                refill(play, sheet.id, BY_SCENE)
                play.system(sheet).end_scene(play, play.sheet(sheet.id))
        return tr("End Scene")


def expire(play: Play, sheet: Sheet, is_over: Callable[[Hazard], bool]) -> None:
    over = [hazard for hazard in sheet.hazards if is_over(hazard)]
    if over:
        play.update(sheet, hazards=tuple(h for h in sheet.hazards if h not in over))
    for hazard in over:
        play.tell(sheet, hazard.name, trc("ended", "over"), "good")


def hazard_end_text(sheet: Sheet, hazard: Hazard) -> str:
    if hazard.due is not None:
        left = hazard.due - sheet.clock
        if hazard.in_rounds:
            rounds = max(0, -(-left // sheet.options.round_seconds))
            return trn("{n} round left", "{n} rounds left", rounds)
        return tr("{time} left", time=span_text(left))
    if hazard.for_scene:
        return tr("Ends with the Scene")
    if mark := hazard.until_turn:
        if mark.edge == "start":
            return tr("Until the start of {name}’s turn", name=mark.of.name)
        return tr("Until the end of {name}’s turn", name=mark.of.name)
    return tr("Until taken off")
