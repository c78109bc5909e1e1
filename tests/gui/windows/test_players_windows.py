from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QTextEdit

from support import ui
from support.lone import iapheia, mettle
from woundbox.core.actions.revealing import SetPlayersSee
from woundbox.core.actions.seating import AddExtras
from woundbox.core.iapheia.hits import Hit
from woundbox.core.records import plain
from woundbox.gui.widgets.odds_view import OddsView


def add_foes(table, *sheets, count=None):
    table.handle.run(AddExtras(tuple(map(plain, sheets)), count))
    return [member.id for member in table.handle.table.members if member.side == "foes"]


def has_odds(panel):
    return any(view.isVisible() for view in panel.findChildren(OddsView))


def all_fit(window):
    for tiles in window.board.groups:
        last = tiles.visualRect(tiles.model().index(tiles.model().rowCount() - 1, 0))
        assert tiles.viewport().rect().contains(last)
        assert window.board.rect().contains(tiles.geometry())
    return tiles.type_size


def test_the_players_view_follows_the_gms_choice_and_fits_everyone(program, qtmodeltester):
    table = program.table(iapheia(), mettle("bo"))
    (guard,) = add_foes(table, iapheia(name="Guard", grazes=1))
    ui.menu(table, "View", "players")
    players = table.players_window
    players.resize(1280, 720)
    ui.settle()
    assert ui.row_texts(players, "party") == ["Ada, unhurt", "Bo, unhurt"]
    assert ui.row_texts(players, "others") == ["Guard, grazed"]
    assert all_fit(players) >= 40
    ui.row_menu(table, guard, "Players see", "players_see:name")
    assert ui.row_texts(players, "others", Qt.ItemDataRole.AccessibleTextRole) == ["Guard"]
    table.handle.run(SetPlayersSee((guard,), "nothing"))
    add_foes(table, iapheia(name="Rat"), count=58)
    ui.settle()
    assert ui.row_texts(players, "others") == [f"Rat {n}, unhurt" for n in range(1, 59)]
    assert all_fit(players) >= 16
    qtmodeltester.check(players.board.groups[1].model())
    players.resize(500, 300)
    ui.settle()
    all_fit(players)
    assert ui.row_texts(players, "others")[-1].endswith(" more")
    for key, is_full in (("F11", True), ("Esc", False)):
        ui.press(players, key)
        assert players.isFullScreen() == is_full
    table.close()
    assert not players.isVisible()


def test_a_players_own_window_shows_no_hidden_foe_and_no_numbers(program):
    table = program.table(iapheia(), mettle("bo"))
    foes = (iapheia(name="Sniper"), iapheia(name="Guard", base_pt=9), mettle(name="Thug"))
    sniper, guard, thug = add_foes(table, *foes)
    table.handle.run(SetPlayersSee((sniper,), "nothing"))
    ada = program.manager.show("ada")
    ui.press(ada, "Ctrl+Shift+A")
    panel = ui.find(ada, "attack_panel")
    offered = [panel.target.itemText(at) for at in range(panel.target.count())]
    assert (offered, panel.target.currentText()) == (["Bo", "Guard", "Thug"], "Guard")
    ui.type_in(panel, "damage", "1d6")
    assert panel.forecast.words == "The GM has not shown this one’s numbers."
    assert not has_odds(panel)
    ui.type_in(panel, "faces", "2 / 3", enter=True)
    assert program.state.sheets[guard].grazes == 1
    assert ada.status_line.message.endswith("(rolled 2): hit. Guard (rolled 3): grazed.")

    bo = program.manager.show("bo")
    ui.press(bo, "Ctrl+Shift+A")
    panel = ui.find(bo, "contest_panel")
    ui.type_in(panel, "damage", "2")
    assert panel.target.currentText() == "Thug"
    assert not ui.visible(panel, "defence")
    assert not has_odds(panel)
    assert panel.action().defence is None
    table.handle.run(SetPlayersSee((thug,), "all"))
    ui.settle()
    assert ui.visible(panel, "defence")
    assert has_odds(panel)


def test_a_recap_is_previewed_exported_and_copied(program, tmp_path):
    table = program.table(iapheia(name="<b>Ada</b>"))
    (sniper,) = add_foes(table, iapheia(name="Sniper"))
    for action in (SetPlayersSee((sniper,), "nothing"), Hit(sniper, "30"), Hit("ada", "7")):
        table.handle.run(action)
    before = table.handle.table
    ui.menu(table, "File", "recap")
    assert "<b>Ada</b>: wounded" in ui.find(table, "preview", QTextEdit).toPlainText()
    ui.click(table, "confirm")
    ui.give_path(tmp_path / "recap")
    text = (tmp_path / "recap.md").read_text(encoding="utf-8")
    assert "Flesh Wound (7 damage)" in text
    assert "Sniper" not in text
    ui.menu(table, "File", "recap")
    ui.choose(table, "reader", "For the GM, with secrets")
    ui.click(table, "copy")
    assert "dead: Sniper." in QApplication.clipboard().text()
    assert table.handle.table is before
