"""Numbers derived from an Iapheia sheet, each with its explanation."""

from woundbox.core.dice.chance import Chance, at_or_under
from woundbox.core.dice.source import Need
from woundbox.core.fields import fields_of
from woundbox.core.iapheia.harm import HARM_NAMES, ROWS, Body, Harm, escalated, threshold
from woundbox.core.iapheia.sheet import Armour, IapheiaSheet, Stats, Wound
from woundbox.core.pack import modifiers_on
from woundbox.core.reckoning import Reckoning, reckon
from woundbox.core.sheet import RollKind
from woundbox.core.text import tr, trn
from woundbox.core.traits import attack_type as attack_type
from woundbox.core.traits import guard_against, is_among, types_named


def types_that_matter(sheet: IapheiaSheet) -> list[str]:
    """The attack types that the character's traits or armour tell apart."""
    of_armour = (attack_type(name) for piece in sheet.armour for name in piece.against)
    return list(dict.fromkeys(filter(None, (*types_named(sheet.traits), *of_armour))))


def _armour_in_order(sheet: IapheiaSheet, against: str) -> list[Armour]:
    pieces = [
        piece
        for piece in sheet.armour
        if piece.worn and not piece.broken
        if not piece.against or is_among(against, piece.against)
    ]
    return sorted(pieces, key=lambda piece: (-piece.bonus, piece.breakable))


def armour_that_counts(sheet: IapheiaSheet, against: str = "") -> Armour | None:
    return next(iter(_armour_in_order(sheet, against)), None)


def body_of(sheet: IapheiaSheet, against: str = "") -> Body:
    armour = tuple((piece.bonus, piece.breakable) for piece in _armour_in_order(sheet, against))
    wounds = sheet.has("flesh"), sheet.has("mortal"), sheet.dead
    return Body(sheet.base_pt, sheet.grazes, *wounds, armour, guard_against(sheet.traits, against))


def pain_threshold(sheet: IapheiaSheet, against: str = "") -> Reckoning:
    piece = armour_that_counts(sheet, against)
    changes = [(piece.bonus, piece.name)] if piece else []
    changes.append((-sheet.grazes, trn("Graze", "Grazes", sheet.grazes)))
    value = threshold(sheet.base_pt, piece.bonus if piece else 0, sheet.grazes)
    return Reckoning(value, reckon((sheet.base_pt, tr("base")), changes).parts)


def special_thresholds(sheet: IapheiaSheet) -> dict[str, Reckoning]:
    """Return the PT against each attack type for which armour makes it differ from the usual."""
    usual = pain_threshold(sheet).value
    types = dict.fromkeys(attack_type(name) for piece in sheet.armour for name in piece.against)
    return {name: pt for name in types if (pt := pain_threshold(sheet, name)).value != usual}


def result_of(sheet: IapheiaSheet, row: Harm) -> Harm:
    return escalated(row, sheet.has("flesh"), sheet.has("mortal"))


def thresholds(sheet: IapheiaSheet, against: str = "") -> list[tuple[Harm, int, bool]]:
    """List (result, least damage, whether wounds lowered it) for each result above a Graze."""
    pt = pain_threshold(sheet, against).value
    found: dict[Harm, tuple[Harm, int, bool]] = {}
    for times, row in enumerate(ROWS[1:], 1):
        result = result_of(sheet, row)
        found.setdefault(result, (result, times * pt, result != row))
    return list(found.values())


def is_penalising(wound: Wound) -> bool:
    return wound.open or wound.kind == "mortal"


def roll_kind(stat: str) -> RollKind:
    if stat in ("defence", "save"):
        return "defence"
    return "attack" if stat == "attack" else "check"


def penalty_dice(sheet: IapheiaSheet, stat: str = "") -> Reckoning:
    """With no stat, those on any check."""
    kind = roll_kind(stat)
    wounds = [wound for wound in sheet.wounds if is_penalising(wound) and kind != "defence"]
    counted = wounds if sheet.options.penalties_stack else wounds[:1]
    parts = [(1, HARM_NAMES[wound.kind]) for wound in counted]
    parts += [(each.dice, each.name) for each in modifiers_on(sheet, kind, stat)]
    return reckon(None, parts, least=0, most=100)


def stat_title(stat: str) -> str:
    return fields_of(Stats)[stat].title


def target_number(sheet: IapheiaSheet, stat: str) -> Reckoning:
    changes = [(each.target, each.name) for each in modifiers_on(sheet, roll_kind(stat), stat)]
    return reckon((getattr(sheet.stats, stat), stat_title(stat)), changes)


def to_hit(sheet: IapheiaSheet, victim: IapheiaSheet | None, defence: int) -> Reckoning:
    """Return an attack's target number. `defence` is used only if the victim has no sheet."""
    if victim:
        defence = target_number(victim, "defence").value
    base, *changes = target_number(sheet, "attack").parts
    return reckon(base, [*changes, (10 - defence, tr("for Defence {n}", n=defence))])


def check_dice(sheet: IapheiaSheet, stat: str, purpose: str = "") -> Need:
    penalties = penalty_dice(sheet, stat).value
    return Need(sheet.id, purpose, (20, *[sheet.options.penalty_die] * penalties))


def chance_of(dice: Need, target: Reckoning) -> Chance:
    """Return the chance that the dice from `check_dice` total the target or less."""
    return at_or_under(target.value, dice.sides[0], len(dice.sides) - 1, dice.sides[-1])


def movement(sheet: IapheiaSheet) -> Reckoning:
    changes = [(-piece.hampers, piece.name) for piece in sheet.armour if piece.worn]
    return reckon((sheet.stats.movement, tr("base")), changes, least=0)


def chance_to_hit(sheet: IapheiaSheet, victim: IapheiaSheet | None, defence: int) -> Chance:
    return chance_of(check_dice(sheet, "attack"), to_hit(sheet, victim, defence))


def chance_to_pass(sheet: IapheiaSheet, stat: str) -> Chance:
    return chance_of(check_dice(sheet, stat), target_number(sheet, stat))
