"""Mettle's panels as forms, for a phone."""

from collections.abc import Callable, Mapping, Sequence

from woundbox.core.actions.modifier import Modifier
from woundbox.core.dice.hit_text import KnownWeapon, read_hit
from woundbox.core.errors import Refusal
from woundbox.core.mettle import chances, contests, derived, effort, harm, pools
from woundbox.core.mettle.hit_display import ENDINGS, hit_odds
from woundbox.core.mettle.sheet import MOST_HEALTH, MOST_POOL, MettleSheet, Weapon
from woundbox.core.play import Action
from woundbox.core.presentation.bars import odds_bar
from woundbox.core.presentation.page_form import Form, Mate
from woundbox.core.reckoning import Reckoning
from woundbox.core.sheet import Other
from woundbox.core.text import shortened, tr
from woundbox.core.traits import attack_type, types_named


def _hit(form: Form[MettleSheet], *_: str) -> Action:
    sheet = form.sheet
    text, weapons = form.damage(tr("5, 3 stun or 1d6+1"), Weapon)
    known = [KnownWeapon(each.id, each.name, str(each.damage)) for each in weapons.values()]
    said = read_hit(text, known, {"stun": "stun", tr("Stun"): "stun"}, takes_later=True)
    weapon = weapons.get(said.weapon)
    stun = bool(said.kind or (weapon and weapon.stun)) or form.switch("stun", tr("Stun"))
    kind = attack_type(weapon.type) if weapon else ""
    if not kind and (guarded := [each for each in types_named(sheet.traits) if each != harm.STUN]):
        typed = next((each for each in guarded if each.removesuffix("s") in text.casefold()), "")
        choices = {"": tr("no type")} | {each: each for each in guarded}
        kind = typed or form.choice("type", tr("Type"), choices)
    form.dice = (*said.answers, *said.later)
    if not said.answers and (odds := hit_odds(sheet, said.damage, stun, type=kind)):
        form.bars += odds.bars()
    source = weapon.name if weapon else said.source
    return harm.Hit(sheet.id, said.damage, stun, source=source, type=kind)


def _roll(form: Form[MettleSheet], name: str = "", *_: str) -> Action:
    sheet, form.title, form.button = form.sheet, tr("Roll"), tr("Roll")
    rolls = {each.name: each for each in pools.own_rolls(sheet).values()}
    choices = {key: shortened(key) for key in rolls} | {"-": tr("Any pool")}
    roll = rolls.get(form.choice("stat", tr("Stat"), choices, name or "-")) or pools.Roll(
        sheet.id, tr("Pool"), form.number("pool", tr("Dice, before hazards"), 3, 0, MOST_POOL)
    )
    need = form.number("need", tr("Successes needed"), sheet.options.journeyman, 0, MOST_POOL)
    modifier = Modifier(dice=form.easier_by())
    _real_dice(form, derived.pool(modifier.on(sheet), (roll.pool, ""), roll.kind, roll.stat))
    chance = chances.of_roll(modifier.on(sheet), roll.pool, roll.kind, need, roll.stat)
    form.bars.append(odds_bar("", chance, tr("Success"), tr("Failure")))
    return pools.Roll(sheet.id, roll.name, roll.pool, need, roll.kind, roll.stat, modifier)


def _contest(form: Form[MettleSheet], way: str = "attack", weapon: str = "") -> Action:
    if way == "attack:by":
        return _defend(form)
    if way == "release":
        form.title = form.button = tr("Let go")
        held = _tied_to(form, form.sheet.holding, tr("You are holding nobody."))
        return contests.Release(form.sheet.as_other, held.other)
    return _attack(form, weapon) if way == "attack" else _wrestle(form, way == "escape")


def _attack(form: Form[MettleSheet], weapon_id: str) -> Action:
    sheet, form.title, form.button = form.sheet, tr("Attack"), tr("Attack")
    weapons = {each.id: each for each in sheet.weapons}
    labels = {key: f"{shortened(w.name)}, {harm.weapon_detail(w)}" for key, w in weapons.items()}
    chosen = form.choice("weapon", tr("Weapon"), labels | {"-": tr("Something else")}, weapon_id)
    weapon = weapons.get(chosen) or Weapon(
        id="-",
        name=tr("Something else"),
        damage=form.number("damage", tr("Damage"), 1, 0, MOST_HEALTH),
        stun=form.switch("stun", tr("Stun"), True),
    )
    mate = form.target(tr("No target: just roll"))
    modifier = Modifier(dice=form.easier_by())
    if mate is None:
        _real_dice(form, derived.pool(modifier.on(sheet), (sheet.attack, ""), "attack"))
    if warning := effort.stunned_warning(sheet, weapon.cost):
        form.note(warning)
    if mate is None:
        return contests.Swing(
            sheet.id, weapon.name, weapon.damage, weapon.stun, weapon.cost, modifier
        )
    attack = contests.Attack(
        sheet.as_other,
        mate.other,
        modifier=modifier,
        damage=weapon.damage,
        stun=weapon.stun,
        weapon=weapon.name,
        cost=weapon.cost,
        type=attack_type(weapon.type),
    )
    _add_odds(form, attack, mate, "attack")
    return attack


def _defend(form: Form[MettleSheet]) -> Action:
    """Against someone with no sheet. The GM makes the attacks of those who have one."""
    sheet, form.title, form.button = form.sheet, tr("Defend"), tr("Roll")
    successes = _their_successes(form)
    damage = form.number("damage", tr("Damage"), 1, 0, MOST_HEALTH)
    stun, modifier = form.switch("stun", tr("Stun")), Modifier(dice=form.easier_by())
    attack = contests.Attack(
        Other.named(""),
        sheet.as_other,
        successes,
        target_modifier=modifier,
        damage=damage,
        stun=stun,
    )
    _real_dice(form, attack.terms(None, sheet).their)
    chance = chances.of_contest(attack, None, sheet)
    form.bars.append(odds_bar("", chance.opposite(), *reversed(ENDINGS["attack"])))
    return attack


def _wrestle(form: Form[MettleSheet], escapes: bool) -> Action:
    sheet, form.button = form.sheet, tr("Roll")
    form.title = tr("Escape") if escapes else tr("Grapple")
    if escapes:
        mate = _tied_to(form, sheet.held_by, tr("Nobody is holding you."))
    else:
        mate = form.target(tr("Someone with no sheet")) or Mate(Other.named(""), None, True)
    successes = _their_successes(form) if mate.other.is_a_name else 0
    modifier = Modifier(dice=form.easier_by())
    kind = contests.Escape if escapes else contests.Grapple
    contest = kind(sheet.as_other, mate.other, successes, modifier)
    _add_odds(form, contest, mate, "escape" if escapes else "grapple")
    return contest


def _real_dice(form: Form[MettleSheet], pool: Reckoning | None) -> None:
    form.real_dice([form.sheet.options.die] * (pool.value if pool else 0))


def _their_successes(form: Form[MettleSheet]) -> int:
    usual = form.sheet.options.journeyman
    return form.number("successes", tr("Their successes"), usual, 0, MOST_POOL)


def _tied_to(form: Form[MettleSheet], others: Sequence[Other], none: str) -> Mate:
    """One of those in a hold with the character, who need not be seen."""
    if not others:
        raise Refusal(none)
    mates = {each.id: Mate(each, None, True) for each in others}
    mates |= {each.other.id: each for each in form.mates if each.other.id in mates}
    names = {key: shortened(each.other.name) for key, each in mates.items()}
    return mates[form.choice("other", tr("The other one"), names)]


def _add_odds(form: Form[MettleSheet], contest: contests.Contest, mate: Mate, kind: str) -> None:
    opponent = mate.sheet if isinstance(mate.sheet, MettleSheet) else None
    _real_dice(form, contest.terms(form.sheet, opponent).own)
    if opponent or mate.other.is_a_name:
        chance = chances.of_contest(contest, form.sheet, opponent)
        form.bars.append(odds_bar("", chance, *ENDINGS[kind]))
    else:
        form.note(tr("The GM has not shown this one’s numbers."))


FORMS: Mapping[str, Callable[..., Action]] = {"hit": _hit, "contest": _contest, "roll": _roll}
