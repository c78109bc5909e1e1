"""Which of a player's actions are healing or edits, for a GM who wants to approve those."""

from woundbox.core.actions.edits import (
    AddRecord,
    AdjustCounter,
    ChangeRecord,
    Edit,
    RemoveRecord,
    counter_change,
)
from woundbox.core.actions.hazards import PutHazard
from woundbox.core.actions.pack import ChangeMoney, Restock
from woundbox.core.actions.rest import Rested
from woundbox.core.clock import span_text
from woundbox.core.engine import Outcome
from woundbox.core.fields import fields_of
from woundbox.core.masking import others_in
from woundbox.core.play import Action
from woundbox.core.records import field_at, value_at
from woundbox.core.registry import presenter_of
from woundbox.core.replay.correction import CorrectHit
from woundbox.core.sheet import Sheet, shared_part
from woundbox.core.text import listed, shortened, tr

_PLAYERS_OWN = (
    *("name", "player", "concept", "notes", "journal", "portrait_frame"),
    *("own_dice", "named_rolls", "scars", "hands"),
)
"""Fields that give no advantage, and those that are changed in the middle of a fight."""
_BLANK_IS_HARMLESS = ("coins", "abilities", "traits", "spells", "tracks")
"""A new row of these gives nothing until it is filled in. A new item or weapon already does."""


def needs_approval(action: Action, before: Sheet, after: Sheet) -> bool:
    if isinstance(action, Edit):
        return action.path[0] not in _PLAYERS_OWN
    if isinstance(action, AddRecord) and action.to in _BLANK_IS_HARMLESS and not action.values:
        return False
    if isinstance(action, AddRecord | ChangeRecord | RemoveRecord):
        return (action.to if isinstance(action, AddRecord) else action.of) not in _PLAYERS_OWN
    if isinstance(action, PutHazard):
        new = (each for each in after.hazards if each not in before.hazards)
        return bool(action.replaces) or any(map(presenter_of(before).hazard_helps, new))
    if isinstance(action, AdjustCounter) and _is_regained(action, before, after):
        return True
    if isinstance(action, Restock) or _has_gained(before, after):
        return True
    is_healed = any(change < 0 for change in _marks_gained(before, after, resources=False))
    return action.is_edit or isinstance(action, Rested) or is_healed or before.dead > after.dead


def approval_title(action: Action, outcome: Outcome, before: Sheet) -> str:
    """What the GM is asked to allow."""
    after = outcome.sheet_after(before)
    if action.passes_time:
        name, passed = outcome.name or tr("Pass time"), after.clock - before.clock
        if helped := [each.name for each in others_in(action) if each.id != before.id]:
            name = f"{name} ({shortened(listed(helped))})"
        return (
            tr("{action}, passing {time}", action=name, time=span_text(passed)) if passed else name
        )
    if isinstance(action, Edit):
        field, owner = field_at(before, action.path), value_at(before, action.path[:-1])
        old, new = (
            shortened(field.shown(v)) for v in (value_at(before, action.path), action.value)
        )
        of = f" ({shortened(getattr(owner, 'name', ''))})" if len(action.path) > 2 else ""
        return f"{outcome.name}{of}: {old} → {new}"
    if isinstance(action, AddRecord | ChangeRecord):
        listing = action.to if isinstance(action, AddRecord) else action.of
        fields = fields_of(fields_of(before)[listing].item)
        values = [
            f"{fields[key].title} {shortened(fields[key].shown(value), 20)}"
            for key, value in action.values.items()
            if key != "name" or isinstance(action, ChangeRecord)
        ]
        return ": ".join(filter(None, (outcome.name, listed(values, 5))))
    if isinstance(action, PutHazard):
        return f"{outcome.name}: {shortened(outcome.events[0].why, 120)}"
    if isinstance(action, CorrectHit):
        return shortened(outcome.events[0].line, 160)
    if isinstance(action, AdjustCounter):
        return counter_change(before, after, action.path)
    if isinstance(action, ChangeMoney | Restock) and outcome.events:
        return shortened(outcome.events[0].line, 80)
    return outcome.name


def _has_gained(before: Sheet, after: Sheet) -> bool:
    """More money, or more of something in the pack."""
    old, new = (
        {c.id: c.amount for c in own.coins} | {item.id: item.count for item in own.inventory}
        for own in map(shared_part, (before, after))
    )
    return any(amount > old.get(key, 0) for key, amount in new.items())


def _is_regained(action: AdjustCounter, before: Sheet, after: Sheet) -> bool:
    """By hand: points, uses, Magic Dice or a level."""
    if action.path[-1] in ("used", "magic_spent"):
        return action.by < 0
    is_refilled = any(change > 0 for change in _marks_gained(before, after, resources=True))
    return is_refilled or action.path[-1] in ("level", "xp")


def _marks_gained(before: Sheet, after: Sheet, resources: bool) -> list[int]:
    old, new = (
        {t.key: t.marked for t in presenter_of(each).tracks(each) if t.is_resource == resources}
        for each in (before, after)
    )
    return [new.get(key, 0) - marked for key, marked in old.items()]
