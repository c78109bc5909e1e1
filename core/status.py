"""A character's status in words: hazards, the next danger, and states that break the rules."""

from woundbox.core.actions.hazards import RemoveHazard, hazard_end_text
from woundbox.core.clock import span_text
from woundbox.core.events import Tone
from woundbox.core.pack import encumbrance, slots_held, slots_used
from woundbox.core.registry import presenter_of, system_of
from woundbox.core.sheet import Hazard, Sheet
from woundbox.core.system import Condition, Outlook
from woundbox.core.text import shortened, tr


def conditions(sheet: Sheet) -> list[Condition]:
    """List the hazards that the rules give, then those added by hand."""
    system = system_of(sheet)
    found = list(system.conditions(sheet))
    if load := encumbrance(sheet):
        used, held = slots_used(sheet).value, slots_held(sheet).value
        ends = tr("{n} of {most} slots", n=used, most=held)
        effect = system.hazard_effect(sheet, load) or tr("A reminder; see House rules")
        found.append(Condition(load.id, load.name, effect, ends, "minor", load.name))
    for hazard in sheet.hazards:
        effect = ". ".join(filter(None, (system.hazard_effect(sheet, hazard), hazard.note)))
        found.append(
            Condition(
                hazard.id,
                hazard.name,
                effect,
                hazard_end_text(sheet, hazard),
                _tone_of(sheet, hazard),
                hazard.name,
                RemoveHazard(sheet.id, hazard.id),
            )
        )
    return found


def _tone_of(sheet: Sheet, hazard: Hazard) -> Tone:
    if hazard.kind:
        return "serious"
    if presenter_of(sheet).hazard_helps(hazard):
        return "good"
    return "minor" if hazard.dice or hazard.target else "plain"


def outlook(sheet: Sheet) -> Outlook | None:
    if sheet.dead:
        text = tr("Timers have stopped. Editing and Undo still work.")
        return Outlook(tr("Dead."), text, "fatal")
    system = system_of(sheet)
    if found := system.outlook(sheet):
        return found
    if timed := [(each.due, each.name) for each in sheet.hazards if each.due is not None]:
        due, name = min(timed, key=lambda each: each[0])
        left = due - sheet.clock
        text = tr("{hazard} ends in {time}", hazard=shortened(name), time=span_text(left))
        title = tr("Hurt.") if system.is_hurt(sheet) else tr("No danger ahead.")
        return Outlook(title, f"{text}.", "plain", text, left)
    return None


def oddities(sheet: Sheet) -> list[str]:
    return list(system_of(sheet).oddities(sheet))
