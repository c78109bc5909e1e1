"""Trying the .dmg."""

from tools import WORK, built, emptied, expect, run


def disk_image() -> None:
    mounted = emptied(WORK / "macos-check")
    run(
        "hdiutil",
        "attach",
        "-nobrowse",
        "-mountpoint",
        mounted,
        built("Woundbox-{version}-macos-*.dmg"),
    )
    try:
        program = mounted / "Woundbox.app/Contents/MacOS/Woundbox"
        expect("passed (cocoa)" in run(program, "--self-test"), "the self-test passes")
    finally:
        run("hdiutil", "detach", "-force", mounted)
