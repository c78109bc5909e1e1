"""Abilities, magic, money, the pack, scars and the journal, into a roster and out of it."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.lone import iapheia, mettle
from support.whole_characters import NAMESAKE, Namesakes, brawler, wizard
from woundbox.core.errors import Refusal
from woundbox.core.iapheia.sheet import Armour, Weapon
from woundbox.core.registry import SYSTEMS
from woundbox.core.roster.reading import Choices, read_roster
from woundbox.core.roster.writing import as_csv, as_rows, described
from woundbox.core.sheet import Ability, Coin, Item, JournalEntry, Scar, Spell, Track

FIRST_RELEASE = Path(__file__).parent / "first-release.csv"


def read(**cells):
    rows = (["Name", *(key.replace("_", " ") for key in cells)], ["Ada", *cells.values()])
    text = "\n".join(",".join(f'"{cell}"' for cell in row) for row in rows)
    return read_roster(text, Choices("iapheia")).sheets[0]


def again(*sheets):
    roster = read_roster(as_csv(sheets).decode("utf-8-sig"))
    assert (list(map(described, roster.sheets)), roster.remarks) == ([*map(described, sheets)], [])
    return roster.sheets


def test_a_whole_character_comes_back_rested():
    maud, bruno = again(wizard(), brawler())
    assert (maud.templates[0].note, maud.journal[1].at) == (
        wizard().templates[0].note,
        wizard().journal[1].at,
    )
    assert (maud.magic_dice, maud.magic_spent, maud.abilities[0].used) == (3, 0, 0)
    assert (maud.coins[0].amount, bruno.level, bruno.weapons[0].slots) == (1250, 2, 0)


def within(old, new):
    """`new`, with only the keys that `old` has."""
    if isinstance(old, dict):
        return {key: within(value, new[key]) for key, value in old.items()}
    if isinstance(old, list):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_an_export_of_the_first_release_imports_as_it_did():
    """The JSON file is what that release's own `import` printed."""
    roster = read_roster(FIRST_RELEASE)
    old = json.loads(FIRST_RELEASE.with_suffix(".json").read_bytes())
    assert (within(old, list(map(described, roster.sheets))), roster.remarks) == (old, [])
    ilse, tomas = roster.sheets
    assert {each.slots for each in (*ilse.weapons, *ilse.armour, *tomas.weapons)} == {1}
    assert ilse.tracks[0].counts == "used"


def test_an_export_has_no_column_for_what_nobody_uses():
    sheets = read_roster(FIRST_RELEASE).sheets
    first = FIRST_RELEASE.read_text(encoding="utf-8-sig").splitlines()[0]
    assert sorted(as_rows(sheets)[0]) == sorted(first.strip('"').split('","'))
    plain, _ = as_rows([mettle()])
    more, _ = as_rows([mettle(spells=(Spell(id="s", name="Sleep"),), magic_dice=1)])
    assert set(more) - set(plain) == {"Spell", "Magic Dice"}


def test_a_preset_gives_its_slots_to_a_name_but_not_to_an_export():
    ada = read(Weapon="Rifle", Track="Ammunition (6)")
    assert (ada.weapons[0].slots, ada.tracks[0].counts) == (2, "left")
    again(
        iapheia(
            weapons=(Weapon(id="w", name="Rifle"),),
            armour=(Armour(id="a", name="Full plate"),),
            tracks=(Track(id="t", name="Rations"),),
            inventory=(Item(id="i", name="none", small=True),),
        )
    )


@pytest.mark.parametrize(
    ("cells", "coins"),
    [
        ({"Money": "125 silver, 3 gold"}, [(125, "silver"), (3, "gold")]),
        ({"Coins": "30 gp"}, [(30, "gp")]),
        ({"Purse": "1,200gp 5sp and 3 iron bits."}, [(1200, "gp"), (5, "sp"), (3, "iron bits")]),
        ({"Money": "gold: 3,silver 12"}, [(3, "gold"), (12, "silver")]),
        ({"Cash": "$40"}, [(40, "$")]),
        ({"Money": "7.0"}, [(7, "coins")]),
        ({"Gold": "30", "Silver": "1,000", "CP": "-"}, [(30, "gold"), (1000, "silver")]),
        ({"Gold": "30 gp", "Money": "2 gems"}, [(30, "gp"), (2, "gems")]),
        ({"Money": "crowns", "Money_amount": "4"}, [(4, "crowns")]),
        ({"Money": "none"}, []),
    ],
)
def test_money_is_read_as_people_write_it(cells, coins):
    assert [(coin.amount, coin.name) for coin in read(**cells).coins] == coins


@pytest.mark.parametrize("cell", ["lots", "2d6 gp", "12.5 gp", "12,50 gp", "1.000", "-5 gp", "3-4"])
def test_money_is_not_guessed_at(cell):
    with pytest.raises(Refusal, match=r"row 2, column B \(Gold\): .* is not a sum of money"):
        read(Gold=cell)


@pytest.mark.parametrize(
    ("cell", "spells"),
    [
        (
            "Sleep, Light (1 h, dim); Knock",
            [("Sleep", ""), ("Light (1 h, dim)", ""), ("Knock", "")],
        ),
        (
            "Sleep: a foe dozes, briefly\n- Light",
            [("Sleep", "a foe dozes, briefly"), ("Light", "")],
        ),
        ("Sleep: dozes; Light: glows", [("Sleep", "dozes"), ("Light", "glows")]),
        ("Sleep. A foe dozes, or: not.", [("Sleep", "A foe dozes, or: not.")]),
        ("Sees far, but not by day.", [("Sees far, but not by day.", "")]),
        ("word " * 60 + "end", [("word " * 7 + "word…", "word " * 60 + "end")]),
        ("n/a", []),
    ],
)
def test_a_cell_lists_spells_or_abilities_with_their_text(cell, spells):
    ada = read(Spells=cell, Abilities=cell)
    assert [(each.name, each.note) for each in (*ada.spells, *ada.abilities)] == spells * 2


def test_the_other_spellings_that_people_use():
    ada = read(MD="2", Scars="burn, lost ear", Slots_follow="Strength", Diary="Rain.", Lvl="3")
    assert (ada.magic_dice, ada.slots_stat, ada.level, ada.notes) == (2, "str", 3, "")
    assert [*(scar.name for scar in ada.scars), ada.journal[0].text] == [
        "burn",
        "lost ear",
        "Rain.",
    ]
    (rage,) = read(Ability="Rage", Ability_refills="Each day", Ability_only_for="DEX").abilities
    assert (rage.refills, rage.stat) == ("day", "dex")


def test_a_level_or_a_class_still_points_to_iapheia_unless_another_cell_does_not():
    roster = read_roster("Name,Level,Class,HP\nAda,2,Wizard,\nBo,3,Brawler,9")
    assert [(each.rules, each.level) for each in roster.sheets] == [("iapheia", 2), ("mettle", 3)]


WORDS = ["none", "0", "-", "Sleep", ",", ";", ":", "Sleep:", ".", "3", "gp", "and", "(", "=1"]


@settings(max_examples=25)
@given(st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join))
def test_an_export_gives_back_any_name_of_these(name):
    kinds = {"abilities": Ability, "spells": Spell, "scars": Scar, "coins": Coin}
    lists = {of: (kind(id="a", name=name),) for of, kind in kinds.items()}
    again(mettle(journal=(JournalEntry(id="j", name=name, text=name),), **lists))


def test_a_rule_system_keeps_its_own_fields_of_the_same_names(monkeypatch):
    monkeypatch.setitem(SYSTEMS, "namesake", Namesakes())
    ned, _ = again(NAMESAKE, wizard())
    assert (ned.level, ned.coins, ned.gold, ned.abilities[0].rank) == ("adept", 41, 7, 4)
