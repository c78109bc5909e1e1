"""Mettle's attacks and rolls for a group, and its days of rest."""

from woundbox.core.actions.group_rules import Attempt, GroupRules, Mending
from woundbox.core.actions.modifier import Modifier
from woundbox.core.errors import Refusal
from woundbox.core.mettle import chances, contests, harm, pools
from woundbox.core.mettle.sheet import MettleSheet
from woundbox.core.play import Play
from woundbox.core.sheet import RollKind
from woundbox.core.text import listed, number, shortened, tr, trn

_KINDS: dict[str, RollKind] = {"attack": "attack", "defence": "defence"}


class MettleGroupRules(GroupRules[MettleSheet]):
    """A modifier changes the number of dice. Health comes back at a rate that the GM chooses."""

    daily_healing_title = tr("Health a day")

    def usual_attack(
        self, sheet: MettleSheet, target: MettleSheet, easier_by: int, spend_points: bool
    ) -> Attempt:
        if not sheet.weapons:
            raise Refusal(tr("{name} has no weapon.", name=shortened(sheet.called)))
        weapon = sheet.weapons[0]
        attack = contests.Attack(
            sheet.as_other,
            target.as_other,
            modifier=Modifier(dice=easier_by),
            damage=weapon.damage,
            stun=weapon.stun,
            weapon=weapon.name,
            cost=weapon.cost,
            type=weapon.type,
        )
        return Attempt(attack, chances.of_contest(attack, sheet, target), weapon.name)

    def stat_roll(self, sheet: MettleSheet, stat: str, easier_by: int) -> Attempt:
        title, dice = sheet.stat_titles()[stat], sheet.named_numbers()[stat]
        kind, modifier = _KINDS.get(stat, "check"), Modifier(dice=easier_by)
        roll = pools.Roll(sheet.id, title, dice, None, kind, stat, modifier)
        return Attempt(roll, chances.of_roll(modifier.on(sheet), dice, kind, stat=stat), title)

    def mending(self, sheet: MettleSheet, daily_healing: int) -> Mending:
        lost, left, days = sheet.max_health - sheet.health, [], []
        if lost:
            health = tr("Health {n} of {most}", n=number(sheet.health), most=sheet.max_health)
            if daily_healing:
                days.append(-(-lost // daily_healing))
                health = trn(
                    "{health}, full in {n} more day",
                    "{health}, full in {n} more days",
                    days[0],
                    health=health,
                )
            left.append(health)
        if sheet.stun:
            left.append(tr("Stun"))
            days.append(1)
        if sheet.maimed:
            left.append(tr("Maimed until it is taken off"))
        return Mending(listed(left), max(days, default=None))

    def recuperate(self, play: Play, sheet: MettleSheet, healing: int, refill_points: bool) -> None:
        if healing and sheet.health < sheet.max_health:
            harm.Heal(sheet.id, healing).run(play)
