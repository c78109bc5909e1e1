"""How wide each column of a table's rows is, and which are left out where room is short."""

from collections.abc import Sequence
from typing import NamedTuple

from woundbox.gui.windows.table.model import Column


class Width(NamedTuple):
    """A column's needs, in lines of text."""

    least: float
    usual: float
    share: float
    """Of what is left over once every column has its usual width."""


WIDTHS = {
    Column.TURN: Width(2.7, 3.6, 0),
    Column.NAME: Width(6.2, 8, 2),
    Column.HEADLINE: Width(2, 2.6, 0),
    Column.WOUNDS: Width(8.6, 12, 3),
    Column.POINTS: Width(2.6, 4.4, 0.5),
    Column.HAZARDS: Width(4.5, 5.5, 3),
    Column.NEXT: Width(6.4, 8.6, 1),
}
_SQUEEZED = (Column.NAME, Column.WOUNDS, Column.NEXT)
_MOST_SQUEEZE = 0.8
"""Those columns shrink to this part of their least width before the rows scroll sideways."""
_HAZARDS_FROM = 40
"""In less room than this, hazards share the last column."""


def fitted(room: float, titles: Sequence[float], has_points: bool) -> dict[Column, float]:
    """The width of each column that is shown. All lengths are in lines of text.

    Wounds and hazards change nothing here, so a box never moves away under the pointer.
    """
    usual = {column: max(WIDTHS[column].usual, titles[column]) for column in Column}
    if room < sum(usual.values()) and not has_points:
        del usual[Column.POINTS]
    if room < _HAZARDS_FROM - (Column.POINTS not in usual) * WIDTHS[Column.POINTS].least:
        del usual[Column.HAZARDS]
    if (spare := room - sum(usual.values())) >= 0:
        shares = sum(WIDTHS[column].share for column in usual)
        return {c: width + spare * WIDTHS[c].share / shares for c, width in usual.items()}
    least = {c: max(WIDTHS[c].least, titles[c]) for c in usual}
    if (spare := room - sum(least.values())) < 0:
        part = max(_MOST_SQUEEZE, 1 + spare / sum(least[c] for c in _SQUEEZED))
        return least | {c: least[c] * part for c in _SQUEEZED}
    part = spare / (sum(usual.values()) - sum(least.values()))
    return {c: width + part * (usual[c] - width) for c, width in least.items()}
