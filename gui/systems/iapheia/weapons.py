"""Choosing what does the damage: a weapon, dice, faces or a number, and its type."""

from collections.abc import Mapping, Sequence
from functools import cache, partial

from woundbox.core.files.presets import presets
from woundbox.core.iapheia.derived import attack_type
from woundbox.core.iapheia.hit_display import type_implied
from woundbox.core.iapheia.sheet import IapheiaSheet, Weapon
from woundbox.core.text import shortened, tr
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.damage_field import DamageField
from woundbox.gui.widgets.layouts import Flow, row
from woundbox.gui.widgets.roll_then_confirm import KIND_KEY
from woundbox.gui.widgets.weapon_box import WeaponBox

_USUAL_TYPES = ("bullet", "melee")
_MOST_CHIPS = 5


@cache
def common_weapons() -> Sequence[Weapon]:
    return [Weapon(id=f"preset:{each['name']}", **each) for each in presets("iapheia")["weapons"]]


def weapon_label(weapon: Weapon) -> str:
    return ", ".join(filter(None, (f"{shortened(weapon.name)} {weapon.damage}", weapon.type)))


class DamagePicker(DamageField):
    """The damage, and a button for each attack type where some armour tells them apart."""

    def __init__(self, example: str = "") -> None:
        super().__init__(WeaponBox(example or tr("7, 2d6+1 or a weapon"), weapon_label))
        self.remembered = ""
        """The type, if neither the text nor a click gives one."""
        self._given: str | None = None
        self._guarded: list[str] = []
        """The types that the targets' armour names."""
        self._chips: dict[str, Button] = {}
        self._chip_row = Flow(spacing=4, right=True)
        self.setLayout(row(self.damage, self._chip_row, stretch=self.damage))

    def offer(self, weapons: Sequence[Weapon], sheets: Sequence[IapheiaSheet]) -> None:
        """List these weapons, and the attack types that the armour of `sheets` names."""
        names = (name for sheet in sheets for piece in sheet.armour for name in piece.against)
        before, self._guarded = (
            self._guarded,
            list(dict.fromkeys(filter(None, map(attack_type, names)))),
        )
        if self.damage.offer(weapons) or before != self._guarded:
            self.read()
        self._show_chips()

    @property
    def kind(self) -> str:
        return self.remembered if self._given is None else self._given

    def kinds(self) -> Mapping[str, str]:
        of_weapons = (self.kind_of(weapon) for weapon in self.damage.weapons.values())
        types = {name: name for name in (*_USUAL_TYPES, *self._guarded, *of_weapons)}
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
        if self._chips:
            order = ["", *self._chips, ""]
            self.choose_kind(order[order.index(self.kind) + 1])

    def clear(self) -> None:
        self._given = None
        super().clear()

    def _show_chips(self) -> None:
        wanted = []
        if self._guarded and not self.is_empty:
            wanted = sorted({*_USUAL_TYPES, *self._guarded[: _MOST_CHIPS - 2], self.kind} - {""})
        if wanted != list(self._chips):
            for chip in self._chips.values():
                self._chip_row.discard(chip)
            self._chips = {kind: self._chip(kind) for kind in wanted}
        for kind, chip in self._chips.items():
            chip.setChecked(kind == self.kind)

    def _chip(self, kind: str) -> Button:
        tip = tr(
            "Some armour works against certain attack types only. {key} changes the type.",
            key=KIND_KEY,
        )
        toggle = partial(self._toggle, kind)
        chip = Button(shortened(kind, 10), toggle, "choice", name=f"type:{kind}", tip=tip)
        chip.setCheckable(True)
        self._chip_row.append(chip)
        chip.show()
        return chip

    def _toggle(self, kind: str) -> None:
        self.choose_kind("" if kind == self.kind else kind)
