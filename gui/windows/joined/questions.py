"""What waits for this player's answer, and what they wait for from the GM."""

from PySide6.QtCore import Qt, Signal

from woundbox.core.display.prompts import PromptDisplay
from woundbox.core.play import Action
from woundbox.core.presentation.commands import Intent
from woundbox.core.presentation.rows import Line
from woundbox.core.presentation.spans import Span
from woundbox.core.text import tr
from woundbox.gui.live.remote_session import RemoteSession
from woundbox.gui.session.action_runner import ActionRunner
from woundbox.gui.widgets.controls import Button
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import Card, reveal
from woundbox.gui.widgets.lines import LineView
from woundbox.gui.widgets.prompt_card import PromptCard


class QuestionCard(Card):
    """Shows the oldest question, since its answer may change those after it."""

    asked = Signal(str)
    """The title of a question that has just come to the front."""

    def __init__(self, session: RemoteSession, runner: ActionRunner) -> None:
        super().__init__(tr("You are asked"), name="question")
        self._session, self._runner, self._key = session, runner, ""
        self.prompt = PromptCard(self._answer)
        self._more = Label(role="muted", name="more_questions")
        self.heading.addWidget(self._more)
        self.add(self.prompt)
        self.hide()
        session.view_changed.connect(self.refresh)

    def refresh(self) -> None:
        waiting = self._session.view.questions
        key = waiting[0].key if waiting else ""
        is_new, self._key = key != self._key, key
        if is_new:  # The GM may have answered while real dice were asked for.
            self._runner.stop_asking(self._answered)
        self.setVisible(bool(waiting))
        if waiting:
            self.prompt.show_prompt(waiting[0])
            more = len(waiting) - 1
            self._more.setText(tr("and {n} more", n=more) if more else "")
            if is_new:
                self.asked.emit(waiting[0].title)

    def take_focus(self) -> None:
        """Where Enter gives the advised answer."""
        for control in (self.prompt.tiles, *self.prompt.findChildren(Button)):
            if control.isVisible():
                control.setFocus(Qt.FocusReason.ShortcutFocusReason)
                reveal(self)
                return

    def _answer(self, intent: Intent) -> None:
        if isinstance(intent, Action) and not self._runner.is_sending(self._answered):
            self._runner.perform(intent, then=self._answered)

    def _answered(self, *_: object) -> None:
        """It marks this card's requests. What they did comes with the next view."""


class ApprovalsCard(Card):
    """The player's requests that wait for the GM, each with Withdraw."""

    def __init__(self, session: RemoteSession, runner: ActionRunner) -> None:
        super().__init__(tr("Waiting for the GM"), name="approvals_card")
        self._session, self._runner = session, runner
        self._list = LineView(tr("Waiting for the GM"), "approvals", "")
        self._list.triggered.connect(self._withdraw)
        self.add(self._list)
        session.view_changed.connect(self._refresh)
        self.hide()
        self._refresh()

    def _refresh(self) -> None:
        waiting = [each for each in self._session.view.prompts if each.asks == "approval"]
        self._list.set_rows(list(map(_line_for, waiting)))
        if self.isHidden() == bool(waiting):
            self.setHidden(not waiting)

    def _withdraw(self, line: Line) -> None:
        if isinstance(line.run, Action):
            self._runner.perform(line.run)


def _line_for(prompt: PromptDisplay) -> Line:
    command = next(iter(prompt.commands), None)
    label, run = (command.label, command.run) if command else ("", None)
    return Line(key=prompt.key, spans=(Span(prompt.title),), button=label, run=run)
