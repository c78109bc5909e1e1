"""An Iapheia character's status in words: hazards, the next danger and rule oddities."""

from msgspec.structs import replace

from woundbox.core.clock import DAY, MINUTE, date_text, span_text
from woundbox.core.iapheia import care, derived
from woundbox.core.iapheia.harm import HARM_NAMES, HARM_TONES
from woundbox.core.iapheia.sheet import IapheiaSheet, Wound
from woundbox.core.presentation.presenter import BADLY_WOUNDED, DEAD, GRAZED, UNHURT, WOUNDED, Words
from woundbox.core.system import Condition, Outlook
from woundbox.core.text import tr


def wound_name(wound: Wound) -> str:
    name = HARM_NAMES[wound.kind]
    return tr("Open {wound}", wound=name) if wound.open else tr("Stable {wound}", wound=name)


def time_left(sheet: IapheiaSheet, wound: Wound) -> str:
    if wound.due is None:
        return tr("1d{sides} days", sides=sheet.options.healing_die)
    return span_text(wound.due - sheet.clock)


def in_words(sheet: IapheiaSheet) -> Words:
    if sheet.dead:
        return DEAD
    if sheet.wounds:
        return BADLY_WOUNDED if sheet.has("mortal") else WOUNDED
    return GRAZED if sheet.grazes else UNHURT


def healed_in(sheet: IapheiaSheet) -> str:
    """The days of a Mortal Wound's second step are not rolled yet, so they give a range."""
    if any(wound.open or wound.due is None for wound in sheet.wounds):
        return tr("Healing begins with first aid.")
    if not sheet.wounds:
        return tr("Well after a rest.") if sheet.grazes else ""

    def well_at(days: int) -> int:
        return max((w.due or 0) + days * DAY * (w.kind == "mortal") for w in sheet.wounds)

    first, last = well_at(1), well_at(sheet.options.healing_die)
    if first == last:
        return tr("Well on {date}.", date=date_text(first))
    return tr(
        "Well between day {first} and day {last}.", first=first // DAY + 1, last=last // DAY + 1
    )


def conditions(sheet: IapheiaSheet) -> list[Condition]:
    found = []
    die = f"+1d{sheet.options.penalty_die}"
    for index, wound in enumerate(filter(derived.is_penalising, sheet.wounds)):
        counts = sheet.options.penalties_stack or index == 0
        effect = tr("{die} on attacks and checks", die=die)
        if not counts:
            effect = tr("No further die: penalties do not stack")
        if sheet.dead:
            ends = tr("Its timer has stopped")
        elif wound.kind == "flesh":
            ends = tr("Ends with first aid")
        elif wound.open:
            ends = tr("Needs first aid, then days of healing")
        else:
            ends = tr("Mends in {time}", time=time_left(sheet, wound))
        tone = HARM_TONES[wound.kind]
        found.append(Condition(wound.id, wound_name(wound), effect, ends, tone, die * counts))
    if task := sheet.task:
        left = tr("{time} left; a hit ends it", time=span_text(task.due - sheet.clock))
        name = short = tr("Resting")
        effect = tr("Removes all Grazes")
        if task.patient:
            name, short, effect = tr("Treating {name}", name=task.patient.name), tr("Treating"), ""
        found.append(Condition("task", name, effect, left, "good", short, care.StopCare(sheet.id)))
    if aid := sheet.aid:
        left = tr("{time} left; a hit ends it", time=span_text(aid.due - sheet.clock))
        name = tr("First aid from {name}", name=aid.medic.name)
        stop = care.StopCare(sheet.id, received=True)
        effect = tr("Makes open wounds stable")
        found.append(Condition("aid", name, effect, left, "good", tr("First aid"), stop))
    return found


def untreated_wounds(sheet: IapheiaSheet) -> list[tuple[int, Wound]]:
    """List (due time, wound) for open wounds that no current aid saves in time, soonest first."""
    treated_at = sheet.aid.due if sheet.aid else None
    found = [
        (wound.due, wound)
        for wound in sheet.wounds
        if wound.open and wound.due is not None and (treated_at is None or wound.due < treated_at)
    ]
    return sorted(found, key=lambda pair: pair[0])


def outlook(sheet: IapheiaSheet) -> Outlook | None:
    if untreated := untreated_wounds(sheet):
        return _danger(sheet, *untreated[0])
    care_due = _care_due(sheet)
    wounds = sorted(sheet.wounds, key=lambda w: (w.kind != "mortal", w.due is None, w.due or 0))
    if mortal := next(
        (wound for wound in wounds if wound.kind == "mortal" and not wound.open), None
    ):
        found = care_due or _healing(sheet, mortal)
        text = f"{found.text} {tr('Another Mortal Wound would kill.')}"
        return replace(found, text=text, tone="minor")
    return care_due or _worn_down(sheet) or (_healing(sheet, wounds[0]) if wounds else None)


def _care_due(sheet: IapheiaSheet) -> Outlook | None:
    timer = min((each for each in care.timers(sheet) if each.order == care.FINISH), default=None)
    if timer is None:
        return None
    left = timer.due - sheet.clock
    time = span_text(left)
    if timer.key == "aid":
        title, text = tr("First aid."), tr("It finishes in {time}, which is in time.", time=time)
        return Outlook(title, text, "good", tr("Stable in {time}", time=time), left)
    if care.is_resting(sheet):
        title, text = tr("Resting."), tr("The Grazes are gone in {time}.", time=time)
        return Outlook(title, text, "good", tr("Rested in {time}", time=time), left)
    title, text = tr("Giving first aid."), tr("It finishes in {time}.", time=time)
    return Outlook(title, text, "good", tr("Free in {time}", time=time), left)


def _worn_down(sheet: IapheiaSheet) -> Outlook | None:
    """A warning once Grazes have taken two thirds of the Pain Threshold."""
    pt = derived.pain_threshold(sheet).value
    if not sheet.grazes or pt > max(1, sheet.base_pt // 3):
        return None
    kills = derived.thresholds(sheet)[-1][1]
    text = tr("A hit of {n} kills. Rest removes the Grazes.", n=kills)
    return Outlook(tr("Worn down."), text, "minor", tr("A hit of {n} kills", n=kills))


def _healing(sheet: IapheiaSheet, wound: Wound) -> Outlook:
    time, left = time_left(sheet, wound), None if wound.due is None else wound.due - sheet.clock
    if wound.kind == "flesh":
        text, short = tr("It heals in {time}.", time=time), tr("Heals in {time}", time=time)
    else:
        text = tr("It mends to Flesh in {time}.", time=time)
        short = tr("Mends in {time}", time=time)
    return Outlook(f"{wound_name(wound)}.", text, "good", short, left)


def _danger(sheet: IapheiaSheet, due: int, wound: Wound) -> Outlook:
    left = due - sheet.clock
    time = span_text(left)
    kills = care.worsening_kills(sheet, wound)
    if kills:
        text, short = tr("It kills in {time}.", time=time), tr("Dies in {time}", time=time)
    else:
        text = tr("It turns Mortal in {time}.", time=time)
        short = tr("Worsens in {time}", time=time)
    to_spare = left - sheet.options.aid_minutes * MINUTE
    if sheet.aid:
        advice = tr("The first aid under way will finish too late.")
    elif to_spare > 0:
        advice = tr("First aid must start within {time}.", time=span_text(to_spare))
    elif to_spare == 0:
        advice = tr("First aid must start now.")
    else:
        advice = tr("It is too late for first aid.")
    tone = HARM_TONES["mortal" if kills else "flesh"]
    return Outlook(f"{wound_name(wound)}.", f"{text} {advice}", tone, short, left)


def oddities(sheet: IapheiaSheet) -> list[str]:
    found = []
    if not sheet.dead and sum(wound.kind == "mortal" for wound in sheet.wounds) > 1:
        found.append(tr("By the rules, a second Mortal Wound kills."))
    if sum(wound.kind == "flesh" and wound.open for wound in sheet.wounds) > 1:
        found.append(tr("By the rules, a second open Flesh Wound would be Mortal."))
    for piece in sheet.armour:
        if piece.worn and piece.bonus not in (1, 2):
            found.append(tr("By the rules, {armour} would add 1 or 2.", armour=piece.name))
        if piece.worn and not (piece.against or piece.hampers or piece.breakable or piece.catch):
            found.append(tr("By the rules, {armour} would have a catch.", armour=piece.name))
    return found
