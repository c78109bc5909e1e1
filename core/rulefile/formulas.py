"""Formulas: whole numbers, names, a few functions and dice. Each can also say how it got its value.

Nothing here can fail: a result stays within a billion, and dividing by 0 gives 0.
"""

import operator
from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from woundbox.core.text import number, tr

_LARGEST = 10**9

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "×": lambda a, b: max(-_LARGEST, min(_LARGEST, a * b)),
    "/": lambda a, b: a // b if b else 0,
    "%": lambda a, b: a % b if b else 0,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}
FUNCTIONS: dict[str, tuple[Callable[..., int], range]] = {
    "min": (min, range(2, 13)),
    "max": (max, range(2, 13)),
    "abs": (abs, range(1, 2)),
    "divide_up": (lambda a, b: -(-a // b) if b else 0, range(2, 3)),
}
"""Each with how many values it takes."""


class Scope(Protocol):
    """What gives a formula's names and dice their values."""

    def value(self, name: str) -> int: ...

    def title(self, name: str) -> str: ...

    def ask(self, question: str, name: str, detail: int) -> int:
        """The value of a function about a named thing, such as most(hp)."""

    def includes(self, name: str, option: str) -> bool: ...

    def throw(self, dice: "Dice") -> int: ...

    def thrown(self, dice: "Dice") -> tuple[int, str]:
        """The last total of those dice, and their notation."""


class Node(Struct, frozen=True, eq=False):
    """One part of a formula."""

    def value(self, scope: Scope) -> int:
        raise NotImplementedError

    def words(self, scope: Scope) -> str:
        """The part with its names' values, such as "6 Damage − 1 Armour". Call `value` first."""
        raise NotImplementedError


class Constant(Node, frozen=True, eq=False):
    amount: int

    def value(self, scope: Scope) -> int:
        return self.amount

    def words(self, scope: Scope) -> str:
        return number(self.amount)


class Name(Node, frozen=True, eq=False):
    name: str

    def value(self, scope: Scope) -> int:
        return scope.value(self.name)

    def words(self, scope: Scope) -> str:
        return f"{number(self.value(scope))} {scope.title(self.name)}"


class Dice(Node, frozen=True, eq=False):
    """One term of dice notation. Its count and its sides may each be a name."""

    count: Node
    sides: Node | str
    modifiers: str

    def value(self, scope: Scope) -> int:
        return scope.throw(self)

    def words(self, scope: Scope) -> str:
        total, text = scope.thrown(self)
        if text.endswith("kh1"):
            return tr("{n}, the highest of {dice}", n=number(total), dice=text[:-3])
        if text.endswith("kl1"):
            return tr("{n}, the lowest of {dice}", n=number(total), dice=text[:-3])
        return tr("{n} on {dice}", n=number(total), dice=text)

    def sides_in(self, scope: Scope) -> str:
        return self.sides if isinstance(self.sides, str) else str(max(1, self.sides.value(scope)))


class Sum(Node, frozen=True, eq=False):
    terms: tuple[tuple[int, Node], ...]
    """Each with its sign."""

    def value(self, scope: Scope) -> int:
        total = sum([sign * term.value(scope) for sign, term in self.terms])
        return max(-_LARGEST, min(_LARGEST, total))

    def words(self, scope: Scope) -> str:
        parts = (f"{'+' if sign > 0 else '−'} {_inner(term, scope)}" for sign, term in self.terms)
        return " ".join(parts).removeprefix("+ ")


class Product(Node, frozen=True, eq=False):
    left: Node
    sign: str
    right: Node

    def value(self, scope: Scope) -> int:
        return ARITHMETIC[self.sign](self.left.value(scope), self.right.value(scope))

    def words(self, scope: Scope) -> str:
        return f"{_inner(self.left, scope)} {self.sign} {_inner(self.right, scope)}"


class Comparison(Node, frozen=True, eq=False):
    first: Node
    others: tuple[tuple[str, Node], ...]

    def value(self, scope: Scope) -> int:
        left, holds = self.first.value(scope), True
        for sign, other in self.others:
            holds &= COMPARISONS[sign](left, right := other.value(scope))
            left = right
        return int(holds)

    def words(self, scope: Scope) -> str:
        others = (f"{sign} {other.words(scope)}" for sign, other in self.others)
        return f"({' '.join((self.first.words(scope), *others))})"

    def as_reason(self, scope: Scope) -> str:
        """Why it holds."""
        (sign, other), *more = self.others
        if isinstance(self.first, Name) and isinstance(other, Constant) and not more:
            values = {"name": scope.title(self.first.name), "n": number(self.first.value(scope))}
            limit = "" if sign == "=" else f" ({sign} {number(other.amount)})"
            return tr("{name} is {n}", **values) + limit
        return self.words(scope)[1:-1]


class Logic(Node, frozen=True, eq=False):
    """`and`, `or` or `not`. It stops at the first part that settles it."""

    word: str
    parts: tuple[Node, ...]

    def value(self, scope: Scope) -> int:
        values = (part.value(scope) for part in self.parts)
        return int(all(values) if self.word == "and" else any(values) != (self.word == "not"))

    def words(self, scope: Scope) -> str:
        return str(self.value(_Settled(scope)))


class Conditional(Node, frozen=True, eq=False):
    test: Node
    then: Node
    otherwise: Node

    def value(self, scope: Scope) -> int:
        return (self.then if self.test.value(scope) else self.otherwise).value(scope)

    def taken(self, scope: Scope) -> Node:
        return self.then if self.test.value(_Settled(scope)) else self.otherwise

    def words(self, scope: Scope) -> str:
        return _inner(self.taken(scope), scope)


class Call(Node, frozen=True, eq=False):
    function: str
    arguments: tuple[Node, ...]

    def value(self, scope: Scope) -> int:
        return FUNCTIONS[self.function][0](*[each.value(scope) for each in self.arguments])

    def words(self, scope: Scope) -> str:
        limits = [each for each in self.arguments if isinstance(each, Constant)]
        if self.function in ("min", "max") and len(self.arguments) == 2 and len(limits) == 1:
            (limited,) = (each for each in self.arguments if each is not limits[0])
            values = {"sum": limited.words(scope), "limit": limits[0].words(scope)}
            if limited.value(settled := _Settled(scope)) == self.value(settled):
                return values["sum"]
            if self.function == "max":
                return tr("{sum}, never under {limit}", **values)
            return tr("{sum}, never over {limit}", **values)
        values = {"sum": ", ".join(each.words(scope) for each in self.arguments)}
        if self.function == "max":
            return tr("the highest of ({sum})", **values)
        if self.function == "min":
            return tr("the lowest of ({sum})", **values)
        return f"{self.function}({values['sum']})"


class Question(Node, frozen=True, eq=False):
    """A function about a named thing: most(hp), held(harm, 2)."""

    question: str
    name: str
    detail: Node = Constant(0)

    def value(self, scope: Scope) -> int:
        return scope.ask(self.question, self.name, self.detail.value(scope))

    def words(self, scope: Scope) -> str:
        word = {"worth": "", "most": tr("maximum")}.get(self.question, self.question)
        parts = (number(self.value(_Settled(scope))), word, scope.title(self.name))
        return " ".join(filter(None, parts))


class Includes(Node, frozen=True, eq=False):
    """`track is mental`, or `mild in take`."""

    name: str
    option: str

    def value(self, scope: Scope) -> int:
        return int(scope.includes(self.name, self.option))

    def words(self, scope: Scope) -> str:
        return str(self.value(scope))


class Formula(Struct, frozen=True, eq=False):
    """A whole formula, with what was learnt of it when it was read."""

    root: Node
    size: int = 1
    uses: frozenset[str] = frozenset()
    """The names that it reads. most(hp) is there as "most hp"."""
    dice: tuple[Dice, ...] = ()

    @property
    def constant(self) -> int | None:
        return self.root.amount if isinstance(self.root, Constant) else None

    def value(self, scope: Scope) -> int:
        return self.root.value(scope)

    def parts(self, scope: Scope) -> list[tuple[int, str]]:
        """The value of each term of a formula with no dice, and what it comes from."""
        root = self.root
        while isinstance(root, Conditional):
            root = root.taken(scope)
        terms = root.terms if isinstance(root, Sum) else ((1, root),)
        return [(sign * term.value(scope), _source(term, scope)) for sign, term in terms]


class _Settled:
    """A scope in which dice keep their last totals, so that explaining rolls nothing."""

    def __init__(self, scope: Scope) -> None:
        self.value, self.title, self.ask = scope.value, scope.title, scope.ask
        self.includes, self.thrown = scope.includes, scope.thrown

    def throw(self, dice: Dice) -> int:
        return self.thrown(dice)[0]


def _inner(node: Node, scope: Scope) -> str:
    words = node.words(scope)
    return f"({words})" if isinstance(node, Sum) and len(node.terms) > 1 else words


def _source(term: Node, scope: Scope) -> str:
    if isinstance(term, Constant):
        return tr("base")
    if isinstance(term, Name | Question):
        return term.words(scope).partition(" ")[2]
    return f"({term.words(scope)})"
