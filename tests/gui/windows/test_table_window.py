import shutil

import pytest
from PySide6.QtCore import QModelIndex
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QApplication

from support import ui
from support.lone import iapheia, mettle
from woundbox.core.actions.edits import Edit
from woundbox.core.actions.seating import SetSide
from woundbox.core.actions.turns import SetInitiative
from woundbox.core.clock import HOUR
from woundbox.core.files.sheets import read_sheet
from woundbox.core.iapheia.sheet import IapheiaOptions, Wound
from woundbox.core.sheet import FIRST_MORNING
from woundbox.gui.windows.table.model import Column

ILSE, OREN, PIA, GUARD = "example-ilse", "example-oren", "example-pia", "example-guard-1"


@pytest.fixture
def table(program):
    return program.example_table()


def names(window):
    return ui.column_texts(window, Column.NAME)


def sort_by(window, column):
    header = window.members.view.horizontalHeader()
    point = header.rect().center()
    point.setX(header.sectionViewportPosition(column) + 15)
    QTest.mouseClick(header.viewport(), ui.LEFT, ui.NO_MODIFIER, point)


def test_an_opened_table_shows_where_things_stood(table):
    assert ui.banner(table) == (
        "Oren Vask: Dies in 22 min.  Dying: Oren Vask. In danger: Ilse Marrow. Hurt: Pia Dunmore."
    )
    assert ui.column_texts(table, Column.NEXT)[:3] == [
        "Worsens in 35 min",
        "Dies in 22 min",
        "Heals in 2 days",
    ]
    assert ui.column_texts(table, Column.HAZARDS)[0] == "+1d6, Smoke-blind"


def test_rows_and_sheets_agree_whichever_is_clicked(program, table):
    ui.select_row(table, PIA)
    ui.press(table, "Return")
    sheet = program.manager.windows[PIA]
    ui.click_table_box(table, PIA, "grazes", 0)
    ui.click_table_box(table, PIA, "grit", 2)
    assert (ui.shapes(sheet, "grazes")[0], ui.shapes(sheet, "grit")[2]) == ("slash", "spent")
    ui.click_row(sheet, "boxes:mortal", 0)
    assert ui.column_texts(table, Column.WOUNDS)[2] == "Grazes 1, Flesh 1, Mortal 1"
    ui.click(sheet, "ten_minutes")
    assert ui.find(table, "clock").text() == "Day 3, 14:30 · Round 2"


def test_a_sheets_undo_names_the_others_first(program, table):
    sheet = program.manager.show(PIA)
    ui.click(table, "ten_minutes")
    ui.press(sheet, "Ctrl+Z")
    assert "also involves Ilse Marrow, Oren Vask" in ui.banner(sheet)
    assert ui.find(sheet, "clock").text() == "Day 3, 14:30"
    ui.press(sheet, "Return")
    assert ui.find(table, "clock").text().startswith("Day 3, 14:20")


def test_one_undo_brings_back_an_expired_hazard(table):
    ui.click(table, "ten_minutes")
    assert ui.column_texts(table, Column.HAZARDS)[0] == "+1d6"
    ui.press(table, "Ctrl+Z")
    assert ui.column_texts(table, Column.HAZARDS)[0] == "+1d6, Smoke-blind"


def test_time_warns_of_the_party_and_treat_first_saves_them(table):
    ui.click_table_box(table, GUARD, "mortal", 0)
    ui.click(table, "one_hour")
    assert ui.banner(table).startswith("Oren Vask dies in 22 min and Ilse Marrow worsens in 35 min")
    assert "Guard" not in ui.banner(table)
    ui.menu(table, "Play", "warn_for_all")
    ui.click(table, "one_hour")
    assert "Guard 1 dies in 1 h" in ui.banner(table)
    ui.click_text(table.banner, "Treat first…")
    assert ui.find(table, "forecast").words.startswith("1. Pia Dunmore treats Oren Vask")
    ui.click(table, "confirm")
    assert not any(
        text.startswith(("Dies", "Worsens")) for text in ui.column_texts(table, Column.NEXT)
    )


def test_treat_first_says_who_cannot_be_saved(table):
    ui.click(table, "any_time")
    ui.answer(table, 15)
    ui.click_text(table.banner, "Treat first…")
    assert "Oren Vask cannot be saved" in ui.find(table, "forecast").words


def test_an_attack_with_grit_is_one_step(program, table):
    before = dict(program.state.sheets)
    ui.select_row(table, GUARD)
    ui.click(table, "attack")
    ui.select_row(table, PIA)
    ui.type_in(table, "faces", "3 / 5 2 1", enter=True)
    ui.click_row(table, "grit_choices", 1)
    ui.click(table, "confirm")
    assert (program.state.sheets[PIA].grit, program.state.sheets[PIA].grazes) == (2, 1)
    ui.press(table, "Ctrl+Z")
    assert program.state.sheets == before


def test_one_blast_hits_all_who_are_selected(program, table):
    ui.select_row(table, PIA)
    ui.select_row(table, GUARD, add=True)
    ui.click(table, "blast")
    ui.type_in(table, "damage", "2d6 5 4", enter=True)
    ui.type_in(table, f"grit:{PIA}", 1)
    ui.click(table, "confirm")
    assert ui.column_texts(table, Column.WOUNDS)[2:4] == [
        "Grazes 1, Flesh 1, Mortal 0",
        "Grazes 2, Flesh 0, Mortal 1",
    ]


@pytest.mark.parametrize(
    ("make", "after"), [(iapheia, ["6", "5", "5"]), (mettle, ["10", "8", "8"])]
)
def test_an_open_blast_follows_the_rows_that_the_user_selects(program, make, after):
    table = program.table(*map(make, ("ada", "bo", "cy")))
    ui.select_row(table, "ada")
    ui.click(table, "blast")
    ui.type_in(table, "damage", 2)
    ui.select_row(table, "bo")
    assert table.drawer.panel.accessibleName() == "Hit Bo"
    ui.press(table, "Shift+Down")
    ui.click(table, "confirm")
    assert ui.column_texts(table, Column.HEADLINE) == after


@pytest.mark.parametrize("make", [iapheia, mettle])
def test_a_body_among_the_selected_does_not_stop_a_blast(program, make):
    table = program.table(make(dead=True), make("bo"))
    ui.select_row(table, "ada")
    ui.select_row(table, "bo", add=True)
    ui.click(table, "blast")
    assert table.drawer.panel.accessibleName() == "Hit Bo"
    ui.type_in(table, "damage", 2, enter=True)
    assert [len(program.state.sheets[who].steps) for who in ("ada", "bo")] == [0, 1]


@pytest.mark.parametrize("make", [iapheia, mettle])
def test_an_open_blast_hits_nobody_once_the_last_row_is_deselected(program, make):
    table = program.table(make())
    before = program.state.sheets["ada"]
    ui.select_row(table, "ada")
    ui.click(table, "blast")
    ui.select_row(table, "ada", add=True)
    ui.type_in(table, "damage", 2, enter=True)
    assert "First select the characters" in ui.banner(table)
    assert program.state.sheets["ada"] == before


def test_a_blast_keeps_its_dice_and_grit_when_a_target_is_added(program, table):
    ui.select_row(table, PIA)
    ui.click(table, "blast")
    ui.type_in(table, "damage", "2d6 5 4", enter=True)
    ui.type_in(table, f"grit:{PIA}", 1)
    ui.select_row(table, GUARD, add=True)
    ui.click(table, "confirm")
    assert ui.column_texts(table, Column.WOUNDS)[2:4] == [
        "Grazes 1, Flesh 1, Mortal 0",
        "Grazes 2, Flesh 0, Mortal 1",
    ]


def test_a_target_who_is_selected_again_keeps_the_grit_chosen_for_them(table):
    ui.select_row(table, PIA)
    ui.click(table, "blast")
    ui.type_in(table, "damage", "2d6 5 4", enter=True)
    ui.type_in(table, f"grit:{PIA}", 1)
    ui.select_row(table, GUARD)
    ui.select_row(table, PIA, add=True)
    assert ui.find(table, f"grit:{PIA}").value() == 1


def test_a_blast_strikes_out_only_the_dice_that_every_target_cuts(table):
    def marks():
        return [row.die.marks for row in ui.find(table, "hit_dice").rows]

    ui.select_row(table, PIA)
    ui.click(table, "blast")
    ui.type_in(table, "damage", "2d6 5 4", enter=True)
    ui.type_in(table, f"grit:{PIA}", 1)
    assert marks() == [("cut",), ()]
    ui.select_row(table, GUARD, add=True)
    assert marks() == [(), ()]


@pytest.mark.parametrize(("make", "after"), [(iapheia, ["6", "5"]), (mettle, ["10", "8"])])
def test_enter_among_the_rows_goes_on_with_an_open_blast(program, make, after):
    table = program.table(make(), make("bo"))
    ui.select_row(table, "ada")
    ui.click(table, "blast")
    ui.type_in(table, "damage", 2)
    ui.select_row(table, "bo")
    ui.press(table, "Return")
    assert (ui.column_texts(table, Column.HEADLINE), len(program.manager.windows)) == (after, 1)
    ui.press(table, "Return")
    assert "bo" in program.manager.windows


def test_hit_selected_again_goes_back_to_the_rolled_blast_and_enter_on_grit_lands_it(table):
    ui.select_row(table, PIA)
    ui.click(table, "blast")
    ui.type_in(table, "damage", "2d6 5 4", enter=True)
    ui.select_row(table, GUARD, add=True)
    ui.press(table, "Ctrl+T")
    assert ui.find(table, "damage").hasFocus()
    ui.type_in(table, f"grit:{PIA}", 1, enter=True)
    assert ui.column_texts(table, Column.WOUNDS)[2:4] == [
        "Grazes 1, Flesh 1, Mortal 0",
        "Grazes 2, Flesh 0, Mortal 1",
    ]


def test_hit_selected_again_changes_to_the_rules_of_the_new_targets(program):
    table = program.table(mettle(), iapheia("bo"))
    ui.select_row(table, "ada")
    ui.click(table, "blast")
    ui.select_row(table, "bo")
    ui.press(table, "Ctrl+T")
    ui.type_in(table, "damage", 2, enter=True)
    assert ui.column_texts(table, Column.HEADLINE) == ["10", "5"]


def test_an_open_blast_follows_a_right_click_on_another_row(program):
    table = program.table(mettle(), mettle("bo"))
    ui.select_row(table, "ada")
    ui.click(table, "blast")
    ui.row_menu(table, "bo")
    QApplication.activePopupWidget().close()
    assert table.drawer.panel.accessibleName() == "Hit Bo"


def test_a_blast_shows_no_odds_for_a_target_of_another_system(program):
    table = program.table(mettle(), iapheia("bo"))
    ui.select_row(table, "ada")
    ui.click(table, "blast")
    ui.type_in(table, "damage", "1d6")
    assert ui.visible(table, "survival")
    ui.select_row(table, "bo")
    assert not ui.visible(table, "survival")


def test_a_new_turn_does_not_change_whom_an_open_blast_hits(program):
    table = program.table(mettle(), mettle("bo"))
    table.handle.run(SetInitiative("ada", 9))
    ui.select_row(table, "bo")
    ui.click(table, "blast")
    ui.click(table, "next_turn")
    assert [each.id for each in table.members.view.selected()] == ["bo"]
    ui.type_in(table, "damage", 2, enter=True)
    assert ui.column_texts(table, Column.HEADLINE) == ["10", "8"]


def test_a_question_at_the_table_names_whom_it_is_about(program):
    table = program.table(mettle(health=4))
    ui.select_row(table, "ada")
    ui.press(table, "Ctrl+Shift+F")
    assert ui.banner(table).startswith("Ada: Heal.")


def test_both_systems_sit_together_and_an_action_across_them_says_why_not(program):
    table = program.table(mettle(), mettle("bo"), iapheia("cy"))
    ui.select_row(table, "ada")
    ui.select_row(table, "cy", add=True)
    ui.menu(table, "Play", "grapple")
    ui.click(table, "confirm")
    assert "Cy plays by Iapheia rules" in ui.banner(table)
    ui.select_row(table, "bo")
    ui.type_in(table, "faces", "passed", enter=True)
    assert ui.column_texts(table, Column.HAZARDS) == ["Holding", "Grabbed", ""]
    ui.select_row(table, "bo", add=True)
    ui.click(table, "blast")
    ui.type_in(table, "damage", 3, enter=True)
    assert ui.column_texts(table, Column.HEADLINE) == ["7", "7", "6"]


def test_an_empty_table_offers_extras_and_the_button_counts_as_one_types(program):
    ui.click_text((table := program.table()).banner, "Add extras…")
    QTest.keyClicks(ui.find(table, "count"), "12")
    assert ui.find(table, "confirm").text() == "Add 12"


def test_six_guards_take_one_step_and_end_fight_clears_them(program, table):
    ui.click(table, "add_extras")
    ui.choose(table, "template", "Guard (Iapheia)")
    ui.click(table, "confirm")
    assert sorted(names(table))[3:9] == [f"Guard {n}" for n in range(4, 10)]
    program.manager.show(GUARD)
    ui.settle()
    ui.menu(table, "Play", "end_fight")
    ui.click_text(table.banner, "Remove the extras")
    assert (len(names(table)), list(program.manager.windows)) == (3, [table.document_id])
    assert ui.find(table, "next_turn").text() == "Roll turn order"
    for _ in range(2):
        ui.press(table, "Ctrl+Z")
    assert len(names(table)) == 6


def test_extras_roll_their_own_dice(program, table):
    extra = program.manager.show(GUARD)
    extra.handle.run(Edit(extra.document_id, ("own_dice",), True))
    ui.click_row(extra, "rolls", "dex")
    assert not ui.is_asking(extra)
    assert ui.row_texts(table, "log")[0].startswith("14:20  Guard 1 · DEX check")


def test_a_sheet_becomes_a_template_and_an_extra_a_sheet(program, table, tmp_path):
    ui.menu(program.manager.show(OREN), "File", "save_template")
    ui.click(table, "add_extras")
    ui.choose(table, "template", "Oren Vask (Iapheia)")
    ui.type_in(table, "count", 1, enter=True)
    assert (
        ui.column_texts(table, Column.WOUNDS)[names(table).index("Oren Vask 1")]
        == "Grazes 0, Flesh 0, Mortal 0"
    )
    ui.row_menu(table, GUARD, "keep")
    ui.give_path(tmp_path / "Sergeant.wbsheet")
    promoted = program.state.seat_of(GUARD)
    ui.click_table_box(table, promoted.id, "grazes", 2)
    program.flush()
    assert (promoted.initiative, read_sheet(tmp_path / "Sergeant.wbsheet").sheet.grazes) == (9, 3)


@pytest.mark.parametrize(
    ("reply", "next_event"), [("Catch up", ""), ("Set the date only", "Dies in 1 h")]
)
def test_a_sheet_with_another_date_is_offered_both_ways(program, table, reply, next_event):
    wound = Wound(id="w", kind="mortal", open=True, due=FIRST_MORNING + HOUR)
    ui.click(table, "add_sheet")
    ui.pick("add_sheet")
    ui.give_path(program.write(iapheia(wounds=(wound,))))
    assert ui.find(table, "out_of_step_text").words == (
        "Ada is 2 days 6 h behind.  Catching up: The Mortal Wound goes untreated: dead."
    )
    ui.click_text(table.step_banner, reply)
    assert ui.column_texts(table, Column.NEXT)[names(table).index("Ada")] == next_event
    assert not ui.visible(table, "out_of_step")


def test_away_freezes_and_remove_leaves_the_file(program, table):
    ui.row_menu(table, OREN, "away")
    ui.click(table, "ten_minutes")
    ui.row_menu(table, OREN, "away")
    assert ui.column_texts(table, Column.NEXT)[names(table).index("Oren Vask")] == "Dies in 22 min"
    path = program.manager.files.files[OREN].path
    ui.row_menu(table, OREN, "unseat")
    assert "Oren Vask" not in names(table)
    table.close()
    assert read_sheet(path).sheet.log[-1].text == "Oren Vask leaves the table"


def test_a_campaign_folder_moves_and_a_missing_sheet_is_located(program, table, tmp_path):
    folder = table.own_path.parent
    program.manager.show_welcome()
    table.close()
    moved = shutil.move(folder, tmp_path / "campaign")
    (moved / "Oren Vask.wbsheet").rename(tmp_path / "oren.wbsheet")
    table = program.open(moved / "The Customs House.wbtable")
    assert ui.column_texts(table, Column.WOUNDS)[1].startswith("Missing")
    assert ui.banner(table).endswith("Missing, so not on the clock: Oren Vask.")
    ui.click(table, "ten_minutes")
    ui.row_menu(table, OREN, "locate")
    ui.give_path(tmp_path / "oren.wbsheet")
    ui.click_text(table.step_banner, "Catch up")
    program.restart()
    assert ui.column_texts(program.only_window(), Column.NEXT)[1] == "Dies in 12 min"


def test_a_linked_sheet_that_is_saved_elsewhere_stays_linked(program, table, tmp_path):
    ui.menu(program.manager.show(PIA), "File", "save_as")
    ui.give_path(tmp_path / "pia.wbsheet")
    program.restart()
    assert program.state.seat_of(PIA).path == str(tmp_path / "pia.wbsheet")


def test_a_sheet_sits_at_one_open_table_at_most(program, table):
    other = program.table()
    other.members.seats.seat([program.manager.files.files[PIA].path])
    ui.settle()
    assert "Pia Dunmore is at another open table, The Customs House" in ui.banner(other)
    copy = program.open(shutil.copy(table.own_path, table.own_path.with_name("copy.wbtable")))
    assert [text[:6] for text in ui.column_texts(copy, Column.WOUNDS)[2:4]] == ["Missin", "Grazes"]
    ui.click_table_box(copy, copy.handle.table.members[3].id, "grazes", 2)
    assert program.state.sheets[GUARD].grazes == 2


def test_turn_order_is_typed_dragged_and_walked(table):
    ui.select_row(table, PIA)
    ui.press(table, "2")
    ui.type_in(QApplication.focusWidget(), None, 20, enter=True)
    assert names(table)[0] == "Pia Dunmore"
    ui.select_row(table, GUARD)
    view, end = ui.cell_point(table, OREN, Column.NAME)
    ui.drop_selected_rows(view, end.center())
    assert names(table)[:4] == ["Pia Dunmore", "Ilse Marrow", "Guard 1", "Oren Vask"]
    assert [member.id for member in view.selected()] == [GUARD]
    for _ in range(5):
        ui.click(table, "next_turn")
    assert ui.find(table, "clock").text() == "Day 3, 14:20:06 · Round 3"
    assert [member.id for member in view.selected()] == [PIA]


def test_a_hazard_until_a_named_turn(table):
    ui.row_menu(table, PIA, "add_hazard")
    ui.type_in(table, "name", "Pinned")
    ui.choose(table, "lasts", "Until the start of Oren Vask’s turn")
    ui.click(table, "confirm")
    assert ui.column_texts(table, Column.HAZARDS)[2] == "Pinned"
    ui.press(table, "Ctrl+Return")
    assert ui.column_texts(table, Column.HAZARDS)[2] == ""


def test_sorting_and_filtering_keep_the_models_contract(table, qtmodeltester):
    model = table.members.model
    tester = QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning)
    ui.press(table, "F7")  # For room to show every column.
    for column in Column:
        sort_by(table, column)
    assert names(table)[:3] == ["Oren Vask", "Ilse Marrow", "Pia Dunmore"]
    ui.click_table_box(table, GUARD, "mortal", 0)
    assert names(table)[:3] == ["Oren Vask", "Guard 1", "Ilse Marrow"]
    ui.type_in(table, "filter", "smoke")
    assert names(table) == ["Ilse Marrow"]
    ui.type_in(table, "filter", "")
    ui.choose(table, "side_filter", "Foes")
    ui.row_menu(table, GUARD, "Side", "side:party")
    assert names(table) == ["Guard 2", "Guard 3"]
    qtmodeltester.check(model)
    assert tester.model().rowCount(QModelIndex()) == 2


def test_differing_house_rules_are_shown_and_one_set_applied(program):
    table = program.table(iapheia(), iapheia("bo", options=IapheiaOptions(dice_cap=3)))
    ui.click(table, "rules_differ")
    assert ui.find(table, "forecast").words == "Dice cap\n2: Ada\n3: Bo\n"
    ui.choose(table, "whose", "Bo")
    ui.click(table, "confirm")
    assert program.state.sheets["ada"].options.dice_cap == 3
    assert not ui.visible(table, "rules_differ")


def test_everyone_rests_and_grit_is_refilled(table):
    ui.menu(table, "Play", "rest_all")
    ui.menu(table, "Play", "refill_all")
    assert ui.column_texts(table, Column.HEADLINE)[:4] == ["6", "7", "6", "6"]
    assert ui.column_texts(table, Column.POINTS)[:2] == ["Grit 3", "Grit 2"]


def test_the_log_is_filtered_and_exported(table, tmp_path):
    for who in (PIA, GUARD):
        ui.click_table_box(table, who, "grazes", 3)
    ui.type_in(table, "log_filter", "pia")
    assert ui.row_texts(table, "log") == ["14:20  Pia Dunmore · Marked: Graze"]
    ui.click(table, "export_log")
    ui.give_path(tmp_path / "evening")
    text = (tmp_path / "evening.md").read_text(encoding="utf-8")
    assert text.endswith("## Day 3\n\n- 14:20 Pia Dunmore · Marked: **Graze**\n")


def test_a_sheets_buttons_follow_its_being_away(program):
    table = program.table(iapheia(grazes=1), iapheia("bo"))
    window = program.manager.show("ada")
    ui.row_menu(table, "ada", "away")
    ui.click(window, "group:rest_and_wait")
    with pytest.raises(ui.Disabled, match="is Away"):
        ui.pick("rest_and_wait")
    ui.row_menu(table, "ada", "away")
    ui.click(window, "group:rest_and_wait")
    ui.pick("rest_and_wait")
    assert window.document.grazes == 0


def test_first_aid_leaves_the_last_opponent_as_it_was(program):
    table = program.table(iapheia(), iapheia("bo"), iapheia("cy"), iapheia("di"))
    table.handle.run(SetSide(("cy", "di"), "foes"))
    ui.select_row(table, "ada")
    for command, other in (("attack", "di"), ("first_aid", "bo")):
        ui.click(table, command)
        ui.select_row(table, other)
    ui.click(table, "attack")
    assert ui.find(table, "target").currentText() == "Di"
