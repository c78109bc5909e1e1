"""The rule cases for one character, played from a seat. The GM moves the clock."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from support import cases
from support.engine_driver import iapheia_action, mettle_action, shared_action
from support.joined import Network
from support.live import MemoryTable
from woundbox.core.gateway.requests import Applied, NeedsDice, Redo, Request, Undo
from woundbox.core.registry import system_of


class RemoteDriver:
    """All that it reports is read from the player's side."""

    def __init__(self, folder, case):
        (sheet,) = cases.sheets_of(case)
        self.action_for = {"iapheia": iapheia_action, "mettle": mettle_action}[case["rules"]]
        self.table = MemoryTable(folder, [replace(sheet, own_dice=True)])
        self.network = Network(self.table)
        self.session = self.network.session(sheet.id)

    def state(self, who):
        sheet = self.session.state.sheets[who]
        assert sheet == self.table.state.sheets[who]
        own = sorted(hazard.name for hazard in sheet.hazards)
        return {**system_of(sheet).state(sheet), "own_hazards": own}

    def log(self, who):
        return [entry.id for entry in self.session.state.sheets[who].log]

    def do(self, step):
        game, who = self.table.game, self.session.who
        if step["do"] == "reopen":
            game.history.forget(lambda step: True)
            self.session.connection.connect_now()
            self.network.deliver()
            return {}
        if step["do"] in ("undo", "redo"):
            action = Undo() if step["do"] == "undo" else Redo()
            last = (game.to_undo if step["do"] == "undo" else game.to_redo)(who)
            is_gms = last is not None and not last.by
        else:
            action = shared_action(step) or self.action_for(step)
            is_gms = not self.session.offers(action)
            assert is_gms == (step["do"] in ("wait", "end_scene"))
        dice = tuple(cases.typed_rolls(step))
        response = self._gm(action, step) if is_gms else self._player(Request(who, action, dice))
        return dict(response.outcome.result) if isinstance(response, Applied) else cases.REFUSED

    def _player(self, request):
        responses = []
        self.session.submit(request, responses.append)
        self.network.deliver()
        (response,) = responses
        return response

    def _gm(self, action, step):
        request = Request(self.table.id, action, choices=("pass anyway",))
        while isinstance(response := self.table.answer(request), NeedsDice):
            request = replace(request, dice=(*response.dice, (step.get("healing", 3),)))
        self.table.host.publish()
        self.network.deliver()
        return response


def pytest_generate_tests(metafunc):
    given, own = metafunc.config.getoption("--cases"), Path(__file__).parents[2] / "cases"
    folders = [Path(given)] if given else [own / "rules", own / "table"]
    found = [c for folder in folders for c in cases.load(folder) if not cases.needs_table(c)]
    metafunc.parametrize("lone_case", found, ids=[case["name"] for case in found])


@pytest.mark.usefixtures("qapp")
def test_remote_session(lone_case, tmp_path):
    driver = RemoteDriver(tmp_path, lone_case)
    try:
        cases.play(lone_case, driver)
    finally:
        driver.session.connection.leave()
        driver.network.deliver()
