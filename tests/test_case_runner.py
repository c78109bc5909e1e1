"""The runner must be able to fail."""

import copy
import json
import subprocess
import sys
from pathlib import Path

import pytest

from support import cases
from support.engine_driver import EngineDriver
from support.window_driver import WindowDriver

GOOD = {
    "name": "planted",
    "rules": "iapheia",
    "options": {},
    "characters": {"ada": {}},
    "steps": [
        {
            "do": "hit",
            "who": "ada",
            "damage": 5,
            "result": {"damage": 5},
            "expect": {"ada": {"pt": 5}},
        }
    ],
}
PLANTS = [
    {"expect": {"ada": {"pt": 6}}},
    {"expect": {"ada": {"luck": 1}}},
    {"result": {"damage": 4}},
    {"result": {"refused": True}},
    {"damage": 0},
    {"do": "dance"},
    {"gusto": 3},
]


def planted(change):
    case = copy.deepcopy(GOOD)
    case["steps"][0].update(change)
    return case


@pytest.mark.parametrize("change", PLANTS, ids=str)
def test_a_planted_mistake_fails_both_drivers(change, program):
    wrong = planted(change)
    with pytest.raises(AssertionError):
        cases.play(wrong, EngineDriver(wrong))
    with pytest.raises(AssertionError):
        cases.play(wrong, WindowDriver(program, wrong))


def test_the_cases_option_plays_that_folder_and_nothing_else(tmp_path):
    (tmp_path / "mine.json").write_text(json.dumps([GOOD, planted(PLANTS[0])]))
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "--numprocesses=0",
        "-p",
        "no:cacheprovider",
        "--cases",
        str(tmp_path),
    ]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert "2 failed, 2 passed" in done.stdout
