"""Reading steps: one on each line, with indented lines under `if`, `choose` and `option`."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from woundbox.core.clock import DAY, HOUR, MINUTE
from woundbox.core.errors import Refusal
from woundbox.core.rulefile import formula_parser
from woundbox.core.rulefile.formula_parser import NAME, OF, Kind, Known, Names, check_name, joined
from woundbox.core.rulefile.formulas import Formula
from woundbox.core.rulefile.mistakes import Mistake, on_line, quoted, unknown
from woundbox.core.rulefile.rulebook import Branch, Duration, Input, Step, Value
from woundbox.core.text import listed, tr

MOST_NESTING = 8
MOST_OPTIONS = 12
_MOST_LENGTH = 600

_TARGET = r"(?P<target>\w+(?: of \w+)?)"
_REST = r"(?:, ?rest as (?P<result>\w+))?"
_WITH = "(?: with (?P<arguments>.+))?"
_TEXT = '"(?P<text>[^"]*)"'
_FORMS: Mapping[str, Sequence[tuple[str, str, str]]] = {
    "let": [("let", r"(?P<result>\w+) (?:be|=) (?P<formula>.+)", "let wound be damage - 2")],
    "set": [("set", rf"{_TARGET} (?:to|=) (?P<formula>.+)", "set hp to 0")],
    "add": [("add", rf"(?P<formula>.+) to {_TARGET}{_REST}", "add 2 to hp")],
    "take": [("take", rf"(?P<formula>.+) from {_TARGET}{_REST}", "take 2 from hp, rest as over")],
    "roll": [
        (
            "roll",
            rf"(?P<formula>.+?)(?: as (?P<result>\w+))?(?: for {_TEXT})?",
            'roll 2d6 as total for "Dodge"',
        )
    ],
    "mark": [("mark", rf"{_TARGET}(?: for (?P<duration>.+))?", "mark dazed for 3 rounds")],
    "clear": [
        ("clear_treated", f"treated {_TARGET}", "clear treated mild"),
        ("clear", _TARGET, "clear dazed"),
    ],
    "stop": [("stop", _TARGET, "stop bleeding")],
    "fill": [
        ("fill", f"{_TARGET}{_REST}", "fill mild"),
        ("fill_at", f"{_TARGET} at (?P<formula>.+?){_REST}", "fill harm at 2, rest as over"),
    ],
    "lower": [("lower", f"{_TARGET}(?: by (?P<formula>.+))?", "lower harm by 1")],
    "treat": [("treat", _TARGET, "treat mild")],
    "table": [("table", f"{_TARGET}(?: at (?P<formula>.+?))?{_WITH}", "table scars at damage")],
    "run": [("run", f"{_TARGET}{_WITH}", "run heal with amount = 2")],
    "say": [("say", _TEXT, 'say "A near miss"')],
    "refuse": [("refuse", _TEXT, 'refuse "Nobody is dying."')],
    "scar": [("scar", _TEXT, 'scar "Notched ear"')],
    "die": [("die", "", "die")],
    "done": [("done", "", "done")],
}
"""For each first word: the verb, the pattern of the rest, and an example."""
STEP_WORDS = (*_FORMS, "if", "else", "choose", "option")
_AMOUNTS: Sequence[Kind] = ("number", "hazard", "variable", "input", "result")
_ROWS: Sequence[Kind] = ("row", "slots", "rows")
_TARGETS: Mapping[str, Sequence[Kind]] = {
    "set": _AMOUNTS,
    "add": _AMOUNTS,
    "take": _AMOUNTS,
    "mark": ("hazard",),
    "stop": ("hazard",),
    "clear": ("hazard", *_ROWS),
    "clear_treated": _ROWS,
    "treat": _ROWS,
    "fill": ("row", "rows"),
    "fill_at": ("slots",),
    "lower": ("slots",),
}
_UNITS = {"round": 0, "second": 1, "minute": MINUTE, "hour": HOUR, "day": DAY, "week": 7 * DAY}
_PLACEHOLDER = re.compile(r"\{(\w+(?: of \w+)?)\}")


class Parts(NamedTuple):
    """What steps can name, besides what formulas can."""

    procedures: Mapping[str, Sequence[Input]]
    rolls: Mapping[str, Sequence[Input]]
    tables: Mapping[str, Sequence[Input]]
    tables_with_dice: Collection[str]
    worked_out: Collection[str]
    """The numbers and hazards that follow from a formula, and so cannot be set."""
    repeating: Collection[str]

    def inputs_of(self, procedure: str) -> Sequence[Input]:
        if procedure not in self.procedures:
            message = tr("There is no procedure {name}.", name=quoted(procedure))
            raise unknown(message, procedure, self.procedures)
        return self.procedures[procedure]


class Line(NamedTuple):
    """One line of steps that is not blank."""

    number: int
    indent: int
    text: str


def lines_of(text: str, first: int) -> Iterator[Line]:
    for number, raw in enumerate(text.expandtabs(4).split("\n"), first):
        if len(raw) > _MOST_LENGTH:
            raise Mistake(number, tr("A step holds {n} characters at most.", n=_MOST_LENGTH))
        straight = raw.replace("“", '"').replace("”", '"')
        code = re.match('(?:[^"#]|"[^"]*"?)*', straight)
        if words := " ".join((code[0] if code else "").split()):
            yield Line(number, len(raw) - len(raw.lstrip()), words)


def check_words(text: str, names: Names) -> str:
    for name in _PLACEHOLDER.findall(text):
        names.find(joined(name))
    return text


def filled_in(text: str, words_for: Callable[[str], str]) -> str:
    return _PLACEHOLDER.sub(lambda found: words_for(joined(found[1])), text)


def duration(text: str, names: Names, with_dice: bool = True) -> Duration:
    found = re.fullmatch(rf"(.*?) ?({'|'.join(_UNITS)})s?", " ".join(text.lower().split()))
    if not found:
        units = listed([f"{unit}s" for unit in _UNITS])
        message = tr(
            "Give a time such as “3 rounds” or “d4 hours”. The units are {units}.", units=units
        )
        raise Refusal(message)
    return Duration(formula_parser.parse(found[1] or 1, names, with_dice), _UNITS[found[2]])


def arguments(
    text: str, inputs: Sequence[Input], names: Names, with_dice: bool = True
) -> dict[str, Formula | Value]:
    """Read `amount = 2, track = mental`. A choice may also be the caller's own input."""
    wanted = {each.name: each for each in inputs}
    found: dict[str, Formula | Value] = {}
    for part in re.split(rf", ?(?={NAME} ?=(?!=))", text) if text else ():
        name, equals, value = (each.strip() for each in part.partition("="))
        if not equals:
            raise Refusal(tr("After “with”, write name = value, with commas between."))
        if name not in wanted:
            raise unknown(tr("It has no input called {name}.", name=quoted(name)), name, wanted)
        kind, choices = wanted[name].kind, wanted[name].choices
        if kind == "words":
            found[name] = value.strip('"')
        elif kind in ("choice", "rows"):
            options = tuple(value.split(" and ")) if kind == "rows" else (value,)
            for option in options:
                is_passed_on = kind == "choice" and option in names and names[option].choices
                if not set(names[option].choices if is_passed_on else [option]) <= set(choices):
                    message = tr(
                        "{name} cannot be {option}.", name=quoted(name), option=quoted(option)
                    )
                    raise unknown(message, option, choices)
            found[name] = options if kind == "rows" else value
        else:
            found[name] = formula_parser.parse(value, names, with_dice)
    return found


class StepParser:
    """Reads one procedure. Each variable is known from the line that first gives it a value."""

    def __init__(self, names: Names, parts: Parts) -> None:
        self._names, self._parts = names.plus({}), parts
        self._lines: list[Line] = []

    def read(self, text: str, first_line: int) -> tuple[Step, ...]:
        self._lines = list(lines_of(text, first_line))[::-1]
        steps = self._block(-1, 1)
        if self._lines:
            raise _misaligned(self._lines[-1])
        return steps

    def _lines_under(self, outer: int) -> Iterator[Line]:
        indent = self._lines[-1].indent if self._lines else outer
        while self._lines and self._lines[-1].indent >= indent > outer:
            if (line := self._lines.pop()).indent != indent:
                raise _misaligned(line)
            yield line

    def _block(self, outer: int, depth: int) -> tuple[Step, ...]:
        steps: list[Step] = []
        for line in self._lines_under(outer):
            with on_line(line.number):
                if not re.match(r"(?i)(else|elif|otherwise)\b", line.text):
                    steps.append(self._step(line, depth))
                elif steps and steps[-1].verb == "if" and steps[-1].branches[-1].test:
                    branches = (*steps[-1].branches, self._arm(line, depth))
                    steps[-1] = replace(steps[-1], branches=branches)
                else:
                    raise Refusal(tr("“else” goes straight under an “if”, and lined up with it."))
        return tuple(steps)

    def _step(self, line: Line, depth: int) -> Step:
        word, _, rest = line.text.partition(" ")
        word = word.lower()
        if word == "if":
            return Step(verb="if", line=line.number, branches=(self._arm(line, depth),))
        if word == "choose":
            return self._choose(line, rest, depth)
        if word not in _FORMS:
            if re.match(r"\w+ ?[-+]?=", line.text):
                raise Refusal(tr("Write “set name to …”, or “let name be …” for a new name."))
            message = tr("There is no step called {word}.", word=quoted(word))
            raise unknown(message, word, STEP_WORDS[:-1])
        for verb, pattern, _ in _FORMS[word]:
            if found := re.fullmatch(pattern, rest):
                return self._simple(verb, line.number, found.groupdict(""))
        examples = " / ".join(f"“{example}”" for *_, example in _FORMS[word])
        raise Refusal(tr("This step is written like {examples}.", examples=examples))

    def _arm(self, line: Line, depth: int) -> Branch:
        head = "(?i)(?:(?:if|else if|elif|otherwise if) ([^:]+)|else|otherwise) ?: ?(.*)"
        if not (found := re.fullmatch(head, line.text)):
            raise Refusal(tr("A colon must follow, as in “if hp == 0:” and “else:”."))
        test = self._formula(found[1]) if found[1] else None
        return Branch(test, self._body(line, found[2], depth))

    def _body(self, line: Line, same_line: str, depth: int) -> tuple[Step, ...]:
        if depth >= MOST_NESTING:
            raise Refusal(tr("Steps are nested {n} deep at most.", n=MOST_NESTING))
        if same_line:
            return (self._step(line._replace(text=same_line), depth + 1),)
        if not (steps := self._block(line.indent, depth + 1)):
            raise Refusal(tr("Put its steps on the next lines, further in than this one."))
        return steps

    def _choose(self, line: Line, rest: str, depth: int) -> Step:
        usage = Refusal(
            tr('Write choose "A question": and under it, for each answer, option "Words": steps.')
        )
        if not (question := re.fullmatch(f"{_TEXT} ?:", rest)):
            raise usage
        text, branches = check_words(question[1], self._names), []
        for option in self._lines_under(line.indent):
            with on_line(option.number):
                found = re.fullmatch('option "([^"]+)"(?: if ([^:]+))? ?: ?(.*)', option.text)
                if not found:
                    raise usage
                test = formula_parser.parse(found[2], self._names) if found[2] else None
                label = check_words(found[1], self._names)
                branches.append(Branch(test, self._body(option, found[3], depth), label))
        if not 2 <= len(branches) <= MOST_OPTIONS:
            raise Refusal(tr("A choice has 2 to {n} options.", n=MOST_OPTIONS))
        return Step(verb="choose", line=line.number, text=text, branches=tuple(branches))

    def _simple(self, verb: str, line: int, given: dict[str, str]) -> Step:
        target, source = joined(given.get("target", "").lower()), given.get("formula", "")
        fields: dict[str, Any] = {"text": check_words(given.get("text", ""), self._names)}
        named, _, passed = source.partition(" with ")
        if verb == "roll" and named in self._parts.rolls:
            target, source = named, ""
            fields["arguments"] = self._passed(passed, self._parts.rolls[target])
        elif verb == "roll" and source in self._parts.tables:
            raise Refusal(tr("To roll on a table, write “table {name}”.", name=source))
        elif verb == "run":
            inputs = self._parts.inputs_of(target)
            fields["arguments"] = self._passed(given["arguments"], inputs)
        elif verb == "table":
            if target not in self._parts.tables:
                message = tr("There is no table {name}.", name=quoted(target))
                raise unknown(message, target, self._parts.tables)
            if not (target in self._parts.tables_with_dice or source):
                raise Refusal(tr("That table has no dice. Give it some, or add “at” and a number."))
            fields["arguments"] = self._passed(given["arguments"], self._parts.tables[target])
        elif target:
            fields["candidates"] = self._candidates(verb, target)
            if not given.get("result"):
                self._check_it_is_used(target)
        if source:
            fields["formula"] = self._formula(source)
            if verb == "roll" and not fields["formula"].dice:
                message = tr("{text} has no dice in it, and is no roll.", text=quoted(source))
                raise unknown(message, source, self._parts.rolls)
        if given.get("duration"):
            fields["duration"] = duration(given["duration"], self._names)
        if result := given.get("result", "").lower():
            self._declare(result, "result" if verb == "roll" else "variable")
        return Step(verb=verb, line=line, target=target, result=result, **fields)

    def _check_it_is_used(self, target: str) -> None:
        """Changing a copy, in the belief that it is the character's number, would do nothing."""
        known = self._names.find(target)
        later = re.compile(rf"(?i)\b({target}|run|roll|table)\b")
        is_own = known.kind in ("variable", "input", "result") and not known.choices
        if is_own and not any(later.search(line.text) for line in reversed(self._lines)):
            message = tr(
                "{name} is only a value in these steps, and no later one uses it. To change the"
                " character, name their number here.",
                name=quoted(target),
            )
            raise Refusal(message)

    def _candidates(self, verb: str, target: str) -> tuple[str, ...]:
        if verb == "set" and target not in self._names and OF not in target:
            message = tr(
                "Nothing is called {name}. For a new name, use “let”.", name=quoted(target)
            )
            raise unknown(message, target, self._names)
        known = self._names.find(target, *_TARGETS[verb])
        if known.choices and not known.stands_for and known.kind != "rows":
            raise Refusal(tr("{name} is a choice, not a number.", name=quoted(target)))
        for name in known.choices or (target,):
            if name in self._parts.worked_out:
                message = tr(
                    "{name} follows from a formula, so no step changes it.", name=quoted(name)
                )
                raise Refusal(message)
            if verb == "stop" and name in self._parts.repeating:
                raise Refusal(
                    tr("The timer of {name} repeats. Clear it instead.", name=quoted(name))
                )
        return known.choices or (target,)

    def _passed(self, text: str, inputs: Sequence[Input]) -> dict[str, Formula | Value]:
        """An input that is not named takes the caller's value of its name, or else its start."""
        found = arguments(text, inputs, self._names)
        for each in (each for each in inputs if each.name not in found):
            own = self._names.get(each.name)
            if own and not _fits(own, each):
                raise Refusal(
                    tr(
                        "{name} means something else here than in what is run.",
                        name=quoted(each.name),
                    )
                )
            if not own and each.start is None and not each.optional:
                raise Refusal(tr("Add “with {name} = …”: it needs that input.", name=each.name))
        return found

    def _declare(self, name: str, kind: Kind) -> None:
        old = self._names.get(check_name(name))
        if old and (old.choices or old.kind not in ("variable", "input", "result")):
            raise Refusal(tr("{name} is in use. Choose another name.", name=quoted(name)))
        if not old or kind == "result":
            self._names[name] = Known(kind)

    def _formula(self, text: str) -> Formula:
        return formula_parser.parse(text, self._names, with_dice=True)


def _fits(own: Known, wanted: Input) -> bool:
    same_sort = all((own.kind == kind) == (wanted.kind == kind) for kind in ("rows", "words"))
    return (
        same_sort
        and bool(own.choices) == bool(wanted.choices)
        and (set(own.choices) <= set(wanted.choices))
    )


def _misaligned(line: Line) -> Mistake:
    return Mistake(line.number, tr("This line is not lined up with the steps above it."))
