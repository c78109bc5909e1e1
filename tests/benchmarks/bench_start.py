"""From the start of a process until its window is painted; and a further sheet in a running one."""

import os
import subprocess
import sys
import time
from statistics import median

from figures import finish, report
from stage import Stage

RUNS = 21
# Both programs run under this, which ends them once their window has been painted.
WATCHED = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication

class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: (print(type(watched).__name__, flush=True), os._exit(0)))
        return False

def watched_exec(app, run=QApplication.exec):
    (window,) = [each for each in app.topLevelWidgets() if each.isVisible()]
    window.installEventFilter(Watcher(app))
    return run()

QApplication.exec = watched_exec
"""
EMPTY = """
from PySide6.QtWidgets import QMainWindow
app = QApplication([])
window = QMainWindow()
window.show()
app.exec()
"""
STAND_IN = """
import msgspec, platformdirs
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QPushButton, QWidget
app = QApplication([])
grid = QGridLayout(window := QWidget())
for n in range(90):
    widget = (QLabel, QPushButton, QLineEdit)[n % 3](str(n))
    grid.addWidget(widget, n // 6, n % 6, Qt.AlignmentFlag.AlignTop)
window.resize(1054, 697)
window.show()
app.exec()
"""
SHEET = "from woundbox.gui.launch import main; main()"


def start(code, window, home, *arguments):
    environment = os.environ | {"WOUNDBOX_HOME": str(home)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-P", "-c", WATCHED + code, *arguments]
    begun = time.perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        painted = process.stdout.readline().strip()
        taken = (time.perf_counter() - begun) * 1000
    assert painted == window, painted
    return taken


def main():
    stage = Stage()
    paths = [stage.write(stage.sheet()) for _ in range(RUNS + 2)]
    empty, plain, sheet = [], [], []
    for run in range(RUNS + 1):
        home = stage.folder / f"home{run}"
        empty.append(start(EMPTY, "QMainWindow", home))
        plain.append(start(STAND_IN, "QWidget", home))
        sheet.append(start(SHEET, "SheetWindow", home, paths[0]))
    # The first of each fills the caches.
    empty, plain, sheet = (median(each[1:]) for each in (empty, plain, sheet))
    report("start of an empty PySide6 window", empty, "ms")
    report("90 plain widgets and our libraries against that", plain / empty, "×")
    report("start of a sheet", sheet, "ms")
    report("a sheet against an empty window", sheet / empty, "×", at_most=1.5)

    stage.open(paths[1])
    further = []
    for path in paths[2:]:
        stage.idle(200)
        further.append(stage.timed(lambda path=path: stage.manager.open([path])))
    report("a further sheet, from its file until painted", median(further), "ms", at_most=100)
    stage.close()
    finish()


main()
