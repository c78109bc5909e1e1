"""Take a hit, and heal."""

from collections.abc import Sequence
from typing import Any, cast

from woundbox.core.actions.rolls import RollDice
from woundbox.core.dice.source import Answer
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.fields import whole_number
from woundbox.core.mettle import chances, effort, harm
from woundbox.core.mettle.sheet import MettleSheet
from woundbox.core.play import Action
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr, trn
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.session.notice import Question
from woundbox.gui.spans import Span
from woundbox.gui.systems.mettle.hit_odds import hit_odds
from woundbox.gui.systems.mettle.weapons import DamagePicker, common_weapons
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.dice import DiceView
from woundbox.gui.widgets.layouts import Flow
from woundbox.gui.widgets.odds_slot import Odds, odds_bar
from woundbox.gui.widgets.panel import Panel, hit_title
from woundbox.gui.widgets.panel_fields import FacesField


def ask_healing(handle: SheetHandle[Any]) -> None:
    who, runner = handle.who, handle.runner
    question = Question(
        tr("Health"), lambda text: runner.perform(harm.Heal(who, whole_number(text))), tr("Heal")
    )
    runner.ask(tr("Heal."), question, tr("How much Health comes back?"))


def ask_spending(handle: SheetHandle[Any]) -> None:
    who, runner = handle.who, handle.runner
    question = Question(
        tr("AP"), lambda text: runner.perform(effort.Spend(who, whole_number(text))), tr("Spend")
    )
    runner.ask(tr("Spend AP."), question, tr("How many, of {n}?", n=handle.sheet.ap))


class HitPanel(Panel[MettleSheet]):
    faces: FacesField

    def __init__(self, handle: SheetHandle[MettleSheet]) -> None:
        super().__init__(handle, hit_title(handle), "hit_panel")
        self._picker = DamagePicker(tr("5, 1d6+1 or a weapon"))
        self.first_field = self._picker.damage
        self.faces = FacesField()
        self._dice = DiceView("hit_dice")
        self._confirm = Button("", self.go, "primary", name="confirm")
        heal = self._heal_button = Button(tr("Heal…"), self._heal, name="heal")
        buttons = Flow(heal, self.cancel_button, self._confirm, right=True)
        self.make_snug()
        self._odds = self.odds_slot()
        self.add(self._picker, self.faces, self._odds, self._dice, self.forecast, buttons, None)
        self._picker.edited.connect(self.unroll)
        self.faces.textEdited.connect(self.unroll)
        self._picker.damage.entered.connect(self.go)
        self.faces.returnPressed.connect(self.go)
        self.refresh()

    def action(self) -> Action:
        picker = self._picker
        return harm.Hit(
            self.handle.who, picker.amount, picker.stun.isChecked(), source=picker.damage.source
        )

    def refresh(self) -> None:
        self._picker.damage.offer([*common_weapons(), *self.handle.sheet.weapons])
        idle = not self._picker.amount.strip()
        outcome = None if idle else self.foretell()
        if idle:
            hint = tr("Type the damage and press Enter. Armour is taken off for you.")
            self.forecast.set_spans([Span(hint, "muted")])
        self.cancel_button.setVisible(not (idle and self.stays_open))
        self._dice.set_dice(
            [die for event in outcome.events for die in event.dice] if outcome else (),
            self.rolled,
        )
        label = tr("Roll") if self.needs_roll() else tr("Take the hit")
        if outcome and "damage" in outcome.result and not self.needs_roll():
            amount = harm.amount_text(int(outcome.result["damage"]), self._picker.stun.isChecked())
            label = tr("Take {amount}", amount=amount)
        self._confirm.setText(label)
        self._odds.offer(None if idle else self.odds_of(outcome))

    def odds_of(self, outcome: Outcome | None) -> Odds | None:
        sheet, rolls = self.handle.sheet, []
        if outcome and outcome.waiting_for and "damage" in outcome.result:
            # The damage has landed, so the dice awaited are those of the Mettle roll.
            chance = chances.of_roll(cast(MettleSheet, outcome.sheet_after(sheet)), sheet.mettle)
            rolls = [odds_bar(tr("Mettle roll"), chance, tr("Holds on"), tr("Helpless"))]
        return hit_odds(sheet, self._picker.amount, self._picker.stun.isChecked(), rolls)

    def done(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        self._reset()
        super().done(outcome, answers)

    def cancel(self) -> None:
        self._reset()
        super().cancel()

    def needs_roll(self) -> bool:
        try:
            has_dice = bool(harm.parse_damage(self._picker.amount).terms)
        except Refusal:
            return False
        return has_dice and self.rolled is None and not self.faces.text().strip()

    def action_to_roll(self) -> Action:
        """Only the damage: a Mettle roll waits until the hit is confirmed."""
        return RollDice(self.handle.who, self._picker.amount)

    def _reset(self) -> None:
        self.back_to_first_field()
        self.faces.clear()
        self._picker.damage.empty()
        self._picker.stun.setChecked(False)
        self.unroll()

    def _heal(self) -> None:
        ask_healing(self.handle)


class BlastPanel(HitPanel):
    def __init__(self, handle: SheetHandle[MettleSheet], targets: Sequence[Sheet]) -> None:
        self._targets = tuple(sheet.id for sheet in targets)
        super().__init__(handle)
        self.title.setText(trn("Hit {n} target", "Hit {n} targets", len(targets)))
        self._heal_button.hide()

    def action(self) -> Action:
        picker = self._picker
        return harm.Blast(
            self._targets, picker.amount, picker.stun.isChecked(), picker.damage.source
        )

    def odds_of(self, outcome: Outcome | None) -> Odds | None:
        return super().odds_of(outcome) if len(self._targets) == 1 else None

    def refresh(self) -> None:
        super().refresh()
        self._confirm.setText(tr("Roll") if self.needs_roll() else tr("Hit them"))
