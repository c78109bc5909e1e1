"""A roll once it has been read: dice and numbers, and the arithmetic between them."""

import math
import operator
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec import Struct

from woundbox.core.dice.source import Dice, Die
from woundbox.core.dice.terms import COMPARISONS, Term, TermNeed, settled
from woundbox.core.text import number, tr

if TYPE_CHECKING:
    from fractions import Fraction

Value: TypeAlias = "int | Fraction"
Node: TypeAlias = "Number | Term | Chain | Call"
_ENDLESS = 10**1000
"""More than any text within the limits can name."""


class Number(Struct, frozen=True):
    value: int
    name: str = ""
    """The stat that it came from."""


class Chain(Struct, frozen=True):
    """Steps from left to right. It is flat, so a long sum needs no deep recursion."""

    first: Node
    steps: tuple[tuple[str, Node], ...]


class Call(Struct, frozen=True):
    """One of `UNARY` applied to one thing."""

    name: str
    inner: Node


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

    def roll(self, dice: Dice, who: str, purpose: str) -> tuple[int, list[Die]]:
        shown: list[Die] = []

        def roll_term(term: Term) -> int:
            need = TermNeed(who, purpose, (term.sides,) * term.count, term=term)
            total, fallen = settled(term, dice.roll(need))
            shown.extend(fallen)
            return total

        return math.floor(value_of(self.root, roll_term)), shown

    def outcome(self, total: int) -> str:
        if self.is_test:
            return tr("success") if total else tr("failure")
        return number(total)


def nodes_in(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Call):
        yield from nodes_in(node.inner)
    elif isinstance(node, Chain):
        for each in (node.first, *(operand for _, operand in node.steps)):
            yield from nodes_in(each)


def terms_in(node: Node) -> list[Term]:
    return [each for each in nodes_in(node) if isinstance(each, Term)]


def value_of(node: Node, roll: Callable[[Term], int] = lambda _: 0) -> Value:
    """Without `roll`, every die counts as 0."""
    if isinstance(node, Number):
        return node.value
    if isinstance(node, Term):
        return roll(node)
    if isinstance(node, Call):
        return UNARY[node.name](value_of(node.inner, roll))
    value = value_of(node.first, roll)
    for sign, operand in node.steps:
        value = BINARY[sign](value, value_of(operand, roll))
    return value


def bounds(node: Node) -> tuple[Value, Value]:
    """No result lies outside these, though not all between them need be possible."""
    if isinstance(node, Number):
        return node.value, node.value
    if isinstance(node, Term):
        return _term_bounds(node)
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
        # Each further die is kept, unless a fixed number of them is.
        many = len(term.kept(10**7))
        counts = (len(term.kept(term.count)), _ENDLESS if many >= 10**6 else many)
    else:
        counts = (len(term.kept(term.count)), len(term.kept(term.count + added)))
    ends = [count * score for count in counts for score in scores]
    return min(ends), max(ends)
