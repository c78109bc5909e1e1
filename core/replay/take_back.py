"""Take back: the sheet becomes what it would be if one step had never been taken."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from msgspec.structs import replace

from woundbox.core.errors import Refusal
from woundbox.core.events import Entry
from woundbox.core.play import Action, Play
from woundbox.core.records import by_id
from woundbox.core.sheet import Sheet
from woundbox.core.steps import MOST_KEPT_STEPS, KeptStep, belongs_to, next_order
from woundbox.core.text import listed, shortened, tr

_MOST_TOLD = 8


class TakeBack(Action, frozen=True):
    """Strike out the step that wrote one log entry, and judge the later ones again.

    An attack is taken back for both sides. Of a blast, only that entry's victim is.
    """

    is_edit: ClassVar[bool] = True
    reversible: ClassVar[bool] = False
    who: str | None
    entry: str

    def run(self, play: Play) -> str:
        log = (play.sheet(self.who) if self.who else play.the_table()).log
        entry = by_id(log, self.entry)
        if reason := why_final(entry):
            raise Refusal(reason)
        is_whole = any(each.part == entry.step for each in log)
        name = entry.step if is_whole else entry.part
        seated = [seat.id for seat in play.table.members] if play.table else [self.who or ""]
        present = list(filter(None, map(play.find, seated)))
        involved = [sheet for sheet in present if _holds(sheet, name)]
        if not any(_can_reverse(sheet, name) for sheet in involved):
            raise Refusal(
                tr(
                    "No sheet here keeps that step."
                    " If it harmed someone else, or someone who has left the table,"
                    " take it back on their sheet."
                )
            )
        if play.table:
            play.update_table(log=_struck(play.table.log, name))
            play.keep_prompts(lambda prompt: not belongs_to(prompt.id, name))
        for sheet in involved:
            _take_back(play, replace(sheet, log=_struck(sheet.log, name)), name, entry)
        for sheet in present:
            play.system(sheet).drop_one_sided_ties(play, play.sheet(sheet.id))
        return tr("Take back {entry}", entry=shortened(entry.line))


def why_final(entry: Entry) -> str:
    """Return the reason why this entry cannot be taken back, or "" if it can."""
    if entry.taken_back:
        return tr("That has been taken back already.")
    if not entry.reversible:
        return tr("Only harm, healing, gear and hazards can be taken back; use Undo for the rest.")
    return ""


def _holds(sheet: Sheet, name: str) -> bool:
    return any(belongs_to(each.id, name) for each in (*sheet.log, *sheet.steps))


def _can_reverse(sheet: Sheet, name: str) -> bool:
    old_entries = (entry for entry in sheet.log if entry.changes and not entry.taken_back)
    steps = (step for step in sheet.steps if not step.taken_back_by)
    return any(belongs_to(each.id, name) for each in (*old_entries, *steps))


def _struck(log: Iterable[Entry], name: str) -> tuple[Entry, ...]:
    return tuple(replace(e, taken_back=True) if belongs_to(e.id, name) else e for e in log)


def _step_struck(step: KeptStep, name: str, play: Play) -> KeptStep:
    if step.taken_back_by or not belongs_to(step.id, name):
        return step
    return replace(step, taken_back_by=(play.step,))


def _with_own_step(sheet: Sheet, name: str, play: Play) -> Sheet:
    order = next_order(sheet.steps[-1] if sheet.steps else None, sheet.clock)
    step = KeptStep(id=play.step, order=order, at=sheet.clock, takes_back=name)
    return replace(sheet, steps=(*sheet.steps, step)[-MOST_KEPT_STEPS:])


def _take_back(play: Play, before: Sheet, name: str, entry: Entry) -> None:
    from woundbox.core.replay import format_1
    from woundbox.core.replay.forward import played
    from woundbox.core.replay.retelling import differences, followed
    from woundbox.core.replay.rewind import Timed, rewound

    unjudged: Sequence[Entry] = ()
    if any(each.changes and each.step == name for each in before.log):
        timeline = rewound(before, 0)
        start = format_1.reversed_by_field(play.system(before), timeline.start, name)
        timeline = replace(timeline, start=play.system(start).tidied(start))
        unjudged = format_1.harm_after(before.log, name)
    else:
        own = [belongs_to(step.id, name) for step in before.steps]
        timeline = rewound(before, own.index(True) if any(own) else len(own))
        steps = [Timed(after, _step_struck(step, name, play)) for after, step in timeline.steps]
        timeline = replace(timeline, steps=steps)
    sheet = played(timeline.start, timeline.to_play())
    sheet = play.overwrite(_with_own_step(sheet, name, play))
    if play.table:
        play.update_table(log=followed(play.table.log, before, sheet))

    # An attacker's log has the attack, and not the wound. A player's may say less than the table's.
    if own_entries := [each for each in before.log if belongs_to(each.id, name)]:
        entry = next((each for each in own_entries if each.id == entry.id), own_entries[0])
    play.tell(sheet, tr("Taken back"), shortened(entry.line, 80), secret=entry.secret)
    tell_changes(play, sheet, [each.told for each in differences(before.log, sheet.log)])
    if unjudged:
        why = tr(
            "An earlier Woundbox logged {entries} without keeping the step. Check the sheet.",
            entries=listed([f"“{shortened(each.line, 60)}”" for each in unjudged], 3),
        )
        play.tell(sheet, tr("Later hits"), tr("not judged again"), "serious", why=why)
    if sheet.dead and before.dead:
        why = tr("Death came from something else: take that back too, or use Revive.")
        play.tell(sheet, tr("Still dead"), why=why)


def tell_changes(play: Play, sheet: Sheet, changes: Sequence[tuple[str, str]]) -> None:
    for text, outcome in changes[:_MOST_TOLD]:
        play.tell(sheet, text, outcome)
    if (more := len(changes) - _MOST_TOLD) > 0:
        play.tell(sheet, tr("Further entries change"), str(more))
