"""A campaign's bestiary and encounters, in the engine and in its files."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from support.formats import cut_to
from support.lone import Party, iapheia, mettle, seeded
from woundbox.core.actions import encounters, foes
from woundbox.core.actions.edits import Edit
from woundbox.core.actions.rolls import RollAtTable
from woundbox.core.actions.time import PassTime
from woundbox.core.actions.turns import EndFight, RollTurnOrder
from woundbox.core.bestiary import sheet_of
from woundbox.core.dice import notation
from woundbox.core.display.bestiary import Listing, in_order, matching
from woundbox.core.errors import Refusal
from woundbox.core.files import envelope
from woundbox.core.files.home import Home
from woundbox.core.files.tables import TableFile, decode_table, encode_table
from woundbox.core.files.templates import save_template, templates
from woundbox.core.iapheia.hits import MarkWound
from woundbox.core.iapheia.sheet import IapheiaOptions
from woundbox.core.records import plain
from woundbox.core.sharing.by_field import FieldMerger
from woundbox.core.sheet import Trait
from woundbox.core.wire import decode_action, encode_action


def with_encounter(**party):
    """Wave 1 has Vey and two rats. Wave 2 has three rats, and comes hidden."""
    game = Party(iapheia(**party), iapheia("bo"))
    game.do(encounters.AddEncounter())
    key = game.table.encounters[0].id
    game.do(Edit("table", ("encounters", key, "name"), "The quay"))
    game.do(encounters.AddWave(key))
    first, second = (wave.id for wave in game.table.encounters[0].waves)
    game.do(encounters.ChangeGroup(key, first, "vey", 1, plain(iapheia("vey", base_pt=8))))
    game.do(encounters.ChangeGroup(key, first, "rat", 2, plain(iapheia("rat", base_pt=2))))
    game.do(encounters.ChangeGroup(key, second, "rat", 3))
    game.do(Edit("table", ("encounters", key, "waves", second, "hidden"), True))
    return game, key, second


def extras(game):
    return [(game[m.id].name, m.hidden) for m in game.table.members if m.side == "foes"]


def bestiary(game):
    return [sheet_of(foe) for foe in game.table.bestiary]


def test_waves_wait_outside_the_clock_until_they_are_sent_in():
    game, key, second = with_encounter()
    game.do(PassTime(None, 3600))
    assert extras(game) == []

    game.do(encounters.StartEncounter(key))
    assert extras(game) == [("Vey", False), ("Rat 1", False), ("Rat 2", False)]
    game.do(RollTurnOrder(), roller=seeded(1))
    game.do(encounters.SendWave(key, second), roller=seeded(2))
    assert sorted(extras(game))[2:5] == [("Rat 3", True), ("Rat 4", True), ("Rat 5", True)]
    assert all(member.initiative for member in game.table.members)
    assert {game[m.id].clock for m in game.table.members} == {game.table.clock}
    told = [(e.line, e.secret) for e in game.table.log if e.text == "The quay"]
    assert told == [("The quay: Wave 1", False), ("The quay: Wave 2", True)]


def test_an_encounter_runs_again_with_fresh_foes_as_the_bestiary_now_has_them():
    game, key, _ = with_encounter()
    game.do(encounters.StartEncounter(key))
    vey = next(m.id for m in game.table.members if game[m.id].name == "Vey")
    game.do(MarkWound(vey, "mortal"))
    assert game.table.encounters[0].is_in_play
    game.do(EndFight(remove_extras=True))
    assert not game.table.encounters[0].is_in_play

    game.do(foes.PutFoe("vey", plain(iapheia("vey", base_pt=9))))
    game.do(encounters.StartEncounter(key))
    again = next(game[m.id] for m in game.table.members if game[m.id].name == "Vey")
    assert (again.base_pt, again.wounds) == (9, ())


def test_every_step_of_preparing_is_undone_and_can_be_sent_as_data():
    game, key, second = with_encounter()
    steps = [
        encounters.AddEncounter(key),
        encounters.MoveEncounter(key, 1),
        foes.RenameFoe("rat", "Giant rat"),
        foes.AddFoes((plain(mettle("ghoul")),)),
        encounters.StartEncounter(key),
        encounters.FinishEncounter(key),
        encounters.RemoveWave(key, second),
        foes.RemoveFoe("rat"),
        encounters.RemoveEncounter(key),
    ]
    states = []
    for step in steps:
        states.append(game.snapshot())
        game.do(decode_action(encode_action(step)))
        assert game.snapshot() != states[-1]
    (copy,) = game.table.encounters
    assert copy.name == "The quay (copy)"
    assert [[group.id for group in wave.groups] for wave in copy.waves] == [["vey"], []]
    for before in reversed(states):
        game.game.undo("table")
        assert game.snapshot() == before


def test_a_foe_is_kept_unhurt_with_the_house_rules_and_replaces_its_namesake():
    rules = IapheiaOptions(explode_on=5)
    game, _, _ = with_encounter(options=rules)
    hurt = iapheia("x", name="RAT", base_pt=3, grazes=2, dead=True, options=rules)
    game.do(foes.AddFoes((plain(hurt), plain(mettle("rat")))))
    vey, rat, other = bestiary(game)
    assert (rat.id, rat.base_pt, rat.grazes, rat.dead) == ("rat", 3, 0, False)
    assert (vey.options, other.rules) == (rules, "mettle")


def test_what_cannot_be_prepared_is_refused():
    game, key, second = with_encounter()
    game.refuses(encounters.ChangeGroup(key, second, "rat", 498), saying="from 1 to 500")
    game.refuses(foes.RenameFoe("rat", " "), saying="Type a name")
    game.refuses(foes.AddFoes(({"rules": "chess", "id": "x"},)), saying="no rules called")
    game.do(encounters.AddEncounter())
    empty = game.table.encounters[1]
    game.refuses(encounters.StartEncounter(empty.id), saying="nobody to send in")
    game.refuses(encounters.RemoveWave(empty.id, empty.waves[0].id), saying="at least one wave")


def test_morale_is_a_named_roll():
    game = Party(iapheia())
    for score, dice in ((7, ["(2d6)<=7"]), (9, ["(2d6)<=9"]), (0, [])):
        game.do(foes.SetMorale("ada", score))
        assert [each.dice for each in game.sheet.named_rolls] == dice
        assert foes.morale_of(game.sheet) == score


def test_the_gms_dice_go_only_to_the_tables_log():
    game = Party(iapheia(), iapheia("bo"))
    game.do(RollAtTable("2d6+1"), (3, 4))
    game.do(RollAtTable("d20", secret=True), (12,))
    lines = [(entry.line, entry.secret) for entry in game.table.log]
    assert lines == [("2d6+1: 8", False), ("Secret roll, d20: 12", True)]
    assert game["ada"].log == game["bo"].log == ()


def test_a_tables_file_keeps_its_campaign_and_names_a_foe_that_is_wrong(tmp_path):
    game, _, _ = with_encounter()
    table = replace(game.table, members=())
    data = encode_table(TableFile(table, {}), tmp_path)
    assert decode_table(data, tmp_path).table == table

    raw = json.loads(data)
    raw["bestiary"][1]["sheet"]["base_pt"] = "many"
    with pytest.raises(Refusal, match=r"bestiary\[1\]\.sheet\.base_pt"):
        decode_table(json.dumps(raw).encode(), tmp_path)


def test_a_wave_is_sent_without_the_foe_that_another_copy_deleted():
    game, key, second = with_encounter()
    base = game.table
    game.do(foes.RemoveFoe("vey"))
    ours = game.table
    game.game.undo("table")
    game.do(encounters.ChangeGroup(key, second, "vey", 1))
    game.game.add([FieldMerger(True, True).merged(base, ours, game.table)])
    game.do(encounters.SendWave(key, second))
    assert [name for name, _ in extras(game)] == ["Rat 1", "Rat 2", "Rat 3"]


def test_saving_a_template_again_replaces_it_and_keeps_the_earlier_file(tmp_path):
    home = Home.under(tmp_path)
    for sheet in (iapheia("ogre", base_pt=9), mettle("ogre"), iapheia("ogre", base_pt=12)):
        save_template(home, sheet)
    own = {path.name: s for path, s in templates(home).items() if path.parent == home.templates}
    assert (own["Ogre.wbsheet"].base_pt, own["Ogre 2.wbsheet"].rules, len(own)) == (12, "mettle", 2)
    assert [path.name for path in (home.templates / "earlier").iterdir()] == ["Ogre.wbsheet"]


def test_the_bestiary_lists_a_copy_in_place_of_its_original_and_searches_traits():
    swarm = iapheia("bees", traits=(Trait(id="t", name="Swarm"),))
    listings = in_order(
        [
            Listing("1", "built in", iapheia("guard")),
            Listing("2", "built in", swarm),
            Listing("3", "own", mettle("guard")),
            Listing("4", "campaign", iapheia("guard")),
        ]
    )
    assert [each.key for each in listings] == ["4", "3", "2"]
    assert [each.key for each in matching(listings, "", ["iapheia"])] == ["4", "2"]
    assert [each.key for each in matching(listings, "swa", ["mettle"])] == ["2"]


def test_the_morale_of_every_built_in_foe_can_be_rolled(tmp_path):
    found = templates(Home.under(tmp_path)).values()
    rolls = [(sheet, roll) for sheet in found for roll in sheet.named_rolls]
    assert len(rolls) > 20
    for sheet, roll in rolls:
        assert roll.dice == foes.morale_dice(foes.morale_of(sheet))
        assert notation.parse(roll.dice).is_test


def test_a_campaign_of_format_2_opens_whole():
    path = Path(__file__).parents[1] / "formats" / "2" / "campaign.wbtable"
    file = decode_table(path.read_bytes(), path.parent)
    table = file.table
    assert (table.by_side, table.skip_unable, table.log[-1].secret) == (True, True, True)
    assert [wave.hidden for wave in table.encounters[0].waves] == [False, True]
    assert [sheet_of(foe).traits[0].effect for foe in table.bestiary] == ["cap", "half"]
    assert [member.reveals for member in table.members] == ["name", "words"]
    old, new = json.loads(path.read_bytes()), json.loads(encode_table(file, path.parent))
    assert cut_to(old, new) == old | {"version": envelope.VERSION}
