"""The fields and records that every character has, whatever the rule system."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from woundbox.core.clock import LAST_MOMENT, MORNING
from woundbox.core.events import Entry
from woundbox.core.fields import (
    LIST_LENGTH,
    NAME_LENGTH,
    choice,
    fields_of,
    one_of,
    several,
    switch,
    whole,
    words,
)
from woundbox.core.records import Record
from woundbox.core.steps import KeptStep
from woundbox.core.text import tr, trc

NOTES_LENGTH = 200_000
TEXT_LENGTH = 20_000
MOST_MAGIC_DICE = 20
MOST_AMOUNT = 99_999_999
PORTRAIT_BYTES = 1_000_000
FIRST_MORNING = MORNING

Name = Annotated[str, words(tr("Name"))]
Note = Annotated[str, words(tr("Note"), most=2000)]
Text = Annotated[str, words(tr("Text"), most=TEXT_LENGTH)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Clock = Annotated[int, Meta(ge=0, le=LAST_MOMENT)]
RoundSeconds = Annotated[
    int, whole(tr("Seconds in a round"), 1, 600, tr("How far the clock moves with each round."))
]
RollKind = Literal["attack", "check", "defence"]
Scope = Literal["all", "active", "attack", "check", "defence"]
SCOPES = {
    "all": tr("every roll"),
    "active": tr("attacks and checks"),
    "attack": tr("attacks"),
    "check": tr("checks"),
    "defence": tr("defence and saves"),
}


Refill = Literal["by hand", "scene", "rest", "day"]
REFILLS = {
    "by hand": tr("by hand"),
    "scene": tr("each Scene"),
    "rest": tr("with a rest"),
    "day": tr("each day"),
}
_TRACK_COUNTS = {"used": tr("what is used"), "left": tr("what is left")}
_TRAIT_EFFECTS = {
    "none": tr("as usual"),
    "immune": tr("immune"),
    "half": tr("halved"),
    "cap": tr("capped"),
}
_ENCUMBRANCE = {
    "reminder": tr("Only a reminder"),
    "dice": tr("Worse dice"),
    "target": tr("A harder target"),
}


def _stats(sheet: "Sheet") -> Mapping[str, str]:
    return {"": tr("no stat"), **sheet.stat_titles()}


def _any_stat(sheet: "Sheet") -> Mapping[str, str]:
    return {"": tr("any stat"), **sheet.stat_titles()}


def _wound_kinds(sheet: "Sheet") -> Mapping[str, str]:
    return {"": tr("never"), **sheet.wound_kinds()}


def _supplies(sheet: "Sheet") -> Mapping[str, str]:
    """What the character has most of comes first. Then the usual names, and weapons to throw."""
    items = sorted(sheet.inventory, key=lambda item: -item.count)
    names = [track.name for track in sheet.tracks] + [item.name for item in items]
    names += [tr("Shot"), tr("Shells"), tr("Arrows"), tr("Bolts"), tr("Stones")]
    names += [weapon.name for weapon in getattr(sheet, "weapons", ())]
    return {"": tr("none"), **{name: name for name in names if name}}


def _readable_dice(text: str) -> None:
    from woundbox.core.dice import notation

    if text.strip() and "@" not in text:  # Which names are known depends on the sheet.
        notation.parse(text)


DiceModifier = Annotated[int, whole(tr("Dice"), -20, 20)]
TargetModifier = Annotated[int, whole(tr("Target"), -20, 20)]
AppliesTo = Annotated[Scope, choice(tr("Applies to"), SCOPES)]
OnlyStat = Annotated[
    str, one_of(tr("Only for"), _any_stat, tr("Rolls of this stat, and no others."))
]
Refills = Annotated[Refill, choice(tr("Refills"), REFILLS)]
Used = Annotated[int, whole(tr("Used"), 0, 999, counter=True)]
Slots = Annotated[int, whole(tr("Slots"), 0, 99, tr("What it takes up in the pack."))]
AttackType = Annotated[str, words(tr("Type"), tr("For traits to work against, such as fire."))]
Ammunition = Annotated[
    str,
    one_of(
        tr("Ammunition"),
        _supplies,
        tr("An item, a track, or the weapon itself if it is thrown. Each attack spends one."),
    ),
]


class Other(Record, frozen=True, kw_only=True):
    """A reference to a character, who may have a sheet or be just a name."""

    name: str = ""

    @classmethod
    def named(cls, name: str) -> "Other":
        name = " ".join(name.split())[:NAME_LENGTH]
        key = name.lower()[:NAME_LENGTH] or "someone"
        return cls(id=f"name:{key}", name=name or tr("Someone"))

    @property
    def is_a_name(self) -> bool:
        return self.id.startswith("name:")


class TurnMark(Struct, frozen=True):
    """The start or the end of one character's turn."""

    of: Other
    edge: Literal["start", "end"]


class Hazard(Record, frozen=True, kw_only=True):
    """A hazard that the user added by hand, with its modifiers and its duration."""

    name: Name = ""
    note: Note = ""
    kind: str = ""
    """The key of a hazard in the rule system, whose effect this one then has; or empty."""
    dice: DiceModifier = 0
    target: TargetModifier = 0
    scope: AppliesTo = "all"
    stat: OnlyStat = ""
    due: int | None = None
    in_rounds: bool = False
    for_scene: bool = False
    until_turn: TurnMark | None = None

    def applies_to(self, roll: RollKind, stat: str = "") -> bool:
        if self.stat:
            return self.stat == stat
        return self.scope in ("all", roll) or (self.scope == "active" and roll != "defence")


class Item(Record, frozen=True, kw_only=True):
    """An item, or a stack of items, in the inventory."""

    name: Name = tr("Item")
    count: Annotated[int, whole(tr("Count"), 0, 999_999, counter=True)] = 1
    slots: Annotated[
        int, whole(tr("Slots"), 0, 99, tr("For the whole stack, unless “For each” is ticked."))
    ] = 1
    each: Annotated[bool, switch(tr("For each"), tr("Every one takes that many slots."))] = False
    small: Annotated[bool, switch(tr("Small"), tr("Small things share a slot."))] = False
    note: Note = ""

    @property
    def idle_fields(self) -> set[str]:
        return {"slots", "each"} if self.small else set()

    @property
    def slots_in_all(self) -> int:
        """A stack of which none is left takes no room."""
        return self.slots * (self.count if self.each else min(1, self.count))


class Coin(Record, frozen=True, kw_only=True):
    """One kind of money, and how much of it the character has."""

    name: Name = tr("coins")
    amount: Annotated[int, whole(tr("Amount"), 0, MOST_AMOUNT, counter=True)] = 0


class Track(Record, frozen=True, kw_only=True):
    """A user-defined row of boxes, such as ammunition or stress."""

    name: Name = tr("Track")
    size: Annotated[int, whole(tr("Boxes"), 1, 999)] = 6
    marked: Used = 0
    counts: Annotated[Literal["used", "left"], choice(tr("Shows"), _TRACK_COUNTS)] = "used"
    refills: Refills = "by hand"


class Ability(Record, frozen=True, kw_only=True):
    """An ability or a class template. Its roll, standing modifier and uses are each optional."""

    name: Name = ""
    note: Text = ""
    roll: Annotated[
        str,
        words(trc("a roll of dice", "Roll"), tr("Such as 1d6+@level."), 1000, _readable_dice),
    ] = ""
    heals: Annotated[bool, switch(tr("The roll heals"))] = False
    dice: DiceModifier = 0
    target: TargetModifier = 0
    scope: AppliesTo = "all"
    stat: OnlyStat = ""
    uses: Annotated[int, whole(tr("Uses"), 0, 99, tr("0 for no limit."))] = 0
    used: Used = 0
    refills: Refills = "rest"

    @property
    def modifier(self) -> Hazard:
        """Its standing modifier, which works like a hazard's."""
        effect = {name: getattr(self, name) for name in ("dice", "target", "scope", "stat")}
        return Hazard(id=self.id, name=self.name, **effect)

    @property
    def idle_fields(self) -> set[str]:
        idle = set() if self.uses else {"used", "refills"}
        if not (self.dice or self.target):
            return idle | {"scope", "stat"}
        return idle | {"scope"} if self.stat else idle


class Trait(Record, frozen=True, kw_only=True):
    """Something true of a creature. It may lessen the damage of one attack type, or of all."""

    name: Name = ""
    effect: Annotated[
        Literal["none", "immune", "half", "cap"], choice(tr("Damage"), _TRAIT_EFFECTS)
    ] = "none"
    most: Annotated[int, whole(tr("At most"), 1, 9999, tr("The most that one hit does."))] = 1
    against: Annotated[
        tuple[str, ...],
        several(tr("Only against"), tr("Attack types, such as bullet or not fire. Empty for all.")),
    ] = ()
    note: Note = ""

    @property
    def idle_fields(self) -> set[str]:
        return {"none": {"most", "against"}, "cap": set()}.get(self.effect, {"most"})


class Skill(Record, frozen=True, kw_only=True):
    """Something that a character has learned."""

    name: Name = ""
    note: Note = ""


class Spell(Record, frozen=True, kw_only=True):
    """A spell that is cast with Magic Dice."""

    name: Name = ""
    note: Annotated[
        str, words(tr("Text"), tr("[sum] and [dice] are filled in when it is cast."), TEXT_LENGTH)
    ] = ""


class LastCast(Struct, frozen=True):
    """The spell that was cast last, and the faces of its Magic Dice."""

    spell: str
    faces: Annotated[tuple[int, ...], Meta(max_length=MOST_MAGIC_DICE)]


class Scar(Record, frozen=True, kw_only=True):
    """What is left of a wound that has healed."""

    name: Name = ""
    day: Annotated[int, whole(tr("Day"), 0, 999_999, tr("When it happened; 0 for long ago."))] = 0


class NamedWound(Record, frozen=True, kw_only=True):
    """The player's words for a wound. Where the rules keep each wound, it has that one's id."""

    name: Name = ""
    day: Annotated[int, Meta(ge=0, le=999_999)] = 0
    healed: bool = False
    """It stays until the player has kept it as a scar or let it fade."""


class JournalEntry(Record, frozen=True, kw_only=True):
    """One dated entry of a character's journal."""

    at: Annotated[int, whole(tr("Date"), 0, LAST_MOMENT)] = FIRST_MORNING
    name: Annotated[str, words(tr("Title"))] = ""
    text: Annotated[str, words(tr("Text"), most=NOTES_LENGTH)] = ""


class NamedRoll(Record, frozen=True, kw_only=True):
    """A roll in dice notation, saved on the sheet under a name."""

    name: Name = trc("a roll of dice", "Roll")
    dice: Annotated[str, words(tr("Dice"), tr("Such as 4d6kh3 or 1d20<=@dex."), most=1000)] = "1d20"

    @property
    def in_brief(self) -> str:
        """To read, not to type: `(2d6)<=7` is 2d6≤7."""
        bare = re.sub(r"^\((\w+)\)(?=[<>])", r"\1", self.dice)
        return bare.replace("<=", "≤").replace(">=", "≥")


class RollTable(Record, frozen=True, kw_only=True):
    """A user's own table, as of lasting injuries. Its rows are kept as they were typed."""

    name: Name = ""
    rows: Annotated[
        str,
        words(
            tr("Rows"),
            tr("1-3 Only a bruise\n4-5 scar: Notched ear\n6 hazard: Limp; -1; 3 days"),
            TEXT_LENGTH,
        ),
    ] = ""
    dice: Annotated[
        str, words(tr("Dice"), tr("2d6, or empty for one die"), 200, _readable_dice)
    ] = ""
    on_wound: Annotated[
        str,
        one_of(
            tr("Rolls by itself after"),
            _wound_kinds,
            tr("It is rolled whenever such a wound lands."),
        ),
    ] = ""

    @property
    def called(self) -> str:
        return self.name.strip() or tr("Roll table")


class Options(Struct, frozen=True, kw_only=True):
    """The house rules that every rule system has. Each system's subclass adds its own."""

    round_seconds: RoundSeconds = 6
    rest_minutes: Annotated[
        int, whole(tr("Minutes of rest"), 1, 7 * 24 * 60, tr("How long a short rest takes."))
    ] = 10
    night_hours: Annotated[
        int,
        whole(
            tr("Hours of a night’s rest"), 1, 24, tr("It refills Magic Dice and daily uses too.")
        ),
    ] = 8
    small_per_slot: Annotated[
        int, whole(tr("Small things in a slot"), 1, 1000, tr("A stack counts as one thing."))
    ] = 10
    encumbrance: Annotated[
        Literal["reminder", "dice", "target"],
        choice(tr("Encumbered gives"), _ENCUMBRANCE, tr("For carrying more than the slots hold.")),
    ] = "reminder"
    encumbrance_by: Annotated[
        int, whole(tr("Encumbered by"), 1, 20, tr("How many dice worse, or how much harder."))
    ] = 1
    encumbrance_per_slot: Annotated[
        bool, switch(tr("Encumbered for each slot"), tr("That much for each slot too many."))
    ] = False
    encumbrance_scope: Annotated[
        Scope, choice(tr("Encumbered applies to"), SCOPES, tr("The rolls that it hinders."))
    ] = "active"
    magic_die: Annotated[int, whole(tr("Magic Die"), 2, 100, tr("The size of a Magic Die."))] = 6
    magic_returns_on: Annotated[
        int, whole(tr("Magic Dice return on"), 0, 100, tr("A die this low or lower is not spent."))
    ] = 3
    mishap_on: Annotated[
        int, whole(tr("Alike for a mishap"), 2, 21, tr("This many Magic Dice with one face."))
    ] = 2
    doom_on: Annotated[
        int, whole(tr("Alike for a doom"), 2, 21, tr("This many Magic Dice with one face."))
    ] = 3


class Sheet(Record, frozen=True, kw_only=True, tag_field="rules"):
    """One character's sheet. Each rule system has a subclass, tagged with the system's key."""

    hindrance: ClassVar[tuple[int, int]] = (-1, 1)
    """The signs of a hazard's dice and of its target that make a roll harder by these rules."""

    carried_system: ClassVar[Any] = None
    """The `RuleSystem` of a sheet that carries its rules with it, in place of a registered one."""

    name: Name = ""
    player: Annotated[str, words(tr("Player"))] = ""
    concept: Annotated[str, words(tr("Concept"), tr("A few words, shown under the name."))] = ""
    clock: Clock = FIRST_MORNING
    scene: Annotated[int, Meta(ge=1)] = 1
    dead: bool = False
    own_dice: Annotated[bool, switch(tr("My own dice"), tr("Ask for the faces at every roll."))] = (
        False
    )
    options: Options = Options()
    hazards: Annotated[tuple[Hazard, ...], several(tr("Hazards"))] = ()
    level: Annotated[int, whole(tr("Level"), 0, 99, counter=True)] = 1
    xp: Annotated[int, whole(tr("XP"), 0, MOST_AMOUNT, counter=True)] = 0
    templates: Annotated[tuple[Ability, ...], several(tr("Class templates"))] = ()
    abilities: Annotated[tuple[Ability, ...], several(tr("Abilities"))] = ()
    skills: Annotated[tuple[Skill, ...], several(tr("Skills"))] = ()
    traits: Annotated[tuple[Trait, ...], several(tr("Traits"))] = ()
    refill_due: int | None = None
    """The midnight at which the uses that refill each day come back, while any is spent."""
    magic_dice: Annotated[int, whole(tr("Magic Dice"), 0, MOST_MAGIC_DICE)] = 0
    magic_spent: Annotated[int, whole(tr("Magic Dice spent"), 0, MOST_MAGIC_DICE, counter=True)] = 0
    spells: Annotated[tuple[Spell, ...], several(tr("Spells"))] = ()
    last_cast: LastCast | None = None
    named_wounds: Annotated[tuple[NamedWound, ...], Meta(max_length=LIST_LENGTH)] = ()
    scars: Annotated[tuple[Scar, ...], several(tr("Scars"))] = ()
    slots: Annotated[int, whole(tr("Inventory slots"), 0, 999)] = 10
    slots_stat: Annotated[
        str, one_of(tr("Slots follow"), _stats, tr("There are as many slots as this stat."))
    ] = ""
    slots_bonus: Annotated[int, whole(tr("Further slots"), -99, 99, tr("Added to that stat."))] = 0
    coins: Annotated[tuple[Coin, ...], several(tr("Money"))] = ()
    inventory: Annotated[tuple[Item, ...], several(tr("Inventory"))] = ()
    tracks: Annotated[tuple[Track, ...], several(tr("Box tracks"))] = ()
    named_rolls: Annotated[tuple[NamedRoll, ...], several(tr("Named rolls"))] = ()
    roll_tables: Annotated[tuple[RollTable, ...], several(tr("Roll tables"))] = ()
    notes: Annotated[str, words(tr("Notes"), most=NOTES_LENGTH)] = ""
    journal: Annotated[tuple[JournalEntry, ...], several(tr("Journal"))] = ()
    portrait: Annotated[bytes, Meta(title=tr("Portrait"), max_length=PORTRAIT_BYTES)] = b""
    portrait_frame: Annotated[
        tuple[Percent, Percent, Annotated[int, Meta(ge=100, le=400)]],
        Meta(title=tr("Portrait’s frame")),
    ] = (50, 25, 100)
    """How far across and down the picture its frame lies, and the zoom, all in per cent."""
    log: tuple[Entry, ...] = ()
    steps: tuple[KeptStep, ...] = ()

    @property
    def rules(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def called(self) -> str:
        return self.name.strip() or tr("Unnamed")

    @property
    def played_by(self) -> str:
        return self.player.strip() or tr("player")

    @property
    def as_other(self) -> Other:
        return Other(id=self.id, name=self.called)

    def named_numbers(self) -> dict[str, int]:
        """Return the numbers that a roll can refer to as @name."""
        return {}

    def stat_titles(self) -> dict[str, str]:
        """The title of each stat that is rolled, by its key in `named_numbers`."""
        return {}

    def stat_keys(self) -> dict[str, str]:
        """The key of each stat that the user can rename, by the id of its record."""
        return {}

    def wound_kinds(self) -> dict[str, str]:
        """The title of each kind of wound at which a roll table can be rolled, by its key."""
        return {}

    def gear_slots(self) -> list[tuple[int, str]]:
        """The slots and the name of each weapon and piece of armour."""
        return []

    def rolls_text(self, hazard: Hazard) -> str:
        """The rolls that a modifier applies to, in words."""
        if hazard.stat:
            return tr("{stat} rolls", stat=self.stat_titles().get(hazard.stat, hazard.stat))
        return SCOPES[hazard.scope]


def shared_part(sheet: Sheet) -> Sheet:
    """The sheet for shared code to read. Any field that its system has redeclared is empty."""
    blanks = redeclared(sheet)
    return replace(sheet, **blanks) if blanks else sheet


def redeclared(sheet: Sheet) -> dict[str, Any]:
    """The defaults of the shared fields whose names a rule system uses for something of its own.

    One that was written before `skills` or `coins` was a shared field may well do so.
    """
    kind: Any = type(sheet)
    return _redeclared(kind)


@lru_cache(maxsize=64)
def _redeclared(kind: type[Sheet]) -> dict[str, Any]:
    blank, own = Sheet(id=""), fields_of(kind)
    return {
        name: getattr(blank, name)
        for name, field in fields_of(Sheet).items()
        if name != "options" and own[name].annotation != field.annotation
    }
