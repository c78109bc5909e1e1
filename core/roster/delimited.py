"""Reading CSV, TSV or pasted text as rows of cells."""

import codecs
import csv
import io
import re
from collections.abc import Iterator

from woundbox.core.decoding import guessed_text
from woundbox.core.errors import Refusal
from woundbox.core.files.disk import check_size
from woundbox.core.roster.cells import MOST_BYTES, Rows
from woundbox.core.text import shortened, tr

GUESSED = tr(
    "It is not UTF-8, so check any accents: it was read as Western European."
    " If they are wrong, choose its encoding."
)
_SEPARATORS = ",;\t|"


def decoded(data: bytes, encoding: str) -> tuple[str, list[str]]:
    """Return the text, and a remark if its encoding was guessed. `encoding` may be empty."""
    if encoding:
        return _decoded_as(data, encoding), []
    if (guess := guessed_text(data)) is None:
        raise Refusal(tr("it is not text or an .xlsx workbook"))
    return guess[0], [] if guess[1].startswith("utf") else [GUESSED]


def _decoded_as(data: bytes, encoding: str) -> str:
    try:
        # Decoding these takes minutes for a large file, and no spreadsheet is written in them.
        if codecs.lookup(encoding).name in ("punycode", "idna"):
            raise LookupError
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(tr("line {n} is not {encoding} text", n=line, encoding=encoding)) from None
    except (LookupError, ValueError):
        raise Refusal(
            tr("“{text}” is not an encoding, such as utf-8 or cp1250", text=shortened(encoding))
        ) from None


def readings(text: str) -> Iterator[Rows]:
    """Return the possible readings of the text: one for each separator."""
    check_size(len(text), MOST_BYTES)
    text, separators = text.lstrip("\ufeff").rstrip("\x1a"), _SEPARATORS
    if "\0" in text:
        raise Refusal(tr("it is not text or an .xlsx workbook"))
    # Excel hides a "sep=" line, so leave it out of the row numbers too.
    if stated := re.match(r'"?sep=(.)"?[,;\t ]*(?:\r\n?|\n)', text, re.IGNORECASE):
        text, separators = text[stated.end() :], stated[1].replace('"', ",").replace("\r", ",")
    return (_split(text, separator) for separator in separators)


def _split(text: str, separator: str) -> Rows:
    csv.field_size_limit(MOST_BYTES)
    # Pasted cells are quoted only if they hold a line break, so keep the quotes in "Red" Jack.
    if separator == "\t":
        text = re.sub(r'(?m)(?:^|(?<=\t))"[^"\t\n]*" *[^"\s][^\t\r\n]*', _quoted, text)
    # csv's strict mode refuses a space after a quoted cell, so detect an unclosed quote ourselves.
    lines = io.StringIO(text, newline="")
    ended = []

    def watched() -> Iterator[str]:
        yield from lines
        ended.append(True)

    number = 0
    try:
        for number, row in enumerate(
            csv.reader(watched(), delimiter=separator, skipinitialspace=True), 1
        ):
            if ended:
                raise Refusal(tr("row {n} opens a quotation mark that is never closed", n=number))
            yield row
    except csv.Error as error:
        raise Refusal(tr("row {n} cannot be read ({cause})", n=number + 1, cause=error)) from None


def _quoted(cell: re.Match[str]) -> str:
    return '"' + cell[0].replace('"', '""') + '"'
