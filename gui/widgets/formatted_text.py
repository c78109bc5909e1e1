"""Showing and writing text with the simple formatting of `core/formatting.py`."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextListFormat,
    QTextOption,
)
from PySide6.QtWidgets import QSizePolicy

from woundbox.core.formatting import Paragraph, split_start
from woundbox.core.presentation.spans import Ink
from woundbox.core.text import tr
from woundbox.gui.style import theme
from woundbox.gui.widgets.controls import ENTER_KEYS, Button
from woundbox.gui.widgets.inputs import TextEdit, wrap_mode

_LEAST_LINES, _MOST_LINES = 5, 14
_BREAK = "\u2029"
"""How a cursor's selection writes the end of a line."""
_Move, _KEEP = QTextCursor.MoveOperation, QTextCursor.MoveMode.KeepAnchor


def formatted_document(
    paragraphs: Sequence[Paragraph], font: QFont, title: str, aside: str
) -> QTextDocument:
    """The paragraphs under a title line. Built piece by piece, so nothing is read as HTML."""
    document = QTextDocument(undoRedoEnabled=False, defaultFont=font, documentMargin=0)
    option = QTextOption()
    option.setWrapMode(wrap_mode(" ".join(each.text for each in paragraphs)))
    document.setDefaultTextOption(option)
    em = QFontMetrics(font).height()
    document.setIndentWidth(em * 1.2)
    cursor, size = QTextCursor(document), font.pointSizeF()
    cursor.beginEditBlock()
    if title:
        cursor.insertText(f"{title}   ", _style(size * 1.15, bold=True))
    cursor.insertText(aside, _style(size, "muted", bold=not title))
    for paragraph in paragraphs:
        is_heading, block = paragraph.kind == "heading", QTextBlockFormat()
        block.setTopMargin(em * (0.4 if is_heading else 0.1))
        cursor.insertBlock(block, _style(size if paragraph.runs else size / 2))
        if paragraph.kind == "bullet":
            cursor.createList(QTextListFormat.Style.ListDisc)
        ink: Ink = "accent" if is_heading else "plain"
        for run in paragraph.runs:
            cursor.insertText(run.text, _style(size, ink, run.bold or is_heading, run.italic))
    cursor.endEditBlock()
    return document


def _style(
    points: float, ink: Ink = "plain", bold: bool = False, italic: bool = False
) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setForeground(theme.current().ink(ink))
    style.setFontPointSize(points)
    style.setFontWeight(700 if bold else 400)
    style.setFontItalic(italic)
    return style


class FormattingEdit(TextEdit):
    """A field that grows with its text, and types the formatting marks for Ctrl+B and Ctrl+I."""

    def __init__(self, label: str, example: str, *, name: str) -> None:
        super().__init__(label, example, name=name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().documentLayout().documentSizeChanged.connect(self._resize)

    def hint_buttons(self) -> list[Button]:
        """Buttons that show each mark as it is typed, and type it."""
        bold, italic = (
            QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
            for key in (QKeySequence.StandardKey.Bold, QKeySequence.StandardKey.Italic)
        )
        hints = (
            ("bold", tr("**bold**"), tr("Bold"), bold, partial(self._emphasise, 2)),
            ("italic", tr("*italic*"), tr("Italic"), italic, partial(self._emphasise, 1)),
            ("heading", tr("# heading"), tr("Heading"), "", partial(self._start_lines, "# ")),
            ("bullet", tr("- bullet"), tr("Bullet"), "", partial(self._start_lines, "- ")),
        )
        buttons = []
        for name, label, spoken, keys, slot in hints:
            tip = f"{spoken} ({keys})" if keys else spoken
            buttons.append(Button(label, slot, "quiet", name=name, tip=tip))
            buttons[-1].setAccessibleName(spoken)
        return buttons

    def _resize(self) -> None:
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        # A plain text document gives its height in lines.
        lines = round(self.document().size().height()) + 1
        height = max(_LEAST_LINES, min(_MOST_LINES, lines)) * self.fontMetrics().lineSpacing()
        return QSize(40, height + 10)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in ENTER_KEYS
        if event.matches(QKeySequence.StandardKey.Bold):
            self._emphasise(2)
        elif event.matches(QKeySequence.StandardKey.Italic):
            self._emphasise(1)
        elif is_enter and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        elif not (is_enter and self._continue_list()):
            super().keyPressEvent(event)

    def _continue_list(self) -> bool:
        """Enter after a bullet starts the next, and after an empty one ends the list."""
        cursor = self.textCursor()
        line = cursor.block().text()
        if not line.startswith("- ") or cursor.hasSelection() or not cursor.atBlockEnd():
            return False
        if line == "- ":
            cursor.movePosition(_Move.StartOfBlock, _KEEP)
        self._replace(cursor, "" if line == "- " else "\n- ")
        return True

    def _emphasise(self, stars: int) -> None:
        """Put stars around the selection or the word, or take them away."""
        cursor = self.textCursor()
        if not (had_selection := cursor.hasSelection()):
            before, after = self._beside(cursor, -1), self._beside(cursor, 1)
            if after == "*" and before.strip() and before != "*":  # The end of what was typed.
                self._step_over(cursor, stars)
                return
            if before.isalnum():
                cursor.movePosition(_Move.PreviousCharacter)
                cursor.select(QTextCursor.SelectionType.WordUnderCursor)
        self._take_in_stars(cursor)
        start, text = cursor.selectionStart(), cursor.selectedText()
        if not text.strip("*"):  # An empty pair, to type in.
            count = (len(text) // 2) ^ stars
            self._replace(cursor, "*" * 2 * count)
            cursor.setPosition(start + count)
        else:
            self._replace(cursor, "\n".join(_toggled(each, stars) for each in text.split(_BREAK)))
            if had_selection:
                end = cursor.position()
                cursor.setPosition(start)
                cursor.setPosition(end, _KEEP)
        self.setTextCursor(cursor)

    def _beside(self, cursor: QTextCursor, side: int) -> str:
        position = cursor.selectionStart() - 1 if side < 0 else cursor.selectionEnd()
        return self.document().characterAt(position)

    def _step_over(self, cursor: QTextCursor, stars: int) -> None:
        for _ in range(stars):
            if self._beside(cursor, 1) == "*":
                cursor.movePosition(_Move.NextCharacter)
        self.setTextCursor(cursor)
        self.setFocus()

    def _take_in_stars(self, cursor: QTextCursor) -> None:
        """Widen the selection by the stars that are on both sides of it."""
        while self._beside(cursor, -1) == "*" == self._beside(cursor, 1):
            start, end = cursor.selectionStart(), cursor.selectionEnd()
            cursor.setPosition(start - 1)
            cursor.setPosition(end + 1, _KEEP)

    def _start_lines(self, mark: str) -> None:
        """Put the mark at the start of each selected line, or take it away."""
        cursor = self.textCursor()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        cursor.setPosition(start)
        cursor.movePosition(_Move.StartOfBlock)
        cursor.setPosition(end, _KEEP)
        cursor.movePosition(_Move.EndOfBlock, _KEEP)
        lines = cursor.selectedText().split(_BREAK)
        new = "" if all(line.startswith(mark) for line in lines) else mark
        self._replace(cursor, "\n".join(new + split_start(line)[1] for line in lines))

    def _replace(self, cursor: QTextCursor, text: str) -> None:
        self._note("other")  # So that Undo takes back this alone.
        cursor.insertText(text)
        self.setTextCursor(cursor)
        self.setFocus()


def _toggled(line: str, stars: int) -> str:
    """One line with that emphasis put on or taken off. Stars must touch the words."""
    start, rest = split_start(line)
    words = rest.strip()
    if not words:
        return line
    had = min(len(words) - len(words.lstrip("*")), len(words) - len(words.rstrip("*")), 3)
    inner = words[had : len(words) - had]
    if had and "*" * had in inner:  # Two emphasised stretches, and not one.
        had, inner = 0, words
    marks = "*" * (had ^ stars)
    return start + rest.replace(words, marks + inner + marks, 1)
