"""The journal's simple formatting: `**bold**`, `*italic*`, `# heading` and `- bullet`.

Everything else stays text, HTML and links included, and so does a star that has no partner.
"""

import re
from typing import Literal

from msgspec import Struct

_STARS = re.compile(r"(\*+)")
_START = re.compile(r"(#{1,6}|-) ")
_ITALIC, _BOLD = 1, 2


class Run(Struct, frozen=True):
    """A stretch of text in one style."""

    text: str
    bold: bool = False
    italic: bool = False


class Paragraph(Struct, frozen=True):
    """One line as it was typed, without its marks. An empty line has no runs."""

    runs: tuple[Run, ...]
    kind: Literal["text", "heading", "bullet"] = "text"

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


def formatted(text: str) -> list[Paragraph]:
    return [_paragraph(line) for line in text.splitlines()]


def split_start(line: str) -> tuple[str, str]:
    """The mark that makes the line a heading or a bullet, if it has one, and the rest."""
    end = found.end() if (found := _START.match(line)) else 0
    return line[:end], line[end:]


def _paragraph(line: str) -> Paragraph:
    start, rest = split_start(line)
    return Paragraph(_runs(rest), "bullet" if start == "- " else "heading" if start else "text")


def _runs(line: str) -> tuple[Run, ...]:
    pieces = _STARS.split(line)  # Text at the even places, stars at the odd ones.
    switches = _paired(pieces)
    styled: list[tuple[int, list[str]]] = []
    style = 0
    for index, piece in enumerate(pieces):
        style ^= switches[index]
        if text := piece[switches[index] :]:
            if not styled or styled[-1][0] != style:
                styled.append((style, []))
            styled[-1][1].append(text)
    return tuple(
        Run("".join(texts), bool(style & _BOLD), bool(style & _ITALIC)) for style, texts in styled
    )


def _paired(pieces: list[str]) -> list[int]:
    """The styles that each piece turns on or off. A style's number is also its count of stars."""
    switches = [0] * len(pieces)
    opened: dict[int, int] = {}
    for index in range(1, len(pieces), 2):
        stars, before, after = len(pieces[index]), pieces[index - 1][-1:], pieces[index + 1][:1]
        if stars > _BOLD + _ITALIC or (stars == 1 and _is_product(before, after)):
            continue
        for style in (_BOLD, _ITALIC):
            if not stars & style:
                continue
            if style in opened and before.strip():
                switches[opened.pop(style)] |= style
                switches[index] |= style
            elif after.strip():
                opened[style] = index
    return switches


def _is_product(before: str, after: str) -> bool:
    """Whether a star between these characters means "times", as in 2d6*10."""
    return before.isdigit() and after.isdigit()
