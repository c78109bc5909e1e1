import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH).parent))
import freezing
from macos.bundle import info_plist
from tools import APP_ID, VERSION

found = freezing.analysis()
freezing.add_notices(found, workpath)
program = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name="Woundbox",
    console=False,
    codesign_identity=os.environ.get("WOUNDBOX_MACOS_IDENTITY") or None,
)
BUNDLE(
    COLLECT(program, found.binaries, found.datas, name="Woundbox"),
    name="Woundbox.app",
    icon=str(Path(workpath).parents[1] / "woundbox.icns"),
    bundle_identifier=APP_ID,
    version=VERSION,
    info_plist=info_plist(),
)
