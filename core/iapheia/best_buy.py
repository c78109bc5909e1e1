"""The Grit that a target spends when nobody is asked."""

from collections.abc import Sequence

from woundbox.core.dice.source import Dice, Die
from woundbox.core.iapheia.advice import advise
from woundbox.core.iapheia.harm import ROWS, Harm
from woundbox.core.iapheia.hits import Land
from woundbox.core.iapheia.sheet import IapheiaSheet
from woundbox.core.play import Play, World


def best_buy(
    play: Play, victim: IapheiaSheet, modifier: int, dice: Sequence[Die], attack_type: str
) -> int:
    """Each amount is tried on a copy of the victim, so that all that lessens a hit counts."""

    def harm_after(grit: int) -> Harm:
        trial = Play(World({victim.id: victim}), play.systems, Dice(), "trial")
        Land(victim.id, modifier, tuple(dice), attack_type, grit).run(trial)
        return ROWS[max(0, trial.result.get("severity", 0))]

    most = min(victim.grit, sum(not die.is_total for die in dice))
    return advise([harm_after(grit) for grit in range(most + 1)]).best if most else 0
