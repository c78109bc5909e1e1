"""Words for people. Everything visible passes through here, so that it can be translated."""

import gettext
from collections.abc import Sequence

from woundbox import resources

_catalog = gettext.translation("woundbox", resources.FOLDER / "locale", fallback=True)


def tr(template: str, /, **values: object) -> str:
    return _catalog.gettext(template).format_map(values)


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    return _catalog.ngettext(one, many, n).format(n=n, **values)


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
