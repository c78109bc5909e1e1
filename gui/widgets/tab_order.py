"""Tab follows the layouts. Qt's own chain is in order of making, and much here is made late."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QLayout, QScrollArea, QTabWidget, QWidget

from woundbox.gui.widgets.layouts import Card, reveal


def stops(widget: QWidget | None, focus: QWidget | None) -> Iterator[QWidget]:
    """What Tab reaches in a widget, in reading order. The focus counts even as it is hidden."""
    if widget is None:
        return
    has_focus = focus is not None and (widget is focus or widget.isAncestorOf(focus))
    if not (has_focus or (widget.isVisible() and widget.isEnabled())):
        return
    if isinstance(widget, QTabWidget):
        yield widget.tabBar()
        yield from stops(widget.currentWidget(), focus)
    elif isinstance(widget, QScrollArea):
        yield from stops(widget.widget(), focus)
    elif widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        if has_focus or not isinstance(widget, QAbstractItemView) or widget.model().rowCount():
            yield widget
    else:
        children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        if layout := widget.layout():
            positions = _positions(layout, children)
            children = sorted(positions, key=positions.__getitem__)
        for child in children:
            yield from stops(child, focus)


def _positions(layout: QLayout, children: list[QWidget]) -> dict[QWidget, tuple[int, ...]]:
    """Positions in a layout, by `indexOf`: `itemAt` makes wrappers that outlive their items."""
    positions: dict[QWidget, tuple[int, ...]] = {
        child: (at,) for child in children if (at := layout.indexOf(child)) >= 0
    }
    for inner in layout.children():
        if isinstance(inner, QLayout) and (at := layout.indexOf(inner)) >= 0:
            positions |= {child: (at, *rest) for child, rest in _positions(inner, children).items()}
    return positions


def move_focus(root: QWidget, forward: bool, by_card: bool = False) -> bool:
    """Move the focus to the next stop, or to the first stop of the next card."""
    focus = root.window().focusWidget()
    found = list(stops(root, focus))
    if not any(stop.isVisible() and stop.isEnabled() for stop in found):
        return False
    # A card can hold the focus without being a stop.
    inside = next((i for i, stop in enumerate(found) if focus and focus.isAncestorOf(stop)), 0)
    here = next(
        (
            i
            for i, stop in enumerate(found)
            if focus and (stop is focus or stop.isAncestorOf(focus))
        ),
        inside - 1 if forward else inside,
    )
    starts = list(range(len(found)))
    if by_card:
        cards = [_card_of(stop) for stop in found]
        starts = [i for i in starts if i == 0 or cards[i] is not cards[i - 1]]
        here = max((i for i in starts if i <= here), default=-1)
    index = (starts.index(here) if here in starts else -1) + (1 if forward else -1)
    target = found[starts[index % len(starts)]]
    target.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    target.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    reveal(target)
    return True


def _card_of(widget: QWidget | None) -> QWidget | None:
    while widget and not isinstance(widget, Card):
        widget = widget.parentWidget()
    return widget
