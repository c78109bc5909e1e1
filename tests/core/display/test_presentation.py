"""What a sheet shows and offers is data, which needs no Qt."""

import json
import os
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from support.lone import Party, iapheia, mettle
from woundbox.core.actions.edits import AdjustCounter
from woundbox.core.display.sheet import sheet_display
from woundbox.core.mettle.harm import Heal, Hit
from woundbox.core.sheet import Track
from woundbox.core.wire import decode_action, encode_action


@pytest.fixture(scope="module")
def shown():
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    start = [sys.executable, "-P", "-m", "support.presenting"]
    return json.loads(subprocess.check_output(start, env=environment))


def test_both_systems_serialise_with_qt_blocked(shown):
    ours, theirs = shown["iapheia"], shown["mettle"]
    assert [t["key"] for t in ours["display"]["tracks"]] == ["grazes", "flesh", "mortal", "grit"]
    assert [box["shape"] for box in ours["boxes"]["flesh"]] == ["cross", "empty"]
    assert ours["display"]["hazards"][0]["spans"][0]["text"] == "Open Flesh Wound"
    assert ours["banner"]["commands"][0]["run"] == {
        "do": "OpenPanel",
        "name": "first_aid",
        "arguments": [],
        "rules": "",
    }
    assert [t["key"] for t in theirs["display"]["tracks"]] == ["damage", "stun", "ap"]
    assert theirs["display"]["rolls_note"][0]["text"] == "−1 die, Maimed"
    assert theirs["display"]["tiles"][0]["run"]["do"] == "mettle.Roll"
    assert theirs["banner"]["commands"][0]["run"]["action"]["do"] == "mettle.Heal"
    assert [command["key"] for command in shown["table"]["banner"]["commands"]] == ["triage"]


def actions_in(data):
    if isinstance(data, dict):
        if data.get("do") not in (None, "OpenPanel", "OpenTab", "Ask", "ForSelected", "EditRecord"):
            yield data
        data = list(data.values())
    for each in data if isinstance(data, list) else ():
        yield from actions_in(each)


def test_every_action_in_it_reads_back(shown):
    found = list(actions_in(shown))
    assert len({each["do"] for each in found}) > 20
    for each in found:
        assert json.loads(encode_action(decode_action(json.dumps(each).encode()))) == each


def track(sheet, key):
    display = sheet_display(sheet)
    return next(each for each in (*display.tracks, *display.own_tracks) if each.key == key)


def test_a_click_on_a_box_covers_the_boxes_up_to_it():
    damage = track(mettle(health=7), "damage")
    assert [damage.box(index).run for index in (0, 2, 3, 6)] == [
        Heal("ada", 3),
        Heal("ada", 1),
        Hit("ada", "1", ignore_armour=True, marked=True),
        Hit("ada", "4", ignore_armour=True, marked=True),
    ]
    boxes = damage.boxes()
    assert [box.shape for box in boxes] == [*["cross"] * 3, *["empty"] * 9, "last"]
    assert [index for index, box in enumerate(boxes) if box.after_line] == [10]


def test_a_long_track_takes_no_more_data_than_a_short_one():
    short, long = (track(mettle(health=n, max_health=n), "stun") for n in (10, 9999))
    assert len(msgspec.json.encode(long)) < len(msgspec.json.encode(short)) + 20


@pytest.mark.parametrize(
    ("sheet", "key", "index", "marked"),
    [
        (iapheia(), "grazes", 0, 2),
        (iapheia(grazes=3), "grazes", 0, 1),
        (iapheia(max_grit=3, grit=3), "grit", 2, 1),
        (iapheia(max_grit=3), "grit", 0, 2),
        (iapheia(tracks=(Track(id="t"),)), "own:t", 1, 4),
        (mettle(), "damage", 1, 4),
        (mettle(stun=3), "stun", 2, 1),
        (mettle(), "ap", 5, 4),
        (mettle(ap=1), "ap", 1, 3),
    ],
)
def test_two_clicks_on_the_same_picture_both_count(sheet, key, index, marked):
    party, click = Party(sheet), track(sheet, key).box(index).run
    party.do(click)
    party.do(click)
    assert track(party.sheet, key).marked == marked


def test_a_click_that_no_longer_makes_sense_is_refused():
    party = Party(iapheia(grazes=1))
    party.do(click := track(party.sheet, "grazes").box(0).run)
    party.refuses(click, saying="Grazes: already at 0")
    party.refuses(AdjustCounter("ada", ("name",), 1), saying="cannot be edited")
