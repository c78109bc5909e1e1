"""Take a hit."""

from PySide6.QtGui import QHideEvent, QShowEvent

from woundbox.core.actions.blast import Saved
from woundbox.core.iapheia import hits
from woundbox.core.iapheia.hit_display import (
    GRIT_NEEDS_FACES,
    earlier_hit,
    grit_for_hit,
    hit_odds,
    last_type,
    note_on_faces,
)
from woundbox.core.iapheia.sheet import IapheiaSheet
from woundbox.core.presentation.boxes import Box, BoxTrack
from woundbox.core.presentation.earlier_hit import EarlierHit, last_landed
from woundbox.core.presentation.rows import Tile
from woundbox.core.presentation.spans import Span
from woundbox.core.text import tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.systems.iapheia.damage_panel import DamagePanel
from woundbox.gui.systems.iapheia.weapons import DamagePicker, common_weapons, weapon_label
from woundbox.gui.widgets.panel import hit_title
from woundbox.gui.widgets.tiles import TileView


class HitPanel(DamagePanel):
    """A hit on one character, typed in or rolled from a common weapon's tile."""

    plain_label = tr("Take the hit")
    keeps_weapon = True

    def __init__(self, handle: SheetHandle[IapheiaSheet]) -> None:
        picker = DamagePicker(tr("9 or 5 4 or 2d6 or pistol 6 3 2"))
        super().__init__(handle, hit_title(handle), "hit_panel", picker)
        picker.takes_grit = True
        self._said: tuple[object, int | None] = (None, None)
        """The dice that the text last gave, and the Grit."""
        self._dots: list[int] = []
        """The Grit dots that were clicked for this hit."""
        self._dots_shown: object = None
        self._earlier_save: Saved | None = None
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
        self.add_fields(after=[self._quick, self.offer_slot()])
        self.refresh()

    def _roll_weapon(self, tile: Tile) -> None:
        self.first_field.setFocus()
        self.picker.damage.choose(tile.key)
        self.roll()

    def action_with(self, grit: int) -> hits.Hit:
        picker = self.picker
        return hits.Hit(self.handle.who, picker.text, picker.kind, grit, self.source, self._saved)

    @property
    def _saved(self) -> Saved | None:
        """A Save that was made against the hit being corrected stands."""
        return self._earlier_save if self.correcting else None

    def before_roll(self) -> str:
        return tr("Roll, or type the faces after it. Grit is spent after you see the dice.")

    def earlier_hit(self) -> EarlierHit | None:
        return earlier_hit(self.handle.sheet)

    def begin_correcting(self, hit: EarlierHit) -> None:
        self.spending = hit.grit
        landed = last_landed(self.handle.sheet, hits.Land)
        self._earlier_save = landed[1].saved if landed else None

    def target_sheet(self) -> IapheiaSheet:
        return self.victim

    def refresh(self) -> None:
        sheet, picker, idle = self.victim, self.picker, self.is_idle
        picker.remembered = "" if idle else last_type(self.handle.sheet)
        picker.offer([*common_weapons(), *self.handle.sheet.weapons], [sheet])
        self._follow_text()
        outcome = self.show_stage()
        is_thrown = bool(outcome and not self.needs_roll()) or self.holds_dice
        if outcome and is_thrown and (note := note_on_faces(sheet, outcome.events)):
            self.add_to_forecast(Span(f"\n{note}", "accent"))
        if self._stopped_at_grit:
            hint = tr("A digit chooses Grit, and Enter takes the hit.")
            self.add_to_forecast(Span(f"\n{hint}", "muted"))
        has_faces = is_thrown and bool(self.dice.rows)
        self.odds.offer(
            None
            if idle or self._saved
            else hit_odds(sheet, sheet, picker.text, picker.kind, has_faces)
        )
        self._quick.setVisible(idle and not self.correcting)
        self.confirm_button.setHidden(idle)
        self.show_hint_if_idle(tr("Type what the GM says and press Enter, or click a weapon."))
        self.show_offer()
        self._show_dots()

    @property
    def _stopped_at_grit(self) -> bool:
        """Whether Enter was pressed on typed faces. With no dice to tumble, nothing shows that."""
        was_typed = self.picker.answers or not self.rolled
        return bool(self.holds_dice and self.choices.rows and was_typed)

    def _show_dots(self) -> None:
        if (dots := self._dots_to_show()) != self._dots_shown:
            self._dots_shown = dots
            self.tracks_changed.emit()

    def _follow_text(self) -> None:
        """Grit chosen for other dice is not spent on these."""
        if self.picker.complaint:
            return
        said = self.picker.said
        now = ((said.damage, said.answers), said.grit) if said else (None, None)
        if now != self._said:
            self._said, self.spending = now, now[1] or 0

    def _dots_to_show(self) -> tuple[int, tuple[int, ...], int] | None:
        """The Grit held, the dots chosen and the most that can be; None with no hit pending."""
        if self.is_idle or self.is_left_over or self.isHidden() or self.victim.dead:
            self._dots = []
            return None
        held, count = self.victim.grit, min(self.spending, self.most_grit)
        order = (*(dot for dot in self._dots if dot < held), *reversed(range(held)))
        self._dots = list(dict.fromkeys(order))[:count]
        return held, tuple(self._dots), self.most_grit

    def track_as_shown(self, track: BoxTrack) -> BoxTrack:
        dots = self._dots_to_show() if track.key == "grit" else None
        return grit_for_hit(track, *dots) if dots else track

    def takes_click(self, track: str, box: Box) -> bool:
        dots = self._dots_to_show() if track == "grit" else None
        if not dots or (dot := int(box.key)) >= dots[0]:
            return False
        if dot in self._dots:
            self._dots.remove(dot)
        elif len(self._dots) < self.most_grit:
            self._dots.append(dot)
        else:
            self._explain_dots()
            return True
        self.spend(len(self._dots))
        return True

    def _explain_dots(self) -> None:
        if self.most_grit:
            why = tr("Every die is cut already.")
        else:
            why = self.before_roll() if self.needs_roll() else GRIT_NEEDS_FACES
            self.first_field.setFocus()
        self.runner.said.emit(tr("No Grit was spent. {why}", why=why))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_dots()

    def hideEvent(self, event: QHideEvent) -> None:
        """Behind another panel, the hit has no claim on the dots."""
        if self.isHidden():
            self._show_dots()
