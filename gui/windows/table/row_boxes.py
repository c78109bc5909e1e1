"""The boxes in a table's rows as items of their own, for the keyboard and for screen readers.

Qt makes each cell of a table one accessible item, with no children. So an unpainted list lies over
the columns of boxes, with an item exactly where each box on screen is drawn.
"""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPoint, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QListView, QWidget

from woundbox.core.display.row_summary import RowSummary
from woundbox.core.presentation.boxes import MOST_BOXES, Box, BoxTrack
from woundbox.core.presentation.rows import Row
from woundbox.core.text import shortened, tr
from woundbox.gui.models.rows import Index, RowsModel
from woundbox.gui.style import speech
from woundbox.gui.widgets.controls import ENTER_KEYS, TAB_REASONS, explain_current
from woundbox.gui.windows.table.delegates import Spot
from woundbox.gui.windows.table.model import Column, MembersModel
from woundbox.gui.windows.table.strips import Strip
from woundbox.gui.windows.table.view import BOX_COLUMNS, MembersView

_UNUSED_DELAY_MS = 300
_Cursor = QAbstractItemView.CursorAction


class BoxItem(Row, frozen=True, kw_only=True):
    """One box, named with its owner."""

    spot: Spot
    owner: str

    @property
    def text(self) -> str:
        return f"{self.owner}, {self.spot.box.text}"

    @property
    def ticked(self) -> bool:
        return self.spot.box.marked


class RowBoxesView(QListView):
    """Left and Right move along a row's boxes, Up and Down between rows, and Space clicks."""

    def __init__(self, table: MembersView, explain: Callable[[Box], str], parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("row_boxes")
        self.setAccessibleName(tr("Wound boxes"))
        self._table, self._members = table, table.members
        self._known: dict[str, tuple[RowSummary, list[BoxItem]]] = {}
        self.items: RowsModel[BoxItem] = RowsModel(self)
        self.items.explain = lambda item: explain(item.spot.box)
        self.setModel(self.items)
        self.setFrameShape(QListView.Shape.NoFrame)
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setAutoScroll(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.viewport().setAutoFillBackground(False)
        self.setUpdatesEnabled(False)
        self._later = QTimer(self, singleShot=True)
        self._later.timeout.connect(self._refresh)
        model, header = self._members, table.horizontalHeader()
        for signal in (
            *(model.rowsInserted, model.rowsRemoved, model.layoutChanged),
            *(table.verticalScrollBar().valueChanged, table.horizontalScrollBar().valueChanged),
            header.sectionResized,
        ):
            signal.connect(self.refresh_soon)
        model.dataChanged.connect(self._rows_changed)
        table.boxes_wanted.connect(self._take_focus)
        table.selectionModel().currentRowChanged.connect(self._current_row_changed)

    def refresh_soon(self) -> None:
        self._later.start(0)

    def _take_focus(self) -> None:
        self.setFocus(Qt.FocusReason.TabFocusReason)

    def _current_row_changed(self, current: QModelIndex) -> None:
        if current.isValid():
            self._leave_unless_on(self._members.members[current.row()].id)

    def _leave_unless_on(self, who: str) -> None:
        """After a new turn or a death, Space must not wound someone whom the user did not pick."""
        spot = self._current_spot()
        if self.hasFocus() and not (spot and spot.who == who):
            self._table.setFocus()

    def _rows_changed(self) -> None:
        """While nobody is using this list, a click need not wait for it."""
        if self.hasFocus() or speech.listening():
            self.refresh_soon()
        elif not self._later.isActive():
            self._later.start(_UNUSED_DELAY_MS)

    def visualRect(self, index: Index) -> QRect:
        if not 0 <= index.row() < len(self.items.rows):
            return QRect()
        spot = self.items.rows[index.row()].spot
        for strip in self._strips(self._members.row_of(spot.who)):
            if strip.track.key == spot.track:
                return strip.box_rect(spot.at).toAlignedRect().translated(-self._offset())
        return QRect()

    def indexAt(self, point: QPoint) -> QModelIndex:
        spot = self._table.spot_at(point + self._offset())
        return self._index_of(lambda each: each == spot)

    def moveCursor(self, action: _Cursor, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        spot, current = self._current_spot(), self.currentIndex()
        if spot is None:
            return self._start()
        if step := {_Cursor.MoveLeft: -1, _Cursor.MoveRight: 1}.get(action):
            beside = self.items.index(current.row() + step)
            return beside if beside.isValid() else current
        if step := {_Cursor.MoveUp: -1, _Cursor.MoveDown: 1}.get(action):
            return self._in_next_row(spot, step)
        return current

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self._mark_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            if (spot := self._current_spot()) and not event.isAutoRepeat():
                self._table.boxes.clicked.emit(spot)
                self._refresh()
                self._leave_unless_on(spot.who)
        elif event.key() == Qt.Key.Key_Escape:
            self._table.setFocus(Qt.FocusReason.BacktabFocusReason)
        elif event.text().isprintable() and event.text():
            event.ignore()
        else:
            before = self._current_spot()
            super().keyPressEvent(event)
            if before and (spot := self._current_spot()) and spot.who != before.who:
                self._table.choose(spot.who)
            explain_current(self)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        below = self.mapToGlobal(self.visualRect(self.currentIndex()).bottomLeft())
        self._table.menu_wanted.emit(self._current_spot(), below)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._refresh()
        if event.reason() in TAB_REASONS:
            self.setCurrentIndex(self._start())
        super().focusInEvent(event)
        self._mark_focus()
        explain_current(self)
        if speech.listening():
            QTimer.singleShot(0, self, self._point_at_current)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._mark_focus()

    def _point_at_current(self) -> None:
        if self.hasFocus() and self.currentIndex().isValid():
            speech.point_at(self, self.currentIndex().row())

    def _start(self) -> QModelIndex:
        """The first box of the table's current row or, failing that, the first on screen."""
        row = self._table.currentIndex().row()
        who = self._members.members[row].id if row >= 0 else ""
        first = self._index_of(lambda each: each.who == who)
        return first if first.isValid() else self.items.index(0)

    def _current_spot(self) -> Spot | None:
        row = self.currentIndex().row()
        return self.items.rows[row].spot if 0 <= row < len(self.items.rows) else None

    def _index_of(self, wanted: Callable[[Spot], bool]) -> QModelIndex:
        rows = (row for row, item in enumerate(self.items.rows) if wanted(item.spot))
        return self.items.index(next(rows, -1))

    def _in_next_row(self, spot: Spot, step: int) -> QModelIndex:
        """The same box in the nearest row that has any, which is scrolled into view."""
        row = self._members.row_of(spot.who) + step
        while 0 <= row < len(self._members.members) and not self._strips(row):
            row += step
        if not 0 <= row < len(self._members.members):
            return self.currentIndex()
        who = self._members.members[row].id
        self._table.scrollTo(self._members.index(row, Column.WOUNDS))
        self._refresh()
        same = self._index_of(
            lambda each: (each.who, each.track, each.at) == (who, spot.track, spot.at)
        )
        return same if same.isValid() else self._index_of(lambda each: each.who == who)

    def _mark_focus(self) -> None:
        """The table's delegate paints the ring."""
        boxes, spot = self._table.boxes, self._current_spot() if self.hasFocus() else None
        if spot != boxes.focused:
            old, boxes.focused = boxes.focused, spot
            self._table.repaint_boxes(old)
            self._table.repaint_boxes(spot)

    def _offset(self) -> QPoint:
        """From the corner of the table's viewport to the corner of this list."""
        return self.pos() - self._table.viewport().pos()

    def _strips(self, row: int) -> list[Strip]:
        cells = (self._members.index(row, column) for column in BOX_COLUMNS)
        table = self._table
        return [
            strip
            for cell in cells
            for strip in table.boxes.strips(cell, QRectF(table.visualRect(cell)))
        ]

    def _refresh(self) -> None:
        table, viewport = self._table, self._table.viewport().geometry()
        left, width = (
            table.columnViewportPosition(Column.WOUNDS),
            sum(map(table.columnWidth, BOX_COLUMNS)),
        )
        columns = QRect(viewport.left() + left, viewport.top(), width, viewport.height())
        self.setGeometry(columns.intersected(viewport))
        first, last = max(0, table.rowAt(0)), table.rowAt(viewport.height() - 1)
        known, self._known = self._known, {}
        for row, member in enumerate(self._members.members[first : last + 1 or None], first):
            if summary := self._members.summary(member):
                found = known.get(member.id)
                is_current = found and found[0] is summary
                self._known[member.id] = (
                    found if found and is_current else (summary, self._items_of(row, summary))
                )
        self.items.set_rows([item for _, items in self._known.values() for item in items])
        self._mark_focus()

    def _items_of(self, row: int, summary: RowSummary) -> list[BoxItem]:
        who, owner = summary.sheet.id, shortened(summary.sheet.called)
        return [
            BoxItem(
                key=f"{who} {track.key} {at}",
                spot=Spot(who, track.key, at, track.box(at)),
                owner=owner,
            )
            for track in (strip.track for strip in self._strips(row))
            for at in _listed_boxes(track)
        ]


def _listed_boxes(track: BoxTrack) -> range:
    """Of a track that is too long for boxes, only the last marked and the first empty one."""
    if track.length <= MOST_BOXES:
        return range(track.length)
    return range(max(0, track.marked - 1), min(track.length, track.marked + 1))


class MembersPane(QWidget):
    """A `MembersView`, with its `RowBoxesView` lying over it."""

    def __init__(self, model: MembersModel, explain: Callable[[Box], str]) -> None:
        super().__init__()
        self.view = MembersView(model, explain)
        self.view.setParent(self)
        self.setSizePolicy(self.view.sizePolicy())
        self._boxes = RowBoxesView(self.view, explain, self)

    def sizeHint(self) -> QSize:
        return self.view.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self.view.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.view.setGeometry(self.rect())
        self._boxes.refresh_soon()
