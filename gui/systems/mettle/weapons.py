"""Choosing what does the damage: a weapon, dice or a number; whether it is Stun, and its type."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from PySide6.QtCore import QSignalBlocker

from woundbox.core.files.presets import presets
from woundbox.core.mettle.harm import STUN, weapon_detail
from woundbox.core.mettle.sheet import MettleSheet, Weapon
from woundbox.core.text import shortened, tr
from woundbox.core.traits import attack_type, types_named
from woundbox.gui.widgets.controls import CheckBox, explain
from woundbox.gui.widgets.damage_field import DamageField
from woundbox.gui.widgets.layouts import column, row
from woundbox.gui.widgets.type_chips import TypeChips
from woundbox.gui.widgets.weapon_box import WeaponBox

_THROUGH_ARMOUR = "through armour"
_MOST_CHIPS = 6


@cache
def common_weapons() -> Sequence[Weapon]:
    return [Weapon(id=f"preset:{each['name']}", **each) for each in presets("mettle")["weapons"]]


def _label(weapon: Weapon) -> str:
    return f"{shortened(weapon.name)}, {weapon_detail(weapon)}"


class DamagePicker(DamageField):
    """A weapon, dice or a number, and whether it deals Stun. Types show only if a trait asks."""

    may_ignore_armour = False

    def __init__(self, example: str) -> None:
        super().__init__(WeaponBox(example, _label))
        self.stun = CheckBox(tr("Stun"), name="stun")
        explain(self.stun, tr("Stun Damage, as unarmed attacks deal, cannot kill."))
        self.type = ""
        self._type_said = ""
        self._guarded: list[str] = []
        """The types that the targets' traits name."""
        self._chips = TypeChips(tr("A trait works against this attack type."))
        self._chips.chosen.connect(self.choose_type)
        fields = row(self.damage, self.stun, stretch=self.damage)
        self.setLayout(column(fields, self._chips, spacing=2))
        self.stun.toggled.connect(self.edited)

    def offer(self, weapons: Sequence[Weapon], sheets: Sequence[MettleSheet] = ()) -> None:
        """List these weapons, and the attack types that the traits of `sheets` name."""
        named = types_named(trait for sheet in sheets for trait in sheet.traits)
        before, self._guarded = self._guarded, [name for name in named if name != STUN]
        if self.damage.offer(weapons) or before != self._guarded:
            self.read()
        self._show_chips()

    def read(self) -> None:
        """A hit may be Stun and of a type at once, so its type is read apart from its kind."""
        super().read()
        text, own = self.damage.currentText().casefold(), ""
        if weapon := self.weapon:  # The name of a fire axe does not make it fire.
            text, own = text.replace(weapon.name.casefold(), ""), attack_type(weapon.type)
        stems = ((name, re.escape(name.removesuffix("s") or name)) for name in self._guarded)
        typed = (name for name, stem in stems if re.search(rf"\b{stem}s?\b", text))
        said = "" if self.complaint else next(typed, own)
        if said != self._type_said:
            self.type = self._type_said = said
        self._show_chips()

    def choose_type(self, name: str) -> None:
        self.type = name
        self._show_chips()
        self.edited.emit()

    def _show_chips(self) -> None:
        shown = [] if self.is_empty else self._guarded[:_MOST_CHIPS]
        if self.type in self._guarded[_MOST_CHIPS:]:
            shown.append(self.type)
        self._chips.offer(shown, self.type)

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
        self.type = ""
        super().clear()
        self.stun.setChecked(False)
