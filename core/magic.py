"""Reading Magic Dice: what returns, what is a mishap, and the spell's text filled in."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from woundbox.core.events import Tone
from woundbox.core.sheet import Options, Sheet
from woundbox.core.text import tr

_BLANK = r"\[(sum|dice)\]"


def magic_left(sheet: Sheet) -> int:
    return max(0, sheet.magic_dice - sheet.magic_spent)


def backlash(faces: Sequence[int], options: Options) -> tuple[str, Tone]:
    """A doom, a mishap or nothing, by how many faces are alike."""
    alike = max(Counter(faces).values(), default=0)
    if alike >= options.doom_on:
        return tr("Doom"), "fatal"
    return (tr("Mishap"), "grave") if alike >= options.mishap_on else ("", "plain")


def filled_in(text: str, faces: Sequence[int]) -> str:
    """A simple sum or product is worked out too: "[sum] + [dice]" gives "7 + 2 = 9"."""
    values = {"sum": sum(faces), "dice": len(faces)}

    def worked_out(found: re.Match[str]) -> str:
        filled = re.sub(_BLANK, lambda blank: str(values[blank[1].lower()]), found[0], flags=re.I)
        terms = [list(map(int, re.findall("[0-9]+", term))) for term in filled.split("+")]
        if filled == found[0] or filled.isdigit():
            return filled
        return f"{filled} = {sum(map(math.prod, terms))}"

    number = rf"(?:{_BLANK}|[0-9]{{1,4}})"
    # Not where dice or a further sign adjoin, as in "1d6 + [sum]" or "[sum] + 2 − [dice]".
    alone = rf"(?<![\w.])(?<![-−+x×*/] )(?<![-−+×*/]){number}(?: ?[+x×*] ?{number}){{1,4}}"
    sums = rf"{alone}(?![\w%]|\.[0-9]| ?[-−+×*/])"
    return re.sub(f"{sums}|{_BLANK}", worked_out, text, flags=re.I | re.A)
