"""The syntax tree of a parsed roll: dice, numbers and the arithmetic between them."""

import math
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from woundbox.core.dice.source import Called, Dice, Die, shown_total
from woundbox.core.dice.terms import (
    COMPARISONS,
    Pick,
    Term,
    TermNeed,
    kept_places,
    scored,
    totals_of,
)
from woundbox.core.text import number, tr

if TYPE_CHECKING:
    from fractions import Fraction

Value: TypeAlias = "int | Fraction"
Node: TypeAlias = "Number | Term | Chain | Call | Group | RolledCount"
_ENDLESS = 10**1000
"""A stand-in for infinity in `bounds`, larger than any number that a roll's text can name."""


class Number(Struct, frozen=True):
    """A constant in a roll, either typed or taken from a stat."""

    value: int
    name: str = ""
    """The name of the stat, if the number came from one."""


class Chain(Struct, frozen=True):
    """Binary operations applied left to right. They are flat, so a long sum needs no recursion."""

    first: Node
    steps: tuple[tuple[str, Node], ...]


class Call(Struct, frozen=True):
    """A unary operation (a key of `UNARY`) applied to one operand."""

    name: str
    inner: Node


class Group(Struct, frozen=True):
    """Several rolls in braces. The totals that the picks keep are added up."""

    members: tuple[Node, ...]
    picks: tuple[Pick, ...]

    @property
    def kept(self) -> range:
        return kept_places(self.picks, len(self.members))

    def total(self, values: Iterable[Value]) -> Value:
        return sum(sorted(values, reverse=True)[self.kept.start : self.kept.stop])


class RolledCount(Struct, frozen=True):
    """A term whose number of dice is rolled first, such as (1d4)d6."""

    count: Node
    term: Term
    """The term with the most dice that it can have."""

    def with_count(self, count: Value) -> Term:
        return replace(self.term, count=int(count))


def _divided(a: Value, b: Value) -> Value:
    from fractions import Fraction

    return Fraction(a, b)


def _test(sign: str) -> Callable[[Value, Value], Value]:
    return lambda a, b: int(COMPARISONS[sign](a, b))


BINARY: dict[str, Callable[[Any, Any], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divided,
    "//": operator.floordiv,
    "min": min,
    "max": max,
    **{sign: _test(sign) for sign in COMPARISONS},
}
UNARY: dict[str, Callable[[Any], Value]] = {
    "()": operator.pos,
    "-": operator.neg,
    "floor": math.floor,
    "ceil": math.ceil,
}


class Expression(Struct, frozen=True):
    """A whole parsed roll: its syntax tree, and any remarks typed with it."""

    root: Node
    remarks: tuple[str, ...] = ()

    @property
    def terms(self) -> list[Term]:
        return terms_in(self.root)

    @property
    def is_test(self) -> bool:
        root = self.root
        while isinstance(root, Call) and root.name == "()":
            root = root.inner
        return isinstance(root, Chain) and root.steps[0][0] in COMPARISONS

    @property
    def constant(self) -> int:
        """Its value with every term of dice as 0."""
        return math.floor(value_of(self.root))

    def roll(
        self, dice: Dice, who: str, purpose: str, key: str = "", needs_faces: bool = False
    ) -> tuple[int, list[Die]]:
        """`key` is that of each `Need`."""
        throw = _Throw(dice, TermNeed(who, purpose, (), key=key, takes_total=not needs_faces))
        return math.floor(value_of(self.root, throw)), throw.shown

    def outcome(self, total: int) -> str:
        if self.is_test:
            return tr("success") if total else tr("failure")
        return number(total)


class _Throw:
    """Rolls the terms of one expression, and collects their dice to show."""

    def __init__(self, dice: Dice, need: TermNeed) -> None:
        """`need` is what the requests for all its terms have in common."""
        self._dice, self._need = dice, need
        self.shown: list[Die] = []

    def term(self, term: Term) -> int:
        takes_total = self._need.takes_total and totals_of(term) is not None
        need = replace(
            self._need, sides=(term.sides,) * term.count, takes_total=takes_total, term=term
        )
        answer = self._dice.roll_or_total(need)
        if isinstance(answer, Called):
            self.shown.append(shown_total(answer.total))
            return answer.total
        total, fallen = scored(term, answer)
        self.shown += fallen
        return total

    def group(self, group: Group) -> Value:
        rolled = []
        for member in group.members:
            first = len(self.shown)
            rolled.append((value_of(member, self), range(first, len(self.shown))))
        for place, (_, dice) in enumerate(sorted(rolled, key=lambda each: -each[0])):
            for index in () if place in group.kept else dice:
                if "dropped" not in (die := self.shown[index]).marks:
                    self.shown[index] = replace(die, marks=(*die.marks, "dropped"))
        return group.total(value for value, _ in rolled)


def _parts(node: Node) -> tuple[Node, ...]:
    if isinstance(node, Call):
        return (node.inner,)
    if isinstance(node, Chain):
        return (node.first, *(operand for _, operand in node.steps))
    if isinstance(node, RolledCount):
        return (node.count, node.term)
    return node.members if isinstance(node, Group) else ()


def nodes_in(node: Node) -> Iterator[Node]:
    yield node
    for part in _parts(node):
        yield from nodes_in(part)


def terms_in(node: Node) -> list[Term]:
    return [each for each in nodes_in(node) if isinstance(each, Term)]


def is_whole(node: Node) -> bool:
    """Whether every division in the node is rounded."""
    if isinstance(node, Call) and node.name in ("floor", "ceil"):
        return True
    divides = isinstance(node, Chain) and any(sign == "/" for sign, _ in node.steps)
    return not divides and all(map(is_whole, _parts(node)))


def value_of(node: Node, throw: _Throw | None = None) -> Value:
    """Evaluate a node. Without `throw`, every term of dice counts as 0."""
    if isinstance(node, Number):
        return node.value
    if isinstance(node, Term):
        return throw.term(node) if throw else 0
    if isinstance(node, RolledCount):
        return throw.term(node.with_count(value_of(node.count, throw))) if throw else 0
    if isinstance(node, Group):
        return throw.group(node) if throw else node.total(map(value_of, node.members))
    if isinstance(node, Call):
        return UNARY[node.name](value_of(node.inner, throw))
    value = value_of(node.first, throw)
    for sign, operand in node.steps:
        value = BINARY[sign](value, value_of(operand, throw))
    return value


def bounds(node: Node) -> tuple[Value, Value]:
    """Return a lower and an upper bound on a node's value. The bounds may not be reachable."""
    if isinstance(node, Number):
        return node.value, node.value
    if isinstance(node, Term):
        return _term_bounds(node)
    if isinstance(node, RolledCount):
        counts = (math.ceil(bounds(node.count)[0]), node.term.count)
        totals = [end for count in counts for end in _term_bounds(node.with_count(count))]
        return min(totals), max(totals)
    if isinstance(node, Group):
        lows, highs = zip(*map(bounds, node.members), strict=True)
        return node.total(lows), node.total(highs)
    if isinstance(node, Call):
        ends = [UNARY[node.name](end) for end in bounds(node.inner)]
        return min(ends), max(ends)
    low, high = bounds(node.first)
    for sign, operand in node.steps:
        least, most = bounds(operand)
        if sign in COMPARISONS:
            ends = [0, 1]
        elif sign in ("/", "//") and least <= 0 <= most:
            ends = [-_ENDLESS, _ENDLESS]
        else:
            ends = [BINARY[sign](a, b) for a in (low, high) for b in (least, most)]
        low, high = (max(-_ENDLESS, min(_ENDLESS, end)) for end in (min(ends), max(ends)))
    return low, high


def _term_bounds(term: Term) -> tuple[int, int]:
    low, high, added = term.faces[0], term.faces[-1], term.most_added
    if term.explodes and term.manner == "compound":
        low, high, added = (low if low > 0 else -_ENDLESS), _ENDLESS, 0
    scores = (0, 1) if term.counts else (term.clamped(low), term.clamped(high))
    if added is None:
        # Uncapped explosions add any number of dice, unless the term keeps a fixed number.
        many = len(term.kept(10**7))
        counts = (len(term.kept(term.count)), _ENDLESS if many >= 10**6 else many)
    else:
        counts = (len(term.kept(term.count)), len(term.kept(term.count + added)))
    ends = [count * score for count in counts for score in scores]
    return min(ends), max(ends)
