"""What a screen reader says without being asked: results, warnings and new hazards.

Qt's classes are named through their module, so that PySide sets them up on first use.
"""

from collections.abc import Iterable, Sequence

from PySide6 import QtGui
from PySide6.QtWidgets import QWidget

from woundbox.core import status
from woundbox.core.engine import Change
from woundbox.core.sheet import Sheet
from woundbox.core.text import listed, shortened, tr

_MOST_CHARACTERS = 6


def listening() -> bool:
    return QtGui.QAccessible.isActive()


def announce(source: QWidget, text: str, urgent: bool = False) -> None:
    if text and listening():
        event = QtGui.QAccessibleAnnouncementEvent(source, text)
        if urgent:
            event.setPoliteness(QtGui.QAccessible.AnnouncementPoliteness.Assertive)
        QtGui.QAccessible.updateAccessibility(event)


def point_at(view: QWidget, row: int) -> None:
    """Announce a row. When a list gets the focus, Qt announces only the list."""
    event = QtGui.QAccessibleEvent(view, QtGui.QAccessible.Event.Focus)
    event.setChild(row)
    QtGui.QAccessible.updateAccessibility(event)


def new_hazards(changes: Iterable[Change]) -> Sequence[str]:
    """A sentence for each character who has gained some."""
    found: list[str] = []
    for before, after in changes:
        if isinstance(before, Sheet) and isinstance(after, Sheet):
            known = {(each.key, each.name) for each in status.conditions(before)}
            new = [c.name for c in status.conditions(after) if (c.key, c.name) not in known]
            if new:
                name = shortened(after.called)
                found.append(tr("New for {name}: {hazards}.", name=name, hazards=listed(new)))
        if len(found) == _MOST_CHARACTERS:
            break
    return found
