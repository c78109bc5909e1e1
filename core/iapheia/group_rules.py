"""Iapheia's attacks and rolls for a group, and its days of rest."""

from woundbox.core.actions.group_rules import Attempt, GroupRules, Mending
from woundbox.core.actions.modifier import Modifier
from woundbox.core.clock import DAY, date_text
from woundbox.core.errors import Refusal
from woundbox.core.iapheia import derived, rolls, status
from woundbox.core.iapheia.sheet import IapheiaSheet, Wound
from woundbox.core.play import Play
from woundbox.core.text import listed, shortened, tr


class IapheiaGroupRules(GroupRules[IapheiaSheet]):
    """A modifier changes the target number. Wounds heal by their own timers."""

    points_title = tr("Grit")

    def usual_attack(
        self, sheet: IapheiaSheet, target: IapheiaSheet, easier_by: int, spend_points: bool
    ) -> Attempt:
        if not sheet.weapons:
            raise Refusal(tr("{name} has no weapon.", name=shortened(sheet.called)))
        weapon, modifier = sheet.weapons[0], Modifier(target=easier_by)
        attack = rolls.Attack(
            sheet.id,
            weapon.damage,
            weapon.type,
            weapon.name,
            target.as_other,
            modifier=modifier,
            best_buy=spend_points,
        )
        chance = derived.chance_to_hit(modifier.on(sheet), target, attack.defence)
        return Attempt(attack, chance, weapon.name, self.points_title if target.grit else "")

    def stat_roll(self, sheet: IapheiaSheet, stat: str, easier_by: int) -> Attempt:
        check = rolls.Check(sheet.id, stat, Modifier(target=easier_by))
        chance = derived.chance_to_pass(check.modifier.on(sheet), stat)
        return Attempt(check, chance, derived.stat_title(stat))

    def mending(self, sheet: IapheiaSheet, daily_healing: int) -> Mending:
        harm = [_wound_text(wound) for wound in sheet.wounds]
        days = [-((sheet.clock - w.due) // DAY) for w in sheet.wounds if w.due is not None]
        if sheet.grazes:
            harm.append(tr("Grazes"))
            days.append(1)
        return Mending(listed(harm), max(1, *days) if days else None)

    def recuperate(
        self, play: Play, sheet: IapheiaSheet, healing: int, refill_points: bool
    ) -> None:
        if refill_points and sheet.grit < sheet.max_grit:
            play.update(sheet, grit=sheet.max_grit)
            play.tell(sheet, tr("Grit refilled"), str(sheet.max_grit), "good")


def _wound_text(wound: Wound) -> str:
    name = status.wound_name(wound)
    if wound.due is None:
        return name
    if wound.open:
        return tr("{wound}, which worsens on {date}", wound=name, date=date_text(wound.due))
    if wound.kind == "flesh":
        return tr("{wound}, which heals on {date}", wound=name, date=date_text(wound.due))
    return tr("{wound}, which mends to Flesh on {date}", wound=name, date=date_text(wound.due))
