"""The Players' view. It draws what the filter lets through, and reads no sheet itself."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from woundbox.core.display.players_view import PlayersView, PlayersViews
from woundbox.core.presentation.spans import text_of
from woundbox.core.text import tr
from woundbox.gui.session.handles import TableHandle
from woundbox.gui.shell.base_window import BaseWindow, window_title
from woundbox.gui.shell.context import WindowContext
from woundbox.gui.style import speech, theme
from woundbox.gui.widgets.labels import ElidedLabel, Label
from woundbox.gui.widgets.layouts import column, holding, row
from woundbox.gui.windows.table.players_tiles import SECTION_GAP, Tiles, fitted, sized_font

_LINES_AT_LARGEST = 9
"""How many times the largest type goes into the height of the board."""


class _Board(QWidget):
    """The party, and under it everyone else, in the largest type at which they all fit."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.groups = Tiles(tr("Party"), "party", self), Tiles(tr("Others"), "others", self)
        self._seen: PlayersView | None = None

    def show_view(self, seen: PlayersView) -> None:
        self._seen, rows, top = seen, (seen.party, seen.others), 0
        size, grids = fitted(rows, self.size(), self.height() // _LINES_AT_LARGEST)
        for tiles, own, grid in zip(self.groups, rows, grids, strict=True):
            tiles.show_rows(own, grid, size, top, self.width())
            top += tiles.height() + int(SECTION_GAP * size) if own else 0

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._seen:
            self.show_view(self._seen)


class PlayersWindow(BaseWindow):
    """The window that the GM turns toward the players."""

    def __init__(self, context: WindowContext, handle: TableHandle) -> None:
        super().__init__(context)
        self._handle, self._views = handle, PlayersViews()
        self._seen: PlayersView | None = None
        self._name, self._clock = ElidedLabel("title", role=""), Label(name="clock")
        self._turn, self._rolls = ElidedLabel("turn", role=""), ElidedLabel("rolls", role="")
        self.board = _Board()
        foot = row(self._turn, self._rolls)
        foot.setStretch(0, 2)
        foot.setStretch(1, 3)
        head = row(self._name, self._clock, stretch=self._name)
        layout = column(head, self.board, foot, stretch=self.board)
        layout.setContentsMargins(16, 10, 16, 10)
        self._turn.setIndent(4)
        self._name.setIndent(4)
        self.setCentralWidget(holding(layout))
        self.setMinimumSize(20 * theme.line(self), 12 * theme.line(self))
        theme.fit(self, 72, 40)
        handle.follow_late(self._refresh)

    def _refresh(self) -> None:
        seen, before = self._views.of(self._handle.table, self._handle.state.sheets), self._seen
        if seen == before:
            return
        self._seen = seen
        self.setWindowTitle(
            window_title(tr("{name} (players’ view; F11 for full screen)", name=seen.name))
        )
        self._name.setText(seen.name)
        self._clock.setText(seen.clock)
        self._turn.setText(seen.turn)
        rolls = "  ·  ".join(map(text_of, seen.rolls))
        self._rolls.setText(tr("The GM rolled {rolls}", rolls=rolls) if rolls else "")
        self.board.show_view(seen)
        if before and seen.turn != before.turn and self.isActiveWindow():
            speech.announce(self, seen.turn)

    def resizeEvent(self, event: QResizeEvent) -> None:
        size = max(12, min(self.width() / 46, self.height() / 26))
        self._name.setFont(sized_font(size * 1.35, bold=True, serif=True))
        self._clock.setFont(sized_font(size, bold=True))
        self._turn.setFont(sized_font(size, bold=True))
        self._rolls.setFont(sized_font(size))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Close):
            self.close()
        leaving = event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        if leaving or event.key() == Qt.Key.Key_F11:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
