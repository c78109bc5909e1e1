"""Damage, Stun and healing."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import astuple, replace

from woundbox.core.actions.blast import Save, Saved, ask_for_save, with_causes
from woundbox.core.actions.roll_tables import wound_landed
from woundbox.core.dice import notation
from woundbox.core.dice.bare_faces import bare_faces
from woundbox.core.dice.expression import Expression, value_of
from woundbox.core.dice.source import Die, noting_called
from woundbox.core.errors import Refusal
from woundbox.core.events import Tone
from woundbox.core.fields import whole_number
from woundbox.core.mettle import blast, derived, pools
from woundbox.core.mettle.sheet import MOST_HEALTH, MOST_STUN, MettleSheet, Weapon
from woundbox.core.play import Action, Play
from woundbox.core.reckoning import Reckoning, reckon
from woundbox.core.text import listed, number, shortened, tr, trn
from woundbox.core.traits import Guard, guard_against

STUN = "stun"
"""The attack type that every hit of Stun Damage has, besides its own."""


class Hit(Action, frozen=True, tag="mettle.Hit"):
    """Deal damage or Stun (dice, a number or bare faces) to a character, less their Protection."""

    who: str
    damage: str
    stun: bool = False
    ignore_armour: bool = False
    source: str = ""
    type: str = ""
    marked: bool = False
    """Whether boxes were marked by hand, which traits do not lessen."""
    saved: Saved | None = None
    """The Save that was made against it, if it corrects a blast's hit."""

    def run(self, play: Play) -> str:
        sheet = play.living(self.who, MettleSheet)
        amount, dice = roll_damage(play, sheet, self.damage)
        hit = Land(sheet.id, amount, self.stun, self.source, tuple(dice), self.ignore_armour)
        deliver(play, replace(hit, type=self.type, marked=self.marked, saved=self.saved))
        return tr("Hit ({result})", result=amount_text(int(play.result["damage"]), self.stun))


class Blast(Action, frozen=True, tag="mettle.Blast"):
    """Hit several targets with the same amount or roll, each reduced by their own armour."""

    who: tuple[str, ...]
    damage: str
    stun: bool = False
    source: str = ""
    ignore_armour: bool = False
    type: str = ""
    thrower: str = ""
    save: Save | None = None
    only_rolls: bool = False
    """For a dry run: stop after the damage and the Saves, so that no Mettle roll is made yet."""

    def run(self, play: Play) -> str:
        targets = play.targets(dict.fromkeys(self.who), MettleSheet)
        if self.save:
            blast.check_save(targets, self.save)
        wielder = targets[0]
        if self.thrower:
            wielder = blast.Throw(self.thrower, self.source).at(play, targets, MettleSheet)
        amount, dice = roll_damage(play, wielder, self.damage)
        saves = {
            each.id: blast.roll_save(play, each, self.save)
            for each in targets
            if self.save and not (play.is_remote(each.id) and blast.save_pool(each, self.save))
        }
        hit = Land("", amount, self.stun, self.source, tuple(dice), self.ignore_armour, self.type)
        for each in () if self.only_rolls else targets:
            if self.save and each.id not in saves:
                waiting = SaveThenLand(*astuple(replace(hit, who=each.id)), save=self.save)
                stat = blast.save_stats(each)[self.save.stat]
                ask_for_save(play, each, stat, self.source, waiting)
                play.result["damage"] = amount
            else:
                deliver(play, replace(hit, who=each.id, saved=saves.get(each.id)))
        return trn("Hit {n} target", "Hit {n} targets", len(targets))


class Land(Action, frozen=True, tag="mettle.Land"):
    """The part of any hit that its victim's sheet keeps: an amount, with the dice that gave it."""

    who: str
    amount: int
    stun: bool = False
    source: str = ""
    dice: tuple[Die, ...] = ()
    ignore_armour: bool = False
    type: str = ""
    marked: bool = False
    saved: Saved | None = None

    def run(self, play: Play) -> str:
        _strike(play, play.living(self.who, MettleSheet), self)
        return tr("Hit ({result})", result=amount_text(int(play.result["damage"]), self.stun))


class SaveThenLand(Land, frozen=True, kw_only=True, tag="mettle.SaveThenLand"):
    """One victim's share of a blast, left for their player to roll the Save."""

    save: Save

    def run(self, play: Play) -> str:
        sheet = play.living(self.who, MettleSheet)
        blast.check_save([sheet], self.save)
        saved = blast.roll_save(play, sheet, self.save)
        deliver(play, replace(Land(*astuple(self)[:-1]), saved=saved))
        return tr("Hit ({result})", result=amount_text(int(play.result["damage"]), self.stun))


class Heal(Action, frozen=True, tag="mettle.Heal"):
    """Raise a character's Health, up to its maximum."""

    who: str
    amount: int | str
    """A number, or text: a number, dice or bare faces."""

    def run(self, play: Play) -> str:
        sheet = play.living(self.who, MettleSheet)
        if isinstance(self.amount, int):
            return _heal(play, sheet, self.amount)
        if bare := bare_faces(self.amount):
            return _heal(play, sheet, bare.total, bare.dice)
        expression = notation.parse(self.amount, sheet.named_numbers())
        if not expression.terms:
            return _heal(play, sheet, whole_number(self.amount))
        # As a part, it is kept even if it heals nothing: a merge may put a hit before it.
        with play.part(sheet.id, self):
            amount, dice = expression.roll(play.dice, sheet.id, tr("Healing"))
            return _heal(play, sheet, max(0, amount), dice)


def _heal(play: Play, before: MettleSheet, amount: int, dice: Sequence[Die] = ()) -> str:
    if amount < 0:
        raise Refusal(tr("Healing is 0 or more."))
    after = play.update(before, health=min(before.max_health, before.health + amount))
    after = play.put(play.system(after).tidied(after))
    gained = after.health - before.health
    ended = _new_hazards(after, before)
    outcome = tr("no longer {hazards}", hazards=listed(ended)) if ended else ""
    text, why = noting_called(tr("Healed {n}", n=gained), dice), _health_text(before, after)
    if dice:
        why = f"{tr('The roll came to {n}.', n=amount)} {why}"
    play.tell(after, text, outcome, "good", why=why, dice=dice)
    return tr("Heal {n}", n=gained)


def amount_text(amount: int, stun: bool) -> str:
    return tr("{n} Stun", n=amount) if stun else tr("{n} damage", n=amount)


def weapon_detail(weapon: Weapon) -> str:
    cost = tr("{n} AP", n=weapon.cost) if weapon.cost else ""
    return ", ".join(filter(None, (amount_text(weapon.damage, weapon.stun), weapon.type, cost)))


def parse_damage(text: str) -> Expression:
    expression = notation.parse_amount(text)
    if not expression.terms and value_of(expression.root) < 0:
        raise Refusal(tr("Damage is 0 or more; healing has its own control."))
    return expression


def roll_damage(play: Play, sheet: MettleSheet, text: str) -> tuple[int, list[Die]]:
    if bare := bare_faces(text):
        return max(0, bare.total), bare.dice
    amount, dice = parse_damage(text).roll(play.dice, sheet.id, tr("Damage"))
    return max(0, amount), dice


class Blow(NamedTuple):
    """The result of a hit: the damage taken, the new sheet, and whether a Mettle roll is due."""

    taken: Reckoning
    sheet: MettleSheet
    calls_for_roll: bool = False


def guard_of(sheet: MettleSheet, stun: bool, type: str = "") -> Guard | None:
    return guard_against(sheet.traits, type, STUN if stun else "")


def struck(
    before: MettleSheet, amount: int, stun: bool, ignore_armour: bool = False, type: str = ""
) -> Blow:
    """Apply damage to a sheet, stopping short of the Mettle roll. This is pure, with no events."""
    taken = _past_armour(before, amount, stun, ignore_armour)
    return _suffered(before, _lessened(taken, guard_of(before, stun, type)), stun)


def _past_armour(sheet: MettleSheet, amount: int, stun: bool, ignore_armour: bool) -> Reckoning:
    armour = () if ignore_armour else derived.protection(sheet, stun).parts
    return reckon((amount, tr("incoming")), ((-n, name) for n, name in armour), least=0)


def _lessened(taken: Reckoning, guard: Guard | None) -> Reckoning:
    if not guard or (left := guard.lessened(taken.value)) == taken.value:
        return taken
    return Reckoning(left, (*taken.parts, (left - taken.value, guard.names)))


def _suffered(before: MettleSheet, taken: Reckoning, stun: bool) -> Blow:
    if not taken.value:
        return Blow(taken, before)
    if stun:
        after = replace(before, stun=min(MOST_STUN, before.stun + taken.value), woken=False)
    else:
        health = max(-MOST_HEALTH, before.health - taken.value)
        after = replace(before, health=health, woken=False, steadied=False)
        if health <= derived.death_at(after):
            return Blow(taken, replace(after, dead=True))
    at_zero = after.health <= 0 and after.options.at_zero != "dying"
    if at_zero and not stun:
        after = replace(after, maimed=True)
    if after.stun > derived.stunned_over(after):
        after = replace(after, stunned=True, ap=0)
    return Blow(taken, after, at_zero and (after.options.stun_forces_roll or not stun))


def land(
    play: Play,
    before: MettleSheet,
    amount: int,
    stun: bool,
    source: str,
    dice: Sequence[Die] = (),
    ignore_armour: bool = False,
    type: str = "",
) -> None:
    deliver(play, Land(before.id, amount, stun, source, tuple(dice), ignore_armour, type))


def deliver(play: Play, hit: Land) -> None:
    """Land a hit as the victim's own part of the action."""
    with play.part(hit.who, hit):
        _strike(play, play.get(hit.who, MettleSheet), hit)


def _strike(play: Play, before: MettleSheet, hit: Land) -> None:
    stun, source, dice = hit.stun, hit.source, hit.dice
    incoming = hit.saved.lessened(hit.amount) if hit.saved else hit.amount
    past_armour = _past_armour(before, incoming, stun, hit.ignore_armour)
    guard = None if hit.marked else guard_of(before, stun, hit.type)
    taken, after, calls_for_roll = _suffered(before, _lessened(past_armour, guard), stun)
    play.result["damage"] = taken.value
    text = ", ".join(filter(None, (shortened(source, 60), amount_text(taken.value, stun))))
    text = noting_called(text, dice)
    by_save = hit.saved.explained(hit.amount) if hit.saved else ""
    text = with_causes(text, by_save, guard.explained(past_armour.value) if guard else "")
    reasons = [hit.saved.why] if hit.saved else []
    if incoming and len(taken.parts) > 1:
        reasons.append(f"{taken.why}: {taken.value}.")
    if not taken.value:
        play.tell(before, text, tr("no effect"), "good", why=" ".join(reasons), dice=dice)
        return

    play.put(after)
    if stun:
        reasons.append(tr("Stun {old} → {new}.", old=before.stun, new=after.stun))
    else:
        reasons.append(_health_text(before, after))
    if after.dead:
        reasons.append(
            tr("Death comes at {n} Health (0 − Mettle).", n=number(derived.death_at(after)))
        )
        play.tell(after, text, tr("dead"), "fatal", why=" ".join(reasons), dice=dice)
        return

    if derived.stun_downs(after):
        reasons.append(tr("Stun {n} is over twice Health.", n=after.stun))
    elif after.stun > derived.stunned_over(after):
        reasons.append(tr("Stun {n} is over Health.", n=after.stun))
    gained = _new_hazards(before, after)
    tone: Tone = "grave" if derived.incapacity(after) or after.health <= 0 else "minor"
    play.tell(after, text, ", ".join(gained), tone, why=" ".join(reasons), dice=dice)
    if calls_for_roll:
        _mettle_roll(play, after)
    after = play.get(before.id, MettleSheet)
    kinds = {
        "damage": not stun,
        "down": not stun and after.health <= 0,
        "stunned": after.stunned and not before.stunned,
        "helpless": after.helpless and not before.helpless,
    }
    wound_landed(play, after.id, *filter(kinds.get, kinds))


def _mettle_roll(play: Play, sheet: MettleSheet) -> None:
    if "helpless" in derived.hazards(sheet):
        return
    pool = derived.pool(sheet, (sheet.mettle, tr("Mettle")), "check", "mettle")
    needed = pools.successes_needed(sheet, "check", None, "mettle")
    passed, text, result = pools.roll_against(play, sheet, tr("Mettle roll"), pool, needed)
    if passed:
        play.tell(sheet, text, tr("holds on"), "good", why=result.why, dice=result.dice)
    else:
        play.update(sheet, helpless=True)
        play.tell(sheet, text, tr("Helpless"), "grave", why=result.why, dice=result.dice)


def _new_hazards(before: MettleSheet, after: MettleSheet) -> list[str]:
    had = derived.hazards(before)
    return [derived.HAZARD_NAMES[kind] for kind in derived.hazards(after) if kind not in had]


def _health_text(before: MettleSheet, after: MettleSheet) -> str:
    return tr("Health {old} → {new}.", old=number(before.health), new=number(after.health))
