"""The bar of a forecast, shared out among the ways in which the fight ends."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from woundbox.core.presentation.bars import Bar
from woundbox.core.text import tr
from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.controls import explain
from woundbox.gui.widgets.labels import Label

_PAD = 7
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class ForecastBar(Label):
    """Its parts are true to scale, unlike those of `OddsBars`, so words may lie across two."""

    def __init__(self) -> None:
        super().__init__(name="forecast_bar")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.show_endings(None)

    def show_endings(self, bar: Bar | None) -> None:
        """With None it keeps its place, and says that figures are coming."""
        self._bar = bar
        words = bar.in_words() if bar else tr("Sampling fights…")
        self.setAccessibleName(words)
        explain(self, words)
        self.update()

    def sizeHint(self) -> QSize:
        em = self.fontMetrics().height()
        return QSize(em * 4, em + 4)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area = theme.current(), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setFont(theme.font(0.85, bold=bool(self._bar)))
            if self._bar:
                self._paint_parts(painter, area, self._bar)
                painter.setPen(colours.card)
                self._paint_words(painter, area.adjusted(_PAD, 0, -_PAD, 0), self._bar)
            else:
                painting.plate(painter, area, colours.field, colours.line, radius=5)
                painter.setPen(colours.ink("muted"))
                painter.drawText(area.adjusted(_PAD, 0, 0, 0), _LEFT, self.accessibleName())

    def _paint_parts(self, painter: QPainter, area: QRectF, bar: Bar) -> None:
        outline, left = QPainterPath(), area.left()
        outline.addRoundedRect(area, 5, 5)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for share in bar.shares:
            part, width = QPainterPath(), area.width() * share.chance.share
            part.addRect(round(left), area.top(), round(left + width) - round(left), area.height())
            painter.fillPath(outline.intersected(part), theme.current().ink(share.ink))
            if left and width:
                # Notches, since red and green may look alike and a whole line would cross words.
                for top in (area.top(), area.bottom() - 3):
                    notch = QRectF(round(left) - 1, top, 2, 3)
                    painting.fill(painter, notch, theme.current().card)
            left += width

    def _paint_words(self, painter: QPainter, area: QRectF, bar: Bar) -> None:
        metrics = painter.fontMetrics()
        first, *others = (f"{each.name} {each.chance.percent()}" for each in bar.shares)
        first = metrics.elidedText(first, Qt.TextElideMode.ElideMiddle, int(area.width()))
        painter.drawText(area, _LEFT, first)
        if not others:
            return
        last = bar.shares[-1].chance
        room = min(
            area.width() - metrics.horizontalAdvance(first) - _PAD,
            self.width() * last.share - _PAD - 3,
        )
        fitting = (e for e in (others[-1], last.percent()) if metrics.horizontalAdvance(e) <= room)
        painter.drawText(area, _RIGHT, next(fitting, ""))
