"""argparse, with refusals for errors and in the user's language."""

import argparse
from typing import Any, NoReturn

from woundbox.core.errors import Refusal
from woundbox.core.text import tr

_SLOT = "\0"
"""Stands for the % of one of argparse's own placeholders."""
_OWN_WORDS = {
    "usage: ": tr("usage:") + " ",
    "positional arguments": tr("positional arguments"),
    "options": tr("options"),
    "show this help message and exit": tr("show this help message and exit"),
    "expected one argument": tr("expected one argument"),
    "unrecognized arguments: %s": tr("unrecognized arguments: {names}", names="\0s"),
    "the following arguments are required: %s": tr(
        "the following arguments are required: {names}", names="\0s"
    ),
    "argument %(argument_name)s: %(message)s": tr(
        "argument {name}: {cause}", name="\0(argument_name)s", cause="\0(message)s"
    ),
    "invalid choice: %(value)r (choose from %(choices)s)": tr(
        "invalid choice: {text} (choose from {choices})", text="\0(value)r", choices="\0(choices)s"
    ),
    "invalid %(type)s value: %(value)r": tr("“{text}” is not a whole number", text="\0(value)s"),
}


def _own_words(english: str) -> str:
    found = _OWN_WORDS.get(english, english)
    if _SLOT in found:
        return found.replace("%", "%%").replace(_SLOT, "%")
    return english if "%" in english else found


# argparse looks its words up in gettext's default catalog, and Python ships none.
vars(argparse)["_"] = _own_words


class Parser(argparse.ArgumentParser):
    def add_argument(self, *names: str, **settings: Any) -> argparse.Action:
        settings["help"] = settings.get("help", "").replace("%", "%%") or None
        return super().add_argument(*names, **settings)

    def error(self, message: str) -> NoReturn:
        raise Refusal(tr("{cause} (see {command} --help)", cause=message, command=self.prog))
