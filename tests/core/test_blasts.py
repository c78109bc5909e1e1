"""A blast with a thrower and Saves, in both rule systems."""

from msgspec.structs import replace

from support.lone import Party, iapheia, mettle
from woundbox.core.actions.blast import Save
from woundbox.core.iapheia import group, hits
from woundbox.core.iapheia.sheet import IapheiaOptions, Weapon
from woundbox.core.mettle import harm
from woundbox.core.mettle import sheet as of_mettle
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.sheet import Item, Trait

BOMBS = (Item(id="i", name="Bomb", count=1),)
BOMB = group.Blast({"bo": 0, "cy": 0}, "2d6", source="Bomb", thrower="ada", save=Save("save"))


def bomber(**fields):
    return iapheia(weapons=(Weapon(id="w", name="Bomb", ammunition="Bomb"),), **fields)


def lines(party):
    return [f"{entry.name} {entry.line}".strip() for entry in party.table.log]


def test_the_thrower_is_named_spends_ammunition_and_rolls_by_their_own_rules():
    ada = bomber(inventory=BOMBS, options=IapheiaOptions(dice_cap=1))
    party = Party(ada, iapheia("bo"), iapheia("cy"))
    party.do(BOMB, [6, 3], [6], [7])
    assert lines(party) == [
        "Blast from Ada: Bomb",
        "Bo Bomb, 4 damage (Save 6 against 6: 9 halved to 4): Graze",
        "Cy Bomb, 9 damage (Save 7 against 6: failed): Flesh Wound",
    ]
    assert "Ada" not in repr(party["bo"].steps)
    party.refuses(BOMB, saying="Ada has no Bomb left")
    party.refuses(replace(BOMB, thrower="", save=Save("luck")), [1, 1], saying="no stat called")


def test_each_line_is_taken_back_alone_and_a_save_stands_when_played_again():
    party = Party(bomber(inventory=BOMBS), iapheia("bo"), iapheia("cy"))
    party.do(hits.Hit("bo", "1"))
    party.do(BOMB, [5, 5], [1], [20])
    graze, thrown, _, at_cy = party.table.log
    assert party["bo"].has("flesh")
    party.do(TakeBack(None, at_cy.id))
    assert (party["cy"].wounds, party["bo"].has("flesh")) == ((), True)
    party.do(TakeBack(None, graze.id))
    assert (party["bo"].wounds, party["bo"].grazes, party.sheet.inventory[0].count) == ((), 1, 0)
    party.do(TakeBack(None, thrown.id))
    assert (party["bo"].grazes, party.sheet.inventory[0].count) == (1, 1)


def test_a_save_for_nothing_costs_no_grit_and_a_thrower_can_be_caught():
    party = Party(iapheia(grit=1, max_grit=1), iapheia("bo"))
    blast = group.Blast({"ada": 1, "bo": 0}, "3 2", thrower="ada", save=Save("dex", "nothing"))
    party.do(blast, [10], [11])
    assert (party.sheet.grit, party.sheet.grazes, party["bo"].grazes) == (1, 0, 1)
    assert party.sheet.log[-1].line == "0 damage (DEX 10 against 10: 5 avoided): no effect"


def test_in_mettle_the_save_comes_before_protection_and_traits():
    bomb = of_mettle.Weapon(id="w", name="Bomb", cost=4)
    cap = Trait(id="t", name="Stone", effect="cap", most=2, against=("fire",))
    party = Party(
        mettle(weapons=(bomb,)),
        mettle("bo", armour=(of_mettle.Armour(id="a"),), traits=(cap,)),
        mettle("cy", helpless=True, health=0, mettle=20),
    )
    blast = harm.Blast(
        ("bo", "cy"), "9", source="Bomb", type="fire", thrower="ada", save=Save("defence", need=1)
    )
    party.do(blast, [4, 1, 1])
    assert party["bo"].log[-1].line == (
        "Bomb, 2 damage (Defence roll, 1 of 1: 9 halved to 4; Stone: 3 capped at 2)"
    )
    assert (party.sheet.ap, party["cy"].health) == (2, -9)
    assert "gets no defence roll" in party["cy"].log[-1].why
    party.refuses(blast, saying="takes 4 AP")
    party.refuses(replace(blast, who=("bo",), thrower="cy"), saying="cannot act")
    party.refuses(replace(blast, save=Save("luck")), saying="Bo has no stat called “luck”")
    party.do(TakeBack(None, party.table.log[0].id))
    assert (party.sheet.ap, party["bo"].health) == (6, 8)
