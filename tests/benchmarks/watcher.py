"""Runs ahead of a program, and ends it once its window has been painted.

It imports nothing of Qt itself: it waits until the program has.
"""

import os
import sys


def _watch_windows(widgets):
    core, show = sys.modules["PySide6.QtCore"], widgets.QMainWindow.show

    class Watcher(core.QObject):
        def eventFilter(self, watched, event):
            if event.type() == core.QEvent.Type.Paint:
                core.QTimer.singleShot(0, lambda: _finish(type(watched).__name__))
            return False

    def watched_show(window):
        window.installEventFilter(Watcher(window))
        show(window)

    widgets.QMainWindow.show = watched_show


def _finish(name):
    print(name, flush=True)
    os._exit(0)


class _AfterImport:
    def find_spec(self, name, path, target=None):
        if name != "PySide6.QtWidgets":
            return None
        sys.meta_path.remove(self)
        spec = next(filter(None, (each.find_spec(name, path, target) for each in sys.meta_path)))
        run = spec.loader.exec_module
        spec.loader.exec_module = lambda module: (run(module), _watch_windows(module))
        return spec


sys.meta_path.insert(0, _AfterImport())
