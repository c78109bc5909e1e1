"""One thread that does the disk's work in order, so that the interface never waits for it."""

import queue
import threading
from collections import deque
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

Done = Callable[[Any, Exception | None], None]


class Worker(QObject):
    _woken = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs: queue.Queue[tuple[Callable[[], Any], Done | None] | None] = queue.Queue()
        self._results: deque[tuple[Done, Any, Exception | None]] = deque()
        self._woken.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._thread = threading.Thread(target=self._work, name="disk", daemon=True)
        self._thread.start()

    def submit(self, job: Callable[[], Any], done: Done | None = None) -> None:
        """`done(result, error)` is called on the interface's thread."""
        self._jobs.put((job, done))

    def wait(self) -> None:
        """Finish every job, those that results give rise to included."""
        self._jobs.join()
        while self._results:
            self._deliver()
            self._jobs.join()

    def stop(self) -> None:
        if self._thread.is_alive():
            self.wait()
            self._jobs.put(None)
            self._thread.join()

    def _work(self) -> None:
        while item := self._jobs.get():
            job, done = item
            result, error = None, None
            try:
                result = job()
            except Exception as caught:
                error = caught
            if done:
                self._results.append((done, result, error))
                self._woken.emit()
            self._jobs.task_done()
            del item, job, done, result
        self._jobs.task_done()

    def _deliver(self) -> None:
        while self._results:
            done, result, error = self._results.popleft()
            done(result, error)
