"""Faces typed with no word of which dice showed them, such as "5 4" or "6+3+2"."""

import re
from typing import NamedTuple

from woundbox.core.dice.source import UNNAMED, Die, Faces
from woundbox.core.dice.terms import MOST_DICE
from woundbox.core.errors import Refusal
from woundbox.core.text import tr

_HIGHEST_FACE = 1000


class BareFaces(NamedTuple):
    """The faces, and a number added to them."""

    faces: Faces
    modifier: int = 0

    @property
    def total(self) -> int:
        return sum(self.faces) + self.modifier

    @property
    def dice(self) -> list[Die]:
        return [Die(UNNAMED, face) for face in self.faces]


def bare_faces(text: str) -> BareFaces | None:
    """None if the text is something else. A lone number is a face only with a comma after it.

    After faces with spaces or commas between them, a signed number is a modifier: "5 4 +1".
    """
    text, modifier = " ".join(text.split()).replace("−", "-"), 0
    found = re.fullmatch(r"([0-9]+[ ,][0-9 ,]*)(?<=[ ,])([-+][0-9]{1,4})", text)
    if found and not found[1].strip().isdigit():  # "6 +3" is two faces.
        text, modifier = found[1], int(found[2])
    if not re.fullmatch(r"[0-9]{1,4}(?:[ ,+]+[0-9]{1,4})*[ ,+]*", text) or text.isdigit():
        return None
    faces = tuple(map(int, re.findall("[0-9]+", text)))
    if len(faces) > MOST_DICE:
        raise Refusal(tr("That is more faces than any roll has."))
    wrong = [face for face in faces if not 1 <= face <= _HIGHEST_FACE]
    if wrong and "+" not in text:
        raise Refusal(tr("No die shows {face}.", face=wrong[0]))
    return None if wrong else BareFaces(faces, modifier)
