"""Trying the Linux packages."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

import hosting_checks
from linux.desktop_files import filled

from tools import (
    APP_ID,
    DIST,
    LEGACY_ROSTER,
    SAMPLE_SHEET,
    SAMPLE_WORKBOOK,
    WORK,
    Failure,
    built,
    emptied,
    expect,
    first_imported,
    need,
    run,
    say,
)


def unpacked() -> None:
    """Without installing anything: both packages' programs, and the desktop's files."""
    need(
        {
            "xvfb-run": "xvfb xauth",
            "desktop-file-validate": "desktop-file-utils",
            "appstreamcli": "appstream",
        }
    )
    folder = emptied(WORK / "linux-check")
    run("dpkg-deb", "--extract", built("woundbox_{version}_*.deb"), folder / "deb")
    run("tar", "-xf", built("woundbox-{version}-linux-*.tar.xz"), "-C", folder)
    for program in (folder / "deb/usr/bin/woundbox", folder / "woundbox/woundbox"):
        _try(lambda *words, program=program: run("xvfb-run", "-a", program, *words), folder, folder)
    hosting_checks.bundled_files(folder / "woundbox")
    table = hosting_checks.example_table(folder / "hosting")
    hosting_checks.host_command(
        folder / "deb/usr/bin/woundbox", "host", table, WOUNDBOX_HOME=folder / "hosting/home"
    )
    plugins = {path.name for path in folder.glob("woundbox/**/platforms/*.so")}
    expect({"libqxcb.so", "libqwayland.so"} <= plugins, "the X11 and Wayland plugins are there")
    share = folder / "deb/usr/share"
    expect(
        not run("desktop-file-validate", share / f"applications/{APP_ID}.desktop"),
        "the menu entry is valid",
    )
    record = share / f"metainfo/{APP_ID}.metainfo.xml"
    if b"homepage" not in record.read_bytes():
        say("This build names no homepage, which AppStream demands; checking the rest")
        record.write_bytes(filled("metainfo.xml", "https://example.org/"))
    say(run("appstreamcli", "validate", "--no-net", record).strip())


def in_chroot() -> None:
    """With apt, in a minimal Debian that has no Python."""
    need({"debootstrap": "debootstrap"})
    if os.geteuid():
        raise Failure("A chroot needs root.")
    base, root = WORK / "debian-base", WORK / "debian"
    if not (base / "complete").exists():
        say("Making a minimal Debian")
        run("debootstrap", "--variant=minbase", "bookworm", emptied(base))
        (base / "complete").touch()
    shutil.rmtree(root, ignore_errors=True)
    run("cp", "-a", base, root)

    def inside(*words: object) -> str:
        clean = (
            "env",
            "-i",
            "PATH=/usr/sbin:/usr/bin",
            "HOME=/root",
            "LANG=C.UTF-8",
            "DEBIAN_FRONTEND=noninteractive",
        )
        return run("chroot", root, *clean, *words)

    shutil.copy(built("woundbox_{version}_*.deb"), root / "tmp/woundbox.deb")
    say("Installing")
    inside("apt-get", "update")
    install = ("apt-get", "install", "-y", "--no-install-recommends")
    inside(*install, "/tmp/woundbox.deb")
    # Before Xvfb brings libraries of its own, which could hide one that Depends lacks.
    expect("passed" in inside("woundbox", "--self-test"), "it runs on its Depends alone")
    plugins = [f"/{p.relative_to(root)}" for p in root.glob("usr/lib/woundbox/**/platforms/*.so")]
    found = inside("env", "LD_LIBRARY_PATH=/usr/lib/woundbox/_internal", "ldd", *plugins)
    expect(plugins and "not found" not in found, "the display plugins have their libraries")
    inside(*install, "xvfb", "xauth", "shared-mime-info", "desktop-file-utils")
    expect(not list(root.glob("usr/bin/python*")), "there is no Python")
    _try(lambda *words: inside("xvfb-run", "-a", "woundbox", *words), root / "tmp", Path("/tmp"))
    shutil.copy(root / "tmp/self-test.png", DIST / "self-test-debian.png")
    expect(
        "x-woundbox-sheet:*.wbsheet" in (root / "usr/share/mime/globs2").read_text(),
        "the file type is known",
    )
    opens = f"application/x-woundbox-table={APP_ID}.desktop"
    expect(
        opens in (root / "usr/share/applications/mimeinfo.cache").read_text(), "Woundbox opens it"
    )

    own = Path("/root/.local/share/Woundbox/sheets")
    inside("woundbox", "import", "/tmp/roster.xlsx", "--into", own)
    inside(*install, "--reinstall", "/tmp/woundbox.deb")
    inside("apt-get", "purge", "-y", "woundbox")
    expect(
        not [p for p in (root / "usr").rglob("*") if "woundbox" in p.name.lower()],
        "removing leaves nothing",
    )
    expect(len(list((root / own.relative_to("/")).iterdir())) == 4, "the user's sheets stay")


def _try(woundbox: Callable[..., str], folder: Path, seen_as: Path) -> None:
    """`folder` is a scratch folder, which the program sees as `seen_as`."""
    for sample in (SAMPLE_SHEET, SAMPLE_WORKBOOK):
        shutil.copy(sample, folder)
    expect(
        "passed (xcb)" in woundbox("--self-test", "--screenshot", seen_as / "self-test.png"),
        "the self-test passes on X",
    )
    (folder / "sheet.pdf").unlink(missing_ok=True)
    woundbox("export", seen_as / SAMPLE_SHEET.name, "--pdf", seen_as / "sheet.pdf")
    expect(b"/FontFile" in (folder / "sheet.pdf").read_bytes(), "it exports a PDF with text")
    expect(
        "Tomas Krell" in woundbox("import", seen_as / SAMPLE_WORKBOOK.name), "it imports an .xlsx"
    )
    (folder / "legacy.csv").write_bytes(LEGACY_ROSTER)
    imported = first_imported(woundbox("import", seen_as / "legacy.csv"))
    expect(imported == "Renée", "it reads a cp1252 .csv")
