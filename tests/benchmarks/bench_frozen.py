"""The start of the frozen Linux program, against an empty window that is frozen the same way."""

import subprocess
import sys
from pathlib import Path

from figures import finish, report
from stage import Stage
from starting import by_turns

HERE = Path(__file__).resolve().parent
SPEC = """
import sys
from pathlib import Path
HERE = Path({here!r})
sys.path.insert(0, str(HERE.parents[1] / "packaging"))
import freezing
from linux import libraries
WATCHER = [HERE / "watcher.py"]
found = freezing.{analysis}
freezing.keep_only(found, libraries.is_bundled)
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="program")
COLLECT(program, found.binaries, found.datas, name="program")
"""


def frozen(folder, analysis):
    folder.mkdir()
    (folder / "program.spec").write_text(SPEC.format(here=str(HERE), analysis=analysis))
    build = [sys.executable, "-m", "PyInstaller", "--log-level=ERROR", "program.spec"]
    subprocess.run(build, cwd=folder, check=True)
    return folder / "dist" / "program" / "program"


def main():
    stage = Stage()
    empty = frozen(stage.folder / "empty", 'trimmed_analysis(HERE / "empty_window.py", WATCHER)')
    program = frozen(stage.folder / "woundbox", "analysis(WATCHER)")
    empty, sheet, ratio = by_turns([empty], [program, stage.write(stage.sheet())], stage.folder)
    report("start of a frozen empty window", empty, "ms")
    report("start of a sheet in the frozen program", sheet, "ms")
    report("a sheet against an empty window, both frozen", ratio, "×", at_most=2.4)
    stage.close()
    finish()


main()
