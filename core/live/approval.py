"""Which of a player's actions are healing or edits, for a GM who wants to approve those."""

from woundbox.core.actions.edits import AddRecord, AdjustCounter, ChangeRecord, Edit, RemoveRecord
from woundbox.core.actions.hazards import PutHazard
from woundbox.core.actions.rest import Rested
from woundbox.core.clock import span_text
from woundbox.core.engine import Outcome
from woundbox.core.play import Action
from woundbox.core.records import field_at
from woundbox.core.registry import presenter_of
from woundbox.core.sheet import Sheet
from woundbox.core.text import listed, shortened, tr

_PLAYERS_OWN = (
    *("name", "player", "concept", "notes", "journal", "portrait_frame"),
    *("own_dice", "named_rolls", "scars", "hands"),
)
"""Fields that give no advantage, and those that are changed in the middle of a fight."""


def needs_approval(action: Action, before: Sheet, after: Sheet) -> bool:
    if isinstance(action, Edit):
        return action.path[0] not in _PLAYERS_OWN
    if isinstance(action, AddRecord | ChangeRecord | RemoveRecord):
        return (action.to if isinstance(action, AddRecord) else action.of) not in _PLAYERS_OWN
    if isinstance(action, PutHazard):
        new = (each for each in after.hazards if each not in before.hazards)
        return bool(action.replaces) or any(map(presenter_of(before).hazard_helps, new))
    if isinstance(action, AdjustCounter) and _is_regained(action, before, after):
        return True
    is_healed = any(change < 0 for change in _marks_gained(before, after, resources=False))
    return action.is_edit or isinstance(action, Rested) or is_healed or before.dead > after.dead


def approval_title(action: Action, outcome: Outcome, before: Sheet) -> str:
    """What the GM is asked to allow."""
    after = outcome.sheet_after(before)
    if action.passes_time:
        name, passed = outcome.name or tr("Pass time"), after.clock - before.clock
        return (
            tr("{action}, passing {time}", action=name, time=span_text(passed)) if passed else name
        )
    if isinstance(action, Edit):
        return f"{outcome.name}: {shortened(field_at(before, action.path).shown(action.value))}"
    if isinstance(action, ChangeRecord):
        fields = (
            (field_at(before, (action.of, action.record, k)), v) for k, v in action.values.items()
        )
        changes = [f"{field.title} {shortened(field.shown(value), 20)}" for field, value in fields]
        return f"{outcome.name}: {listed(changes, 4)}"
    if isinstance(action, AdjustCounter) and outcome.events:
        return shortened(outcome.events[0].text, 80)
    return outcome.name


def _is_regained(action: AdjustCounter, before: Sheet, after: Sheet) -> bool:
    """By hand: points, uses, Magic Dice or a level. What is in the pack is counted freely."""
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
