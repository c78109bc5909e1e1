"""A list at a table whose rows, buttons and menus run their commands."""

from PySide6.QtCore import QPoint

from woundbox.core.presentation.rows import RecordLine
from woundbox.gui.session.handles import DocumentHandle
from woundbox.gui.widgets.menus import pop_up, rows_for
from woundbox.gui.widgets.record_lines import RecordLinesView


class CommandLines(RecordLinesView):
    """A `RecordLinesView` that runs what is clicked through a handle."""

    def __init__(self, handle: DocumentHandle, label: str, name: str) -> None:
        super().__init__(label, name)
        self._handle = handle
        self.triggered.connect(self._run)
        self.chip_triggered.connect(handle.run)
        self.menu_wanted.connect(self._offer_menu)

    def _run(self, line: RecordLine) -> None:
        if line.run:
            self._handle.run(line.run)

    def _offer_menu(self, line: RecordLine, point: QPoint) -> None:
        pop_up(self.window(), rows_for(self._handle, line.menu), point)
