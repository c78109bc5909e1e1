"""The dice of one roll, each shown as it fell: exploded, rerolled, dropped, cut and so on."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView

from woundbox.core.dice.source import MARK_WORDS, Die, die_name
from woundbox.core.presentation.rows import Row
from woundbox.core.presentation.spans import Ink
from woundbox.core.text import number, tr
from woundbox.gui.style import painting, theme
from woundbox.gui.style.motion import Motion
from woundbox.gui.widgets.rows_view import RowsView

_MOST_SHOWN = 120
_VOID = {"cut", "dropped", "rerolled"}


class DieRow(Row, frozen=True, kw_only=True):
    """One die, as an item of a `DiceView`."""

    die: Die

    @property
    def text(self) -> str:
        return self.tip


class DiceView(RowsView[DieRow]):
    """A list view whose items are the dice of one roll."""

    enter_clicks = False

    def __init__(self, name: str, most_across: int = 0) -> None:
        """With `most_across`, it is only as wide as its dice."""
        self._most_across, self._room = most_across, 10_000
        super().__init__(tr("The dice rolled"), name)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.tumble = Motion(self.viewport())
        self._roll: object = None

    def set_dice(self, dice: Sequence[Die], roll: object = None) -> None:
        """Show these dice. They tumble if `roll`, any value that identifies the roll, is new."""
        shown = enumerate(dice[:_MOST_SHOWN])
        self.set_rows([DieRow(key=str(i), die=die, tip=_words(die)) for i, die in shown])
        self.setVisible(bool(dice))
        self._take_width()
        if roll != self._roll and dice:
            self.tumble.start()
        self._roll = roll

    def restyle(self) -> None:
        super().restyle()
        self._take_width()

    def fit_within(self, width: int) -> None:
        self._room = width
        self._take_width()

    def _take_width(self) -> None:
        if self._most_across:
            widths = (self.row_size(row).width() for row in self.rows[: self._most_across])
            self.setFixedWidth(min(self._room, sum(widths) + 2))

    def row_size(self, row: DieRow) -> QSize:
        height = round(self.em * (2 if len(self.rows) <= 24 else 1.45))
        digits = self.fontMetrics().horizontalAdvance(_face_text(row.die))
        side = round(height * 1.1) if row.die.sides == 20 else height
        return QSize(max(side, round(digits * 1.3) + 12), height)

    def paint_row(
        self, painter: QPainter, rect: QRect, row: DieRow, hovered: bool, focused: bool
    ) -> None:
        colours, marks = theme.current(), row.die.marks
        face = painting.inset(QRectF(rect), 3)
        if left := self.tumble.left:  # The face is the true one from the first frame.
            painter.translate(face.center())
            painter.rotate(left * (50 if int(row.key) % 2 else -50))
            painter.scale(1 - left / 4, 1 - left / 4)
            painter.translate(-face.center())
        name: Ink = "serious" if "penalty" in marks else "good" if "success" in marks else "plain"
        is_void = not _VOID.isdisjoint(marks)
        ink = colours.ink("muted" if is_void else name)
        outline = painting.pen(colours.faint if is_void else ink, 1.3)
        if "added" in marks:
            outline.setDashPattern([2, 2.5])
        painter.setPen(outline)
        is_filled = "success" in marks
        if self._is_the_d20(row.die):
            is_filled, ink = True, colours.ink("accent")
            painter.setPen(painting.pen(ink, 1.3))
        painter.setBrush(ink if is_filled else Qt.BrushStyle.NoBrush)
        if row.die.is_total:
            painter.drawLine(QLineF(face.bottomLeft(), face.bottomRight()))
        elif row.die.sides == 20 and "opposing" not in marks:
            self._paint_hexagon(painter, face)
        else:
            radius = face.height() / (2 if "opposing" in marks else 5)
            painter.drawRoundedRect(face, radius, radius)
        painter.setPen(colours.card if is_filled else ink)
        painter.setFont(theme.font(1.1 if len(self.rows) <= 24 else 0.9, bold=True))
        painter.drawText(face, Qt.AlignmentFlag.AlignCenter, _face_text(row.die))
        if "rerolled" in marks:
            corner = QRectF(0, 0, self.em * 0.9, self.em * 0.9)
            corner.moveTopRight(QRectF(rect).topRight())
            painting.plate(painter, corner, colours.card, None)
            painting.draw_sign(painter, corner.adjusted(-3, -3, 3, 3), "↶", False)
        elif "clamped" in marks and not is_void:
            under = painting.inset(face, 5)
            painter.drawLine(QLineF(under.bottomLeft(), under.bottomRight()).translated(0, 2))
        elif is_void:
            painter.setPen(painting.pen(colours.grave if "cut" in marks else colours.muted, 1.6))
            strike = painting.inset(face, 4)
            painter.drawLine(QLineF(strike.bottomLeft(), strike.topRight()))
        if "exploded" in marks:
            self._paint_burst(painter, face.topRight() + QPointF(-2, 2))
        if focused:
            painting.focus_ring(painter, QRectF(rect))

    def _is_the_d20(self, die: Die) -> bool:
        """Whether it is the one d20 that decides the roll. In a pool, filled means a success."""
        if die.sides != 20 or die.marks:
            return False
        return sum(r.die.sides == 20 and _VOID.isdisjoint(r.die.marks) for r in self.rows) == 1

    def _paint_hexagon(self, painter: QPainter, face: QRectF) -> None:
        corners = (QLineF.fromPolar(face.height() / 2 + 2, 30 + step * 60) for step in range(6))
        painter.drawPolygon([face.center() + corner.p2() for corner in corners])

    def _paint_burst(self, painter: QPainter, middle: QPointF) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.current().ink("serious"))
        rays = (QLineF.fromPolar(2.3 if step % 2 else 5.2, step * 30) for step in range(12))
        painter.drawPolygon([middle + ray.p2() for ray in rays])


def _face_text(die: Die) -> str:
    return f"={number(die.face)}" if die.is_total else number(die.face)


def _words(die: Die) -> str:
    if die.is_total:
        return tr("{n} was called, with no faces", n=number(die.face))
    shown = tr("{die} shows {face}", die=die_name(die.sides), face=number(die.face))
    return ", ".join((shown, *(MARK_WORDS[mark] for mark in die.marks)))
