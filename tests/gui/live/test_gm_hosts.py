"""The GM's side of a live table, with real clicks, and devices on loopback."""

import gc
import socket
import weakref

import pytest
import segno
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QLabel
from shiboken6 import isValid

from support import characters, ui
from support.hosting import click_waiting, link_in, on_loopback, press_host, waiting
from support.live import SocketDevice, write_table
from support.lone import iapheia, mettle
from woundbox.core.actions.rest import TakeRest
from woundbox.core.iapheia import hits, rolls
from woundbox.core.live.links import read_link
from woundbox.core.live.messages import OfferSheet, Verdict
from woundbox.core.records import plain
from woundbox.gui.windows.table.model import Column


@pytest.fixture
def table(program, tmp_path):
    """Opens a table. Its `join` gives a device at the seat with that name."""
    devices, windows = [], []

    def open_table(*sides):
        window = program.open(write_table(tmp_path / "table", *sides))
        window.resize(1280, 700)
        windows.append(window)

        def join(name, app="page"):
            dialog = press_host(window)
            devices.append(SocketDevice(link_in(dialog, name), app, ui.settle).wait_for_view())
            dialog.close()
            return devices[-1]

        return window, join

    with on_loopback():
        yield open_table
        for window in filter(isValid, windows):
            window.live.stop()
    for device in devices:
        device.socket.close()


class Cycle:
    pass


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_code_on_show_is_the_chosen_seats_link(table):
    window, _ = table([iapheia(), iapheia("bo")], [iapheia("guard")])
    assert window.live.hosting is None
    dialog = press_host(window)
    assert [text.partition("\n")[0] for text in ui.row_texts(dialog, "seats")] == [
        *("Ada", "Bo", "A watching screen, or a new player")
    ]
    link = link_in(dialog, "Bo")
    ui.click(dialog, "copy")
    assert QApplication.clipboard().text() == link
    code, matrix = ui.find(dialog, "qr_code"), segno.make_qr(link).matrix
    image, size = code.grab().toImage(), min(code.width(), code.height()) // (len(matrix) + 8)
    left, top = ((side - (len(matrix) - 1) * size) // 2 for side in (code.width(), code.height()))
    drawn = [
        [
            image.pixelColor(left + x * size, top + y * size) == QColor("black")
            for x in range(len(row))
        ]
        for y, row in enumerate(matrix)
    ]
    assert drawn == [list(map(bool, row)) for row in matrix]
    assert "not encrypted" in " ".join(each.text() for each in dialog.findChildren(QLabel))


def test_a_taken_port_is_named_and_a_free_one_offered(table):
    window, _ = table([iapheia()])
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with on_loopback(port):
            dialog = press_host(window)
        assert f"Port {port} is taken" in ui.banner(dialog)
        assert ui.find(dialog, "link").text() == ""
        ui.click_text(dialog, "Use a free port")
    assert read_link(link_in(dialog, "Ada")).port not in (0, port)


def test_help_comes_by_itself_if_nobody_has_got_through(table):
    dialog = press_host(table([iapheia()])[0])
    assert not ui.visible(dialog, "checks")
    dialog._help_later.timeout.emit()
    assert "firewall" in ui.find(dialog, "checks").words.lower()


def test_closing_the_table_stops_hosting(table):
    window, join = table([iapheia()])
    port = join("Ada").link.port
    assert is_listening(port)
    window.close()
    ui.settle()
    assert not is_listening(port)


def test_rows_say_who_is_online_and_who_is_asleep(table, qtbot):
    window, join = table([iapheia(), iapheia("bo"), iapheia("cy")])
    join("Ada")
    join("Bo").socket.close()
    qtbot.waitUntil(lambda: "1 of 3 online" in ui.find(window, "host").text())
    model, spoken = window.members.model, Qt.ItemDataRole.AccessibleTextRole
    assert [model.index(row, Column.NAME).data(spoken) for row in range(3)] == [
        *("Ada, Party · online", "Bo, Party · asleep", "Cy, Party")
    ]


def test_an_attack_from_the_panel_leaves_the_grit_to_the_player(program, table):
    window, join = table([characters.wizard()], [characters.wizard("guard")])
    join("Ada")
    ui.select_row(window, "guard")
    ui.click(window, "attack")
    ui.type_in(window, "faces", "1 / 5 4", enter=True)
    assert waiting(window) == ["Ada is choosing Grit · Guard hits Ada with Pistol"]
    assert window.drawer.panel is None
    click_waiting(window, 0, "Choose for them…")
    ui.press(window, "2")
    ui.press(window, "Return")
    ada = program.state.sheets["ada"]
    assert (ada.grit, ada.grazes, waiting(window), window.drawer.panel) == (0, 1, [], None)


@pytest.mark.parametrize("make", [iapheia, mettle])
def test_a_blast_rolls_the_foes_saves_and_leaves_the_players_to_them(make, program, table):
    window, join = table([make()], [make("guard")])
    join("Ada")
    ui.select_row(window, "ada")
    ui.select_row(window, "guard", add=True)
    ui.click(window, "blast")
    ui.click(window, "blast_options")
    ui.find(window, "save_stat").setCurrentIndex(1)
    ui.type_in(window, "damage", "4", enter=True)
    ui.click(window, "confirm")
    system = program.state.sheets["ada"].rules
    is_hurt = {"iapheia": lambda s: s.grazes > 0, "mettle": lambda s: s.health < s.max_health}[
        system
    ]
    assert [is_hurt(program.state.sheets[who]) for who in ("ada", "guard")] == [False, True]
    assert waiting(window)[0].startswith("Ada is to roll")
    click_waiting(window, 0, "Roll for them")
    assert is_hurt(program.state.sheets["ada"])


def test_the_report_of_a_groups_roll_gains_the_players_results(table):
    window, join = table([iapheia(), iapheia("bo")])
    ada, bo = join("Ada"), join("Bo")
    window.members.view.selectAll()
    ui.click(window, "group_roll")
    ui.choose(window, "stat", "DEX")
    ui.click(window, "confirm")
    assert "2 players asked" in ui.find(window, "forecast").words
    ada.act(rolls.Check("ada", "dex"), typed="20")
    bo.wait_until(lambda: bo.part("prompts"))
    bo.act(bo.part("prompts")[0]["commands"][0]["run"], typed="1")
    assert "Ada · DEX check, 20 against 10: failure" in ui.find(window, "forecast").words
    ui.click(window, "failed")
    assert ([each.id for each in window.members.view.selected()], waiting(window)) == (["ada"], [])


def test_a_foe_can_be_added_unseen_and_a_second_device_is_counted(table):
    window, join = table([iapheia()])
    ada, _ = join("Ada"), join("Ada")
    assert window.members.model.presence == {"ada": "online ×2"}
    ui.menu(window, "Play", "add_extras")
    ui.click(window, "hidden")
    ui.click(window, "confirm")
    ada.act(hits.MarkWound("ada", "graze"))
    assert [row["name"] for row in ada.part("table")["rows"]] == ["Ada"]
    assert len(window.handle.table.members) == 7


def test_garbage_is_collected_only_on_the_windows_thread_while_hosting(table, qtbot):
    window, join = table([iapheia()])
    join("Ada")
    cycle = Cycle()
    cycle.itself, gone = cycle, weakref.ref(cycle)
    del cycle
    assert not gc.isenabled()
    qtbot.waitUntil(lambda: gone() is None)
    window.live.stop()
    assert gc.isenabled()


def test_the_gm_undoes_a_players_earlier_step_from_the_log(program, table):
    window, join = table([iapheia(), iapheia("bo")])
    join("Ada").act(hits.MarkWound("ada", "flesh"))
    join("Bo").act(hits.MarkWound("bo", "graze"))
    ui.context_menu(window, "log", 1, "undo_step")
    sheets = program.state.sheets
    assert (sheets["ada"].wounds, sheets["bo"].grazes) == ((), 1)


def test_a_request_waits_through_a_restart_with_nobody_hosting(program, table):
    window, join = table([iapheia(grazes=2)])
    join("Ada").act(TakeRest("ada"))
    program.restart()
    window = program.only_window()
    assert (waiting(window), window.live.hosting) == (["Ada asks · Rest, passing 10 min"], None)
    click_waiting(window, 0, "Allow")
    assert program.state.sheets["ada"].grazes == 0


def verdict_on(device, sheet, window, label):
    device.messages.clear()
    device.client.send(OfferSheet(plain(sheet)))
    device.wait_until(lambda: waiting(window))
    click_waiting(window, 0, label)
    device.wait_until(lambda: any(isinstance(each, Verdict) for each in device.messages))
    return next(each for each in device.messages if isinstance(each, Verdict))


def test_an_offered_sheet_is_declined_seated_or_taken_over(program, table, tmp_path):
    window, join = table([ada := iapheia()])
    visitor = join("A watching screen", "desktop")
    assert "declined" in verdict_on(visitor, iapheia("bo"), window, "Decline").reason

    copy_of_ada = replace(ada, name="Cy")
    token = verdict_on(visitor, copy_of_ada, window, "Seat them").token
    assert read_link(link_in(press_host(window), "Cy")).token == token
    program.flush()
    assert (tmp_path / "table" / "Cy.wbsheet").exists()
    assert program.state.sheets["ada"].name == "Ada"

    player = join("Ada", "desktop")
    player.client.send(OfferSheet(plain(replace(program.state.sheets["ada"], level=4))))
    player.wait_until(lambda: waiting(window))
    window.handle.run(hits.MarkWound("ada", "graze"))
    assert waiting(window) == ["A player offers Ada · Level 1 → 4"]
    click_waiting(window, 0, "Take the changes")
    assert (program.state.sheets["ada"].level, program.state.sheets["ada"].grazes) == (4, 1)
    ui.press(window, "Ctrl+Z")
    assert program.state.sheets["ada"].level == 1
