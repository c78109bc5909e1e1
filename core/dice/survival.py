"""What a survival curve is, in any rule system."""

from msgspec import Struct

from woundbox.core.dice.chance import Chance

HITS = 10
SURVIVAL_WORK = 250_000


class Survival(Struct, frozen=True):
    """The chances after one hit, after two and so on."""

    alive: tuple[Chance, ...]
    unwounded: tuple[Chance, ...]
    note: str = ""
