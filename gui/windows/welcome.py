"""The window that greets someone with nothing open."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QLabel

from woundbox.core.files.presets import has_example
from woundbox.core.registry import SYSTEMS
from woundbox.core.text import shortened, tr
from woundbox.gui.models.rows import Line
from woundbox.gui.registry import VIEWS
from woundbox.gui.shell.base_window import FileTakingWindow
from woundbox.gui.shell.menus import Menus
from woundbox.gui.spans import Span
from woundbox.gui.style import theme
from woundbox.gui.style.settings import MOST_RECENT
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import GAP, MARGIN, Card, Columns, Flow, column, holding, row
from woundbox.gui.widgets.lines import LineView

if TYPE_CHECKING:
    from woundbox.gui.app.window_manager import WindowManager


class WelcomeWindow(FileTakingWindow):
    def __init__(self, desk: "WindowManager") -> None:
        super().__init__(desk)
        self.setWindowTitle("Woundbox")
        self.menus = Menus(self)
        em = theme.line(self)
        icon = QLabel(pixmap=QApplication.windowIcon().pixmap(em * 3, em * 3))
        icon.setAccessibleName("Woundbox")
        title = Label("Woundbox")
        title.setFont(theme.font(1.9, bold=True, serif=True))
        motto = Label(tr("For games in which injuries are more than a number."), "muted", wrap=True)
        words = column(title, motto, spacing=0)
        top = row(icon, words, stretch=words, spacing=MARGIN)
        top.setContentsMargins(MARGIN, MARGIN, MARGIN, 0)
        cards = [self._system_card(key) for key in SYSTEMS] + [self._table_card()]
        body = Columns([column(*cards, spacing=GAP), column(self._recent_card())], (19, 16))
        whole = column(top, body, stretch=body, spacing=0)
        whole.setContentsMargins(0, 0, 0, GAP)
        self.setCentralWidget(holding(whole))
        theme.fit(self, 44, 33)

    def _system_card(self, key: str) -> Card:
        card, desk = Card(SYSTEMS[key].title), self.desk
        buttons = [
            Button(tr("New character"), partial(desk.new_sheet, key), "primary", name=f"new:{key}")
        ]
        if has_example(key):
            show = partial(desk.new_example, key)
            buttons.append(Button(tr("Try an example"), show, name=f"example:{key}"))
        card.add(Label(VIEWS[key].blurb, wrap=True), None, Flow(*buttons))
        return card

    def _table_card(self) -> Card:
        card = Card(tr("For the GM"))
        blurb = tr("A table keeps everyone on one clock, and warns you who is bleeding out.")
        new = Button(tr("New table"), self.desk.new_table, name="new:table")
        example = Button(tr("Try an example"), self.desk.new_example_table, name="example:table")
        card.add(Label(blurb, wrap=True), None, Flow(new, example))
        return card

    def _recent_card(self) -> Card:
        card = Card(tr("Recent"))
        empty = tr("Sheets that you open are listed here. Every change is saved by itself.")
        recent = LineView(tr("Recent files"), "recent", empty, fitted=False)
        self._recent = recent
        self.list_recent()
        recent.triggered.connect(self._open_recent)
        ask = Button(tr("Open…"), partial(self.desk.ask_to_open, self), name="open")
        card.add(recent, row(ask, None), stretch=recent)
        return card

    def list_recent(self) -> None:
        self._recent.set_rows(
            [
                Line(
                    key=each.path,
                    spans=(
                        Span(shortened(each.name or Path(each.path).stem), bold=True),
                        Span(f"\n{shortened(Path(each.path).name, 50)}", "muted"),
                    ),
                    tip=each.path,
                )
                for each in self.desk.settings.recent[:MOST_RECENT]
            ]
        )

    def _open_recent(self, line: Line) -> None:
        self.desk.open([Path(line.key)], self)
