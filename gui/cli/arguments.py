"""argparse, with refusals for errors."""

import argparse
from typing import Any, NoReturn

from woundbox.core.errors import Refusal
from woundbox.core.text import tr


class Parser(argparse.ArgumentParser):
    """An argument parser that raises `Refusal`, and takes help texts with % in them."""

    def add_argument(self, *names: str, **settings: Any) -> argparse.Action:
        settings["help"] = settings.get("help", "").replace("%", "%%") or None
        return super().add_argument(*names, **settings)

    def error(self, message: str) -> NoReturn:
        raise Refusal(tr("{cause} (see {command} --help)", cause=message, command=self.prog))


def whole_argument(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(tr("“{text}” is not a whole number", text=text)) from None
