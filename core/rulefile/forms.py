"""A procedure's inputs as a form, for the desktop and the phone alike."""

import re
import zlib
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, combinations, islice, product

from woundbox.core.actions.modifier import Modifier
from woundbox.core.dice import notation
from woundbox.core.dice.answer_text import read_answers
from woundbox.core.dice.hit_text import as_number, read_hit
from woundbox.core.errors import Refusal
from woundbox.core.fields import not_in_range, whole_number
from woundbox.core.presentation.page_form import Form
from woundbox.core.rulefile import inputs, odds
from woundbox.core.rulefile.actions import RunProcedure, offered
from woundbox.core.rulefile.frame import Frame, Stopped
from woundbox.core.rulefile.mistakes import quoted, unknown
from woundbox.core.rulefile.rulebook import Input, Procedure, Value
from woundbox.core.rulefile.running import Run
from woundbox.core.rulefile.sheet import RuleSheet
from woundbox.core.text import tr
from woundbox.core.traits import types_named

_MOST_TRIED = 300
_MOST_WAYS = 8
_WORK_FOR_ALL_WAYS = 100_000
_NONE, _BY_HAND = "none", "other"

Way = dict[str, Value]


def fill(form: Form[RuleSheet], key: str) -> RunProcedure:
    """Raises `Refusal`, with no words while the form only waits to be filled in."""
    return _Filling(form, offered(form.sheet, key)).action()


class _Filling:
    """Asks one form for each input in turn. The first field that is needed may hide the rest."""

    def __init__(self, form: Form[RuleSheet], procedure: Procedure) -> None:
        self._form, self._procedure, self._sheet = form, procedure, form.sheet
        self._is_hit = procedure.key == form.sheet.book.declared.hit
        self._frame = Frame(form.sheet.body(), odds.Script(), procedure)
        self._frame.values |= {each.name: inputs.start_of(each) for each in procedure.inputs}
        self._values: dict[str, Value] = {}
        self._type, self._is_waiting = "", False
        self._said: dict[str, str] = {}
        """What the words after the damage have chosen, by the input's name."""

    def action(self) -> RunProcedure:
        form, procedure = self._form, self._procedure
        is_roll = procedure.key.startswith("roll ")
        form.title = procedure.title
        form.button = tr("Hit") if self._is_hit else tr("Roll") if is_roll else procedure.title
        plain = [each for each in procedure.inputs if not each.offer and each.kind != "words"]
        for each in plain:
            self._ask(each)
            if self._is_hit and self._is_waiting:
                raise Refusal("")
        offers = [each for each in procedure.inputs if each.offer]
        if offers and not self._is_waiting:
            self._ask_for_way(offers)
        for each in procedure.inputs:
            if each.kind == "words" and (not offers or self._fills_a_slot(offers)):
                self._ask(each)
        modifier = self._modifier() if is_roll else Modifier()
        if self._is_waiting:
            raise Refusal("")
        action = RunProcedure(
            self._sheet.id, procedure.key, dict(self._values), self._type, modifier
        )
        if not form.dice and (dice := self._first_dice(action)):
            if not self._has_damage():
                faces = form.text(
                    "faces", tr("Real faces"), example=tr("If you roll {dice}", dice=dice)
                )
                form.dice = tuple(read_answers(faces))
            if not form.dice:
                self._add_odds(action)
        return action

    def _first_dice(self, action: RunProcedure) -> str:
        """Empty if it rolls none."""
        try:
            action.start(self._sheet, Run(action.modifier.on(self._sheet).body(), odds.Script()))
        except odds.Unscripted as stop:
            return re.sub("k[hl][0-9]+$", "", stop.dice)
        except Stopped:
            pass
        return ""

    def _has_damage(self) -> bool:
        """Faces are then typed after it."""
        return any(each.kind == "damage" for each in self._procedure.inputs)

    def _fills_a_slot(self, offers: Sequence[Input]) -> bool:
        rows = [each for each in offers if each.kind == "rows"]
        return not rows or any(self._values.get(each.name) for each in rows)

    def _modifier(self) -> Modifier:
        if self._sheet.book.declared.next_roll == "dice":
            return Modifier(dice=self._form.number("easier_by", tr("Dice better"), 0, -20, 20))
        return Modifier(target=self._form.easier_by())

    def _ask(self, each: Input) -> None:
        form, body = self._form, self._frame.body
        value: Value
        if each.kind == "switch":
            value = int(
                form.switch(each.name, each.title, bool(each.start) or each.name in self._said)
            )
        elif each.kind == "choice":
            rows = body.book.rows
            shown = [
                n for n in each.choices if n not in rows or body.holds(rows[n]) or body.value(n)
            ]
            held = next((name for name in shown if name in rows and body.value(name)), each.start)
            titles = {name: body.title(name) for name in shown or each.choices}
            if each.start is None:
                titles, held = {"": tr("None")} | titles, ""
            value = form.choice(each.name, each.title, titles, self._said.get(each.name, str(held)))
        elif each.kind == "rows":
            present = (body.book.rows[name] for name in each.choices)
            ticked = (
                r for r in present if body.holds(r) and form.switch(f"{each.name}:{r.key}", r.title)
            )
            value = tuple(row.key for row in ticked)
        elif each.kind == "words":
            value = form.text(each.name, each.title, example=each.example).strip()
        else:
            value = self._typed_amount(each)
        if value not in ("", ()):
            self._values[each.name] = value
        if isinstance(value, int) or each.kind in ("choice", "rows"):
            self._frame.values[each.name] = value

    def _typed_amount(self, each: Input) -> int | str:
        example = each.example or {"damage": tr("5, or 1d6+1"), "amount": tr("5, or 1d6+1")}.get(
            each.kind, ""
        )
        initial = "" if each.start is None else str(each.start)
        text = self._form.text(each.name, each.title, initial, example).strip()
        if not text:
            self._is_waiting |= not each.optional and each.start is None
            return ""
        if each.kind == "number":
            least, most = inputs.range_of(self._frame, each)
            with suppress(Refusal):
                if least <= (value := whole_number(text)) <= most:
                    return value
            self._form.complaint = self._form.complaint or not_in_range(
                each.title, text, least, most
            )
            return least
        types = {name: name for name in types_named(self._sheet.traits)}
        text, words = self._take_choices(text, types)
        said = read_hit(text, kinds=types if each.kind == "damage" else None, takes_later=True)
        if said.source and words:
            raise unknown(
                tr("{text} is not on offer.", text=quoted(said.source)), said.source, words
            )
        self._form.dice = (*said.answers, *said.later)
        self._type = said.kind or ""
        if types and each.kind == "damage" and not said.kind:
            self._type = self._form.choice("attack type", tr("Type"), {"": tr("no type")} | types)
        expression = notation.parse_amount(amount := as_number(said.damage))
        return amount if expression.terms else expression.constant

    def _take_choices(self, text: str, types: Container[str]) -> tuple[str, list[str]]:
        """Read "14 venom". Gives the text without such words, and all that it could have."""
        meanings: dict[str, tuple[str, str]] = {}
        for each in reversed(self._procedure.inputs):
            titles = {name: self._frame.body.title(name) for name in each.choices}
            if each.kind in ("choice", "switch"):
                for name, title in (titles or {"": each.title}).items():
                    meanings[title.lower()] = (each.name, name)
        for word in sorted(meanings, key=len, reverse=True):
            rest, count = re.subn(rf"(?i)(?<!\w){re.escape(word)}(?!\w)", " ", text)
            if count and word[0].isalpha():
                self._said.setdefault(*meanings[word])
                text = text if word in types else rest
        return text, list(meanings)

    def _ask_for_way(self, offers: Sequence[Input]) -> None:
        """The field's key follows the ways, so that an earlier choice is not kept for new ones."""
        ways = {self._label(way): way for way in self._ways(offers)}
        choices = {label: label for label in ways} | {_NONE: tr("None"), _BY_HAND: tr("Other…")}
        key = f"way {zlib.crc32(repr(choices).encode())}"
        chosen = self._form.choice(key, " / ".join(each.title for each in offers), choices)
        if chosen == _BY_HAND:
            for each in offers:
                self._ask(each)
        self._values |= ways.get(chosen, {})

    def _ways(self, offers: Sequence[Input]) -> list[Way]:
        """Those that the rules take, and that spend nothing which is not needed."""
        working: list[Way] = []
        work = 0
        ranges = [list(islice(self._options(each), _MOST_TRIED)) for each in offers[::-1]]
        for values in islice(product(*ranges), _MOST_TRIED):
            way = dict(zip((each.name for each in offers), values[::-1], strict=True))
            if not any(way.values()) or any(_is_within(cheaper, way) for cheaper in working):
                continue
            run = Run(self._frame.body.copy(), odds.Script())
            with suppress(Stopped):
                with suppress(odds.Unscripted):
                    run.start(self._procedure, self._values | way)
                working.append(way)
            if (work := work + run.body.work) > _WORK_FOR_ALL_WAYS or len(working) == _MOST_WAYS:
                break
        return working

    def _options(self, each: Input) -> Iterator[Value]:
        """The cheapest first."""
        if each.kind == "number":
            least, most = inputs.range_of(self._frame, each)
            return iter(range(least, most + 1))
        body = self._frame.body
        free = [name for name in each.choices if body.free(body.book.rows[name])]
        return chain.from_iterable(combinations(free, size) for size in range(len(free) + 1))

    def _label(self, way: Way) -> str:
        titles, body = {each.name: each.title for each in self._procedure.inputs}, self._frame.body
        parts = (
            " + ".join(map(body.title, value))
            if isinstance(value, tuple)
            else f"{value} {titles[name]}"
            for name, value in way.items()
            if value
        )
        return " + ".join(parts)

    def _add_odds(self, action: RunProcedure) -> None:
        body, play = action.modifier.on(self._sheet).body(), partial(action.start, self._sheet)
        try:
            bar = odds.outcome_bar(body, play)
        except odds.Declined as refusal:
            self._form.note(str(refusal))
            return
        self._form.bars += [bar] if bar else []


def _is_within(first: Way, second: Way) -> bool:
    def is_no_more(a: Value, b: Value) -> bool:
        if isinstance(a, int) and isinstance(b, int):
            return a <= b
        return isinstance(a, tuple) and isinstance(b, tuple) and set(a) <= set(b)

    return all(is_no_more(value, second[name]) for name, value in first.items())
