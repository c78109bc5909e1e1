"""Every byte that goes to a device is kept, and searched for what it must not know."""

import json
import re

import pytest
from msgspec.json import encode
from msgspec.structs import replace

from support.live import MemoryTable
from support.lone import iapheia, mettle
from woundbox.core.actions import encounters, seating, turns
from woundbox.core.actions.attempts import GroupAttack, GroupRoll
from woundbox.core.actions.blast import Save
from woundbox.core.actions.edits import Edit
from woundbox.core.actions.hazards import EndScene, PutHazard
from woundbox.core.actions.rest import TakeRest
from woundbox.core.actions.revealing import SetPlayersSee
from woundbox.core.actions.rolls import RollAtTable
from woundbox.core.actions.second_thoughts import MarkDead
from woundbox.core.actions.time import PassTime
from woundbox.core.gateway.requests import Applied, Redo, Refused, Request, Undo
from woundbox.core.iapheia import care, derived, group, hits, rolls
from woundbox.core.iapheia import sheet as iapheia_sheet
from woundbox.core.live.messages import Done
from woundbox.core.live.tokens import WATCHER
from woundbox.core.mettle import contests, harm
from woundbox.core.mettle import sheet as mettle_sheet
from woundbox.core.presentation.commands import OpenPanel
from woundbox.core.prompts import AnswerPrompt, DropPrompt
from woundbox.core.records import plain
from woundbox.core.replay.take_back import TakeBack
from woundbox.core.sheet import Ability, Item, JournalEntry, Other, Trait, TurnMark
from woundbox.core.table import Encounter, Foe, Group, Wave

LURKER, SPY, OUTSIDER = "id-lurker", "id-spy", "id-outsider"
NAMED, WORDED, OPEN = "id-named", "id-worded", "id-open"
PLAYERS = ("id-ada", "id-bo", SPY)
ADA, BO = PLAYERS[:2]
FOES_NUMBERS = {NAMED: 871, WORDED: 853, LURKER: 839}
BOTH = pytest.mark.parametrize("rules", ["iapheia", "mettle"])


def character(rules, who, name, weapon, toughness=300, **more):
    """Each private text says whose it is."""
    private = f"private-{who[3:]}"
    fields = {
        "name": name,
        "notes": f"{private} notes",
        "concept": f"{private} concept",
        "journal": (JournalEntry(id="j", text=f"{private} journal"),),
        "inventory": (Item(id="i", name=f"{private} item", note=f"{private} item note"),),
        "abilities": (Ability(id="a", name="Knack", note=f"{private} ability note"),),
        "traits": (Trait(id="t", name="Odd", note=f"{private} trait note"),),
        **more,
    }
    arms = {"id": "w", "name": weapon, "note": f"{private} weapon note"}
    if rules == "mettle":
        weapons = (mettle_sheet.Weapon(**arms),)
        return mettle(who, max_health=toughness, health=toughness, weapons=weapons, **fields)
    weapons, stats = (iapheia_sheet.Weapon(**arms),), iapheia_sheet.Stats(attack=19)
    return iapheia(
        who, base_pt=toughness, grit=9, max_grit=9, stats=stats, weapons=weapons, **fields
    )


class Evening:
    """Ada and Bo are seen. A spy in the party and a lurking foe are hidden."""

    def __init__(self, folder, rules):
        self.rules = rules

        def foe(who, name, weapon):
            return character(rules, who, name, weapon, FOES_NUMBERS.get(who, 200))

        party = [foe(ADA, "Ada", "Sabre"), foe(BO, "Bo", "Club"), foe(SPY, "Zyxspy", "Zyxdirk")]
        foes = [foe(NAMED, "Porter", "Hook"), foe(WORDED, "Clerk", "Pen"), foe(OPEN, "Dog", "Bite")]
        bestiary = tuple(
            Foe(id=key, sheet=plain(foe(f"id-{key}", name, weapon)))
            for key, name, weapon in [
                ("rat", "Rat", "Teeth"),
                ("qqqghoul", "Qqqghoul", "Qqqclaw"),
                ("qqqlate", "Qqqdragon", "Qqqflame"),
            ]
        )
        first = (Group(id="qqqghoul", count=2, hidden=True), Group(id="rat", count=2))
        waves = (Wave(id="w1", groups=first), Wave(id="w2", groups=(Group(id="qqqlate"),)))
        ambush = Encounter(id="qqqfight", name="Qqqambush", notes="Qqqplan", waves=waves)
        lurker = foe(LURKER, "Qqqlurker", "Qqqrifle")
        self.table = table = MemoryTable(
            folder, party, foes, [lurker], encounters=(ambush,), bestiary=bestiary
        )
        table.game.add([foe(OUTSIDER, "Qqqoutsider", "Qqqcane")])
        for who, sight in {SPY: "nothing", NAMED: "name", OPEN: "all"}.items():
            table.gm(SetPlayersSee((who,), sight))
        self.devices = {
            (seat, app): table.join(seat, app)
            for seat in (ADA, BO, WATCHER)
            for app in ("page", "desktop")
        }
        self.devices[SPY, "page"] = table.join(SPY)
        self.ada, self.gm = self.devices[ADA, "page"], table.gm

    def sheet(self, who):
        return self.table.state.sheets[who]

    def id_of(self, name):
        """As Ada's device knows them."""
        return next(row["key"] for row in self.ada.part("table")["rows"] if row["name"] == name)

    def attack(self, who, target, damage=3):
        """Returns the action, and faces with which it hits."""
        sheet = self.sheet(who)
        weapon, target = sheet.weapons[0].name, Other(id=target)
        if self.rules == "iapheia":
            ones = (1,) * len(derived.check_dice(sheet, "attack", "").sides)
            return rolls.Attack(who, f"1d6+{damage}", weapon=weapon, target=target), ones
        return contests.Attack(sheet.as_other, target, damage=damage, weapon=weapon), True

    def blast(self, thrower, victims):
        source = self.sheet(thrower).weapons[0].name
        if self.rules == "iapheia":
            return group.Blast(dict.fromkeys(victims, 0), "2d6", "", source, thrower, Save("dex"))
        return harm.Blast(victims, "2d6", source=source, thrower=thrower, save=Save("mettle"))

    def answer_prompts(self):
        while waiting := [each for each in self.table.table.prompts if each.asks != "approval"]:
            reply = self.devices[waiting[0].who, "page"].act(AnswerPrompt(waiting[0].id))
            assert isinstance(reply, Done), reply

    def tie(self, who, other):
        """`who` holds the other, or gives them first aid."""
        first, second = self.sheet(who).as_other, self.sheet(other).as_other
        if self.rules == "mettle":
            self.gm(contests.Grapple(first, second), True)
        else:
            self.gm(hits.AddWound(other, "flesh", True))
            self.gm(care.FirstAid(second, first))

    def look_at_forms(self):
        """With each target that is on offer, and those that are not."""
        panels = [OpenPanel("attack"), OpenPanel("first_aid")]
        if self.rules == "mettle":
            panels = [OpenPanel("contest", (way,)) for way in ("attack", "grapple", "escape")]
        for panel in panels:
            shown = self.ada.look(panel)
            for key, _ in (c for i in shown.inputs if i.key == "other" for c in i.choices):
                self.ada.look(panel, other=key)
                self.ada.look(
                    panel, other=key, faces="1 / 4" if self.rules == "iapheia" else "6 6 6"
                )

    def sent(self, seat, app):
        return b"\n".join(self.devices[seat, app].bytes_received).decode()

    def secrets_from(self, seat):
        ids = {m.id for m in self.table.table.members if m.path is None} | {LURKER, OUTSIDER}
        others = [
            who[3:] for who in (*PLAYERS, NAMED, WORDED, OPEN, LURKER, "id-rat") if who != seat
        ]
        tokens = self.table.tokens.of([*PLAYERS, WATCHER]).values()
        return [
            "(?i)qqq",
            r"\.wbsheet",
            *(("Zyx", SPY) if seat != SPY else ()),
            *(f"private-{who}" for who in others),
            *(re.escape(f'"{each}"') for each in ids),
            *map(re.escape, tokens),
            # Also what a few hits leave of them. An id or a share of a bar may hold any digits.
            r"(?<![\w.-])8[0-7][0-9](?![\w.-])",
            r"(?<![\w.-])7770[0-9]{2}(?![\w.-])",
        ]

    def leaks(self):
        return {
            (seat, app, text[max(0, found.start() - 90) : found.end() + 40])
            for seat, app in self.devices
            for text in [self.sent(seat, app)]
            for secret in self.secrets_from(seat)
            if (found := re.search(secret, text))
        }


def play_a_whole_evening(evening):
    gm, ada, table = evening.gm, evening.ada, evening.table
    gm(RollAtTable("1d20+777000", secret=True))
    gm(RollAtTable("1d20+555000"))
    gm(encounters.StartEncounter("qqqfight"))
    ghouls = [m.id for m in table.table.members if evening.sheet(m.id).name.startswith("Qqqghoul")]
    gm(turns.RollTurnOrder())
    for _ in table.table.members:
        gm(turns.NextTurn(None))

    for attacker in (LURKER, SPY, NAMED):
        for target in (ADA, OPEN, WORDED):
            gm(*evening.attack(attacker, target))
    evening.answer_prompts()
    gm(*evening.attack(OPEN, LURKER))
    gm(evening.blast(LURKER, (ADA, BO, SPY, ghouls[0], NAMED, WORDED, OPEN)))
    gm(DropPrompt(table.table.prompts[1].id))
    evening.answer_prompts()
    gm(GroupAttack(((ghouls[0], ADA), (ghouls[1], BO), (NAMED, ADA), (LURKER, OPEN)), easier_by=20))
    stat = "dex" if evening.rules == "iapheia" else "mettle"
    gm(GroupRoll((ADA, SPY, LURKER, WORDED), stat))
    evening.answer_prompts()

    for who in (ADA, OPEN):
        mark = TurnMark(evening.sheet(LURKER).as_other, "end")
        gm(PutHazard(who, "Dazzled", lasts="turn", turn=mark))
    evening.tie(LURKER, ADA)
    evening.tie(ghouls[0], OPEN)
    evening.tie(SPY, BO)
    evening.look_at_forms()

    dazzled = evening.devices[ADA, "desktop"].part("own")["hazards"][0]
    stranger = dazzled["until_turn"]["of"]["id"]
    for target in (*map(evening.id_of, ("Porter", "Clerk", "Dog", "Rat 1")), stranger):
        action, faces = evening.attack(ADA, target)
        ada.act(action, dice=(faces,), dry_run=True)
        assert isinstance(ada.act(action, dice=(faces,)), Done)
        assert isinstance(ada.act(Undo()), Done)
        assert isinstance(ada.act(Redo()), Done)
    if evening.rules == "mettle":
        escape = contests.Escape(Other(id=ADA), Other(id=stranger))
        assert isinstance(ada.act(escape, dice=(False,)), Done)
    gm(Edit(table.id, ("gm_approves",), True))
    gm(PutHazard(ADA, "Muddy"))
    assert isinstance(ada.act(Undo()), Refused)
    ada.act(TakeRest(ADA))
    gm(AnswerPrompt(table.table.prompts[-1].id))
    gm(Edit(table.id, ("gm_approves",), False))

    for target in (SPY, OUTSIDER, ghouls[1], "nobody"):
        assert ada.act(evening.attack(ADA, target)[0]) == Refused("That character is not here.")
    ada.act(Edit(ADA, ("own_dice",), True))
    ada.act(evening.attack(ADA, stranger)[0])
    action, faces = evening.attack(ADA, evening.id_of("Clerk"))
    ada.act(action, dice=(faces,))
    for entry in [each for each in evening.sheet(ADA).log if each.reversible][:3]:
        ada.act(TakeBack(ADA, entry.id))
    gm(TakeBack(None, next(e.id for e in table.table.log if e.reversible and e.who == (OPEN,))))
    for direction in (Undo(), Undo(), Redo()):
        assert isinstance(
            table.answer(Request(table.id, direction, choices=("for everyone",))), Applied
        )
        table.host.publish()
    gm(MarkDead(LURKER))
    ada.act(evening.attack(ADA, stranger)[0])
    ada.act(Edit(ADA, ("own_dice",), False))
    gm(PassTime(None, 3600))
    gm(EndScene(None))
    gm(turns.EndFight())
    gm(seating.Unseat((LURKER,)))
    for app in ("page", "desktop"):  # A whole view, with all that the evening has left behind.
        evening.devices[ADA, app].bytes_received += table.join(ADA, app).bytes_received


@BOTH
def test_a_whole_evening_gives_nothing_away(tmp_path, rules):
    evening = Evening(tmp_path, rules)
    play_a_whole_evening(evening)
    assert not (leaks := evening.leaks()), "\n".join(map(str, leaks))

    # The devices did follow it.
    for (seat, app), _ in evening.devices.items():
        assert all(word in evening.sent(seat, app) for word in ("Someone", "Rat 2", "555000"))
    assert "private-ada journal" in evening.sent(ADA, "desktop")
    assert "private-ada item" in evening.sent(ADA, "page")
    files = encode(evening.table.reopened()).decode()
    assert all(word in files for word in ("Qqqghoul", "777000", "Qqqplan"))
    assert not any(token in files for token in evening.table.tokens.of(PLAYERS).values())


@BOTH
@pytest.mark.parametrize(("who", "secret"), [(LURKER, "Qqqlurker"), (NAMED, "871"), (SPY, "Zyx")])
def test_the_search_finds_what_the_gm_shows(tmp_path, rules, who, secret):
    evening = Evening(tmp_path, rules)
    assert not evening.leaks()
    evening.gm(SetPlayersSee((who,), "all"))
    found = {(seat, app) for seat, app, text in evening.leaks() if secret in text}
    assert found >= {(seat, app) for seat in (ADA, WATCHER) for app in ("page", "desktop")}


@BOTH
def test_what_happens_out_of_sight_sends_no_byte_at_all(tmp_path, rules):
    evening = Evening(tmp_path, rules)
    evening.gm(turns.RollTurnOrder())
    devices = [device for (seat, _), device in evening.devices.items() if seat != SPY]
    before = [len(each.bytes_received) for each in devices]
    evening.gm(RollAtTable("d20", secret=True))
    evening.gm(encounters.AddWave("qqqfight"))
    evening.gm(*evening.attack(LURKER, SPY))
    evening.answer_prompts()
    evening.gm(*evening.attack(LURKER, NAMED, 500))
    evening.gm(PutHazard(WORDED, "Dazzled"))
    evening.gm(Edit(OPEN, ("notes",), "Rabid"))
    evening.gm(MarkDead(LURKER))
    assert [each.bytes_received[n:] for each, n in zip(devices, before, strict=True)] == [[]] * 6


@BOTH
def test_a_foe_who_joins_the_party_does_not_bring_their_log_to_the_screen(tmp_path, rules):
    evening = Evening(tmp_path, rules)
    for attacker in (LURKER, NAMED):
        evening.gm(*evening.attack(attacker, OPEN))
    evening.gm(*evening.attack(OPEN, LURKER))
    evening.gm(seating.SetSide((OPEN,), "party"))
    assert [leak for leak in evening.leaks() if OPEN not in leak[2]] == []
    assert "against" not in json.dumps(evening.ada.part("log"))


@BOTH
def test_an_old_tie_does_not_reach_a_sheet_that_is_open_elsewhere(tmp_path, rules):
    evening = Evening(tmp_path, rules)
    mark = TurnMark(Other(id=OUTSIDER, name="A guest"), "end")
    hazard = evening.gm(PutHazard(BO, "Dazzled")).changes[BO][1].hazards[0]
    evening.table.game.add(
        [replace(evening.sheet(ADA), hazards=(replace(hazard, until_turn=mark),))]
    )
    action, faces = evening.attack(ADA, OUTSIDER)
    assert evening.ada.act(action, dice=(faces,)) == Refused("That character is not here.")
