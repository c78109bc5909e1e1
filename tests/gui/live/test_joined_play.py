"""The sheet window on a seat, over a connection in memory that can be slowed."""

import gzip
import subprocess
import sys

import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest

from support import ui
from support.characters import brawler, wizard
from support.joined import Network
from support.live import MemoryTable
from support.lone import iapheia, mettle
from woundbox.core.actions.edits import Edit
from woundbox.core.actions.second_thoughts import MarkDead
from woundbox.core.events import Entry
from woundbox.core.files import contents
from woundbox.core.iapheia import hits
from woundbox.core.live import messages
from woundbox.core.presentation.commands import EditRecord
from woundbox.core.prompts import AnswerPrompt, DropPrompt
from woundbox.core.sheet import Ability


@pytest.fixture
def seat(program, tmp_path):
    def join(*party, **table):
        network = Network(MemoryTable(tmp_path / "gm", party, **table))
        window = network.window(program, party[0].id)
        window.setUpdatesEnabled(False)
        return window, network.table, network

    yield join
    program.manager.joining.leave_all()


def gm_does(table, action):
    table.gm(action)
    ui.settle()


@pytest.mark.parametrize("sheet", [wizard(), brawler()], ids=["iapheia", "mettle"])
def test_nothing_of_the_gms_is_on_offer(seat, sheet):
    window, table, _ = seat(sheet)
    gms = ("Next round", "Pass ", "Set the date", "End Scene", "Versions", "trash", "Next char")
    for _ in range(2):
        labels = [each.label for each in window.commands.listed()]
        labels += [reply.label for reply in window.banner.notice.replies]
        assert [label for label in labels if any(word in label for word in gms)] == []
        assert not ui.visible(window, "times") + ui.visible(window, "end_scene")
        if not window.is_dead:
            gm_does(table, MarkDead("ada"))
    assert window.is_dead


def test_a_number_under_approval_goes_back_until_the_gm_allows_it(seat):
    window, table, _ = seat(wizard(), gm_approves=True)
    ui.tab(window, "Character")
    ui.type_in(window, "stats.str", 14)
    assert ui.find(window, "stats.str").value() == 8
    (asked,) = ui.row_texts(window, "approvals")
    assert "14" in asked
    gm_does(table, AnswerPrompt(table.table.prompts[0].id))
    assert ui.find(window, "stats.str").value() == 14


@pytest.mark.parametrize(("name", "text"), [("name", "Parry it"), ("roll", "2d6+1")])
def test_text_under_approval_can_be_typed_whole(seat, name, text):
    window, table, _ = seat(wizard(abilities=(Ability(id="a", name="Dodge"),)), gm_approves=True)
    window.handle.run(EditRecord("abilities", "a"))
    field = ui.find(window, f"abilities.a.{name}")
    old = field.text()

    def type_slowly():
        ui.type_in(field, None, "")
        for key in text:
            QTest.keyClicks(field, key)
            ui.settle()
        assert (field.text(), field.font().italic()) == (text, True)

    type_slowly()
    (prompt,) = table.table.prompts
    gm_does(table, DropPrompt(prompt.id))
    assert (field.text(), field.font().italic()) == (old, False)
    type_slowly()
    ui.press(window, "Tab")
    assert (field.text(), field.font().italic()) == (old, False)
    gm_does(table, AnswerPrompt(table.table.prompts[0].id))
    assert field.text() == text


def test_a_panel_closes_once_the_gm_has_been_asked(seat):
    window, table, _ = seat(wizard(), iapheia("bo"))
    gm_does(table, hits.Hit("bo", "7"))
    ui.click(window, "first_aid")
    ui.type_in(window, "other", "Bo")
    ui.click(window, "start_and_wait")
    assert not ui.visible(window, "aid_panel")
    assert window.status_line.message == "The GM has been asked."


def test_on_a_slow_network_typing_is_gathered_and_a_second_enter_is_no_second_hit(seat):
    window, table, network = seat(iapheia())
    network.is_slow = True
    ui.type_in(window, "damage", "2", enter=True)
    ui.press(window, "Return")
    network.deliver()
    assert table.state.sheets["ada"].grazes == 1
    network.sent.clear()
    ui.tab(window, "Journal")
    ui.type_in(window, "notes", text := "many short words " * 5)
    network.deliver()
    assert table.state.sheets["ada"].notes == ui.find(window, "notes").text() == text
    assert len([each for each in network.sent if b'"Act"' in each]) == 2


def test_a_contest_offers_only_what_is_the_players(seat):
    window, table, _ = seat(brawler(), mettle("bo"), foes=[mettle("thug")])
    ui.menu(window, "Play", "attack")
    panel = ui.find(window, "contest_panel")
    ui.type_in(panel, "target", "Bo")
    assert not ui.visible(panel, "defence")
    ui.choose(panel, "way", "is attacked by")
    assert panel.target.count() == 0
    ui.choose(panel, "way", "attacks")
    ui.type_in(panel, "target", "Thug")
    ui.type_in(panel, "damage", "3")
    assert "has not shown" in panel.forecast.words
    ui.click(panel, "confirm")
    assert not ui.visible(window, "contest_panel")
    assert "attacks Thug" in table.table.log[0].text


def test_a_tap_reads_none_of_a_long_log_again(seat):
    log = tuple(Entry(id=f"e{n}", at=0, text="Something") for n in range(1900))
    window, *_ = seat(replace(iapheia(), log=log))
    before = window.handle.sheet.log
    ui.click_row(window, "boxes:grazes", 0)
    after = window.handle.sheet.log
    assert all(old is new for old, new in zip(before, after[:-1], strict=True))


def test_a_silent_host_is_not_shown_as_live(seat, monkeypatch, qtbot):
    monkeypatch.setattr(messages, "SILENT_SECONDS", 0.1)
    window, _, network = seat(iapheia())
    network.is_slow = True
    qtbot.waitUntil(lambda: ui.find(window, "connection").text() == "Reconnecting…")


def test_being_told_to_stop_keeps_the_copy(seat, program):
    window, table, network = seat(iapheia())
    gm_does(table, hits.Hit("ada", "2"))
    network.is_slow = True
    ui.type_in(window, "title", "Adah")
    assert program.manager.save_everything()
    kept = contents.read(window.copy.path).main
    assert (kept.name, kept.grazes) == ("Adah", 1)


def test_a_copy_that_cannot_be_read_is_left_alone(seat, program):
    window, table, _ = seat(iapheia())
    (path := window.copy.path).write_text("half synced")
    gm_does(table, hits.Hit("ada", "2"))
    ui.menu(window, "File", "save")
    assert path.read_text() == "half synced"
    assert contents.read(window.copy.path).main.grazes == 1


def test_joining_loads_late_and_needs_nothing_that_frozen_builds_lack():
    program = (
        "import sys; sys.modules['ssl'] = sys.modules['_hashlib'] = None;"
        "import woundbox.gui.app.application, woundbox.gui.windows.welcome;"
        "import woundbox.gui.windows.table.window;"
        "later = ('.live.', '.join', '.host', 'websockets', 'segno', 'asyncio');"
        "assert not [m for m in sys.modules if any(part in m for part in later)];"
        "import woundbox.gui.app.joining"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_field_changed_on_both_sides_is_kept_among_the_versions(seat, program):
    window, table, _ = seat(iapheia())
    at_home = program.open(path := window.copy.path)
    ui.type_in(at_home, "title", "Mine")
    at_home.close()
    gm_does(table, Edit("ada", ("name",), "Theirs"))
    ui.menu(window, "File", "save")
    assert "Versions" in window.status_line.message
    (kept,) = (each for each in program.manager.files.saver.versions.of("ada", path) if each.kept)
    assert b"Mine" in gzip.decompress(kept.path.read_bytes())


def test_a_new_link_takes_over_the_window_and_what_was_typed(seat, program):
    window, table, network = seat(iapheia())
    table.host.revoke("ada")
    ui.settle()
    ui.type_in(window, "title", "Adah")
    again = network.window(program, "ada")
    assert program.manager.joining.windows == [again]
    assert table.state.sheets["ada"].name == "Adah"
    assert len(list(program.home.sheets.iterdir())) == 1


def test_a_host_of_another_version_says_who_must_update(seat):
    window, table, _ = seat(iapheia())
    (connection,) = table.host.guests
    connection.send(b'{"version": 99}')
    ui.settle()
    assert ui.find(window, "connection").text() == "Not connected"
    assert "Update yours" in window.trouble_banner.label.words


def test_an_attack_on_a_friend_leaves_their_grit_to_them(seat):
    window, table, _ = seat(wizard(), wizard("bo"))
    table.join("bo")
    ui.click_row(window, "weapons", 0)
    panel = ui.find(window, "attack_panel")
    ui.type_in(panel, "target", "Bo")
    ui.type_in(panel, "faces", "1, / 5 3", enter=True)
    ui.settle()
    assert not ui.visible(window, "attack_panel")
    assert [each.who for each in table.table.prompts] == ["bo"]


def test_a_struggle_with_a_hidden_holder_shows_no_odds_and_leaves_their_dice_to_the_host(seat):
    ada, lurker = brawler(), mettle("lurker")
    ada, lurker = replace(ada, held_by=(lurker.as_other,)), replace(lurker, holding=(ada.as_other,))
    window, table, _ = seat(ada, hidden=[lurker])
    ui.menu(window, "Play", "attack")
    panel = ui.find(window, "contest_panel")
    ui.choose(panel, "way", "tries to escape from")
    assert "has not shown" in panel.forecast.words
    assert not ui.visible(panel, "successes")
    ui.click(panel, "confirm")
    assert "struggles with" in table.table.log[0].text
