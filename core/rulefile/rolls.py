"""A declared roll, with all that changes it."""

from typing import NamedTuple

from woundbox.core.reckoning import Part, Reckoning, reckon
from woundbox.core.rulefile.formulas import Formula
from woundbox.core.rulefile.frame import Frame, Rolled
from woundbox.core.rulefile.rulebook import Roll
from woundbox.core.text import listed, number, signed, tr, trn

MOST_SPARE_DICE = 10


class Terms(NamedTuple):
    """How a roll stands before its dice are thrown."""

    dice: Reckoning
    """Its pool or, if it has none, how many dice better it is."""
    bonus: Reckoning
    target: Reckoning | None
    added: int
    """The bonus, unless that has raised a target which is rolled under."""

    @property
    def changes(self) -> str:
        """Such as "−1 die (Injured)". Empty if nothing changes the roll."""
        changed = [part for part in self.dice.parts if part[1] != _POOL]
        dice = (f"{dice_text(n)} ({title})" for n, title in changed)
        return listed([*dice, *(f"{signed(n)} ({title})" for n, title in self.bonus.parts)], 8)


class Verdict(NamedTuple):
    """A roll that has been made."""

    rolled: Rolled
    text: str
    outcome: str
    why: str


_POOL = tr("dice")


def dice_text(count: int) -> str:
    return trn("{by} die", "{by} dice", abs(count), by=signed(count))


def rolled_text(title: str, dice: Formula, total: int) -> str:
    if total >= 0 and all("cs" in each.modifiers for each in dice.dice):
        return trn("{roll}, {n} success", "{roll}, {n} successes", total, roll=title)
    return tr("{roll}, rolled {n}", roll=title, n=number(total))


def terms_of(roll: Roll, frame: Frame) -> Terms:
    body = frame.body
    dice: list[Part] = []
    bonus: list[Part] = []
    for hazard in body.holding():
        if roll.name in (hazard.declared.rolls or (roll.name,)):
            dice.append((body.evaluate(hazard.dice), hazard.title))
            bonus.append((body.evaluate(hazard.bonus), hazard.title))
    for own in body.modifiers:
        if own.applies_to(roll.kind, roll.name):
            dice.append((own.dice, own.name))
            bonus.append((own.target, own.name))
    if roll.pool:
        count = reckon((frame.evaluate(roll.pool), _POOL), dice)
        frame.values["pool"] = count.value
    else:
        count = reckon(None, dice, -MOST_SPARE_DICE, MOST_SPARE_DICE)
    target = None
    if roll.target:
        first, *others = roll.target.parts(frame)
        target = reckon(first, (*others, *(bonus if roll.rolls_under else ())))
    eased = reckon(None, bonus)
    return Terms(count, eased, target, 0 if roll.rolls_under else eased.value)


def make(roll: Roll, frame: Frame, explains: bool) -> Verdict:
    terms = terms_of(roll, frame)
    if not roll.pool:
        frame.spare = -terms.dice.value if roll.rolls_under else terms.dice.value
    total, passed = frame.evaluate(roll.dice) + terms.added, False
    text = rolled_text(roll.title, roll.dice, total)
    outcome = ""
    if target := terms.target:
        passed = total <= target.value if roll.rolls_under else total >= target.value
        outcome = tr("success") if passed else tr("failure")
        text = tr(
            "{roll}, {n} against {target}",
            roll=roll.title,
            n=number(total),
            target=number(target.value),
        )
    rolled = frame.results["roll"] = Rolled(total, frame.take_dice(), passed)
    frame.values["roll"] = total
    outcome = next((words for words, test in roll.outcomes if frame.evaluate(test)), outcome)
    reasons = [f"{roll.dice.root.words(frame)}.", *explained(roll, terms)] if explains else []
    return Verdict(rolled, text, outcome, " ".join(reasons))


def explained(roll: Roll, terms: Terms) -> list[str]:
    reasons = [f"{terms.changes}."] if terms.changes else []
    if target := terms.target:
        values = {"n": number(target.value), "why": target.why}
        if roll.rolls_under:
            reasons.append(tr("It passes on {n} or less ({why}).", **values))
        else:
            reasons.append(tr("It passes on {n} or more ({why}).", **values))
    return reasons
