"""What people write in the cells for weapons, armour and items."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.lone import iapheia, mettle
from woundbox.core.iapheia import sheet as iapheia_sheet
from woundbox.core.mettle import sheet as mettle_sheet
from woundbox.core.roster.reading import Choices, read_roster
from woundbox.core.roster.writing import as_csv, described
from woundbox.core.sheet import Item, NamedRoll, Skill, Track

NOTHING = ["none", "None.", "-", "--", "n/a", "N/A", "—", "no", "No", "nil", "0"]


def read(rules="iapheia", **cells):
    rows = (["Name", *(key.replace("_", " ") for key in cells)], ["Ada", *cells.values()])
    text = "\n".join(",".join(f'"{cell}"' for cell in row) for row in rows)
    roster = read_roster(text, Choices(rules))
    return roster.sheets[0], roster.remarks


def fields(items, *names):
    return [tuple(getattr(item, name) for name in names) for item in items]


@pytest.mark.parametrize("rules", ["iapheia", "mettle"])
@pytest.mark.parametrize("cell", [*NOTHING, "(none)"])
def test_a_cell_that_says_none_makes_no_item(rules, cell):
    ada, remarks = read(rules, Armor=cell, Weapon=cell, Gear=cell, Track=cell)
    assert (ada.armour, ada.weapons, ada.inventory, ada.tracks, remarks) == ((), (), (), (), [])


@pytest.mark.parametrize("cell", NOTHING)
def test_nor_does_it_with_its_other_columns_filled_likewise(cell):
    ada, _ = read(Armor=cell, Armor_PT="0", Worn="no", Damage="-", Damage_type="-", Skills=cell)
    assert (ada.armour, ada.weapons, ada.skills) == ((), (), ())


def test_a_figure_beside_a_name_that_says_none_is_kept():
    ada, _ = read(Weapon="-", Damage="1d4")
    assert fields(ada.weapons, "name", "damage") == [("Weapon", "1d4")]


@pytest.mark.parametrize(
    ("cell", "weapons"),
    [
        ("Greataxe 1d10+1", [("Greataxe", "1d10+1", "")]),
        ("Pistol (2d6), Knife (1d6)", [("Pistol", "2d6", ""), ("Knife", "1d6", "")]),
        ("Axe: d8 + 1; Bow [1d6]", [("Axe", "d8+1", ""), ("Bow", "1d6", "")]),
        ("- Axe 1d8\n- Bow - 1d4", [("Axe", "1d8", ""), ("Bow", "1d4", "")]),
        ("Axe 1d8 and Bow 1d4", [("Axe", "1d8", ""), ("Bow", "1d4", "")]),
        ("Axe 1d8/Bow 1d4", [("Axe", "1d8", ""), ("Bow", "1d4", "")]),
        ("Ball and chain (1d8)", [("Ball and chain", "1d8", "")]),
        ("Greataxe, 1d10", [("Greataxe", "1d10", "")]),
        ("Sword +1 (1d8+1)", [("Sword +1", "1d8+1", "")]),
        ("Colt 45 (2d8 damage, loud)", [("Colt 45", "2d8", "loud")]),
        ("Sword 1d8/1d10", [("Sword", "1d8", "/1d10")]),
        ("2x Dagger (1d4)", [("Dagger", "1d4", "×2")]),
        ("Whip (2 damage)", [("Whip", "2", "")]),
        ("2d4 flail", [("flail", "2d4", "")]),
        ("1d8", [("Weapon", "1d8", "")]),
    ],
)
def test_dice_are_read_from_a_weapon_cell(cell, weapons):
    ada, remarks = read(Weapon=cell)
    assert (fields(ada.weapons, "name", "damage", "note"), remarks) == (weapons, [])


def test_a_preset_or_a_word_gives_the_other_fields():
    ada, _ = read(Weapon="Pistol (3d6), Musket (2d8 bullet)", Armor="Hide (+2 vs melee, smells)")
    assert fields(ada.weapons, "damage", "type") == [("3d6", "bullet"), ("2d8", "bullet")]
    assert fields(ada.armour, "name", "against", "catch") == [("Hide", ("melee",), "smells")]
    bo, _ = read("mettle", Weapon="Sap (2 stun), Pike 5", Armor="Hide (2)", Stat="Stealth 4")
    assert fields(bo.weapons, "name", "damage", "stun") == [("Sap", 2, True), ("Pike", 5, False)]
    assert (bo.armour[0].protection, fields(bo.stats, "name", "dice")) == (2, [("Stealth", 4)])


@pytest.mark.parametrize(
    "cell", ["Hide (+3)", "Hide +3", "+3 Hide", "Hide (3)", "Hide: 3", "Hide (PT +3)", "Hide +3 PT"]
)
def test_a_bonus_is_read_from_an_armour_cell(cell):
    ada, remarks = read(Armor=f"{cell}, Mail vest (+2)")
    assert fields(ada.armour, "name", "bonus", "catch") == [("Hide", 3, ""), ("Mail vest", 2, "")]
    assert remarks == []


@pytest.mark.parametrize(
    ("cell", "items"),
    [
        ("rope, 3x torch", [("rope", 1), ("torch", 3)]),
        ("torch x3; oil (2), and 4 nails", [("torch", 3), ("oil", 2), ("nails", 4)]),
        ("torch (x3), 2 × oil, arrows: 20", [("torch", 3), ("oil", 2), ("arrows", 20)]),
        ("1,000 coins, none", [("coins", 1000)]),
        ("50 ft rope, rope (50 ft)", [("50 ft rope", 1), ("rope (50 ft)", 1)]),
        (
            "flint and steel, 2x4 plank, box 3",
            [("flint and steel", 1), ("2x4 plank", 1), ("box 3", 1)],
        ),
        ("kit (needle, thread)", [("kit (needle, thread)", 1)]),
    ],
)
def test_an_item_cell_is_a_list_with_counts(cell, items):
    ada, remarks = read(Gear=cell)
    assert (fields(ada.inventory, "name", "count"), remarks) == (items, [])


@pytest.mark.parametrize(
    ("rules", "cells", "assumed"),
    [
        ("iapheia", {"Weapon": "Club, Rifle"}, "Club (Damage 1d6) and Rifle (Damage 3d6)"),
        ("iapheia", {"Weapon": "Sword +1"}, "Sword +1 (Damage 1d6)"),
        ("iapheia", {"Weapon": "Javelins (3)"}, "Javelins (3) (Damage 1d6)"),
        ("iapheia", {"Weapon": "Brand 1d8+1d6"}, "Brand 1d8+1d6 (Damage 1d6)"),
        ("iapheia", {"Armor": "Chain (AC 16)"}, "Chain (AC 16) (Armour PT 1)"),
        ("mettle", {"Weapon": "Axe 1d10+1"}, "Axe 1d10+1 (Damage 3)"),
        ("mettle", {"Weapon": "Axe 1d10 + 1"}, "Axe 1d10 + 1 (Damage 3)"),
    ],
)
def test_a_default_is_remarked_on_and_the_name_stays_whole(rules, cells, assumed):
    _, remarks = read(rules, **cells)
    assert remarks == [f"No value was read for these, so a default is used: {assumed}."]


def test_a_damage_column_has_one_value_for_each_weapon():
    one, _ = read(Weapon="Sword, long", Damage="1d8")
    assert fields(one.weapons, "name", "damage") == [("Sword, long", "1d8")]
    two, _ = read(Weapon="Axe, Bow", Damage="1d8 / 1d4", Weapon_2="Sap 1d3")
    assert fields(two.weapons, "name", "damage") == [("Axe", "1d8"), ("Bow", "1d4"), ("Sap", "1d3")]
    assert len({weapon.id for weapon in two.weapons}) == 3


WORDS = [*NOTHING, "Sword", ",", ";", "(2d6)", "1d8", "+2", "3x", "and", "/", "(", "Pistol"]
NAMES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join)


@given(NAMES)
def test_an_export_gives_back_any_name_as_it_was(name):
    shared = {
        "inventory": (Item(id="i", name=name),),
        "tracks": (Track(id="t", name=name),),
        "named_rolls": (NamedRoll(id="r", name=name),),
    }
    sheets = [
        make(
            weapons=(own.Weapon(id="w", name=name),),
            armour=(own.Armour(id="a", name=name),),
            **shared,
            **more,
        )
        for make, own, more in (
            (iapheia, iapheia_sheet, {"skills": (Skill(id="s", name=name),)}),
            (mettle, mettle_sheet, {"stats": (mettle_sheet.Stat(id="s", name=name),)}),
        )
    ]
    roster = read_roster(as_csv(sheets).decode("utf-8-sig"))
    assert list(map(described, roster.sheets)) == list(map(described, sheets))
    assert roster.remarks == []


def test_an_export_gives_back_a_type_that_says_none():
    ada = iapheia(weapons=(iapheia_sheet.Weapon(id="w", name="Glare", type="none"),))
    assert read_roster(as_csv([ada]).decode("utf-8-sig")).sheets[0].weapons[0].type == "none"


@given(NAMES, NAMES, st.sampled_from(["iapheia", "mettle"]))
def test_no_wording_of_an_item_stops_the_import(first, second, rules):
    ada, _ = read(rules, Weapon=first, Armor=second, Gear=f"{first},{second}", Roll=first)
    assert all(each.name for each in (*ada.weapons, *ada.armour, *ada.inventory, *ada.named_rolls))


def test_the_default_for_a_number_that_cannot_be_read_is_named():
    roster = read_roster("Name,Attack\nAda,many", Choices("mettle", remedy="notes"))
    assert "No value was read for these, so a default is used: Attack 3." in roster.remarks
