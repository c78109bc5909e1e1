"""Choosing what does the damage: a weapon, dice or a number, and its type."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from woundbox.core.files.presets import presets
from woundbox.core.iapheia.derived import attack_type
from woundbox.core.iapheia.sheet import IapheiaSheet, Weapon
from woundbox.core.text import shortened, tr
from woundbox.gui.widgets.controls import ComboBox, TypingBox, explain
from woundbox.gui.widgets.layouts import row


def common_weapons() -> list[Weapon]:
    return [Weapon(id=f"preset:{each['name']}", **each) for each in presets("iapheia")["weapons"]]


def weapon_label(weapon: Weapon) -> str:
    return ", ".join(filter(None, (f"{shortened(weapon.name)} {weapon.damage}", weapon.type)))


class DamagePicker(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._weapons: dict[str, Weapon] = {}
        self.damage = TypingBox(tr("Damage"), tr("7, 2d6+1 or a weapon"), name="damage")
        self.kind = ComboBox(tr("Attack type"), name="type")
        self.kind.setMinimumContentsLength(7)
        explain(self.kind, tr("Some armour works against certain attack types only."))
        self.setLayout(row(self.damage, self.kind, stretch=self.damage))
        self.damage.editTextChanged.connect(self._text_changed)
        self.kind.currentIndexChanged.connect(self.edited)
        self._was_weapon = False

    def offer(self, weapons: Sequence[Weapon], sheets: Sequence[IapheiaSheet]) -> None:
        """`sheets` are those whose armour the type may matter to."""
        by_label = {weapon_label(weapon): weapon for weapon in reversed(weapons)}
        self._weapons = {w.id: w for w in weapons if by_label[weapon_label(w)] is w}
        self.damage.set_choices({key: weapon_label(w) for key, w in self._weapons.items()})
        types = ["melee", "bullet", *(weapon.type for weapon in weapons)]
        types += [name for sheet in sheets for piece in sheet.armour for name in piece.against]
        named = {key: key for key in map(attack_type, types) if key}
        self.kind.set_choices({"": tr("no type"), **named})

    @property
    def weapon(self) -> Weapon | None:
        """The one chosen, or whose name is typed."""
        text = self.damage.currentText().strip().casefold()
        named = (weapon for weapon in self._weapons.values() if weapon.name.casefold() == text)
        return self._weapons.get(self.damage.picked or "") or (next(named, None) if text else None)

    @property
    def dice(self) -> str:
        return self.weapon.damage if self.weapon else self.damage.currentText()

    @property
    def source(self) -> str:
        return self.weapon.name if self.weapon else ""

    def _text_changed(self) -> None:
        # A number typed over a weapon must not inherit the weapon's type.
        weapon = self.weapon
        if weapon or self._was_weapon:
            self.kind.choose(attack_type(weapon.type) if weapon else "")
        self._was_weapon = weapon is not None
        self.edited.emit()
