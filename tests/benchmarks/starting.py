"""Timing programs from the start of their process until their window is painted."""

import os
import subprocess
import time
from statistics import median

RUNS = 41


def start(command, window, home):
    environment = os.environ | {"WOUNDBOX_HOME": str(home)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    begun = time.perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        painted = process.stdout.readline().strip()
        taken = (time.perf_counter() - begun) * 1000
    assert painted == window, painted
    return taken


def by_turns(empty, sheet, folder):
    """The median milliseconds of the two commands, and the median ratio within a turn.

    The machine's speed drifts, but little within one turn. The first turn only fills the caches.
    """
    times = [
        (start(empty, "QMainWindow", home), start(sheet, "SheetWindow", home))
        for home in (folder / f"home{run}" for run in range(RUNS + 1))
    ]
    turns = [(first, second, second / first) for first, second in times[1:]]
    return [median(each) for each in zip(*turns, strict=True)]
