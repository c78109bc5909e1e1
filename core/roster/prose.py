"""Reading a cell of abilities, spells or scars: a list of names, or names with their text."""

import re

from woundbox.core.roster import item_text
from woundbox.core.text import shortened

_LONGEST_NAME = 60
_BULLET = re.compile(r"^[-*•]\s+")
_NEXT_NAME = re.compile(r"\n|; (?=[^:;,.\n]{1,40}: )")
_AFTER_NAME = re.compile(r": | [-–—] ")
_FULL_STOP = re.compile(r"\. (?=[A-Z])")


def named_texts(cell: str) -> list[tuple[str, str]]:
    """Split "Sleep, Light" into names, and "Sleep: one foe dozes" into a name and its text."""
    if "\t" in cell and "\n" in cell:  # Rows, after a stray quote. Such a name is refused.
        return [(cell, "")]
    lines = (_BULLET.sub("", line.strip()) for line in _NEXT_NAME.split(cell))
    return [each for line in lines if line for each in _in_line(line)]


def _in_line(line: str) -> list[tuple[str, str]]:
    for cut in filter(None, (_AFTER_NAME.search(line), _FULL_STOP.search(line))):
        name = line[: cut.start()].strip()
        is_whole = name.count("(") == name.count(")") and not _FULL_STOP.search(name)
        if name and is_whole and len(name) <= _LONGEST_NAME:
            return [(name, line[cut.end() :].strip())]
    names = item_text.parts(line, "dice")
    if line.endswith(".") or any(len(name) > _LONGEST_NAME for name in names):
        # A sentence, whose commas part no names.
        return [(line, "") if len(line) <= _LONGEST_NAME else (shortened(line), line)]
    return [(name, "") for name in names]
