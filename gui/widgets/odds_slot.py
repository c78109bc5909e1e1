"""The place in a panel where odds are shown. It holds nothing until there are some."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from PySide6.QtWidgets import QBoxLayout, QVBoxLayout

from woundbox.core.dice.chance import Chance
from woundbox.gui.style.theme import Ink

if TYPE_CHECKING:
    from woundbox.core.dice.survival import Survival
    from woundbox.gui.widgets.odds_view import OddsView


class Share(Struct, frozen=True):
    name: str
    chance: Chance
    ink: Ink


class Bar(Struct, frozen=True):
    label: str
    shares: Sequence[Share]

    def in_words(self, exact: bool = False) -> str:
        shares = ", ".join(
            f"{share.name} {share.chance.in_full if exact else share.chance.percent()}"
            for share in self.shares
        )
        return f"{self.label}: {shares}" if self.label else shares


class Odds(Struct, frozen=True):
    """What to work out. Either function may raise `Refusal`."""

    key: object
    """All that the answers depend on."""
    bars: Callable[[], Sequence[Bar]]
    curve: "Callable[[], Survival] | None" = None


class OddsSlot(QVBoxLayout):
    def __init__(self, heading: QBoxLayout, roomy: bool) -> None:
        """Where it is not `roomy`, the survival curve is shown when asked, in place of the bars."""
        super().__init__()
        self._heading, self._roomy = heading, roomy
        self._view: OddsView | None = None

    def offer(self, odds: Odds | None) -> None:
        if odds and not self._view:
            from woundbox.gui.widgets import odds_view

            self._view = odds_view.OddsView(self._heading, self._roomy)
            self.addWidget(self._view)
        if self._view:
            self._view.offer(odds)


def odds_bar(label: str, chance: Chance, won: str, lost: str) -> Bar:
    against = Chance(chance.of - chance.ways, chance.of)
    return Bar(label, (Share(won, chance, "good"), Share(lost, against, "muted")))
