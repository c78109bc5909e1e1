"""What a panel shows of a hit's odds. They are worked out only when it asks."""

from collections.abc import Sequence

from msgspec.structs import replace

from woundbox.core.dice.survival import Survival
from woundbox.core.errors import Refusal
from woundbox.core.mettle import chances
from woundbox.core.mettle.harm import Land, guard_of, parse_damage
from woundbox.core.mettle.sheet import MettleSheet
from woundbox.core.presentation.bars import Bar, Odds, Share, odds_bar
from woundbox.core.presentation.earlier_hit import EarlierHit, is_fresh, last_landed
from woundbox.core.presentation.spans import Ink
from woundbox.core.text import tr

ENDINGS = {
    "attack": (tr("Hit"), tr("Miss")),
    "grapple": (tr("Grabbed"), tr("No hold")),
    "escape": (tr("Free"), tr("Still held")),
}
_RESULTS: dict[str, tuple[str, Ink]] = {
    "unharmed": (tr("No effect"), "good"),
    "hurt": (tr("Hurt"), "minor"),
    "down": (tr("Down"), "grave"),
    "dead": (tr("Death"), "fatal"),
}


def hit_odds(
    victim: MettleSheet | None, damage: str, stun: bool, rolls: Sequence[Bar] = (), type: str = ""
) -> Odds | None:
    """`rolls` are the chances of the rolls that go with the hit."""
    try:
        has_dice = bool(parse_damage(damage).terms)
    except Refusal:
        victim = None
    if victim is None or victim.dead:
        return Odds(rolls, lambda: rolls) if rolls else None
    sheet = replace(victim, log=(), steps=())

    def bars() -> list[Bar]:
        if not has_dice:
            return list(rolls)
        from woundbox.core.mettle import odds

        results = odds.hit_odds(sheet, damage, stun, type).items()
        shares = [Share(_RESULTS[key][0], chance, _RESULTS[key][1]) for key, chance in results]
        guard = guard_of(sheet, stun, type)
        return [Bar(guard.names if guard else tr("The hit") if rolls else "", shares), *rolls]

    def curve() -> Survival:
        from woundbox.core.mettle import odds

        return odds.survival(sheet, damage, stun, type=type)

    return Odds((sheet, damage, stun, rolls, type), bars, curve)


def mettle_roll_bar(after_the_hit: MettleSheet) -> Bar:
    chance = chances.of_roll(after_the_hit, after_the_hit.mettle, stat="mettle")
    return odds_bar(tr("Mettle roll"), chance, tr("Holds on"), tr("Helpless"))


def earlier_hit(sheet: MettleSheet) -> EarlierHit | None:
    """Not a click on a box, which another click corrects."""
    found = last_landed(sheet, Land)
    if not found or not is_fresh(sheet, found[0]) or found[1].ignore_armour:
        return None
    step, hit = found
    return EarlierHit(step.id, str(hit.amount), "stun" if hit.stun else "", hit.source)
