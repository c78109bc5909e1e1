"""The chance that a Mettle roll succeeds, from the same pools that the engine would roll."""

from woundbox.core.dice.chance import Chance, successes
from woundbox.core.mettle import contests, derived, pools
from woundbox.core.mettle.sheet import MettleSheet
from woundbox.core.reckoning import Reckoning
from woundbox.core.sheet import RollKind


def _ways(sheet: MettleSheet, pool: Reckoning) -> tuple[int, ...]:
    return successes(pool.value, sheet.options.die, sheet.options.success_on)


def of_roll(
    sheet: MettleSheet, dice: int, kind: RollKind = "check", need: int | None = None, stat: str = ""
) -> Chance:
    ways = _ways(sheet, derived.pool(sheet, (dice, ""), kind, stat))
    return Chance(sum(ways[pools.successes_needed(sheet, kind, need, stat).value :]), sum(ways))


def of_contest(
    contest: contests.Contest, actor: MettleSheet | None, opponent: MettleSheet | None
) -> Chance:
    terms = contest.terms(actor, opponent)
    given = (0,) * contest.successes + (1,)
    own = _ways(actor, terms.own) if actor and terms.own else given
    their = (1,) if terms.down else given
    if opponent and terms.their:
        their = _ways(opponent, terms.their)
    wins = sum(
        ways * sum(their[: max(0, rolled - terms.margin)]) for rolled, ways in enumerate(own)
    )
    return Chance(wins, sum(own) * sum(their))


def of_beating(sheet: MettleSheet, defence: int) -> Chance:
    """Return the chance that an attack rolls more than `defence` successes."""
    return of_roll(sheet, sheet.attack, "attack", defence + 1)
