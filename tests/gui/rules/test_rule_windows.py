"""A game from a file gets all that a built-in one gets, and its text stays text."""

import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtWidgets import QDialog, QTextBrowser

from support import ui
from support.lone import iapheia
from support.rule_files import SHIPPED, character, lantern
from woundbox.core.files.presets import example_sheet
from woundbox.core.registry import system_of
from woundbox.core.sheet import RollTable
from woundbox.gui.launch import main
from woundbox.gui.shell.printing import renderer

MARKUP = "<i>x</i>&amp;"


def printed(sheet):
    pages = PdfReader(io.BytesIO(renderer.pdf_of([renderer.Job("sheet", [sheet])], "a4"))).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def page_of(window, *path):
    ui.menu(window, *path)
    dialog = ui.dialog(QDialog)
    text = dialog.findChild(QTextBrowser).toPlainText()
    dialog.reject()
    return text


def test_a_hit_with_odds_real_dice_a_choice_and_undo(program):
    window = program.show(character(lantern()[-1], guard=2))
    ui.type_in(window, "damage", "2d6")
    assert "Dead 17%" in ui.find(window, "odds_bars").accessibleName()
    ui.type_in(window, "damage", "2d6 3 2 / 1 1")
    assert "Guard 2 → 0, Blood 8 → 5" in ui.find(window, "hit_panel").forecast.words
    ui.click(window, "confirm")
    assert "Burn it shut?" in ui.banner(window)
    ui.click_text(window.banner, "Bleed")
    assert ui.banner(window).startswith("Bleeding.")
    ui.click(window, "one_hour")
    assert "dies in 30 s" in ui.banner(window) and not window.handle.sheet.dead
    ui.press(window, "Esc")
    ui.click_text(window.banner, "Bind the wound")
    assert window.handle.sheet.marks == ()
    ui.press(window, "Ctrl+Z")
    ui.press(window, "Ctrl+Z")
    assert ui.shapes(window, "blood") == ["empty"] * 7 + ["last"]


def test_the_palette_has_its_procedures_and_f1_its_help(program):
    window = program.show(character("blades"))
    ui.press(window, "Ctrl+K")
    ui.type_in(window, "palette_field", "push", enter=True)
    assert window.handle.sheet.numbers.stress == 2
    assert "Two sixes or more" in page_of(window, "Help", "rules_reference")


def test_a_table_hits_the_selected_and_offers_the_remedy(program):
    window = program.table(character("mausritter", hp=1, str=9), iapheia("bo"))
    ui.select_row(window, "ada")
    ui.click(window, "blast")
    ui.type_in(window, "damage", "3 / 20", enter=True)
    assert ui.banner(window).startswith("Ada: Dies in 1 h.")
    ui.click_text(window.banner, "Ada: Tend")
    assert "Dying" not in ui.banner(window)
    ui.click_table_box(window, "ada", "hp", 0)
    assert program.state.sheets["ada"].numbers.hp == 1


@pytest.mark.parametrize("key", SHIPPED)
def test_on_paper_and_from_show(key, program, capsys):
    sheet = example_sheet(key)
    headline = sheet.book.numbers[sheet.book.headline]
    assert sheet.name in printed(sheet) and f"{headline.title} now" in printed(sheet)
    assert main(["show", str(program.write(sheet)), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)[headline.name] == sheet.body().value(headline.name)


def test_a_files_text_stays_text(program):
    marked = re.sub(r'(?m)^((?:name|title|effect|blurb|Wounds) = ")', rf"\1{MARKUP}", lantern()[-1])
    sheet = character(marked.replace("guard = { full", f'guard = {{ title = "{MARKUP}", full'))
    window = program.show(sheet)
    assert MARKUP in printed(sheet)
    assert f"{MARKUP}Damage comes off" in page_of(window, "Help", "rules_reference")
    assert ui.find(window, "do:bind").text() == f"{MARKUP}Bind the wound".replace("&", "&&")
    ui.type_in(window, "damage", 1, enter=True)
    assert f"{MARKUP} 4 → 3" in ui.row_texts(window, "log")[0]


def test_a_roll_table_is_typed_in_and_rolled(program):
    window = program.show(iapheia())
    ui.menu(window, "Play", "add_roll_table")
    path = f"roll_tables.{window.handle.sheet.roll_tables[0].id}"
    ui.type_in(window, f"{path}.rows", "1-6 scar: Notched ear")
    ui.choose(window, f"{path}.on_wound", "Flesh Wound")
    ui.click(window, "done")
    ui.type_in(window, "damage", 7, enter=True)
    assert [scar.name for scar in window.handle.sheet.scars] == ["Notched ear"]


def test_a_hit_leaves_its_field_once_its_table_has_been_rolled_with_real_dice(program):
    table = RollTable(id="t", rows="1-6 Ouch", on_wound="flesh")
    window = program.show(replace(iapheia(), roll_tables=(table,)))
    ui.click(window, "own_dice")
    ui.type_in(window, "damage", 7, enter=True)
    ui.answer(window, 4)
    assert ui.find(window, "hit_panel").is_idle


def test_a_row_has_room_for_both_stress_and_consequences(program):
    window = program.table(character("fate"))
    for track, index in (("physical", 2), ("mental", 0), ("severe", 0), ("mild", 0)):
        ui.click_table_box(window, "ada", track, index)
    state = system_of(sheet := program.state.sheets["ada"]).state(sheet)
    assert (state["physical"], state["mental"], state["consequences"]) == (3, 1, ["mild", "severe"])


def test_an_iapheia_sheet_imports_nothing_of_rule_files(program):
    code = (
        "import sys; from pathlib import Path;"
        "from woundbox.gui.app.qt_start import start_qt; app = start_qt();"
        "from support.program import Program; p = Program(Path(sys.argv[1]));"
        "p.open(Path(sys.argv[2])); print(*sys.modules); p.stop()"
    )
    command = [sys.executable, "-c", code, program.home.data / "other", program.write(iapheia())]
    loaded = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True).split()
    assert "woundbox.gui.windows.sheet.window" in loaded
    assert [name for name in loaded if "rulefile" in name or "authoring" in name] == []


def test_a_table_of_several_games_offers_a_remedy_once(program):
    window = program.table(character("5e", hp=1), character("fate", "bo"))
    ui.click_table_box(window, "ada", "hp", 0)
    assert [reply.label for reply in window.banner.notice.replies] == ["Ada: Death save"]
