"""The Play tab: its cards, in as many columns as the window has room for."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from woundbox.core.display.sheet import cards_in_use
from woundbox.core.registry import presenter_of
from woundbox.core.sheet import shared_part
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.layouts import GAP, Page, column, row
from woundbox.gui.windows.sheet.cards import GearCard, HazardsCard, LogCard, RollsCard

Arrangement = Sequence[tuple[int, str]]
"""For each column, its least width in lines of text and the names of its cards."""

_ARRANGEMENTS: Sequence[Arrangement] = (
    (
        (20, "rolls weapons armour"),
        (44, "wounds hit tracks"),
        (19, "abilities"),
        (16, "magic pack"),
        (15, "hazards dice"),
        (15, "log"),
    ),
    (
        (16, "rolls weapons armour"),
        (32, "wounds hit tracks"),
        (18, "abilities"),
        (16, "magic pack"),
        (16, "hazards dice log"),
    ),
    (
        (13, "rolls weapons armour tracks"),
        (23, "wounds hit pack"),
        (14, "magic abilities"),
        (13, "hazards dice log"),
    ),
    (
        (13, "rolls weapons armour pack tracks"),
        (24, "wounds hit magic abilities"),
        (14, "hazards dice log"),
    ),
    ((24, "wounds hit magic abilities log"), (14, "rolls dice hazards weapons armour pack tracks")),
    ((0, "wounds hit rolls dice weapons armour hazards magic abilities pack tracks log"),),
)
"""The first that fits is used. A column with none of its cards takes no room."""
_OF_FIXED_HEIGHT = ("rolls", "wounds", "hazards", "dice")


class PlayPage(Page):
    """Holds the Play tab's cards. Those that few characters need are made when first wanted."""

    def __init__(self, handle: SheetHandle[Any], **cards: QWidget) -> None:
        self._row = row(spacing=GAP)
        super().__init__(self._row)
        self._handle, self._cards = handle, dict[str, QWidget]()
        self._columns: list[QVBoxLayout] = []
        self._arranged: list[tuple[int, list[str]]] = []
        self._optional: set[str] = set()
        self._in_use: set[str] = set()
        self._has_texts = False
        if presenter_of(handle.sheet).rolls_title:
            cards["rolls"] = RollsCard(handle)
        cards |= {name: GearCard(handle, name) for name in handle.display.gear}
        for name, card in (
            cards | {"hazards": HazardsCard(handle), "log": LogCard(handle)}
        ).items():
            self._adopt(name, card)
        handle.follow_display(self._show_cards_in_use)

    def _adopt(self, name: str, card: QWidget) -> None:
        # Then a column's width does not depend on what is in it.
        card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._cards[name] = card

    def _show_cards_in_use(self) -> None:
        in_use = cards_in_use(self._handle.sheet)
        own = shared_part(self._handle.sheet)
        has_texts = bool(own.templates or own.abilities)
        if self._arranged and (in_use, has_texts) == (self._in_use, self._has_texts):
            return
        self._in_use, self._has_texts = in_use, has_texts
        for name in in_use - self._optional:
            from woundbox.gui.windows.sheet.character_cards import play_card

            self._optional.add(name)
            self._adopt(name, play_card(self._handle, name))
        self.fit()

    def fit(self) -> None:
        shown = self._cards.keys() - (self._optional - self._in_use)
        for arrangement in _ARRANGEMENTS:
            columns = [(w, [n for n in names.split() if n in shown]) for w, names in arrangement]
            alone = next((names for _, names in columns if names == ["abilities"]), None)
            if alone and not self._has_texts:  # A scar or a level does not fill a column.
                columns[0][1].append(alone.pop())
            columns = [(width, names) for width, names in columns if names]
            if sum(width for width, _ in columns) <= self.room:
                break
        if columns != self._arranged:
            self._arrange(columns)
            for name in self._optional:
                self._cards[name].setVisible(name in shown)

    def _arrange(self, columns: list[tuple[int, list[str]]]) -> None:
        """Only the layouts change, so that the focus stays where it is."""
        self._arranged = columns
        for layout in self._columns:
            for card in self._cards.values():
                layout.removeWidget(card)
            self._row.removeItem(layout)
            layout.deleteLater()
        self._columns = []
        for width, names in columns:
            cards = [self._cards[name] for name in names]
            last = None if names[-1] in _OF_FIXED_HEIGHT else cards[-1]
            layout = column(*cards, *(() if last else (None,)), stretch=last, spacing=GAP)
            self._columns.append(layout)
            self._row.addLayout(layout, width)
