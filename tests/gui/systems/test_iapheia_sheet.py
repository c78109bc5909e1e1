import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from support import ui
from support.lone import iapheia
from woundbox.core.files.presets import example_sheet

TIP = Qt.ItemDataRole.StatusTipRole


@pytest.fixture
def window(program):
    return program.show(example_sheet("iapheia"))


def test_a_click_marks_a_wound_and_another_clears_it(window):
    ui.click_row(window, "boxes:flesh", 0)
    assert ui.row_texts(window, "boxes:flesh") == [
        "Flesh Wound, Open · 1 h left",
        "Next Flesh Wound",
    ]
    assert ui.row_texts(window, "hazards")[0].startswith("Open Flesh Wound")
    assert "It turns Mortal in 1 h. First aid must start within 50 min." in ui.banner(window)
    ui.click_row(window, "boxes:flesh", 0)
    assert (ui.shapes(window, "flesh"), ui.row_texts(window, "hazards")) == (["empty"], [])


def test_the_spare_box_says_what_it_would_do_and_does_it(window):
    ui.click_row(window, "boxes:flesh", 0)
    assert (
        "Mortal Wound. With a Flesh Wound already there"
        in ui.row_texts(window, "boxes:flesh", TIP)[1]
    )
    ui.click_row(window, "boxes:flesh", 1)
    assert ui.shapes(window, "mortal") == ["cross", "last"]
    assert ui.find(window, "thresholds").words == "Death 6+ (already wounded)"
    ui.click_row(window, "boxes:mortal", 1)
    assert ui.banner(window).startswith("Dead.")
    ui.click_text(window.banner, "Revive")
    assert (ui.shapes(window, "flesh")[0], ui.shapes(window, "mortal")[0]) == ("plus", "plus")


def test_the_banner_does_not_move_the_boxes(window):
    boxes = ui.find(window, "boxes:flesh")
    before = boxes.mapTo(window, boxes.rect().topLeft())
    ui.click_row(window, "boxes:flesh", 0)
    assert boxes.mapTo(window, boxes.rect().topLeft()) == before


def test_a_double_click_marks_once(window):
    view = ui.find(window, "boxes:mortal")
    point = view.viewport().mapTo(window, ui.row_point(view, 0))
    QTest.mouseDClick(window.windowHandle(), ui.LEFT, ui.NO_MODIFIER, point)
    assert ui.shapes(window, "mortal") == ["cross", "last"]


def test_boxes_work_by_keyboard_and_explain_themselves(window):
    ui.activate(window)
    ui.find(window, "boxes:grazes").setFocus(Qt.FocusReason.TabFocusReason)
    assert "Graze. PT is now 5." in window.status_line.message
    ui.press(window, "Space")
    assert ui.find(window, "headline").text() == "5"


def test_the_threshold_explains_itself_on_hover_and_focus(window):
    ui.click_row(window, "boxes:grazes", 0)
    ui.click_row(window, "armour", 1)
    headline = ui.find(window, "headline")
    headline.setFocus()
    for text in (headline.toolTip(), window.status_line.message):
        assert "6 base + 2 Breastplate − 1 Graze" in text


def test_the_context_menu_sets_state_and_time(window):
    ui.context_menu(window, "boxes:mortal", 0, "add_stable")
    ui.context_menu(window, "boxes:mortal", 0, "toggle")
    ui.context_menu(window, "boxes:mortal", 0, "time_left")
    ui.answer(window, "whenever")
    assert "is not a time" in ui.banner(window)
    ui.answer(window, "22")
    assert ui.row_texts(window, "boxes:mortal")[0] == "Mortal Wound, Open · 22 min left"


def test_seven_and_enter_is_the_whole_job_and_undo_is_at_hand(window):
    ui.activate(window)
    for key in ("7", "Return"):
        ui.press(window, key)
    assert ui.shapes(window, "flesh") == ["cross", "empty"]
    assert ui.menu_text(window, "Edit", "undo") == "&Undo Hit (Flesh Wound)"
    ui.press(window, "Ctrl+Z")
    assert ui.shapes(window, "flesh") == ["empty"]


def test_each_amount_of_grit_is_shown_before_confirming(window):
    ui.type_in(window, "damage", "pistol 6 3 1", enter=True)
    assert ui.row_texts(window, "grit_choices")[:2] == ["No Grit: 10 Flesh", "1 Grit: 4 Graze"]
    assert ui.shapes(window, "grit") == ["pip"] * 3
    ui.click_row(window, "grit_choices", 1)
    assert ui.row_texts(window, "hit_dice")[0] == "d6 shows 6, exploded, cut by Grit"
    assert ui.find(window, "confirm").text() == "Take a Graze"
    ui.click(window, "confirm")
    assert ui.shapes(window, "grit") == ["pip", "pip", "spent"]


def test_a_rolled_hit_keeps_its_faces_while_the_preview_is_redone(window):
    ui.choose(window, "damage", "Rifle 3d6, bullet")
    ui.click(window, "confirm")
    shown = ui.row_texts(window, "hit_dice")
    ui.click_row(window, "boxes:grazes", 0)
    assert "PT 5" in ui.find(window, "forecast").words
    ui.click(window, "confirm")
    assert ui.row_texts(window, "last_dice") == shown


def test_a_number_typed_over_a_weapon_has_no_type(window):
    ui.choose(window, "damage", "Knife 1d6, melee")
    ui.type_in(window, "damage", "7", enter=True)
    assert ui.shapes(window, "flesh")[0] == "cross"


def test_dangerous_time_warns_first_and_can_be_backed_out_of(window):
    ui.click_row(window, "boxes:mortal", 0)
    ui.click(window, "one_day")
    assert "Ilse Marrow dies in 1 h" in ui.banner(window)
    ui.click_text(window.banner, "Back out")
    assert ui.find(window, "clock").text() == "Day 3, 13:55"
    ui.click(window, "next_event")
    ui.click_text(window.banner, "Pass anyway")
    assert ui.banner(window).startswith("Dead.")
    ui.press(window, "Ctrl+Z")
    assert "It kills in 1 h" in ui.banner(window)


def test_rest_and_first_aid_can_pass_their_time_in_the_same_step(window):
    ui.click_row(window, "boxes:grazes", 0)
    ui.click_row(window, "boxes:flesh", 0)
    ui.click(window, "group:rest_and_wait")
    ui.pick("rest_and_wait")
    ui.click_text(window.banner, "First aid…")
    ui.click(window, "start_and_wait")
    assert (ui.shapes(window, "grazes")[0], ui.shapes(window, "flesh")[0]) == ("empty", "plus")
    assert ui.find(window, "clock").text() == "Day 3, 14:15"
    ui.press(window, "Ctrl+Z")
    assert (ui.find(window, "clock").text(), ui.shapes(window, "flesh")[0]) == (
        "Day 3, 14:05",
        "cross",
    )


def test_my_own_dice_asks_at_every_roll(window):
    ui.click(window, "own_dice")
    ui.click_row(window, "weapons", 0)
    assert "Roll 1d20" in ui.banner(window)
    ui.answer(window, "21")
    assert "A d20 cannot show 21" in ui.banner(window)
    ui.answer(window, "12")
    assert ui.banner(window).startswith("12 against 12 hits. Damage.  Roll 2d6")
    ui.answer(window, "6 2 1")
    assert ui.find(window, "last_roll").words == "Pistol, 12 against 12: hit for 9"
    ui.click_row(window, "rolls", "dex")
    ui.press(window, "Esc")
    assert len(ui.row_texts(window, "log")) == 1


def test_a_lone_player_attacks_a_name(window):
    ui.click(window, "attack")
    panel = ui.find(window, "attack_panel")
    ui.type_in(panel, "target", "Guard")
    ui.type_in(panel, "defence", 14)
    assert "at or under 8" in ui.find(panel, "forecast").words
    ui.type_in(panel, "faces", "8 / 2 3", enter=True)
    assert "attacks Guard with Pistol, 8 against 8: hit for 5" in ui.row_texts(window, "log")[0]
    assert ui.visible(window, "hit_panel")


def test_a_hazard_of_ones_own_applies_and_runs_out(window):
    ui.click(window, "add:hazards")
    ui.type_in(window, "name", "Smoke-blind")
    ui.type_in(window, "target", -4)
    ui.choose(window, "lasts", "Rounds")
    ui.type_in(window, "amount", 2, enter=True)
    assert ui.row_texts(window, "rolls")[1] == "DEX 10"
    ui.click(window, "next_round")
    ui.context_menu(window, "hazards", 0, "edit")
    ui.type_in(window, "note", "Coughing", enter=True)
    assert ui.row_texts(window, "hazards") == [
        "Smoke-blind\ntarget −4 on attacks and checks. Coughing. 1 round left"
    ]
    ui.click(window, "next_round")
    assert (ui.row_texts(window, "hazards"), ui.row_texts(window, "rolls")[1]) == ([], "DEX 14")


def test_take_back_from_the_log(window):
    ui.type_in(window, "damage", "7", enter=True)
    ui.type_in(window, "damage", "2", enter=True)
    ui.click_row(window, "log", 1)
    assert (ui.shapes(window, "flesh"), ui.shapes(window, "grazes")[0]) == (["empty"], "slash")
    with pytest.raises(ui.Disabled, match="taken back already"):
        ui.context_menu(window, "log", 2, "take_back")


def test_a_huge_threshold_turns_into_a_bar(program):
    window = program.show(iapheia(base_pt=500))
    QTest.mouseClick(ui.find(window, "bar:grazes"), ui.LEFT)
    assert ui.find(window, "headline").text() == "499"
