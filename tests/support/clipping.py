"""Finding what is cut off, overlapped or out of reach in a window."""

from itertools import combinations

from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QComboBox,
    QHeaderView,
    QLabel,
    QPushButton,
    QScrollArea,
    QStyle,
    QStyleOptionComboBox,
    QWidget,
)

from support import ui
from woundbox.gui import spans
from woundbox.gui.widgets.controls import CheckBox
from woundbox.gui.widgets.labels import ElidedLabel
from woundbox.gui.widgets.rows_view import RowsView
from woundbox.gui.widgets.span_label import SpanLabel


def faults_at(window, width, height):
    for _ in range(2):  # A window's least size depends on how it is arranged.
        window.resize(width, height)
        ui.settle()
        ui.settle()
    found = faults(window)
    if window.width() > width or window.height() > height:
        found.append(f"the window cannot be smaller than {window.width()}×{window.height()}")
    return found


def faults_in(scenes, *sizes):
    """Each fault, with the first scene and size at which it shows."""
    found = {}
    for title, window in scenes:
        before = window.size()
        for size in sizes:
            for fault in faults_at(window, *size):
                found.setdefault(fault, (title, size))
        window.resize(before)
        ui.settle()
    return found


def faults(window):
    found = []
    for widget in window.findChildren(QWidget):
        if widget.isVisible() and widget.window() is window and not _is_qts_own(widget):
            found += [f"{_named(widget)} {fault}" for fault in _faults_of(widget)]
    return found


def _named(widget):
    words = widget.text() if isinstance(widget, QLabel | QPushButton) else widget.accessibleName()
    return f"{type(widget).__name__} {widget.objectName()} “{words[:30]}”"


def _is_qts_own(widget):
    return widget.objectName().startswith("qt_") or widget.parent().objectName().startswith("qt_s")


def _faults_of(widget):
    parent = widget.parentWidget()
    if not parent.rect().contains(widget.geometry()) and widget.width() and widget.height():
        yield "sticks out of its parent"
    if widget.layout():
        shown = (c for c in widget.children() if isinstance(c, QWidget) and c.isVisible())
        for one, other in combinations([c for c in shown if not c.isWindow()], 2):
            if one.geometry().intersects(other.geometry()):
                yield f"has {_named(one)} over {_named(other)}"
    if isinstance(widget, QScrollArea) and widget.horizontalScrollBar().maximum():
        yield "scrolls sideways"
    scrolls = isinstance(widget, QAbstractScrollArea) and not isinstance(widget, QHeaderView)
    if scrolls and widget.viewport().height() < widget.fontMetrics().height():
        yield from ["has no height"] * bool(getattr(widget, "rows", True))
    if not _text_fits(widget):
        yield "is cut off"


def _text_fits(widget):
    advance = widget.fontMetrics().horizontalAdvance
    if isinstance(widget, SpanLabel):
        text = spans.laid_out(widget.spans, widget.font(), widget.width())
        return not widget.words or text.boundingRect().height() <= widget.height() + 1
    if isinstance(widget, ElidedLabel):  # It ends in …, and its words are elsewhere too.
        return widget.width() >= widget.fontMetrics().height() * 3
    if isinstance(widget, QLabel) and widget.wordWrap():
        longest = max(map(advance, widget.text().replace("-", "- ").split()), default=0)
        needed = widget.heightForWidth(widget.width())
        return longest <= widget.width() + 1 and needed <= widget.height() + 1
    if widget.objectName().startswith("unfold:"):  # Its text runs along its longer side.
        return advance(widget.text()) <= max(widget.width(), widget.height())
    if isinstance(widget, QLabel | QPushButton):
        lines = widget.text().replace("&&", "&").split("\n")
        height = len(lines) * widget.fontMetrics().height()
        return max(map(advance, lines)) <= widget.width() + 1 and height <= widget.height() + 1
    if isinstance(widget, CheckBox):
        return widget.sizeHint().width() <= widget.width()
    if isinstance(widget, QComboBox):
        widget.initStyleOption(option := QStyleOptionComboBox())
        part = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField
        room = widget.style().subControlRect(*part, widget).width()
        # Past that it ends in …, and the list shows it whole.
        return room >= min(advance(widget.currentText()), widget.fontMetrics().height() * 2.5)
    if isinstance(widget, RowsView):
        rects = (widget.visualRect(widget.model().index(i, 0)) for i in range(len(widget.rows)))
        return all(rect.right() <= widget.viewport().width() for rect in rects)
    return True
