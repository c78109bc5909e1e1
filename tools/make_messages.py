"""Gathers the text for translators, and compiles what they send back. See translating.md."""

import argparse
import ast
import json
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PROJECT = Path(__file__).resolve().parents[1]
LOCALE = PROJECT / "resources" / "locale"
LITERALS = {"tr": 1, "trn": 2, "trc": 2}
"""How many of each function's first arguments must be written out in the call."""
ARGPARSE_WORDS = (
    "usage: ",
    "positional arguments",
    "options",
    "show this help message and exit",
    "expected one argument",
    "unrecognized arguments: %s",
    "the following arguments are required: %s",
    "argument %(argument_name)s: %(message)s",
    "invalid choice: %(value)r (choose from %(choices)s)",
)
WORDED = ("name", "note", "catch")
"""As in core/files/presets.py. Importing that would translate it before a test could choose."""


@cache
def calls() -> list[tuple[str, int, str, list[str] | None]]:
    """The file, line and function of each call, and its text: None if that is not literal."""
    found = []
    for path in sorted(path for part in ("core", "gui") for path in (PROJECT / part).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in LITERALS:
                given = node.args[: LITERALS[name]]
                texts = [each.value for each in given if isinstance(each, ast.Constant)]
                found.append(
                    (_place(path), node.lineno, name, texts if len(texts) == len(given) else None)
                )
    return sorted(found, key=lambda call: call[:2])


def extract() -> Catalog:
    catalog = Catalog(project="Woundbox", domain="woundbox", header_comment="# Woundbox")
    for file, line, name, texts in calls():
        if texts:
            key = tuple(texts) if name == "trn" else texts[-1]
            catalog.add(key, locations=[(file, line)], context=texts[0] if name == "trc" else None)
    for path in sorted((PROJECT / "resources" / "presets").glob("*.json")):
        for items in json.loads(path.read_bytes()).values():
            for text in (item[key] for item in items for key in WORDED if item.get(key)):
                catalog.add(text, locations=[(_place(path), None)])
    for path in sorted((PROJECT / "resources" / "rosters").glob("*.json")):
        for heading, *_ in json.loads(path.read_bytes()).values():
            catalog.add(heading, locations=[(_place(path), None)], context="roster heading")
    for path in sorted((PROJECT / "resources" / "reference").glob("*.html")):
        for line, text in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if text.strip():
                catalog.add(text, locations=[(_place(path), line)])
    for text in ARGPARSE_WORDS:
        catalog.add(text, auto_comments=["Python's argparse. Keep each % placeholder."])
    for message in catalog:
        message.flags.discard("python-format")  # Babel takes "50% of" for a placeholder.
    return catalog


def faults(message: Message) -> Iterator[str]:
    english, texts = message.id, message.string
    if not message.pluralizable:
        english, texts = [english], [texts]
    known = {name for text in english for name in _names(text)}
    known |= {"n"} if message.pluralizable else set()
    for text in filter(None, texts):
        if message.id in ARGPARSE_WORDS and _percents(text) != _percents(message.id):
            yield f"the % placeholders differ in “{text}”"
        try:
            yield from (f"{{{name}}} is unknown in “{text}”" for name in _names(text) - known)
        except ValueError:
            yield f"the braces do not match in “{text}”"


def compile_all(folder: Path = LOCALE) -> list[str]:
    """Returns what is wrong. A catalog with a fault is not compiled."""
    wrong = []
    for path in sorted(folder.glob("*/LC_MESSAGES/woundbox.po")):
        with path.open("rb") as file:
            catalog = read_po(file)
        used = (message for message in catalog if message.id and not message.fuzzy)
        found = [f"{path}:{each.lineno}: {fault}" for each in used for fault in faults(each)]
        wrong += found
        if not found:
            with path.with_suffix(".mo").open("wb") as file:
                write_mo(file, catalog)
    return wrong


def _names(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def _percents(text: str) -> list[str]:
    return sorted(re.findall(r"%(?:\(\w+\))?.?", text))


def _place(path: Path) -> str:
    return path.relative_to(PROJECT).as_posix()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    template = commands.add_parser("template", help="write every message to a .pot file")
    template.add_argument("file", type=Path, nargs="?", default=Path("woundbox.pot"))
    commands.add_parser("compile", help="make a .mo beside each .po in resources/locale")
    given = parser.parse_args()
    if given.command == "template":
        with given.file.open("wb") as file:
            write_po(file, extract(), width=100)
    elif wrong := compile_all():
        sys.exit("\n".join(wrong))


if __name__ == "__main__":
    main()
