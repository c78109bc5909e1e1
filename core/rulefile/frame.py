"""The inputs and variables of one procedure while it runs, and where its dice come from."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from woundbox.core.dice.source import Die
from woundbox.core.errors import Refusal
from woundbox.core.rulefile.body import Body
from woundbox.core.rulefile.formula_parser import OF
from woundbox.core.rulefile.formulas import Dice, Formula
from woundbox.core.rulefile.rulebook import Input, Procedure, Row, Value
from woundbox.core.text import listed, number, tr


class Stopped(Refusal):
    """The rules refused, or went past a limit. A refusal of typed faces is not one of these."""


class Rolled(NamedTuple):
    """The result of a roll."""

    total: int
    dice: Sequence[Die] = ()
    passed: bool = False

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice if not (die.is_total or "rerolled" in die.marks)]

    def answer(self, question: str, face: int) -> int:
        faces = self.faces
        answers = {
            "passed": int(self.passed),
            "showing": faces.count(face),
            "highest": max(faces, default=0),
            "lowest": min(faces, default=0),
            "alike": max(Counter(faces).values(), default=0),
        }
        return answers[question]


class Roller(Protocol):
    """Gives a procedure its dice and the player's choices."""

    def roll(self, dice: str, procedure: Procedure, needs_faces: bool) -> Rolled: ...

    def choose(self, question: str, options: tuple[str, ...], procedure: Procedure) -> int:
        """The index of one option. An empty one is not on offer."""


class Frame:
    """The scope of a procedure's formulas. What it does not know itself, the body does."""

    def __init__(self, body: Body, roller: Roller, procedure: Procedure) -> None:
        self.body, self.procedure, self._roller = body, procedure, roller
        self.values: dict[str, Value] = {}
        self.given: set[str] = set()
        self.results: dict[str, Rolled] = {}
        self.needs_faces = procedure.needs_faces
        self.dice: list[Die] = []
        """Those rolled since the report last took them."""
        self.spare = 0
        """Further dice for the next term, of which the highest count; if under 0, the lowest."""
        self._thrown: dict[Dice, tuple[int, str]] = {}

    def evaluate(self, formula: Formula) -> int:
        self.body.work += formula.size
        return formula.root.value(self)

    def take_dice(self) -> list[Die]:
        dice, self.dice = self.dice, []
        return dice

    def meant_by(self, name: str) -> str:
        """The name itself or, for a choice, what has been chosen. Empty if nothing has."""
        part, _, choice = name.partition(OF)
        chosen = self.values.get(choice or name)
        if not isinstance(chosen, str):
            return name
        return f"{chosen}_{part}" if choice and chosen else chosen

    def target(self, name: str) -> str:
        """What a step changes."""
        if not (meant := self.meant_by(name)):
            raise Stopped(tr("{field} is missing.", field=self.title(name)))
        return meant

    def rows_of(self, name: str) -> Sequence[Row]:
        if isinstance(ticked := self.values.get(name), tuple):
            return [self.body.book.rows[key] for key in ticked]
        return self.body.rows_of(self.target(name))

    def value(self, name: str) -> int:
        own = self.values.get(name)
        if isinstance(own, int):
            return own
        return len(own) if isinstance(own, tuple) else self.body.value(self.meant_by(name))

    def title(self, name: str) -> str:
        own, meant = self._input(name.split(OF)[-1]), self.meant_by(name)
        return own.title if own and meant in (name, "") else self.body.title(meant)

    def _input(self, name: str) -> Input | None:
        return next((each for each in self.procedure.inputs if each.name == name), None)

    def in_words(self, name: str) -> str:
        """What stands for {name} in a step's text."""
        own = self.values.get(name)
        if isinstance(own, tuple):
            return listed([row.title for row in self.rows_of(name)])
        if isinstance(own, str):
            declared = self._input(name)
            return own if declared and declared.kind == "words" else self.body.title(own)
        return self.body.in_words(self.meant_by(name)) if own is None else number(own)

    def ask(self, question: str, name: str, detail: int) -> int:
        if question == "given":
            return int(name in self.given)
        if question == "worth" and isinstance(self.values.get(name), tuple):
            return sum(self.body.evaluate(row.worth) for row in self.rows_of(name))
        if question in ("most", "free", "held", "worth", "treated", "running"):
            meant = self.meant_by(name)
            return self.body.ask(question, meant, detail) if meant else 0
        return self.results.get(name, Rolled(0)).answer(question, detail)

    def includes(self, name: str, option: str) -> bool:
        if (own := self.values.get(name)) is None:
            return self.body.includes(name, option)
        return option in own if isinstance(own, tuple) else own == option

    def throw(self, dice: Dice) -> int:
        count, sides = dice.count.value(self), dice.sides_in(self)
        spare, self.spare = self.spare, 0
        if count < 1:
            self._thrown[dice] = (0, f"0d{sides}")
            return 0
        text = f"{count}d{sides}{dice.modifiers}"
        if spare and not dice.modifiers:
            text = f"{count + abs(spare)}d{sides}{'kh' if spare > 0 else 'kl'}{count}"
        rolled = self.roll(text)
        self._thrown[dice] = (rolled, text)
        return rolled

    def roll(self, text: str) -> int:
        rolled = self._roller.roll(text, self.procedure, self.needs_faces)
        self.dice += rolled.dice
        self.body.work += 20 + len(rolled.dice)
        return rolled.total

    def thrown(self, dice: Dice) -> tuple[int, str]:
        return self._thrown[dice]
