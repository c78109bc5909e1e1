from functools import partial

import pytest
from msgspec import to_builtins
from PySide6.QtWidgets import QLabel

from support import ui
from support.fights import seated, shooter
from woundbox.core.actions.edits import Edit
from woundbox.core.actions.seating import SetAway
from woundbox.core.actions.second_thoughts import Revive
from woundbox.core.actions.time import PassTime
from woundbox.core.files.tables import TableFile, encode_table
from woundbox.core.forecast.lineup import lineup_at
from woundbox.core.forecast.sampler import forecast, sampling
from woundbox.core.table import Encounter, Foe, Group, Wave
from woundbox.gui.windows.table import forecast_runner
from woundbox.gui.windows.table.forecast_runner import ForecastRunner
from woundbox.gui.windows.table.forecast_view import ForecastView

FIGHTS = 200


@pytest.fixture
def window(program, tmp_path, monkeypatch):
    monkeypatch.setattr(forecast_runner, "WAIT_MS", 60_000)
    monkeypatch.setattr(forecast_runner, "sampling", partial(sampling, fights=FIGHTS))
    guard = shooter("guard", "1d8")
    quay = Encounter(id="quay", waves=(Wave(id="w", groups=(Group(id="g", count=3),)),))
    world = seated(
        [shooter("ada", "2d6"), shooter("bo", "1d8", name="<b>Bo")],
        [guard, shooter("odd", "1d6+1d4", dead=True)],
        bestiary=(Foe(id="g", sheet=to_builtins(guard)),),
        encounters=(quay,),
    )
    path = tmp_path / "t.wbtable"
    path.write_bytes(encode_table(TableFile(world.table, world.sheets), tmp_path))
    window = program.open(path)
    window.preparing.side.set_open(False)
    return window


def shown_in(window, encounter):
    view = ForecastView(window.handle, encounter)
    view.setParent(window)
    view.setGeometry(window.width() - 230, window.height() - 400, 230, 400)
    view.show()
    return view


def finish(window, qtbot):
    """Skip the wait that follows a change."""
    runner = ForecastRunner.of(window.handle)
    assert runner.is_busy
    runner._timer.start(0)
    qtbot.waitUntil(lambda: not runner.is_busy)


def said(view):
    return ui.find(view, "forecast_bar").accessibleName(), ui.find(view, "forecast_words").text()


def do(window, action):
    window.runner.perform(action)
    ui.settle()


def test_it_follows_what_matters_and_shows_nothing_stale(window, qtbot):
    view, runner = shown_in(window, None), ForecastRunner.of(window.handle)
    finish(window, qtbot)
    first = said(view)
    lineup = lineup_at(window.handle.table, window.handle.state.sheets)
    assert view.report.found == forecast(lineup, FIGHTS)
    assert first[0].startswith("Party wins ") and "From 200 sampled fights, ±7%." in first[1]

    ui.click(view, "forecast_details")
    cells = ui.find(view, "forecast_fates").findChildren(QLabel)
    bo = view.report.fates()[0]
    assert [c.text() for c in cells[2:5]] == ["<b>Bo", bo.death.percent(), bo.grave_wound.percent()]
    assert "best buy" in ui.find(view, "forecast_tactics").text()

    do(window, Edit("ada", ("notes",), "Owes Bo a drink."))
    do(window, PassTime(None, 60))
    assert window.handle.state.sheets["ada"].notes and said(view) == first and not runner.is_busy

    ui.click_table_box(window, "ada", "grazes", 0)
    assert said(view) == ("Sampling fights…", "") and cells[-1].text() == "…"
    finish(window, qtbot)
    assert said(view)[0].startswith("Party wins ") and said(view) != first

    ui.press(window, "Ctrl+Z")
    assert said(view) == first and not runner.is_busy


def test_views_share_the_work_and_do_none_while_hidden(window, qtbot):
    one, other = shown_in(window, None), shown_in(window, "quay")
    runner = ForecastRunner.of(window.handle)
    finish(window, qtbot)
    assert one.report.found.party_wins > other.report.found.party_wins
    one.hide()
    one = shown_in(window, "quay")
    assert said(one) == said(other) and not runner.is_busy

    do(window, SetAway(("bo",), True))
    one.hide()
    assert runner.is_busy
    other.hide()
    do(window, Edit("ada", ("base_pt",), 9))
    assert not runner.is_busy
    one.show()
    finish(window, qtbot)
    assert [each.name for each in one.report.fates()] == ["Ada"]

    one.hide()
    one = shown_in(window, None)
    do(window, Revive("odd"))
    finish(window, qtbot)
    assert ui.find(one, "forecast_words").text().startswith("Odd cannot fight.")
    do(window, SetAway(("ada",), True))
    assert "needs a party" in ui.find(one, "forecast_words").text()
    assert not ui.visible(one, "forecast_bar") and not ui.visible(one, "forecast_details")
