"""The list view under boxes, tiles and lines: as tall as its rows, and run by click or key."""

from typing import Any, Generic

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QListView,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from woundbox.gui.models.rows import Index, RowsModel, RowT
from woundbox.gui.style import speech
from woundbox.gui.widgets.controls import ENTER_KEYS, TAB_REASONS, explain_current
from woundbox.gui.widgets.layouts import reveal

_ACTIVATIONS = (QEvent.Type.WindowActivate, QEvent.Type.WindowDeactivate)
_UNMEASURED = QSize(1, 100)
"""Tall, so that a list with no width yet fetches no further rows."""


class RowsView(QListView, Generic[RowT]):
    """The base of views on a `RowsModel`. A subclass measures and paints one row."""

    triggered = Signal(object)
    beside_triggered = Signal(object)
    """A row was clicked outside its `target`."""
    menu_wanted = Signal(object, QPoint)
    enter_clicks = True
    """Whether Enter clicks the current row. If not, it goes to the panel around the view."""

    def __init__(
        self, label: str, name: str, model: RowsModel[RowT] | None = None, *, fitted: bool = True
    ) -> None:
        super().__init__()
        # For a viewport of Qt's making, PySide would set up every widget class to find its type.
        self.setViewport(QWidget())
        self.setObjectName(name)
        self.setAccessibleName(label)
        self._fitted, self._has_width = fitted, False
        self.em = self.fontMetrics().height()
        self._sizes: dict[str, tuple[RowT, QSize]] = {}
        self._pressed = self._pressed_row = -1
        self._by_keyboard = False
        self.rows_model: RowsModel[RowT] = model or RowsModel(self)
        self.setModel(self.rows_model)
        self.rows_model.refilled.connect(self._lay_out_again)
        self.setItemDelegate(RowDelegate(self))
        self.setFrameShape(QListView.Shape.NoFrame)
        self.viewport().setAutoFillBackground(False)
        self.setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if fitted:
            self.setAutoScroll(False)
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        else:
            # A bar that came and went would rewrap every row. With nothing to scroll it is unseen.
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    @property
    def rows(self) -> list[RowT]:
        return self.rows_model.rows

    def set_rows(self, rows: list[RowT]) -> None:
        self.rows_model.set_rows(rows)

    def current_row(self) -> RowT | None:
        index = self.currentIndex()
        return self.rows[index.row()] if index.isValid() else None

    def go_to(self, key: str) -> None:
        """Make the row with that key the current one, if there is one."""
        if found := [at for at, row in enumerate(self.rows) if row.key == key]:
            self.setCurrentIndex(self.rows_model.index(found[0]))

    def subject(self) -> str:
        """The key of the current row, which F1 looks up."""
        return row.key if (row := self.current_row()) else ""

    def _lay_out_again(self) -> None:
        """A changed row may have a new size. If it is on show, the next paint must have it."""
        if self.isVisible():
            self.doItemsLayout()
        else:
            self.scheduleDelayedItemsLayout()

    def row_size(self, row: RowT) -> QSize:
        raise NotImplementedError

    def measured(self, index: int) -> QSize:
        """A row's size, cached since Qt asks for every row's whenever one is added."""
        if not self._has_width:
            return _UNMEASURED
        row = self.rows_model.rows[index]
        known = self._sizes.get(row.key)
        if known is None or known[0] is not row:
            if len(self._sizes) > 2 * len(self.rows) + 10:
                self._sizes.clear()
            known = self._sizes[row.key] = (row, self.row_size(row))
        return known[1]

    def paint_row(
        self, painter: QPainter, rect: QRect, row: RowT, hovered: bool, focused: bool
    ) -> None:
        raise NotImplementedError

    def target(self, rect: QRect, row: RowT) -> QRect:
        """The part of a row that takes a click."""
        return rect

    def content_height(self) -> int:
        return max(1, self.contentsSize().height())

    def shows_focus(self) -> bool:
        return self._by_keyboard

    def sizeHint(self) -> QSize:
        return QSize(self.em * 6, self.em * 4)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.em * 2, self.em * (1 if self._fitted else 4))

    def updateGeometries(self) -> None:
        super().updateGeometries()
        if self._fitted and self.maximumHeight() != (height := self.content_height()):
            self.setFixedHeight(height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Qt would wait 100 ms, and the rows would be seen to jump.
        if event.size().width() != event.oldSize().width():
            self._has_width = True
            self._sizes.clear()
            self.doItemsLayout()
        super().resizeEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        """Drop activation events, for which Qt would repaint every list of two windows."""
        return event.type() in _ACTIVATIONS or super().viewportEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._fitted:
            event.ignore()
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._by_keyboard = False
        self._pressed, self._pressed_row = self._hit(event), self._row_under(event)
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A double click is one click: it must not mark a wound and clear it again."""
        self._pressed = self._pressed_row = -1

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        pressed, row = self._pressed, self._pressed_row
        self._pressed = self._pressed_row = -1
        if row >= 0 and (row, pressed) == (self._row_under(event), self._hit(event)):
            (self.triggered if pressed >= 0 else self.beside_triggered).emit(self.rows[row])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._by_keyboard = True
        index = self.currentIndex()
        if event.key() in ENTER_KEYS and not self.enter_clicks:
            event.ignore()
        elif event.key() in (*ENTER_KEYS, Qt.Key.Key_Space) and index.isValid():
            if not event.isAutoRepeat():
                self.triggered.emit(self.rows[index.row()])
        elif event.text().isprintable() and event.text():
            event.ignore()
        else:
            super().keyPressEvent(event)
            if self.currentIndex() != index:
                explain_current(self)
                if self._fitted:
                    reveal(self, self.visualRect(self.currentIndex()))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if speech.listening():
            QTimer.singleShot(0, self, self._point_at_current)
        if event.reason() in (*TAB_REASONS, Qt.FocusReason.ShortcutFocusReason):
            self._by_keyboard = True
            explain_current(self)

    def _point_at_current(self) -> None:
        if self.hasFocus() and self.currentIndex().isValid():
            speech.point_at(self, self.currentIndex().row())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        index = self.currentIndex() if by_key else self.indexAt(event.pos())
        if index.isValid():
            below = self.viewport().mapToGlobal(self.visualRect(index).bottomLeft())
            self.menu_wanted.emit(self.rows[index.row()], below if by_key else event.globalPos())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self.restyle()
        super().changeEvent(event)

    def restyle(self) -> None:
        self.em = self.fontMetrics().height()
        self._sizes.clear()
        self.scheduleDelayedItemsLayout()

    def _row_under(self, event: QMouseEvent) -> int:
        is_left = event.button() == Qt.MouseButton.LeftButton
        return self.indexAt(event.position().toPoint()).row() if is_left else -1

    def _hit(self, event: QMouseEvent) -> int:
        if (row := self._row_under(event)) < 0:
            return -1
        target = self.target(self.visualRect(self.rows_model.index(row)), self.rows[row])
        return row if target.contains(event.position().toPoint()) else -1


class RowDelegate(QStyledItemDelegate):
    """The delegate of a `RowsView`, which has the view measure and paint each row."""

    def __init__(self, view: RowsView[Any]) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.measured(index.row())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, state = self._view, option.state
        hovered = QStyle.StateFlag.State_MouseOver in state
        focused = view.shows_focus() and QStyle.StateFlag.State_HasFocus in state
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        view.paint_row(painter, option.rect, view.rows[index.row()], hovered, focused)
        painter.restore()

    def editorEvent(self, *_: object) -> bool:
        return False
