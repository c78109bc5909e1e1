"""Choosing what does the damage: a weapon, dice or a number; and whether it is Stun."""

from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from woundbox.core.files.presets import presets
from woundbox.core.mettle.harm import amount_text
from woundbox.core.mettle.sheet import Weapon
from woundbox.core.text import shortened, tr
from woundbox.gui.widgets.controls import CheckBox, explain
from woundbox.gui.widgets.layouts import row
from woundbox.gui.widgets.weapon_box import WeaponBox


@cache
def common_weapons() -> Sequence[Weapon]:
    return [Weapon(id=f"preset:{each['name']}", **each) for each in presets("mettle")["weapons"]]


def weapon_detail(weapon: Weapon) -> str:
    cost = tr("{n} AP", n=weapon.cost) if weapon.cost else ""
    return ", ".join(filter(None, (amount_text(weapon.damage, weapon.stun), cost)))


def _label(weapon: Weapon) -> str:
    return f"{shortened(weapon.name)}, {weapon_detail(weapon)}"


class DamagePicker(QWidget):
    edited = Signal()

    def __init__(self, example: str) -> None:
        super().__init__()
        self.damage = WeaponBox(example, _label)
        self.stun = CheckBox(tr("Stun"), name="stun")
        explain(self.stun, tr("Stun Damage, as unarmed attacks deal, cannot kill."))
        self.setLayout(row(self.damage, self.stun, stretch=self.damage))
        self.damage.weapon_changed.connect(self._weapon_changed)
        self.damage.editTextChanged.connect(self.edited)
        self.stun.toggled.connect(self.edited)

    @property
    def amount(self) -> str:
        return str(weapon.damage) if (weapon := self.damage.weapon) else self.damage.currentText()

    def _weapon_changed(self, weapon: Weapon | None) -> None:
        self.stun.setChecked(bool(weapon and weapon.stun))
