"""Answering requests: who is warned first, who rolls their own dice, and what Undo reaches."""

from msgspec.structs import replace

from woundbox.core.actions.creation import Overwrite
from woundbox.core.dice.source import Dice, DiceNeeded, Faces, Need, Randomness
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.events import Event, danger_text
from woundbox.core.game import Game
from woundbox.core.gateway.players_undo import PlayersUndo
from woundbox.core.gateway.requests import (
    Applied,
    NeedsChoice,
    NeedsDice,
    Redo,
    Refused,
    Request,
    Response,
    StepSummary,
    Undo,
)
from woundbox.core.history import Step
from woundbox.core.masking import SOMEONE, masked
from woundbox.core.play import Action
from woundbox.core.sheet import Sheet
from woundbox.core.text import listed, shortened, tr


class Referee:
    """Carries out requests on a game. It needs no Qt, so any kind of session can use it."""

    def __init__(self, game: Game, random: Randomness) -> None:
        self._game, self._random = game, random
        self._typing = ""
        self._typed_step: Step | None = None
        """The step that entered a number in the spell of typing that is under way."""
        self._players = PlayersUndo(game)

    def answer(self, request: Request) -> Response:
        try:
            if self._game.find(request.who) is None:
                raise Refusal(tr("That character is not here."))
            if question := self.question_for(request):
                return question
            if isinstance(request.action, Action):
                return self._run(request, request.action)
            step, changed = self._travel(request, request.action)
        except Refusal as refusal:
            return Refused(str(refusal))
        name = self._name_of(step, request.who)
        return Applied(Outcome(name, step.changes, (), {}), changed=changed)

    def _travel(self, request: Request, direction: Undo | Redo) -> tuple[Step, frozenset[str]]:
        if request.by_player:
            return self._players.travel(request.who, direction)
        found = self._step(request.who, direction)
        move = self._game.undo_step if isinstance(direction, Undo) else self._game.redo_step
        step = move(found)
        self._players.moved_by_gm(step)
        return step, frozenset(step.changes)

    def _step(self, who: str, direction: Undo | Redo) -> Step | None:
        if isinstance(direction, Redo):
            return self._game.to_redo(who)
        if wanted := direction.step:
            return self._game.history.last_done(lambda step: step.id == wanted)
        return self._game.to_undo(who)

    def question_for(self, request: Request) -> NeedsChoice | None:
        """What the asker would have to confirm first. Raises `Refusal`."""
        if isinstance(request.action, Overwrite):
            return self._overwrite_question(request, request.action)
        if isinstance(request.action, Action):
            return self._warning(request, request.action)
        if "for everyone" in request.choices or request.by_player:
            return None
        return self._shared_step_question(request.who, request.action)

    def step_for(
        self, who: str, direction: Undo | Redo, by_player: bool = False
    ) -> StepSummary | None:
        step = (self._players.step if by_player else self._step)(who, direction)
        if step is None:
            return None
        others = () if who in self._game.tables else _others_in(step, who)
        seen = self._game.stand_ins_for(step.changes, who)
        names = [seen.get(name, name) for name in others]
        # The hidden are not counted, unless nobody else would explain the question.
        shown = [name for name in names if name != SOMEONE] or names[:1]
        return StepSummary(self._name_of(step, who), tuple(shown))

    def _name_of(self, step: Step, viewer: str) -> str:
        """At a table, a step that changed characters and not the table itself says whom."""
        if viewer not in self._game.tables:
            return masked(step.name, self._game.stand_ins_for(step.changes, viewer))
        old, new = step.changes.get(viewer, (None, None))
        if old and new and replace(old, log=new.log) != new:
            return step.name
        names = [name for name in _others_in(step, viewer) if name not in step.name]
        return f"{step.name} ({listed(names, 3)})" if names else step.name

    def _run(self, request: Request, action: Action) -> Applied | NeedsDice:
        def roller(need: Need) -> Faces | None:
            if need.options and (need.who == request.who or not request.by_player):
                return None
            is_next = len(dice.given) == len(request.dice)
            if self._rolls_own_dice(need.who, request) and not (
                is_next and "roll for me" in request.choices
            ):
                return None
            return need.throw(self._random)

        only_for = request.who if request.by_player else None
        dice = Dice(request.dice, roller, only_for=only_for, dry_run=request.dry_run)
        try:
            if request.dry_run:
                outcome = self._game.dry_run(request.who, action, dice, request.by_player)
                return Applied(outcome, tuple(dice.given))
            outcome, changed = self._perform(request, action, dice)
        except DiceNeeded as stop:
            return NeedsDice(stop.need, tuple(dice.given))
        return Applied(outcome, tuple(dice.given), changed)

    def _rolls_own_dice(self, who: str, request: Request) -> bool:
        may = who == request.who if request.by_player else self._game.may_roll_own_dice(who)
        return may and self._game.sheets[who].own_dice

    def _perform(
        self, request: Request, action: Action, dice: Dice
    ) -> tuple[Outcome, frozenset[str]]:
        """Text that is typed on joins its step. A number replaces its step, as 12 replaces 1."""
        game, who = self._game, request.who
        if not request.typing or request.typing != self._typing:
            game.history.seal()
            self._typing, self._typed_step = request.typing, None
        replaced = (
            game.undo(who) if self._typed_step and self._typed_step is game.to_undo(who) else None
        )
        try:
            outcome = game.perform(who, action, dice, request.by_player)
        except (Refusal, DiceNeeded):
            if replaced:
                game.redo(who)
            raise
        is_number = action.merge_key is None and outcome.changes
        last = game.to_undo(who) if request.typing and is_number else None
        # A request that is left for the GM is no step of the asker's sheet.
        self._typed_step = last if last and last.changes is outcome.changes else None
        return outcome, frozenset((*outcome.changes, *(replaced.changes if replaced else ())))

    def _warning(self, request: Request, action: Action) -> NeedsChoice | None:
        """Before time passes: whom it would harm, among the asker and those the table watches."""
        if not action.passes_time or "pass anyway" in request.choices:
            return None
        table = self._game.table_of(request.who)
        watched = {request.who, *(table.watched() if table else ())}
        events = self._game.preview(request.who, action, request.dice).events
        worst = {
            event.who[0]: event for event in events if event.danger and event.who[0] in watched
        }
        if not worst:
            return None
        deaths_first = sorted(worst.values(), key=lambda event: event.tone != "fatal")
        title = f"{listed([self._fate(event) for event in deaths_first], 8)}."
        return NeedsChoice(
            "pass anyway", tr("Pass anyway"), title, tr("Nothing has changed yet."), dangerous=True
        )

    def _overwrite_question(self, request: Request, action: Overwrite) -> NeedsChoice | None:
        if action.is_new or "overwrite" in request.choices:
            return None
        if (question := action.question(self._game.sheets)) is None:
            return None
        title, text, label = question
        return NeedsChoice("overwrite", label, title, text)

    def _fate(self, event: Event) -> str:
        return danger_text(event, self._game.sheets[event.who[0]].called)

    def _shared_step_question(self, who: str, direction: Undo | Redo) -> NeedsChoice | None:
        step = self.step_for(who, direction)
        if step and direction == Undo() and (found := self._step(who, direction)) and found.by:
            # It may have come in just after the step that the GM means.
            text = tr("That is the last step, and a player took it on their own device.")
            title = f"{tr('Undo')}: {step.name}?"
            return NeedsChoice("for everyone", tr("Undo the player’s step"), title, text)
        if step is None or not step.others:
            return None
        verb = tr("Undo") if isinstance(direction, Undo) else tr("Redo")
        text = tr("That step also involves {names}.", names=listed(step.others))
        return NeedsChoice(
            "for everyone", tr("{verb} for everyone", verb=verb), f"{verb}: {step.name}?", text
        )


def _others_in(step: Step, who: str) -> tuple[str, ...]:
    touched = (old or new for key, (old, new) in step.changes.items() if key != who)
    return tuple(shortened(each.called) for each in touched if isinstance(each, Sheet))
