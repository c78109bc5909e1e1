"""Choosing what does the damage: a weapon, dice or a number; and whether it is Stun."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from woundbox.core.files.presets import presets
from woundbox.core.mettle.harm import amount_text
from woundbox.core.mettle.sheet import Weapon
from woundbox.core.text import shortened, tr
from woundbox.gui.widgets.controls import CheckBox, TypingBox, explain
from woundbox.gui.widgets.layouts import row


def common_weapons() -> list[Weapon]:
    return [Weapon(id=f"preset:{each['name']}", **each) for each in presets("mettle")["weapons"]]


def weapon_detail(weapon: Weapon) -> str:
    cost = tr("{n} AP", n=weapon.cost) if weapon.cost else ""
    return ", ".join(filter(None, (amount_text(weapon.damage, weapon.stun), cost)))


class DamagePicker(QWidget):
    edited = Signal()

    def __init__(self, example: str) -> None:
        super().__init__()
        self._weapons: dict[str, Weapon] = {}
        self._was_weapon = False
        self.damage = TypingBox(tr("Damage"), example, name="damage")
        self.stun = CheckBox(tr("Stun"), name="stun")
        explain(self.stun, tr("Stun Damage, as unarmed attacks deal, cannot kill."))
        self.setLayout(row(self.damage, self.stun, stretch=self.damage))
        self.damage.editTextChanged.connect(self._text_changed)
        self.stun.toggled.connect(self.edited)

    def offer(self, weapons: Sequence[Weapon]) -> None:
        labels = {f"{shortened(w.name)}, {weapon_detail(w)}": w for w in weapons}
        self._weapons = {weapon.id: weapon for weapon in labels.values()}
        self.damage.set_choices({weapon.id: label for label, weapon in labels.items()})

    @property
    def weapon(self) -> Weapon | None:
        return self._weapons.get(self.damage.picked or "")

    @property
    def amount(self) -> str:
        return str(self.weapon.damage) if self.weapon else self.damage.currentText()

    @property
    def source(self) -> str:
        return self.weapon.name if self.weapon else ""

    def _text_changed(self) -> None:
        weapon = self.weapon
        if weapon or self._was_weapon:
            self.stun.setChecked(bool(weapon and weapon.stun))
        self._was_weapon = weapon is not None
        self.edited.emit()
