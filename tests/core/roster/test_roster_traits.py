"""Traits and Morale, into a roster and out of it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.lone import iapheia, mettle
from woundbox.core.display.traits import trait_text
from woundbox.core.errors import Refusal
from woundbox.core.mettle.sheet import Weapon
from woundbox.core.roster.reading import Choices, read_roster
from woundbox.core.roster.writing import as_csv, as_rows, described
from woundbox.core.sheet import NamedRoll, Trait


def read(heading, cell):
    return read_roster(f'Name,{heading}\nRats,"{cell}"', Choices("iapheia"))


def again(*sheets):
    roster = read_roster(as_csv(sheets).decode("utf-8-sig"))
    assert (list(map(described, roster.sheets)), roster.remarks) == ([*map(described, sheets)], [])


@pytest.mark.parametrize(
    ("cell", "traits"),
    [
        ("Swarm: takes 1 from bullets", ["Swarm|takes at most 1 from bullet|"]),
        ("Swarm (max 2), Flies", ["Swarm|takes at most 2 from every hit|", "Flies||"]),
        ("immune to fire, poison and gas", ["Immune|immune to fire, poison and gas|"]),
        (
            "Immune to Fire, half damage from melee; keen nose",
            ["Immune|immune to fire|", "Resistant|takes half from melee|", "keen nose||"],
        ),
        ("Hide - halved. Not the belly", ["Hide|takes half from every hit|Not the belly"]),
        ("Shy: hides, then bites\nHalf-blind", ["Shy||hides, then bites", "Half-blind||"]),
        ("brave, greedy", ["brave||", "greedy||"]),
        (
            "Half damage from bullets, vulnerable to fire",
            ["Resistant|takes half from bullet|", "vulnerable to fire||"],
        ),
        ("half from everything except fire", ["Resistant|takes half from every hit but fire|"]),
        ("none", []),
    ],
)
def test_a_cell_of_traits_is_read_as_people_write_it(cell, traits):
    found = read("Traits", cell).sheets[0].traits
    assert [f"{each.name}|{trait_text(each)}|{each.note}" for each in found] == traits


def test_a_cap_of_nothing_is_refused():
    with pytest.raises(Refusal, match=r"column B \(Traits\): At most must be .* from 1"):
        read("Traits", "Swarm: at most 0")


@pytest.mark.parametrize(
    ("cell", "dice", "notes"),
    [
        ("7", ["(2d6)<=7"], ""),
        ("7 (9 if led)", ["(2d6)<=7"], "Morale: 7 (9 if led)"),
        ("1d20<=12", ["1d20<=12"], ""),
        ("-", [], ""),
        ("steady", [], "Morale: steady"),
        ("60", [], "Morale: 60"),
    ],
)
def test_morale_becomes_a_named_roll(cell, dice, notes):
    roster = read("Morale", cell)
    (rats,) = roster.sheets
    assert [(each.name, each.dice) for each in rats.named_rolls] == [("Morale", d) for d in dice]
    assert (rats.notes, bool(roster.remarks)) == (notes, bool(notes))


def test_an_export_gives_back_traits_morale_and_a_mettle_weapons_type():
    morale, other = (
        NamedRoll(id="m", name="Morale", dice="(2d6)<=9"),
        NamedRoll(id="o", name="Luck"),
    )
    swarm = Trait(id="s", name="Swarm", effect="cap", most=2, against=("a", "b"), note="Many.")
    rats = iapheia(traits=(swarm, Trait(id="f", name="Flies")), named_rolls=(morale, other))
    weapons = (Weapon(id="a", name="Pistol"), Weapon(id="b", name="Torch", type="fire"))
    again(rats, mettle(weapons=weapons, named_rolls=(other, morale)), mettle(weapons=weapons[::-1]))
    row = dict(zip(*as_rows([rats]), strict=True))
    assert (row["Morale"], row["Roll"]) == ("9", "Luck")


@settings(max_examples=20)
@given(st.lists(st.sampled_from(["none", "-", "half", ":", ",", "(", "immune", "1"]), max_size=3))
def test_any_name_of_a_trait_comes_back_and_any_cell_is_read(words):
    name = " ".join(words)
    again(mettle(traits=(Trait(id="a", name=name), Trait(id="b", name=name, effect="half"))))
    assert len(read("Traits", name).sheets) == 1


def test_a_damage_cell_may_end_in_its_type():
    (ogre,) = read_roster("Name,Health,Dmg\nOgre,20,6 stun").sheets
    assert (ogre.weapons[0].damage, ogre.weapons[0].stun) == (6, True)
    (guard,) = read_roster("Name,PT,Weapon,Damage\nGuard,6,Musket,3d6 (bullet)").sheets
    assert (guard.weapons[0].damage, guard.weapons[0].type) == ("3d6", "bullet")


def test_a_weapon_is_read_from_a_damage_cell_and_takes_the_type_of_its_kind():
    roster = read_roster("Name,PT,Damage\nVesper,6,Whisperlock rifle 3d6\nBo,6,Torch 1d6 fire")
    weapons = [(w.name, w.damage, w.type) for each in roster.sheets for w in each.weapons]
    assert weapons == [("Whisperlock rifle", "3d6", "bullet"), ("Torch", "1d6", "fire")]
