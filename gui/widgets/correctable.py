"""A panel for a hit, which can also correct the one that its character took last."""

from collections.abc import Sequence

from PySide6.QtWidgets import QVBoxLayout

from woundbox.core.dice.source import Answer
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.play import Action, S
from woundbox.core.presentation.earlier_hit import EarlierHit
from woundbox.core.records import plain
from woundbox.core.text import shortened, tr
from woundbox.gui.widgets.controls import Button, explain
from woundbox.gui.widgets.layouts import Flow, column
from woundbox.gui.widgets.panel import hit_title
from woundbox.gui.widgets.roll_then_confirm import RollThenConfirmPanel


class CorrectablePanel(RollThenConfirmPanel[S]):
    """While it corrects, the fields describe a hit that takes the place of the earlier one."""

    correcting: EarlierHit | None = None
    _offer: Button | None = None
    _offer_slot: QVBoxLayout

    def earlier_hit(self) -> EarlierHit | None:
        """The hit to offer for correction, if any."""
        return None

    def offer_slot(self) -> QVBoxLayout:
        """Where the offer goes. It holds nothing until a hit has landed."""
        self._offer_slot = column()
        return self._offer_slot

    @property
    def victim(self) -> S:
        """The character as the hit finds them."""
        if self.correcting:
            from woundbox.core.replay.correction import sheet_before

            try:
                return sheet_before(self.handle.sheet, self.correcting.step)
            except Refusal:  # The forecast says so.
                pass
        return self.handle.sheet

    @property
    def source(self) -> str:
        return self.field.source or (self.correcting.source if self.correcting else "")

    def preview(self, action: Action, faces: Sequence[Answer]) -> Outcome:
        if not self.correcting:
            return super().preview(action, faces)
        from woundbox.core.replay.correction import preview_instead

        return preview_instead(self.handle.sheet, self.correcting.step, action, faces)

    def as_submitted(self, action: Action) -> Action:
        if not self.correcting:
            return action
        from woundbox.core.replay.correction import CorrectHit

        return CorrectHit(self.handle.who, self.correcting.step, plain(action))

    def show_hint_if_idle(self, hint: str) -> None:
        if self.correcting:
            hint = tr("Type the hit as it should have been. It takes the place of the last one.")
        super().show_hint_if_idle(hint)
        if self.correcting:
            self.cancel_button.show()

    def show_offer(self) -> None:
        is_free = self.is_idle or self.is_left_over
        hit = self.earlier_hit() if is_free and not self.correcting else None
        if not hit:
            if self._offer:
                self._offer.hide()
            return
        from woundbox.core.replay.correction import line_of

        if not self._offer:
            self._offer = Button("", self._begin, name="correct_hit")
            self._offer_slot.addLayout(Flow(self._offer))
        line = shortened(line_of(self.handle.sheet, hit.step), 80)
        if hit.missed_grit:
            label, role = tr("Correct that hit, or use Grit…"), "chip"
            tip = tr("Type the faces of “{hit}”, and spend Grit on it after all.", hit=line)
        else:
            label, role = tr("Correct that hit…"), "quiet"
            tip = tr("Put another hit in the place of “{hit}”.", hit=line)
        self._offer.setProperty("role", role)
        self._offer.setText(label)
        explain(self._offer, tip)
        self._offer.show()

    def _begin(self) -> None:
        if hit := self.earlier_hit():
            from woundbox.core.replay.correction import line_of

            self.reset()
            self.correcting = hit
            line = shortened(line_of(self.handle.sheet, hit.step))
            self.set_title(tr("In place of {hit}", hit=line))
            self.first_field.setFocus()
            self.field.damage.start_with(hit.text)
            self.begin_correcting(hit)
            self.refresh()
            self.come_into_view()

    def begin_correcting(self, hit: EarlierHit) -> None:
        """Set what the text does not say."""

    def reset(self, keep_damage: bool = False) -> None:
        was_correcting, self.correcting = self.correcting, None
        if was_correcting:
            self.set_title(hit_title(self.handle))
        super().reset(keep_damage and not was_correcting)
