"""Rewording msgspec's validation errors for users, in their own language."""

import re

from msgspec import ValidationError

from woundbox.core.text import shortened, tr

_TYPES = {
    "int": tr("a whole number"),
    "float": tr("a fraction"),
    "str": tr("text"),
    "bool": tr("true or false"),
    "array": tr("a list"),
    "object": tr("a group of fields"),
}


def explained(error: ValidationError) -> tuple[str, str]:
    """Return the error's cause, and the path to the bad value, such as ".wounds[0].kind"."""
    cause, _, where = str(error).partition(" - at `$")
    return _cause(cause), where.rstrip("`")


def _cause(text: str) -> str:
    if found := re.fullmatch("Expected `(.*)`, got `(.*)`", text):
        return tr("expected {wanted}, got {found}", wanted=_type(found[1]), found=_type(found[2]))
    if found := re.fullmatch("Expected `(.*)` of length ([<>=0-9 ]+)", text):
        return tr("expected {wanted} of length {limit}", wanted=_type(found[1]), limit=found[2])
    if found := re.fullmatch("Expected `(.*)` ([<>]=? -?[0-9]+)", text):
        return tr("expected {wanted} {limit}", wanted=_type(found[1]), limit=found[2])
    if found := re.fullmatch("Object missing required field `(.*)`", text):
        return tr("“{name}” is missing", name=found[1])
    if found := re.fullmatch("Invalid (?:enum )?value '?(.*?)'?", text, re.DOTALL):
        return tr("“{text}” is not one of the choices", text=shortened(found[1]))
    return text[:1].lower() + text[1:200]


def _type(name: str) -> str:
    first, _, other = name.partition(" | ")
    word = _TYPES.get(first, f"“{first}”")
    return tr("{first} or {last}", first=word, last=_type(other)) if other else word
