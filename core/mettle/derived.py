"""Numbers and hazards derived from a Mettle sheet, each with its explanation."""

from collections.abc import Iterable

from woundbox.core.mettle.sheet import MettleSheet
from woundbox.core.pack import modifiers_on
from woundbox.core.reckoning import Part, Reckoning, reckon
from woundbox.core.sheet import RollKind
from woundbox.core.text import tr

MAIMED_DICE = -1
HAZARD_NAMES = {
    "stunned": tr("Stunned"),
    "maimed": tr("Maimed"),
    "helpless": tr("Helpless"),
    "unconscious": tr("Unconscious"),
    "dying": tr("Dying"),
    "grabbed": tr("Grabbed"),
}


def protection(sheet: MettleSheet, stun: bool = False) -> Reckoning:
    applies = sheet.options.armour_stops_stun or not stun
    return reckon(None, ((p.protection, p.name) for p in sheet.armour if p.worn and applies))


def max_ap(sheet: MettleSheet) -> Reckoning:
    changes = ((-piece.weight, piece.name) for piece in sheet.armour if piece.worn)
    return reckon((sheet.base_ap, tr("base")), changes, least=0)


def death_at(sheet: MettleSheet) -> int:
    return -sheet.mettle


def stunned_over(sheet: MettleSheet) -> int:
    return max(0, sheet.health)


def unconscious_over(sheet: MettleSheet) -> int:
    return max(0, 2 * sheet.health)


def health_downs(sheet: MettleSheet) -> bool:
    return sheet.health <= 0 and sheet.options.at_zero != "maimed"


def stun_downs(sheet: MettleSheet) -> bool:
    return sheet.stun > unconscious_over(sheet)


def given_by_rules(sheet: MettleSheet) -> list[str]:
    given = {
        "unconscious": (health_downs(sheet) or stun_downs(sheet)) and not sheet.woken,
        "dying": health_downs(sheet) and not sheet.steadied,
        "helpless": sheet.helpless,
        "maimed": sheet.maimed,
        "stunned": sheet.stunned,
        "grabbed": bool(sheet.held_by),
    }
    return [kind for kind, has in given.items() if has]


def hazards(sheet: MettleSheet) -> list[str]:
    """List the character's kinds of hazard, once each, whether from the rules or added by hand."""
    by_hand = (hazard.kind for hazard in sheet.hazards if hazard.kind in HAZARD_NAMES)
    return list(dict.fromkeys((*given_by_rules(sheet), *by_hand)))


def incapacity(sheet: MettleSheet) -> str:
    """The name of the hazard that stops this character acting, if there is one."""
    stopping = (kind for kind in hazards(sheet) if kind in ("unconscious", "helpless"))
    return HAZARD_NAMES.get(next(stopping, ""), "")


def pool(
    sheet: MettleSheet,
    base: Part,
    kind: RollKind,
    stat: str = "",
    *,
    grappling: bool = False,
    gains: Iterable[Part] = (),
) -> Reckoning:
    """`stat` is the key of the stat that is rolled, if that is not Attack or Defence."""
    kinds = hazards(sheet)
    changes = list(gains)
    if "maimed" in kinds:
        changes.append((MAIMED_DICE, HAZARD_NAMES["maimed"]))
    if grappling and ("grabbed" in kinds or sheet.options.hands_hinder == "everyone"):
        changes.append((-sheet.hands, tr("occupied hands")))
    changes += [(each.dice, each.name) for each in modifiers_on(sheet, kind, stat or kind)]
    return reckon(base, changes, least=0, most=200)


def handicap(sheet: MettleSheet, kind: RollKind, stat: str = "") -> list[Part]:
    """Return the extra successes that modifiers require on this kind of roll."""
    found = modifiers_on(sheet, kind, stat or kind)
    return [(each.target, each.name) for each in found if each.target]
