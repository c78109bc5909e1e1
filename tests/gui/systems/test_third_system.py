"""A rule system that the shell has never heard of gets everything from two registry entries."""

import inspect
import json
from pathlib import Path

import msgspec
import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication, QDialog, QTabWidget

from support import ui
from support.hit_points import Hit, HitPoints, HitPointsView, PlainSheet
from support.hit_points_presenter import HitPointsPresenter
from support.lone import iapheia, mettle
from woundbox.core.display.sheet import sheet_display
from woundbox.core.files.presets import example_sheet
from woundbox.core.registry import PRESENTERS, SYSTEMS
from woundbox.core.roster.reading import read_roster
from woundbox.core.roster.writing import described
from woundbox.core.sheet import FIRST_MORNING
from woundbox.core.wire import decode_action, encode_action
from woundbox.gui.launch import main
from woundbox.gui.registry import VIEWS

ZED = PlainSheet(id="zed", name="Zed", max_hp=12, hp=9)


@pytest.fixture(autouse=True, params=["a presenter", "a view of the first release"])
def registered(monkeypatch, request):
    read_roster("Name,PT\nAda,6")  # So that anything cached is from before there were three.
    monkeypatch.setitem(SYSTEMS, "plain", HitPoints())
    if request.param == "a presenter":
        monkeypatch.setitem(PRESENTERS, "plain", HitPointsPresenter())
    else:
        monkeypatch.setitem(VIEWS, "plain", HitPointsView())


def headline(window):
    return ui.find(window, "headline").text()


def test_one_is_made_played_and_kept(program, capsys):
    program.start()
    assert not ui.visible(program.manager.welcome, "example:plain")
    ui.click(program.manager.welcome, "new:plain")
    window = program.only_window()
    ui.type_in(window, "title", "Zed")
    ui.click(window, "start_playing")
    tabs = window.findChild(QTabWidget, "tabs")
    for index in reversed(range(tabs.count())):
        ui.tab(window, tabs.tabText(index))
        assert tabs.currentIndex() == index

    ui.click_row(window, "boxes:damage", 1)
    ui.type_in(window, "damage", 3, enter=True)
    assert (headline(window), ui.shapes(window, "damage").count("cross")) == ("3", 5)
    ui.context_menu(window, "log", 1, "take_back")
    assert headline(window) == "5"
    ui.click_row(window, "boxes:damage", 7)
    assert ui.banner(window).startswith("Dead.")
    ui.press(window, "Ctrl+Z")
    ui.click_row(window, "boxes:damage", 2)
    assert headline(window) == "6"

    ui.click(window, "add:hazards")
    ui.type_in(window, "name", "Burning")
    ui.choose(window, "lasts", "Minutes")
    ui.type_in(window, "amount", 15, enter=True)
    ui.click(window, "ten_minutes")
    assert ui.row_texts(window, "hazards") == ["Burning\n5 min left"]
    ui.click(window, "ten_minutes")
    assert ui.row_texts(window, "hazards") == []

    played = window.document
    program.restart()
    window = program.only_window()
    assert (window.document, headline(window)) == (played, "6")
    assert main(["show", str(window.own_path), "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert shown == {"name": "Zed", "rules": "plain", "dead": False, "hp": 6}
    assert main(["show", str(window.own_path)]) == 0
    assert "Hit points  6 of 8" in capsys.readouterr().out


def test_every_kind_of_page_prints(program, tmp_path):
    ui.press(program.show(ZED), "Ctrl+P")
    dialog = ui.dialog(QDialog)
    pages, printed = ui.find(dialog, "pages"), []
    for index in range(pages.count()):
        ui.choose(dialog, "pages", pages.itemText(index))
        ui.click(dialog, "pdf")
        ui.give_path(path := tmp_path / f"{index}.pdf")
        printed.append(" ".join(PdfReader(path).pages[0].extract_text().split()))
    assert "Zed Hit Points" in printed[0]
    assert all("Hit Points" in text or "Zed" in text for text in printed)


def test_it_sits_beside_the_others_and_goes_through_a_roster(program, tmp_path):
    party = [iapheia("ada"), ZED, mettle("bo")]
    table = program.table(*party)
    ui.click_table_box(table, "zed", "damage", 4)
    ui.click_table_box(table, "ada", "grazes", 0)
    ui.click(table, "ten_minutes")
    zed = program.state.sheets["zed"]
    assert (zed.hp, zed.clock) == (7, FIRST_MORNING + 600)
    assert "Hurt: Ada and Zed." in ui.banner(table)

    ui.menu(table, "File", "export_csv")
    ui.give_path(tmp_path / "all.csv")
    ui.menu(table, "File", "import")
    dialog = ui.dialog(QDialog)
    QApplication.clipboard().setText((tmp_path / "all.csv").read_text(encoding="utf-8"))
    ui.click(dialog, "paste")
    ui.choose(dialog, "where", f"As extras at {table.document.called}")
    ui.click(dialog, "import")
    extras = [program.state.sheets[seat.id] for seat in table.document.members if not seat.path]
    assert list(map(described, extras)) == list(map(described, party))


def test_a_row_without_rules_is_told_by_all_its_headings():
    """Mettle shares one of these headings with the newcomer, and one with Iapheia."""
    (sheet,) = read_roster("Name,Max HP,Attack\nZed,5,2").sheets
    assert (sheet.rules, sheet.health) == ("mettle", 5)


def test_it_needs_no_example_and_its_actions_serialise():
    assert example_sheet("plain").hp == 8
    assert decode_action(encode_action(Hit("zed", 2))) == Hit("zed", 2)


def test_its_own_fields_are_edited_on_the_character_tab(program):
    ui.tab(window := program.show(ZED), "Character")
    ui.type_in(window, "max_hp", 20)
    assert window.document.max_hp == 20


def test_what_its_sheet_shows_serialises():
    (track,) = json.loads(msgspec.json.encode(sheet_display(ZED)))["tracks"]
    assert (track["length"], track["marked"], "plain.Heal" in str(track["box"])) == (12, 3, True)


def test_the_manual_shows_the_presenter_that_is_played_here():
    manual = Path(__file__).parents[3] / "docs" / "adding-a-rule-system.md"
    assert inspect.getsource(HitPointsPresenter) in manual.read_text(encoding="utf-8")
