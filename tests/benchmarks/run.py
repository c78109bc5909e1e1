"""Runs the benchmarks, each in a process of its own: uv run tests/benchmarks/run.py [NAME...]"""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def main():
    names = sys.argv[1:] or sorted(path.stem[6:] for path in HERE.glob("bench_*.py"))
    screen = f"offscreen:configfile={os.path.relpath(HERE / 'screen.json')}"
    environment = {"QT_QPA_PLATFORM": screen, **os.environ, "PYTHONPATH": str(HERE.parent)}
    runs = [
        subprocess.run([sys.executable, HERE / f"bench_{name}.py"], env=environment)
        for name in names
    ]
    return int(any(run.returncode for run in runs))


if __name__ == "__main__":
    sys.exit(main())
