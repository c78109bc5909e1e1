"""A user's own roll tables, on any sheet."""

import pytest
from msgspec.structs import replace

from support.lone import Party, iapheia, mettle, seeded
from support.rule_files import character, lines, run
from woundbox.core import status
from woundbox.core.actions.roll_tables import RollOnTable, ShareRollTable
from woundbox.core.clock import DAY, HOUR, parse_span
from woundbox.core.dice.answer_text import parse_answers
from woundbox.core.errors import Refusal
from woundbox.core.iapheia import group, hits
from woundbox.core.mettle import harm
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.roll_tables import Terms, rows_in
from woundbox.core.sheet import RollTable

TERMS = Terms(iapheia().stat_titles(), 6)
ROWS = "1-3 Only a bruise\n4-5 scar: Notched ear\n6 hazard: Limp; -1; 3 days"


def with_table(sheet, on_wound="", rows=ROWS):
    table = RollTable(id="t", name="Injuries", rows=rows, on_wound=on_wound)
    return replace(sheet, roll_tables=(table,))


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Limp; -1; 3 days", ("Limp", -1, 0, "", 3 * DAY, "")),
        ("Cracked rib, -1 for 5 days", ("Cracked rib", -1, 0, "", 5 * DAY, "")),
        ("Shaky hand; −2 DEX; 1d4 days", ("Shaky hand", -2, 0, "dex", DAY, "1d4")),
        ("Dazed -1 die for an hour", ("Dazed", 0, -1, "", HOUR, "")),
        ("Lame (-1, 2 hours)", ("Lame", -1, 0, "", 2 * HOUR, "")),
        ("Bad knee, left, for life", ("Bad knee, left, for life", 0, 0, "", 0, "")),
    ],
)
def test_a_hazard_is_read_as_people_write_it(text, read):
    (row,) = rows_in(f"hazard: {text}", TERMS)
    assert (row.words, row.easier_by, row.dice_better, row.stat, row.seconds, row.time_dice) == read


def test_rows_take_ranges_or_the_next_number_and_a_fault_names_its_line():
    rows = rows_in("1–2. Bruise\n\nCut\n7+ Worse", TERMS)
    assert [(row.least, min(row.most, 99), row.words) for row in rows] == [
        *((1, 2, "Bruise"), (3, 3, "Cut"), (7, 99, "Worse"))
    ]
    with pytest.raises(Refusal, match=r"Line 2.*“soon”"):
        rows_in("Cut\nhazard: Limp; soon", TERMS)


@pytest.mark.parametrize("sheet", [iapheia(), mettle(), character("fate")], ids=lambda s: s.rules)
def test_by_hand_it_leaves_a_scar_or_a_hindrance(sheet):
    party = Party(with_table(sheet))
    assert lines(party.do(RollOnTable("ada", "t"), [4])) == ["Injuries, 4: Notched ear"]
    party.do(RollOnTable("ada", "t"), [6])
    (limp,) = status.conditions(party.sheet)
    assert (party.sheet.scars[0].name, limp.name, limp.ends) == (
        "Notched ear",
        "Limp",
        "3 days left",
    )
    assert party.sheet.hazards[0].target == sheet.hindrance[1]


def test_dice_in_a_time_are_rolled_and_never_added_up():
    party = Party(with_table(iapheia(), rows="1-6 hazard: Limp; 2d6 days"))
    party.do(RollOnTable("ada", "t"), [1], [1, 2])
    assert party.sheet.hazards[0].due == party.sheet.clock + 3 * DAY
    assert parse_span("1d4h", 6) == DAY + 4 * HOUR
    with pytest.raises(Refusal, match="has dice in it"):
        parse_span("1d4 days", 6)


@pytest.mark.parametrize(
    ("sheet", "kind", "slight", "wound", "faces"),
    [
        (iapheia(), "flesh", hits.Hit("ada", "1"), hits.Hit("ada", "7"), [[4]]),
        (
            character("mausritter", hp=3),
            "str",
            run("hit", damage=1),
            run("hit", damage=3),
            [[1], [4]],
        ),
    ],
    ids=["iapheia", "a rule file"],
)
def test_it_is_rolled_when_its_wound_lands_and_taken_back_with_it(
    sheet, kind, slight, wound, faces
):
    party = Party(with_table(sheet, kind))
    party.do(slight)
    party.do(wound, *faces)
    assert [scar.name for scar in party.sheet.scars] == ["Notched ear"]
    party.do(TakeBack("ada", party.sheet.log[1].id))
    assert party.sheet.scars == ()


def test_it_is_rolled_for_someone_who_goes_down_in_mettle():
    party = Party(with_table(mettle(), "down", "1-6 scar: Notched ear"))
    party.do(harm.Hit("ada", str(party.sheet.health + 1)), roller=seeded(1))
    assert (party.sheet.maimed, len(party.sheet.scars)) == (True, 1)


def test_given_to_the_party_it_is_rolled_for_each_whom_a_blast_wounds():
    party = Party(with_table(iapheia(), "flesh", "1-6 scar: Burn"), iapheia("bo"))
    party.do(ShareRollTable("ada", "t"))
    party.do(group.Blast({"ada": 0, "bo": 0}, "7"), roller=seeded(1))
    assert [len(party[who].scars) for who in ("ada", "bo")] == [1, 1]


def test_fate_dice_are_typed_as_they_look():
    assert parse_answers("+ + - 0") == parse_answers("++−0") == [(1, 1, -1, 0)]
