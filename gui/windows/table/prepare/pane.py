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
        self.setLayout(column(self.encounters, self.bestiary, stretch=self.bestiary, spacing=GAP))

    def go_to_search(self) -> None:
        self.bestiary.search.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def resizeEvent(self, event: QResizeEvent) -> None:
        least = self.encounters.minimumSizeHint().height()
        self.encounters.setMaximumHeight(max(least, round(self.height() * _ENCOUNTERS_SHARE)))

    def showEvent(self, event: QShowEvent) -> None:
        self._library.reload()

    def changeEvent(self, event: QEvent) -> None:
        """Another window may have saved a template."""
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self._library.reload()
        super().changeEvent(event)
