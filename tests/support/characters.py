"""Two characters some way into a campaign."""

from support.lone import iapheia, mettle
from woundbox.core.iapheia import sheet as iapheia_sheet
from woundbox.core.mettle import sheet as mettle_sheet
from woundbox.core.sheet import Ability, Coin, Item, Scar, Skill, Spell, Track


def wizard(who="ada", **fields):
    usual = {
        "level": 3,
        "xp": 4200,
        "grit": 2,
        "max_grit": 2,
        "stats": iapheia_sheet.Stats(str=8, dex=12, int=15),
        "templates": (
            Ability(id="a", name="Hedge wizard A", note="You can tell any herb by its smell."),
        ),
        "abilities": (
            Ability(
                id="riposte",
                name="Riposte",
                note="When a melee attack misses you, attack back at once.",
                uses=1,
                refills="scene",
            ),
            Ability(id="light", name="Light feet", target=2, stat="dex"),
            Ability(id="omen", name="Omen", roll="1d6+@level", uses=2, refills="day"),
        ),
        "skills": (Skill(id="herbs", name="Herbalism"),),
        "scars": (Scar(id="cheek", name="Sabre cut across the cheek", day=1),),
        "magic_dice": 3,
        "spells": (
            Spell(id="stanch", name="Stanch", note="[dice] people feel no pain for [sum] minutes."),
        ),
        "weapons": (
            iapheia_sheet.Weapon(
                id="pistol", name="Pistol", damage="2d6", type="bullet", ammunition="Shot"
            ),
        ),
        "armour": (iapheia_sheet.Armour(id="coat", name="Heavy coat", hampers=1),),
        "slots_stat": "str",
        "inventory": (
            Item(id="shot", name="Shot", count=4),
            Item(id="chalk", name="Chalk", small=True),
            Item(id="rope", name="Rope"),
        ),
        "coins": (Coin(id="silver", name="silver", amount=125),),
        "tracks": (Track(id="food", name="Rations", size=7, marked=2, counts="left"),),
    }
    return iapheia(who, **usual | fields)


def brawler(who="ada", **fields):
    usual = {
        "max_health": 25,
        "health": 25,
        "mettle": 4,
        "abilities": (
            Ability(id="wind", name="Second wind", note="Heal what you roll.", roll="2d6", uses=1),
        ),
        "weapons": (mettle_sheet.Weapon(id="fists", name="Fists", stun=True, slots=0),),
        "coins": (Coin(id="crowns", name="crowns", amount=12),),
    }
    return mettle(who, **usual | fields)
