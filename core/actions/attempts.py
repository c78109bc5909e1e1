"""Several characters attack, or roll one stat, as one step."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from woundbox.core.actions.group_rules import Attempt, group_rules
from woundbox.core.actions.rolls import MOST_DICE_KEPT, dice_to_roll
from woundbox.core.dice.source import Dice, DiceNeeded
from woundbox.core.errors import Refusal
from woundbox.core.events import Tone
from woundbox.core.fields import fields_of
from woundbox.core.play import Action, Play, Rules, World, system_among
from woundbox.core.sheet import Hazard, NamedRoll, Sheet, shared_part
from woundbox.core.text import folded, listed, shortened, signed, tr, trn

MOST_NAMED = 12
Systems = Mapping[str, Rules[Any]]


class GroupAttack(Action, frozen=True):
    """Each attacker in `pairs` attacks their target with their first weapon, in that order.

    Whoever cannot is passed over. The last event sums it up for the GM.
    """

    pairs: tuple[tuple[str, str], ...]
    easier_by: int = 0
    spend_points: bool = True
    """Whether the targets spend what lessens a hit, wherever that is the best buy."""

    def run(self, play: Play) -> str:
        _check(play, self.pairs, self.easier_by)
        made, hits = 0, 0
        passed_over: list[str] = []
        harm: dict[str, list[str]] = {}
        with play.apart():
            for pair in self.pairs:
                sheet, target = map(play.sheet, pair)
                try:
                    for who in pair:
                        play.refuse_if_away(who)
                    attempt = attack_by(
                        play.systems, sheet, target, self.easier_by, self.spend_points
                    )
                except Refusal as refusal:
                    passed_over.append(_naming(sheet, refusal))
                    continue
                told, made = len(play.events), made + 1
                if _succeeds(play, attempt.action):
                    hits += 1
                    own = (e for e in play.events[told:] if e.who == (target.id,))
                    harm.setdefault(target.id, []).extend(e.outcome or e.text for e in own)
            if not made:
                raise Refusal(_sentences(passed_over))
            results = [
                f"{shortened(play.sheet(who).called)}: {listed(found, MOST_NAMED)}."
                for who, found in harm.items()
            ]
            play.tell(
                [],
                trn("{n} attack", "{n} attacks", made),
                trn("{n} hit", "{n} hits", hits),
                "serious" if hits else "plain",
                why=_lines(*_capped(results), passed_over_text(passed_over)),
            )
        play.result = {"attacks": made, "hits": hits}
        return tr("Attack as a group")


class GroupRoll(Action, frozen=True):
    """Each of these rolls a stat or, with `is_named`, their own named roll of that name.

    Whoever cannot is passed over. The last event sums it up for the GM.
    """

    who: tuple[str, ...]
    stat: str
    is_named: bool = False
    easier_by: int = 0

    def run(self, play: Play) -> str:
        _check(play, self.who, self.easier_by)
        passed: list[str] = []
        failed: list[str] = []
        failed_ids: list[str] = []
        totals: list[str] = []
        asked: list[str] = []
        passed_over: list[str] = []
        title = ""
        with play.apart():
            for sheet in map(play.sheet, dict.fromkeys(self.who)):
                try:
                    play.refuse_if_away(sheet.id)
                    action, title, odds = self.roll_of(play.systems, sheet)
                except Refusal as refusal:
                    passed_over.append(_naming(sheet, refusal))
                    continue
                if play.is_remote(sheet.id):
                    roll = tr("{stat} roll", stat=shortened(title))
                    play.ask(sheet, f"{roll} ({odds})", action)
                    asked.append(shortened(sheet.called))
                    continue
                success, name = _succeeds(play, action), shortened(sheet.called)
                if "success" in play.result:
                    (passed if success else failed).append(name)
                    failed_ids += [] if success else [sheet.id]
                else:
                    totals.append(f"{name} {play.events[-1].outcome}")
            if not (passed or failed or totals or asked):
                raise Refusal(_sentences(passed_over))
            groups = ((tr("Passed"), passed), (tr("Failed"), failed), (tr("Rolled"), totals))
            lines = [
                f"{label}: {listed(names, 30)}."
                for label, names in (*groups, (tr("Asked to roll their own"), asked))
                if names
            ]
            name = tr("{stat} roll", stat=shortened(title))
            outcome = tr("{n} of {most} passed", n=len(passed), most=len(passed) + len(failed))
            why = _lines(*lines, passed_over_text(passed_over))
            waiting = trn("{n} player asked", "{n} players asked", len(asked)) if asked else ""
            outcome = ", ".join(filter(None, (outcome if passed or failed else "", waiting)))
            play.tell([], name, outcome, why=why)
        play.result = {"passed": len(passed), "failed": len(failed)}
        play.result |= dict.fromkeys((f"failed:{who}" for who in failed_ids), True)
        return name

    def roll_of(self, systems: Systems, sheet: Sheet) -> tuple[Action, str, str]:
        """One character's roll, its title, and its chance or its dice. Raises `Refusal`."""
        name = shortened(sheet.called)
        if sheet.dead:
            raise Refusal(tr("{name} is dead.", name=name))
        if self.is_named and (own := _named_roll(sheet, self.stat)):
            if reason := system_among(systems, sheet).why_unable(sheet):
                raise Refusal(reason)
            action: Action = RollNamed(sheet.id, own.name, own.dice, self.easier_by)
            title, odds = own.name, shortened(own.in_brief)
        elif not self.is_named and self.stat in sheet.stat_titles():
            attempt = group_rules(system_among(systems, sheet)).stat_roll(
                sheet, self.stat, self.easier_by
            )
            action, title, odds = attempt.action, attempt.label, attempt.chance.percent()
        else:
            raise Refusal(tr("{name} has no such roll.", name=name))
        _try(systems, action, sheet)
        return action, title, odds


class RollNamed(Action, frozen=True):
    """Roll dice under a name. A modifier makes a test that much easier, or adds to a total."""

    who: str
    name: str
    dice: str
    easier_by: int = 0

    def run(self, play: Play) -> str:
        from woundbox.core.dice.expression import Call, Chain, Number
        from woundbox.core.dice.reading import faces_text

        sheet = play.sheet(self.who)
        expression = dice_to_roll(self.dice, sheet)
        root, bonus = expression.root, Number(self.easier_by)
        while isinstance(root, Call) and root.name == "()":
            root = root.inner
        if isinstance(root, Chain) and expression.is_test:
            sign = "-" if root.steps[0][0].startswith("<") else "+"
            root = replace(root, first=Chain(root.first, ((sign, bonus),)))
        else:
            root = Chain(root, (("+", bonus),))
        text = f"{shortened(self.name, 60)}, {' '.join(self.dice.split())}"
        if self.easier_by:
            text = tr("{roll}, with {by}", roll=text, by=signed(self.easier_by))
        total, dice = replace(expression, root=root).roll(play.dice, sheet.id, text)
        tone: Tone = "plain"
        if expression.is_test:
            play.result["success"], tone = bool(total), "good" if total else "grave"
            text = tr("{what} (rolled {faces})", what=text, faces=shortened(faces_text(dice)))
        why = tr("Faces: {faces}.", faces=faces_text(dice))
        play.tell(sheet, text, expression.outcome(total), tone, why=why, dice=dice[:MOST_DICE_KEPT])
        return tr("Roll {dice}", dice=shortened(text))


def attack_by(
    systems: Systems, sheet: Sheet, target: Sheet, easier_by: int, spend_points: bool
) -> Attempt:
    """One attack of a group. Raises `Refusal` if the rules would refuse it."""
    system, names = system_among(systems, sheet), {"name": sheet.called, "target": target.called}
    if sheet.dead:
        raise Refusal(tr("{name} is dead.", name=sheet.called))
    if reason := system.why_unable(sheet):
        raise Refusal(reason)
    if target.dead:
        raise Refusal(tr("{name}’s target, {target}, is dead.", **names))
    if target.rules != sheet.rules:
        raise Refusal(tr("{name} and {target} play by different rules.", **names))
    attempt = group_rules(system).usual_attack(sheet, target, easier_by, spend_points)
    _try(systems, attempt.action, sheet, target)
    return attempt


def passed_over_text(reasons: Sequence[str]) -> str:
    return tr("Passed over: {reasons}", reasons=_sentences(reasons)) if reasons else ""


def _try(systems: Systems, action: Action, *sheets: Sheet) -> None:
    """Run it on copies as far as its first roll, so that a refusal leaves nothing half done."""
    with suppress(DiceNeeded):
        action.run(Play(World({sheet.id: sheet for sheet in sheets}), systems, Dice(), "trial"))


def _succeeds(play: Play, action: Action) -> bool:
    play.result = {}
    with play.apart():
        action.run(play)
    return bool(play.result.get("success"))


def _check(play: Play, chosen: Sequence[object], easier_by: int) -> None:
    play.the_table()
    if not chosen:
        raise Refusal(tr("Select a character first."))
    fields_of(Hazard)["target"].accept(easier_by)


def _named_roll(sheet: Sheet, name: str) -> NamedRoll | None:
    own = shared_part(sheet).named_rolls
    return next((each for each in own if folded(each.name.strip()) == folded(name.strip())), None)


def _naming(sheet: Sheet, refusal: Refusal) -> str:
    reason = str(refusal)
    return reason if sheet.called in reason else f"{shortened(sheet.called)}: {reason}"


def _capped(lines: Sequence[str]) -> Iterable[str]:
    yield from lines[:MOST_NAMED]
    if len(lines) > MOST_NAMED:
        yield tr("and {n} more", n=len(lines) - MOST_NAMED)


def _sentences(reasons: Sequence[str]) -> str:
    return " ".join(_capped(reasons))


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
