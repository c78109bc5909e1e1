"""A thread that does disk work in order, so that the interface never waits for it."""

import queue
import threading
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from woundbox.core.errors import Refusal

T = TypeVar("T")
Done = Callable[[Any, Exception | None], None]
_MOST_SECONDS_GIVEN = 0.03
_MOST_SECONDS_HELD = 0.5


class Worker(QObject):
    """Runs jobs one at a time on its own thread, and reports on the interface's thread."""

    _woken = Signal()

    def __init__(self, name: str, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs: queue.Queue[tuple[Callable[[], Any], Done | None] | None] = queue.Queue()
        self._results: deque[tuple[Done, Any, Exception | None]] = deque()
        self._interface_idle = threading.Event()
        self._interface_idle.set()
        self._painted = QTimer(self, singleShot=True)
        self._painted.timeout.connect(self._release)
        self._woken.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._abandoned = False
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def submit(self, job: Callable[[], Any], done: Done | None = None) -> None:
        """Queue a job. `done(result, error)` is called on the interface's thread."""
        self._jobs.put((job, done))

    def fetch(
        self,
        job: Callable[[], T],
        then: Callable[[T], object],
        owner: QObject,
        refused: Callable[[Refusal], object] | None = None,
    ) -> None:
        """Give the job's result to `then`, or its refusal to `refused`, if `owner` still exists."""

        def done(result: T, error: Exception | None) -> None:
            if not isValid(owner):
                return
            if error is None:
                then(result)
            elif refused and isinstance(error, Refusal):
                refused(error)
            else:
                raise error

        self.submit(job, done)

    def hold_back(self, milliseconds: int) -> None:
        """Pause the jobs for this long, while the interface draws what it is changing."""
        self._interface_idle.clear()
        self._painted.start(milliseconds)

    def give_way(self) -> None:
        """A job calls this between its steps, since only one thread can run Python at a time."""
        self._interface_idle.wait(_MOST_SECONDS_GIVEN)

    def wait(self) -> None:
        """Finish every job, including those that the results of others submit."""
        while True:
            self._interface_idle.set()
            self._jobs.join()
            if not self._results:
                return
            self._deliver()

    def stop(self) -> None:
        if self._thread.is_alive():
            self.wait()
            self._jobs.put(None)
            self._thread.join()

    def abandon(self) -> None:
        """Stop without waiting or reporting. A read from a dead network drive may never end."""
        self._abandoned = True
        self._results.clear()
        self._jobs.put(None)

    def _release(self) -> None:
        self._interface_idle.set()

    def _work(self) -> None:
        while item := self._jobs.get():
            job, done = item
            result, error = None, None
            self._interface_idle.wait(_MOST_SECONDS_HELD)
            try:
                result = job()
            except Exception as caught:
                error = caught
            if done and not self._abandoned:
                self._results.append((done, result, error))
                self._woken.emit()
            self._jobs.task_done()
            del item, job, done, result
        self._jobs.task_done()

    def _deliver(self) -> None:
        while self._results:
            done, result, error = self._results.popleft()
            done(result, error)
