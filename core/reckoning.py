"""Derived numbers, each with an explanation of how it was calculated."""

from collections.abc import Iterable

from msgspec import Struct

from woundbox.core.text import number, tr

Part = tuple[int, str]


class Reckoning(Struct, frozen=True):
    """A derived number, with the labelled parts that were added up to make it."""

    value: int
    parts: tuple[Part, ...]

    @property
    def why(self) -> str:
        """The sum in words, such as "6 base + 2 mail − 1 Graze"."""
        if not self.parts:
            return str(self.value)
        (first, label), *rest = self.parts
        words = [f"{number(first)} {label}"]
        words += [f"{'−' if amount < 0 else '+'} {abs(amount)} {label}" for amount, label in rest]
        total = sum(amount for amount, _ in self.parts)
        text = " ".join(words)
        if total < self.value:
            return tr("{sum}, never under {least}", sum=text, least=self.value)
        if total > self.value:
            return tr("{sum}, never over {most}", sum=text, most=self.value)
        return text


def reckon(
    base: Part | None, changes: Iterable[Part], least: int | None = None, most: int | None = None
) -> Reckoning:
    """Add up the base and the non-zero changes, and clamp the total to `least` and `most`."""
    parts = (*([base] if base else []), *(part for part in changes if part[0]))
    value = sum(amount for amount, _ in parts)
    if least is not None:
        value = max(least, value)
    if most is not None:
        value = min(most, value)
    return Reckoning(value, parts)
