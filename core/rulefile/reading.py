"""Reading a rule file's TOML into the types of `format`. Formulas and steps are still text."""

import re
import tomllib
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec

from woundbox.core.errors import Refusal
from woundbox.core.mismatch import explained
from woundbox.core.rulefile.format import FORMAT, MOST_CHARACTERS, Part, RuleFile
from woundbox.core.rulefile.mistakes import Keys, Lines, Mistake, on_line, quoted, unknown
from woundbox.core.text import tr

_MOST_DOTS = 100
"""On one line. The parser's work grows with the square of a dotted key's length."""


def tidied_text(text: str) -> str:
    """With plain line ends and spaces, and no byte order mark. Web pages give no-break spaces."""
    return (
        text.removeprefix("\ufeff").replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n")
    )


def read(text: str, lines: Lines) -> RuleFile:
    raw = _parsed(text)
    if isinstance(version := raw.get("format"), int) and version > FORMAT:
        cause = tr("These rules are for a newer Woundbox. Update Woundbox to use them.")
        raise Mistake(lines.of(("format",)), cause)
    found: RuleFile = _checked(raw, RuleFile, (), lines)
    return found


def _parsed(text: str) -> dict[str, Any]:
    if len(text) > MOST_CHARACTERS:
        raise Mistake(1, tr("A rule file holds {n:,} characters at most.", n=MOST_CHARACTERS))
    if not text.strip():
        raise Mistake(1, tr("The file is empty."))
    rows = text.split("\n")
    for number, row in enumerate(rows, 1):
        if row.count(".") > _MOST_DOTS:
            raise Mistake(number, tr("A line holds {n} full stops at most.", n=_MOST_DOTS))
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Mistake(1, tr("Brackets are nested too deeply.")) from None
    except ValueError as error:
        message, _, place = str(error).partition(" (at ")
        found = re.match("line ([0-9]+)", place)
        line = int(found[1]) if found else _last_opened(rows)
        raise Mistake(line, _in_plain_words(message, rows[line - 1], bool(found))) from None


def _last_opened(rows: list[str]) -> int:
    """For text that is still open at the end of the file."""
    opened = (number for number, row in enumerate(rows, 1) if '"""' in row)
    return max(opened, default=len(rows))


def _in_plain_words(message: str, row: str, has_line: bool) -> str:
    if re.search(r"=\s*[“”‘’]", row):  # noqa: RUF001
        return tr('Text goes between straight quotes ("), not curly ones.')
    if message.startswith(("Cannot overwrite", "Cannot declare", "Cannot mutate", "Duplicate")):
        return tr("This has been given already. Each name can be used once in its section.")
    if message.startswith(("Illegal character '\\n'", "Unterminated string", 'Expected "')):
        return tr('A quote is not closed. Text of several lines goes between """ and """.')
    if message.startswith("Invalid value") and has_line:
        return tr('After = comes a number, true, false, or "text in quotes".')
    if message.startswith(("Expected '=' after", "Invalid statement")):
        return tr('A line is a [section], a # comment, or name = value. Is a """ missing above it?')
    if message.startswith(("Unclosed inline", "Invalid initial character")):
        return tr("Between {{ and }}, put name = value with commas between, all on one line.")
    if message.startswith(("Unclosed array", "Expected ']")):
        return tr("A [ is not closed, or a comma is missing. A name has no spaces in it.")
    if message.startswith("Expected newline") and row.count('"') in (4, 6):
        return tr('Text that has quotes in it goes between """ and """, on lines of their own.')
    if message.startswith("Expected newline"):
        return tr(
            'Something follows the value. Put text in "quotes", and check that each """ above'
            " is closed."
        )
    return tr("This is not valid TOML ({cause}).", cause=message[:100])


def _checked(raw: object, kind: Any, keys: Keys, lines: Lines) -> Any:
    """Convert a value. Its parts are checked first, so that a mistake has the nearest line."""
    options = _options(kind)
    for option in options:
        inner = get_args(option)[-1:]
        if isinstance(raw, dict) and isinstance(option, type) and issubclass(option, Part):
            _check_part(raw, option, keys, lines)
        elif isinstance(raw, dict) and get_origin(option) is dict:
            for key, value in raw.items():
                _checked(value, inner[0], (*keys, key), lines)
        elif isinstance(raw, list) and get_origin(option) is list:
            for index, value in enumerate(raw):
                _checked(value, inner[0], (*keys, index), lines)
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        raise Mistake(lines.of(keys), _misfit(raw, options, keys, error)) from None


def _check_part(raw: dict[str, object], kind: type[Part], keys: Keys, lines: Lines) -> None:
    fields = {field.name: field for field in msgspec.structs.fields(kind)}
    for key, value in raw.items():
        if key not in fields:
            with on_line(lines.of((*keys, key))):
                message = tr("{key} means nothing here.", key=quoted(key))
                if keys and key in RuleFile.__struct_fields__:
                    raise Refusal(
                        f"{message} {tr('It belongs at the top, before the first [section].')}"
                    )
                raise unknown(message, key, fields)
        _checked(value, fields[key].type, (*keys, key), lines)
    for name, field in fields.items():
        if field.required and name not in raw:
            raise Mistake(lines.of(keys), tr("“{name}” is missing.", name=name))


def _options(kind: Any) -> list[Any]:
    if get_origin(kind) is Annotated:
        return _options(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return [option for each in get_args(kind) for option in _options(each)]
    return [kind]


def _misfit(raw: object, options: list[Any], keys: Keys, error: msgspec.ValidationError) -> object:
    name = quoted(next((key for key in reversed(keys) if isinstance(key, str)), ""))
    words = [word for each in options if get_origin(each) is Literal for word in get_args(each)]
    if words and isinstance(raw, str):
        return unknown(tr("{key} cannot be {value}.", key=name, value=quoted(raw)), raw, words)
    if keys == ("key",):
        return tr("A key has up to 40 small letters, digits, - and _, such as “my-game”.")
    cause = explained(msgspec.ValidationError(str(error).replace(" | null", "")))[0]
    return tr("{key} cannot be that: {cause}.", key=name, cause=cause)
