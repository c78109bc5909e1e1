"""The view of a log, which gains a line at the top with nearly every click."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QPalette

from woundbox.core.events import Entry
from woundbox.core.text import tr
from woundbox.gui.models.log import LogModel
from woundbox.gui.widgets.lines import LineView


class LogView(LineView):
    """Slides its old lines down to make room for new ones, since repainting them all is slow."""

    def __init__(self, who: str | None, empty: str, parent: QObject) -> None:
        """`who` is the id of the sheet whose log it is, or None for a table's."""
        self._log = LogModel(who, parent)
        super().__init__(tr("Log"), "log", empty, self._log, fitted=False)
        self.viewport().setAutoFillBackground(True)  # Qt can slide only what is opaque.
        self.viewport().setBackgroundRole(QPalette.ColorRole.Base)

    def show_entries(self, entries: Sequence[Entry], clock: int) -> None:
        viewport, old = self.viewport(), list(self.rows)
        if not old or self.verticalScrollBar().value() or self.hasFocus() or self.underMouse():
            self._log.set_entries(entries, clock)
            return
        on_screen = self.indexAt(QPoint(0, viewport.height() - 1)).row() + 1 or len(old)
        # As an attribute, since `setUpdatesEnabled` would repaint everything afterwards.
        viewport.setAttribute(Qt.WidgetAttribute.WA_UpdatesDisabled, True)
        self._log.set_entries(entries, clock, keep=on_screen)
        viewport.setAttribute(Qt.WidgetAttribute.WA_UpdatesDisabled, False)
        added = next((at for at, line in enumerate(self.rows) if line is old[0]), -1)
        if added < 0 or self.rows[added : added + on_screen] != old[:on_screen]:
            viewport.update()
        elif added:
            viewport.scroll(0, self.visualRect(self._log.index(added)).top())
        if on_screen == len(old) and len(self.rows) != added + len(old):
            viewport.update()  # Older lines have come into view.
