"""Reading a cell of traits: "Swarm: at most 1 from bullets; immune to fire; Flies"."""

import re
from collections.abc import Collection, Iterator

from woundbox.core.errors import Refusal
from woundbox.core.roster import item_text, prose
from woundbox.core.text import tr

_LONGEST = 4000
_TYPES = r"(?: (?:damage )?(?:to|from|against|by|vs\.?) (?P<against>[^.:()]+)| damage)?"
_EFFECTS = {
    "immune": rf"(?:immune|immunity|(?:takes )?no damage){_TYPES}",
    "half": rf"(?:takes )?(?:half|halved){_TYPES}",
    "cap": r"(?:takes (?:at most |only )?|at most |max(?:imum|\.)? |cap(?:ped)? (?:at )?)"
    rf"(?P<most>[0-9]+){_TYPES}",
}
_NAMES = {"immune": tr("Immune"), "half": tr("Resistant"), "cap": tr("Hard to hurt")}
_EVERY_TYPE = ("every hit", "any hit", "all hits", "all", "all damage", "everything", "anything")
_OTHER_TRAIT = re.compile(r" (?:to|from|against|by|vs\.?|in|at|when|if) |[0-9]")
_NAMED = re.compile(r"([^:(,]+?) ?(?:(?::| [-–—] ) ?(.+)|\((.+)\))")


def traits_in(cell: str, known_types: Collection[str]) -> list[dict[str, str]]:
    """The text for each field of each trait. "bullets" is read as "bullet" if that is known."""
    if len(cell) > _LONGEST:
        raise Refusal(tr("a cell of traits holds {n:,} characters at most", n=_LONGEST))
    return [each for part in _parts(cell) for each in _traits(part, known_types)]


def _parts(cell: str) -> Iterator[str]:
    """A comma starts another trait, except within a trait's text or its list of types."""
    for line in re.split(r"[;\n](?![^(]*\))", cell):
        found: list[str] = []
        for piece in item_text.parts(line, "dice"):
            if found and _continues(found[-1], piece):
                found[-1] += f", {piece}"
            else:
                found.append(piece)
        yield from found


def _continues(before: str, piece: str) -> bool:
    if ":" in piece or (not piece[0].islower() and _NAMED.fullmatch(piece)):
        return False
    named = _NAMED.fullmatch(before)
    text = named[2] if named else before
    if text and (effect := _effect(text, ())):
        is_types = piece[0].islower() and not _OTHER_TRAIT.search(piece)
        return bool(effect["against"]) and is_types and not _effect(piece, ())
    return bool(named and text)


def _traits(part: str, known_types: Collection[str]) -> list[dict[str, str]]:
    named = _NAMED.fullmatch(part)
    name, text = (named[1], named[2] or named[3]) if named else ("", part)
    first, _, note = text.partition(". ")
    if effect := _effect(first, known_types):
        found = [{"name": name or _NAMES[effect["effect"]], **effect, "note": note}]
    elif named:
        found = [{"name": name, "note": text}]
    else:
        found = [{"name": name, "note": note} for name, note in prose.named_texts(part)]
    return [{key: value for key, value in each.items() if value} for each in found]


def _effect(text: str, known_types: Collection[str]) -> dict[str, str] | None:
    for effect, pattern in _EFFECTS.items():
        if found := re.fullmatch(pattern, text.casefold().rstrip(".")):
            said = re.split(r",? (?:and|or|&) |, ?|/", found["against"] or "")
            types = [_type(each.strip(), known_types) for each in said if each not in _EVERY_TYPE]
            most = found.groupdict().get("most", "")
            return {"effect": effect, "most": most, "against": ",".join(types)}
    return None


def _type(word: str, known_types: Collection[str]) -> str:
    word = word.removesuffix(" damage").removesuffix(" attacks")
    return word[:-1] if word.endswith("s") and word[:-1] in known_types else word
