"""Choosing what does the damage: a weapon, dice or a number; and whether it is Stun."""

from collections.abc import Sequence
from functools import cache

from woundbox.core.errors import Refusal
from woundbox.core.files.presets import presets
from woundbox.core.mettle.harm import parse_damage
from woundbox.core.mettle.presenter import weapon_detail
from woundbox.core.mettle.sheet import Weapon
from woundbox.core.text import shortened, tr
from woundbox.gui.widgets.controls import CheckBox, explain
from woundbox.gui.widgets.layouts import row
from woundbox.gui.widgets.roll_then_confirm import DamageField
from woundbox.gui.widgets.weapon_box import WeaponBox


@cache
def common_weapons() -> Sequence[Weapon]:
    return [Weapon(id=f"preset:{each['name']}", **each) for each in presets("mettle")["weapons"]]


def _label(weapon: Weapon) -> str:
    return f"{shortened(weapon.name)}, {weapon_detail(weapon)}"


class DamagePicker(DamageField):
    """A weapon, dice or a number, and whether it deals Stun."""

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
    def has_dice(self) -> bool:
        try:
            return bool(parse_damage(self.text).terms)
        except Refusal:
            return False

    def clear(self) -> None:
        super().clear()
        self.stun.setChecked(False)

    def _weapon_changed(self, weapon: Weapon | None) -> None:
        self.stun.setChecked(bool(weapon and weapon.stun))
