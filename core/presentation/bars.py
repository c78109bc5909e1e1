"""Odds as a panel shows them: bars that are shared out among the possible results."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from woundbox.core.dice.chance import Chance
from woundbox.core.dice.survival import Survival
from woundbox.core.presentation.spans import Ink


class Share(Struct, frozen=True):
    """One result's part of a bar."""

    name: str
    chance: Chance
    ink: Ink

    def beside(self, chance: str) -> str:
        """A name that ends in a number is kept apart from it."""
        return f"{self.name}{':' * self.name[-1:].isdigit()} {chance}"


class Bar(Struct, frozen=True):
    """The chances of all the results of one roll."""

    label: str
    shares: Sequence[Share]

    def in_words(self, exact: bool = False) -> str:
        shares = ", ".join(
            share.beside(share.chance.in_full if exact else share.chance.percent())
            for share in self.shares
        )
        return f"{self.label}: {shares}" if self.label else shares


class Odds(Struct, frozen=True):
    """Odds still to be worked out, which may be slow. Either function may raise `Refusal`."""

    key: object
    """All that the answers depend on."""
    bars: Callable[[], Sequence[Bar]]
    curve: Callable[[], Survival] | None = None


def odds_bar(label: str, chance: Chance, won: str, lost: str) -> Bar:
    return Bar(label, (Share(won, chance, "good"), Share(lost, chance.opposite(), "muted")))
