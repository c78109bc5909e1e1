"""Fighting one fight many times, and counting how it ends."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import accumulate, compress
from math import floor, sqrt
from random import Random
from typing import Any

from msgspec import Struct, field

from woundbox.core.errors import Refusal
from woundbox.core.fighter import Fighter, Memo
from woundbox.core.forecast.lineup import Lineup
from woundbox.core.sheet import Sheet
from woundbox.core.text import shortened, tr

USUAL_FIGHTS = 2000
MOST_FIGHTS = 1_000_000
MOST_ROUNDS = 50
_TURNS_BETWEEN_PAUSES = 16
_SLOW_FIGHTS = 20
"""The first fights fill the memos, so they pause after every turn."""
_FIGHTS_PER_MEMO = 10_000
"""Fighters are then made anew, so that the memos of a long run cannot fill the memory."""

_Fighter = Fighter[Any, Any]


class Forecast(Struct):
    """Counts of the fights so far. Those by a number are by place in the lineup's party."""

    fights: int = 0
    party_wins: int = 0
    foes_win: int = 0
    anyone_dies: int = 0
    """The fights in which someone in the party died."""
    deaths: Counter[int] = field(default_factory=Counter)
    grave_wounds: Counter[int] = field(default_factory=Counter)
    """The fights that each one outlived with a grave wound."""
    lengths: Counter[int] = field(default_factory=Counter)
    """The fights that ended in each round."""
    unarmed: list[int] = field(default_factory=list)
    """Those who have no weapon that they can use, by place in the whole lineup."""

    @property
    def undecided(self) -> int:
        return self.fights - self.party_wins - self.foes_win

    @property
    def margin(self) -> float:
        """The 95% margin of an even chance, which is the widest. It so holds for every figure."""
        return 1.96 * sqrt(0.5 * 0.5 / self.fights)

    def rounds(self, share: float = 0.5) -> int:
        """The round by which this share of the fights had ended."""
        ended = accumulate(self.lengths[n] for n in range(MOST_ROUNDS + 1))
        return next(n for n, count in enumerate(ended) if count >= share * self.fights)


def forecast(lineup: Lineup, fights: int = USUAL_FIGHTS, seed: int = 0) -> Forecast:
    result = Forecast()
    deque(sampling(lineup, result, fights, seed), maxlen=0)
    return result


def sampling(
    lineup: Lineup, result: Forecast, fights: int = USUAL_FIGHTS, seed: int = 0
) -> Iterator[None]:
    """Count fights into `result`, yielding every few turns so that the caller can pause."""
    if not 1 <= fights <= MOST_FIGHTS:
        raise Refusal(tr("A forecast is made from 1 to {n:,} fights.", n=MOST_FIGHTS))
    random, in_party = Random(seed), [each.in_party for each in lineup.entrants]
    for done in range(0, fights, _FIGHTS_PER_MEMO):
        fighters: list[_Fighter] = []
        yield from _enter(lineup, random, fighters)
        result.unarmed = [place for place, each in enumerate(fighters) if not each.is_armed]
        for _ in range(min(_FIGHTS_PER_MEMO, fights - done)):
            order = _turn_order(in_party, lineup.by_side, random)
            yield from _fight([(fighters[n], in_party[n]) for n in order], random, result)
            _count_harm(compress(fighters, in_party), result)
        while fighters:  # Freeing all their memos at once would be a long pause.
            fighters.pop()
            yield


def _enter(lineup: Lineup, random: Random, fighters: list[_Fighter]) -> Iterator[None]:
    kinds: Memo[Sheet, _Fighter] = Memo(lambda sheet: lineup.fighter_type(sheet, random))
    for entrant in lineup.entrants:
        try:
            fighters.append(copy(kinds[entrant.sheet]))
        except Refusal as cause:  # A text editor can leave a weapon that cannot be rolled.
            name = shortened(entrant.name)
            raise Refusal(tr("{name} cannot fight. {cause}", name=name, cause=cause)) from None
        yield


def _turn_order(in_party: Sequence[bool], by_side: bool, random: Random) -> list[int]:
    """A d20 each, highest first. As at the table, those who tie keep their order."""
    faces = [floor(random.random() * 20) for _ in in_party]
    if by_side:
        firsts = {side: in_party.index(side) for side in (True, False)}
        return sorted(
            range(len(faces)), key=lambda n: (-faces[firsts[in_party[n]]], firsts[in_party[n]])
        )
    return sorted(range(len(faces)), key=faces.__getitem__, reverse=True)


def _fight(
    order: Sequence[tuple[_Fighter, bool]], random: Random, result: Forecast
) -> Iterator[None]:
    party: list[_Fighter] = []
    foes: list[_Fighter] = []
    turns = []
    for fighter, in_party in order:
        fighter.begin()
        if fighter.standing:
            (party if in_party else foes).append(fighter)
            turns.append((fighter, foes if in_party else party))
    step = 1 if result.fights < _SLOW_FIGHTS else _TURNS_BETWEEN_PAUSES
    stretches = [turns[start : start + step] for start in range(0, len(turns), step)]
    rounds, draw = 0, random.random
    while party and foes and rounds < MOST_ROUNDS:
        rounds += 1
        for stretch in stretches:
            for fighter, opponents in stretch:
                if fighter.standing and opponents:
                    target = opponents[floor(draw() * len(opponents))]
                    fighter.take_turn(target)
                    if not target.standing:
                        opponents.remove(target)
            yield
    result.fights += 1
    result.party_wins += bool(party and not foes)
    result.foes_win += bool(foes and not party)
    result.lengths[rounds] += 1
    yield


def _count_harm(party: Iterable[_Fighter], result: Forecast) -> None:
    died = False
    for place, fighter in enumerate(party):
        if fighter.is_dead:
            result.deaths[place] += 1
            died = True
        elif fighter.is_gravely_wounded:
            result.grave_wounds[place] += 1
    result.anyone_dies += died
