"""A panel as data, for a page that knows no rules: fields to draw, and the action that they make.

A form is filled afresh each time that a value changes. Each call both declares a field and gives
its value now, so later fields can depend on earlier ones.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from woundbox.core.dice.answer_text import read_answers
from woundbox.core.dice.source import Answer, Need
from woundbox.core.errors import Refusal
from woundbox.core.fields import not_in_range, whole_number
from woundbox.core.play import S
from woundbox.core.presentation.bars import Bar
from woundbox.core.presentation.spans import Span
from woundbox.core.records import Record
from woundbox.core.sheet import Other, Sheet
from woundbox.core.text import shortened, tr

W = TypeVar("W", bound=Record)
Kind = Literal["text", "long text", "number", "choice", "switch"]


class Input(Struct, frozen=True, omit_defaults=True):
    """One field. Every value is text; a switch that is on has "on"."""

    key: str
    label: str
    kind: Kind
    value: str
    example: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    limits: tuple[int, int] | None = None


class Mate(NamedTuple):
    """Someone at the table whom the player can see, and who plays by the same rules."""

    other: Other
    sheet: Sheet | None
    """None unless players see their numbers."""
    is_opponent: bool


class Form(Generic[S]):
    """What one panel asks of one character's player."""

    def __init__(
        self,
        sheet: S,
        values: Mapping[str, str],
        mates: Sequence[Mate] = (),
        usual_weapons: Sequence[Mapping[str, Any]] = (),
    ) -> None:
        self.sheet, self.mates, self._usual_weapons = sheet, mates, usual_weapons
        self._values = values
        self.title, self.button = "", tr("OK")
        self.inputs: list[Input] = []
        self.notes: list[Span] = []
        self.bars: list[Bar] = []
        self.dice: tuple[Answer, ...] = ()
        self.complaint = ""
        """What is wrong with the first field that cannot be read. The others are still shown."""

    def text(
        self, key: str, label: str, initial: str = "", example: str = "", kind: Kind = "text"
    ) -> str:
        value = self._values.get(key, initial)
        self.inputs.append(Input(key, label, kind, value, example))
        return value

    def number(self, key: str, label: str, initial: int, least: int, most: int) -> int:
        typed = self._values.get(key, str(initial))
        self.inputs.append(Input(key, label, "number", typed, limits=(least, most)))
        try:
            if least <= (value := whole_number(typed)) <= most:
                return value
        except Refusal:
            pass
        self.complaint = self.complaint or not_in_range(label, typed, least, most)
        return initial

    def switch(self, key: str, label: str, initial: bool = False, tip: str = "") -> bool:
        is_on = self._values.get(key, "on" * initial) == "on"
        self.inputs.append(Input(key, label, "switch", "on" * is_on, tip))
        return is_on

    def choice(self, key: str, label: str, choices: Mapping[str, str], initial: str = "") -> str:
        """A choice that has gone meanwhile is not replaced by another: it could be a target."""
        value = self._values.get(key, initial if initial in choices else next(iter(choices)))
        shown = dict(choices)
        if value not in choices:
            shown[value] = tr("No longer there")
            self.complaint = self.complaint or tr("{field}: choose again.", field=label)
        self.inputs.append(Input(key, label, "choice", value, choices=tuple(shown.items())))
        return value if value in choices else next(iter(choices))

    def mate(
        self, label: str, mates: Sequence[Mate], nobody: str, initial: str = ""
    ) -> Mate | None:
        """One of these or, under the label `nobody`, someone who has no sheet."""
        by_id = {each.other.id: each for each in mates}
        choices = {key: shortened(each.other.name) for key, each in by_id.items()} | {"-": nobody}
        return by_id.get(self.choice("other", label, choices, initial))

    def target(self, nobody: str) -> Mate | None:
        """Opponents come first, and a friend is never the first choice."""
        mates = sorted(self.mates, key=lambda each: not each.is_opponent)
        first = next((each.other.id for each in mates if each.is_opponent), "-")
        return self.mate(tr("Target"), mates, nobody, first)

    def damage(self, example: str, weapon_type: type[W]) -> tuple[str, dict[str, W]]:
        """A hit as the GM says it, and by their ids the weapons that it may name."""
        self.title, self.button = tr("Take a hit"), tr("Hit")
        if not (text := self.text("damage", tr("Damage, or the faces"), example=example)).strip():
            raise Refusal("")
        usual = (weapon_type(id=f"usual:{each['name']}", **each) for each in self._usual_weapons)
        return text, {each.id: each for each in (*usual, *getattr(self.sheet, "weapons", ()))}

    def easier_by(self) -> int:
        return self.number("easier_by", tr("Easier by"), 0, -20, 20)

    def real_dice(self, *rolls: Sequence[int]) -> None:
        """Each roll is given by the sides of its dice. A pool with none needs no faces."""
        if not (rolls := tuple(filter(None, rolls))):
            return
        dice = " / ".join(Need("", "", tuple(sides)).dice_text for sides in rolls)
        example = " / ".join(" ".join(str(1 + n // 3) for n in sides[:8]) for sides in rolls)
        label = tr("Your own {dice}, if you roll real dice", dice=dice)
        typed = self.text("faces", label, example=tr("Such as {example}", example=example))
        try:
            self.dice = tuple(read_answers(typed))
        except Refusal as refusal:
            self.complaint = self.complaint or str(refusal)

    def note(self, text: str) -> None:
        self.notes.append(Span(f"\n{text}" if self.notes else text, "muted"))
