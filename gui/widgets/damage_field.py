"""The one field in which a hit is typed as the GM says it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from woundbox.core.dice.source import Answer
from woundbox.core.errors import Refusal
from woundbox.core.text import tr
from woundbox.gui.widgets.weapon_box import WeaponBox

if TYPE_CHECKING:
    from woundbox.core.dice.hit_text import HitText


class DamageField(QWidget):
    """Reads what is typed or chosen. Each rule system adds a control for its kinds of damage."""

    edited = Signal()

    def __init__(self, damage: WeaponBox[Any]) -> None:
        super().__init__()
        self.damage = damage
        self.takes_grit = self.takes_later = False
        self.said: HitText | None = None
        """None while the field is empty, or has a `complaint`."""
        self.complaint = ""
        self._kind_said: str | None = None
        damage.editTextChanged.connect(self._text_changed)

    def kinds(self) -> Mapping[str, str]:
        """The words for kinds of damage, each with the kind that it means."""
        raise NotImplementedError

    def kind_of(self, weapon: Any) -> str:
        raise NotImplementedError

    def kind_implied(self, text: str) -> str | None:
        """The kind that other words of the text point to."""
        return None

    def take_kind(self, kind: str | None) -> None:
        """The text now names this kind, or a weapon of it. None if it names neither."""
        raise NotImplementedError

    def switch_kind(self) -> None:
        """Go to the next kind of damage."""
        raise NotImplementedError

    @property
    def is_empty(self) -> bool:
        return not self.damage.currentText().strip()

    @property
    def text(self) -> str:
        """The dice, the number or the bare faces: the weapon's, or as typed."""
        return self.said.damage if self.said else ""

    @property
    def answers(self) -> tuple[Answer, ...]:
        return self.said.answers if self.said else ()

    @property
    def weapon(self) -> Any:
        return self.damage.weapons.get(self.said.weapon) if self.said else None

    @property
    def source(self) -> str:
        return str(self.weapon.name) if self.weapon else self.said.source if self.said else ""

    def check(self) -> None:
        if self.complaint:
            raise Refusal(self.complaint)

    def text_without_faces(self) -> str:
        """For an attack, whose damage is rolled only if it hits. Raises `Refusal`."""
        from woundbox.core.dice.hit_text import as_number

        self.check()
        if self.answers:
            raise Refusal(tr("An attack’s faces go in the field for real faces."))
        return as_number(self.text)

    def clear(self) -> None:
        self.damage.empty()

    def read(self) -> None:
        """Read the text again: it has changed, or the weapons have."""
        self.said, self.complaint = None, ""
        if not self.is_empty:
            from woundbox.core.dice.hit_text import KnownWeapon, read_hit

            box = self.damage
            weapons = [
                KnownWeapon(each.id, each.name, str(each.damage), box.label_of(each))
                for each in box.weapons.values()
            ]
            try:
                self.said = read_hit(
                    box.currentText(),
                    weapons,
                    self.kinds(),
                    takes_grit=self.takes_grit,
                    takes_later=self.takes_later,
                )
            except Refusal as refusal:
                self.complaint = str(refusal)
                return
        kind = self.said.kind if self.said else None
        kind = self.kind_of(self.weapon) if kind is None and self.weapon else kind
        if kind is None and self.said:
            kind = self.kind_implied(self.damage.currentText())
        if kind != self._kind_said:
            self._kind_said = kind
            self.take_kind(kind)

    def _text_changed(self) -> None:
        self.read()
        self.edited.emit()
