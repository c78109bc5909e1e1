"""A character as a rule file sees them: the value of each name, and a scratch copy to change."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from woundbox.core import text
from woundbox.core.reckoning import Reckoning, reckon
from woundbox.core.records import Record
from woundbox.core.rulefile.format import MOST_NUMBER
from woundbox.core.rulefile.formulas import Dice, Formula
from woundbox.core.rulefile.rulebook import Hazard, Number, Row, Rulebook
from woundbox.core.sheet import Hazard as OwnHazard
from woundbox.core.text import tr

MOST_SLOTS = 20
"""In one row."""


class Wound(Record, frozen=True, kw_only=True):
    """One filled slot. The player's words for it are the named wound with its id."""

    row: str
    treated: bool = False


class Standing(NamedTuple):
    """What a report compares before and after."""

    numbers: Mapping[str, int]
    hazards: Mapping[str, int]
    wounds: Sequence[Wound]
    timers: frozenset[str]


def limits_of(number: Number) -> tuple[int, int]:
    """The range that it has for every character."""
    least, most = (each.constant if each else None for each in (number.least, number.most))
    least = -MOST_NUMBER if least is None else least
    return least, max(least, MOST_NUMBER if most is None else most)


class Body:
    """Gives formulas their values. After changing a field, call `changed`."""

    def __init__(
        self,
        book: Rulebook,
        numbers: dict[str, int],
        house_rules: Mapping[str, int | str],
        marks: dict[str, int] | None = None,
        dues: dict[str, int] | None = None,
        wounds: Sequence[Wound] = (),
        modifiers: Sequence[OwnHazard] = (),
        dead: bool = False,
    ) -> None:
        """`modifiers` are hazards put on by hand, and all else that changes rolls as they do."""
        self.book, self.numbers, self.house_rules = book, numbers, house_rules
        self.marks, self.dues = marks or {}, dues or {}
        self.wounds, self.modifiers, self.dead = tuple(wounds), tuple(modifiers), dead
        self.work = 0
        """How many parts of formulas have been worked out."""
        self._known: dict[str, int] = {}

    def copy(self) -> "Body":
        state = (self.marks.copy(), self.dues.copy(), self.wounds, self.modifiers, self.dead)
        return Body(self.book, self.numbers.copy(), self.house_rules, *state)

    def changed(self) -> None:
        self._known.clear()

    def evaluate(self, formula: Formula) -> int:
        self.work += formula.size
        return formula.root.value(self)

    def value(self, name: str) -> int:
        if (known := self._known.get(name)) is None:
            known = self._known[name] = self._worked_out(name)
        return known

    def _worked_out(self, name: str) -> int:
        book = self.book
        if number := book.numbers.get(name):
            if not (number.formula or book.changers[name]):
                return self.numbers[name]
            return self._changed_by_hazards(number)[0]
        if hazard := book.hazards.get(name):
            if hazard.when:
                level = self.evaluate(hazard.when)
            else:
                level = self.marks.get(name, 0) + sum(each.kind == name for each in self.modifiers)
            return max(0, min(hazard.declared.most, level))
        if rule := book.house_rules.get(name):
            chosen = self.house_rules[name]
            return (
                rule.declared.choices.index(chosen) + 1 if isinstance(chosen, str) else int(chosen)
            )
        if name == "dead":
            return int(self.dead)
        return len(self.wounds_in(self.rows_of(name)))  # A variable with no value yet has no rows.

    def _changed_by_hazards(self, number: Number) -> tuple[int, list[tuple[int, str]]]:
        name, changes = number.name, []
        value = self.evaluate(number.formula) if number.formula else self.numbers[name]
        for hazard in self.book.changers[name]:
            if self.value(hazard.name):
                self._known[name] = before = value  # In a change, its name is its value so far.
                value = self.evaluate(hazard.changes[name])
                changes.append((value - before, hazard.title))
        self._known.pop(name, None)
        return self.within_bounds(number, value), changes

    def reckoning(self, number: Number) -> Reckoning:
        value, changes = self._changed_by_hazards(number)
        if number.formula:
            first, *others = number.formula.parts(self)
        else:
            first, others = (self.numbers[number.name], tr("base")), []
        return Reckoning(value, reckon(first, (*others, *changes)).parts)

    def bounds(self, number: Number) -> tuple[int, int]:
        least, most = limits_of(number)
        if number.least and number.least.constant is None:
            least = max(least, min(most, self.evaluate(number.least)))
        if number.most and number.most.constant is None:
            most = max(least, min(most, self.evaluate(number.most)))
        return least, most

    def within_bounds(self, number: Number, value: int) -> int:
        least, most = self.bounds(number)
        return max(least, min(most, value))

    def store(self, name: str, value: int) -> None:
        if self.numbers[name] != value:
            self.numbers[name] = value
            self.changed()

    def tidy(self) -> None:
        """Bring each stored number inside its bounds."""
        for name, value in self.numbers.items():
            self.store(name, self.within_bounds(self.book.numbers[name], value))

    def unhurt_value(self, number: Number) -> int:
        least, most = self.bounds(number)
        return most if number.counts_down else max(least, min(most, number.start))

    def heal_fully(self) -> None:
        self.marks, self.dues, self.wounds, self.modifiers = {}, {}, (), ()
        self.changed()
        # One number's maximum may follow another that comes after it, so go round twice.
        for number in [each for each in self.book.numbers.values() if each.in_play] * 2:
            self.store(number.name, self.unhurt_value(number))

    def harm_of(self, number: Number) -> int:
        """How many of its boxes are marked."""
        least, most = self.bounds(number)
        value = max(least, min(most, self.value(number.name)))
        return most - value if number.counts_down else value - least

    def is_shown(self, number: Number) -> bool:
        is_drawn = number.show not in ("", "hidden")
        return is_drawn and (number.when is None or bool(self.evaluate(number.when)))

    def holding(self) -> list[Hazard]:
        return [each for name, each in self.book.hazards.items() if self.value(name)]

    def rows_of(self, name: str) -> Sequence[Row]:
        if name in self.book.slots:
            return self.book.slots[name].rows
        return (self.book.rows[name],) if name in self.book.rows else ()

    def wounds_in(self, rows: Sequence[Row]) -> list[Wound]:
        keys = [row.key for row in rows]
        return [wound for wound in self.wounds if wound.row in keys]

    def holds(self, row: Row) -> int:
        return max(0, min(MOST_SLOTS, self.evaluate(row.holds)))

    def free(self, row: Row) -> int:
        return max(0, self.holds(row) - self.value(row.key))

    def standing(self) -> Standing:
        hazards = {name: self.value(name) for name in self.book.hazards}
        return Standing(self.numbers.copy(), hazards, self.wounds, frozenset(self.dues))

    def title(self, name: str) -> str:
        return self.book.title_of(name)

    def in_words(self, name: str) -> str:
        """What stands for {name} in a text."""
        if number := self.book.numbers.get(name):
            return number.in_words(self.value(name))
        chosen = self.house_rules.get(name)
        return self.title(chosen) if isinstance(chosen, str) else text.number(self.value(name))

    def ask(self, question: str, name: str, detail: int) -> int:
        key = f"{question} {name} {detail}"
        if (known := self._known.get(key)) is None:
            known = self._known[key] = self._answer(question, name, detail)
        return known

    def _answer(self, question: str, name: str, detail: int) -> int:
        if question == "most":
            return self.bounds(self.book.numbers[name])[1]
        if question == "running":
            return int(name in self.dues)
        rows = self.rows_of(name)
        if question == "held":
            return len(self.wounds_in([row for row in rows if row.number == detail]))
        if question == "free":
            return sum(map(self.free, rows))
        if question == "treated":
            return sum(wound.treated for wound in self.wounds_in(rows))
        return sum(self.value(row.key) * self.evaluate(row.worth) for row in rows)

    def includes(self, name: str, option: str) -> bool:
        return self.house_rules[name] == option

    def throw(self, dice: Dice) -> int:
        raise AssertionError("only steps have dice")

    def thrown(self, dice: Dice) -> tuple[int, str]:
        raise AssertionError("only steps have dice")


def new_body(
    book: Rulebook, given: Mapping[str, int], house_rules: Mapping[str, int | str]
) -> Body:
    """Someone unhurt. A given number that has its own maximum sets that too."""
    stored = {name: each for name, each in book.numbers.items() if not each.formula}
    maximums = {stored[name].own_maximum: value for name, value in given.items()}
    numbers = {name: each.start for name, each in stored.items()}
    numbers |= {name: value for name, value in (maximums | dict(given)).items() if name}
    body = Body(book, numbers, house_rules)
    body.heal_fully()
    body.numbers |= given
    body.changed()
    body.tidy()
    return body
