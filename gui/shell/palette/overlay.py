"""The palette itself. It lies over its window, so that focus and screen readers work as usual."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from woundbox.core.presentation.rows import Line
from woundbox.core.text import shortened, tr
from woundbox.gui.shell.base_window import BaseWindow
from woundbox.gui.shell.palette.entries import Finder, character_entries, documents_in, file_entries
from woundbox.gui.spans import Span
from woundbox.gui.style import painting, speech, theme
from woundbox.gui.widgets.command_table import ListedCommand
from woundbox.gui.widgets.controls import ENTER_KEYS
from woundbox.gui.widgets.inputs import LineEdit
from woundbox.gui.widgets.layouts import MARGIN, Card
from woundbox.gui.widgets.lines import LineView

_MOST_SHOWN = 60
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_PageDown: 8, Qt.Key.Key_PageUp: -8}


class _Matches(LineView):
    """The list of matches. It marks its current row, since the focus stays in the field."""

    def paint_row(
        self, painter: QPainter, rect: QRect, row: Line, hovered: bool, focused: bool
    ) -> None:
        current = row.key == str(self.currentIndex().row())
        if current:
            colours = theme.current()
            painting.plate(painter, QRectF(rect), colours.selected, colours.accent)
        super().paint_row(painter, rect, row, hovered, False)


class Palette(QWidget):
    """The command palette: a search field over a list of matches."""

    def __init__(self, window: BaseWindow) -> None:
        super().__init__(window)
        self.setObjectName("palette")
        self._window, self._return_to = window, window.focusWidget()
        self._before_files = (*window.palette_entries(), *character_entries(window))
        self._after_files = window.commands.listed()
        self._finder = self._finder_with(())
        self._found: list[ListedCommand] = []
        title = tr("Find a command or a character")
        self.field = LineEdit(title, title, name="palette_field")
        empty = tr("Nothing matches. Try a part of a name, or of a command.")
        self._matches = _Matches(tr("Matches"), "matches", empty, fitted=False, inset=8)
        self._matches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._card = Card(title)
        self._card.title.hide()
        self._card.add(self.field, self._matches, stretch=self._matches)
        self._card.setParent(self)
        self._card.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.field.textChanged.connect(self._search)
        self._matches.triggered.connect(self._clicked)
        self._position()
        self.show()
        self.field.setFocus()
        self._search()
        for watched in (self.field, window):
            watched.installEventFilter(self)
        files = window.context.files
        files.reader.fetch(partial(documents_in, files.home.sheets), self._folder_listed, self)

    def _finder_with(self, paths: Sequence[Path]) -> Finder:
        return Finder((*self._before_files, *file_entries(self._window, paths), *self._after_files))

    def _folder_listed(self, paths: Sequence[Path]) -> None:
        self._finder = self._finder_with(paths)
        if self._matches.currentIndex().row() <= 0:  # Refilling would lose the user's choice.
            self._search()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not self.field:
            if event.type() == QEvent.Type.Resize:
                self._position()
        elif event.type() == QEvent.Type.FocusOut:
            self._shut(give_back_focus=self._window.focusWidget() is self.field)
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._key(Qt.Key(event.key()))
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._shut()

    def paintEvent(self, event: QPaintEvent) -> None:
        veil = QColor(theme.current().veil)
        veil.setAlphaF(0.4)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), veil)

    def _key(self, key: Qt.Key) -> bool:
        row = self._matches.currentIndex().row()
        if key in ENTER_KEYS:
            self._run(row)
        elif key == Qt.Key.Key_Escape:
            self._shut()
        elif key in (*_STEPS, Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self._choose(row + _STEPS.get(key, 1 if key == Qt.Key.Key_Tab else -1))
        else:
            return False
        return True

    def _position(self) -> None:
        self.setGeometry(self._window.rect())
        em = theme.line(self)
        width = min(em * 34, self.width() - 2 * MARGIN)
        top = min(em * 4, self.height() // 12)
        height = min(em * 21, self.height() - top - MARGIN)
        self._card.setGeometry((self.width() - width) // 2, top, width, height)

    def _search(self) -> None:
        text = self.field.text()
        self._found = [*self._window.typed_entries(text), *self._finder.matching(text)][
            :_MOST_SHOWN
        ]
        self._matches.set_rows([_line(*each) for each in enumerate(self._found)])
        self._choose(0)

    def _choose(self, row: int) -> None:
        if not self._found:
            speech.announce(self.field, tr("Nothing matches."))
            return
        row = max(0, min(len(self._found) - 1, row))
        self._matches.setCurrentIndex(self._matches.rows_model.index(row))
        self._matches.viewport().update()
        speech.announce(self.field, self._matches.rows[row].text)

    def _clicked(self, line: Line) -> None:
        self._run(int(line.key))

    def _run(self, row: int) -> None:
        if 0 <= row < len(self._found) and not self._found[row].refusal:
            self._shut()
            self._found[row].run()

    def _shut(self, give_back_focus: bool = True) -> None:
        self.field.removeEventFilter(self)
        if give_back_focus and self._return_to and isValid(self._return_to):
            self._return_to.setFocus()
        self.hide()
        self.deleteLater()


def _line(index: int, entry: ListedCommand) -> Line:
    label = Span(shortened(entry.label, 70), "muted" if entry.refusal else "plain", bold=True)
    after = Span(f"   {shortened(entry.refusal or entry.location, 70)}", "muted")
    return Line(key=str(index), spans=(label, after), note=entry.keys)
