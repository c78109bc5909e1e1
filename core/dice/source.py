"""Where faces come from: typed in from real dice, or rolled by the program."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.errors import Refusal
from woundbox.core.text import number, tr, trn

Faces = tuple[int, ...]


class Called(Struct, frozen=True, omit_defaults=True, tag="called"):
    """What a roll came to, given without its faces."""

    total: int
    successes: bool = False
    """Whether it was given as a count of successes."""


class Typed(Struct, frozen=True, omit_defaults=True, tag="typed"):
    """Numbers as someone typed them. The roll that they are for decides what they mean.

    If they are too few, the rest are asked for or rolled, as a whole roll would be.
    """

    faces: Faces
    total: int | None = None
    """For a lone number: the total that it is, if it is not a face."""
    roll_the_rest: bool = False
    """Have the program roll what is missing, even for someone who rolls their own dice."""


Answer = Faces | bool | Called | Typed
"""One roll. A bool is a verdict (passed or failed), if the players judge it themselves."""
FUDGE = 0
"""The `sides` of a die that shows −1, 0 or 1."""
UNNAMED = -1
"""The `sides` of a die whose size nobody said, and of a called total."""
Mark = Literal[
    "exploded",
    "added",
    "cut",
    "success",
    "penalty",
    "opposing",
    "dropped",
    "rerolled",
    "clamped",
    "called",
]
MARK_WORDS: dict[Mark, str] = {
    "exploded": tr("exploded"),
    "added": tr("added by an explosion"),
    "cut": tr("cut by Grit"),
    "success": tr("a success"),
    "penalty": tr("penalty die"),
    "opposing": tr("the other side’s"),
    "dropped": tr("dropped"),
    "rerolled": tr("rerolled"),
    "clamped": tr("clamped"),
    "called": tr("called, with no faces"),
}


def die_name(sides: int) -> str:
    if sides == UNNAMED:
        return tr("A die")
    return "dF" if sides == FUDGE else f"d{sides}"


def faces_of(sides: int) -> range:
    return range(-1, 2) if sides == FUDGE else range(1, sides + 1)


class Randomness(Protocol):
    """A source of random integers, such as `random.Random`."""

    def randint(self, a: int, b: int) -> int: ...


class Die(Struct, frozen=True, array_like=True):
    """One rolled die, with marks such as "exploded" that say how to show it."""

    sides: int
    face: int
    marks: tuple[Mark, ...] = ()

    @property
    def is_total(self) -> bool:
        """Whether it is no die, but stands where the faces of a called total would be."""
        return "called" in self.marks


def shown_total(total: int) -> Die:
    return Die(UNNAMED, total, ("called",))


def noting_called(text: str, dice: Sequence[Die]) -> str:
    """The words for a roll, which say so if a total stood in for faces."""
    return tr("{roll} (called)", roll=text) if any(die.is_total for die in dice) else text


class Need(Struct, frozen=True):
    """A request for a roll: who rolls, for what purpose, and which dice."""

    who: str
    purpose: str
    sides: tuple[int, ...]
    explode_on: int = 0
    most_added: int = 0
    takes_verdict: bool = False
    key: str = ""
    """What the roll is for, never translated. A step played again finds its own faces by it."""
    takes_total: bool = False
    """Whether a called total will do. Such a roll is made with `Dice.roll_or_total`."""
    success_on: int = 0
    """For a pool: the least face that is a success. A count of successes will then do."""
    so_far: Faces = ()
    """The faces that have been typed already, if they were too few."""
    options: tuple[str, ...] = ()
    """With these it is a choice, which is always asked. Its one face is the number of an option.

    An empty option is not on offer.
    """

    @property
    def dice_text(self) -> str:
        return " + ".join(f"{count}d{sides}" for sides, count in Counter(self.sides).items())

    @property
    def can_explode(self) -> bool:
        return self.most_added > 0 and self.explode_on <= self.sides[0]

    def count_due(self, faces: Sequence[int]) -> int:
        exploding = sum(face >= self.explode_on for face in faces) if self.most_added else 0
        return len(self.sides) + min(self.most_added, exploding)

    def sides_at(self, index: int) -> int:
        return self.sides[min(index, len(self.sides) - 1)]

    def explodes(self, face: int) -> bool:
        return self.most_added > 0 and face >= self.explode_on

    @property
    def counts_successes(self) -> bool:
        return self.success_on > 0

    def totals(self) -> Iterator[range]:
        """What the dice can come to, in stretches that may overlap."""
        count, sides = len(self.sides), self.sides[0]
        if self.success_on:
            yield range(count * (self.success_on == 1), count * (self.success_on <= sides) + 1)
        elif not self.can_explode:
            yield range(count, sum(self.sides) + 1)
        else:
            quiet, loud = range(1, self.explode_on), range(self.explode_on, sides + 1)
            yield from exploding_totals(count, self.most_added, quiet, loud)

    def could_total(self, total: int) -> bool:
        return any(total in stretch for stretch in self.totals())

    def meant_by(self, typed: Typed) -> Faces | Called:
        """A lone number is a total, unless it is the only die's face, explodes or is no total."""
        if typed.total is None or not self.takes_total:
            return typed.faces
        is_face = typed.faces[0] in faces_of(self.sides[0])
        is_alone, is_total = len(self.sides) == 1, self.could_total(typed.total)
        if is_face and self.explodes(typed.faces[0]):
            return typed.faces
        if (is_face and is_alone) or ((is_face or is_alone) and not is_total):
            return typed.faces
        return Called(typed.total)

    @property
    def next_die(self) -> str:
        """Ask for what is missing after `so_far`."""
        loud = [face for face in self.so_far if self.explodes(face)]
        if loud and len(self.so_far) == 1 and self.takes_total and self.could_total(loud[0]):
            return tr(
                "{face} explodes: type the next die, or ={face} if that is the total.", face=loud[0]
            )
        if loud and len(self.so_far) >= len(self.sides):
            return tr("{face} explodes: type the next die.", face=loud[-1])
        return trn(
            "{dice} needs {n} more face: type the next die.",
            "{dice} needs {n} more faces: type the next die.",
            self.count_due(self.so_far) - len(self.so_far),
            dice=self.dice_text,
        )

    def check_each(self, faces: Faces) -> None:
        for index, face in enumerate(faces):
            if face not in faces_of(self.sides_at(index)):
                die = die_name(self.sides_at(index))
                raise Refusal(tr("A {die} cannot show {face}.", die=die, face=number(face)))

    def _check_called(self, called: Called) -> None:
        dice, total = self.dice_text, called.total
        if self.success_on and not called.successes:
            raise Refusal(
                tr("A pool has no total: type its faces, or a count such as 2 successes.")
            )
        if not (self.counts_successes if called.successes else self.takes_total):
            raise Refusal(tr("This roll needs the faces of {dice}.", dice=dice))
        if self.could_total(total):
            return
        if self.counts_successes:
            raise Refusal(
                trn(
                    "{dice} cannot give {n} success.",
                    "{dice} cannot give {n} successes.",
                    total,
                    dice=dice,
                )
            )
        raise Refusal(tr("{dice} cannot come to {n}.", dice=dice, n=number(total)))

    def check(self, answer: Answer) -> None:
        if self.options:
            if answer not in [(face,) for face, label in enumerate(self.options, 1) if label]:
                raise Refusal(tr("A choice comes first. Type only the faces rolled before it."))
            return
        if isinstance(answer, bool):
            if not self.takes_verdict:
                raise Refusal(tr("This roll needs the faces of {dice}.", dice=self.dice_text))
            return
        if isinstance(answer, Typed):
            answer = self.meant_by(answer)
        if isinstance(answer, Called):
            self._check_called(answer)
            return
        self.check_each(answer)
        due, given = self.count_due(answer), len(answer)
        if given != due and self.can_explode:
            raise Refusal(
                trn(
                    "{dice} needs {n} face here, not {given}:"
                    " each {face} or more adds a die, {most} at most.",
                    "{dice} needs {n} faces here, not {given}:"
                    " each {face} or more adds a die, {most} at most.",
                    due,
                    dice=self.dice_text,
                    given=given,
                    face=self.explode_on,
                    most=self.most_added,
                )
            )
        if given != due:
            raise Refusal(
                trn(
                    "{dice} needs {n} face here, not {given}.",
                    "{dice} needs {n} faces here, not {given}.",
                    due,
                    dice=self.dice_text,
                    given=given,
                )
            )

    def throw(self, random: Randomness) -> Faces:
        faces = [*self.so_far, *(random.randint(1, n) for n in self.sides[len(self.so_far) :])]
        while len(faces) < self.count_due(faces):
            faces.append(random.randint(1, self.sides[-1]))
        return tuple(faces)

    def shown(self, faces: Faces) -> list[Die]:
        """Turn the faces into `Die`s, marking those that exploded and those that were added."""
        dice, explosions = [], len(faces) - len(self.sides)
        for index, face in enumerate(faces):
            die = Die(self.sides_at(index), face, ("added",) if index >= len(self.sides) else ())
            if explosions and face >= self.explode_on:
                explosions -= 1
                die = Die(die.sides, face, (*die.marks, "exploded"))
            dice.append(die)
        return dice


def exploding_totals(count: int, most_added: int, quiet: range, loud: range) -> Iterator[range]:
    """The totals for each number of dice that explode. Those score `loud`, and the rest `quiet`."""
    for exploding in range(count + most_added + 1):
        others = count + min(most_added, exploding) - exploding
        if quiet or not others:
            least = exploding * loud.start + others * quiet.start
            yield range(least, exploding * (loud.stop - 1) + others * (quiet.stop - 1) + 1)


class DiceNeeded(Exception):
    """The signal that an action ran out of faces. Ask the user for `need`, and run it again."""

    def __init__(self, need: Need) -> None:
        super().__init__(need)
        self.need = need


class Dice:
    """The source of an action's rolls: first the typed answers in order, then `roller`.

    If there is no `roller`, or it returns None, `DiceNeeded` is raised.
    """

    def __init__(
        self,
        typed: Sequence[Answer] = (),
        roller: Callable[[Need], Answer | None] | None = None,
        *,
        previewing: bool = False,
        only_for: str | None = None,
        dry_run: bool = False,
    ) -> None:
        """With `only_for`, the typed answers are that character's, and `roller` makes the rest."""
        self._only_for, self._by_program = only_for, False
        self.is_trial = previewing or dry_run
        """Whether the action will not be kept."""
        self.given: list[Answer] = []
        """Those of the `answers` that could have been typed."""
        self._typed = typed
        self._roller = roller
        self.is_preview = previewing
        self.answers: list[Answer] = []
        """All the answers so far. Passing them as `typed` to a second run repeats the result."""
        self.needs: list[Need] = []
        """The roll that each of `answers` was for."""

    @property
    def has_typed_left(self) -> bool:
        return len(self.given) < len(self._typed)

    def start_with(self, answers: Sequence[Answer]) -> None:
        """Use these, unless faces were typed. Call it before the first roll."""
        self._typed = self._typed or answers

    @contextmanager
    def by_program(self) -> Iterator[None]:
        """Within this, rolls take no typed faces, and nobody is asked for any."""
        self._by_program = True
        yield
        self._by_program = False

    def ask(self, need: Need) -> Faces | bool | Called:
        if not need.sides:
            return ()
        is_own = self._only_for in (None, need.who) and not self._by_program
        if is_own and self.has_typed_left:
            answer = self._typed[len(self.given)]
            if isinstance(answer, Typed) and not need.options:
                answer = self._finished(need, answer)
            need.check(answer)
        else:
            answer = self._rolled(replace(need, who="") if self._by_program else need)
        assert not isinstance(answer, Typed)
        self.answers.append(answer)
        self.needs.append(need)
        if is_own:
            self.given.append(answer)
        return answer

    def _rolled(self, need: Need) -> Answer:
        answer = self._roller(need) if self._roller else None
        if answer is None:
            raise DiceNeeded(need)
        return answer

    def _finished(self, need: Need, typed: Typed) -> Answer:
        """Only the last roll typed can be unfinished. In a pool, a missing face is a slip."""
        meant = need.meant_by(typed)
        is_last = len(self.given) == len(self._typed) - 1
        if isinstance(meant, Called) or need.takes_verdict or not is_last:
            return meant
        need.check_each(meant)
        if len(meant) >= need.count_due(meant):
            return meant
        # A roll that is nobody's is made by the program.
        return self._rolled(
            replace(need, so_far=meant, who="" if typed.roll_the_rest else need.who)
        )

    def roll(self, need: Need) -> Faces:
        answer = self.ask(need)
        assert isinstance(answer, tuple), "only `ask` takes a verdict or a total"
        return answer

    def roll_or_total(self, need: Need) -> Faces | Called:
        answer = self.ask(need)
        assert not isinstance(answer, bool), "only `ask` takes a verdict"
        return answer

    def roll_unless_previewing(self, need: Need) -> Faces | None:
        """Roll, or return None in a preview with no faces left, so that the preview can go on."""
        if self.is_preview and not self.has_typed_left:
            return None
        return self.roll(need)

    def finish(self) -> None:
        if self.has_typed_left:
            if self.answers:
                raise Refusal(tr("Faces were typed for more rolls than are due."))
            raise Refusal(tr("No roll is due, so there are no faces to type."))
