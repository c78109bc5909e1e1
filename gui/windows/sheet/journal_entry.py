"""One entry of the journal, as it is read and as it is written."""

import math
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTextDocument
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from woundbox.core.actions.edits import Edit
from woundbox.core.actions.journal_entries import RemoveJournalEntry
from woundbox.core.clock import date_text, parse_date
from woundbox.core.errors import Refusal
from woundbox.core.formatting import formatted
from woundbox.core.records import by_id
from woundbox.core.sheet import JournalEntry
from woundbox.core.text import tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.bindings import Binding
from woundbox.gui.widgets.controls import ENTER_KEYS, Button
from woundbox.gui.widgets.formatted_text import FormattingEdit, formatted_document
from woundbox.gui.widgets.inputs import LineEdit
from woundbox.gui.widgets.layouts import Flow, column, reveal, row

_PAD = 8
_LONGEST_LINE = 48
"""In lines of text. Longer lines are hard to read."""


class EntryView(QLabel):
    """An entry with its formatting. A click, or Enter, asks to edit it."""

    edit_wanted = Signal(str)

    def __init__(self, entry: JournalEntry) -> None:
        super().__init__()
        self.setObjectName("entry")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setStatusTip(tr("Click, or press Enter, to edit this entry."))
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.entry = entry
        self._fill()

    def show_entry(self, entry: JournalEntry) -> None:
        if entry != self.entry:
            self.entry = entry
            self._fill()

    def _fill(self) -> None:
        entry = self.entry
        date = date_text(entry.at)
        self.document: QTextDocument = formatted_document(
            formatted(entry.text), self.font(), entry.name.strip(), date
        )
        self._heights: dict[int, int] = {}
        self.setAccessibleName(self.document.toPlainText())
        self.updateGeometry()
        self.update()

    def _fit(self, width: int) -> None:
        room = max(1, min(width - 2 * _PAD, _LONGEST_LINE * theme.line(self)))
        if room != self.document.textWidth():
            self.document.setTextWidth(room)

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._fit(width)
            self._heights[width] = math.ceil(self.document.size().height()) + 2 * _PAD
        return self._heights[width]

    def sizeHint(self) -> QSize:
        return QSize(40, theme.line(self))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._fill()
        super().changeEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(
            event.position().toPoint()
        ):
            self.edit_wanted.emit(self.entry.id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space, Qt.Key.Key_F2):
            self.edit_wanted.emit(self.entry.id)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area = theme.current(), QRectF(self.rect())
        self._fit(self.width())
        with QPainter(self) as painter:
            painting.fill(painter, QRectF(_PAD, 0, area.width() - 2 * _PAD, 1), colours.line)
            if self.underMouse():
                painting.plate(painter, area, colours.hover, None)
            if self.hasFocus():
                painting.focus_ring(painter, area)
            painter.translate(corner := QPointF(_PAD, _PAD))
            self.document.drawContents(painter, QRectF(event.rect()).translated(-corner))


class EntryEditor(QWidget):
    """An entry's title, date and text. Title and text are saved as they are typed."""

    finished = Signal()

    def __init__(self, handle: SheetHandle[Any], entry_id: str) -> None:
        super().__init__()
        self.setObjectName("entry_editor")
        self._handle, self.entry_id = handle, entry_id
        self._path = ("journal", entry_id)
        title = LineEdit(tr("Title"), tr("Title"), name="entry_title")
        title.setFont(theme.font(bold=True))
        self.text = FormattingEdit(tr("Text"), tr("What happened?"), name="entry_text")
        Binding(handle, (*self._path, "name"), title)
        Binding(handle, (*self._path, "text"), self.text)
        self.text.moveCursor(self.text.textCursor().MoveOperation.End)
        self.text.cursorPositionChanged.connect(self._show_caret)
        title.returnPressed.connect(self.text.setFocus)
        self._date = LineEdit(tr("Date"), tr("Day 3, 14:20"), name="entry_date")
        self._date.editingFinished.connect(self.enter_date)
        self._date.returnPressed.connect(self.text.setFocus)
        remove = partial(handle.run, RemoveJournalEntry(handle.who, entry_id))
        buttons = row(
            Button(tr("Done"), self.finished.emit, "primary", name="entry_done"),
            None,
            Button(tr("Remove"), remove, "quiet", name="entry_remove"),
        )
        top = row(title, self._date)
        top.setStretch(0, 2)
        top.setStretch(1, 1)
        layout = column(top, self.text, Flow(*self.text.hint_buttons(), spacing=2), buttons)
        layout.setContentsMargins(_PAD, _PAD + 2, _PAD, _PAD + 2)
        self.setLayout(layout)
        handle.follow(self._show_date)

    @property
    def entry(self) -> JournalEntry:
        entries: tuple[JournalEntry, ...] = self._handle.sheet.journal
        return by_id(entries, self.entry_id)

    @property
    def _is_on_sheet(self) -> bool:
        return any(each.id == self.entry_id for each in self._handle.sheet.journal)

    def enter_date(self) -> None:
        if not (self._date.isModified() and self._is_on_sheet):
            return
        self._date.setModified(False)
        try:
            self._handle.run(
                Edit(self._handle.who, (*self._path, "at"), parse_date(self._date.text()))
            )
        except Refusal as refusal:
            self._handle.runner.refuse(refusal)
        self._show_date()

    def _show_caret(self) -> None:
        if self.text.hasFocus():
            reveal(self.text, self.text.cursorRect())

    def _show_date(self) -> None:
        if self._is_on_sheet and not self._date.isModified():
            self._date.setText(date_text(self.entry.at))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_escape = event.key() == Qt.Key.Key_Escape and not self._handle.runner.notice
        is_control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if is_escape or (event.key() in ENTER_KEYS and is_control):
            self.finished.emit()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        with QPainter(self) as painter:
            area = QRectF(self.rect()).adjusted(0, 2, 0, -2)
            painting.plate(painter, area, None, colours.accent, radius=8)
