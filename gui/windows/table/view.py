"""The rows of a table: boxes that are clicked, and rows that are dragged into turn order."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import (
    QEvent,
    QItemSelectionModel,
    QItemSelectionRange,
    QModelIndex,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QStatusTipEvent,
)
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QToolTip

from woundbox.core.table import Member
from woundbox.core.text import tr
from woundbox.gui import spans
from woundbox.gui.models.boxes import Box
from woundbox.gui.models.rows import Index
from woundbox.gui.style import painting, speech, theme
from woundbox.gui.widgets.controls import ENTER_KEYS, TAB_REASONS, explain_current
from woundbox.gui.windows.table.cells import PAD, CellPainter
from woundbox.gui.windows.table.model import Column, MembersModel

# The least width of each column in lines of text, and its share of what is left over.
_WIDTHS = ((3.6, 0), (7, 2), (2.6, 0), (12, 3), (4.4, 0.5), (5.5, 3), (8.6, 1))
Spot = tuple[Member, str, Box]


class MembersView(QTableView):
    box_clicked = Signal(object, object)
    member_clicked = Signal(object)
    member_opened = Signal(object)
    dragged = Signal(object, object)
    """Who, and the member whose place they take."""
    menu_wanted = Signal(object, QPoint)
    """The spot with a box, or None for the selection."""

    def __init__(self, model: MembersModel, explain: Callable[[Box], str]) -> None:
        super().__init__()
        self.setObjectName("members")
        self.setAccessibleName(tr("Characters"))
        self.members, self._explain = model, explain
        self.cells = CellPainter(model, self.font())
        self._hovered: Spot | None = None
        self._pressed: Spot | None = None
        self._dragging: Member | None = None
        self._drop_row = -1
        self._just_clicked_box = self._by_keyboard = False
        self.empty_text = ""
        self.setModel(model)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setEditTriggers(
            QTableView.EditTrigger.DoubleClicked
            | QTableView.EditTrigger.AnyKeyPressed
            | QTableView.EditTrigger.EditKeyPressed
        )
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.setAccessibleName(tr("Headings"))
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSortIndicator(Column.TURN, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(not model.for_players)
        if model.for_players:
            self.setSelectionMode(QTableView.SelectionMode.NoSelection)
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        model.headerDataChanged.connect(self._measure)
        self._measure()

    def selected(self) -> list[Member]:
        """In the order in which they were selected."""
        parts: Iterable[QItemSelectionRange] = self.selectionModel().selection()  # type: ignore[assignment]
        rows = (row for part in parts for row in range(part.top(), part.bottom() + 1))
        return [self.members.members[row] for row in dict.fromkeys(rows)]

    def select(self, who: str) -> None:
        if (row := self.members.row_of(who)) >= 0:
            flags = QItemSelectionModel.SelectionFlag
            index = self.members.index(row, Column.NAME)
            self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)
        elif who:  # They are filtered out, and nobody else must act in their place.
            self.clearSelection()

    def subject(self) -> str:
        """For F1."""
        return Column(max(0, self.currentIndex().column())).name

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.line(self) * 4, theme.line(self) * 11)

    def spot_at(self, point: QPoint) -> Spot | None:
        index = self.indexAt(point)
        if not index.isValid() or self.members.for_players:
            return None
        member, cell = self.members.members[index.row()], QRectF(self.visualRect(index))
        found = self.cells.box_at(member, index.column(), cell, QPointF(point))
        return found and (member, *found)

    def _measure(self) -> None:
        em, header = theme.line(self), self.horizontalHeader()
        self.verticalHeader().setDefaultSectionSize(round(em * 2.05))
        titles = map(header.fontMetrics().horizontalAdvance, self.members.titles)
        least = [max(w * em, title + 14) for (w, _), title in zip(_WIDTHS, titles, strict=True)]
        spare = max(0, self.viewport().width() - sum(least)) / sum(share for _, share in _WIDTHS)
        for column, (_, share) in enumerate(_WIDTHS):
            self.setColumnWidth(column, int(least[column] + spare * share))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._measure()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and self.model():
            self.cells = CellPainter(self.members, self.font())
            self._measure()
        super().changeEvent(event)

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Qt would repaint the whole view for a change to more than one cell."""
        if first.row() == last.row() and not speech.listening():
            self.viewport().update(self.visualRect(first).united(self.visualRect(last)))
        else:
            super().dataChanged(first, last, roles)

    def paintEvent(self, event: QPaintEvent) -> None:
        # One pass over the rows: a delegate would cost several calls into Python for each cell.
        colours, members, dirty = theme.current(), self.members.members, event.rect()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not members:
                painter.setPen(colours.ink("muted"))
                area = QRectF(self.viewport().rect()).adjusted(PAD, 2 * PAD, -PAD, 0)
                painter.drawText(area, Qt.TextFlag.TextWordWrap, self.empty_text)
            first, last = self.rowAt(dirty.top()), self.rowAt(dirty.bottom())
            for row in range(first, last + 1 if last >= 0 else len(members)) if first >= 0 else ():
                self._paint_row(painter, row, dirty)

    def _paint_row(self, painter: QPainter, row: int, dirty: QRect) -> None:
        colours, member = theme.current(), self.members.members[row]
        line = QRectF(
            0, self.rowViewportPosition(row), self.viewport().width(), self.rowHeight(row)
        )
        if self.selectionModel().isSelected(self.members.index(row, 0)):
            painter.fillRect(line, colours.selected)
        elif self.members.table.turn == member.id:
            painter.fillRect(line, colours.hover)
        painter.fillRect(QRectF(0, line.bottom() - 1, line.width(), 1), colours.line)
        spot = self._hovered
        hovered = (spot[1], spot[2].key) if spot and spot[0].id == member.id else None
        for column in Column:
            cell = QRectF(
                self.columnViewportPosition(column),
                line.top(),
                self.columnWidth(column),
                line.height(),
            )
            if cell.left() <= dirty.right() and cell.right() > dirty.left():
                self.cells.paint(painter, cell, member, column, hovered)
        if self.hasFocus() and row == self.currentIndex().row():
            painter.fillRect(QRectF(0, line.top(), 3, line.height() - 1), colours.accent)
            if self._by_keyboard:
                painting.focus_ring(painter, QRectF(self.visualRect(self.currentIndex())))
        if row == self._drop_row:
            painting.plate(painter, line, None, colours.accent, 2, 4)

    def _repaint_row(self, row: int) -> None:
        if row >= 0:
            self.viewport().update(
                0, self.rowViewportPosition(row), self.width(), self.rowHeight(row)
            )

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        elif isinstance(event, QHelpEvent) and (spot := self.spot_at(event.pos())):
            QToolTip.showText(event.globalPos(), spans.tooltip(self._explain(spot[2])), self)
            return True
        return super().viewportEvent(event)

    def _hover(self, spot: Spot | None) -> None:
        old, self._hovered = self._hovered, spot
        if spot != old:
            for each in filter(None, (old, spot)):
                self._repaint_row(self.members.row_of(each[0].id))
            if spot:
                text = spans.one_line(f"{spot[2].text}. {self._explain(spot[2])}")
                QApplication.sendEvent(self, QStatusTipEvent(text))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, left = event.position().toPoint(), event.button() == Qt.MouseButton.LeftButton
        self._pressed = self.spot_at(point) if left else None
        self._just_clicked_box, self._by_keyboard = self._pressed is not None, False
        if self._pressed:
            return
        super().mousePressEvent(event)
        row = self.rowAt(point.y())
        movable = left and row >= 0 and not event.modifiers() and not self.members.for_players
        self._dragging = self.members.members[row] if movable else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._dragging and self.members.in_turn_order:
            row = self.rowAt(max(0, point.y()))
            row = row if row >= 0 else len(self.members.members) - 1
            self._drop_row = -1 if row == self.members.row_of(self._dragging.id) else row
            self.scrollTo(self.members.index(row, max(0, self.columnAt(0))))
            self.viewport().update()
        elif not self._pressed:
            super().mouseMoveEvent(event)
            self._hover(self.spot_at(point))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, dragging, row = self._pressed, self._dragging, self._drop_row
        self._pressed, self._dragging, self._drop_row = None, None, -1
        if pressed:
            if pressed == self.spot_at(event.position().toPoint()):
                self.box_clicked.emit(pressed[0], pressed[2])
        elif dragging and 0 <= row < len(self.members.members):
            self.dragged.emit(dragging, self.members.members[row])
            self.viewport().update()
        else:
            super().mouseReleaseEvent(event)
            if dragging:
                self.member_clicked.emit(dragging)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        if index.column() == Column.TURN:
            super().mouseDoubleClickEvent(event)
        elif index.isValid() and not self._just_clicked_box:
            self.member_opened.emit(self.members.members[index.row()])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index: QModelIndex = self.currentIndex()
        editing = self.state() == QTableView.State.EditingState
        if event.key() in ENTER_KEYS and index.isValid() and not editing:
            self.member_opened.emit(self.members.members[index.row()])
        elif event.text().isdigit() and index.isValid() and not editing:
            self.setCurrentIndex(index.siblingAtColumn(Column.TURN))
            super().keyPressEvent(event)
        else:
            super().keyPressEvent(event)
            if self.currentIndex() != index:
                self._explain_current()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in TAB_REASONS:
            self._explain_current()

    def _explain_current(self) -> None:
        self._by_keyboard = True
        self.viewport().update()
        explain_current(self)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            below = self.visualRect(self.currentIndex()).bottomLeft()
            self.menu_wanted.emit(None, self.viewport().mapToGlobal(below))
            return
        row = self.rowAt(event.pos().y())
        if row >= 0 and self.members.members[row] not in self.selected():
            self.select(self.members.members[row].id)
        self.menu_wanted.emit(self.spot_at(event.pos()), event.globalPos())
