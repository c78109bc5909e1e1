"""Painting a table's cells, and finding the box under the pointer."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from woundbox.core.table import Member
from woundbox.core.text import tr
from woundbox.gui import spans
from woundbox.gui.models.boxes import Box, BoxTrack
from woundbox.gui.style import painting, theme
from woundbox.gui.style.theme import Ink
from woundbox.gui.windows.table.model import Column, MembersModel
from woundbox.gui.windows.table.row_summary import Chip

PAD = 6
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_SMALLEST_BOX = 7
_SIDE_INKS: dict[str, Ink] = {"party": "accent", "foes": "grave"}


class Strip(NamedTuple):
    """Where one track's boxes lie."""

    track: BoxTrack
    area: QRectF

    @property
    def pitch(self) -> float:
        return self.area.width() / self.track.length

    def box_rect(self, index: int) -> QRectF:
        return QRectF(
            self.area.left() + index * self.pitch, self.area.top(), self.pitch, self.area.height()
        )


def strips(tracks: Sequence[BoxTrack], cell: QRectF, em: int) -> list[Strip]:
    """Side by side, each in the room that it asks for, so that rows line up; or a line for each."""
    if not tracks:
        return []
    area, gap = cell.adjusted(PAD, 2, -PAD, -2), em * 0.4
    found = []
    if slots := [track.row_slots for track in tracks if track.row_slots]:
        usual = int(min(em * 1.45, (area.width() - gap * (len(slots) - 1)) / sum(slots)))
        left, top = area.left(), float(round(area.center().y() - usual / 2))
        for track in tracks:
            shown = replace(track, length=min(track.length, max(track.row_slots, track.marked + 1)))
            width: float = usual * min(shown.length, track.row_slots)
            found.append(Strip(shown, QRectF(round(left), top, width, usual)))
            left += usual * track.row_slots + gap
        return found
    height = min(area.height() / len(tracks), em * 1.1)
    top = area.center().y() - height * len(tracks) / 2
    for index, track in enumerate(tracks):
        pitch = min(height, area.width() / track.length)
        width = (int(pitch) if pitch >= _SMALLEST_BOX else pitch) * track.length
        found.append(Strip(track, QRectF(area.left(), round(top + index * height), width, height)))
    return found


class CellPainter:
    def __init__(self, model: MembersModel, font: QFont) -> None:
        self._model, self._font, self._metrics = model, font, QFontMetrics(font)
        self.em = self._metrics.height()
        self._bold, self._struck, self._small = QFont(font), QFont(font), QFont(font)
        self._bold.setBold(True)
        self._struck.setBold(True)
        self._struck.setStrikeOut(True)
        self._small.setPointSizeF(font.pointSizeF() * 0.86)

    def strips(self, member: Member, column: int, cell: QRectF) -> list[Strip]:
        summary = self._model.summary(member)
        if summary is None or column not in (Column.WOUNDS, Column.POINTS):
            return []
        return strips(summary.tracks(resource=column == Column.POINTS), cell, self.em)

    def box_at(
        self, member: Member, column: int, cell: QRectF, point: QPointF
    ) -> tuple[str, Box] | None:
        for strip in self.strips(member, column, cell):
            if strip.area.contains(point):
                index = min(
                    int((point.x() - strip.area.left()) / strip.pitch), strip.track.length - 1
                )
                return strip.track.key, strip.track.box(index)
        return None

    def paint(
        self,
        painter: QPainter,
        cell: QRectF,
        member: Member,
        column: Column,
        hovered: tuple[str, str] | None,
    ) -> None:
        model, summary = self._model, self._model.summary(member)
        area = cell.adjusted(PAD, 0, -2, 0)
        if column == Column.TURN:
            if model.table.turn == member.id:
                painting.pointer(painter, area, self.em * 0.6, theme.current().ink("accent"))
            area.setLeft(area.left() + self.em * 0.85)
            self._text(painter, area, model.text(member, column) or "–", "plain", self._font)
        elif column == Column.NAME:
            self._name(painter, area, member)
        elif summary is None:
            self._text(painter, area, model.text(member, column), "grave", self._font)
        elif column == Column.HEADLINE:
            self._text(painter, area, model.text(member, column), "plain", self._font)
        elif column == Column.HAZARDS:
            self._chips(painter, area, summary.chips)
        elif column == Column.NEXT:
            ink: Ink = summary.outlook.tone if summary.outlook and not member.away else "muted"
            self._text(painter, area, model.text(member, column), ink, self._bold)
        else:
            for strip in self.strips(member, column, cell):
                self._boxes(painter, strip, hovered)

    def _text(self, painter: QPainter, area: QRectF, text: str, ink: Ink, font: QFont) -> None:
        if text:
            painter.setFont(font)
            painter.setPen(theme.current().ink(ink))
            elide = Qt.TextElideMode.ElideRight
            painter.drawText(
                area, _LEFT, QFontMetrics(font).elidedText(text, elide, int(area.width()))
            )

    def _name(self, painter: QPainter, area: QRectF, member: Member) -> None:
        summary = self._model.summary(member)
        dead = summary is not None and summary.sheet.dead
        ink: Ink = "muted" if dead or member.away or summary is None else "plain"
        self._side_mark(painter, area, member.side)
        area = area.adjusted(self.em * 0.8, 0, 0, 0)
        if member.hidden:
            word = tr("hidden")
            width = QFontMetrics(self._small).horizontalAdvance(word) + 4
            self._text(
                painter, area.adjusted(area.width() - width, 0, 0, 0), word, "muted", self._small
            )
            area.adjust(0, 0, -width - 2, 0)
        name = spans.one_line(self._model.name_of(member))
        # Extras differ only in the number at the end.
        name = QFontMetrics(self._bold).elidedText(
            name, Qt.TextElideMode.ElideMiddle, int(area.width())
        )
        self._text(painter, area, name, ink, self._struck if dead else self._bold)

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

    def _boxes(self, painter: QPainter, strip: Strip, hovered: tuple[str, str] | None) -> None:
        track = strip.track
        if strip.pitch < _SMALLEST_BOX:
            painting.bar(painter, painting.inset(strip.area, 1), track)
            return
        side = int(min(strip.pitch, strip.area.height()))
        side -= max(2, round(side / 6))
        for index, box in enumerate(track.boxes()):
            middle = strip.box_rect(index).center()
            rect = QRectF(round(middle.x() - side / 2), round(middle.y() - side / 2), side, side)
            painting.paint_box(painter, rect, box, hovered == (track.key, box.key))

    def _chips(self, painter: QPainter, area: QRectF, chips: Sequence[Chip]) -> None:
        """On two lines if need be. What still does not fit is counted."""
        metrics, colours = QFontMetrics(self._small), theme.current()
        height, room = min(metrics.height() + 2, (area.height() - 3) / 2), area.width()
        lines: list[list[tuple[Chip, float]]] = [[]]
        for index, chip in enumerate(chips):
            width = min(room, metrics.horizontalAdvance(chip.text) + 14)
            spare = self.em * 1.8 if len(lines) == 2 and index < len(chips) - 1 else 0
            if lines[-1] and sum(w + 3 for _, w in lines[-1]) + width + spare > room:
                if len(lines) == 2:
                    lines[-1].append((Chip(f"+{len(chips) - index}", "muted"), self.em * 1.8))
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
                    painter, pill.adjusted(6, 0, -4, 0), spans.one_line(chip.text), ink, self._small
                )
                left += width + 3
            top += height + 1
