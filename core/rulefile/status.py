"""A character's state in words, for a game that comes from a file."""

from collections.abc import Iterator
from typing import Any

from woundbox.core.clock import span_text
from woundbox.core.events import Tone
from woundbox.core.rulefile.actions import LiftHazard
from woundbox.core.rulefile.body import Body
from woundbox.core.rulefile.report import TONES
from woundbox.core.rulefile.rolls import dice_text
from woundbox.core.rulefile.rulebook import Hazard, Number
from woundbox.core.rulefile.sheet import RuleSheet
from woundbox.core.rulefile.step_parser import filled_in
from woundbox.core.rulefile.timers import chance_of_death
from woundbox.core.system import Condition, Outlook
from woundbox.core.text import listed, signed, tr

_MOST_TIMERS_TRIED = 12


def listed_hazards(body: Body) -> list[Hazard]:
    return [each for each in body.holding() if not each.declared.hidden]


def conditions(sheet: RuleSheet) -> list[Condition]:
    body, found = sheet.body(), []
    for hazard in listed_hazards(body):
        name, declared = hazard.name, hazard.declared
        if not (hazard.when or name in body.marks):  # It is among those put on by hand.
            continue
        ends = filled_in(declared.ends, body.in_words)
        if not (ends or hazard.when or name in body.book.ended_by_steps):
            ends = tr("Until taken off")
        if name in body.dues:
            time = span_text(body.dues[name] - sheet.clock)
            ends = (
                tr("Next in {time}", time=time) if declared.every else tr("{time} left", time=time)
            )
        title = hazard.title_at(body.value(name))
        lift = None if hazard.when else LiftHazard(sheet.id, name)
        found.append(
            Condition(name, title, effect_of(hazard, body), ends, declared.tone, title, lift)
        )
    return found


def effect_of(hazard: Hazard, body: Body) -> str:
    """The file's own words or, if it has none, what the hazard does to rolls and numbers."""
    if hazard.declared.effect:
        return filled_in(hazard.declared.effect, body.in_words).rstrip(".")
    rolls = listed([body.book.rolls[name].title for name in hazard.declared.rolls])
    on_rolls = modifier_text(body.evaluate(hazard.dice), body.evaluate(hazard.bonus), rolls)
    changed = listed([body.title(name) for name in hazard.changes])
    effects = (on_rolls, changed and tr("Changes {numbers}", numbers=changed))
    return ". ".join(filter(None, (*effects, tr("Cannot act") * hazard.declared.unable)))


def modifier_text(dice: int, bonus: int, rolls: str) -> str:
    changes = [dice_text(dice)] * bool(dice) + [signed(bonus)] * bool(bonus)
    rolls = rolls or tr("every roll")
    return tr("{effect} on {rolls}", effect=listed(changes), rolls=rolls) if changes else ""


def _pressing_hazard(body: Body) -> Hazard | None:
    """The worst that is grave or disables. Of two that are as bad, one with a remedy."""
    return max(
        (e for e in listed_hazards(body) if e.declared.tone == "grave" or e.declared.unable),
        key=lambda each: (TONES.index(each.declared.tone), bool(each.declared.remedy)),
        default=None,
    )


def outlook(sheet: RuleSheet) -> Outlook | None:
    """Only those who may die get the tone "grave", for which a table calls them Dying."""
    body = sheet.body()
    soonest: Outlook | None = None
    for name, due in sorted(body.dues.items(), key=lambda each: each[1])[:_MOST_TIMERS_TRIED]:
        hazard, left = body.book.hazards[name], due - sheet.clock
        title, time = f"{hazard.title_at(body.value(name))}.", span_text(left)
        deadly = chance_of_death(body, name)
        if deadly != 0:
            text = (
                tr("Dies in {time}", time=time)
                if deadly == 1
                else tr("May die in {time}", time=time)
            )
            return Outlook(title, f"{text}.", "grave", text, left)
        if not (soonest or hazard.declared.hidden):
            text = tr("{hazard} ends in {time}", hazard=hazard.title, time=time)
            if hazard.repeats:
                text = tr("{hazard}: next in {time}", hazard=hazard.title, time=time)
            others = (
                e.title for e in listed_hazards(body) if e.declared.unable and e is not hazard
            )
            sentences = filter(None, (effect_of(hazard, body), text, *others))
            tone: Tone = "serious" if hazard.declared.tone == "grave" else hazard.declared.tone
            soonest = Outlook(title, ". ".join(sentences) + ".", tone, text, left)
    if not soonest and (worst := _pressing_hazard(body)):
        ends = filled_in(worst.declared.ends, body.in_words).rstrip(".")
        text = " ".join(f"{each}." for each in (effect_of(worst, body), ends) if each)
        title = worst.title_at(body.value(worst.name))
        is_dying = worst.declared.remedy in body.book.deadly
        tone = "grave" if is_dying else "minor" if worst.declared.unable else "serious"
        return Outlook(f"{title}.", text, tone, title)
    return soonest


def is_hurt(body: Body) -> bool:
    numbers = (each for each in body.book.numbers.values() if each.is_harm)
    tones = (each.declared.tone for each in listed_hazards(body))
    return (
        bool(body.wounds)
        or any(body.value(each.name) != body.unhurt_value(each) for each in numbers)
        or any(tone not in ("plain", "good") for tone in tones)
    )


def amount_text(each: Number, body: Body) -> str:
    value = each.in_words(body.value(each.name))
    if each.in_play and each.most:
        return tr("{n} of {most}", n=value, most=each.in_words(body.bounds(each)[1]))
    return value


def summary(sheet: RuleSheet) -> Iterator[tuple[str, str]]:
    body, book = sheet.body(), sheet.book
    maximums = {each.own_maximum for each in book.numbers.values()}
    for name, each in book.numbers.items():
        if name == book.headline or body.is_shown(each) or not (each.show or name in maximums):
            yield each.title, amount_text(each, body)
    words = {each.id: each.name for each in sheet.named_wounds}
    for wound in body.wounds:
        yield book.rows[wound.row].title, words.get(wound.id) or tr("marked")


def state(sheet: RuleSheet) -> dict[str, Any]:
    body, book = sheet.body(), sheet.book
    found: dict[str, Any] = {name: body.value(name) for name in book.numbers}
    for name, slots in book.slots.items():
        rows = [book.rows[wound.row] for wound in body.wounds_in(slots.rows)]
        found[name] = [
            *sorted(row.number for row in rows if not row.is_named),
            *sorted(row.key for row in rows if row.is_named),
        ]
    held = sorted((each.name.replace("_", " "), each.when is None) for each in body.holding())
    return found | {
        "rules_version": book.declared.version,
        "dead": sheet.dead,
        "hazards": [name for name, is_marked in held if is_marked],
        "effects": [name for name, is_marked in held if not is_marked],
    }
