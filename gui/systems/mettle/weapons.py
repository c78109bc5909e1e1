"""Choosing what does the damage: a weapon, dice or a number; and whether it is Stun."""

from collections.abc import Mapping, Sequence
from functools import cache

from PySide6.QtCore import QSignalBlocker

from woundbox.core.files.presets import presets
from woundbox.core.mettle.presenter import weapon_detail
from woundbox.core.mettle.sheet import Weapon
from woundbox.core.text import shortened, tr
from woundbox.gui.widgets.controls import CheckBox, explain
from woundbox.gui.widgets.damage_field import DamageField
from woundbox.gui.widgets.layouts import row
from woundbox.gui.widgets.weapon_box import WeaponBox

_THROUGH_ARMOUR = "through armour"


@cache
def common_weapons() -> Sequence[Weapon]:
    return [Weapon(id=f"preset:{each['name']}", **each) for each in presets("mettle")["weapons"]]


def _label(weapon: Weapon) -> str:
    return f"{shortened(weapon.name)}, {weapon_detail(weapon)}"


class DamagePicker(DamageField):
    """A weapon, dice or a number, and whether it deals Stun."""

    may_ignore_armour = False

    def __init__(self, example: str) -> None:
        super().__init__(WeaponBox(example, _label))
        self.stun = CheckBox(tr("Stun"), name="stun")
        explain(self.stun, tr("Stun Damage, as unarmed attacks deal, cannot kill."))
        self.setLayout(row(self.damage, self.stun, stretch=self.damage))
        self.stun.toggled.connect(self.edited)

    def offer(self, weapons: Sequence[Weapon]) -> None:
        if self.damage.offer(weapons):
            self.read()

    def kinds(self) -> Mapping[str, str]:
        words = {"stun": "stun", tr("Stun"): "stun"}
        if self.may_ignore_armour:
            phrases = tr("ignores armour, ignoring armour, no armour, ignores armor, no armor")
            words |= dict.fromkeys(phrases.split(", "), _THROUGH_ARMOUR)
        return words

    @property
    def ignores_armour(self) -> bool:
        return bool(self.said and self.said.kind == _THROUGH_ARMOUR)

    def kind_of(self, weapon: Weapon) -> str:
        return "stun" if weapon.stun else ""

    def take_kind(self, kind: str | None) -> None:
        with QSignalBlocker(self.stun):
            self.stun.setChecked(kind == "stun")

    def switch_kind(self) -> None:
        self.stun.toggle()

    def clear(self) -> None:
        super().clear()
        self.stun.setChecked(False)
