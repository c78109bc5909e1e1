"""The place in a window where a panel opens, in front of what is usually there."""

from typing import cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from woundbox.core.text import listed, tr
from woundbox.gui.widgets.controls import holds_focus
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import column, reveal
from woundbox.gui.widgets.panel import BasePanel


class Drawer(QWidget):
    """Shows one panel, or its usual widget. A panel with dice in play waits behind a newer one."""

    emptied = Signal()
    """The last panel has finished."""

    def __init__(self, usual: QWidget | None, return_to: QWidget | None = None) -> None:
        super().__init__()
        self._usual = usual
        self._return_to = usual.first_field if isinstance(usual, BasePanel) else return_to
        self._panels: list[BasePanel] = []
        self._reminder: Label | None = None
        self._layout = column(*([usual] if usual else []))
        self.setLayout(self._layout)
        if usual is None:  # Only hide: showing a widget with no parent opens a window.
            self.hide()

    @property
    def panel(self) -> BasePanel | None:
        """The open panel that is in front."""
        return self._panels[-1] if self._panels else None

    def open(self, panel: BasePanel) -> None:
        self.shut()
        if covered := self.panel or self._usual:
            covered.hide()
        self._panels.append(panel)
        panel.finished.connect(self._finished)
        self._layout.addWidget(panel)
        self._remind()
        self.show()
        panel.show()
        self.focus_panel()

    def focus_panel(self) -> None:
        """Go to the open panel's first field, and select its text."""
        if self.panel:
            reveal(self.panel)
            self.panel.first_field.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def resume_panel(self) -> None:
        """Go to the open panel's dice, where a stray key cannot replace them."""
        if self.panel:
            reveal(self.panel)
            self.panel.resume_at.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def shut(self) -> None:
        """Close the panel in front, unless that would lose its dice."""
        if self.panel and not self.panel.has_dice_in_play:
            self._remove(self.panel)

    def _finished(self) -> None:
        if (panel := cast(BasePanel, self.sender())) in self._panels:
            self._remove(panel)
            if not self._panels:
                self.emptied.emit()

    def _remove(self, panel: BasePanel) -> None:
        had_focus = holds_focus(panel)
        self._panels.remove(panel)
        if uncovered := self.panel or self._usual:
            uncovered.show()
        if had_focus and self.panel:
            self.resume_panel()
        elif had_focus and self._return_to:
            self._return_to.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.setHidden(uncovered is None)
        self._remind()
        panel.is_shut = True
        panel.withdraw()
        panel.hide()
        panel.deleteLater()

    def _remind(self) -> None:
        """Name the panels whose dice are out of sight."""
        behind = [self._usual, *self._panels][:-1]
        titles = [p.title.text() for p in behind if isinstance(p, BasePanel) and p.has_dice_in_play]
        if titles and not self._reminder:
            self._reminder = Label("", "muted", name="waiting", wrap=True)
            self._layout.insertWidget(0, self._reminder)
        if self._reminder:
            self._reminder.setText(tr("Waiting behind this: {titles}.", titles=listed(titles)))
            self._reminder.setVisible(bool(titles))
