"""A hit that has just landed, as it is offered for correction."""

from typing import TypeVar

import msgspec
from msgspec import Struct

from woundbox.core.clock import MINUTE
from woundbox.core.play import Action
from woundbox.core.sheet import Sheet
from woundbox.core.steps import KeptStep

A = TypeVar("A", bound=Action)
_STEPS_SEARCHED = 100
_OFFERED_FOR = 10 * MINUTE


class EarlierHit(Struct, frozen=True):
    """The kept step of a hit, and what a panel starts with to correct it."""

    step: str
    text: str
    """Its damage, as it would be typed."""
    kind: str
    source: str
    grit: int = 0
    missed_grit: bool = False
    """Whether it came with no faces, so that Grit which the victim has could not be spent."""


def last_landed(sheet: Sheet, kind: type[A]) -> tuple[KeptStep, A] | None:
    """The latest step with such an action that has not been taken back."""
    tag = kind.__struct_config__.tag
    for step in reversed(sheet.steps[-_STEPS_SEARCHED:]):
        if step.action and step.action.get("do") == tag and not step.taken_back_by:
            try:
                return step, msgspec.convert(step.action, kind)
            except msgspec.ValidationError:
                return None
    return None


def is_fresh(sheet: Sheet, step: KeptStep) -> bool:
    return 0 <= sheet.clock - step.at < _OFFERED_FOR
