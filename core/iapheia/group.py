"""Actions on several Iapheia characters at once."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import astuple, replace

from woundbox.core.actions.blast import Save, Throw, ask_for_save
from woundbox.core.actions.time import pass_time
from woundbox.core.errors import Refusal
from woundbox.core.iapheia import care, derived, hits, rolls
from woundbox.core.iapheia.sheet import IapheiaSheet
from woundbox.core.play import Action, Play
from woundbox.core.sheet import Other
from woundbox.core.text import tr, trn


class Blast(Action, frozen=True, tag="iapheia.Blast"):
    """Hit several targets with one damage roll, made by the thrower's house rules.

    With no thrower it is the first target's. `grit` maps each target's id to the Grit that they
    spend.
    """

    grit: dict[str, int]
    damage: str
    type: str = ""
    source: str = ""
    thrower: str = ""
    save: Save | None = None

    def run(self, play: Play) -> str:
        targets = play.targets(self.grit, IapheiaSheet)
        if self.save:
            rolls.check_stat(self.save.stat)
        wielder = targets[0]
        if self.thrower:
            wielder = Throw(self.thrower, self.source).at(play, targets, IapheiaSheet)
        damage, dice = hits.damage_and_dice(play, wielder, self.damage)
        saves = {
            each.id: rolls.roll_save(play, each, self.save)
            for each in targets
            if self.save and not play.is_remote(each.id)
        }
        for each in targets:
            hit = hits.rolled_hit(each, damage, dice, self.type, self.grit[each.id], self.source)
            if self.save and each.id not in saves:
                waiting = rolls.SaveThenLand(*astuple(hit), save=self.save)
                ask_for_save(play, each, derived.stat_title(self.save.stat), self.source, waiting)
            else:
                hits.land(play, replace(hit, saved=saves.get(each.id)), play.is_remote(each.id))
        return trn("Hit {n} target", "Hit {n} targets", len(targets))


class RestAll(Action, frozen=True, tag="iapheia.RestAll"):
    """Rest everyone who needs it and is not giving first aid, and pass the time it takes."""

    reversible: ClassVar[bool] = False

    def run(self, play: Play) -> str:
        waits = []
        for sheet in _present(play):
            if care.needs_rest(sheet) and not sheet.task:
                waits.append(care.start_rest(play, sheet))
            elif sheet.task and care.is_resting(sheet):
                waits.append(sheet.task.due - sheet.clock)
        if not waits:
            raise Refusal(tr("Nobody who is free to rest has a Graze."))
        pass_time(play, None, max(1, *waits))
        return tr("Everyone rests")

    @property
    def passes_time(self) -> bool:
        return True


class RefillGrit(Action, frozen=True, tag="iapheia.RefillGrit"):
    """Refill the Grit of every living Iapheia character present at the table."""

    def run(self, play: Play) -> str:
        spent = [sheet for sheet in _present(play) if sheet.grit < sheet.max_grit]
        if not spent:
            raise Refusal(tr("Nobody has spent any Grit."))
        for sheet in spent:
            play.update(sheet, grit=sheet.max_grit)
            play.tell(sheet, tr("Grit refilled"), str(sheet.max_grit), "good")
        return tr("Refill everyone’s Grit")


class Treat(Action, frozen=True, tag="iapheia.Treat"):
    """Carry out a plan of first aid, passing time until the last treatment ends.

    Each item of `plan` is (seconds from now, medic's id, patient's id).
    """

    reversible: ClassVar[bool] = False
    plan: tuple[tuple[int, str, str], ...]

    def run(self, play: Play) -> str:
        if not self.plan:
            raise Refusal(tr("There is nobody to treat."))
        done = 0
        for start, medic, patient in sorted(self.plan):
            if start > play.elapsed:
                pass_time(play, None, start - play.elapsed)
            _, seconds = care.start_aid(play, Other(id=patient), Other(id=medic))
            done = max(done, play.elapsed + seconds)
        pass_time(play, None, done - play.elapsed)
        return tr("First aid as planned")

    @property
    def passes_time(self) -> bool:
        return True


def _present(play: Play) -> Iterator[IapheiaSheet]:
    sheets = map(play.sheet, play.company(None))
    return (sheet for sheet in sheets if isinstance(sheet, IapheiaSheet) and not sheet.dead)
