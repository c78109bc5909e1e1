"""What a procedure did, as lines for the log: one to begin with, and one for each roll."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from woundbox.core.actions.rolls import MOST_DICE_KEPT
from woundbox.core.dice.source import Die
from woundbox.core.events import Tone
from woundbox.core.rulefile.body import Body, Standing
from woundbox.core.text import listed, shortened, tr

TONES: Sequence[Tone] = ("plain", "good", "minor", "serious", "grave", "fatal")
"""Of several, the last in this order colours a line."""
_MOST_CHANGES = 8


class Change(NamedTuple):
    """One difference that a procedure made."""

    words: str
    tone: Tone = "plain"
    wound: str = ""
    """The name of the number, hazard or row, if this is harm."""
    is_state: bool = False
    """Whether it is a hazard or a filled slot, as against a number going up or down."""


class Line(NamedTuple):
    """One event."""

    text: str
    outcome: str
    tone: Tone
    why: str
    dice: Sequence[Die]
    changes: Sequence[Change]


class Report:
    """Gathers lines. Each tells the changes since the one before it."""

    def __init__(self, body: Body, text: str = "") -> None:
        self.lines: list[Line] = []
        self.text, self._body, self._before = text, body, body.standing()
        self._notes: list[Change] = []
        self._reasons: list[str] = []
        self._dice: list[Die] = []
        self._is_roll = False
        self.yields_to_roll = False
        """Whether `text` is dropped if a roll comes first, since it is only the file's own name."""

    def note(self, words: str, tone: Tone = "plain") -> None:
        self._notes.append(Change(shortened(words, 200), tone))

    def explain(self, reason: str, dice: Sequence[Die] = ()) -> None:
        if reason[:1].isdigit():  # After a full stop, it would look like a decimal.
            reason = tr("From {sum}", sum=reason)
        self._reasons += [reason] if reason and reason not in self._reasons else []
        self._dice += dice

    def begin_roll(self, text: str, outcome: str, tone: Tone, title: str) -> None:
        """If nothing has happened yet, the roll is told on the first line."""
        if self._is_roll or self._dice or self._changes():
            self.end_line()
        elif self.text != title and not self.yields_to_roll:
            text = f"{self.text}; {text.removeprefix(f'{title}, ') if title in self.text else text}"
        self.text, self._is_roll = text, True
        if outcome:
            self.note(outcome, tone)

    def end_line(self, is_finished: bool = True) -> None:
        changes = self._changes()
        if self._body.dead:
            changes.append(Change(tr("dead"), "fatal"))
        words = [each.words for each in changes]
        outcome = ", ".join(words) if len(words) <= _MOST_CHANGES else listed(words, _MOST_CHANGES)
        if is_finished and not (outcome or self._is_roll or self.lines):
            outcome = tr("no effect")
        tone = worst_tone(changes)
        why = shortened(" ".join(self._reasons), 600)
        if is_finished or outcome or self._dice:
            self.lines.append(
                Line(self.text, outcome, tone, why, self._dice[:MOST_DICE_KEPT], changes)
            )
        self._before, self._notes, self._reasons, self._dice = self._body.standing(), [], [], []

    def _changes(self) -> list[Change]:
        changes = list(changes_since(self._before, self._body))
        told = {each.words for each in changes}
        return [*(note for note in self._notes if note.words not in told), *changes]


def worst_tone(changes: Sequence[Change]) -> Tone:
    return TONES[max((TONES.index(each.tone) for each in changes), default=0)]


def changes_since(before: Standing, body: Body) -> Iterator[Change]:
    book = body.book
    for name, new in body.numbers.items():
        each, old = book.numbers[name], before.numbers[name]
        if new != old and each.show != "hidden":
            is_worse = (new < old) == (each.counts_down or not each.in_play)
            words = f"{each.title} {each.in_words(old)} → {each.in_words(new)}"
            if each.is_harm and is_worse:
                yield Change(words, each.tone, name)
            elif is_worse and each.show == "boxes" and each.tone == "plain":
                yield Change(words, "minor")
            else:
                yield Change(words, "good" if each.is_harm or each.tone == "good" else "plain")
    yield from (in_slots := list(_in_slots(before, body)))
    is_eased = bool(in_slots) and all(each.tone == "good" for each in in_slots)
    for name, hazard in book.hazards.items():
        old, new, tone = before.hazards[name], body.value(name), hazard.declared.tone
        if hazard.declared.hidden:
            continue
        if new > old and hazard.when and is_eased:  # A lighter hazard in place of a worse one.
            yield Change(hazard.title_at(new))
        elif new > old or (new and new != old):
            words = hazard.title_at(new)
            is_harm = new > old and tone not in ("plain", "good")
            yield Change(words, tone if new > old else "good", name * is_harm, new > old)
        elif old and not new:
            yield Change(
                tr("{hazard} ends", hazard=hazard.title), "plain" if tone == "good" else "good"
            )
        elif new and (name in before.timers) != (name in body.dues) and not hazard.repeats:
            if name in body.dues:
                yield Change(tr("the timer of {hazard} starts", hazard=hazard.title), tone)
            elif not body.dead:
                yield Change(tr("the timer of {hazard} stops", hazard=hazard.title), "good")


def _in_slots(before: Standing, body: Body) -> Iterator[Change]:
    if before.wounds is body.wounds:
        return
    rows, old = body.book.rows, {wound.id: wound for wound in before.wounds}
    for wound in body.wounds:
        was, row = old.pop(wound.id, None), rows[wound.row]
        if was is None:
            yield Change(row.title, row.tone, row.key, is_state=True)
        elif was.row != wound.row:
            yield Change(f"{rows[was.row].title} → {row.title}", "good")
        elif wound.treated and not was.treated:
            yield Change(tr("{wound} treated", wound=row.title), "good")
    for wound in old.values():
        yield Change(tr("{wound} cleared", wound=rows[wound.row].title), "good")
