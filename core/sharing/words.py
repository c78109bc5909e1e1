"""Labels that merge messages use for fields with no title (those not edited directly)."""

from woundbox.core.fields import Field
from woundbox.core.registry import SYSTEMS
from woundbox.core.text import tr

_SHARED = {
    "name": tr("Name"),
    "clock": tr("Clock"),
    "scene": tr("Scene"),
    "dead": tr("Dead"),
    "options": tr("House rules"),
    "round": tr("Round"),
    "turn": tr("Turn"),
    "members": tr("Members"),
    "path": tr("File"),
    "away": tr("Away"),
    "kind": tr("Kind"),
    "due": tr("Time left"),
    **dict.fromkeys(("in_rounds", "for_scene", "until_turn", "of", "edge"), tr("Lasts")),
}


def word_for(key: str) -> str:
    own = (system.words[key] for system in SYSTEMS.values() if key in system.words)
    return _SHARED.get(key) or next(own, key)


def title_of(field: Field) -> str:
    return field.meta.title or word_for(field.name)
