"""A card in which one action is put together: a hit, an attack, first aid, a hazard."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from woundbox.core.dice.source import Answer
from woundbox.core.display.outcomes import forecast_of, killed_by
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.play import Action, S
from woundbox.core.presentation.boxes import Box, BoxTrack
from woundbox.core.sheet import Sheet
from woundbox.core.table import Table
from woundbox.core.text import shortened, tr
from woundbox.gui.session.action_runner import ActionRunner, Then
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.spans import Span
from woundbox.gui.style import painting, theme
from woundbox.gui.widgets.controls import ENTER_KEYS, Button
from woundbox.gui.widgets.inputs import SpinBox
from woundbox.gui.widgets.layouts import MARGIN, Card
from woundbox.gui.widgets.odds_slot import OddsSlot
from woundbox.gui.widgets.panel_fields import FacesField, OtherPicker
from woundbox.gui.widgets.span_label import SpanLabel

if TYPE_CHECKING:
    from woundbox.gui.widgets.confirm_in_view import ConfirmInView


class BasePanel(Card):
    """A card with fields, a live preview of the action that they describe, and Cancel."""

    finished = Signal()

    def __init__(self, runner: ActionRunner, title: str, name: str) -> None:
        super().__init__(title, name=name)
        self.runner = runner
        self.first_field: QWidget = self
        self.faces: FacesField | None = None
        self.stays_open = False
        self.is_shut = False
        self.is_lethal = False
        self._in_view: ConfirmInView | None = None
        self.forecast = SpanLabel("forecast")
        self.cancel_button = Button(tr("Cancel"), self.cancel, name="cancel")
        runner.session.changed.connect(self._state_changed)
        runner.deferred.connect(self._deferred)

    @property
    def holds_dice(self) -> bool:
        """Whether dice have been rolled and wait to be confirmed."""
        return False

    @property
    def has_dice_in_play(self) -> bool:
        """Whether dice wait to be confirmed, or real ones have been asked for."""
        return self.holds_dice or self.runner.waits_for(*self.callbacks())

    @property
    def resume_at(self) -> QWidget:
        """The control that takes the focus when the panel comes to the front."""
        return self.first_field

    def callbacks(self) -> Sequence[Then]:
        """Those with which the panel submits its requests."""
        return (self.done,)

    def withdraw(self) -> None:
        self.runner.withdraw(*self.callbacks())

    def is_orphaned(self) -> bool:
        return self.runner.state.find(self.runner.document_id) is None

    def _state_changed(self) -> None:
        if self.is_shut:
            return
        if self.is_orphaned():
            self.finished.emit()
        else:
            self.refresh()

    def refresh(self) -> None:
        """Redo the preview: a field has changed, or someone involved has."""

    def action(self) -> Action:
        """The action that the fields describe. It may raise `Refusal`."""
        raise NotImplementedError

    def as_submitted(self, action: Action) -> Action:
        """What is sent for an action that the fields describe."""
        return action

    def preview(self, action: Action, faces: Sequence[Answer]) -> Outcome:
        return self.runner.preview(action, faces)

    def typed_faces(self) -> Sequence[Answer]:
        return self.faces.answers() if self.faces else ()

    def check_fields(self) -> None:
        """Raise `Refusal` if a field on show holds text that it cannot take."""
        for field in self._checked_fields():
            if field.isVisibleTo(self) and field.isEnabled() and field.complaint:
                raise Refusal(field.complaint)

    def _checked_fields(self) -> list[SpinBox | OtherPicker]:
        return [*self.findChildren(SpinBox), *self.findChildren(OtherPicker)]

    def showEvent(self, event: QShowEvent) -> None:
        for field in self.findChildren(SpinBox):
            field.complaint_changed.connect(self.refresh, Qt.ConnectionType.UniqueConnection)
        if not self.stays_open:
            self.keep_confirm_in_view(True)

    def keep_confirm_in_view(self, wanted: bool, scroll_to: QWidget | None = None) -> None:
        if wanted and not self._in_view:
            from woundbox.gui.widgets import confirm_in_view

            area, button = self.parentWidget(), self.findChild(Button, "confirm")
            while area and not isinstance(area, QScrollArea):
                area = area.parentWidget()
            if button and isinstance(area, QScrollArea):
                self._in_view = confirm_in_view.ConfirmInView(self, button, area)
        if self._in_view:
            self._in_view.want(wanted)
            if wanted and scroll_to:
                self._in_view.scroll_to(scroll_to)

    def show_lethal(self, lethal: bool) -> None:
        """Colour the whole card and its button, if confirming would kill."""
        if lethal != self.is_lethal:
            self.is_lethal = lethal
            if button := self.findChild(Button, "confirm"):
                button.setProperty("role", "lethal" if lethal else "primary")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.is_lethal:
            super().paintEvent(event)
            return
        colours = theme.current()
        with QPainter(self) as painter:
            fill, edge = colours.wash("grave"), colours.ink("grave")
            painting.plate(painter, QRectF(self.rect()), fill, edge, 2, radius=10)

    def go(self) -> None:
        """What Enter does."""
        self.confirm()

    def confirm(self) -> None:
        if self.runner.is_sending(self.done):  # A second Enter must not be a second hit.
            self.runner.said.emit(tr("Waiting for the table to answer."))
            return
        try:
            self.check_fields()
            self.runner.perform(self.as_submitted(self.action()), self.typed_faces(), self.done)
        except Refusal as refusal:
            self.runner.refuse(refusal)

    def done(self, outcome: Outcome, answers: Sequence[Answer]) -> None:
        self._clear_fields()
        self.finished.emit()

    def _clear_fields(self) -> None:
        """Once it has been confirmed or cancelled."""

    def _deferred(self, then: Then | None) -> None:
        """Once the GM has been asked, there is nothing more to do here."""
        if then == self.done:
            self.done(Outcome("", {}, (), {}), ())

    def cancel(self) -> None:
        self._clear_fields()
        self.withdraw()
        self.runner.dismiss()
        self.finished.emit()

    def foretell(self) -> Outcome | None:
        """Show what confirming would do, or why it would be refused."""
        try:
            self.check_fields()
            outcome = self.preview(self.action(), self.typed_faces())
        except Refusal as refusal:
            self.forecast.set_spans([Span(str(refusal), "grave")])
            self.show_lethal(False)
            return None
        self.show_lethal(bool(killed_by(outcome)))
        self.forecast.set_spans(self.forecast_for(outcome))
        return outcome

    def forecast_for(self, outcome: Outcome) -> Sequence[Span]:
        return forecast_of(outcome, self.runner.state, self.runner.document_id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.holds_dice and self.runner.notice:
            self.runner.cancel()  # It may be meant for the banner, and must not cost the dice.
        elif event.key() == Qt.Key.Key_Escape:
            self.cancel()
        elif event.key() in ENTER_KEYS:  # From a control that has no use for it.
            if not event.isAutoRepeat():
                self.go()
        else:
            event.ignore()


class Panel(BasePanel, Generic[S]):
    """A panel for one character."""

    tracks_changed = Signal()
    """`track_as_shown` would now give something else."""

    def __init__(self, link: SheetHandle[S], title: str, name: str) -> None:
        super().__init__(link.runner, title, name)
        self.handle = link
        self.link = link
        """The same handle, under the name that released rule systems use."""

    def track_as_shown(self, track: BoxTrack) -> BoxTrack:
        """How the Wounds card draws a track while this is the sheet's hit panel."""
        return track

    def takes_click(self, track: str, box: Box) -> bool:
        """Use a click on one of the sheet's boxes for the pending hit. False if it has no use."""
        return False

    def make_snug(self) -> None:
        """Tighten the spacing, so that a sheet of the usual size shows it without scrolling."""
        self.body.setSpacing(4)
        self.body.setContentsMargins(MARGIN, 5, MARGIN, 6)

    def odds_slot(self) -> OddsSlot:
        return OddsSlot(self.heading, roomy=self.handle.who != self.runner.document_id)

    def keep_open(self) -> None:
        """Make it a lasting part of a sheet, which follows that character's changes only."""
        self.stays_open = True
        self.runner.session.changed.disconnect(self._state_changed)
        self.handle.follow(self._state_changed)

    def is_orphaned(self) -> bool:
        return self.handle.who not in self.handle.state.sheets


class TablePanel(BasePanel):
    """A panel for a whole table."""

    @property
    def table(self) -> Table:
        return self.runner.state.tables[self.runner.document_id]

    def sheets(self) -> list[Sheet]:
        sheets = self.runner.state.sheets
        return [sheets[member.id] for member in self.table.members if member.id in sheets]


def hit_title(link: SheetHandle[S]) -> str:
    if link.who == link.runner.document_id:
        return tr("Take a hit")
    return tr("{name} takes a hit", name=shortened(link.sheet.called, 18))
