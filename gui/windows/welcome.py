"""The window that greets someone with nothing open."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLabel

from woundbox.core.files.presets import has_example
from woundbox.core.presentation.rows import Line
from woundbox.core.registry import PRESENTERS, SYSTEMS
from woundbox.core.text import shortened, tr
from woundbox.gui.shell.base_window import BaseWindow
from woundbox.gui.shell.context import NEW_TABLE, WindowContext
from woundbox.gui.shell.menus import CommonMenus
from woundbox.gui.spans import Span
from woundbox.gui.style import theme
from woundbox.gui.style.icon import program_icon
from woundbox.gui.style.settings import MOST_RECENT, Placement, distinctions_of
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import GAP, MARGIN, Card, Columns, Flow, column, holding, row
from woundbox.gui.widgets.lines import LineView
from woundbox.gui.widgets.menus import Menu


class WelcomeWindow(BaseWindow):
    """Offers a new character of each rule system, a new table, and the recent files."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self.setWindowTitle("Woundbox")
        self.commands.fill_menu_bar(self.menuBar())
        context.settings.recent_changed.connect(self._list_recent)
        em = theme.line(self)
        icon = QLabel(pixmap=program_icon().pixmap(em * 3, em * 3))
        icon.setAccessibleName("Woundbox")
        title = Label("Woundbox")
        title.setFont(theme.font(1.9, bold=True, serif=True))
        motto = Label(tr("For games in which injuries are more than a number."), "muted", wrap=True)
        words = column(title, motto, spacing=0)
        top = row(icon, words, stretch=words, spacing=MARGIN)
        top.setContentsMargins(MARGIN, MARGIN, MARGIN, 0)
        cards = [self._system_card(key) for key in SYSTEMS] + [self._table_card()]
        recent = self._recent_card()
        right = column(recent, self._games_card(), stretch=recent, spacing=GAP)
        body = Columns([column(*cards, spacing=GAP), right], (19, 16))
        whole = column(top, body, stretch=body, spacing=0)
        whole.setContentsMargins(0, 0, 0, GAP)
        self.setCentralWidget(holding(whole))
        theme.fit(self, 44, 33)

    def menus(self) -> Sequence[Menu]:
        common = CommonMenus(self)
        return (common.file(), common.view(), common.window(), common.help())

    def _system_card(self, key: str) -> Card:
        card, new = Card(SYSTEMS[key].title), self.context.navigator.new
        buttons = [Button(tr("New character"), partial(new, key), "primary", name=f"new:{key}")]
        if has_example(key):
            show = partial(new, key, example=True)
            buttons.append(Button(tr("Try an example"), show, name=f"example:{key}"))
        card.add(Label(PRESENTERS[key].blurb, wrap=True), None, Flow(*buttons))
        return card

    def _games_card(self) -> Card:
        """It names no game, so that it needs no file to be read, and stays this size."""
        card, menus = Card(tr("Other games")), CommonMenus(self)
        more = Button(tr("More games…"), menus.show_games, name="more_games")
        own = Button(tr("Your own rules…"), menus.start_own_rules, "quiet", name="own_rules")
        blurb = tr("More games come with Woundbox, and you can write your own.")
        card.add(Label(blurb, wrap=True), Flow(more, own))
        return card

    def _table_card(self) -> Card:
        card = Card(tr("For the GM"))
        blurb = tr("A table keeps everyone on one clock, and warns you who is bleeding out.")
        new = Button(
            tr("New table"), partial(self.context.navigator.new, NEW_TABLE), name="new:table"
        )
        show = partial(self.context.navigator.new, NEW_TABLE, example=True)
        example = Button(tr("Try an example"), show, name="example:table")
        card.add(Label(blurb, wrap=True), None, Flow(new, example))
        return card

    def _recent_card(self) -> Card:
        card = Card(tr("Recent"))
        empty = tr("Sheets that you open are listed here. Every change is saved by itself.")
        recent = LineView(tr("Recent files"), "recent", empty, fitted=False)
        self._recent = recent
        self._list_recent()
        recent.triggered.connect(self._open_recent)
        ask = self.commands.button("open", tr("Open…"))
        join = self.commands.button("join", tr("Join a table…"), "quiet")
        card.add(recent, row(ask, None, join), stretch=recent)
        return card

    def _list_recent(self) -> None:
        recent = self.context.settings.current.recent[:MOST_RECENT]
        self._recent.set_rows(
            [
                Line(
                    key=each.path,
                    spans=(*_name_of(each), Span(f"\n{_place_of(each, distinction)}", "muted")),
                    tip=each.path,
                )
                for each, distinction in zip(recent, distinctions_of(recent), strict=True)
            ]
        )

    def _open_recent(self, line: Line) -> None:
        self.context.navigator.open([Path(line.key)], self)


def _place_of(recent: Placement, distinction: str) -> str:
    file = Path(recent.path).name
    shown = (each for each in distinction.split(" · ") if each and each != file)
    return " · ".join((*shown, shortened(file, 50)))


def _name_of(recent: Placement) -> tuple[Span, ...]:
    name = shortened(recent.name or Path(recent.path).stem)
    if not recent.dead:
        return (Span(name, bold=True),)
    return Span(name, "muted", bold=True, struck=True), Span(
        "  " + tr("† dead"), "fatal", bold=True
    )
