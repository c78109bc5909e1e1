"""One character as cards for a phone. The rows, boxes and commands are the desktop's own."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.actions.edits import Edit
from woundbox.core.actions.rolls import RollDice
from woundbox.core.clock import DAY
from woundbox.core.display import character
from woundbox.core.display.banner import sheet_banner
from woundbox.core.display.gear import aimed
from woundbox.core.display.sheet import SheetDisplay, sheet_display
from woundbox.core.live.forms import has_form
from woundbox.core.live.offers import is_own
from woundbox.core.live.seen_table import SeenLine, seen_lines
from woundbox.core.play import Action
from woundbox.core.presentation.banner import BannerContent
from woundbox.core.presentation.boxes import MOST_BOXES, Box, BoxTrack
from woundbox.core.presentation.commands import (
    CARE_KEYS,
    Ask,
    Command,
    EditRecord,
    Intent,
    OpenPanel,
)
from woundbox.core.presentation.presenter import Headline
from woundbox.core.presentation.rows import Line, RecordLine, Row, Tile
from woundbox.core.presentation.spans import Span, Spans
from woundbox.core.registry import presenter_of
from woundbox.core.sheet import Sheet, redeclared, shared_part
from woundbox.core.text import shortened, tr

RowT = TypeVar("RowT", bound=Row)
_QUICK_DICE = (4, 6, 8, 10, 12, 20, 100)
_RECENT_LINES = 6


class PageTrack(Struct, frozen=True):
    """A row of boxes. One that is too long for that has only its last marked box and the next."""

    key: str
    label: str
    note: str
    length: int
    marked: int
    boxes: tuple[Box, ...]
    is_bar: bool
    is_numbered: bool
    full: int | None


class Card(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Its parts are drawn in this order."""

    key: str
    title: str
    note: Spans = ()
    headline: Headline | None = None
    tracks: tuple[PageTrack, ...] = ()
    form: OpenPanel | None = None
    tiles: tuple[Tile, ...] = ()
    lines: tuple[Line | RecordLine, ...] = ()
    commands: tuple[Command, ...] = ()


class Tab(Struct, frozen=True):
    """One screen of the page."""

    key: str
    title: str
    cards: tuple[Card, ...]


class SheetPage(Struct, frozen=True):
    """All that a phone shows of its own character."""

    name: str
    banner: BannerContent
    tabs: tuple[Tab, ...]
    recent: tuple[SeenLine, ...]
    """The end of the character's own log, the newest first."""


def sheet_page(sheet: Sheet) -> SheetPage:
    cards = _Cards(sheet, sheet_display(sheet))
    # An unplayed sheet's banner would speak of clicks, or ask about the GM's house rules.
    banner = sheet_banner(sheet, brief=not (sheet.log or sheet.dead))
    return SheetPage(
        sheet.called,
        replace(banner, commands=cards.offered(banner.commands)),
        (
            Tab("wounds", tr("Wounds"), tuple(cards.wounds())),
            Tab("rolls", tr("Rolls"), tuple(cards.rolls())),
            Tab("pack", tr("Pack"), tuple(cards.pack())),
        ),
        seen_lines(sheet.log[: -_RECENT_LINES - 1 : -1], sheet.clock // DAY),
    )


class _Cards:
    """Sorts a sheet's display into cards. What a phone has no way to do is left out."""

    def __init__(self, sheet: Sheet, display: SheetDisplay) -> None:
        self._sheet, self._display = sheet, display
        self._commands: dict[str, list[Command]] = {}
        points = {track.key for track in display.tracks if track.is_resource}
        unused = {track.key for track in display.tracks if not track.length}
        for command in (each for each in display.commands if each.section not in unused):
            card = "wounds" if command.section in points else _card_for(command)
            if not (command.key == "attack" and display.gear.get("weapons")):  # Each has its own.
                self._commands.setdefault(card, []).append(command)

    def wounds(self) -> Iterator[Card]:
        display, hit = self._display, OpenPanel("hit")
        oddities = (Line(key=text, spans=(Span(text, "serious"),)) for text in display.oddities)
        wounds = Card(
            key="wounds",
            title=tr("Wounds"),
            headline=display.headline,
            tracks=self._tracks(display.tracks),
            lines=self._rows((*display.named_wounds, *oddities)),
            commands=self.offered(self._commands.get("wounds", ())),
        )
        if self._sheet.dead:
            next_up = Span(tr("The GM can seat your next character on this same link."), "muted")
            yield replace(
                wounds, lines=(Line(key="next", spans=(next_up,)), *wounds.lines), commands=()
            )
            return
        yield wounds
        if has_form(self._sheet, hit):
            yield Card(key="hit", title=presenter_of(self._sheet).hit_title, form=hit)
        yield self._card("hazards", tr("Hazards"), display.hazards)
        others = (replace(each, group=tr("More")) for each in self._commands.get("more", ()))
        yield self._card("care", tr("Rest and care"), (), *others)
        if display.own_tracks:
            yield Card(key="tracks", title=tr("Tracks"), tracks=self._tracks(display.own_tracks))

    def rolls(self) -> Iterator[Card]:
        sheet, display = self._sheet, self._display
        if sheet.dead:
            yield self._card(
                "dead", tr("Rolls"), [Line(key="dead", spans=(Span(tr("Dead."), bold=True),))]
            )
            yield self._card("dice", tr("Dice"), [], *_dice_commands(sheet))
            return
        if "weapons" in display.gear:
            yield self._card("weapons", tr("Weapons"), map(aimed, display.gear["weapons"]))
        if display.tiles:
            card = self._card("rolls", presenter_of(sheet).rolls_title, ())
            yield replace(card, note=display.rolls_note, tiles=self._rows(display.tiles))
        if lines := character.ability_lines(sheet):
            yield self._card("abilities", tr("Abilities"), lines)
        if lines := character.magic_lines(sheet):
            yield self._card("magic", tr("Magic"), lines)
        own_dice = Line(
            key="own_dice",
            spans=(
                Span(tr("My own dice"), bold=True),
                Span(f"\n{tr('Ask for the faces at every roll.')}", "muted"),
            ),
            checked=sheet.own_dice,
            run=Edit(sheet.id, ("own_dice",), not sheet.own_dice),
        )
        yield self._card("dice", tr("Dice"), [own_dice], *_dice_commands(sheet))

    def pack(self) -> Iterator[Card]:
        sheet = self._sheet
        adding = [Command("add_item", tr("Add an item…"), EditRecord("inventory", ""))]
        if "coins" not in redeclared(sheet):
            adding.append(Command("add_coin", tr("Add money…"), EditRecord("coins", "")))
        titles = {"weapons": tr("Add a weapon…"), "armour": tr("Add armour…")}
        adding += [Command(of, titles[of], EditRecord(of, "")) for of in self._display.gear]
        adding = [replace(each, group=tr("Add")) for each in adding]
        lines = character.pack_lines(sheet)
        if gear := ", ".join(name for slots, name in sheet.gear_slots() if slots):
            lines.insert(0, RecordLine(key="gear", spans=(Span(shortened(gear, 200), "muted"),)))
        card = self._card("pack", tr("Pack"), lines, *adding)
        yield replace(card, note=(character.slots_note(sheet)[0],))
        if armour := self._display.gear.get("armour"):
            yield self._card("armour", tr("Armour"), armour)
        if lines := character.experience_lines(sheet):
            yield self._card("experience", tr("Experience"), lines)

    def offered(self, commands: Iterable[Command]) -> tuple[Command, ...]:
        return tuple(replace(each, tip="", keys="") for each in commands if self._works(each.run))

    def _card(
        self, key: str, title: str, lines: Iterable[Line | RecordLine], *more: Command
    ) -> Card:
        commands = self.offered((*self._commands.get(key, ()), *more))
        return Card(key=key, title=title, lines=self._rows(lines), commands=commands)

    def _rows(self, rows: Iterable[RowT]) -> tuple[RowT, ...]:
        """Without tips, which speak of the mouse."""
        return tuple(
            replace(
                row,
                tip="",
                run=row.run if self._works(row.run) else None,
                menu=self.offered(row.menu),
            )
            for row in rows
        )

    def _works(self, run: Intent | None) -> bool:
        return is_own(run, self._sheet) if isinstance(run, Action) else has_form(self._sheet, run)

    def _tracks(self, tracks: Sequence[BoxTrack]) -> tuple[PageTrack, ...]:
        return tuple(self._track(each) for each in tracks if each.length)

    def _track(self, track: BoxTrack) -> PageTrack:
        length = track.on_screen or track.length
        if is_bar := length > MOST_BOXES:
            ends = (at for at in (track.marked - 1, track.marked) if 0 <= at < track.length)
            boxes = list(map(track.box, ends))
        else:
            boxes = replace(track, length=length).boxes()
        rows = self._rows(boxes)
        return PageTrack(
            track.key,
            track.label,
            track.note,
            length,
            track.marked,
            rows,
            is_bar,
            track.is_numbered,
            track.full,
        )


def _card_for(command: Command) -> str:
    if command.section == "weapons":
        return "weapons"
    if command.section or command.keys == CARE_KEYS:
        return "care"
    return {"add_hazard": "hazards", "other_roll": "rolls"}.get(command.key, "more")


def _dice_commands(sheet: Sheet) -> Iterator[Command]:
    who = sheet.id
    for named in shared_part(sheet).named_rolls:
        roll = RollDice(who, named.dice, named.name)
        yield Command(f"named:{named.id}", shortened(named.name, 24), roll)
    for sides in _QUICK_DICE:
        yield Command(f"d{sides}", f"d{sides}", RollDice(who, f"d{sides}"))
    any_dice = Ask(
        title=tr("Roll dice"),
        text=tr("Dice, such as 2d6"),
        button=tr("Roll"),
        action=RollDice(who, ""),
        field="text",
        reads="text",
        example=presenter_of(sheet).example_roll,
    )
    yield Command("any_dice", tr("Other dice…"), any_dice)
