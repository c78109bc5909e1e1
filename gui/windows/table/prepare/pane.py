"""The pane that holds the encounters above the bestiary."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from woundbox.gui.session.handles import TableHandle
from woundbox.gui.widgets.layouts import GAP, column
from woundbox.gui.windows.table.prepare.bestiary_card import BestiaryCard
from woundbox.gui.windows.table.prepare.encounters_card import EncountersCard
from woundbox.gui.windows.table.prepare.library import Library

_ENCOUNTERS_SHARE = 0.6


class PreparePane(QWidget):
    """Keeps the two cards in step: the bestiary adds to the encounter that is open."""

    def __init__(self, handle: TableHandle, library: Library) -> None:
        super().__init__()
        self.setObjectName("prepare")
        self._library = library
        self.encounters, self.bestiary = EncountersCard(handle), BestiaryCard(handle, library)
        self.encounters.wave_chosen.connect(self.bestiary.add_to)
        self.encounters.named.connect(self.go_to_search)
        self.bestiary.wave_chosen.connect(self.encounters.show_open)
        self._is_editing = False
        self.encounters.opened.connect(self._share_height)
        self._layout = column(self.encounters, self.bestiary, stretch=self.bestiary, spacing=GAP)
        self.setLayout(self._layout)

    def go_to_search(self) -> None:
        self.bestiary.search.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height(self._is_editing)

    def _share_height(self, is_editing: bool) -> None:
        """An open encounter has all its room at once, so that no + moves as it grows."""
        self._is_editing, least = is_editing, self.encounters.minimumSizeHint().height()
        most = max(least, round(self.height() * _ENCOUNTERS_SHARE))
        self.encounters.setMaximumHeight(most)
        self._layout.setStretch(0, 100 * is_editing)

    def showEvent(self, event: QShowEvent) -> None:
        self._library.reload()

    def changeEvent(self, event: QEvent) -> None:
        """Another window may have saved a template."""
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self._library.reload()
        super().changeEvent(event)
