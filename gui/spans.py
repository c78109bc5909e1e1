"""Spans and users' text, made safe for Qt: never read as markup or as a mnemonic."""

import re
from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QGuiApplication, QTextCharFormat, QTextLayout, QTextOption

from woundbox.core.presentation.spans import Ink, one_line
from woundbox.core.presentation.spans import Span as Span
from woundbox.gui.style import theme
from woundbox.gui.style.theme import Theme

_BEFORE_UNIT = re.compile(r"(?<=\d) (?=(h|min|s)\b)")
"""A line must not end within “1 h”."""


_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_END_OF_RIGHT_TO_LEFT = f"[{_RIGHT_TO_LEFT}](?=[^{_RIGHT_TO_LEFT}]*?([A-Za-z]|$))"


def as_drawn(text: str) -> str:
    """Text ready to lay out. A mark after a Hebrew or Arabic name keeps “2d6” in one piece."""
    if not (text.isascii() or QGuiApplication.isRightToLeft()):
        text = re.sub(_END_OF_RIGHT_TO_LEFT, "\\g<0>\u200e", text)
    return _BEFORE_UNIT.sub("\u00a0", text).replace("\n", "\u2028")


def tooltip(text: str) -> str:
    """Escaped and wrapped, since Qt guesses whether a tooltip is HTML."""
    return f"<qt>{_escaped(text)}</qt>" if text else ""


def no_mnemonic(text: str) -> str:
    """For a button or a menu, where & marks a shortcut and a tab starts a column."""
    return one_line(text).replace("&", "&&")


def laid_out(
    spans: Sequence[Span],
    font: QFont,
    width: float,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> QTextLayout:
    texts = [as_drawn(span.text) for span in spans]
    layout = QTextLayout("".join(texts), font)
    option = QTextOption(align)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    ranges, start = [], 0
    for span, text in zip(spans, texts, strict=True):
        piece = QTextLayout.FormatRange()
        piece.start, piece.length = start, len(text.encode("utf-16-le", "replace")) // 2
        piece.format = _format(theme.current(), span.ink, span.bold, span.struck)
        ranges.append(piece)
        start += piece.length
    layout.setFormats(ranges)
    layout.beginLayout()
    top = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(max(1, width))
        line.setPosition(QPointF(0, top))
        top += line.height()
    layout.endLayout()
    return layout


@cache
def _format(colours: Theme, ink: Ink, bold: bool, struck: bool) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setForeground(colours.ink(ink))
    style.setFontStrikeOut(struck)
    if bold:
        style.setFontWeight(700)
    return style


def _escaped(text: str) -> str:
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\n", "<br>")
    )
