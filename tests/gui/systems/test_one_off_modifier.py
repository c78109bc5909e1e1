import pytest

from support import ui
from support.lone import Party, iapheia, mettle
from woundbox.core.actions.modifier import Modifier
from woundbox.core.iapheia import rolls
from woundbox.core.mettle import chances, contests
from woundbox.core.sheet import Hazard, Other
from woundbox.core.wire import decode_action, encode_action

ADA, BO = Other(id="ada"), Other(id="bo")


def test_a_check_takes_a_modifier_for_that_roll_alone(program):
    window = program.show(iapheia())
    ui.context_menu(window, "rolls", "dex", "other_roll")
    panel = ui.find(window, "check_panel")
    for name, value in (("target_by", 4), ("dice_by", 1), ("faces", "11 3")):
        ui.type_in(panel, name, value)
    ui.click(panel, "confirm")
    (entry,) = window.document.log
    assert entry.line == "DEX check, 11 + 3 = 14 against 14: success"
    assert "10 DEX + 4 for this roll" in entry.why
    assert window.document.hazards == ()


def test_an_attack_takes_a_modifier_to_hit(program):
    table = program.table(iapheia(), iapheia("bo"))
    ui.select_row(table, "ada")
    ui.click(table, "attack")
    panel = ui.find(table, "attack_panel")
    for name, value in (("target", "Bo"), ("damage", 7), ("target_by", 3)):
        ui.type_in(panel, name, value)
    assert ui.find(panel, "chance_to_hit").text() == "70% to hit"
    ui.type_in(panel, "faces", 14)
    ui.click(panel, "confirm")
    ada, bo = (program.state.sheets[who] for who in ("ada", "bo"))
    assert (ada.hazards, len(bo.wounds), bo.log[-2].tone) == ((), 1, "serious")


@pytest.mark.parametrize(("side", "field"), [(0, "modifier"), (1, "target_modifier")])
@pytest.mark.parametrize(("dice", "target"), [(2, 0), (-1, 0), (0, 1)])
def test_in_a_contest_it_works_like_a_hazard(side, field, dice, target):
    plain, hindered = [mettle(), mettle("bo")], [mettle(), mettle("bo")]
    hindered[side] = mettle(plain[side].id, hazards=(Hazard(id="h", dice=dice, target=target),))
    modified = contests.Grapple(ADA, BO, **{field: Modifier(dice, target)})
    chance = chances.of_contest(decode_action(encode_action(modified)), *plain)
    assert chance == chances.of_contest(contests.Grapple(ADA, BO), *hindered)
    assert chance != chances.of_contest(contests.Grapple(ADA, BO), *plain)


def test_a_modifier_has_a_hazards_range():
    Party(iapheia()).refuses(rolls.Check("ada", "str", Modifier(dice=21)), saying="20")


@pytest.mark.parametrize("way", ["grapples", "is grappled by"])
def test_the_contest_panel_modifies_this_characters_roll(program, way):
    window = program.show(mettle())
    ui.menu(window, "Play", "grapple")
    ui.choose(window, "way", way)
    ui.type_in(window, "dice_by", 2)
    ui.click(ui.find(window, "contest_panel"), "confirm")
    assert "5d6 (3 Mettle + 2 for this roll)" in window.document.log[0].why


def test_dice_typed_for_an_attack_outlast_naming_its_target(program):
    window = program.show(mettle())
    ui.menu(window, "Play", "attack")
    ui.type_in(window, "pool", 7)
    ui.type_in(window, "target", "Ogre")
    assert ui.find(window, "pool").value() == 7
