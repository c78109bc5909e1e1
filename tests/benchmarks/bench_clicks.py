"""From a click on a wound box until its sheet and its row have repainted, with autosave running."""

import time

from figures import finish, percentile, report
from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QTest
from stage import Stage

from support import ui

CLICKS = 400


class PaintCounter(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def clicks(stage, view, point, showing):
    """Milliseconds until the views `showing` that box have repainted, and until all is done."""
    counter, shown, done = PaintCounter(), [], []
    for each in showing:
        each.viewport().installEventFilter(counter)
    for _ in range(CLICKS):
        counter.count, start = 0, time.perf_counter()
        QTest.mouseClick(view.viewport(), ui.LEFT, pos=point)
        for _ in range(2):
            stage.app.sendPostedEvents()
        shown.append((time.perf_counter() - start) * 1000)
        assert counter.count >= len(showing), "the box was not repainted"
        stage.drain()
        done.append((time.perf_counter() - start) * 1000)
        stage.idle(15)
    return shown, done


def on_sheet(stage, window, *rows):
    window.raise_()
    view, revision = ui.find(window, "boxes:grazes"), window.file.revision
    times = clicks(stage, view, ui.row_point(view, 0), [view, *rows])
    assert window.file.revision > revision + 5, "autosave did not run"
    return times


def fixed_work(stage):
    """The same sums each time, paced like the clicks: any spread in these is the machine's."""
    times = []
    for _ in range(CLICKS):
        start = time.perf_counter()
        dict(enumerate(map(str, range(40_000))))
        times.append((time.perf_counter() - start) * 1000)
        stage.idle(15)
    return times


def main():
    stage = Stage()
    paths = [stage.write(stage.sheet()) for _ in range(30)]
    first = stage.open(paths[0])
    alone, alone_done = on_sheet(stage, first)
    for path in paths[1:]:
        stage.open(path)
    table = stage.table_of(paths)
    stage.idle(1000)
    crowded, all_done = on_sheet(stage, first, table.members.view)
    table.raise_()
    showing = [table.members.view, ui.find(first, "boxes:grazes")]
    in_row, in_row_done = clicks(
        stage, *ui.table_box(table, first.document_id, "grazes", 0), showing
    )

    report("click to repaint, one window: median", percentile(alone, 0.5), "ms")
    report("click to repaint, one window: p99", percentile(alone, 0.99), "ms")
    report("30 sheets and the table: median", percentile(crowded, 0.5), "ms")
    report("30 sheets and the table: p99", percentile(crowded, 0.99), "ms", at_most=16)
    for name, share in (("median", 0.5), ("p99", 0.99)):
        ratio = percentile(crowded, share) / percentile(alone, share)
        report(f"30 sheets and the table against one window: {name}", ratio, "×", at_most=1.5)
    report("the same box in the table's row: p99", percentile(in_row, 0.99), "ms", at_most=16)
    report(
        "30 sheets and the table, until the logs follow too: median",
        percentile(all_done, 0.5),
        "ms",
    )
    report(
        "30 sheets and the table, until the logs follow too: p99",
        percentile(all_done, 0.99),
        "ms",
        at_most=16,
    )
    report(
        "the same, clicked in the table's row: p99", percentile(in_row_done, 0.99), "ms", at_most=16
    )
    ratio = percentile(all_done, 0.5) / percentile(alone_done, 0.5)
    report("the same against one window: median", ratio, "×")
    fixed = fixed_work(stage)
    for name, share in (("best", 0), ("median", 0.5), ("p99", 0.99)):
        report(f"a fixed piece of work, for comparison: {name}", percentile(fixed, share), "ms")
    stage.close()
    finish()


main()
