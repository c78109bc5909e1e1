"""Giving back what a Scene, a rest or a new day refills."""

from collections.abc import Collection

from woundbox.core import refills
from woundbox.core.play import Play
from woundbox.core.text import listed, shortened, tr


def refill(play: Play, who: str, kinds: Collection[str]) -> None:
    sheet = play.sheet(who)
    if sheet.last_cast and "scene" in kinds:
        sheet = play.update(sheet, last_cast=None)
    if names := [shortened(name) for name in refills.spent(sheet, kinds).values()]:
        play.tell(play.put(refills.refilled(sheet, kinds)), listed(names), tr("refilled"), "good")
