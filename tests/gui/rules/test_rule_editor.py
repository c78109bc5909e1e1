"""Making, installing and upgrading rules, in the windows."""

import json

from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtTest import QTest

from support import ui
from support.rule_files import SHIPPED, character, lantern, rules
from woundbox.core.authoring import installing
from woundbox.core.files import games
from woundbox.core.registry import SYSTEMS
from woundbox.gui.launch import main
from woundbox.gui.shell.games_dialog import GamesDialog, OwnRulesDialog
from woundbox.gui.shell.upgrading import UpgradeDialog
from woundbox.gui.windows.rules.format_help import FormatHelp


def own_rules(program, base):
    program.start()
    ui.click(program.manager.welcome, "own_rules")
    dialog = ui.dialog(OwnRulesDialog)
    ui.choose(dialog, "base", base)
    ui.type_in(dialog, "game_name", "Grim Mice", enter=True)
    return program.manager.editors[0]


def type_over(editor, old, new):
    ui.activate(editor)
    editor.code.setFocus()
    editor.code.go_to_line(1)
    assert editor.code.find(old)
    QTest.keyClicks(editor.code, new)
    ui.press(editor, "Ctrl+S")


def test_a_mistake_is_named_while_the_last_good_version_plays_on(program):
    editor = own_rules(program, "Mausritter")
    assert ui.banner(editor).startswith("No mistakes.")
    type_over(editor, "take amount from str", "take amount from strr")
    line = SHIPPED["mausritter"].split("\n").index("take amount from str") + 1
    assert ui.banner(editor).startswith(f"Line {line}.") and "Did you mean “str”?" in ui.banner(
        editor
    )
    ui.type_in(editor, "damage", 3, enter=True)
    assert editor.trial.handle.sheet.numbers.hp == 2

    type_over(editor, "from strr", "from dex")
    assert "An example fails." in ui.banner(editor)
    assert "from dex" in editor.trial.handle.sheet.book.text
    assert editor.trial.handle.sheet.numbers.hp == 2
    assert editor.draft.read_text(encoding="utf-8") == editor.code.text()


def test_a_new_game_is_installed_played_changed_and_upgraded(program):
    editor = own_rules(program, "A blank game")
    ui.press(editor, "F1")
    ui.dialog(FormatHelp).close()
    ui.click(editor, "install")
    ui.click_text(editor.banner, "New character")
    window = program.only_window()
    ui.type_in(window, "title", "Pip")
    ui.click(window, "start_playing")
    ui.type_in(window, "damage", 3, enter=True)

    type_over(editor, "take damage from", "take damage * 2 from")
    ui.click(editor, "install")
    ui.click_text(window, "See what changes…")
    dialog = ui.dialog(UpgradeDialog)
    assert "Procedures, changed: Take a hit." in dialog.page.toPlainText()
    ui.click(dialog, "upgrade")
    ui.type_in(window, "damage", 3, enter=True)
    assert window.handle.sheet.numbers.health == 1
    assert not ui.visible(window, "upgrade")
    ui.press(window, "Ctrl+Z")
    ui.press(window, "Ctrl+Z")
    assert (window.handle.sheet.numbers.health, window.handle.sheet.book.declared.version) == (7, 1)
    assert ui.visible(window, "upgrade")


def test_a_draft_outlasts_its_window(program):
    editor = own_rules(program, "A blank game")
    type_over(editor, "full = 10", "full = 12")
    editor.close()
    program.manager.show_welcome()
    ui.click(program.manager.welcome, "more_games")
    ui.click(ui.dialog(GamesDialog), "edit:grim-mice.wbrules")
    assert "full = 12" in program.manager.editors[0].code.text()


def test_a_dropped_file_is_offered_and_a_faulty_one_names_its_line(program, tmp_path):
    window, path = program.show(character("fate")), tmp_path / "a friend’s.wbrules"
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    path.write_text(rules("take 1 from hpp"), encoding="utf-8")
    ui.drop(window, data, QPoint(9, 9), Qt.DropAction.CopyAction)
    assert "Line 9" in ui.dismiss_dialog()

    path.write_text(lantern()[-1], encoding="utf-8-sig")
    ui.drop(window, data, QPoint(9, 9), Qt.DropAction.CopyAction)
    assert "lantern" not in games.all_systems()
    ui.click_text(ui.dialog(), "Install")
    ui.click_text(ui.dialog(), "Try an example")
    assert "Wick" in [sheet.name for sheet in program.state.sheets.values()]


def test_the_welcome_window_is_the_same_with_twenty_games(program):
    program.start()
    size = program.manager.welcome.sizeHint()
    for n in range(16):
        installing.install(SYSTEMS.from_text(rules().replace("tiny", f"game-{n}")))
    program.restart()
    assert program.manager.welcome.sizeHint() == size
    ui.click(program.manager.welcome, "more_games")
    ui.click(ui.dialog(GamesDialog), "new:game-9")
    assert program.only_window().handle.sheet.rules == "game-9"


def test_rules_check_and_list(tmp_path, capsys):
    path = tmp_path / "lantern.wbrules"
    for text, status, words in (
        (lantern()[-1], 0, "1 of 1 example passed."),
        (lantern()[-1].replace("blood == 5", "blood == 4"), 1, "blood = 5"),
        (rules("take 1 from hpp"), 2, "Line 9"),
    ):
        path.write_text(text, encoding="utf-8")
        assert main(["rules", "check", str(path)]) == status
        assert words in "".join(capsys.readouterr())
    installing.install(SYSTEMS.from_text(rules()))
    assert main(["rules", "list", "--json"]) == 0
    keys = [each["key"] for each in json.loads(capsys.readouterr().out)]
    assert (keys[:2], sorted(keys[2:])) == (["iapheia", "mettle"], sorted([*SHIPPED, "tiny"]))


def test_a_changed_copy_is_shared_as_a_newer_version_and_an_older_one_is_named(program, tmp_path):
    editor, path = own_rules(program, "A blank game"), tmp_path / "copy.wbrules"
    ui.click(editor, "install")
    type_over(editor, "full = 10", "full = 12")
    ui.menu(editor, "File", "save_copy")
    ui.give_path(path)
    assert SYSTEMS.from_text(games.read_text(path)).version == 2
    type_over(editor, "version = 2", "version = 3")
    ui.click(editor, "install")
    program.manager.open([path], editor)
    assert "no newer than version 3" in ui.dismiss_dialog()
