"""Submitting a window's requests, and putting each question or refusal in its banner."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from shiboken6 import isValid

from woundbox.core.actions.edits import RemoveRecord
from woundbox.core.dice.answer_text import read_answers, request_for
from woundbox.core.dice.source import Answer, Need, Typed
from woundbox.core.display.outcomes import report_of
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.gateway.requests import (
    Applied,
    Deferred,
    NeedsChoice,
    NeedsDice,
    Redo,
    Refused,
    Request,
    Response,
    Undo,
)
from woundbox.core.play import Action
from woundbox.core.presentation.commands import Ask
from woundbox.core.state import State
from woundbox.core.text import shortened, tr
from woundbox.gui.session.notice import Notice, Question, Reply
from woundbox.gui.session.session import Session

Then = Callable[[Outcome, Sequence[Answer]], object]


class _Waiting(Struct, frozen=True):
    """A request that waits for real dice, and the question that asks for them."""

    request: Request
    then: Then | None
    notice: Notice


class _Sent(Struct, eq=False):
    """A request that the session has yet to answer."""

    request: Request
    then: Then | None


class ActionRunner(QObject):
    """Sees one window's requests through: it asks for dice and choices, and sends them again."""

    notice_changed = Signal()
    said = Signal(str)
    """A few words for the status line."""
    stepped = Signal(object)
    """The changes of a step that was just taken."""
    undone_or_redone = Signal(object)
    """The changes of the step, by the id of each document."""
    deferred = Signal(object)
    """The `then` of a request that has gone to the GM, and so will not be called."""

    def __init__(self, session: Session, document_id: str, parent: QObject) -> None:
        super().__init__(parent)
        self.session, self.document_id = session, document_id
        self.notice: Notice | None = None
        self.remedies: Callable[[], Sequence[Reply]] = tuple
        """What to offer beside Pass anyway."""
        self._asked: tuple[Request, Then | None, NeedsChoice] | None = None
        """The choice that the banner is waiting for."""
        self._waiting: list[_Waiting] = []
        """The newest is asked first. Each stays until it is answered or cancelled."""
        self._sent: list[_Sent] = []

    @property
    def state(self) -> State:
        return self.session.state

    def perform(
        self, action: Action, faces: Sequence[Answer] = (), then: Then | None = None
    ) -> None:
        """Submit an action. `then` is called once it has been applied."""
        self._submit(Request(self.document_id, action, tuple(faces)), then)

    def dry_run(self, action: Action, faces: Sequence[Answer], then: Then) -> None:
        """Roll the action's dice and hand them to `then`, changing nothing."""
        self._submit(Request(self.document_id, action, tuple(faces), dry_run=True), then)

    def edit(self, action: Action, typing: str, answered: Callable[[], object]) -> None:
        """Submit what a field holds. `answered` is called whether it was applied or refused."""
        request = Request(self.document_id, action, typing=typing)

        def respond(response: Response) -> None:
            self._responded(request, None, response)
            answered()

        self.session.submit(request, respond)

    def undo(self, step: str = "") -> None:
        self._submit(Request(self.document_id, Undo(step)), None)

    def redo(self) -> None:
        self._submit(Request(self.document_id, Redo()), None)

    def preview(self, action: Action, faces: Sequence[Answer] = ()) -> Outcome:
        return self.state.preview(self.document_id, action, faces)

    def ask(self, title: str, question: Question, text: str = "") -> None:
        self.show(Notice(title, text, "accent", (), question, tr("Cancel"), takes_focus=True))

    def ask_for_value(self, ask: Ask) -> None:
        def submit(text: str) -> None:
            state, own = self.state, self.document_id
            now = (state.table_of(own) or state.sheets[own]).clock
            action = ask.answered(text, state.round_seconds(own), now)
            self.preview(action)  # So that a refused answer can be mended in the field.
            self.perform(action)

        self.ask(ask.title, Question(ask.example, submit, ask.button, ask.initial), ask.text)

    def refuse(self, reason: Refusal | str) -> None:
        self.show(Notice(tr("Not done."), str(reason), "serious", cancel=tr("OK")))

    def show(self, notice: Notice | None) -> None:
        self._stop_watching()
        if notice is not self.notice:
            self.notice = notice
            self.notice_changed.emit()

    def dismiss(self) -> None:
        """Clear the banner, apart from a question about dice."""
        self.show(self._waiting[-1].notice if self._waiting else None)

    def cancel(self) -> None:
        """The user has turned down whatever the banner shows."""
        self._waiting = [each for each in self._waiting if each.notice is not self.notice]
        self.dismiss()

    def waiting_rolls(self) -> list[str]:
        """The purpose of each roll whose faces have been asked for."""
        return [each.notice.title.removesuffix(".") for each in self._waiting]

    def waits_for(self, *thens: Then) -> bool:
        return any(each.then in thens for each in self._waiting)

    def is_sending(self, then: Then) -> bool:
        """Whether a request with this callback is on its way to a session that is elsewhere."""
        return any(each.then == then for each in self._sent)

    def withdraw(self, *thens: Then) -> None:
        """Give up these callbacks' requests: their questions, and dry runs that are under way."""
        self._sent = [s for s in self._sent if not (s.request.dry_run and s.then in thens)]
        self.stop_asking(*thens)

    def stop_asking(self, *thens: Then) -> None:
        """Stop asking for the dice of the requests that were submitted with these callbacks."""
        was_shown = any(each.notice is self.notice for each in self._waiting)
        self._waiting = [each for each in self._waiting if each.then not in thens]
        if was_shown:
            self.dismiss()

    def _submit(self, request: Request, then: Then | None) -> None:
        self._stop_watching()  # Otherwise the change would reopen its question.
        self._waiting = [  # An answer, or a second try, takes the place of the request.
            each
            for each in self._waiting
            if each.request.action != request.action and not (then and each.then == then)
        ]
        self._sent.append(sent := _Sent(request, then))
        try:
            self.session.submit(request, partial(self._came_back, sent))
        except Exception:  # Or its panel would wait for ever.
            self._sent = [each for each in self._sent if each is not sent]
            raise

    def _came_back(self, sent: _Sent, response: Response) -> None:
        if sent in self._sent:
            self._sent.remove(sent)
            is_gone = not isValid(getattr(sent.then, "__self__", self))  # Its panel has closed.
            self._responded(sent.request, None if is_gone else sent.then, response)

    def _stop_watching(self) -> None:
        if self._asked:
            self._asked = None
            self.session.changed.disconnect(self._ask_again)

    def _responded(self, request: Request, then: Then | None, response: Response) -> None:
        if not isValid(self):  # The window closed while it waited.
            return
        if isinstance(response, Refused):
            self.refuse(response.reason)
        elif isinstance(response, Deferred):
            self.dismiss()
            self.deferred.emit(then)
            self.said.emit(response.reason)
        elif isinstance(response, NeedsDice):
            choices = tuple(each for each in request.choices if each != "roll for me")
            ask = self._ask_option if response.need.options else self._ask_faces
            ask(replace(request, dice=response.dice, choices=choices), then, response.need)
        elif isinstance(response, NeedsChoice):
            self._ask_choice(request, then, response)
        else:
            self._applied(request, then, response)

    def _applied(self, request: Request, then: Then | None, response: Applied) -> None:
        action, outcome = request.action, response.outcome
        self.dismiss()
        if then:
            then(outcome, response.dice)
        # After `then`: a panel that closes moves the focus, which rewrites the status line.
        if not isinstance(action, Action):
            self.undone_or_redone.emit(outcome.changes)
            done = tr("Undone") if isinstance(action, Undo) else tr("Redone")
            self.said.emit(f"{done}: {outcome.name}")
        elif not request.dry_run:
            if outcome.events or action.passes_time or isinstance(action, RemoveRecord):
                self.said.emit(report_of(outcome, self.state, self.document_id))
            self.stepped.emit(outcome.changes.values())

    def _ask_choice(
        self, request: Request, then: Then | None, question: NeedsChoice, takes_focus: bool = True
    ) -> None:
        confirmed = replace(request, choices=(*request.choices, question.choice))
        go_on = Reply(
            question.label, partial(self._submit, confirmed, then), not question.dangerous
        )
        notice = Notice(
            question.title, question.text, "accent", (go_on,), None, tr("Cancel"), takes_focus
        )
        if question.dangerous:
            replies = (*self.remedies(), go_on)
            notice = replace(notice, ink="grave", replies=replies, cancel=tr("Back out"))
        self.show(notice)
        self._asked = (request, then, question)
        self.session.changed.connect(self._ask_again)

    def _ask_again(self) -> None:
        """Keep an open question true as the game changes, or drop it if it no longer applies."""
        if not (self._asked and self.state.find(self.document_id)):
            return
        request, then, old = self._asked
        try:
            new = self.session.question_for(request)
        except Refusal as refusal:
            self.refuse(refusal)
            return
        if new and new.dangerous:
            self._ask_choice(request, then, new, takes_focus=False)
        elif new != old:
            self.dismiss()

    def _ask_option(self, request: Request, then: Then | None, need: Need) -> None:
        """A choice in the middle of an action, shown with what has led to it."""
        lines = []
        if isinstance(request.action, Action):
            with suppress(Refusal):
                lines = [f"{e.line}." for e in self.preview(request.action, request.dice).events]
        replies = tuple(
            Reply(label, partial(self._submit, replace(request, dice=(*request.dice, (n,))), then))
            for n, label in enumerate(need.options, 1)
            if label
        )
        text = " ".join(lines[-2:])
        notice = Notice(self._purpose(need), text, "accent", replies, None, tr("Cancel"), True)
        self._waiting.append(_Waiting(request, then, notice))
        self.show(notice)

    def _purpose(self, need: Need) -> str:
        if need.who == self.document_id:
            return need.purpose
        return f"{shortened(self.state.name_for(need.who, self.document_id))} · {need.purpose}"

    def _ask_faces(self, request: Request, then: Then | None, need: Need) -> None:
        def send(*given: Answer) -> None:
            self._submit(replace(request, dice=(*request.dice, *given)), then)

        def submit(text: str) -> None:
            first, *others = read_answers(text) or [()]
            typed = (_continued(need, first), *others)
            if not isinstance(typed[0], Typed):
                need.check(typed[0])
            if isinstance(request.action, Action):  # So that a slip can be mended in the field.
                self.preview(request.action, (*request.dice, *typed))
            send(*typed)

        by_program = replace(request, choices=(*request.choices, "roll for me"))
        replies = [Reply(tr("Roll for me"), partial(self._submit, by_program, then))]
        if need.so_far:
            rest = Typed(need.so_far, roll_the_rest=True)
            replies = [Reply(tr("Roll the rest"), partial(send, rest))]
        if need.takes_verdict:
            replies += [
                Reply(tr("Passed"), partial(send, True)),
                Reply(tr("Failed"), partial(send, False)),
            ]
        title, text = self._purpose(need), request_for(need)
        question = Question(tr("Next die") if need.so_far else tr("Faces"), submit, tr("OK"))
        notice = Notice(f"{title}.", text, "accent", tuple(replies), question, tr("Cancel"), True)
        self._waiting.append(_Waiting(request, then, notice))
        self.show(notice)


def _continued(need: Need, answer: Answer) -> Answer:
    """Put new faces after those typed so far, unless the whole roll has been typed again."""
    if not need.so_far or not isinstance(answer, Typed | tuple):
        return answer
    faces = answer.faces if isinstance(answer, Typed) else answer
    joined = (*need.so_far, *faces)
    is_again = faces[: len(need.so_far)] == need.so_far and len(faces) == need.count_due(faces)
    return Typed(faces if is_again and len(joined) != need.count_due(joined) else joined)
