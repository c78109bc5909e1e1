"""The delegates that paint a table's cells, and take clicks on the boxes in them."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtCore import QAbstractItemModel, QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QHelpEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyle,
    QStyleOptionViewItem,
    QTableView,
    QToolTip,
)

from woundbox.core.display.row_summary import Chip
from woundbox.core.presentation.boxes import Box, BoxTrack
from woundbox.core.presentation.spans import Ink, one_line
from woundbox.core.text import tr
from woundbox.gui import spans
from woundbox.gui.models.rows import Index
from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.cell_editing import TypingDelegate
from woundbox.gui.windows.table.model import CellRole, MembersModel, SeatLook
from woundbox.gui.windows.table.strips import PAD, SMALLEST_BOX, Strip, strips

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_SELECTED, _HAS_FOCUS = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
_SIDE_INKS: dict[str, Ink] = {"party": "accent", "foes": "grave"}


class Spot(Struct, frozen=True):
    """One box in one member's row."""

    who: str
    track: str
    at: int
    box: Box


class CellDelegate(TypingDelegate):
    """Paints the row's background, and the cell's text, which shrinks and wraps if it must."""

    def __init__(self, view: QTableView, bold: bool = False) -> None:
        super().__init__(view)
        self._view, self._is_bold = view, bold
        self.shows_focus = False
        """Whether the current cell has a ring, as it does while the keyboard is in use."""
        self.set_font(view.font())

    def set_font(self, font: QFont) -> None:
        self.em = QFontMetrics(font).height()
        self._font = QFont(font)
        self._font.setBold(self._is_bold)
        self._small = QFont(self._font)
        self._small.setPointSizeF(font.pointSizeF() * 0.86)
        self._light = QFont(self._small)
        self._light.setBold(False)
        self._tiny = QFont(font)
        self._tiny.setPointSizeF(font.pointSizeF() * 0.78)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, cell, state = theme.current(), QRectF(option.rect), option.state
        seat: SeatLook = index.data(CellRole.SEAT)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if _SELECTED in state:
            painter.fillRect(cell, colours.selected)
        elif seat.is_acting:
            painter.fillRect(cell, colours.hover)
        painter.fillRect(cell.adjusted(0, cell.height() - 1, 0, 0), colours.line)
        self.paint_cell(painter, cell, index, seat)
        if self.shows_focus and _HAS_FOCUS in state:
            painting.focus_ring(painter, cell)
        painter.restore()

    def paint_cell(self, painter: QPainter, cell: QRectF, index: Index, seat: SeatLook) -> None:
        area, text, ink = _text_area(cell), index.data(), index.data(CellRole.INK)
        if not text or QFontMetrics(self._font).horizontalAdvance(text) <= area.width():
            self._text(painter, area, text, ink, self._font)
        else:
            two_lines = int(area.width() * 1.5)  # Less than twice, as lines break between words.
            elide = Qt.TextElideMode.ElideMiddle
            text = QFontMetrics(self._small).elidedText(one_line(text), elide, two_lines)
            painter.setFont(self._small)
            painter.setPen(theme.current().ink(ink))
            painter.drawText(area, _LEFT | Qt.TextFlag.TextWordWrap, text)

    def _text(self, painter: QPainter, area: QRectF, text: str, ink: Ink, font: QFont) -> None:
        if text:
            painter.setFont(font)
            painter.setPen(theme.current().ink(ink))
            elide = Qt.TextElideMode.ElideRight
            painter.drawText(
                area, _LEFT, QFontMetrics(font).elidedText(text, elide, int(area.width()))
            )


class TurnDelegate(CellDelegate):
    """The turn number, a pointer at whoever is acting, and a bar beside the current row."""

    def paint_cell(self, painter: QPainter, cell: QRectF, index: Index, seat: SeatLook) -> None:
        area, accent = _text_area(cell), theme.current().ink("accent")
        if seat.is_acting:
            painting.pointer(painter, area, self.em * 0.6, accent)
        area.setLeft(area.left() + self.em * 0.85)
        self._text(painter, area, index.data() or "–", "plain", self._font)
        if self._view.hasFocus() and self._view.currentIndex().row() == index.row():
            painter.fillRect(QRectF(cell.left(), cell.top(), 3, cell.height() - 1), accent)


class NameDelegate(CellDelegate):
    """The name, after a mark for the side. A word such as "hidden" follows it, or goes under it."""

    def paint_cell(self, painter: QPainter, cell: QRectF, index: Index, seat: SeatLook) -> None:
        area = _text_area(cell)
        self._side_mark(painter, area, seat.member.side)
        area.adjust(self.em * 0.8, 0, 0, 0)
        name, font = one_line(index.data()), QFont(self._font)
        width = QFontMetrics(font).horizontalAdvance(name)
        if width > area.width():
            font = QFont(self._small)
        if word := tr("hidden") if seat.member.hidden else seat.presence:
            after = area.adjusted(width + 5, 1, 0, 0)
            if QFontMetrics(self._tiny).horizontalAdvance(word) + 2 > after.width():
                area, after = _halves(area)
            self._text(
                painter,
                after,
                word,
                "good" if word.startswith(tr("online")) else "muted",
                self._tiny,
            )
        font.setStrikeOut(seat.is_dead)
        # In the middle, since extras differ only in the number at the end.
        name = QFontMetrics(font).elidedText(name, Qt.TextElideMode.ElideMiddle, int(area.width()))
        self._text(painter, area, name, index.data(CellRole.INK), font)

    def _side_mark(self, painter: QPainter, area: QRectF, side: str) -> None:
        """A disc for the party, a diamond for foes and a ring for anyone else."""
        ink, radius = theme.current().ink(_SIDE_INKS.get(side, "muted")), self.em * 0.22
        middle = QPointF(area.left() + radius + 1, area.center().y())
        painter.setPen(painting.pen(ink, 1.2))
        painter.setBrush(ink if side in _SIDE_INKS else Qt.BrushStyle.NoBrush)
        if side == "foes":
            corners = (QLineF.fromPolar(radius * 1.15, angle) for angle in range(0, 360, 90))
            painter.drawPolygon([middle + corner.p2() for corner in corners])
        else:
            painter.drawEllipse(middle, radius, radius)


class ChipsDelegate(CellDelegate):
    """Hazards as pills, on two lines if need be. Those that still do not fit are counted."""

    def paint_cell(self, painter: QPainter, cell: QRectF, index: Index, seat: SeatLook) -> None:
        self._chips(painter, _text_area(cell), index.data(CellRole.CHIPS) or (), 2)

    def _chips(
        self, painter: QPainter, area: QRectF, chips: Sequence[Chip], most_lines: int
    ) -> None:
        metrics, colours = QFontMetrics(self._light), theme.current()
        height = min(metrics.height() + 2, (area.height() + 1) / most_lines - 2)
        room = area.width()
        lines: list[list[tuple[Chip, float]]] = [[]]
        for at, chip in enumerate(chips):
            spare = self.em * 1.8 if len(lines) == most_lines and at < len(chips) - 1 else 0
            width = min(room - spare - 3 * bool(spare), metrics.horizontalAdvance(chip.text) + 14)
            if lines[-1] and sum(w + 3 for _, w in lines[-1]) + width + spare > room:
                if len(lines) == most_lines:
                    lines[-1].append((Chip(f"+{len(chips) - at}", "muted"), self.em * 1.8))
                    break
                lines.append([])
            lines[-1].append((chip, width))
        top = area.center().y() - (len(lines) * (height + 1) - 1) / 2
        for line in lines:
            left = area.left()
            for chip, width in line:
                pill, ink = (
                    QRectF(left, round(top), width, height),
                    "muted" if chip.ink == "plain" else chip.ink,
                )
                painting.plate(painter, pill, None, colours.ink(ink), radius=height / 2)
                self._text(
                    painter, pill.adjusted(6, 0, -4, 0), one_line(chip.text), ink, self._light
                )
                left += width + 3
            top += height + 1


class NextDelegate(ChipsDelegate):
    """The next event, with the hazards under it where they have no column of their own."""

    def __init__(self, view: QTableView, model: MembersModel) -> None:
        super().__init__(view, bold=True)
        self._model = model

    def paint_cell(self, painter: QPainter, cell: QRectF, index: Index, seat: SeatLook) -> None:
        chips = index.data(CellRole.CHIPS) if self._model.hazards_last else ()
        if not chips:
            CellDelegate.paint_cell(self, painter, cell, index, seat)
        elif not index.data():
            super().paint_cell(painter, cell, index, seat)
        else:
            upper, lower = _halves(_text_area(cell))
            # In the middle, since the time is at the end.
            elide, room = Qt.TextElideMode.ElideMiddle, int(upper.width())
            text = QFontMetrics(self._small).elidedText(index.data(), elide, room)
            self._text(painter, upper, text, index.data(CellRole.INK), self._small)
            self._chips(painter, lower, chips, 1)


class BoxesDelegate(CellDelegate):
    """Tracks of boxes. A plain click on a box does not select its row."""

    clicked = Signal(object)
    """The `Spot` that was clicked."""

    def __init__(self, view: QTableView, explain: Callable[[Box], str]) -> None:
        super().__init__(view)
        self._explain = explain
        self.pressed: Spot | None = None
        self.hovered: Spot | None = None
        self.focused: Spot | None = None

    def strips(self, index: Index, cell: QRectF) -> list[Strip]:
        return strips(index.data(CellRole.TRACKS) or (), cell, self.em)

    def spot_at(self, index: Index, cell: QRectF, point: QPointF) -> Spot | None:
        for strip in self.strips(index, cell):
            if strip.area.contains(point):
                track, who = strip.track, index.data(CellRole.SEAT).member.id
                at = min(int((point.x() - strip.area.left()) / strip.pitch), track.length - 1)
                return Spot(who, track.key, at, track.box(at))
        return None

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        if not isinstance(event, QMouseEvent) or event.button() != Qt.MouseButton.LeftButton:
            return False
        if event.modifiers():  # The user is adding rows to the selection.
            return False
        spot = self.spot_at(index, QRectF(option.rect), event.position())
        if event.type() == QEvent.Type.MouseButtonPress:
            self.pressed = spot
        elif event.type() == QEvent.Type.MouseButtonRelease and spot and spot == self.pressed:
            self.clicked.emit(spot)
        return spot is not None

    def helpEvent(
        self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        spot = self.spot_at(index, QRectF(option.rect), QPointF(event.pos()))
        if spot:
            QToolTip.showText(event.globalPos(), spans.tooltip(self._explain(spot.box)), view)
            return True
        return super().helpEvent(event, view, option, index)

    def paint_cell(self, painter: QPainter, cell: QRectF, index: Index, seat: SeatLook) -> None:
        if seat.is_missing:
            self._text(painter, _text_area(cell), index.data(), "grave", self._font)
        for strip in self.strips(index, cell):
            track = strip.track
            hovered, focused = (
                spot.at if spot and (spot.who, spot.track) == (seat.member.id, track.key) else -1
                for spot in (self.hovered, self.focused)
            )
            if strip.pitch < SMALLEST_BOX:
                self._paint_bar(painter, strip)
            else:
                self._paint_boxes(painter, strip, hovered)
            if strip.label:
                self._paint_label(painter, strip.label, track)
            if strip.more:
                self._paint_dots(painter, strip.more)
            if focused >= 0:
                painting.plate(painter, strip.box_rect(focused), None, theme.current().text, 2, 4)

    def _paint_label(self, painter: QPainter, area: QRectF, track: BoxTrack) -> None:
        """The count is never cut; the name gives way to it."""
        count = f" {track.count}" if track.marked or track.full else ""
        metrics = QFontMetrics(self._tiny)
        room = int(area.width()) - metrics.horizontalAdvance(count) - 1
        name = metrics.elidedText(track.label, Qt.TextElideMode.ElideRight, room)
        self._text(painter, area, name + count, "plain" if count else "muted", self._tiny)

    def _paint_bar(self, painter: QPainter, strip: Strip) -> None:
        """A bar of boxes that are all marked but one would look full, so it has their count."""
        track = strip.track
        painting.bar(painter, painting.inset(strip.area, 1), track)
        if track.row_slots or track.is_resource:
            self._text(painter, _text_area(strip.area), track.count, "plain", self._tiny)

    def _paint_dots(self, painter: QPainter, area: QRectF) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.current().ink("muted"))
        step = area.width() / 3
        for at in range(3):
            middle = QPointF(area.left() + (at + 0.6) * step, area.center().y())
            painter.drawEllipse(middle, step * 0.3, step * 0.3)

    def _paint_boxes(self, painter: QPainter, strip: Strip, hovered: int) -> None:
        side = int(min(strip.pitch, strip.area.height()))
        side -= max(2, round(side / 6))
        for at, box in enumerate(strip.track.boxes()):
            middle = strip.box_rect(at).center()
            rect = QRectF(round(middle.x() - side / 2), round(middle.y() - side / 2), side, side)
            painting.paint_box(painter, rect, box, at == hovered)


def _halves(area: QRectF) -> tuple[QRectF, QRectF]:
    half = area.height() / 2
    return area.adjusted(0, 1, 0, -half), area.adjusted(0, half - 1, 0, -1)


def _text_area(cell: QRectF) -> QRectF:
    return cell.adjusted(PAD, 0, -2, 0)
