"""The Morale column, which stands for a named roll: Morale 7 is `(2d6)<=7`."""

import re
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.actions.foes import MOST_MORALE
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of, whole
from woundbox.core.sheet import NamedRoll, Sheet, shared_part
from woundbox.core.text import tr

KEY = "named_rolls.morale"
_NAME = tr("Morale")
_TEST = re.compile(r"\(2d6\)<=([2-9]|1[0-2])")


class _Cell(Struct):
    morale: Annotated[int, whole(_NAME, 2, MOST_MORALE)]


FIELD = fields_of(_Cell)["morale"]


def is_test(text: str) -> bool:
    """Whether it is a roll that passes or fails, such as 1d20<=12."""
    from woundbox.core.dice import notation

    try:
        expression = notation.parse(text)
    except Refusal:
        return False
    return bool(expression.terms) and expression.is_test


def with_morale(sheet: Sheet, dice: str) -> Sheet:
    roll = NamedRoll(id="morale", name=_NAME, dice=dice)
    return replace(sheet, named_rolls=(roll, *sheet.named_rolls))


def taken_out(sheet: Sheet) -> tuple[str, Sheet]:
    """The Morale cell, and the sheet without that roll. Importing puts it first among them."""
    rolls = shared_part(sheet).named_rolls
    if rolls and rolls[0].name == _NAME and (score := _TEST.fullmatch(rolls[0].dice)):
        return score[1], replace(sheet, named_rolls=rolls[1:])
    return "", sheet
