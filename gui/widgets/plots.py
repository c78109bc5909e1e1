"""Pictures of odds: a bar shared out among results, and columns that are read one by one."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from woundbox.core.presentation.bars import Bar, Share
from woundbox.gui.style import painting, speech, theme
from woundbox.gui.widgets.controls import explain

_CENTRE = Qt.AlignmentFlag.AlignCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_GAP = 3


class _Plot(QLabel):
    """The base of plots. It is a label, so that a screen reader reads its text."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    @property
    def em(self) -> int:
        return self.fontMetrics().height()


class OddsBars(_Plot):
    """Labelled bars, each shared out among the possible results."""

    def __init__(self) -> None:
        super().__init__("odds_bars")
        self.bars: Sequence[Bar] = ()

    def set_bars(self, bars: Sequence[Bar]) -> None:
        self.bars = bars
        self.setVisible(bool(bars))
        self.updateGeometry()
        self.setAccessibleName("\n".join(bar.in_words() for bar in bars))
        explain(self, "\n".join(bar.in_words(exact=True) for bar in bars))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(self.em * 4, max(0, len(self.bars) * (self.em + 2 + _GAP) - _GAP))

    def paintEvent(self, event: QPaintEvent) -> None:
        advance = self.fontMetrics().horizontalAdvance
        left = max((advance(bar.label) + 8 for bar in self.bars if bar.label), default=0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, bar in enumerate(self.bars):
                line = QRectF(0, index * (self.em + 2 + _GAP), self.width(), self.em + 2)
                painter.setFont(self.font())
                painter.setPen(theme.current().ink("muted"))
                painter.drawText(line, _LEFT, bar.label)
                self._paint_bar(painter, line.adjusted(left, 0, 0, 0), bar.shares)
            if self.hasFocus():
                painting.focus_ring(painter, QRectF(self.rect()))

    def _paint_bar(self, painter: QPainter, area: QRectF, shares: Sequence[Share]) -> None:
        colours, outline = theme.current(), QPainterPath()
        outline.addRoundedRect(area, 5, 5)
        painter.setFont(theme.font(0.85, bold=True))
        advance = painter.fontMetrics().horizontalAdvance
        shares = [share for share in shares if share.chance.ways]
        # A slim chance of death is the one that matters, so each keeps room for its words.
        least = [advance(share.beside(share.chance.percent())) + 7.0 for share in shares]
        if sum(least) > area.width():
            least = [advance(share.chance.percent()) + 6.0 for share in shares]
        widths = [area.width() * share.chance.share for share in shares]
        lacking = sum(max(0, need - has) for need, has in zip(least, widths, strict=True))
        spare = sum(max(0, has - need) for need, has in zip(least, widths, strict=True))
        x = area.left()
        for share, need, has in zip(shares, least, widths, strict=True):
            width = need + max(0, has - need) * max(0, 1 - lacking / max(1, spare))
            part, block = QRectF(x, area.top(), width - 1, area.height()), QPainterPath()
            block.addRect(part)
            painter.fillPath(outline.intersected(block), colours.ink(share.ink))
            text = share.beside(share.chance.percent())
            painter.setPen(colours.card)
            painter.drawText(
                part, _CENTRE, text if advance(text) + 6 <= width else share.chance.percent()
            )
            x += width


class Column(Struct, frozen=True):
    """One column of a `ColumnPlot`."""

    height: float
    """From 0 to 1."""
    inner: float = 0
    """A second, lower figure, drawn inside the first."""
    over: str = ""
    under: str = ""


class ColumnPlot(_Plot):
    """A plot of columns. The pointer or the keys choose one, which its owner describes."""

    chosen_changed = Signal()

    def __init__(self, name: str, label: str, lines: float) -> None:
        super().__init__(name)
        self.columns: Sequence[Column] = ()
        self.ends = ("", "", "")
        """What stands under the left, the middle and the right."""
        self.chosen: int | None = None
        self.setAccessibleName(label)
        self.setMouseTracking(True)
        self._lines = lines

    def sizeHint(self) -> QSize:
        return QSize(self.em * 4, round(self.em * self._lines))

    def tell(self, words: str) -> None:
        """Set the words that describe the plot, or its chosen column."""
        explain(self, words)
        if self.hasFocus():
            speech.announce(self, words)

    def set_columns(
        self, columns: Sequence[Column], ends: tuple[str, str, str] = ("", "", "")
    ) -> None:
        self.columns, self.ends, self.chosen = columns, ends, None
        self.update()

    def _choose(self, index: int | None) -> None:
        if index is not None:
            index = max(0, min(len(self.columns) - 1, index)) if self.columns else None
        if index != self.chosen:
            self.chosen = index
            self.update()
            self.chosen_changed.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._choose(int(event.position().x() * len(self.columns) / self.width()))

    def leaveEvent(self, event: QEvent) -> None:
        if not self.hasFocus():
            self._choose(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        heights = [column.height for column in self.columns]
        self._choose(heights.index(max(heights)) if heights else None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._choose(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        far = len(self.columns)
        keys = Qt.Key
        steps = {keys.Key_Left: -1, keys.Key_Right: 1, keys.Key_Home: -far, keys.Key_End: far}
        if (step := steps.get(Qt.Key(event.key()))) is None:
            event.ignore()
        else:
            self._choose((self.chosen or 0) + step)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.columns:
            return
        colours, em = theme.current(), self.em
        top = em * 0.9 if self.columns[0].over else 0
        floor, step = self.height() - em, self.width() / len(self.columns)
        sign = "" if step > em * 2 else "%"
        gap = 3 if step > 16 else 1
        with QPainter(self) as painter:
            painter.setFont(theme.font(0.85))
            for index, column in enumerate(self.columns):
                x, radius = round(index * step), 2 if step > 8 else 0
                slot = QRectF(x, 0, max(1, round((index + 1) * step) - x - gap), floor)
                if index == self.chosen:
                    painting.plate(painter, slot, colours.selected, None, 0, radius)
                fill = colours.text if index == self.chosen else colours.accent
                inner = colours.wash("good", 0.5)
                for share, ink, by in ((column.height, fill, 0), (column.inner, inner, step / 5)):
                    if share:
                        drop = floor - max(1, (floor - top) * share)
                        painting.plate(
                            painter, slot.adjusted(by, drop, -by, 0), ink, None, 0, radius
                        )
                painter.setPen(colours.ink("muted"))
                peak = floor - (floor - top) * column.height
                painter.drawText(
                    QRectF(x - 9, peak - top, slot.width() + 18, top),
                    _CENTRE,
                    column.over.removesuffix(sign),
                )
                painter.drawText(QRectF(x, floor, slot.width(), em), _CENTRE, column.under)
            painter.fillRect(QRectF(0, floor, self.width(), 1), colours.line)
            painter.setPen(colours.ink("muted"))
            for text, align in zip(self.ends, (_LEFT, _CENTRE, _RIGHT), strict=True):
                painter.drawText(QRectF(0, floor + 1, self.width(), em), align, text)
            if self.hasFocus():
                painting.focus_ring(painter, QRectF(self.rect()))
