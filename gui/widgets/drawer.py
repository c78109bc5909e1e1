"""The place in a window where a panel opens, in front of what is usually there."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from woundbox.gui.widgets.controls import holds_focus
from woundbox.gui.widgets.layouts import column, reveal
from woundbox.gui.widgets.panel import BasePanel


class Drawer(QWidget):
    """Holds at most one open panel, and shows its usual widget when there is none."""

    def __init__(self, usual: QWidget | None, return_to: QWidget | None = None) -> None:
        super().__init__()
        self._usual = usual
        self._return_to = usual.first_field if isinstance(usual, BasePanel) else return_to
        self.panel: BasePanel | None = None
        self._layout = column(*([usual] if usual else []))
        self.setLayout(self._layout)
        if usual is None:  # Only hide: showing a widget with no parent opens a window.
            self.hide()

    def open(self, panel: BasePanel) -> None:
        self.shut()
        self.panel = panel
        panel.finished.connect(self.shut)
        self._layout.addWidget(panel)
        if self._usual:
            self._usual.hide()
        self.show()
        panel.show()
        self.focus_panel()

    def focus_panel(self) -> None:
        """Go to the open panel's first field, and select its text."""
        if self.panel:
            reveal(self.panel)
            self.panel.first_field.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def shut(self) -> None:
        panel, self.panel = self.panel, None
        if panel is None:
            return
        had_focus = holds_focus(panel)
        if self._usual:
            self._usual.show()
        if had_focus and self._return_to:
            self._return_to.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.setHidden(self._usual is None)
        panel.is_shut = True
        panel.hide()
        panel.deleteLater()
