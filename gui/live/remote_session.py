"""A session whose game is in the GM's Woundbox."""

import contextlib
from collections.abc import Callable
from functools import partial

import msgspec
from PySide6.QtCore import QObject, Signal

from woundbox.core.actions.edits import Edit, SetCounter
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.gateway.requests import (
    Applied,
    Deferred,
    NeedsChoice,
    Redo,
    Refused,
    Request,
    Response,
    StepSummary,
    Undo,
)
from woundbox.core.live import messages
from woundbox.core.live.links import Link
from woundbox.core.live.offers import offered_kinds
from woundbox.core.play import Action
from woundbox.core.presentation.commands import NEXT_CHARACTER, Ask, Intent
from woundbox.core.records import Path, plain
from woundbox.core.sheet import Sheet
from woundbox.core.state import State
from woundbox.core.text import tr
from woundbox.gui.live.connection import Dial, TableConnection
from woundbox.gui.live.remote_view import RemoteView
from woundbox.gui.live.table_socket import TableSocket
from woundbox.gui.session.session import Session

Respond = Callable[[Response], object]
MOST_FIELD_BYTES = messages.MOST_BYTES - 20_000
"""The rest is room for the message around them."""


class _Pending:
    """A request that has had no answer, and all who wait for it."""

    def __init__(self, request: Request, respond: Respond) -> None:
        self.request, self.responders = request, [respond]


class RemoteSession(Session):
    """One seat at a hosted table. Its state is empty until the connection is first live."""

    by_player = True
    view_changed = Signal()
    """The turn order, the table's log or the questions that wait."""
    unsettled_changed = Signal()

    def __init__(self, link: Link, parent: QObject | None = None, dial: Dial = TableSocket) -> None:
        super().__init__(parent)
        self.view = RemoteView()
        self.connection = TableConnection(link, self, dial)
        self._held: dict[Path, _Pending] = {}
        """The last thing typed in each field, while an answer or the connection is awaited."""
        self._sent: list[_Pending] = []
        self._approvals: dict[Path, str] = {}
        """The key of the question in which each field's edit went to the GM."""
        self._sheet_before: Sheet | None = None
        self.connection.updated.connect(self._updated)
        self.connection.status_changed.connect(self._send_typed)
        self.connection.heard.connect(self.unsettled_changed)
        self.connection.connect_now()

    @property
    def state(self) -> State:
        return self.view.state

    @property
    def who(self) -> str:
        """Empty for a watching link."""
        return self.view.seat.who

    @property
    def sheet(self) -> Sheet:
        return self.state.sheets[self.who]

    @property
    def unsettled(self) -> int:
        """How many requests the host has not yet said that it has saved."""
        return len(self.connection.client.unsettled) + len(self._held)

    def submit(self, request: Request, respond: Respond) -> None:
        pending = _Pending(request, respond)
        if path := _typed_at(request):
            if earlier := self._held.pop(path, None):
                pending.responders[:0] = earlier.responders
            self._held[path] = pending
            self._send_typed()
        elif self.connection.is_live:
            self._send_held()
            self._send(pending)
        elif self.connection.status == "ended":
            respond(Refused(tr("You are not connected to the table.")))
        else:
            respond(Refused(tr("The table is out of reach. Try again once it is live.")))
        self.unsettled_changed.emit()

    def question_for(self, request: Request) -> NeedsChoice | None:
        """Whatever needs confirming is put to the GM."""
        return None

    def step_for(self, who: str, direction: Undo | Redo) -> StepSummary | None:
        return self.view.seat.undo if isinstance(direction, Undo) else self.view.seat.redo

    def offers(self, intent: Intent) -> bool:
        action = intent.action if isinstance(intent, Ask) else intent
        if isinstance(action, Action):
            return type(action) in offered_kinds(self.sheet).values()
        return intent != NEXT_CHARACTER

    def awaits_approval(self, path: Path) -> bool:
        waiting = {prompt.key for prompt in self.view.prompts}
        return any(
            at[: len(path)] == path and key in waiting for at, key in self._approvals.items()
        )

    def typed_and_unanswered(self) -> list[Request]:
        requests = (each.request for each in (*self._sent, *self._held.values()))
        return list(filter(_typed_at, requests))

    def sheet_as_typed(self) -> Sheet:
        """With what has been typed into it and has not reached the host."""
        sheet = self.sheet
        for request in self.typed_and_unanswered():
            if isinstance(edit := request.action, Action):
                with contextlib.suppress(Refusal):
                    alone = State({sheet.id: sheet}, {}, {})
                    sheet = alone.preview(sheet.id, edit).sheet_after(sheet)
        return sheet

    def _send_typed(self) -> None:
        """One answer at a time, so that fast typing makes fewer messages, and not a queue."""
        if self.connection.is_live and not self._sent:
            self._send_held()

    def _send_held(self) -> None:
        while self._held:
            self._send(self._held.pop(next(iter(self._held))))

    def _send(self, pending: _Pending) -> None:
        request = pending.request
        act = messages.Act(
            0,
            0,
            plain(request.action),
            dice=request.dice,
            choices=request.choices,
            dry_run=request.dry_run,
            typing=request.typing[-200:],
        )
        self._sent.append(pending)
        answered = partial(self._answered, pending, self.sheet)
        # For either of these the host would close the connection for good.
        if len(self.connection.client.unsettled) >= messages.MOST_UNSETTLED:
            answered(Refused(tr("Too many of this device’s requests are still unsaved.")))
        elif len(msgspec.json.encode(act)) > MOST_FIELD_BYTES:
            answered(Refused(tr("That request is too long.")))
        else:
            self.connection.client.request(act, answered)

    def _answered(self, pending: _Pending, when_sent: Sheet, reply: messages.Reply) -> None:
        self._sent.remove(pending)
        action, asked = pending.request.action, self.view.prompts
        if isinstance(reply, Deferred) and isinstance(action, Edit | SetCounter) and asked:
            # The host's update comes before its answer, so the newest question is this one.
            self._approvals[action.path] = asked[-1].key
        response = self._applied(reply, when_sent) if isinstance(reply, messages.Done) else reply
        for respond in pending.responders:
            respond(response)
        self._send_typed()

    def _applied(self, done: messages.Done, when_sent: Sheet) -> Applied:
        has_changed = bool(done.name) and self.sheet is not when_sent
        changes = {self.who: (self._sheet_before, self.sheet)} if has_changed else {}
        outcome = Outcome(done.name, changes, done.events, done.result)
        return Applied(outcome, done.dice, frozenset(changes))

    def _updated(self, update: messages.Update) -> None:
        before = self.state.sheets.get(self.who)
        try:
            changed = self.view.take(update)
        except Refusal as refusal:
            self.connection.end(str(refusal))
            return
        if before is not self.state.sheets.get(self.who):
            self._sheet_before = before
        if changed:
            self.changed.emit(changed)
        if not update.parts.keys().isdisjoint(("table", "log", "prompts", "seats")):
            self.view_changed.emit()


def _typed_at(request: Request) -> Path | None:
    """The field whose whole value this request sets, if someone typed that."""
    action = request.action
    if isinstance(action, Edit | SetCounter) and (request.typing or isinstance(action.value, str)):
        return action.path
    return None
