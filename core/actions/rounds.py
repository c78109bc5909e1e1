"""Whose turn it is. Each member has one turn a round, however the order changes meanwhile."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

from msgspec.structs import replace

from woundbox.core.actions.hazards import expire
from woundbox.core.actions.time import pass_time
from woundbox.core.dice.source import Need
from woundbox.core.play import Play
from woundbox.core.records import swapped
from woundbox.core.sheet import Sheet, TurnMark
from woundbox.core.table import SIDES, Member, Side, Table, in_turn_order
from woundbox.core.text import listed, shortened, tr


def takes_turns(play: Play, member: Member) -> bool:
    return has_place(play, member) and not _is_skipped(play, play.sheet(member.id))


def has_place(play: Play, member: Member) -> bool:
    return _is_in_play(play, member) and member.initiative is not None


def seats(play: Play) -> tuple[Member, ...]:
    """The members, for an action that reorders them or moves the turn.

    A table in file format 1 does not record who has had a turn: it is those down to the one acting.
    """
    table = play.the_table()
    if not table.round or any(member.last_round for member in table.members):
        return table.members
    waiting = {member.id for member in after_current(table)}
    return tuple(
        m if m.id in waiting or m.initiative is None else replace(m, last_round=table.round)
        for m in table.members
    )


def after_current(table: Table) -> Sequence[Member]:
    ids = [member.id for member in table.members]
    return table.members[ids.index(table.turn) + 1 :] if table.turn in ids else ()


def roll_places(play: Play, who: Collection[str]) -> bool:
    """Roll a turn number for each of these who is alive and present; return False if none is."""
    if play.the_table().by_side:
        return _place_by_side(play, who)
    members, rolled = [], set()
    for member in seats(play):
        if member.id in who and _is_in_play(play, member):
            (face,) = play.dice.roll(Need(member.id, tr("Turn order"), (20,)))
            member = replace(member, initiative=face)
            rolled.add(member.id)
        members.append(member)
    if rolled:
        order = in_turn_order(members)
        play.update_table(members=order)
        places = [
            f"{shortened(play.sheet(m.id).called)} ({m.initiative})"
            for m in order
            if m.id in rolled
        ]
        first, everyone = listed(places, 3), listed(places, 30)
        play.tell([], tr("Turn order rolled"), first, why="" if everyone == first else everyone)
    return bool(rolled)


def _place_by_side(play: Play, who: Collection[str]) -> bool:
    """Give each of these their side's place. A side that has none rolls one d20."""
    members = seats(play)
    placing = {m.id: m for m in members if m.id in who and _is_in_play(play, m)}
    if not placing:
        return False
    placed = [m for m in members if m.id not in who and has_place(play, m)]
    places: dict[Side, int | None] = {}
    rolled = []
    for member in placing.values():
        side = member.side
        if side in places:
            continue
        if numbers := Counter(m.initiative for m in placed if m.side == side):
            places[side] = numbers.most_common(1)[0][0]
        else:
            purpose = tr("Turn order for the side: {side}", side=SIDES[side])
            (places[side],) = play.dice.roll(Need(member.id, purpose, (20,)))
            rolled.append(side)
    newcomers = (replace(m, initiative=places[m.side]) for m in placing.values())
    play.update_table(members=by_sides((*(m for m in members if m.id not in placing), *newcomers)))
    if rolled:
        rolled.sort(key=lambda side: -(places[side] or 0))
        sides = listed([f"{SIDES[side]} ({places[side]})" for side in rolled])
        play.tell([], tr("Turn order rolled"), sides)
    return True


def by_sides(members: Sequence[Member]) -> tuple[Member, ...]:
    """In turn order, with sides that tie kept apart."""
    sides = list(dict.fromkeys(member.side for member in members))
    return in_turn_order(sorted(members, key=lambda member: sides.index(member.side)))


def join_fight(play: Play, who: Collection[str]) -> None:
    """Give a place to members who have just come, or come back, if a fight is under way."""
    if play.table and play.table.round:
        roll_places(play, who)


def hand_on(play: Play, below: Iterable[Member]) -> None:
    """End the turn, and give the next to the first who is still to have one, or begin a round.

    `below` are the members after the one whose turn ends.
    """
    table = play.the_table()
    _pass_edges(play, {table.turn}, ())
    if not _give_turn(play, below) and any(takes_turns(play, m) for m in table.members):
        _next_round(play)


def skip_round(play: Play) -> None:
    """Begin the next round, passing over all who have not had a turn in this one."""
    table = play.update_table(members=seats(play))
    waiting = {member.id for member in table.members if member.last_round != table.round}
    _pass_edges(play, {table.turn, *waiting}, waiting)
    _next_round(play)


def begin_round(play: Play, number: int) -> None:
    table = play.update_table(round=number)
    play.tell([], tr("Round {n}", n=number))
    _give_turn(play, table.members)


def end_turn_hazards(
    play: Play, members: Iterable[Member], is_over: Callable[[TurnMark], bool]
) -> None:
    for member in members:
        if (sheet := play.find(member.id)) and sheet.hazards and not sheet.dead:
            expire(play, sheet, lambda h: h.until_turn is not None and is_over(h.until_turn))


def _is_in_play(play: Play, member: Member) -> bool:
    sheet = play.find(member.id)
    return bool(sheet and not sheet.dead and not member.away)


def _is_skipped(play: Play, sheet: Sheet) -> bool:
    """A hazard that would end as their turn starts does not cost them that turn."""
    if not play.the_table().skip_unable:
        return False
    hazards = tuple(
        hazard
        for hazard in sheet.hazards
        if not ((mark := hazard.until_turn) and (mark.of.id, mark.edge) == (sheet.id, "start"))
    )
    return bool(play.system(sheet).why_unable(replace(sheet, hazards=hazards)))


def _next_round(play: Play) -> None:
    table = play.the_table()
    pass_time(play, None, table.round_seconds)
    begin_round(play, table.round + 1)


def _give_turn(play: Play, below: Iterable[Member]) -> bool:
    """Start the turn of the first who is still to have one; return False if nobody can.

    Those `below` who are passed over on the way lose their turn, and hazards that wait for it end.
    """
    table = play.the_table()
    waiting = [member for member in table.members if member.last_round != table.round]
    first = next((at for at, m in enumerate(waiting) if takes_turns(play, m)), None)
    skipped = {member.id for member in waiting[:first]} & {member.id for member in below}
    # Being skipped is their turn: they get no other if they come round later in this round.
    if unable := [member.id for member in waiting[:first] if has_place(play, member)]:
        skipped.update(lost := set(unable))
        table = play.update_table(
            members=tuple(
                replace(m, last_round=table.round) if m.id in lost else m for m in table.members
            )
        )
        names = listed([shortened(play.sheet(who).called) for who in unable])
        play.tell([], tr("Skipped, as unable to act"), names)
    if first is None:
        play.update_table(turn=None)
    else:
        acting = replace(waiting[first], last_round=table.round)
        play.update_table(turn=acting.id, members=swapped(table.members, acting))
    _pass_edges(play, skipped, {*skipped, play.the_table().turn})
    return first is not None


def _pass_edges(
    play: Play, ending: Collection[str | None], starting: Collection[str | None]
) -> None:
    passed = {"start": starting, "end": ending}
    end_turn_hazards(play, play.the_table().members, lambda mark: mark.of.id in passed[mark.edge])
    present = [m.id for m in play.the_table().members if not m.away]
    # First the turn that ends, then any that are passed over, and last the one that starts.
    for who in sorted(
        (who for who in present if who in ending or who in starting),
        key=lambda who: (who in starting) + (who not in ending),
    ):
        pass_turn_edges(play, who, *(edge for edge in passed if who in passed[edge]))


def pass_turn_edges(play: Play, who: str, *edges: str) -> None:
    """Do what a character's rules do at the "start" or the "end" of their turn."""
    for edge in edges:
        sheet = play.find(who)
        if sheet and not sheet.dead and (action := play.system(sheet).at_turn(sheet, edge)):
            with play.part(who, action):
                action.run(play)
