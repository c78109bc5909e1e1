"""Runs the benchmarks, each in a process of its own: uv run tests/benchmarks/run.py [NAME...]"""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
# As in the program, `qt_start` comes before PySide6, so that it can put Python's importer back.
RUN = "import runpy, sys, woundbox.gui.app.qt_start; runpy.run_path(sys.argv[1], None, '__main__')"


def main():
    names = sys.argv[1:] or sorted(path.stem[6:] for path in HERE.glob("bench_*.py"))
    screen = f"offscreen:configfile={os.path.relpath(HERE / 'screen.json')}"
    modules = os.pathsep.join(map(str, (HERE, HERE.parent)))
    environment = {"QT_QPA_PLATFORM": screen, **os.environ, "PYTHONPATH": modules}
    runs = [
        subprocess.run(
            [sys.executable, "-P", "-c", RUN, HERE / f"bench_{name}.py"], env=environment
        )
        for name in names
    ]
    return int(any(run.returncode for run in runs))


if __name__ == "__main__":
    sys.exit(main())
