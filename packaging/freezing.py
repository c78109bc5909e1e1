"""What every spec shares: what goes in, what is left out, and the licences."""

import os
import py_compile
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import shiboken6
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, copy_metadata

from woundbox.core.text import LOCALE_FOLDER
from woundbox.gui.shell.help import licences

PACKAGING = Path(__file__).resolve().parent
_UNUSED_MODULES = [
    *(
        "tkinter",
        "unittest",
        "pydoc",
        "doctest",
        "sqlite3",
        "curses",
        "readline",
        "multiprocessing",
    ),
    # These bring OpenSSL. Hosting uses no TLS, and `hashlib` falls back on Python's own hashes.
    *("ssl", "_ssl", "_hashlib"),
    # PyInstaller's hook takes all of websockets. Only its asyncio server and its protocol are used.
    *(
        f"websockets.{part}"
        for part in ("__main__", "auth", "cli", "legacy", "proxy", "sync", "trio")
    ),
    *("websockets.asyncio.client", "websockets.asyncio.router"),
    *("setuptools", "pkg_resources", "PySide6.QtTest", "playwright", "greenlet", "pyee"),
    *("numpy", "pandas", "PIL", "lxml", "yaml", "attr", "attrs", "typing_extensions"),
]
_UNUSED_QT = re.compile(
    r"""Qt6?(Qml|Quick|OpenGL|EglFS|EglFs|Pdf|VirtualKeyboard) | opengl32sw
    | /plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations|styles
               |wayland-graphics-integration-client)/
    | q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d|gtk3|tvirtualkeyboard)
    | q(pdf|tga|tiff|wbmp|icns)""",
    re.VERBOSE,
)


def analysis(first: Sequence[Path] = ()) -> Any:
    """All that goes into Woundbox. The scripts in `first` run ahead of it."""
    found = trimmed_analysis(
        PACKAGING / "start.py",
        [*first, PACKAGING / "before_qt.py"],
        datas=[*collect_data_files("woundbox.resources"), *copy_metadata("woundbox")],
        hiddenimports=["PySide6.QtSvg"],
    )
    # Of the metadata only the version is wanted; the rest names the folder that it was built in.
    keep_only(found, lambda name, _: ".dist-info/" not in name or name.endswith("/METADATA"))
    found.datas += _shiboken_bytecode(Path(CONF["workpath"]) / "shiboken")
    return found


def trimmed_analysis(script: Path, first: Sequence[Path], **more: Any) -> Any:
    """A PySide6 program, less the modules and the parts of Qt that Woundbox does not use."""
    hooks = list(map(str, first))
    found = Analysis([str(script)], runtime_hooks=hooks, excludes=_UNUSED_MODULES, **more)
    keep_only(found, lambda name, _: not _UNUSED_QT.search(name))
    keep_only(found, lambda name, _: "/translations/" not in name or _is_spoken(name))
    return found


def _shiboken_bytecode(scratch: Path) -> list[tuple[str, str, str]]:
    """Shiboken compiles its Python half at every start, unless it finds that in `files.dir`."""
    shutil.rmtree(scratch, ignore_errors=True)
    # SBK_EMBED=0 unpacks it beside the package, so that is done to a copy.
    copy = shutil.copytree(Path(shiboken6.__file__).parent, scratch / "shiboken6")
    environment = os.environ | {"SBK_EMBED": "0"}
    subprocess.run(
        [sys.executable, "-c", "import shiboken6"], cwd=scratch, env=environment, check=True
    )
    support = copy / "files.dir" / "shibokensupport"
    # Imported at every start, which is slow, but only used to write `.pyi` files.
    (support / "signature" / "lib" / "pyi_generator.py").write_bytes(b"")
    entries = []
    for source in sorted(support.rglob("*.py")):
        name, compiled = source.relative_to(scratch), source.with_suffix(".pyc")
        py_compile.compile(str(source), str(compiled), name.as_posix(), doraise=True)
        entries.append((str(name.with_suffix(".pyc")), str(compiled), "DATA"))
    return entries


def _is_spoken(name: str) -> bool:
    """Qt's words for its own dialogs, in a language that Woundbox has a catalog for."""
    languages = {path.parents[1].name for path in LOCALE_FOLDER.glob("*/LC_MESSAGES/*.mo")}
    languages |= {language.partition("_")[0] for language in languages}
    return Path(name).name in {f"qtbase_{language}.qm" for language in languages}


def keep_only(found: Any, wanted: Any) -> None:
    """`wanted(name, source)` of each file. Links to a file that goes, go too."""
    for part in ("binaries", "datas"):
        entries = getattr(found, part)
        setattr(found, part, [e for e in entries if wanted(e[0].replace("\\", "/"), e[1])])
    left = {entry[0] for entry in (*found.binaries, *found.datas)}
    if sys.platform == "linux":
        found.datas = [e for e in found.datas if e[2] != "SYMLINK" or e[1] in left]


def add_notices(found: Any, folder: str, more: Iterable[tuple[str, Path]] = ()) -> None:
    """`more` are the titles and licence files of what the system adds."""
    beside = (
        Path(sysconfig.get_path("stdlib")) / "LICENSE.txt",
        Path(sys.base_prefix) / "LICENSE_PYTHON.txt",
        Path(sys.base_prefix) / "LICENSE.txt",
    )
    files = [
        (f"Python {sys.version.split()[0]}", next(path for path in beside if path.exists())),
        *more,
        *((path.stem, path) for path in sorted((PACKAGING / "licences").iterdir())),
    ]
    parts = [licences.of_packages(), licences.of_package("pyinstaller")]
    parts += [
        licences.section(title, path.read_text(encoding="utf-8", errors="replace"))
        for title, path in files
    ]
    path = Path(folder) / licences.FILE_NAME
    path.write_text("".join(parts), encoding="utf-8")
    found.datas.append((f"woundbox/resources/{licences.FILE_NAME}", str(path), "DATA"))
