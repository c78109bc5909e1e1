"""The syntax tree of a parsed roll: dice, numbers and the arithmetic between them."""

import math
import operator
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec import Struct

from woundbox.core.dice.source import Dice, Die
from woundbox.core.dice.terms import COMPARISONS, Term, TermNeed, scored
from woundbox.core.text import number, tr

if TYPE_CHECKING:
    from fractions import Fraction

Value: TypeAlias = "int | Fraction"
Node: TypeAlias = "Number | Term | Chain | Call"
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

    def roll(self, dice: Dice, who: str, purpose: str) -> tuple[int, list[Die]]:
        shown: list[Die] = []

        def roll_term(term: Term) -> int:
            need = TermNeed(who, purpose, (term.sides,) * term.count, term=term)
            total, fallen = scored(term, dice.roll(need))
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
    """Evaluate a node. Without `roll`, every term of dice counts as 0."""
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
    """Return a lower and an upper bound on a node's value. The bounds may not be reachable."""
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
        # Uncapped explosions add any number of dice, unless the term keeps a fixed number.
        many = len(term.kept(10**7))
        counts = (len(term.kept(term.count)), _ENDLESS if many >= 10**6 else many)
    else:
        counts = (len(term.kept(term.count)), len(term.kept(term.count + added)))
    ends = [count * score for count in counts for score in scores]
    return min(ends), max(ends)
