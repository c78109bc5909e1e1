"""Checks and attacks, which roll a d20 at or under a target."""

from collections.abc import Container

from msgspec.structs import astuple, replace

from woundbox.core.actions.blast import Save, Saved
from woundbox.core.actions.modifier import Modifier
from woundbox.core.actions.pack import spend_ammunition
from woundbox.core.dice.source import Called, Die, noting_called, shown_total
from woundbox.core.errors import Refusal
from woundbox.core.events import Tone
from woundbox.core.iapheia import derived, hits
from woundbox.core.iapheia.best_buy import best_buy
from woundbox.core.iapheia.damage import damage_after, parse_damage
from woundbox.core.iapheia.sheet import ABILITIES, ROLLED_STATS, IapheiaSheet
from woundbox.core.play import Action, Play
from woundbox.core.reckoning import Reckoning
from woundbox.core.sheet import Other
from woundbox.core.text import number, shortened, tr


class Check(Action, frozen=True, tag="iapheia.Check"):
    """Roll a d20, plus any penalty dice, at or under one of a character's stats."""

    who: str
    stat: str
    modifier: Modifier = Modifier()

    def run(self, play: Play) -> str:
        sheet = self.modifier.on(play.living(self.who, IapheiaSheet))
        check_stat(self.stat)
        title = derived.stat_title(self.stat)
        is_check = self.stat in ABILITIES
        name = tr("{stat} check", stat=title) if is_check else tr("{stat} roll", stat=title)
        target = derived.target_number(sheet, self.stat)
        success, text, why, dice = _roll_under(play, sheet, self.stat, name, target)
        outcome = tr("success") if success else tr("failure")
        tone: Tone = "good" if success else "grave"
        play.tell(sheet, f"{name}, {text}", outcome, tone, why=why, dice=dice)
        return name


class Attack(Action, frozen=True, tag="iapheia.Attack"):
    """Roll to hit and, on a hit, roll damage and deal it to the target, who may spend Grit.

    `defence` is used only for a target who has no sheet.
    """

    who: str
    damage: str
    type: str = ""
    weapon: str = ""
    target: Other | None = None
    defence: int = 10
    grit: int = 0
    modifier: Modifier = Modifier()
    """For the roll to hit."""
    best_buy: bool = False
    """Whether the target spends the Grit that is the best buy, instead of `grit`."""

    def run(self, play: Play) -> str:
        sheet = self.modifier.on(play.living(self.who, IapheiaSheet))
        if self.target and self.target.id == self.who:
            raise Refusal(tr("Nobody attacks themselves."))
        victim = play.partner(self.target, IapheiaSheet) if self.target else None
        if victim:
            play.refuse_if_away(self.who)
        damage = parse_damage(self.damage)
        weapon = shortened(self.weapon, 60) or self.damage.strip()

        target = derived.target_number(sheet, "attack")
        if self.target:
            target = derived.to_hit(sheet, victim, self.defence)
        left = spend_ammunition(play, sheet, self.weapon)
        hit, text, why, dice = _roll_under(play, sheet, "attack", tr("To hit"), target)
        why = f"{why} {left}".strip()
        outcome = tr("hit") if hit else tr("miss")
        purpose = tr("{roll} hits. Damage", roll=text)
        if hit and not victim:
            rolled = hits.roll_damage(play, sheet, damage, purpose)
            amount = damage_after([die.face for die in rolled], damage.modifier, 0)
            play.result["damage"] = amount
            outcome = noting_called(tr("hit for {n}", n=amount), rolled)
            why = f"{why} {hits.sum_text(rolled, damage.modifier, amount)}".strip()
            dice += rolled

        # A victim's log gets the same line, and there a hit is no good news.
        tone: Tone = "plain" if not hit else "serious" if victim else "good"
        if self.target:
            name = victim.called if victim else self.target.name
            text = tr(
                "{who} attacks {target} with {weapon}, {roll}",
                who=sheet.called,
                target=name,
                weapon=weapon,
                roll=text,
            )
            play.tell([sheet, victim], text, outcome, tone, why=why, dice=dice)
        else:
            play.tell(sheet, f"{weapon}, {text}", outcome, tone, why=why, dice=dice)
        if hit and victim:
            rolled = hits.roll_damage(play, sheet, damage, purpose)
            grit, asks = self.grit, play.is_remote(victim.id)
            if self.best_buy and not asks:
                grit = best_buy(play, victim, damage.modifier, rolled, self.type)
            blow = hits.rolled_hit(victim, damage, rolled, self.type, grit, weapon)
            hits.land(play, blow, asks, shortened(sheet.called))
        return tr("Attack with {weapon}", weapon=shortened(weapon))

    def by_player(self, who: str, sheets: Container[str]) -> Action | None:
        """A target's Grit is not the attacker's to spend."""
        return replace(self, best_buy=True) if self.who == who and not self.grit else None


class SaveThenLand(hits.Land, frozen=True, kw_only=True, tag="iapheia.SaveThenLand"):
    """One victim's share of a blast, left for their player to roll the Save."""

    save: Save

    def run(self, play: Play) -> str:
        saved = roll_save(play, play.living(self.who, IapheiaSheet), self.save)
        hit = hits.Land(*astuple(self)[:-1])
        return hits.land(play, replace(hit, saved=saved), asks=True)


def check_stat(stat: str) -> None:
    if stat not in ROLLED_STATS:
        raise Refusal(tr("There is no stat called “{name}”.", name=shortened(stat)))


def roll_save(play: Play, sheet: IapheiaSheet, save: Save) -> Saved:
    title, target = derived.stat_title(save.stat), derived.target_number(sheet, save.stat)
    purpose = tr("{stat} roll of {name}", stat=title, name=shortened(sheet.called))
    passed, text, why, _ = _roll_under(play, sheet, save.stat, purpose, target)
    return Saved(f"{title} {text}", why, save.on_success if passed else "all")


def _roll_under(
    play: Play, sheet: IapheiaSheet, stat: str, purpose: str, target: Reckoning
) -> tuple[bool, str, str, list[Die]]:
    need = derived.check_dice(sheet, stat, purpose)
    has_penalty = len(need.sides) > 1
    answer = play.dice.roll_or_total(replace(need, takes_total=True))
    if isinstance(answer, Called):
        total, dice = answer.total, [shown_total(answer.total)]
        rolled = noting_called(str(total), dice)
    else:
        total = sum(answer)
        dice = [Die(20, answer[0]), *(Die(need.sides[-1], n, ("penalty",)) for n in answer[1:])]
        rolled = " + ".join(map(str, answer)) + (f" = {total}" if has_penalty else "")
    text = tr("{rolled} against {target}", rolled=rolled, target=number(target.value))
    why = tr("It needs to be at or under {target}.", target=target.why)
    if has_penalty:
        reasons = derived.penalty_dice(sheet, stat).why
        why += " " + tr("Penalty dice: {why}.", why=reasons)
    success = play.result["success"] = total <= target.value
    return success, text, why, dice
