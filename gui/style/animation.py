"""The Qt animation behind a `Motion`."""

from PySide6.QtCore import QEasingCurve, QRect, QVariantAnimation
from PySide6.QtWidgets import QWidget

_MILLISECONDS = 240


class Fade(QVariantAnimation):
    """Falls from 1 to 0, and repaints part of a widget at each step."""

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._area: QRect | None = None
        self.setStartValue(1.0)
        self.setEndValue(0.0)
        self.setDuration(_MILLISECONDS)
        self.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.valueChanged.connect(self._repaint)

    @property
    def left(self) -> float:
        return float(self.currentValue()) if self.state() == QVariantAnimation.State.Running else 0

    def begin(self, area: QRect | None) -> None:
        self.stop()
        self._repaint()  # Clear what an unfinished run has left.
        self._area = area
        self.start()

    def _repaint(self) -> None:
        self._canvas.update(self._area or self._canvas.rect())
