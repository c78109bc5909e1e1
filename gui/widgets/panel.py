"""A card in which one action is put together: a hit, an attack, first aid, a hazard."""

from collections.abc import Sequence
from typing import Generic

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from woundbox.core.dice.source import Answer
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.play import Action, S
from woundbox.core.sheet import Sheet
from woundbox.core.table import Table
from woundbox.core.text import shortened, tr
from woundbox.gui import spans
from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.spans import Span
from woundbox.gui.style import speech
from woundbox.gui.widgets.controls import Button, holds_focus
from woundbox.gui.widgets.layouts import MARGIN, Card
from woundbox.gui.widgets.odds_slot import OddsSlot
from woundbox.gui.widgets.panel_fields import FacesField
from woundbox.gui.widgets.span_label import SpanLabel


class BasePanel(Card):
    finished = Signal()

    def __init__(self, runner: ActionRunner, title: str, name: str) -> None:
        super().__init__(title, name=name)
        self.runner = runner
        self.first_field: QWidget = self
        self.faces: FacesField | None = None
        self.stays_open = False
        self.is_shut = False
        self.rolled: Sequence[Answer] | None = None
        """Faces rolled and held, so that confirming gives what is shown."""
        self.forecast = SpanLabel("forecast")
        self.cancel_button = Button(tr("Cancel"), self.cancel, name="cancel")
        runner.session.changed.connect(self._world_changed)

    def is_orphaned(self) -> bool:
        return self.runner.game.find(self.runner.document_id) is None

    def _world_changed(self) -> None:
        if self.is_shut:
            return
        if self.is_orphaned():
            self.finished.emit()
        else:
            self.refresh()

    def refresh(self) -> None:
        """Redo the preview: a field has changed, or someone involved has."""

    def action(self) -> Action:
        """What the fields say. It may raise `Refusal`."""
        raise NotImplementedError

    def typed_faces(self) -> Sequence[Answer]:
        if self.rolled is not None:
            return self.rolled
        return self.faces.answers() if self.faces else ()

    def needs_roll(self) -> bool:
        """Whether there are dice to be seen before the action is confirmed."""
        return False

    def action_to_roll(self) -> Action:
        return self.action()

    def go(self) -> None:
        if self.needs_roll():
            self.roll()
        else:
            self.confirm()

    def confirm(self) -> None:
        try:
            self.runner.perform(self.action(), self.typed_faces(), self.done)
        except Refusal as refusal:
            self.runner.refuse(refusal)

    def roll(self) -> None:
        """Dice that are held stay so until new ones have fallen."""
        try:
            faces = self.faces.answers() if self.faces else ()
            self.runner.dry_run(self.action_to_roll(), faces, self.hold)
        except Refusal as refusal:
            self.runner.refuse(refusal)

    def hold(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        self.rolled = answers
        self.refresh()
        speech.announce(self, self.forecast.words)

    def back_to_first_field(self) -> None:
        if holds_focus(self):
            self.first_field.setFocus()

    def unroll(self) -> None:
        self.rolled = None
        self.refresh()

    def done(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        self.finished.emit()

    def cancel(self) -> None:
        self.runner.dismiss()
        self.finished.emit()

    def foretell(self) -> Outcome | None:
        """Show what confirming would do, or why it would be refused."""
        try:
            outcome = self.runner.preview(self.action(), self.typed_faces())
        except Refusal as refusal:
            self.forecast.set_spans([Span(str(refusal), "grave")])
            return None
        self.forecast.set_spans(forecast_of(outcome, self.runner))
        return outcome

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancel()
        else:
            event.ignore()


class Panel(BasePanel, Generic[S]):
    """For one character."""

    def __init__(self, handle: SheetHandle[S], title: str, name: str) -> None:
        super().__init__(handle.runner, title, name)
        self.handle = handle
        self.link = handle
        """The same handle, under the name that released rule systems use."""

    def make_snug(self) -> None:
        """So that a sheet of the usual size holds it, odds and all, without scrolling."""
        self.body.setSpacing(4)
        self.body.setContentsMargins(MARGIN, 5, MARGIN, 6)

    def odds_slot(self) -> OddsSlot:
        return OddsSlot(self.heading, roomy=self.handle.who != self.runner.document_id)

    def keep_open(self) -> None:
        """As part of a sheet, which no other character's change concerns."""
        self.stays_open = True
        self.runner.session.changed.disconnect(self._world_changed)
        self.handle.follow(self._world_changed)

    def is_orphaned(self) -> bool:
        return self.handle.who not in self.handle.game.sheets


class TablePanel(BasePanel):
    @property
    def table(self) -> Table:
        return self.runner.game.tables[self.runner.document_id]

    def sheets(self) -> list[Sheet]:
        sheets = self.runner.game.sheets
        return [sheets[member.id] for member in self.table.members if member.id in sheets]


_MOST_FORETOLD = 12


def forecast_of(outcome: Outcome, runner: ActionRunner) -> list[Span]:
    lines = []
    for event in outcome.events[:_MOST_FORETOLD]:
        line = [
            *spans.told(event),
            Span(f". {event.why}" if len(outcome.events) < 4 else "", "muted"),
        ]
        lines.append([Span(runner.whose(event), bold=True), *line])
    if (more := len(outcome.events) - _MOST_FORETOLD) > 0:
        lines.append([Span(tr("and {n} more", n=more), "muted")])
    if need := outcome.waiting_for:
        due = tr("{roll}: {dice} to roll.", roll=need.purpose, dice=need.dice_text)
        lines.append([Span(due, "muted")])
    return [span for line in lines for span in (Span("\n"), *line)][1:]


def hit_title(handle: SheetHandle[S]) -> str:
    if handle.who == handle.runner.document_id:
        return tr("Take a hit")
    return tr("{name} takes a hit", name=shortened(handle.sheet.called, 18))
