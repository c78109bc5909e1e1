"""One sheet as presentation data."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core import status
from woundbox.core.actions.edits import counter_step
from woundbox.core.actions.modifier import Modifier
from woundbox.core.actions.story import ask_for_words
from woundbox.core.clock import date_text
from woundbox.core.display.commands import character_commands, scar_commands
from woundbox.core.display.gear import gear_lines
from woundbox.core.play import Action
from woundbox.core.presentation.boxes import BoxTrack, ListedBoxes, counted_track, points_track
from woundbox.core.presentation.commands import Command, OpenPanel
from woundbox.core.presentation.presenter import Headline
from woundbox.core.presentation.rows import Line, Row, Tile
from woundbox.core.presentation.spans import Span, Spans
from woundbox.core.registry import presenter_of, system_of
from woundbox.core.sheet import Hazard, Sheet, Track, shared_part
from woundbox.core.system import Condition
from woundbox.core.text import shortened, tr

RowT = TypeVar("RowT", bound=Row)
_MOST_DESCRIBED = 2
"""With more hazards than this, their lines are brief, to leave room for the log."""


class SheetDisplay(Struct, frozen=True, kw_only=True):
    """What the Play tab shows of a sheet, apart from its log and its banner."""

    subtitle: str
    clock: str
    headline: Headline
    tracks: tuple[BoxTrack, ...]
    named_wounds: tuple[Line, ...]
    own_tracks: tuple[BoxTrack, ...]
    oddities: tuple[str, ...]
    tiles: tuple[Tile, ...]
    rolls_note: Spans
    rolls_why: str
    gear: dict[str, tuple[Line, ...]]
    hazards: tuple[Line, ...]
    commands: tuple[Command, ...]


def sheet_display(sheet: Sheet, next_roll: int = 0) -> SheetDisplay:
    """`next_roll` is a one-off modifier, which the rolls on offer and their odds then have."""
    presenter, modifier = presenter_of(sheet), one_off(sheet, next_roll)
    level = shared_part(sheet).level
    facts = (
        system_of(sheet).title,
        tr("level {n}", n=level) if level != 1 else "",
        presenter.calling(sheet),
        sheet.player,
    )
    scene = " · " + tr("Scene {n}", n=sheet.scene) if presenter.counts_scenes else ""
    note, why = presenter.rolls_note(sheet)
    tracks, rolling = tuple(each.as_data() for each in presenter.tracks(sheet)), modifier.on(sheet)
    return SheetDisplay(
        subtitle=" · ".join(filter(None, facts)),
        clock=date_text(sheet.clock) + scene,
        headline=presenter.headline(sheet),
        tracks=tracks,
        named_wounds=_wound_lines(sheet, tracks),
        own_tracks=tuple(_own_track(sheet.id, track) for track in sheet.tracks),
        oddities=tuple(status.oddities(sheet)),
        tiles=tuple(_with_modifier(tile, modifier) for tile in presenter.roll_tiles(rolling)),
        rolls_note=note,
        rolls_why=why,
        gear={
            of: tuple(_with_modifier(line, modifier) for line in gear_lines(rolling, of))
            for of in presenter.gear_lists()
        },
        hazards=hazard_lines(sheet),
        commands=character_commands(sheet),
    )


def one_off(sheet: Sheet, easier_by: int) -> Modifier:
    changes = presenter_of(sheet).one_off_changes
    return Modifier(easier_by * (changes == "dice"), easier_by * (changes == "target"))


def cards_in_use(sheet: Sheet) -> set[str]:
    """The cards that a character has only once there is something to put on them."""
    own = shared_part(sheet)
    lists = (own.templates, own.abilities, own.traits, own.skills, own.scars, own.roll_tables)
    has = {
        "abilities": any(lists) or own.xp,
        "magic": own.magic_dice or own.spells,
        "pack": own.inventory or own.coins,
        "tracks": own.tracks,
    }
    return {name for name, things in has.items() if things}


def box_marks(tracks: Iterable[BoxTrack]) -> list[Command]:
    """A command for a click on the first empty box of each track of harm."""
    return [
        Command(f"mark:{track.key}", tr("Mark a box: {track}", track=track.label), run)
        for track in tracks
        if not track.is_resource and track.marked < track.length
        if (run := track.box(track.marked).run)
    ]


def hazard_lines(sheet: Sheet, brief: bool = False) -> tuple[Line, ...]:
    found = status.conditions(sheet)
    by_hand = {hazard.id: hazard for hazard in sheet.hazards}
    brief = brief or len(found) > _MOST_DESCRIBED
    return tuple(_hazard_line(each, by_hand.get(each.key), brief) for each in found)


def _own_track(who: str, track: Track) -> BoxTrack:
    use, regain = (counter_step(who, ("tracks", track.id, "marked"), by) for by in (1, -1))
    key, left = f"own:{track.id}", track.size - track.marked
    if track.counts == "left":
        boxes = points_track(key, track.name, left, track.size, use, regain)
        return replace(boxes, note=tr("{n} of {most} left", n=left, most=track.size))
    boxes = counted_track(
        key, track.name, track.size, track.marked, use, regain, ink="accent", shape="slash"
    )
    return replace(boxes, note=tr("{n} of {most} used", n=track.marked, most=track.size))


def _with_modifier(row: RowT, modifier: Modifier) -> RowT:
    if not (isinstance(row.run, Action) and hasattr(row.run, "modifier")):
        return row
    return replace(row, run=replace(row.run, modifier=modifier))


def _wound_lines(sheet: Sheet, tracks: Iterable[BoxTrack]) -> tuple[Line, ...]:
    """The words for wounds that are not beside a box of their own."""
    listed_boxes = (track.box.boxes for track in tracks if isinstance(track.box, ListedBoxes))
    in_boxes = {box.subject for boxes in listed_boxes for box in boxes}
    return tuple(
        Line(
            key=wound.id,
            spans=(Span(wound.name, bold=True), Span("  " + tr("Day {n}", n=wound.day), "muted")),
            tip=tr("Click to change the words."),
            run=ask_for_words(sheet, wound.id),
            menu=scar_commands(sheet, wound),
        )
        for wound in sheet.named_wounds
        if not (wound.healed or wound.id in in_boxes)
    )


def _hazard_line(condition: Condition, by_hand: Hazard | None, brief: bool) -> Line:
    """A brief line gives the effect, and the end only where that comes by itself."""
    menu = (
        [Command("edit", tr("Change…"), OpenPanel("hazard", (condition.key,)))] if by_hand else []
    )
    if condition.remove:
        menu.append(Command("remove", tr("Take off"), condition.remove))
    effect, ends = shortened(condition.effect, 80 if brief else 200), condition.ends
    runs_out = condition.tone == "good"  # Rest and first aid.
    if by_hand:
        runs_out = by_hand.due is not None or by_hand.for_scene or by_hand.until_turn is not None
    if brief and effect and not runs_out:
        ends = ""
    details = ("  " if brief else "\n") + ". ".join(filter(None, (effect, ends)))
    return Line(
        key=condition.key,
        spans=(Span(condition.name, condition.tone, bold=True), Span(details, "muted")),
        tip="\n".join(filter(None, (condition.effect, condition.ends))),
        button="×" if condition.remove else "",
        run=condition.remove,
        menu=tuple(menu),
    )
