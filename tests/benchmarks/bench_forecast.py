"""1,000 fights of 5 against 10, and what a window notices while forecasts are sampled."""

import time
from itertools import pairwise

from figures import finish, percentile, report
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from stage import Stage

from support import ui
from support.fights import five_against_ten, lineup_of
from woundbox.core.files.tables import TableFile, encode_table
from woundbox.core.forecast.sampler import forecast
from woundbox.core.iapheia import fighter
from woundbox.gui.windows.table.forecast_runner import ForecastRunner
from woundbox.gui.windows.table.forecast_view import ForecastView

CLICKS, TURNS = 10, 30


def seconds_for(world):
    fighter._table.cache_clear()
    start = time.process_time()
    forecast(lineup_of(world), 1000)
    return time.process_time() - start


def table_for(stage, world):
    """Its window, and a view that is not yet shown."""
    path = stage.folder / "fight.wbtable"
    path.write_bytes(encode_table(TableFile(world.table, world.sheets), stage.folder))
    window = stage.open(path)
    view = ForecastView(window.handle, None)
    view.setParent(window)
    view.resize(230, 100)
    stage.idle(500)
    return window, view


def holds(stage, view):
    """The milliseconds of processor time between passes of the event loop, until it has figures."""
    fighter._table.cache_clear()
    passes, timer = [], QTimer(interval=0, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: passes.append(time.thread_time() * 1000))
    timer.start()
    view.show()
    while not view.report:
        stage.idle(50)
    timer.stop()
    return [after - before for before, after in pairwise(passes)]


def clicks(stage, window):
    times = []
    for _ in range(CLICKS):
        rows, point = ui.table_box(window, "c0", "grazes", 0)
        start = time.perf_counter()
        QTest.mouseClick(rows.viewport(), ui.LEFT, pos=point)
        stage.drain()
        times.append((time.perf_counter() - start) * 1000)
        stage.idle(15)
    return times


def main():
    fights, stage, longest = five_against_ten(), Stage(), []
    for name, world in fights.items():
        report(f"1,000 fights of 5 against 10: {name}", seconds_for(world), "s", at_most=2)
    for world in fights.values():
        window, view = table_for(stage, world)
        longest.append(max(holds(stage, view)))
        assert not ForecastRunner.of(window.handle).is_busy
        window.close()
        stage.idle(100)
    report("the longest that the window is held: median fight", percentile(longest, 0.5), "ms")
    report("the longest that the window is held: worst fight", max(longest), "ms", at_most=16)

    window, view = table_for(stage, fights["Iapheia"])
    times = {False: [], True: []}
    for is_shown in (False, True) * TURNS:
        view.setVisible(is_shown)
        times[is_shown] += clicks(stage, window)
    ratio = percentile(times[True], 0.5) / percentile(times[False], 0.5)
    report("a click in a row with a forecast, against none: median", ratio, "×", at_most=1.25)
    stage.close()
    finish()


main()
