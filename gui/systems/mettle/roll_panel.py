"""A plain roll of any pool, at any difficulty."""

from collections.abc import Sequence

from woundbox.core.dice.source import Answer
from woundbox.core.engine import Outcome
from woundbox.core.mettle import chances, pools
from woundbox.core.mettle.sheet import MOST_POOL, MettleSheet
from woundbox.core.presentation.bars import Odds, odds_bar
from woundbox.core.registry import presenter_of
from woundbox.core.sheet import RollKind
from woundbox.core.text import tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.inputs import SpinBox
from woundbox.gui.widgets.layouts import labelled, row
from woundbox.gui.widgets.modifier_fields import ModifierFields
from woundbox.gui.widgets.panel import Panel
from woundbox.gui.widgets.panel_fields import FacesField


class RollPanel(Panel[MettleSheet]):
    """Takes a pool and a difficulty, shows the odds, and rolls."""

    def __init__(
        self,
        handle: SheetHandle[MettleSheet],
        name: str = "",
        pool: int = 3,
        kind: RollKind = "check",
    ) -> None:
        self._name, self._kind = name or tr("Pool"), kind
        rolls = (tile.run for tile in presenter_of(handle.sheet).roll_tiles(handle.sheet))
        stats = (each.stat for each in rolls if isinstance(each, pools.Roll) and each.name == name)
        self._stat = next(stats, "")
        """The stat of the tile that it was opened from, to which standing modifiers may apply."""
        super().__init__(handle, tr("{stat} roll", stat=self._name), "roll_panel")
        self._pool = self.first_field = SpinBox(tr("Dice"), 0, MOST_POOL, pool, name="pool")
        journeyman = handle.sheet.options.journeyman
        self._need = SpinBox(tr("Successes needed"), 0, MOST_POOL, journeyman, name="need")
        self._modifier = ModifierFields(handle)
        self.faces = FacesField(tr("Real faces, or 2 successes"))
        self._odds = self.odds_slot()
        self.add(
            row(
                labelled(tr("Dice, before hazards"), self._pool),
                labelled(tr("Successes needed"), self._need),
            ),
            self._modifier,
            self.faces,
            self._odds,
            self.forecast,
            row(
                None,
                self.cancel_button,
                Button(tr("Roll"), self.confirm, "primary", name="confirm"),
            ),
            None,
        )
        for signal in (
            self._pool.valueChanged,
            self._need.valueChanged,
            self._modifier.edited,
            self.faces.textEdited,
        ):
            signal.connect(self.refresh)
        for signal in (
            self._pool.entered,
            self._need.entered,
            self._modifier.entered,
            self.faces.returnPressed,
        ):
            signal.connect(self.confirm)
        self.refresh()

    def action(self) -> pools.Roll:
        return pools.Roll(
            self.handle.who,
            self._name,
            self._pool.value(),
            self._need.value(),
            self._kind,
            self._stat,
            self._modifier.value(),
        )

    def done(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        self._modifier.use_up()
        super().done(outcome, answers)

    def refresh(self) -> None:
        self.foretell()
        chance = chances.of_roll(
            self._modifier.value().on(self.handle.sheet),
            self._pool.value(),
            self._kind,
            self._need.value(),
            self._stat,
        )
        self._odds.offer(Odds(chance, lambda: [odds_bar("", chance, tr("Success"), tr("Failure"))]))
