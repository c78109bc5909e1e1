"""An attack on someone: to hit, damage and their Grit, as one step."""

from collections.abc import Sequence

from woundbox.core.dice.chance import Chance
from woundbox.core.dice.source import Answer
from woundbox.core.engine import Outcome
from woundbox.core.iapheia import rolls
from woundbox.core.iapheia.harm import HARM_NAMES, Harm
from woundbox.core.iapheia.hit_display import MOST_GRIT_TILES, hit_odds, to_hit
from woundbox.core.iapheia.sheet import IapheiaSheet
from woundbox.core.text import shortened, tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.systems.iapheia.damage_panel import DamagePanel
from woundbox.gui.systems.iapheia.weapons import DamagePicker, common_weapons
from woundbox.gui.widgets.chance_label import ChanceToHit
from woundbox.gui.widgets.controls import Button, explain
from woundbox.gui.widgets.inputs import SpinBox
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import holding, row
from woundbox.gui.widgets.modifier_fields import ModifierFields
from woundbox.gui.widgets.panel_fields import FacesField, OtherPicker


class AttackPanel(DamagePanel):
    """One character's attack on another, who may be just a name."""

    plain_label = tr("Confirm")
    faces: FacesField

    def __init__(self, handle: SheetHandle[IapheiaSheet], weapon_id: str = "") -> None:
        title = tr("{name} attacks", name=shortened(handle.sheet.called, 18))
        super().__init__(handle, title, "attack_panel", DamagePicker())
        self.target = self.first_field = OtherPicker(handle, tr("Target"), "target", tr("Whom?"))
        self._defence_label = Label(tr("Defence"), "muted")
        self._defence = SpinBox(tr("The target’s Defence"), 0, 99, 10, name="defence")
        self.faces = FacesField(tr("Real faces: to hit / damage"))
        self._grit = SpinBox(tr("Grit to spend"), 0, 99, name="grit")
        explain(self._grit, tr("Each point of Grit removes the highest remaining die."))
        grit = holding(row(Label(tr("Grit"), "muted"), self._grit))
        self._typing = holding(row(self.faces, grit, stretch=self.faces))
        if handle.runner.session.by_player:  # The target's Grit is not theirs to spend.
            grit.hide()
        self._type_button = Button(tr("Type dice"), self._type_faces, name="type_dice")
        self._modifier = ModifierFields(handle)
        self._chance = ChanceToHit()
        self.body.insertWidget(1, self._chance)
        self.add_fields(
            row(self.target, self._defence_label, self._defence, stretch=self.target),
            under=[self._typing],
            after=[self._modifier],
            buttons=[self._type_button],
        )
        self.target.editTextChanged.connect(self.unroll)
        for field in (self.target, self._defence, self._modifier, self._grit):
            field.entered.connect(self.go)
        self.faces.returnPressed.connect(self.go)
        self.faces.textEdited.connect(self.unroll)
        self._grit.valueChanged.connect(self._grit_changed)
        self._defence.valueChanged.connect(self.unroll)
        self._modifier.edited.connect(self.unroll)
        self.refresh()
        self.picker.damage.choose(weapon_id or handle.weapon)
        self.target.suggest_opponent()

    def action_with(self, grit: int) -> rolls.Attack:
        picker = self.picker
        return rolls.Attack(
            self.handle.who,
            picker.text_without_faces(),
            picker.kind,
            picker.source,
            self.target.other,
            self._defence.value(),
            grit,
            self._modifier.value(),
        )

    def needs_roll(self) -> bool:
        return not self.holds_dice

    def roll_label(self) -> str:
        is_whole = self.faces.text().strip() and not self.is_unfinished
        return tr("Use these faces") if is_whole else super().roll_label()

    def given_faces(self) -> Sequence[Answer]:
        return self.faces.answers()

    def shows_grit(self) -> bool:
        return self.holds_dice

    def spend(self, grit: int) -> None:
        self._grit.setValue(grit)

    def _grit_changed(self) -> None:
        super().spend(self._grit.value())

    def roll_again(self) -> None:
        self.faces.clear()
        super().roll_again()

    def _type_faces(self) -> None:
        self.unroll()
        self.faces.setFocus()
        self.faces.selectAll()

    def target_sheet(self) -> IapheiaSheet | None:
        victim = self.handle.state.sheets.get(self.target.other.id)
        return victim if isinstance(victim, IapheiaSheet) and not self._is_veiled else None

    @property
    def _is_veiled(self) -> bool:
        return not self.handle.sees_numbers_of(self.target.other.id)

    def hold(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        super().hold(outcome, answers)
        # With a miss, or no Grit that would help, there is nothing left to decide.
        if len({harm for _, harm in self._results}) < 2:
            self.confirm()

    def before_roll(self) -> str:
        if self._is_veiled:
            return tr("The GM has not shown this one’s numbers.")
        return self._to_hit()[1]

    def _to_hit(self) -> tuple[Chance, str]:
        attacker = self._modifier.value().on(self.handle.sheet)
        return to_hit(attacker, self.target_sheet(), self._defence.value())

    def label_for(self, harm: Harm) -> str:
        return tr("Deal: {harm}", harm=HARM_NAMES[harm])

    def done(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        self._modifier.use_up()
        super().done(outcome, answers)

    def refresh(self) -> None:
        self.target.refill()
        victim = self.handle.state.sheets.get(self.target.other.id)
        sheets = [seen] if (seen := self.target_sheet()) else []
        self.picker.offer([*self.handle.sheet.weapons, *common_weapons()], sheets)
        self._defence.setVisible(victim is None)
        self._defence_label.setVisible(victim is None)
        self._modifier.setHidden(self.holds_dice)
        self._grit.setEnabled(victim is not None and not self._is_veiled)
        outcome = self.show_stage()
        is_ahead = not (self.holds_dice or self._is_veiled)
        self._chance.show_chance(self._to_hit()[0] if is_ahead else None)
        # Once the dice are rolled, the tiles do all that these fields would.
        tiles_suffice = self.holds_dice and outcome is not None and self.most_grit < MOST_GRIT_TILES
        self._typing.setHidden(tiles_suffice)
        self._type_button.setVisible(tiles_suffice)
        dice, kind, rolled = self.picker.text, self.picker.kind, self.holds_dice
        self.odds.offer(
            hit_odds(sheets[0], self.handle.sheet, dice, kind, rolled) if sheets else None
        )
