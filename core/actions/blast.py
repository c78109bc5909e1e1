"""What every rule system's blast can have: someone who threw it, and a Save for each victim."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from woundbox.core.actions.pack import spend_ammunition
from woundbox.core.errors import Refusal
from woundbox.core.play import Action, Play, S
from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr
from woundbox.core.traits import halved

OnSuccess = Literal["half", "nothing"]


class Save(Struct, frozen=True):
    """The roll that each victim of a blast makes, and what those who pass it take."""

    stat: str
    on_success: OnSuccess = "half"
    need: int | None = None
    """For a pool: the successes needed. None for the usual number."""


class Saved(Struct, frozen=True):
    """How one victim's Save went. Like a roll to hit, it stands when the hit is judged again."""

    roll: str
    why: str
    takes: Literal["all", "half", "nothing"]

    def lessened(self, amount: int) -> int:
        return {"all": amount, "half": halved(amount), "nothing": 0}[self.takes]

    def explained(self, amount: int) -> str:
        if self.takes == "all":
            return tr("{roll}: failed", roll=self.roll)
        if self.takes == "half":
            return tr("{roll}: {n} halved to {half}", roll=self.roll, n=amount, half=halved(amount))
        return tr("{roll}: {n} avoided", roll=self.roll, n=amount)


def with_causes(text: str, *causes: str) -> str:
    """A hit's words, with what a Save or a trait did to it."""
    said = "; ".join(filter(None, causes))
    return f"{text} ({said})" if said else text


def ask_for_save(play: Play, sheet: Sheet, stat: str, source: str, share: Action) -> None:
    """Leave a victim's Save, and their `share` of the blast after it, to their player."""
    title = tr("{stat} roll against a blast", stat=shortened(stat))
    if source:
        title = tr("{stat} roll against {weapon}", stat=shortened(stat), weapon=shortened(source))
    play.tell(sheet, title, tr("left to the player"))
    play.ask(sheet, title, share)


class Throw(Action, frozen=True):
    """The part of a blast that its thrower's sheet keeps: what it cost them."""

    who: str
    weapon: str = ""

    def run(self, play: Play) -> str:
        self._throw(play, ())
        return tr("Blast")

    def at(self, play: Play, victims: Sequence[Sheet], kind: type[S]) -> S:
        """Make it a part of its own, so that a victim's line can still be taken back alone."""
        play.refuse_if_away(self.who)
        play.living(self.who, kind)
        with play.part(self.who, self):
            self._throw(play, victims)
        return play.get(self.who, kind)

    def pay(self, play: Play) -> None:
        """Spend whatever the rules ask for an attack, besides ammunition."""

    def _throw(self, play: Play, victims: Sequence[Sheet]) -> None:
        sheet = play.living(self.who, Sheet)
        if reason := play.system(sheet).why_unable(sheet):
            raise Refusal(reason)
        self.pay(play)
        left = spend_ammunition(play, sheet, self.weapon)
        others = [victim for victim in victims if victim.id != sheet.id]
        text = tr("Blast from {name}", name=sheet.called)
        play.tell([sheet, *others], text, shortened(self.weapon, 60), why=left)
