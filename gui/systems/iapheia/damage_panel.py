"""Roll, see what each amount of Grit would make of it, confirm: for a hit and for an attack."""

from collections.abc import Sequence

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from woundbox.core.dice.source import Answer
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.iapheia.harm import ROWS, Harm
from woundbox.core.iapheia.sheet import IapheiaSheet
from woundbox.core.play import Action
from woundbox.core.text import tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.spans import Span
from woundbox.gui.systems.iapheia.grit_choices import GritChoices
from woundbox.gui.systems.iapheia.weapons import DamagePicker
from woundbox.gui.widgets.controls import Button, explain, is_digit
from woundbox.gui.widgets.dice import DiceView
from woundbox.gui.widgets.inputs import SpinBox
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import Flow, holding, reveal, row
from woundbox.gui.widgets.panel import Panel
from woundbox.gui.widgets.panel_fields import FacesField

_CONFIRM = {
    "graze": tr("Take a Graze"),
    "flesh": tr("Take a Flesh Wound"),
    "mortal": tr("Take a Mortal Wound"),
    "death": tr("Take a killing hit"),
}


def harm_of(outcome: Outcome) -> Harm | None:
    severity = outcome.result.get("severity")
    return None if severity is None else ROWS[severity]


class DamagePanel(Panel[IapheiaSheet]):
    faces: FacesField

    def __init__(self, handle: SheetHandle[IapheiaSheet], title: str, name: str) -> None:
        super().__init__(handle, title, name)
        self.picker = DamagePicker()
        self.faces = FacesField()
        self.grit = SpinBox(tr("Grit to spend"), 0, 99, name="grit")
        explain(self.grit, tr("Each point of Grit removes the highest remaining die."))
        self._typing = holding(
            row(self.faces, Label(tr("Grit"), "muted"), self.grit, stretch=self.faces)
        )
        self.odds = self.odds_slot()
        self._type_button = Button(tr("Type dice"), self._type_faces, name="type_dice")
        self._again_button = Button(tr("Roll again"), self._roll_again, name="roll")
        self.dice = DiceView("hit_dice", most_across=6)
        self.choices = GritChoices()
        self.confirm_button = Button("", self.go, "primary", name="confirm")
        self.first_field = self.picker.damage
        self.picker.edited.connect(self.unroll)
        self.faces.textEdited.connect(self.unroll)
        self.grit.valueChanged.connect(self.refresh)
        self.choices.chosen.connect(self.grit.setValue)
        self.choices.taken.connect(self.go)
        for signal in (self.picker.damage.entered, self.faces.returnPressed, self.grit.entered):
            signal.connect(self.go)

    def add_fields(self, *before: QHBoxLayout, after: Sequence[QWidget] = ()) -> None:
        self.make_snug()
        buttons = (self.cancel_button, self._type_button, self._again_button, self.confirm_button)
        self.add(
            *before,
            self.picker,
            self._typing,
            self.odds,
            row(self.dice, self.forecast, stretch=self.forecast),
            self.choices,
            *after,
            Flow(*buttons, right=True),
            None,
        )

    def action_with(self, grit: int) -> Action:
        raise NotImplementedError

    def action(self) -> Action:
        return self.action_with(self.grit.value())

    def needs_roll(self) -> bool:
        return self.rolled is None and self.picker.has_dice

    def action_to_roll(self) -> Action:
        return self.action_with(0)

    def hold(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        super().hold(outcome, answers)
        (self.choices if self.choices.rows else self.confirm_button).setFocus()
        reveal(self.confirm_button)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_digit(event) and self.choices.rows:
            self.choices.setFocus()
            self.choices.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def show_stage(self, idle_label: str) -> None:
        """Bring dice, choices, forecast and buttons into line with the fields."""
        to_roll, held = self.needs_roll(), self.rolled is not None
        outcome = self.foretell() if self.picker.dice.strip() else None
        if to_roll and outcome and outcome.waiting_for:
            self.forecast.set_spans([Span(self.before_roll(), "muted")])
        results = self._results() if held else []
        shown = outcome or (results[0][0] if results else None)
        self.dice.set_dice(
            [d for event in shown.events for d in event.dice] if shown and held else (),
            self.rolled,
        )
        if advice := self.choices.offer(results, self.grit.value()):
            self.forecast.set_spans([*self.forecast.spans, Span(f" {advice}", "accent")])
        # Once the dice have fallen, the tiles do all that these fields would.
        settled = held and outcome is not None and self.choices.is_complete
        self._typing.setHidden(settled)
        self._type_button.setVisible(settled)
        self._again_button.setVisible(held)
        harm = harm_of(outcome) if outcome and not to_roll else None
        label = tr("Roll") if to_roll else self.confirm_label(harm) if harm else idle_label
        if to_roll and self.faces.text().strip():
            label = tr("Use these faces")
        self.confirm_button.setText(label)

    def before_roll(self) -> str:
        return ""

    def confirm_label(self, harm: Harm) -> str:
        return _CONFIRM[harm]

    def _results(self) -> list[tuple[Outcome, Harm]]:
        """With each amount of Grit that the engine allows."""
        found: list[tuple[Outcome, Harm]] = []
        while True:
            try:
                outcome = self.runner.preview(self.action_with(len(found)), self.rolled or ())
            except Refusal:
                return found
            if not (harm := harm_of(outcome)):
                return found
            found.append((outcome, harm))

    def _roll_again(self) -> None:
        self.faces.clear()
        self.roll()

    def _type_faces(self) -> None:
        self.unroll()
        self.faces.setFocus()
        self.faces.selectAll()
