"""Correcting a hit: its kept step gets another action, and the later steps are judged again.

The step keeps its id and its place, so two copies that merge can never count the hit twice.
"""

from collections.abc import Sequence
from typing import Any, ClassVar

import msgspec
from msgspec.structs import replace

from woundbox.core import engine
from woundbox.core.dice.source import Answer, Dice, Need
from woundbox.core.engine import Outcome
from woundbox.core.errors import Refusal
from woundbox.core.play import Action, Play, S, World
from woundbox.core.registry import system_of
from woundbox.core.replay.take_back import tell_changes
from woundbox.core.sheet import Sheet
from woundbox.core.steps import KeptStep
from woundbox.core.text import shortened, tr


class CorrectHit(Action, frozen=True):
    """Put `hit`, an action as plain data, in the place of the hit that the kept step `step` is."""

    is_edit: ClassVar[bool] = True
    reversible: ClassVar[bool] = False
    who: str
    step: str
    hit: dict[str, Any]

    def run(self, play: Play) -> str:
        from woundbox.core.replay.forward import played
        from woundbox.core.replay.retelling import differences, followed
        from woundbox.core.replay.rewind import Timed, rewound

        before = play.sheet(self.who)
        index = _index_of(before, self.step)
        old, timeline = before.steps[index], rewound(before, index)
        outcome = self._judged(play, replace(timeline.start, log=(), steps=()), old)
        new = _in_place_of(old, outcome.sheet_after(before).steps)
        steps = [Timed(after, new if step.id == old.id else step) for after, step in timeline.steps]
        sheet = play.overwrite(played(timeline.start, replace(timeline, steps=steps).to_play()))
        if play.table:
            play.update_table(log=followed(play.table.log, before, sheet))
        play.result.update(outcome.result)

        text = tr(
            "“{was}” corrected to {now}",
            was=shortened(line_of(before, old.id), 80),
            now=outcome.events[0].text,
        )
        play.tell(sheet, text, outcome.events[0].outcome, outcome.events[0].tone)
        others = ([e for e in each.log if e.part != old.id] for each in (before, sheet))
        tell_changes(play, sheet, [each.told for each in differences(*others)])
        seated = [seat.id for seat in play.table.members] if play.table else [self.who]
        for each in filter(None, map(play.find, seated)):
            play.system(each).drop_one_sided_ties(play, each)
        return tr("Correct the hit")

    def _judged(self, play: Play, start: Sheet, old: KeptStep) -> Outcome:
        kinds = {kind.__struct_config__.tag: kind for kind in system_of(start).actions}
        try:
            hit = msgspec.convert(self.hit, kinds[str(self.hit.get("do"))])
        except (KeyError, msgspec.ValidationError) as error:
            raise Refusal(tr("That is not an action ({cause}).", cause=error)) from None

        def roller(need: Need) -> Answer:
            kept = None if play.dice.has_typed_left else _kept_answer(old, need)
            return play.dice.ask(need) if kept is None else kept

        return engine.apply(World({start.id: start}), hit, Dice((), roller), "again")


def _index_of(sheet: Sheet, step: str) -> int:
    for index in reversed(range(len(sheet.steps))):
        if sheet.steps[index].id == step and not sheet.steps[index].taken_back_by:
            return index
    raise Refusal(tr("That hit has been undone or taken back."))


def _in_place_of(old: KeptStep, made: Sequence[KeptStep]) -> KeptStep:
    was, action = old.action or {}, made[0].action if len(made) == 1 else None
    if not action or action["do"] != was.get("do"):
        raise Refusal(tr("Only a hit can take the place of a hit."))
    action = {**action, "who": was.get("who")}  # A copy of the file may have another id.
    return replace(old, action=action, rolls=made[0].rolls, corrections=old.corrections + 1)


def _kept_answer(old: KeptStep, need: Need) -> Answer | None:
    """A roll to withstand the hit stands: a correction is no second chance."""
    from woundbox.core.replay.own_dice import OwnDice

    if not (need.takes_verdict and old.rolls):
        return None
    dice = OwnDice(old.rolls)
    dice.seed = old.id
    return dice(need)


def line_of(sheet: Sheet, step: str) -> str:
    """What the log says of a kept step."""
    return next((entry.line for entry in sheet.log[-200:] if entry.part == step), "")


def sheet_before(sheet: S, step: str) -> S:
    """The character as the hit found them. Raises `Refusal`."""
    from woundbox.core.replay.rewind import rewound

    start = rewound(sheet, _index_of(sheet, step)).start
    assert isinstance(start, type(sheet))
    return start


def preview_instead(sheet: Sheet, step: str, hit: Action, faces: Sequence[Answer]) -> Outcome:
    """What `hit` would have done in the place of that step."""
    world = World({sheet.id: sheet_before(sheet, step)})
    outcome = engine.preview(world, hit, faces)
    need = outcome.waiting_for
    kept = _kept_answer(sheet.steps[_index_of(sheet, step)], need) if need else None
    return outcome if kept is None else engine.preview(world, hit, (*faces, kept))
