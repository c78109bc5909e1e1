"""The program's entry point. Whatever needs no window starts without Qt."""

import gc
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from woundbox.core.errors import Refusal


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Redirected on Windows, it would otherwise be in the system's legacy code page.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        if all(map(_is_a_document, arguments)):  # As from a double click, which needs no parser.
            return _open_windows([Path(each) for each in arguments])
        return _run_command_line(arguments)
    except Refusal as refusal:
        print("woundbox:", *str(refusal).split(), file=sys.stderr)
        return 2


def _is_a_document(argument: str) -> bool:
    return argument.endswith((".wbsheet", ".wbtable", ".wbrules")) and not argument.startswith("-")


def _run_command_line(arguments: Sequence[str]) -> int:
    from woundbox.gui.cli.commands import COMMANDS, window_options

    if arguments[0] in COMMANDS:
        return COMMANDS[arguments[0]](arguments[1:])
    given = window_options(arguments)
    if given.version:
        from woundbox.gui.version import version

        print(f"woundbox {version()}")
        return 0
    return _self_test(given.screenshot) if given.self_test else _open_windows(given.files)


def _self_test(screenshot: Path | None) -> int:
    from woundbox.gui.app.qt_start import start_qt

    app = start_qt(display_optional=True)
    from woundbox.gui.cli.self_test import self_test

    return self_test(app, screenshot)


def _open_windows(paths: Sequence[Path]) -> int:
    gc.disable()  # Starting makes much and frees little. `prepare_interpreter` turns it on again.
    from woundbox.gui.app.qt_start import start_qt

    app = start_qt()
    from woundbox.core.files.home import Home
    from woundbox.gui.app.instance import Instance

    instance = Instance(home := Home.find())
    if instance.hand_over(paths):
        return 0
    from woundbox.gui.app.application import run

    return run(app, home, instance, paths)
