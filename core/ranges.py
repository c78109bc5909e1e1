"""The ranges of a roll table, as people write them."""

import re

from woundbox.core.errors import Refusal
from woundbox.core.text import shortened, tr

_ENDLESS = 10**10
_NUMBER = "[-−]?[0-9]{1,7}"
RANGE = rf"({_NUMBER})(?:\s*[-–—]\s*({_NUMBER})|(\+|-(?!\S)))?"


def number_range(text: str) -> tuple[int, int]:
    """The least and the most of "3", "1-2", "7+" (or more) or "0-" (or less)."""
    if found := re.fullmatch(RANGE, text.strip()):
        first, last = (int(each.replace("−", "-")) for each in (found[1], found[2] or found[1]))
        if found[3]:
            return (first, _ENDLESS) if found[3] == "+" else (-_ENDLESS, first)
        if first <= last:
            return first, last
    raise Refusal(tr("“{text}” is not a range, such as 3, 1-2 or 7+.", text=shortened(text)))
