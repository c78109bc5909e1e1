"""Undo among several sheets, and Take back."""

import pytest
from msgspec.structs import replace

from support.lone import Party, iapheia, mettle
from woundbox.core import status
from woundbox.core.actions.edits import AddRecord, Edit, MoveRecord, RemoveRecord
from woundbox.core.actions.second_thoughts import Revive, TakeBack
from woundbox.core.actions.time import PassTime
from woundbox.core.clock import DAY, HOUR
from woundbox.core.errors import Refusal
from woundbox.core.events import LOG_LENGTH, Entry
from woundbox.core.files.sheets import SheetFile, decode_sheet, encode_sheet
from woundbox.core.history import MOST_STEPS
from woundbox.core.iapheia import care, hits
from woundbox.core.iapheia.sheet import Armour
from woundbox.core.mettle import contests, harm
from woundbox.core.sheet import Item, Other


def test_a_sheets_undo_skips_the_steps_of_others():
    party = Party(iapheia(), iapheia("bo"))
    party.do(hits.Hit("ada", "1"))
    party.do(hits.Hit("bo", "1"))
    party.game.undo("ada")
    assert (party["ada"].grazes, party["bo"].grazes) == (0, 1)
    assert [entry.name for entry in party.table.log] == ["Bo"]


def test_undoing_an_older_shared_step_takes_off_only_its_own_damage():
    party = Party(mettle(), mettle("bo"))
    party.do(contests.Attack(Other(id="ada"), Other(id="bo"), damage=4), True)
    party.do(harm.Hit("bo", "2"))
    party.game.undo("ada")
    assert party["bo"].health == 8
    party.game.redo("ada")
    assert party["bo"].health == 4


def test_undoing_time_keeps_the_countdown_of_a_wound_taken_since():
    party = Party(iapheia(), iapheia("bo"))
    party.do(PassTime(None, DAY))
    party.do(hits.Hit("bo", "12"))
    party.game.undo("ada")
    assert (party["bo"].clock, status.outlook(party["bo"]).left) == (8 * HOUR, HOUR)


def test_undo_never_reverts_an_edit_from_outside():
    party = Party(iapheia(inventory=(Item(id="1"), Item(id="2"))))
    party.do(RemoveRecord("ada", "inventory", "1"))
    outside = (*party.sheet.inventory, Item(id="3"))
    party.game.add([replace(party.sheet, notes="from the GM", inventory=outside)])
    party.game.undo("ada")
    assert party.sheet.notes == "from the GM"
    assert [item.id for item in party.sheet.inventory] == ["1", "2", "3"]


def test_undo_restores_an_order_around_later_changes():
    party = Party(iapheia(inventory=tuple(Item(id=key) for key in "abc")))
    party.do(MoveRecord("ada", "inventory", "c", 0))
    party.game.add([replace(party.sheet, inventory=(*party.sheet.inventory, Item(id="d")))])
    party.game.undo("ada")
    assert [item.id for item in party.sheet.inventory] == list("abcd")


def test_typing_is_one_step_until_the_field_is_left():
    party = Party(iapheia())
    for name in ("I", "Il", "Ilse"):
        party.do(Edit("ada", ("name",), name))
    party.game.history.seal()
    party.do(Edit("ada", ("name",), "Ilse M"))
    party.game.undo("ada")
    assert party.sheet.name == "Ilse"
    party.game.undo("ada")
    assert party.sheet.name == "Ada"


def test_a_new_step_drops_only_the_redo_that_it_touches():
    party = Party(iapheia(), iapheia("bo"))
    for who in ("ada", "bo"):
        party.do(AddRecord(who, "inventory"))
        party.game.undo(who)
    party.do(Edit("bo", ("notes",), "x"))
    assert party.game.to_redo("ada")
    with pytest.raises(Refusal, match="nothing to redo"):
        party.game.redo("bo")


def test_history_and_log_are_bounded():
    old = tuple(Entry(id=f"old-{n}", at=0, text="x") for n in range(LOG_LENGTH))
    party = Party(iapheia(log=old))
    party.do(hits.Hit("ada", "1"))
    assert (len(party.sheet.log), party.sheet.log[-1].outcome) == (LOG_LENGTH, "Graze")
    for xp in range(1, MOST_STEPS + 6):
        party.do(Edit("ada", ("xp",), xp))
    while party.game.to_undo("ada"):
        party.game.undo("ada")
    assert party.sheet.xp == 5


def test_steps_that_involve_a_closed_file_are_dropped():
    party = Party(iapheia(), iapheia("bo"))
    party.do(PassTime(None, 60))
    party.game.close({"bo"})
    assert party.game.to_undo("ada") is None


def test_take_back_reverses_wound_grit_and_armour_even_after_reopening():
    plate = Armour(id="p", bonus=2, breakable=True)
    party = Party(iapheia(max_grit=2, grit=2, armour=(plate,)))
    party.do(hits.Hit("ada", "3d6", grit=1), [5, 5, 4])
    party.do(hits.Hit("ada", "1"))
    party.do(PassTime("ada", HOUR), [3])
    party = Party(decode_sheet(encode_sheet(SheetFile(party.sheet))).sheet)
    mistake = party.sheet.log[1]
    assert mistake.outcome == "broken"
    party.do(TakeBack("ada", mistake.id))
    sheet = party.sheet
    assert (sheet.wounds, sheet.grit, sheet.armour, sheet.grazes) == ((), 2, (plate,), 1)
    party.refuses(TakeBack("ada", mistake.id), saying="taken back already")


def test_taking_back_a_graze_that_rest_removed_leaves_newer_ones():
    party = Party(iapheia())
    party.do(hits.Hit("ada", "1"))
    party.do(care.Rest("ada", wait=True))
    party.do(hits.Hit("ada", "1"))
    party.do(TakeBack("ada", party.sheet.log[0].id))
    assert party.sheet.grazes == 1


def test_taking_back_a_killing_attack_mends_both_sides():
    party = Party(mettle(), mettle("bo"))
    party.do(contests.Attack(Other(id="ada"), Other(id="bo"), damage=40, cost=2), True)
    party.do(TakeBack("ada", party.sheet.log[0].id))
    assert (party["ada"].ap, party["bo"].health, party["bo"].dead) == (6, 10, False)


def test_time_cannot_be_taken_back():
    party = Party(iapheia())
    party.do(hits.Hit("ada", "12"))
    party.do(PassTime("ada", HOUR))
    party.refuses(TakeBack("ada", party.sheet.log[-1].id), saying="use Undo")


@pytest.mark.parametrize("path", [("id",), ("log",), ("clock",), ("options",), ("nope",), ()])
def test_only_declared_fields_can_be_edited(path):
    Party(iapheia()).refuses(Edit("ada", path, "x"), saying="cannot be edited|no field")


def test_a_timer_never_comes_back_overdue():
    party = Party(iapheia())
    party.do(hits.Hit("ada", "12"))
    party.do(hits.ClearWound("ada", party.sheet.wounds[0].id))
    cleared = party.sheet.log[-1].id
    for waited, left in ((600, HOUR - 600), (DAY, HOUR)):
        party.do(PassTime("ada", waited))
        party.do(TakeBack("ada", cleared))
        assert status.outlook(party.sheet).left == left
        party.game.undo("ada")


def test_taking_back_a_hit_resumes_the_first_aid_that_it_ended():
    party = Party(iapheia(), iapheia("bo"))
    party.do(hits.Hit("ada", "12"))
    party.do(care.FirstAid(Other(id="ada"), Other(id="bo")))
    party.do(PassTime(None, 300))
    party.do(hits.Hit("bo", "1"))
    party.do(TakeBack(None, party.table.log[-1].id))
    party.do(PassTime(None, 300), [3])
    assert party.state("ada")["mortal"] == "stable"


def test_take_back_keeps_the_hazards_that_a_later_hit_earned_too():
    party = Party(mettle())
    party.do(harm.Hit("ada", "10"), False)
    party.do(harm.Heal("ada", 10))
    party.do(harm.Hit("ada", "10"), False)
    party.do(TakeBack("ada", party.sheet.log[0].id))
    assert (party.sheet.health, party.sheet.maimed, party.sheet.helpless) == (0, True, True)


def test_take_back_after_revive_gives_back_only_what_was_lost():
    party = Party(mettle())
    party.do(harm.Hit("ada", "4"))
    party.do(harm.Hit("ada", "40"))
    party.do(Revive("ada"))
    party.do(TakeBack("ada", party.sheet.log[1].id))
    assert party.sheet.health == 6


def test_take_back_says_when_someone_is_still_dead():
    party = Party(mettle())
    party.do(harm.Hit("ada", "8"))
    party.do(harm.Hit("ada", "5"))
    assert party.do(TakeBack("ada", party.sheet.log[0].id)).events[-1].text == "Still dead"
    assert "enough Health to live" in status.oddities(party.sheet)[0]
