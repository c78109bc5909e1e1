"""Random play over several windows: rows, sheets and saved files always agree."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from support import strategies, ui
from support.lone import iapheia, mettle
from support.program import Program
from woundbox.core import status
from woundbox.core.actions import seating, turns
from woundbox.core.files.sheets import read_sheet
from woundbox.core.files.tables import decode_table
from woundbox.core.iapheia.sheet import Armour
from woundbox.core.records import plain
from woundbox.core.registry import system_of
from woundbox.gui.windows.table.model import Column

pick = st.integers(0, 99)
someone = st.tuples(st.sampled_from(["ada", "bo", "cy", "di"]))
table_actions = st.one_of(
    st.just(seating.AddExtras((plain(iapheia(name="Guard")),), 2)),
    st.builds(seating.SetAway, someone, st.booleans()),
    st.builds(seating.Unseat, someone),
    st.builds(turns.EndFight, st.booleans()),
    st.just(turns.RollTurnOrder()),
    st.just(turns.NextTurn(None)),
)
actions = strategies.iapheia_actions(("ada", "bo")) | strategies.mettle_actions(("cy", "di"))


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.program = Program(Path(self.folder.name))
        self.program.stop_painting()
        self.manager = self.program.manager
        armoured = iapheia(max_grit=3, grit=3, armour=(Armour(id="piece", breakable=True),))
        self.table = self.program.table(armoured, iapheia("bo"), mettle("cy"), mettle("di"))
        self.path = self.table.own_path
        self.manager.show("ada")
        self.manager.show("cy")

    def teardown(self):
        self.program.stop()
        self.folder.cleanup()

    def window(self, number):
        return list(self.manager.windows.values())[number % len(self.manager.windows)]

    def member(self, number):
        members = self.table.handle.table.members
        return members[number % len(members)].id if members else None

    def go_on(self, window):
        for text in ("Pass anyway", "Undo for everyone", "Redo for everyone"):
            if any(reply.label == text for reply in window.banner.notice.replies):
                ui.click_text(window.banner, text)
        ui.settle()

    @rule(action=actions | table_actions)
    def act(self, action):
        window = self.manager.windows.get(getattr(action, "who", None), self.table)
        window.runner.perform(action)
        self.go_on(window)

    @rule(number=pick, box=pick)
    def click_a_box_in_a_row(self, number, box):
        who = self.member(number)
        if who and not (sheet := self.program.state.sheets[who]).dead:
            track = (
                ["grazes", "flesh", "mortal"] if sheet.rules == "iapheia" else ["damage", "stun"]
            )
            ui.click_table_box(self.table, who, track[box % len(track)], 0)

    @rule(number=pick, keys=st.sampled_from(["Ctrl+Z", "Ctrl+Z", "Ctrl+Y"]))
    def undo_or_redo(self, number, keys):
        window = self.window(number)
        ui.press(window, keys)
        if window in self.manager.windows.values():
            self.go_on(window)

    @rule(number=pick)
    def open_or_close_a_sheet(self, number):
        if who := self.member(number):
            (
                self.manager.windows[who].close
                if who in self.manager.windows
                else self.manager.show(who).show
            )()
            ui.settle()

    @rule(chance=st.integers(0, 2))
    def close_and_open_the_table(self, chance):
        if not chance:
            self.table.close()
            self.table = self.program.open(self.path)

    @invariant()
    def everything_agrees(self):
        self.program.flush()
        saved = decode_table(self.path.read_bytes(), self.path.parent)
        assert saved.table == self.table.handle.table
        rows = {column: ui.column_texts(self.table, column) for column in Column}
        assert len(rows[Column.NAME]) == len(saved.table.members)
        for row, member in enumerate(saved.table.members):
            sheet = read_sheet(Path(member.path)).sheet if member.path else saved.extras[member.id]
            assert sheet == self.program.state.sheets[member.id]
            state = system_of(sheet).state(sheet)
            headline = str(state.get("pt", state.get("health"))).replace("-", "−")
            assert rows[Column.NAME][row] == sheet.name
            assert rows[Column.HEADLINE][row] == ("" if sheet.dead else headline)
            window = self.manager.windows.get(member.id)
            if window and not sheet.dead:
                assert ui.find(window, "headline").text() == headline
                assert len(ui.row_texts(window, "hazards")) == len(status.conditions(sheet))
                assert rows[Column.WOUNDS][row] == self.boxes_on(window, sheet.rules)

    def boxes_on(self, window, rules):
        tracks = ["grazes", "flesh", "mortal"] if rules == "iapheia" else ["damage", "stun"]
        counts = (sum(box.marked for box in ui.find(window, f"boxes:{key}").rows) for key in tracks)
        return ", ".join(
            f"{key.title()} {count}" for key, count in zip(tracks, counts, strict=True)
        )


def test_rows_sheets_and_files_always_agree(qapp, qtbot):
    qapp.setQuitOnLastWindowClosed(False)
    run_state_machine_as_test(Evening, settings=settings(max_examples=6, stateful_step_count=50))
