"""A total in place of faces, faces that are not all there yet, and healing by dice."""

import pytest

from support.lone import Party, iapheia, mettle, seeded
from support.two_copies import sync, two_copies
from woundbox.core.actions.rolls import RollDice
from woundbox.core.dice import notation, odds
from woundbox.core.dice.answer_text import read_answers
from woundbox.core.dice.source import Dice
from woundbox.core.dice.terms import TermNeed, totals_of
from woundbox.core.errors import Refusal
from woundbox.core.iapheia import hits, rolls
from woundbox.core.iapheia.sheet import Wound
from woundbox.core.mettle import harm, pools
from woundbox.core.replay.take_back import TakeBack


def say(party, action, text, roller=None):
    party.game.perform(party.place, action, Dice(read_answers(text), roller))
    return party.sheet.log[-1]


@pytest.mark.parametrize(
    "text", ["3d6", "4d6kh3", "2d6x2>=6", "1d6!", "2d8x1>=6", "5d6>=4", "4dF", "2d6r1", "3d6min2"]
)
def test_a_total_is_taken_exactly_if_the_dice_could_give_it(text):
    (term,) = notation.parse(text).terms
    need = TermNeed("", "", (term.sides,) * term.count, term=term)
    possible = {total for total, ways in odds.totals(term).ways.items() if ways and total < 30}
    assert {total for total in range(-9, 30) if need.could_total(total)} == possible


def test_a_roll_whose_totals_are_not_known_needs_its_faces():
    assert totals_of(notation.parse("3d6!kh2").terms[0]) is None
    with pytest.raises(Refusal, match="needs the faces"):
        say(Party(iapheia()), RollDice("ada", "3d6!kh2"), "=9")


@pytest.mark.parametrize(
    ("action", "text", "line"),
    [
        (rolls.Check("ada", "str"), "9", "STR check, 9 (called) against 10: success"),
        (hits.Hit("ada", "2d6+1"), "4", "5 damage (called): Graze"),
        (hits.Hit("ada", "1d6"), "4", "4 damage: Graze"),
        (RollDice("ada", "3d6+2"), "total 11", "3d6+2 (called): 13"),
    ],
)
def test_the_log_says_that_it_was_called_and_shows_no_faces(action, text, line):
    party = Party(iapheia(wounds=(Wound(id="w", kind="flesh", open=True, due=99),)))
    entry = say(party, action, text)
    assert (entry.line, [die.is_total for die in entry.dice]) == (line, ["called" in line])


@pytest.mark.parametrize(
    ("action", "text", "saying"),
    [
        (hits.Hit("ada", "2d6"), "25", "2d6 cannot come to 25"),
        (hits.Hit("ada", "1d6"), "=6", "1d6 cannot come to 6"),
        (hits.Hit("ada", "2d6", grit=1), "9", "no dice for Grit"),
        (hits.Hit("ada", "2d6"), "2 successes", "needs the faces"),
        (hits.Hit("ada", "2d6"), "7 1", "A d6 cannot show 7"),
        (hits.Hit("ada", "2d6"), "5 4 3", "needs 2 faces"),
        (pools.Roll("ada", "Pool", 3), "4 successes", "3d6 cannot give 4 successes"),
        (pools.Roll("ada", "Pool", 3), "2", "needs 3 faces"),
    ],
)
def test_the_impossible_is_refused(action, text, saying):
    sheet = mettle() if isinstance(action, pools.Roll) else iapheia(grit=1, max_grit=1)
    with pytest.raises(Refusal, match=saying):
        say(Party(sheet), action, text, seeded(1))


@pytest.mark.parametrize("action", [hits.Hit("ada", "2d6"), RollDice("ada", "2d6!")])
def test_the_rest_of_a_roll_follows_the_faces_typed(action):
    entry = say(Party(iapheia(base_pt=50)), action, "6 3", seeded(1))
    assert [die.face for die in entry.dice] == [6, 3, 2]


def test_kept_steps_play_a_called_total_again_in_every_copy():
    gm, player = two_copies(mettle(health=5))
    first = say(gm, harm.Hit("ada", "1"), "")
    say(gm, harm.Hit("ada", "2d6"), "6 / 2 successes")
    say(gm, harm.Heal("ada", "2d4+1"), "3")
    sync(gm, player)
    player.do(TakeBack("ada", first.id))
    sync(gm, player)
    assert (gm.sheet.health, gm.sheet.helpless) == (3, False)
    assert [entry.line for entry in gm.sheet.log[1:4]] == [
        "6 damage (called): Unconscious, Dying, Maimed",
        "Mettle roll (called), 2 successes (2 needed): holds on",
        "Healed 4 (called): no longer Unconscious and Dying",
    ]
