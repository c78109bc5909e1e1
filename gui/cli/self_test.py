"""`woundbox --self-test`: in a real window, click a wound, save and reopen; then host a table."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from woundbox.core.errors import Refusal
from woundbox.core.files import games
from woundbox.core.files.home import Home
from woundbox.core.registry import SYSTEMS
from woundbox.core.text import tr
from woundbox.gui.app.window_manager import WindowManager
from woundbox.gui.shell.document_window import DocumentWindow
from woundbox.gui.widgets.boxes import BoxView

_MOST_START_MS = 30_000


class Failure(Exception):
    """The self-test found the program not to work, for the reason given."""


def self_test(app: QApplication, screenshot: Path | None) -> int:
    errors: list[BaseException] = []
    sys.excepthook = lambda _kind, error, _trace: errors.append(error)
    app.setQuitOnLastWindowClosed(False)
    try:
        for index, rules in enumerate(
            (*SYSTEMS, *(path.stem for path in games.files_in(games.SHIPPED)))
        ):
            with tempfile.TemporaryDirectory(prefix="woundbox-") as folder:
                _play(app, Home.under(Path(folder)), rules, None if index else screenshot)
        with tempfile.TemporaryDirectory(prefix="woundbox-") as folder:
            _host(app, Home.under(Path(folder)), errors)
        if errors:
            raise Failure(repr(errors[0]))
    except Failure as failure:
        print(f"self-test failed: {failure}", file=sys.stderr)
        return 1
    finally:
        sys.excepthook = sys.__excepthook__
    print(f"self-test passed ({app.platformName()})")
    return 0


@contextmanager
def _program(app: QApplication, home: Home) -> Iterator[WindowManager]:
    manager = WindowManager(app, home)
    try:
        yield manager
    finally:
        manager.files.stop()
        # Windows keeps a folder that is watched. And left to Python's collector, the watcher and
        # the sockets could be freed on the hosting thread, which Qt does not survive.
        manager.deleteLater()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _play(app: QApplication, home: Home, rules: str, screenshot: Path | None) -> None:
    with _program(app, home) as first:
        first.new(rules, example=True)
        window = _only_window(app, first)
        boxes = _boxes(window)
        before = sum(box.marked for box in boxes.rows)
        _click(boxes, before)
        app.processEvents()
        if sum(box.marked for box in boxes.rows) != before + 1:
            raise Failure(f"a click did not mark a box on the {rules} sheet")
        played = window.document
        if screenshot and not window.grab().save(str(screenshot), "PNG"):
            raise Refusal(f"{screenshot} cannot be written")
        if not first.quit():
            raise Failure(f"the {rules} sheet could not be saved")

    with _program(app, home) as second:
        starting = QEventLoop()
        second.started.connect(starting.quit)
        QTimer.singleShot(_MOST_START_MS, starting, starting.quit)
        second.start()
        starting.exec()
        window = _only_window(app, second)
        shown = sum(box.marked for box in _boxes(window).rows)
        if window.document != played or shown != before + 1:
            raise Failure(f"the {rules} sheet did not come back as it was left")
        second.quit()


def _host(app: QApplication, home: Home, errors: list[BaseException]) -> None:
    try:
        # Here, so that a build which lacks one of its libraries fails like any other.
        from woundbox.gui.cli.self_test_hosting import host_a_table

        with _program(app, home) as manager:
            host_a_table(manager, errors.append)
    except Exception as error:
        causes = [str(error) if isinstance(error, Refusal) else repr(error), *map(repr, errors[:1])]
        raise Failure(tr("hosting a table: {cause}", cause="; ".join(causes))) from None


def _only_window(app: QApplication, manager: WindowManager) -> DocumentWindow:
    app.processEvents()
    if len(manager.windows) != 1:
        raise Failure(f"{len(manager.windows)} sheets are open instead of one")
    return next(iter(manager.windows.values()))


def _boxes(window: DocumentWindow) -> BoxView:
    return next(iter(window.findChildren(BoxView)))


def _click(view: BoxView, row: int) -> None:
    point = QPointF(
        view.target(view.visualRect(view.model().index(row, 0)), view.rows[row]).center()
    )
    left, on_screen = Qt.MouseButton.LeftButton, view.viewport().mapToGlobal(point)
    for kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease):
        event = QMouseEvent(kind, point, on_screen, left, left, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(view.viewport(), event)
