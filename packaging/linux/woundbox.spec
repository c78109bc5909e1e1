import sys
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH).parent))
import freezing
from linux import libraries

found = freezing.analysis()
freezing.keep_only(found, libraries.is_bundled)
freezing.add_notices(found, workpath, libraries.licences(entry[1] for entry in found.binaries))
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="woundbox")
COLLECT(program, found.binaries, found.datas, name="woundbox")
