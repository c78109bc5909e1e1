"""The games that come from rule files, and the start of a new one."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from woundbox.core.authoring import installing
from woundbox.core.errors import Refusal
from woundbox.core.files import envelope, games
from woundbox.core.presentation.spans import Span
from woundbox.core.text import tr
from woundbox.gui.shell.context import Navigator
from woundbox.gui.widgets import dialogs
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.dialogs import Dialog
from woundbox.gui.widgets.inputs import ComboBox, LineEdit
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import GAP, Card, Flow, Scroller, column, holding, labelled, row
from woundbox.gui.widgets.menus import MenuCommand, pop_up_under
from woundbox.gui.widgets.span_label import SpanLabel


class GamesDialog(Dialog):
    """A card for each installed game, each draft, and each file that cannot be used."""

    def __init__(self, parent: QWidget, navigator: Navigator, table: str = "") -> None:
        """A character made for a `table` is seated there."""
        super().__init__(parent, tr("More games"), 36, 36)
        self._asker, self._navigator, self._table = parent, navigator, table
        self._list = column()
        self._cards: QWidget | None = None
        own = Button(tr("Your own rules…"), partial(self._leave_for, self._own), name="own_rules")
        install = Button(tr("Install from a file…"), self._choose_file, name="install")
        others = holding(Flow(own, install))
        buttons = row(others, Button(tr("Close"), self.reject), stretch=others)
        scroller = Scroller(self._list)
        self.lay_out(scroller, buttons, stretch=scroller)
        self._fill()

    def _fill(self) -> None:
        if self._cards:
            self._cards.hide()
            self._cards.deleteLater()
        self._cards = holding(column(*self._all_cards(), None, spacing=GAP))
        self._list.addWidget(self._cards)

    def _all_cards(self) -> Iterator[Card]:
        shelf = games.shelf()
        for path in installing.unfinished_drafts():
            yield self._file_card(path, tr("A draft, with changes that are not installed."))
        yield from map(self._game_card, sorted(shelf.games.values(), key=lambda g: g.is_shipped))
        for path, fault in shelf.faults.items():
            yield self._file_card(path, tr("This file cannot be used. {cause}", cause=fault))

    def _game_card(self, game: games.Game) -> Card:
        system, new = game.system, self._navigator.new
        card, key = Card(system.title, name=f"game:{system.key}"), system.key
        card.heading.addWidget(Label(tr("version {n}", n=system.version), "muted"))
        make = partial(self._leave_for, partial(new, key, table=self._table))
        buttons = [Button(tr("New character"), make, "primary", name=f"new:{key}")]
        if system.book.declared.character:
            show = partial(self._leave_for, partial(new, key, example=True))
            buttons.append(Button(tr("Try an example"), show, name=f"example:{key}"))
        if not game.is_shipped:
            edit = partial(self._leave_for, partial(self._edit_text, system.book.text, key))
            buttons.append(Button(tr("Edit the rules"), edit, name=f"edit:{key}"))
            more = partial(self._offer_more, game)
            buttons.append(Button(f"{tr('More')} ▾", more, "quiet", name=f"more:{key}"))
        card.add(Label(system.presenter.blurb, wrap=True), Flow(*buttons))
        return card

    def _file_card(self, path: Path, text: str) -> Card:
        card = Card(path.name, name=f"file:{path.name}")
        edit = Button(tr("Edit"), partial(self._edit_file, path), name=f"edit:{path.name}")
        retire = partial(self._remove, partial(installing.retire, path))
        card.add(
            Label(text, wrap=True), Flow(edit, Button(tr("Remove"), retire, "quiet", name="remove"))
        )
        return card

    def _offer_more(self, game: games.Game) -> None:
        folder = QUrl.fromEncoded(game.path.parent.as_uri().encode())
        remove = partial(self._remove, partial(installing.uninstall, game.system.key))
        tip = tr("Sheets keep their own copy. The file moves to the folder “earlier”.")
        rows = (
            MenuCommand(
                "show", tr("Show in its folder"), partial(QDesktopServices.openUrl, folder)
            ),
            MenuCommand("remove", tr("Remove"), remove, tip=tip),
        )
        pop_up_under(self.findChildren(Button, f"more:{game.system.key}")[-1], rows)

    def _remove(self, remove: Callable[[], object]) -> None:
        try:
            remove()
        except Refusal as refusal:
            dialogs.tell(tr("Not removed"), str(refusal), asker=self)
        self._navigator.rules_installed()
        self._fill()

    def _edit_file(self, path: Path) -> None:
        try:
            with envelope.reading(path):
                text = games.read_text(path)
        except Refusal as refusal:
            dialogs.tell(tr("Cannot open"), str(refusal), asker=self)
        else:
            self._leave_for(partial(self._edit_text, text, path.stem))

    def _edit_text(self, text: str, stem: str) -> None:
        self._navigator.edit_rules(text, stem, self._asker)

    def _own(self) -> None:
        OwnRulesDialog(self._asker, self._navigator).open()

    def _choose_file(self) -> None:
        def install(paths: list[Path]) -> None:
            self._leave_for(partial(self._navigator.open, paths, self._asker))

        kinds = f"{tr('Rule files')} (*{games.SUFFIX})"
        dialogs.choose_files(self, tr("Install from a file"), Path.home(), kinds, install)

    def _leave_for(self, action: Callable[[], object]) -> None:
        self.accept()
        action()


class OwnRulesDialog(Dialog):
    """Asks for a new game's name, and for the game that it starts as a copy of."""

    def __init__(self, parent: QWidget, navigator: Navigator) -> None:
        super().__init__(parent, tr("Your own rules"), 27, 16)
        self._asker, self._navigator = parent, navigator
        self._games, installed = installing.starting_points(), games.shelf().games.values()
        self._name = LineEdit(tr("The name of your game"), name="game_name")
        self._name.returnPressed.connect(self._start)
        titles = {key: game.title for key, game in self._games.items()}
        self._base = ComboBox(tr("Start from a copy of"), titles, name="base")
        self._base.currentIndexChanged.connect(self._describe)
        self._about = SpanLabel("about_base")
        start = Button(tr("Open the editor"), self._start, "primary", name="start")
        buttons = row(None, Button(tr("Cancel"), self.reject), start)
        earlier = Button(tr("Edit one of yours…"), self._list, "quiet", name="list")
        fields = (labelled(each.accessibleName(), each) for each in (self._name, self._base))
        self.lay_out(*fields, self._about, Flow(earlier), buttons, stretch=self._about)
        earlier.setVisible(bool(installing.drafts()) or not all(g.is_shipped for g in installed))
        self._describe()

    def _describe(self) -> None:
        self._about.set_spans([Span(self._games[self._base.key].presenter.blurb, "muted")])

    def _list(self) -> None:
        self.accept()
        GamesDialog(self._asker, self._navigator).open()

    def _start(self) -> None:
        try:
            key, text = installing.copy_called(self._games[self._base.key], self._name.text())
        except Refusal as refusal:
            self._about.set_spans([Span(str(refusal), "grave")])
            self._name.setFocus()
            return
        self.accept()
        self._navigator.edit_rules(text, key, self._asker)
