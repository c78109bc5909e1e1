"""What a seat may not do is refused, and play goes on."""

import json
import random
import typing

import msgspec
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from support.characters import brawler, wizard
from support.live import MemoryDevice, MemoryTable
from support.lone import iapheia, mettle
from support.mutations import ODD_VALUES
from woundbox.core.actions.edits import Edit
from woundbox.core.actions.rolls import RollDice
from woundbox.core.actions.seating import Unseat
from woundbox.core.gateway.requests import Refused, Request
from woundbox.core.iapheia import care, hits, rolls
from woundbox.core.live import messages, views
from woundbox.core.live.host import MOST_DEVICES
from woundbox.core.live.messages import Done, Goodbye, Verdict
from woundbox.core.live.offers import NOT_OFFERED
from woundbox.core.live.tokens import WATCHER
from woundbox.core.mettle import contests, harm
from woundbox.core.prompts import AnswerPrompt
from woundbox.core.records import plain
from woundbox.core.sheet import Other
from woundbox.core.wire import action_types

KINDS = {kind.__struct_config__.tag: kind for kind in action_types()}
OWN_SHEET = {
    *("Edit", "SetCounter", "AdjustCounter", "Wear", "AddRecord", "ChangeRecord", "RemoveRecord"),
    *("MoveRecord", "ChooseRule", "ResetOptions", "PickGear", "UseAbility", "Cast", "RollDice"),
    "RollOnTable",
    *("ChangeMoney", "Restock", "PutHazard", "RemoveHazard", "TakeRest", "Rested", "SetPortrait"),
    *("AddJournalEntry", "RemoveJournalEntry", "NameWound", "SettleScar", "AddScar", "GainXP"),
    *("Revive", "MarkDead", "TakeBack", "CorrectHit", "AnswerPrompt", "DropPrompt"),
}
OWN_RULES = {
    "iapheia": "Hit MarkWound AddWound SetWound ClearWound Rest FirstAid StopCare Check Attack"
    " RollAbilities",
    "mettle": "Hit Heal Spend Recover Lift Roll Attack Swing Grapple Escape Release",
}
NOT_THEIRS = "That is for another character’s player to do, or for the GM."


def offered(rules):
    return OWN_SHEET | {f"{rules}.{name}" for name in OWN_RULES[rules].split()}


def example(kind, who, name=""):
    """A value of that type, in which every character is `who`."""
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        if kind is Other:
            return {"id": who}
        fields = [each for each in msgspec.structs.fields(kind) if each.required]
        tag = kind.__struct_config__.tag
        found = {each.name: example(each.type, who, each.name) for each in fields}
        return {"do": tag, **found} if tag else found
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return arguments[0]
    if origin is dict:
        return {who: example(arguments[1], who)}
    if origin is tuple:
        return [example(each, who) for each in arguments if each is not ...]
    if origin:
        return example(arguments[0], who, name)
    return {str: who, bool: False, bytes: ""}.get(kind, 1)


@pytest.fixture
def table(tmp_path):
    return MemoryTable(tmp_path, [iapheia(), iapheia("bo")], [iapheia("orc")])


def goodbye(device):
    assert device.is_closed
    assert isinstance(device.messages[-1], Goodbye)
    return device.messages[-1]


def assert_play_goes_on(table):
    assert isinstance(table.join("bo").act(RollDice("bo", "d6")), Done)


@pytest.mark.parametrize("make", [iapheia, mettle])
def test_each_kind_of_action_is_for_ones_own_sheet_or_for_the_gm(tmp_path, make):
    table = MemoryTable(tmp_path, [make(), make("bo")], [make("orc")])
    ada, watcher, let_through = table.join("ada", "desktop"), table.join(WATCHER), set()
    before = table.state
    for tag, kind in KINDS.items():
        for who in ("bo", "orc", table.id):
            action = example(kind, who)
            assert isinstance(msgspec.convert(action, kind), kind)
            refusals = {NOT_OFFERED, NOT_THEIRS, "That has been answered already."}
            assert ada.act(action).reason in refusals, tag
            ask = {"do": "Ask", "title": "", "text": "", "button": "", "reads": "text"}
            reply = ada.submit(ask | {"action": action, "field": "who"}, value=who)
            assert isinstance(reply, Refused), tag
        assert "for watching" in watcher.act(example(kind, "ada")).reason
        reply = ada.act(example(kind, "ada"), dry_run=True)
        if reply not in (Refused(NOT_OFFERED), Refused(NOT_THEIRS)):
            let_through.add(tag)
    assert let_through == offered(make().rules)
    assert table.state is before
    assert_play_goes_on(table)


def test_a_player_sets_nothing_on_their_targets_side(tmp_path):
    party = [iapheia(), iapheia("bo", grit=2, max_grit=2), mettle("cy"), mettle("di", defence=5)]
    table = MemoryTable(tmp_path, party)
    ada, cy = table.join("ada"), table.join("cy")
    assert ada.act(rolls.Attack("ada", "2d6", target=Other(id="bo"), grit=2)).reason == NOT_THEIRS
    assert ada.act(care.FirstAid(Other(id="ada"), Other(id="bo"))).reason == NOT_THEIRS
    assert cy.act(contests.Attack(Other(id="di"), Other(id="cy"), damage=1)).reason == NOT_THEIRS
    attack = contests.Attack(Other(id="cy"), Other(id="di"), damage=1, defence=0)
    assert isinstance(cy.act(attack, dice=((6, 6, 6), (1, 1, 1, 1, 1))), Refused)
    dice = cy.act(attack, dice=((6, 6, 6),)).events[0].dice
    assert sum("opposing" in die.marks for die in dice) == 5


@pytest.mark.parametrize("token", ["", "wrong", "é" * 22])
def test_a_wrong_token_gets_nothing(table, token):
    table.tokens.of(["ada"])
    device = MemoryDevice(table, token, "page")
    assert "Ask the GM for a new one" in goodbye(device).reason
    assert len(device.messages) == 1
    assert_play_goes_on(table)


def test_nothing_is_done_before_a_token_is_shown(table):
    device = table.join("ada")
    table.host.lost(device)
    device.client.send(messages.Act(1, 1, plain(hits.MarkWound("ada", "graze"))))
    assert goodbye(device).is_final
    assert not table.table.log


def test_revoking_a_link_ends_that_seats_devices_and_no_other(table):
    phone, laptop, bo = table.join("ada"), table.join("ada", "desktop"), table.join("bo")
    table.host.revoke("ada")
    again = MemoryDevice(table, phone.client.token, "page")
    assert all(goodbye(each).is_final for each in (phone, laptop, again))
    assert table.state.remote == {"bo"}
    assert isinstance(bo.act(RollDice("bo", "d6")), Done)
    assert table.join("ada").client.is_live


def test_a_seat_ends_when_its_character_leaves_and_a_foe_has_none(table):
    ada = table.join("ada")
    table.gm(Unseat(("ada",)))
    assert not goodbye(ada).is_final
    for seat in ("ada", "orc"):
        assert [type(each) for each in table.join(seat).messages] == [Goodbye]


def test_a_further_device_takes_the_place_of_the_oldest(table):
    devices = [table.join("ada") for _ in range(MOST_DEVICES + 1)]
    assert [each.is_closed for each in devices] == [True] + [False] * MOST_DEVICES


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xff\xfe",
        b"[]",
        b'{"is": "Ping"}',
        b'{"version": 1, "is": "Update"}',
        b'{"version": 1, "is": "Act", "n": -1, "oldest": 0}',
        b'{"version": 1, "is": "Act", "n": 1, "oldest": 0, "typed": "\\ud800"}',
        b'{"version": 1, "is": "Look", "n": 1, "form": {"a": ' + b"[" * 40_000,
    ],
    ids=range(8),
)
def test_a_malformed_message_ends_only_its_own_connection(table, data):
    ada = table.join("ada")
    ada.transmit(data)
    assert "cannot be read" in goodbye(ada).reason
    assert_play_goes_on(table)


def test_json_of_any_depth_is_refused(table):
    """Some depths can be read and then not be written."""
    for depth in (*range(850, 1010, 3), 100):
        value = b"[" * depth + b"]" * depth
        hit = b'{"do":"CorrectHit","who":"ada","step":"","hit":{"a":%s}}' % value
        ada = table.join("ada", "desktop")
        ada.transmit(b'{"version":1,"is":"Act","n":1,"oldest":1,"action":%s}' % hit)
        assert ada.is_closed or isinstance(ada.messages[-1].reply, Refused)
        table.host.lost(ada)


def test_only_a_woundbox_may_send_a_long_message_and_only_in_a_long_field(table):
    notes = Edit("ada", ("notes",), "x" * messages.MOST_PAGE_BYTES)
    phone, laptop = table.join("ada"), table.join("ada", "desktop")
    phone.client.request(messages.Act(0, 0, plain(notes)))
    assert "longer than the 100,000 bytes" in goodbye(phone).reason
    assert laptop.act(RollDice("ada", "d6", notes.value)) == Refused("That request is too long.")
    assert isinstance(laptop.act(notes), Done)


@pytest.mark.parametrize(("by", "says"), [(1, "The GM needs to update"), (-1, "Update yours")])
def test_a_mismatch_of_versions_says_which_side_to_update(table, by, says):
    """`by` is how far the device is ahead."""
    ada = table.join("ada")
    ada.transmit(json.dumps({"version": messages.VERSION + by, "is": "Novelty"}).encode())
    assert says in goodbye(ada).reason
    from_host = json.dumps({"version": messages.VERSION - by, "is": "Novelty"}).encode()
    assert says in ada.client.receive(from_host).reason


def test_a_sheet_that_is_offered_waits_for_the_gm_if_it_can_be_read(table):
    guest = table.join(WATCHER, "desktop")
    guest.client.send(messages.OfferSheet({"rules": "chess"}))
    assert isinstance(guest.messages[-1], Verdict)
    assert "cannot read that sheet" in guest.messages[-1].reason
    guest.client.send(messages.OfferSheet(plain(iapheia("cy"))))
    assert table.host.guests[guest].offer == iapheia("cy")
    assert "cy" not in table.state.sheets


def test_a_view_that_cannot_be_made_stops_no_other(table, monkeypatch):
    ada, bo, reported = table.join("ada"), table.join("bo", "desktop"), []
    monkeypatch.setattr(table, "report", reported.append)
    monkeypatch.setattr(views, "sheet_page", lambda _: 1 / 0)
    attack = rolls.Attack("bo", "1", target=Other(id="ada"))
    assert isinstance(bo.act(attack), Done)
    assert "Bo attacks Ada" in json.dumps(bo.part("log"))
    assert goodbye(ada).is_final
    assert [type(each) for each in reported] == [ZeroDivisionError]


TEXTS = [
    *("", " ", "ada", "bo", "orc", "name:x", "2d6", "1d6+1", "3", "-3", "9" * 30, "1/0", "x" * 300),
    *("d0", "999d999", "dex", "stunned", "pistol", "fists", "Pistol", "Shot", "silver", "crowns"),
    *("coat", "omen", "wind", "stanch", "inventory", "weapons", "abilities", "hazards", "log"),
    *("options", "name", "count", "\0", "{x}", "٣", "attack", "escape", "release", "attack:by"),
]
NUMBERS = [0, 1, 2, 3, 6, -1, -(10**9), 10**4, 10**9, 2**63, 10**30]
PATHS = [
    *([], ["name"], ["xp"], ["grit"], ["health"], ["log"], ["id"], ["clock"], ["portrait"]),
    *(["options"], ["options", "round_seconds"], ["stats", "dex"], ["portrait_frame"]),
    *(["portrait_frame", "0"], ["inventory", "shot"], ["inventory", "shot", "count"]),
    *(["weapons", "pistol", "damage"], ["abilities", "wind", "roll"], ["name", "x"]),
]


def any_value(chance, kind, name, ids):
    """Mostly of the right type, since the wrong one is refused before any rule sees it."""
    if chance.random() < 0.01:
        return chance.choice(ODD_VALUES)
    if name in ("who", "medic") and chance.random() < 0.9:
        return {"id": "ada"} if kind is Other else "ada"
    if name == "path":
        return chance.choice(PATHS)
    if name == "hit":
        return any_value(chance, chance.choice([hits.Hit, harm.Hit, *KINDS.values()]), "", ids)
    if name in ("entry", "step", "wound", "hazard", "prompt", "replaces") and ids:
        return chance.choice(ids)
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        fields = (f for f in msgspec.structs.fields(kind) if f.required or chance.random() < 0.3)
        found = {each.name: any_value(chance, each.type, each.name, ids) for each in fields}
        if kind is Other:
            found["id"] = chance.choice(["ada", "bo", "orc", "name:x"])
        tag = kind.__struct_config__.tag
        return {"do": tag, **found} if tag else found
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return chance.choice(arguments)
    if origin is dict:
        return {chance.choice(["name", "count", "damage", "id"]): chance.choice(TEXTS + NUMBERS)}
    if origin is tuple:
        return [any_value(chance, arguments[0], "", ids) for _ in range(chance.randint(0, 2))]
    if origin:
        return any_value(
            chance, chance.choice(arguments[: 1 + (origin is not typing.Annotated)]), name, ids
        )
    choices = {
        str: TEXTS,
        int: NUMBERS,
        bool: [True, False],
        bytes: ["", "AAAA"],
        type(None): [None],
    }
    return chance.choice(choices.get(kind, TEXTS + NUMBERS + ODD_VALUES))


def any_message(chance, table):
    sheet = table.state.sheets["ada"]
    records = (*sheet.log, *sheet.steps, *sheet.hazards, *getattr(sheet, "wounds", ()))
    ids = [each.id for each in (*records, *table.table.prompts)]
    action = any_value(chance, KINDS[chance.choice(sorted(offered(sheet.rules)))], "", ids)
    if chance.random() < 0.1:
        action = {"do": chance.choice(["Undo", "Undo", "Redo"])}
    keys = (
        "value",
        "damage",
        "other",
        "weapon",
        "faces",
        "name",
        "stat",
        "lasts",
        "amount",
        "pool",
    )
    values = {key: chance.choice(TEXTS) for key in chance.sample(keys, chance.randint(0, 3))}
    panel = chance.choice(["hit", "attack", "check", "first_aid", "contest", "roll", "hazard"])
    ask = {"do": "Ask", "title": "", "text": "", "button": "", "action": action}
    reads = chance.choice(["whole number", "span", "date", "text"])
    form = chance.choice(
        [
            {
                "do": "OpenPanel",
                "name": panel,
                "arguments": chance.sample(TEXTS, chance.randint(0, 3)),
            },
            {"do": "EditRecord", "of": chance.choice(TEXTS), "record": chance.choice(TEXTS)},
            {"do": "EditRecord", "of": chance.choice(sheet.__struct_fields__), "record": ""},
            ask
            | {
                "field": chance.choice([*action] if isinstance(action, dict) and action else TEXTS),
                "reads": reads,
            },
        ]
    )
    if chance.random() < 0.15:
        return {"is": "Look", "form": form, "values": values}
    total = chance.choice(NUMBERS)
    rolls = [True, [total], [1], {"type": "called", "total": total}]
    rolls += [{"type": "typed", "faces": [total], "total": total, "roll_the_rest": True}]
    options = {
        "dice": chance.sample(rolls, chance.randint(1, 2)),
        "typed": chance.choice(TEXTS),
        "typing": "a field",
        "dry_run": True,
        "choices": ["overwrite", "roll for me"],
    }
    wanted = {"form": form, "values": values} if chance.random() < 0.2 else {"action": action}
    return {"is": "Act", **wanted, **{k: v for k, v in options.items() if chance.random() < 0.15}}


@settings(max_examples=10, phases=[Phase.generate])
@given(st.sampled_from([wizard, brawler]), st.booleans(), st.integers(0, 10**6))
def test_no_json_from_a_seat_meets_a_fault_or_spoils_a_file(tmp_path_factory, make, approves, seed):
    """`MemoryTable.report` raises whatever the host did not expect."""
    chance = random.Random(seed)
    party, folder = [make(), make("bo")], tmp_path_factory.getbasetemp()
    table = MemoryTable(folder, party, [make("orc")], gm_approves=approves)
    ada, bo = table.join("ada"), table.join("bo", "desktop")
    for n in range(1, 120):
        ada = table.join("ada") if ada.is_closed else ada
        message = {"version": 1, "n": n, "oldest": n, **any_message(chance, table)}
        ada.transmit(json.dumps(message).encode())
        if table.table.prompts and chance.random() < 0.5:
            table.answer(Request(table.id, AnswerPrompt(table.table.prompts[0].id)))
    assert plain(table.reopened()["ada"]) == plain(table.state.sheets["ada"])
    assert not bo.is_closed
