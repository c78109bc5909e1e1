"""The chance that an attack hits, which is the largest figure in its panel."""

from woundbox.core.dice.chance import Chance
from woundbox.core.text import tr
from woundbox.gui.style import theme
from woundbox.gui.widgets.controls import explain
from woundbox.gui.widgets.labels import Label


class ChanceToHit(Label):
    """It is hidden while the chance is not known."""

    def __init__(self) -> None:
        super().__init__(name="chance_to_hit")
        self.setFont(theme.font(1.5, bold=True))
        self.hide()

    def show_chance(self, chance: Chance | None) -> None:
        self.setVisible(chance is not None)
        if chance:
            self.setText(tr("{chance} to hit", chance=chance.percent()))
            explain(self, chance.in_full)
