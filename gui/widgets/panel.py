"""A card in which one action is put together: a hit, an attack, first aid, a hazard."""

from collections.abc import Sequence
from typing import Generic

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from woundbox.core.dice.source import Answer, parse_answers
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.play import Action
from woundbox.core.sheet import Other
from woundbox.core.system import S
from woundbox.core.text import shortened, tr
from woundbox.gui import spans
from woundbox.gui.link import Link
from woundbox.gui.spans import Span
from woundbox.gui.widgets.controls import Button, LineEdit, SpanLabel, TypingBox, explain
from woundbox.gui.widgets.layouts import Card


class Panel(Card, Generic[S]):
    finished = Signal()

    def __init__(self, link: Link[S], title: str, name: str) -> None:
        super().__init__(title, name=name)
        self.link = link
        self.first_field: QWidget = self
        self.stays_open = False
        self.forecast = SpanLabel("forecast")
        self.cancel_button = Button(tr("Cancel"), self.cancel, name="cancel")
        link.company_changed.connect(self.refresh)

    def refresh(self) -> None:
        """Redo the preview: a field has changed, or someone involved has."""

    def action(self) -> Action:
        """What the fields say. It may raise `Refusal`."""
        raise NotImplementedError

    def typed_faces(self) -> Sequence[Answer]:
        return ()

    def confirm(self) -> None:
        try:
            self.link.performer.perform(self.action(), self.typed_faces(), self.done)
        except Refusal as refusal:
            self.link.performer.refuse(refusal)

    def done(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        self.finished.emit()

    def cancel(self) -> None:
        self.link.performer.dismiss()
        self.finished.emit()

    def foretell(self) -> Outcome | None:
        """Show what confirming would do, or why it would be refused."""
        try:
            outcome = self.link.performer.preview(self.action(), self.typed_faces())
        except Refusal as refusal:
            self.forecast.set_spans([Span(str(refusal), "grave")])
            return None
        self.forecast.set_spans(forecast_of(outcome))
        return outcome

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancel()
        else:
            event.ignore()


def forecast_of(outcome: Outcome) -> list[Span]:
    lines = [[*spans.told(event), Span(f". {event.why}", "muted")] for event in outcome.events]
    if need := outcome.waiting_for:
        template = "{roll}: {dice} to roll."
        lines.append([Span(tr(template, roll=need.purpose, dice=need.dice_text), "muted")])
    return [span for line in lines for span in (Span("\n"), *line)][1:]


class FacesField(LineEdit):
    def __init__(self, example: str = "") -> None:
        super().__init__(tr("Real faces"), example or tr("Real faces, if you rolled"), name="faces")
        tip = tr("The faces of real dice, such as 6 3 2. Put / between one roll and the next.")
        explain(self, tip + " " + tr("Leave it empty to have the dice rolled."))

    def answers(self) -> list[Answer]:
        return parse_answers(self.text())


class OtherPicker(TypingBox):
    """Someone at the table, or just a name."""

    def __init__(self, link: Link[S], label: str, name: str, example: str = "") -> None:
        super().__init__(label, example or tr("Anyone’s name"), name=name)
        self._link = link
        self._others: dict[str, Other] = {}
        self.refill()
        self.setCurrentIndex(-1)

    def refill(self, first: Sequence[Other] = ()) -> None:
        others = (*first, *(sheet.as_other for sheet in self._link.tablemates()))
        self._others = {other.id: other for other in others}
        self.set_choices({key: shortened(other.name, 60) for key, other in self._others.items()})

    def suggest_opponent(self) -> None:
        """The first one alive on another side who plays by the same rules."""
        me, game = self._link.sheet, self._link.game
        mine = game.seat_of(me.id)
        for sheet in self._link.tablemates():
            theirs = game.seat_of(sheet.id)
            opposed = mine and theirs and mine.side != theirs.side
            if opposed and sheet.rules == me.rules and not sheet.dead:
                self.choose(sheet.id)
                return

    @property
    def other(self) -> Other:
        me = self._link.sheet
        if (key := self.picked) is not None:
            return self._others[key]
        is_me = self.currentText().strip().casefold() == me.called.casefold()
        return me.as_other if is_me else Other.named(self.currentText())

    @property
    def has_sheet(self) -> bool:
        return self.other.id in self._link.game.sheets
