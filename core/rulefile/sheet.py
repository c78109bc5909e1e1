"""The sheet of a game that comes from a file. Each version of the rules has a class of its own."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, cast

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from woundbox.core import pack
from woundbox.core.fields import LIST_LENGTH, choice, switch, whole
from woundbox.core.records import Record
from woundbox.core.rulefile.body import Body, Wound, limits_of, new_body
from woundbox.core.rulefile.format import MOST_CHARACTERS
from woundbox.core.rulefile.rulebook import HouseRule, Rulebook
from woundbox.core.sheet import Options, RoundSeconds, Sheet
from woundbox.core.text import tr


class Mark(Record, frozen=True, kw_only=True):
    """A hazard of the rules that is marked, or has a timer. Its id is the hazard's name."""

    level: Annotated[int, Meta(ge=0, le=99)] = 1
    due: int | None = None


class Numbers(Struct, frozen=True, kw_only=True):
    """A character's stored numbers. Each game's subclass has a field for each."""


class RuleSheet(Sheet, frozen=True, kw_only=True):
    """A character of a game that comes from a file. They carry that file's text."""

    book: ClassVar[Rulebook]
    hindrance: ClassVar[tuple[int, int]] = (-1, -1)

    numbers: Numbers = Numbers()
    marks: Annotated[tuple[Mark, ...], Meta(max_length=LIST_LENGTH)] = ()
    wounds: Annotated[tuple[Wound, ...], Meta(max_length=LIST_LENGTH * 2)] = ()
    rules_text: Annotated[str, Meta(max_length=MOST_CHARACTERS)] = ""

    def body(self) -> Body:
        """A new one each time, so it can be changed. What the rules do not know is left out."""
        book = self.book
        marks = [mark for mark in self.marks if mark.id in book.hazards]
        return Body(
            book,
            asdict(self.numbers),
            asdict(self.options),
            {mark.id: mark.level for mark in marks if mark.level},
            {mark.id: mark.due for mark in marks if mark.due is not None},
            [wound for wound in self.wounds if wound.row in book.rows],
            pack.all_modifiers(self),
            self.dead,
        )

    def changes_for(self, body: Body) -> dict[str, Any]:
        """The fields in which the sheet differs from that body."""
        book, kinds = self.book, {each.kind for each in body.modifiers}
        marks = (
            Mark(id=name, level=body.marks.get(name, 0), due=body.dues.get(name))
            for name in book.hazards
            if name in body.marks or name in body.dues
        )
        fields = {
            "numbers": replace(self.numbers, **body.numbers),
            "marks": (*marks, *(each for each in self.marks if each.id not in book.hazards)),
            "wounds": (*body.wounds, *(each for each in self.wounds if each.row not in book.rows)),
            "hazards": tuple(each for each in self.hazards if not each.kind or each.kind in kinds),
            "dead": body.dead,
        }
        return {name: value for name, value in fields.items() if value != getattr(self, name)}

    def with_body(self, body: Body) -> "RuleSheet":
        return replace(self, **changes) if (changes := self.changes_for(body)) else self

    def named_numbers(self) -> dict[str, int]:
        body = self.body()
        return dict.fromkeys(self.book.rolls, 0) | {n: body.value(n) for n in self.book.numbers}

    def stat_titles(self) -> dict[str, str]:
        return {roll.name: roll.title for roll in self.book.shown_rolls}

    def wound_kinds(self) -> dict[str, str]:
        book = self.book
        hazards = {
            name: each.title
            for name, each in book.hazards.items()
            if not each.declared.hidden and each.declared.tone not in ("plain", "good")
        }
        numbers = {
            n: tr("Harm to {numbers}", numbers=e.title)
            for n, e in book.numbers.items()
            if e.is_harm
        }
        return numbers | {key: row.title for key, row in book.rows.items()} | hazards


def sheet_type(book: Rulebook) -> type[RuleSheet]:
    """Declare the game's numbers and house rules as fields, from which editors are then made."""
    rules = [
        (name, _rule_type(each, book), each.declared.start)
        for name, each in book.house_rules.items()
    ]
    rules.append(("round_seconds", RoundSeconds, book.declared.round_seconds))
    options = _struct("HouseRules", Options, rules)
    start = new_body(book, {}, asdict(options())).numbers
    declared = (
        (each, whole(each.title, *limits_of(each), each.help, counter=each.in_play))
        for each in map(book.numbers.__getitem__, start)
    )
    numbers = _struct(
        "Numbers", Numbers, [(e.name, Annotated[int, meta], start[e.name]) for e, meta in declared]
    )
    fields = [
        ("options", options, options()),
        ("numbers", numbers, numbers()),
        ("rules_text", str, book.text),
    ]
    return cast(
        type[RuleSheet],
        _struct("RuleSheet", RuleSheet, fields, tag=book.declared.key, namespace={"book": book}),
    )


def new_sheet(
    kind: type[RuleSheet], sheet_id: str, numbers: Mapping[str, int], options: Options | None = None
) -> RuleSheet:
    """Someone unhurt, with those numbers."""
    blank = kind(id=sheet_id)
    blank = replace(blank, options=options or blank.options)
    return blank.with_body(new_body(kind.book, numbers, asdict(blank.options)))


def _struct(name: str, base: type[Struct], fields: Any, **settings: Any) -> Any:
    return msgspec.defstruct(name, fields, bases=(base,), frozen=True, kw_only=True, **settings)


def _rule_type(rule: HouseRule, book: Rulebook) -> Any:
    declared = rule.declared
    if declared.choices:
        labels = {name: book.title_of(name) for name in declared.choices}
        literal: Any = Literal
        return Annotated[literal[tuple(labels)], choice(rule.title, labels, declared.help)]
    if isinstance(declared.start, bool):
        return Annotated[bool, switch(rule.title, declared.help)]
    return Annotated[int, whole(rule.title, declared.least, declared.most, declared.help)]
