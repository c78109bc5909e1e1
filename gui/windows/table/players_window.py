"""The table as the players may see it: read-only, in large type, without the hidden rows."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent

from woundbox.core.display.table import clock_text
from woundbox.core.text import tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.shell.base_window import BaseWindow, window_title
from woundbox.gui.shell.context import WindowContext
from woundbox.gui.style import theme
from woundbox.gui.widgets.labels import ElidedLabel, Label
from woundbox.gui.widgets.layouts import Card, column, holding, row
from woundbox.gui.windows.table.model import MembersModel
from woundbox.gui.windows.table.row_boxes import MembersPane

_MARGINS = 76
"""The pixels of width that the window's margins, the card's and a scroll bar take."""


class PlayersWindow(BaseWindow):
    """The window that the GM turns toward the players."""

    def __init__(self, context: WindowContext, handle: TableHandle) -> None:
        super().__init__(context)
        self._handle = handle
        self._name, self._clock = ElidedLabel("title", role=""), Label(name="clock")
        pane = MembersPane(MembersModel(handle.runner, {}, self, for_players=True), lambda _: "")
        self.view = pane.view
        card = Card(tr("Characters"))
        card.title.hide()
        card.add(pane, stretch=pane)
        layout = column(row(self._name, self._clock, stretch=self._name), card, stretch=card)
        layout.setContentsMargins(16, 10, 16, 16)
        self.setCentralWidget(holding(layout))
        theme.fit(self, 72, 40)
        handle.follow_late(self._refresh)

    def _refresh(self) -> None:
        table = self._handle.table
        self.setWindowTitle(
            window_title(tr("{name} (players’ view; F11 for full screen)", name=table.called))
        )
        self._name.setText(table.called)
        self._clock.setText(clock_text(table))
        rows = self.view.members
        self.view.scrollTo(rows.index(rows.row_of(table.turn or ""), 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The type is as large as the width allows."""
        room = self.width() - _MARGINS
        scale = max(1.0, room / (self.fontMetrics().height() * 44))
        while True:
            self.view.setFont(theme.font(scale))
            self.view.horizontalHeader().setFont(theme.font(scale * 0.8))
            if scale == 1 or sum(self.view.least_widths()) <= room:
                break
            scale = max(1.0, scale * 0.95)
        self._name.setFont(theme.font(scale * 1.5, bold=True, serif=True))
        self._clock.setFont(theme.font(scale * 1.15, bold=True))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Close):
            self.close()
        leaving = event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        if leaving or event.key() == Qt.Key.Key_F11:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
