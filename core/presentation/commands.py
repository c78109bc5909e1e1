"""Commands: what a button, a menu item or a click offers."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.clock import parse_date, parse_wait
from woundbox.core.fields import whole_number
from woundbox.core.play import Action
from woundbox.core.text import tr

HIT_KEYS, ATTACK_KEYS, CARE_KEYS = "Ctrl+T", "Ctrl+Shift+A", "Ctrl+Shift+F"
"""Shared, so that similar commands have the same shortcut in every rule system."""
PROCEDURES = "procedures"
"""The section for buttons in a row of their own, under the tracks of the Wounds card."""
REST = tr("Rest")
"""The group of the ways to rest."""


class OpenPanel(Struct, frozen=True, tag_field="do", tag=True):
    """Opens the panel of this name, in which the user puts an action together."""

    name: str
    arguments: tuple[str | int, ...] = ()
    rules: str = ""
    """For a table's panel: the rule system that it belongs to, if any."""


NEXT_CHARACTER = OpenPanel("next_character")
"""Its page opens in the window of a new sheet."""


class OpenTab(Struct, frozen=True, tag_field="do", tag=True):
    """Shows one of a sheet's tabs."""

    name: Literal["character", "house_rules"]


class Ask(Struct, frozen=True, kw_only=True, tag_field="do", tag=True):
    """Asks the user for one value, then runs `action` with that value in `field`."""

    title: str
    text: str
    button: str
    action: Action
    field: str
    reads: Literal["whole number", "span", "date", "text"] = "whole number"
    example: str = ""
    initial: str = ""

    def answered(self, typed: str, round_seconds: int, now: int) -> Action:
        """Raises `Refusal` if the text cannot be read."""
        value: int | str
        if self.reads == "text":
            value = typed.strip()
        elif self.reads == "span":
            from woundbox.core.dice.spoken import in_digits

            value = parse_wait(in_digits(typed.lower()), round_seconds, now)
        else:
            value = parse_date(typed) if self.reads == "date" else whole_number(typed)
        return replace(self.action, **{self.field: value})


class ForSelected(Struct, frozen=True, tag_field="do", tag=True):
    """At a table: runs the first selected character's command with this key."""

    rules: str
    key: str


class EditRecord(Struct, frozen=True, tag_field="do", tag=True):
    """Opens one record of a sheet's list for editing, where it stands. With none, it adds one."""

    of: str
    record: str


Intent = EditRecord | Action | OpenPanel | OpenTab | Ask | ForSelected


class Command(Struct, frozen=True):
    """Something that the user can do, for a button, a menu or the palette."""

    key: str
    label: str
    run: Intent
    tip: str = ""
    section: str = ""
    """Where its button goes: the key of a box track or of a card. Empty for no button."""
    primary: bool = False
    keys: str = ""
    """Its keyboard shortcut."""
    short: str = ""
    """The label on its button, if that is shorter than in a menu."""
    group: str = ""
    """Commands with the same group share one button with this label, which opens a menu."""
    is_dim: bool = False
    """Its button is drawn faint, since what it spends has run out."""
