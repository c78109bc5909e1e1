"""The Iapheia character sheet, its records and its house rules."""

from typing import Annotated, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import asdict

from woundbox.core.fields import fields_of, several, switch, whole, words
from woundbox.core.iapheia.damage import parse_damage
from woundbox.core.iapheia.harm import HARM_NAMES, MOST_GRAZES, ROWS
from woundbox.core.records import Record
from woundbox.core.sheet import Ammunition, Name, Note, Options, Other, Sheet, Slots
from woundbox.core.text import tr, trc

WoundKind = Literal["flesh", "mortal"]
ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
ROLLED_STATS = (*ABILITIES, "attack", "defence", "save")
_WEEK = 7 * 24 * 60
_Int = int  # Inside Stats, `int` is a field.


class IapheiaOptions(Options, frozen=True, kw_only=True):
    """The house rules of an Iapheia character."""

    explode_on: Annotated[
        int, whole(tr("Dice explode on"), 2, 100, tr("A damage die this high adds another die."))
    ] = 6
    dice_cap: Annotated[
        int,
        whole(tr("Dice cap"), 1, 10, tr("Explosions stop at this many times the starting dice.")),
    ] = 2
    aid_window_minutes: Annotated[
        int,
        whole(
            tr("Minutes until a wound worsens"),
            1,
            _WEEK,
            tr("First aid must finish within this time of the injury."),
        ),
    ] = 60
    aid_minutes: Annotated[
        int, whole(tr("Minutes of first aid"), 1, _WEEK, tr("How long first aid takes."))
    ] = 10
    healing_die: Annotated[
        int, whole(tr("Healing die"), 1, 100, tr("Rolled for the days of each step of healing."))
    ] = 6
    penalty_die: Annotated[
        int, whole(tr("Penalty die"), 1, 100, tr("What a wound adds to attacks and checks."))
    ] = 6
    penalties_stack: Annotated[
        bool, switch(tr("Penalties stack"), tr("Off: wounds add one penalty die at most."))
    ] = True

    def most_added(self, dice: int) -> int:
        return dice * (self.dice_cap - 1)


class Stats(Struct, frozen=True, kw_only=True):
    """An Iapheia character's six abilities, with Attack, Defence, Save and Movement."""

    str: Annotated[_Int, whole(tr("STR"), 0, 99)] = 10
    dex: Annotated[_Int, whole(tr("DEX"), 0, 99)] = 10
    con: Annotated[_Int, whole(tr("CON"), 0, 99)] = 10
    int: Annotated[_Int, whole(tr("INT"), 0, 99)] = 10
    wis: Annotated[_Int, whole(tr("WIS"), 0, 99)] = 10
    cha: Annotated[_Int, whole(tr("CHA"), 0, 99)] = 10
    attack: Annotated[_Int, whole(tr("Attack"), 0, 99)] = 11
    defence: Annotated[_Int, whole(tr("Defence"), 0, 99)] = 10
    save: Annotated[_Int, whole(trc("saving throw", "Save"), 0, 99)] = 6
    movement: Annotated[_Int, whole(tr("Movement"), 0, 999)] = 12


class Weapon(Record, frozen=True, kw_only=True):
    """An Iapheia weapon: its damage and its attack type."""

    name: Name = tr("Weapon")
    damage: Annotated[
        str, words(tr("Damage"), tr("Dice such as 2d6+1, or a number."), check=parse_damage)
    ] = "1d6"
    type: Annotated[
        str, words(tr("Type"), tr("What armour must work against: melee, bullet or your own."))
    ] = "melee"
    slots: Slots = 1
    ammunition: Ammunition = ""
    note: Note = ""


class Armour(Record, frozen=True, kw_only=True):
    """A piece of Iapheia armour: its bonus to the Pain Threshold, and its drawbacks."""

    worn: Annotated[bool, switch(tr("Worn"))] = True
    name: Name = tr("Armour")
    bonus: Annotated[int, whole(tr("PT"), 0, 99, tr("What it adds to the Pain Threshold."))] = 1
    against: Annotated[
        tuple[str, ...], several(tr("Only against"), tr("Attack types; leave it empty for all."))
    ] = ()
    hampers: Annotated[int, whole(tr("Hampers"), 0, 99, tr("What it takes off Movement."))] = 0
    breakable: Annotated[bool, switch(tr("Can break"))] = False
    broken: Annotated[bool, switch(tr("Broken"))] = False
    slots: Slots = 1
    catch: Annotated[str, words(tr("Other catch"), most=2000)] = ""


class Wound(Record, frozen=True, kw_only=True):
    """A Flesh or Mortal Wound, which is either open or stable."""

    kind: WoundKind
    open: bool
    due: int | None
    """The game time at which it worsens (if open) or heals a step (if stable).

    None until the days of healing are rolled.
    """


class Task(Struct, frozen=True):
    """What a character is doing until `due`: treating `patient`, or resting if there is none."""

    due: int
    patient: Other | None = None


class Aid(Struct, frozen=True):
    """The first aid that a character is receiving from `medic`, which finishes at `due`."""

    due: int
    medic: Other


class IapheiaSheet(Sheet, frozen=True, kw_only=True, tag="iapheia"):
    """The sheet of a character who plays by Iapheia rules."""

    hindrance: ClassVar[tuple[int, int]] = (1, -1)

    options: IapheiaOptions = IapheiaOptions()
    stats: Stats = Stats()
    base_pt: Annotated[int, whole(tr("Base PT"), 1, 999, tr("A human starts with 6."))] = 6
    max_grit: Annotated[int, whole(tr("Grit when full"), 0, 99)] = 0
    grit: Annotated[int, whole(tr("Grit"), 0, 99, counter=True)] = 0
    grazes: Annotated[int, whole(tr("Grazes"), 0, MOST_GRAZES, counter=True)] = 0
    wounds: tuple[Wound, ...] = ()
    task: Task | None = None
    aid: Aid | None = None
    weapons: Annotated[tuple[Weapon, ...], several(tr("Weapons"))] = ()
    armour: Annotated[tuple[Armour, ...], several(tr("Armour"))] = ()

    def named_numbers(self) -> dict[str, int]:
        return asdict(self.stats) | {"level": self.level, "grit": self.grit, "grazes": self.grazes}

    def stat_titles(self) -> dict[str, str]:
        fields = fields_of(Stats)
        return {stat: fields[stat].title for stat in ROLLED_STATS}

    def wound_kinds(self) -> dict[str, str]:
        return {kind: HARM_NAMES[kind] for kind in ROWS if kind != "death"}

    def gear_slots(self) -> list[tuple[int, str]]:
        gear: list[Weapon | Armour] = [*self.weapons, *self.armour]
        return [(each.slots, each.name) for each in gear]

    def has(self, kind: WoundKind) -> bool:
        return any(wound.kind == kind for wound in self.wounds)
