"""Iapheia's boxes: Grazes, Flesh, Mortal and Grit."""

from woundbox.core.actions.edits import AdjustCounter, SetCounter, counter_step
from woundbox.core.actions.story import ask_for_words
from woundbox.core.iapheia import derived, hits, status
from woundbox.core.iapheia.harm import HARM_NAMES, HARM_TONES
from woundbox.core.iapheia.sheet import IapheiaSheet, Wound, WoundKind
from woundbox.core.presentation.boxes import (
    Box,
    BoxTrack,
    CountedBoxes,
    ListedBoxes,
    Scaled,
    points_track,
)
from woundbox.core.presentation.commands import Ask, Command
from woundbox.core.presentation.spans import Span
from woundbox.core.text import shortened, tr, trc


def tracks(sheet: IapheiaSheet) -> list[BoxTrack]:
    spend, regain = (counter_step(sheet.id, ("grit",), by) for by in (-1, 1))
    return [
        _grazes(sheet),
        _wounds(sheet, "flesh", tr("Flesh")),
        _wounds(sheet, "mortal", tr("Mortal")),
        points_track("grit", tr("Grit"), sheet.grit, sheet.max_grit, spend, regain),
    ]


def _grazes(sheet: IapheiaSheet) -> BoxTrack:
    boxes = CountedBoxes(
        name=HARM_NAMES["graze"],
        marked=sheet.grazes,
        mark=Scaled(hits.MarkWound(sheet.id, "graze")),
        clear=Scaled(AdjustCounter(sheet.id, ("grazes",), -1)),
        ink="minor",
        marked_shape="slash",
    )
    # As many as it takes to wear the threshold down to 1, and always one to spare.
    length = max(sheet.grazes + 1, derived.pain_threshold(sheet).value + sheet.grazes - 1)
    return BoxTrack("grazes", tr("Grazes"), length, sheet.grazes, boxes, row_slots=4)


def _wounds(sheet: IapheiaSheet, kind: WoundKind, label: str) -> BoxTrack:
    wounds = [wound for wound in sheet.wounds if wound.kind == kind]
    result = derived.result_of(sheet, kind)
    empty = Box(
        key=str(len(wounds)),
        name=tr("Next {wound}", wound=HARM_NAMES[kind]),
        shape="last" if result == "death" else "empty",
        ink="grave" if result == "death" else HARM_TONES[result],
        run=hits.MarkWound(sheet.id, kind),
    )
    boxes = (*(_wound_box(sheet, wound, index) for index, wound in enumerate(wounds)), empty)
    return BoxTrack(kind, label, len(boxes), len(wounds), ListedBoxes(boxes), row_slots=2)


def _wound_box(sheet: IapheiaSheet, wound: Wound, index: int) -> Box:
    left = status.time_left(sheet, wound)
    if sheet.dead:
        timer = Span(tr("stopped"), "muted")
    elif wound.open:
        timer = Span(tr("{time} left", time=left), "grave", bold=True)
    elif wound.kind == "flesh":
        timer = Span(tr("heals in {time}", time=left), "good", bold=True)
    else:
        timer = Span(tr("mends in {time}", time=left), "good", bold=True)
    state = trc("of a wound", "Open") if wound.open else tr("Stable")
    words = next((each.name for each in sheet.named_wounds if each.id == wound.id), "")
    title = (Span(f"{shortened(words, 60)}\n", bold=True),) if words else ()
    return Box(
        key=str(index),
        name=HARM_NAMES[wound.kind],
        shape="cross" if wound.open else "plus",
        ink=HARM_TONES[wound.kind],
        caption=(*title, Span(f"{state} · "), timer),
        caption_run=ask_for_words(sheet, wound.id),
        tip=tr(
            "{wound}, {time}. Click its words to describe it; right-click to change it.",
            wound=": ".join(filter(None, (status.wound_name(wound), words))),
            time=timer.text,
        ),
        run=hits.ClearWound(sheet.id, wound.id),
        subject=wound.id,
    )


def box_commands(sheet: IapheiaSheet, track: str, box: Box) -> list[Command]:
    who = sheet.id
    if track == "grazes":
        return [Command("clear_all", tr("Clear all Grazes"), SetCounter(who, ("grazes",), 0))]
    if track == "grit":
        return [Command("refill", tr("Refill Grit"), SetCounter(who, ("grit",), sheet.max_grit))]
    if track not in ("flesh", "mortal"):
        return []
    wound = next((wound for wound in sheet.wounds if wound.id == box.subject), None)
    if wound is None:
        kind: WoundKind = "flesh" if track == "flesh" else "mortal"
        tip = tr("Exactly that wound, with no consequences.")
        return [
            Command("add_open", tr("Write in an open wound"), hits.AddWound(who, kind, True), tip),
            Command(
                "add_stable", tr("Write in a stable wound"), hits.AddWound(who, kind, False), tip
            ),
        ]
    label = tr("Make stable") if wound.open else tr("Make open")
    return [
        Command("describe", tr("Describe it…"), ask_for_words(sheet, wound.id)),
        Command("toggle", label, hits.SetWound(who, wound.id, not wound.open)),
        Command("time_left", tr("Set the time left…"), _ask_time_left(sheet, wound)),
        Command("clear", tr("Clear"), hits.ClearWound(who, wound.id)),
    ]


def _ask_time_left(sheet: IapheiaSheet, wound: Wound) -> Ask:
    return Ask(
        title=f"{status.wound_name(wound)}.",
        text=tr("How long is left?"),
        button=tr("Set"),
        action=hits.SetWound(sheet.id, wound.id, wound.open),
        field="seconds",
        reads="span",
        example=tr("35 min"),
        initial=status.time_left(sheet, wound),
    )
