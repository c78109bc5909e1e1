"""Run as a program: prints both systems' presentation as JSON, with Qt blocked from import."""

import sys

sys.modules["PySide6"] = sys.modules["shiboken6"] = None

# ruff: noqa: E402
import msgspec
from msgspec.structs import replace

from support.lone import Party, seeded
from woundbox.core.actions.hazards import PutHazard
from woundbox.core.display.banner import sheet_banner
from woundbox.core.display.log import log_line
from woundbox.core.display.row_summary import RowSummaries, RowSummary
from woundbox.core.display.sheet import sheet_display
from woundbox.core.display.table import (
    out_of_step_banner,
    seat_commands,
    system_commands,
    table_banner,
    turn_command,
)
from woundbox.core.display.time import date_command, time_commands
from woundbox.core.files.presets import example_sheet
from woundbox.core.iapheia.hits import Hit as IapheiaHit
from woundbox.core.mettle.harm import Hit as MettleHit
from woundbox.core.registry import SYSTEMS, presenter_of

party = Party(*(replace(example_sheet(rules), id=rules) for rules in SYSTEMS))
for action in (IapheiaHit("iapheia", "9"), MettleHit("mettle", "12"), PutHazard("mettle", "Smoke")):
    party.do(action, roller=seeded(1))
state, shown = party.game.snapshot(), {}
for who, sheet in state.sheets.items():
    display, presenter = sheet_display(sheet), presenter_of(sheet)
    shown[who] = {
        "display": display,
        "boxes": {track.key: track.boxes() for track in display.tracks},
        "box menus": [presenter.box_commands(sheet, t.key, t.box(0)) for t in display.tracks],
        "banner": sheet_banner(sheet),
        "sections": presenter.sections(sheet),
        "log": [log_line(entry, who, 0) for entry in sheet.log],
        "chips": RowSummary(sheet).chips,
    }
shown["table"] = {
    "banner": table_banner(party.table, state, RowSummaries()),
    "out of step": out_of_step_banner(party.table, state),
    "commands": [
        *system_commands(state.sheets.values()),
        *seat_commands(party.table.members, state),
        *time_commands(None),
        date_command(None, party.table.clock),
        turn_command(party.table),
    ],
}
sys.stdout.buffer.write(msgspec.json.encode(shown))
