"""The text of a rule file: with line numbers and colours, and a mark on the line of a mistake."""

import re

from PySide6.QtCore import QEvent, QRect, Qt, QTimer
from PySide6.QtGui import (
    QFontDatabase,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QSyntaxHighlighter,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QTextEdit, QWidget

from woundbox.core.presentation.spans import Ink
from woundbox.core.rulefile.step_parser import STEP_WORDS
from woundbox.core.text import tr
from woundbox.gui.style import theme
from woundbox.gui.widgets.controls import ENTER_KEYS
from woundbox.gui.widgets.inputs import wrap_mode

_INDENT = "    "
_IN_TOML: tuple[tuple[str, Ink], ...] = (
    (r'"[^"]*"', "good"),
    (r"^\s*\[[^=]*\]", "accent"),
    (r'(?:^|(?<= ))#[^"]*$', "muted"),
)
_IN_STEPS: tuple[tuple[str, Ink], ...] = (
    (rf"(?:^\s*|(?<=: ))(?:{'|'.join(STEP_WORDS)})\b", "serious"),
    (r'"[^"]+"', "good"),
    (r'#[^"]*$', "muted"),
)
_TOML, _STEPS, _PROSE = -1, 1, 2


class _Colours(QSyntaxHighlighter):
    """Colours sections, text in quotes, comments, and the first word of each step."""

    def highlightBlock(self, text: str) -> None:
        state = self.previousBlockState()
        if text.count('"""') % 2:
            has_steps = re.match(r"\s*(steps|play|on_\w+)\b", text)
            self.setCurrentBlockState(_TOML if state != _TOML else _STEPS if has_steps else _PROSE)
            return
        self.setCurrentBlockState(state)
        # Qt counts in UTF-16, so a character beyond that range is two.
        units = re.sub("[\U00010000-\U0010ffff]", "  ", text[:1000])
        for pattern, ink in {_TOML: _IN_TOML, _STEPS: _IN_STEPS}.get(state, ()):
            for found in re.finditer(pattern, units):
                self.setFormat(found.start(), len(found[0]), theme.current().ink(ink))


class _Gutter(QWidget):
    """The strip that has the line numbers."""

    def __init__(self, edit: "CodeEdit") -> None:
        super().__init__(edit)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        edit = self.parentWidget()
        assert isinstance(edit, CodeEdit)
        block, height = edit.firstVisibleBlock(), edit.fontMetrics().height()
        with QPainter(self) as painter:
            painter.setFont(edit.font())
            while block.isValid():
                top = edit.blockBoundingGeometry(block).translated(edit.contentOffset()).top()
                if top > self.height():
                    break
                line = block.blockNumber() + 1
                painter.setPen(
                    theme.current().ink("grave" if line == edit.marked_line else "muted")
                )
                area = QRect(0, round(top), self.width() - 6, height)
                painter.drawText(area, Qt.AlignmentFlag.AlignRight, str(line))
                block = block.next()


class CodeEdit(QPlainTextEdit):
    """Enter keeps a line's indent, and Tab indents. F6 leaves it."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.setObjectName("code")
        self.setAccessibleName(tr("The rules"))
        self.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.setAcceptDrops(False)
        self.marked_line = 0
        self._gutter, self._colours = _Gutter(self), _Colours(self.document())
        self.document().contentsChange.connect(self._choose_wrapping)
        self.updateRequest.connect(self._redraw_gutter)
        self._follow_look()
        self.setPlainText(text)

    def text(self) -> str:
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def replace_text(self, text: str) -> None:
        """As one step of Undo, with the caret and the view left where they were."""
        cursor, scrolled = self.textCursor(), self.verticalScrollBar().value()
        position = cursor.position()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)
        cursor.setPosition(min(position, self.document().characterCount() - 1))
        self.setTextCursor(cursor)
        self.verticalScrollBar().setValue(scrolled)

    def mark_line(self, line: int) -> None:
        """Counted from 1; 0 for none."""
        self.marked_line, mark = line, QTextEdit.ExtraSelection()
        mark.cursor = self._start_of(line)
        mark.cursor.movePosition(
            QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor
        )
        mark.format.setBackground(theme.current().wash("grave", 0.22))
        mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.setExtraSelections([mark] if line else [])
        self._gutter.update()

    def go_to_line(self, line: int) -> None:
        self.setTextCursor(self._start_of(line))
        self.centerCursor()
        self.setFocus()

    def _start_of(self, line: int) -> QTextCursor:
        return QTextCursor(
            self.document().findBlockByNumber(max(0, min(self.blockCount(), line) - 1))
        )

    def _choose_wrapping(self) -> None:
        self.setWordWrapMode(wrap_mode(self.text()))

    def _redraw_gutter(self) -> None:
        self._gutter.update()

    def _follow_look(self) -> None:
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(QApplication.font().pointSizeF())
        self.setFont(font)
        self.setViewportMargins(self.fontMetrics().horizontalAdvance("9999") + 4, 0, 0, 0)
        self._place_gutter()
        self._colours.rehighlight()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ApplicationFontChange, QEvent.Type.PaletteChange):
            QTimer.singleShot(0, self, self._follow_look)
        return super().event(event)

    def _place_gutter(self) -> None:
        self._gutter.setGeometry(0, 0, self.viewportMargins().left(), self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_gutter()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor = self.textCursor()
        before = cursor.block().text()[: cursor.positionInBlock()]
        if event.key() in ENTER_KEYS:
            indent = before[: len(before) - len(before.lstrip())]
            self.insertPlainText("\n" + indent + _INDENT * before.endswith(":"))
            self.ensureCursorVisible()
        elif event.key() == Qt.Key.Key_Tab and not cursor.hasSelection():
            self.insertPlainText(_INDENT)
        elif event.key() == Qt.Key.Key_Backspace and before.endswith(_INDENT) and before.isspace():
            for _ in range(1 if cursor.hasSelection() else len(_INDENT)):
                cursor.deletePreviousChar()
        elif event.key() != Qt.Key.Key_Tab:
            super().keyPressEvent(event)
