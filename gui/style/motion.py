"""Short animations. They only decorate: the state is already there, and input never waits."""

from PySide6.QtCore import QEasingCurve, QRect, QVariantAnimation
from PySide6.QtWidgets import QWidget

_MILLISECONDS = 240
_allowed = True


def allow(allowed: bool) -> None:
    global _allowed
    _allowed = allowed


class Motion:
    """It repaints part of a widget while `left` falls from 1 to 0."""

    def __init__(self, canvas: QWidget) -> None:
        self._canvas = canvas
        self._run: _Run | None = None

    @property
    def left(self) -> float:
        running = self._run and self._run.state() == QVariantAnimation.State.Running
        return float(self._run.currentValue()) if self._run and running else 0

    def start(self, area: QRect | None = None) -> None:
        if _allowed and self._canvas.isVisible():
            self._run = self._run or _Run(self._canvas)
            self._run.begin(area)


class _Run(QVariantAnimation):
    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._area: QRect | None = None
        self.setStartValue(1.0)
        self.setEndValue(0.0)
        self.setDuration(_MILLISECONDS)
        self.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.valueChanged.connect(self._repaint)

    def begin(self, area: QRect | None) -> None:
        self.stop()
        self._repaint()  # What an unfinished run has left.
        self._area = area
        self.start()

    def _repaint(self) -> None:
        self._canvas.update(self._area or self._canvas.rect())
