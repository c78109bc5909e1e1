"""The boxes of a rule file's numbers and slots."""

from woundbox.core.actions.story import ask_for_words
from woundbox.core.presentation.boxes import (
    Box,
    BoxTrack,
    CountedBoxes,
    ListedBoxes,
    Scaled,
    box_name,
    points_track,
)
from woundbox.core.presentation.spans import Ink, Span
from woundbox.core.rulefile.actions import ClearSlot, ClickBoxes, FillSlot
from woundbox.core.rulefile.body import Body, Wound
from woundbox.core.rulefile.rulebook import Number, Row
from woundbox.core.rulefile.sheet import RuleSheet
from woundbox.core.rulefile.status import amount_text
from woundbox.core.text import shortened, tr


def tracks(sheet: RuleSheet) -> list[BoxTrack]:
    """Slots follow the last track of harm, the worst row on top. What is hidden has no boxes."""
    body, book = sheet.body(), sheet.book
    numbers = [_number_track(sheet, body, each) for each in book.numbers.values() if each.has_boxes]
    rows = [_row_track(sheet, body, row) for each in book.slots.values() for row in each.rows[::-1]]
    harm = max((at + 1 for at, track in enumerate(numbers) if not track.is_resource), default=0)
    return [*numbers[:harm], *rows, *numbers[harm:]]


def _number_track(sheet: RuleSheet, body: Body, number: Number) -> BoxTrack:
    name, (least, most), marked = number.name, body.bounds(number), body.harm_of(number)
    length = most - least if body.is_shown(number) or marked else 0
    mark, clear = (
        Scaled(ClickBoxes(sheet.id, name, 1, clears), "count") for clears in (False, True)
    )
    if number.show == "points":
        spend, regain = (mark, clear) if number.counts_down else (clear, mark)
        held = length - marked if number.counts_down else marked
        return points_track(name, number.title, held, length, spend, regain)
    ink: Ink = number.tone if number.is_harm or number.tone == "good" else "accent"
    boxes = CountedBoxes(
        name=number.title,
        marked=marked,
        mark=mark,
        clear=clear,
        ink=ink,
        marked_shape="plus"
        if ink == "good"
        else "cross"
        if ink in ("serious", "grave")
        else "slash",
        grave_from=most if number.counts_down and least < 0 else None,
        deadly_from=length - 1 if number.deadly else None,
        is_round=number.show == "clock",
    )
    return BoxTrack(
        name,
        f"{number.title} {body.in_words(name)}" if number.labels else number.title,
        length,
        marked,
        boxes,
        (most,) if number.counts_down and least < 0 else (),
        is_resource=not number.is_harm,
        note=amount_text(number, body),
        is_clock=number.show == "clock",
        full=most if number.counts_down else None,
    )


def _row_track(sheet: RuleSheet, body: Body, row: Row) -> BoxTrack:
    wounds = body.wounds_in((row,))
    boxes = [_filled(sheet, row, wound, index) for index, wound in enumerate(wounds)]
    boxes += (
        Box(
            key=str(index),
            name=box_name(row.title, index),
            shape="empty",
            ink=row.tone,
            run=FillSlot(sheet.id, row.key),
        )
        for index in range(len(wounds), body.holds(row))
    )
    listed = ListedBoxes(tuple(boxes))
    return BoxTrack(
        row.key, row.title, len(boxes), len(wounds), listed, row_slots=1 + (len(boxes) > 1)
    )


def _filled(sheet: RuleSheet, row: Row, wound: Wound, index: int) -> Box:
    words = next((each.name for each in sheet.named_wounds if each.id == wound.id), "")
    title = (
        Span(f"{shortened(words, 60)}\n", bold=True)
        if words
        else Span(f"{tr('Describe it…')}\n", "accent")
    )
    state = Span(tr("Treated"), "good", bold=True) if wound.treated else Span(row.title, "muted")
    return Box(
        key=str(index),
        name=box_name(row.title, index),
        shape="plus" if wound.treated else "cross",
        ink=row.tone,
        caption=(title, state),
        caption_run=ask_for_words(sheet, wound.id),
        tip=tr("Click its words to describe it."),
        run=ClearSlot(sheet.id, wound.id),
        subject=wound.id,
    )
