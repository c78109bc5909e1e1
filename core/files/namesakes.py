"""Telling apart files whose characters or tables have the same name."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import PurePath
from typing import NamedTuple

from woundbox.core.text import shortened


class Named(NamedTuple):
    """What is known of one file in a list."""

    name: str
    path: PurePath
    table: str = ""
    rules: str = ""


def distinctions(files: Sequence[Named]) -> list[str]:
    """For each file, the least that tells it from its namesakes. Empty if it has none."""
    facts = [(f.path.parent.name, f.table, f.rules, f.path.name, *_above(f.path)) for f in files]
    columns = list(zip_longest(*facts, fillvalue=""))
    told: list[list[str]] = [[] for _ in files]
    groups = _split(range(len(files)), [shortened(each.name).casefold() for each in files])
    while groups:
        if len(group := groups.pop()) > 1:
            best = max(columns, key=lambda column: len({column[at] for at in group}))
            if len(parts := _split(group, best)) > 1:
                groups += parts
                for at in group:
                    told[at].append(best[at])
    return [" · ".join(shortened(fact, 60) for fact in each if fact) for each in told]


def _above(path: PurePath) -> Sequence[str]:
    return path.parts[-3::-1]


def _split(group: Sequence[int], values: Sequence[str]) -> list[list[int]]:
    alike: dict[str, list[int]] = {}
    for at in group:
        alike.setdefault(values[at], []).append(at)
    return list(alike.values())
