"""What a Scene, a rest or a new day gives back: uses of abilities, own tracks and Magic Dice."""

from collections.abc import Collection, Iterator
from typing import TypeVar

from msgspec.structs import replace

from woundbox.core.clock import DAY
from woundbox.core.records import Path, value_at, with_value
from woundbox.core.sheet import Sheet, shared_part
from woundbox.core.text import tr

S = TypeVar("S", bound=Sheet)
BY_SCENE, BY_DAY, BY_REST = ("scene",), ("day",), ("scene", "rest")
BY_NIGHT = (*BY_REST, *BY_DAY, "night")


def refillable(sheet: Sheet, kinds: Collection[str]) -> Iterator[tuple[Path, str]]:
    """The path of each count of what is spent that these kinds of refill clear, and its name."""
    own = shared_part(sheet)
    for of, abilities in (("templates", own.templates), ("abilities", own.abilities)):
        for ability in abilities:
            if ability.uses and ability.refills in kinds:
                yield (of, ability.id, "used"), ability.name
    for track in own.tracks:
        if track.refills in kinds:
            yield ("tracks", track.id, "marked"), track.name
    if own.magic_dice and "night" in kinds:
        yield ("magic_spent",), tr("Magic Dice")


def spent(sheet: Sheet, kinds: Collection[str]) -> dict[Path, str]:
    return {path: name for path, name in refillable(sheet, kinds) if value_at(sheet, path)}


def refilled(sheet: S, kinds: Collection[str]) -> S:
    for path in spent(sheet, kinds):
        sheet = with_value(sheet, path, 0)
    return sheet


def uses_tidied(sheet: S) -> S:
    """No more is spent than there is, and the next midnight is noted while a daily use is spent."""
    if not (
        sheet.templates or sheet.abilities or sheet.tracks or sheet.magic_spent or sheet.refill_due
    ):
        return sheet
    own = shared_part(sheet)
    for of, abilities in (("templates", own.templates), ("abilities", own.abilities)):
        for ability in abilities:
            if ability.used > ability.uses:
                sheet = with_value(sheet, (of, ability.id, "used"), ability.uses)
    for track in own.tracks:
        if track.marked > track.size:
            sheet = with_value(sheet, ("tracks", track.id, "marked"), track.size)
    if own.magic_spent > own.magic_dice:
        sheet = replace(sheet, magic_spent=own.magic_dice)
    if bool(spent(sheet, BY_DAY)) == (sheet.refill_due is not None):
        return sheet
    midnight = (sheet.clock // DAY + 1) * DAY
    return replace(sheet, refill_due=midnight if sheet.refill_due is None else None)
