"""What damage does: the wound transition, as pure functions with no events."""

from typing import Literal

from woundbox.core.events import Tone
from woundbox.core.text import tr

Harm = Literal["graze", "flesh", "mortal", "death"]
HARM_NAMES: dict[Harm, str] = {
    "graze": tr("Graze"),
    "flesh": tr("Flesh Wound"),
    "mortal": tr("Mortal Wound"),
    "death": tr("Death"),
}
SHORT_NAMES: dict[Harm, str] = HARM_NAMES | {"flesh": tr("Flesh"), "mortal": tr("Mortal")}
HARM_TONES: dict[Harm, Tone] = {
    "graze": "minor",
    "flesh": "serious",
    "mortal": "grave",
    "death": "fatal",
}
ROWS: tuple[Harm, ...] = ("graze", "flesh", "mortal", "death")
"""The wound table: row N starts at N times the Pain Threshold."""


def row_reached(damage: int, pt: int) -> Harm:
    return ROWS[min(3, damage // pt)]


def escalated(harm: Harm, has_flesh: bool, has_mortal: bool) -> Harm:
    """What that row does to someone who has these wounds already."""
    if harm == "flesh" and has_flesh:
        harm = "mortal"
    return "death" if harm == "mortal" and has_mortal else harm
