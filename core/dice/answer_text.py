"""Reading what a player types for real dice."""

import re

from woundbox.core.dice.source import Answer, Called, Faces, Need, Typed
from woundbox.core.dice.spoken import in_digits
from woundbox.core.errors import Refusal
from woundbox.core.text import shortened, tr

MOST_TYPED_CHARACTERS = 5000


def read_answers(text: str) -> list[Answer]:
    """Read faces, a verdict, "9", "=9" or "2 successes".

    A lone number may be a total. With a comma or a plus after it, it is a face.
    """
    if len(text) > MOST_TYPED_CHARACTERS:
        raise Refusal(tr("That is more faces than any roll has."))
    total = "|".join(map(re.escape, ("=", "total", tr("total").lower())))
    counted = (tr("successes").lower(), "successes", "hits")
    answers: list[Answer] = []
    for part in re.split("[/;]", in_digits(text.lower().replace("−", "-"))):
        found = re.fullmatch(rf"({total})?\s*(-?[0-9]{{1,6}})\s*([^\W\d]*)", part.strip())
        before, digits, after = found.groups("") if found else ("", "", "")
        if after and any(word.startswith(after) for word in counted):
            answers.append(Called(int(digits), successes=True))
        elif re.fullmatch(total, after or before):
            answers.append(Called(int(digits)))
        elif digits and not after:
            answers.append(Typed((int(digits),), total=int(digits)))
        else:
            answers += [Typed(a) if isinstance(a, tuple) else a for a in parse_answers(part)]
    return answers


def parse_answers(text: str) -> list[Faces | bool]:
    """Read "6 3 2" or "passed". A slash or semicolon goes between rolls."""
    if len(text) > MOST_TYPED_CHARACTERS:
        raise Refusal(tr("That is more faces than any roll has."))
    verdicts = {"pass": True, "passed": True, "fail": False, "failed": False}
    verdicts |= {tr("passed").lower(): True, tr("failed").lower(): False}
    answers: list[Faces | bool] = []
    for part in re.split("[/;]", text.lower().replace("−", "-")):
        words = re.findall(r"[^\s,+]+", part)
        signs = re.sub(r"[\s,]", "", part)
        if re.fullmatch("[-+0]{4}", signs) and signs.strip("0"):  # The faces of four Fate dice.
            answers.append(tuple("-0+".index(sign) - 1 for sign in signs))
        elif (phrase := " ".join(words)) in verdicts:
            answers.append(verdicts[phrase])
        elif wrong := [word for word in words if not re.fullmatch("-1|[0-9]{1,4}", word)]:
            raise Refusal(
                tr(
                    "“{text}” is not a face: type numbers with spaces between, such as 6 3 2.",
                    text=shortened(wrong[0]),
                )
            )
        elif words:
            answers.append(tuple(map(int, words)))
    return answers


def request_for(need: Need) -> str:
    """What someone who rolls real dice is asked to do."""
    if need.options:
        return ""
    if need.so_far:
        return tr(
            "So far: {faces}. {next}", faces=" ".join(map(str, need.so_far)), next=need.next_die
        )
    if need.success_on:
        text = tr(
            "Roll {dice} and type the faces, or a count such as 2 successes.", dice=need.dice_text
        )
    elif need.takes_total and len(need.sides) > 1:
        text = tr("Roll {dice} and type the faces or their total.", dice=need.dice_text)
    else:
        text = tr("Roll {dice} and type the faces.", dice=need.dice_text)
    if need.can_explode:
        face, most = need.explode_on, need.most_added
        text += " " + tr("Each {face} or more adds a die, {most} at most.", face=face, most=most)
    return text
