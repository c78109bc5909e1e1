import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from support import ui
from support.lone import iapheia, mettle
from woundbox.core.files.presets import example_sheet
from woundbox.core.iapheia import hits, odds
from woundbox.core.iapheia.sheet import Weapon
from woundbox.core.replay.take_back import TakeBack
from woundbox.gui.widgets.plots import ColumnPlot, OddsBars

PISTOL = "Pistol 2d6, bullet"


@pytest.fixture
def window(program):
    return program.show(example_sheet("iapheia"))


def bars(parent):
    return ui.find(parent, "odds_bars").accessibleName()


def test_typing_shows_the_reading_and_a_histogram_read_by_key_and_pointer(window):
    ui.type_in(window, "notation", "2d6+1")
    assert ui.find(window, "reading").words == "Roll 2d6 plus 1."
    plot = ui.find(window, "histogram")
    assert plot.ends == ("3", "mean 8.0", "13")
    for _ in range(3):
        ui.press(window, "Tab")
    assert plot.hasFocus()
    ui.press(window, "Right")
    assert (
        plot.statusTip() == "9: 13.9% (5/36). At least 9: 41.7% (5/12). At most 9: 72.2% (13/18)."
    )
    QTest.mouseMove(plot, QPoint(2, 9))
    assert plot.ends == ("at most 3: 3%", "", "at least 3: 100%")
    ui.type_in(window, "notation", "d6!")
    assert ui.find(window, "odds_note").words == "Cut off: 1 roll in 1,679,616 at most."


def test_an_error_is_marked_and_its_fix_is_one_click(window):
    ui.type_in(window, "notation", "3d6x10+2")
    assert ui.find(window, "reading").words.startswith("3d6▸x10◂+2\nNo face is 10")
    assert not ui.visible(window, "histogram")
    ui.click(window, "fix")
    assert ui.find(window, "notation").text() == "3d6*10+2"
    assert ui.find(window, "histogram").ends == ("32", "mean 107.0", "182")


def test_declined_odds_leave_the_roll_working(window):
    ui.type_in(window, "notation", "200d1000", enter=True)
    assert "too much to count" in ui.find(window, "odds_note").words
    assert len(window.document.log[-1].dice) == 200


def test_real_dice_are_asked_for_marked_and_copied(window):
    ui.click(window, "own_dice")
    ui.type_in(window, "notation", "3d6r1!kh2", enter=True)
    assert "rerolling 1 every time, exploding on 6" in ui.banner(window)
    ui.answer(window, "1 6 3 2 4")
    assert ui.row_texts(window, "last_dice") == [
        "d6 shows 1, rerolled",
        "d6 shows 6, exploded",
        "d6 shows 3, dropped",
        "d6 shows 2, dropped",
        "d6 shows 4, added by an explosion",
    ]
    ui.click(window, "copy_roll")
    assert QApplication.clipboard().text() == (
        "Ilse Marrow · 3d6r1!kh2: 10 [1 (rerolled), 6 (exploded), 3 (dropped), 2 (dropped), 4]"
    )


def test_up_and_down_recall_rolls_and_keep_the_draft(window):
    for text in ("d4", "d8"):
        ui.type_in(window, "notation", text, enter=True)
    ui.type_in(window, "notation", "3d")
    seen = []
    for key in ("Up", "Up", "Up", "Down", "Down"):
        ui.press(window, key)
        seen.append(ui.find(window, "notation").text())
    assert seen == ["d8", "d4", "d4", "d8", "3d"]


def test_a_named_roll_is_kept_rolled_and_removed(program, window):
    ui.type_in(window, "notation", "1d20<=@dex")
    assert bars(window) == "Success 70%, Failure 30%"
    ui.click(window, "save_roll")
    ui.answer(window, "Dodge")
    program.restart()
    window = program.only_window()
    ui.click_text(window, "Dodge")
    assert ui.find(window, "last_roll").words.startswith("Dodge, 1d20<=@dex: ")
    chip = ui.find(window, f"named:{window.document.named_rolls[0].id}")
    mouse, point = QContextMenuEvent.Reason.Mouse, QPoint(3, 3)
    QApplication.sendEvent(chip, QContextMenuEvent(mouse, point, chip.mapToGlobal(point)))
    ui.pick("remove")
    assert window.document.named_rolls == ()


def test_the_dice_card_drops_a_result_that_was_taken_back(window):
    ui.click(window, "d20")
    window.handle.run(hits.Hit(window.document.id, "1d4"))
    window.handle.run(TakeBack(window.document.id, window.document.log[1].id))
    ui.settle()
    assert ui.find(window, "last_roll").words.startswith("d20")


def test_checks_and_attacks_show_their_chance_with_wounds_counted(window):
    assert ui.find(window, "rolls").rows[1].notes == ("70%",)
    ui.click_row(window, "boxes:flesh", 0)
    assert ui.find(window, "rolls").rows[1].notes == ("53%",)
    assert "42.5% (17/40)" in ui.find(window, "weapons").rows[0].tip
    ui.click(window, "attack")
    ui.type_in(window, "defence", 14)
    assert ui.find(window, "chance_to_hit").text() == "23% to hit"


def test_a_hit_shows_its_odds_and_a_click_does_not_wait_for_them(program, monkeypatch):
    window = program.show(iapheia(grit=1, max_grit=1))
    assert not window.findChildren(OddsBars) + window.findChildren(ColumnPlot)
    ui.choose(window, "damage", PISTOL)
    assert bars(window) == (
        "No Grit: Graze 28%, Flesh 51%, Mortal 16%, Death 5%\n"
        "Up to 1 Grit: Graze 79%, Flesh 16%, Mortal 5%, Death <1%"
    )
    calls, real = [], odds.hit_odds
    monkeypatch.setattr(odds, "hit_odds", lambda *given: calls.append(given) or real(*given))
    boxes = ui.find(window, "boxes:flesh")
    window.handle.run(boxes.rows[0].run)
    assert (len(window.document.wounds), calls) == (1, [])
    ui.settle()
    assert bars(window).startswith("No Grit: Graze 28%, Flesh 0%, Mortal 67%")


def test_the_best_buy_is_marked_with_its_reason(window):
    ui.type_in(window, "damage", "pistol 6 3 1", enter=True)
    tiles = ui.find(window, "grit_choices").rows
    assert [tile.notes[:1] for tile in tiles] == [(), ("best buy",), (), ()]
    assert [tile.ink for tile in tiles] == ["serious", "minor", "muted", "muted"]
    assert "1 Grit is the best buy: more gains nothing." in ui.find(window, "forecast").words
    assert bars(window).startswith("No Grit: Graze 28%")
    ui.click(window, "cancel")
    assert not ui.visible(window, "odds_bars")


def test_the_survival_curve_on_a_sheet(program):
    window = program.show(iapheia())
    ui.choose(window, "damage", PISTOL)
    assert not ui.visible(window, "survival")
    ui.click(window, "next_hits")
    ui.find(window, "survival").setFocus()
    ui.press(window, "Home")
    assert ui.find(window, "odds_caption").words == "After 1 hit: alive 94.9%, unwounded 27.8%"
    ui.type_in(window, "damage", "20d1000")
    assert "too much to count" in ui.find(window, "odds_caption").words


@pytest.mark.parametrize(
    ("sheets", "weapon", "alive"),
    [
        (
            (iapheia(weapons=(Weapon(id="w", name="Maul", damage="9"),)), iapheia("bo")),
            "Maul",
            [1, 1, 0],
        ),
        ((mettle(), mettle("bo")), "Great axe", [1, 1, 0]),
    ],
)
def test_the_table_shows_how_deadly_a_foe_is(program, sheets, weapon, alive):
    table = program.table(*sheets)
    ui.select_row(table, "ada")
    ui.select_row(table, "bo", add=True)
    ui.click(table, "attack")
    ui.type_in(table, "damage", weapon)
    assert [column.height for column in ui.find(table, "survival").columns] == alive + [0] * 7


def test_mettle_rolls_grapples_and_hits_show_their_chance(program):
    window = program.show(mettle(health=2))
    assert ui.find(window, "rolls").rows[0].notes == ("50%",)
    ui.type_in(window, "damage", "d6")
    assert bars(window) == "No effect 0%, Hurt 17%, Down 50%, Death 33%"
    ui.type_in(window, "damage", "3")
    assert bars(window) == "Mettle roll: Holds on 25%, Helpless 75%"
    ui.click(window, "grapple")
    ui.type_in(window, "target", "Thug")
    ui.type_in(window, "successes", 2)
    assert bars(window) == "Grabbed 13%, No hold 88%"
    ui.context_menu(window, "rolls", "mettle", "other_roll")
    ui.type_in(window, "need", 1)
    assert bars(window) == "Success 88%, Failure 13%"


def test_no_odds_are_imported_until_they_are_wanted():
    code = "import sys, woundbox.gui.app.window_manager; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    late = (".odds", ".counting", ".exploding", ".plots", ".odds_view", ".reading", "fractions")
    assert [name for name in loaded.stdout.split() if name.endswith(late)] == []


def test_the_commands_need_no_qt():
    code = (
        "import sys; from woundbox.gui.cli.dice_commands import odds, roll\n"
        "roll(['d6']); odds(['d6', '--pt=6']); sys.exit('PySide6' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)


def test_a_hurt_mettle_character_is_standing_and_not_unwounded(program):
    window = program.show(mettle(health=10, max_health=10))
    ui.type_in(window, "damage", "6")
    ui.click(window, "next_hits")
    assert ui.find(window, "odds_caption").words.endswith("alive, standing")
