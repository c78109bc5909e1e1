"""A file keeps its id, its versions and its links, whatever is copied, renamed or moved."""

import os
import shutil

import pytest

from support import ui
from support.disks import graze, put, save_as, versions_shown
from support.lone import iapheia
from woundbox.core.files import contents
from woundbox.core.files.sheets import read_sheet
from woundbox.gui.shell.context import NEW_TABLE


def close(window):
    assert window.close()
    ui.settle()


def new_character(program, name):
    program.manager.new("iapheia")
    window = program.manager.any_window()
    ui.type_in(window, "title", name)
    program.flush()
    return window


def sheet_files(program):
    return sorted(path.stem for path in program.home.sheets.glob("*.wbsheet"))


def test_opening_a_backup_first_leaves_the_original_its_id_and_versions(program, tmp_path):
    path = put(tmp_path / "ada.wbsheet", iapheia(name="Young Ada"))
    backup = shutil.copyfile(path, tmp_path / "backup.wbsheet")
    window = program.open(path)
    ui.type_in(window, "title", "Ada")
    close(window)
    program.open(backup)
    window = program.open(path)
    graze(program, window)
    saved = read_sheet(path).sheet
    assert (saved.id, saved.grazes, read_sheet(backup).sheet.grazes) == ("ada", 1, 0)
    assert versions_shown(window)[-1].startswith("Young Ada")


def test_a_table_opened_after_its_backup_keeps_every_id(program, tmp_path):
    program.manager.new(NEW_TABLE, example=True)
    table = program.only_window()
    path, before = table.own_path, contents.read(table.own_path)
    close(table)
    program.open(shutil.copytree(path.parent, tmp_path / "backup") / path.name)
    table = program.open(path)
    ui.type_in(table, "title", "Renamed")
    program.flush()
    after = contents.read(path)
    assert (after.main.name, list(after.documents)) == ("Renamed", list(before.documents))
    assert [m.id for m in after.main.members] == [m.id for m in before.main.members]


@pytest.mark.parametrize("copy_open_first", [False, True])
def test_a_copy_seated_beside_the_original_gets_the_new_id(program, tmp_path, copy_open_first):
    original = put(tmp_path / "ada.wbsheet", iapheia())
    copy = put(tmp_path / "twin.wbsheet", iapheia(name="Twin"))
    if copy_open_first:
        program.open(copy)
    table = program.table()
    table.members.seats.seat([original, copy])
    ui.settle()
    program.flush()
    ids = {read_sheet(path).sheet.name: read_sheet(path).sheet.id for path in (original, copy)}
    assert ids["Ada"] == "ada" != ids["Twin"]
    assert {m.id for m in contents.read(table.own_path).main.members} == set(ids.values())


def test_a_new_character_does_not_hide_the_versions_of_one_once_unnamed(program):
    window = new_character(program, "Ada")
    store, key = program.manager.files.saver.versions, window.document_id
    before = [each.time for each in store.of(key, window.own_path)]
    close(window)
    new_character(program, "")
    assert sheet_files(program) == ["Ada", "Unnamed"]
    assert (
        [each.time for each in store.of(key, program.home.sheets / "Ada.wbsheet")] == before != []
    )


def test_versions_follow_a_renamed_file_whose_old_name_someone_else_has_taken(program, tmp_path):
    window = program.open(path := put(tmp_path / "Unnamed.wbsheet", iapheia(name="Young Ada")))
    ui.type_in(window, "title", "Ada")
    close(window)
    renamed = path.rename(tmp_path / "Ada.wbsheet")
    put(path, iapheia("bo"))
    assert versions_shown(program.open(renamed))[-1].startswith("Young Ada")


def test_save_as_leaves_no_unnamed_file_behind(program, tmp_path):
    save_as(program, new_character(program, "Ada"), tmp_path / "Ada.wbsheet")
    recent = [each.path for each in program.manager.settings.current.recent]
    assert (sheet_files(program), [each for each in recent if "Unnamed" in each]) == ([], [])
    assert read_sheet(tmp_path / "Ada.wbsheet").sheet.name == "Ada"


@pytest.mark.parametrize("first", ["sheet", "table", "quit"])
def test_a_seated_sheet_takes_its_name_and_the_table_follows(program, first):
    window, table = new_character(program, "Ada"), program.table()
    table.members.seats.seat([window.own_path])
    ui.settle()
    if first == "quit":
        assert program.manager.quit()
    else:
        for each in (window, table) if first == "sheet" else (table, window):
            close(each)
    (seat,) = contents.read(next(program.home.sheets.rglob("*.wbtable"))).main.members
    assert (sheet_files(program), seat.path) == (["Ada"], str(program.home.sheets / "Ada.wbsheet"))


def test_a_sheet_that_a_closed_table_links_keeps_its_path(program):
    window, table = new_character(program, ""), program.table()
    table.members.seats.seat([window.own_path])
    ui.settle()
    close(table)
    ui.type_in(window, "title", "Ada")
    close(window)
    assert sheet_files(program) == ["Unnamed"]


def test_locating_one_missing_sheet_finds_its_neighbours(program, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    places = {"ada": "", "bo": "", "cy": "friends", "di": "", "ed": "friends"}
    table = program.table()
    table.members.seats.seat(
        [put(old / inner / f"{who}.wbsheet", iapheia(who)) for who, inner in places.items()]
    )
    ui.settle()
    path = table.own_path
    close(table)
    old.rename(new)
    put(new / "di.wbsheet", iapheia("stranger"))
    (new / "friends" / "ed.wbsheet").rename(new / "ed.wbsheet")
    table = program.open(path)
    ui.row_menu(table, "ada", "locate")
    ui.give_path(new / "ada.wbsheet")
    assert sorted(program.state.sheets) == ["ada", "bo", "cy", "ed"]
    assert table.status_line.message == "Found Bo, Cy and Ed too."
    program.flush()
    saved = {m.id: m.path for m in contents.read(path).main.members}
    assert saved["cy"] == str(new / "friends" / "cy.wbsheet")
    assert saved["di"] == str(old / "di.wbsheet")


def test_a_backup_says_that_it_is_one_and_leads_to_the_newer_file(program, tmp_path):
    path = put(tmp_path / "ada.wbsheet", iapheia())
    backup = shutil.copyfile(path, tmp_path / "backup.wbsheet")
    window = program.open(path)
    graze(program, window)
    close(window)
    window = program.open(backup)
    program.flush()
    words = window.trouble_banner.label.words
    assert words == (
        "backup.wbsheet is an older copy.  "
        "Play has gone on in ada.wbsheet, and what you enter here will not reach it."
    )
    ui.click_text(window.trouble_banner, "Open the newer one")
    newer = program.open(path)
    program.flush()
    assert (newer.document.grazes, ui.visible(newer, "trouble")) == (1, [])


def test_a_backup_of_a_table_alone_warns_that_its_sheets_are_current(program):
    table = program.table(iapheia())
    program.flush()
    path = table.file.path
    backup = shutil.copyfile(path, path.with_stem("backup"))
    ui.click_text(table.header, "+1 hour")
    close(table)
    table = program.open(backup)
    program.flush()
    assert "changes the current sheets too: " in table.trouble_banner.label.words


def test_a_backup_leads_to_the_newest_file_and_not_the_last_one_opened(program, tmp_path):
    for name, revision in (("live", 9), ("middle", 5), ("oldest", 1)):
        path = put(tmp_path / f"{name}.wbsheet", iapheia(xp=revision), gm=revision)
        os.utime(path, (1000 - revision, 1000 - revision))
        window = program.open(path)
        program.flush()
    assert "Play has gone on in live.wbsheet" in window.trouble_banner.label.words


def test_save_as_says_that_the_old_file_is_left_behind(program, tmp_path):
    window = program.open(put(tmp_path / "ada.wbsheet", iapheia()))
    save_as(program, window, tmp_path / "backup.wbsheet")
    told = "Changes now go to backup.wbsheet, and no longer to ada.wbsheet."
    assert window.status_line.message == told
