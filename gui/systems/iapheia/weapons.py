"""Choosing what does the damage: a weapon, dice or a number, and its type."""

from collections.abc import Sequence
from functools import cache

from woundbox.core.errors import Refusal
from woundbox.core.files.presets import presets
from woundbox.core.iapheia.damage import parse_damage
from woundbox.core.iapheia.derived import attack_type
from woundbox.core.iapheia.sheet import IapheiaSheet, Weapon
from woundbox.core.text import shortened, tr
from woundbox.gui.widgets.controls import explain
from woundbox.gui.widgets.inputs import ComboBox
from woundbox.gui.widgets.layouts import row
from woundbox.gui.widgets.roll_then_confirm import DamageField
from woundbox.gui.widgets.weapon_box import WeaponBox


@cache
def common_weapons() -> Sequence[Weapon]:
    return [Weapon(id=f"preset:{each['name']}", **each) for each in presets("iapheia")["weapons"]]


def weapon_label(weapon: Weapon) -> str:
    return ", ".join(filter(None, (f"{shortened(weapon.name)} {weapon.damage}", weapon.type)))


class DamagePicker(DamageField):
    """A weapon, dice or a number, and its attack type."""

    def __init__(self) -> None:
        super().__init__()
        self.damage = WeaponBox(tr("7, 2d6+1 or a weapon"), weapon_label)
        self.kind = ComboBox(tr("Attack type"), name="type")
        self.kind.setMinimumContentsLength(7)
        explain(self.kind, tr("Some armour works against certain attack types only."))
        self.setLayout(row(self.damage, self.kind, stretch=self.damage))
        self.damage.weapon_changed.connect(self._weapon_changed)
        self.damage.editTextChanged.connect(self.edited)
        self.kind.currentIndexChanged.connect(self.edited)

    def offer(self, weapons: Sequence[Weapon], sheets: Sequence[IapheiaSheet]) -> None:
        """List these weapons, and the attack types that they or the armour of `sheets` name."""
        self.damage.offer(weapons)
        types = ["melee", "bullet", *(weapon.type for weapon in weapons)]
        types += [name for sheet in sheets for piece in sheet.armour for name in piece.against]
        named = {key: key for key in map(attack_type, types) if key}
        self.kind.set_choices({"": tr("no type"), **named})

    @property
    def has_dice(self) -> bool:
        try:
            return parse_damage(self.text).count > 0
        except Refusal:
            return False

    def clear(self) -> None:
        super().clear()
        self.kind.choose("")

    def _weapon_changed(self, weapon: Weapon | None) -> None:
        self.kind.choose(attack_type(weapon.type) if weapon else "")
