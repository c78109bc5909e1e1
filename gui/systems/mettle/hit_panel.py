"""Take a hit."""

import re
from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from woundbox.core.actions.blast import Saved
from woundbox.core.actions.rolls import RollDice
from woundbox.core.dice.source import Answer
from woundbox.core.engine import Outcome
from woundbox.core.mettle import harm
from woundbox.core.mettle.healing import heal_command
from woundbox.core.mettle.hit_display import earlier_hit, hit_odds, mettle_roll_bar
from woundbox.core.mettle.sheet import MettleSheet
from woundbox.core.play import Action
from woundbox.core.presentation.bars import Odds
from woundbox.core.presentation.earlier_hit import EarlierHit, last_landed
from woundbox.core.text import shortened, tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.spans import Span
from woundbox.gui.systems.mettle.weapons import DamagePicker, common_weapons
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.correctable import CorrectablePanel
from woundbox.gui.widgets.layouts import Flow
from woundbox.gui.widgets.panel import hit_title
from woundbox.gui.widgets.roll_then_confirm import KIND_KEY

_AMOUNT = r"\bd?[0-9](?:[-+0-9 ]|d[0-9])*"


class HitPanel(CorrectablePanel[MettleSheet]):
    """A hit on one character, with the odds of any Mettle roll that it calls for."""

    _hint = tr("Type what the GM says and press Enter. Armour is subtracted for you.")

    def __init__(self, handle: SheetHandle[MettleSheet]) -> None:
        picker = DamagePicker(tr("5 or 3 stun or 1d6+1 or sword"))
        picker.takes_later = picker.may_ignore_armour = True
        super().__init__(handle, hit_title(handle), "hit_panel", picker, dice_across=6)
        self._picker = picker
        self._earlier_save: Saved | None = None
        buttons = Flow(self.first_button(), self.cancel_button, self.confirm_button, right=True)
        self.make_snug()
        self._odds = self.odds_slot()
        self.add(picker, self._odds, self.result_row(), self.offer_slot(), buttons, None)
        self.refresh()

    def first_button(self) -> Button:
        return Button(tr("Heal…"), self._heal, name="heal")

    def action(self) -> Action:
        picker = self._picker
        return harm.Hit(
            self.handle.who,
            picker.text,
            picker.stun.isChecked(),
            picker.ignores_armour,
            self.source,
            picker.type,
            saved=self._saved,
        )

    @property
    def _saved(self) -> Saved | None:
        """A Save that was made against the hit being corrected stands."""
        return self._earlier_save if self.correcting else None

    def offer_choices(self) -> None:
        self._picker.offer([*common_weapons(), *self.handle.sheet.weapons], [self.victim])

    def refresh(self) -> None:
        self.offer_choices()
        outcome = self.show_stage()
        if self.is_lethal:
            self.add_to_forecast(
                Span("\n" + tr("As Stun it would not kill (press {key}).", key=KIND_KEY), "muted")
            )
        elif outcome and outcome.waiting_for and not self.needs_roll():
            example = (
                f"{self._picker.damage.currentText().partition('/')[0].strip()} / {tr('passed')}"
            )
            words = tr(
                "Real dice or their result go after a slash: {example}", example=shortened(example)
            )
            self.add_to_forecast(Span(f"\n{words}", "muted"))
        self.show_hint_if_idle(self._hint)
        self.show_offer()
        self._odds.offer(None if self.is_idle or self._saved else self.odds_of(outcome))

    def confirm_label(self, outcome: Outcome | None) -> str:
        if not (outcome and "damage" in outcome.result):
            return tr("Take the hit")
        if self.is_lethal:
            return tr("Take a killing hit")
        amount = harm.amount_text(int(outcome.result["damage"]), self._picker.stun.isChecked())
        return tr("Take {amount}", amount=amount)

    def odds_of(self, outcome: Outcome | None) -> Odds | None:
        sheet, rolls = self.victim, []
        if outcome and outcome.waiting_for and "damage" in outcome.result:
            # The damage has landed, so the dice awaited are those of the Mettle roll.
            rolls = [mettle_roll_bar(cast(MettleSheet, outcome.sheet_after(sheet)))]
        sheet = replace(sheet, armour=()) if self._picker.ignores_armour else sheet
        picker = self._picker
        return hit_odds(sheet, picker.text, picker.stun.isChecked(), rolls, picker.type)

    def typed_faces(self) -> Sequence[Answer]:
        """The Mettle roll's faces wait until the damage has all of its own."""
        damage, said = super().typed_faces(), self._picker.said
        if not (said and said.later) or "damage" not in self.preview(self.action(), damage).result:
            return damage
        return (*damage, *said.later)

    def roll(self) -> None:
        self.runner.dry_run(self.action_to_roll(), self.given_faces(), self.hold)

    def action_to_roll(self) -> Action:
        """Only the damage is rolled: a Mettle roll waits until the hit is confirmed."""
        return RollDice(self.handle.who, self._picker.text)

    def earlier_hit(self) -> EarlierHit | None:
        return earlier_hit(self.handle.sheet)

    def begin_correcting(self, hit: EarlierHit) -> None:
        self._picker.take_kind(hit.kind)
        if landed := last_landed(self.handle.sheet, harm.Land):
            self._earlier_save = landed[1].saved
            self._picker.choose_type(landed[1].type)

    def _heal(self) -> None:
        """An amount that was typed here moves to the question, or Enter would take it as a hit."""
        is_typed = not (self.holds_dice or self.is_left_over or self.correcting)
        amount = re.search(_AMOUNT, self._picker.damage.currentText()) if is_typed else None
        if amount:
            self.reset()
        self.handle.run(heal_command(self.handle.sheet, amount[0].strip() if amount else "").run)
