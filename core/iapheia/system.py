"""Iapheia's implementation of `RuleSystem`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec.structs import replace

from woundbox.core.dice.chance import Chance
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.iapheia import care, creation, derived, group, hits, rolls, status
from woundbox.core.iapheia.damage import parse_damage
from woundbox.core.iapheia.group_rules import IapheiaGroupRules
from woundbox.core.iapheia.harm import HARM_NAMES, Body
from woundbox.core.iapheia.sheet import ROLLED_STATS, IapheiaOptions, IapheiaSheet
from woundbox.core.play import Play, Timer
from woundbox.core.sheet import Hazard, NamedWound
from woundbox.core.system import Condition, Outlook, RuleSystem
from woundbox.core.text import listed, signed, tr, trc, trn

if TYPE_CHECKING:
    from woundbox.core.iapheia.fighter import IapheiaFighter


class Iapheia(IapheiaGroupRules, RuleSystem[IapheiaSheet]):
    """The Iapheia rule system, as the engine and the windows use it."""

    title = "Iapheia"
    sheet_type = IapheiaSheet
    actions = (
        hits.Hit,
        hits.Land,
        hits.MarkWound,
        hits.AddWound,
        hits.SetWound,
        hits.ClearWound,
        care.Rest,
        care.FirstAid,
        care.StopCare,
        rolls.Check,
        rolls.Attack,
        creation.RollAbilities,
        group.Blast,
        group.RestAll,
        group.RefillGrit,
        group.Treat,
        rolls.SaveThenLand,
    )
    gm_actions = (hits.Land, rolls.SaveThenLand)
    lasting_fields = ("grazes", "grit", "wounds", "armour", "task", "aid")
    words: ClassVar[Mapping[str, str]] = {
        "stats": tr("Stats"),
        "wounds": tr("Wounds"),
        "open": trc("of a wound", "Open"),
        "flesh": HARM_NAMES["flesh"],
        "mortal": HARM_NAMES["mortal"],
        "task": tr("Task"),
        "aid": tr("First aid"),
        "patient": tr("Patient"),
        "medic": tr("Medic"),
    }
    hazard_scope = "active"

    def hit_odds(self, dice: str, pt: int, grit: int, steps: int) -> dict[str, tuple[str, Chance]]:
        """Return each result's name and chance for an unhurt target, for `woundbox odds`."""
        from woundbox.core.iapheia.odds import hit_odds

        fields = fields_of(IapheiaSheet)
        body, grit = Body(fields["base_pt"].accept(pt)), fields["grit"].accept(grit)
        damage = parse_damage(dice)
        if grit and not damage.count:
            raise Refusal(tr("A bare number has no dice for Grit to cut."))
        found = hit_odds(body, damage, IapheiaOptions(), grit, steps)
        return {harm: (HARM_NAMES[harm], chance) for harm, chance in found.items()}

    def fighter_type(self) -> "type[IapheiaFighter]":
        from woundbox.core.iapheia.fighter import IapheiaFighter

        return IapheiaFighter

    def state(self, sheet: IapheiaSheet) -> dict[str, Any]:
        flesh, mortal = (
            sorted("open" if w.open else "stable" for w in sheet.wounds if w.kind == kind)
            for kind in ("flesh", "mortal")
        )
        return {
            "dead": sheet.dead,
            "pt": derived.pain_threshold(sheet).value,
            "grazes": sheet.grazes,
            "flesh": flesh,
            "mortal": mortal[0] if mortal else None,
            "grit": sheet.grit,
            "penalty_dice": derived.penalty_dice(sheet).value,
        }

    def summary(self, sheet: IapheiaSheet) -> Sequence[tuple[str, str]]:
        pt = derived.pain_threshold(sheet)
        wounds = [f"{status.wound_name(w)} ({status.time_left(sheet, w)})" for w in sheet.wounds]
        stats = [f"{derived.stat_title(s)} {getattr(sheet.stats, s)}" for s in ROLLED_STATS]
        return [
            (tr("Pain Threshold"), f"{pt.value} ({pt.why})"),
            (tr("Grazes"), str(sheet.grazes)),
            (tr("Wounds"), ", ".join(wounds) or tr("none")),
            (tr("Grit"), tr("{n} of {most}", n=sheet.grit, most=sheet.max_grit)),
            (tr("Stats"), ", ".join(stats)),
        ]

    def revive(self, play: Play, sheet: IapheiaSheet) -> None:
        care.stabilise(play, sheet)

    def unhurt(self, sheet: IapheiaSheet) -> IapheiaSheet:
        armour = tuple(replace(piece, broken=False) for piece in sheet.armour)
        rested = replace(sheet, grazes=0, wounds=(), task=None, aid=None)
        return replace(rested, grit=sheet.max_grit, armour=armour)

    def is_hurt(self, sheet: IapheiaSheet) -> bool:
        return bool(sheet.grazes or sheet.wounds)

    def has_healed(self, sheet: IapheiaSheet, wound: NamedWound) -> bool:
        return all(each.id != wound.id for each in sheet.wounds)

    def wound_to_name(self, sheet: IapheiaSheet) -> str:
        """The newest that has no words, or else the newest."""
        named = {each.id for each in sheet.named_wounds}
        return min((each.id for each in sheet.wounds[::-1]), key=named.__contains__, default="")

    def mended_by_rest(self, sheet: IapheiaSheet) -> Mapping[str, str]:
        return {"grazes": tr("Grazes")} if sheet.grazes else {}

    def rested(self, play: Play, sheet: IapheiaSheet) -> None:
        if sheet.grazes:
            play.tell(play.update(sheet, grazes=0), tr("Grazes"), tr("cleared"), "good")
        if sheet.grit < sheet.max_grit:
            play.tell(sheet, tr("Rest does not refill Grit"))

    def conditions(self, sheet: IapheiaSheet) -> Sequence[Condition]:
        return status.conditions(sheet)

    def hazard_effect(self, sheet: IapheiaSheet, hazard: Hazard) -> str:
        effects = [f"{signed(hazard.dice)}d{sheet.options.penalty_die}"] if hazard.dice else []
        if hazard.dice < 0:
            effects = [trn("{n} penalty die fewer", "{n} penalty dice fewer", -hazard.dice)]
        if hazard.target:
            effects.append(tr("target {n}", n=signed(hazard.target)))
        if not effects:
            return ""
        return tr("{effect} on {rolls}", effect=listed(effects), rolls=sheet.rolls_text(hazard))

    def outlook(self, sheet: IapheiaSheet) -> Outlook | None:
        return status.outlook(sheet)

    def oddities(self, sheet: IapheiaSheet) -> Sequence[str]:
        return status.oddities(sheet)

    def timers(self, sheet: IapheiaSheet) -> Iterable[Timer]:
        return care.timers(sheet)

    def fire(self, play: Play, sheet: IapheiaSheet, timer: Timer) -> None:
        care.fire(play, sheet, timer)

    def postponed(self, sheet: IapheiaSheet, seconds: int) -> IapheiaSheet:
        wounds = (w if w.due is None else replace(w, due=w.due + seconds) for w in sheet.wounds)
        return replace(
            super().postponed(sheet, seconds),
            wounds=tuple(wounds),
            task=sheet.task and replace(sheet.task, due=sheet.task.due + seconds),
            aid=sheet.aid and replace(sheet.aid, due=sheet.aid.due + seconds),
        )

    def tidied(self, sheet: IapheiaSheet) -> IapheiaSheet:
        sheet = super().tidied(sheet)
        return replace(sheet, grit=sheet.max_grit) if sheet.grit > sheet.max_grit else sheet

    def topped_up(self, before: IapheiaSheet, after: IapheiaSheet) -> IapheiaSheet:
        return replace(after, grit=after.grit + max(0, after.max_grit - before.max_grit))

    def settle(self, play: Play, sheet: IapheiaSheet) -> None:
        if sheet.dead and (sheet.task or sheet.aid):
            care.interrupt(play, sheet)

    def drop_one_sided_ties(self, play: Play, sheet: IapheiaSheet) -> None:
        care.drop_one_sided_aid(play, sheet)

    def part(self, play: Play, sheet: IapheiaSheet) -> None:
        if sheet.task and sheet.task.patient and play.find(sheet.task.patient.id):
            care.drop_task(play, sheet)
        if sheet.aid and play.find(sheet.aid.medic.id):
            care.drop_aid(play, sheet)
