"""Answering what waits at a table: a player's choice or roll, or the GM's approval."""

import contextlib
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

import msgspec
from msgspec.structs import replace

from woundbox.core.actions.kinds import shared_actions
from woundbox.core.dice.source import Answer
from woundbox.core.errors import Refusal
from woundbox.core.play import Action, Play
from woundbox.core.registry import system_of
from woundbox.core.replay.correction import CorrectHit
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.sheet import Sheet
from woundbox.core.table import Prompt, Table
from woundbox.core.text import tr

MOST_APPROVALS = 10
"""That one character may have waiting."""


class AnswerPrompt(Action, frozen=True):
    """Run the action that waits, with `choice` in its field if it has one."""

    prompt: str
    choice: int = 0
    takes_time: bool = False

    def run(self, play: Play) -> str:
        prompt = _taken(play, self.prompt)
        play.answered = action = waiting_action(prompt, play.sheet(prompt.who), self.choice)
        play.dice.start_with(prompt.dice)
        alike = alike_prompts(prompt, play.table, play.world.sheets) if action.passes_time else []
        sharing = [waiting_action(each, play.sheet(each.who)).sharing_time() for each in alike]
        play.keep_prompts(lambda each: each not in alike)
        _run_those_that_can(play, (before for before, _ in sharing))
        name = action.run(play)
        _run_those_that_can(play, (after for _, after in sharing))
        if prompt.asks == "approval" and not play.events:
            play.tell(play.sheet(prompt.who), f"{prompt.title}: {tr('allowed by the GM')}")
        return name

    @property
    def passes_time(self) -> bool:
        return self.takes_time


class DropPrompt(Action, frozen=True):
    """Take a question away unanswered. Its action is not run."""

    reversible: ClassVar[bool] = False
    prompt: str

    def run(self, play: Play) -> str:
        prompt = _taken(play, self.prompt)
        outcome = tr("declined by the GM") if prompt.asks == "approval" else tr("called off")
        about = play.find(prompt.who)  # Their file may be missing.
        outcome = tr("withdrawn") if play.world.by else outcome
        play.tell(about or [], f"{prompt.title}: {outcome}")
        return tr("Call off {question}", question=prompt.title)


class AskApproval(Action, frozen=True):
    """Leave a player's action for the GM. It takes the place of their last edit of that field."""

    reversible: ClassVar[bool] = False
    who: str
    title: str
    action: dict[str, Any]
    dice: tuple[Answer, ...] = ()

    def run(self, play: Play) -> str:
        kept = [each for each in play.the_table().prompts if not self._replaces(each)]
        if self.action.get("do") != "AdjustCounter" and any(
            (each.who, each.action) == (self.who, self.action) for each in kept
        ):
            raise Refusal(tr("The GM has been asked that already."))
        if sum(each.who == self.who and each.asks == "approval" for each in kept) >= MOST_APPROVALS:
            raise Refusal(tr("{n} of your requests are waiting for the GM.", n=MOST_APPROVALS))
        prompt = Prompt(
            id=play.new_id("q"),
            who=self.who,
            title=self.title,
            action=self.action,
            asks="approval",
            dice=self.dice,
        )
        play.update_table(prompts=(*kept, prompt))
        return tr("Request: {action}", action=self.title)

    @property
    def merge_key(self) -> object:
        is_edit = "value" in self.action and "path" in self.action
        return (self.who, self.action["path"]) if is_edit else None

    def _replaces(self, old: Prompt) -> bool:
        same = AskApproval(old.who, old.title, old.action).merge_key == self.merge_key
        return old.asks == "approval" and self.merge_key is not None and same


def alike_prompts(prompt: Prompt, table: Table | None, sheets: Mapping[str, Sheet]) -> list[Prompt]:
    """Others' requests to pass the same time, such as a night, which then passes once for all."""
    wanted = {**prompt.action, "who": ""}
    return [
        each
        for each in (table.prompts if table else ())
        if each.who != prompt.who and each.who in sheets and each.asks == "approval"
        if {**each.action, "who": ""} == wanted
        if any(waiting_action(each, sheets[each.who]).sharing_time())
    ]


def _run_those_that_can(play: Play, actions: Iterable[Action | None]) -> None:
    """Someone may have nothing left to rest off, or have died in the night."""
    for action in filter(None, actions):
        with contextlib.suppress(Refusal):
            action.run(play)


def prompt_called(table: Table | None, key: str) -> Prompt:
    for prompt in table.prompts if table else ():
        if prompt.id == key:
            return prompt
    raise Refusal(tr("That has been answered already."))


def waiting_action(prompt: Prompt, sheet: Sheet, choice: int = 0) -> Action:
    kinds: list[type[Action]] = [*shared_actions(), TakeBack, CorrectHit, *system_of(sheet).actions]
    by_tag = {kind.__struct_config__.tag: kind for kind in kinds}
    try:
        # Not strict, like the rest of a file: an editor may have written 7 as 7.0 or "7".
        action = msgspec.convert(prompt.action, by_tag[str(prompt.action.get("do"))], strict=False)
        return replace(action, **{prompt.field: choice}) if prompt.field else action
    except (KeyError, TypeError, msgspec.ValidationError) as error:
        raise Refusal(tr("That is not an action ({cause}).", cause=error)) from None


def _taken(play: Play, key: str) -> Prompt:
    prompt = prompt_called(play.table, key)
    play.keep_prompts(lambda each: each is not prompt)
    return prompt
