"""Reading a spreadsheet as rows of text, from CSV, TSV, .xlsx or the clipboard."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from woundbox.core.errors import Refusal
from woundbox.core.files.disk import check_size
from woundbox.core.text import tr

MOST_BYTES = 16 * 1024 * 1024
MOST_UNPACKED_BYTES = 64 * 1024 * 1024
MOST_ROWS = 10_000
MOST_WORKBOOK_ROWS = 100_000
MOST_COLUMNS = 2000
MOST_CELLS = 2_000_000
_ROWS_AT_ONCE = 50
_SEPARATORS = ",;\t|"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
NO_VALUE = "\0"
"""The cell text for a formula whose result is an error, or is not stored in the workbook."""

_PUNCTUATION = "\u2018\u201c\u201d–—"
_STRANGE = re.compile(
    rf"[^\x00-\x7fÀ-ÖØ-öø-ÿœŒŠšŽž’…€£°\xa0{_PUNCTUATION}]|(?<=[a-z])[À-ÖØ-ÞŒŠŽ]|(?<=\w)[{_PUNCTUATION}](?=\w)"
)

_VALUELESS = [
    re.compile(rb"<(?:\w+:)?%b\s[^<>]*(?:/>|(?<!/)>\s*</(?:\w+:)?%b>)" % (tag, tag))
    for tag in (b"c", b"row")
]
_UNPLACED = re.compile(rb"<(?:\w+:)?(?:c|row)(?=[\s/>])(?![^<>]*\sr=)")

Rows = Iterator[Sequence[str]]


def readings(data: bytes, remarks: list[str]) -> Iterator[Rows]:
    """Return the possible readings of the data: one for each worksheet, or for each separator."""
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    if data.startswith(_OLD_EXCEL):
        raise Refusal(tr("it is an old or password-protected Excel file; save it as .xlsx or CSV"))
    return text_readings(_decoded(data, remarks))


def text_readings(text: str) -> Iterator[Rows]:
    check_size(len(text), MOST_BYTES)
    text, separators = text.lstrip("\ufeff").rstrip("\x1a"), _SEPARATORS
    if "\0" in text:
        raise Refusal(tr("it is not text or an .xlsx workbook"))
    # Excel hides a "sep=" line, so leave it out of the row numbers too.
    if stated := re.match(r'"?sep=(.)"?[,;\t ]*(?:\r\n?|\n)', text, re.IGNORECASE):
        text, separators = text[stated.end() :], stated[1].replace('"', ",").replace("\r", ",")
    return (_bounded(_split(text, separator)) for separator in separators)


def _decoded(data: bytes, remarks: list[str]) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise Refusal(tr("it is not text or an .xlsx workbook")) from None
    # Guess between the old Windows and Mac encodings: the wrong one turns accents into symbols.
    remarks.append(tr("It is not UTF-8, so check any accents: it was read as Western European."))
    windows, mac = (data.decode(name, errors="replace") for name in ("cp1252", "mac_roman"))
    return mac if _strangeness(mac) < _strangeness(windows) else windows


def _strangeness(text: str) -> int:
    """Count the characters that are unlikely in a name or a note, and suggest a wrong encoding."""
    return len(_STRANGE.findall(text))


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


def _bounded(rows: Iterable[Sequence[str]]) -> Rows:
    cells = 0
    for row in rows:
        cells += len(row) + 1
        if cells > MOST_CELLS or any(row[MOST_COLUMNS:]):
            raise Refusal(
                tr(
                    "it has more than {columns:,} columns or {cells:,} cells",
                    columns=MOST_COLUMNS,
                    cells=MOST_CELLS,
                )
            )
        yield row[:MOST_COLUMNS]


def _workbook(data: bytes) -> Iterator[Rows]:
    import openpyxl

    with _reading_workbook():
        data = _without_blanks(data)
        values, formulas = (
            openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=only, keep_links=False
            )
            for only in (True, False)
        )
    pairs = zip(values.worksheets, formulas.worksheets, strict=True)
    visible = (pair for pair in pairs if pair[0].sheet_state == "visible")
    return (_bounded(_worksheet(*pair)) for pair in islice(visible, 50))


def _without_blanks(data: bytes) -> bytes:
    """Strip cells that have only formatting, since openpyxl would pad rows out to reach them."""
    trimmed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(trimmed, "w") as copy:
        if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise Refusal(tr("unpacked, it is larger than {n} MiB", n=MOST_UNPACKED_BYTES // 2**20))
        for name in set(archive.namelist()):
            part = archive.read(name)
            copy.writestr(name, _trimmed(part) if "worksheets/" in name else part)
    return trimmed.getvalue()


def _trimmed(sheet: bytes) -> bytes:
    start, end = sheet.find(b"sheetData"), sheet.rfind(b"sheetData")
    rows = sheet[start:end]
    # A cell with no stated position is placed by counting, so in that case nothing may be removed.
    for blank in () if _UNPLACED.search(rows) else _VALUELESS:
        rows = blank.sub(b"", rows)
    return sheet[:start] + rows + sheet[end:]


def _worksheet(values: Any, formulas: Any) -> Rows:
    # The size that a workbook states for a sheet is often wrong.
    values.reset_dimensions()
    formulas.reset_dimensions()
    rows = zip(values.iter_rows(), formulas.iter_rows(), strict=False)
    for _ in range(0, MOST_WORKBOOK_ROWS + 1, _ROWS_AT_ONCE):
        with _reading_workbook():
            pairs = list(islice(rows, _ROWS_AT_ONCE))
        if not pairs:
            return
        for pair in pairs:
            yield [_text(cell, formula) for cell, formula in zip(*pair, strict=False)]
    raise Refusal(tr("something is written below row {n:,}", n=MOST_WORKBOOK_ROWS))


def _text(cell: Any, formula: Any) -> str:
    value = cell.value
    if value is None:
        # A formula whose result is "" has a text type; one never calculated has the default, "n".
        return NO_VALUE if formula.data_type == "f" and cell.data_type == "n" else ""
    if cell.data_type == "e":
        return NO_VALUE
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return re.sub("_x(00[01][0-9A-F])_", lambda code: chr(int(code[1], 16) or 32), str(value))


@contextmanager
def _reading_workbook() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of styles, which we don't read.
            yield
    except Refusal:
        raise
    except Exception as error:  # openpyxl raises many kinds of error for a bad file.
        raise Refusal(
            tr("it is not an .xlsx workbook that can be read ({cause})", cause=type(error).__name__)
        ) from None
