"""Reading money as people write it in one cell: "125 silver, 3 gold", "30gp 5sp" or "$40"."""

import re

from woundbox.core.errors import Refusal
from woundbox.core.text import shortened, tr

_LONGEST = 4000
_SEPARATOR = re.compile(r"(?i)[;\n/|]|,(?![0-9])|(?<![0-9]),|\s(?:and|&|\+)\s")
_AMOUNT = r"(?P<amount>[0-9]{1,3}(?:[, '’][0-9]{3})+|[0-9]+(?:\.00?)?)"
_NAME = r"(?P<name>[^\s0-9.,:+\-−–—/][^0-9:]*?)"
_FORMS = (
    re.compile(rf"{_AMOUNT} ?{_NAME}\.?(?: |$)(?=[0-9]|$)"),
    re.compile(rf"{_NAME}(?:: ?| |(?<=\W)){_AMOUNT}(?: |$)"),
)


def sums(cell: str) -> list[tuple[str, str]]:
    """Return the name and the amount of each kind of coin. A lone number has no name."""
    if re.fullmatch(_AMOUNT, cell):
        return [("", cell)]
    parts = (" ".join(part.split()) for part in _SEPARATOR.split(cell[:_LONGEST]))
    found = [_sums_in(part) for part in parts if part]
    if not found or not all(found) or len(cell) > _LONGEST:
        raise Refusal(tr("“{text}” is not a sum of money, such as 30 gold", text=shortened(cell)))
    return [each for part in found for each in part]


def _sums_in(part: str) -> list[tuple[str, str]]:
    """Read "3 gp 5 sp" or "gold 3 silver 5". Nothing is returned unless all of it can be read."""
    for form in _FORMS:
        found, at = [], 0
        while match := form.match(part, at):
            found.append((match["name"], match["amount"]))
            at = match.end()
        if at == len(part):
            return found
    return []
