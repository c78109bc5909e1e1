"""The exact odds of a hit, and of several in a row."""

from collections import defaultdict
from typing import Literal

from woundbox.core.dice import odds
from woundbox.core.dice.chance import Chance
from woundbox.core.dice.counting import Work
from woundbox.core.dice.survival import HITS, SURVIVAL_WORK, Survival
from woundbox.core.mettle import derived
from woundbox.core.mettle.harm import guard_of, parse_damage, struck
from woundbox.core.mettle.sheet import MettleSheet
from woundbox.core.text import tr

Result = Literal["unharmed", "hurt", "down", "dead"]
_WOUNDS = {"maimed", "dying", "unconscious"}


def _amounts(damage: str) -> tuple[dict[int, int], odds.Spread]:
    """Count the ways to each damage. Cut-off explosions count as the highest damage counted."""
    spread = odds.totals(parse_damage(damage).root)
    amounts: dict[int, int] = defaultdict(int)
    for total, ways in spread.ways.items():
        amounts[max(0, total)] += ways
    amounts[max(amounts)] += spread.remainder.ways
    return amounts, spread


def _is_wounded(sheet: MettleSheet) -> bool:
    return sheet.dead or not _WOUNDS.isdisjoint(derived.hazards(sheet))


def hit_odds(sheet: MettleSheet, damage: str, stun: bool, type: str = "") -> dict[Result, Chance]:
    amounts, spread = _amounts(damage)
    Work().spend(len(amounts) * (15 + len(sheet.armour) + len(sheet.hazards) + len(sheet.traits)))
    ways: dict[Result, int] = {"unharmed": 0, "hurt": 0, "down": 0, "dead": 0}
    for amount, count in amounts.items():
        taken, after, _ = struck(sheet, amount, stun, type=type)
        is_down = after.health <= 0 or derived.incapacity(after)
        hurt: Result = "dead" if after.dead else "down" if is_down else "hurt"
        ways[hurt if taken.value else "unharmed"] += count
    return {result: Chance(count, spread.of) for result, count in ways.items()}


def survival(
    sheet: MettleSheet, damage: str, stun: bool, hits: int = HITS, type: str = ""
) -> Survival:
    """Return the survival curve for repeated hits of this damage. Raises `TooMuchWork`."""
    (amounts, spread), work = _amounts(damage), Work(SURVIVAL_WORK)
    # Every hit is of the same kind, so Health and Stun are enough to identify a state.
    sheets = {(sheet.health, sheet.stun): sheet}
    moves: dict[tuple[int, int], dict[tuple[int, int], int]] = {}
    standing = {} if sheet.dead else dict.fromkeys(sheets, 1)
    alive, unwounded = [], []
    for hit in range(1, hits + 1):
        before, standing = standing, defaultdict(int)
        for key, ways in before.items():
            if key not in moves:
                work.spend(len(amounts) * (10 + len(sheet.armour) + len(sheet.traits)))
                moves[key] = defaultdict(int)
                for amount, count in amounts.items():
                    if not (after := struck(sheets[key], amount, stun, type=type).sheet).dead:
                        sheets.setdefault((after.health, after.stun), after)
                        moves[key][after.health, after.stun] += count
            work.spend(5 + len(moves[key]) * (1 + hit * spread.of.bit_length() / 500))
            for then, count in moves[key].items():
                standing[then] += ways * count
        whole = sum(ways for key, ways in standing.items() if not _is_wounded(sheets[key]))
        alive.append(Chance(sum(standing.values()), spread.of**hit))
        unwounded.append(Chance(whole, spread.of**hit))
    meaning = tr("Standing: not Maimed, Dying or Unconscious.")
    if guard := guard_of(sheet, stun, type):
        meaning += " " + tr("Counted: {traits}.", traits=guard.names)
    note = f"{meaning} {spread.remainder_text}".strip()
    return Survival(tuple(alive), tuple(unwounded), note, tr("standing"))
