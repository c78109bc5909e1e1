"""The place in a panel where odds are shown. It holds nothing until there are some."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QBoxLayout, QVBoxLayout

from woundbox.core.presentation.bars import Odds

if TYPE_CHECKING:
    from woundbox.gui.widgets.odds_view import OddsView


class OddsSlot(QVBoxLayout):
    """A layout that loads its `OddsView` when it is first offered odds."""

    def __init__(self, heading: QBoxLayout, roomy: bool) -> None:
        """Where it is not `roomy`, the survival curve is shown when asked, in place of the bars."""
        super().__init__()
        self._heading, self._roomy = heading, roomy
        self._view: OddsView | None = None

    def offer(self, odds: Odds | None) -> None:
        if odds and not self._view:
            from woundbox.gui.widgets import odds_view

            self._view = odds_view.OddsView(self._heading, self._roomy)
            self.addWidget(self._view)
        if self._view:
            self._view.offer(odds)
