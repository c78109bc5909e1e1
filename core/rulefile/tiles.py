"""The tiles of a rule file's rolls, with their chances."""

import re
from contextlib import suppress

from woundbox.core.dice.chance import Chance
from woundbox.core.presentation.commands import Intent, OpenPanel
from woundbox.core.presentation.rows import Tile
from woundbox.core.presentation.spans import Ink
from woundbox.core.rulefile import inputs, odds, rolls
from woundbox.core.rulefile.actions import RunProcedure
from woundbox.core.rulefile.body import Body
from woundbox.core.rulefile.frame import Frame, Rolled
from woundbox.core.rulefile.rulebook import Procedure, Roll, key_of
from woundbox.core.rulefile.sheet import RuleSheet
from woundbox.core.text import number, shortened, signed, tr

_MOST_KEPT = 256
_SHORT_DICE = 3


class _Blanks:
    """A roller that notes the dice which it is asked for, and gives 0 for each."""

    def __init__(self) -> None:
        self.asked: list[str] = []

    def roll(self, dice: str, procedure: Procedure, needs_faces: bool) -> Rolled:
        self.asked.append(dice)
        return Rolled(0)

    def choose(self, question: str, options: tuple[str, ...], procedure: Procedure) -> int:
        raise AssertionError("a roll has no choices")


class Tiles:
    """Makes one game's tiles. It keeps the chances that it has worked out."""

    def __init__(self) -> None:
        self._chances: dict[object, Chance | None] = {}

    def of(self, sheet: RuleSheet) -> list[Tile]:
        body = sheet.body()
        return [self._tile(sheet.id, body, roll) for roll in sheet.book.shown_rolls]

    def _tile(self, who: str, body: Body, roll: Roll) -> Tile:
        procedure, blanks = body.book.procedures[key_of("roll", roll.name)], _Blanks()
        frame = Frame(body, blanks, procedure)
        frame.values |= {each.name: inputs.start_of(each) for each in procedure.inputs}
        terms = rolls.terms_of(roll, frame)
        added = frame.evaluate(roll.dice) + terms.added
        dice = "+".join(re.sub("^1d", "d", each) for each in blanks.asked)
        dice += signed(added) if added else ""
        better = sum(n for n, _ in terms.dice.parts[bool(roll.pool) :])
        notes: tuple[str, ...] = (rolls.dice_text(better), signed(better)) if better else ()
        change = terms.bonus.value + better
        ink: Ink = "good" if change > 0 else "serious" if change < 0 else "plain"
        value = str(max(0, terms.dice.value)) if roll.pool else shortened(dice, 10)
        reasons = [procedure.help, tr("Click to roll {dice}.", dice=dice)]
        reasons += rolls.explained(roll, terms)
        run: Intent = RunProcedure(who, procedure.key)
        if procedure.inputs:
            value, run = (
                tr("Roll…") if roll.pool else value,
                OpenPanel("procedure", (procedure.key,)),
            )
            reasons = [procedure.help or tr("Click to roll."), terms.changes]
        elif terms.target:
            # Where the target is the same for everyone, it is the dice that say most.
            is_own = not roll.pool and roll.target and roll.target.constant is None
            has_no_room = not roll.pool and len(value) > _SHORT_DICE  # Beside the chance.
            value = number(terms.target.value) if is_own or has_no_room else value
            if chance := self._chance(body, roll, terms):
                notes, reasons = (chance.percent(),), [*reasons, chance.in_full]
        label, tip = shortened(roll.title, 20), " ".join(filter(None, reasons))
        return Tile(key=roll.name, label=label, value=value, ink=ink, tip=tip, notes=notes, run=run)

    def _chance(self, body: Body, roll: Roll, terms: rolls.Terms) -> Chance | None:
        """Of passing a roll that has no inputs. None if there are too many ways to count."""
        uses = sorted(roll.dice.uses)
        # A value such as most(hp) has no name to look up, so then all of the body counts.
        is_named = not any(" " in use for use in uses)
        values = (
            tuple(map(body.value, uses)) if is_named else repr((body.standing(), body.house_rules))
        )
        if (key := (roll.name, terms, values)) not in self._chances:
            if len(self._chances) > _MOST_KEPT:
                self._chances.clear()
            self._chances[key] = None
            with suppress(odds.Declined):
                self._chances[key] = odds.chance_to_pass(body, roll)
        return self._chances[key]
