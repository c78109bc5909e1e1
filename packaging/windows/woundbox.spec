import re
import sys
from pathlib import Path

from PyInstaller.utils.win32 import versioninfo as info

sys.path.insert(0, str(Path(SPECPATH).parent))
import freezing
from tools import SUMMARY, VERSION

found = freezing.analysis()
# Windows has these itself. Under Wine, ICU is a stand-in that must not ship. No TLS is used.
freezing.keep_only(found, lambda name, _: not re.match(r"(?i)icu|api-ms-|ucrtbase|libssl|libcrypto", Path(name).name))
freezing.add_notices(found, workpath, [(p.stem, p) for p in sorted(Path(sys.base_prefix).glob("licences/*"))])


def program(name, console):
    numbers = (*map(int, re.findall("[0-9]+", VERSION)), 0, 0, 0)[:4]
    words = {
        "ProductName": "Woundbox",
        "FileDescription": "Woundbox",
        "Comments": SUMMARY,
        "FileVersion": VERSION,
        "ProductVersion": VERSION,
        "OriginalFilename": f"{name}.exe",
        "LegalCopyright": "The Woundbox contributors",
    }
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    version = info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [1033, 1200])])],
    )
    icon = str(Path(workpath).parents[1] / "woundbox.ico")
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, version=version)


modules = PYZ(found.pure)
COLLECT(program("Woundbox", False), program("woundbox-cli", True), found.binaries, found.datas, name="Woundbox")
