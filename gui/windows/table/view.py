"""The view of a table's members, whose rows are dragged into turn order."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import (
    QEvent,
    QItemSelectionModel,
    QItemSelectionRange,
    QModelIndex,
    QPoint,
    QPointF,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QDrag,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QStatusTipEvent,
)
from PySide6.QtWidgets import QApplication, QHeaderView, QLabel, QTableView

from woundbox.core.presentation.boxes import Box
from woundbox.core.presentation.spans import one_line
from woundbox.core.table import Member
from woundbox.core.text import listed, shortened, tr
from woundbox.gui.models.rows import Index
from woundbox.gui.style import speech, theme
from woundbox.gui.widgets.controls import ENTER_KEYS, TAB_REASONS, explain_current
from woundbox.gui.windows.table.delegates import (
    BoxesDelegate,
    CellDelegate,
    ChipsDelegate,
    NameDelegate,
    NextDelegate,
    Spot,
    TurnDelegate,
)
from woundbox.gui.windows.table.model import Column, MembersModel
from woundbox.gui.windows.table.strips import PAD
from woundbox.gui.windows.table.widths import fitted

BOX_COLUMNS = (Column.WOUNDS, Column.POINTS)


class MembersView(QTableView):
    """Sets the columns' widths and delegates, and turns clicks and keys into signals."""

    member_clicked = Signal(object)
    member_opened = Signal(object)
    enter_pressed = Signal(object)
    """The member in the current row."""
    selection_chosen = Signal()
    """The user has clicked or moved among the rows. A new turn also selects, but is not this."""
    boxes_wanted = Signal()
    """Space was pressed on a cell of boxes."""
    menu_wanted = Signal(object, QPoint)
    """The `Spot` of a box, or None for the selected rows."""

    def __init__(self, model: MembersModel, explain: Callable[[Box], str]) -> None:
        super().__init__()
        self.setObjectName("members")
        self.setAccessibleName(tr("Characters"))
        self.members, self._explain = model, explain
        self.boxes = BoxesDelegate(self, explain)
        self._delegates = {
            Column.TURN: TurnDelegate(self),
            Column.NAME: NameDelegate(self, bold=True),
            Column.HEADLINE: CellDelegate(self),
            Column.WOUNDS: self.boxes,
            Column.POINTS: self.boxes,
            Column.HAZARDS: ChipsDelegate(self),
            Column.NEXT: NextDelegate(self, model),
        }
        for column, delegate in self._delegates.items():
            self.setItemDelegateForColumn(column, delegate)
        self._pressed_a_box = False
        self._has_points = True
        self.empty_text = ""
        self.setModel(model)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setShowGrid(False)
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
        self.setSortingEnabled(True)
        self.setDragDropMode(QTableView.DragDropMode.DragDrop)
        self.setDefaultDropAction(Qt.DropAction.MoveAction)
        self.setDragDropOverwriteMode(False)
        self.clicked.connect(self._clicked)
        self.doubleClicked.connect(self._double_clicked)
        model.headerDataChanged.connect(self._measure)
        self._measure()

    def selected(self) -> list[Member]:
        """The selected members, in the order in which they were selected."""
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

    def select_several(self, ids: Sequence[str]) -> None:
        self.select(ids[0])
        flags = QItemSelectionModel.SelectionFlag
        for row in map(self.members.row_of, ids[1:]):
            index = self.members.index(row, Column.NAME)
            self.selectionModel().select(index, flags.Select | flags.Rows)

    def choose(self, who: str) -> None:
        """Select a member at the user's wish."""
        self.select(who)
        self.selection_chosen.emit()

    def rename(self, who: str) -> None:
        """Open a field over a member's name."""
        index = self.members.index(self.members.row_of(who), Column.NAME)
        if index.flags() & Qt.ItemFlag.ItemIsEditable:
            self.setFocus()
            self.choose(who)
            self.edit(index, QTableView.EditTrigger.AllEditTriggers, QEvent(QEvent.Type.None_))

    def edit(self, index: Index, trigger: QTableView.EditTrigger, event: QEvent) -> bool:  # type: ignore[override]
        """Only `rename` edits a name: a double click opens the sheet, and stray keys do no harm."""
        if index.column() == Column.NAME and trigger != QTableView.EditTrigger.AllEditTriggers:
            return False
        return super().edit(index, trigger, event)

    def subject(self) -> str:
        """The name of the current column, which F1 looks up."""
        return Column(max(0, self.currentIndex().column())).name

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.line(self) * 4, theme.line(self) * 11)

    def spot_at(self, point: QPoint) -> Spot | None:
        index = self.indexAt(point)
        return self.boxes.spot_at(index, QRectF(self.visualRect(index)), QPointF(point))

    def _title_widths(self) -> list[float]:
        advance = self.horizontalHeader().fontMetrics().horizontalAdvance
        return [(advance(title) + 14) / theme.line(self) for title in self.members.titles]

    def _measure(self) -> None:
        em = theme.line(self)
        self.verticalHeader().setDefaultSectionSize(round(em * 2.05))
        self._has_points = self.members.has_points()
        widths = fitted(self.viewport().width() / em, self._title_widths(), self._has_points)
        for column in Column:
            self.setColumnHidden(column, column not in widths)
        for column, width in widths.items():
            self.setColumnWidth(column, int(width * em))
        self.members.put_hazards_last(Column.HAZARDS not in widths)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._measure()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and self.model():
            for delegate in self._delegates.values():
                delegate.set_font(self.font())
            self._measure()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.members.members:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.current().ink("muted"))
                area = QRectF(self.viewport().rect()).adjusted(PAD, 2 * PAD, -PAD, 0)
                painter.drawText(area, Qt.TextFlag.TextWordWrap, self.empty_text)

    def repaint_boxes(self, spot: Spot | None) -> None:
        row = self.members.row_of(spot.who) if spot else -1
        for column in BOX_COLUMNS:
            self.update(self.members.index(row, column))

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Repaint only the changed cells of one row. Qt would repaint their neighbours too."""
        if not self._has_points and self.members.has_points():
            self._measure()
        if first.row() == last.row() and not speech.listening():
            if self.isColumnHidden(last.column()):
                last = self.members.index(last.row(), Column.WOUNDS)
            self.viewport().update(self.visualRect(first).united(self.visualRect(last)))
        else:
            super().dataChanged(first, last, roles)

    def currentChanged(self, current: Index, previous: Index) -> None:
        """Also repaint both rows' first cells, which hold the bar beside the current row."""
        super().currentChanged(current, previous)
        for index in (current, previous):
            self.update(self.members.index(index.row(), Column.TURN))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)
        super().leaveEvent(event)

    def _hover(self, spot: Spot | None) -> None:
        old, self.boxes.hovered = self.boxes.hovered, spot
        if spot != old:
            self.repaint_boxes(old)
            self.repaint_boxes(spot)
            if spot:
                text = one_line(f"{spot.box.text}. {self._explain(spot.box)}")
                QApplication.sendEvent(self, QStatusTipEvent(text))

    def _show_focus(self, shown: bool) -> None:
        for delegate in self._delegates.values():
            delegate.shows_focus = shown
        self.update(self.currentIndex())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._show_focus(False)
        super().mousePressEvent(event)
        self._pressed_a_box = self.boxes.pressed is not None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.boxes.pressed:  # A slip of the hand on a box must not begin a drag.
            super().mouseMoveEvent(event)
            self._hover(self.spot_at(event.position().toPoint()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.boxes.pressed = None
        if not self._pressed_a_box:
            self.selection_chosen.emit()

    def startDrag(self, actions: Qt.DropAction) -> None:
        """Drag a tag with the names. Qt's picture of whole rows would hide where they will land."""
        if data := self.members.mimeData(self.selectedIndexes()):
            names = [shortened(self.members.name_of(each), 20) for each in self.selected()]
            tag = QLabel(listed(names, 3), textFormat=Qt.TextFormat.PlainText, margin=5)
            tag.setFrameShape(QLabel.Shape.Box)
            drag = QDrag(self)
            drag.setMimeData(data)
            drag.setPixmap(tag.grab())
            drag.setHotSpot(QPoint(-16, -16))
            drag.exec(Qt.DropAction.MoveAction)

    def _offers_to_locate(self, index: QModelIndex) -> bool:
        if index.column() != Column.WOUNDS:
            return False
        return self.members.summary(self.members.members[index.row()]) is None

    def _clicked(self, index: QModelIndex) -> None:
        if index.isValid() and not (self._pressed_a_box or QApplication.keyboardModifiers()):
            signal = self.member_opened if self._offers_to_locate(index) else self.member_clicked
            signal.emit(self.members.members[index.row()])

    def _double_clicked(self, index: QModelIndex) -> None:
        has_acted = self._pressed_a_box or self._offers_to_locate(index)  # On the first click.
        if index.column() != Column.TURN and not has_acted:
            self.member_opened.emit(self.members.members[index.row()])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index: QModelIndex = self.currentIndex()
        editing = self.state() == QTableView.State.EditingState
        if event.key() in ENTER_KEYS and index.isValid() and not editing:
            self.enter_pressed.emit(self.members.members[index.row()])
        elif event.key() == Qt.Key.Key_F2 and index.column() > Column.TURN and not editing:
            self.rename(self.members.members[index.row()].id)
        elif event.key() == Qt.Key.Key_Space and self._offers_to_locate(index):
            self.member_opened.emit(self.members.members[index.row()])
        elif event.key() == Qt.Key.Key_Space and index.column() in BOX_COLUMNS:
            self.boxes_wanted.emit()
        elif event.text().isdigit() and index.isValid() and not editing:
            self.setCurrentIndex(index.siblingAtColumn(Column.TURN))
            super().keyPressEvent(event)
        else:
            selected = self.selected()
            super().keyPressEvent(event)
            if self.currentIndex() != index:
                self._explain_current()
            if self.selected() != selected:
                self.selection_chosen.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in TAB_REASONS:
            self._explain_current()

    def _explain_current(self) -> None:
        self._show_focus(True)
        explain_current(self)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            below = self.visualRect(self.currentIndex()).bottomLeft()
            self.menu_wanted.emit(None, self.viewport().mapToGlobal(below))
            return
        row = self.rowAt(event.pos().y())
        if row >= 0 and self.members.members[row] not in self.selected():
            self.choose(self.members.members[row].id)
        self.menu_wanted.emit(self.spot_at(event.pos()), event.globalPos())
