"""Advice on how much Grit to spend, once the damage dice are rolled."""

from collections.abc import Sequence

from msgspec import Struct

from woundbox.core.iapheia.harm import Harm, severity
from woundbox.core.text import tr


class Advice(Struct, frozen=True):
    """The amounts of Grit worth spending on a hit, the best of them, and why."""

    offers: tuple[int, ...]
    """The least Grit that gives each better result."""
    best: int
    """The recommended amount; 0 if Grit changes nothing."""
    reason: str


def advise(results: Sequence[Harm]) -> Advice:
    """Recommend an amount of Grit. `results[n]` is the harm done if n Grit is spent."""
    steps = [severity(results[0]) - severity(result) for result in results]
    offers = tuple(grit for grit in range(1, len(steps)) if steps[grit] > steps[grit - 1])
    if not offers:
        if results[0] == "none":
            return Advice((), 0, tr("Keep the Grit: the hit has no effect."))
        if results[0] == "graze":
            return Advice((), 0, tr("Keep the Grit: nothing is less than a Graze."))
        return Advice((), 0, tr("Keep the Grit: too little to change the result."))
    best = max(offers, key=lambda grit: (steps[grit] / grit, steps[grit]))
    if best == offers[-1]:
        return Advice(offers, best, tr("{n} Grit is the best buy: more gains nothing.", n=best))
    return Advice(offers, best, tr("{n} Grit is the best buy: most gain per point.", n=best))
