"""Seeing one seat's request through: reading it, checking it, and saying only what is theirs."""

import contextlib
from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from woundbox.core import engine
from woundbox.core.actions.modifier import Modifier
from woundbox.core.dice.answer_text import read_answers, request_for
from woundbox.core.dice.source import Dice
from woundbox.core.display.outcomes import forecast_of, killed_by
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.gateway.requests import (
    Applied,
    Deferred,
    NeedsDice,
    Redo,
    Refused,
    Request,
    Response,
    Undo,
)
from woundbox.core.live import forms
from woundbox.core.live.approval import approval_title, needs_approval
from woundbox.core.live.messages import Act, Answer, Done, Look, Shown, ShownShare
from woundbox.core.live.offers import others_named, permitted, read_action
from woundbox.core.masking import masked
from woundbox.core.play import Action
from woundbox.core.presentation.spans import Span, on_lines
from woundbox.core.prompts import AnswerPrompt, AskApproval, DropPrompt
from woundbox.core.records import plain
from woundbox.core.state import State
from woundbox.core.text import tr

Submit = Callable[[Request], Response]
_TRAVEL: dict[object, Undo | Redo] = {"Undo": Undo(), "Redo": Redo()}


def answer_act(act: Act, who: str, device: str, state: State, submit: Submit) -> Answer:
    """`state` is the one before the request. The answer is unsettled if anything has changed."""
    try:
        request = _request(act, who, device, state)
        response, is_deferred = _submitted(request, state, submit)
    except Refusal as refusal:
        return Answer(act.n, Refused(str(refusal) or tr("Fill it in first.")))
    if isinstance(response, NeedsDice):
        return Answer(act.n, response, hint=_dice_hint(request, response, state))
    if not isinstance(response, Applied):
        return Answer(act.n, response)
    if is_deferred and not act.dry_run:
        reason = tr("The GM has been asked.")
        return Answer(act.n, Deferred(reason), settled=not response.changed)
    return Answer(act.n, _done(request, response, state), settled=not response.changed)


def answer_look(look: Look, who: str, state: State) -> Shown:
    form = forms.blank_form(who, look.values, state)
    is_ready, is_lethal, forecast = False, False, []
    try:
        action = permitted(forms.fill(form, look.form, state), who, state)
        # Against a foe whose numbers are not shown, a player could find them by trying faces.
        if not _names_the_veiled(action, who, state) and not action.passes_time:
            outcome = state.preview(who, action, form.dice)
            is_lethal = bool(killed_by(outcome))
            if outcome.events or (outcome.waiting_for and outcome.waiting_for.so_far):
                forecast = forecast_of(outcome, state, who)
        is_ready = True
    except Refusal as refusal:
        forecast = [Span(str(refusal), "grave")] if str(refusal) else []
    bars = tuple(
        (
            b.label,
            tuple(ShownShare(s.name, s.chance.percent(), s.chance.share, s.ink) for s in b.shares),
        )
        for b in form.bars
    )
    lines = tuple(on_lines(filter(None, (forecast, form.notes))))
    return Shown(
        look.n, form.title, form.button, tuple(form.inputs), bars, lines, is_ready, is_lethal
    )


def _request(act: Act, who: str, device: str, state: State) -> Request:
    dice, action = act.dice, _TRAVEL.get(str((act.action or {}).get("do")))
    wanted: Action | Undo | Redo
    if action:
        wanted = action
    elif act.form is not None:
        form = forms.blank_form(who, act.values, state)
        wanted = permitted(forms.fill(form, act.form, state), who, state)
        # Once more dice have been asked for, the form's own are among those sent back.
        dice = dice if dice or act.typed or act.choices else form.dice
    else:
        wanted = permitted(read_action(act.action or {}, state.sheets[who]), who, state)
    wanted = _as_answer(wanted, who, state)
    # A step that is typed on replaces the last without a trace, which must not hide a roll.
    typing = f"{device} {act.typing}" if act.typing and getattr(wanted, "is_edit", False) else ""
    dice = (*dice, *read_answers(act.typed))
    return Request(who, wanted, dice, act.choices, act.dry_run, typing, by_player=True)


def _as_answer(action: Action | Undo | Redo, who: str, state: State) -> Action | Undo | Redo:
    """Someone who is asked for a roll may well make it from its usual button."""
    table, fields = state.table_of(who), plain(action)
    if fields.get("modifier") == plain(Modifier()):
        for prompt in table.prompts if table else ():
            is_asked = prompt.who == who and prompt.asks == "roll"
            if is_asked and prompt.action | {"modifier": fields["modifier"]} == fields:
                return AnswerPrompt(prompt.id)
    return action


def _dice_hint(request: Request, stop: NeedsDice, state: State) -> str:
    """What has led to this roll, and what to type."""
    action, who, lines = request.action, request.who, []
    if isinstance(action, Action) and not others_named(action, who, state):
        with contextlib.suppress(Refusal):
            lines = [f"{event.line}." for event in state.preview(who, action, stop.dice).events]
    return "\n".join((*lines[-2:], request_for(stop.need)))


def _submitted(request: Request, state: State, submit: Submit) -> tuple[Response, bool]:
    """Also says whether the action was left for the GM to approve."""
    action, who = request.action, request.who
    table, sheet = state.table_of(who), state.sheets[who]
    if not isinstance(action, Action) or isinstance(action, AnswerPrompt | DropPrompt):
        return submit(request), False
    if action.passes_time:
        title = approval_title(action, _played_through(action, who, state), sheet)
        asking = AskApproval(who, title, plain(action))
    elif table and table.gm_approves and not request.dry_run:
        trial = submit(replace(request, dry_run=True))
        if not isinstance(trial, Applied):
            return trial, False
        if not needs_approval(action, sheet, trial.outcome.sheet_after(sheet)):
            return submit(replace(request, dice=trial.dice)), False
        title = approval_title(action, trial.outcome, sheet)
        asking = AskApproval(who, title, plain(action), trial.dice)
    else:
        return submit(request), False
    return submit(replace(request, action=asking, dice=())), True


def _played_through(action: Action, who: str, state: State) -> Outcome:
    """A preview would stop at the first timer that rolls, which may be a hidden foe's."""
    dice = Dice((), lambda need: need.throw(Random(0)))
    return engine.apply(state.world(who), action, dice, "trial")


def _done(request: Request, response: Applied, state: State) -> Done:
    """A dry run gives only its dice, since what it would do to a foe could be tried out."""
    outcome, action = response.outcome, request.action
    if request.dry_run and isinstance(action, Action):
        return Done(dice=response.dice)
    is_veiled = isinstance(action, Action) and _names_the_veiled(action, request.who, state)
    result = {k: v for k, v in outcome.result.items() if k == "success" or not is_veiled}
    name = masked(outcome.name, state.stand_ins_for(outcome.changes, request.who))
    return Done(name, tuple(outcome.events), result, response.dice)


def _names_the_veiled(action: Action, who: str, state: State) -> bool:
    return any(state.sight(each, who) != "all" for each in others_named(action, who, state))
