"""A made-up language with no ASCII letters, in which any untranslated text stands out."""

import importlib.util
import math
import os
import re
import string
from functools import cache
from pathlib import Path

LANGUAGE = "en_XA"
_ACCENTS = str.maketrans(
    string.ascii_letters, "áƀçðéƒĝĥîĵķļɱñöþǫŕšţûṽŵẋýžÅƁÇÐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ"
)
_KEPT = re.compile(r"(\{\w+(?::[^{}|]*)?\}|\{\w+:|</?[a-z][^<>]*>|&\w+;|%(?:\(\w+\))?[sr])")
"""A placeholder, the head of a choice such as {name:a|b}, a tag or an entity."""
_OUTER_TAGS = re.compile(r"((?:<[a-z][^<>]*>)*)(.*?)((?:</\w+>)*)", re.DOTALL)


@cache
def make_messages():
    path = Path(__file__).parents[2] / "tools" / "make_messages.py"
    spec = importlib.util.spec_from_file_location("make_messages", path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    module.calls = cache(module.calls)  # It parses every source file.
    return module


def accented(text):
    """About 35% longer. A mnemonic's & stays, before the accented form of its letter."""
    before, inner, after = _OUTER_TAGS.fullmatch(text).groups()
    parts = _KEPT.split(inner)
    parts[::2] = [re.sub("[A-Za-z]+", _word, part) for part in parts[::2]]
    return f"{before}⟦{''.join(parts)}⟧{after}"


def _word(found):
    """Each word grows by itself, so that lines still wrap."""
    word = found[0].translate(_ACCENTS)
    return word + word[-1].lower() * math.floor(len(word) * 0.35 + 0.5)


def write_catalog(folder):
    from babel.messages.mofile import write_mo

    catalog = make_messages().extract()
    for message in filter(lambda message: message.id, catalog):
        many = message.pluralizable
        message.string = tuple(map(accented, message.id)) if many else accented(message.id)
    catalog.locale = "en"  # For its plural forms.
    path = Path(folder) / LANGUAGE / "LC_MESSAGES" / "woundbox.mo"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_mo(file, catalog)


def install(folder):
    """Call it in a fresh process, before anything else of Woundbox is imported."""
    from woundbox.core import text

    os.environ["LANGUAGE"] = LANGUAGE
    text.use_catalog(Path(folder), [LANGUAGE])
    assert text.language() == LANGUAGE, f"there is no catalog in {folder}"
