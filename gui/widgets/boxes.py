"""A track of wound boxes: wrapping while there are few, and a bar when there are many."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QWidget

from woundbox.core.presentation.boxes import MOST_BOXES, Box, BoxTrack
from woundbox.core.presentation.spans import Span, Spans, text_of
from woundbox.core.text import tr
from woundbox.gui import spans
from woundbox.gui.style import painting, theme
from woundbox.gui.style.motion import Motion
from woundbox.gui.widgets.layouts import column
from woundbox.gui.widgets.layouts import row as side_by_side
from woundbox.gui.widgets.rows_view import RowsView

if TYPE_CHECKING:
    from woundbox.gui.widgets.box_bar import BoxBar
    from woundbox.gui.widgets.dial import Dial

_LINE_GAP = 9
_GROUP = 5


class BoxView(RowsView[Box]):
    """A list view whose items are the boxes of one track."""

    def __init__(self, name: str, size: float) -> None:
        self._size, self._numbered = size, False
        self.full: int | None = None
        super().__init__("", name)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.flash = Motion(self.viewport())
        self._fresh: set[str] = set()

    def set_rows(self, rows: list[Box]) -> None:
        marked = {box.key for box in self.rows if box.marked}
        fresh = [at for at, box in enumerate(rows) if box.marked and box.key not in marked]
        super().set_rows(rows)
        if fresh:
            self._fresh = {rows[at].key for at in fresh}
            area = QRect()
            for at in fresh:
                area |= self.target(self.visualRect(self.rows_model.index(at)), rows[at])
            self.flash.start(area)

    def set_look(self, size: float | None = None, numbered: bool | None = None) -> None:
        look = (size or self._size, self._numbered if numbered is None else numbered)
        if look != (self._size, self._numbered):
            self._size, self._numbered = look
            self.restyle()

    @property
    def _pitch(self) -> int:
        """Numbered boxes grow or shrink a little, so that whole groups fill the line."""
        usual = self.em * self._size * 1.2
        if not self._numbered:
            return round(usual)
        fitting = (self.viewport().width() - 2) / (self._groups_across * (_GROUP + 1 / 3) - 1 / 3)
        return int(max(usual * 0.8, min(usual * 1.1, fitting)))

    @property
    def _groups_across(self) -> int:
        group = self.em * self._size * 1.2 * (_GROUP + 1 / 3)
        return max(1, int(self.viewport().width() / group + 0.4))

    def row_size(self, row: Box) -> QSize:
        if self._numbered:
            return QSize(self._numbered_width(int(row.key)), self._pitch)
        width = self._pitch + _LINE_GAP * row.after_line
        if row.caption:
            width += (
                round(spans.laid_out(self._caption(row), self.font(), 1000).maximumWidth()) + 12
            )
        room, height = max(self._pitch, self.viewport().width() - 1), self._pitch
        if row.caption and width > room:
            beside = room - self._pitch - _LINE_GAP * row.after_line - 6
            wrapped = spans.laid_out(self._caption(row), self.font(), beside)
            height = max(height, round(wrapped.boundingRect().height()))
        return QSize(min(width, room), height)

    def _caption(self, row: Box) -> Spans:
        """One of a single line says that it can be clicked, if there is room for a second."""
        has_room = self._pitch >= 2 * self.em and "\n" not in text_of(row.caption)
        hint = Span("\n" + tr("Describe it…"), "muted")
        return (*row.caption, hint) if row.caption_run and has_room else row.caption

    def _number_in(self, box: Box) -> int:
        """Where boxes wear a score down, the first empty one shows that score."""
        return int(box.key) + 1 if self.full is None else self.full - int(box.key)

    def _numbered_width(self, index: int) -> int:
        """Each fifth box has a gap after it. The last of a line fills it, so no five splits."""
        if (index + 1) % _GROUP:
            return self._pitch
        gap, across = self._pitch // 3, self._groups_across
        if (index + 1) // _GROUP % across:
            return self._pitch + gap
        taken = across * (_GROUP * self._pitch + gap) - gap
        return self._pitch + max(0, self.viewport().width() - 2 - taken)

    def target(self, rect: QRect, row: Box) -> QRect:
        gap = _LINE_GAP if row.after_line and not self._numbered else 0
        return QRect(rect.left() + gap, rect.top(), self._pitch, self._pitch)

    def paint_row(
        self, painter: QPainter, rect: QRect, row: Box, hovered: bool, focused: bool
    ) -> None:
        cell = QRectF(self.target(rect, row))
        if row.after_line and self._numbered:
            painting.fill(
                painter, QRectF(cell.left(), cell.top(), 2, cell.height()), theme.current().text
            )
        elif row.after_line:
            x = rect.left() + _LINE_GAP / 2
            painter.setPen(painting.pen(theme.current().muted))
            painter.drawLine(QLineF(x, cell.top() + 3, x, cell.bottom() - 3))
        if row.marked and row.key in self._fresh and (left := self.flash.left):
            glow = theme.current().wash(row.ink, left * 0.6)
            painting.plate(painter, cell, glow, None, radius=self._pitch / 4)
        painting.paint_box(painter, painting.inset(cell, round(self._pitch / 12)), row, hovered)
        if self._numbered and row.shape in ("empty", "spent"):
            painter.setFont(theme.font(0.47 * self._pitch / self.em))
            painter.setPen(theme.current().ink("muted"))
            painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, str(self._number_in(row)))
        if focused:
            painting.plate(painter, cell, None, theme.current().text, 2, 7)
        if row.caption:
            text = spans.laid_out(self._caption(row), self.font(), rect.right() - cell.right() - 4)
            top = QRectF(rect).center().y() - text.boundingRect().height() / 2
            text.draw(painter, QPointF(cell.right() + 4, top))


class TrackWidget(QWidget):
    """Shows one track as a `BoxView`, or as a `BoxBar` if it is too long."""

    triggered = Signal(str, object)
    caption_triggered = Signal(object)
    menu_wanted = Signal(str, object, QPoint)

    def __init__(self, track: BoxTrack, size: float, explain: Callable[[Box], str]) -> None:
        super().__init__()
        self._key, self._explain = track.key, explain
        self._bar: BoxBar | None = None
        self._view = BoxView(f"boxes:{track.key}", size)
        self._view.rows_model.explain = explain
        self._view.triggered.connect(self._clicked)
        self._view.beside_triggered.connect(self._caption_clicked)
        self._view.menu_wanted.connect(self._want_menu)
        self._layout = column(self._view)
        self._dial: Dial | None = None
        if track.is_clock:
            from woundbox.gui.widgets import dial

            self._dial, self._size = dial.Dial(), size
        self.setLayout(
            side_by_side(self._dial, self._layout, stretch=self._layout)
            if self._dial
            else self._layout
        )

    def set_track(self, track: BoxTrack) -> None:
        if track.length <= MOST_BOXES and track.on_screen:
            track = replace(track, length=track.on_screen)
        as_bar = track.length > MOST_BOXES
        if as_bar and self._bar is None:
            from woundbox.gui.widgets import box_bar

            self._bar = box_bar.BoxBar(f"bar:{track.key}", track, self._explain)
            self._bar.triggered.connect(self._clicked)
            self._layout.addWidget(self._bar)
        if self._bar:
            self._bar.setAccessibleName(track.label)
            self._bar.setVisible(as_bar)
            self._view.setVisible(not as_bar)
            if as_bar:
                self._bar.set_track(track)
        if self._dial:
            self._dial.show_track(track, self._size)
        self._view.setAccessibleName(track.label)
        self._view.full = track.full
        self._view.set_look(numbered=track.is_numbered)
        self._view.set_rows([] if as_bar else track.boxes())

    def _clicked(self, box: Box) -> None:
        self.triggered.emit(self._key, box)

    def set_box_size(self, size: float) -> None:
        self._view.set_look(size)

    def _caption_clicked(self, box: Box) -> None:
        if box.caption_run:
            self.caption_triggered.emit(box.caption_run)

    def _want_menu(self, box: Box, point: QPoint) -> None:
        self.menu_wanted.emit(self._key, box, point)
