"""Reading the command line, and running the commands that need no window."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from woundbox.core.text import listed, tr
from woundbox.gui.cli.arguments import Parser


def _show(arguments: Sequence[str]) -> int:
    from woundbox.core.show import show

    parser = Parser(prog="woundbox show", description=tr("Print a sheet's state."))
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help=tr("as JSON, for programs"))
    given = parser.parse_args(arguments)
    print(show(given.file, given.json))
    return 0


def _rules_key(text: str) -> str:
    from woundbox.core.files.games import all_systems
    from woundbox.core.registry import SYSTEMS

    if (key := text.lower()) not in SYSTEMS and key not in all_systems():
        keys = listed(list(all_systems()), 20)
        raise argparse.ArgumentTypeError(tr("“{text}” is none of {titles}", text=text, titles=keys))
    return key


def _import(arguments: Sequence[str]) -> int:
    from woundbox.core.roster.commands import import_roster
    from woundbox.core.roster.faults import SKIP_ROWS, TO_NOTES
    from woundbox.core.roster.reading import Choices

    parser = Parser(prog="woundbox import", description=tr("Read a roster from CSV, TSV or .xlsx."))
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "--into", type=Path, metavar="DIR", help=tr("write a sheet for each row there")
    )
    parser.add_argument(
        "--rules", type=_rules_key, metavar="KEY", help=tr("for rows that name none")
    )
    parser.add_argument(
        "--encoding", default="", metavar="NAME", help=tr("of a text file, such as cp1250")
    )
    parser.add_argument(
        "--worksheet", default="", metavar="NAME", help=tr("of a workbook that has several")
    )
    parser.add_argument(
        "--odd-cells",
        choices=(TO_NOTES, SKIP_ROWS),
        default="",
        help=tr("keep cells that cannot be read in the notes, or skip their rows"),
    )
    given = parser.parse_args(arguments)
    choices = Choices(
        given.rules or "", given.encoding, worksheet=given.worksheet, remedy=given.odd_cells
    )
    import_roster(given.file, given.into, choices)
    return 0


def _export(arguments: Sequence[str]) -> int:
    parser = Parser(prog="woundbox export", description=tr("Print sheets and tables to a file."))
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--pdf", type=Path, metavar="OUT", help=tr("the printed pages"))
    parser.add_argument("--csv", type=Path, metavar="OUT", help=tr("a roster that imports again"))
    parser.add_argument("--pages", choices=("sheets", "cards", "blank", "rules"), default="sheets")
    parser.add_argument("--paper", choices=("a4", "letter"), type=str.lower)
    given = parser.parse_args(arguments)
    if not (given.pdf or given.csv):
        parser.error(tr("give --pdf OUT or --csv OUT"))
    if given.pdf:  # First, since Qt knows the language that the other modules are loaded in.
        from woundbox.gui.app.qt_start import start_qt

        start_qt(off_screen=True)
    from woundbox.gui.cli.export import export

    export(given.files, given.pdf, given.csv, given.pages, given.paper)
    return 0


def _roll(arguments: Sequence[str]) -> int:
    from woundbox.gui.cli.dice_commands import roll

    return roll(arguments)


def _odds(arguments: Sequence[str]) -> int:
    from woundbox.gui.cli.dice_commands import odds

    return odds(arguments)


def _forecast(arguments: Sequence[str]) -> int:
    from woundbox.gui.cli.forecast import run

    return run(arguments)


def _host(arguments: Sequence[str]) -> int:
    from woundbox.gui.cli.host import run

    return run(arguments)


def _rules(arguments: Sequence[str]) -> int:
    from woundbox.gui.cli.rules import run

    return run(arguments)


def _commands_help() -> str:
    commands = {
        "show FILE [--json]": tr("print a sheet's state"),
        "roll TEXT [--json]": tr("roll dice, such as 4d6k3"),
        "odds DICE [--pt N]": tr("exact odds of a roll, or of an Iapheia hit"),
        "forecast TABLE [--json]": tr("sample how a fight will go"),
        "host TABLE [--json]": tr("host a table for players' devices"),
        "import FILE [--into DIR]": tr("read a roster from a spreadsheet"),
        "export FILE... --pdf OUT": tr("print to a PDF, or with --csv, to a roster"),
        "rules check FILE": tr("check a rule file, and play its examples"),
        "rules list [--json]": tr("list the installed rule systems"),
    }
    lines = (f"  woundbox {usage:27}{does}" for usage, does in commands.items())
    home = tr("WOUNDBOX_HOME=DIR keeps settings, new sheets and their versions under DIR.")
    return "\n".join((tr("commands, each with its own --help:"), *lines, "", home))


COMMANDS = {
    "show": _show,
    "roll": _roll,
    "odds": _odds,
    "forecast": _forecast,
    "host": _host,
    "import": _import,
    "export": _export,
    "rules": _rules,
}


def window_options(arguments: Sequence[str]) -> argparse.Namespace:
    parser = Parser(
        prog="woundbox",
        description=tr("Character sheets for games in which injuries are more than a number."),
        epilog=_commands_help(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help=tr("sheets, tables, packed campaigns and rule files to open"),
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
    if given.screenshot and not (given.self_test or given.version):
        parser.error(tr("--screenshot goes with --self-test"))

    return given
