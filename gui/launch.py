"""The command line. Whatever needs no window starts without Qt."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from woundbox.core.errors import Refusal


def version() -> str:
    from importlib import metadata

    return metadata.version("woundbox")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message} (see {self.prog} --help)")


def _show(arguments: Sequence[str]) -> int:
    from woundbox.core.show import show

    parser = _Parser(prog="woundbox show", description="Print a sheet's state.")
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="as JSON, for programs")
    given = parser.parse_args(arguments)
    print(show(given.file, given.json))
    return 0


def _import(arguments: Sequence[str]) -> int:
    from woundbox.core.roster.commands import import_roster

    parser = _Parser(prog="woundbox import", description="Read a roster from CSV, TSV or .xlsx.")
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--into", type=Path, metavar="DIR", help="write a sheet for each row there")
    given = parser.parse_args(arguments)
    import_roster(given.file, given.into)
    return 0


def _export(arguments: Sequence[str]) -> int:
    from woundbox.gui.paper.export import export

    parser = _Parser(prog="woundbox export", description="Print sheets and tables to a file.")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--pdf", type=Path, metavar="OUT", help="the printed pages")
    parser.add_argument("--csv", type=Path, metavar="OUT", help="a roster that imports again")
    parser.add_argument("--pages", choices=("sheets", "cards", "blank", "rules"), default="sheets")
    parser.add_argument("--paper", choices=("a4", "letter"), type=str.lower)
    given = parser.parse_args(arguments)
    if not (given.pdf or given.csv):
        parser.error("give --pdf OUT or --csv OUT")
    export(given.files, given.pdf, given.csv, given.pages, given.paper)
    return 0


def _roll(arguments: Sequence[str]) -> int:
    from woundbox.gui.dice_commands import roll

    return roll(arguments)


def _odds(arguments: Sequence[str]) -> int:
    from woundbox.gui.dice_commands import odds

    return odds(arguments)


_COMMANDS = {"show": _show, "roll": _roll, "odds": _odds, "import": _import, "export": _export}
_COMMANDS_HELP = """commands, each with its own --help:
  woundbox show FILE [--json]         print a sheet's state
  woundbox roll TEXT [--json]         roll dice, such as 4d6k3
  woundbox odds DICE [--pt N]         exact odds of a roll, or of an Iapheia hit
  woundbox import FILE [--into DIR]   read a roster from a spreadsheet
  woundbox export FILE... --pdf OUT   print to a PDF, or with --csv, to a roster

WOUNDBOX_HOME=DIR keeps settings, new sheets and their versions under DIR."""


def _windows(arguments: Sequence[str]) -> int:
    parser = _Parser(
        prog="woundbox",
        description="Character sheets for games in which injuries are more than a number.",
        epilog=_COMMANDS_HELP,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="sheets and tables to open"
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    parser.add_argument(
        "--self-test",
        action="store_true",
        help="play, save and reopen a sheet in a temporary folder",
    )
    parser.add_argument(
        "--screenshot",
        type=Path,
        metavar="PNG",
        help="with --self-test: save a picture of its window",
    )
    given = parser.parse_args(arguments)
    if given.version:
        print(f"woundbox {version()}")
        return 0
    if given.screenshot and not given.self_test:
        parser.error("--screenshot goes with --self-test")

    from woundbox.gui.qt_start import start_qt

    app = start_qt(display_optional=given.self_test)
    if given.self_test:
        from woundbox.gui.self_test import self_test

        return self_test(app, given.screenshot)
    from woundbox.core.files.home import Home
    from woundbox.gui.instance import Instance

    instance = Instance(home := Home.find())
    if instance.hand_over(given.files):
        return 0
    from woundbox.gui.app import run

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
