"""Actions on a table's members: joining, leaving, being Away, and matching its clock."""

import itertools
import re
from collections.abc import Collection
from typing import Any, ClassVar

from msgspec.structs import replace

from woundbox.core.actions import rounds
from woundbox.core.actions.time import advance, set_date
from woundbox.core.clock import date_text, span_text
from woundbox.core.errors import Refusal
from woundbox.core.fields import NAME_LENGTH, fields_of
from woundbox.core.play import Action, Play
from woundbox.core.records import by_id
from woundbox.core.sheet import FIRST_MORNING, Sheet
from woundbox.core.system import sheet_from
from woundbox.core.table import MOST_MEMBERS, SIDES, Member, Side, in_turn_order
from woundbox.core.text import listed, shortened, tr, trn


class TableAction(Action, frozen=True):
    """Base class for actions that need a table. They can be undone, but not taken back."""

    reversible: ClassVar[bool] = False


class Seat(TableAction, frozen=True):
    """Add open sheets to the table. `paths` maps each sheet's id to its file.

    At an empty or unplayed table, the first sheet sets the date and the length of a round.
    """

    paths: dict[str, str]

    def run(self, play: Play) -> str:
        sheets = [play.sheet(who) for who in self.paths]
        seated = {member.id for member in play.the_table().members}
        table = play.the_table()
        unplayed = table.clock == FIRST_MORNING and all(m.path is None for m in table.members)
        if sheets and (unplayed or not seated):
            for extra in filter(None, map(play.find, seated)):
                set_date(play, extra, sheets[0].clock)
            play.update_table(clock=sheets[0].clock, round_seconds=sheets[0].options.round_seconds)
        for sheet in sheets:
            if sheet.id in seated:
                raise Refusal(tr("{name} is at this table already.", name=sheet.called))
            name = sheet.name.strip() or tr("A new character")
            play.tell([sheet], tr("{name} joins the table", name=name))
        _add(play, [Member(id=who, path=path) for who, path in self.paths.items()])
        rounds.join_fight(play, self.paths)
        return tr("Seat {names}", names=_names(sheets))


class AddExtras(TableAction, frozen=True):
    """Add extras to the table, made from `sheets` (each a dict of fields).

    Each sheet gives `count` numbered copies or, if `count` is None, one copy with the same name.
    """

    sheets: tuple[dict[str, Any], ...]
    count: int | None = None
    side: Side = "foes"
    hidden: bool = False

    def run(self, play: Play) -> str:
        table = play.the_table()
        if not self.sheets or (self.count is not None and self.count < 1):
            raise Refusal(tr("Add at least one."))
        check_room(play, len(self.sheets) * (self.count or 1))
        added = []
        for model in [sheet_from(fields, play.systems) for fields in self.sheets]:
            model = play.system(model).postponed(model, table.clock - model.clock)
            count = self.count
            for name in (
                [model.name] if count is None else numbered_names(play, model.called, count)
            ):
                extra = replace(
                    model, id=play.new_id(), name=name, clock=table.clock, log=(), steps=()
                )
                added.append(play.put(replace(extra, own_dice=False)))
        seats = [Member(id=extra.id, side=self.side, hidden=self.hidden) for extra in added]
        return seat_extras(play, seats)


def seat_extras(play: Play, seats: list[Member]) -> str:
    """Seat extras whose sheets are in play already, and return the step's name."""
    _add(play, seats)
    names = _names([play.sheet(seat.id) for seat in seats])
    play.tell([], trn("{names} joins the table", "{names} join the table", len(seats), names=names))
    rounds.join_fight(play, {seat.id for seat in seats})
    return tr("Add {names}", names=names)


class Reseat(TableAction, frozen=True):
    """Put an open sheet in the seat of a member whose file is missing."""

    seat: str
    who: str
    path: str

    def run(self, play: Play) -> str:
        table, sheet = play.the_table(), play.sheet(self.who)
        old = by_id(table.members, self.seat)
        if self.who != self.seat and any(member.id == self.who for member in table.members):
            raise Refusal(tr("{name} is at this table already.", name=sheet.called))
        new = replace(old, id=self.who, path=self.path)
        members = tuple(new if member is old else member for member in table.members)
        play.update_table(members=members, turn=self.who if table.turn == self.seat else table.turn)
        play.tell([sheet], tr("{name} joins the table", name=sheet.called))
        if new.initiative is None:
            rounds.join_fight(play, {self.who})
        return tr("Seat {names}", names=_names([sheet]))


class Succeed(TableAction, frozen=True):
    """Give a dead member's side and place in the order to an open sheet.

    A linked sheet leaves the table. An extra stays, since they have no file to be kept in.
    """

    dead: str
    who: str
    path: str

    def run(self, play: Play) -> str:
        table, dead, sheet = play.the_table(), play.sheet(self.dead), play.sheet(self.who)
        members = list(rounds.seats(play))
        old = by_id(members, self.dead)
        if not dead.dead:
            raise Refusal(tr("{name} is not dead.", name=dead.called))
        if any(member.id == self.who for member in members):
            raise Refusal(tr("{name} is at this table already.", name=sheet.called))
        members.insert(members.index(old) + 1, replace(old, id=self.who, path=self.path))
        if old.path is None:
            check_room(play, 1)
        else:
            members.remove(old)
            _leave(play, old)
            rounds.end_turn_hazards(play, members, lambda mark: mark.of.id == self.dead)
        turn = self.who if table.turn == self.dead else table.turn
        play.update_table(members=tuple(members), turn=turn)
        name = sheet.name.strip() or tr("A new character")
        play.tell([sheet], tr("{name} takes the seat of {dead}", name=name, dead=dead.called))
        if old.initiative is None:
            rounds.join_fight(play, {self.who})
        return tr("Give away the seat of {name}", name=shortened(dead.called))


class Unseat(TableAction, frozen=True):
    """Remove members from the table. A linked sheet keeps its file; an extra is deleted."""

    who: tuple[str, ...]

    def run(self, play: Play) -> str:
        sheets = [sheet for who in self.who if (sheet := play.find(who))]
        unseat(play, set(self.who))
        return tr("Remove {names}", names=_names(sheets) or tr("a missing sheet"))

    @property
    def passes_time(self) -> bool:
        """Removing the last to act in a round begins the next."""
        return True


class SetAway(TableAction, frozen=True):
    """Mark members as Away, which stops their clocks, or bring them back."""

    who: tuple[str, ...]
    away: bool

    def run(self, play: Play) -> str:
        sheets = [play.sheet(who) for who in self.who]
        for sheet in sheets:
            if self.away:
                play.system(sheet).part(play, play.sheet(sheet.id))
                play.tell([sheet], tr("{name} is Away", name=sheet.called))
            else:
                play.tell([sheet], tr("{name} is back", name=sheet.called))
        were_away = {member.id for member in play.the_table().members if member.away}
        _change_seats(play, self.who, away=self.away)
        if self.away:
            return tr("Mark {names} Away", names=_names(sheets))
        rounds.join_fight(play, were_away.intersection(self.who))
        return tr("Bring {names} back", names=_names(sheets))


class SetSide(TableAction, frozen=True):
    """Move members to a side: party, foes or neutral."""

    who: tuple[str, ...]
    side: Side

    def run(self, play: Play) -> str:
        table = play.the_table()
        _change_seats(play, self.who, side=fields_of(Member)["side"].accept(self.side))
        if table.by_side:
            others = {member.id for member in table.members if member.side != self.side}
            rounds.join_fight(play, others.intersection(self.who))
        return tr("Change side to {side}", side=SIDES[self.side])


class SetHidden(TableAction, frozen=True):
    """Hide members from the players' view, or show them again."""

    who: tuple[str, ...]
    hidden: bool

    def run(self, play: Play) -> str:
        _change_seats(play, self.who, hidden=self.hidden)
        return tr("Hide from players") if self.hidden else tr("Show to players")


class CatchUp(TableAction, frozen=True):
    """Pass time for one sheet until its clock reaches the table's."""

    who: str

    def run(self, play: Play) -> str:
        sheet = play.sheet(self.who)
        behind = play.the_table().clock - sheet.clock
        if behind <= 0:
            raise Refusal(tr("{name} is not behind the table.", name=sheet.called))
        play.tell(sheet, tr("Catches up {time}", time=span_text(behind)))
        advance(play, [self.who], behind)
        return tr("Catch {name} up", name=shortened(sheet.called))


class AdoptDate(TableAction, frozen=True):
    """Give one sheet the table's date. Its countdowns keep the time that they have left."""

    who: str

    def run(self, play: Play) -> str:
        sheet, clock = play.sheet(self.who), play.the_table().clock
        set_date(play, sheet, clock)
        play.tell(sheet, tr("Date set to the table’s"), why=date_text(clock))
        return tr("Set {name}’s date", name=shortened(sheet.called))


class ShareOptions(TableAction, frozen=True):
    """Copy one character's house rules to every member who uses the same rule system."""

    who: str

    def run(self, play: Play) -> str:
        source = play.sheet(self.who)
        for member in play.the_table().members:
            sheet = play.find(member.id)
            if sheet and type(sheet) is type(source) and sheet.options != source.options:
                play.update(sheet, options=source.options)
                play.tell(sheet, tr("Takes the table’s house rules"))
        play.update_table(round_seconds=source.options.round_seconds)
        return tr("Apply {name}’s house rules to all", name=shortened(source.called))


def unseat(play: Play, leaving: Collection[str]) -> None:
    table = play.the_table()
    gone = [sheet for who in leaving if (sheet := play.find(who))]
    for member in table.members:
        if member.id in leaving:
            _leave(play, member)
    staying = tuple(member for member in rounds.seats(play) if member.id not in leaving)
    play.update_table(members=staying)
    if gone:
        text = trn(
            "{names} leaves the table", "{names} leave the table", len(gone), names=_names(gone)
        )
        play.tell(gone, text)
    rounds.end_turn_hazards(play, staying, lambda mark: mark.of.id in leaving)
    if table.turn in leaving:
        rounds.hand_on(play, rounds.after_current(table))


def _leave(play: Play, member: Member) -> None:
    if sheet := play.find(member.id):
        play.system(sheet).part(play, sheet)
        if member.path is None:
            play.changed[member.id] = None
    rounds.end_turn_hazards(play, [member], lambda mark: True)


def check_room(play: Play, more: int) -> None:
    if len(play.the_table().members) + more > MOST_MEMBERS:
        raise Refusal(tr("A table seats {n:,} at most.", n=MOST_MEMBERS))


def _add(play: Play, members: list[Member]) -> None:
    check_room(play, len(members))
    play.update_table(members=in_turn_order((*rounds.seats(play), *members)))


def _change_seats(play: Play, who: Collection[str], **changes: object) -> None:
    chosen, members = set(who), play.the_table().members
    play.update_table(
        members=tuple(replace(m, **changes) if m.id in chosen else m for m in members)
    )


def numbered_names(play: Play, name: str, count: int) -> list[str]:
    """Count on from the last of that name; or, for a name like Unit 734, from its own number."""
    taken = {sheet.name for m in play.the_table().members if (sheet := play.find(m.id))}
    own = re.fullmatch(r"(.+) ([0-9]{1,9})", name)
    stem = (own[1] if own else name)[: NAME_LENGTH - 11]
    if own:
        first, digits = int(own[2]), len(own[2])
    else:
        matches = map(re.compile(re.escape(stem) + " ([0-9]{1,9})").fullmatch, taken)
        first, digits = max((int(match[1]) for match in matches if match), default=0) + 1, 1
    names = (f"{stem} {number:0{digits}}" for number in itertools.count(first))
    return list(itertools.islice((each for each in names if each not in taken), count))


def _names(sheets: list[Sheet]) -> str:
    return listed([shortened(sheet.called) for sheet in sheets], 3)
