import contextlib
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.json import encode
from msgspec.structs import replace

from support.lone import Party, iapheia, mettle, seeded
from woundbox.core.actions import seating, turns
from woundbox.core.actions.group_hazards import PutHazardOnAll
from woundbox.core.actions.hazards import EndScene, PutHazard
from woundbox.core.actions.revealing import SetPlayersSee
from woundbox.core.actions.time import PassTime
from woundbox.core.dice.source import Dice, Die
from woundbox.core.display.outcomes import forecast_of, report_of
from woundbox.core.display.players_see import players_see, players_see_commands
from woundbox.core.display.players_view import players_view
from woundbox.core.errors import Refusal
from woundbox.core.files.sheets import SheetFile, encode_sheet
from woundbox.core.gateway.referee import Referee
from woundbox.core.gateway.requests import Undo
from woundbox.core.iapheia import care, hits, rolls
from woundbox.core.iapheia.sheet import Stats, Weapon
from woundbox.core.masking import without_numbers
from woundbox.core.mettle import contests, harm
from woundbox.core.mettle.sheet import Weapon as MettleWeapon
from woundbox.core.play import Action
from woundbox.core.presentation.presenter import Presenter
from woundbox.core.presentation.spans import text_of
from woundbox.core.registry import presenter_of
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.sheet import Other, TurnMark
from woundbox.core.table import Member

ADA, FOE = Other(id="ada", name="Ada"), Other(id="f1", name="Sniper 1")


def table_of(*sheets, **sights):
    """Those in `sights` are foes. The others are players, with files."""
    party = Party(*sheets)
    seats = (
        Member(id=s.id, side="foes") if s.id in sights else Member(id=s.id, path=s.id)
        for s in sheets
    )
    party.game.add([replace(party.table, members=tuple(seats))])
    for who, sight in sights.items():
        party.do(SetPlayersSee((who,), sight))
    return party


def sniper(name="Sniper 1"):
    rifle = Weapon(id="w", name="Sniper rifle")
    return iapheia("f1", name=name, weapons=(rifle,), stats=Stats(attack=14, defence=13))


def shot(weapon="Sniper rifle"):
    return rolls.Attack("f1", "1d8", weapon=weapon, target=ADA)


def lines(document):
    return [entry.line for entry in document.log]


def test_one_step_sets_what_is_seen_of_several():
    party = table_of(iapheia(), sniper(), iapheia("f2"), f1="nothing", f2="words")
    commands = players_see_commands(party.table.members[1:])
    for command in reversed(commands):
        party.do(command.run)
        assert {players_see(member) for member in party.table.members[1:]} == {command.key}
    party.game.undo("table")
    assert {players_see(member) for member in party.table.members[1:]} == {commands[1].key}


@pytest.mark.parametrize(
    ("sight", "attack"),
    [
        ("nothing", "Someone attacks Ada with a weapon: hit"),
        ("name", "Sniper 1 attacks Ada with Sniper rifle: hit"),
        ("words", "Sniper 1 attacks Ada with Sniper rifle: hit"),
        ("all", "Sniper 1 attacks Ada with Sniper rifle, 9 against 14: hit"),
    ],
)
def test_a_victims_log_says_what_the_gm_allows(sight, attack):
    party = table_of(iapheia(), sniper(), f1=sight)
    party.do(shot(), [9], [4])
    first, wound = party["ada"].log
    assert first.line == attack
    assert bool(first.why) == bool(first.dice) == (sight == "all")
    assert wound.line.endswith(", 4 damage: Graze")
    assert "PT 6" in wound.why
    assert party.table.log[0].line.endswith("Sniper rifle, 9 against 14: hit")


def test_a_player_keeps_their_own_dice_and_not_the_foes():
    party = table_of(
        mettle(attack=3, defence=2), mettle("f1", name="Guard 2", attack=3), f1="words"
    )
    party.do(contests.Attack(FOE, ADA, damage=2), [6, 5, 4], [1, 4])
    entry = party["ada"].log[0]
    assert (entry.line, entry.why) == ("Guard 2 attacks Ada (Ada rolled 1 4): hit", "")
    assert [die.face for die in entry.dice] == [1, 4]


def test_names_are_not_found_in_other_names_or_in_the_rules_words():
    party = table_of(mettle(name="Death Eater", health=1), mettle("f1", name="Death"), f1="nothing")
    party.do(contests.Attack(FOE, ADA, damage=50, pool=1, defence=1), [6], [1])
    assert party["ada"].log[0].text.startswith("Someone attacks Death Eater")
    assert "Death comes at" in party["ada"].log[1].why
    party = table_of(iapheia(name="Adam"), sniper("Ada"), f1="nothing")
    party.do(shot("Bow"), [20])
    assert lines(party["ada"]) == ["Someone attacks Adam with Bow: miss"]


@pytest.mark.parametrize(
    ("text", "bare"),
    [
        ("Unit 7, Mk 2 attacks Ada, 3 + 4 = 7 against −2", "Unit 7, Mk 2 attacks Ada"),
        ("7 against 11 hits. Damage", "Damage"),
        ("Unit 7, Mk 2 has 3 Grit.", "Unit 7, Mk 2 has ? Grit."),
    ],
)
def test_numbers_go_and_names_stay(text, bare):
    assert without_numbers(text, ["Unit 7, Mk 2"]) == bare


def test_the_table_keeps_the_truth_through_take_back_and_a_merge():
    party = table_of(iapheia(), sniper(), f1="nothing")
    for _ in range(3):
        party.do(shot(), [9], [5])
    assert lines(party.table)[3] == "Sniper rifle, 5 damage: Flesh Wound"
    party.do(TakeBack(None, party.table.log[0].id))
    assert party.table.log[0].taken_back
    assert lines(party.table)[0] == "Sniper 1 attacks Ada with Sniper rifle, 9 against 14: hit"
    assert lines(party.table)[3] == "Sniper rifle, 5 damage: Graze"
    at_home = Party(party["ada"])
    at_home.do(TakeBack("ada", party["ada"].log[2].id))
    party.game.add_merged([at_home.sheet])
    assert party.table.log[2].taken_back
    assert lines(party.table)[2].startswith("Sniper 1 attacks")
    assert lines(party.table)[5] == "Sniper rifle, 5 damage: Graze"
    assert not any(word in encode(party["ada"]) for word in (b"Sniper", b"against 14"))


def test_a_hold_names_the_holder_once_they_are_shown():
    party = table_of(mettle(mettle=1), mettle("f1", name="Sniper 1", mettle=1), f1="nothing")
    party.do(contests.Grapple(FOE, ADA), [6], [1])
    assert party["ada"].held_by == (Other(id="f1", name="Someone"),)
    party.do(SetPlayersSee(("f1",), "name"))
    assert party["ada"].held_by == (FOE,)


class Whisper(Action, frozen=True):
    def run(self, play):
        play.tell(play.sheet("ada"), "Cursed", secret=True)
        return "Whisper"


def test_a_secret_stays_at_the_table():
    party = table_of(iapheia(), sniper(), f1="all")
    assert not party.game.perform("ada", Whisper(), Dice()).events
    assert (lines(party["ada"]), lines(party.table)) == ([], ["Cursed"])


def test_a_players_window_is_told_of_a_foe_in_words_and_only_afterwards():
    party = table_of(iapheia(), sniper(), f1="words")
    game, attack = party.game, rolls.Attack("ada", "1d8", weapon="Axe", target=FOE)
    said = [
        text_of(forecast_of(game.preview("ada", attack, faces), game, "ada"))
        for faces in ([(3,)], [(3,), (8, 8)])
    ]
    hit = "Ada attacks Sniper 1 with Axe (rolled 3): hit"
    assert said == [f"{hit}. \nDamage: 1d8 to roll.", f"{hit}. "]
    outcome = game.perform("ada", attack, Dice([(3,), (7, 1)]))
    assert report_of(outcome, game, "ada") == f"{hit}. Sniper 1 (rolled 7 1): wounded."
    assert "PT 6" in game.preview("table", attack, [(3,), (2,)]).events[1].why


def _any_action(party, pick):
    sheets = [party[member.id] for member in party.table.members]
    one = pick.choice(sheets)
    two = pick.choice([each for each in sheets if each.rules == one.rules])
    a, b, weapon = one.as_other, two.as_other, "".join(each.name for each in one.weapons)
    own = [
        rolls.Attack(a.id, "1d6", weapon=weapon, target=b),
        care.FirstAid(a, b),
        hits.MarkWound(a.id, "flesh"),
    ]
    if one.rules == "mettle":
        own = [kind(a, b) for kind in (contests.Grapple, contests.Escape, contests.Release)]
        own += [contests.Attack(a, b, damage=3, weapon=weapon), harm.Heal(a.id, 2)]
    shared = [
        PutHazard(a.id, "Pinned", lasts="turn", turn=TurnMark(b, "end")),
        TakeBack(None, pick.choice(party.table.log[-8:]).id),
        pick.choice([turns.NextTurn(None), PassTime(None, 600), EndScene(None)]),
        pick.choice([seating.ShareOptions(a.id), seating.SetAway((a.id,), pick.random() < 0.3)]),
    ]
    return pick.choice(own * 3 + shared)


@settings(max_examples=20, derandomize=True)
@given(st.integers(0, 10**6))
def test_no_players_file_or_view_ever_holds_a_hidden_name(seed):
    claw, long = MettleWeapon(id="w", name="Lurker’s claw"), "Lurker of " + "the deep " * 9
    players = (iapheia(base_pt=12), mettle("bo", max_health=30, health=30))
    foes = (sniper(), mettle("f2", name="Lurker", weapons=(claw,)), mettle("f3", name=long.strip()))
    party = table_of(*players, *foes, f1="nothing", f2="nothing", f3="nothing")
    pick, roller, referee = random.Random(seed), seeded(seed), Referee(party.game, random)
    party.do(turns.RollTurnOrder(), roller=roller)
    told = []
    for _ in range(40):
        with contextlib.suppress(Refusal):
            party.do(_any_action(party, pick), roller=roller)
        told += [referee.step_for(each.id, Undo()) for each in players]
    told.append(players_view(party.table, party.game.sheets))
    party.do(seating.Unseat(("ada", "f1", "f2")), roller=roller)
    seen = encode(told) + b"".join(encode_sheet(SheetFile(party[each.id])) for each in players)
    assert b"Sniper" not in seen
    assert b"Lurker" not in seen
    assert "Someone" not in " ".join(
        entry.line for entry in party.table.log if entry.reversible or entry.actor
    )


def test_the_view_has_the_party_first_and_of_each_foe_what_is_chosen():
    foes = [iapheia(f"f{n}", name=f"Guard {n}", grazes=1) for n in range(5)]
    sights = {"f0": "nothing", "f1": "name", "f2": "words", "f3": "all", "f4": "all"}
    party = table_of(*foes, iapheia(), **sights)
    party.do(seating.SetAway(("f4",), True))
    view = players_view(party.table, party.game.sheets)
    assert [row.spoken for row in (*view.party, *view.others)] == [
        "Ada, unhurt, PT 6, Grazes 0, Flesh 0, Mortal 0",
        "Guard 1",
        "Guard 2, grazed",
        "Guard 3, grazed, PT 5, Grazes 1, Flesh 0, Mortal 0",
    ]
    assert b'"f0"' not in encode(view)


def test_a_hidden_turn_looks_like_a_turn_that_is_seen():
    sheets = (iapheia("f0"), iapheia(), iapheia("f1"), iapheia("bo"))
    party, views = table_of(*sheets, f0="nothing", f1="nothing"), []
    party.do(turns.RollTurnOrder(), [20], [15], [10], [5])
    for _ in sheets:
        views.append(players_view(party.table, party.game.sheets))
        party.do(turns.NextTurn(None))
    assert views[0] == views[1] == views[2]
    assert [view.turn for view in views[2:]] == ["Ada’s turn", "Bo’s turn"]


class GMRoll(Action, frozen=True):
    secret: bool

    def run(self, play):
        play.tell([], "1d6", str(5 + self.secret), dice=[Die(6, 5)], secret=self.secret)
        return "Roll"


def test_the_view_has_the_open_rolls_of_the_last_hour():
    party = table_of(iapheia(), sniper(), f1="words")
    for action in (GMRoll(False), GMRoll(True)):
        party.do(action)
    assert [text_of(each) for each in players_view(party.table, {}).rolls] == ["1d6: 5"]
    party.do(PassTime(None, 3601))
    assert not players_view(party.table, {}).rolls


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "unhurt"),
        ({"stun": 1}, "bruised"),
        ({"health": 10}, "grazed"),
        ({"stunned": True}, "reeling"),
        ({"health": 6}, "wounded"),
        ({"health": 4}, "badly wounded"),
        ({"health": 0}, "down"),
        ({"dead": True}, "dead"),
    ],
)
def test_mettle_wounds_in_words(fields, words):
    sheet = mettle(**{"max_health": 12, "health": 12} | fields)
    assert presenter_of(sheet).wounds_in_words(sheet).text == words


def test_another_system_gets_words_from_its_tracks():
    sheet = mettle(max_health=12, health=5, mettle=1)
    assert Presenter.wounds_in_words(presenter_of(sheet), sheet).text == "wounded"


def test_a_hidden_foes_weapon_is_not_named_and_they_are_not_counted():
    dagger = MettleWeapon(id="w", name="Venom dagger")
    lurker = mettle("f1", name="Lurker", weapons=(dagger,))
    party = table_of(mettle(), mettle("bo"), lurker, f1="nothing")
    party.do(contests.Attack(FOE, ADA, damage=4, weapon=dagger.name, pool=1, defence=1), [6], [1])
    assert party["ada"].log[-1].text == "A weapon, 4 damage"
    assert b"Venom" not in encode_sheet(SheetFile(party["ada"]))
    party.do(PutHazardOnAll(("ada", "bo", "f1"), PutHazard("ada", "Smoke")))
    assert Referee(party.game, random).step_for("ada", Undo()).others == ("Bo",)


def test_a_hidden_latecomer_does_not_send_the_turn_back():
    party = table_of(iapheia(), iapheia("bo"), sniper(), f1="nothing")
    party.do(seating.SetAway(("f1",), True))
    party.do(turns.RollTurnOrder(), [15], [10])
    party.do(turns.NextTurn(None))
    party.do(seating.SetAway(("f1",), False), [20])
    party.do(turns.NextTurn(None))
    assert party.table.turn == "f1"
    assert players_view(party.table, party.game.sheets).turn == "Bo’s turn"
    party.do(turns.NextTurn(None))
    party.do(turns.NextTurn(None))
    party.do(seating.SetAway((party.table.turn,), True))
    assert players_view(party.table, party.game.sheets).turn == ""
