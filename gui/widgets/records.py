"""A card for editing one of a sheet's lists in place."""

from collections.abc import Sequence
from typing import Any, cast

from PySide6.QtCore import QAbstractItemModel, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QSizePolicy,
    QStyle,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from woundbox.core.actions.edits import MoveRecord, RemoveRecord
from woundbox.core.fields import fields_of
from woundbox.core.records import Record
from woundbox.core.text import tr
from woundbox.gui.models.records import RecordsModel
from woundbox.gui.models.rows import Index
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.session.notice import Notice
from woundbox.gui.style import theme
from woundbox.gui.widgets.add_button import AddButton
from woundbox.gui.widgets.cell_editing import CellEditor, TypingDelegate
from woundbox.gui.widgets.controls import ENTER_KEYS, Button
from woundbox.gui.widgets.inputs import ComboBox
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import Card

_MOST_ROWS_SHOWN = 14
_WIDEST_NAME = 16
"""In lines of text."""


class _CellDelegate(TypingDelegate):
    """Paints a record's cell, and offers a list where its field has choices."""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        if not (choices := cast(RecordsModel, index.model()).choices_at(index)):
            return super().createEditor(parent, option, index)
        box = ComboBox(index.model().headerData(index.column(), Qt.Orientation.Horizontal), choices)
        box.setParent(parent)
        box.activated.connect(self._chosen)
        QTimer.singleShot(0, box, box.showPopup)
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, ComboBox):
            editor.choose(index.data(Qt.ItemDataRole.EditRole))
        else:
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, ComboBox):
            model.setData(index, editor.key)
        else:
            super().setModelData(editor, model, index)

    def _chosen(self) -> None:
        self.commitData.emit(box := self.sender())
        self.closeEditor.emit(box)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, cell = theme.current(), option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(cell, colours.selected)
        painter.fillRect(cell.left(), cell.bottom(), cell.width(), 1, colours.line)
        plain = QStyleOptionViewItem(option)
        plain.state &= ~QStyle.StateFlag.State_Selected
        super().paint(painter, plain, index)


class RecordsView(QTableView):
    """The table view of a `RecordsModel`, with keys to remove and move rows."""

    def __init__(self, handle: SheetHandle[Any], name: str, title: str) -> None:
        super().__init__()
        self.setObjectName(f"records:{name}")
        self.setAccessibleName(title)
        self._handle, self._name = handle, name
        self.records = RecordsModel(handle, name, self)
        self.setModel(self.records)
        self.setItemDelegate(_CellDelegate(self))
        self.setShowGrid(False)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        edit = QTableView.EditTrigger
        self.setEditTriggers(
            edit.DoubleClicked | edit.SelectedClicked | edit.EditKeyPressed | edit.AnyKeyPressed
        )
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setStretchLastSection(True)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self._measure()
        self.records.dataChanged.connect(self._fit_changed)
        self.records.rowsInserted.connect(self._fit_inserted)

    def _measure(self) -> None:
        metrics = self.fontMetrics()
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 11)
        for column, field in enumerate(self.records.columns):
            lines = (
                9
                if field.name == "name"
                else 7
                if field.has_choices
                else 5
                if field.kind in (str, tuple)
                else 3
            )
            wanted = metrics.horizontalAdvance(field.title) + 20
            self.setColumnWidth(column, max(wanted, lines * metrics.height()))
        self._fit_names(self.records.records)

    def _fit_changed(self, first: Index, last: Index) -> None:
        self._fit_names(self.records.records[first.row() : last.row() + 1])

    def _fit_inserted(self, _: Index, first: int, last: int) -> None:
        self._fit_names(self.records.records[first : last + 1])

    def _fit_names(self, records: Sequence[Record]) -> None:
        """Widen the column for a long name. It never narrows, since the user may have set it."""
        columns = [field.name for field in self.records.columns]
        if "name" not in columns:
            return
        metrics, column = self.fontMetrics(), columns.index("name")
        names = (getattr(each, "name", "") for each in records)
        wanted = metrics.horizontalAdvance(max(names, key=len, default="")) + 20
        most = _WIDEST_NAME * metrics.height()
        self.setColumnWidth(column, max(self.columnWidth(column), min(most, wanted)))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and hasattr(self, "records"):
            self._measure()
        super().changeEvent(event)

    def sizeHint(self) -> QSize:
        rows = min(_MOST_ROWS_SHOWN, len(self.records.records))
        height = rows * self.verticalHeader().defaultSectionSize()
        scroll_bar = self.horizontalScrollBar().sizeHint().height()
        return QSize(200, self.horizontalHeader().sizeHint().height() + height + scroll_bar)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QTableView.State.EditingState
        if event.key() == Qt.Key.Key_Delete and not editing:
            self.remove_current()
        elif event.key() in ENTER_KEYS and not editing:
            self.edit(self.currentIndex(), QTableView.EditTrigger.EditKeyPressed, event)
        else:
            super().keyPressEvent(event)

    def rowsAboutToBeRemoved(self, parent: Index, first: int, last: int) -> None:
        """Show what was being typed in a row that goes, since its editor goes with it."""
        editor = self.indexWidget(self.currentIndex())
        if isinstance(editor, CellEditor) and first <= editor.index.row() <= last:
            if editor.isModified():
                text = tr("You had typed “{text}”.", text=editor.text())
                title = tr("The row that you were editing was removed.")
                self._handle.runner.show(Notice(title, text, "serious", cancel=tr("OK")))
            editor.setModified(False)
        super().rowsAboutToBeRemoved(parent, first, last)

    def edit_last(self, *_: object) -> None:
        column = [field.name for field in self.records.columns].index("name")
        index = self.records.index(len(self.records.records) - 1, column)
        self.setFocus()
        self.setCurrentIndex(index)
        self.edit(index)

    def remove_current(self) -> None:
        if (row := self.currentIndex().row()) >= 0:
            self._handle.run(
                RemoveRecord(self._handle.who, self._name, self.records.records[row].id)
            )

    def move_current_up(self) -> None:
        row, column = self.currentIndex().row(), self.currentIndex().column()
        if row > 0:
            record = self.records.records[row].id
            self._handle.run(MoveRecord(self._handle.who, self._name, record, row - 1))
            self.setCurrentIndex(self.records.index(row - 1, column))


class RecordsCard(Card):
    """A card with a `RecordsView` and its buttons."""

    def __init__(self, handle: SheetHandle[Any], name: str, empty: str) -> None:
        """`empty` says what goes here."""
        title = fields_of(handle.sheet)[name].title
        super().__init__(title, name=f"card:{name}")
        self.view = RecordsView(handle, name, title)
        self._empty = Label(empty, "muted", name="empty", wrap=True)
        self._up = Button(tr("Move up"), self.view.move_current_up, "quiet", name=f"up:{name}")
        self._remove = Button(
            tr("Remove"), self.view.remove_current, "quiet", name=f"remove:{name}"
        )
        for button in (self._up, self._remove, AddButton(handle, {name: ""}, self.view.edit_last)):
            self.heading.addWidget(button)
        self.add(self.view, self._empty)
        self.view.selectionModel().currentChanged.connect(self._refresh)
        handle.follow(self._refresh)

    def _refresh(self) -> None:
        is_empty, row = not self.view.records.records, self.view.currentIndex().row()
        self.view.setHidden(is_empty)
        self._empty.setVisible(is_empty)
        self._up.setVisible(row > 0)
        self._remove.setVisible(row >= 0)
        self.view.updateGeometry()
