"""Rolling and reading a pool of dice."""

from msgspec import Struct

from woundbox.core.actions.modifier import Modifier
from woundbox.core.dice.source import Called, Die, Need, noting_called, shown_total
from woundbox.core.errors import Refusal
from woundbox.core.events import Tone
from woundbox.core.mettle import derived
from woundbox.core.mettle.sheet import MOST_POOL, MettleSheet
from woundbox.core.play import Action, Play
from woundbox.core.reckoning import Reckoning, reckon
from woundbox.core.sheet import RollKind
from woundbox.core.text import shortened, tr, trn


class Throw(Struct, frozen=True):
    """The result of rolling a pool: its successes, its dice and an explanation."""

    successes: int
    dice: tuple[Die, ...] = ()
    why: str = ""
    verdict: bool | None = None
    """Passed or failed, if the players judged the roll themselves instead of typing faces."""


class Roll(Action, frozen=True, tag="mettle.Roll"):
    """Roll a pool against a difficulty. Even the Unconscious can, except to attack or defend."""

    who: str
    name: str
    pool: int
    need: int | None = None
    """The successes needed; None means Journeyman difficulty."""
    kind: RollKind = "check"
    stat: str = ""
    modifier: Modifier = Modifier()

    def run(self, play: Play) -> str:
        sheet = self.modifier.on(play.living(self.who, MettleSheet))
        if reason := why_denied(sheet, self.kind):
            raise Refusal(reason)
        if self.need is not None and not 0 <= self.need <= MOST_POOL:
            raise Refusal(tr("A roll needs 0 to {n} successes.", n=MOST_POOL))
        name = tr("{stat} roll", stat=shortened(self.name))
        pool = derived.pool(sheet, (checked_pool(self.pool), self.name), self.kind, self.stat)
        needed = successes_needed(sheet, self.kind, self.need, self.stat)
        passed, text, result = roll_against(play, sheet, name, pool, needed)
        outcome = tr("success") if passed else tr("failure")
        tone: Tone = "good" if passed else "grave"
        play.tell(sheet, text, outcome, tone, why=result.why, dice=result.dice)
        play.result["success"] = passed
        return name


def own_rolls(sheet: MettleSheet) -> dict[str, Roll]:
    """A roll of each of a character's pools, by the name of its field or the id of its record."""
    who = sheet.id
    return {
        "mettle": Roll(who, tr("Mettle"), sheet.mettle, None, "check", "mettle"),
        "attack": Roll(who, tr("Attack"), sheet.attack, None, "attack", "attack"),
        "defence": Roll(who, tr("Defence"), sheet.defence, None, "defence", "defence"),
        **{s.id: Roll(who, s.name, s.dice, None, "check", s.key or s.id) for s in sheet.stats},
    }


def why_denied(sheet: MettleSheet, kind: RollKind) -> str:
    """Why the character gets no roll of this kind; empty if they get one."""
    hazard = "" if kind == "check" else derived.incapacity(sheet)
    if not hazard:
        return ""
    if kind == "attack":
        return tr("{name} is {hazard} and gets no attack roll.", name=sheet.called, hazard=hazard)
    return tr("{name} is {hazard} and gets no defence roll.", name=sheet.called, hazard=hazard)


def checked_pool(dice: int) -> int:
    if not 0 <= dice <= MOST_POOL:
        raise Refusal(tr("A pool is 0 to {n} dice.", n=MOST_POOL))
    return dice


def throw(play: Play, sheet: MettleSheet, purpose: str, pool: Reckoning) -> Throw:
    die, success_on = sheet.options.die, sheet.options.success_on
    need = Need(sheet.id, purpose, (die,) * pool.value, takes_verdict=True, success_on=success_on)
    answer = play.dice.ask(need)
    why = tr(
        "{n}d{die} ({why}), each {face} or more a success.",
        n=pool.value,
        die=die,
        why=pool.why,
        face=success_on,
    )
    if isinstance(answer, bool):
        return Throw(0, (), tr("Rolled with real dice; only the result was given."), answer)
    if isinstance(answer, Called):
        why += " " + tr("Only the count of successes was given.")
        return Throw(answer.total, (shown_total(answer.total),), why)
    dice = tuple(Die(die, face, ("success",) if face >= success_on else ()) for face in answer)
    return Throw(sum(face >= success_on for face in answer), dice, why)


def successes_needed(sheet: MettleSheet, kind: RollKind, need: int | None, stat: str) -> Reckoning:
    base = (
        (sheet.options.journeyman, tr("Journeyman")) if need is None else (need, tr("difficulty"))
    )
    return reckon(base, derived.handicap(sheet, kind, stat), least=0)


def roll_against(
    play: Play, sheet: MettleSheet, name: str, pool: Reckoning, needed: Reckoning
) -> tuple[bool, str, Throw]:
    result = throw(play, sheet, name, pool)
    if result.verdict is not None:
        return result.verdict, name, result
    text = trn(
        "{roll}, {n} success ({need} needed)",
        "{roll}, {n} successes ({need} needed)",
        result.successes,
        roll=noting_called(name, result.dice),
        need=needed.value,
    )
    why = f"{result.why} {tr('Successes needed: {why}.', why=needed.why)}"
    return result.successes >= needed.value, text, Throw(result.successes, result.dice, why)
