"""Actions on the turn order. A table stores its members in that order, so ties are stable."""

from msgspec.structs import replace

from woundbox.core.actions import rounds
from woundbox.core.actions.seating import TableAction, unseat
from woundbox.core.actions.time import TimeAction, pass_time
from woundbox.core.errors import Refusal
from woundbox.core.fields import fields_of
from woundbox.core.play import Play
from woundbox.core.records import by_id, swapped
from woundbox.core.table import Member, in_turn_order
from woundbox.core.text import tr


class RollTurnOrder(TableAction, frozen=True):
    """Roll a d20 for initiative for each member who has none or, with `afresh`, for everyone."""

    afresh: bool = False

    def run(self, play: Play) -> str:
        table = play.the_table()
        due = {member.id for member in table.members if self.afresh or member.initiative is None}
        if not rounds.roll_places(play, due):
            raise Refusal(tr("There is nobody left to roll for."))
        if not table.round:
            rounds.begin_round(play, 1)
        return tr("Roll turn order")


class SetInitiative(TableAction, frozen=True):
    """Set or clear one member's initiative, and sort the members again.

    Where turn order is by side, a number is for their whole side.
    """

    who: str
    value: int | None

    def run(self, play: Play) -> str:
        members = rounds.seats(play)
        value = fields_of(Member)["initiative"].accept(self.value)
        changed = replace(by_id(members, self.who), initiative=value)
        if play.the_table().by_side and value is not None:
            side = [replace(m, initiative=value) if m.side == changed.side else m for m in members]
            play.update_table(members=rounds.by_sides(side))
        else:
            play.update_table(members=in_turn_order(swapped(members, changed)))
        return tr("Set turn order")


class OrderBySide(TableAction, frozen=True):
    """Switch turn order by side on or off. Nobody gains or loses a turn by it.

    Switched on in a fight, the sides roll at once. Switched off, the numbers stay.
    """

    by_side: bool

    def run(self, play: Play) -> str:
        table = play.the_table()
        play.update_table(by_side=self.by_side)
        if self.by_side and not table.by_side:
            rounds.join_fight(play, {member.id for member in table.members})
        return tr("Turn order by side") if self.by_side else tr("Turn order by character")


class MoveMember(TableAction, frozen=True):
    """Move a member to another position in the turn order.

    The member takes a neighbour's initiative if needed, so that later sorting keeps the order.
    """

    who: str
    position: int
    also: tuple[str, ...] = ()
    """Further members, who follow in this order."""

    def run(self, play: Play) -> str:
        seated, ids = rounds.seats(play), dict.fromkeys((self.who, *self.also))
        moving, others = [by_id(seated, who) for who in ids], [m for m in seated if m.id not in ids]
        before, after = others[: max(0, self.position)], others[max(0, self.position) :]
        members = (*before, *moving, *after)
        if others and in_turn_order(members) != members:
            number = (before[-1] if before else after[0]).initiative
            members = (*before, *(replace(m, initiative=number) for m in moving), *after)
        play.update_table(members=in_turn_order(members))
        return tr("Change turn order")


class NextTurn(TimeAction, frozen=True):
    """Give the turn to the first member who has not had one this round, or begin a new round."""

    def run(self, play: Play) -> str:
        table = play.update_table(members=rounds.seats(play))
        if not any(rounds.has_place(play, member) for member in table.members):
            raise Refusal(tr("Nobody has a turn: roll the turn order, or type it in."))
        if not any(rounds.takes_turns(play, member) for member in table.members):
            raise Refusal(tr("Nobody can act. Next round still passes the time."))
        if table.round:
            rounds.hand_on(play, rounds.after_current(table))
        else:
            rounds.begin_round(play, 1)
        return tr("Next turn")


class NextRound(TimeAction, frozen=True):
    """Pass one round of time. In a fight, the remaining turns of this round are skipped."""

    def run(self, play: Play) -> str:
        if play.table and play.table.round:
            play.company(self.who)
            rounds.skip_round(play)
        else:
            keeper = play.table or play.sheet(self.who or "").options
            for who in play.company(self.who):  # Outside a fight, a round is a turn for each.
                rounds.pass_turn_edges(play, who, "start", "end")
            pass_time(play, self.who, keeper.round_seconds)
        return tr("Next round")


class EndFight(TableAction, frozen=True):
    """End the fight: clear the turn order, and end the hazards that last until a turn."""

    remove_extras: bool = False
    """Whether to remove the extras too, except those who are Away or on the party's side."""

    def run(self, play: Play) -> str:
        play.tell([], tr("The fight ends"))
        from woundbox.core.actions.encounters import finish_encounters

        finish_encounters(play)
        seated = play.the_table().members
        cleared = tuple(replace(member, initiative=None, last_round=0) for member in seated)
        play.update_table(members=cleared, round=0, turn=None)
        if self.remove_extras:
            extras = (member for member in seated if member.path is None and not member.away)
            unseat(play, {extra.id for extra in extras if extra.side != "party"})
        rounds.end_turn_hazards(play, play.the_table().members, lambda mark: True)
        return tr("End fight")
