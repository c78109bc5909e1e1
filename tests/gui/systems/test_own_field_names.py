"""A rule system written for the first release may use names that shared fields now have."""

from typing import Annotated

from support import ui
from support.hit_points import HitPoints, PlainSheet
from support.hit_points_presenter import HitPointsPresenter
from woundbox.core.fields import whole, words
from woundbox.core.registry import PRESENTERS, SYSTEMS


class OldSheet(PlainSheet, frozen=True, kw_only=True, tag="old"):
    coins: Annotated[int, whole("Coins", 0, 999)] = 40
    xp: Annotated[int, whole("Deeds", 0, 9)] = 2
    level: Annotated[str, words("Rank")] = "Squire"
    abilities: Annotated[str, words("Knacks")] = "Whistling"
    skills: Annotated[str, words("Crafts")] = "Rope"
    spells: Annotated[int, whole("Spells a day", 0, 9)] = 3
    scars: Annotated[int, whole("Scars", 0, 9)] = 1
    journal: Annotated[str, words("Motto")] = "Onward"


class OldRules(HitPoints):
    sheet_type = OldSheet


def test_its_own_fields_stay_its_own(program, monkeypatch):
    monkeypatch.setitem(SYSTEMS, "old", OldRules())
    monkeypatch.setitem(PRESENTERS, "old", HitPointsPresenter())
    window = program.show(OldSheet(id="zed", name="Zed"))
    ui.type_in(window, "damage", 3, enter=True)
    ui.click(window, "one_day")
    ui.menu(window, "Play", "night")
    for title in ("Gear", "Journal", "House rules", "Character"):
        ui.tab(window, title)
    ui.type_in(window, "coins", 41)
    ui.type_in(window, "abilities", "Juggling")
    program.restart()
    sheet = program.only_window().document
    assert (sheet.hp, sheet.coins, sheet.abilities, sheet.level) == (5, 41, "Juggling", "Squire")
