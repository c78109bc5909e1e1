"""What a panel shows of a hit's odds. They are worked out only when it asks."""

from typing import TYPE_CHECKING

from woundbox.core.errors import Refusal
from woundbox.core.iapheia.damage import parse_damage
from woundbox.core.iapheia.derived import body_of
from woundbox.core.iapheia.harm import HARM_TONES, SHORT_NAMES
from woundbox.core.iapheia.sheet import IapheiaSheet
from woundbox.core.text import tr
from woundbox.gui.widgets.odds_slot import Bar, Odds, Share

if TYPE_CHECKING:
    from woundbox.core.dice.survival import Survival


def hit_odds(
    victim: IapheiaSheet, wielder: IapheiaSheet, dice: str, kind: str, rolled: bool
) -> Odds | None:
    """Once the dice are `rolled` the room goes to the choice of Grit, and one bar stays."""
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

    def curve() -> "Survival":
        from woundbox.core.iapheia import odds

        return odds.survival(body, grit, damage, options)

    return Odds((body, grit, damage, options, rolled), bars, None if rolled else curve)
