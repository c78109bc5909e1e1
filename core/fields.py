"""Field declarations, with range and help text. Validation and editors are built from them."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

from woundbox.core.errors import Refusal
from woundbox.core.mismatch import explained
from woundbox.core.text import number, shortened, tr

NAME_LENGTH = 200
LIST_LENGTH = 1000
_LONE_SURROGATE = "[\ud800-\udfff]"


def whole(title: str, least: int, most: int, tip: str = "", *, counter: bool = False) -> Meta:
    """Declare an integer field. A `counter`, such as Health, has changes reversed by amount."""
    return Meta(title=title, description=tip, ge=least, le=most, extra={"counter": counter})


def words(
    title: str, tip: str = "", most: int = NAME_LENGTH, check: Callable[[str], object] | None = None
) -> Meta:
    """Declare a text field.

    `check` validates edits. It is not run on opening, so a bad value never makes a file unreadable.
    """
    return Meta(title=title, description=tip, max_length=most, extra={"check": check})


def one_of(title: str, offers: Callable[[Any], Mapping[str, str]], tip: str = "") -> Meta:
    """Declare text that names a part of the sheet, such as a stat. `offers` lists those."""
    return Meta(title=title, description=tip, max_length=NAME_LENGTH, extra={"offers": offers})


def switch(title: str, tip: str = "") -> Meta:
    return Meta(title=title, description=tip)


def choice(title: str, labels: Mapping[Any, str], tip: str = "") -> Meta:
    return Meta(title=title, description=tip, extra={"choices": labels})


def several(title: str, tip: str = "") -> Meta:
    return Meta(title=title, description=tip, max_length=LIST_LENGTH)


def whole_number(text: str) -> int:
    text = text.strip().replace("−", "-")
    if not re.fullmatch(r"[-+]?([0-9]{1,9}|[1-9][0-9]{0,2}(,[0-9]{3}){1,2})", text):
        raise Refusal(tr("Type a whole number, such as 4."))
    return int(text.replace(",", ""))


def not_in_range(title: str, typed: str, least: int, most: int) -> str:
    return tr(
        "{field} must be a whole number from {least} to {most}, not “{typed}”.",
        field=title,
        least=number(least),
        most=number(most),
        typed=shortened(typed, 20),
    )


class Field(Struct, frozen=True):
    """One field of a Struct: its type, title, help and limits."""

    name: str
    annotation: Any
    kind: Any
    """The bare type: int, str, bool, tuple, a Struct class and so on."""
    item: Any
    """The type of the items, if the field is a tuple."""
    meta: Meta

    @property
    def title(self) -> str:
        return self.meta.title or self.name

    @property
    def tip(self) -> str:
        return self.meta.description or ""

    @property
    def range(self) -> tuple[int, int]:
        return int(self.meta.ge or 0), int(self.meta.le or 0)

    @property
    def choices(self) -> Mapping[str, str]:
        return dict((self.meta.extra or {}).get("choices", {}))

    def choices_in(self, sheet: Struct, value: str) -> Mapping[str, str]:
        """The choices, where they depend on the sheet. `value` may name what is no longer there."""
        offers = (self.meta.extra or {}).get("offers")
        if not offers:
            return self.choices
        found = dict(offers(sheet))
        found.setdefault(value, value)
        return found

    @property
    def check(self) -> Callable[[str], object] | None:
        return (self.meta.extra or {}).get("check")

    @property
    def has_choices(self) -> bool:
        return not {"choices", "offers"}.isdisjoint(self.meta.extra or {})

    @property
    def counter(self) -> bool:
        return bool(self.meta.extra and self.meta.extra.get("counter"))

    def shown(self, value: object) -> str:
        if isinstance(value, bool):
            return tr("on") if value else tr("off")
        return self.choices.get(str(value), str(value))

    def tip_with(self, usual: object) -> str:
        """Return the field's tip, followed by its default value as found in `usual`."""
        value = self.shown(getattr(usual, self.name))
        return self.tip + " " + tr("Usually: {value}.", value=value)

    def accept(self, value: object) -> Any:
        """Convert the value to this field's type, or raise a `Refusal` that states the limit."""
        if isinstance(value, str):
            value = re.sub(_LONE_SURROGATE, "\ufffd", value)
        try:
            accepted = msgspec.convert(value, self.annotation)
        except msgspec.ValidationError as error:
            raise Refusal(self._complaint(value, error)) from None
        if self.check:
            self.check(accepted)
        return accepted

    def _complaint(self, value: object, error: msgspec.ValidationError) -> str:
        if self.meta.le is not None:
            least, most = map(number, self.range)
            return tr(
                "{field} must be a whole number from {least} to {most}.",
                field=self.title,
                least=least,
                most=most,
            )
        if isinstance(value, str) and len(value) > (self.meta.max_length or len(value)):
            return tr(
                "{field} holds {most:,} characters at most.",
                field=self.title,
                most=self.meta.max_length,
            )
        cause, _ = explained(error)
        return tr("{field} cannot hold that ({cause}).", field=self.title, cause=cause)


def fields_of(record: Struct | type[Struct]) -> Mapping[str, Field]:
    kind: Any = record if isinstance(record, type) else type(record)
    return _fields_of(kind)


@lru_cache(maxsize=512)  # Each version of a rule file has classes of its own.
def _fields_of(kind: type[Struct]) -> Mapping[str, Field]:
    return {info.name: _field(info.name, info.type) for info in msgspec.structs.fields(kind)}


def _field(name: str, annotation: Any) -> Field:
    bare, meta = annotation, Meta()
    if get_origin(bare) in (Union, UnionType):
        bare = next(option for option in get_args(bare) if option is not NoneType)
    if get_origin(bare) is Annotated:
        bare, meta = get_args(bare)
    item = get_args(bare)[0] if get_origin(bare) is tuple else None
    return Field(name, annotation, get_origin(bare) or bare, item, meta)
