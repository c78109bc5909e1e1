"""A sheet whose rules come from a file: saving, upgrading, taking back, merging and rosters."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from support.lone import Party, seeded
from support.rule_files import SHIPPED, alone, character, lantern, rules, run
from support.two_copies import sync, two_copies
from woundbox.core.actions.foes import AddFoes
from woundbox.core.actions.seating import AddExtras
from woundbox.core.authoring import comparing, installing
from woundbox.core.errors import Refusal
from woundbox.core.files import contents, games
from woundbox.core.files.sheets import SheetFile, decode_sheet, encode_sheet
from woundbox.core.records import plain
from woundbox.core.registry import SYSTEMS, presenter_of, system_of
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.roster.reading import Choices, read_roster
from woundbox.core.roster.writing import as_csv, described
from woundbox.core.rulefile.upgrade import UpgradeRules

FORMAT_2 = Path(__file__).parents[2] / "formats" / "2"
OLD = rules(
    "take damage from hp\nmark dazed\nfill deep",
    '[numbers.luck]\nstart = 3\n[hazards.dazed]\n[slots.wounds]\nrows = [{ name = "deep" }]',
)
NEW = rules("take damage * 2 from hp", "[numbers.grit]\nfull = 2", "version = 2")


def reopened(sheet):
    return decode_sheet(encode_sheet(SheetFile(sheet))).sheet


def test_a_sheet_opens_and_plays_where_its_rules_are_not_installed():
    party = alone(OLD)
    party.do(run("hit", damage=3))
    assert "tiny" not in games.all_systems()
    assert reopened(party.sheet) == party.sheet
    assert party.state() == {
        "max_hp": 10,
        "hp": 7,
        "luck": 3,
        "wounds": ["deep"],
        "rules_version": 1,
        "dead": False,
        "hazards": ["dazed"],
        "effects": [],
    }


def test_a_sheet_whose_rules_are_damaged_is_refused_with_the_line():
    data = encode_sheet(SheetFile(character(OLD))).replace(b"mark dazed", b"mark dzaed")
    with pytest.raises(Refusal, match=r"Line 10.*dazed"):
        decode_sheet(data)


def test_the_released_sheet_and_rule_file_open_whole():
    path = FORMAT_2 / "lantern.wbsheet"
    found = contents.read(path)
    state = system_of(found.main).state(found.main)
    assert state == json.loads(path.with_suffix(".json").read_text())
    assert found.main.roll_tables[0].name == "Keepsakes"
    assert found.main.carried_system is SYSTEMS.from_text(
        games.read_text(FORMAT_2 / "lantern.wbrules")
    )
    party = Party(found.main)
    party.do(TakeBack("ada", party.sheet.log[0].id))
    assert (party.state()["blood"], party.state()["hazards"], party.sheet.scars) == (8, [], ())


def test_an_upgrade_drops_nothing_and_can_be_undone():
    party = alone(OLD)
    party.do(run("hit", damage=3))
    before, new = party.sheet, SYSTEMS.from_text(NEW)
    assert "Numbers, gone: Luck." in comparing.changes_in_rules(before.book, new.book)
    assert "Grit 2 of 2." in comparing.changes_on_sheet(before, new)
    party.do(UpgradeRules(("ada",), "tiny", NEW))
    after = reopened(party.sheet)
    assert (party.state()["hp"], party.state()["rules_version"]) == (7, 2)
    assert "Luck 3" in after.notes
    assert [each.name for each in after.hazards] == ["Dazed", "Deep"]
    party.game.undo("ada")
    assert party.sheet == before


def test_taking_back_a_hit_judges_the_later_one_again_with_its_own_dice():
    party = alone("mausritter", hp=4, str=9)
    party.do(run("hit", damage=4))
    party.do(run("hit", damage=3), [20])
    party = Party(reopened(party.sheet))
    party.do(TakeBack("ada", party.sheet.log[0].id))
    assert [party.state()[key] for key in ("hp", "str", "hazards")] == [1, 9, []]


def test_two_copies_merge_their_hits_by_the_rules():
    gm, player = two_copies(character("5e", hp=10))
    gm.do(run("hit", damage=6))
    player.now = 60
    player.do(run("hit", damage=5))
    sync(gm, player)
    assert gm.state() == player.state()
    assert (gm.state()["hp"], gm.state()["hazards"]) == (0, ["dying", "unconscious"])


def test_a_copy_that_was_upgraded_merges_with_one_that_was_played():
    gm, player = two_copies(character(rules()))
    gm.do(UpgradeRules(("ada",), "tiny", NEW))
    player.do(run("hit", damage=3))
    sync(gm, player)
    assert gm.state() == player.state()
    assert (gm.state()["rules_version"], gm.state()["hp"] < 10) == (2, True)


def test_a_table_keeps_one_text_for_its_foe_and_one_for_all_its_extras():
    rat = plain(character(lantern()[-1], "rat"))
    party = Party(character("fate"), character("fate", "bo"))
    party.do(AddFoes((rat,)))
    party.do(AddExtras((rat,), 5, "foes"))
    extras = {who: s for who, s in party.game.sheets.items() if s.rules == "lantern"}
    documents, path = {"table": party.table, **extras}, Path("t.wbtable")
    documents["table"] = replace(
        party.table, members=tuple(m for m in party.table.members if m.id in extras)
    )
    data = contents.encode(contents.Contents(documents), path)
    assert data.count(b"Guard comes back quickly") == 2
    assert contents.decode(data, path).documents == documents


@pytest.mark.parametrize("key", SHIPPED)
def test_a_roster_goes_out_and_comes_back(key):
    sheet = games.system_named(key).example("ada")
    roster = read_roster(as_csv([sheet]).decode("utf-8-sig"))
    assert (list(map(described, roster.sheets)), roster.remarks) == ([described(sheet)], [])


def test_a_roster_as_people_write_it_gives_unhurt_characters():
    (rat,) = read_roster("Name,HP,Str,Armour\nRat,3,12,1", Choices("mausritter")).sheets
    state = system_of(rat).state(rat)
    assert [state[key] for key in ("hp", "max_hp", "str", "armour")] == [3, 3, 12, 1]


def test_a_score_that_is_worn_down_is_counted_by_what_is_left():
    party = alone("mausritter", hp=4, str=8)
    party.do(run("hit", damage=10), [1])
    assert [track.count for track in presenter_of(party.sheet).tracks(party.sheet)] == [
        "0/4",
        "2/8",
    ]


def test_installing_raises_the_version_and_keeps_the_earlier_file():
    first = installing.install(SYSTEMS.from_text(OLD))
    changed = installing.as_next_version(SYSTEMS.from_text(rules()))
    installing.install(changed)
    assert (games.system_named("tiny").version, first.exists()) == (2, False)
    assert [path.read_text() for path in (first.parent / "earlier").iterdir()] == [OLD]
    installing.uninstall("tiny")
    assert "tiny" not in games.all_systems()


@settings(max_examples=25)
@given(st.sampled_from(sorted(SHIPPED)), st.lists(st.integers(0, 999), max_size=12))
def test_any_clicks_can_be_saved_and_undone(key, picks):
    party = alone(key)
    states = [party.sheet]
    for pick in picks:
        sheet = party.sheet
        boxes = [box for track in presenter_of(sheet).tracks(sheet) for box in track.boxes()]
        try:
            party.do(boxes[pick % len(boxes)].run, roller=seeded(pick))
        except Refusal:
            assert party.sheet is sheet
        else:
            states.append(party.sheet)
    assert reopened(party.sheet) == party.sheet
    while party.game.to_undo("ada"):
        party.game.undo("ada")
    assert party.sheet == states[0]
