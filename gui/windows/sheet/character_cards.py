"""The cards that only some characters need: abilities, magic, the pack and their own tracks."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from woundbox.core.display import character
from woundbox.core.presentation.boxes import Box, BoxTrack
from woundbox.core.presentation.commands import Command
from woundbox.core.presentation.rows import RecordLine, Row
from woundbox.core.sheet import Sheet
from woundbox.core.text import tr
from woundbox.gui.session.handles import SheetHandle
from woundbox.gui.widgets.boxes import TrackWidget
from woundbox.gui.widgets.controls import explain
from woundbox.gui.widgets.labels import Label
from woundbox.gui.widgets.layouts import column, holding
from woundbox.gui.widgets.record_lines import RecordLinesView
from woundbox.gui.widgets.span_label import SpanLabel
from woundbox.gui.windows.sheet.editing_card import EditingCard


class LinesCard(EditingCard):
    """A card of `RecordLine` rows. The editor of one opens under its title."""

    def __init__(
        self,
        handle: SheetHandle[Any],
        title: str,
        name: str,
        adds: dict[str, str],
        lines: Callable[[Sheet], Sequence[RecordLine]],
        empty: str = "",
    ) -> None:
        super().__init__(handle, title, f"{name}_card", adds)
        self._lines, self._name = lines, name
        self._sources: object = None
        self._above = self._view(name)
        self._below: RecordLinesView | None = None
        self._below_slot = column()
        self._empty = Label(empty, "muted", name="empty", wrap=True)
        self.add(self._above, self._empty, self.editor_slot, self._below_slot, None)
        handle.follow_display(self.refresh)

    def refresh(self) -> None:
        sources = (character.sources(self.handle.sheet), self.edited)
        if sources != self._sources:  # A click on a wound must not wait for these lines.
            self._sources = sources
            self._show_lines()

    def _show_lines(self) -> None:
        lines = list(self._lines(self.handle.sheet))
        keys = [line.key for line in lines]
        split = keys.index(self.edited) + 1 if self.edited in keys else len(lines)
        if self.edited in keys:
            line = lines[split - 1]  # Its text is in the editor.
            body = [span for span in line.body if span.ink != "plain"]
            body[:1] = [replace(span, text=span.text.lstrip()) for span in body[:1]]
            lines[split - 1] = replace(line, body=tuple(body))
        if lines[split:] and not self._below:
            self._below_slot.addWidget(below := self._view(f"{self._name}_below"))
            self._below = below
        for view, rows in ((self._above, lines[:split]), (self._below, lines[split:])):
            if view:
                view.set_rows(rows)
                view.setVisible(bool(rows))
        self._empty.setVisible(not lines and bool(self._empty.text()))

    def resume_at(self, record: str) -> QWidget:
        self._above.go_to(record)
        return self._above

    def _view(self, name: str) -> RecordLinesView:
        view = RecordLinesView(self.title.text(), name)
        view.triggered.connect(self.run_row)
        view.chip_triggered.connect(self.run_command)
        view.menu_wanted.connect(self.offer_menu)
        return view

    def menu_of(self, row: Row) -> Sequence[Command]:
        chips = {chip.key: chip for chip in row.chips} if isinstance(row, RecordLine) else {}
        return [*chips.values(), *row.menu]


def abilities_card(handle: SheetHandle[Any], on_play: bool) -> LinesCard:
    adds = {
        "abilities": tr("An ability"),
        "templates": tr("A class template"),
        "traits": tr("A trait"),
        "skills": tr("A skill"),
        "scars": tr("A scar"),
        "roll_tables": tr("A roll table"),
    }
    empty = tr("Abilities, class templates, traits, skills and scars go here, and on the Play tab.")
    lines = _with_experience if on_play else character.ability_lines
    return LinesCard(handle, tr("Abilities"), "abilities", adds, lines, empty)


def magic_card(handle: SheetHandle[Any]) -> LinesCard:
    empty = tr("Spells go here, and on the Play tab. They are cast with Magic Dice.")
    return LinesCard(handle, tr("Magic"), "spells", {"spells": ""}, character.magic_lines, empty)


def _with_experience(sheet: Sheet) -> list[RecordLine]:
    return [*character.ability_lines(sheet), *character.experience_lines(sheet)]


class PackCard(LinesCard):
    """Items and money, and how many slots are used."""

    def __init__(self, handle: SheetHandle[Any]) -> None:
        self._slots = SpanLabel("slots_note", focusable=True)
        self._slots.setAlignment(Qt.AlignmentFlag.AlignRight)
        adds = {"inventory": tr("An item"), "coins": tr("Money")}
        super().__init__(handle, tr("Pack"), "pack", adds, character.pack_lines)
        self.title.setWordWrap(False)
        self.title.setMinimumWidth(0)
        self.heading.setStretch(0, 0)
        self.heading.insertWidget(1, self._slots, 1)

    def refresh(self) -> None:
        super().refresh()
        note, why = character.slots_note(self.handle.sheet)
        self._slots.set_spans([note])
        explain(self._slots, why)


class TracksCard(EditingCard):
    """The user's own rows of boxes."""

    def __init__(self, handle: SheetHandle[Any]) -> None:
        super().__init__(handle, tr("Tracks"), "tracks_card", {"tracks": ""})
        self._rows: dict[str, tuple[RecordLinesView, TrackWidget, QWidget]] = {}
        self._list = column(spacing=2)
        self.add(self._list, self.editor_slot, None)
        handle.follow_display(self.refresh)

    def refresh(self) -> None:
        tracks = self.handle.display.own_tracks
        if [track.key for track in tracks] != list(self._rows):
            old, self._rows = self._rows, {}
            for track in tracks:
                self._rows[track.key] = old.pop(track.key) if track.key in old else self._row(track)
                self._list.removeWidget(holder := self._rows[track.key][2])
                self._list.addWidget(holder)
            for *_, holder in old.values():
                holder.hide()
                holder.deleteLater()
        for track, record in zip(tracks, self.handle.sheet.tracks, strict=True):
            title, boxes, _ = self._rows[track.key]
            title.set_rows([character.track_line(self.handle.sheet, record, track.note)])
            boxes.set_track(track)

    def _row(self, track: BoxTrack) -> tuple[RecordLinesView, TrackWidget, QWidget]:
        title = RecordLinesView(tr("Track"), f"title:{track.key}")
        title.triggered.connect(self.run_row)
        title.menu_wanted.connect(self.offer_menu)
        boxes = TrackWidget(track, 1.15, self.handle.explain_box)
        boxes.triggered.connect(self._clicked)
        return title, boxes, holding(column(title, boxes, spacing=0))

    def _clicked(self, track: str, box: Box) -> None:
        self.run_row(box)


def play_card(handle: SheetHandle[Any], name: str) -> EditingCard:
    if name == "abilities":
        return abilities_card(handle, on_play=True)
    if name == "magic":
        return magic_card(handle)
    return PackCard(handle) if name == "pack" else TracksCard(handle)
