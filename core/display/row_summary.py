"""What one row of a table shows."""

from collections.abc import Container, Sequence
from functools import cached_property

from msgspec import Struct

from woundbox.core import status
from woundbox.core.actions.rest import Rested, rest_on_offer
from woundbox.core.presentation.boxes import BoxTrack
from woundbox.core.presentation.presenter import Headline
from woundbox.core.presentation.spans import Ink
from woundbox.core.registry import presenter_of, system_of
from woundbox.core.sheet import Sheet
from woundbox.core.system import Outlook
from woundbox.core.text import tr


class Chip(Struct, frozen=True):
    """A hazard in a word or two, for a table's row."""

    text: str
    ink: Ink
    tip: str = ""


def boxes_in_row(track: BoxTrack) -> int:
    """How many of a track's boxes a row shows: all that are marked, and always the next."""
    if not track.row_slots:
        return track.length
    return min(track.length, max(track.row_slots, track.marked + 1))


class RowSummary:
    """What a table's row shows of one sheet. Each part is worked out when first needed."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet

    @cached_property
    def headline(self) -> Headline:
        return presenter_of(self.sheet).headline(self.sheet)

    @cached_property
    def _tracks(self) -> Sequence[BoxTrack]:
        return () if self.sheet.dead else presenter_of(self.sheet).tracks(self.sheet)

    def tracks(self, resource: bool) -> list[BoxTrack]:
        return [track for track in self._tracks if track.length and track.is_resource == resource]

    @cached_property
    def has_points(self) -> bool:
        """True for the dead too, so that a death moves no column."""
        tracks = presenter_of(self.sheet).tracks(self.sheet) if self.sheet.dead else self._tracks
        return any(track.length and track.is_resource for track in tracks)

    @property
    def boxes_note(self) -> str:
        """The count on each track of harm, and a word on any that the row cuts short."""
        notes = (
            tr(
                "{track}: the sheet has {n} boxes. The row always shows the next one.",
                track=track.label,
                n=track.length,
            )
            for track in self.tracks(resource=False)
            if boxes_in_row(track) < track.length
        )
        return "\n".join((self.boxes_text(resource=False), *notes))

    @cached_property
    def chips(self) -> list[Chip]:
        if self.sheet.dead:
            return [Chip(tr("Dead"), "muted")]
        return [
            Chip(
                each.short, each.tone, ". ".join(filter(None, (each.name, each.effect, each.ends)))
            )
            for each in status.conditions(self.sheet)
            if each.short
        ]

    @cached_property
    def outlook(self) -> Outlook | None:
        return status.outlook(self.sheet)

    @cached_property
    def rest_on_offer(self) -> Rested | None:
        return rest_on_offer(system_of(self.sheet), self.sheet)

    def boxes_text(self, resource: bool) -> str:
        return ", ".join(f"{track.label} {track.count}" for track in self.tracks(resource))


class RowSummaries:
    """A cache of summaries, each of which lasts until its sheet changes."""

    def __init__(self) -> None:
        self._known: dict[str, RowSummary] = {}

    def of(self, sheet: Sheet) -> RowSummary:
        found = self._known.get(sheet.id)
        if found is None or found.sheet is not sheet:
            found = self._known[sheet.id] = RowSummary(sheet)
        return found

    def last_of(self, who: str) -> RowSummary | None:
        return self._known.get(who)

    def keep_only(self, ids: Container[str]) -> None:
        self._known = {key: each for key, each in self._known.items() if key in ids}
