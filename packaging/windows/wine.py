"""Windows' Python under Wine, with the locked dependencies, for building and trying on Linux."""

import json
import re
import shutil
from pathlib import Path

from tools import PROJECT, WORK, emptied, need, run, say

FOLDER = WORK / "wine"
PYTHON = FOLDER / "python"
_PREFIX = FOLDER / "prefix"
_SYSTEM32 = _PREFIX / "drive_c/windows/system32"
_ICU = "78"
SETTINGS = {
    "WINEPREFIX": _PREFIX,
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=",
    "LC_ALL": "C.UTF-8",
}
_NOT_NEEDED_THERE = ("woundbox-cases-option", "ruff", "mypy", "import-linter", "grimp")


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def wine(*command: object, timeout: int = 1500, **variables: object) -> str:
    """Under a display of its own. Returns when every Windows process has ended."""
    script = 'wine "$@"; status=$?; wineserver -w; exit $status'
    return shell(script, *command, timeout=timeout, **variables)


def shell(script: str, *arguments: object, timeout: int, **variables: object) -> str:
    command = (
        "xvfb-run",
        "-a",
        "-s",
        "-screen 0 1280x800x24",
        "sh",
        "-c",
        script,
        "sh",
        *arguments,
    )
    return run(*command, timeout=timeout, **(SETTINGS | variables))


def python(*arguments: object, **variables: object) -> str:
    paths = ";".join(map(windows_path, (PYTHON, PYTHON / "Library/bin")))
    return wine(PYTHON / "python.exe", *arguments, WINEPATH=paths, **variables)


def user_folder() -> Path:
    return next(path for path in (_PREFIX / "drive_c/users").iterdir() if path.name != "Public")


def prepare() -> None:
    need(
        {
            "wine": "wine wine64",
            "xvfb-run": "xvfb xauth",
            "ld": "binutils",
            "micromamba": "from conda-forge",
            "uv": "pip",
        }
    )
    ready = (FOLDER / "complete").exists()
    if not ready:
        say("Fetching Python for Windows")
        emptied(FOLDER)
        for name, package in (("python", "python=3.11"), ("icu", f"icu={_ICU}")):
            run(
                "micromamba",
                "create",
                "-yq",
                "-p",
                FOLDER / name,
                "--platform",
                "win-64",
                "-c",
                "conda-forge",
                package,
            )
        _gather_licences()
    say("Installing the locked dependencies for Windows")
    _install_packages()
    if not ready:
        say("Setting Wine up")
        wine("wineboot", "-i")
        wine("winecfg", "-v", "win10")
        _stand_in_for_icu()
        # With these, Qt calls a colour function that Wine 8 lacks.
        for profile in _SYSTEM32.glob("spool/drivers/color/*.icm"):
            profile.unlink()
        (FOLDER / "complete").touch()


def _install_packages() -> None:
    wheels, locked = emptied(FOLDER / "wheels"), FOLDER / "locked.txt"
    left_out = [word for name in _NOT_NEEDED_THERE for word in ("--no-emit-package", name)]
    run("uv", "export", "--locked", "--no-emit-project", "--no-hashes", *left_out, "-o", locked)
    # From a clean copy, so that nothing stale in build/ gets in.
    source = emptied(FOLDER / "source")
    for name in ("pyproject.toml", "README.md", "LICENSE", "core", "gui", "resources"):
        (shutil.copytree if (PROJECT / name).is_dir() else shutil.copy)(
            PROJECT / name, source / name
        )
    run("uv", "build", "--wheel", "--out-dir", wheels, source)
    target = (
        "--target",
        emptied(PYTHON / "Lib/site-packages"),
        "--python-platform",
        "windows",
        "--python-version",
        "3.11",
    )
    run(
        "uv",
        "pip",
        "install",
        "--no-config",
        "--no-deps",
        "--link-mode=copy",
        *target,
        "-r",
        locked,
        *wheels.glob("*.whl"),
    )


def _gather_licences() -> None:
    """Of the libraries that conda's Python keeps in DLLs of their own, for the notices."""
    folder = emptied(PYTHON / "licences")
    for record in (PYTHON / "conda-meta").glob("*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        if re.fullmatch("bzip2|libffi|liblzma|libzlib|libexpat|vc14_runtime", package["name"]):
            files = Path(package["extracted_package_dir"]).glob("info/licenses/**/*")
            texts = [
                f.read_bytes()
                for f in sorted(files)
                if f.is_file() and f.suffix.lower() not in (".rtf", ".docx")
            ]
            (folder / f"{package['name']}.txt").write_bytes(
                b"\n".join(texts) or package["license"].encode()
            )


def _stand_in_for_icu() -> None:
    """Wine lacks Windows' icuuc.dll: forward what Qt calls to conda's, in this prefix only."""
    imports = run("objdump", "-p", PYTHON / "Lib/site-packages/PySide6/Qt6Core.dll")
    lines = [
        f"{name} = icuuc{_ICU}.{name}_{_ICU}"
        for name in sorted(set(re.findall(r"(?i)\bucnv_\w+", imports)))
    ]
    (FOLDER / "icuuc.def").write_text("\n".join(["LIBRARY icuuc.dll", "EXPORTS", *lines, ""]))
    run(
        "ld",
        "-m",
        "i386pep",
        "--shared",
        "-e",
        "0",
        "-o",
        _SYSTEM32 / "icuuc.dll",
        FOLDER / "icuuc.def",
    )
    for name in ("uc", "dt"):
        shutil.copy(FOLDER / f"icu/Library/bin/icu{name}{_ICU}.dll", _SYSTEM32)
