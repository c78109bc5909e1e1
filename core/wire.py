"""Actions as JSON, so that they can be stored or sent."""

from collections.abc import Iterator

import msgspec

from woundbox.core.actions import (
    edits,
    hazards,
    restoring,
    rolls,
    seating,
    second_thoughts,
    time,
    turns,
)
from woundbox.core.errors import Refusal
from woundbox.core.play import Action
from woundbox.core.registry import SYSTEMS
from woundbox.core.text import tr

_SHARED = (edits, hazards, restoring, rolls, seating, second_thoughts, time, turns)


def action_types() -> Iterator[type[Action]]:
    for module in _SHARED:
        for found in vars(module).values():
            is_action = isinstance(found, type) and issubclass(found, Action)
            if is_action and found.__module__ == module.__name__ and found.run is not Action.run:
                yield found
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
