"""Resident memory, as Linux counts it, with portraits on the sheets."""

import gc
import re
from pathlib import Path

from figures import finish, report
from stage import Stage


def resident(stage):
    stage.idle(600)
    gc.collect()
    return int(re.search(r"VmRSS:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def cycle(stage, path, times):
    for _ in range(times):
        stage.open(path).close()
        stage.drain()


def main():
    stage = Stage()
    paths = [stage.write(stage.sheet()) for _ in range(31)]
    stage.open(paths[0])
    one = resident(stage)
    report("memory with one sheet", one, "MiB", at_most=110)
    # Before the 30 windows, or a leak could hide in the memory that they give back.
    cycle(stage, paths[-1], 20)
    warm, widgets = resident(stage), len(stage.app.allWidgets())
    cycle(stage, paths[-1], 200)
    report("growth after opening and closing 200 windows", resident(stage) - warm, "MiB", at_most=1)
    report("widgets left over", len(stage.app.allWidgets()) - widgets, at_most=0)
    for path in paths[1:30]:
        stage.open(path)
    report("memory for each further window", (resident(stage) - one) / 29, "MiB", at_most=5)
    stage.close()
    finish()


main()
