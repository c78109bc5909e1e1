"""Abilities, magic, the pack and rest on the Play tab, with real clicks and keys."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from support import ui
from support.characters import brawler, wizard
from support.lone import iapheia, mettle
from woundbox.core.files.presets import example_sheet
from woundbox.core.iapheia import sheet as iapheia_sheet
from woundbox.core.mettle.sheet import Armour, MettleOptions
from woundbox.core.sheet import Ability, Hazard
from woundbox.gui.style import theme
from woundbox.gui.widgets.layouts import Card


def click_chip(window, name, row, chip):
    view = ui.find(window, name)
    at, line = next(pair for pair in enumerate(view.rows) if pair[1].key == row)
    rects = view.chip_rects(view.visualRect(view.model().index(at, 0)), line)
    rect = next(r for r, each in zip(rects, line.chips, strict=True) if each.key == chip)
    ui.activate(window)
    QTest.mouseClick(view.viewport(), ui.LEFT, ui.NO_MODIFIER, rect.center().toPoint())
    ui.settle()


def click_title(window, name, row):
    view = ui.find(window, name)
    at = [line.key for line in view.rows].index(row)
    corner = view.visualRect(view.model().index(at, 0)).topLeft()
    ui.activate(window)
    QTest.mouseClick(view.viewport(), ui.LEFT, ui.NO_MODIFIER, corner + QPoint(9, 14))
    ui.settle()


def cards(window):
    return {card.title.text(): card for card in window.findChildren(Card) if card.isVisible()}


def fill(window, of, record, **values):
    for name, text in values.items():
        ui.type_in(window, f"{of}.{record}.{name}", text)


@pytest.mark.parametrize("make", [iapheia, mettle])
def test_a_card_comes_with_its_first_thing_and_goes_with_its_last(program, make):
    window = program.show(make())
    plain = set(cards(window))
    assert plain - {"Checks", "Rolls"} == {
        *("Weapons", "Armour", "Wounds", "Take a hit", "Hazards", "Dice", "Log")
    }
    assert bool(ui.visible(window, "group:rest_and_wait")) == (make is iapheia)
    ui.tab(window, "House rules")
    assert "Magic" not in cards(window)
    ui.tab(window, "Character")
    ui.type_in(window, "magic_dice", 1)
    ui.tab(window, "House rules")
    assert "Magic" in cards(window)
    ui.tab(window, "Play")
    assert set(cards(window)) - plain == {"Magic"}
    assert ui.visible(window, "group:rest_and_wait")
    ui.press(window, "Ctrl+Z")
    assert set(cards(window)) == plain


def test_an_ability_is_added_and_edited_where_it_stands(program, qtmodeltester):
    window = program.show(wizard())
    ui.click(window, "add:abilities")
    ui.pick("abilities")
    record = window.document.abilities[-1].id
    QTest.keyClicks(QApplication.focusWidget(), "<b>Brawn")
    assert not ui.visible(window, f"abilities.{record}.refills")
    fill(window, "abilities", record, note="Lift it.", target=3, uses=2, roll="2d")
    ui.choose(window, f"abilities.{record}.stat", "STR")
    ui.choose(window, f"abilities.{record}.refills", "each day")
    ui.click(window, "done")
    assert "Not done" in ui.banner(window)
    ui.type_in(window, f"abilities.{record}.roll", "2d6", enter=True)
    assert not ui.visible(window, "record_editor")
    assert window.document.abilities[-1] == Ability(
        id=record,
        name="<b>Brawn",
        note="Lift it.",
        roll="2d6",
        target=3,
        stat="str",
        uses=2,
        refills="day",
    )
    assert "8 STR + 3 <b>Brawn" in ui.find(window, "rolls").rows[0].tip
    assert "<b>Brawn Lift it.\nTarget +3 on STR rolls\nRefills each day" in ui.row_texts(
        window, "abilities"
    )
    for name in ("abilities", "spells", "pack"):
        qtmodeltester.check(ui.find(window, name).model())


def test_undo_closes_the_editor_of_what_it_removes_and_a_blank_is_not_kept(program):
    window = program.show(wizard())
    for keys in ("Ctrl+Z", "Esc"):
        ui.click(window, "add:spells")
        assert ui.visible(window, "record_editor")
        ui.press(window, keys)
        assert (len(window.document.spells), ui.visible(window, "record_editor")) == (1, [])


def test_a_weapon_is_edited_by_a_click_on_its_name(program):
    window = program.show(wizard())
    click_title(window, "weapons", "pistol")
    ui.choose(window, "weapons.pistol.ammunition", "Rations")
    ui.type_in(window, "weapons.pistol.damage", "3d6+1", enter=True)
    ui.click_row(window, "weapons", "pistol")
    assert ui.row_texts(window, "weapons") == ["Pistol  3d6+1 bullet\nRations: 4"]
    assert ui.row_texts(window, "title:own:food") == ["Rations  4 of 7 left"]


def test_a_spell_is_cast_in_one_click_and_its_text_is_filled_in(program):
    window = program.show(wizard(own_dice=True))
    click_chip(window, "spells", "stanch", "cast:2")
    ui.answer(window, "4 4")
    dice, spell = ui.find(window, "spells").rows
    assert [chip.is_dim for chip in spell.chips] == [False, True, True]
    assert [chip.short for chip in dice.chips] == ["●", "○", "○"]
    assert "Mishap!\n2 people feel no pain for 8 minutes." in spell.text
    ui.click(window, "group:rest_and_wait")
    ui.pick("night")
    assert (window.document.magic_spent, window.header.clock.text()) == (0, "Day 1, 16:00")
    assert "[sum]" in ui.row_texts(window, "spells")[1]


def test_the_buttons_of_a_line_are_reached_with_the_arrow_keys(program):
    window = program.show(wizard())
    ui.activate(window)
    ui.find(window, "pack").setFocus(Qt.FocusReason.TabFocusReason)
    for keys in ("Right", "Space", "Space", "Right", "Return"):
        ui.press(window, keys)
    assert [entry.line for entry in window.document.log] == [
        "Shot 4 → 3",
        "Shot 3 → 2",
        "Shot 2 → 3",
    ]


def test_money_and_experience_are_typed_in_the_banner(program):
    window = program.show(wizard())
    click_chip(window, "pack", "silver", "money")
    ui.answer(window, "12")
    assert "Type +12 to gain it" in ui.banner(window)
    ui.answer(window, "-12 for rope")
    click_chip(window, "abilities", "experience", "gain_xp")
    ui.answer(window, "300")
    click_chip(window, "abilities", "experience", "level_up")
    assert ui.row_texts(window, "pack")[-1] == "113 silver"
    assert ui.row_texts(window, "abilities")[-1] == "Level 4  4,500 XP"
    assert "level 4" in window.header.subtitle.text()


def test_slots_follow_a_stat_and_too_much_is_a_hazard(program):
    window = program.show(wizard(slots_stat=""))
    ui.tab(window, "Gear")
    ui.choose(window, "slots_stat", "STR")
    ui.type_in(window, "slots_bonus", -4)
    assert ui.find(window, "slots_over").text() == "Encumbered: 1 slot too many."
    ui.tab(window, "Play")
    assert ui.find(window, "slots_note").text() == "5 of 4 slots"
    assert ui.row_texts(window, "hazards") == [
        "Encumbered\nA reminder; see House rules. 5 of 4 slots"
    ]
    click_chip(window, "pack", "rope", "less")
    assert ui.row_texts(window, "hazards") == []


def test_a_hit_typed_after_a_stray_click_renames_nothing(program):
    window = program.show(wizard())
    click_title(window, "abilities", "herbs")
    ui.press(window, "4")
    ui.press(window, "Return")
    assert (window.document.skills[0].name, window.document.grazes) == ("Herbalism", 1)


def test_tab_reaches_the_fields_that_a_number_brings(program):
    window = program.show(wizard())
    click_title(window, "abilities", "light")
    ui.type_in(window, "abilities.light.uses", 2)
    assert QApplication.focusWidget().objectName() == "abilities.light.used"


def test_a_weapon_can_name_ammunition_that_is_not_in_the_pack_yet(program):
    window = program.show(wizard(inventory=()))
    for amount, left in ((1, 0), (6, 5)):
        assert ui.find(window, "weapons").rows[0].button == "Restock…"
        ui.click_row(window, "weapons", "pistol")
        ui.answer(window, f"{amount} shots")
        ui.click_row(window, "weapons", "pistol")
        assert [(item.name, item.count) for item in window.document.inventory] == [("Shot", left)]


def test_a_choice_in_a_table_of_gear_is_picked_from_a_list(program):
    window = program.show(wizard())
    ui.tab(window, "Gear")
    view = ui.find(window, "records:tracks")
    view.setCurrentIndex(shows := view.model().index(0, 3))
    assert shows.data() == "what is left"
    view.setFocus()
    ui.press(window, "Return")
    choices = view.indexWidget(shows).view()
    assert choices.isVisible()
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Return):
        QTest.keyClick(choices, key)
    ui.settle()
    assert window.document.tracks[0].counts == "used"


@pytest.mark.parametrize(
    ("make", "stat", "changed", "why"),
    [
        (iapheia, "dex", "8 40%", "− 2 for this roll"),
        (mettle, "mettle", "1 0%", "− 2 for this roll"),
    ],
)
def test_next_roll_changes_the_odds_and_one_roll(program, make, stat, changed, why):
    window = program.show(make())

    def tile():
        found = next(each for each in ui.find(window, "rolls").rows if each.key == stat)
        return f"{found.value} {found.notes[0]}"

    usual = tile()
    for name in ("harder", "harder", "harder", "easier"):
        ui.click(window, name)
    assert tile() == changed
    ui.click_row(window, "rolls", stat)
    assert (why in window.document.log[-1].why, tile()) == (True, usual)


def test_a_wound_gets_words_and_leaves_a_scar(program):
    window = program.show(iapheia())
    ui.click_row(window, "boxes:flesh", 0)
    view = ui.find(window, "boxes:flesh")
    words = view.visualRect(view.model().index(0, 0)).adjusted(60, 0, 0, 0).center()
    QTest.mouseClick(view.viewport(), ui.LEFT, ui.NO_MODIFIER, words)
    ui.answer(window, "Ball in the left thigh")
    assert "Ball in the left thigh\nOpen" in view.rows[0].text
    ui.context_menu(window, "boxes:flesh", 0, "toggle")
    ui.click(window, "any_time")
    ui.answer(window, "a week")
    ui.click_text(window.banner, "Keep as a scar")
    assert ui.row_texts(window, "abilities") == ["Scars", "Ball in the left thigh  Day 1"]


def test_a_mettle_wound_gets_words_under_the_boxes(program):
    window = program.show(brawler(health=20))
    ui.context_menu(window, "boxes:damage", 2, "describe")
    ui.answer(window, "Broken nose")
    assert ui.row_texts(window, "named_wounds") == ["Broken nose  Day 1"]


def test_nobody_carries_a_graze_through_a_week_in_bed(program):
    table = program.table(wizard(grazes=2, magic_spent=3), iapheia("bo", grazes=1), iapheia("cy"))
    window = program.manager.show("bo")
    ui.click(table, "one_day")
    assert "time to rest for Ada and Bo" in ui.banner(table)
    ui.click_text(window.banner, "Count it as rest")
    ui.click_text(table.banner, "Count it as rest")
    sheets = program.state.sheets
    assert (sheets["ada"].grazes, sheets["ada"].magic_spent, sheets["bo"].grazes) == (0, 0, 0)
    assert "time to" not in ui.banner(table) + ui.banner(window)


def test_mettle_asks_once_which_rule_for_0_health_the_table_uses(program):
    window = program.show(mettle())
    assert ui.banner(window).startswith("At your table, what happens at 0 Health?")
    ui.click_text(window.banner, "Dying and Unconscious")
    assert window.document.options.at_zero == "dying"
    assert ui.banner(window).startswith("No danger ahead.")


def test_a_wide_window_has_more_columns_and_larger_boxes_and_a_narrow_one_has_one(program):
    window, found = program.show(wizard()), []
    for width in (420, 1060, 2560):
        window.resize(width, 900)
        ui.settle()
        view = ui.find(window, "boxes:grazes")
        lefts = {card.mapTo(window, card.rect().topLeft()).x() for card in cards(window).values()}
        found.append((len(lefts), view.visualRect(view.model().index(0, 0)).height()))
        assert len(cards(window)) == 12
    (narrow, _), (usual, usual_box), (wide, wide_box) = found
    assert (narrow, wide, narrow < usual < wide) == (1, 6, True)
    assert wide_box >= 1.4 * usual_box


@pytest.mark.parametrize("width", [420, 1060, 2560])
def test_a_long_track_is_grouped_in_fives_and_stun_looks_different(program, width):
    window = program.show(brawler())
    window.resize(width, 900)
    ui.settle()
    view = ui.find(window, "boxes:damage")
    boxes = [
        view.target(view.visualRect(view.model().index(at, 0)), box)
        for at, box in enumerate(view.rows)
    ]
    for at in range(1, len(boxes)):
        touches = boxes[at].topLeft() == boxes[at - 1].topRight() + QPoint(1, 0)
        assert touches == bool(at % 5)
    assert {box.is_round for box in view.rows} == {False}
    assert {box.is_round for box in ui.find(window, "boxes:stun").rows} == {True}


def test_the_palette_casts_and_opens_an_editor(program):
    window = program.show(wizard())
    ui.press(window, "Ctrl+K")
    ui.type_in(window, "palette_field", "stanch 3 magic", enter=True)
    assert window.document.log[-1].text.startswith("Stanch with 3 Magic Dice")
    ui.find(window, "armour").setFocus(Qt.FocusReason.TabFocusReason)
    ui.press(window, "Ctrl+K")
    ui.type_in(window, "palette_field", "Edit…", enter=True)
    assert ui.find(window, "armour.coat.name").text() == "Heavy coat"


def test_the_second_half_of_a_long_stun_track_comes_when_it_is_reached(program):
    window = program.show(brawler())
    assert len(ui.shapes(window, "stun")) == 26
    ui.click_row(window, "boxes:stun", 25)
    assert len(ui.shapes(window, "stun")) == 51


def test_a_fall_ignores_armour_and_a_weapon_shows_the_tables_cost(program):
    window = program.show(brawler(armour=(Armour(id="a"),), options=MettleOptions(action_cost=2)))
    ui.type_in(window, "damage", "nine from the fall, ignores armour", enter=True)
    assert window.document.log[-1].line == "Fall, 9 damage"
    assert ui.row_texts(window, "weapons") == ["Fists  3 Stun, 2 AP"]


def test_a_click_on_a_hazard_changes_it(program):
    window = program.show(iapheia(hazards=(Hazard(id="h", name="Sprain", target=-1),)))
    click_title(window, "hazards", "h")
    ui.choose(window, "scope", "DEX rolls")
    ui.click(ui.find(window, "hazard_panel"), "confirm")
    assert [tile.value for tile in ui.find(window, "rolls").rows[:2]] == ["10", "9"]


def test_the_palette_adds_things_and_rolls_an_ability_that_has_a_roll(program):
    window = program.show(brawler())
    ui.tab(window, "Gear")
    for words in ("second wind", "add a spell"):
        ui.press(window, "Ctrl+K")
        ui.type_in(window, "palette_field", words, enter=True)
    assert window.document.log[-1].text == "Second wind, 2d6"
    QTest.keyClicks(QApplication.focusWidget(), "Light")
    assert ui.row_texts(window, "spells") == ["Magic Dice", "Light"]


def test_a_stab_meets_armour_that_stops_melee(program):
    mail = iapheia_sheet.Armour(id="m", bonus=2, against=("melee",))
    window = program.show(iapheia(armour=(mail,)))
    ui.type_in(window, "damage", "the cultist stabs you for 7", enter=True)
    assert window.document.log[-1].line == "Cultist stabs, 7 damage: Graze"


def test_a_whole_table_sleeps(program):
    table = program.table(wizard(magic_spent=2, grazes=1), brawler("bo", stun=3, ap=0))
    ui.menu(table, "Play", "sleep_all")
    ada, bo = program.state.sheets["ada"], program.state.sheets["bo"]
    assert (ada.magic_spent, ada.grazes, bo.stun, bo.ap) == (0, 0, 0, 6)
    assert table.header.clock.text() == "Day 1, 16:00"
    assert "The night passes" in [each.text for each in table.document.log]


@pytest.mark.parametrize(("rules", "track"), [("iapheia", "grazes"), ("mettle", "damage")])
def test_marking_a_box_does_not_move_it(program, rules, track):
    window = program.show(example_sheet(rules))
    window.resize(68 * theme.line(window), window.height())
    ui.settle()
    view = ui.find(window, f"boxes:{track}")
    before = view.mapTo(window, QPoint())
    ui.click_row(window, f"boxes:{track}", 0)
    assert view.mapTo(window, QPoint()).y() == before.y()


def test_choosing_new_ammunition_under_gear_asks_how_much_there_is(program):
    window = program.show(wizard())
    ui.tab(window, "Gear")
    view = ui.find(window, "records:weapons")
    column = [field.name for field in view.records.columns].index("ammunition")
    view.setCurrentIndex(view.model().index(0, column))
    view.setFocus()
    ui.press(window, "Return")
    choices = view.indexWidget(view.currentIndex()).view()
    QTest.keyClicks(choices, "Shel")
    QTest.keyClick(choices, Qt.Key.Key_Return)
    ui.settle()
    assert QApplication.focusWidget() is window.banner.field
    ui.answer(window, "6")
    assert (window.document.inventory[-1].name, window.document.inventory[-1].count) == (
        "Shells",
        6,
    )


def test_a_long_name_under_gear_is_shown_whole(program):
    window = program.show(wizard())
    ui.tab(window, "Gear")
    view, name = ui.find(window, "records:inventory"), "Fifty feet of silk rope with hook"
    view.setCurrentIndex(view.model().index(0, 0))
    view.setFocus()
    ui.press(window, "Return")
    ui.type_in(QApplication.focusWidget(), None, name, enter=True)
    assert view.columnWidth(0) > view.fontMetrics().horizontalAdvance(name)


def test_letters_typed_after_a_click_on_a_name_replace_it(program):
    window = program.show(wizard())
    click_title(window, "abilities", "light")
    for letter in "Sure step":
        QTest.keyClicks(QApplication.focusWidget(), letter)
    assert [each.name for each in window.document.abilities if each.id == "light"] == ["Sure step"]


@pytest.mark.parametrize("make", [iapheia, mettle])
def test_words_for_a_wound_that_has_gone_become_a_scar(program, make):
    window = program.show(make())
    ui.menu(window, "Play", "describe_wound")
    ui.answer(window, "Broken nose")
    assert [scar.name for scar in window.document.scars] == ["Broken nose"]


def test_a_scar_and_a_rest_are_offered_together(program):
    wounds = (iapheia_sheet.Wound(id="w", kind="flesh", open=False, due=100_000),)
    window = program.show(wizard(magic_spent=1, wounds=wounds))
    ui.menu(window, "Play", "describe_wound")
    ui.answer(window, "Ball in the thigh")
    ui.menu(window, "Play", "any_time")
    ui.answer(window, "three weeks")
    assert "“Ball in the thigh” has healed." in ui.banner(window)
    ui.click_text(window.banner, "Count the wait as rest")
    ui.click_text(window.banner, "Keep as a scar")
    assert (window.document.magic_spent, window.document.scars[-1].name) == (0, "Ball in the thigh")


def test_in_a_wide_window_an_answer_is_typed_near_its_question(program):
    window = program.show(iapheia())
    window.resize(2400, 900)
    ui.menu(window, "Play", "any_time")
    assert window.banner.field.x() < window.width() / 2
    window.resize(500, 900)
    ui.settle()
    assert window.width() == 500
    ui.answer(window, "until 9:30")
    assert window.document.clock == 9.5 * 3600


@pytest.mark.parametrize(
    ("of", "text", "name", "number"),
    [
        ("coins", "5 crowns", "crowns", {"amount": 5}),
        ("inventory", "Three iron pots", "iron pots", {"count": 3}),
        ("inventory", "50 feet of rope", "50 feet of rope", {"count": 1}),
        ("inventory", "Potion (2)", "Potion (2)", {"count": 1}),
    ],
)
def test_a_number_before_a_new_name_under_gear_is_how_many(program, of, text, name, number):
    window = program.show(iapheia())
    ui.tab(window, "Gear")
    ui.click(window, f"add:{of}")
    ui.type_in(QApplication.focusWidget(), None, text, enter=True)
    (record,) = getattr(window.document, of)
    assert record == type(record)(id=record.id, name=name, **number)


def test_a_space_after_editing_a_weapon_with_the_mouse_does_not_attack(program):
    window = program.show(wizard())
    click_title(window, "weapons", "pistol")
    ui.click(window, "done")
    QTest.keyClicks(QApplication.focusWidget(), "a club")
    assert window.document == wizard()
    ui.press(window, "Tab")
    assert QApplication.focusWidget().objectName() == "add:weapons"


def test_a_wounds_words_that_wrap_get_the_room_for_it(program):
    window = program.show(wizard())
    window.resize(420, 700)
    ui.click_row(window, "boxes:flesh", 0)
    ui.menu(window, "Play", "describe_wound")
    ui.answer(window, "Sabre cut across the left forearm")
    view = ui.find(window, "boxes:flesh")
    assert view.visualRect(view.model().index(0, 0)).height() >= 3 * view.em - 2


def test_a_scar_alone_does_not_take_a_column(program):
    window = program.show(mettle())
    window.resize(1500, 800)
    ui.menu(window, "Play", "describe_wound")
    ui.answer(window, "Torn ear")
    assert cards(window)["Abilities"].x() == cards(window)["Armour"].x()
