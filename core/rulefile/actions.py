"""What can be done to a character whose rules come from a file.

Each `kind` is a name in that file. A field so called is never masked in a player's kept steps.
"""

from contextlib import suppress
from functools import partial
from typing import ClassVar

import msgspec
from msgspec.structs import replace

from woundbox.core.actions.attempts import passed_over_text
from woundbox.core.actions.modifier import Modifier
from woundbox.core.dice import notation
from woundbox.core.errors import Refusal
from woundbox.core.play import Action, Play
from woundbox.core.records import by_id, without
from woundbox.core.rulefile.format import Start
from woundbox.core.rulefile.frame import Stopped
from woundbox.core.rulefile.playing import PlayersDice, living, perform
from woundbox.core.rulefile.rulebook import Procedure, key_of
from woundbox.core.rulefile.running import Run
from woundbox.core.rulefile.sheet import RuleSheet
from woundbox.core.text import listed, shortened, tr
from woundbox.core.traits import guard_against


class RunProcedure(Action, frozen=True, tag="rules.Run"):
    """Run a procedure that has a button, make a roll, or roll on a table."""

    who: str
    kind: str
    values: dict[str, int | bool | str | tuple[str, ...]] = msgspec.field(default_factory=dict)
    type: str = ""
    """The attack type, for traits."""
    modifier: Modifier = Modifier()

    def run(self, play: Play) -> str:
        sheet = living(play, self.who)
        procedure = offered(sheet, self.kind)
        run = perform(play, sheet, "", partial(self.start, sheet), rolling=self.modifier.on(sheet))
        roll = sheet.book.rolls.get(self.kind.removeprefix(key_of("roll", "")))
        if run.verdict and self.kind not in sheet.book.declared.procedures and roll and roll.target:
            play.result["success"] = run.verdict.rolled.passed
        return procedure.title

    def start(self, sheet: RuleSheet, run: Run) -> None:
        run.start(offered(sheet, self.kind), self.values, guard_against(sheet.traits, self.type))


def offered(sheet: RuleSheet, key: str) -> Procedure:
    procedure = sheet.book.procedures.get(key)
    if not (procedure and (procedure.has_button or key.startswith(("roll ", "table ")))):
        raise _missing(key)
    return procedure


class RunOnAll(Action, frozen=True, tag="rules.RunOnAll"):
    """Run one procedure on several at a table. An amount of dice is rolled once for them all."""

    who: tuple[str, ...]
    each: RunProcedure

    def run(self, play: Play) -> str:
        first = living(play, self.each.who)
        procedure, values = offered(first, self.each.kind), dict(self.each.values)
        for each in (each for each in procedure.inputs if each.kind in ("amount", "damage")):
            text = values.get(each.name)
            if isinstance(text, str) and text and notation.parse_amount(text).terms:
                total, dice, _ = PlayersDice(play, "").roll(text, procedure, needs_faces=False)
                play.tell([], f"{each.title}, {shortened(text)}", str(total), dice=dice)
                values[each.name] = max(0, total)
        passed_over = []
        for sheet in map(play.sheet, dict.fromkeys(self.who)):
            name, own = shortened(sheet.called), replace(self.each, who=sheet.id, values=values)
            play.refuse_if_away(sheet.id)
            if sheet.rules != first.rules or sheet.dead:
                why = tr("{name} is dead.", name=name) if sheet.dead else ""
                passed_over.append(why or tr("{name} plays by other rules.", name=name))
                continue
            with play.part(sheet.id, own):
                try:
                    own.run(play)
                except Stopped as refusal:
                    passed_over.append(f"{name}: {refusal}")
        if len(passed_over) == len(set(self.who)):
            raise Refusal(passed_over_text(passed_over) or tr("Select a character first."))
        if passed_over:
            play.tell([], procedure.title, why=passed_over_text(passed_over), secret=True)
        return procedure.title


class ClickBoxes(Action, frozen=True, tag="rules.Boxes"):
    """Mark or clear some of a number's boxes, with whatever the rules say follows."""

    who: str
    kind: str
    count: int = 1
    clears: bool = False

    def run(self, play: Play) -> str:
        sheet = living(play, self.who)
        number = sheet.book.numbers.get(self.kind)
        if not (number and number.has_boxes and self.count > 0):
            raise _missing(self.kind)
        key = key_of("on_clear_box" if self.clears else "on_mark_box", self.kind)
        by = self.count if self.clears == number.counts_down else -self.count

        def click(run: Run) -> None:
            if key in sheet.book.procedures:
                run.event(key, {"boxes": self.count})
            else:
                run.change_number(self.kind, run.body.numbers[self.kind] + by)

        text = tr("Cleared {n}", n=self.count) if self.clears else tr("Marked {n}", n=self.count)
        if number.show == "points":
            text = tr("Regained") if by > 0 else tr("Spent")
        perform(play, sheet, text, lambda run: run.finish(partial(click, run)))
        return f"{number.title}: {text}"


class FillSlot(Action, frozen=True, tag="rules.FillSlot"):
    """Fill a slot in one row, with whatever the rules say follows."""

    who: str
    kind: str

    def run(self, play: Play) -> str:
        sheet = living(play, self.who)
        if not (row := sheet.book.rows.get(self.kind)):
            raise _missing(self.kind)

        def click(run: Run) -> None:
            if (key := key_of("on_mark", row.slots)) in sheet.book.procedures:
                run.event(key, {"row": row.number})
            elif run.body.free(row):
                run.fill(row)
            else:
                raise Stopped(tr("{row} has no free slot.", row=row.title))

        perform(play, sheet, tr("Marked"), lambda run: run.finish(partial(click, run)))
        return tr("Mark {wound}", wound=row.title)


class ClearSlot(Action, frozen=True, tag="rules.ClearSlot"):
    """Empty one slot by hand."""

    is_edit: ClassVar[bool] = True
    who: str
    wound: str

    def run(self, play: Play) -> str:
        sheet = living(play, self.who)
        title = sheet.book.title_of(by_id(sheet.wounds, self.wound).row)
        play.update(sheet, wounds=without(sheet.wounds, self.wound))
        play.tell(sheet, title, tr("cleared by hand"), "good")
        return tr("Clear {wound}", wound=title)


class MarkHazard(Action, frozen=True, tag="rules.Mark"):
    """Put one of the rules' hazards on by hand. Its timer starts, if it has one."""

    who: str
    kind: str

    def run(self, play: Play) -> str:
        title = _set_by_hand(play, self.who, self.kind, 1, tr("Hazard put on"))
        return tr("Add {hazard}", hazard=title)


class LiftHazard(Action, frozen=True, tag="rules.Lift"):
    """Take one level of one of the rules' hazards off by hand."""

    is_edit: ClassVar[bool] = True
    who: str
    kind: str

    def run(self, play: Play) -> str:
        title = _set_by_hand(play, self.who, self.kind, -1, tr("Taken off by hand"))
        return tr("Take off {hazard}", hazard=title)


class Trigger(Action, frozen=True, tag="rules.Trigger"):
    """Run the procedures that start at this moment. One that refuses does nothing."""

    reversible: ClassVar[bool] = False
    who: str
    kind: Start

    def run(self, play: Play) -> str:
        book = living(play, self.who).book
        procedures = [book.procedures[key] for key in book.starts.get(self.kind, ())]
        for procedure in procedures:
            if not play.sheet(self.who).dead:
                start = partial(Run.start, procedure=procedure, given={})
                with suppress(Stopped):
                    perform(play, living(play, self.who), "", start, by_itself=True)
        return listed([procedure.title for procedure in procedures])


def _set_by_hand(play: Play, who: str, name: str, by: int, text: str) -> str:
    sheet = living(play, who)
    hazard = sheet.book.hazards.get(name)
    if not hazard or hazard.when:
        raise _missing(name)

    def change(run: Run) -> None:
        run.set_level(name, run.body.value(name) + by)

    perform(play, sheet, text, lambda run: run.finish(partial(change, run)))
    return hazard.title


def _missing(name: str) -> Stopped:
    return Stopped(tr("These rules have no “{name}”.", name=shortened(name)))
