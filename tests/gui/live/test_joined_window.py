"""A player's own Woundbox, on a real socket to a real host."""

import socket

import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from support import ui
from support.characters import wizard
from support.joined import until
from support.live import write_table
from support.lone import iapheia
from woundbox.core.actions.edits import Edit
from woundbox.core.actions.turns import NextTurn, SetInitiative
from woundbox.core.files import contents
from woundbox.core.files.home import Home
from woundbox.core.gateway.requests import Applied, Request
from woundbox.core.iapheia import group, hits, rolls
from woundbox.core.live.tokens import WATCHER
from woundbox.core.prompts import AnswerPrompt
from woundbox.core.sheet import Other
from woundbox.gui.live.hosting import Hosting
from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.session.local import LocalSession
from woundbox.gui.windows.table.host.offers import answer_offer

MARKUP = "<b>Bo</b> &amp; <img src=x>"


class GM:
    """Another Woundbox, with no windows, that hosts Ada, Bo and a guard."""

    def __init__(self, folder):
        self.session = LocalSession(Home.under(folder / "gm"))
        self.session.random.seed(1)
        files, party = self.session.files, [wizard(), iapheia("bo", name=MARKUP)]
        path = write_table(folder / "campaign", party, [iapheia("guard")])
        self.id = files.adopt(files.loader().load(path))
        self.faults = []
        self.hosting = Hosting(self.session, self.id, self.faults.append, self.session)
        self.hosting.start("127.0.0.1", 0)
        self.session.changed.connect(files.saver.save_soon)

    def sheet(self, who="ada"):
        return self.session.state.sheets[who]

    @property
    def prompts(self):
        return self.session.state.tables[self.id].prompts

    def do(self, action, *dice):
        response = self.hosting.answer(Request(self.id, action, dice, ("pass anyway",)))
        assert isinstance(response, Applied), response

    def answer_offer(self, verdict):
        until(self.hosting.offers)
        handle = TableHandle(ActionRunner(self.session, self.id, self.session), self.session)
        device = self.hosting.offers()[0].device
        answer_offer(self.hosting, handle, self.session.files, device, verdict)


@pytest.fixture
def gm(program, tmp_path):
    program.stop_painting()
    QApplication.clipboard().clear()
    running = GM(tmp_path)
    yield running
    program.manager.joining.leave_all()
    running.hosting.stop()
    running.session.files.stop()
    running.session.deleteLater()
    assert running.faults == []


def ask_to_join(program):
    program.manager.show_welcome()
    ui.menu(program.manager.welcome, "File", "join")
    return ui.dialog(QDialog)


def join(program, gm, seat="ada"):
    QApplication.clipboard().setText(f"Here you are: {gm.hosting.link(seat)}")
    ui.click(ask_to_join(program), "join")
    until(lambda: program.manager.joining.windows)
    window = program.manager.joining.windows[-1]
    window.setUpdatesEnabled(False)
    return window


def settled(window):
    until(lambda: not window.session.unsettled)


def pill(window):
    return ui.find(window, "connection").text()


def close(window):
    """Returns what the player is told."""
    ui.menu(window, "File", "close")
    return ui.dismiss_dialog()


def test_joining_shows_the_sheet_and_the_party_and_a_tap_reaches_the_gm(program, gm):
    window = join(program, gm)
    assert program.manager.welcome is None
    assert (pill(window), gm.hosting.presence("ada")) == ("● Live", "online")
    ada, bo, guard = ui.row_texts(window, "turn_order")
    assert "Ada (you)" in ada
    assert MARKUP in bo
    assert "PT" not in guard
    assert not [
        each for each in window.findChildren(QLabel) if each.textFormat().name != "PlainText"
    ]
    ui.click_row(window, "boxes:grazes", 0)
    settled(window)
    assert gm.sheet().grazes == 1
    assert window.handle.sheet == gm.sheet()
    assert "Graze" in ui.row_texts(window, "table_log")[0]
    ui.press(window, "Ctrl+Z")
    settled(window)
    assert gm.sheet().grazes == window.handle.sheet.grazes == 0
    assert window.status_line.message.startswith("Undone")


def test_the_dialog_says_why_it_cannot_join(program, gm):
    dialog = ask_to_join(program)

    def news_for(link):
        ui.type_in(dialog, "link", link, enter=True)
        until(lambda: not ui.find(dialog, "join_news").words.startswith("Connecting"))
        return ui.find(dialog, "join_news").words

    assert "not a whole link" in news_for("hello")
    assert news_for(gm.hosting.link("ada")[:-4] + "AAAA").endswith("Ask the GM for a new one.")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        news = news_for(f"127.0.0.1:{unused.getsockname()[1]}/#{'a' * 22}")
    assert "same network" in news
    assert program.manager.joining.windows == []


def test_a_hit_with_grit_and_an_attack_on_a_foe(program, gm):
    window = join(program, gm)
    ui.type_in(window, "damage", "2d6 5 2")
    ui.click_row(window, "grit_choices", "1")
    ui.click(window, "confirm")
    settled(window)
    assert (gm.sheet().grit, gm.sheet().grazes) == (1, 1)
    assert window.tabs.hit_panel.is_idle or window.tabs.hit_panel.is_left_over

    ui.click_row(window, "weapons", 0)
    panel = ui.find(window, "attack_panel")
    assert panel.target.currentText() == "Guard"
    assert not ui.visible(panel, "grit")
    ui.type_in(panel, "faces", "1, / 2 1")
    assert panel.forecast.words == "The GM has not shown this one’s numbers."
    ui.click(panel, "confirm")
    until(lambda: not ui.visible(window, "attack_panel"))
    assert gm.sheet("guard").grazes == 1
    assert "hit" in window.status_line.message


def test_the_player_is_asked_for_grit_and_a_save_and_told_of_their_turn(program, gm):
    window = join(program, gm)
    gm.do(rolls.Attack("guard", "2d6", target=Other(id="ada")), (1,), (5, 2))
    until(lambda: ui.visible(window, "question"))
    card = ui.find(window, "question")
    assert "Spend 1 Grit" in ui.find(card, "confirm").text()
    assert "waiting for your answer" in ui.banner(window)
    ui.click_text(window.banner, "Answer…")
    ui.press(window, "2")
    ui.press(window, "Return")
    until(lambda: not ui.visible(window, "question"))
    assert (gm.sheet().grit, gm.prompts) == (0, ())

    ui.click(window, "own_dice")
    settled(window)
    gm.do(group.Blast({"ada": 0}, "4", save=rolls.Save("dex")))
    until(lambda: ui.visible(window, "question"))
    before = gm.sheet().grazes
    ui.click(card, "roll")
    until(lambda: ui.is_asking(window))
    ui.answer(window, "1")
    until(lambda: not ui.visible(window, "question"))
    assert (gm.sheet().grazes, gm.prompts) == (before + 1, ())

    assert not ui.visible(window, "your_turn")
    gm.do(SetInitiative("ada", 9))
    gm.do(NextTurn(None))
    until(lambda: ui.visible(window, "your_turn"))
    assert window.status_line.message == "Your turn."


def test_a_rest_waits_for_the_gm_and_can_be_withdrawn(program, gm):
    window = join(program, gm)
    ui.menu(window, "Play", "night")
    until(lambda: ui.visible(window, "approvals"))
    ui.click_row(window, "approvals", 0)
    until(lambda: not gm.prompts and not ui.visible(window, "approvals"))
    clock = gm.sheet().clock
    ui.menu(window, "Play", "night")
    until(lambda: gm.prompts)
    gm.do(AnswerPrompt(gm.prompts[0].id, takes_time=True))
    until(lambda: window.handle.sheet.clock > clock)


def test_a_break_is_shown_and_typed_text_outlasts_it(program, gm):
    window = join(program, gm)
    gm.hosting.stop()
    until(lambda: pill(window) == "Reconnecting…")
    assert "The GM has stopped hosting." in window.trouble_banner.label.words
    assert str(window.copy.path) in window.trouble_banner.label.words
    ui.click_row(window, "boxes:grazes", 0)
    assert "out of reach" in ui.banner(window)
    ui.tab(window, "Journal")
    ui.type_in(window, "notes", "The key is under the mat")
    gm.do(hits.Hit("ada", "2"))
    gm.hosting.start("127.0.0.1", gm.hosting.port)
    until(lambda: pill(window) == "● Live")
    settled(window)
    assert (gm.sheet().notes, gm.sheet().grazes) == ("The key is under the mat", 1)
    assert window.handle.sheet == gm.sheet()
    assert not window.trouble_banner.isVisible()


def test_a_revoked_link_ends_it_and_leaving_warns_and_keeps_what_was_typed(program, gm):
    window = join(program, gm)
    gm.hosting.revoke("ada")
    until(lambda: pill(window) == "Not connected")
    ui.tab(window, "Journal")
    ui.type_in(window, "notes", "Last words")
    path = window.copy.path
    ui.menu(window, "File", "close")
    assert "has not saved 1 change of yours" in ui.dialog().text()
    ui.click_text(ui.dialog(), "Leave anyway")
    until(lambda: not program.manager.joining.windows)
    assert contents.read(path).main.notes == "Last words"


def test_leaving_keeps_one_copy_and_what_was_done_to_it_at_home(program, gm):
    window = join(program, gm)
    gm.do(hits.Hit("ada", "2"))
    until(lambda: window.handle.sheet.grazes)
    told = close(window)
    (path,) = program.home.sheets.iterdir()
    assert str(path) in told
    assert contents.read(path).main == gm.sheet()
    assert program.manager.settings.current.recent[0].path == str(path)
    assert gm.hosting.link("ada").partition("#")[2].encode() not in path.read_bytes()
    until(lambda: gm.hosting.presence("ada") == "")

    at_home = program.open(path)
    ui.click_row(at_home, "boxes:grazes", 1)
    ui.tab(at_home, "Journal")
    ui.type_in(at_home, "notes", "Plans")
    for _ in range(2):  # The GM never hears of the plans.
        window = join(program, gm)
        gm.do(hits.Hit("ada", "1"))
        until(lambda: window.handle.sheet == gm.sheet())  # noqa: B023
        close(window)
    at_home = program.open(path)
    until(lambda: at_home.handle.sheet.grazes == 4)
    program.flush()
    assert list(program.home.sheets.iterdir()) == [path]
    kept = contents.read(path).main
    assert (kept.notes, kept.grazes, gm.sheet().notes) == ("Plans", 4, "")
    assert not at_home.trouble_banner.isVisible()


def test_quitting_waits_for_the_last_tap(program, gm):
    window = join(program, gm)
    path, boxes = window.copy.path, ui.find(window, "boxes:grazes")
    QTest.mouseClick(boxes.viewport(), ui.LEFT, ui.NO_MODIFIER, ui.row_point(boxes, 0))
    assert not program.manager.quit()
    until(lambda: not program.manager.joining.windows)
    assert contents.read(path).main.grazes == gm.sheet().grazes == 1


def test_a_watcher_offers_a_sheet_and_leaves_with_it_up_to_date(program, gm):
    # It has the id of a sheet that is seated, so the GM gives it another.
    path = program.write(replace(wizard(), name="Cy"))
    program.open(path)
    watching = join(program, gm, WATCHER)
    assert len(ui.row_texts(watching, "turn_order")) == 3

    def offer():
        ui.click_row(dialog, "own_sheets", 0)
        until(gm.hosting.offers)

    ui.click(watching, "offer")
    dialog = ui.dialog(QDialog)
    offer()
    ui.click(dialog, "cancel")
    until(lambda: not gm.hosting.offers() and pill(watching) == "● Live")
    ui.click(watching, "offer")
    dialog = ui.dialog(QDialog)
    offer()
    gm.answer_offer("decline")
    until(lambda: "declined" in ui.find(dialog, "offer_news").words)
    offer()
    gm.answer_offer("accept")
    until(lambda: watching not in program.manager.joining.windows)
    (window,) = program.manager.joining.windows
    assert window.handle.sheet.name == "Cy"
    assert window.document_id != "ada"
    ui.click_row(window, "boxes:grazes", 0)
    settled(window)
    assert str(path) in close(window)
    kept = contents.read(path).main
    assert (kept.id, kept.name, kept.grazes) == ("ada", "Cy", 1)
    QApplication.clipboard().clear()
    assert ui.find(ask_to_join(program), "link").text() == gm.hosting.link(window.document_id)


def test_offering_ones_own_copy_brings_the_gm_what_was_done_at_home(program, gm):
    window = join(program, gm)
    path = window.copy.path
    ui.click_row(program.open(path), "boxes:grazes", 0)
    ui.menu(window, "File", "offer")
    ui.click_row(ui.dialog(QDialog), "own_sheets", 0)
    gm.answer_offer("accept")
    until(lambda: "has accepted your sheet" in window.status_line.message)
    until(lambda: window.handle.sheet.grazes == 1)
    close(window)
    assert contents.read(path).main.grazes == gm.sheet().grazes == 1


def test_what_was_changed_at_home_is_named_on_joining_and_offered_with_a_click(program, gm):
    path = (first := join(program, gm)).copy.path
    close(first)
    program.open(path).handle.run(Edit("ada", ("level",), 4))
    window = join(program, gm)
    assert "what you changed at home.  Level 3 → 4." in ui.banner(window)
    assert program.manager.windows == {}
    ui.click_text(window.banner, "Offer it to the GM")
    gm.answer_offer("accept")
    until(lambda: window.handle.sheet.level == 4)
