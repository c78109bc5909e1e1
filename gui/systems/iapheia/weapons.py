"""Choosing what does the damage: a weapon, dice, faces or a number, and its type."""

from collections.abc import Mapping, Sequence
from functools import cache

from woundbox.core.files.presets import presets
from woundbox.core.iapheia.derived import attack_type, types_that_matter
from woundbox.core.iapheia.hit_display import USUAL_TYPES, type_implied
from woundbox.core.iapheia.sheet import IapheiaSheet, Weapon
from woundbox.core.text import shortened, tr
from woundbox.gui.widgets.damage_field import DamageField
from woundbox.gui.widgets.layouts import row
from woundbox.gui.widgets.roll_then_confirm import KIND_KEY
from woundbox.gui.widgets.type_chips import TypeChips
from woundbox.gui.widgets.weapon_box import WeaponBox

_MOST_CHIPS = 5


@cache
def common_weapons() -> Sequence[Weapon]:
    return [Weapon(id=f"preset:{each['name']}", **each) for each in presets("iapheia")["weapons"]]


def weapon_label(weapon: Weapon) -> str:
    return ", ".join(filter(None, (f"{shortened(weapon.name)} {weapon.damage}", weapon.type)))


class DamagePicker(DamageField):
    """The damage, and a button for each attack type where armour or a trait tells them apart."""

    def __init__(self, example: str = "") -> None:
        super().__init__(WeaponBox(example or tr("7, 2d6+1 or a weapon"), weapon_label))
        self.remembered = ""
        """The type, if neither the text nor a click gives one."""
        self._given: str | None = None
        self._guarded: list[str] = []
        """The types that the targets' armour and traits name."""
        tip = tr(
            "Some armour or traits work against certain attack types only. {key} changes the type.",
            key=KIND_KEY,
        )
        self._chips = TypeChips(tip)
        self._chips.chosen.connect(self.choose_kind)
        self.setLayout(row(self.damage, self._chips, stretch=self.damage))

    def offer(self, weapons: Sequence[Weapon], sheets: Sequence[IapheiaSheet]) -> None:
        """List these weapons, and the attack types that make a difference to `sheets`."""
        names = (name for sheet in sheets for name in types_that_matter(sheet))
        before, self._guarded = self._guarded, list(dict.fromkeys(names))
        if self.damage.offer(weapons) or before != self._guarded:
            self.read()
        self._show_chips()

    @property
    def kind(self) -> str:
        return self.remembered if self._given is None else self._given

    def kinds(self) -> Mapping[str, str]:
        of_weapons = (self.kind_of(weapon) for weapon in self.damage.weapons.values())
        types = {name: name for name in (*USUAL_TYPES, *self._guarded, *of_weapons)}
        return {**types, tr("no type"): "", "no type": ""}

    def kind_of(self, weapon: Weapon) -> str:
        return attack_type(weapon.type)

    def kind_implied(self, text: str) -> str | None:
        return type_implied(text)

    def take_kind(self, kind: str | None) -> None:
        self._given = kind

    def choose_kind(self, kind: str) -> None:
        self._given = kind
        self.edited.emit()

    def switch_kind(self) -> None:
        self._chips.choose_next()

    def clear(self) -> None:
        self._given = None
        super().clear()

    def _show_chips(self) -> None:
        wanted = []
        if self._guarded and not self.is_empty:
            unusual = [name for name in self._guarded if name not in USUAL_TYPES]
            wanted = sorted({*USUAL_TYPES, *unusual[: _MOST_CHIPS - 2], self.kind} - {""})
        self._chips.offer(wanted, self.kind)
