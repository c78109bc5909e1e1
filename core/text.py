"""Words for people. Everything visible passes through here, so that it can be translated."""

import gettext
import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from woundbox import resources
from woundbox.core import languages

DOMAIN = "woundbox"
LOCALE_FOLDER = resources.FOLDER / "locale"

_PLAIN = dict(zip("øłđðħ\u0131æœ’", (*"olddhi", "ae", "oe", "'"), strict=True))
"""Characters that Unicode does not split into a plain one and an accent."""

_catalog = gettext.NullTranslations()
_language = ""


def use_catalog(folder: Path, wanted: Iterable[str]) -> None:
    """Take the first of these languages that has one. Modules translate as they are imported."""
    global _catalog, _language
    _catalog, _language = gettext.NullTranslations(), ""
    gettext.textdomain("messages")
    for path in map(Path, gettext.find(DOMAIN, folder, wanted, all=True)):
        try:
            with path.open("rb") as file:
                _catalog, _language = gettext.GNUTranslations(file), path.parents[1].name
        except Exception:  # gettext has no one kind of error for a damaged file.
            continue
        # argparse looks its own words up in the default domain.
        gettext.bindtextdomain(gettext.textdomain(DOMAIN), folder)
        return


def language() -> str:
    """That of the catalog in use, such as "de" or "pt_BR"; empty for none."""
    return _language


def tr(template: str, /, **values: object) -> str:
    return _filled(_catalog.gettext(template), template, values)


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    return _filled(_catalog.ngettext(one, many, n), one if n == 1 else many, {"n": n, **values})


def trc(context: str, template: str, /, **values: object) -> str:
    """For a word with two meanings in English. Only translators see the context."""
    return _filled(_catalog.pgettext(context, template), template, values)


def translated(text: str, context: str = "") -> str:
    """Text from a resource, with nothing filled in."""
    if not text:  # The catalog keeps its own header under the empty text.
        return text
    found = _catalog.pgettext(context, text) if context else _catalog.gettext(text)
    return found if found is text or placeholders(found) <= placeholders(text) else text


def placeholders(text: str) -> set[tuple[str, int]]:
    """Each name in braces, with the number of bars between its choices: {name:a|b}."""
    return {(name, rest.count("|")) for name, rest in re.findall(r"\{(\w*)([^{}]*)", text)}


def _filled(translation: str, english: str, values: Mapping[str, object]) -> str:
    try:
        return translation.format_map(values)
    except (LookupError, ValueError, AttributeError, TypeError):
        return english.format_map(values)


def number(value: int) -> str:
    """With a real minus sign."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else number(value)


def listed(words: Sequence[str], most: int = 6) -> str:
    """As in a sentence: "a, b and c"."""
    if len(words) > most:
        words = [*words[: most - 1], tr("{n} more", n=len(words) - most + 1)]
    if len(words) < 2:
        return "".join(words)
    return tr("{first} and {last}", first=", ".join(words[:-1]), last=words[-1])


def shortened(text: str, most: int = 40) -> str:
    text = " ".join(text[: most * 4].split())
    return text if len(text) <= most else text[: most - 1] + "…"


def shared_ends(first: Sequence[str], second: Sequence[str]) -> tuple[int, int]:
    """How many characters or words two texts share at their start, and then at their end."""
    head = _shared_start(first, second)
    return head, _shared_start(first[head:][::-1], second[head:][::-1])


def _shared_start(first: Sequence[str], second: Sequence[str]) -> int:
    lengths = range(1, min(len(first), len(second)) + 1)
    return bisect_left(lengths, True, key=lambda length: first[:length] != second[:length])


def folded(text: str) -> str:
    """Without case or accents, so that zoe finds Zoë."""
    if text.isascii():
        return text.lower()
    import unicodedata

    parts = unicodedata.normalize("NFKD", text).casefold()
    return "".join(_PLAIN.get(each, each) for each in parts if not unicodedata.combining(each))


def name_order(name: str) -> tuple[str | int, ...]:
    """A sort key that puts Émile among the Es, and Guard 2 before Guard 10."""
    parts = re.split("([0-9]{1,9})", folded(name))
    return tuple(int(part) if index % 2 else part for index, part in enumerate(parts))


if LOCALE_FOLDER.is_dir():
    use_catalog(LOCALE_FOLDER, languages.preferred())


def without_number(name: str) -> str:
    """A name without the number that an extra is given."""
    return re.sub(" [0-9]{1,9}$", "", name)
