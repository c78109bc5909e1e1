"""The dice for a step that is played again: its own, as far as they go."""

import contextlib
import random
from collections.abc import Iterable

from woundbox.core.dice.source import Answer, Called, Faces, Need, faces_of
from woundbox.core.errors import Refusal
from woundbox.core.steps import KeptRoll


class OwnDice:
    """Answers each roll with a kept one of its kind. Any die that is missing is rolled from `seed`,
    so that every copy of the sheet comes to the same result.
    """

    def __init__(self, rolls: Iterable[KeptRoll]) -> None:
        self._unused = list(rolls)
        self.seed = ""

    def __call__(self, need: Need) -> Answer:
        faces: Faces = ()
        for roll in self._unused:
            if (roll.sides, roll.key) == (need.sides[0], need.key):
                self._unused.remove(roll)
                with contextlib.suppress(Refusal):
                    need.check(roll.answer)
                    return roll.answer
                if (
                    isinstance(roll.answer, Called)
                    and need.could_total(len(need.sides))
                    and need.success_on
                ):
                    return Called(len(need.sides), successes=True)  # The pool has shrunk.
                faces = roll.answer if isinstance(roll.answer, tuple) else ()
                break
        return self._fitted(need, faces)

    def _fitted(self, need: Need, kept: Faces) -> Faces:
        """The pool has grown or shrunk: drop the last dice, or add some."""
        chance = random.Random(f"{self.seed} {need.key} {need.sides} {kept}")
        faces: list[int] = []
        while len(faces) < need.count_due(faces):
            index, possible = len(faces), faces_of(need.sides_at(len(faces)))
            fits = index < len(kept) and kept[index] in possible
            faces.append(kept[index] if fits else possible[int(chance.random() * len(possible))])
        return tuple(faces)
