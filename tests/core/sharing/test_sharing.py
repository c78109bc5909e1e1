"""Merging two copies."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from support import strategies
from support.lone import Party, iapheia, seeded
from woundbox.core.actions.edits import AddRecord, Edit, RemoveRecord
from woundbox.core.actions.journal_entries import AddJournalEntry
from woundbox.core.actions.time import PassTime
from woundbox.core.clock import DAY, HOUR
from woundbox.core.errors import Refusal
from woundbox.core.files.sheets import SheetFile, decode_sheet, encode_sheet
from woundbox.core.iapheia import care, hits
from woundbox.core.sharing.differences import differences
from woundbox.core.sharing.lineage import Lineage
from woundbox.core.sharing.reconcile import reconcile
from woundbox.core.sheet import Item, JournalEntry
from woundbox.core.table import Table


def after(sheet, *actions, seed=1):
    party, roller = Party(sheet), seeded(seed)
    for action in actions:
        with contextlib.suppress(Refusal):
            party.do(action, roller=roller)
    return party.sheet


def merged(base, ours, theirs, ours_win=None):
    result = reconcile({"ada": base}, {"ada": ours}, {"ada": theirs}, ours_win)
    return result.documents["ada"], list(result.conflicts)


def test_different_fields_and_items_merge_with_nobody_asked():
    base = iapheia(inventory=(Item(id="a"), Item(id="b")))
    ours = after(
        base,
        Edit("ada", ("inventory", "a", "count"), 5),
        AddRecord("ada", "inventory", {"name": "Rope"}),
    )
    theirs = after(
        base, Edit("ada", ("inventory", "a", "name"), "Oil"), RemoveRecord("ada", "inventory", "b")
    )
    sheet, conflicts = merged(base, ours, theirs)
    assert ([(item.name, item.count) for item in sheet.inventory], conflicts) == (
        [("Oil", 5), ("Rope", 1)],
        [],
    )


def test_the_same_field_is_a_conflict_that_goes_either_way():
    base = iapheia()
    ours, theirs = replace(base, xp=5, level=2), replace(base, xp=9, notes="GM")
    (conflict,) = merged(base, ours, theirs)[1]
    assert (conflict.what, conflict.ours, conflict.theirs) == ("XP", "5", "9")
    assert merged(base, ours, theirs, True)[0] == replace(base, xp=5, level=2, notes="GM")
    assert merged(base, ours, theirs, False)[0].xp == 9


def test_the_later_clock_wins_and_a_wound_marked_meanwhile_falls_due_once():
    base = iapheia()
    sheet, conflicts = merged(
        base, after(base, hits.Hit("ada", "6")), after(base, PassTime("ada", 2 * HOUR))
    )
    assert (sheet.clock, conflicts) == (base.clock + 2 * HOUR, [])
    assert [entry.outcome for entry in sheet.log] == ["Flesh Wound", "stable Mortal Wound"]


def test_what_fell_due_on_both_sides_happens_once_with_the_dice_of_one():
    base = after(iapheia(), hits.Hit("ada", "6"))
    copies = [after(base, PassTime("ada", hours * HOUR), seed=hours) for hours in (2, 5)]
    sheet, conflicts = merged(base, *copies)
    assert copies[0].wounds != copies[1].wounds
    assert (sheet.wounds, sheet.log) in [(each.wounds, each.log) for each in copies]
    assert (sheet.clock, conflicts) == (base.clock + 5 * HOUR, [])


@pytest.mark.parametrize("ours_later", [True, False])
def test_until_the_user_answers_the_copy_with_the_later_clock_wins(ours_later):
    def edits(notes, pt):
        return Edit("ada", ("notes",), notes), Edit("ada", ("base_pt",), pt)

    base = iapheia(notes="M")
    later, earlier = after(base, PassTime("ada", 600), *edits("A", 1)), after(base, *edits("Z", 9))
    sheet, conflicts = merged(base, *((later, earlier) if ours_later else (earlier, later)))
    assert (sheet.notes, sheet.base_pt) == ("A", 1)
    assert [each.what for each in conflicts] == ["Notes", "Base PT"]


@pytest.mark.parametrize("ours_later", [True, False])
def test_a_tables_round_and_turn_follow_the_later_clock(ours_later):
    base = Table(id="t", round=1, turn="a")
    later = replace(base, clock=base.clock + 12, round=3, turn="b")
    earlier = replace(base, clock=base.clock + 6, round=2, turn="c")
    copies = (later, earlier) if ours_later else (earlier, later)
    result = reconcile(*({"t": each} for each in (base, *copies)))
    assert (result.documents["t"], result.conflicts) == (later, [])


def test_a_wound_cleared_in_time_does_not_kill_on_the_other_side():
    base = after(iapheia(), hits.Hit("ada", "12"))
    cleared = after(base, hits.ClearWound("ada", base.wounds[0].id))
    sheet, conflicts = merged(base, cleared, after(base, PassTime("ada", DAY)))
    assert (sheet.dead, sheet.wounds, conflicts) == (False, (), [])


def test_a_graze_that_breaks_a_rest_which_ended_on_the_other_side():
    base = after(iapheia(grazes=2), care.Rest("ada"))
    sheet, conflicts = merged(
        base, after(base, hits.Hit("ada", "1")), after(base, PassTime("ada", HOUR))
    )
    assert (sheet.grazes, conflicts) == (3, [])


def two_evenings(sheets, actions):
    return st.tuples(sheets("ada"), *[st.lists(actions(("ada",)), max_size=6)] * 3)


@given(
    two_evenings(strategies.iapheia_sheets, strategies.iapheia_actions)
    | two_evenings(strategies.mettle_sheets, strategies.mettle_actions)
)
def test_both_machines_merge_to_the_same_sheet_and_it_saves(evenings):
    start, shared, first, second = evenings
    base = after(start, *shared)
    ours, theirs = after(base, *first, seed=2), after(base, *second, seed=3)
    here, there = merged(base, ours, theirs)[0], merged(base, theirs, ours)[0]
    assert replace(here, log=()) == replace(there, log=())
    assert decode_sheet(encode_sheet(SheetFile(here))).sheet == here
    assert merged(base, ours, base) == (ours, [])


def test_the_common_version_of_two_that_merged_each_other_is_that_merge():
    lineage, base = Lineage(), iapheia()
    lineage.remember({}, {"ada": base})
    lineage.remember({"gm": 1}, {"ada": replace(base, xp=1)})
    lineage.remember({"player": 1}, {"ada": replace(base, level=2)})
    common = lineage.common({"gm": 2, "player": 1}, {"gm": 1, "player": 2})
    assert common == {"ada": replace(base, xp=1, level=2)}


def test_time_taken_back_on_one_side_leaves_a_new_wound_its_hour():
    start = iapheia()
    base = after(start, PassTime("ada", 600))
    sheet, conflicts = merged(base, after(base, hits.Hit("ada", "12")), start)
    assert (sheet.clock, sheet.wounds[0].due - sheet.clock, conflicts) == (start.clock, HOUR, [])


def test_two_journals_keep_both_copies_entries_and_both_edits_of_one():
    base = iapheia(journal=(JournalEntry(id="e", text="one two three"),))
    ours, theirs = (
        after(base, AddJournalEntry("ada"), Edit("ada", ("journal", "e", "text"), text))
        for text in ("ONE two three", "one two THREE")
    )
    sheet, conflicts = merged(base, ours, theirs)
    assert (sheet.journal[0].text, len(sheet.journal), conflicts) == ("ONE two THREE", 3, [])
    clash = after(base, Edit("ada", ("journal", "e", "text"), "1 two three"))
    assert [c.what for c in merged(base, ours, clash)[1]] == ["Journal, Day 1, 08:00, Text"]


def test_differences_name_numbers_switches_and_the_records_that_changed():
    old = iapheia(inventory=(Item(id="a", name="Rope"), Item(id="b", name="Torch")))
    new = replace(
        old, level=2, own_dice=True, inventory=(old.inventory[0], Item(id="c", name="Gem"))
    )
    found = set(differences(old, new))
    assert found == {"Level 1 → 2", "My own dice: on", "Inventory (Gem and Torch)"}
