"""Characters who use every part of a sheet, and a rule system with fields of the same names."""

from typing import Annotated

from support.hit_points import HitPoints, PlainSheet
from support.lone import iapheia, mettle
from woundbox.core.clock import DAY, HOUR
from woundbox.core.fields import several, whole, words
from woundbox.core.iapheia import sheet as iapheia_sheet
from woundbox.core.mettle import sheet as mettle_sheet
from woundbox.core.records import Record
from woundbox.core.sheet import (
    Ability,
    Coin,
    Item,
    JournalEntry,
    Name,
    NamedWound,
    Scar,
    Skill,
    Spell,
    Track,
)

BOOK = (
    "You can cast a spell straight from a book or a scroll. It takes a round, and both hands.\n"
    "If you are hurt in that round, Save or the spell turns on you, and the page burns."
)


def wizard(**fields):
    wound = iapheia_sheet.Wound(id="w", kind="flesh", open=False, due=13 * DAY)
    own = {
        "name": "Maud Ferrier",
        "player": "Sam",
        "clock": 11 * DAY + 15 * HOUR,
        "options": iapheia_sheet.IapheiaOptions(encumbrance="target", magic_returns_on=2),
        "stats": iapheia_sheet.Stats(str=7, dex=12, int=16),
        "level": 3,
        "xp": 4200,
        "max_grit": 3,
        "grit": 2,
        "grazes": 1,
        "wounds": (wound,),
        "named_wounds": (NamedWound(id="w", name="ball in the left thigh", day=11),),
        "scars": (Scar(id="s", name="Burnt palm, left", day=4), Scar(id="t", name="Split brow")),
        "templates": (
            Ability(id="a", name="Wizard A", note=BOOK),
            Ability(id="b", name="Wizard B", note="Sense magic nearby.", uses=2, refills="day"),
        ),
        "abilities": (
            Ability(id="a", name="Second wind", roll="1d6+@level", uses=3, used=1),
            Ability(id="b", name="Bookish", note="Reads six tongues.", target=2, stat="int"),
        ),
        "skills": (Skill(id="s", name="Astronomy", note="Southern skies too"),),
        "magic_dice": 3,
        "magic_spent": 1,
        "spells": (
            Spell(id="a", name="Magic Missile", note="One foe takes [sum] + [dice] damage."),
            Spell(id="b", name="Sleep, greater"),
        ),
        "coins": (Coin(id="s", name="silver", amount=1250), Coin(id="g", name="gold")),
        "slots_stat": "str",
        "slots_bonus": -1,
        "weapons": (
            iapheia_sheet.Weapon(
                id="r", name="Rifle", damage="3d6", type="bullet", slots=3, ammunition="Ammunition"
            ),
        ),
        "armour": (iapheia_sheet.Armour(id="c", name="Heavy coat", hampers=1, slots=2),),
        "inventory": (
            Item(id="b", name="Spellbook", each=True),
            Item(id="c", name="Chalk", small=True),
        ),
        "tracks": (
            Track(id="a", name="Ammunition", size=12, marked=5, counts="left"),
            Track(id="s", name="Stress", size=8, marked=2, refills="rest"),
        ),
        "notes": "Owes Oren **two** crowns.",
        "journal": (
            JournalEntry(id="a", name="The mill", text="# Leads\n- a **red** door\n- <i>rats</i>"),
            JournalEntry(id="b", at=10 * DAY + 61, text="Shot at *twice*.\n\n  Hit once."),
        ),
    }
    return iapheia("maud", **own | fields)


def brawler(**fields):
    own = {
        "max_health": 25,
        "health": 18,
        "stun": 12,
        "level": 2,
        "stats": (mettle_sheet.Stat(id="s", name="Brute force", dice=5),),
        "slots_stat": "brute_force",
        "abilities": (Ability(id="a", name="Haymaker", dice=1, scope="attack", refills="scene"),),
        "named_wounds": (NamedWound(id="n", name="cracked rib", day=1),),
        "weapons": (mettle_sheet.Weapon(id="u", name="Unarmed", damage=2, stun=True, slots=0),),
        "coins": (Coin(id="c", amount=8),),
    }
    return mettle("bruno", **own | fields)


class Knack(Record, frozen=True, kw_only=True):
    name: Name = ""
    rank: Annotated[int, whole("Rank", 0, 9)] = 1


class NamesakeSheet(PlainSheet, frozen=True, kw_only=True, tag="namesake"):
    level: Annotated[str, words("Level")] = "novice"
    coins: Annotated[int, whole("Coins", 0, 999)] = 0
    gold: Annotated[int, whole("Gold", 0, 999)] = 0
    skills: Annotated[tuple[str, ...], several("Skills")] = ()
    abilities: Annotated[tuple[Knack, ...], several("Abilities")] = ()
    spells: Annotated[str, words("Spells")] = ""


class Namesakes(HitPoints):
    title = "Namesakes"
    sheet_type = NamesakeSheet


NAMESAKE = NamesakeSheet(
    id="ned",
    name="Ned",
    level="adept",
    coins=41,
    gold=7,
    skills=("Rowing", "Dice"),
    abilities=(Knack(id="k", name="Haggling", rank=4),),
    spells="Only the one",
    scars=(Scar(id="s", name="Rope burn"),),
)
