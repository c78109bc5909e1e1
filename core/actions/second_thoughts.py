"""The GM's last word on what has happened: Take back, Revive, and death by decree."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from woundbox.core.errors import Refusal
from woundbox.core.events import Entry
from woundbox.core.fields import fields_of
from woundbox.core.merge import carried_field
from woundbox.core.play import Action, Play
from woundbox.core.records import by_id
from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr


class TakeBack(Action, frozen=True):
    """Reverse the step that wrote one log entry, for everyone in it, and leave the rest."""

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
            raise Refusal(tr("Nobody whom that happened to is still here."))
        for sheet in involved:
            sheet = play.put(_reversed(sheet, entry.step))
            play.tell(sheet, tr("Taken back"), shortened(entry.line, 80))
        if play.table:
            play.update_table(log=_struck(play.table.log, entry.step))
        return tr("Take back {entry}", entry=shortened(entry.line))


class Revive(Action, frozen=True):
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
    who: str

    def run(self, play: Play) -> str:
        sheet = play.update(play.living(self.who, Sheet), dead=True)
        play.tell(sheet, tr("Marked by hand"), tr("dead"), "fatal")
        return tr("Mark as dead")


def why_final(entry: Entry) -> str:
    """Why this entry cannot be taken back; empty if it can."""
    if entry.taken_back:
        return tr("That has been taken back already.")
    if not entry.reversible:
        return tr("Only harm, healing, gear and hazards can be taken back; use Undo for the rest.")
    return ""


def _struck(log: Sequence[Entry], step: str) -> tuple[Entry, ...]:
    return tuple(replace(e, taken_back=True) if e.step == step else e for e in log)


def _reversed(sheet: Sheet, step: str) -> Sheet:
    first = next(index for index, entry in enumerate(sheet.log) if entry.step == step)
    later = sheet.log[first + 1 :]
    restored = {}
    for name, pair in (sheet.log[first].changes or {}).items():
        if field := fields_of(sheet).get(name):
            before, after = map(field.accept, pair)
            if not (field.counter and _mended_since(later, name, before, after)):
                restored[name] = carried_field(field, after, before, getattr(sheet, name))
    return replace(sheet, **restored, log=_struck(sheet.log, step))


def _mended_since(later: Sequence[Entry], name: str, before: int, after: int) -> bool:
    """A Graze that rest has removed since must not take a newer Graze with it."""
    values = [e.changes[name][1] for e in later if e.changes and name in e.changes]
    return any(isinstance(v, int) and (v - before) * (after - before) <= 0 for v in values)
