"""What a window asks of a session, and what it is told. All of it is plain data."""

from typing import Literal

from msgspec import Struct

from woundbox.core.dice.source import Answer, Need
from woundbox.core.engine import Outcome
from woundbox.core.play import Action

Choice = Literal["pass anyway", "for everyone", "roll for me", "overwrite"]


class Undo(Struct, frozen=True, tag_field="do", tag=True):
    """Undo the last step that touched the asker."""

    step: str = ""
    """The id of an earlier step to undo instead."""


class Redo(Struct, frozen=True, tag_field="do", tag=True):
    """Redo the last undone step that touched the asker."""


class Request(Struct, frozen=True):
    """One thing to be done. If it needs dice or a choice, it is sent again with them."""

    who: str
    """The id of the sheet or table that asks. It sets the reach of Undo, and who is warned."""
    action: Action | Undo | Redo
    dice: tuple[Answer, ...] = ()
    """The faces known so far, one entry for each roll."""
    choices: tuple[Choice, ...] = ()
    dry_run: bool = False
    """Roll the dice and report the outcome, but change nothing."""
    typing: str = ""
    """Shared by the edits from one spell of typing in a field, which are one step to Undo."""
    by_player: bool = False
    """It comes from the asker's own device: its dice are theirs alone, and so is its Undo."""


class Applied(Struct, frozen=True, tag=True):
    """The request was carried out, or for a dry run, could be."""

    outcome: Outcome
    dice: tuple[Answer, ...] = ()
    """Every roll. Sent again with the same action, they give the same outcome."""
    changed: frozenset[str] = frozenset()
    """The ids of the sheets and tables that changed."""


class Refused(Struct, frozen=True, tag=True):
    """Nothing changed, for this reason."""

    reason: str


class NeedsDice(Struct, frozen=True, tag=True):
    """Nothing changed yet: someone rolls their own dice, and must give the faces."""

    need: Need
    dice: tuple[Answer, ...]
    """The rolls before this one, to be sent again."""


class NeedsChoice(Struct, frozen=True, tag=True):
    """Nothing changed yet: the asker must confirm, by sending the request with `choice`."""

    choice: Choice
    label: str
    title: str
    text: str
    dangerous: bool = False
    """Whether going on harms someone."""


class Deferred(Struct, frozen=True, tag=True):
    """Nothing changed yet: the request waits for the GM, and need not be sent again."""

    reason: str


Response = Applied | Refused | NeedsDice | NeedsChoice | Deferred


class StepSummary(Struct, frozen=True):
    """The step that Undo or Redo would take."""

    name: str
    others: tuple[str, ...]
    """The names of the other characters whom it touches. At a table there are none."""
