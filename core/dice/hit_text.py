"""Reading a hit as the GM says it: "9", "5 4", "2d6", "pistol 6 3 2", "7 melee", "3 stun"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.dice import notation
from woundbox.core.dice.answer_text import read_answers
from woundbox.core.dice.bare_faces import bare_faces
from woundbox.core.dice.expression import Expression, bounds
from woundbox.core.dice.source import Answer, Called, Typed, faces_of
from woundbox.core.dice.spoken import in_digits
from woundbox.core.errors import Refusal
from woundbox.core.text import folded, listed, shortened, tr

_LONGEST = 1000
_DICE = r"(?<![^\W\d])[dw](?:[0-9%(]|f\b)"
_NOTATION = rf"{_DICE}|[dwx]$|x[0-9]|(?:min|max|floor|ceil)\("
"""How a word begins if it is part of the dice."""


class KnownWeapon(NamedTuple):
    """A weapon that the text may name, in full, in part or by its label in a list."""

    id: str
    name: str
    damage: str
    label: str = ""


class HitText(Struct, frozen=True):
    """What the text says. The rules have still to judge it."""

    damage: str = ""
    """Dice, a number or bare faces, as a hit's action takes them."""
    answers: tuple[Answer, ...] = ()
    """The faces or the total given for those dice."""
    weapon: str = ""
    """The id of the weapon named."""
    kind: str | None = None
    grit: int | None = None
    later: tuple[Answer, ...] = ()
    """What follows a slash: the rolls that the hit calls for."""
    source: str = ""
    """What did it, if that is no weapon known here: the club of "5 4 from a club"."""


def read_hit(
    text: str,
    weapons: Sequence[KnownWeapon] = (),
    kinds: Mapping[str, str] | None = None,
    *,
    takes_grit: bool = False,
    takes_later: bool = False,
) -> HitText:
    """`kinds` maps words such as "melee" to the kind that each means. Raises `Refusal`.

    Of weapons with one name, the first is meant.
    """
    if len(text) > _LONGEST:
        raise Refusal(tr("A hit holds {n:,} characters at most.", n=_LONGEST))
    if not (text := _tidy(text)):
        return HitText()
    words = {_tidy(word): kind for word, kind in (kinds or {}).items() if word.strip()}
    weapon, text = _take_weapon(text, weapons)
    text = in_digits(text, lambda *pair: bool(_fitting(pair, weapons)))
    text, later = _take_later(text) if takes_later else (text, ())
    grit, text = _take_grit(text) if takes_grit else (None, text)
    kind, text = _take_kind(text, words)
    others, numbers = _take_words(text)
    if others and not weapon and not re.match(r"\s*[0-9]", text) and _fitting(others, weapons):
        weapon, others = _one_of(others, weapons), []  # Alone, "s" is a sword; after 3, Stun.
    for word in list(others):
        if kind is None and (begun := [each for each in words if each.startswith(word)]):
            kind = words[begun[0]]
            others.remove(word)
    _refuse_gains(others)
    _refuse_sums(others)
    source = ""
    if others and (weapon or not _fitting(others, weapons)):
        source, others = "" if weapon else _first_phrase(others, text), []
    weapon = _one_of(others, weapons) if others else weapon
    damage, answers = _damage(numbers, weapon.damage if weapon else "")
    return HitText(damage, answers, weapon.id if weapon else "", kind, grit, later, source)


def _refuse_gains(words: Sequence[str]) -> None:
    """The GM says other things too, and their numbers are not damage."""
    gains = tr(
        "heal heals healed healing cure cures cured gain gains gained regain regains recover"
        " recovers restore restores patch patches patched bandage bandages bandaged mend mends"
        " treats treated find finds pay xp"
    )
    if word := _first_among(words, gains):
        raise Refusal(tr("“{text}” does not sound like a hit. Only damage goes here.", text=word))


def _refuse_sums(words: Sequence[str]) -> None:
    """Most words only describe a hit. These may change its amount, so they are refused."""
    changing = tr(
        "half halved double doubled twice each times minus plus less more extra"
        " no not doesn't ignore ignores ignoring through without"
    )
    if word := _first_among(words, changing):
        raise Refusal(
            tr(
                "“{text}” might change the amount. Type each hit by itself, as what it comes to.",
                text=word,
            )
        )


def _first_among(words: Sequence[str], listing: str) -> str:
    """The first of the words that is in a list with spaces between; empty if none is."""
    known = folded(listing).split()
    return next((word for word in words if word in known), "")


def _first_phrase(words: Sequence[str], text: str) -> str:
    """The first of the words, with those that follow it directly in the text."""
    phrases = accumulate(words[:3], "{} {}".format)
    return [words[0], *(each for each in phrases if each in text)][-1].capitalize()


def _tidy(text: str) -> str:
    """Without the comma in "9, melee", which would make a face of the 9."""
    return " ".join(re.sub(rf",\s*(?!{_DICE})(?=[^\W\d])", " ", folded(text)).split())


def _without(phrase: str, text: str) -> str | None:
    """None if the phrase is not in the text as whole words."""
    if phrase not in text:
        return None
    rest, count = re.subn(rf"(?<!\w){re.escape(phrase)}(?!\w)", " ", text, count=1)
    return rest if count else None


def _take_weapon(text: str, weapons: Sequence[KnownWeapon]) -> tuple[KnownWeapon | None, str]:
    """The longest name wins, so "Colt 45" is not a Colt that did 45."""
    phrases = [(phrase, weapon) for weapon in weapons for phrase in _phrases(weapon)]
    for phrase, weapon in sorted(phrases, key=lambda each: -len(each[0])):
        if (rest := _without(phrase, text)) is not None:
            return weapon, rest
    return None, text


def _phrases(weapon: KnownWeapon) -> Iterator[str]:
    """Its label, its name, and the parts of that which would otherwise be read as numbers."""
    if label := _tidy(weapon.label):
        yield label
    words = _tidy(weapon.name).split()
    parts = (*words, *accumulate(words, "{} {}".format))
    for phrase in (" ".join(words), *(each for each in parts if re.search("[0-9]", each))):
        if not re.fullmatch(r"[-+*/,=0-9 ]*|[0-9]*d[0-9]+(?:[-+][0-9]+)?", phrase):
            yield phrase


def _take_later(text: str) -> tuple[str, tuple[Answer, ...]]:
    """With no space near it, the slash of "8/2" divides."""
    first, *rest = re.split(r";|/(?![/0-9(])|(?<=\s)/|/(?=[0-9]+[ ,])", text, maxsplit=1)
    return first, tuple(read_answers(rest[0])) if rest else ()


def _take_grit(text: str) -> tuple[int | None, str]:
    word = f"(?:grit|{re.escape(folded(tr('Grit')))})"
    for pattern in (rf"\b{word} ?([0-9]{{1,3}})\b", rf"\b([0-9]{{1,3}}) ?{word}\b"):
        if found := re.search(pattern, text):
            return int(found[1]), f"{text[: found.start()]} {text[found.end() :]}"
    return None, text


def _take_kind(text: str, words: Mapping[str, str]) -> tuple[str | None, str]:
    for word in sorted(words, key=len, reverse=True):
        if not word.isdigit() and (rest := _without(word, text)) is not None:
            return words[word], rest
    return None, text


def _take_words(text: str) -> tuple[list[str], str]:
    """Split off the words that may mean something, and drop those that only fill a sentence."""
    filler = tr(
        "a an the of for from with by take takes hit hits point points damage dmg"
        " he she it you your to on shoots"
    )
    ignored = folded(filler).split()
    words, numbers = [], []
    text = re.sub(r"(?<=[0-9])=(?=[0-9]+\s*$)", " =", text)  # As in "2d6=9".
    for token in text.replace(":", " ").split():
        joined = re.fullmatch(r"([0-9][0-9+,]*)((?![dwx]f?$)[^\W\d]+)", token)
        for part in joined.groups() if joined else (token,):
            if part in ("total", folded(tr("total"))):
                numbers.append("total")
            elif not part[0].isalpha() or re.match(_NOTATION, part):
                numbers.append(part)
            elif (word := part.rstrip(".,!")) not in ignored:
                words.append(word)
    return words, " ".join(numbers).lstrip(", ")


def _fitting(words: Sequence[str], weapons: Sequence[KnownWeapon]) -> list[KnownWeapon]:
    """The weapons whose names begin so; or else those with a word that each of these begins."""
    by_name: dict[str, KnownWeapon] = {}
    for weapon in weapons:
        by_name.setdefault(_tidy(weapon.name).replace("-", " "), weapon)
    typed = " ".join(words).replace("-", " ")

    def has_words(name: str) -> bool:
        return all(any(each.startswith(word) for each in name.split()) for word in typed.split())

    names = [name for name in by_name if name.replace(" ", "").startswith(typed.replace(" ", ""))]
    return [by_name[name] for name in names or filter(has_words, by_name)]


def _one_of(words: Sequence[str], weapons: Sequence[KnownWeapon]) -> KnownWeapon:
    first, *others = found = _fitting(words, weapons)
    if others:
        names = listed([shortened(each.name) for each in found], 4)
        text = shortened(" ".join(words))
        raise Refusal(tr("“{text}” fits {names}. Type more of it.", text=text, names=names))
    return first


def _damage(numbers: str, weapons_own: str) -> tuple[str, tuple[Answer, ...]]:
    """Dice that are typed replace the weapon's, and so does a number if the weapon has no dice."""
    if not numbers:
        if not weapons_own:
            raise Refusal(tr("How much? Add a number, faces, dice or a weapon."))
        return weapons_own, ()
    if re.search(_DICE, numbers):
        dice, given = _split_dice(numbers)
    elif weapons_own and notation.parse_amount(weapons_own).terms:
        dice, given = weapons_own, numbers
    else:
        return re.sub("^=|total", "", numbers).strip() or numbers, ()
    return _with_answers(dice, read_answers(given))


def _split_dice(numbers: str) -> tuple[str, str]:
    """The dice end at the first space that has whole dice before it, and a number after it."""
    for space in re.finditer(r",? (?=[0-9=]|total)", numbers):
        if re.search(_DICE, numbers[space.end() :]):
            continue
        try:
            notation.parse_amount(numbers[: space.start()])
        except Refusal:
            continue
        return numbers[: space.start()], numbers[space.end() :]
    return numbers, ""


def _with_answers(dice: str, answers: Sequence[Answer]) -> tuple[str, tuple[Answer, ...]]:
    """A total is the whole damage, where the engine asks for that of each term's dice."""
    if len(answers) != 1 or not isinstance(answer := answers[0], Typed | Called):
        return dice, tuple(answers)
    expression = notation.parse_amount(dice)
    if not (terms := expression.terms):
        return dice, (answer,)
    if answer.total is None:
        assert isinstance(answer, Typed)
        ends = [0, *accumulate(term.count for term in terms)]
        if len(terms) == 1 or ends[-1] != len(answer.faces):
            return dice, (answer,)
        return dice, tuple(answer.faces[start:end] for start, end in pairwise(ends))
    if (added := _added_to_dice(expression)) is not None:
        return dice, (replace(answer, total=answer.total - added),)
    is_one_die = len(terms) == 1 and terms[0].count == 1
    if isinstance(answer, Typed) and is_one_die and answer.total in faces_of(terms[0].sides):
        return dice, (answer.faces,)
    from woundbox.core.dice.odds import totals

    if answer.total not in totals(expression.root).ways:
        raise Refusal(tr("{dice} cannot come to {n}.", dice=dice, n=answer.total))
    return str(answer.total), ()


def _added_to_dice(expression: Expression) -> int | None:
    """The 1 of 2d6+1; None unless the roll is one term with a number added."""
    term, *others = expression.terms
    if expression.root == term:
        return 0
    added = expression.constant
    is_sum = bounds(expression.root) == tuple(end + added for end in bounds(term))
    return added if is_sum and not others else None


def as_number(damage: str) -> str:
    """For an action that takes no faces: bare faces added up, and anything else as it is."""
    return str(bare.total) if (bare := bare_faces(damage)) else damage
