"""Take a hit."""

from collections.abc import Sequence

from woundbox.core.dice.source import Answer
from woundbox.core.engine import Outcome
from woundbox.core.iapheia import hits
from woundbox.core.iapheia.sheet import IapheiaSheet
from woundbox.core.text import tr
from woundbox.gui.models.rows import Tile
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.spans import Span
from woundbox.gui.systems.iapheia.damage_panel import DamagePanel
from woundbox.gui.systems.iapheia.hit_odds import hit_odds
from woundbox.gui.systems.iapheia.weapons import common_weapons, weapon_label
from woundbox.gui.widgets.panel import hit_title
from woundbox.gui.widgets.tiles import TileView


class HitPanel(DamagePanel):
    def __init__(self, handle: SheetHandle[IapheiaSheet]) -> None:
        super().__init__(handle, hit_title(handle), "hit_panel")
        self._quick = TileView(tr("Roll a weapon’s damage"), "quick_hits", 1, most_across=0)
        self._quick.set_rows(
            [
                Tile(
                    key=weapon.id,
                    label=weapon.name,
                    value=weapon.damage,
                    tip=tr("Click to roll a hit from: {weapon}.", weapon=weapon_label(weapon)),
                )
                for weapon in common_weapons()
            ]
        )
        self._quick.triggered.connect(self._roll_weapon)
        self.add_fields(after=[self._quick])
        self.refresh()

    def _roll_weapon(self, tile: Tile) -> None:
        self.first_field.setFocus()
        self.picker.damage.choose(tile.key)
        self.roll()

    def action_with(self, grit: int) -> hits.Hit:
        picker = self.picker
        return hits.Hit(self.handle.who, picker.dice, picker.kind.key, grit, picker.damage.source)

    def before_roll(self) -> str:
        return tr("Roll, or type the real faces. Grit is spent after you see the dice.")

    def refresh(self) -> None:
        sheet = self.handle.sheet
        self.picker.offer([*common_weapons(), *sheet.weapons], [sheet])
        self.show_stage(tr("Take the hit"))
        idle = not self.picker.dice.strip()
        dice, kind, rolled = self.picker.dice, self.picker.kind.key, self.rolled is not None
        self.odds.offer(None if idle else hit_odds(sheet, sheet, dice, kind, rolled))
        self.cancel_button.setVisible(not (idle and self.stays_open))
        self._quick.setVisible(idle)
        self.confirm_button.setHidden(idle)
        if idle:
            hint = tr("Type the damage and press Enter, or click a weapon to roll it.")
            self.forecast.set_spans([Span(hint, "muted")])

    def done(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        # The same weapon often strikes twice; the same number seldom does.
        self._reset(keep_damage=bool(answers))
        super().done(outcome, answers)

    def cancel(self) -> None:
        self._reset(keep_damage=False)
        super().cancel()

    def _reset(self, keep_damage: bool) -> None:
        self.back_to_first_field()
        self.rolled = None
        self.faces.clear()
        self.grit.setValue(0)
        if keep_damage:
            self.picker.damage.field.setModified(False)
            self.picker.damage.field.selectAll()
        else:
            self.picker.damage.empty()
            self.picker.kind.choose("")
        self.refresh()
