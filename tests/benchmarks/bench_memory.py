"""Resident memory, as Linux counts it, with portraits on the sheets."""

import ctypes
import gc
import re
from pathlib import Path

from figures import finish, report
from stage import Stage


def resident(stage):
    stage.idle(600)
    gc.collect()
    return int(re.search(r"VmRSS:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


class MallocInfo(ctypes.Structure):
    _names = "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost"
    _fields_ = tuple((name, ctypes.c_size_t) for name in _names.split())


def in_use():
    """What glibc has handed out, in MiB. Resident memory also counts the gaps between blocks."""
    mallinfo2 = ctypes.CDLL(None).mallinfo2
    mallinfo2.restype = MallocInfo
    info = mallinfo2()
    return (info.uordblks + info.hblkhd) / 2**20


def cycle(stage, path, times):
    for _ in range(times):
        stage.open(path).close()
        stage.drain()


def heap_growth(stage, path, times):
    before = in_use()
    cycle(stage, path, times)
    resident(stage)  # Waits, and collects.
    return in_use() - before


def main():
    stage = Stage()
    paths = [stage.write(stage.sheet()) for _ in range(31)]
    stage.open(paths[0])
    one = resident(stage)
    report("memory with one sheet", one, "MiB", at_most=110)
    # Before the 30 windows, or a leak could hide in the memory that they give back.
    cycle(stage, paths[-1], 20)
    warm, widgets = resident(stage), len(stage.app.allWidgets())
    objects = len(gc.get_objects())
    # A leak shows in both halves. Python's table of interned names grows once, in either.
    growth = min(heap_growth(stage, paths[-1], 200) for _ in range(2))
    report("after opening and closing 400 windows: resident growth", resident(stage) - warm, "MiB")
    report("growth of the heap in use, in the steadier 200", growth, "MiB", at_most=0.1)
    report("Python objects left over", len(gc.get_objects()) - objects, at_most=20)
    report("widgets left over", len(stage.app.allWidgets()) - widgets, at_most=0)
    for path in paths[1:30]:
        stage.open(path)
    report("memory for each further window", (resident(stage) - one) / 29, "MiB", at_most=5)
    stage.close()
    finish()


main()
