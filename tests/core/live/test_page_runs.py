"""Nothing on a phone is a dead end: each `run` applies, or opens a form that can be filled."""

import json
import re

import pytest

from support.characters import brawler, wizard
from support.hit_points import HitPoints, HitPointsView, PlainSheet
from support.hit_points_presenter import HitPointsPresenter
from support.live import MemoryTable
from woundbox.core.actions.hazards import PutHazard
from woundbox.core.actions.second_thoughts import MarkDead
from woundbox.core.gateway.requests import Deferred, NeedsChoice
from woundbox.core.iapheia import care, hits
from woundbox.core.live.messages import Done
from woundbox.core.mettle import contests, effort, harm
from woundbox.core.registry import PRESENTERS, SYSTEMS
from woundbox.core.sheet import Other

ADA, BO, ORC = (Other(id=who) for who in ("ada", "bo", "orc"))
SMOKE = (PutHazard("ada", "Smoke", dice=1, lasts="minutes"),)
WOUNDS = [(hits.MarkWound(who, row),) for who in ("ada", "bo") for row in ("graze", "flesh")]
HOLDS = [
    (contests.Grapple(ADA, BO), True),
    (contests.Grapple(ORC, ADA), True),
    (contests.Grapple(Other.named("A troll"), ADA), False),
]


def plain_sheet(who):
    return PlainSheet(id=who, name=who, hp=5)


SCENES = {
    "iapheia hurt": (wizard, [*WOUNDS, SMOKE]),
    "iapheia treated": (wizard, [*WOUNDS, (care.FirstAid(ADA, BO),)]),
    "iapheia dead": (wizard, [(MarkDead("ada"),)]),
    "mettle hurt": (brawler, [(harm.Hit("ada", "3"),), (effort.Spend("ada", 2),), SMOKE, *HOLDS]),
    "mettle dead": (brawler, [(MarkDead("ada"),)]),
    "hit points": (plain_sheet, [SMOKE]),
    "hit points with a view": (plain_sheet, []),
}


def runs_in(node):
    if isinstance(node, dict):
        yield from (node[key] for key in ("run", "form") if node.get(key))
        node = list(node.values())
    for each in node if isinstance(node, list) else ():
        yield from runs_in(each)


def filled(device, form):
    """As a player would: each empty field gets its example, and a record is renamed."""
    values = {}
    for _ in range(3):
        if (shown := device.look(form, **values)).is_ready:
            break
        for field in shown.inputs:
            if field.key == "name":
                values["name"] = "Something new"
            elif field.kind == "text" and not field.value and field.key in ("value", "damage"):
                example = field.example.split(",")[0].split(" or ")[0]
                values[field.key] = example if any(map(str.isdigit, example)) else "2"
    assert shown.title
    assert shown.button
    return values


@pytest.mark.parametrize("scene", SCENES)
def test_every_run_applies_or_opens_a_form_that_can_be_filled(tmp_path, monkeypatch, scene):
    monkeypatch.setitem(SYSTEMS, "plain", HitPoints())
    presenter = HitPointsView() if "view" in scene else HitPointsPresenter()
    monkeypatch.setitem(PRESENTERS, "plain", presenter)
    make, steps = SCENES[scene]
    table = MemoryTable(tmp_path, [make("ada"), make("bo")], [make("orc")])
    for step in steps:
        table.gm(*step)
    start, ada = [*table.state.sheets.values(), table.table], table.join("ada")
    runs = {json.dumps(run): run for run in runs_in([ada.part("sheet"), ada.part("help")])}
    table.host.publish = lambda: None  # Drawing the page after each would only take time.
    refused = {}
    for text, run in runs.items():
        table.game.add(start)
        if run["do"] in ("OpenPanel", "Ask", "EditRecord"):
            reply = ada.submit(run, **filled(ada, run))
        else:
            reply = ada.act(run)
        table.save()
        if not isinstance(reply, Done | Deferred | NeedsChoice):
            refused[text] = reply.reason
    assert len(runs) > 10
    if (
        "dead" in scene
    ):  # As on the desktop, the rest of the sheet is still there, and says why not.
        banner = {json.dumps(run) for run in runs_in(ada.part("sheet")["banner"])}
        assert banner
        refused = {
            k: v for k, v in refused.items() if k in banner or not re.search("dead|holding", v)
        }
    assert refused == {}
