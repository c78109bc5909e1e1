"""An encounter on paper: its notes and waves, then each kind of foe with boxes for every one."""

from collections.abc import Iterator, Sequence

from woundbox.core.bestiary import groups_in
from woundbox.core.registry import presenter_of
from woundbox.core.sheet import Sheet
from woundbox.core.table import Encounter, Group, Table
from woundbox.core.text import shortened, tr
from woundbox.gui.shell.printing import markup, stat_blocks, tracks
from woundbox.gui.shell.printing.markup import bold, heading, joined, paragraph, ruled, small, text

_MOST_WITH_BOXES = 100
"""Of one kind."""
_MOST_IN_A_LINE = 600
_MOST_BOXES_BESIDE = 20
"""Longer rows of boxes go below the stat block."""
Wave = Sequence[tuple[Group, Sheet]]


def encounter_page(table: Table, encounter: Encounter) -> str:
    waves = [groups_in(table, wave) for wave in encounter.waves]
    kinds = {sheet.id: sheet for wave in waves for _, sheet in wave}
    rows = [
        (
            joined([bold(tr("Wave {n}", n=n)), small(tr("hidden") * wave.hidden)], " "),
            joined((_group_text(*each) for each in groups), ", "),
        )
        for n, (wave, groups) in enumerate(zip(encounter.waves, waves, strict=True), 1)
        if groups
    ]
    return "".join(
        (
            f"<h1>{text(encounter.called)}</h1>",
            paragraph(small(table.name)),
            markup.as_typed(encounter.notes),
            heading(tr("Waves")) + ruled((("", 16), ("", 84)), rows) if rows else "",
            *(_kind(sheet, waves) for sheet in kinds.values()),
            heading(tr("Notes")),
        )
    )


def _group_text(group: Group, sheet: Sheet) -> str:
    words = f"{shortened(sheet.called)} ×{group.count}"
    return f"{words} ({', '.join(group.tags)})" if group.tags else words


def _kind(sheet: Sheet, waves: Sequence[Wave]) -> str:
    arrivals = list(_arrivals(sheet, waves))
    labels = [
        joined([bold(str(n)), small(tr("wave {n}", n=wave) * (len(waves) > 1))], "\xa0")
        for n, wave in enumerate(arrivals[:_MOST_WITH_BOXES], 1)
    ]
    own = presenter_of(sheet).tracks(sheet)
    boxes: str = tracks.rows_of_tracks(labels, own)
    if (more := len(arrivals) - len(labels)) > 0:
        boxes += paragraph(small(tr("{n} more have no boxes here.", n=more)))
    large = stat_blocks.thresholds(sheet)
    details = paragraph(stat_blocks.details(sheet, _MOST_IN_A_LINE))
    title = heading(stat_blocks.clipped(sheet.called, 80), f"×{len(arrivals)}")
    if sum(track.length for track in own) > _MOST_BOXES_BESIDE:
        return title + markup.side_by_side((large, 49), ("", 2), (details, 49)) + boxes
    return title + markup.side_by_side((large + details, 49), ("", 2), (boxes, 49))


def _arrivals(sheet: Sheet, waves: Sequence[Wave]) -> Iterator[int]:
    """The number of the wave of each one of that kind."""
    for n, wave in enumerate(waves, 1):
        for group, _ in wave:
            if group.id == sheet.id:
                yield from [n] * group.count
