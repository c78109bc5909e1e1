"""Mettle's implementation of `RuleSystem`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from woundbox.core.mettle import blast, contests, derived, effort, harm, holds, pools, status
from woundbox.core.mettle.group_rules import MettleGroupRules
from woundbox.core.mettle.sheet import MettleSheet
from woundbox.core.play import Action, Play
from woundbox.core.sheet import Hazard
from woundbox.core.system import Condition, Outlook, RuleSystem
from woundbox.core.text import listed, number, signed, tr, trn

if TYPE_CHECKING:
    from woundbox.core.mettle.fighter import MettleFighter


class Mettle(MettleGroupRules, RuleSystem[MettleSheet]):
    """The Mettle rule system, as the engine and the windows use it."""

    title = "Mettle"
    sheet_type = MettleSheet
    actions = (
        harm.Hit,
        harm.Blast,
        blast.Throw,
        harm.Land,
        harm.Heal,
        effort.Spend,
        effort.Recover,
        effort.Lift,
        pools.Roll,
        contests.Attack,
        contests.Swing,
        contests.Grapple,
        contests.Escape,
        contests.Release,
        harm.SaveThenLand,
    )
    gm_actions = (blast.Throw, harm.Land, harm.SaveThenLand)
    lasting_fields = (
        *("health", "stun", "ap", "armour", "held_by", "holding"),
        *("stunned", "maimed", "helpless", "woken", "steadied"),
    )
    words = derived.HAZARD_NAMES | {
        "woken": tr("Woken by hand"),
        "steadied": tr("No longer Dying"),
        "held_by": derived.HAZARD_NAMES["grabbed"],
        "holding": tr("Holding"),
    }
    hazard_kinds = derived.HAZARD_NAMES

    def fighter_type(self) -> "type[MettleFighter]":
        from woundbox.core.mettle.fighter import MettleFighter

        return MettleFighter

    def state(self, sheet: MettleSheet) -> dict[str, Any]:
        return {
            "dead": sheet.dead,
            "health": sheet.health,
            "stun": sheet.stun,
            "ap": sheet.ap,
            "max_ap": derived.max_ap(sheet).value,
            "hazards": sorted(derived.hazards(sheet)),
        }

    def summary(self, sheet: MettleSheet) -> Sequence[tuple[str, str]]:
        full = derived.max_ap(sheet)
        return [
            (tr("Health"), tr("{n} of {most}", n=number(sheet.health), most=sheet.max_health)),
            (tr("Stun"), str(sheet.stun)),
            (tr("AP"), tr("{n} of {most}", n=sheet.ap, most=f"{full.value} ({full.why})")),
            (tr("Mettle"), str(sheet.mettle)),
        ]

    def revive(self, play: Play, sheet: MettleSheet) -> None:
        play.update(sheet, health=1)

    def unhurt(self, sheet: MettleSheet) -> MettleSheet:
        free = replace(sheet, stunned=False, maimed=False, held_by=(), holding=(), hazards=())
        return self.tidied(replace(free, health=sheet.max_health, stun=0, ap=sheet.base_ap))

    def is_hurt(self, sheet: MettleSheet) -> bool:
        return sheet.health < sheet.max_health or sheet.stun > 0 or sheet.maimed

    def mended_by_rest(self, sheet: MettleSheet) -> Mapping[str, str]:
        return {"stun": tr("Stun")} if sheet.stun else {}

    def rested(self, play: Play, sheet: MettleSheet) -> None:
        """No Scene lasts through a rest."""
        self.end_scene(play, sheet)
        if sheet.stun:
            play.tell(sheet, tr("Stun"), tr("cleared"), "good")

    def healing(self, sheet: MettleSheet, dice: str) -> Action:
        return harm.Heal(sheet.id, dice)

    def why_unable(self, sheet: MettleSheet) -> str:
        return effort.why_unable(sheet)

    def conditions(self, sheet: MettleSheet) -> Sequence[Condition]:
        return status.conditions(sheet)

    def hazard_effect(self, sheet: MettleSheet, hazard: Hazard) -> str:
        changes = []
        if hazard.dice:
            changes.append(trn("{by} die", "{by} dice", abs(hazard.dice), by=signed(hazard.dice)))
        if hazard.target:
            changes.append(
                trn(
                    "{by} success needed",
                    "{by} successes needed",
                    abs(hazard.target),
                    by=signed(hazard.target),
                )
            )
        effects = [status.EFFECTS[hazard.kind]] if hazard.kind in status.EFFECTS else []
        if changes:
            scope = sheet.rolls_text(hazard)
            effects.append(tr("{effect} on {rolls}", effect=listed(changes), rolls=scope))
        return "; ".join(effects)

    def outlook(self, sheet: MettleSheet) -> Outlook | None:
        return status.outlook(sheet)

    def oddities(self, sheet: MettleSheet) -> Sequence[str]:
        return status.oddities(sheet)

    def tidied(self, sheet: MettleSheet) -> MettleSheet:
        sheet = replace(super().tidied(sheet), health=min(sheet.health, sheet.max_health))
        stunned = "stunned" in derived.hazards(sheet)
        return replace(
            sheet,
            ap=0 if stunned else min(sheet.ap, derived.max_ap(sheet).value),
            helpless=sheet.helpless and sheet.health <= 0,
            woken=sheet.woken and (derived.health_downs(sheet) or derived.stun_downs(sheet)),
            steadied=sheet.steadied and derived.health_downs(sheet),
        )

    def topped_up(self, before: MettleSheet, after: MettleSheet) -> MettleSheet:
        health = after.health + max(0, after.max_health - before.max_health)
        gained = derived.max_ap(after).value - derived.max_ap(before).value
        # Taking armour off is play, not growth: it frees AP, but does not refill them.
        worn = {piece.id for piece in before.armour if piece.worn}
        if any(piece.id in worn and not piece.worn for piece in after.armour):
            gained = 0
        return replace(after, health=health, ap=after.ap + max(0, gained))

    def still_earned(self, before: MettleSheet, taken_back: MettleSheet) -> MettleSheet:
        down = taken_back.health <= 0
        dazed = taken_back.stun > derived.stunned_over(taken_back)
        return replace(
            taken_back,
            maimed=taken_back.maimed or (down and before.maimed),
            helpless=taken_back.helpless or (down and before.helpless),
            stunned=taken_back.stunned or (dazed and before.stunned),
        )

    def settle(self, play: Play, sheet: MettleSheet) -> None:
        if sheet.dead or (sheet.holding and derived.incapacity(sheet)):
            holds.end_all(play, sheet, as_held_too=sheet.dead)

    def drop_one_sided_ties(self, play: Play, sheet: MettleSheet) -> None:
        for other in sheet.holding:
            held = play.find(other.id)
            if isinstance(held, MettleSheet) and all(e.id != sheet.id for e in held.held_by):
                holds.let_go(play, sheet.as_other, other)
        for other in sheet.held_by:
            holder = play.find(other.id)
            if isinstance(holder, MettleSheet) and all(e.id != sheet.id for e in holder.holding):
                holds.let_go(play, other, sheet.as_other)

    def end_scene(self, play: Play, sheet: MettleSheet) -> None:
        holds.end_all(play, sheet, as_held_too=True)
        play.update(sheet, stun=0, stunned=False, ap=derived.max_ap(sheet).value)

    def part(self, play: Play, sheet: MettleSheet) -> None:
        holds.end_all(play, sheet, as_held_too=True)
