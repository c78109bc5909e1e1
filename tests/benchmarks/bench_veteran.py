"""A sheet with ten times the usual log and gear, beside a new one."""

from statistics import median

from figures import finish, report
from PySide6.QtTest import QTest
from stage import USUAL_LOG, Stage

from support import ui

TIMES = 100


def click(window, name):
    view = ui.find(window, name)
    return lambda: QTest.mouseClick(view.viewport(), ui.LEFT, pos=ui.row_point(view, 0))


def main():
    stage = Stage()
    sheets = stage.sheet(log=0), stage.sheet(log=10 * USUAL_LOG, gear=10)
    windows = [stage.open(stage.write(sheet)) for sheet in sheets]
    acts = {
        "a wound box": lambda window: click(window, "boxes:grazes"),
        "a check": lambda window: click(window, "rolls"),
        "Undo": lambda window: window.runner.undo,
    }
    for name, make in acts.items():
        times = [[], []]
        for _ in range(TIMES):  # By turns, so that both meet the same machine.
            for window, taken in zip(windows, times, strict=True):
                taken.append(stage.timed(make(window)))
                stage.idle(15)
        new, old = map(median, times)
        report(f"{name} on a new sheet, until all is painted", new, "ms")
        report("with 10× the log and gear", old / new, "×", at_most=1.15)
    stage.close()
    finish()


main()
