"""The window that greets someone with nothing open."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow

from woundbox.core.files.presets import has_example
from woundbox.core.registry import SYSTEMS
from woundbox.core.text import shortened, tr
from woundbox.gui import theme
from woundbox.gui.menus import Menus
from woundbox.gui.models.rows import Line
from woundbox.gui.registry import VIEWS
from woundbox.gui.spans import Span
from woundbox.gui.widgets.controls import Button, Label
from woundbox.gui.widgets.layouts import GAP, MARGIN, Card, Columns, Flow, column, holding, row
from woundbox.gui.widgets.lines import LineView

if TYPE_CHECKING:
    from woundbox.gui.desk import Desk


class WelcomeWindow(QMainWindow):
    def __init__(self, desk: "Desk") -> None:
        super().__init__()
        self.setWindowTitle("Woundbox")
        self._desk = desk
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.menus = Menus(self, desk)
        em = self.fontMetrics().height()
        icon = QLabel(pixmap=QApplication.windowIcon().pixmap(em * 3, em * 3))
        title = Label("Woundbox")
        title.setFont(theme.font(1.9, bold=True, serif=True))
        motto = Label(tr("For games in which injuries are more than a number."), "muted", wrap=True)
        words = column(title, motto, spacing=0)
        top = row(icon, words, stretch=words, spacing=MARGIN)
        top.setContentsMargins(MARGIN, MARGIN, MARGIN, 0)
        cards = [self._system_card(key) for key in SYSTEMS]
        body = Columns([column(*cards, spacing=GAP), column(self._recent_card())], (19, 16))
        whole = column(top, body, stretch=body, spacing=0)
        whole.setContentsMargins(0, 0, 0, GAP)
        self.setCentralWidget(holding(whole))
        self.resize(em * 44, em * 27)

    def _system_card(self, key: str) -> Card:
        card, desk = Card(SYSTEMS[key].title), self._desk
        buttons = [
            Button(tr("New character"), partial(desk.new_sheet, key), "primary", name=f"new:{key}")
        ]
        if has_example(key):
            show = partial(desk.new_example, key)
            buttons.append(Button(tr("Try an example"), show, name=f"example:{key}"))
        card.add(Label(VIEWS[key].blurb, wrap=True), None, Flow(*buttons))
        return card

    def _recent_card(self) -> Card:
        card = Card(tr("Recent"))
        empty = tr("Sheets that you open are listed here. Every change is saved by itself.")
        recent = LineView(tr("Recent files"), "recent", empty, fitted=False)
        recent.set_rows(
            [
                Line(
                    key=each.path,
                    spans=(
                        Span(shortened(each.name or Path(each.path).stem), bold=True),
                        Span(f"\n{shortened(Path(each.path).name, 50)}", "muted"),
                    ),
                    tip=each.path,
                )
                for each in self._desk.settings.recent
            ]
        )
        recent.triggered.connect(self._open_recent)
        ask = Button(tr("Open…"), partial(self._desk.ask_to_open, self), name="open")
        card.add(recent, row(ask, None), stretch=recent)
        return card

    def _open_recent(self, line: Line) -> None:
        self._desk.open([Path(line.key)], self)
