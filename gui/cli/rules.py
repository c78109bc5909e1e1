"""`woundbox rules check` and `woundbox rules list`."""

import json
from collections.abc import Sequence
from pathlib import Path

from woundbox.core.authoring.examples import play_examples
from woundbox.core.errors import Refusal
from woundbox.core.files import envelope, games
from woundbox.core.registry import SYSTEMS
from woundbox.core.show import one_line
from woundbox.core.text import tr, trn
from woundbox.gui.cli.arguments import Parser


def run(arguments: Sequence[str]) -> int:
    parser = Parser(prog="woundbox rules", description=tr("Work with rule files (.wbrules)."))
    commands = parser.add_subparsers(dest="command", required=True)
    check = commands.add_parser("check", help=tr("check a file, and play its worked examples"))
    check.add_argument("file", type=Path, metavar="FILE")
    listing = commands.add_parser("list", help=tr("list the rule systems that are installed"))
    listing.add_argument("--json", action="store_true", help=tr("as JSON, for programs"))
    given = parser.parse_args(arguments)
    return _check(given.file) if given.command == "check" else _list(given.json)


def _check(path: Path) -> int:
    with envelope.reading(path):
        text = games.read_text(path)
    try:
        system = SYSTEMS.from_text(text)
    except Refusal as mistake:
        raise Refusal(one_line(f"{path.name}: {mistake}")) from None
    print(one_line(tr("{game}, version {n}: no mistakes.", game=system.title, n=system.version)))
    results = list(play_examples(system))
    for name, failure in results:
        print(one_line(f"  {tr('FAILED') if failure else tr('ok')}  {name}"))
        if failure:
            print(one_line(f"    {failure}"))
    passed = sum(each.failure is None for each in results)
    print(
        trn(
            "{passed} of {n} example passed.",
            "{passed} of {n} examples passed.",
            len(results),
            passed=passed,
        )
    )
    return 0 if passed == len(results) else 1


def _list(as_json: bool) -> int:
    shelf = games.shelf()
    rows: list[dict[str, object]] = [
        {"key": key, "name": each.title, "version": None, "file": None}
        for key, each in SYSTEMS.items()
    ]
    rows += (
        {"key": key, "name": each.title, "version": each.version, "file": str(path)}
        for key, (each, path) in shelf.games.items()
    )
    if as_json:
        print(json.dumps(rows))
        return 0
    width = max(len(str(row["key"])) for row in rows)
    for row in rows:
        game = shelf.games.get(str(row["key"]))
        version = ", " + tr("version {n}", n=row["version"]) if game else ""
        place = str(game.path) if game and not game.is_shipped else tr("built in")
        print(one_line(f"{row['key']:{width}}  {row['name']}{version} ({place})"))
    for path, fault in shelf.faults.items():
        print(one_line(tr("Not usable: {file}: {cause}", file=path, cause=fault)))
    return 0
