"""What a panel shows of a hit: its odds, the chance to hit, and what Grit would buy."""

from collections.abc import Sequence

from msgspec import Struct

from woundbox.core.dice.survival import Survival
from woundbox.core.errors import Refusal
from woundbox.core.iapheia import derived
from woundbox.core.iapheia.advice import advise
from woundbox.core.iapheia.damage import parse_damage
from woundbox.core.iapheia.derived import body_of
from woundbox.core.iapheia.harm import HARM_TONES, SHORT_NAMES, Harm
from woundbox.core.iapheia.sheet import IapheiaSheet
from woundbox.core.presentation.bars import Bar, Odds, Share
from woundbox.core.presentation.rows import Tile
from woundbox.core.text import tr

MOST_GRIT_TILES = 9


def hit_odds(
    victim: IapheiaSheet, wielder: IapheiaSheet, dice: str, kind: str, rolled: bool
) -> Odds | None:
    """The odds of each result. Once the dice are `rolled`, only one bar is shown."""
    try:
        damage = parse_damage(dice)
    except Refusal:
        return None
    if victim.dead:
        return None
    body, grit, options = body_of(victim, kind), victim.grit, wielder.options

    def bars() -> list[Bar]:
        if not damage.count:
            return []
        from woundbox.core.iapheia import odds

        labels = {0: tr("No Grit") if grit else ""}
        if grit and not rolled:
            labels[grit] = tr("Up to {n} Grit", n=grit)
        found = []
        for spent, label in labels.items():
            results = odds.hit_odds(body, damage, options, spent).items()
            found.append(Bar(label, [Share(SHORT_NAMES[h], c, HARM_TONES[h]) for h, c in results]))
        return found

    def curve() -> Survival:
        from woundbox.core.iapheia import odds

        return odds.survival(body, grit, damage, options)

    return Odds((body, grit, damage, options, rolled), bars, None if rolled else curve)


def to_hit_text(sheet: IapheiaSheet, victim: IapheiaSheet | None, defence: int) -> str:
    target, dice = derived.to_hit(sheet, victim, defence), derived.check_dice(sheet, "attack")
    return tr(
        "{chance} to hit: {dice}, at or under {n} ({why}).",
        chance=derived.chance_of(dice, target).percent(),
        dice=dice.dice_text,
        n=target.value,
        why=target.why,
    )


class GritResult(Struct, frozen=True):
    """What the dice just rolled come to with some amount of Grit spent."""

    damage: int
    harm: Harm
    reasons: tuple[str, ...]


def grit_tiles(results: Sequence[GritResult], spending: int) -> tuple[list[Tile], str]:
    """A tile for each amount, and the advice. `results` are for no Grit, one point and so on."""
    if len(results) < 2:
        return [], ""
    advice, tiles = advise([result.harm for result in results]), []
    for grit, result in enumerate(results):
        buys, is_best = grit in (0, *advice.offers), grit == advice.best > 0
        if not (len(results) <= MOST_GRIT_TILES or buys or grit == spending):
            continue
        spent = tr("{n} Grit", n=grit) if grit else tr("No Grit")
        verdict = (
            advice.reason if is_best else "" if buys else tr("Less Grit gives the same result.")
        )
        tiles.append(
            Tile(
                key=str(grit),
                label=f"{spent}: {result.damage}",
                value=SHORT_NAMES[result.harm],
                notes=(tr("best buy"), tr("best"), "★") if is_best else (),
                ink=HARM_TONES[result.harm] if buys else "muted",
                chosen=grit == spending,
                tip="\n".join(filter(None, (verdict, *result.reasons))),
            )
        )
    return tiles, advice.reason
