"""Runs a window's actions: warning first, asking for dice, and saying why when refused."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from woundbox.core.clock import span_text
from woundbox.core.dice.source import Answer, Dice, DiceNeeded, Need, parse_answers
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.events import Event
from woundbox.core.history import Step
from woundbox.core.play import Action
from woundbox.core.text import listed, shortened, tr
from woundbox.gui.session.notice import Notice, Question, Reply
from woundbox.gui.session.session import Session

_MOST_TOLD = 4
Then = Callable[[Outcome, Sequence[Answer]], object]


class Attempt(Struct, frozen=True):
    action: Action
    answers: Sequence[Answer]
    then: Then | None
    keep: bool


class ActionRunner(QObject):
    notice_changed = Signal()
    said = Signal(str)
    """A few words for the status line."""
    stepped = Signal(object)
    """The changes of a step just taken."""

    def __init__(self, session: Session, document_id: str, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.game = session.game
        self.document_id = document_id
        self.notice: Notice | None = None
        self.remedies: Callable[[], Sequence[Reply]] = tuple
        """What to offer beside Pass anyway."""
        self._recheck: Callable[[], object] | None = None

    def perform(
        self, action: Action, faces: Sequence[Answer] = (), then: Then | None = None
    ) -> None:
        self._begin(Attempt(action, faces, then, keep=True))

    def dry_run(self, action: Action, faces: Sequence[Answer], then: Then) -> None:
        """Roll the dice and hand them to `then`, keeping nothing."""
        self._begin(Attempt(action, faces, then, keep=False))

    def preview(self, action: Action, faces: Sequence[Answer] = ()) -> Outcome:
        return self.game.preview(self.document_id, action, faces)

    def round_seconds(self) -> int:
        return (
            self.game.table_of(self.document_id) or self.game.sheets[self.document_id].options
        ).round_seconds

    def refusal_of(self, action: Action) -> str:
        try:
            self.preview(action)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def foretell(self, action: Action) -> str:
        """What the action would do, in words."""
        try:
            outcome = self.preview(action)
        except Refusal as refusal:
            return str(refusal)
        lines = [f"{event.line}. {event.why}".strip() for event in outcome.events]
        if need := outcome.waiting_for:
            lines.append(tr("Then: {roll}, {dice}.", roll=need.purpose, dice=need.dice_text))
        return "\n".join(lines)

    def whose(self, event: Event) -> str:
        """The name to put before an event, where it would not be plain whom it happened to."""
        if event.has_names or not event.who or event.who[0] == self.document_id:
            return ""
        sheet = self.game.sheets.get(event.who[0])
        return f"{shortened(sheet.called)} · " if sheet else ""

    def undo(self) -> None:
        self._time_travel(self.game.to_undo, self.session.undo, tr("Undo"), tr("Undone"))

    def redo(self) -> None:
        self._time_travel(self.game.to_redo, self.session.redo, tr("Redo"), tr("Redone"))

    def others_in(self, step: Step) -> list[str]:
        """Whom a step touched besides this sheet. A table's own steps need no such warning."""
        if self.document_id in self.game.tables:
            return []
        others = (
            pair[0] or pair[1] for key, pair in step.changes.items() if key != self.document_id
        )
        return [
            shortened(each.called) for each in others if each and each.id not in self.game.tables
        ]

    def ask(self, title: str, question: Question, text: str = "") -> None:
        notice = Notice(title, text, "accent", (), question, tr("Cancel"), takes_focus=True)
        self.show(notice)

    def refuse(self, reason: Refusal | str) -> None:
        self.show(Notice(tr("Not done."), str(reason), "serious", cancel=tr("OK")))

    def show(self, notice: Notice | None, recheck: Callable[[], object] | None = None) -> None:
        self._watch(recheck)
        if notice is not self.notice:
            self.notice = notice
            self.notice_changed.emit()

    def dismiss(self) -> None:
        self.show(None)

    def _begin(self, attempt: Attempt, takes_focus: bool = True) -> None:
        try:
            if dangers := self._dangers(attempt):
                self._warn(attempt, dangers, takes_focus)
            elif takes_focus:
                self._run(attempt)
            else:
                self.dismiss()
        except Refusal as refusal:
            self.refuse(refusal)

    def _dangers(self, attempt: Attempt) -> list[Event]:
        if not attempt.action.passes_time:
            return []
        table = self.game.table_of(self.document_id)
        watched = {self.document_id, *(table.watched() if table else ())}
        events = self.preview(attempt.action, attempt.answers).events
        return [event for event in events if event.danger and event.who[0] in watched]

    def _warn(self, attempt: Attempt, dangers: Sequence[Event], takes_focus: bool) -> None:
        worst = {event.who[0]: event for event in dangers}
        fates = []
        for who, event in sorted(worst.items(), key=lambda pair: pair[1].tone != "fatal"):
            name, time = shortened(self.game.sheets[who].called), span_text(event.elapsed)
            fates.append(
                tr("{name} dies in {time}", name=name, time=time)
                if event.tone == "fatal"
                else tr(
                    "{name} worsens in {time} ({fate})", name=name, time=time, fate=event.outcome
                )
            )
        go_on = Reply(tr("Pass anyway"), partial(self._resume, attempt))
        notice = Notice(
            f"{listed(fates, 8)}.",
            tr("Nothing has changed yet."),
            "grave",
            (*self.remedies(), go_on),
            cancel=tr("Back out"),
            takes_focus=takes_focus,
        )
        self.show(notice, partial(self._begin, attempt, takes_focus=False))

    def _resume(self, attempt: Attempt) -> None:
        try:
            self._run(attempt)
        except Refusal as refusal:
            self.refuse(refusal)

    def _run(self, attempt: Attempt) -> None:
        dice = Dice(attempt.answers, self.session.roll)
        run = self.session.perform if attempt.keep else self.game.dry_run
        self._watch(None)
        try:
            outcome = run(self.document_id, attempt.action, dice)
        except DiceNeeded as stop:
            self._ask_faces(replace(attempt, answers=dice.answers), stop.need)
            return
        self.dismiss()
        if attempt.then:
            attempt.then(outcome, dice.answers)
        # Last, since a panel that shuts moves the focus, which the status line would explain.
        if attempt.keep and (outcome.events or attempt.action.passes_time):
            self.said.emit(self._told(outcome))
        if attempt.keep:
            self.stepped.emit(outcome.changes.values())

    def _told(self, outcome: Outcome) -> str:
        events = outcome.events[:_MOST_TOLD]
        lines = [f"{self.whose(event)}{event.line}." for event in events] or [f"{outcome.name}."]
        if more := len(outcome.events) - len(events):
            lines.append(tr("and {n} more", n=more))
        return " ".join((*lines, events[-1].why if 0 < len(events) < 3 else "")).strip()

    def _ask_faces(self, attempt: Attempt, need: Need) -> None:
        def answer(given: Answer) -> None:
            self._resume(replace(attempt, answers=[*attempt.answers, given]))

        def submit(text: str) -> None:
            typed = parse_answers(text) or [()]
            need.check(typed[0])
            self._run(replace(attempt, answers=[*attempt.answers, *typed]))

        replies = [Reply(tr("Roll for me"), lambda: answer(need.throw(self.session.random)))]
        if need.takes_verdict:
            replies += [
                Reply(tr("Passed"), partial(answer, True)),
                Reply(tr("Failed"), partial(answer, False)),
            ]
        title = need.purpose
        if need.who != self.document_id:
            title = f"{shortened(self.game.sheets[need.who].called)} · {title}"
        text = tr("Roll {dice} and type the faces.", dice=need.dice_text)
        if need.can_explode:
            face, most = need.explode_on, need.most_added
            text += " " + tr(
                "Each {face} or more adds a die, {most} at most.", face=face, most=most
            )
        question = Question(tr("Faces"), submit, tr("OK"))
        self.show(Notice(f"{title}.", text, "accent", tuple(replies), question, tr("Cancel"), True))

    def _time_travel(
        self, find: Callable[[str], Step | None], go: Callable[[str], Step], verb: str, done: str
    ) -> None:
        def travel() -> None:
            self.dismiss()
            try:
                self.said.emit(f"{done}: {go(self.document_id).name}")
            except Refusal as refusal:
                self.refuse(refusal)

        step = find(self.document_id)
        if not step or not (others := self.others_in(step)):
            travel()
            return
        text = tr("That step also involves {names}.", names=listed(others))
        replies = (Reply(tr("{verb} for everyone", verb=verb), travel, primary=True),)
        notice = Notice(f"{verb}: {step.name}?", text, "accent", replies, None, tr("Cancel"), True)
        self.show(notice, lambda: None if find(self.document_id) is step else self.dismiss())

    def _watch(self, recheck: Callable[[], object] | None) -> None:
        """What a notice says is worked out again whenever anything changes."""
        if recheck and not self._recheck:
            self.session.changed.connect(self._world_changed)
        elif self._recheck and not recheck:
            self.session.changed.disconnect(self._world_changed)
        self._recheck = recheck

    def _world_changed(self) -> None:
        if self._recheck and self.game.find(self.document_id):
            self._recheck()
