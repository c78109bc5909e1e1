"""Checking a rule file and making its `Rulebook`. Every mistake that can be seen is found here."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Any, cast

from woundbox.core.errors import Refusal
from woundbox.core.ranges import number_range
from woundbox.core.rulefile import circles, format, formula_parser, reading, rulebook
from woundbox.core.rulefile.formula_parser import ABOUT_FACES, Kind, Known, Names, Seen, check_name
from woundbox.core.rulefile.formulas import Formula
from woundbox.core.rulefile.mistakes import Keys, Lines, on_line, quoted, unknown
from woundbox.core.rulefile.rulebook import Input, Procedure, Rulebook, Step, as_title, key_of
from woundbox.core.rulefile.step_parser import Parts, StepParser, check_words, duration
from woundbox.core.sheet import Options
from woundbox.core.text import shortened, tr

_VARIABLE, _RESULT = Known("variable"), Known("result")


def compile_rules(text: str, taken_keys: Collection[str] = ()) -> Rulebook:
    """Raises `Mistake`."""
    lines = Lines(text)
    file = reading.read(text, lines)
    with on_line(lines.of(("key",))):
        if file.key in taken_keys:
            raise Refusal(
                tr("The key {key} is Woundbox’s own. Choose another.", key=quoted(file.key))
            )
    return _Compiler(file, lines).book(text)


class _Compiler:
    """Parses the parts of one file. All names are declared first, so their order is free."""

    def __init__(self, file: format.RuleFile, lines: Lines) -> None:
        self._file, self._lines = file, lines
        self._names = Names({}, Seen(set(), set()))
        self._places: dict[str, int] = {}
        """The line of each name, and of each procedure's key."""
        self._procedures: dict[str, Procedure] = {}
        for name, known, keys in self._declarations():
            with self._at(*keys):
                self._declare(name, known)
            self._places[name] = lines.of(keys)
        self._parts = Parts(
            {n: self._inputs(each.inputs, "procedures", n) for n, each in file.procedures.items()},
            {n: self._inputs(each.inputs, "rolls", n) for n, each in file.rolls.items()},
            {n: self._inputs(each.inputs, "tables", n) for n, each in file.tables.items()},
            {name for name, each in file.tables.items() if each.dice},
            {name for name, each in file.numbers.items() if each.formula is not None}
            | {name for name, each in file.hazards.items() if each.when is not None},
            {name for name, each in file.hazards.items() if each.every},
        )

    def book(self, text: str) -> Rulebook:
        file = self._file
        numbers = {each.name: each for name in file.numbers for each in self._numbers(name)}
        slots = {name: self._slots(name) for name in file.slots}
        rows = {row.key: row for each in slots.values() for row in each.rows}
        hazards = {name: self._hazard(name, numbers) for name in file.hazards}
        rolls = {name: self._roll(name) for name in file.rolls}
        tables = {name: self._table(name) for name in file.tables}
        starts: dict[format.Start, tuple[str, ...]] = {}
        for name, declared in file.procedures.items():
            self._procedure(name)
            if declared.starts:
                starts[declared.starts] = (*starts.get(declared.starts, ()), name)
        self._check_the_rest(numbers)
        circles.check_formulas(numbers, slots, hazards, self._places)
        deadly = circles.check_procedures(self._procedures, tables, self._places)
        return Rulebook(
            text=text,
            declared=file,
            names=self._names,
            headline=file.headline or next(iter(file.numbers)),
            numbers=numbers,
            slots=slots,
            rows=rows,
            hazards=hazards,
            rolls=rolls,
            tables=tables,
            procedures=self._procedures,
            house_rules={name: self._house_rule(name) for name in file.house_rules},
            changers={n: tuple(h for h in hazards.values() if n in h.changes) for n in numbers},
            starts=starts,
            deadly=deadly,
            ended_by_steps=frozenset(
                name
                for procedure in self._procedures.values()
                for step in circles.steps_in(procedure.steps)
                for name in step.candidates
                if name in hazards and step.verb in ("clear", "set", "take")
            ),
        )

    def _at(self, *keys: str | int) -> AbstractContextManager[None]:
        return on_line(self._lines.of(keys))

    def _declarations(self) -> Iterator[tuple[str, Known, Keys]]:
        file = self._file
        for name, number in file.numbers.items():
            yield name, Known("number"), ("numbers", name)
            if number.full is not None:
                yield f"max_{name}", Known("number"), ("numbers", name, "full")
        for name, slots in file.slots.items():
            yield name, Known("slots"), ("slots", name)
            for index, row in enumerate(slots.rows):
                if row.name:
                    yield row.name, Known("row"), ("slots", name, "rows", index)
        for name in file.hazards:
            yield name, Known("hazard"), ("hazards", name)
        for name, rule in file.house_rules.items():
            yield name, Known("rule", tuple(rule.choices)), ("house_rules", name)

    def _declare(self, name: str, known: Known, names: Names | None = None) -> None:
        names = self._names if names is None else names
        if check_name(name) in names:
            found = formula_parser.KIND_NAMES[names[name].kind]
            raise Refusal(tr("{name} is already {kind}.", name=quoted(name), kind=found))
        for choice in known.choices if known.kind != "rows" else ():
            check_name(choice)
        names[name] = known

    def _formula(
        self, source: Any, *keys: str | int, names: Names | None = None, with_dice: bool = False
    ) -> Formula:
        with self._at(*keys):
            return formula_parser.parse(source, names or self._names, with_dice)

    def _optional(
        self, part: format.Part, *keys: str, names: Names | None = None
    ) -> Formula | None:
        """The formula under the last of the keys, if the part has one."""
        source = getattr(part, keys[-1])
        return None if source is None else self._formula(source, *keys, names=names)

    def _steps(
        self,
        key: str,
        title: str,
        text: str,
        keys: Keys,
        names: Names | None = None,
        **fields: Any,
    ) -> None:
        """Add a procedure, unless it has neither steps nor a name of its own."""
        if text or key in self._file.procedures:
            parser = StepParser(names or self._names, self._parts)
            self._add(key, title, parser.read(text, self._lines.of_text(keys)), keys, **fields)

    def _add(
        self, key: str, title: str, steps: tuple[Step, ...], keys: Keys, **fields: Any
    ) -> None:
        fields.setdefault("needs_faces", _looks_at_faces(circles.formulas_in(steps)))
        self._procedures[key] = Procedure(key=key, title=title, steps=steps, **fields)
        self._places[f"run {key}"] = self._lines.of(keys)

    def _numbers(self, name: str) -> Iterator[rulebook.Number]:
        declared, keys = self._file.numbers[name], ("numbers", name)
        title, has_own = as_title(name, declared.title), declared.full is not None
        show = declared.show or ("boxes" if has_own else "")
        is_stored = declared.formula is None
        least, most = (self._optional(declared, *keys, key) for key in ("least", "most"))
        with self._at(*keys):
            _check_number(declared, show)
        labels = tuple(" ".join(each.split()) for each in declared.labels)
        key_to_labels = ", ".join(f"{value} = {each}" for value, each in enumerate(labels))
        if has_own:
            yield rulebook.Number(
                name=f"max_{name}",
                title=tr("Maximum {number}", number=title),
                start=declared.full or 0,
                help=key_to_labels,
                least=self._formula(0),
                most=most,
                labels=labels,
            )
            most = self._formula(f"max_{name}", *keys)
        number = rulebook.Number(
            name=name,
            title=title,
            help=declared.help,
            start=declared.start if isinstance(declared.start, int) else 0,
            counts_down=has_own or declared.start == "full",
            in_play=is_stored and not declared.fixed and bool(show or declared.start == "full"),
            least=least or (self._formula(0) if is_stored else None),
            most=most,
            formula=self._optional(declared, *keys, "formula"),
            own_maximum=f"max_{name}" if has_own else "",
            show=show,
            when=self._optional(declared, *keys, "when"),
            tone=declared.tone,
            deadly=declared.deadly,
            labels=labels,
        )
        yield number
        for event in ("on_mark", "on_clear"):
            names, text = self._names.plus({"boxes": _VARIABLE}), getattr(declared, event)
            self._steps(key_of(f"{event}_box", name), title, text, (*keys, event), names)

    def _slots(self, name: str) -> rulebook.Slots:
        declared, rows = self._file.slots[name], []
        title = as_title(name, declared.title)
        for index, row in enumerate(declared.rows):
            keys = ("slots", name, "rows", index)
            rows.append(
                rulebook.Row(
                    key=row.name or f"{name} {index + 1}",
                    is_named=bool(row.name),
                    title=as_title(row.name, row.title) or f"{title} {index + 1}",
                    slots=name,
                    number=index + 1,
                    holds=self._formula(row.holds, *keys, "holds"),
                    worth=self._formula(row.worth, *keys, "worth"),
                    tone=row.tone,
                )
            )
        names, where = self._names.plus({"row": _VARIABLE}), ("slots", name, "on_mark")
        self._steps(key_of("on_mark", name), title, declared.on_mark, where, names)
        return rulebook.Slots(title, tuple(rows))

    def _hazard(self, name: str, numbers: Mapping[str, rulebook.Number]) -> rulebook.Hazard:
        declared, keys = self._file.hazards[name], ("hazards", name)
        title, timer = as_title(name, declared.title), None
        with self._at(*keys, "rolls"):
            for roll in set(declared.rolls) - set(self._file.rolls):
                raise unknown(
                    tr("There is no roll {name}.", name=quoted(roll)), roll, self._file.rolls
                )
        with self._at(*keys, "blocks"):
            for number in declared.blocks:
                self._names.find(number, "number")
        for number in declared.changes:
            with self._at(*keys, "changes", number):
                self._names.find(number, "number")
                if numbers[number].in_play:
                    raise Refusal(
                        tr(
                            "{name} goes up and down in play, so a hazard cannot change it."
                            " Change its maximum, or use steps.",
                            name=quoted(number),
                        )
                    )
                if re.fullmatch(
                    r" *(\+.*|[-−] *[0-9]+ *)", change := str(declared.changes[number])
                ):
                    message = tr(
                        'Give the new value, not the difference: "{name} {change}".',
                        name=number,
                        change=shortened(change.strip()),
                    )
                    raise Refusal(message)
        for key in ("effect", "ends"):
            with self._at(*keys, key):
                check_words(getattr(declared, key), self._names)
        with self._at(*keys, "remedy"):
            if declared.remedy:
                self._check_button(declared.remedy)
        with self._at(*keys, "every" if declared.every else "lasts"):
            _check_timer(declared)
            if text := declared.every or declared.lasts:
                timer = duration(text, self._names, not declared.every and declared.when is None)
        for event in ("on_timer", "on_clear"):
            self._steps(key_of(event, name), title, getattr(declared, event), (*keys, event))
        return rulebook.Hazard(
            name=name,
            title=title,
            declared=declared,
            when=self._optional(declared, *keys, "when"),
            dice=self._formula(declared.dice, *keys, "dice"),
            bonus=self._formula(declared.bonus, *keys, "bonus"),
            changes={n: self._formula(f, *keys, "changes", n) for n, f in declared.changes.items()},
            timer=timer,
        )

    def _roll(self, name: str) -> rulebook.Roll:
        declared, keys = self._file.rolls[name], ("rolls", name)
        title, inputs = as_title(name, declared.title), self._parts.rolls[name]
        names = self._with_inputs(inputs)
        pool = self._optional(declared, *keys, "pool", names=names)
        names = names.plus({"pool": _VARIABLE} if pool else {})
        dice = self._formula(declared.dice, *keys, "dice", names=names, with_dice=True)
        with self._at(*keys):
            check_name(name, in_formulas=False)
            if not dice.dice:
                raise Refusal(tr("“dice” must have dice in it, such as d20."))
            if declared.at_least is not None and declared.at_most is not None:
                raise Refusal(tr("A roll has “at_least” or “at_most”, not both."))
        rolls_under, judging = declared.at_most is not None, names.plus({"roll": _RESULT})
        outcomes = tuple(
            (
                as_title("-", words)[:60],
                self._formula(test, *keys, "outcomes", words, names=judging),
            )
            for words, test in declared.outcomes.items()
        )
        self._add(
            key_of("roll", name),
            title,
            (Step(verb="roll", line=self._lines.of(keys), target=name),),
            keys,
            inputs=tuple(inputs),
            help=declared.help,
            needs_faces=_looks_at_faces(test for _, test in outcomes),
        )
        return rulebook.Roll(
            name=name,
            title=title,
            kind=declared.kind,
            hidden=declared.hidden,
            pool=pool,
            dice=dice,
            target=self._optional(
                declared, *keys, "at_most" if rolls_under else "at_least", names=names
            ),
            rolls_under=rolls_under,
            outcomes=outcomes,
        )

    def _table(self, name: str) -> rulebook.Table:
        declared, keys = self._file.tables[name], ("tables", name)
        title, rows, dice = as_title(name, declared.title), [], None
        inputs = tuple(self._parts.tables[name])
        names = self._with_inputs(inputs)
        in_rows = names.plus({"result": _VARIABLE})
        with self._at(*keys):
            check_name(name, in_formulas=False)
            if "result" in names:
                raise Refusal(tr("{name} is in use. Choose another name.", name=quoted("result")))
        for written, given in declared.rows.items():
            row = format.TableRow(words=given[:200]) if isinstance(given, str) else given
            with self._at(*keys, "rows", written):
                least, most = number_range(written)
                check_words(row.words, in_rows)
            key, where = key_of("row", f"{name} {written}"), (*keys, "rows", written, "steps")
            self._steps(key, title, row.steps, where, in_rows, inputs=inputs)
            words = " ".join(row.words.split())
            rows.append(rulebook.TableRow(least, most, words, row.leaves or "", key))
        if declared.dice:
            with self._at(*keys):
                _check_for_holes(rows, declared.cumulative)
            dice = self._formula(declared.dice, *keys, "dice", names=names, with_dice=True)
            step = Step(verb="table", line=self._lines.of(keys), target=name)
            self._add(key_of("table", name), title, (step,), keys, inputs=inputs)
        return rulebook.Table(title, inputs, dice, declared.cumulative, tuple(rows))

    def _procedure(self, name: str) -> None:
        declared, keys = self._file.procedures[name], ("procedures", name)
        inputs = tuple(self._parts.procedures[name])
        with self._at(*keys):
            check_name(name, in_formulas=False)
            if declared.starts and any(e.start is None and not e.optional for e in inputs):
                raise Refusal(tr("A procedure that starts by itself cannot ask for an input."))
        self._steps(
            name,
            as_title(name, declared.title),
            declared.steps,
            (*keys, "steps"),
            self._with_inputs(inputs),
            inputs=inputs,
            help=declared.help,
            group=" ".join(declared.group.split()),
            has_button=bool(declared.title.strip()) or name == self._file.hit,
        )

    def _inputs(self, declared: Mapping[str, format.Input | str], *owner: str) -> list[Input]:
        found: list[Input] = []
        for name, given in declared.items():
            each = format.Input(title=given[:60]) if isinstance(given, str) else given
            keys, names = (*owner, "inputs", name), self._with_inputs(found)
            with self._at(*keys):
                self._declare(name, Known("input", tuple(each.choices)), names.plus({}))
                kind, choices = self._kind_of(each)
                start = _start_of(each, kind, choices)
            found.append(
                Input(
                    name=name,
                    title=as_title(name, each.title),
                    kind=kind,
                    example=each.example,
                    start=start,
                    least=self._optional(each, *keys, "least", names=names),
                    most=self._optional(each, *keys, "most", names=names),
                    choices=choices,
                    optional=each.optional or kind in ("rows", "words"),
                    offer=each.offer,
                )
            )
        return found

    def _kind_of(self, declared: format.Input) -> tuple[Any, tuple[str, ...]]:
        if declared.offer and (declared.choices or declared.kind != "number"):
            raise Refusal(tr("Only a number or slots can be offered."))
        if declared.slots:
            self._names.find(declared.slots, "slots")
            rows = self._file.slots[declared.slots].rows
            if not all(row.name for row in rows):
                raise Refusal(tr("Give each row of {slots} a name.", slots=quoted(declared.slots)))
            return "rows", tuple(row.name for row in rows)
        if declared.choices:
            return "choice", tuple(dict.fromkeys(declared.choices))
        return "switch" if isinstance(declared.start, bool) else declared.kind, ()

    def _with_inputs(self, inputs: Collection[Input]) -> Names:
        return self._names.plus({each.name: known_as(each, self._names) for each in inputs})

    def _house_rule(self, name: str) -> rulebook.HouseRule:
        declared = self._file.house_rules[name]
        with self._at("house_rules", name):
            start = declared.start
            if name in Options.__struct_fields__:
                raise Refusal(tr("{name} is in use. Choose another name.", name=quoted(name)))
            if (declared.choices or isinstance(start, str)) and start not in declared.choices:
                raise Refusal(tr("“start” must be one of the “choices”."))
            if type(start) is int and not declared.least <= start <= declared.most:
                raise Refusal(tr("“start” must lie between “least” and “most”."))
        return rulebook.HouseRule(as_title(name, declared.title), declared)

    def _check_button(self, procedure: str) -> None:
        self._parts.inputs_of(procedure)
        if not self._file.procedures[procedure].title.strip():
            raise Refusal(tr("Give {name} a title, for its button.", name=quoted(procedure)))

    def _check_the_rest(self, numbers: Mapping[str, rulebook.Number]) -> None:
        file = self._file
        with self._at("headline"):
            if file.headline:
                self._names.find(file.headline, "number")
        with self._at("hit" if file.hit != "hit" else "procedures"):
            if file.hit == "hit" and "hit" not in file.procedures:
                raise Refusal(
                    tr('A game needs [procedures.hit], or hit = "another_name" at the top.')
                )
            first = next(iter(self._parts.inputs_of(file.hit)), None)
        with self._at("procedures", file.hit):
            if not first or first.kind not in ("number", "amount", "damage") or first.optional:
                raise Refusal(
                    tr("The first input of a hit must be a number, which the player types.")
                )
        people: list[tuple[Keys, Mapping[str, int]]] = [
            (("examples", index), each.numbers) for index, each in enumerate(file.examples)
        ]
        people += [(("character",), file.character.numbers)] if file.character else []
        stored = [name for name, each in numbers.items() if not each.formula]
        for keys, given in people:
            for name in (name for name in given if name not in stored):
                with self._at(*keys, "numbers", name):
                    message = tr("A character has no number {name} to set.", name=quoted(name))
                    raise unknown(message, name, stored)


def known_as(given: Input, names: Names) -> Known:
    if given.kind in ("rows", "words"):
        return Known(cast(Kind, given.kind), given.choices)
    return names.one_of(given.choices)


def _looks_at_faces(formulas: Iterator[Formula]) -> bool:
    return any(use.partition(" ")[0] in ABOUT_FACES for each in formulas for use in each.uses)


def _start_of(declared: format.Input, kind: str, choices: tuple[str, ...]) -> rulebook.Value | None:
    start = declared.start
    if kind == "choice":
        if start is not None and start not in choices:
            raise Refusal(tr("“start” must be one of the “choices”."))
        return start or (None if declared.optional else choices[0])
    if isinstance(start, str) or (start is not None and kind in ("rows", "words")):
        raise Refusal(tr("“start” must be a number, or true or false for a switch."))
    return int(bool(start)) if kind == "switch" else start


def _check_number(declared: format.Number, show: str) -> None:
    has_most = declared.most is not None or declared.full is not None
    has_boxes = show in ("boxes", "points", "clock")
    if declared.full is not None and declared.start not in (0, "full"):
        raise Refusal(tr("“full” gives the maximum and the start, so leave out “start”."))
    if (has_boxes or declared.start == "full") and not has_most:
        raise Refusal(tr("Say how many it holds, with “most” or “full”."))
    is_fixed = declared.formula is not None or declared.fixed
    if is_fixed and (has_boxes or declared.full is not None or declared.start == "full"):
        raise Refusal(tr("A fixed or worked-out number can only be shown as a figure."))
    if (declared.on_mark or declared.on_clear) and not has_boxes:
        raise Refusal(tr('Steps for a click need boxes: add show = "boxes".'))


def _check_timer(declared: format.Hazard) -> None:
    if declared.lasts and declared.every:
        raise Refusal(tr("A hazard has “lasts” or “every”, not both."))
    if (declared.every or (declared.lasts and declared.when is not None)) and not declared.on_timer:
        raise Refusal(tr("Say what its timer does, with “on_timer”."))
    if declared.when is not None and declared.on_clear:
        raise Refusal(tr("A hazard with “when” is never cleared, so it has no “on_clear”."))


def _check_for_holes(rows: Collection[rulebook.TableRow], cumulative: bool) -> None:
    reached = None
    for least, most in () if cumulative else sorted((row.least, row.most) for row in rows):
        if reached is not None and least > reached + 1:
            raise Refusal(tr("This table has no row for {n}.", n=reached + 1))
        reached = most if reached is None else max(reached, most)
