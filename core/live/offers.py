"""What a seat may do: which kinds of action, for whom, and on whom."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from woundbox.core.actions import (
    abilities,
    creation,
    edits,
    hazards,
    journal_entries,
    pack,
    portraits,
    rest,
    roll_tables,
    rolls,
    second_thoughts,
    story,
)
from woundbox.core.errors import Refusal
from woundbox.core.masking import others_in
from woundbox.core.play import Action
from woundbox.core.prompts import AnswerPrompt, DropPrompt, prompt_called
from woundbox.core.registry import system_of
from woundbox.core.replay.correction import CorrectHit
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.sheet import Sheet
from woundbox.core.state import State
from woundbox.core.text import tr

MOST_ACTION_BYTES = 8000
_LONG = (edits.Edit, edits.AddRecord, edits.ChangeRecord, portraits.SetPortrait)
"""Their fields have limits of their own."""
_SHARED: tuple[type[Action], ...] = (
    *_LONG,
    *(edits.SetCounter, edits.AdjustCounter, edits.Wear, edits.RemoveRecord, edits.MoveRecord),
    *(edits.ChooseRule, edits.ResetOptions, creation.PickGear),
    *(abilities.UseAbility, abilities.Cast, rolls.RollDice, pack.ChangeMoney, pack.Restock),
    *(hazards.PutHazard, hazards.RemoveHazard, rest.TakeRest, rest.Rested),
    *(journal_entries.AddJournalEntry, journal_entries.RemoveJournalEntry),
    *(story.NameWound, story.SettleScar, story.AddScar, story.GainXP),
    *(second_thoughts.Revive, second_thoughts.MarkDead, TakeBack, CorrectHit),
    *(roll_tables.RollOnTable, AnswerPrompt, DropPrompt),
)
"""A new shared action is the GM's alone until it is listed here."""

NOT_OFFERED = tr("Only the GM can do that.")


def offered_kinds(sheet: Sheet) -> Mapping[object, type[Action]]:
    system = system_of(sheet)
    own = (kind for kind in system.actions if kind not in system.gm_actions)
    return {kind.__struct_config__.tag: kind for kind in (*_SHARED, *own)}


def read_action(fields: Mapping[str, Any], sheet: Sheet) -> Action:
    """A seat's JSON, as one of the kinds on offer. No other kind is ever built from it."""
    kind = offered_kinds(sheet).get(str(fields.get("do")))
    if kind is None:
        raise Refusal(NOT_OFFERED)
    if kind not in _LONG and len(msgspec.json.encode(fields)) > MOST_ACTION_BYTES:
        raise Refusal(tr("That request is too long."))
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise Refusal(tr("That is not an action ({cause}).", cause=error)) from None


def permitted(action: Action, who: str, state: State) -> Action:
    """The action as that character's player takes it. Raises `Refusal` if they may not."""
    if type(action) not in offered_kinds(state.sheets[who]).values():
        raise Refusal(NOT_OFFERED)
    if isinstance(action, AnswerPrompt | DropPrompt):
        return _own_answer(action, who, state)
    own = action.by_player(who, state.sheets)
    if own is None:
        raise Refusal(tr("That is for another character’s player to do, or for the GM."))
    if not all(_is_in_reach(who, each, state) for each in others_named(own, who, state)):
        raise Refusal(tr("That character is not here."))
    return own


def is_own(action: Action, sheet: Sheet) -> bool:
    """Whether a page should offer it. A sheet's window also lets a holder's grip be ended."""
    with_sheets = {other.id for other in others_in(action) if not other.is_a_name}
    return action.by_player(sheet.id, with_sheets) is not None


def others_named(action: Action, who: str, state: State) -> set[str]:
    """The ids of the other characters that an action points at, whether they are here or not."""
    texts = msgspec.json.encode(action).decode().split('"')
    references = (other.id for other in others_in(action) if not other.is_a_name)
    return {*references, *filter(state.sheets.__contains__, texts)} - {who}


def _is_in_reach(who: str, other: str, state: State) -> bool:
    """Someone may struggle with a holder whom they cannot see, or whose sheet is not open."""
    if other in state.sheets:
        if state.table_of(other) is not state.table_of(who):
            return False
        if state.sight(other, who) != "nothing":
            return True
    return any(tie.id == other for tie in others_in(state.sheets[who]))


def _own_answer(action: AnswerPrompt | DropPrompt, who: str, state: State) -> Action:
    """A player answers what they are asked, and withdraws what they have asked."""
    prompt = prompt_called(state.table_of(who), action.prompt)
    if prompt.who != who or (prompt.asks == "approval") != isinstance(action, DropPrompt):
        raise Refusal(NOT_OFFERED)
    if prompt.dice:
        raise Refusal(tr("At this table a roll stands. Ask the GM to decline it."))
    return replace(action, takes_time=False) if isinstance(action, AnswerPrompt) else action
