"""What damage does: the wound transition, as pure functions with no events."""

from typing import Literal, NamedTuple

from woundbox.core.events import Tone
from woundbox.core.text import tr
from woundbox.core.traits import Guard

Harm = Literal["none", "graze", "flesh", "mortal", "death"]
HARM_NAMES: dict[Harm, str] = {
    "none": tr("No effect"),
    "graze": tr("Graze"),
    "flesh": tr("Flesh Wound"),
    "mortal": tr("Mortal Wound"),
    "death": tr("Death"),
}
SHORT_NAMES: dict[Harm, str] = HARM_NAMES | {"flesh": tr("Flesh"), "mortal": tr("Mortal")}
HARM_TONES: dict[Harm, Tone] = {
    "none": "good",
    "graze": "minor",
    "flesh": "serious",
    "mortal": "grave",
    "death": "fatal",
}
ROWS: tuple[Harm, ...] = ("graze", "flesh", "mortal", "death")
"""The wound table: row N starts at N times the Pain Threshold."""
MOST_GRAZES = 999


class Body(NamedTuple):
    """The part of a character's state that a hit depends on or changes."""

    base_pt: int
    grazes: int = 0
    flesh: bool = False
    mortal: bool = False
    dead: bool = False
    armour: tuple[tuple[int, bool], ...] = ()
    """(bonus, breakable) for each piece, best first. Only the first counts, until it breaks."""
    guard: Guard | None = None


class Blow(NamedTuple):
    """The result of a hit: the wound table's row, the harm after escalation, and the new body."""

    row: Harm
    harm: Harm
    body: Body


def severity(harm: Harm) -> int:
    """Its row in the wound table, or -1 for no harm at all."""
    return -1 if harm == "none" else ROWS.index(harm)


def threshold(base_pt: int, armour: int, grazes: int) -> int:
    return max(1, base_pt + armour - grazes)


def row_reached(damage: int, pt: int) -> Harm:
    return ROWS[min(3, damage // pt)]


def escalated(harm: Harm, has_flesh: bool, has_mortal: bool) -> Harm:
    """Return the harm actually done, since a second wound of the same kind counts as worse."""
    if harm == "flesh" and has_flesh:
        harm = "mortal"
    return "death" if harm == "mortal" and has_mortal else harm


def suffered(body: Body, row: Harm) -> Blow:
    base_pt, grazes, flesh, mortal, dead, armour, guard = body
    harm = escalated(row, flesh, mortal)
    grazes = min(MOST_GRAZES, grazes + (harm == "graze"))
    wounds = flesh or harm == "flesh", mortal or harm == "mortal", dead or harm == "death"
    return Blow(row, harm, Body(base_pt, grazes, *wounds, armour, guard))


def struck(body: Body, damage: int) -> Blow:
    """`damage` is what Grit has left of the roll. Traits have yet to lessen it."""
    if body.guard and not (damage := body.guard.lessened(damage)):
        return Blow("none", "none", body)
    bonus, breakable = body.armour[0] if body.armour else (0, False)
    pt = threshold(body.base_pt, bonus, body.grazes)
    if breakable and damage >= pt:
        body = body._replace(armour=body.armour[1:])
    return suffered(body, row_reached(damage, pt))
