"""Opposed rolls: attacks, grapples and escapes. Either side may be just a name."""

from collections.abc import Container

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.actions.modifier import Modifier
from woundbox.core.actions.pack import spend_ammunition
from woundbox.core.dice.source import Die, noting_called
from woundbox.core.errors import Refusal
from woundbox.core.events import Tone
from woundbox.core.mettle import derived, effort, harm, holds, pools
from woundbox.core.mettle.pools import Throw
from woundbox.core.mettle.sheet import MOST_POOL, MettleSheet
from woundbox.core.play import Action, Play
from woundbox.core.reckoning import Part, Reckoning
from woundbox.core.sheet import Other, RollKind
from woundbox.core.text import shortened, tr, trn


class Sides(Struct, frozen=True):
    """The two participants in a contest, each with their sheet if they have one."""

    who: Other
    target: Other
    actor: MettleSheet | None
    opponent: MettleSheet | None


class Terms(Struct, frozen=True):
    """The dice pools and the winning margin of a contest. A side that does not roll has no pool."""

    own: Reckoning | None
    their: Reckoning | None
    margin: int
    """The actor's successes must exceed the opponent's by more than this."""
    down: str
    """The name of the hazard that denies the opponent a defence roll; or empty."""


class Contest(Action, frozen=True):
    """Base class for an opposed roll by `who` against `target`."""

    who: Other
    target: Other
    successes: int = 0
    """The successes rolled by the side that has no sheet."""
    modifier: Modifier = Modifier()
    """For the roll of `who`."""
    target_modifier: Modifier = Modifier()

    def by_player(self, who: str, sheets: Container[str]) -> Action | None:
        """They may also resist someone who is just a name."""
        if self.who.id == who:
            return replace(self, target_modifier=Modifier())
        return self if self.target.id == who and self.who.id not in sheets else None

    def sides(self, play: Play) -> Sides:
        if self.who.id == self.target.id:
            raise Refusal(tr("Nobody attacks or grapples themselves."))
        if not 0 <= self.successes <= MOST_POOL:
            raise Refusal(tr("Successes are 0 to {n}.", n=MOST_POOL))
        actor = play.partner(self.who, MettleSheet)
        opponent = play.partner(self.target, MettleSheet)
        if not actor and not opponent:
            raise Refusal(tr("One of the two needs a sheet."))
        if actor:
            effort.able(actor)
        who = actor.as_other if actor else self.who
        return Sides(who, opponent.as_other if opponent else self.target, actor, opponent)

    def bases(
        self, actor: MettleSheet | None, opponent: MettleSheet | None
    ) -> tuple[Part, Part] | None:
        """Return each side's starting dice, or None for a grapple, where both roll Mettle."""
        return None

    def terms(self, actor: MettleSheet | None, opponent: MettleSheet | None) -> Terms:
        actor = actor and self.modifier.on(actor)
        opponent = opponent and self.target_modifier.on(opponent)
        bases = self.bases(actor, opponent)
        first, second = bases or (_mettle(actor), _mettle(opponent))
        down = derived.incapacity(opponent) if opponent else ""
        own = their = None
        stat = "" if bases else "mettle"
        if actor:
            gains = [(2, tr("against the {hazard}", hazard=down))] if down else []
            own = derived.pool(actor, first, "attack", stat, grappling=not bases, gains=gains)
        if opponent and not down:
            their = derived.pool(opponent, second, "defence", stat, grappling=not bases)
        margin = _handicap(actor, "attack", stat)
        margin -= 0 if down else _handicap(opponent, "defence", stat)
        return Terms(own, their, margin, down)

    def own_cost(self) -> int:
        """The AP that it costs whatever the house rules; 0 if it has no cost of its own."""
        return 0

    def tone_of_win(self, sides: Sides) -> Tone:
        """The target's log gets the same line, and there a win is no good news."""
        return "serious" if sides.opponent else "good"

    def decide(self, play: Play, sides: Sides, text: str, outcomes: tuple[str, str]) -> bool:
        """Pay for the action, roll both sides and log the result."""
        actor, opponent = sides.actor, sides.opponent
        if actor:
            effort.pay(play, actor, effort.cost_of(actor, self.own_cost()))
        terms = self.terms(actor, opponent)
        first = second = Throw(self.successes)
        if actor and terms.own:
            first = pools.throw(play, actor, text, terms.own)
        if terms.down:
            second = Throw(0, (), tr("The {hazard} get no defence roll.", hazard=terms.down))
        elif opponent and terms.their and first.verdict is None:
            purpose = tr("{name} resists", name=opponent.called)
            second = pools.throw(play, opponent, purpose, terms.their)

        reasons = [first.why, second.why]
        if first.verdict is not None or second.verdict is not None:
            won = not second.verdict if first.verdict is None else first.verdict
        else:
            margin = terms.margin
            won = first.successes > second.successes + margin
            text = trn(
                "{what}, {n} success to {other}",
                "{what}, {n} successes to {other}",
                first.successes,
                what=text,
                other=second.successes,
            )
            if margin:
                reasons.append(tr("With hazards, it takes a lead of {n}.", n=margin + 1))
            elif first.successes == second.successes:
                reasons.append(tr("A tie goes to the defender."))
        opposing = [Die(die.sides, die.face, (*die.marks, "opposing")) for die in second.dice]
        play.tell(
            [actor, opponent],
            noting_called(text, (*first.dice, *second.dice)),
            outcomes[0] if won else outcomes[1],
            self.tone_of_win(sides) if won else "plain",
            why=" ".join(filter(None, reasons)),
            dice=[*first.dice, *opposing],
        )
        play.result["success"] = won
        return won


class Attack(Contest, frozen=True, kw_only=True, tag="mettle.Attack"):
    """Roll attack dice against the target's defence dice, and deal the damage on a win.

    `pool` and `defence`, if given, replace the dice on the two sheets for this attack.
    """

    damage: int
    stun: bool = False
    weapon: str = ""
    cost: int = 0
    pool: int | None = None
    defence: int | None = None
    type: str = ""

    def bases(self, actor: MettleSheet | None, opponent: MettleSheet | None) -> tuple[Part, Part]:
        pool = actor.attack if actor and self.pool is None else self.pool or 0
        defence = opponent.defence if opponent and self.defence is None else self.defence or 0
        return (
            (pools.checked_pool(pool), tr("Attack")),
            (pools.checked_pool(defence), tr("Defence")),
        )

    def own_cost(self) -> int:
        return self.cost

    def by_player(self, who: str, sheets: Container[str]) -> Action | None:
        """A target's dice are not the attacker's to set."""
        return Contest.by_player(
            replace(self, defence=None) if self.who.id == who else self, who, sheets
        )

    def run(self, play: Play) -> str:
        sides = self.sides(play)
        opponent = sides.opponent
        if self.damage < 0:
            raise Refusal(tr("Damage is 0 or more; healing has its own control."))
        if sides.actor:
            spend_ammunition(play, sides.actor, self.weapon)
        text = tr("{who} attacks {target}", who=sides.who.name, target=sides.target.name)
        hit = tr("hit for {n}", n=harm.amount_text(self.damage, self.stun))
        if self.decide(play, sides, text, (tr("hit") if opponent else hit, tr("miss"))):
            play.result["damage"] = self.damage
            if opponent:
                harm.land(play, opponent, self.damage, self.stun, self.weapon, type=self.type)
        return tr("Attack on {name}", name=shortened(sides.target.name))


class Swing(Action, frozen=True, tag="mettle.Swing"):
    """Roll an attack with no target, and log the successes that a defence would have to match."""

    who: str
    weapon: str
    damage: int
    stun: bool = False
    cost: int = 0
    modifier: Modifier = Modifier()

    def run(self, play: Play) -> str:
        sheet = effort.able(play.living(self.who, MettleSheet))
        sheet = self.modifier.on(effort.pay(play, sheet, effort.cost_of(sheet, self.cost)))
        left = spend_ammunition(play, sheet, self.weapon)
        name = tr("Attack with {weapon}", weapon=shortened(self.weapon))
        pool = derived.pool(sheet, (sheet.attack, tr("Attack")), "attack")
        result = pools.throw(play, sheet, name, pool)
        margin = _handicap(sheet, "attack")
        outcome = trn("{n} success", "{n} successes", max(0, result.successes - margin))
        if result.verdict is not None:
            outcome = tr("hit") if result.verdict else tr("miss")
        reasons = [result.why, tr("Hazards take off {n}.", n=margin) if margin else ""]
        reasons.append(
            tr(
                "With more successes than the defence, it deals {amount}.",
                amount=harm.amount_text(self.damage, self.stun),
            )
        )
        play.tell(
            sheet,
            noting_called(name, result.dice),
            outcome,
            why=" ".join(filter(None, (*reasons, left))),
            dice=result.dice,
        )
        return name


class Grapple(Contest, frozen=True, tag="mettle.Grapple"):
    """Roll Mettle against the target's Mettle, and grab them on a win."""

    def run(self, play: Play) -> str:
        sides = self.sides(play)
        text = tr("{who} grapples {target}", who=sides.who.name, target=sides.target.name)
        if self.decide(play, sides, text, (tr("Grabbed"), tr("no hold"))):
            holds.take_hold(play, sides.who, sides.target)
        return tr("Grapple {name}", name=shortened(sides.target.name))


class Escape(Contest, frozen=True, tag="mettle.Escape"):
    """Roll Mettle against `target`, who is holding `who`, and break free on a win."""

    def tone_of_win(self, sides: Sides) -> Tone:
        return "good" if sides.actor else "plain"

    def run(self, play: Play) -> str:
        sides = self.sides(play)
        _refuse_unless_held(play, sides.target, sides.who)
        text = tr("{who} struggles with {target}", who=sides.who.name, target=sides.target.name)
        if self.decide(play, sides, text, (tr("free"), tr("still held"))):
            holds.end_hold(play, sides.target, sides.who)
        return tr("Escape from {name}", name=shortened(sides.target.name))


class Release(Action, frozen=True, tag="mettle.Release"):
    """End the hold that `who` has on `target`, with no roll."""

    who: Other
    target: Other

    def run(self, play: Play) -> str:
        holder, held = play.partner(self.who, MettleSheet), play.partner(self.target, MettleSheet)
        who, target = (
            holder.as_other if holder else self.who,
            held.as_other if held else self.target,
        )
        _refuse_unless_held(play, who, target)
        holds.let_go(play, who, target)
        return tr("Let go of {name}", name=shortened(target.name))

    def by_player(self, who: str, sheets: Container[str]) -> Action | None:
        is_held_by_a_name = self.target.id == who and self.who.id not in sheets
        return self if self.who.id == who or is_held_by_a_name else None


def _refuse_unless_held(play: Play, holder: Other, held: Other) -> None:
    if not holds.holds(play, holder, held):
        raise Refusal(tr("{holder} is not holding {held}.", holder=holder.name, held=held.name))


def _mettle(sheet: MettleSheet | None) -> Part:
    return (sheet.mettle if sheet else 0, tr("Mettle"))


def _handicap(sheet: MettleSheet | None, kind: RollKind, stat: str = "") -> int:
    return sum(amount for amount, _ in derived.handicap(sheet, kind, stat)) if sheet else 0
