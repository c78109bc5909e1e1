"""Taking a hit as the GM says it, with no dead end."""

import pytest
from PySide6.QtCore import Qt

from support import ui
from support.lone import iapheia, mettle
from woundbox.core.iapheia.sheet import Armour, Wound
from woundbox.gui.widgets.plots import OddsBars

MAIL = (Armour(id="m", name="Mail", bonus=2, against=("melee",)),)


@pytest.fixture
def window(program):
    return program.show(iapheia(grit=3, max_grit=3, armour=MAIL))


def forecast(window):
    return ui.find(window, "forecast").words


def lines(window):
    return [entry.line for entry in window.document.log]


def test_bare_faces_offer_grit_and_enter_stops_there_only_if_it_would_help(window):
    assert not ui.visible(window, "faces")
    ui.type_in(window, "damage", "6+3+2", enter=True)
    assert ui.row_texts(window, "grit_choices")[:2] == ["No Grit: 11 Flesh", "1 Grit: 5 Graze"]
    for key in ("1", "Return"):
        ui.press(window, key)
    ui.type_in(window, "damage", "1 2", enter=True)
    assert lines(window) == ["5 damage after 1 Grit: Graze", "3 damage: Graze"]
    ui.type_in(window, "damage", "6 3 2")
    assert "explodes" not in forecast(window)
    for faces in ("6 3", "6 6 3"):
        ui.type_in(window, "damage", faces)
        assert "if there was another die" in forecast(window)


def test_a_face_that_explodes_asks_for_the_next_die(window):
    for text in ("d8 7", "pistol 6"):
        ui.type_in(window, "damage", text)
        assert f"or ={text[-1]} if that is the total" in forecast(window)
    ui.type_in(window, "damage", "pistol 6 3")
    assert forecast(window).startswith("6 explodes: type the next die.")
    assert ui.find(window, "confirm").text() == "Roll the rest"
    for _ in range(2):
        ui.press(window, "Return")
    first, second, *added = (die.face for die in window.document.log[0].dice)
    assert (first, second, bool(added)) == (6, 3, True)
    assert ui.find(window, "damage").currentText() == "Pistol"


@pytest.mark.parametrize("rest", ["6 6 2 1", None])
def test_the_banner_keeps_the_faces_so_far(program, rest):
    window = program.show(iapheia(own_dice=True, base_pt=50))
    ui.type_in(window, "damage", "pistol", enter=True)
    for faces in ("6 6", "2"):
        ui.answer(window, faces)
    assert ui.banner(window).endswith("So far: 6 6 2. 6 explodes: type the next die.")
    ui.answer(window, rest) if rest else ui.click_text(window.banner, "Roll the rest")
    ui.click(window, "confirm")
    faces = [die.face for die in window.document.log[0].dice]
    assert (faces[:3], len(faces)) == ([6, 6, 2], 4)


def test_a_grit_dot_is_spent_on_the_pending_hit_and_never_burnt(window):
    ui.type_in(window, "damage", "9")
    assert "type the faces" in forecast(window)
    ui.click_row(window, "boxes:grit", 2)
    assert window.status_line.message.startswith("No Grit was spent.")
    ui.type_in(window, "damage", "5 4")
    tip = ui.row_texts(window, "boxes:grit", Qt.ItemDataRole.StatusTipRole)[0]
    assert "spend on this hit" in tip
    for dot in (0, 1, 2, 1):
        ui.click_row(window, "boxes:grit", dot)
    assert [box.name for box in ui.find(window, "boxes:grit").rows] == [
        "Grit 1, chosen",
        "Grit 2",
        "Grit 3",
    ]
    assert window.document.grit == 3
    ui.click(window, "confirm")
    assert lines(window) == ["4 damage after 1 Grit: Graze"]
    ui.type_in(window, "damage", "knife 1", enter=True)
    ui.click_row(window, "boxes:grit", 1)  # The knife is only left over.
    assert ui.shapes(window, "grit") == ["pip", "spent", "spent"]


def test_grit_is_offered_after_a_bare_number_even_to_the_dead(window):
    assert not ui.visible(window, "correct_hit")
    ui.type_in(window, "damage", "18", enter=True)
    ui.click_text(window, "Correct that hit, or use Grit…")
    ui.type_in(window, "damage", "8 6 4")
    ui.click_row(window, "grit_choices", "2")
    ui.click(window, "confirm")
    sheet = window.document
    assert (sheet.dead, sheet.grazes, sheet.grit) == (False, 1, 1)
    assert ui.find(window, "correct_hit").text() == "Correct that hit…"
    ui.press(window, "Ctrl+Z")
    assert (window.document.dead, window.document.grit) == (True, 3)


def test_a_wrong_number_is_corrected_in_place(program):
    window = program.show(mettle())
    ui.type_in(window, "damage", "7 stun", enter=True)
    ui.click(window, "correct_hit")
    for key in ("1", "Return"):
        ui.press(window, key)
    assert (window.document.stun, window.document.health) == (1, 10)


def test_the_type_that_would_matter_is_one_key_away_and_is_remembered(window):
    ui.type_in(window, "damage", "2")
    assert "If melee" not in forecast(window)
    ui.type_in(window, "damage", "7")
    assert "If melee: Graze (press F2)" in forecast(window)
    ui.press(window, "F2")
    assert "If not melee: Flesh Wound" in forecast(window)
    ui.press(window, "Return")
    ui.type_in(window, "damage", "6")
    assert (ui.find(window, "type:melee").isChecked(), window.document.grazes) == (True, 1)
    ui.click(window, "type:bullet")
    assert ui.find(window, "confirm").text() == "Take a Flesh Wound"


@pytest.mark.parametrize("make", [iapheia, mettle])
def test_a_lethal_preview_looks_lethal(program, make):
    window = program.show(make())

    def look():
        colour = window.tabs.hit_panel.grab().toImage().pixelColor(5, 30)
        return colour.name(), ui.find(window, "confirm").property("role")

    ui.type_in(window, "damage", "3")
    usual = look()
    ui.type_in(window, "damage", "30")
    assert forecast(window).startswith("This kills Ada.")
    assert ui.find(window, "confirm").text() == "Take a killing hit"
    assert (look()[0] != usual[0], look()[1]) == (True, "lethal")
    ui.type_in(window, "damage", "3")
    assert look() == usual


@pytest.mark.parametrize(("width", "zoom"), [(420, 100), (1280, 200), (420, 200)])
def test_confirm_is_always_in_view(program, window, width, zoom):
    def in_view():
        for _ in range(2):
            ui.settle()
        buttons = (*ui.visible(window, "confirm"), *ui.visible(window, "confirm_in_view"))
        return [each for each in buttons if each.visibleRegion().boundingRect() == each.rect()]

    program.manager.appearance.set_zoom(zoom)
    window.resize(width, 680)
    ui.type_in(window, "damage", "pistol 6 3 2")
    assert len(in_view()) == 1
    window.tabs.currentWidget().verticalScrollBar().setValue(0)
    (button,) = in_view()
    ui.click(button)
    assert (lines(window), ui.visible(window, "confirm_in_view")) == (
        ["Pistol, 11 damage: Flesh Wound"],
        [],
    )


def test_a_blast_reads_the_same_way(program):
    table = program.table(iapheia(grit=1, max_grit=1), iapheia("bo", armour=MAIL))
    ui.select_row(table, "ada")
    ui.select_row(table, "bo", add=True)
    ui.click(table, "blast")
    ui.type_in(table, "damage", "4 3")
    assert "Bo · If melee: Graze" in forecast(table)
    ui.press(table, "F2")
    ui.type_in(table, "grit:ada", 1, enter=True)
    assert [sheet.grazes for sheet in program.state.sheets.values()] == [1, 1]


def test_mettle_takes_its_roll_after_a_slash_and_heals_by_dice(program):
    window = program.show(mettle(own_dice=True))
    ui.type_in(window, "damage", "6 5 / 2 successes", enter=True)
    assert lines(window)[-1].endswith("2 successes (2 needed): holds on")
    ui.click(window, "heal")
    ui.answer(window, "2d4+1")
    ui.answer(window, "3 2")
    assert (window.document.health, len(ui.row_texts(window, "last_dice"))) == (5, 2)


def test_healing_typed_as_a_hit_does_no_damage_and_moves_to_heal(program):
    window = program.show(mettle(health=4))
    ui.type_in(window, "damage", "the medic heals you 3", enter=True)
    assert window.document.health == 4
    ui.click(window, "heal")
    for _ in range(2):
        ui.press(window, "Return")
    assert window.document.health == 7


def test_a_called_total_answers_a_check_and_a_d20_has_a_shape_of_its_own(program):
    wounds = (Wound(id="w", kind="flesh", open=True, due=10**6),)
    program.manager.appearance.toggle_animations()
    window = program.show(iapheia(own_dice=True, wounds=wounds))
    ui.click_row(window, "rolls", "dex")
    ui.answer(window, "9")
    assert ui.row_texts(window, "last_dice") == ["9 was called, with no faces"]
    middles = []
    for die in ("d6", "d20"):
        ui.click(window, die)
        ui.answer(window, "5")
        view = ui.find(window, "last_dice")
        middles.append(view.grab().toImage().pixelColor(view.em // 2, view.em).name())
    assert middles[0] != middles[1]


def test_the_odds_of_any_pool_follow_its_modifier_which_starts_as_next_roll(program):
    window = program.show(mettle())
    window.handle.set_next_roll(-1)
    ui.context_menu(window, "rolls", "mettle", "other_roll")
    assert window.findChild(OddsBars).accessibleName() == "Success 25%, Failure 75%"
    ui.type_in(window, "dice_by", 1)
    assert window.findChild(OddsBars).accessibleName() == "Success 69%, Failure 31%"
    assert window.tabs.drawer.panel.action().stat == "mettle"
    ui.click(window, "confirm")
    assert (len(window.document.log[0].dice), window.handle.next_roll) == (4, 0)
