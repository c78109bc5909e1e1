import pytest

from woundbox.core.dice import notation
from woundbox.core.dice.answer_text import parse_answers
from woundbox.core.dice.source import Dice, DiceNeeded, Need
from woundbox.core.errors import Refusal


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        (" 2 D 6 − 1 ", [(4, 1)], 4),
        ("d20+-5", [(3,)], -2),
        ("1d8-1d4+2", [(8,), (3,)], 7),
        ("2d6x2>=6", [(1, 6, 6, 6)], 19),
        ("5d6>=4", [(4, 5, 6, 1, 4)], 4),
        ("4d6cs>4+1", [(4, 3, 6, 2)], 2),
        ("0d6+1", [], 1),
    ],
)
def test_totals(text, faces, total):
    assert notation.parse(text).roll(Dice(faces), "", "")[0] == total


@pytest.mark.parametrize("text", ["", "2d6+", "1d20 d6", "1d0", "201d6", "3d6<=12", "1+" * 600])
def test_what_cannot_be_read_is_refused(text):
    with pytest.raises(Refusal):
        notation.parse(text)


def test_dice_are_marked_as_they_fell():
    need = Need("", "", (6, 6), explode_on=6, most_added=2)
    marks = [die.marks for die in need.shown((6, 1, 6, 6))]
    assert marks == [("exploded",), (), ("added", "exploded"), ("added",)]


def test_when_typed_faces_run_out_the_engine_says_which_dice_it_needs():
    with pytest.raises(DiceNeeded) as stop:
        notation.parse("1d8+2d4").roll(Dice([(5,)]), "ada", "Damage")
    assert stop.value.need.dice_text == "2d4"


def test_typed_answers():
    assert parse_answers("6, 3+2 / Passed; fail") == [(6, 3, 2), True, False]
    with pytest.raises(Refusal, match="“six” is not a face"):
        parse_answers("six")
