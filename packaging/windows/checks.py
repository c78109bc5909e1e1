"""Trying the Windows installer, and running the tests, under Wine."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import hosting_checks
import pefile
from windows import wine
from windows.wine import windows_path

from tools import (
    DIST,
    LEGACY_ROSTER,
    PROJECT,
    SAMPLE_SHEET,
    SAMPLE_WORKBOOK,
    VERSION,
    WORK,
    built,
    emptied,
    expect,
    first_imported,
    need,
    say,
)

_ENTRY = r"Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\Woundbox"
_WINDOWED, _CONSOLE = 2, 3
_DEJAVU = Path("/usr/share/fonts/truetype/dejavu")
_NOT_UNDER_WINE = (
    "--ignore=tests/test_docs.py",  # jsonschema's `rpds` does not load under Wine 8.
    *(
        f"--deselect=tests/gui/cli/test_command_line.py::test_{name}"
        # Installing from Linux makes no woundbox.exe.
        for name in ("show_starts_without", "roll_and_odds_start_without", "the_self_test_passes")
    ),
)
_DOUBLE_CLICK = """
wine "$5" "$1" &
for n in $(seq 90); do grep -qs wbsheet "$2" && break; sleep 1; done
sleep 3; import -window root "$3"
timeout 60 wine "$5" "$1"; echo "second start: $?"
wine "$4" /S; echo "upgrade while running: $?"
wine taskkill /im Woundbox.exe
timeout 30 wineserver -w || { echo "it would not close"; wineserver -k; }
"""


def installer() -> None:
    need({"import": "imagemagick"})
    setup, scratch = built("Woundbox-{version}-setup.exe"), emptied(WORK / "windows-check")
    user = wine.user_folder()
    installed, own = user / "AppData/Local/Programs/Woundbox", user / "AppData/Local/Woundbox"
    shutil.rmtree(own, ignore_errors=True)

    def command(*words: object) -> str:
        return wine.wine(installed / "woundbox-cli.exe", *words, timeout=180)

    wine.wine(setup, "/S")
    expect(
        list(user.glob("AppData/Roaming/**/Woundbox.lnk")),
        "it installs silently, with a Start Menu entry",
    )
    expect(
        _ENTRY in _registry() and f'"DisplayVersion"="{VERSION}"' in _registry(),
        "Apps & Features lists it",
    )
    for name, subsystem in (("Woundbox.exe", _WINDOWED), ("woundbox-cli.exe", _CONSOLE)):
        with pefile.PE(installed / name) as program:
            right = subsystem == program.OPTIONAL_HEADER.Subsystem and program.VS_FIXEDFILEINFO
        expect(right, f"{name} has a version, and {'a' if subsystem == _CONSOLE else 'no'} console")
    expect(not list(installed.rglob("icu*.dll")), "Wine's stand-in for ICU is not bundled")
    expect("passed (windows)" in command("--self-test"), "the self-test passes")
    command("export", windows_path(SAMPLE_SHEET), "--pdf", windows_path(scratch / "sheet.pdf"))
    expect(b"/FontFile" in (scratch / "sheet.pdf").read_bytes(), "it exports a PDF with text")
    expect("Tomas Krell" in command("import", windows_path(SAMPLE_WORKBOOK)), "it imports an .xlsx")
    (scratch / "legacy.csv").write_bytes(LEGACY_ROSTER)
    imported = first_imported(command("import", windows_path(scratch / "legacy.csv")))
    expect(imported == "Renée", "it reads a cp1252 .csv")
    polish = scratch / "polish.wbsheet"
    polish.write_bytes(SAMPLE_SHEET.read_bytes().replace(b"Ilse", "Łucja".encode()))
    expect("Łucja" in command("show", windows_path(polish)), "it writes UTF-8 to a pipe")
    hosting_checks.bundled_files(installed)
    table = hosting_checks.example_table(scratch / "hosting")
    hosting_checks.host_command(
        *("wine", installed / "woundbox-cli.exe", "host", windows_path(table)),
        WOUNDBOX_HOME=windows_path(scratch / "hosting/home"),
        **wine.SETTINGS,
    )
    # It ran with no display, and the next program must not inherit that desktop.
    wine.shell("wineserver -w", timeout=60)

    sheet = emptied(user / "Documents" / "Ma campagne d’été") / "Zoë Brontë.wbsheet"
    shutil.copy(SAMPLE_SHEET, sheet)
    # Wine's shell ignores a user's own file types, so the registered command is run directly.
    registered = wine.wine(
        "reg", "query", r"HKCU\Software\Classes\Woundbox.Sheet\shell\open\command"
    )
    opener = re.search(r'"(C:[^"]+)" "%1"', registered)
    ending = wine.wine("reg", "query", r"HKCU\Software\Classes\.wbsheet")
    expect(opener and "Woundbox.Sheet" in ending, "a .wbsheet has a command that opens it")
    output = wine.shell(
        _DOUBLE_CLICK,
        windows_path(sheet),
        own / "settings.json",
        DIST / "sheet-windows.png",
        setup,
        opener[1],
        timeout=240,
    )
    opened = json.loads((own / "settings.json").read_bytes())["open"][0]["path"]
    expect(
        opened.endswith("Ma campagne d’été\\Zoë Brontë.wbsheet"),
        "it opens a sheet from a path with spaces and accents",
    )
    expect("second start: 0" in output, "a second start hands over its file, and ends")
    expect(
        "upgrade while running: 2" in output and "would not close" not in output,
        "it will not install over a running program",
    )

    beside = Path(shutil.copy(SAMPLE_SHEET, installed))
    (installed / "_internal" / "from-an-older-version.dll").touch()
    before = _contents(own)
    wine.wine(setup, "/S")
    expect(
        not (installed / "_internal" / "from-an-older-version.dll").exists(), "it upgrades in place"
    )
    expect(VERSION in command("--version"), "and then runs")
    wine.wine(installed / "Uninstall.exe", "/S")
    expect(
        list(installed.iterdir()) == [beside], "uninstalling leaves only a sheet saved beside it"
    )
    expect(
        _ENTRY not in _registry() and "Woundbox.Sheet" not in _registry(),
        "and nothing in the registry",
    )
    expect(before and _contents(own) == before, "the user's settings and versions are untouched")
    beside.unlink()

    with zipfile.ZipFile(built("Woundbox-{version}-windows.zip")) as archive:
        archive.extractall(scratch)
    expect(
        "passed" in wine.wine(scratch / "Woundbox/woundbox-cli.exe", "--self-test"),
        "the .zip runs where it is unpacked",
    )


def tests() -> None:
    wine.prepare()
    # With no Arial, Qt takes the first font that it finds, and that one must have a bold.
    fonts = emptied(WORK / "windows-fonts")
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        shutil.copy(_DEJAVU / name, fonts)
    say("Running the tests on Windows' Python")
    output = wine.python(
        *("-m", "pytest", "-q", "--tb=short", "--show-capture=no", "-p", "no:cacheprovider"),
        *("-p", "woundbox_cases_option", *_NOT_UNDER_WINE),
        timeout=3600,
        PYTHONPATH=windows_path(PROJECT / "tests/plugin"),
        WINEQT_QPA_FONTDIR=windows_path(fonts),
    )
    say(output.strip().splitlines()[-1])


def _registry() -> str:
    return (wine.FOLDER / "prefix/user.reg").read_text(errors="replace")


def _contents(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
