"""The steps that every hit shares: name the damage, roll, see what it would do, confirm."""

import re
from collections.abc import Sequence
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from woundbox.core.dice.source import Answer, Called, Die, Need
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.play import Action, S
from woundbox.core.presentation.spans import Span
from woundbox.core.text import tr
from woundbox.gui.session.action_runner import Then
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.style import speech, theme
from woundbox.gui.widgets.controls import Button, holds_focus
from woundbox.gui.widgets.damage_field import DamageField
from woundbox.gui.widgets.dice import DiceView
from woundbox.gui.widgets.layouts import MARGIN, row, stack
from woundbox.gui.widgets.panel import Panel
from woundbox.gui.widgets.panel_fields import OtherPicker

KIND_KEY = "F2"


class RollThenConfirmPanel(Panel[S]):
    """Holds the dice after a dry run, so that confirming applies exactly what is shown."""

    keeps_weapon: ClassVar[bool] = False
    """Whether a weapon that was rolled stays chosen for the next hit."""

    def __init__(
        self,
        handle: SheetHandle[S],
        title: str,
        name: str,
        field: DamageField,
        dice_across: int = 0,
    ) -> None:
        super().__init__(handle, title, name)
        self.field, self.first_field = field, field.damage
        self.dice = DiceView("hit_dice", dice_across)
        self.confirm_button = Button("", self.advance, "primary", name="confirm")
        self.rolled: Sequence[Answer] | None = None
        self._rolled_for: object = None
        """The damage and the typed faces that the held dice came from."""
        self._awaited: Need | None = None
        """The roll of damage at which the preview stopped."""
        self._left_over = False
        self._result_row: QHBoxLayout | None = None
        field.edited.connect(self._damage_edited)
        field.damage.field.textEdited.connect(self.come_into_view)
        field.damage.entered.connect(self.go)

    def result_row(self) -> QHBoxLayout:
        """The dice beside the forecast, or over it where that would leave it too little room."""
        self._result_row = row(self.dice, self.forecast, stretch=self.forecast)
        # Or, once stacked, Qt would find the forecast's height at the width of the dice.
        policy = self.forecast.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Expanding)
        self.forecast.setSizePolicy(policy)
        return self._result_row

    def _fit_result(self) -> None:
        if self._result_row and self.dice.rows:
            line = theme.line(self)
            room = max(4 * line, self.width() - 2 * MARGIN)
            self.dice.fit_within(room)
            stack(self._result_row, room - self.dice.width() < 12 * line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_result()

    @property
    def holds_dice(self) -> bool:
        return self.rolled is not None

    @property
    def resume_at(self) -> QWidget:
        return self.confirm_button if self.holds_dice else self.first_field

    def callbacks(self) -> Sequence[Then]:
        return (self.hold, self.done)

    @property
    def is_idle(self) -> bool:
        return self.field.is_empty

    @property
    def is_left_over(self) -> bool:
        """Whether the field only holds the last hit's weapon, and no new hit is pending."""
        return self._left_over and not self.has_dice_in_play

    def confirm_label(self, outcome: Outcome | None) -> str:
        """The button's label once there is nothing left to roll."""
        raise NotImplementedError

    def needs_roll(self) -> bool:
        """Whether there are dice to be rolled and seen before the action is confirmed."""
        return self._awaited is not None

    def has_choice(self) -> bool:
        """Whether the faces that were typed leave something to decide, such as Grit."""
        return False

    def action_to_roll(self) -> Action:
        return self.action()

    def dice_to_show(self, outcome: Outcome | None) -> Sequence[Die]:
        if outcome and (need := outcome.waiting_for) and need.so_far:
            return [
                Die(need.sides_at(index), face, ("exploded",) if need.explodes(face) else ())
                for index, face in enumerate(need.so_far)
            ]
        return [die for event in outcome.events for die in event.dice] if outcome else ()

    def given_faces(self) -> Sequence[Answer]:
        """What is typed for the dice that `roll` rolls."""
        return self.field.answers

    def typed_faces(self) -> Sequence[Answer]:
        return self.given_faces() if self.rolled is None else self.rolled

    def check_fields(self) -> None:
        super().check_fields()
        self.field.check()

    def go(self) -> None:
        """Enter stops once at a choice, as it does after rolling, so that a digit can make it."""
        if self.has_choice() and not self.holds_dice:
            self.roll()
        else:
            self.advance()

    def advance(self) -> None:
        """What the button says."""
        if self.needs_roll():
            self.roll()
        else:
            self.confirm()

    def roll(self) -> None:
        """Any dice that are held stay held until new ones have been rolled."""
        try:
            self.check_fields()
            action = self.as_submitted(self.action_to_roll())
            self.runner.dry_run(action, self.given_faces(), self.hold)
        except Refusal as refusal:
            self.runner.refuse(refusal)

    def hold(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        self.rolled, self._rolled_for = answers, (self.field.text, self.field.answers)
        self.refresh()
        self.come_into_view()
        speech.announce(self, self.forecast.words)

    def come_into_view(self) -> None:
        """The field can have the focus while it is out of sight."""
        self.keep_confirm_in_view(not self.is_idle, scroll_to=self.field)

    def _damage_edited(self) -> None:
        """Another kind of damage keeps the dice, as does a word half typed. Other dice do not."""
        field, self._left_over = self.field, False
        if self.holds_dice and (field.complaint or (field.text, field.answers) == self._rolled_for):
            self.refresh()
        else:
            self.unroll()

    def unroll(self) -> None:
        self.withdraw()
        self.report_discarded(self.rolled)
        self.rolled = None
        self.refresh()

    def report_discarded(self, rolled: Sequence[Answer] | None) -> None:
        """Leave the faces in the status line, from where they can be typed in again."""
        if faces := list(filter(None, map(_as_typed, rolled or ()))):
            self.runner.said.emit(tr("Roll discarded: {faces}.", faces=" / ".join(faces)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F2:
            self.switch_kind()
        else:
            super().keyPressEvent(event)

    def switch_kind(self) -> None:
        self.field.switch_kind()

    def show_stage(self) -> Outcome | None:
        """Bring the forecast, the dice and the button into line with the fields."""
        outcome = None if self.is_idle else self.foretell()
        if self.is_idle:
            self.show_lethal(False)
        self._awaited = outcome.waiting_for if outcome and "damage" not in outcome.result else None
        self.dice.set_dice(self.dice_to_show(outcome), self.rolled)
        self._fit_result()
        label = self.roll_label() if self.needs_roll() else self.confirm_label(outcome)
        self.confirm_button.setText(label)
        for picker in self.findChildren(OtherPicker):
            picker.is_settled = self.holds_dice
        self.keep_confirm_in_view(not (self.stays_open and (self.is_idle or self.is_left_over)))
        return outcome

    @property
    def is_unfinished(self) -> bool:
        """Whether some faces have been typed for a roll that needs more."""
        return bool(self._awaited and self._awaited.so_far)

    def roll_label(self) -> str:
        return tr("Roll the rest") if self.is_unfinished else tr("Roll")

    def add_to_forecast(self, *spans: Span) -> None:
        self.forecast.set_spans([*self.forecast.spans, *spans])

    def show_hint_if_idle(self, hint: str) -> None:
        self.cancel_button.setVisible(not (self.is_idle and self.stays_open))
        if self.is_idle:
            self.forecast.set_spans([Span(hint, "muted")])

    def reset(self, keep_damage: bool = False) -> None:
        """Make a panel that stays open ready for the next hit."""
        if holds_focus(self):
            self.first_field.setFocus()
        self.rolled, field = None, self.field
        if not keep_damage:
            field.clear()
        elif field.answers or (field.said and field.said.grit is not None):
            field.damage.start_with(field.source or field.text)
        else:
            field.damage.field.setModified(False)
            field.damage.field.selectAll()
        self._left_over = keep_damage
        self.refresh()

    def done(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        if self.stays_open:
            # The same weapon often strikes twice; the same number seldom does.
            is_number = re.fullmatch(r"\s*[0-9]+( \D*)?", self.field.damage.currentText())
            self.reset(keep_damage=self.keeps_weapon and bool(answers) and not is_number)
        super().done(outcome, answers)

    def cancel(self) -> None:
        rolled = self.rolled
        if self.stays_open:
            self.reset()
        super().cancel()
        self.report_discarded(rolled)  # Last, as a move of the focus rewrites the status line.


def _as_typed(answer: Answer) -> str:
    if isinstance(answer, Called):
        return f"={answer.total}"
    return " ".join(map(str, answer)) if isinstance(answer, tuple) else ""
