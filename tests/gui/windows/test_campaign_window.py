"""Preparing and running a fight in a table's window, with no foe's sheet open."""

import shutil
from functools import partial

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QScrollArea

from support import ui
from support.lone import iapheia, mettle
from woundbox.core.actions.foes import AddFoes
from woundbox.core.actions.seating import AddExtras, SetHidden
from woundbox.core.bestiary import sheet_of
from woundbox.core.files.templates import save_template, templates
from woundbox.core.forecast.sampler import sampling
from woundbox.core.iapheia.sheet import Stats, Weapon
from woundbox.core.mettle.harm import Hit
from woundbox.core.mettle.sheet import Weapon as MettleWeapon
from woundbox.core.records import plain
from woundbox.core.sheet import NamedRoll, Trait
from woundbox.gui.windows.table import forecast_runner


def line(window, name, title):
    view = ui.find(window, name)
    return view, next(at for at, row in enumerate(view.rows) if row.spans[0].text == title)


def click_chip(window, name, title, key):
    view, at = line(window, name, title)
    row = view.rows[at]
    rects = view.chip_rects(view.visualRect(view.model().index(at, 0)), row)
    chip = rects[[each.key for each in row.chips].index(key)]
    QTest.mouseClick(view.viewport(), ui.LEFT, ui.NO_MODIFIER, chip.center().toPoint())
    ui.settle()


def foe_menu(window, title, item):
    ui.context_menu(window, "bestiary", line(window, "bestiary", title)[1], item)


def field(window, of, name):
    record = getattr(window.drawer.panel.handle.sheet, of)[-1]
    return f"{of}.{record.id}.{name}"


def foes(window):
    return {sheet.name: sheet for sheet in map(sheet_of, window.handle.table.bestiary)}


def seated(window):
    sheets = window.handle.state.sheets
    return {sheets[m.id].name: m for m in window.handle.table.members}


def test_an_encounter_is_prepared_run_undone_and_moved(program, qtmodeltester, tmp_path):
    window = program.table(iapheia())
    assert not window.findChild(object, "prepare"), "it is built on first use"
    ui.click(window, "unfold:prepare")
    ui.click(window, "new_encounter")
    ui.type_in(window, "encounter_name", "The <b>quay", enter=True)
    ui.type_in(window, "foe_search", "guard", enter=True)
    click_chip(window, "waves", "Guard", "more")
    ui.type_in(window, "encounter_notes", "Fog.")
    ui.click(window, "add_wave")
    click_chip(window, "waves", "Wave 2", "hidden")

    ui.click(window, "new_foe")
    ui.type_in(window, "foe_name", "Eel")
    ui.type_in(window, "base_pt", 4)
    ui.type_in(window, "morale", 7)
    ui.type_in(window, field(window, "weapons", "damage"), "2d")
    ui.click(window, "add_foe")
    assert ui.banner(window).startswith("Not done."), "half-typed dice are not passed over"
    ui.type_in(window, field(window, "weapons", "damage"), "2d4")
    ui.click(window, "add:traits")
    ui.choose(window, field(window, "traits", "effect"), "halved")
    ui.type_in(window, field(window, "traits", "against"), "bullet")
    ui.click(window, "add_foe")
    ui.click(window, "confirm")
    eel = foes(window)["Eel"]
    assert (eel.base_pt, eel.weapons[0].damage, eel.named_rolls[0].dice) == (4, "2d4", "(2d6)<=7")
    assert (eel.traits[0].effect, eel.traits[0].against) == ("half", ("bullet",))
    for name in ("waves", "bestiary"):
        qtmodeltester.check(ui.find(window, name).model())

    prepared = window.handle.table
    ui.click(window, "close_encounter")
    click_chip(window, "encounters", "The <b>quay", "start")
    assert list(seated(window)) == ["Ada", "Guard 1", "Guard 2"]
    click_chip(window, "encounters", "Wave 2: Eel", "send")
    assert seated(window)["Eel"].hidden
    window.members.view.setFocus()
    for _ in range(2):
        ui.press(window, "Ctrl+Z")
    assert window.handle.table == prepared

    program.restart()
    window = program.only_window()
    path = window.file.path
    assert ui.row_texts(window, "encounters")[0].startswith("The <b>quay 2\xa0×\xa0Guard and Eel")
    window.close()
    moved = shutil.move(path, tmp_path / "elsewhere.wbtable")
    table = program.open(moved).handle.table
    assert (table.encounters, table.bestiary) == (prepared.encounters, prepared.bestiary)


def test_foes_are_copied_renamed_and_deleted_on_each_shelf(program):
    program.stop_painting()
    save_template(program.home, iapheia("ogre"))
    window = program.table(iapheia())
    ui.press(window, "F7")
    ui.type_in(window, "foe_search", "guard")
    ui.click_row(window, "bestiary", line(window, "bestiary", "Guard")[1])
    assert not foes(window), "looking changes nothing"
    ui.type_in(window, "base_pt", 9)
    assert foes(window)["Guard"].base_pt == 9
    ui.press(window, "Ctrl+Z")
    assert (foes(window), ui.find(window, "base_pt").value()) == ({}, 6)

    foe_menu(window, "Guard", "duplicate")
    foe_menu(window, "Guard (copy)", "rename")
    ui.answer(window, "Night guard")
    assert ui.find(window, "foe_name").text() == "Night guard"
    foe_menu(window, "Night guard", "keep_own")
    foe_menu(window, "Night guard", "delete")
    assert (foes(window), window.drawer.panel) == ({}, None)

    def own():
        found = templates(program.home).items()
        return [sheet.name for path, sheet in found if path.parent == program.home.templates]

    foe_menu(window, "Night guard", "rename")
    ui.answer(window, "ogre")
    assert "of that name already" in ui.banner(window)
    ui.answer(window, "Dock guard")
    assert own() == ["Dock guard", "Ogre"]
    foe_menu(window, "Dock guard", "delete")
    assert own() == ["Ogre"]
    ui.click_text(window, "Put it back")
    assert own() == ["Dock guard", "Ogre"]


SURE_HITS = {
    "iapheia": (iapheia, Weapon, "stats", {"attack": 30}),
    "mettle": (mettle, MettleWeapon, "attack", 40),
}


@pytest.mark.parametrize("rules", SURE_HITS)
def test_a_foe_attacks_in_three_clicks_and_rolls_from_the_pane(program, rules):
    make, weapon, stat, value = SURE_HITS[rules]
    window = program.table(make(), make("bo"))
    foe = make(
        "ghoul",
        weapons=(weapon(id="c", name="Claw"), weapon(id="b", name="Bite")),
        traits=(Trait(id="t", name="Cold", effect="immune", against=("frost",)),),
        named_rolls=(NamedRoll(id="m", name="Morale", dice="(2d6)<=12"),),
        notes="Fears <i>bells",
    )
    window.handle.run(AddExtras((plain(foe) | {stat: value},)))
    ghoul = seated(window)["Ghoul"].id

    ui.select_row(window, ghoul)
    ui.click_row(window, "selected_weapons", "b")
    assert ui.row_texts(window, "targets")[1] in ("Bo 100%", "Bo >99%")
    ui.click_row(window, "targets", "bo")
    assert window.drawer.panel is None
    assert "Bite" in program.state.sheets["bo"].log[-1].text
    assert len(program.state.sheets["ada"].log) == 1

    ui.click_row(window, "selected_rolls", "named:m")
    assert window.handle.table.log[-1].text.startswith("Morale")
    trait, notes = ui.row_texts(window, "selected_notes")
    assert ("frost" in trait, notes) == (True, "Fears <i>bells")
    ui.choose(window, "players_see", "Nothing")
    assert seated(window)["Ghoul"].hidden
    assert list(program.manager.windows) == [window.document_id]


def test_the_table_rolls_dice_openly_or_in_secret_and_from_the_palette(program):
    program.stop_painting()
    window = program.table(iapheia())
    ui.press(window, "Ctrl+D")
    ui.type_in(window, "notation", "3d1", enter=True)
    ui.click(window, "secret")
    ui.click(window, "roll")
    ui.press(window, "Ctrl+K")
    ui.type_in(window, "palette_field", "4d1")
    ui.press(window, "Down")
    ui.press(window, "Return")
    rolls = [(entry.outcome, entry.secret) for entry in window.handle.table.log[-3:]]
    assert rolls == [("3", False), ("3", True), ("4", True)]


def test_the_table_fits_1280_by_720_and_a_folded_pane_opens_for_a_panel(program):
    window = program.table(iapheia(), iapheia("bo"))
    window.handle.run(AddFoes((plain(iapheia("rat")),)))
    window.resize(1280, 690)
    for keys in ("F7", "F7", "F8"):
        ui.press(window, keys)
        page = next(each for each in window.findChildren(QScrollArea) if hasattr(each, "fit"))
        bars = (page.verticalScrollBar(), window.members.view.horizontalScrollBar())
        assert [bar.maximum() for bar in bars] == [0, 0]
    assert (window.width(), ui.visible(window, "selected_card")) == (1280, [])

    ui.select_row(window, "ada")
    ui.click(window, "blast")
    ui.click(window, "cancel")
    assert ui.visible(window, "unfold:selected")
    program.restart()
    assert ui.visible(program.only_window(), "unfold:selected")


def test_a_roster_is_imported_into_the_bestiary_and_an_extra_is_kept_there(program):
    program.stop_painting()
    window = program.table(iapheia())
    ui.press(window, "F7")
    ui.click(window, "import_foes")
    QApplication.clipboard().setText("Name\tPT\tMorale\nEel\t3\t7\nCrab\t8\t")
    ui.click(dialog := ui.dialog(QDialog), "paste")
    ui.click(dialog, "import")
    assert {name: each.base_pt for name, each in foes(window).items()} == {"Eel": 3, "Crab": 8}
    assert list(seated(window)) == ["Ada"]

    window.handle.run(AddExtras((plain(iapheia("rat")),)))
    ui.click_table_box(window, rat := seated(window)["Rat"].id, "grazes", 0)
    ui.row_menu(window, rat, "keep_as_foe")
    assert foes(window)["Rat"].grazes == 0


def test_nothing_in_the_bestiary_moves_while_foes_are_added_to_a_wave(program):
    window = program.table(iapheia())
    window.resize(1280, 690)
    ui.menu(window, "Play", "&Prepare", "new_encounter")
    rows = ui.find(window, "bestiary")

    def places():
        return rows.mapTo(window, QPoint()), [row.spans[0].text for row in rows.rows]

    before = places()
    for name in ("Cutpurse", "Cutpurse", "Cave bear", "Duellist"):
        click_chip(window, "bestiary", name, "add")
        assert places() == before
    assert [g.count for g in window.handle.table.encounters[0].waves[0].groups] == [2, 1, 1]


def test_closed_encounters_show_their_chances_until_a_fight_starts(program, qtbot, monkeypatch):
    monkeypatch.setattr(forecast_runner, "sampling", partial(sampling, fights=20))
    program.stop_painting()
    window = program.table(iapheia())
    ui.menu(window, "Play", "&Prepare", "new_encounter")
    ui.type_in(window, "foe_search", "guard", enter=True)
    ui.click(window, "close_encounter")
    qtbot.waitUntil(lambda: "Party wins 0% · a death 100%" in ui.row_texts(window, "encounters")[0])
    ui.click_row(window, "encounters", 0)
    ui.click(window, "start_encounter")
    assert "Party wins" not in ui.row_texts(window, "encounters")[0]
    assert ui.find(window, "add_to").currentText() == "the table"


def test_a_foes_form_and_its_tile_say_what_a_trait_will_meet(program):
    program.stop_painting()
    window = program.table(iapheia(weapons=(Weapon(id="w", name="Gun", type="bullet"),)))
    ghost = iapheia("ghost", traits=(Trait(id="t", effect="immune", against=("blades",)),))
    window.handle.run(AddFoes((plain(ghost),)))
    ui.press(window, "F7")
    ui.click_row(window, "bestiary", line(window, "bestiary", "Ghost")[1])
    remarks = window.drawer.panel.forecast
    assert remarks.words.strip() == "No weapon in the party has the type blades. Theirs are bullet."
    ui.type_in(window, field(window, "traits", "against"), "Bullets")
    assert not remarks.words
    ui.click(window, "add_foe")
    ui.type_in(window, "base_pt", 9)
    assert remarks.words == "Those already at the table do not change."
    ui.click(window, "confirm")
    ui.select_row(window, "ada")
    assert ui.find(window, "target_remarks").words == "Ghost 1: immune"


def test_those_who_fail_a_roll_are_selected_with_one_click(program):
    program.stop_painting()
    scores = {"ada": 0, "bo": 30, "cy": 0}
    window = program.table(*(iapheia(who, stats=Stats(save=n)) for who, n in scores.items()))
    window.members.view.selectAll()
    ui.click(window, "group_roll")
    ui.choose(window, "stat", "Save")
    ui.click(window, "confirm")
    ui.click(window, "failed")
    assert [sheet.id for sheet in window.handle.selection()] == ["ada", "cy"]


def test_a_hit_that_grit_cannot_lessen_needs_no_second_click(program):
    program.stop_painting()
    window = program.table(iapheia(grit=2, max_grit=2, base_pt=40))
    rat = iapheia("rat", weapons=(Weapon(id="w", name="Bite"),), stats=Stats(attack=30))
    window.handle.run(AddExtras((plain(rat),)))
    ui.select_row(window, seated(window)["Rat"].id)
    ui.click_row(window, "targets", "ada")
    ada = program.state.sheets["ada"]
    assert (window.drawer.panel, ada.grazes, ada.grit) == (None, 1, 2)


def test_one_foe_of_a_wave_arrives_hidden(program):
    program.stop_painting()
    window = program.table(iapheia())
    ui.menu(window, "Play", "&Prepare", "new_encounter")
    for name in ("guard", "marksman"):
        ui.type_in(window, "foe_search", name, enter=True)
    ui.context_menu(window, "waves", line(window, "waves", "Marksman")[1], "hidden")
    ui.click(window, "start_encounter")
    assert [name for name, seat in seated(window).items() if seat.hidden] == ["Marksman"]


def test_an_attack_starts_with_the_ticked_weapon_and_a_foe_who_is_seen_and_stands(program):
    program.stop_painting()
    weapons = (MettleWeapon(id="k", name="Knife"), MettleWeapon(id="t", name="Torch", type="fire"))
    window = program.table(mettle(weapons=weapons))
    window.handle.run(AddExtras(tuple(plain(mettle(who)) for who in ("spy", "ooze", "rat"))))
    seats = seated(window)
    window.handle.run(SetHidden((seats["Spy"].id,), True))
    window.handle.run(Hit(seats["Ooze"].id, "10"))
    ui.select_row(window, "ada")
    ui.click_row(window, "selected_weapons", "t")
    ui.click(window, "attack")
    attack = window.drawer.panel.action()
    assert (attack.weapon, attack.target.name) == ("Torch", "Rat")


def test_those_who_fail_morale_flee_and_the_fight_is_seen_to_be_won(program):
    program.stop_painting()
    window = program.table(mettle())
    afraid = (NamedRoll(id="m", name="Morale", dice="(2d6)<=1"),)
    pair = (mettle("rat", named_rolls=afraid), mettle("ooze", named_rolls=afraid))
    window.handle.run(AddExtras(tuple(map(plain, pair))))
    window.handle.run(Hit(seated(window)["Ooze"].id, "10"))
    ui.click(window, "next_turn")
    assert ui.find(window, "end_fight").text() == "End fight"
    window.members.view.selectAll()
    ui.click(window, "group_roll")
    ui.choose(window, "stat", "Morale")
    ui.click(window, "confirm")
    ui.click(window, "flee")
    assert set(seated(window)) == {"Ada", "Ooze"}, "the Unconscious do not run"
    assert ui.find(window, "end_fight").text() == "No foe stands: end fight"


def test_the_log_folds_to_make_room_for_rows(program):
    window = program.table(iapheia())
    before = window.members.height()
    ui.click(window, "fold:log")
    assert window.members.height() > before + 3 * window.fontMetrics().height()
    ui.press(window, "Ctrl+D")
    assert window.focusWidget() is ui.find(window, "notation")


def test_one_foe_who_fails_morale_can_flee_at_once(program):
    program.stop_painting()
    window = program.table(iapheia())
    afraid = (NamedRoll(id="m", name="Morale", dice="(2d6)<=1"),)
    window.handle.run(AddExtras((plain(iapheia("rat", named_rolls=afraid)),)))
    ui.select_row(window, seated(window)["Rat"].id)
    ui.click_row(window, "selected_rolls", "named:m")
    ui.click_text(window.banner, "Flee the table")
    assert list(seated(window)) == ["Ada"]


def test_undo_in_a_checked_field_takes_back_the_tables_step(program):
    program.stop_painting()
    window = program.table(iapheia())
    ui.menu(window, "Play", "&Prepare", "new_foe")
    ui.type_in(window, "foe_name", "Eel")
    ui.type_in(window, damage := field(window, "weapons", "damage"), "2d4")
    ui.press(window, "Ctrl+Z")
    assert foes(window)["Eel"].weapons[0].damage == ui.find(window, damage).text() == "1d6"


def test_a_rolled_attack_in_the_pane_has_no_gaps_around_its_words(program):
    window = program.example_table()
    ui.select_row(window, "example-guard-1")
    ui.click(window, "attack")
    ui.choose(window, "target", "Pia Dunmore")
    ui.type_in(window, "faces", "3 / 3 3 2", enter=True)
    words = window.drawer.panel.forecast
    assert words.height() == words.heightForWidth(words.width())
