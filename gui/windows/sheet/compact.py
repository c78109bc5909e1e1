"""A sheet cut down to wounds and hazards, so that many fit on one screen."""

from typing import Any

from PySide6.QtWidgets import QWidget

from woundbox.core.clock import time_of_day
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.style import theme
from woundbox.gui.widgets.labels import ElidedLabel, Label
from woundbox.gui.widgets.layouts import MARGIN, Columns, column, row
from woundbox.gui.windows.sheet.cards import HazardsCard
from woundbox.gui.windows.sheet.death import DeadTag, strike_out
from woundbox.gui.windows.sheet.wounds import WoundsCard


class CompactTitle(QWidget):
    """The title line of a compact sheet."""

    def __init__(self, handle: SheetHandle[Any]) -> None:
        super().__init__()
        self._handle = handle
        self._name, self._clock = ElidedLabel("compact_name", role=""), Label(role="muted")
        self._name.setFont(theme.font(1.15, bold=True, serif=True))
        self._dead = DeadTag(0.95)
        layout = row(self._dead, self._name, self._clock, stretch=self._name)
        layout.setContentsMargins(MARGIN, 3, MARGIN, 0)
        self.setLayout(layout)
        handle.follow(self._refresh)

    def _refresh(self) -> None:
        self._name.setText(self._handle.sheet.called)
        self._dead.setVisible(self._handle.sheet.dead)
        strike_out(self._name, self._handle.sheet.dead)
        self._clock.setText(time_of_day(self._handle.sheet.clock))


def compact_body(handle: SheetHandle[Any]) -> QWidget:
    hazards = HazardsCard(handle, compact=True)
    hazards.add(None)
    body = Columns(
        [column(WoundsCard(handle, compact=True), hazards, stretch=hazards, spacing=4)], (10,)
    )
    body.tighten()
    return body
