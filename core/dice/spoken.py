"""Dice as people say them: "I rolled four and five" is "4 5"."""

import re
from collections.abc import Callable

from woundbox.core.text import folded, tr


def in_digits(text: str, is_name: Callable[[str, str], bool] | None = None) -> str:
    """Lower-case text with digits for its number words, and without the words between them.

    `is_name` is given a number word and the next word, and says whether they begin a name.
    """
    numbers = tr(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
        " fifteen sixteen seventeen eighteen nineteen twenty"
    )
    words = dict.fromkeys(folded(tr("and in i rolled got")).split(), "")
    words |= {word: str(value) for value, word in enumerate(folded(numbers).split())}

    def written(found: re.Match[str]) -> str:
        word, following = found.groups("")
        return word if is_name and following and is_name(word, following) else words.get(word, word)

    return re.sub(r"(?<![\w-])([^\W\d]+)(?![\w-])(?= ([^\W\d]+)|)", written, text)
