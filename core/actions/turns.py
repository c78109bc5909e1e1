"""Actions on the turn order. A table stores its members in that order, so ties are stable."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from woundbox.core.actions.hazards import expire
from woundbox.core.actions.seating import TableAction, takes_turns, unseat
from woundbox.core.actions.time import TimeAction, pass_time
from woundbox.core.dice.source import Need
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.play import Play
from woundbox.core.records import by_id, swapped
from woundbox.core.table import Member, in_turn_order
from woundbox.core.text import listed, shortened, tr

Edge = tuple[str, str]
"""The start or end of a turn: a character's id, and "start" or "end"."""


class RollTurnOrder(TableAction, frozen=True):
    """Roll a d20 for initiative for each member who has none or, with `afresh`, for everyone."""

    afresh: bool = False

    def run(self, play: Play) -> str:
        members, rolled = [], []
        for member in play.the_table().members:
            sheet = play.find(member.id)
            due = self.afresh or member.initiative is None
            if due and sheet and not sheet.dead and not member.away:
                (face,) = play.dice.roll(Need(sheet.id, tr("Turn order"), (20,)))
                member = replace(member, initiative=face)
                rolled.append(f"{shortened(sheet.called)} {face}")
            members.append(member)
        if not rolled:
            raise Refusal(tr("There is nobody left to roll for."))
        table = play.update_table(members=in_turn_order(members))
        play.tell([], tr("Turn order rolled"), why=listed(rolled, 30))
        if self.afresh or not table.round:
            _begin_round(play, table.round or 1)
        return tr("Roll turn order")


class SetInitiative(TableAction, frozen=True):
    """Set or clear one member's initiative, and sort the members again."""

    who: str
    value: int | None

    def run(self, play: Play) -> str:
        members = play.the_table().members
        value = fields_of(Member)["initiative"].accept(self.value)
        changed = replace(by_id(members, self.who), initiative=value)
        play.update_table(members=in_turn_order(swapped(members, changed)))
        return tr("Set turn order")


class MoveMember(TableAction, frozen=True):
    """Move a member to another position in the turn order.

    The member takes a neighbour's initiative if needed, so that later sorting keeps the order.
    """

    who: str
    position: int
    also: tuple[str, ...] = ()
    """Further members, who follow in this order."""

    def run(self, play: Play) -> str:
        seated, ids = play.the_table().members, dict.fromkeys((self.who, *self.also))
        moving, others = [by_id(seated, who) for who in ids], [m for m in seated if m.id not in ids]
        before, after = others[: max(0, self.position)], others[max(0, self.position) :]
        members = (*before, *moving, *after)
        if others and in_turn_order(members) != members:
            number = (before[-1] if before else after[0]).initiative
            members = (*before, *(replace(m, initiative=number) for m in moving), *after)
        play.update_table(members=in_turn_order(members))
        return tr("Change turn order")


class NextTurn(TimeAction, frozen=True):
    """Give the turn to the next member who can take it, starting a new round after the last."""

    def run(self, play: Play) -> str:
        table = play.the_table()
        if not any(takes_turns(play, member) for member in table.members):
            raise Refusal(tr("Nobody has a turn: roll the turn order, or type it in."))
        if not table.round:
            _begin_round(play, 1)
        elif not _hand_on(play, _after_current(play), _ending(play)):
            _next_round(play)
        return tr("Next turn")


class NextRound(TimeAction, frozen=True):
    """Pass one round of time. In a fight, the remaining turns of this round are skipped."""

    def run(self, play: Play) -> str:
        if play.table and play.table.round:
            play.company(self.who)
            _pass_edges(play, _ending(play) | _both_edges(_after_current(play)))
            _next_round(play)
        else:
            keeper = play.table or play.sheet(self.who or "").options
            pass_time(play, self.who, keeper.round_seconds)
        return tr("Next round")


class EndFight(TableAction, frozen=True):
    """End the fight: clear the turn order, and end the hazards that last until a turn."""

    remove_extras: bool = False
    """Whether to remove the extras too, except those on the party's side."""

    def run(self, play: Play) -> str:
        play.tell([], tr("The fight ends"))
        if self.remove_extras:
            extras = (m for m in play.the_table().members if m.path is None)
            unseat(play, {extra.id for extra in extras if extra.side != "party"})
        members = play.the_table().members
        for sheet in map(play.sheet, play.company(None)):
            expire(play, sheet, lambda hazard: hazard.until_turn is not None)
        cleared = tuple(replace(member, initiative=None) for member in members)
        play.update_table(members=cleared, round=0, turn=None)
        return tr("End fight")


def _after_current(play: Play) -> Sequence[Member]:
    table = play.the_table()
    ids = [member.id for member in table.members]
    return table.members[ids.index(table.turn) + 1 :] if table.turn in ids else ()


def _ending(play: Play) -> set[Edge]:
    return {(play.the_table().turn or "", "end")}


def _both_edges(members: Iterable[Member]) -> set[Edge]:
    return {(member.id, edge) for member in members for edge in ("start", "end")}


def _hand_on(play: Play, waiting: Sequence[Member], passed: set[Edge]) -> bool:
    """Give the turn to the first waiting member who can take it; return False if none can.

    Hazards that last until a skipped member's turn end too.
    """
    index = next((i for i, member in enumerate(waiting) if takes_turns(play, member)), None)
    turn = None if index is None else waiting[index].id
    _pass_edges(play, passed | _both_edges(waiting[:index]) | {(turn or "", "start")})
    play.update_table(turn=turn)
    return turn is not None


def _next_round(play: Play) -> None:
    table = play.the_table()
    pass_time(play, None, table.round_seconds)
    _begin_round(play, table.round + 1)


def _begin_round(play: Play, number: int) -> None:
    table = play.update_table(round=number)
    play.tell([], tr("Round {n}", n=number))
    _hand_on(play, table.members, set())


def _pass_edges(play: Play, edges: set[Edge]) -> None:
    for sheet in map(play.sheet, play.company(None)):
        if sheet.hazards and not sheet.dead:
            expire(play, sheet, lambda h: bool((t := h.until_turn) and (t.of.id, t.edge) in edges))
