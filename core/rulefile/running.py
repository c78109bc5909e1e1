"""Running a procedure's steps on a body. It knows nothing of sheets, so odds can use it too."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from woundbox.core.clock import LONGEST_SPAN
from woundbox.core.dice.source import noting_called
from woundbox.core.events import Tone
from woundbox.core.rulefile import inputs, rolls
from woundbox.core.rulefile.body import Body, Wound
from woundbox.core.rulefile.formulas import Comparison, Constant, Dice, Formula, Name
from woundbox.core.rulefile.frame import Frame, Rolled, Roller, Stopped
from woundbox.core.rulefile.report import Report
from woundbox.core.rulefile.rulebook import Duration, Procedure, Row, Step, Value, key_of
from woundbox.core.rulefile.step_parser import filled_in
from woundbox.core.text import number, tr
from woundbox.core.traits import Guard

MOST_WORK = 20_000
"""In one run: a unit for each step, and for each part of a formula that is worked out."""


class _Done(Exception):
    """Ends the procedure that is running."""


class _Died(Exception):
    """Ends them all."""


def seconds_of(duration: Duration, amount: int, body: Body) -> int:
    unit = duration.unit or int(body.house_rules["round_seconds"])
    return max(1, min(LONGEST_SPAN, amount * unit))


def keep_timers(body: Body, now: int) -> None:
    """Start the repeating timers of the hazards that hold, and drop those of the rest."""
    for name, hazard in body.book.hazards.items():
        if name in body.dues and not body.value(name):
            del body.dues[name]
        elif hazard.timer and hazard.repeats and name not in body.dues and body.value(name):
            amount = body.evaluate(hazard.timer.amount)
            body.dues[name] = now + seconds_of(hazard.timer, amount, body)
    body.changed()


class Run:
    """One action's use of the rules on one body. Raises `Stopped` if they refuse."""

    def __init__(
        self,
        body: Body,
        roller: Roller,
        now: int = 0,
        new_id: Callable[[], str] | None = None,
    ) -> None:
        """With no `new_id` it is a trial, and nothing is explained."""
        self.body, self.report, self._roller, self._now = body, Report(body), roller, now
        self._new_id, self._explains = new_id or self._trial_id, new_id is not None
        self.words: dict[str, str] = {}
        """The player's words for each slot that has been filled, by the wound's id."""
        self.left: list[tuple[str, str]] = []
        """Each "scar" or "hazard" for the sheet, with its words."""
        self.verdict: rolls.Verdict | None = None
        """That of the last declared roll."""
        self._typed_words = ""
        self._trial_ids = 0

    def _trial_id(self) -> str:
        self._trial_ids += 1
        return f"trial {self._trial_ids}"

    def frame(self, procedure: Procedure) -> Frame:
        return Frame(self.body, self._roller, procedure)

    def start(self, procedure: Procedure, given: inputs.Given, guard: Guard | None = None) -> None:
        """Run it as its button does. `guard` lessens an input of damage."""
        frame, report = self.frame(procedure), self.report
        inputs.accept(frame, given)
        for each in procedure.inputs:
            value = frame.values[each.name]
            if each.kind == "damage" and guard and isinstance(value, int):
                report.explain(guard.explained(value) and f"{guard.explained(value)}.")
                frame.values[each.name] = guard.lessened(value)
        if self._explains:
            said = inputs.described(frame)
            is_hit = procedure.key == self.body.book.declared.hit
            text = ", ".join(said if is_hit and said else (procedure.title, *said))
            report.text = noting_called(text, frame.dice)
            report.yields_to_roll = not (procedure.has_button or said)
        report.explain("", frame.take_dice())
        typed = (frame.values[each.name] for each in procedure.inputs if each.kind == "words")
        self._typed_words = str(next(typed, ""))
        self.finish(lambda: self._steps(procedure.steps, frame))

    def event(
        self, key: str, values: Mapping[str, Value] | None = None, given: Iterable[str] = ()
    ) -> None:
        """Run the steps that belong to a box, a hazard or a table's row, if it has any."""
        if procedure := self.body.book.procedures.get(key):
            frame = self.frame(procedure)
            frame.values, frame.given = dict(values or {}), set(given)
            with suppress(_Done):
                self._steps(procedure.steps, frame)

    def finish(self, work: Callable[[], object]) -> None:
        with suppress(_Done, _Died):
            work()
        self.body.tidy()
        keep_timers(self.body, self._now)
        self.report.end_line()

    def run_out(self, name: str) -> None:
        """A hazard's timer has run out. It ends, unless it repeats or its steps renew it."""
        body = self.body
        del body.dues[name]
        body.changed()
        self.event(key_of("on_timer", name))
        if name not in body.dues and not body.book.hazards[name].repeats:
            self.set_level(name, 0)

    def set_level(self, name: str, level: int, duration: int | None = None) -> None:
        """Mark or clear a hazard. Marking starts its timer, unless that is running."""
        body, hazard = self.body, self.body.book.hazards[name]
        old, level = body.value(name), max(0, min(hazard.declared.most, level))
        if level < old:
            body.modifiers = tuple(each for each in body.modifiers if each.kind != name)
        body.marks[name] = level
        if not level:
            del body.marks[name]
            body.dues.pop(name, None)
        elif duration is not None:
            body.dues[name] = self._now + duration
        elif level >= old and hazard.timer and not hazard.repeats and name not in body.dues:
            frame = self.frame(
                Procedure(key=name, title=tr("{hazard}, how long", hazard=hazard.title), steps=())
            )
            body.dues[name] = self._now + self._seconds(hazard.timer, frame)
        body.changed()
        if old and not level:
            self.event(key_of("on_clear", name))

    def change_number(self, name: str, wanted: int) -> int:
        """Returns what it has become, within its bounds."""
        body = self.body
        value = body.within_bounds(body.book.numbers[name], wanted)
        if value > body.numbers[name]:
            for hazard in body.book.hazards.values():
                if name in hazard.declared.blocks and body.value(hazard.name):
                    number_title = body.title(name)
                    self.report.note(
                        tr(
                            "{hazard} keeps {number} from rising",
                            hazard=hazard.title,
                            number=number_title,
                        )
                    )
                    return body.numbers[name]
        body.store(name, value)
        return value

    def fill(self, row: Row) -> None:
        wound = Wound(id=self._new_id(), row=row.key)
        self.body.wounds = (*self.body.wounds, wound)
        self.body.changed()
        if self._typed_words:
            self.words[wound.id], self._typed_words = self._typed_words, ""

    def _steps(self, steps: Sequence[Step], frame: Frame) -> None:
        for step in steps:
            self.body.work += 1
            if self.body.work > MOST_WORK:
                raise Stopped(
                    tr(
                        "These rules do too much in one action (line {n} of their file).",
                        n=step.line,
                    )
                )
            getattr(self, f"_{step.verb}")(step, frame)

    def _amount(self, step: Step, frame: Frame, about: str = "") -> int:
        """The value of the step's formula, or 1 if it has none."""
        if step.formula is None:
            return 1
        value, root = frame.evaluate(step.formula), step.formula.root
        if self._explains and not isinstance(root, Constant | Name | Comparison):
            words, result = root.words(frame), number(value)
            reason = f"{words}." if isinstance(root, Dice) else f"{words} = {result}."
            if words != result and step.verb != "lower" and "%" not in words:
                self.report.explain(f"{about}: {reason}" if about else reason)
        if step.verb not in ("roll", "table"):
            self.report.explain("", frame.take_dice())
        return value

    def _seconds(self, duration: Duration, frame: Frame) -> int:
        amount = frame.evaluate(duration.amount)
        if duration.amount.dice and self._explains:
            self.report.explain(f"{duration.amount.root.words(frame)}.", frame.take_dice())
        return seconds_of(duration, amount, self.body)

    def _stored(self, name: str, frame: Frame) -> int:
        """A number before hazards have changed it."""
        return self.body.numbers.get(name, frame.value(name))

    def _put(self, name: str, wanted: int, frame: Frame) -> int:
        if name in self.body.numbers:
            return self.change_number(name, wanted)
        if name in self.body.book.hazards:
            self.set_level(name, wanted)
            return max(0, min(self.body.book.hazards[name].declared.most, wanted))
        frame.values[name] = wanted
        return wanted

    def _let(self, step: Step, frame: Frame) -> None:
        frame.values[step.result] = self._amount(step, frame, frame.title(step.result))

    def _set(self, step: Step, frame: Frame) -> None:
        name = frame.target(step.target)
        self._put(name, self._amount(step, frame, frame.title(name)), frame)

    def _add(self, step: Step, frame: Frame) -> None:
        name, amount = frame.target(step.target), max(0, self._amount(step, frame))
        old = self._stored(name, frame)
        new = self._put(name, old + amount, frame) if amount else old
        frame.values[step.result] = max(0, old + amount - new)

    def _take(self, step: Step, frame: Frame) -> None:
        name, amount = frame.target(step.target), max(0, self._amount(step, frame))
        old = self._stored(name, frame)
        wanted = old - amount if name in self.body.numbers else max(min(0, old), old - amount)
        new = self._put(name, wanted, frame) if amount else old
        frame.values[step.result] = max(0, amount - (old - new))

    def _roll(self, step: Step, frame: Frame) -> None:
        title = filled_in(step.text, frame.in_words)
        if step.formula is None:
            roll, procedure = self.body.book.rolls[step.target], key_of("roll", step.target)
            own = self._called(self.body.book.procedures[procedure], step, frame)
            own.needs_faces |= frame.needs_faces
            roll = replace(roll, title=title) if title else roll
            rolled, text, outcome, why = self.verdict = rolls.make(roll, own, self._explains)
            tone: Tone = "plain" if not roll.target else "good" if rolled.passed else "serious"
            self.report.begin_roll(noting_called(text, rolled.dice), outcome, tone, roll.title)
        else:
            procedure_of_step = frame.procedure
            title = title or frame.procedure.title
            frame.procedure = replace(frame.procedure, title=title)  # Real dice are asked for so.
            total, frame.procedure = frame.evaluate(step.formula), procedure_of_step
            rolled = Rolled(total, frame.take_dice(), total > 0)
            why = f"{step.formula.root.words(frame)}." if self._explains else ""
            text = rolls.rolled_text(title, step.formula, total)
            self.report.begin_roll(noting_called(text, rolled.dice), "", "plain", title)
        self.report.explain(why, rolled.dice)
        frame.values[step.result], frame.results[step.result] = rolled.total, rolled

    def _if(self, step: Step, frame: Frame) -> None:
        for branch in step.branches:
            holds = branch.test is None or frame.evaluate(branch.test)
            self.report.explain("", frame.take_dice())
            if holds:
                is_grave = any(each.verb in ("die", "mark") for each in branch.steps)
                test = branch.test.root if branch.test else None
                if self._explains and is_grave and isinstance(test, Comparison):
                    self.report.explain(tr("Since {reason}.", reason=test.as_reason(frame)))
                self._steps(branch.steps, frame)
                return

    def _choose(self, step: Step, frame: Frame) -> None:
        options = tuple(
            filled_in(each.label, frame.in_words) * bool(not each.test or frame.evaluate(each.test))
            for each in step.branches
        )
        offered = [index for index, label in enumerate(options) if label]
        if len(offered) > 1:
            question = filled_in(step.text, frame.in_words)
            offered = [self._roller.choose(question, options, frame.procedure)]
            self.report.explain(tr("Chosen: {option}.", option=options[offered[0]]))
        for index in offered:
            self._steps(step.branches[index].steps, frame)

    def _mark(self, step: Step, frame: Frame) -> None:
        name = frame.target(step.target)
        seconds = self._seconds(step.duration, frame) if step.duration else None
        self.set_level(name, self.body.value(name) + 1, seconds)

    def _stop(self, step: Step, frame: Frame) -> None:
        self.body.dues.pop(frame.target(step.target), None)
        self.body.changed()

    def _clear(self, step: Step, frame: Frame) -> None:
        if (name := frame.target(step.target)) in self.body.book.hazards:
            self.set_level(name, 0)
        else:
            self._change_wounds(step, frame, lambda wound: None)

    def _clear_treated(self, step: Step, frame: Frame) -> None:
        self._change_wounds(step, frame, lambda wound: None if wound.treated else wound)

    def _treat(self, step: Step, frame: Frame) -> None:
        self._change_wounds(step, frame, lambda wound: replace(wound, treated=True))

    def _lower(self, step: Step, frame: Frame) -> None:
        rows, by = frame.rows_of(step.target), max(0, self._amount(step, frame))
        lower = {row.key: rows[row.number - 1 - by].key for row in rows if row.number > by}
        self._change_wounds(
            step,
            frame,
            lambda each: replace(each, row=lower[each.row]) if each.row in lower else None,
        )

    def _change_wounds(
        self, step: Step, frame: Frame, change: Callable[[Wound], Wound | None]
    ) -> None:
        body, keys = self.body, [row.key for row in frame.rows_of(step.target)]
        changed = (change(each) if each.row in keys else each for each in body.wounds)
        body.wounds = tuple(filter(None, changed))
        body.work += len(body.wounds)
        body.changed()

    def _fill(self, step: Step, frame: Frame) -> None:
        frame.values[step.result] = 0
        for row in frame.rows_of(step.target):
            if self.body.free(row):
                self.fill(row)
            elif step.result:
                frame.values[step.result] = 1
            else:
                raise Stopped(tr("{row} has no free slot.", row=row.title))

    def _fill_at(self, step: Step, frame: Frame) -> None:
        rows = frame.rows_of(step.target)[max(1, self._amount(step, frame)) - 1 :]
        row = next(filter(self.body.free, rows), None)
        frame.values[step.result] = int(row is None)
        if row:
            self.fill(row)
        elif not step.result:
            raise Stopped(tr("{row} has no free slot.", row=frame.title(step.target)))

    def _table(self, step: Step, frame: Frame) -> None:
        table = self.body.book.tables[step.target]
        formula = step.formula or table.dice
        assert formula
        own = self._called(replace(frame.procedure, inputs=table.inputs), step, frame)
        frame = frame if step.formula else own
        result = own.values["result"] = frame.evaluate(formula)
        dice = frame.take_dice()
        text = noting_called(f"{table.title}, {number(result)}", dice)
        self.report.begin_roll(text, "", "plain", table.title)
        self.report.explain(f"{formula.root.words(frame)}." if self._explains else "", dice)
        rows = [
            r for r in table.rows if r.least <= result and (table.cumulative or result <= r.most)
        ]
        self.body.work += len(table.rows)
        if not rows:
            self.report.note(tr("not on the table"))
        for row in rows if table.cumulative else rows[:1]:
            words = filled_in(row.words, own.in_words)
            self.report.note(words, "serious" if row.leaves else "plain")
            self.left += [(row.leaves, words)] if row.leaves else []
            self.event(row.procedure, own.values, own.given)

    def _run(self, step: Step, frame: Frame) -> None:
        procedure = self.body.book.procedures[step.target]
        with suppress(_Done):
            self._steps(procedure.steps, self._called(procedure, step, frame))

    def _called(self, procedure: Procedure, step: Step, caller: Frame) -> Frame:
        frame = self.frame(procedure)
        passed = passed_values(step.arguments, procedure, caller)
        self.report.explain("", caller.take_dice())
        for each in procedure.inputs:
            frame.values[each.name] = passed.get(
                each.name, caller.values.get(each.name, inputs.start_of(each))
            )
        frame.given = {name for name, value in passed.items() if value != ""} | caller.given
        return frame

    def _say(self, step: Step, frame: Frame) -> None:
        self.report.note(filled_in(step.text, frame.in_words))

    def _scar(self, step: Step, frame: Frame) -> None:
        self.left.append(("scar", words := filled_in(step.text, frame.in_words)))
        self.report.note(tr("scar: {words}", words=words), "serious")

    def _refuse(self, step: Step, frame: Frame) -> None:
        raise Stopped(filled_in(step.text, frame.in_words) or tr("These rules do not allow that."))

    def _die(self, step: Step, frame: Frame) -> None:
        self.body.dead = True
        raise _Died

    def _done(self, step: Step, frame: Frame) -> None:
        raise _Done


def passed_values(
    arguments: Mapping[str, Formula | Value], procedure: Procedure, caller: Frame
) -> dict[str, Value]:
    """The values of what follows `with`."""
    choices = {each.name: each.choices for each in procedure.inputs if each.kind == "choice"}
    values: dict[str, Value] = {}
    for name, value in arguments.items():
        if isinstance(value, Formula):
            values[name] = caller.evaluate(value)
        elif isinstance(value, str) and name in choices and value not in choices[name]:
            values[name] = caller.values.get(value, caller.body.house_rules.get(value, ""))
        else:
            values[name] = value
    return values
