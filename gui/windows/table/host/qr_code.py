"""A link as a code for a phone's camera."""

import segno
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from woundbox.core.text import tr
from woundbox.gui.style import theme

_QUIET_ZONE = 4
"""The standard's margin, in modules."""


class QrCode(QWidget):
    """Black on white in every theme, since some cameras read nothing else."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("qr_code")
        self.setAccessibleName(tr("The link as a QR code"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.link = ""
        self._modules: tuple[bytearray, ...] = ()

    def show_link(self, link: str) -> None:
        if link != self.link:
            self.link, self._modules = link, segno.make_qr(link).matrix if link else ()
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(9, 9) * theme.line(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._modules:
            return
        across = len(self._modules) + 2 * _QUIET_ZONE
        size = max(1, min(self.width(), self.height()) // across)  # Whole pixels stay sharp.
        square = QRect(0, 0, across * size, across * size)
        square.moveCenter(self.rect().center())
        left, top = square.left() + _QUIET_ZONE * size, square.top() + _QUIET_ZONE * size
        with QPainter(self) as painter:
            painter.fillRect(square, Qt.GlobalColor.white)
            for y, line in enumerate(self._modules):
                for x in (x for x, is_dark in enumerate(line) if is_dark):
                    painter.fillRect(
                        left + x * size, top + y * size, size, size, Qt.GlobalColor.black
                    )
