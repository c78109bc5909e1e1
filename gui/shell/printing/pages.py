"""What goes on each kind of page."""

import html
from typing import Any

from woundbox.core import status
from woundbox.core.clock import date_text
from woundbox.core.display.sheet import sheet_display
from woundbox.core.fields import Field, fields_of
from woundbox.core.presentation.boxes import MOST_BOXES, BoxTrack
from woundbox.core.presentation.spans import one_line, text_of
from woundbox.core.records import holds_records, value_at
from woundbox.core.registry import presenter_of, system_of
from woundbox.core.roster.columns import columns_of
from woundbox.core.sheet import Sheet
from woundbox.core.text import number, shortened, tr
from woundbox.gui.shell.help import reference
from woundbox.gui.shell.printing import markup
from woundbox.gui.shell.printing.markup import heading, ruled, text

PORTRAIT = "portrait:"
_IN_THE_HEADER = ("name", "player", "concept", "notes", "slots")
_SPARE_LINES = {"inventory": 4}


def full_sheet(sheet: Sheet, *, blank: bool = False, has_portrait: bool = False) -> str:
    presenter = presenter_of(sheet)
    numbers = [
        (column.field.title, "" if blank else number(value_at(sheet, tuple(column.key.split(".")))))
        for column in columns_of(sheet.rules)
        if column.field.kind is int and not column.in_list
        if column.key not in _IN_THE_HEADER and not column.key.startswith("options.")
    ]
    display = sheet_display(sheet)
    headline = display.headline
    now = markup.boxed_values(
        [(tr("{stat} now", stat=presenter.headline_name), "" if blank else number(headline.value))],
        1,
    )
    if not blank:
        now += f'<p class="small">{text(text_of(headline.thresholds))}</p>'
    tracks = "".join(_track(track, blank) for track in (*display.tracks, *display.own_tracks))
    hazards = [(each.name, each.effect, each.ends) for each in status.conditions(sheet)]
    key = tr("/ light harm, or spent · X open wound, or damage · + stable · † deadly")
    parts = [
        _header(sheet, blank, has_portrait),
        heading(tr("Numbers")) + markup.boxed_values(numbers, min(7, len(numbers) or 1)),
        heading(tr("Wounds")),
        markup.side_by_side((now, 18), ("", 2), (f'{tracks}<p class="small">{text(key)}</p>', 80)),
        ruled(tr("Hazards"), {tr("Name"): 25, tr("Effect"): 45, tr("Ends"): 30}, hazards, 2),
        *(_list(sheet, field, blank) for field in _lists(sheet)),
        *([heading(tr("Notes"))] if sheet.notes else []),
        *(
            f'<p style="white-space:pre-wrap">{text(line.expandtabs(4))}</p>'
            for line in sheet.notes.splitlines()
        ),
        "" if sheet.notes else ruled(tr("Notes"), {"": 1}, (), 3 if blank else 2),
    ]
    return "".join(parts)


def extra_card(sheet: Sheet) -> str:
    """A card for one extra, which takes a tenth of a page."""
    presenter = presenter_of(sheet)
    headline = presenter.headline(sheet)
    facts = [
        f"{presenter.headline_name} {number(headline.value)}",
        *(tile.text for tile in presenter.roll_tiles(sheet)),
    ]
    gear = [
        line.text for name in presenter.gear_lists() for line in presenter.gear_lines(sheet, name)
    ]
    tracks = "".join(
        _track(track, blank=False, small=True) for track in presenter.tracks(sheet) if track.length
    )
    marks = [tr("Dead")] if sheet.dead else [each.name for each in status.conditions(sheet)]
    words = (
        " · ".join(facts),
        " · ".join(map(one_line, gear)),
        ", ".join(marks),
        sheet.notes,
    )
    lines = "<br>".join(text(shortened(each, 150)) for each in words if each)
    name = f"<p><b>{text(shortened(sheet.called, 50))}</b></p>"
    return f'{name}{tracks}<p class="small">{lines}</p>'


def rules_reference(sheet: Sheet) -> str:
    key = tr(
        "An unofficial summary. Woundbox’s own rulings are in italics; house rules are underlined."
    )
    title = tr("{rules} at a glance", rules=system_of(sheet).title)
    return (
        f'<h1>{text(title)}</h1><p class="small">{html.escape(key)}</p>{reference.summary(sheet)}'
    )


def _header(sheet: Sheet, blank: bool, has_portrait: bool) -> str:
    title = system_of(sheet).title
    if blank:
        lines = ruled("", {tr("Name"): 45, tr("Player"): 25, tr("Concept"): 30}, (), 1)
        return f"<h1>{text(title)}</h1>{lines}"
    facts = (
        title,
        presenter_of(sheet).calling(sheet),
        sheet.player,
        date_text(sheet.clock),
        tr("Dead") * sheet.dead,
    )
    words = f"<h1>{text(sheet.called)}</h1><p>{text(' · '.join(filter(None, facts)))}</p>"
    if not has_portrait:
        return words
    return markup.side_by_side(
        (words, 86), (f'<p align="right"><img src="{PORTRAIT}" height="64"></p>', 14)
    )


def _track(track: BoxTrack, blank: bool, small: bool = False) -> str:
    """A short track gets a line for its timers. On a blank sheet, each gets spare boxes."""
    label = shortened(track.label, 12)
    if track.length > (44 if small else 2 * MOST_BOXES):
        return f"<p>{text(label)}: {track.marked} / {track.length}</p>"
    shown, timed = track.boxes(), 0 < track.row_slots <= 2
    shapes: list[str] = [box.shape for box in shown]
    if not (
        track.row_slots or track.is_resource or "last" in shapes or track.key.startswith("own:")
    ):
        shapes += ["empty"] * (21 - len(shapes))  # Leave room for it to grow.
    if blank:
        shapes = ["empty"] * (
            2 if timed else 21 if not (track.row_slots or track.is_resource) else 10
        )
    timers = "; ".join(text_of(box.caption) for box in shown if box.caption)
    side = (9 if len(shapes) > 14 else 12) if small else 17
    return markup.boxes(
        label, shapes, () if blank else track.lines, side, timers if timed and not small else None
    )


def _lists(sheet: Sheet) -> list[Field]:
    found = [f for f in fields_of(sheet).values() if f.meta.title and holds_records(f)]
    first = ("weapons", "armour")
    left_out = ("hazards", "tracks", *(() if sheet.named_rolls else ("named_rolls",)))
    wanted = (field for field in found if field.name not in left_out)
    return sorted(wanted, key=lambda field: (field.name not in first, field.name == "inventory"))


def _list(sheet: Sheet, field: Field, blank: bool) -> str:
    columns = [each for each in fields_of(field.item).values() if each.meta.title]
    rows = [
        [_cell(each, getattr(item, each.name)) for each in columns]
        for item in getattr(sheet, field.name)
    ]
    shares = {each.title: 3 if each.name == "name" else 1.5 for each in columns}
    shares[columns[-1].title] = 4 if columns[-1].kind is str else 1.5
    title = field.title
    if field.name == "inventory" and not blank:
        title = tr("{list}, {n} slots", list=title, n=sheet.slots)
    spare = _SPARE_LINES.get(field.name, 2) if blank else 1
    return ruled(title, shares, rows, spare)


def _cell(field: Field, value: Any) -> str:
    if field.kind is bool:
        return tr("yes") if value else ""
    return ", ".join(value) if field.kind is tuple else str(value)
