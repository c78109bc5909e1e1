"""The GM's table: a group of characters in turn order, with one clock and one log."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from woundbox.core.dice.source import Answer
from woundbox.core.events import Entry
from woundbox.core.fields import choice, several, switch, whole, words
from woundbox.core.records import Id, Record
from woundbox.core.sheet import FIRST_MORNING, TEXT_LENGTH, Clock, Name, RoundSeconds, Sheet
from woundbox.core.text import tr

MOST_MEMBERS = 10_000
MOST_PROMPTS = 1000
Side = Literal["party", "foes", "neutral"]
SIDES: dict[Side, str] = {"party": tr("Party"), "foes": tr("Foes"), "neutral": tr("Neutral")}
Reveals = Literal["name", "words", "all"]
REVEALS: dict[Reveals, str] = {
    "name": tr("the name"),
    "words": tr("name, and wounds in words"),
    "all": tr("everything"),
}
MOST_IN_GROUP = 500


class Member(Record, frozen=True, kw_only=True):
    """One character's seat at a table. Its id is the character's id."""

    path: str | None = None
    """The sheet's file, or None for an extra, who is kept inside the table."""
    side: Annotated[Side, choice(tr("Side"), SIDES)] = "party"
    away: bool = False
    hidden: Annotated[bool, switch(tr("Hidden from players"))] = False
    reveals: Annotated[Reveals, choice(tr("Players see"), REVEALS)] = "words"
    """For someone outside the party who is not hidden."""
    initiative: Annotated[int, whole(tr("Turn"), -99, 999)] | None = None
    last_round: Annotated[int, Meta(ge=0)] = 0
    """The last round of this fight in which the member had a turn; 0 for none."""


class Foe(Record, frozen=True, kw_only=True):
    """An entry of a campaign's bestiary, from which extras are made."""

    sheet: dict[str, Any]
    """The fields of a sheet, without those that a blank one has too."""


class Group(Record, frozen=True, kw_only=True):
    """Some of one kind in a wave. Its id is the id of that `Foe`."""

    count: Annotated[int, whole(tr("How many"), 1, MOST_IN_GROUP)] = 1
    side: Annotated[Side, choice(tr("Side"), SIDES)] = "foes"
    hidden: Annotated[bool, switch(tr("Arrives hidden"), tr("Players do not see them."))] = False

    @property
    def tags(self) -> list[str]:
        """Words for whatever is unusual about them."""
        return [SIDES[self.side]] * (self.side != "foes") + [tr("hidden")] * self.hidden


class Wave(Record, frozen=True, kw_only=True):
    """Those of an encounter who come to the table together."""

    groups: Annotated[tuple[Group, ...], several(tr("Foes"))] = ()
    hidden: Annotated[bool, switch(tr("Arrives hidden"), tr("Players do not see them."))] = False
    sent: bool = False
    """Whether it has come to the table in this run of the encounter."""


class Encounter(Record, frozen=True, kw_only=True):
    """A prepared fight. Its foes have no sheets, and so no clock, until they are sent in."""

    name: Name = ""
    notes: Annotated[str, words(tr("Notes"), most=TEXT_LENGTH)] = ""
    waves: Annotated[tuple[Wave, ...], several(tr("Waves"))] = ()
    was_run: bool = False

    @property
    def called(self) -> str:
        return self.name.strip() or tr("Unnamed encounter")

    @property
    def is_in_play(self) -> bool:
        return any(wave.sent for wave in self.waves)


class Prompt(Record, frozen=True, kw_only=True):
    """An action that waits for an answer, while play goes on."""

    who: Id
    title: str
    action: dict[str, Any]
    asks: Literal["choice", "roll", "approval"]
    """The character's player is asked for a choice or a roll, and the GM for approval."""
    field: str = ""
    """The number in the action that a choice sets."""
    dice: tuple[Answer, ...] = ()
    """What was rolled for an action that waits for approval."""

    def renamed(self, ids: Mapping[str, str]) -> "Prompt":
        """For a copy of the table, whose characters have other ids while the original is open."""

        def within(value: Any, key: str = "") -> Any:
            if isinstance(value, dict):
                return {name: within(each, name) for name, each in value.items()}
            return ids.get(value, value) if key in ("who", "id") and type(value) is str else value

        return replace(self, who=ids.get(self.who, self.who), action=within(self.action))


class Receipt(Record, frozen=True, kw_only=True):
    """Which of one device's numbered requests have applied, so that none does so twice."""

    settled: int = 0
    """The device has had its answer to this request, and to all before it."""
    applied: tuple[int, ...] = ()
    """Of the later ones."""


class Table(Record, frozen=True, kw_only=True):
    """A GM's table: its members in turn order, their shared clock, and the log."""

    name: Name = ""
    clock: Clock = FIRST_MORNING
    round_seconds: RoundSeconds = 6
    round: Annotated[int, Meta(ge=0)] = 0
    """The number of the current round; 0 outside a fight."""
    turn: str | None = None
    warn_for_all: Annotated[bool, switch(tr("Warn for every side"))] = False
    by_side: Annotated[bool, switch(tr("Turn order by side"))] = False
    skip_unable: Annotated[bool, switch(tr("Skip those who cannot act"))] = False
    gm_approves: Annotated[bool, switch(tr("Approve players’ healing and edits"))] = False
    members: Annotated[tuple[Member, ...], Meta(max_length=MOST_MEMBERS)] = ()
    encounters: Annotated[tuple[Encounter, ...], several(tr("Encounters"))] = ()
    bestiary: Annotated[tuple[Foe, ...], several(tr("Bestiary"))] = ()
    prompts: Annotated[tuple[Prompt, ...], Meta(max_length=MOST_PROMPTS)] = ()
    receipts: tuple[Receipt, ...] = ()
    """Saved with the play that they record, so that a crash keeps both or neither."""
    log: tuple[Entry, ...] = ()

    @property
    def called(self) -> str:
        return self.name.strip() or tr("Unnamed table")

    def watched(self) -> set[str]:
        """Return the ids of the members that warnings and triage cover."""
        return {
            member.id
            for member in self.members
            if not member.away and (self.warn_for_all or member.side == "party")
        }


def present_at(table: Table, sheets: Mapping[str, Sheet]) -> list[Sheet]:
    """Return the sheets of the members who are neither Away nor missing."""
    return [sheets[seat.id] for seat in table.members if not seat.away and seat.id in sheets]


def in_turn_order(members: Iterable[Member]) -> tuple[Member, ...]:
    return tuple(sorted(members, key=lambda m: (m.initiative is None, -(m.initiative or 0))))


def opponents_of(sheet: Sheet, table: Table, sheets: Mapping[str, Sheet]) -> list[Sheet]:
    """Return the living characters present on other sides who use the same rule system."""
    sides = {member.id: member.side for member in table.members}
    return [
        each
        for each in present_at(table, sheets)
        if sides[each.id] != sides.get(sheet.id) and each.rules == sheet.rules and not each.dead
    ]
