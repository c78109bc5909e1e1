"""Tiles from which one number is chosen, such as the Grit to spend on a hit."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent

from woundbox.core.presentation.rows import Tile
from woundbox.gui.widgets.controls import ENTER_KEYS
from woundbox.gui.widgets.tiles import TileView


class ChoiceTiles(TileView):
    """Each tile's key is its number. A click, arrow or digit chooses, and Enter takes it."""

    chosen = Signal(int)
    taken = Signal()

    def __init__(self, label: str, name: str) -> None:
        super().__init__(label, name, value_scale=1, most_across=5)
        self._last_pressed = -1
        self.triggered.connect(self._choose)

    def offer(self, tiles: list[Tile]) -> None:
        self.setVisible(bool(tiles))
        self.set_rows(tiles)
        if tiles:
            current = next((row for row, tile in enumerate(tiles) if tile.chosen), 0)
            self.setCurrentIndex(self.rows_model.index(current))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            if not event.isAutoRepeat():
                self.taken.emit()
        elif tile := next((tile for tile in self.rows if tile.key == event.text()), None):
            self._choose(tile)
        elif not event.text().isdigit():
            before = self.currentIndex()
            super().keyPressEvent(event)
            if self.currentIndex() != before:
                self._choose(self.rows[self.currentIndex().row()])

    def hideEvent(self, event: QHideEvent) -> None:
        self._last_pressed = -1
        super().hideEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last_pressed = self._hit(event)
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Only if the first click was here too, and not on what these tiles have just replaced.
        index = self.indexAt(event.position().toPoint())
        was_clicked = index.isValid() and index.row() == self._last_pressed
        super().mouseDoubleClickEvent(event)
        if was_clicked:
            self.taken.emit()

    def _choose(self, tile: Tile) -> None:
        self.chosen.emit(int(tile.key))
