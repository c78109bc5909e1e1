"""Actions by which the GM overrules what happened: Take back, Revive and Mark as dead."""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from woundbox.core.actions.time import next_timer
from woundbox.core.errors import Refusal
from woundbox.core.events import Entry
from woundbox.core.fields import fields_of
from woundbox.core.merge import carried_field
from woundbox.core.play import Action, Play, Rules, S
from woundbox.core.records import by_id, holds_records
from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr


class TakeBack(Action, frozen=True):
    """Reverse the step that wrote one log entry, for everyone involved, and keep later steps."""

    reversible: ClassVar[bool] = False
    who: str | None
    entry: str

    def run(self, play: Play) -> str:
        entry = by_id((play.sheet(self.who) if self.who else play.the_table()).log, self.entry)
        if reason := why_final(entry):
            raise Refusal(reason)
        seated = [seat.id for seat in play.table.members] if play.table else [self.who or ""]
        involved = [
            sheet
            for who in seated
            if (sheet := play.find(who)) and any(e.step == entry.step for e in sheet.log)
        ]
        if not involved:
            raise Refusal(
                tr("That is no longer in the log of anyone here, so it cannot be taken back.")
            )
        for sheet in involved:
            sheet = play.put(_reversed(play.system(sheet), sheet, entry.step))
            play.tell(sheet, tr("Taken back"), shortened(entry.line, 80))
            if sheet.dead:
                why = tr("Death came from something else: take that back too, or use Revive.")
                play.tell(sheet, tr("Still dead"), why=why)
        if play.table:
            play.update_table(log=_struck(play.table.log, entry.step))
        return tr("Take back {entry}", entry=shortened(entry.line))


class Revive(Action, frozen=True):
    """Bring a dead character back to life, in a state that the rule system chooses."""

    reversible: ClassVar[bool] = False
    who: str

    def run(self, play: Play) -> str:
        sheet = play.sheet(self.who)
        if not sheet.dead:
            raise Refusal(tr("{name} is not dead.", name=sheet.called))
        sheet = play.update(sheet, dead=False)
        play.tell(sheet, tr("Revived"), tr("alive"), "good")
        play.system(sheet).revive(play, sheet)
        return tr("Revive")


class MarkDead(Action, frozen=True):
    """Mark a character as dead by hand."""

    who: str

    def run(self, play: Play) -> str:
        sheet = play.update(play.living(self.who, Sheet), dead=True)
        play.tell(sheet, tr("Marked by hand"), tr("dead"), "fatal")
        return tr("Mark as dead")


def why_final(entry: Entry) -> str:
    """Return the reason why this entry cannot be taken back, or "" if it can."""
    if entry.taken_back:
        return tr("That has been taken back already.")
    if not entry.reversible:
        return tr("Only harm, healing, gear and hazards can be taken back; use Undo for the rest.")
    return ""


def _struck(log: Sequence[Entry], step: str) -> tuple[Entry, ...]:
    return tuple(replace(e, taken_back=True) if e.step == step else e for e in log)


def _reversed(system: Rules[S], sheet: S, step: str) -> S:
    first = next(index for index, entry in enumerate(sheet.log) if entry.step == step)
    entry, later = sheet.log[first], [e for e in sheet.log[first + 1 :] if not e.taken_back]
    fields = fields_of(sheet)
    pairs = {
        name: [fields[name].accept(value) for value in pair]
        for name, pair in (entry.changes or {}).items()
        if name in fields
    }
    then = _as_it_was(system, sheet, entry, {name: pair[0] for name, pair in pairs.items()})
    restored = {}
    for name, (_, after) in pairs.items():
        field, before = fields[name], getattr(then, name)
        since = [(e, e.changes[name][1]) for e in later if e.changes and name in e.changes]
        if field.counter:
            after = _still_owed(before, after, since)
        elif since and not holds_records(field):
            continue
        restored[name] = carried_field(field, after, before, getattr(sheet, name))
    result = replace(sheet, **restored, log=_struck(sheet.log, step))
    counters = {name for name in pairs if fields[name].counter}
    hit_since = any(e.reversible and counters.intersection(e.changes or ()) for e in later)
    return system.still_earned(sheet, result) if hit_since else result


def _as_it_was(system: Rules[S], sheet: S, entry: Entry, values: dict[str, Any]) -> S:
    """Return a sheet that holds the `values` from before the step.

    If a restored timer would be overdue, timers get back the time that they had left then.
    """
    then = replace(replace(system.unhurt(sheet), hazards=()), **values)
    timer = next_timer(system, replace(then, dead=False))
    if timer and (timer.due <= sheet.clock or entry.at > sheet.clock):
        return system.postponed(then, sheet.clock - entry.at)
    return then


def _still_owed(before: int, after: int, since: Sequence[tuple[Entry, Any]]) -> int:
    """Return the value to reverse a counter from, allowing for any recovery since the step.

    If rest has already removed a Graze, taking it back must not remove a newer one. Likewise,
    Revive has already returned some of the Health that a killing hit took.
    """
    for entry, value in since:
        if isinstance(value, int) and (value - before) * (after - before) <= 0:
            return before
        if (
            isinstance(value, int)
            and not entry.reversible
            and abs(value - before) < abs(after - before)
        ):
            after = value
    return after
