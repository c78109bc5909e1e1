"""Checking what a player has given a procedure, and rolling any of it that is dice."""

from collections.abc import Mapping

from woundbox.core.dice import notation
from woundbox.core.fields import NAME_LENGTH, not_in_range
from woundbox.core.rulefile.format import MOST_NUMBER
from woundbox.core.rulefile.frame import Frame, Stopped
from woundbox.core.rulefile.rulebook import Input, Value
from woundbox.core.text import number, shortened, tr

Given = Mapping[str, int | bool | str | tuple[str, ...]]


def accept(frame: Frame, given: Given) -> None:
    """Put each input's value in the frame. Raises `Refusal`."""
    inputs = {each.name: each for each in frame.procedure.inputs}
    for name in given.keys() - inputs.keys():
        raise Stopped(tr("These rules do not ask for “{name}” here.", name=shortened(name)))
    for name, each in inputs.items():
        if (raw := given.get(name, "")) != "":
            frame.values[name] = _accepted(frame, each, raw)
            frame.given.add(name)
        elif each.start is None and not each.optional:
            raise Stopped(tr("{field} is missing.", field=each.title))
        else:
            frame.values[name] = start_of(each)


def start_of(each: Input) -> Value:
    if each.start is not None:
        return each.start
    return () if each.kind == "rows" else "" if each.kind in ("words", "choice") else 0


def range_of(frame: Frame, each: Input) -> tuple[int, int]:
    least = max(-MOST_NUMBER, frame.evaluate(each.least)) if each.least else 0
    return least, min(MOST_NUMBER, frame.evaluate(each.most)) if each.most else MOST_NUMBER


def described(frame: Frame) -> list[str]:
    """The inputs in a few words each, for the log."""
    found = []
    for each in frame.procedure.inputs:
        value = frame.values[each.name]
        if each.kind == "switch":
            found += [each.title] if value else []
        elif not isinstance(value, int):
            found.append(shortened(frame.in_words(each.name), 60))
        elif each.name in frame.given and (value or not each.offer):
            found.append(f"{each.title} {number(value)}")
    return list(filter(None, found))


def _accepted(frame: Frame, each: Input, raw: Value) -> Value:
    if each.kind == "words" and isinstance(raw, str):
        return " ".join(raw.split())[:NAME_LENGTH]
    if each.kind == "choice" and raw in each.choices:
        return raw
    if each.kind == "rows" and isinstance(raw, tuple) and set(raw) <= set(each.choices):
        return tuple(dict.fromkeys(raw))
    if each.kind == "switch" and isinstance(raw, int):
        return int(bool(raw))
    if each.kind not in ("number", "amount", "damage") or isinstance(raw, tuple):
        raise Stopped(tr("{field} cannot be “{text}”.", field=each.title, text=shortened(str(raw))))
    least, most = range_of(frame, each)
    if isinstance(raw, str) and each.kind != "number":
        expression = notation.parse_amount(raw)
        if expression.terms:
            return max(least, min(most, frame.roll(raw)))
        raw = expression.constant
    if not (isinstance(raw, int) and least <= raw <= most):
        raise Stopped(not_in_range(each.title, str(raw), least, most))
    return int(raw)
