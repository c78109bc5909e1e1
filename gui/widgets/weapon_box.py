"""A field that takes a weapon, chosen or named, or any other damage as text."""

from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from PySide6.QtCore import Signal

from woundbox.core.text import tr
from woundbox.gui.widgets.inputs import TypingBox
from woundbox.gui.widgets.layouts import reveal


class Named(Protocol):
    """What a `WeaponBox` needs to know of a weapon."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


W = TypeVar("W", bound=Named)


class WeaponBox(TypingBox, Generic[W]):
    """A box that lists weapons, and also takes typed damage."""

    weapon_changed = Signal(object)
    """To a weapon, or from one to None: a number typed over it must not inherit its kind."""

    def __init__(self, example: str, label: Callable[[W], str]) -> None:
        super().__init__(tr("Damage"), example, name="damage")
        self._label = label
        self._weapons: dict[str, W] = {}
        self._last: W | None = None
        self.editTextChanged.connect(self._text_changed)
        self.field.textEdited.connect(self._come_into_view)

    def offer(self, weapons: Sequence[W]) -> None:
        by_label: dict[str, W] = {}
        for weapon in weapons:
            by_label.setdefault(self._label(weapon), weapon)
        self._weapons = {weapon.id: weapon for weapon in by_label.values()}
        self.set_choices({weapon.id: label for label, weapon in by_label.items()})

    @property
    def weapon(self) -> W | None:
        text = self.currentText().strip().casefold()
        named = (each for each in self._weapons.values() if text and each.name.casefold() == text)
        return self._weapons.get(self.picked or "") or next(named, None)

    @property
    def source(self) -> str:
        return self.weapon.name if self.weapon else ""

    def empty(self) -> None:
        self.setCurrentIndex(-1)
        self.field.setText("")

    def _come_into_view(self) -> None:
        """Scroll to the field and its forecast. It can have the focus while out of sight."""
        reveal(self, self.rect().adjusted(0, 0, 0, 3 * self.height()))

    def _text_changed(self) -> None:
        if self.weapon != self._last:
            self._last = self.weapon
            self.weapon_changed.emit(self._last)
