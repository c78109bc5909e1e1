"""Iapheia's boxes: Grazes, Flesh, Mortal and Grit."""

from collections.abc import Callable
from typing import Any

from woundbox.core.actions.edits import SetCounter
from woundbox.core.clock import parse_span
from woundbox.core.iapheia import derived, hits, status
from woundbox.core.iapheia.harm import HARM_NAMES, HARM_TONES
from woundbox.core.iapheia.sheet import IapheiaSheet, Wound, WoundKind
from woundbox.core.text import tr, trc
from woundbox.gui.models.boxes import Box, BoxTrack, box_name, pips
from woundbox.gui.session.handles import Command, SheetHandle
from woundbox.gui.session.notice import Question
from woundbox.gui.spans import Span


def tracks(sheet: IapheiaSheet) -> list[BoxTrack]:
    def set_grit(value: int) -> SetCounter:
        return SetCounter(sheet.id, ("grit",), value)

    return [
        _grazes(sheet),
        _wounds(sheet, "flesh", tr("Flesh")),
        _wounds(sheet, "mortal", tr("Mortal")),
        pips("grit", tr("Grit"), sheet.grit, sheet.max_grit, set_grit),
    ]


def _grazes(sheet: IapheiaSheet) -> BoxTrack:
    clear, mark = (
        SetCounter(sheet.id, ("grazes",), sheet.grazes - 1),
        hits.MarkWound(sheet.id, "graze"),
    )

    def box(index: int) -> Box:
        marked = index < sheet.grazes
        return Box(
            key=str(index),
            name=box_name(HARM_NAMES["graze"], index),
            shape="slash" if marked else "empty",
            ink="minor",
            run=clear if marked else mark,
        )

    # As many as it takes to wear the threshold down to 1, and always one to spare.
    length = max(sheet.grazes + 1, derived.pain_threshold(sheet).value + sheet.grazes - 1)
    return BoxTrack("grazes", tr("Grazes"), length, sheet.grazes, box, row_slots=4)


def _wounds(sheet: IapheiaSheet, kind: WoundKind, label: str) -> BoxTrack:
    wounds = [wound for wound in sheet.wounds if wound.kind == kind]

    def box(index: int) -> Box:
        if index < len(wounds):
            return _wound_box(sheet, wounds[index], index)
        result = derived.result_of(sheet, kind)
        return Box(
            key=str(index),
            name=tr("Next {wound}", wound=HARM_NAMES[kind]),
            shape="last" if result == "death" else "empty",
            ink="grave" if result == "death" else HARM_TONES[result],
            run=hits.MarkWound(sheet.id, kind),
        )

    return BoxTrack(kind, label, len(wounds) + 1, len(wounds), box, row_slots=2)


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
    return Box(
        key=str(index),
        name=HARM_NAMES[wound.kind],
        shape="cross" if wound.open else "plus",
        ink=HARM_TONES[wound.kind],
        caption=(Span(f"{state} · "), timer),
        tip=tr(
            "{wound}, {time}. Right-click to change it.",
            wound=status.wound_name(wound),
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
        Command("toggle", label, hits.SetWound(who, wound.id, not wound.open)),
        Command("time_left", tr("Set the time left…"), _asks_time_left(wound)),
        Command("clear", tr("Clear"), hits.ClearWound(who, wound.id)),
    ]


def _asks_time_left(wound: Wound) -> Callable[[SheetHandle[Any]], None]:
    def ask(handle: SheetHandle[IapheiaSheet]) -> None:
        who, runner, left = handle.who, handle.runner, status.time_left(handle.sheet, wound)

        def submit(text: str) -> None:
            seconds = parse_span(text, runner.round_seconds())
            runner.perform(hits.SetWound(who, wound.id, wound.open, seconds))

        question = Question(tr("35 min"), submit, tr("Set"), left)
        runner.ask(f"{status.wound_name(wound)}.", question, tr("How long is left?"))

    return ask
