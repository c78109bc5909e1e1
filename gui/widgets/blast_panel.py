"""The part of Hit selected that all rule systems share: its targets, thrower and Saves."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Generic

from msgspec.structs import replace

from woundbox.core.actions.blast import Save
from woundbox.core.dice.chance import Chance
from woundbox.core.dice.source import Answer, Die
from woundbox.core.engine import Outcome
from woundbox.core.play import S
from woundbox.core.presentation.spans import Span
from woundbox.core.sheet import Sheet
from woundbox.core.table import present_at
from woundbox.core.text import listed, shortened, tr
from woundbox.gui.widgets.blast import blast_title
from woundbox.gui.widgets.blast_options import BlastOptions

if TYPE_CHECKING:
    from woundbox.gui.widgets.roll_then_confirm import RollThenConfirmPanel as _Panel
else:
    _Panel = Generic  # A widget with two Qt bases cannot be painted.

_MOST_CHANCES = 8


class BlastMixin(_Panel[S]):
    """Makes a blast of a `RollThenConfirmPanel`.

    The dice that it holds are the damage's, then a Save for each target in turn. A target keeps
    their Save while others are selected, so those who have one come first.
    """

    options: BlastOptions
    """A subclass makes it, places its button, and calls `add_options`."""
    kind: type[S]
    targets: tuple[str, ...] = ()
    _damage: Sequence[Answer] = ()
    _saves: Mapping[str, Answer] = {}

    def save_stats(self, victims: Sequence[S]) -> Mapping[str, str]:
        raise NotImplementedError

    def chance_to_save(self, sheet: S, save: Save) -> Chance:
        raise NotImplementedError

    def has_dice_for(self, sheet: S, save: Save) -> bool:
        return True

    def add_options(self) -> None:
        self.body.insertWidget(self.body.indexOf(self.field) + 1, self.options)
        self.options.thrower_changed.connect(self._thrower_changed)
        self.options.save_changed.connect(self._save_changed)
        self.options.edited.connect(self.refresh)

    @property
    def victims(self) -> list[S]:
        sheets = map(self.runner.state.sheets.get, self.targets)
        return [sheet for sheet in sheets if isinstance(sheet, self.kind)]

    @property
    def answered_here(self) -> list[S]:
        """The others' players roll their own Saves, and make their own choices."""
        return [each for each in self.victims if each.id not in self.runner.state.remote]

    @property
    def thrower(self) -> S | None:
        sheet = self.runner.state.sheets.get(self.options.thrower)
        return sheet if isinstance(sheet, self.kind) else None

    def aim(self, targets: Sequence[Sheet]) -> None:
        ids, saved = [sheet.id for sheet in targets], self._saves if self.holds_dice else {}
        self.targets = tuple(sorted(ids, key=lambda who: who not in saved))
        if self.holds_dice:
            self.rolled = self.held_for(self.targets)
        self.set_title(blast_title(targets))

    def held_for(self, targets: Sequence[str]) -> Sequence[Answer]:
        return (*self._damage, *(self._saves[who] for who in targets if who in self._saves))

    def offer_options(self) -> None:
        if not self.options.isHidden():
            state = self.runner.state
            present = present_at(state.tables[self.runner.document_id], state.sheets)
            throwers = [sheet for sheet in present if isinstance(sheet, self.kind)]
            self.options.offer(throwers, self.save_stats(self.victims))

    def given_faces(self) -> Sequence[Answer]:
        """Rolling adds to the dice that are held."""
        return super().given_faces() if self.rolled is None else self.rolled

    def hold(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        save = self.options.save
        rolling = [each.id for each in self.answered_here if save and self.has_dice_for(each, save)]
        split = max(0, len(answers) - len(rolling))
        earlier = self._saves if self.holds_dice else {}
        self._damage = answers[:split]
        self._saves = {**earlier, **dict(zip(rolling, answers[split:], strict=False))}
        super().hold(outcome, answers)

    def roll_label(self) -> str:
        return tr("Roll the Saves") if self.holds_dice else super().roll_label()

    def show_stage(self) -> Outcome | None:
        outcome = super().show_stage()
        if (save := self.options.save) and self.needs_roll() and not self.is_unfinished:
            self.forecast.set_spans([Span(self._chances(save), "muted")])
        return outcome

    def forecast_for(self, outcome: Outcome) -> Sequence[Span]:
        """With Saves the lines are long enough; the log has the reasons."""
        if self.options.save:
            outcome = replace(outcome, events=[replace(each, why="") for each in outcome.events])
        return super().forecast_for(outcome)

    def dice_to_show(self, outcome: Outcome | None) -> Sequence[Die]:
        """The damage that is held stays in sight while Saves are still to be rolled."""
        if outcome and self.options.save and self.holds_dice and self.needs_roll():
            events = self.preview(replace(self.action(), save=None), self._damage).events
            return next((event.dice for event in events if event.dice), ())
        return super().dice_to_show(outcome)

    def _chances(self, save: Save) -> str:
        each = [
            f"{shortened(sheet.called, 20)} {self.chance_to_save(sheet, save).percent()}"
            for sheet in self.victims
        ]
        return tr("Chance to pass: {chances}.", chances=listed(each, _MOST_CHANCES))

    def confirm_label(self, outcome: Outcome | None) -> str:
        return tr("Hit them")

    def _thrower_changed(self) -> None:
        """With their weapons on offer, the same text may mean other dice."""
        self.refresh()
        self.field.edited.emit()

    def _save_changed(self) -> None:
        self.withdraw()
        if self.holds_dice:
            self.report_discarded(list(self._saves.values()))
            self._saves, self.rolled = {}, self._damage
        self.refresh()
