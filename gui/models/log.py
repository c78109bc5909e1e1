"""A log, newest first. Older entries are fetched as the user scrolls to them."""

from collections.abc import Sequence

from PySide6.QtCore import QObject

from woundbox.core.clock import DAY
from woundbox.core.display.log import log_line
from woundbox.core.events import Entry
from woundbox.core.presentation.rows import Line
from woundbox.gui.models.rows import ROOT, Index, RowsModel

PAGE = 20
_SPARE = 4
"""Lines kept below the last on screen, so that the view does not fetch at each change."""


class LogModel(RowsModel[Line]):
    """The lines of one log, made a page at a time."""

    def __init__(self, who: str | None, parent: QObject) -> None:
        super().__init__(parent)
        self._who = who
        self._entries: Sequence[Entry] = ()
        self._today = 0
        self._shown = PAGE
        self._changing = False
        self._lines: dict[str, tuple[Entry, Line]] = {}

    def set_entries(self, entries: Sequence[Entry], clock: int, keep: int = 3 * PAGE) -> None:
        """Show these entries, and keep about `keep` of the lines that have been fetched."""
        if clock // DAY != self._today:
            self._today = clock // DAY
            self._lines = {}
        elif entries is self._entries:
            return
        self._entries, self._shown = entries, max(PAGE, min(self._shown, keep + _SPARE))
        self._show()

    def canFetchMore(self, parent: Index = ROOT) -> bool:
        return not (parent.isValid() or self._changing) and self._shown < len(self._entries)

    def fetchMore(self, parent: Index = ROOT) -> None:
        if self.canFetchMore(parent):
            self._shown += PAGE
            self._show()

    def _show(self) -> None:
        known, self._lines = self._lines, {}
        for entry in reversed(self._entries[-self._shown :]):
            pair = known.get(entry.id)
            self._lines[entry.id] = (
                pair
                if pair and pair[0] is entry
                else (entry, log_line(entry, self._who, self._today))
            )
        self._changing = True
        self.set_rows([line for _, line in self._lines.values()])
        self._changing = False
