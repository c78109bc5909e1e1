"""Working out forecasts between the window's events."""

from collections.abc import Hashable, Iterator
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from woundbox.core.errors import Refusal
from woundbox.core.forecast.lineup import Lineup
from woundbox.core.forecast.sampler import Forecast, sampling

WAIT_MS = 200
"""After a change, so that the next click and its animation come first."""
SLICE_SECONDS = 0.001
_MOST_KEPT = 32


class ForecastRunner(QObject):
    """Samples for all the views of one table, a slice at a time.

    With a thread, each of a click's calls into Qt would wait for the interpreter's lock.
    """

    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._done: dict[Hashable, Forecast | str] = {}
        self._wanted: dict[Hashable, Lineup] = {}
        self._job: tuple[Lineup, Forecast, Iterator[None]] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)

    @classmethod
    def of(cls, handle: QObject) -> "ForecastRunner":
        return handle.findChild(cls) or cls(handle)

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    def ask(self, view: Hashable, lineup: Lineup | None) -> Forecast | str | None:
        """Return the forecast or why there is none, if that is known; or else start on it.

        `view` is any key for who asks. Asking for no lineup withdraws their request.
        """
        found = self._done.get(lineup.key) if lineup else None
        earlier = self._wanted.get(view)
        if lineup is None or found:
            self._wanted.pop(view, None)
        elif earlier is None or earlier.key != lineup.key:
            self._wanted[view] = lineup
            self._timer.start(WAIT_MS)
        if self._job and all(each.key != self._job[0].key for each in self._wanted.values()):
            self._job = None
        if not self._wanted:
            self._timer.stop()
        return found

    def _work(self) -> None:
        if self._job is None:
            lineup, result = next(iter(self._wanted.values())), Forecast()
            self._job = lineup, result, sampling(lineup, result)
        lineup, result, steps = self._job
        until = perf_counter() + SLICE_SECONDS
        try:
            is_unfinished = any(perf_counter() > until for _ in steps)
        except Refusal as refusal:
            self._finish(lineup.key, str(refusal))
            return
        if is_unfinished:
            self._timer.start(0)
        else:
            self._finish(lineup.key, result)

    def _finish(self, key: Hashable, result: Forecast | str) -> None:
        self._job = None
        self._done[key] = result
        if len(self._done) > _MOST_KEPT:
            del self._done[next(iter(self._done))]
        self._wanted = {view: each for view, each in self._wanted.items() if each.key != key}
        if self._wanted:
            self._timer.start(0)
        self.finished.emit()
