"""What waits for an answer at a table, as data for the GM's window and for a player's device."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.errors import Refusal
from woundbox.core.events import Event
from woundbox.core.play import Action
from woundbox.core.presentation.commands import Command
from woundbox.core.presentation.options import Option
from woundbox.core.presentation.spans import Span, Spans
from woundbox.core.prompts import AnswerPrompt, DropPrompt, alike_prompts, waiting_action
from woundbox.core.registry import presenter_of
from woundbox.core.state import State
from woundbox.core.table import Prompt
from woundbox.core.text import shortened, tr


class PromptDisplay(Struct, frozen=True, kw_only=True):
    """One question. The `run` of each option's tile gives that answer."""

    key: str
    asks: Literal["choice", "roll", "approval"]
    title: str
    waiting: str
    """Who is being waited for, and for what."""
    text: Spans = ()
    options: tuple[Option, ...] = ()
    best: int = 0
    commands: tuple[Command, ...] = ()
    """For a roll or an approval, which have no options."""


def prompt_display(prompt: Prompt, state: State, for_gm: bool) -> PromptDisplay:
    shown = PromptDisplay(key=prompt.id, asks=prompt.asks, title=prompt.title, waiting="")
    if (sheet := state.sheets.get(prompt.who)) is None:
        return replace(shown, waiting=tr("A missing sheet cannot answer"))
    name, answer = shortened(sheet.called), AnswerPrompt(prompt.id)

    def tried(action: Action) -> tuple[Sequence[Event], Mapping[str, int | bool]]:
        outcome = state.preview(prompt.who, action)
        return outcome.events, outcome.result

    try:
        action = waiting_action(prompt, sheet)
        if prompt.asks == "approval":
            others = alike_prompts(prompt, state.table_of(sheet.id), state.sheets) if for_gm else ()
            allow = replace(answer, takes_time=action.passes_time)
            label = tr("Allow for all {n}", n=len(others) + 1) if others else tr("Allow")
            asked = _approval(shown, name, Command("allow", label, allow, primary=True), for_gm)
            # Its player could otherwise withdraw a poor roll, and roll again.
            return asked if for_gm or not prompt.dice else replace(asked, commands=())
        if prompt.asks == "roll":
            need = state.preview(prompt.who, action).waiting_for
            return replace(
                shown,
                waiting=tr("{name} is to roll", name=name),
                text=(Span(need.dice_text, "muted"),) if need else (),
                commands=(Command("roll", tr("Roll"), answer, primary=True),),
            )
        found = presenter_of(sheet).options_for(action, sheet, tried)
    except Refusal as refusal:
        waiting = tr("{name} cannot answer", name=name)
        return replace(shown, waiting=waiting, text=(Span(str(refusal), "grave"),))
    options = tuple(
        replace(each, tile=replace(each.tile, run=replace(answer, choice=each.choice)))
        for each in found.options
    )
    waiting = tr("{name} is choosing {subject}", name=name, subject=found.subject)
    return replace(shown, waiting=waiting, text=found.text, options=options, best=found.best)


def _approval(shown: PromptDisplay, name: str, allow: Command, for_gm: bool) -> PromptDisplay:
    drop = DropPrompt(shown.key)
    if not for_gm:
        withdraw = Command("withdraw", tr("Withdraw"), drop)
        return replace(shown, waiting=tr("Waiting for the GM"), commands=(withdraw,))
    commands = (allow, Command("decline", tr("Decline"), drop))
    return replace(shown, waiting=tr("{name} asks", name=name), commands=commands)
