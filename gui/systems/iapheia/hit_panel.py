"""Take a hit."""

from woundbox.core.iapheia import hits
from woundbox.core.iapheia.hit_display import hit_odds
from woundbox.core.iapheia.sheet import IapheiaSheet
from woundbox.core.presentation.rows import Tile
from woundbox.core.text import tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.systems.iapheia.damage_panel import DamagePanel
from woundbox.gui.systems.iapheia.weapons import common_weapons, weapon_label
from woundbox.gui.widgets.panel import hit_title
from woundbox.gui.widgets.tiles import TileView


class HitPanel(DamagePanel):
    """A hit on one character, typed in or rolled from a common weapon's tile."""

    plain_label = tr("Take the hit")
    keeps_weapon = True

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
        return hits.Hit(self.handle.who, picker.text, picker.kind.key, grit, picker.damage.source)

    def before_roll(self) -> str:
        return tr("Roll, or type the real faces. Grit is spent after you see the dice.")

    def refresh(self) -> None:
        sheet, picker = self.handle.sheet, self.picker
        picker.offer([*common_weapons(), *sheet.weapons], [sheet])
        self.show_stage()
        self.odds.offer(
            None
            if self.is_idle
            else hit_odds(sheet, sheet, picker.text, picker.kind.key, self.holds_dice)
        )
        self._quick.setVisible(self.is_idle)
        self.confirm_button.setHidden(self.is_idle)
        self.show_hint_if_idle(tr("Type the damage and press Enter, or click a weapon to roll it."))
