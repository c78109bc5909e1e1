"""How a sheet shows that its character is dead. None of it relies on colour."""

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QSizePolicy, QWidget

from woundbox.core.text import tr
from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.labels import Label

_BORDER = 4


class DeadTag(Label):
    """A skull and the word Dead on a solid plate, to stand before a name."""

    def __init__(self, scale: float) -> None:
        super().__init__(tr("Dead").upper(), name="dead")
        self.setFont(theme.font(scale, bold=True))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        height = metrics.height() + 2
        return QSize(height + metrics.horizontalAdvance(self.text()) + 10, height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, side = theme.current(), QRectF(self.rect()), self.height()
        with QPainter(self) as painter:
            painting.plate(painter, area, colours.fatal, None, radius=4)
            skull = QRectF(0, 0, side, side)
            painting.plate(painter, painting.inset(skull, 1), colours.card, None, radius=4)
            painting.draw_box(painter, skull, "last", "fatal", hovered=True)
            painter.setPen(colours.card)
            painter.drawText(
                area.adjusted(side, 0, 0, 0), Qt.AlignmentFlag.AlignCenter, self.text()
            )


class MourningBorder(QWidget):
    """A heavy border that lies over a widget's margins, so that nothing moves when it appears."""

    def __init__(self, around: QWidget) -> None:
        super().__init__(around)
        self.setObjectName("mourning_border")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        around.installEventFilter(self)
        self._fit(around)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self._fit(watched)
        return False

    def _fit(self, around: QWidget) -> None:
        self.setGeometry(area := around.rect())
        self.setMask(QRegion(area) - QRegion(area.adjusted(_BORDER, _BORDER, -_BORDER, -_BORDER)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painting.fill(painter, self.rect(), theme.current().fatal)


def strike_out(name: QWidget, struck: bool) -> None:
    if (font := name.font()).strikeOut() != struck:
        font.setStrikeOut(struck)
        name.setFont(font)
