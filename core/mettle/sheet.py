"""The Mettle character sheet, its records and its house rules."""

import re
from collections import Counter
from typing import Annotated, Literal

from woundbox.core.fields import choice, several, switch, whole
from woundbox.core.records import Record
from woundbox.core.sheet import Ammunition, AttackType, Name, Note, Options, Other, Sheet, Slots
from woundbox.core.text import tr, trc

MOST_HEALTH = 9999
MOST_STUN = 99_999
MOST_POOL = 99

_AT_ZERO = {
    "all": tr("Dying, Unconscious and Maimed"),
    "dying": tr("Dying and Unconscious"),
    "maimed": tr("Maimed, and rolls to stay up"),
}
_HANDS = {"grabbed": tr("Only the Grabbed"), "everyone": tr("Everyone")}


class MettleOptions(Options, frozen=True, kw_only=True):
    """The house rules of a Mettle character."""

    at_zero: Annotated[
        Literal["all", "dying", "maimed"],
        choice(
            tr("At 0 Health or less"),
            _AT_ZERO,
            tr("The game has two rules for 0 Health. A table can use both, or just one."),
        ),
    ] = "all"
    die: Annotated[
        int, whole(trc("one of several dice", "Die"), 2, 100, tr("The size of the dice in a pool."))
    ] = 6
    success_on: Annotated[
        int, whole(tr("Success on"), 1, 100, tr("A die this high is a success."))
    ] = 4
    journeyman: Annotated[
        int, whole(tr("Journeyman difficulty"), 1, 20, tr("Successes that the Mettle roll needs."))
    ] = 2
    armour_stops_stun: Annotated[
        bool, switch(tr("Armour stops Stun"), tr("Protection reduces Stun Damage too."))
    ] = True
    stun_forces_roll: Annotated[
        bool,
        switch(
            tr("Stun forces the roll"),
            tr("Stun Damage at 0 Health or less calls for the Mettle roll."),
        ),
    ] = True
    action_cost: Annotated[
        int,
        whole(
            tr("AP for an action"),
            0,
            999,
            tr("For a grapple, an escape, or an attack with no cost of its own."),
        ),
    ] = 0
    hands_hinder: Annotated[
        Literal["grabbed", "everyone"],
        choice(tr("Occupied hands hinder"), _HANDS, tr("Whose hands cost grappling dice.")),
    ] = "grabbed"


class Weapon(Record, frozen=True, kw_only=True):
    """A Mettle weapon: its fixed damage, whether that is Stun, and its cost in AP."""

    name: Name = tr("Weapon")
    damage: Annotated[int, whole(tr("Damage"), 0, MOST_HEALTH)] = 3
    stun: Annotated[bool, switch(tr("Stun"), tr("It deals Stun Damage, as fists do."))] = False
    cost: Annotated[int, whole(tr("AP cost"), 0, 999)] = 0
    slots: Slots = 1
    ammunition: Ammunition = ""
    note: Note = ""
    type: AttackType = ""


class Armour(Record, frozen=True, kw_only=True):
    """A piece of Mettle armour, which reduces damage and maximum AP while it is worn."""

    worn: Annotated[bool, switch(tr("Worn"))] = True
    name: Name = tr("Armour")
    protection: Annotated[int, whole(tr("Protection"), 0, 999, tr("Taken off damage."))] = 1
    weight: Annotated[int, whole(tr("Weight"), 0, 999, tr("Taken off maximum AP."))] = 0
    slots: Slots = 1
    note: Note = ""


class Stat(Record, frozen=True, kw_only=True):
    """A user-defined stat, rolled as a pool of dice."""

    name: Name = tr("Stat")
    dice: Annotated[int, whole(tr("Dice"), 0, MOST_POOL)] = 3

    @property
    def key(self) -> str:
        """What a roll's @name, or a modifier, knows it by."""
        return re.sub(r"\W+", "_", self.name.strip().casefold())


class MettleSheet(Sheet, frozen=True, kw_only=True, tag="mettle"):
    """The sheet of a character who plays by Mettle rules."""

    options: MettleOptions = MettleOptions()
    max_health: Annotated[int, whole(tr("Health when full"), 1, MOST_HEALTH)] = 10
    health: Annotated[int, whole(tr("Health"), -MOST_HEALTH, MOST_HEALTH, counter=True)] = 10
    stun: Annotated[int, whole(tr("Stun"), 0, MOST_STUN, counter=True)] = 0
    mettle: Annotated[int, whole(tr("Mettle"), 1, MOST_POOL)] = 3
    base_ap: Annotated[int, whole(tr("AP before armour"), 0, 999)] = 6
    ap: Annotated[int, whole(tr("AP"), 0, 999, counter=True)] = 6
    attack: Annotated[int, whole(tr("Attack dice"), 0, MOST_POOL)] = 3
    defence: Annotated[int, whole(tr("Defence dice"), 0, MOST_POOL)] = 3
    hands: Annotated[int, whole(tr("Hands occupied"), 0, 12)] = 0
    stats: Annotated[tuple[Stat, ...], several(tr("Further stats"))] = ()
    stunned: bool = False
    maimed: bool = False
    helpless: bool = False
    woken: bool = False
    """True if Unconscious was removed by hand while its cause remains."""
    steadied: bool = False
    """True if Dying was removed by hand while its cause remains."""
    held_by: tuple[Other, ...] = ()
    holding: tuple[Other, ...] = ()
    weapons: Annotated[tuple[Weapon, ...], several(tr("Weapons"))] = ()
    armour: Annotated[tuple[Armour, ...], several(tr("Armour"))] = ()

    def named_numbers(self) -> dict[str, int]:
        own = {stat.key: stat.dice for stat in self.stats if stat.key}
        names = ("mettle", "attack", "defence", "health", "stun", "ap")
        return {"level": self.level} | own | {name: getattr(self, name) for name in names}

    def stat_titles(self) -> dict[str, str]:
        usual = {"mettle": tr("Mettle"), "attack": tr("Attack"), "defence": tr("Defence")}
        return usual | {stat.key: stat.name for stat in self.stats if stat.key} | usual

    def stat_keys(self) -> dict[str, str]:
        # While it is retyped, a name may be empty or another stat's. Its id then stands in.
        taken = Counter(["", "mettle", "attack", "defence", *(stat.key for stat in self.stats)])
        return {stat.id: stat.key if taken[stat.key] == 1 else stat.id for stat in self.stats}

    def wound_kinds(self) -> dict[str, str]:
        return {
            "damage": tr("Any damage"),
            "down": tr("Damage at 0 Health or less"),
            "stunned": tr("Stunned"),
            "helpless": tr("Helpless"),
        }

    def gear_slots(self) -> list[tuple[int, str]]:
        gear: list[Weapon | Armour] = [*self.weapons, *self.armour]
        return [(each.slots, each.name) for each in gear]
