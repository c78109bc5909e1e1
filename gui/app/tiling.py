"""Sharing a screen among windows."""

import math

from PySide6.QtCore import QRect, QSize


def cells(area: QRect, count: int, least: QSize) -> list[QRect]:
    """A grid of cells as near square as can be. If they would be under `least`, they overlap."""

    def roominess(across: int) -> float:
        down = math.ceil(count / across)
        return min(area.width() / across / least.width(), area.height() / down / least.height())

    across = max(range(1, count + 1), key=roominess)
    down = math.ceil(count / across)
    width = min(area.width(), max(least.width(), area.width() // across))
    height = min(area.height(), max(least.height(), area.height() // down))
    step_x = (area.width() - width) // max(1, across - 1)
    step_y = (area.height() - height) // max(1, down - 1)
    positions = (divmod(index, across) for index in range(count))
    return [
        QRect(area.x() + x * step_x, area.y() + y * step_y, width, height) for y, x in positions
    ]
