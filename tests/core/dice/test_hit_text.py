"""Reading a hit as the GM says it."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.lone import Party, iapheia
from woundbox.core.dice.hit_text import KnownWeapon, read_hit
from woundbox.core.dice.source import Called, Dice, Typed
from woundbox.core.errors import Refusal
from woundbox.core.iapheia.hits import Hit

WEAPONS = [
    KnownWeapon(name, name, damage, f"{name} {damage}, melee")
    for name, damage in {
        "Knife": "1d6",
        "Knuckledusters": "1d6",
        "Two-handed weapon": "1d10",
        "Pistol": "2d6",
        "Colt 45": "2d6+1",
        "9mm Lüger": "2d6",
        "Sword": "4",
        "Stun baton": "2",
        "7": "3d6",
    }.items()
]
KINDS = {"melee": "melee", "stun": "stun", "no type": ""}


def read(text):
    return read_hit(text, WEAPONS, KINDS, takes_grit=True, takes_later=True)


def lone(n, total=None):
    return (Typed((n,), n if total is None else total),)


@pytest.mark.parametrize(
    ("text", "damage", "more"),
    [
        ("9", "9", {}),
        ("7", "7", {}),
        ("8/2", "8/2", {}),
        ("5 4", "5 4", {}),
        ("6+3+2", "6+3+2", {}),
        ("2d6+1", "2d6+1", {}),
        ("2D6 + 1", "2d6 + 1", {}),
        ("2d6 6 3 2", "2d6", {"answers": (Typed((6, 3, 2)),)}),
        ("2d6 + 1: 6+3+2", "2d6 + 1", {"answers": (Typed((6, 3, 2)),)}),
        ("2d6+1 9", "2d6+1", {"answers": lone(9, 8)}),
        ("2d6=9", "2d6", {"answers": (Called(9),)}),
        ("1d6+1d4 3 2", "1d6+1d4", {"answers": ((3,), (2,))}),
        ("1d6+1d4 7", "7", {}),
        ("PISTOL", "2d6", {"weapon": "Pistol"}),
        ("Pistol 2d6, melee 5 4", "2d6", {"weapon": "Pistol", "answers": (Typed((5, 4)),)}),
        ("pis 6, 3, 2", "2d6", {"weapon": "Pistol", "answers": (Typed((6, 3, 2)),)}),
        ("9 damage from the pistol", "2d6", {"weapon": "Pistol", "answers": lone(9)}),
        ("pistol =6", "2d6", {"weapon": "Pistol", "answers": (Called(6),)}),
        ("pistol 3d6", "3d6", {"weapon": "Pistol"}),
        ("kni", "1d6", {"weapon": "Knife"}),
        ("two h 4", "1d10", {"weapon": "Two-handed weapon", "answers": lone(4)}),
        ("colt 45", "2d6+1", {"weapon": "Colt 45"}),
        ("colt 45 4 5", "2d6+1", {"weapon": "Colt 45", "answers": (Typed((4, 5)),)}),
        ("9mm 9", "2d6", {"weapon": "9mm Lüger", "answers": lone(9)}),
        ("luger", "2d6", {"weapon": "9mm Lüger"}),
        ("sword 7", "7", {"weapon": "Sword"}),
        ("stun baton", "2", {"weapon": "Stun baton"}),
        ("7 Melee", "7", {"kind": "melee"}),
        ("7, melee", "7", {"kind": "melee"}),
        ("7m", "7", {"kind": "melee"}),
        ("3 s", "3", {"kind": "stun"}),
        ("no type 5 4 grit 1", "5 4", {"kind": "", "grit": 1}),
        ("7 stun / 2 successes", "7", {"kind": "stun", "later": (Called(2, successes=True),)}),
        (
            "He shoots you, pistol, six, three, two",
            "2d6",
            {"weapon": "Pistol", "answers": (Typed((6, 3, 2)),)},
        ),
        ("five and four from a club", "5 4", {"source": "Club"}),
        ("club 5 4", "5 4", {"source": "Club"}),
        ("I rolled 14 in total", "14", {}),
        ("you take 4 slashing damage", "4", {"source": "Slashing"}),
        ("The cave ogre hits you in the leg for 5", "5", {"source": "Cave ogre"}),
        ("pistol, 6 and 3, in the leg", "2d6", {"weapon": "Pistol", "answers": (Typed((6, 3)),)}),
        ("three stun", "3", {"kind": "stun"}),
        (
            "2d6 from the fall, I rolled four and five",
            "2d6",
            {"source": "Fall", "answers": (Typed((4, 5)),)},
        ),
        ("7/passed", "7", {"later": (True,)}),
    ],
)
def test_what_people_say(text, damage, more):
    said = read(text)
    assert said == type(said)(damage, **more)


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("kn", "fits Knife and Knuckledusters"),
        ("the medic heals you 1d6", "“heals” does not sound like a hit"),
        ("you gain 3 XP and a level", "“gain” does not sound like a hit"),
        ("9 halved", "“halved” might change"),
        ("half 9", "“half” might change"),
        ("two hits of 3 each", "“each” might change"),
        ("5, your helmet doesn’t help", "“doesn't” might change"),
        ("melee", "How much"),
        ("1d6+1d4 11", "cannot come to 11"),
    ],
)
def test_nothing_is_guessed(text, saying):
    with pytest.raises(Refusal, match=saying):
        read(text)


@settings(max_examples=40, deadline=None)
@given(
    st.lists(st.integers(1, 20), min_size=2, max_size=8),
    st.sampled_from([" ", "+", ", ", " + "]),
    st.sampled_from(["{}", "melee {}", "{} MEL", "{} damage"]),
    st.integers(0, 2),
)
def test_any_bare_faces_land_and_grit_cuts_the_highest(faces, between, form, grit):
    said = read(form.format(between.join(map(str, faces))))
    outcome = Party(iapheia(grit=2, max_grit=2)).do(Hit("ada", said.damage, grit=grit))
    assert outcome.result["damage"] == max(1, sum(sorted(faces, reverse=True)[grit:]))


PIECES = [*"0169 +-,/;=:()dx²", "2d6", "pistol", "colt", "melee", "grit", "total", "successes", "é"]


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_is_taken_or_refused_in_words(text):
    with contextlib.suppress(Refusal):
        said, party = read(text), Party(iapheia())
        dice = Dice(said.answers, lambda need: need.throw(_Ones))
        party.game.perform("ada", Hit("ada", said.damage), dice)


class _Ones:
    @staticmethod
    def randint(least, most):
        return least
