"""A field that lists weapons, and takes any other damage as text."""

from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from woundbox.core.text import tr
from woundbox.gui.widgets.inputs import TypingBox


class Named(Protocol):
    """What a `WeaponBox` needs to know of a weapon."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


W = TypeVar("W", bound=Named)


class WeaponBox(TypingBox, Generic[W]):
    """A box that lists weapons, and also takes typed damage."""

    def __init__(self, example: str, label: Callable[[W], str]) -> None:
        super().__init__(tr("Damage"), example, name="damage")
        self.label_of = label
        self.weapons: dict[str, W] = {}

    def offer(self, weapons: Sequence[W]) -> bool:
        """Returns whether they are other weapons than before."""
        by_label: dict[str, W] = {}
        for weapon in weapons:
            by_label.setdefault(self.label_of(weapon), weapon)
        before, self.weapons = self.weapons, {weapon.id: weapon for weapon in by_label.values()}
        self.set_choices({weapon.id: label for label, weapon in by_label.items()})
        return before != self.weapons

    def empty(self) -> None:
        self.setCurrentIndex(-1)
        self.field.setText("")

    def start_with(self, text: str) -> None:
        """Hold this text, selected, so that typing replaces it."""
        self.field.setText(text)
        self.field.selectAll()
