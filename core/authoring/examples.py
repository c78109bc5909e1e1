"""Playing a rule file's worked examples through the engine."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from woundbox.core import engine
from woundbox.core.actions.hazards import EndScene
from woundbox.core.actions.time import PassTime
from woundbox.core.actions.turns import NextRound
from woundbox.core.dice.answer_text import read_answers
from woundbox.core.dice.source import Answer, Dice, DiceNeeded, Need, Typed
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.play import Action, World
from woundbox.core.rulefile import formula_parser
from woundbox.core.rulefile.actions import RunProcedure
from woundbox.core.rulefile.formula_parser import Known
from woundbox.core.rulefile.frame import Frame, Stopped
from woundbox.core.rulefile.mistakes import Lines, Mistake, on_line, quoted, unknown
from woundbox.core.rulefile.odds import Script
from woundbox.core.rulefile.rulebook import Procedure, key_of
from woundbox.core.rulefile.running import passed_values, seconds_of
from woundbox.core.rulefile.sheet import RuleSheet, new_sheet
from woundbox.core.rulefile.step_parser import arguments, duration, lines_of
from woundbox.core.rulefile.system import RuleFileSystem
from woundbox.core.text import folded, listed, tr

MOST_LINES = 300
"""Of all a file's examples together."""
_MOST_EVENTS = 2500
_MOST_WORK = 600_000
_VERBS = ("run", "roll", "table", "refused", "wait", "end", "next", "expect")
_ANSWERS = re.compile(r'(?:,| ) ?(rolling|choosing) ("[^"]*"|[^,]*)')


class Result(NamedTuple):
    """How one example went."""

    name: str
    failure: Mistake | None


def play_examples(system: RuleFileSystem) -> Iterator[Result]:
    lines, player = Lines(system.book.text), _Player(system)
    for index, example in enumerate(system.book.declared.examples):
        try:
            with on_line(lines.of(("examples", index, "house_rules"))):
                player.begin(example.numbers, example.house_rules)
            for line in lines_of(example.play, lines.of_text(("examples", index, "play"))):
                with on_line(line.number):
                    player.play(line.text)
        except Mistake as mistake:
            yield Result(example.name, mistake)
        else:
            yield Result(example.name, None)


class _Player:
    """Plays the lines of one file's examples, each example on a new character."""

    def __init__(self, system: RuleFileSystem) -> None:
        self._kind, self._book = system.sheet_type, system.book
        self._names = system.book.names.plus({"dead": Known("variable")})
        self._sheet: RuleSheet = self._kind(id="example")
        self._lines = self._events = self._work = 0

    def begin(self, numbers: dict[str, int], house_rules: dict[str, int | bool | str]) -> None:
        options = self._kind(id="example").options
        for name, value in house_rules.items():
            if name not in fields_of(options):
                message = tr("There is no house rule {name}.", name=quoted(name))
                raise unknown(message, name, self._book.house_rules)
            options = replace(options, **{name: fields_of(options)[name].accept(value)})
        self._sheet = replace(
            new_sheet(self._kind, "example", numbers, options), name=tr("Someone")
        )

    def play(self, text: str) -> None:
        self._lines += 1
        if self._lines > MOST_LINES or self._events > _MOST_EVENTS or self._work > _MOST_WORK:
            raise Refusal(
                tr("The examples do too much. Keep to {n} lines, and wait less.", n=MOST_LINES)
            )
        verb, _, rest = text.partition(" ")
        if verb not in _VERBS:
            raise unknown(tr("An example has no line {word}.", word=quoted(verb)), verb, _VERBS)
        if verb == "expect":
            self._expect(rest)
        elif verb == "refused":
            self._expect_refusal(rest if rest.startswith(("run ", "roll ")) else f"run {rest}")
        else:
            self._act(text)

    def _expect(self, text: str) -> None:
        formula, body = formula_parser.parse(text, self._names), self._sheet.body()
        if not formula.value(body):
            asked = (use.partition(" ") for use in sorted(formula.uses))
            values = [
                f"{name} = {body.value(name)}"
                for name in dict.fromkeys(of or first for first, _, of in asked)
            ]
            last = self._sheet.log[-1].line if self._sheet.log else tr("nothing")
            raise Refusal(
                tr(
                    "{text} is not so: {values}. Last in the log: {line}.",
                    text=f"“{text}”",
                    values=listed(values, 12),
                    line=last,
                )
            )

    def _expect_refusal(self, text: str) -> None:
        perform = self._prepared(text)
        try:
            perform()
        except Stopped:
            return
        raise Refusal(tr("That was not refused."))

    def _act(self, text: str) -> None:
        try:
            self._prepared(text)()
        except Stopped as refusal:
            raise Refusal(tr("That was refused: {reason}", reason=refusal)) from None

    def _prepared(self, text: str) -> Callable[[], None]:
        """Read a line, so that a mistake in it is not taken for the rules' refusal."""
        answers = {"rolling": list[str](), "choosing": list[str]()}
        for word, given in _ANSWERS.findall(text):
            answers[word].append(given.strip('" '))
        action = self._action(_ANSWERS.sub("", text).strip())
        rolls, choices = read_answers("/".join(answers["rolling"])), answers["choosing"]

        def answer(need: Need) -> Answer | None:
            if need.options:
                return (_option_meant(choices.pop(0), need),) if choices else None
            if not rolls:
                return None
            given = rolls.pop(0)
            try:
                need.check(given := need.meant_by(given) if isinstance(given, Typed) else given)
            except Refusal as refusal:
                raise Refusal(f"{need.purpose}, {need.dice_text}: {refusal}") from None
            return given

        def perform() -> None:
            sheet = self._sheet
            if sheet.dead and isinstance(action, RunProcedure):
                raise Stopped(tr("{name} is dead.", name=sheet.called))
            try:
                world = World({sheet.id: replace(sheet, log=(), steps=())})
                outcome = engine.apply(world, action, Dice((), answer), f"line{self._lines}")
            except DiceNeeded as stop:
                raise _unanswered(stop.need) from None
            except Refusal:
                self._events += _MOST_EVENTS * isinstance(action, PassTime)
                raise
            if rolls or choices:
                raise Refusal(tr("This line has more rolls or choices than the rules ask for."))
            after = outcome.sheet_after(sheet)
            assert isinstance(after, RuleSheet)
            self._sheet, self._events = after, self._events + len(after.steps)
            self._work += outcome.work

        return perform

    def _action(self, text: str) -> Action:
        who, (verb, _, rest) = self._sheet.id, text.partition(" ")
        if text in ("end scene", "next round"):
            return EndScene(who) if verb == "end" else NextRound(who)
        if verb == "wait":
            span, body = duration(rest, self._names, with_dice=False), self._sheet.body()
            return PassTime(who, seconds_of(span, span.amount.value(body), body))
        if verb not in ("run", "roll", "table"):
            raise Refusal(tr("Write “end scene” or “next round”."))
        name, _, given = rest.partition(" with ")
        procedure = self._procedure(verb, name)
        written = arguments(given, procedure.inputs, self._book.names, with_dice=False)
        frame = Frame(self._sheet.body(), Script(), procedure)
        return RunProcedure(who, procedure.key, dict(passed_values(written, procedure, frame)))

    def _procedure(self, verb: str, name: str) -> Procedure:
        book = self._book
        known = {"run": book.declared.procedures, "roll": book.rolls, "table": book.tables}[verb]
        if name not in known:
            raise unknown(tr("Nothing is called {name}.", name=quoted(name)), name, known)
        procedure = book.procedures.get(name if verb == "run" else key_of(verb, name))
        if not procedure or (verb == "run" and not procedure.has_button):
            raise Refusal(tr("An example can only do what has a button, as a player would."))
        return procedure


def _option_meant(text: str, need: Need) -> int:
    """By its number, or by how its words begin."""
    for face, label in enumerate(need.options, 1):
        if label and (text == str(face) or (text and folded(label).startswith(folded(text)))):
            return face
    message = tr("{text} is not on offer.", text=quoted(text))
    raise unknown(message, text, filter(None, need.options))


def _unanswered(need: Need) -> Refusal:
    if need.options:
        return Refusal(
            tr(
                'The rules ask {question}. Add “, choosing "its words"”.',
                question=quoted(need.purpose),
            )
        )
    return Refusal(
        tr(
            "The rules roll {dice} for {purpose}. Add their faces: “, rolling 3 5 / 12”.",
            dice=need.dice_text,
            purpose=quoted(need.purpose),
        )
    )
