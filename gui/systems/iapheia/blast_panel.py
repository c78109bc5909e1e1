"""Hit selected, by Iapheia rules."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QFormLayout

from woundbox.core.actions.blast import Save
from woundbox.core.dice.chance import Chance
from woundbox.core.dice.source import Die
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.iapheia import derived, group
from woundbox.core.iapheia.hit_display import GRIT_NEEDS_FACES, has_faces, last_type, other_type
from woundbox.core.iapheia.sheet import ABILITIES, IapheiaSheet
from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr
from woundbox.gui.session.handles import SheetHandle, TableHandle
from woundbox.gui.spans import Span
from woundbox.gui.systems.iapheia.weapons import DamagePicker, common_weapons
from woundbox.gui.widgets.blast import BLAST_HINT, blast_title
from woundbox.gui.widgets.blast_options import BlastOptions
from woundbox.gui.widgets.blast_panel import BlastMixin
from woundbox.gui.widgets.inputs import SpinBox
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import Flow, holding
from woundbox.gui.widgets.roll_then_confirm import KIND_KEY, RollThenConfirmPanel

_MOST_GRIT_FIELDS = 20


class BlastPanel(BlastMixin[IapheiaSheet], RollThenConfirmPanel[IapheiaSheet]):
    """One roll of damage against several targets, each of whom may spend Grit."""

    kind = IapheiaSheet

    def __init__(self, first: SheetHandle[Any], targets: Sequence[Sheet]) -> None:
        picker = self._picker = DamagePicker(tr("9 or 5 4 or 2d6 or pistol 6 3 2"))
        super().__init__(first, blast_title(targets), "blast_panel", picker)
        self.options = BlastOptions()
        self._has_faces = False
        """Whether there are dice for Grit to cut."""
        self._other_type: str | None = None
        self._grit: dict[str, SpinBox] = {}
        self._chosen: dict[str, int] = {}
        """The Grit chosen for earlier targets, who may be selected again."""
        self._grit_rows = QFormLayout()
        self._grit_rows.setContentsMargins(0, 0, 0, 0)
        self._grit_fields = holding(self._grit_rows)
        buttons = Flow(self.options.button, self.cancel_button, self.confirm_button, right=True)
        self.add(picker, self.dice, self._grit_fields, self.forecast, buttons, None)
        self.add_options()
        self._aim(targets)

    def follow_selection(self, table: TableHandle) -> None:
        targets = table.victims()
        if {sheet.id for sheet in targets} != set(self.targets):
            self.handle = table.of(targets[0].id) if targets else self.handle
            self._aim(targets)

    def _aim(self, targets: Sequence[Sheet]) -> None:
        """Any dice stay held, and each target keeps the Grit chosen for them."""
        self.aim(targets)
        self._chosen |= {who: spin.value() for who, spin in self._grit.items()}
        self._grit = {}
        while self._grit_rows.rowCount():
            self._grit_rows.removeRow(0)
        for sheet in [each for each in self.answered_here if each.grit][:_MOST_GRIT_FIELDS]:
            label = tr("Grit of {name}", name=shortened(sheet.called, 20))
            spin = SpinBox(
                label, 0, sheet.grit, self._chosen.get(sheet.id, 0), name=f"grit:{sheet.id}"
            )
            spin.valueChanged.connect(self.refresh)
            spin.complaint_changed.connect(self.refresh)
            spin.entered.connect(self.advance)
            self._grit[sheet.id] = spin
            self._grit_rows.addRow(Label(label), spin)
        self.refresh()

    def action(self) -> group.Blast:
        picker, options = self._picker, self.options
        return group.Blast(
            self._grit_spent(),
            picker.text,
            picker.kind,
            picker.source,
            options.thrower,
            options.save,
        )

    def save_stats(self, victims: Sequence[IapheiaSheet]) -> Mapping[str, str]:
        return {stat: derived.stat_title(stat) for stat in ("save", *ABILITIES, "defence")}

    def chance_to_save(self, sheet: IapheiaSheet, save: Save) -> Chance:
        return derived.chance_to_pass(sheet, save.stat)

    def _grit_spent(self) -> dict[str, int]:
        held = self._has_faces
        return {
            who: self._grit[who].value() if held and who in self._grit else 0
            for who in self.targets
        }

    def refresh(self) -> None:
        self.offer_options()
        ours, thrower = self.victims, self.thrower
        self._picker.remembered = last_type(ours[0]) if ours else ""
        self._picker.offer([*(thrower.weapons if thrower else ()), *common_weapons()], ours)
        plain = self._with_no_grit()
        self._has_faces = bool(plain and has_faces(plain.events))
        self._grit_fields.setVisible(self._has_faces and bool(self._grit))
        outcome = self.show_stage()
        self._other_type = None
        if outcome and plain:
            self._add_notes(ours, plain)
        self.show_hint_if_idle(BLAST_HINT)

    def _with_no_grit(self) -> Outcome | None:
        try:
            blast = replace(self.action(), grit=dict.fromkeys(self.targets, 0))
            return None if self.is_idle else self.preview(blast, self.typed_faces())
        except Refusal:
            return None

    def _add_notes(self, victims: Sequence[IapheiaSheet], plain: Outcome) -> None:
        """Of the first target for whom the attack's type matters, and of Grit with no faces."""
        damage = plain.result.get("incoming")
        # After Saves, each has another amount.
        for sheet in () if self.options.save else victims[:_MOST_GRIT_FIELDS]:
            spent = self._grit_spent()[sheet.id]
            own = damage if damage is None or not spent else self._damage_to(sheet.id, spent)
            if found := other_type(sheet, self._picker.kind, own, KIND_KEY):
                self._other_type = found.kind
                name = Span(f"\n{shortened(sheet.called)} · ", bold=True)
                self.add_to_forecast(name, *found.words)
                break
        if damage and self._grit and not self._has_faces:
            self.add_to_forecast(Span(f"\n{GRIT_NEEDS_FACES}", "accent"))

    def _damage_to(self, who: str, grit: int) -> int:
        blast = replace(self.action(), grit={self.targets[0]: 0} | {who: grit})
        return int(self.preview(blast, self.typed_faces()).result["incoming"])

    def switch_kind(self) -> None:
        if self._other_type is None:
            super().switch_kind()
        else:
            self._picker.choose_kind(self._other_type)

    def has_choice(self) -> bool:
        return self._has_faces and bool(self._grit) and not any(self._grit_spent().values())

    def dice_to_show(self, outcome: Outcome | None) -> Sequence[Die]:
        """As the target who spends least takes them, so a die is struck out only if all cut it."""
        if outcome is None or outcome.waiting_for:
            return super().dice_to_show(outcome)
        spent = self._grit_spent()
        least = min(spent, key=spent.__getitem__)
        return next((e.dice for e in outcome.events if e.who == (least,) and e.dice), ())
