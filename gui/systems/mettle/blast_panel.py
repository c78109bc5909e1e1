"""Hit selected, by Mettle rules."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from woundbox.core.actions.blast import Save
from woundbox.core.dice.chance import Chance
from woundbox.core.engine import Outcome
from woundbox.core.mettle import blast, harm
from woundbox.core.mettle.sheet import MOST_POOL, MettleSheet
from woundbox.core.play import Action
from woundbox.core.presentation.bars import Odds
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr
from woundbox.gui.session.handles import SheetHandle, TableHandle
from woundbox.gui.spans import Span
from woundbox.gui.systems.mettle.hit_panel import HitPanel
from woundbox.gui.systems.mettle.weapons import common_weapons
from woundbox.gui.widgets.blast import BLAST_HINT
from woundbox.gui.widgets.blast_options import BlastOptions
from woundbox.gui.widgets.blast_panel import BlastMixin
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.inputs import SpinBox

_MOST_FORETOLD = 8


class BlastPanel(BlastMixin[MettleSheet], HitPanel):
    """One amount of damage against several targets."""

    kind = MettleSheet
    _hint = BLAST_HINT

    def __init__(self, first: SheetHandle[MettleSheet], targets: Sequence[Sheet]) -> None:
        usual = first.sheet.options.journeyman if isinstance(first.sheet, MettleSheet) else 0
        need = SpinBox(tr("Successes needed"), 0, MOST_POOL, usual, name="need")
        self.options = BlastOptions(need)
        super().__init__(first)
        need.entered.connect(self.go)
        self.add_options()
        self.aim(targets)
        self.refresh()

    def first_button(self) -> Button:
        return self.options.button

    def follow_selection(self, table: TableHandle) -> None:
        targets = table.victims()
        if targets and isinstance(targets[0], MettleSheet):
            self.handle = table.of(targets[0].id)
        self.aim(targets)
        self.refresh()

    def offer_choices(self) -> None:
        self.offer_options()
        if thrower := self.thrower:
            self._picker.offer([*thrower.weapons, *common_weapons()], self.victims)
        else:
            self._picker.offer([*common_weapons(), *self.handle.sheet.weapons], self.victims)

    def save_stats(self, victims: Sequence[MettleSheet]) -> Mapping[str, str]:
        """Any target's: one who lacks the stat is named in a refusal."""
        return {key: title for each in victims for key, title in blast.save_stats(each).items()}

    def chance_to_save(self, sheet: MettleSheet, save: Save) -> Chance:
        return blast.chance_to_save(sheet, save)

    def has_dice_for(self, sheet: MettleSheet, save: Save) -> bool:
        pool = blast.save_pool(sheet, save)
        return bool(pool and pool.value)

    def action_to_roll(self) -> Action:
        return replace(self._blast_on(self.targets), only_rolls=True)

    def earlier_hit(self) -> None:
        return None

    def action(self) -> Action:
        return self._blast_on(self.targets)

    def _blast_on(self, targets: tuple[str, ...]) -> harm.Blast:
        picker = self._picker
        return harm.Blast(
            targets,
            picker.text,
            picker.stun.isChecked(),
            picker.source,
            picker.ignores_armour,
            picker.type,
            self.options.thrower,
            self.options.save,
        )

    def forecast_for(self, outcome: Outcome) -> Sequence[Span]:
        """A preview stops at the first Mettle roll, so each later target has one of their own."""
        if not (outcome.waiting_for and "damage" in outcome.result):
            return super().forecast_for(outcome)
        later = self.targets[self.targets.index(outcome.waiting_for.who) + 1 :]
        spans = list(super().forecast_for(outcome))
        for who in later[:_MOST_FORETOLD]:
            spans += [Span("\n"), *super().forecast_for(self._preview_on(who))]
        if (more := len(later) - _MOST_FORETOLD) > 0:
            spans.append(Span("\n" + tr("and {n} more", n=more), "muted"))
        return spans

    def _preview_on(self, who: str) -> Outcome:
        """With the damage's faces and their Save: any others are for Mettle rolls."""
        faces = self.held_for([who]) if self.holds_dice else self.typed_faces()
        alone = replace(self._blast_on((who,)), thrower="")
        previews = (self.runner.preview(alone, faces[:n]) for n in range(len(faces) + 1))
        return next(each for each in previews if "damage" in each.result)

    def odds_of(self, outcome: Outcome | None) -> Odds | None:
        return (
            super().odds_of(outcome)
            if self.targets == (self.handle.who,) and not self.options.save
            else None
        )
