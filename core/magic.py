"""Reading Magic Dice: what returns, what is a mishap, and the spell's text filled in."""

import re
from collections import Counter
from collections.abc import Sequence

from woundbox.core.events import Tone
from woundbox.core.sheet import Options, Sheet
from woundbox.core.text import tr


def magic_left(sheet: Sheet) -> int:
    return max(0, sheet.magic_dice - sheet.magic_spent)


def backlash(faces: Sequence[int], options: Options) -> tuple[str, Tone]:
    """A doom, a mishap or nothing, by how many faces are alike."""
    alike = max(Counter(faces).values(), default=0)
    if alike >= options.doom_on:
        return tr("Doom"), "fatal"
    return (tr("Mishap"), "grave") if alike >= options.mishap_on else ("", "plain")


def filled_in(text: str, faces: Sequence[int]) -> str:
    values = {"sum": sum(faces), "dice": len(faces)}
    return re.sub(r"(?ai)\[(sum|dice)\]", lambda found: str(values[found[1].lower()]), text)
