"""A click on a sheet from a rule file against one on an Iapheia sheet; and damaged rule files."""

import json
import os
import random
import subprocess
import sys
import time

from figures import finish, percentile, report
from PySide6.QtTest import QTest
from stage import USUAL_LOG, Stage

from support import ui
from support.lone import Party
from woundbox.core.actions.rolls import RollDice
from woundbox.core.files.presets import example_sheet
from woundbox.core.registry import presenter_of

CLICKS, MUTATIONS = 200, 3000
TRACKS = {"mausritter": "hp", "blades": "stress", "fate": "physical", "5e": "hp"}


def played(rules):
    """With as long a log as the Iapheia sheet has."""
    party, chance = Party(example_sheet(rules)), random.Random(1)
    for _ in range(USUAL_LOG // 2):
        track = next(
            t for t in presenter_of(party.sheet).tracks(party.sheet) if t.key == TRACKS[rules]
        )
        for action in (RollDice(party.first, "2d6"), track.box(0).run):
            party.do(action, roller=lambda need: need.throw(chance))
    return party.sheet


def clicks():
    """The sheets take turns, so that the machine's moods fall on all alike."""
    stage = Stage()
    sheets = [stage.sheet(), *map(played, TRACKS)]
    views = {
        sheet.rules: ui.find(stage.open(stage.write(sheet)), f"boxes:{track}")
        for sheet, track in zip(sheets, ("grazes", *TRACKS.values()), strict=True)
    }
    times = {rules: [] for rules in views}
    for _ in range(CLICKS // 20):
        for rules, view in views.items():
            ui.activate(view.window())
            for _ in range(20):
                marked, point, start = (
                    view.rows[0].marked,
                    ui.row_point(view, 0),
                    time.perf_counter(),
                )
                QTest.mouseClick(view.viewport(), ui.LEFT, pos=point)
                stage.drain()
                times[rules].append((time.perf_counter() - start) * 1000)
                assert view.rows[0].marked != marked, "the click did nothing"
                stage.idle(15)
    stage.close()
    report(
        "a click on an Iapheia sheet, until the log follows: median",
        usual := percentile(times["iapheia"], 0.5),
        "ms",
    )
    for rules in TRACKS:
        report(f"{rules} against that", percentile(times[rules], 0.5) / usual, "×", at_most=1.5)


def damaged_files():
    command = [sys.executable, "-m", "support.rule_mutations", str(MUTATIONS), "--hostile"]
    found = json.loads(subprocess.check_output(command, env=os.environ))
    for result, count in found["results"].items():
        report(f"files {result}, within 1 GiB", count, "")
    groups = {
        "mutations": [found["seconds"].pop("mutations")],
        "hostile": found["seconds"].values(),
    }
    for name, seconds in groups.items():
        loading, using = map(max, zip(*seconds, strict=True))
        report(f"{name}: the slowest to be loaded or refused", loading, "s", at_most=2)
        report(f"{name}: the slowest action, with its preview", using, "s")


clicks()
damaged_files()
finish()
