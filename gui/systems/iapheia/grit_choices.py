"""What each amount of Grit would make of the dice just rolled."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent

from woundbox.core.engine import Outcome
from woundbox.core.iapheia.advice import advise
from woundbox.core.iapheia.harm import HARM_TONES, SHORT_NAMES, Harm
from woundbox.core.text import tr
from woundbox.gui.models.rows import Tile
from woundbox.gui.widgets.controls import ENTER_KEYS
from woundbox.gui.widgets.tiles import TileView

_MOST_CHOICES = 9


class GritChoices(TileView):
    """A click, an arrow or a digit chooses. Enter or a double click takes the hit so."""

    chosen = Signal(int)
    taken = Signal()

    def __init__(self) -> None:
        super().__init__(tr("Grit to spend"), "grit_choices", value_scale=1, most_across=5)
        self.is_complete = True
        self._last_pressed = -1
        self.triggered.connect(self._choose)

    def offer(self, results: Sequence[tuple[Outcome, Harm]], spending: int) -> str:
        """`results` are with no Grit, with one point and so on. Returns the advice."""
        self.setVisible(len(results) > 1)
        self.is_complete = len(results) <= _MOST_CHOICES
        if len(results) < 2:
            self.set_rows([])
            return ""
        advice, tiles = advise([harm for _, harm in results]), []
        for grit, (outcome, harm) in enumerate(results):
            buys, is_best = grit in (0, *advice.offers), grit == advice.best > 0
            if not (self.is_complete or buys or grit == spending):
                continue
            spent = tr("{n} Grit", n=grit) if grit else tr("No Grit")
            verdict = advice.reason if is_best else "" if buys else tr("Less Grit does as well.")
            tiles.append(
                Tile(
                    key=str(grit),
                    label=f"{spent}: {outcome.result['damage']}",
                    value=SHORT_NAMES[harm],
                    notes=(tr("best buy"), tr("best"), "★") if is_best else (),
                    ink=HARM_TONES[harm] if buys else "muted",
                    chosen=grit == spending,
                    tip="\n".join(filter(None, (verdict, *(each.why for each in outcome.events)))),
                )
            )
        self.set_rows(tiles)
        current = next((row for row, tile in enumerate(tiles) if tile.chosen), 0)
        self.setCurrentIndex(self.rows_model.index(current))
        return advice.reason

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
