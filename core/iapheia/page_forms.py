"""Iapheia's panels as forms, for a phone."""

from collections.abc import Callable, Mapping

from woundbox.core.actions.modifier import Modifier
from woundbox.core.clock import span_text
from woundbox.core.dice.hit_text import KnownWeapon, read_hit
from woundbox.core.iapheia import care, derived, hits, rolls
from woundbox.core.iapheia.damage import parse_damage
from woundbox.core.iapheia.hit_display import (
    GRIT_NEEDS_FACES,
    USUAL_TYPES,
    hit_odds,
    last_type,
    to_hit,
    type_implied,
)
from woundbox.core.iapheia.sheet import ROLLED_STATS, IapheiaSheet, Weapon
from woundbox.core.play import Action
from woundbox.core.presentation.bars import odds_bar
from woundbox.core.presentation.page_form import Form
from woundbox.core.sheet import Other
from woundbox.core.text import shortened, tr


def _hit(form: Form[IapheiaSheet], _: str = "") -> Action:
    sheet = form.sheet
    text, weapons = form.damage(tr("9, 5 4 or 2d6"), Weapon)
    guarded = derived.types_that_matter(sheet)
    types = {name: name for name in (*USUAL_TYPES, *sorted(guarded))}
    known = [KnownWeapon(each.id, each.name, each.damage) for each in weapons.values()]
    said = read_hit(text, known, types, takes_grit=True)
    weapon = weapons.get(said.weapon)
    kind = said.kind or (derived.attack_type(weapon.type) if weapon else type_implied(text)) or ""
    if guarded and not kind:
        kind = form.choice("type", tr("Type"), {"": tr("no type")} | types, last_type(sheet))
    form.dice = said.answers
    if odds := hit_odds(sheet, sheet, said.damage, kind, rolled=False):
        form.bars += [] if said.answers else odds.bars()
    if sheet.grit and said.damage.isdigit():
        form.note(GRIT_NEEDS_FACES)
    source = weapon.name if weapon else said.source
    return hits.Hit(sheet.id, said.damage, kind, said.grit or 0, source, asks=said.grit is None)


def _attack(form: Form[IapheiaSheet], weapon_id: str = "") -> Action:
    sheet, form.title, form.button = form.sheet, tr("Attack"), tr("Attack")
    weapons = {each.id: each for each in sheet.weapons}
    labels = {key: f"{shortened(each.name)} {each.damage}" for key, each in weapons.items()}
    chosen = form.choice("weapon", tr("Weapon"), labels | {"-": tr("Something else")}, weapon_id)
    weapon = weapons.get(chosen) or Weapon(
        id="-", name="", damage=form.text("damage", tr("Damage"), "1d4"), type=""
    )
    mate = form.target(tr("No target: just roll"))
    modifier = Modifier(target=form.easier_by())
    damage = parse_damage(weapon.damage)
    form.real_dice(derived.check_dice(sheet, "attack").sides, [damage.sides] * damage.count)
    victim = mate.sheet if mate and isinstance(mate.sheet, IapheiaSheet) else None
    if mate and not victim:
        form.note(tr("The GM has not shown this one’s numbers."))
    else:
        chance, roll = to_hit(modifier.on(sheet), victim, 10)
        form.bars.append(odds_bar("", chance, tr("Hit"), tr("Miss")))
        form.note(roll)
    target = mate.other if mate else None
    return rolls.Attack(
        sheet.id, weapon.damage, weapon.type, weapon.name, target, modifier=modifier
    )


def _check(form: Form[IapheiaSheet], stat: str = "") -> Action:
    form.title, form.button = tr("Check"), tr("Roll")
    titles = {each: derived.stat_title(each) for each in ROLLED_STATS}
    stat = form.choice("stat", tr("Stat"), titles, stat)
    modifier = Modifier(target=form.easier_by())
    form.real_dice(derived.check_dice(form.sheet, stat).sides)
    chance = derived.chance_to_pass(modifier.on(form.sheet), stat)
    form.bars.append(odds_bar("", chance, tr("Success"), tr("Failure")))
    return rolls.Check(form.sheet.id, stat, modifier)


def _first_aid(form: Form[IapheiaSheet], patient: str = "") -> Action:
    sheet, form.title, form.button = form.sheet, tr("First aid"), tr("Start")
    mates = sorted(form.mates, key=lambda each: each.is_opponent)
    bleeding = [each.other.id for each in mates if _bleeds(each.sheet) and not each.is_opponent]
    if _bleeds(sheet) and not patient:
        form.note(tr("A friend treats you from their own sheet, with First aid."))
    mate = form.mate(
        tr("Patient"),
        mates,
        tr("Me, by someone with no sheet") if _bleeds(sheet) else tr("Someone with no sheet"),
        patient or ("-" if _bleeds(sheet) and not sheet.aid else next(iter(bleeding), "-")),
    )
    time = span_text(care.aid_takes(mate.sheet if mate else sheet, sheet))
    wait = form.switch("wait", tr("Ask the GM to pass the {time}", time=time))
    if mate is None and _bleeds(sheet):
        return care.FirstAid(sheet.as_other, Other.named(""), wait)
    return care.FirstAid(mate.other if mate else Other.named(""), sheet.as_other, wait)


def _bleeds(sheet: object) -> bool:
    return isinstance(sheet, IapheiaSheet) and any(wound.open for wound in sheet.wounds)


FORMS: Mapping[str, Callable[..., Action]] = {
    "hit": _hit,
    "attack": _attack,
    "check": _check,
    "first_aid": _first_aid,
}
