import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from support import ui
from support.lone import mettle
from woundbox.core.files.presets import example_sheet


@pytest.fixture
def window(program):
    return program.show(example_sheet("mettle"))


def test_a_click_is_one_hit_ignoring_armour_or_healing_back(window):
    ui.click_row(window, "boxes:damage", 5)
    assert ui.find(window, "headline").text() == "4"
    assert ui.find(window, "thresholds").words == "Stunned over 4\nUnconscious over 8"
    ui.click_row(window, "boxes:damage", 2)
    assert ui.find(window, "headline").text() == "8"


def test_a_click_past_zero_calls_for_the_mettle_roll_as_one_step(window):
    ui.click(window, "own_dice")
    ui.click_row(window, "boxes:damage", 10)
    assert "Mettle roll.  Roll 2d6" in ui.banner(window)
    assert ui.find(window, "headline").text() == "10"
    ui.click_text(window.banner, "Failed")
    names = [text.split()[0] for text in ui.row_texts(window, "hazards")]
    assert names == ["Unconscious", "Dying", "Helpless", "Maimed"]
    ui.press(window, "Ctrl+Z")
    assert (ui.find(window, "headline").text(), ui.row_texts(window, "hazards")) == ("10", [])


def test_the_last_box_is_death(window):
    assert ui.shapes(window, "damage") == ["empty"] * 12 + ["last"]
    ui.click_row(window, "boxes:damage", 12)
    assert ui.banner(window).startswith("Dead.")


def test_the_preview_shows_what_armour_stops(window):
    ui.click_row(window, "boxes:stun", 6)
    ui.type_in(window, "damage", "7")
    assert ui.find(window, "forecast").words == (
        "6 damage: Stunned. 7 incoming − 1 Padded coat: 6. Health 10 → 4. Stun 7 is over Health."
    )
    assert ui.find(window, "confirm").text() == "Take 6 damage"


def test_damage_dice_are_rolled_then_confirmed(window):
    ui.type_in(window, "damage", "1d4+2", enter=True)
    taken = int(ui.find(window, "confirm").text().split()[1])
    assert ui.find(window, "headline").text() == "10"
    ui.press(window, "Return")
    assert ui.find(window, "headline").text() == str(10 - taken)


def test_ap_pips_spend_and_recovery_refills(window):
    ui.click_row(window, "boxes:ap", 2)
    assert ui.shapes(window, "ap") == ["pip"] * 2 + ["spent"] * 3
    ui.click(window, "recover")
    assert ui.shapes(window, "ap") == ["pip"] * 5


def test_a_lone_player_is_grappled_by_a_name_and_escapes(window):
    ui.click(window, "grapple")
    panel = ui.find(window, "contest_panel")
    ui.choose(panel, "way", "is grappled by")
    ui.type_in(panel, "target", "Thug 2")
    ui.type_in(panel, "successes", 2)
    ui.type_in(panel, "faces", "4 1 1", enter=True)
    assert ui.row_texts(window, "hazards")[0].startswith("Grabbed by Thug 2")
    ui.click(window, "escape")
    ui.type_in(ui.find(window, "contest_panel"), "faces", "6 1", enter=True)
    assert ui.row_texts(window, "hazards") == []


def test_one_click_rolls_a_stat_or_a_weapon_with_hazards(program):
    window = program.show(mettle(maimed=True))
    ui.click_row(window, "rolls", "mettle")
    assert len(ui.row_texts(window, "last_dice")) == 2
    ui.click(window, "add:weapons")
    ui.pick("Sword")
    ui.click_row(window, "weapons", 0)
    assert ui.find(window, "last_roll").words.startswith("Attack with Sword: ")


def test_large_health_turns_into_a_bar_that_is_clicked(program):
    window = program.show(mettle(max_health=997, health=997))
    bar = ui.find(window, "bar:damage")
    QTest.mouseClick(bar, ui.LEFT, ui.NO_MODIFIER, QPoint(bar.width() // 2, 5))
    assert 485 < int(ui.find(window, "headline").text()) < 510


def test_rolling_damage_leaves_the_mettle_roll_until_it_is_confirmed(window):
    ui.type_in(window, "damage", "1d2+10", enter=True)
    assert "Mettle roll: 2d6 to roll." in ui.find(window, "forecast").words


def test_a_weapon_can_be_typed_by_name(window):
    ui.type_in(window, "damage", "unarmed", enter=True)
    assert window.document.stun == 1
