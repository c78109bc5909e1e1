"""Actions as JSON, so that they can be stored or sent."""

from collections.abc import Iterator

import msgspec

from woundbox.core.actions.kinds import shared_actions
from woundbox.core.errors import Refusal
from woundbox.core.play import Action
from woundbox.core.prompts import AnswerPrompt, AskApproval, DropPrompt
from woundbox.core.registry import SYSTEMS
from woundbox.core.replay.correction import CorrectHit
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.text import tr


def action_types() -> Iterator[type[Action]]:
    yield from shared_actions()
    yield from (TakeBack, CorrectHit, AnswerPrompt, DropPrompt, AskApproval)
    for system in SYSTEMS.values():
        yield from system.actions


def encode_action(action: Action) -> bytes:
    return msgspec.json.encode(action)


def decode_action(data: bytes) -> Action:
    types = {kind.__struct_config__.tag: kind for kind in action_types()}
    try:
        raw = msgspec.json.decode(data, type=dict[str, object])
        return msgspec.convert(raw, types[str(raw["do"])])
    except (msgspec.DecodeError, KeyError) as error:
        raise Refusal(tr("That is not an action ({cause}).", cause=error)) from None
