"""Short animations. They only decorate: the state is already there, and input never waits."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

if TYPE_CHECKING:
    from woundbox.gui.style.animation import Fade

_allowed = True


def allow(allowed: bool) -> None:
    global _allowed
    _allowed = allowed


class Motion:
    """One widget's animation: it repaints part of the widget while `left` falls from 1 to 0."""

    def __init__(self, canvas: QWidget) -> None:
        self._canvas = canvas
        self._run: Fade | None = None

    @property
    def left(self) -> float:
        return self._run.left if self._run else 0

    def start(self, area: QRect | None = None) -> None:
        if _allowed and self._canvas.isVisible():
            from woundbox.gui.style import animation

            self._run = self._run or animation.Fade(self._canvas)
            self._run.begin(area)
