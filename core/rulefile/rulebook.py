"""A rule file once it has been checked: its parts, with their formulas and steps parsed."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

from woundbox.core.events import Tone
from woundbox.core.rulefile import format
from woundbox.core.rulefile.formula_parser import Names
from woundbox.core.rulefile.formulas import Formula
from woundbox.core.sheet import RollKind
from woundbox.core.text import number

Value: TypeAlias = int | str | tuple[str, ...]
"""A number; the name of a choice, or words; or the rows that are ticked."""


class Duration(Struct, frozen=True):
    """An amount of game time."""

    amount: Formula
    unit: int
    """In seconds; 0 for a round, whose length is a house rule."""


class Step(Struct, frozen=True, kw_only=True):
    """One line of steps. `verb` says which of the other fields it has."""

    verb: str
    line: int
    target: str = ""
    candidates: tuple[str, ...] = ()
    """What it may change: the target or, if that is a choice, each of its options."""
    formula: Formula | None = None
    result: str = ""
    """The variable that it gives a value: what is rolled, or what is left over."""
    text: str = ""
    duration: Duration | None = None
    arguments: Mapping[str, Formula | Value] = {}
    branches: "tuple[Branch, ...]" = ()


class Branch(Struct, frozen=True):
    """One arm of an `if`, or one option of a `choose`."""

    test: Formula | None
    steps: tuple[Step, ...]
    label: str = ""


class Input(Struct, frozen=True, kw_only=True):
    """Something that a procedure or a roll asks for."""

    name: str
    title: str
    kind: Literal["number", "amount", "damage", "switch", "words", "choice", "rows"]
    example: str = ""
    start: Value | None = None
    least: Formula | None = None
    most: Formula | None = None
    choices: tuple[str, ...] = ()
    optional: bool = False
    offer: bool = False


class Procedure(Struct, frozen=True, kw_only=True):
    """Steps with their inputs. A box's click, a timer and a roll are each one too."""

    key: str
    title: str
    steps: tuple[Step, ...]
    inputs: tuple[Input, ...] = ()
    help: str = ""
    group: str = ""
    has_button: bool = False
    needs_faces: bool = False
    """Whether it looks at single dice, so that a total will not do."""


class Number(Struct, frozen=True, kw_only=True):
    """A whole number of the character's: fixed, changing in play, or worked out."""

    name: str
    title: str
    help: str = ""
    start: int = 0
    counts_down: bool = False
    """It starts at its most, and harm lowers it."""
    in_play: bool = False
    """Unlike a fixed number, it is back at its start for someone unhurt."""
    least: Formula | None = None
    most: Formula | None = None
    formula: Formula | None = None
    own_maximum: str = ""
    show: str = ""
    when: Formula | None = None
    tone: Tone = "plain"
    deadly: bool = False
    labels: tuple[str, ...] = ()

    def in_words(self, value: int) -> str:
        return self.labels[value] if 0 <= value < len(self.labels) else number(value)

    @property
    def has_boxes(self) -> bool:
        return self.show in ("boxes", "points", "clock")

    @property
    def is_harm(self) -> bool:
        is_drawn_so = self.show in ("boxes", "clock") or (
            self.show == "figure" and self.counts_down
        )
        return self.in_play and is_drawn_so and self.tone not in ("plain", "good")


class Row(Struct, frozen=True, kw_only=True):
    """One row of a group of slots."""

    key: str
    """Its name or, if it has none, one made of its group's and its number."""
    is_named: bool
    title: str
    slots: str
    number: int
    holds: Formula
    worth: Formula
    tone: Tone


class Slots(Struct, frozen=True):
    """Rows of slots, the lightest first."""

    title: str
    rows: tuple[Row, ...]


class Hazard(Struct, frozen=True, kw_only=True):
    """A state that steps mark, or that holds while a formula is true."""

    name: str
    title: str
    declared: format.Hazard
    when: Formula | None
    dice: Formula
    bonus: Formula
    changes: Mapping[str, Formula]
    timer: Duration | None

    def title_at(self, level: int) -> str:
        return self.title if level < 2 else f"{self.title} ×{level}"

    @property
    def repeats(self) -> bool:
        return self.timer is not None and bool(self.declared.every or self.when)


class Roll(Struct, frozen=True, kw_only=True):
    """A roll that hazards can change."""

    name: str
    title: str
    kind: RollKind
    hidden: bool
    pool: Formula | None
    dice: Formula
    target: Formula | None
    rolls_under: bool
    outcomes: tuple[tuple[str, Formula], ...]


class TableRow(Struct, frozen=True):
    """What one range of a table leads to. Its steps are the procedure with that key."""

    least: int
    most: int
    words: str
    leaves: str
    procedure: str


class Table(Struct, frozen=True):
    """Ranges that lead to words and steps."""

    title: str
    inputs: tuple[Input, ...]
    dice: Formula | None
    cumulative: bool
    rows: tuple[TableRow, ...]


class HouseRule(Struct, frozen=True):
    """A number, a switch or a choice that each sheet can set."""

    title: str
    declared: format.HouseRule


class Rulebook(Struct, frozen=True, kw_only=True, eq=False):
    """All the parts of one version of one game."""

    text: str
    declared: format.RuleFile
    names: Names
    headline: str
    numbers: Mapping[str, Number]
    slots: Mapping[str, Slots]
    rows: Mapping[str, Row]
    hazards: Mapping[str, Hazard]
    rolls: Mapping[str, Roll]
    tables: Mapping[str, Table]
    procedures: Mapping[str, Procedure]
    """By their names. Those that belong to another part have a key from `key_of`."""
    house_rules: Mapping[str, HouseRule]
    changers: Mapping[str, tuple[Hazard, ...]]
    """The hazards that change each number."""
    starts: Mapping[format.Start, tuple[str, ...]]
    deadly: frozenset[str]
    """The procedures that can reach `die`."""
    ended_by_steps: frozenset[str]
    """The hazards that some step can take off."""

    @property
    def shown_rolls(self) -> list[Roll]:
        return [each for each in self.rolls.values() if not each.hidden]

    def title_of(self, name: str) -> str:
        for parts in (self.numbers, self.hazards, self.rows, self.slots, self.house_rules):
            if name in parts:
                return parts[name].title
        return as_title(name)


def key_of(event: str, name: str) -> str:
    """The key of the procedure that belongs to a part, such as "on_timer bleeding"."""
    return f"{event} {name}"


def as_title(name: str, title: str = "") -> str:
    return " ".join(title.split()) or name.replace("_", " ").capitalize()
