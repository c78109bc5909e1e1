"""The thrower of a blast, and the Saves against it, by Mettle rules."""

from collections.abc import Iterable

from woundbox.core.actions import blast
from woundbox.core.actions.blast import Save, Saved
from woundbox.core.dice.chance import Chance, successes
from woundbox.core.errors import Refusal
from woundbox.core.mettle import derived, effort, pools
from woundbox.core.mettle.sheet import MOST_POOL, MettleSheet
from woundbox.core.play import Play
from woundbox.core.reckoning import Reckoning
from woundbox.core.sheet import RollKind
from woundbox.core.text import shortened, tr


class Throw(blast.Throw, frozen=True, tag="mettle.Throw"):
    """It costs AP as an attack with that weapon does."""

    def pay(self, play: Play) -> None:
        sheet = play.get(self.who, MettleSheet)
        cost = next((each.cost for each in sheet.weapons if each.name == self.weapon), 0)
        effort.pay(play, sheet, effort.cost_of(sheet, cost))


def save_stats(sheet: MettleSheet) -> dict[str, str]:
    """The title of each stat that a Save can roll, the usual one first."""
    titles = sheet.stat_titles()
    return {"defence": titles["defence"]} | {k: v for k, v in titles.items() if k != "attack"}


def check_save(targets: Iterable[MettleSheet], save: Save) -> None:
    if save.need is not None and not 0 <= save.need <= MOST_POOL:
        raise Refusal(tr("A roll needs 0 to {n} successes.", n=MOST_POOL))
    for sheet in targets:
        if save.stat not in save_stats(sheet):
            name = shortened(save.stat)
            raise Refusal(tr("{name} has no stat called “{stat}”.", name=sheet.called, stat=name))


def save_pool(sheet: MettleSheet, save: Save) -> Reckoning | None:
    """None for someone who gets no such roll."""
    if pools.why_denied(sheet, _kind(save)):
        return None
    own = {stat.key: stat.dice for stat in sheet.stats}
    dice = (own | {"mettle": sheet.mettle, "defence": sheet.defence})[save.stat]
    return derived.pool(sheet, (dice, save_stats(sheet)[save.stat]), _kind(save), save.stat)


def chance_to_save(sheet: MettleSheet, save: Save) -> Chance:
    if (pool := save_pool(sheet, save)) is None:
        return Chance(0, 1)
    ways = successes(pool.value, sheet.options.die, sheet.options.success_on)
    needed = pools.successes_needed(sheet, _kind(save), save.need, save.stat)
    return Chance(sum(ways[needed.value :]), sum(ways))


def roll_save(play: Play, sheet: MettleSheet, save: Save) -> Saved:
    pool = save_pool(sheet, save)
    name = tr("{stat} roll", stat=shortened(save_stats(sheet)[save.stat]))
    if pool is None:
        return Saved(name, pools.why_denied(sheet, _kind(save)), "all")
    needed = pools.successes_needed(sheet, _kind(save), save.need, save.stat)
    purpose = tr("{roll} of {name}", roll=name, name=shortened(sheet.called))
    throw = pools.throw(play, sheet, purpose, pool)
    passed, why = throw.verdict, throw.why
    if passed is None:
        passed = throw.successes >= needed.value
        name = tr("{roll}, {n} of {need}", roll=name, n=throw.successes, need=needed.value)
        if faces := " ".join(str(die.face) for die in throw.dice if not die.is_total):
            why += " " + tr("Faces: {faces}.", faces=faces)
        why += " " + tr("Successes needed: {why}.", why=needed.why)
    return Saved(name, why, save.on_success if passed else "all")


def _kind(save: Save) -> RollKind:
    return "defence" if save.stat == "defence" else "check"
