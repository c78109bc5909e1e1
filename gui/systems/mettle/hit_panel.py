"""Taking a hit, alone or as one of several targets."""

import re
from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from woundbox.core.actions.rolls import RollDice
from woundbox.core.dice.source import Answer
from woundbox.core.engine import Outcome
from woundbox.core.mettle import harm
from woundbox.core.mettle.healing import heal_command
from woundbox.core.mettle.hit_display import earlier_hit, hit_odds, mettle_roll_bar
from woundbox.core.mettle.sheet import MettleSheet
from woundbox.core.play import Action
from woundbox.core.presentation.bars import Odds
from woundbox.core.presentation.earlier_hit import EarlierHit
from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr
from woundbox.gui.session.handles import SheetHandle, TableHandle
from woundbox.gui.spans import Span
from woundbox.gui.systems.mettle.weapons import DamagePicker, common_weapons
from woundbox.gui.widgets.blast import BLAST_HINT, blast_title
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.correctable import CorrectablePanel
from woundbox.gui.widgets.layouts import Flow
from woundbox.gui.widgets.panel import hit_title
from woundbox.gui.widgets.roll_then_confirm import KIND_KEY

_MOST_FORETOLD = 8
_AMOUNT = r"\bd?[0-9](?:[-+0-9 ]|d[0-9])*"


class HitPanel(CorrectablePanel[MettleSheet]):
    """A hit on one character, with the odds of any Mettle roll that it calls for."""

    _hint = tr("Type what the GM says and press Enter. Armour is subtracted for you.")

    def __init__(self, handle: SheetHandle[MettleSheet]) -> None:
        picker = DamagePicker(tr("5 or 3 stun or 1d6+1 or sword"))
        picker.takes_later = picker.may_ignore_armour = True
        super().__init__(handle, hit_title(handle), "hit_panel", picker, dice_across=6)
        self._picker = picker
        self._heal_button = Button(tr("Heal…"), self._heal, name="heal")
        buttons = Flow(self._heal_button, self.cancel_button, self.confirm_button, right=True)
        self.make_snug()
        self._odds = self.odds_slot()
        self.add(picker, self._odds, self.result_row(), self.offer_slot(), buttons, None)
        self.refresh()

    def action(self) -> Action:
        picker = self._picker
        return harm.Hit(
            self.handle.who,
            picker.text,
            picker.stun.isChecked(),
            picker.ignores_armour,
            self.source,
        )

    def refresh(self) -> None:
        self._picker.offer([*common_weapons(), *self.handle.sheet.weapons])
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
        self._odds.offer(None if self.is_idle else self.odds_of(outcome))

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
        return hit_odds(sheet, self._picker.text, self._picker.stun.isChecked(), rolls)

    def typed_faces(self) -> Sequence[Answer]:
        """The Mettle roll's faces wait until the damage has all of its own."""
        damage, said = super().typed_faces(), self._picker.said
        if not (said and said.later) or "damage" not in self.preview(self.action(), damage).result:
            return damage
        return (*damage, *said.later)

    def roll(self) -> None:
        """Only the damage is rolled: a Mettle roll waits until the hit is confirmed."""
        self.runner.dry_run(
            RollDice(self.handle.who, self._picker.text), self.given_faces(), self.hold
        )

    def earlier_hit(self) -> EarlierHit | None:
        return earlier_hit(self.handle.sheet)

    def begin_correcting(self, hit: EarlierHit) -> None:
        self._picker.take_kind(hit.kind)

    def _heal(self) -> None:
        """An amount that was typed here moves to the question, or Enter would take it as a hit."""
        is_typed = not (self.holds_dice or self.is_left_over or self.correcting)
        amount = re.search(_AMOUNT, self._picker.damage.currentText()) if is_typed else None
        if amount:
            self.reset()
        self.handle.run(heal_command(self.handle.sheet, amount[0].strip() if amount else "").run)


class BlastPanel(HitPanel):
    """One amount of damage against several targets."""

    _hint = BLAST_HINT

    def __init__(self, first: SheetHandle[MettleSheet], targets: Sequence[Sheet]) -> None:
        self._targets = tuple(sheet.id for sheet in targets)
        super().__init__(first)
        self.set_title(blast_title(targets))
        self._heal_button.hide()

    def follow_selection(self, table: TableHandle) -> None:
        targets = table.victims()
        if targets and isinstance(targets[0], MettleSheet):
            self.handle = table.of(targets[0].id)
        self._targets = tuple(sheet.id for sheet in targets)
        self.set_title(blast_title(targets))
        self.refresh()

    def earlier_hit(self) -> None:
        return None

    def action(self) -> Action:
        return self._blast_on(self._targets)

    def _blast_on(self, targets: tuple[str, ...]) -> harm.Blast:
        picker = self._picker
        return harm.Blast(
            targets, picker.text, picker.stun.isChecked(), picker.source, picker.ignores_armour
        )

    def forecast_for(self, outcome: Outcome) -> Sequence[Span]:
        """A preview stops at the first Mettle roll, so each later target has one of their own."""
        if not (outcome.waiting_for and "damage" in outcome.result):
            return super().forecast_for(outcome)
        later = self._targets[self._targets.index(outcome.waiting_for.who) + 1 :]
        spans = list(super().forecast_for(outcome))
        for who in later[:_MOST_FORETOLD]:
            spans += [Span("\n"), *super().forecast_for(self._preview_on(who))]
        if (more := len(later) - _MOST_FORETOLD) > 0:
            spans.append(Span("\n" + tr("and {n} more", n=more), "muted"))
        return spans

    def _preview_on(self, who: str) -> Outcome:
        """With the damage's faces only: any after those are for others' Mettle rolls."""
        faces, blast = self.typed_faces(), self._blast_on((who,))
        previews = (self.runner.preview(blast, faces[:n]) for n in range(len(faces) + 1))
        return next(each for each in previews if "damage" in each.result)

    def odds_of(self, outcome: Outcome | None) -> Odds | None:
        return super().odds_of(outcome) if self._targets == (self.handle.who,) else None

    def confirm_label(self, outcome: Outcome | None) -> str:
        return tr("Hit them")
