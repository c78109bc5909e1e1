"""What a character carries: slots, being Encumbered, and the modifiers that follow."""

from woundbox.core.reckoning import Reckoning, reckon
from woundbox.core.sheet import Hazard, Item, RollKind, Sheet, Track, shared_part
from woundbox.core.text import folded, tr, trn

ENCUMBERED = "encumbered"


def slots_used(sheet: Sheet) -> Reckoning:
    items = [item for item in sheet.inventory if item.count]
    small = sum(item.small for item in items)
    shared = -(-small // sheet.options.small_per_slot)
    parts = [*sheet.gear_slots(), *((e.slots_in_all, e.name) for e in items if not e.small)]
    return reckon(
        None, [*parts, (shared, trn("for {n} small thing", "for {n} small things", small))]
    )


def slots_held(sheet: Sheet) -> Reckoning:
    sheet = shared_part(sheet)
    if sheet.slots_stat and (title := sheet.stat_titles().get(sheet.slots_stat)):
        base = (sheet.named_numbers()[sheet.slots_stat], title)
        return reckon(base, [(sheet.slots_bonus, tr("further"))], least=0)
    return reckon((sheet.slots, tr("base")), ())


def slots_over(sheet: Sheet) -> int:
    return max(0, slots_used(sheet).value - slots_held(sheet).value)


def encumbrance(sheet: Sheet) -> Hazard | None:
    """The Encumbered hazard, with the effect that the house rules give it."""
    if not (over := slots_over(sheet)):
        return None
    options, (dice, target) = sheet.options, sheet.hindrance
    amount = options.encumbrance_by * (over if options.encumbrance_per_slot else 1)
    return Hazard(
        id=ENCUMBERED,
        name=tr("Encumbered"),
        dice=dice * amount if options.encumbrance == "dice" else 0,
        target=target * amount if options.encumbrance == "target" else 0,
        scope=options.encumbrance_scope,
    )


def standing_modifiers(sheet: Sheet) -> list[Hazard]:
    """Those of the character's class templates and abilities."""
    abilities = (*sheet.templates, *sheet.abilities)
    return [each.modifier for each in abilities if each.dice or each.target]


def all_modifiers(sheet: Sheet) -> list[Hazard]:
    """All that changes rolls as a hazard does: hazards, abilities and a heavy pack."""
    found = [*standing_modifiers(sheet), *sheet.hazards]
    if sheet.options.encumbrance != "reminder" and (load := encumbrance(sheet)):
        found.append(load)
    return found


def modifiers_on(sheet: Sheet, roll: RollKind, stat: str = "") -> list[Hazard]:
    return [each for each in all_modifiers(sheet) if each.applies_to(roll, stat)]


def supply_called(sheet: Sheet, name: str) -> Item | Track | None:
    """The item or track of that name. Of several, the first that is not used up."""
    supplies: list[Item | Track] = [*sheet.inventory, *sheet.tracks]
    found = [each for each in supplies if folded(supply_name(each)) == folded(name)]
    return next(filter(amount_left, found), found[0] if found else None)


def supply_name(supply: Item | Track) -> str:
    """A name is empty for a moment while it is retyped."""
    return supply.name or supply.id


def amount_left(supply: Item | Track | None) -> int:
    if isinstance(supply, Track):
        return max(0, supply.size - supply.marked)
    return supply.count if supply else 0
