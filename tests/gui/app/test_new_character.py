"""The New character page."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from support import accessibility, ui
from woundbox.core.files.sheets import read_sheet


def new(program, rules):
    program.manager.new(rules)
    ui.activate(window := program.only_window())
    return window


def test_a_character_is_made_on_one_page_and_later_rolls_ask_first(program):
    window = new(program, "iapheia")
    assert (accessibility.unnamed(window), window.tabs.isVisible()) == ([], False)
    ui.type_in(window, "title", "Ada")
    ui.click(window, "roll_abilities")
    first = window.document.stats
    ui.click(window, "roll_abilities")
    assert window.document.stats != first
    ui.type_in(window, "stats.dex", 14, enter=True)
    QTest.keyClicks(window.focusWidget(), "15")
    for name, row in (("pick:weapons", 2), ("pick:armour", 1)):
        ui.choose(window, name, ui.find(window, name).itemText(row))
    ui.press(window, "Ctrl+Z")
    assert ui.find(window, "pick:armour").currentText() == "None"
    ui.press(window, "Ctrl+Shift+Z")
    ui.type_in(window, "max_grit", "1/3", enter=True)
    ui.click(window, "start_playing")
    assert "must be a whole number" in ui.banner(window)
    ui.type_in(window, "max_grit", 2)
    ui.click(window, "start_playing")
    sheet = window.document
    assert (sheet.name, sheet.stats.dex, sheet.stats.con, sheet.grit) == ("Ada", 14, 15, 2)
    assert [each.name for each in sheet.weapons + sheet.armour] == ["Knuckledusters", "Heavy coat"]
    assert window.focusWidget() is ui.find(window, "damage")

    ui.tab(window, "Character")
    ui.click(window, "roll_abilities")
    assert ("Roll new stats for Ada?" in ui.banner(window), window.document) == (True, sheet)
    ui.click_text(window.banner, "Roll new stats")
    assert window.document.stats != sheet.stats


def test_mettle_asks_about_0_health_and_skipping_keeps_what_was_entered(program):
    window = new(program, "mettle")
    assert not ui.find(window, "at_zero:all").isChecked()
    ui.click(window, "at_zero:all")
    assert len(window.document.log) == 1
    ui.click(window, "at_zero:maimed")
    assert ui.find(window, "at_zero:maimed").isChecked()
    ui.find(window, "max_health").setFocus()
    ui.press(window, "Ctrl+A")
    QTest.keyClicks(window.focusWidget(), "25")
    ui.click_text(window.banner, "Skip")
    assert (window.document.health, window.document.options.at_zero) == (25, "maimed")
    assert (window.tabs.isVisible(), ui.visible(window, "new_character")) == (True, [])


def test_closing_loses_nothing_and_the_page_does_not_come_back(program):
    window = new(program, "mettle")
    for text in ("Bo", "12"):
        ui.press(window, "Return" if text == "12" else "End")
        QTest.keyClicks(window.focusWidget(), text)
    ui.press(window, "Ctrl+W")
    path = program.home.sheets / "Bo.wbsheet"
    assert read_sheet(path).sheet.max_health == 12
    assert not ui.visible(program.open(path), "new_character")
    program.manager.new("mettle", example=True)
    assert not ui.visible(program.manager.any_window(), "new_character")


def test_the_file_takes_the_name_as_play_starts(program):
    program.manager.new("iapheia")
    window = program.only_window()
    ui.activate(window)
    ui.type_in(QApplication.focusWidget(), None, "Orla Venn")
    ui.click_text(window, "Start playing")
    assert [path.name for path in program.home.sheets.glob("*.wbsheet")] == ["Orla Venn.wbsheet"]
    assert [each.path for each in program.manager.settings.current.recent] == [str(window.own_path)]
