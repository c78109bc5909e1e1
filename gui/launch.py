"""The command line. Whatever needs no window starts without Qt."""

import argparse
import gc
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from woundbox.core.errors import Refusal
from woundbox.core.text import tr
from woundbox.gui.cli.arguments import Parser


def version() -> str:
    from importlib import metadata

    return metadata.version("woundbox")


def _show(arguments: Sequence[str]) -> int:
    from woundbox.core.show import show

    parser = Parser(prog="woundbox show", description=tr("Print a sheet's state."))
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help=tr("as JSON, for programs"))
    given = parser.parse_args(arguments)
    print(show(given.file, given.json))
    return 0


def _import(arguments: Sequence[str]) -> int:
    from woundbox.core.roster.commands import import_roster

    parser = Parser(prog="woundbox import", description=tr("Read a roster from CSV, TSV or .xlsx."))
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "--into", type=Path, metavar="DIR", help=tr("write a sheet for each row there")
    )
    given = parser.parse_args(arguments)
    import_roster(given.file, given.into)
    return 0


def _export(arguments: Sequence[str]) -> int:
    from woundbox.gui.shell.printing.export import export

    parser = Parser(prog="woundbox export", description=tr("Print sheets and tables to a file."))
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--pdf", type=Path, metavar="OUT", help=tr("the printed pages"))
    parser.add_argument("--csv", type=Path, metavar="OUT", help=tr("a roster that imports again"))
    parser.add_argument("--pages", choices=("sheets", "cards", "blank", "rules"), default="sheets")
    parser.add_argument("--paper", choices=("a4", "letter"), type=str.lower)
    given = parser.parse_args(arguments)
    if not (given.pdf or given.csv):
        parser.error(tr("give --pdf OUT or --csv OUT"))
    export(given.files, given.pdf, given.csv, given.pages, given.paper)
    return 0


def _roll(arguments: Sequence[str]) -> int:
    from woundbox.gui.cli.dice_commands import roll

    return roll(arguments)


def _odds(arguments: Sequence[str]) -> int:
    from woundbox.gui.cli.dice_commands import odds

    return odds(arguments)


_COMMANDS = {"show": _show, "roll": _roll, "odds": _odds, "import": _import, "export": _export}


def _commands_help() -> str:
    commands = {
        "show FILE [--json]": tr("print a sheet's state"),
        "roll TEXT [--json]": tr("roll dice, such as 4d6k3"),
        "odds DICE [--pt N]": tr("exact odds of a roll, or of an Iapheia hit"),
        "import FILE [--into DIR]": tr("read a roster from a spreadsheet"),
        "export FILE... --pdf OUT": tr("print to a PDF, or with --csv, to a roster"),
    }
    lines = (f"  woundbox {usage:27}{does}" for usage, does in commands.items())
    home = tr("WOUNDBOX_HOME=DIR keeps settings, new sheets and their versions under DIR.")
    return "\n".join((tr("commands, each with its own --help:"), *lines, "", home))


def _windows(arguments: Sequence[str]) -> int:
    parser = Parser(
        prog="woundbox",
        description=tr("Character sheets for games in which injuries are more than a number."),
        epilog=_commands_help(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help=tr("sheets and tables to open")
    )
    parser.add_argument("--version", action="store_true", help=tr("print the version"))
    parser.add_argument(
        "--self-test",
        action="store_true",
        help=tr("play, save and reopen a sheet in a temporary folder"),
    )
    parser.add_argument(
        "--screenshot",
        type=Path,
        metavar="PNG",
        help=tr("with --self-test: save a picture of its window"),
    )
    given = parser.parse_args(arguments)
    if given.version:
        print(f"woundbox {version()}")
        return 0
    if given.screenshot and not given.self_test:
        parser.error(tr("--screenshot goes with --self-test"))

    from woundbox.gui.app.qt_start import start_qt

    gc.disable()  # Starting makes much and frees little. `app.run` turns it on again.
    app = start_qt(display_optional=given.self_test)
    if given.self_test:
        from woundbox.gui.cli.self_test import self_test

        gc.enable()
        return self_test(app, given.screenshot)
    from woundbox.core.files.home import Home
    from woundbox.gui.app.instance import Instance

    instance = Instance(home := Home.find())
    if instance.hand_over(given.files):
        return 0
    from woundbox.gui.app.application import run

    return run(app, home, instance, given.files)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        if arguments and arguments[0] in _COMMANDS:
            return _COMMANDS[arguments[0]](arguments[1:])
        return _windows(arguments)
    except Refusal as refusal:
        print("woundbox:", *str(refusal).split(), file=sys.stderr)
        return 2
