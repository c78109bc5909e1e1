"""The step that Iapheia adds between rolling and confirming: choosing how much Grit to spend."""

from collections.abc import Sequence
from typing import ClassVar

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from woundbox.core.dice.source import Answer, Die
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.iapheia.harm import Harm
from woundbox.core.iapheia.hit_display import TAKING, GritResult, grit_tiles, harm_in, other_type
from woundbox.core.iapheia.sheet import IapheiaSheet
from woundbox.core.play import Action
from woundbox.core.text import tr
from woundbox.core.traits import guard_against
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.spans import Span
from woundbox.gui.systems.iapheia.weapons import DamagePicker
from woundbox.gui.widgets.choice_tiles import ChoiceTiles
from woundbox.gui.widgets.controls import Button, is_digit
from woundbox.gui.widgets.correctable import CorrectablePanel
from woundbox.gui.widgets.layouts import Cell, Flow
from woundbox.gui.widgets.roll_then_confirm import KIND_KEY


class DamagePanel(CorrectablePanel[IapheiaSheet]):
    """What a hit and an attack share: the damage, the odds, and a tile for each amount of Grit."""

    plain_label: ClassVar[str]
    """The button's label when the result is not known."""

    def __init__(
        self, handle: SheetHandle[IapheiaSheet], title: str, name: str, picker: DamagePicker
    ) -> None:
        super().__init__(handle, title, name, picker, dice_across=6)
        self.picker = picker
        self.spending = 0
        self._results: list[tuple[Outcome, Harm]] = []
        """What the dice come to with no Grit, with one point and so on."""
        self._other_type: str | None = None
        """An attack type that would give another result."""
        self.odds = self.odds_slot()
        self._again_button = Button(tr("Roll again"), self.roll_again, name="roll")
        self.choices = ChoiceTiles(tr("Grit to spend"), "grit_choices")
        self.choices.chosen.connect(self.spend)
        self.choices.taken.connect(self.advance)

    def add_fields(
        self,
        *before: Cell,
        under: Sequence[Cell] = (),
        after: Sequence[Cell] = (),
        buttons: Sequence[QWidget] = (),
    ) -> None:
        self.make_snug()
        self.add(
            *before,
            self.picker,
            *under,
            self.odds,
            self.result_row(),
            self.choices,
            *after,
            Flow(self.cancel_button, *buttons, self._again_button, self.confirm_button, right=True),
            None,
        )

    def target_sheet(self) -> IapheiaSheet | None:
        raise NotImplementedError

    @property
    def most_grit(self) -> int:
        return max(0, len(self._results) - 1)

    def spend(self, grit: int) -> None:
        self.spending = grit
        self.refresh()

    def has_choice(self) -> bool:
        """Whether Grit would buy a better result, and none has been chosen."""
        return not self.spending and len({harm for _, harm in self._results}) > 1

    def switch_kind(self) -> None:
        if self._other_type is None:
            super().switch_kind()
        else:
            self.picker.choose_kind(self._other_type)

    def action_with(self, grit: int) -> Action:
        raise NotImplementedError

    def action(self) -> Action:
        return self.action_with(self.spending)

    def action_to_roll(self) -> Action:
        return self.action_with(0)

    def hold(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        super().hold(outcome, answers)
        if self.isVisible():  # Real dice may be typed in while another panel is in front.
            self.resume_at.setFocus()

    @property
    def resume_at(self) -> QWidget:
        return self.choices if self.choices.rows else super().resume_at

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_digit(event) and self.choices.rows:
            self.choices.setFocus()
            self.choices.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def shows_grit(self) -> bool:
        return not self.is_idle

    def show_stage(self) -> Outcome | None:
        self._results = self._results_by_grit() if self.shows_grit() else []
        outcome = super().show_stage()
        need = outcome.waiting_for if outcome and self.needs_roll() else None
        if need and not need.so_far:
            self.forecast.set_spans([Span(self.before_roll(), "muted")])
        results = [
            GritResult(int(each.result["damage"]), harm, self._reasons(each))
            for each, harm in self._results
        ]
        tiles, advice = grit_tiles(results, self.spending)
        self.choices.offer(tiles)
        if advice:
            self.add_to_forecast(Span(f" {advice}", "accent"))
        self._show_other_type(outcome)
        self._again_button.setVisible(bool(self.rolled) and not self.picker.answers)
        return outcome

    def _reasons(self, outcome: Outcome) -> tuple[str, ...]:
        victim = self.target_sheet()
        guard = guard_against(victim.traits, self.picker.kind) if victim else None
        by_traits = guard.explained(outcome.result["incoming"]) if guard else ""
        return (by_traits, *(event.why for event in outcome.events))

    def _show_other_type(self, outcome: Outcome | None) -> None:
        self._other_type, victim = None, self.target_sheet()
        if outcome and victim and (outcome.waiting_for or "damage" in outcome.result):
            damage = outcome.result.get("incoming")
            if found := other_type(victim, self.picker.kind, damage, KIND_KEY):
                self._other_type = found.kind
                self.add_to_forecast(Span("\n"), *found.words)

    def dice_to_show(self, outcome: Outcome | None) -> Sequence[Die]:
        with_no_grit = self._results[0][0] if self._results else None
        return super().dice_to_show(outcome or with_no_grit) if self.shows_grit() else ()

    def reset(self, keep_damage: bool = False) -> None:
        self.spending = 0
        super().reset(keep_damage)

    def before_roll(self) -> str:
        return ""

    def confirm_label(self, outcome: Outcome | None) -> str:
        harm = harm_in(outcome.result) if outcome else None
        return self.label_for(harm) if harm else self.plain_label

    def label_for(self, harm: Harm) -> str:
        return TAKING[harm]

    def _results_by_grit(self) -> list[tuple[Outcome, Harm]]:
        """What the dice would do with each amount of Grit that the engine allows."""
        found: list[tuple[Outcome, Harm]] = []
        while True:
            try:
                self.picker.check()
                outcome = self.preview(self.action_with(len(found)), self.typed_faces())
            except Refusal:
                return found
            if not (harm := harm_in(outcome.result)):
                return found
            found.append((outcome, harm))

    def roll_again(self) -> None:
        self.roll()
