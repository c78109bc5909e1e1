"""Keeping a panel's main button in sight, however small the window or large the font."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QScrollArea, QWidget
from shiboken6 import isValid

from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.layouts import GAP, MARGIN, finish_layouts

_Type = QEvent.Type
_CHANGES = (_Type.Move, _Type.Resize, _Type.Show, _Type.Hide, _Type.LayoutRequest)


class ConfirmInView(QObject):
    """While a button is scrolled out of sight, shows a twin of it at the foot of the page."""

    def __init__(self, panel: QWidget, button: Button, area: QScrollArea) -> None:
        super().__init__(panel)
        self._panel, self._button, self._area = panel, button, area
        self._twin: Button | None = None
        self._wanted = False
        self._scroll_to: QWidget | None = None
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._place)
        for watched in filter(None, (button, panel, area.widget(), area.viewport())):
            watched.installEventFilter(self)

    def want(self, wanted: bool) -> None:
        if wanted or self._wanted:
            self._later.start()
        self._wanted = wanted

    def scroll_to(self, field: QWidget) -> None:
        """Show all from the field down to the button, or as much of that as fits."""
        self._scroll_to = field
        self._later.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _CHANGES and self._wanted:
            self._later.start()
        return False

    def _in_viewport(self, widget: QWidget) -> QRect:
        return QRect(widget.mapTo(self._area.viewport(), QPoint()), widget.size())

    def _place(self) -> None:
        button, room = self._button, self._area.viewport().rect()
        field, self._scroll_to = self._scroll_to, None
        if field and isValid(field) and field.isVisible():
            finish_layouts()
            bar, top = self._area.verticalScrollBar(), self._in_viewport(field).top() - GAP
            below = self._in_viewport(button).bottom() + GAP - room.bottom()
            bar.setValue(bar.value() + min(max(0, below), top))
        if not (self._wanted and button.isVisible()) or room.contains(self._in_viewport(button)):
            if self._twin:
                self._twin.hide()
            return
        twin = self._twin or self._make_twin()
        twin.setText(button.text())
        twin.setProperty("role", button.property("role"))
        twin.setFont(button.font())
        twin.resize(twin.sizeHint().boundedTo(room.size()))
        right = min(room.right(), self._in_viewport(self._panel).right() - MARGIN)
        twin.move(max(0, right - twin.width()), max(0, room.height() - twin.height() - 4))
        twin.show()
        twin.raise_()
        twin.update()

    def _make_twin(self) -> Button:
        self._twin = Button("", self._button.click, "primary", name="confirm_in_view")
        self._twin.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._twin.setParent(self._area.viewport())
        self._panel.destroyed.connect(self._twin.deleteLater)
        return self._twin
