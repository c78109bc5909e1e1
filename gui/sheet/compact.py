"""A sheet cut down to wounds and hazards, so that many fit on one screen."""

from typing import Any

from PySide6.QtWidgets import QWidget

from woundbox.core.clock import time_of_day
from woundbox.gui import theme
from woundbox.gui.link import Link
from woundbox.gui.sheet.cards import HazardsCard
from woundbox.gui.sheet.wounds import WoundsCard
from woundbox.gui.widgets.labels import ElidedLabel, Label
from woundbox.gui.widgets.layouts import MARGIN, Columns, column, row


class CompactTitle(QWidget):
    def __init__(self, link: Link[Any]) -> None:
        super().__init__()
        self._link = link
        self._name, self._clock = ElidedLabel("compact_name", role=""), Label(role="muted")
        self._name.setFont(theme.font(1.15, bold=True, serif=True))
        layout = row(self._name, self._clock, stretch=self._name)
        layout.setContentsMargins(MARGIN, 3, MARGIN, 0)
        self.setLayout(layout)
        link.follow(self._refresh)

    def _refresh(self) -> None:
        self._name.setText(self._link.sheet.called)
        self._clock.setText(time_of_day(self._link.sheet.clock))


def compact_body(link: Link[Any]) -> QWidget:
    hazards = HazardsCard(link, compact=True)
    hazards.add(None)
    body = Columns(
        [column(WoundsCard(link, compact=True), hazards, stretch=hazards, spacing=4)], (10,)
    )
    body.tighten()
    return body
