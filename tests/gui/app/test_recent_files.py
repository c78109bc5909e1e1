"""The welcome window's list, and the names of new files, keep up with what happens."""

import pytest

from support import ui
from support.disks import save_as
from support.lone import iapheia


def listed(program):
    return [line.spans[0].text + line.spans[1].text for line in rows(program)]


def rows(program):
    return ui.find(program.manager.welcome, "recent").rows


def test_the_list_follows_names_and_paths_while_it_is_shown(program, tmp_path):
    window = program.show(iapheia())
    program.manager.show_welcome()
    ui.type_in(window, "title", "Lady Ada")
    assert listed(program) == ["Lady Ada\nada.wbsheet"]
    save_as(program, window, tmp_path / "Lady.wbsheet")
    # The file left behind has the same name in it, so the folder tells them apart.
    assert listed(program)[0] == f"Lady Ada\n{tmp_path.name} · Lady.wbsheet"


@pytest.mark.parametrize("named_later", [False, True])
def test_a_table_takes_its_name_and_is_listed_under_it(program, named_later):
    table = program.table(iapheia())
    if named_later:
        program.restart()
        table = program.only_window()
    program.manager.show_welcome()
    ui.type_in(table, "title", "The Keep")
    assert table.close()
    ui.settle()
    assert list(program.home.sheets.rglob("*.wbtable")) == [
        program.home.sheets / "The Keep" / "The Keep.wbtable"
    ]
    assert listed(program) == ["The Keep\nThe Keep.wbtable"]
