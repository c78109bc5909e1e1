"""Small rule files, and characters who play by them."""

import re
from pathlib import Path

from msgspec.structs import replace

from support.lone import Party
from woundbox.core.files import games
from woundbox.core.registry import SYSTEMS
from woundbox.core.rulefile.actions import RunProcedure
from woundbox.core.rulefile.sheet import new_sheet

SHIPPED = {path.stem: path.read_text(encoding="utf-8") for path in games.files_in(games.SHIPPED)}
MANUAL = Path(__file__).parents[2] / "docs" / "your-own-rules.md"


def rules(steps="take damage from hp", more="", top=""):
    """The first of the steps is on line 9."""
    return f'''key = "tiny"
name = "Tiny"
{top}
[numbers.hp]
full = 10
[procedures.hit]
inputs.damage = {{ kind = "damage" }}
steps = """
{steps}
"""
{more}
'''


def lantern():
    """The game that the manual builds, and its text after each block."""
    text, stages = "", []
    for kind, block in re.findall(r"```(toml|text)\n(.*?)```", MANUAL.read_text("utf-8"), re.S):
        last = "take wound from blood\nif blood == 0: die\n"
        text = text + block + "\n" if kind == "toml" else text.replace(last, last + block)
        stages.append(text)
    return stages


def character(game, who="ada", **numbers):
    """`game` is the key of a shipped game, or a file's text."""
    kind = SYSTEMS.from_text(SHIPPED.get(game, game)).sheet_type
    return replace(new_sheet(kind, who, numbers), name=who.title())


def alone(game, **numbers):
    return Party(character(game, **numbers))


def run(procedure, who="ada", **values):
    return RunProcedure(who, procedure, values)


def lines(outcome):
    return [event.line for event in outcome.events]
