"""What the program does when left alone after play, with sheets and a table open."""

import time

from figures import finish, report
from PySide6.QtCore import QAbstractEventDispatcher, QEventLoop, QTimer
from stage import Stage

from support import ui

SECONDS = 10


def main():
    stage = Stage()
    paths = [stage.write(stage.sheet()) for _ in range(6)]
    windows = [stage.open(path) for path in paths]
    stage.table_of(paths)
    ui.click_row(windows[0], "boxes:flesh", 0)
    ui.click(windows[0], "d6")
    ui.find(windows[0], "boxes:flesh").setFocus()  # In a text field, Qt would blink the caret.
    stage.idle(4000)
    wakes = []
    QAbstractEventDispatcher.instance().aboutToBlock.connect(lambda: wakes.append(None))
    loop = QEventLoop()
    QTimer.singleShot(SECONDS * 1000, loop.quit)
    before = time.process_time()
    loop.exec()
    used = time.process_time() - before
    report(f"processor time in {SECONDS} s of idling, all threads", used * 1000, "ms", at_most=2)
    report("times that the event loop woke", len(wakes) - 1, at_most=1)
    stage.close()
    finish()


main()
