"""A task's progress and Cancel, for work that has no dialog of its own."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from woundbox.core.errors import Refusal
from woundbox.core.progress import Progress
from woundbox.gui.shell.tasks import TaskBar
from woundbox.gui.widgets import dialogs

T = TypeVar("T")


class TaskDialog(dialogs.Dialog):
    """Runs one task, and is seen only if that takes more than a moment."""

    def __init__(self, window: QWidget, title: str, cancelled: Callable[[], object]) -> None:
        super().__init__(window, title, 26, 3)
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self._on_cancel = cancelled
        self._task = TaskBar()
        self._task.appeared.connect(self.show)
        self._task.cancelled.connect(self._cancelled)
        self.lay_out(self._task, stretch=self._task)

    def run(
        self,
        words: str,
        job: Callable[[Progress], T],
        then: Callable[[T], object],
        refused: Callable[[Refusal], object],
    ) -> None:
        self._task.run(words, job, partial(self._end, then), partial(self._end, refused))

    def reject(self) -> None:
        self._task.cancel()

    def _end(self, report: Callable[[Any], object], result: object) -> None:
        self.accept()
        report(result)

    def _cancelled(self) -> None:
        self.accept()
        self._on_cancel()
