"""From the start of a process until its window is painted; and a further sheet in a running one."""

import sys
from pathlib import Path
from statistics import median

from figures import finish, report
from stage import Stage
from starting import by_turns

HERE = Path(__file__).parent


def watched(script):
    code = "\n".join(path.read_text(encoding="utf-8") for path in (HERE / "watcher.py", script))
    return [sys.executable, "-P", "-c", code]


def main():
    stage = Stage()
    paths = [stage.write(stage.sheet()) for _ in range(23)]
    program = watched(HERE.parents[1] / "packaging" / "start.py")
    empty, sheet, ratio = by_turns(
        watched(HERE / "empty_window.py"), [*program, paths[0]], stage.folder
    )
    report("start of an empty PySide6 window", empty, "ms")
    report("start of a sheet", sheet, "ms")
    report("a sheet against an empty window", ratio, "×", at_most=2.5)

    stage.open(paths[1])
    further = []
    for path in paths[2:]:
        stage.idle(200)
        further.append(stage.timed(lambda path=path: stage.open(path)))
    report("a further sheet, from its file until painted", median(further), "ms", at_most=100)
    stage.close()
    finish()


main()
