"""A check with a one-off modifier."""

from collections.abc import Sequence

from woundbox.core.dice.source import Answer
from woundbox.core.engine import Outcome
from woundbox.core.iapheia import derived, rolls
from woundbox.core.iapheia.sheet import ROLLED_STATS, IapheiaSheet
from woundbox.core.presentation.bars import Odds, odds_bar
from woundbox.core.text import tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.inputs import ComboBox
from woundbox.gui.widgets.layouts import row
from woundbox.gui.widgets.modifier_fields import ModifierFields
from woundbox.gui.widgets.panel import Panel
from woundbox.gui.widgets.panel_fields import FacesField


class CheckPanel(Panel[IapheiaSheet]):
    """Takes a stat and a modifier, shows the odds, and rolls."""

    def __init__(self, handle: SheetHandle[IapheiaSheet], stat: str = "") -> None:
        super().__init__(handle, tr("Check"), "check_panel")
        titles = {each: derived.stat_title(each) for each in ROLLED_STATS}
        self._stat = ComboBox(tr("Stat"), titles, name="stat")
        self._stat.choose(stat or ROLLED_STATS[0])
        self._modifier = ModifierFields(handle)
        self.first_field = self._modifier.target if stat else self._stat
        self._modifier.target.selectAll()
        self.faces = FacesField()
        self._odds = self.odds_slot()
        roll = Button(tr("Roll"), self.confirm, "primary", name="confirm")
        self.make_snug()
        self.add(
            self._stat,
            self._modifier,
            self.faces,
            self._odds,
            self.forecast,
            row(None, self.cancel_button, roll),
            None,
        )
        for signal in (
            self._stat.currentIndexChanged,
            self._modifier.edited,
            self.faces.textEdited,
        ):
            signal.connect(self.refresh)
        for signal in (self._modifier.entered, self.faces.returnPressed):
            signal.connect(self.confirm)
        self.refresh()

    def action(self) -> rolls.Check:
        return rolls.Check(self.handle.who, self._stat.key, self._modifier.value())

    def done(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        self._modifier.use_up()
        super().done(outcome, answers)

    def refresh(self) -> None:
        self.foretell()
        sheet, stat = self._modifier.value().on(self.handle.sheet), self._stat.key
        target = derived.target_number(sheet, stat)
        chance = derived.chance_of(derived.check_dice(sheet, stat), target)
        self._odds.offer(Odds(chance, lambda: [odds_bar("", chance, tr("Success"), tr("Failure"))]))
